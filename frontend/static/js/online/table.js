// Playing at an online table. The server deals and judges; this shows the table, and times the player's reaction.

import { byId, el, fill } from "../dom.js";
import { tableView } from "../game/table-view.js";
import { listen } from "../socket.js";
import { hands } from "./hands.js";
import { describeCard, describePhase } from "./words.js";

const STILL_READY_EVERY = 15_000;
const BUTTONS_WAIT = 800; // The tap that ends a phase must not press a button of the next.

/** @type {{game: string, seat: Seat | null, names: Names | null, bots: Names, guests: Names}} */
const setting = JSON.parse(byId("setting").textContent ?? "{}");
const me = setting.seat;
const turns = me ? (6 - "NESW".indexOf(me)) % 4 : 0; // quarter turns that bring my seat to the bottom

const board = el("div");
const prompt = el("p", { className: "prompt", role: "status" });
const spoken = el("p", { className: "spoken", role: "status" });
const timeBar = el("div", { className: "time-bar" });
const pads = hands(useHand, () => !pads.hidden);
/** @type {TableFrame | null} */
let frame = null;
let phaseBegan = -Infinity;
/** Whether the player is ready. In a friendly game they need not tap to say so. */
let ready = !setting.names;
let connected = false;
let table = { names: "", view: tableView({}) };
/** The open card, as this screen has shown it. */
let shown = { seq: 0, at: Infinity, grabbed: false };

/** @param {TableFrame} frame @returns {Names} */
function namesIn({ seats }) {
  const names = Object.entries(seats).map(([key, { name, bot, taken }]) => {
    const seat = /** @type {Seat} */ (key);
    let unnamed = gettext("Free seat");
    if (bot) unnamed = setting.bots[seat] ?? "";
    else if (taken) unnamed = setting.guests[seat] ?? "";
    return [seat, setting.names?.[seat] ?? (name || unnamed)];
  });
  return Object.fromEntries(names);
}

/** @param {TableFrame} frame @param {Seat} seat */
function seatNote({ seats, phase }, seat) {
  if (seats[seat]?.away) return gettext("away");
  const gathering = phase === "waiting" && setting.names;
  if (gathering && seats[seat]?.taken) return gettext("ready");
  if (seat === me) return gettext("You");
  return gathering ? gettext("not here yet") : "";
}

/** @param {"reveal" | "grab"} hand @param {number} at */
function useHand(hand, at) {
  if (!frame || !me) return;
  if (hand === "reveal" && frame.seats[me]?.away) return socket.send({ type: "here" });
  // With two players, the revealing hand can land on the card too, but only a duel draws it there.
  const wrongHand = hand === "reveal" && Object.keys(frame.seats).length === 2 && frame.state.duel.length > 0;
  if (frame.phase === "card" && (hand === "grab" || wrongHand)) grab(at, wrongHand);
  else if (frame.phase === "turn" && hand === "reveal" && frame.state.next === me) socket.send({ type: "reveal" });
}

/** @param {number} at @param {boolean} wrongHand */
function grab(at, wrongHand) {
  if (shown.grabbed || at < shown.at) return;
  shown.grabbed = true;
  socket.send({ type: "grab", card: shown.seq, reaction: Math.round(at - shown.at), wrong_hand: wrongHand });
  byId("play").dataset.grabbed = "yes";
}

/**
 * Starts timing the player's reaction, from the animation frame in which the card is painted.
 * @param {number} seq
 */
function timeCard(seq) {
  shown = { seq, at: Infinity, grabbed: false };
  requestAnimationFrame(() => {
    if (shown.seq !== seq) return;
    shown.at = performance.now();
    socket.send({ type: "seen", card: seq });
  });
}

/** @param {TableFrame} fresh @param {Names} names */
function showTable(fresh, names) {
  const { version, phase, state, card, verdict } = fresh;
  if (JSON.stringify(names) !== table.names) {
    table = { names: JSON.stringify(names), view: tableView(names, (seat) => socket.send({ type: "choose", seat })) };
    fill(board, table.view.element);
  }
  const unread = phase === "card" || phase === "waiting" ? { next: null, duel: [] } : {};
  const event = verdict ?? card ?? { type: "known", seq: version, state };
  table.view.show({ seq: version, event, state: { ...state, ...unread }, card, before: null }, turns);
  for (const place of board.querySelectorAll("button")) {
    const [seat, note] = [/** @type {Seat} */ (place.dataset.seat), /** @type {Element} */ (place.lastElementChild)];
    place.disabled = !(me && fresh.chooser === me && state.choice.includes(seat));
    note.textContent ||= seatNote(fresh, seat);
  }
}

/** @param {TableFrame & {ended?: true}} fresh */
function show(fresh) {
  if (fresh.ended || fresh.phase === "closed") return location.reload();
  const previous = frame;
  const names = namesIn(fresh);
  const root = byId("play");
  const { phase, card, state, lasts } = fresh;
  frame = fresh;
  showTable(fresh, names);
  prompt.textContent = describePhase(fresh, names, me);
  if (card && phase === "card" && card.seq !== shown.seq) {
    spoken.textContent = describeCard(card, names);
    delete root.dataset.grabbed;
    timeCard(card.seq);
  }
  const mine = (phase === "turn" && state.next === me) || (me && fresh.chooser === me);
  root.className = `${phase === "card" ? "open" : phase} ${mine ? "mine" : ""}`;
  if (phase === "waiting" && me && fresh.seats[me]?.away && !document.hidden) sendPresence();
  const full = Object.values(fresh.seats).every(({ taken, bot }) => taken || bot);
  document.getElementById("invitation")?.toggleAttribute("hidden", full);
  byId("announcement").textContent = fresh.announcement;
  byId("announcement").hidden = !fresh.announcement;
  if (phase !== previous?.phase) {
    if (previous) phaseBegan = performance.now();
    if (phase === "over") updateScore().catch(() => {});
    for (const animation of timeBar.getAnimations()) animation.cancel();
    requestAnimationFrame(() => {
      if (me) primaryButton(phase)?.focus();
    });
    if (lasts && (mine || phase === "starting")) timeBar.animate([{ scale: "1 1" }, { scale: "0 1" }], lasts);
  }
  pads.hidden = !me || ["waiting", "paused", "over"].includes(phase);
  for (const part of document.querySelectorAll("[data-phase]"))
    part.toggleAttribute("hidden", part.getAttribute("data-phase") !== phase);
}

/** Takes a series' new score from the game's own page. */
async function updateScore() {
  const score = document.getElementById("series-score");
  if (!score) return;
  const page = await (await fetch(`/games/${setting.game}/`)).text();
  score.replaceWith(new DOMParser().parseFromString(page, "text/html").getElementById("series-score") ?? score);
}

/**
 * Returns the primary button of a phase in which the game stands still.
 * @param {string} phase
 * @returns {HTMLElement | null}
 */
const primaryButton = (phase) => document.querySelector(`[data-phase="${phase}"] .primary`);

/** Tells the server whether this page is visible, because a game does not begin while a player is in another app. */
function sendPresence() {
  if (me && ready) socket.send({ type: document.hidden ? "leave" : "here" });
}

const isAboutToBegin = () => !frame || ["waiting", "starting"].includes(frame.phase);

const socket = listen(
  () => `/ws/tables/${setting.game}/`,
  show,
  (isConnected) => {
    byId("cut-off").hidden = isConnected;
    if (isConnected && !connected && isAboutToBegin()) sendPresence();
    connected = isConnected;
  },
);

document.addEventListener("visibilitychange", () => {
  if (isAboutToBegin()) sendPresence();
});
for (const part of document.querySelectorAll('[data-phase="over"]')) {
  part.addEventListener("click", (event) => {
    if (event.timeStamp - phaseBegan < BUTTONS_WAIT) event.preventDefault();
  });
}
board.addEventListener("pointerdown", ({ target, timeStamp }) => {
  if (target instanceof Element && target.closest(".middle")) useHand("grab", timeStamp);
});
document.getElementById("back")?.addEventListener("click", () => socket.send({ type: "here" }));
document.getElementById("ready")?.addEventListener("click", ({ currentTarget }) => {
  /** @type {HTMLButtonElement} */ (currentTarget).disabled = true;
  ready = true;
  sendPresence();
  setInterval(() => {
    if (frame?.phase === "waiting" && !document.hidden) sendPresence();
  }, STILL_READY_EVERY);
});
fill(byId("play"), prompt, board, timeBar, pads, spoken);
