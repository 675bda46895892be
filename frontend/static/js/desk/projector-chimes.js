// The projector chimes for a new round, its last minute, and time. In open play it chimes for each new table.

import { keepScreenOn } from "../alerts/screen.js";
import { allowSound, canSound, chime } from "../alerts/sound.js";
import { byId } from "../dom.js";
import { secondsLeft } from "../timers.js";

const button = byId("sound");
let muted = false;
let { inPlay: round, lastCalled: table } = byId("slides").dataset;
let left = timeLeft();

/** Returns the seconds on the round's clock, or null if it is not running. */
function timeLeft() {
  if (document.querySelector("#side .clock.over")) return 0;
  const timer = document.querySelector('#side .clock > [data-ends]:not([data-ends=""])');
  return timer && secondsLeft(timer);
}

/** @param {Parameters<typeof chime>[0]} name */
function sound(name) {
  if (!muted && canSound()) chime(name);
}

function listenToClock() {
  const before = left ?? 0;
  left = timeLeft();
  if (before > 0 && left === 0) sound("time");
  else if (before > 60 && left !== null && left <= 60) sound("lastMinute");
}

function show() {
  button.setAttribute("aria-pressed", String(!muted && canSound()));
  button.classList.toggle("primary", !muted && !canSound());
}

document.addEventListener("click", ({ target }) => {
  const toggled = target instanceof Node && button.contains(target);
  if (toggled) muted = button.getAttribute("aria-pressed") === "true";
  allowSound(show);
  if (toggled && !muted) chime("on");
});
document.addEventListener("refreshed", () => {
  const { inPlay, lastCalled } = byId("slides").dataset;
  if (Number(inPlay) > Number(round) || Number(lastCalled) > Number(table)) sound("call");
  [round, table] = [inPlay, lastCalled];
  listenToClock();
});
setInterval(listenToClock, 250);
allowSound(show);
show();
keepScreenOn(true);
