// Says what is sent, what is waiting, and what was refused.

import { byId, el, fill, formatText } from "../dom.js";
import { deviceStorage } from "../storage.js";
import { asFile, consentTo, discard, needsConsent, outbox, queuedCommands, state, waiting } from "./outbox.js";

const SENT_SHOWN_FOR = 8000;
const box = Object.assign(byId("outbox"), { role: "status" });
let shown = "";
let fadeTimer = 0;

/** @param {QueuedCommand[]} chain one game's */
function summary(chain) {
  const { where, result } = chain[chain.length - 1];
  const count = chain.flatMap(({ command }) => command.events).length;
  return el(
    "p",
    {},
    `${where}:\n`,
    result || formatText(ngettext("%(count)s tap", "%(count)s taps", count), { count }),
  );
}

function saveFile() {
  const file = asFile();
  el("a", { href: URL.createObjectURL(file), download: file.name }).click();
}

/** @param {QueuedCommand[]} commands */
function confirmDiscard(commands) {
  if (confirm(gettext("Throw away everything that is waiting? It will never count."))) discard(commands);
}

/** @param {QueuedCommand[]} commands */
const gamesOf = (commands) => [...new Set(commands.map(({ game }) => game))];

/** Shows what was entered while this device was signed out, or under another name. */
function consentNotice() {
  const commands = waiting().filter(needsConsent);
  if (!commands.length) return null;
  return el(
    "div",
    { className: "notice error unclaimed" },
    el("b", {}, gettext("Not sent: entered while signed out, or by somebody else")),
    ...gamesOf(commands).map((game) => summary(waiting(game))),
    el("p", {}, gettext("Sign in, check these, and send them only if they are right.")),
    el(
      "div",
      { className: "actions" },
      el("button", { type: "button", onclick: () => consentTo(commands) }, gettext("Send them in my name")),
      el("button", { type: "button", onclick: () => confirmDiscard(commands) }, gettext("Throw away")),
    ),
  );
}

/** Warns against leaving the page. The warning stands on the page, because an iPhone never asks before one is left. */
function leaveWarning() {
  if (!deviceStorage.lasting) {
    const text = gettext(
      "This browser blocks storage. Anything that is not sent yet is lost if you close or reload this page.",
    );
    return el("p", { className: "notice" }, text);
  }
  const text = gettext("Keep this page open. It cannot be opened again until the network is back.");
  return state.obstacle && !opensOffline() && el("p", { className: "notice" }, text);
}

const opensOffline = () => deviceStorage.lasting && Boolean(navigator.serviceWorker?.controller);

function waitingNotice() {
  const own = waiting().filter((queued) => !needsConsent(queued));
  const games = gamesOf(own);
  if (!games.length) return null;
  const count = games.length;
  const title = formatText(
    ngettext("Waiting to be sent: %(count)s game", "Waiting to be sent: %(count)s games", count),
    {
      count,
    },
  );
  const buttons = [
    el("button", { type: "button", onclick: saveFile }, gettext("Save as a file")),
    el("button", { type: "button", onclick: () => confirmDiscard(own) }, gettext("Throw away")),
  ];
  return el(
    "details",
    {
      className: state.obstacle ? "notice held" : "notice held sending",
      open: box.querySelector("details")?.open ?? false,
    },
    el("summary", {}, state.obstacle ? title : gettext("Sending…")),
    el("p", {}, state.obstacle),
    ...games.map((game) => summary(waiting(game))),
    el("p", {}, gettext("If the network does not come back, save a file and take it to the desk.")),
    el("div", { className: "actions" }, ...buttons),
  );
}

/** @param {QueuedCommand} queued */
function refusalNotice(queued) {
  const dismiss = el("button", { type: "button", onclick: () => discard([queued]) }, gettext("Dismiss"));
  const decision = decided()[queued.command.id.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-")];
  if (decision === "used") {
    return el(
      "div",
      { className: "notice" },
      el("b", {}, gettext("The organiser made this count.")),
      summary([queued]),
      dismiss,
    );
  }
  const why = el("p", {}, decision === "set_aside" ? gettext("The organiser kept the other version.") : queued.refusal);
  return el("div", { className: "notice error" }, el("b", {}, gettext("Not counted")), summary([queued]), why, dismiss);
}

/** @returns {Record<string, string>} the status of each version at the desk, by its command's id */
const decided = () => JSON.parse(document.getElementById("decided")?.textContent ?? "{}");

function render() {
  const content = JSON.stringify([queuedCommands(), state, decided()]);
  if (content === shown) return;
  shown = content;
  const sent =
    state.sent?.result &&
    el("div", { className: "notice success" }, el("b", {}, `✓ ${gettext("Sent.")}`), summary([state.sent]));
  const refusals = queuedCommands().filter(({ refusal }) => refusal);
  fill(box, sent, consentNotice(), waitingNotice(), leaveWarning(), ...refusals.map(refusalNotice));
  clearTimeout(fadeTimer);
  fadeTimer = setTimeout(() => box.querySelector(".success")?.remove(), SENT_SHOWN_FOR);
}

outbox.addEventListener("change", render);
document.addEventListener("refreshed", render);
// Without a service worker the page cannot be opened again until the network is back.
addEventListener("beforeunload", (event) => {
  if (waiting().length && !opensOffline()) event.preventDefault();
});
render();
