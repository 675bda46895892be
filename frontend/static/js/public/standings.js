// The standings: marks this phone's row, and copies them as text.

import { byId, el } from "../dom.js";
import { copyForChat } from "../share.js";
import "./find.js";
import { ownEntry } from "./own-entry.js";

function markOwnRow() {
  const row = [...document.querySelectorAll("tr[data-entry]")].find(
    (each) => each.getAttribute("data-entry") === ownEntry(),
  );
  row?.classList.add("own");
  row?.querySelector(".who a")?.after(el("span", { className: "chip you" }, row.closest("table")?.dataset.you));
}

/** @param {Element} part a heading, or a row of the table */
function asLine(part) {
  if (!part.matches("[data-entry]")) return part.textContent ?? "";
  const [rank, name, points] = ["td", ".who a", "td b"].map((cell) => part.querySelector(cell)?.textContent?.trim());
  return `${rank}. ${name}${points ? ` (${points})` : ""}`;
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || target.id !== "copy-standings") return;
  const parts = byId("standings").querySelectorAll(".bar h2, #standings > h3, .ranked tbody tr");
  copyForChat([byId("tournament-name"), ...parts].map(asLine), target);
});
document.addEventListener("refreshed", markOwnRow);
markOwnRow();
