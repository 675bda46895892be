// Keeps the Phones page current, so that it tells of the first phone or a new address without a reload.

import { timeout } from "../api.js";
import { morph } from "../morph.js";

const EVERY = 1500;

async function refresh() {
  const response = await fetch(location.href, { headers: { "X-Live": "staff" }, signal: timeout(15_000) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const fresh of page.querySelectorAll("[data-watched]")) {
    const region = document.getElementById(fresh.id);
    if (region) morph(region, fresh);
  }
}

async function watch() {
  if (!document.hidden) await refresh().catch(() => null);
  setTimeout(watch, EVERY);
}

setTimeout(watch, EVERY);
