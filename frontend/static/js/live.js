// Keeps a page current. When the socket tells of a change, the page is fetched again and its [data-live]
// regions are updated, so a live page always equals a reloaded one. A personal page's socket brings the regions
// themselves. The document gets "frame", then "refreshed".

import { timeout } from "./api.js";
import { morph } from "./morph.js";
import { listen } from "./socket.js";
import { showTimers } from "./timers.js";

const sources = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-socket]"))];
const offline = /** @type {HTMLElement} */ (document.getElementById("offline") ?? { hidden: true });
// The stream overlay gets in by a key in its address, which it must keep.
const { key } = document.body.dataset;
const ownAddress = location.pathname + (key ? location.search : "");
const SUBMITTING_FOR = 10_000;
const [FIRST_RETRY, LAST_RETRY] = [1000, 16_000];

/** @type {Map<HTMLElement, number>} the latest position that each source's socket has told of */
const latestPositions = new Map();
// A game's cards come straight from its socket, so its commentary need not keep up with each one.
const pause = sources.length > 1 ? 1500 : 200;
let refreshing = false;
let submittedAt = -Infinity;

/** @type {string[]} regions that the socket has brought, and that are not shown yet */
const pushed = [];

/** @param {number} delay */
const sleep = (delay) => new Promise((resolve) => setTimeout(resolve, delay));
const isBehind = () => [...latestPositions].some(([source, position]) => Number(source.dataset.position) < position);
// While a form is on its way, a button must not turn into another under a second tap.
const isSubmitting = () => performance.now() - submittedAt < SUBMITTING_FOR;

async function catchUp() {
  if (refreshing) return;
  refreshing = true;
  let failures = 0;
  while (pushed.length || isBehind()) {
    if (isSubmitting()) await sleep(FIRST_RETRY);
    else if (pushed.length) showPushed();
    else {
      const retryAfter = await refresh().catch(() => 0);
      failures = retryAfter === null ? 0 : failures + 1;
      await sleep(retryAfter === null ? pause : Math.max(retryAfter, backOff(failures)));
    }
  }
  refreshing = false;
}

/**
 * Returns the delay before a retry. It grows, and is partly random, so that a room does not come back all at once.
 * @param {number} failures
 */
function backOff(failures) {
  return Math.min(FIRST_RETRY * 2 ** failures, LAST_RETRY) * (0.5 + Math.random() / 2);
}

/** @returns {Promise<number | null>} null if it worked, or else the least wait that the server asks for */
async function refresh() {
  const headers = { "X-Live": document.body.dataset.reader ?? "", "X-Position": "" };
  if (sources.length === 1) headers["X-Position"] = String(latestPositions.get(sources[0]));
  const response = await fetch(location.href, { headers, signal: timeout(15_000) });
  if (response.status >= 500) return 1000 * (Number(response.headers.get("Retry-After")) || 0);
  if (!response.ok || response.redirected) {
    location.assign(ownAddress); // signed out, shut out or deleted: the page will say which
    latestPositions.clear();
    return 0;
  }
  show(parse(await response.text()).querySelectorAll("[data-live]"));
  return null;
}

function showPushed() {
  show(pushed.splice(0).flatMap((html) => [...parse(html).body.children]));
}

/** @param {string} html */
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** @param {Iterable<Element>} regions */
function show(regions) {
  for (const fresh of regions) {
    const region = document.getElementById(fresh.id);
    if (region) morph(region, fresh);
  }
  showTimers();
  document.dispatchEvent(new Event("refreshed"));
}

// A personal page names its player, so that it is never sent the regions of another who uses the same phone.
const entry = document.getElementById("now")?.dataset.entry;
const reader = `language=${document.documentElement.lang}${entry ? `&entry=${entry}` : ""}${key ? `&key=${key}` : ""}`;

for (const source of sources) {
  const { feed, socket } = source.dataset;
  listen(
    () => `${feed ?? socket}?after=${source.dataset.position}&${reader}`,
    (frame) => {
      if (frame.ended) return location.replace(ownAddress); // shut out or deleted: the page will say which
      if (frame.html) pushed.push(frame.html);
      latestPositions.set(source, frame.revision ?? frame.seq ?? 0);
      if (frame.events) document.dispatchEvent(new CustomEvent("frame", { detail: frame }));
      // A crowd does not fetch all in the same instant. The staff are few, and go first.
      if (frame.spread && document.body.dataset.reader === "shared")
        setTimeout(catchUp, 1000 * frame.spread * Math.random());
      else catchUp();
    },
    (connected) => offline.toggleAttribute("hidden", connected),
  );
}

addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  // Sent now, the form would trade this page for the browser's error page.
  if (!offline.hidden) {
    alert(offline.dataset.refusal);
    event.preventDefault();
  } else if (event.target instanceof HTMLFormElement && "background" in event.target.dataset) {
    event.preventDefault();
    sendInBackground(event.target, event.submitter?.getAttribute("formaction") ?? event.target.action);
  } else submittedAt = performance.now();
});

/**
 * Submits a form without leaving the page, so half-typed text stays. The socket then brings the change.
 * @param {HTMLFormElement} form
 * @param {string} action
 */
async function sendInBackground(form, action) {
  const response = await fetch(action, {
    method: "POST",
    body: new FormData(form),
    signal: timeout(15_000),
  }).catch(() => null);
  if (!response) return alert(offline.dataset.refusal);
  if (response.status === 404) return; // Somebody else has dealt with it.
  const refusal = parse(await response.text()).querySelector("main > [role=alert].error, .problem");
  if (refusal) alert(refusal.textContent);
}
