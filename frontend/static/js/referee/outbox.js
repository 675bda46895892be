// Every tap and result is saved on this device first, and sent in order until the server has answered.
// Each command has its own storage key, and while taps can still join it, only the tab that made it touches it.

import { DiskFull, newId, post } from "../api.js";
import { appendConfirmed, forgetLog, logFrom, storeLog } from "../game/logs.js";
import { deviceStorage } from "../storage.js";

const PREFIX = "outbox:";
const RETRY_AFTER = 2000;
const OPEN_FOR = 3000; // after its last tap
const TAB = newId();
const FILE_FORMAT = 1;
const USER = document.getElementById("outbox")?.dataset.user ?? "";

/** Fires "change" whenever `queuedCommands()`, `state` or a stored log has changed. */
export const outbox = new EventTarget();
export const state = {
  /** Why commands are waiting, once an attempt has failed. */
  obstacle: "",
  /** The last command that reached the server. */
  sent: /** @type {QueuedCommand | null} */ (null),
};

let sending = false;
export const changed = () => outbox.dispatchEvent(new Event("change"));

/** @returns {QueuedCommand[]} oldest first */
export function queuedCommands() {
  const keys = deviceStorage.keys().filter((key) => key.startsWith(PREFIX));
  return keys.sort().flatMap((key) => JSON.parse(deviceStorage.getItem(key) ?? "[]"));
}

/** @param {string} [game] */
export const waiting = (game) =>
  queuedCommands().filter((queued) => !queued.refusal && (!game || queued.game === game));

/**
 * Whether the user has to agree before this command is sent in their name.
 * @param {QueuedCommand} queued
 */
export const needsConsent = ({ signedOut, user = USER }) => Boolean(signedOut) || user !== USER;

/**
 * Send these under the name of whoever is signed in now.
 * @param {QueuedCommand[]} commands
 */
export function consentTo(commands) {
  for (const queued of commands) save({ ...queued, user: USER, signedOut: false });
  flush();
}

/** @param {QueuedCommand} queued */
const idleTime = (queued) => Math.abs(Date.now() - (queued.touched ?? 0));

/** @param {QueuedCommand} queued */
const openElsewhere = (queued) => !queued.sealed && queued.tab !== TAB && idleTime(queued) < OPEN_FOR + 1000;

/**
 * Queues a command. Its events join the game's last command, if that is recent and has not been sent yet.
 * @param {Omit<QueuedCommand, "key">} queued
 */
export function enqueue(queued) {
  const last = waiting(queued.game).at(-1);
  queued = { ...queued, user: USER, tab: TAB, touched: Date.now() };
  if (last && !last.sealed && last.tab === TAB && idleTime(last) < OPEN_FOR) {
    const { id, after, events } = last.command;
    const command = { ...last.command, ...queued.command, id, after, events: [...events, ...queued.command.events] };
    save({ ...queued, key: last.key, command });
  } else {
    const number = Number(queuedCommands().at(-1)?.key.split(":")[1] ?? 0) + 1;
    save({ ...queued, key: `${PREFIX}${String(number).padStart(9, "0")}:${queued.command.id}` });
  }
  state.sent = null;
  changed();
  if (!state.obstacle) flush();
}

/** @param {QueuedCommand[]} unwanted */
export function discard(unwanted) {
  remove(unwanted);
  if (!waiting().length) state.obstacle = "";
  changed();
}

/**
 * Returns the queue as a file for the desk. The commands keep waiting here too; whichever way they arrive first, they
 * count once.
 */
export function asFile() {
  for (const queued of waiting()) save({ ...queued, sealed: true });
  const saved = { format: FILE_FORMAT, parcels: waiting().map(({ game, command }) => ({ game, command })) };
  return new File([JSON.stringify(saved)], "waiting-results.json", { type: "application/json" });
}

/** @param {QueuedCommand} queued */
function save(queued) {
  deviceStorage.setItem(queued.key, JSON.stringify(queued));
}

/** @param {QueuedCommand} queued */
const isHeld = (queued) => openElsewhere(queued) || needsConsent(queued);

async function flush() {
  if (sending) return;
  sending = true;
  /** @type {Map<string, string>} games that cannot be sent just now, and why; they hold up no others */
  const stuck = new Map();
  const next = () => waiting().find(({ game }) => !stuck.has(game) && !waiting(game).some(isHeld));
  for (let queued = next(); queued; queued = next()) {
    const obstacle = await (queued.contested ? submitConflict(queued) : deliver(queued)).catch(describeFailure);
    if (obstacle) stuck.set(queued.game, obstacle);
    changed();
  }
  state.obstacle = [...stuck.values()][0] ?? "";
  sending = false;
  changed();
}

/** @param {unknown} error */
function describeFailure(error) {
  const cause = error instanceof DiskFull ? error.message : gettext("The server cannot be reached.");
  return `${cause} ${gettext("It is all saved on this device, and is sent as soon as it can be.")}`;
}

/**
 * Whether the server refused the sender. A new referee link lets the command through; an organiser who signs in again
 * is asked first.
 * @param {Awaited<ReturnType<typeof post>>} answer
 */
const isAccessDenied = ({ status, body }) => [401, 403].includes(status) && body.code !== "correction_needs_organiser";

/**
 * Sends one command to its game's log.
 * @param {QueuedCommand} queued
 * @returns {Promise<string | undefined>} why it has to wait, if it does
 */
async function deliver(queued) {
  const { game, command } = queued;
  save({ ...queued, sealed: true });
  const answer = await post(game, "events", command);
  const { status, body } = answer;
  if (isAccessDenied(answer)) return holdUntilSignedIn(game, body.detail);
  if (status === 200 || body.code === "game_void") {
    appendConfirmed(game, command);
    if (status === 200) markSent([queued]);
    else markKeptAtDesk(queued, body.detail);
  } else if (body.code === "stale" && !body.state.finished && isPlainResult(queued)) {
    // Somebody logged cards meanwhile, which a result does not contradict.
    storeLog(game, logFrom(body));
    save({ ...queued, sealed: true, command: { ...command, id: newId(), after: body.seq } });
  } else {
    save({ ...queued, sealed: true, contested: body.detail });
  }
}

/** @param {string} game @param {string} obstacle */
function holdUntilSignedIn(game, obstacle) {
  for (const queued of waiting(game)) if (queued.user) save({ ...queued, signedOut: true });
  return obstacle;
}

/**
 * Merges all that was sent to a reseated table into one notice, which stays on this device.
 * @param {QueuedCommand} queued
 * @param {string} refusal
 */
function markKeptAtDesk(queued, refusal) {
  const earlier = queuedCommands().filter((other) => other.game === queued.game && other.refusal === refusal);
  const events = [...earlier, queued].flatMap(({ command }) => command.events);
  save({ ...queued, command: { ...queued.command, events }, refusal });
  remove(earlier);
}

/** @param {QueuedCommand} queued */
const isPlainResult = ({ game, command }) =>
  waiting(game).length === 1 && command.events.length === 1 && command.events[0].type === "result";

/**
 * Sends all of a game's waiting events to the desk as a conflicting submission, because the server's log differs.
 * @param {QueuedCommand} first
 */
async function submitConflict({ game, command, contested }) {
  const chain = waiting(game).map((queued) => ({ ...queued, sealed: true }));
  chain.forEach(save);
  const events = chain.flatMap((queued) => queued.command.events);
  const answer = await post(game, "versions", { id: command.id, after: command.after, events });
  if (isAccessDenied(answer)) return holdUntilSignedIn(game, answer.body.detail);
  if (waiting(game).length > chain.length) return; // more taps came meanwhile, so the next attempt includes them
  if (answer.status === 200) storeLog(game, logFrom(answer.body));
  else forgetLog(game);
  if (answer.body.kept === false) {
    markSent(chain);
    return;
  }
  // Its events stay in the notice, which is all that is left of them if even the desk would not take them.
  const kept = `${contested} ${gettext("Both versions are kept, and the organiser decides.")}`;
  save({ ...chain[chain.length - 1], command: { ...command, events }, refusal: answer.body.detail ?? kept });
  remove(chain.slice(0, -1));
}

/** @param {QueuedCommand[]} chain */
function markSent(chain) {
  remove(chain);
  state.sent = chain[chain.length - 1];
}

/** @param {QueuedCommand[]} commands */
function remove(commands) {
  for (const { key } of commands) deviceStorage.removeItem(key);
}

setInterval(() => {
  if (waiting().length) flush();
}, RETRY_AFTER);
addEventListener("online", flush);
addEventListener("storage", changed);
if (waiting().length) flush();
