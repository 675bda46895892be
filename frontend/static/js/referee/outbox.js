// Every tap and result is saved on this device first, and sent in order until the server has answered.
// Each parcel has its own storage key, and while taps can still join it, only the tab that made it touches it.

import { DiskFull, newId, post } from "../api.js";
import { confirmed, forgetLog, logFrom, storeLog } from "../game/logs.js";
import { deviceStorage } from "../storage.js";

const PREFIX = "outbox:";
const RETRY_AFTER = 2000;
const OPEN_FOR = 3000; // after its last tap
const TAB = newId();
const FILE_FORMAT = 1;
const USER = document.getElementById("outbox")?.dataset.user ?? "";

/** Fires "change" whenever `parcels()`, `state` or a stored log has changed. */
export const outbox = new EventTarget();
export const state = {
  /** Why parcels are waiting, once a try has failed. */
  obstacle: "",
  /** The last parcel that arrived. */
  sent: /** @type {QueuedCommand | null} */ (null),
};

let sending = false;
export const changed = () => outbox.dispatchEvent(new Event("change"));

/** @returns {QueuedCommand[]} oldest first */
export function parcels() {
  const keys = deviceStorage.keys().filter((key) => key.startsWith(PREFIX));
  return keys.sort().flatMap((key) => JSON.parse(deviceStorage.getItem(key) ?? "[]"));
}

/** @param {string} [game] */
export const waiting = (game) => parcels().filter((parcel) => !parcel.refusal && (!game || parcel.game === game));

/** Whether it must not go out under this page's name unasked. @param {QueuedCommand} parcel */
export const needsConsent = ({ signedOut, user = USER }) => Boolean(signedOut) || user !== USER;

/** Send these under the name of whoever is signed in now. @param {QueuedCommand[]} some */
export function consentTo(some) {
  for (const parcel of some) save({ ...parcel, user: USER, signedOut: false });
  flush();
}

/** @param {QueuedCommand} parcel */
const idle = (parcel) => Math.abs(Date.now() - (parcel.touched ?? 0));

/** @param {QueuedCommand} parcel */
const openElsewhere = (parcel) => !parcel.sealed && parcel.tab !== TAB && idle(parcel) < OPEN_FOR + 1000;

/** Taps join the game's last parcel while that has not left. @param {Omit<QueuedCommand, "key">} parcel */
export function enqueue(parcel) {
  const last = waiting(parcel.game).at(-1);
  parcel = { ...parcel, user: USER, tab: TAB, touched: Date.now() };
  if (last && !last.sealed && last.tab === TAB && idle(last) < OPEN_FOR) {
    const { id, after, events } = last.command;
    const command = { ...last.command, ...parcel.command, id, after, events: [...events, ...parcel.command.events] };
    save({ ...parcel, key: last.key, command });
  } else {
    const number = Number(parcels().at(-1)?.key.split(":")[1] ?? 0) + 1;
    save({ ...parcel, key: `${PREFIX}${String(number).padStart(9, "0")}:${parcel.command.id}` });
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

/** For the desk. The parcels keep waiting here too; whichever way they arrive first, they count once. */
export function asFile() {
  for (const parcel of waiting()) save({ ...parcel, sealed: true });
  const saved = { format: FILE_FORMAT, parcels: waiting().map(({ game, command }) => ({ game, command })) };
  return new File([JSON.stringify(saved)], "waiting-results.json", { type: "application/json" });
}

/** @param {QueuedCommand} parcel */
function save(parcel) {
  deviceStorage.setItem(parcel.key, JSON.stringify(parcel));
}

/** @param {QueuedCommand} parcel */
const isHeld = (parcel) => openElsewhere(parcel) || needsConsent(parcel);

async function flush() {
  if (sending) return;
  sending = true;
  /** @type {Map<string, string>} games that cannot be sent just now, and why; they hold up no others */
  const stuck = new Map();
  const next = () => waiting().find(({ game }) => !stuck.has(game) && !waiting(game).some(isHeld));
  for (let parcel = next(); parcel; parcel = next()) {
    const obstacle = await (parcel.contested ? handIn(parcel) : deliver(parcel)).catch(explain);
    if (obstacle) stuck.set(parcel.game, obstacle);
    changed();
  }
  state.obstacle = [...stuck.values()][0] ?? "";
  sending = false;
  changed();
}

/** @param {unknown} error */
function explain(error) {
  const cause = error instanceof DiskFull ? error.message : gettext("The server cannot be reached.");
  return `${cause} ${gettext("It is all saved on this device, and is sent as soon as it can be.")}`;
}

/** A new referee link lets it through. After signing in again, the organiser is asked. @param {Awaited<ReturnType<typeof post>>} answer */
const shutOut = ({ status, body }) => [401, 403].includes(status) && body.code !== "correction_needs_organiser";

/** @param {QueuedCommand} parcel @returns {Promise<string | undefined>} an obstacle */
async function deliver(parcel) {
  const { game, command } = parcel;
  save({ ...parcel, sealed: true });
  const answer = await post(game, "events", command);
  const { status, body } = answer;
  if (shutOut(answer)) return holdBack(game, body.detail);
  if (status === 200 || body.code === "game_void") {
    confirmed(game, command);
    if (status === 200) arrived([parcel]);
    else keptAtDesk(parcel, body.detail);
  } else if (body.code === "stale" && !body.state.finished && isPlainResult(parcel)) {
    // Somebody logged cards meanwhile, which a result does not contradict.
    storeLog(game, logFrom(body));
    save({ ...parcel, sealed: true, command: { ...command, id: newId(), after: body.seq } });
  } else {
    save({ ...parcel, sealed: true, contested: body.detail });
  }
}

/** @param {string} game @param {string} obstacle */
function holdBack(game, obstacle) {
  for (const parcel of waiting(game)) if (parcel.user) save({ ...parcel, signedOut: true });
  return obstacle;
}

/** All that was sent to a reseated table stays on this device as one notice. @param {QueuedCommand} parcel @param {string} refusal */
function keptAtDesk(parcel, refusal) {
  const earlier = parcels().filter((other) => other.game === parcel.game && other.refusal === refusal);
  const events = [...earlier, parcel].flatMap(({ command }) => command.events);
  save({ ...parcel, command: { ...parcel.command, events }, refusal });
  remove(earlier);
}

/** @param {QueuedCommand} parcel */
const isPlainResult = ({ game, command }) =>
  waiting(game).length === 1 && command.events.length === 1 && command.events[0].type === "result";

/** The log has gone another way, so the desk gets this device's whole version. @param {QueuedCommand} first */
async function handIn({ game, command, contested }) {
  const chain = waiting(game).map((parcel) => ({ ...parcel, sealed: true }));
  chain.forEach(save);
  const events = chain.flatMap((parcel) => parcel.command.events);
  const answer = await post(game, "versions", { id: command.id, after: command.after, events });
  if (shutOut(answer)) return holdBack(game, answer.body.detail);
  if (waiting(game).length > chain.length) return; // more taps came meanwhile: hand in those too
  if (answer.status === 200) storeLog(game, logFrom(answer.body));
  else forgetLog(game);
  if (answer.body.kept === false) {
    arrived(chain);
    return;
  }
  // Its events stay in the notice, which is all that is left of them if even the desk would not take them.
  const kept = `${contested} ${gettext("Both versions are kept, and the organiser decides.")}`;
  save({ ...chain[chain.length - 1], command: { ...command, events }, refusal: answer.body.detail ?? kept });
  remove(chain.slice(0, -1));
}

/** @param {QueuedCommand[]} chain */
function arrived(chain) {
  remove(chain);
  state.sent = chain[chain.length - 1];
}

/** @param {QueuedCommand[]} some */
function remove(some) {
  for (const { key } of some) deviceStorage.removeItem(key);
}

setInterval(() => waiting().length && flush(), RETRY_AFTER);
addEventListener("online", flush);
addEventListener("storage", changed);
if (waiting().length) flush();
