// Logging a game card by card. An ordinary card is one tap, on whoever it hits; a duel is two.

import { el, fill, formatText } from "../dom.js";
import { movesIn } from "../game/replay.js";
import { describeState, namesOf, tableHeading } from "../game/result.js";
import { tableView } from "../game/table-view.js";
import { followLog } from "../socket.js";
import { deviceStorage } from "../storage.js";
import { momentOf, send, storeServerLog } from "./games.js";
import { state as outboxState, waiting } from "./outbox.js";
import { recountForm } from "./recount.js";

const ARROWS = /** @type {Record<string, string>} */ ({
  ArrowUp: "top",
  ArrowRight: "right",
  ArrowDown: "bottom",
  ArrowLeft: "left",
});

const POINTERS = { top: "↑", right: "→", bottom: "↓", left: "←" };

/** @param {Game} game @param {string} me the id that this device's events are logged under */
export function cardConsole(game, me) {
  const names = namesOf(game);
  const table = tableView(names, tapSeat);
  const prompt = el("p", { className: "prompt", role: "status" });
  const syncStatus = el("span", { className: "chip" });
  const choices = el("div", { className: "duels" });
  const reseated = gettext(
    "This table was reseated or withdrawn. If you play on, the organiser decides whether it counts.",
  );
  const reseatedNotice = el("p", { className: "notice error", hidden: true }, reseated);
  const extra = el("div");
  let turns = Number(deviceStorage.getItem("turns") ?? 0);
  let penaltyMode = false; // the next seat that is tapped grabbed a card that was no duel

  /** @param {string | Node} label @param {string} key @param {() => void} onclick */
  const button = (label, key, onclick) =>
    el("button", { type: "button", onclick, ariaKeyShortcuts: key }, label, el("kbd", { ariaHidden: "true" }, key));
  const undo = button(gettext("Undo"), "Z", () => {
    const { before, state } = momentOf(game);
    if (before)
      log({ type: "retract", to: before.seq }, state.finished ? { reason: gettext("Undid the last tap.") } : {});
  });
  const undone = el("small");
  undo.append(undone);
  const penalty = button(gettext("Penalty"), "P", () => {
    penaltyMode = !penaltyMode;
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
    deviceStorage.setItem("turns", String(turns));
    render();
  });

  /** @param {GameEvent} event @param {Partial<Command>} [more] */
  function log(event, more) {
    const last = serverLog.at(-1);
    const takingOver = !waiting(game.id).length && last?.by && last.by !== me && serverLog.length >= momentOf(game).seq;
    if (takingOver && !confirm(gettext("Another phone logged the last card. Take this table over?"))) return;
    penaltyMode = false;
    fill(extra);
    send(game, event, more);
  }

  /** @param {Seat} seat */
  function tapSeat(seat) {
    const { state } = momentOf(game);
    let wanted = "reveal";
    if (state.choice.length) wanted = "choice";
    else if (state.duel.length || penaltyMode) wanted = "grab";
    const move = movesIn(state).find(
      ({ events: [seen], after }) => seen.type === wanted && (seen.type === "grab" ? seen.seat : after.next) === seat,
    );
    if (move) log(move.events[0]);
  }

  /**
   * Labels a seat with an arrow to where it is drawn, and a word of its player's name that nobody else there has.
   * @param {Seat} seat
   */
  function seatLabel(seat) {
    const others = Object.entries(names).flatMap(([other, name]) => (other === seat ? [] : name.split(" ")));
    const ownWord = names[seat]?.split(" ").find((word) => !others.includes(word));
    return el("span", {}, `${POINTERS[table.sideOf(seat, turns)]}\u00a0${ownWord ?? names[seat]}`);
  }

  /**
   * Makes a button for each duel that the next card can open or, during a duel in a game of two, for each grab with the
   * wrong hand.
   * @param {GameState} state
   */
  function duelButtons(state) {
    /** @type {Map<string, HTMLButtonElement>} */
    const found = new Map();
    for (const { events, after } of movesIn(state)) {
      const [seen] = events;
      const wrongHand = seen.type === "grab" && seen.wrong_hand && state.duel.length > 0;
      /** @type {Seat[]} */
      let seats = [];
      if (wrongHand) seats = [seen.seat];
      else if (seen.type === "reveal") seats = after.duel;
      const kind = wrongHand ? gettext("Wrong hand") : gettext("Duel");
      const title = `${kind}: ${seats.map((seat) => names[seat]).join(", ")}`;
      if (!seats.length || found.has(title)) continue;
      const who = seats.length > 2 ? [gettext("All three")] : seats.map(seatLabel);
      const option = button(el("small", {}, kind), String(found.size + 1), () => log(seen));
      option.append(el("div", {}, ...who));
      found.set(title, Object.assign(option, { title }));
    }
    return [...found.values()];
  }

  /** @param {GameState} state */
  function instruction(state) {
    if (state.finished) return gettext("The game is over.");
    if (state.choice.length) return gettext("Tap whom the revealer chose.");
    if (penaltyMode) return gettext("Tap who grabbed by mistake.");
    if (state.duel.length) return gettext("Tap who grabbed first, even if it was not their duel.");
    return gettext("Tap who is hit, the revealer after a miss, or the duel below.");
  }

  function showStatus() {
    const count = waiting(game.id).flatMap(({ command }) => command.events).length;
    const waitingText = formatText(
      outboxState.obstacle ? gettext("Offline: %(count)s waiting") : gettext("%(count)s waiting"),
      {
        count,
      },
    );
    // Calls and refusals stand below the table, so that nothing moves under a thumb.
    const below = document.querySelector(".call, #outbox .error");
    if (below) {
      syncStatus.textContent = `${gettext("See below")} ↓`;
      syncStatus.className = "chip alarm";
    } else if (count) {
      syncStatus.textContent = waitingText;
      syncStatus.className = "chip first";
    } else {
      syncStatus.textContent = `✓ ${gettext("All sent")}`;
      syncStatus.className = "chip ";
    }
  }

  let shown = "";
  function render() {
    const moment = momentOf(game);
    const { state } = moment;
    showStatus();
    table.show(moment, turns);
    prompt.textContent = instruction(state);
    undo.disabled = !moment.before;
    undone.textContent = lastTap(moment, names);
    penalty.disabled = !state.revealer || state.duel.length > 0;
    penalty.ariaPressed = String(penaltyMode);
    recount.disabled = state.finished;
    // Rebuilt only when they differ, or a reply arriving in the middle of a tap would swallow it.
    if (shown === JSON.stringify([state, turns])) return;
    shown = JSON.stringify([state, turns]);
    if (state.finished) fill(choices, el("p", { className: "notice success" }, describeState(game, state)));
    else fill(choices, ...duelButtons(state));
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
      syncStatus,
      el("a", { className: "button", href: "#" }, gettext("Tables")),
    ),
    reseatedNotice,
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
  /** @type {(GameEvent & {by?: string})[]} the server's log, kept since it cannot be stored while taps wait */
  let serverLog = [];
  const stop = followLog(game.id, (events) => {
    serverLog = events;
    storeServerLog(game, serverLog);
  });
  document.addEventListener("keydown", onKey);
  render();
  return {
    element,
    /** @param {Game | undefined} latest */
    update(latest) {
      game = latest ?? game;
      reseatedNotice.hidden = Boolean(latest) || momentOf(game).state.finished;
      storeServerLog(game, serverLog);
      render();
    },
    close() {
      stop();
      document.removeEventListener("keydown", onKey);
    },
  };
}

/**
 * Describes what Undo would take back.
 * @param {Moment} moment
 * @param {Names} names
 */
function lastTap({ event }, names) {
  if (event.type === "reveal") return formatText(gettext("card of %(name)s"), { name: names[event.seat] });
  if (event.type === "duel") return formatText(gettext("duel won by %(name)s"), { name: names[event.winner] });
  if (event.type === "penalty") return formatText(gettext("penalty for %(name)s"), { name: names[event.seat] });
  return (
    { choice: gettext("choice"), recount: gettext("recount"), result: gettext("result") }[
      /** @type {string} */ (event.type)
    ] ?? ""
  );
}
