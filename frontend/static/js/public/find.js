// "Find my table", as you type. The name is remembered, so the next round and the standings show it at once.

import "../live.js";
import { deviceStorage } from "../storage.js";

const KEY = `find:${location.pathname.split("/")[2]}`;
// A search through a list is for somebody else, so it is not remembered.
const storage = document.querySelector("[data-passing], .embedded, #standings") ? null : deviceStorage;
// The standings still mark the remembered name, without hiding the others.
const marked = document.querySelector("body:not(.embedded) #standings") ? (deviceStorage.getItem(KEY) ?? "") : "";

/**
 * Removes case and accents, as `fold` does on the server.
 * @param {string} text
 */
const fold = (text) =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replaceAll("ς", "σ")
    .replaceAll("ß", "ss")
    .replaceAll("’", "'");

let query = new URLSearchParams(location.search).get("q") ?? storage?.getItem(KEY) ?? "";

const words = () =>
  fold(query || marked)
    .split(/\s+/)
    .filter(Boolean);

/** @param {Element} name one with a [data-name] */
export const matchesSearch = (name) =>
  words().length > 0 && words().every((word) => name.getAttribute("data-name")?.includes(word));

function show() {
  const box = document.querySelector("#q");
  if (box instanceof HTMLInputElement && box.value !== query) box.value = query;
  const searching = query.trim() !== "";
  for (const name of document.querySelectorAll("[data-name]")) {
    name.closest("li, tr")?.classList.toggle("found", matchesSearch(name));
  }
  for (const table of document.querySelectorAll("[data-table]")) {
    table.toggleAttribute("hidden", searching && !table.matches(".found, :has(.found)"));
  }
  document.querySelector("#nobody")?.toggleAttribute("hidden", !searching || !!document.querySelector(".found"));
}

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.id !== "q") return;
  query = target.value;
  show();
  storage?.setItem(KEY, query);
});
document.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || event.target.id !== "find") return;
  event.preventDefault();
  event.target.q.blur(); // puts a phone's keyboard away
});
document.addEventListener("refreshed", show);
show();
