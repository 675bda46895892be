// Shows how a new delivery went, with no reload. No socket tells of it, so the page asks for a short while.

import { timeout } from "../api.js";
import { morph } from "../morph.js";

const [PAUSE, MOST_LOOKS] = [1000, 30];

async function refresh() {
  const response = await fetch(location.href, { signal: timeout(15_000) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const fresh of page.querySelectorAll("[data-polled]")) {
    const region = document.getElementById(fresh.id);
    if (region) morph(region, fresh);
  }
}

async function follow() {
  for (let looks = 0; looks < MOST_LOOKS && document.querySelector("[data-unsent]"); looks++) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    await refresh().catch(() => null);
  }
}

follow();
