// Turns the figures that somebody typed into a result event and its places. The server checks it all again.

import { el, formatText } from "../dom.js";

const STACK = 32;

/**
 * Ranks the seats, lowest figure first. Equal figures share a place.
 * @param {BySeat} figures
 * @returns {BySeat}
 */
export function placesBy(figures) {
  const all = Object.values(figures);
  const place = (/** @type {number} */ own) => 1 + all.filter((other) => other < own).length;
  return Object.fromEntries(Object.entries(figures).map(([seat, own]) => [seat, place(own)]));
}

/** @param {Seat[]} seats @param {ResultEvent} event @returns {BySeat} */
export function placesOf(seats, { cards_left, places, forfeits = [] }) {
  const played = seats.filter((seat) => !forfeits.includes(seat));
  const placed = placesBy(Object.fromEntries(played.map((seat) => [seat, (cards_left ?? places)?.[seat] ?? 0])));
  return Object.fromEntries(seats.map((seat) => [seat, placed[seat] ?? played.length + 1]));
}

/**
 * @param {Game} game
 * @param {{figures: BySeat, forfeits: Seat[], time: boolean, arePlaces: boolean}} entered
 * @returns {ResultEvent | string} the event, or what is still wrong
 */
export function resultOf(game, { figures, forfeits, time, arePlaces }) {
  const playing = game.players.filter(({ seat }) => !forfeits.includes(seat));
  /** @type {ResultEvent} */
  const event = { type: "result", reason: time ? "time" : "reported", forfeits };
  if (playing.length <= 1) return event;
  const missing = playing.find(({ seat }) => !Number.isInteger(figures[seat]));
  if (missing) return formatText(gettext("Enter a number for %(name)s."), missing);
  const given = Object.fromEntries(playing.map(({ seat }) => [seat, figures[seat]]));
  const error = arePlaces ? placesError(given, time) : countsError(given, time, STACK * game.players.length);
  return error ?? (arePlaces ? { ...event, places: placesBy(given) } : { ...event, cards_left: given });
}

/** @param {BySeat} counts @param {boolean} time @param {number} deck */
function countsError(counts, time, deck) {
  const values = Object.values(counts);
  const empty = values.filter((count) => count === 0).length;
  if (empty > 1) return gettext("Only one player can have 0 cards left.");
  if (!empty && !time) return gettext("The winner must have 0 cards left, unless time was called.");
  if (values.reduce((sum, count) => sum + count) > deck) {
    return formatText(gettext("That is more than the %(deck)s cards at this table."), { deck });
  }
  return null;
}

/** @param {BySeat} places @param {boolean} time */
function placesError(places, time) {
  const values = Object.values(places);
  if (Math.min(...values) !== 1 || Math.max(...values) > values.length) {
    return formatText(gettext("Places go from 1 to %(last)s."), { last: values.length });
  }
  const winners = values.filter((place) => place === 1).length;
  return winners > 1 && !time ? gettext("First place can be shared only when time was called.") : null;
}

/**
 * Describes a result, with one line for each player.
 * @param {Game} game
 * @param {BySeat} places
 * @param {BySeat | null | undefined} counts
 * @param {Seat[]} forfeits
 */
function describePlaces(game, places, counts, forfeits) {
  /** @param {Game["players"][0]} player */
  function line({ seat, name }) {
    if (forfeits.includes(seat)) return `– ${name} (${gettext("forfeit")})`;
    const left = counts ? ` (${formatText(gettext("%(count)s left"), { count: counts[seat] })})` : "";
    return `${places[seat]}.\u00a0${name}${left}`;
  }
  const order = [...game.players].sort((one, other) => (places[one.seat] ?? 0) - (places[other.seat] ?? 0));
  return order.map(line).join("\n");
}

/**
 * Says who gets a shared place in a bracket, where seeds decide. Otherwise returns an empty string.
 * @param {Game} game
 * @param {ResultEvent} event
 */
export function seedTieNote(game, event) {
  const places = placesOf(seatsOf(game), event);
  const seeded = game.players.filter(({ seat, seed }) => seed && !event.forfeits?.includes(seat));
  const tied = seeded.filter((one) => seeded.some((other) => other !== one && places[other.seat] === places[one.seat]));
  tied.sort((one, other) => (places[one.seat] ?? 0) - (places[other.seat] ?? 0) || (one.seed ?? 0) - (other.seed ?? 0));
  return tied.length && !game.number
    ? formatText(gettext("A shared place goes to the better seed: %(name)s."), tied[0])
    : "";
}

/**
 * Asks the user to confirm a count above 32. Penalties make one possible, but a typing mistake is likelier.
 * @param {Game} game
 * @param {ResultEvent} event
 */
export function confirmOddCounts(game, event) {
  const odd = game.players.find(({ seat }) => (event.cards_left?.[seat] ?? 0) > STACK);
  const question = gettext("%(name)s has %(count)s cards left, more than at the start. Is that right?");
  return !odd || confirm(formatText(question, { ...odd, count: event.cards_left?.[odd.seat] }));
}

/** @param {Game} game */
export const seatsOf = (game) => game.players.map(({ seat }) => seat);

/** @param {Game} game @returns {Names} */
export const namesOf = (game) => Object.fromEntries(game.players.map(({ seat, name }) => [seat, name]));

/** @param {Game} game @param {ResultEvent} event */
export const describe = (game, event) =>
  describePlaces(game, placesOf(seatsOf(game), event), event.cards_left, event.forfeits ?? []);

/** @param {Game} game @param {GameState} state a finished one */
export const describeState = (game, state) =>
  describePlaces(game, state.places ?? {}, state.cards_left, state.forfeits);

/** @param {Game} game */
export function whichGame(game) {
  if (game.openPlay) return gettext("Open play");
  return formatText(game.number ? gettext("Round %(round)s, game %(number)s") : gettext("Round %(round)s"), game);
}

/** @param {Game} game */
export const tableHeading = (game) =>
  el("h2", {}, formatText(gettext("Table %(table)s"), game), " ", el("small", {}, whichGame(game)));
