// The games on this page, as far as this device knows them.

import "./live.js";
import "./outbox-view.js";
import { newId } from "./api.js";
import { byId, filled } from "./dom.js";
import { enqueue, outbox, state, waiting } from "./outbox.js";
import { describe } from "./result.js";

/** @returns {Game[]} */
export function games() {
  return JSON.parse(byId("games").textContent ?? "[]").map((/** @type {Game} */ game) => {
    const head = state.heads.get(game.id);
    return head && head.seq > game.seq ? { ...game, seq: head.seq, state: head.state } : game;
  });
}

/** @param {Game} game */
export const isWaiting = (game) => waiting().some((parcel) => parcel.game === game.id);

/** @param {() => void} listener */
export function onChange(listener) {
  document.addEventListener("refreshed", listener);
  outbox.addEventListener("change", listener);
}

/** @param {Game} game @param {ResultEvent} event @param {Partial<Command>} more @returns {Command} */
export const commandFor = (game, event, more = {}) => ({ id: newId(), after: game.seq, events: [event], ...more });

/** @param {Game} game @param {Command} command */
export function send(game, command) {
  const where = filled(gettext("Round %(round)s, table %(table)s"), game);
  enqueue(game.id, `${where}:\n${describe(game, command.events[0])}`, command);
}

/** @param {Game} game */
export const whichGame = (game) =>
  filled(game.number ? gettext("Round %(round)s, game %(number)s") : gettext("Round %(round)s"), game);
