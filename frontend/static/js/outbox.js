// Every result is saved on this device first, and sent in order until the server has answered.
// Each has its own storage key, so that two tabs cannot overwrite each other's.

import { post } from "./api.js";
import { sameOutcome } from "./result.js";

const PREFIX = "outbox:";
const RETRY_AFTER = 2000;

/** Fires "change" whenever `parcels()` or `state` has changed. */
export const outbox = new EventTarget();
export const state = {
  /** Why parcels are waiting, once a try has failed. */
  obstacle: "",
  /** The last parcel that arrived. */
  sent: /** @type {Parcel | null} */ (null),
  /** The server's answers by game, which may be newer than the page. */
  heads: /** @type {Map<string, {seq: number, state: GameState}>} */ (new Map()),
};

let sending = false;
const changed = () => outbox.dispatchEvent(new Event("change"));

/** @returns {Parcel[]} oldest first */
export function parcels() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.sort().flatMap((key) => JSON.parse(localStorage.getItem(key) ?? "[]"));
}

export const waiting = () => parcels().filter((parcel) => !parcel.refusal);

/** @param {string} game @param {string} summary @param {Command} command */
export function enqueue(game, summary, command) {
  const last = Number(parcels().at(-1)?.key.split(":")[1] ?? 0);
  save({ key: `${PREFIX}${String(last + 1).padStart(9, "0")}:${command.id}`, game, summary, command });
  state.sent = null;
  changed();
  flush();
}

/** @param {Parcel} parcel */
export function dismiss(parcel) {
  localStorage.removeItem(parcel.key);
  changed();
}

/** @param {Parcel} parcel */
function save(parcel) {
  localStorage.setItem(parcel.key, JSON.stringify(parcel));
}

async function flush() {
  if (sending) return;
  sending = true;
  /** @type {Set<string>} */
  const shutOut = new Set(); // games that this device may not write to just now; they hold up no others
  const next = () => waiting().find(({ game }) => !shutOut.has(game));
  try {
    for (let parcel = next(); parcel; parcel = next()) {
      if (!(await deliver(parcel))) shutOut.add(parcel.game);
    }
    if (!shutOut.size) state.obstacle = "";
  } catch {
    state.obstacle = gettext("No connection. It is saved on this device, and is sent as soon as there is one.");
  }
  sending = false;
  changed();
}

/** @param {Parcel} parcel @returns {Promise<boolean>} whether it is settled, one way or the other */
async function deliver(parcel) {
  const { status, body } = await post(parcel.game, parcel.command);
  if ([401, 403].includes(status) && body.code !== "correction_needs_organiser") {
    state.obstacle = body.detail; // a new referee link, or signing in again, lets it through
    return false;
  }
  if (body.state) state.heads.set(parcel.game, body);
  const alreadyThere = body.code === "stale" && sameOutcome(parcel.command.events[0], body.state);
  if (status === 200 || alreadyThere) {
    state.sent = parcel;
    localStorage.removeItem(parcel.key);
  } else {
    save({ ...parcel, refusal: body.detail });
  }
  return true;
}

setInterval(() => waiting().length && flush(), RETRY_AFTER);
addEventListener("online", flush);
addEventListener("storage", changed);
if (waiting().length) flush();
