// Says what is sent, what is waiting, and what was refused.

import { byId, el, fill } from "./dom.js";
import { dismiss, outbox, parcels, state, waiting } from "./outbox.js";

const SENT_SHOWN_FOR = 8000;
const box = Object.assign(byId("outbox"), { role: "status" });
let shown = "";
let fading = 0;

/** @param {Parcel} parcel */
function notice(parcel) {
  if (!parcel.refusal) {
    const title = state.obstacle ? gettext("Waiting to be sent") : gettext("Sending…");
    return el("div", { className: "notice" }, el("b", {}, title), el("p", {}, parcel.summary), state.obstacle);
  }
  return el(
    "div",
    { className: "notice error" },
    el("b", {}, gettext("Not counted")),
    el("p", {}, parcel.summary),
    el("p", {}, parcel.refusal),
    el("button", { type: "button", onclick: () => dismiss(parcel) }, gettext("Dismiss")),
  );
}

function render() {
  const content = JSON.stringify([parcels(), state.obstacle, state.sent]);
  if (content === shown) return;
  shown = content;
  const sent =
    state.sent && el("p", { className: "notice success" }, el("b", {}, `✓ ${gettext("Sent.")} `), state.sent.summary);
  fill(box, sent, ...parcels().map(notice));
  clearTimeout(fading);
  fading = setTimeout(() => sent?.remove(), SENT_SHOWN_FOR);
}

outbox.addEventListener("change", render);
addEventListener("beforeunload", (event) => {
  if (state.obstacle && waiting().length) event.preventDefault();
});
render();
