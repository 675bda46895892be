// A player's two hands: one pad under each thumb, and one key under each finger.

import { el } from "../dom.js";
import { deviceStorage } from "../storage.js";

/** Maps keys to sides by their place on the keyboard, so that they work with a Greek layout too. */
const SIDES = /** @type {Record<string, number>} */ ({ KeyF: 0, ArrowLeft: 0, KeyJ: 1, ArrowRight: 1 });

/** @param {(hand: "reveal" | "grab", at: number) => void} onUse @param {() => boolean} wantsKeys */
export function hands(onUse, wantsKeys) {
  const order = () =>
    /** @type {("reveal" | "grab")[]} */ (deviceStorage.getItem("hands")?.split(",") ?? ["reveal", "grab"]);
  const pads = ["F", "J"].map((key, side) => {
    const label = el("span");
    const pad = el("button", { type: "button", ariaKeyShortcuts: key }, label, el("kbd", { ariaHidden: "true" }, key));
    // A click comes only when the finger lifts. One with no pointer is from a keyboard or a screen reader.
    pad.onpointerdown = ({ timeStamp }) => onUse(order()[side], timeStamp);
    pad.onclick = ({ detail, timeStamp }) => {
      if (!detail) onUse(order()[side], timeStamp);
    };
    return { pad, label };
  });
  const swap = el("button", { type: "button", className: "link" }, gettext("Swap my hands"));

  function labelPads() {
    for (const [side, hand] of order().entries()) {
      pads[side].pad.dataset.hand = hand;
      pads[side].label.textContent = hand === "grab" ? gettext("Grab") : gettext("Reveal");
    }
  }

  swap.onclick = () => {
    deviceStorage.setItem("hands", order().reverse().join());
    labelPads();
  };
  addEventListener("keydown", (event) => {
    const plain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
    if (!(event.code in SIDES && plain && wantsKeys())) return;
    event.preventDefault();
    onUse(order()[SIDES[event.code]], event.timeStamp);
  });
  labelPads();
  return el("div", { className: "hands" }, ...pads.map(({ pad }) => pad), swap);
}
