// Updates the previews of the presets while the organiser types the figures.

import { morph } from "../morph.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("new"));
const FIGURES = ["players", "minutes", "rounds", "tables_in_room", "table_size"];
let pendingRequest = new AbortController();

async function preview() {
  pendingRequest.abort();
  pendingRequest = new AbortController();
  const values = new FormData(form);
  const query = new URLSearchParams(FIGURES.map((name) => [name, String(values.get(name))]));
  const response = await fetch(`?${query}`, { headers: { "X-Live": "1" }, signal: pendingRequest.signal });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("presets");
  if (!fresh) return;
  // The selection follows the suggestion until the organiser has made a choice of their own.
  const wanted = chosen ?? fresh.querySelector("[checked]")?.getAttribute("value");
  morph(/** @type {Element} */ (form.querySelector("#presets")), fresh);
  form.preset.value = wanted;
}

/** @type {string | null} */
let chosen = null;

form.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "preset") chosen = target.value;
});
form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && FIGURES.includes(target.name)) preview().catch(() => {});
});
