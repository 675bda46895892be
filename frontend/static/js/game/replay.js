// Replaying a log in the browser. Who goes next comes from the engine's turn table; this only counts cards.

import { placesBy, placesOf } from "./result.js";

export const STACK = 32;
const DIRECTIONS = /** @type {const} */ (["left", "across", "right"]);
const IN_PLAY = { finished: false, places: null, forfeits: [], ending: null };
/** @type {Situation} */
const NOBODY = { next: null, revealer: null, duel: [], choice: [] };

/** @param {RevealEvent} reveal */
export const liveBullets = ({ live, card }) =>
  live ?? DIRECTIONS.filter((direction) => card?.[direction] === card?.grip);

/** @param {GameState} state */
const turnsFor = (state) => TURNS[Object.keys(state.stacks).length];

/** @param {Situation} situation */
const situationKey = ({ next, revealer, duel, choice }) => [next, revealer, duel, choice].join("/");

/** @param {GameEvent} event */
function moveKey(event) {
  if (event.type === "reveal") return `reveal ${event.seat} ${liveBullets(event)}`;
  if (event.type === "grab") return `grab ${event.seat} ${Boolean(event.wrong_hand)}`;
  return event.type === "choice" ? `choice ${event.next}` : "";
}

/**
 * Returns the moves that are possible now, each with the situation that follows it.
 * @param {GameState} state
 */
export function movesIn(state) {
  const turns = turnsFor(state);
  const moves = turns.find((turn) => situationKey(turn) === situationKey(state))?.moves ?? [];
  return moves.map((move) => ({ ...move, after: turns[move.to] }));
}

/** @param {GameState} state @param {GameEvent} event */
const moveFor = (state, event) => movesIn(state).find(({ events }) => moveKey(events[0]) === moveKey(event));

/** @param {BySeat} stacks @param {Situation} situation @returns {GameState} */
function inPlay(stacks, { next, revealer, duel, choice }) {
  const state = { ...IN_PLAY, stacks, cards_left: stacks };
  if (Object.values(stacks).includes(0)) return { ...state, ...NOBODY, finished: true, places: placesBy(stacks) };
  return { ...state, next, revealer, duel, choice };
}

/** @param {GameState} state @param {ResultEvent} result @returns {GameState} */
function applyResult(state, result) {
  const stacks = { ...state.stacks, ...result.cards_left };
  const places = placesOf(/** @type {Seat[]} */ (Object.keys(stacks)), result);
  const outcome = { places, forfeits: result.forfeits ?? [], ending: result.reason };
  return { ...NOBODY, ...outcome, finished: true, stacks, cards_left: result.cards_left ? stacks : null };
}

/**
 * Returns the state after an event. A grab takes effect at once, so its verdict changes nothing.
 * @param {GameState} state
 * @param {GameEvent} event
 */
function applyEvent(state, event) {
  if (event.type === "result") return applyResult(state, event);
  if (event.type === "recount") return inPlay(event.cards_left, { ...NOBODY, next: event.next });
  const move = moveFor(state, event);
  if (!move) return state;
  const mover = "seat" in event ? { [event.seat]: (state.stacks[event.seat] ?? 0) + move.change } : {};
  return inPlay({ ...state.stacks, ...mover }, move.after);
}

/** @param {GameEvent} event the first of a log @returns {Moment} */
function firstMoment(event) {
  if (event.type === "known") return { seq: event.seq, event, state: event.state, card: null, before: null };
  if (event.type !== "start") throw new Error(`A log cannot begin with a ${event.type}`);
  const stacks = Object.fromEntries(Object.keys(event.players).map((seat) => [seat, STACK]));
  return { seq: 1, event, state: inPlay(stacks, { ...NOBODY, next: event.first }), card: null, before: null };
}

/**
 * Replays a log.
 * @param {GameEvent[]} log with or without its verdicts
 * @returns {Moment[]} one for each event, verdicts too
 */
export function walk([first, ...log]) {
  const moments = [firstMoment(first)];
  for (const event of log.filter(({ type }) => type !== "duel" && type !== "penalty")) {
    const last = moments[moments.length - 1];
    if (event.type === "retract") {
      const restored = moments[event.to - moments[0].seq];
      moments.push({ ...restored, seq: last.seq + 1, restores: restored.restores ?? restored.seq });
      continue;
    }
    let card = null;
    if (event.type === "reveal") card = event;
    else if (event.type === "grab") card = last.card;
    const moment = { state: applyEvent(last.state, event), card, before: last };
    const logged = event.type === "grab" ? (moveFor(last.state, event)?.events ?? [event]) : [event];
    moments.push(...logged.map((each, at) => ({ ...moment, event: each, seq: last.seq + 1 + at })));
  }
  return moments;
}

/**
 * Returns the last moment of a log.
 * @param {GameEvent[]} log
 */
export const latest = (log) => /** @type {Moment} */ (walk(log).at(-1));
