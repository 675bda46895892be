// "Alert me". When a new [data-alert] appears on the page, this sounds, vibrates and puts it in the tab's title.

import { byId } from "../dom.js";
import { deviceStorage } from "../storage.js";
import { subscribe, unsubscribe } from "./push.js";
import { canKeepScreenOn, keepScreenOn } from "./screen.js";
import { allowSound, canSound, chime } from "./sound.js";

const VIBRATION = [300, 120, 300, 120, 600];
const [panel, button] = [byId("alerts"), byId("alert-me")];
const awake = /** @type {HTMLInputElement} */ (byId("awake").firstElementChild);
const { pushKey } = panel.dataset;
const usualTitle = document.title;

let wanted = deviceStorage.getItem("alerts") === "on";
let tapped = false; // Until this page has had a tap, it may not be allowed to sound, whatever was chosen before.
let known = currentAlerts();
let announced = "";

/** Returns the page's alerts, by a key that differs for each. */
function currentAlerts() {
  const elements = /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll('[data-alert]:not([data-alert=""])')
  );
  return new Map([...elements].map(({ id, dataset }) => [`${id} ${dataset.alert}`, dataset.alert ?? ""]));
}

function announceNews() {
  const alerts = currentAlerts();
  const fresh = [...alerts.keys()].find((key) => !known.has(key));
  known = alerts;
  if (fresh && wanted) {
    chime("call");
    navigator.vibrate?.(VIBRATION);
  }
  announced = fresh ?? announced;
  document.title = alerts.has(announced) ? `● ${alerts.get(announced)}` : usualTitle;
}

function show() {
  button.setAttribute("aria-pressed", String(wanted && (tapped || canSound())));
}

/** @param {import("./push.js").Reach} reach */
function showReach(reach) {
  for (const hint of panel.querySelectorAll("[data-reach]")) {
    hint.toggleAttribute("hidden", !hint.matches(`[data-reach~="${reach}"]`));
  }
}

function start() {
  allowSound(show);
  keepScreenOn(awake.checked);
  if (pushKey) subscribe(pushKey).then(showReach, () => showReach("open"));
}

function stop() {
  keepScreenOn(false);
  if (pushKey) unsubscribe().catch(() => {});
}

button.onclick = () => {
  wanted = button.getAttribute("aria-pressed") !== "true";
  tapped = true;
  deviceStorage.setItem("alerts", wanted ? "on" : "off");
  if (wanted) {
    start();
    chime("on");
  } else stop();
  show();
};
awake.checked = deviceStorage.getItem("awake") === "on";
awake.onchange = () => {
  deviceStorage.setItem("awake", awake.checked ? "on" : "off");
  keepScreenOn(awake.checked);
};
document.addEventListener("click", () => {
  if (wanted && !canSound()) allowSound(show);
});
document.addEventListener("refreshed", announceNews);
byId("awake").hidden = !canKeepScreenOn;
panel.hidden = false;
if (wanted) start();
