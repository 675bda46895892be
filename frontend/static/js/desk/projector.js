// Cycles through the slides. A new round starts again at the first, because that is what the room waits for.

import "../live.js";
import { byId } from "../dom.js";

const SHOWN_FOR = 10_000;
const deck = byId("slides");
let [shownId, round, timer] = ["", deck.dataset.round, 0];

/**
 * Moves forward or back by a number of slides. With 0 it stays on the current one.
 * @param {number} offset
 */
function show(offset) {
  const slides = [...deck.querySelectorAll(".slide")];
  const index = slides.findIndex(({ id }) => id === shownId);
  const slide = slides[index < 0 ? 0 : (index + offset + slides.length) % slides.length];
  for (const each of slides) each.classList.toggle("shown", each === slide);
  if (slide.id === shownId && !offset) return;
  shownId = slide.id;
  restartTimer();
}

function restartTimer() {
  clearTimeout(timer);
  if (byId("hold").ariaPressed !== "true") timer = setTimeout(show, SHOWN_FOR, 1);
}

byId("previous").onclick = () => show(-1);
byId("following").onclick = () => show(1);
byId("full").onclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
byId("hold").onclick = () => {
  byId("hold").ariaPressed = String(byId("hold").ariaPressed !== "true");
  restartTimer();
};
document.addEventListener("keydown", ({ key }) => {
  if (key === "ArrowLeft" || key === "ArrowRight") show(key === "ArrowLeft" ? -1 : 1);
});
document.addEventListener("refreshed", () => {
  if (round !== deck.dataset.round) [shownId, round] = ["", deck.dataset.round];
  show(0);
});
show(0);
