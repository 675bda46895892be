// Keeps a page current. When the socket tells of a change, the page is fetched again and its [data-live]
// regions are updated, so a live page always equals a reloaded one. The document gets "frame", then "refreshed".

import { morph } from "./morph.js";
import { listen } from "./socket.js";
import { showTimers } from "./timers.js";

const sources = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-socket]"))];
const offline = /** @type {HTMLElement} */ (document.getElementById("offline") ?? { hidden: true });
const LEAVING_FOR = 10_000;

/** @type {Map<HTMLElement, number>} the latest position that each source's socket has told of */
const latest = new Map();
// A game's cards come straight from its socket, so its commentary need not keep up with each one.
const pause = sources.length > 1 ? 1500 : 200;
let refreshing = false;
let submittedAt = -Infinity;

async function catchUp() {
  if (refreshing) return;
  refreshing = true;
  while ([...latest].some(([source, position]) => Number(source.dataset.position) < position)) {
    // While a form is on its way, a button must not turn into another under a second tap.
    const leaving = performance.now() - submittedAt < LEAVING_FOR;
    const done = !leaving && (await refresh().catch(() => false));
    await new Promise((resolve) => setTimeout(resolve, done ? pause : 2000));
  }
  refreshing = false;
}

async function refresh() {
  const headers = { "X-Live": document.body.dataset.reader ?? "" };
  const response = await fetch(location.href, { headers, signal: AbortSignal.timeout(15_000) });
  if (response.status >= 500) return false;
  if (!response.ok || response.redirected) {
    location.assign(location.pathname); // signed out, shut out or deleted: the page will say which
    latest.clear();
    return false;
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const region of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(region.id);
    if (fresh) morph(region, fresh);
  }
  showTimers();
  document.dispatchEvent(new Event("refreshed"));
  return true;
}

for (const source of sources) {
  listen(
    () => `${source.dataset.socket}?after=${source.dataset.position}`,
    (frame) => {
      if (frame.ended) return location.replace(location.pathname); // shut out or deleted: the page will say which
      latest.set(source, frame.revision ?? frame.seq);
      if (frame.events) document.dispatchEvent(new CustomEvent("frame", { detail: frame }));
      catchUp();
    },
    (connected) => offline.toggleAttribute("hidden", connected),
  );
}

addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const question = event.submitter?.dataset.confirm;
  // Sent now, the form would trade this page for the browser's error page.
  if (!offline.hidden) alert(offline.dataset.refusal);
  if (!offline.hidden || (question && !confirm(question))) event.preventDefault();
  else submittedAt = performance.now();
});
