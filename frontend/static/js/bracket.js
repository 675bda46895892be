// A tap on a player highlights their path through the bracket. It stays as results come in.

import { isSought } from "./find.js";

const KEY = `path:${location.pathname}`;
const slots = () => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("button[data-entry]"))];
const own = slots().filter(isSought);
const oneOwn = new Set(own.map((slot) => slot.dataset.entry)).size === 1;

let followed = sessionStorage.getItem(KEY) ?? (oneOwn ? own[0].dataset.entry : "") ?? "";

function show() {
  for (const part of document.querySelectorAll(".bracket [data-entry]")) {
    const onPath = followed !== "" && part.getAttribute("data-entry") === followed;
    part.classList.toggle("followed", onPath);
    if (part instanceof HTMLButtonElement) part.ariaPressed = String(onPath);
  }
}

document.addEventListener("click", ({ target }) => {
  const entry = target instanceof Element && target.closest("button[data-entry]")?.getAttribute("data-entry");
  if (!entry) return;
  followed = entry === followed ? "" : entry;
  sessionStorage.setItem(KEY, followed);
  show();
});
document.addEventListener("refreshed", show);
show();
[...document.querySelectorAll("button.followed")].at(-1)?.scrollIntoView({ block: "nearest", inline: "center" });
