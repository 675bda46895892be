// Counts down every [data-seconds], from the moment that the server's figure arrived.

/** @type {WeakMap<HTMLElement, {seconds: number, since: number}>} */
const received = new WeakMap();

export function showTimers() {
  for (const timer of document.querySelectorAll("[data-seconds]")) {
    if (timer instanceof HTMLElement) show(timer);
  }
}

/** @param {HTMLElement} timer */
function show(timer) {
  const seconds = Number(timer.dataset.seconds);
  let start = received.get(timer);
  if (start?.seconds !== seconds || timer.dataset.running !== "yes") {
    start = { seconds, since: Date.now() };
    received.set(timer, start);
  }
  const left = Math.max(0, Math.round(seconds - (Date.now() - start.since) / 1000));
  timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}

showTimers();
setInterval(showTimers, 250);
