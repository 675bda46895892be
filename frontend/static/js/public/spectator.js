// One game's table: live while it is played, and afterwards with a scrubber.

import "../live.js";
import { byId, el, fill } from "../dom.js";
import { latest } from "../game/replay.js";
import { tableView } from "../game/table-view.js";

const STEP_EVERY = 700;

/** @returns {{names: Names, events: GameEvent[]}} */
const onPage = () => JSON.parse(byId("log").textContent ?? "{}");
const { names, events: log } = onPage();
const table = tableView(names);
const scrubber = el("input", { type: "range", min: "0", ariaLabel: gettext("Position in the game"), oninput: scrub });
const play = el("button", { type: "button", onclick: () => setPlaying(!timer) });
const caption = el("p", { className: "prompt" });
const replay = el("div", {}, el("div", { className: "actions scrubber" }, play, scrubber), caption);
/** @type {Moment[]} the game as it was played, without what was undone */
let played = [];
let timer = 0;

function showPosition() {
  const moment = played[scrubber.valueAsNumber];
  table.show(moment);
  caption.textContent =
    [...document.querySelectorAll(`.story [value="${moment.restores ?? moment.seq}"]`)].at(-1)?.textContent ?? "";
}

function scrub() {
  setPlaying(false);
  showPosition();
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(step, STEP_EVERY) : 0;
  play.textContent = playing ? gettext("Pause") : gettext("Replay");
  if (playing && scrubber.value === scrubber.max) scrubber.value = "0";
  if (playing) showPosition();
}

function step() {
  scrubber.stepUp();
  showPosition();
  if (scrubber.value === scrubber.max) setPlaying(false);
}

function render() {
  played = [];
  for (let moment = /** @type {Moment | null} */ (latest(log)); moment; moment = moment.before) played.unshift(moment);
  scrubber.max = String(played.length - 1);
  scrubber.value = scrubber.max;
  byId("show").hidden = !played.some(({ event }) => event.type === "reveal");
  replay.hidden = !played[played.length - 1].state.finished;
  scrub();
}

// Cards come straight from the socket; the commentary follows with the page.
document.addEventListener("frame", (event) => {
  /** @type {(GameEvent & {seq: number})[]} */
  const fresh = /** @type {CustomEvent} */ (event).detail.events.filter(
    (/** @type {{seq: number}} */ { seq }) => seq > log.length,
  );
  log.push(...fresh);
  if (fresh.length) render();
});
document.addEventListener("refreshed", () => {
  const { events } = onPage();
  if (events.length <= log.length) return showPosition();
  log.splice(0, log.length, ...events);
  render();
});
fill(byId("show"), table.element, replay);
render();
