// The tables of a round: finds a name, and copies them all as text.

import { byId } from "../dom.js";
import { copyForChat } from "../share.js";
import "./find.js";

/** @param {Element} part a heading, or a table */
function asLine(part) {
  if (!part.matches(".table")) return part.textContent ?? "";
  const names = [...part.querySelectorAll(".name")].map((name) => name.textContent);
  return `${part.querySelector("h3")?.textContent}: ${names.join(", ")}`;
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || target.id !== "copy-tables") return;
  copyForChat([byId("tournament-name"), ...byId("round").querySelectorAll(".bar h2, .table")].map(asLine), target);
});
