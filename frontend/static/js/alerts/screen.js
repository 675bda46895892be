// Keeps the screen on. Browsers offer this only over HTTPS, and drop the lock whenever the page is hidden.

export const canKeepScreenOn = "wakeLock" in navigator;

let wanted = false;
/** @type {WakeLockSentinel | null} */
let lock = null;

async function update() {
  await lock?.release();
  lock = wanted && !document.hidden ? await navigator.wakeLock.request("screen").catch(() => null) : null;
}

/** @param {boolean} on */
export function keepScreenOn(on) {
  wanted = on && canKeepScreenOn;
  update();
}

document.addEventListener("visibilitychange", update);
