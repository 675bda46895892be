// Logging a game card by card. An ordinary card is one tap, on whoever it hits; a duel is two.

import { el, fill, filled } from "./dom.js";
import { felt } from "./felt.js";
import { learn, momentOf, send } from "./games.js";
import { waiting } from "./outbox.js";
import { recountForm } from "./recount.js";
import { describeState, namesOf, tableHeading } from "./result.js";
import { followLog } from "./socket.js";
import { movesIn } from "./walk.js";

const ARROWS = /** @type {Record<string, string>} */ ({
  ArrowUp: "top",
  ArrowRight: "right",
  ArrowDown: "bottom",
  ArrowLeft: "left",
});

/** @param {Game} game */
export function cardConsole(game) {
  const names = namesOf(game);
  const table = felt(names, tapSeat);
  const prompt = el("p", { className: "prompt", role: "status" });
  const sync = el("span", { className: "chip" });
  const choices = el("div", { className: "duels" });
  const extra = el("div");
  let turns = Number(localStorage.getItem("turns") ?? 0);
  let mistaken = false; // the next seat that is tapped grabbed a card that was no duel

  /** @param {string} label @param {string} key @param {() => void} onclick */
  const button = (label, key, onclick) =>
    el("button", { type: "button", onclick, ariaKeyShortcuts: key }, label, el("kbd", { ariaHidden: "true" }, key));
  const undo = button(gettext("Undo"), "Z", () => {
    const { before, state } = momentOf(game);
    if (before)
      log({ type: "retract", to: before.seq }, state.finished ? { reason: gettext("Undid the last tap.") } : {});
  });
  const penalty = button(gettext("Penalty"), "P", () => {
    mistaken = !mistaken;
    render();
  });
  const recount = button(gettext("Recount"), "R", () => {
    fill(extra, !extra.firstChild && recountForm(game, momentOf(game).state, log));
    const count = /** @type {HTMLInputElement | null} */ (extra.querySelector("[type=number]"));
    count?.focus();
    count?.select();
  });
  const rotate = button(gettext("Rotate"), "O", () => {
    turns = (turns + 1) % 4;
    localStorage.setItem("turns", String(turns));
    render();
  });

  /** @param {GameEvent} event @param {Partial<Command>} [more] */
  function log(event, more) {
    mistaken = false;
    fill(extra);
    send(game, event, more);
  }

  /** @param {Seat} seat */
  function tapSeat(seat) {
    const { state } = momentOf(game);
    const wanted = state.choice.length ? "choice" : state.duel.length || mistaken ? "grab" : "reveal";
    const move = movesIn(state).find(
      ({ events: [seen], after }) => seen.type === wanted && (seen.type === "grab" ? seen.seat : after.next) === seat,
    );
    if (move) log(move.events[0]);
  }

  /** The duels that the next card can open; or, with two players in one, a grab with the wrong hand. @param {GameState} state */
  function options(state) {
    const found = new Map();
    for (const { events, after } of movesIn(state)) {
      const [seen] = events;
      const who = after.duel.length > 2 ? gettext("All three") : after.duel.map((seat) => names[seat]).join(" ⚔ ");
      const duel = seen.type === "reveal" && after.duel.length > 0 && who;
      const hand = seen.type === "grab" && seen.wrong_hand && state.duel.length > 0;
      const label = hand ? filled(gettext("Wrong hand: %(name)s"), { name: names[seen.seat] }) : duel;
      if (label && !found.has(label)) found.set(label, seen);
    }
    return [...found].map(([label, seen], at) => button(label, String(at + 1), () => log(seen)));
  }

  /** @param {GameState} state */
  function instruction(state) {
    if (state.finished) return gettext("The game is over.");
    if (state.choice.length) return gettext("Tap whom the revealer chose.");
    if (state.duel.length || mistaken) return gettext("Tap who grabbed first.");
    return gettext("Tap who is hit; after a miss, the revealer.");
  }

  let shown = "";
  function render() {
    const moment = momentOf(game);
    const { state } = moment;
    const count = waiting(game.id).flatMap(({ command }) => command.events).length;
    sync.textContent = count ? filled(gettext("%(count)s waiting"), { count }) : `✓ ${gettext("All sent")}`;
    sync.classList.toggle("first", count > 0);
    table.show(moment, turns);
    prompt.textContent = instruction(state);
    undo.disabled = !moment.before;
    penalty.disabled = !state.revealer || state.duel.length > 0;
    penalty.ariaPressed = String(mistaken);
    recount.disabled = state.finished;
    // Rebuilt only when they differ, or a reply arriving in the middle of a tap would swallow it.
    if (shown === JSON.stringify(state)) return;
    shown = JSON.stringify(state);
    if (state.finished) fill(choices, el("p", { className: "notice success" }, describeState(game, state)));
    else fill(choices, ...options(state));
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey || event.repeat)
      return;
    const key = event.code === "Backspace" ? "Z" : event.code.replace(/^(Key|Digit|Numpad)/, "");
    const seat = table.seatAt(ARROWS[event.key], turns);
    const shortcut = [...element.querySelectorAll("button")].find((each) => each.ariaKeyShortcuts === key);
    if (!seat && !shortcut) return;
    event.preventDefault();
    if (seat) tapSeat(seat);
    else shortcut?.click();
  }

  const element = el(
    "div",
    { className: "cards" },
    el(
      "div",
      { className: "bar" },
      tableHeading(game),
      sync,
      el("a", { className: "button", href: "#" }, gettext("Tables")),
    ),
    prompt,
    table.element,
    choices,
    el("div", { className: "tools" }, undo, penalty),
    el(
      "div",
      { className: "tools" },
      recount,
      rotate,
      el("a", { className: "button", href: `#${game.id}/result` }, gettext("Result")),
    ),
    extra,
    el("p", { className: "hint keys" }, gettext("The arrow keys tap the seats.")),
  );
  const stop = followLog(game.id, (events) => learn(game, events));
  document.addEventListener("keydown", onKey);
  render();
  return {
    element,
    /** @param {Game | undefined} latest */
    update(latest) {
      game = latest ?? game;
      render();
    },
    close() {
      stop();
      document.removeEventListener("keydown", onKey);
    },
  };
}
