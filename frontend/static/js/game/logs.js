// Stores each game's log on this device, as far as the server has confirmed it.

import { deviceStorage } from "../storage.js";
import { latest } from "./replay.js";

const PREFIX = "log:";

/** @param {string} game @returns {GameEvent[] | null} */
export const storedLog = (game) => JSON.parse(deviceStorage.getItem(PREFIX + game) ?? "null");

/** @param {string} game @param {GameEvent[]} log */
export const storeLog = (game, log) => deviceStorage.setItem(PREFIX + game, JSON.stringify(log));

/** @param {string} game */
export const forgetLog = (game) => deviceStorage.removeItem(PREFIX + game);

/**
 * Starts a log from a known state, without the events that led to it.
 * @param {{seq: number, state: GameState}} head
 * @returns {GameEvent[]}
 */
export const logFrom = ({ seq, state }) => [{ type: "known", seq, state }];

/**
 * Adds a command's events to the stored log, once the server has logged them.
 * @param {string} game
 * @param {Command} command
 */
export function appendConfirmed(game, { after, events }) {
  const log = storedLog(game);
  if (log && latest(log).seq === after) storeLog(game, [...log, ...events]);
}

/** @param {Set<string>} needed */
export function forgetOthers(needed) {
  for (const key of deviceStorage.keys()) {
    if (key.startsWith(PREFIX) && !needed.has(key.slice(PREFIX.length))) deviceStorage.removeItem(key);
  }
}
