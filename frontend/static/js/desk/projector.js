// Cycles through the slides. A new round starts again at the first, because that is what the room waits for.
// Only one other slide comes between two passes through the names, so that nobody waits long for theirs.

import "../live.js";
import { byId } from "../dom.js";
import "./projector-chimes.js";

const [LONGEST, SHORTEST, ALL_NAMES_IN, BETWEEN_NAMES] = [10_000, 4000, 24_000, 6000];
const NAME_SIZES = ["", "smaller", "two-lines", "smallest"];
const deck = byId("slides");
let [shownId, round, timer, passes] = ["", deck.dataset.round, 0, 0];

const slides = (selector = ".slide") => [...deck.querySelectorAll(selector)];

/** @param {Element} slide */
function show(slide) {
  for (const each of slides()) each.classList.toggle("shown", each === slide);
  fitNames(slide);
  shownId = slide.id;
}

/**
 * Shrinks each name until all of it shows. If many need the first step, all take it, which looks calmer.
 * @param {Element} slide
 */
function fitNames(slide) {
  const all = [...slide.querySelectorAll(".who span")];
  let names = all;
  for (const size of NAME_SIZES) {
    for (const name of names) name.className = size;
    names = names.filter((name) => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 2);
    if (!size && names.length > all.length / 4) names = all;
  }
}

/** @param {number} offset */
function step(offset) {
  const all = slides();
  show(all[(all.findIndex(({ id }) => id === shownId) + offset + all.length) % all.length]);
  restartTimer();
}

function advance() {
  const [names, others] = [slides(".names"), slides(".slide:not(.names)")];
  if (!names.length) return step(1);
  show(names[names.findIndex(({ id }) => id === shownId) + 1] ?? others[passes++ % others.length]);
  restartTimer();
}

function timeOnShow() {
  const names = slides(".names");
  if (names.length < 3) return LONGEST;
  return names.some(({ id }) => id === shownId) ? Math.max(ALL_NAMES_IN / names.length, SHORTEST) : BETWEEN_NAMES;
}

function restartTimer() {
  clearTimeout(timer);
  if (byId("hold").ariaPressed !== "true") timer = setTimeout(advance, timeOnShow());
}

function showCurrent() {
  const current = round === deck.dataset.round && slides().find(({ id }) => id === shownId);
  round = deck.dataset.round;
  show(current || slides()[0]);
  if (!current) restartTimer();
}

byId("previous").onclick = () => step(-1);
byId("following").onclick = () => step(1);
byId("full").onclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
byId("hold").onclick = () => {
  byId("hold").ariaPressed = String(byId("hold").ariaPressed !== "true");
  restartTimer();
};
document.addEventListener("keydown", ({ key }) => {
  if (key === "ArrowLeft" || key === "ArrowRight") step(key === "ArrowLeft" ? -1 : 1);
});
document.addEventListener("refreshed", showCurrent);
addEventListener("resize", showCurrent);
showCurrent();
