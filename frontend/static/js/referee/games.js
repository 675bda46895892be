// The games on this page, as this device knows them: what the server has confirmed, then what is waiting.

import "../live.js";
import "./outbox-view.js";
import { newId, timeout } from "../api.js";
import { byId, formatText } from "../dom.js";
import { forgetLog, forgetOthers, logFrom, storedLog, storeLog } from "../game/logs.js";
import { latest } from "../game/replay.js";
import { describeState } from "../game/result.js";
import { changed, enqueue, outbox, waiting } from "./outbox.js";

const PAGE_CATCHES_UP_IN = 2000;

/** @returns {Game[]} */
const onPage = () => JSON.parse(byId("games").textContent ?? "[]");

/**
 * Returns a game's log, with its queued events. While commands wait, the stored log ends where they begin.
 * @param {Game} game
 * @param {QueuedCommand[]} queue the game's own
 */
function logOf(game, queue) {
  const stored = storedLog(game.id);
  const base = stored && (queue.length || latest(stored).seq >= game.seq) ? stored : logFrom(game);
  const unconfirmed = queue.filter(({ command }) => command.after >= latest(base).seq);
  return [...base, ...unconfirmed.flatMap(({ command }) => command.events)];
}

/** @param {Game} game */
export const momentOf = (game) => latest(logOf(game, waiting(game.id)));

/** @returns {Game[]} */
export function games() {
  const queue = waiting();
  return onPage().map((game) => {
    const own = queue.filter((queued) => queued.game === game.id);
    const { seq, state } = latest(logOf(game, own));
    return { ...game, seq, state };
  });
}

/** @param {Game} game */
export const isWaiting = (game) => waiting(game.id).length > 0;

/**
 * Stores the server's whole log, unless this device is ahead of it.
 * @param {Game} game
 * @param {GameEvent[]} log
 */
export function storeServerLog(game, log) {
  const stored = storedLog(game.id);
  // A log that is as long but has no beginning gives way, so that Undo can reach back.
  const needed = !stored || latest(stored).seq < log.length + (stored[0].type === "known" ? 1 : 0);
  if (!log.length || !needed || isWaiting(game)) return;
  storeLog(game.id, log);
  changed();
}

/** @param {() => void} listener */
export function onChange(listener) {
  document.addEventListener("refreshed", listener);
  outbox.addEventListener("change", listener);
}

/** @param {Game} game as `games` gives it @param {GameEvent} event @param {Partial<Command>} more */
export function send(game, event, more = {}) {
  const queue = waiting(game.id);
  const log = logOf(game, queue);
  if (!queue.length) storeLog(game.id, log);
  const { state } = latest([...log, event]);
  enqueue({
    game: game.id,
    where: formatText(game.openPlay ? gettext("Table %(table)s") : gettext("Round %(round)s, table %(table)s"), game),
    result: state.finished ? describeState(game, state) : "",
    command: { id: newId(), after: latest(log).seq, events: [event], ...more },
  });
}

/**
 * Returns the stored log's last number, if the page has not got that far and nothing waits to be sent.
 * @param {string} id
 */
function aheadOfPage(id) {
  const [stored, game] = [storedLog(id), onPage().find((each) => each.id === id)];
  return stored && game && latest(stored).seq > game.seq && !isWaiting(game) ? latest(stored).seq : null;
}

/**
 * Forgets a stored log that the server no longer has, as after a restore, so that the table can be entered again.
 * A log is also ahead of a page that merely lags, so the server is asked first.
 * @param {Game} game
 */
async function forgetIfLost({ id }) {
  const seq = aheadOfPage(id);
  if (!seq) return;
  await new Promise((resolve) => setTimeout(resolve, PAGE_CATCHES_UP_IN));
  if (aheadOfPage(id) !== seq) return;
  const onServer = await fetch(`/api/v1/games/${id}/`, { cache: "no-store", signal: timeout(10_000) })
    .then((response) => response.json())
    .catch(() => null);
  if (onServer?.seq < seq && aheadOfPage(id) === seq) {
    forgetLog(id);
    changed();
  }
}

// Only games with a stored log are looked at, since a large round has hundreds of others.
function forgetLostLogs() {
  for (const game of onPage()) if (storedLog(game.id)) forgetIfLost(game);
}

document.addEventListener("refreshed", forgetLostLogs);
forgetLostLogs();
forgetOthers(new Set([...onPage().map(({ id }) => id), ...waiting().map(({ game }) => game)]));
