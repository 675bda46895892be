// A tap on a player highlights their path through the bracket. It stays as results come in.

import { byId } from "../dom.js";
import { tabStorage } from "../storage.js";
import { matchesSearch } from "./find.js";

const KEY = `path:${location.pathname}`;
const slots = () => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("button[data-entry]"))];

/** Returns the one entry that matches the name typed here or under "Find my table", or else an empty string. */
function searchedEntry() {
  const matching = new Set(
    slots()
      .filter(matchesSearch)
      .map((slot) => slot.dataset.entry),
  );
  return matching.size === 1 ? ([...matching][0] ?? "") : "";
}

let followed = tabStorage.getItem(KEY) ?? searchedEntry();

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
  tabStorage.setItem(KEY, followed);
  show();
});
function bringIntoView() {
  const furthest = [...document.querySelectorAll("button.followed")].at(-1);
  furthest?.scrollIntoView({ block: "nearest", inline: "center" });
  const inPlay = document.querySelector(".node.ready")?.parentElement;
  if (!furthest && inPlay)
    byId("bracket").scrollLeft = Number(inPlay.getAttribute("x")) + 260 - byId("bracket").clientWidth;
}

document.addEventListener("input", () => {
  followed = searchedEntry();
  tabStorage.removeItem(KEY);
  show();
  if (followed) bringIntoView();
});
document.addEventListener("refreshed", show);
show();
bringIntoView();
