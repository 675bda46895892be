// The bracket. A tap on a player highlights their path, and a phone shows one round at a time.

import { byId } from "../dom.js";
import { tabStorage } from "../storage.js";
import { matchesSearch } from "./find.js";
import { ownEntry } from "./own-entry.js";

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

const phone = matchMedia("(max-width: 40rem)");
let followed = tabStorage.getItem(KEY) ?? (searchedEntry() || ownEntry());
let wholeBracket = false;
let chosenRound = ""; // Until the reader chooses one, the page moves on with the play.

const byRound = () => phone.matches && !wholeBracket;
const roundOf = (/** @type {Element | undefined} */ part) =>
  part?.closest("[data-round]")?.getAttribute("data-round") ?? "";
const furthestFollowed = () =>
  [...byId(byRound() ? "bracket-rounds" : "bracket").querySelectorAll("button.followed")].at(-1);

function show() {
  for (const part of byId("stage").querySelectorAll("[data-entry]")) {
    const onPath = followed !== "" && part.getAttribute("data-entry") === followed;
    part.classList.toggle("followed", onPath);
    if (part instanceof HTMLButtonElement) part.setAttribute("aria-pressed", String(onPath));
  }
  byId("whole-bracket").setAttribute("aria-pressed", String(wholeBracket));
  showRound();
}

function showRound() {
  const round = chosenRound || byId("bracket-rounds").dataset.opening;
  const sections = [...byId("bracket-rounds").querySelectorAll("section")];
  for (const section of sections) section.hidden = section.dataset.round !== round;
  for (const pill of byId("bracket-bar").querySelectorAll("a")) {
    const current = pill.dataset.round === (byRound() ? round : sections[0].dataset.round);
    pill.setAttribute("aria-current", current ? "page" : "false");
    pill.classList.toggle(
      "on-path",
      sections.some((each) => each.dataset.round === pill.dataset.round && each.querySelector(".followed")),
    );
  }
}

function bringIntoView() {
  const pill = byId("bracket-bar").querySelector('[aria-current="page"]');
  if (pill instanceof HTMLElement && pill.parentElement) pill.parentElement.scrollLeft = pill.offsetLeft - 60;
  if (byRound()) return;
  const table =
    furthestFollowed()?.closest("foreignObject") ?? byId("bracket").querySelector(".node.ready")?.parentElement;
  const [left, width] = [Number(table?.getAttribute("x")), Number(table?.getAttribute("width"))];
  if (left + width > byId("bracket").clientWidth) byId("bracket").scrollLeft = left;
}

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  const entry = event.target.closest("button[data-entry]")?.getAttribute("data-entry");
  const round = event.target.closest("#bracket-bar a")?.getAttribute("data-round");
  if (entry) {
    followed = entry === followed ? "" : entry;
    tabStorage.setItem(KEY, followed);
  } else if (round && byRound() && document.querySelector(`section[data-round="${round}"]`)) {
    event.preventDefault();
    chosenRound = round;
  } else if (event.target.closest("#whole-bracket")) wholeBracket = !wholeBracket;
  else return;
  show();
  if (!entry) bringIntoView();
});
document.addEventListener("input", () => {
  followed = searchedEntry();
  tabStorage.removeItem(KEY);
  show();
  if (!followed) return;
  chosenRound = roundOf(furthestFollowed());
  showRound();
  bringIntoView();
  furthestFollowed()?.scrollIntoView({ block: "nearest" });
});
document.addEventListener("refreshed", show);
phone.addEventListener("change", show);
show();
bringIntoView();
