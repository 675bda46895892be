// Counts every [data-ends] down to that moment on the server's clock.

const TOLERANCE = 3000; // the Date header is only good to a second or two
const MEASURE_EVERY = 120_000;
let skew = 0;
let measureAgainAt = 0;

/**
 * Measures how far this clock is from the server's. A phone's may be wrong, and the page may be a cached copy from a
 * while ago.
 */
async function measureSkew() {
  const response = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" });
  const difference = Date.parse(response.headers.get("Date") ?? "") + 1000 - Date.now();
  skew = Math.abs(difference) > TOLERANCE ? difference : 0;
}

/**
 * Returns a running timer's seconds. It stands still until its [data-starts].
 * @param {Element} timer
 */
export function secondsLeft(timer) {
  const from = Math.max(Date.now() + skew, Number(timer.getAttribute("data-starts")));
  return Math.max(0, Math.round((Number(timer.getAttribute("data-ends")) - from) / 1000));
}

export function showTimers() {
  for (const timer of document.querySelectorAll('[data-ends]:not([data-ends=""])')) {
    if (performance.now() > measureAgainAt) {
      measureAgainAt = performance.now() + MEASURE_EVERY;
      measureSkew().catch(() => {});
    }
    const left = secondsLeft(timer);
    timer.closest("[data-until-zero]")?.toggleAttribute("hidden", left === 0);
    timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

showTimers();
setInterval(showTimers, 250);
