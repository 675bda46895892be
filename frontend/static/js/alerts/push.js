// Subscribes a personal page to Web Push, which reaches a locked phone.

import { timeout } from "../api.js";
import { byId } from "../dom.js";

/** @typedef {"locked" | "open" | "blocked" | "install"} Reach whether alerts reach a locked phone, or else why not */

const WORKER = "/push/worker.js";

/** Only Safari on an iPhone or iPad has this property. It offers push once the page is on the home screen. */
const needsInstalling = () => "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;

/**
 * The first call has to come during a tap, because it asks for permission.
 * @param {string} applicationServerKey
 * @returns {Promise<Reach>}
 */
export async function subscribe(applicationServerKey) {
  if (!("PushManager" in window)) return needsInstalling() ? "install" : "open";
  const permission = Notification.permission === "granted" ? "granted" : await Notification.requestPermission();
  if (permission !== "granted") return "blocked";
  const { pushManager } = await activeWorker();
  const options = { userVisibleOnly: true, applicationServerKey };
  const subscription = await pushManager.subscribe(options).catch(async () => {
    await (await pushManager.getSubscription())?.unsubscribe(); // It was made for a key that the server had before.
    return pushManager.subscribe(options);
  });
  const response = await tellServer("subscribe/", { endpoint: subscription.endpoint, ...subscription.toJSON().keys });
  return response.ok ? "locked" : "open";
}

export async function unsubscribe() {
  const registration = await navigator.serviceWorker?.getRegistration(WORKER);
  const subscription = await registration?.pushManager?.getSubscription();
  if (!subscription) return;
  await subscription.unsubscribe();
  await tellServer("unsubscribe/", { endpoint: subscription.endpoint });
}

async function activeWorker() {
  const registration = await navigator.serviceWorker.register(WORKER);
  const starting = registration.installing ?? registration.waiting;
  while (!registration.active && starting && starting.state !== "redundant") {
    await new Promise((resolve) => starting.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

/** @param {string} path @param {Record<string, string>} fields */
function tellServer(path, fields) {
  const body = new FormData(/** @type {HTMLFormElement} */ (byId("answer")));
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  return fetch(path, { method: "POST", body, signal: timeout(15_000) });
}
