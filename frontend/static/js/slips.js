// Paper slips at the desk, without leaving the keyboard: the table's number, then each seat's cards left.

import { byId, el, fill, filled } from "./dom.js";
import { games, onChange, send } from "./games.js";
import { confirmOddCounts, describe, resultOf, whichGame } from "./result.js";

const form = /** @type {HTMLFormElement} */ (byId("slip"));
const seats = /** @type {HTMLElement} */ (form.querySelector(".slip-seats"));
const says = /** @type {HTMLElement} */ (form.querySelector(".slip-says"));
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const TOGGLES = new Map([
  ["KeyT", "time"],
  ["KeyP", "places"],
]);

/** The game whose seats are shown. */
let shownId = "";
/** Saving was tried, and nothing has been typed since. */
let refused = false;
/** The table's number was refused; keys are ignored until Escape or a click. */
let jammed = false;

/** @returns {Game | string} the table's open game, or why there is none */
function chosen() {
  const table = field("table").value.trim();
  if (!table)
    return gettext("Type the table's number, then each player's cards left, with Enter after each. F is a forfeit.");
  const there = games().filter((game) => [game.table, game.table.replace(/\D.*/, "")].includes(table.toUpperCase()));
  if (!there.length) return filled(gettext("There is no table %(table)s in this round."), { table });
  const open = there.find((game) => !game.state.finished);
  return open ?? filled(gettext("Table %(table)s has its result. To change it, use Correct below."), { table });
}

/** @param {Game} game */
function result(game) {
  const typed = game.players.map(({ seat }) => ({ seat, text: field(seat).value.trim() }));
  return resultOf(game, {
    figures: Object.fromEntries(typed.map(({ seat, text }) => [seat, /^\d+$/.test(text) ? Number(text) : NaN])),
    forfeits: typed.filter(({ text }) => /^[fφ]$/i.test(text)).map(({ seat }) => seat),
    time: field("time").checked,
    arePlaces: field("places").checked,
  });
}

function render() {
  const game = chosen();
  const [id, players] = typeof game === "string" ? ["", []] : [game.id, game.players];
  if (id !== shownId) {
    shownId = id;
    fill(seats, ...players.map(({ seat, name }) => el("label", {}, name, el("input", { name: seat, maxLength: 3 }))));
  }
  const outcome = typeof game === "string" ? game : result(game);
  const which = typeof game === "string" ? "" : `${filled(gettext("Table %(table)s"), game)} · ${whichGame(game)}: `;
  says.textContent = which + (typeof outcome === "string" ? outcome : describe(/** @type {Game} */ (game), outcome));
  if (jammed) says.append(` ${gettext("Press Esc to start again.")}`);
  says.classList.toggle("wrong", refused);
  form.hidden = games().every(({ state }) => state.finished) || !!document.querySelector(".seats");
}

form.addEventListener("input", () => {
  refused = false;
  render();
});

form.addEventListener("keydown", (event) => {
  const toggle = TOGGLES.get(event.code);
  const boxes = [field("table"), ...seats.querySelectorAll("input")];
  const at = boxes.indexOf(/** @type {HTMLInputElement} */ (event.target));
  if (at < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
  if (jammed && event.key !== "Escape") {
    // The rest of a refused slip must not turn into another table's number.
  } else if (at === 0 && ["Enter", " "].includes(event.key) && field("table").value && boxes.length === 1) {
    jammed = refused = true;
    render();
  } else if (toggle) {
    field(toggle).click();
  } else if (event.key === "Escape") {
    clear();
  } else if ((event.key === "Enter" && at < boxes.length - 1) || event.key === " ") {
    boxes[at + 1]?.focus();
    boxes[at + 1]?.select();
  } else {
    return;
  }
  event.preventDefault();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const game = chosen();
  const outcome = typeof game === "string" ? game : result(game);
  refused = typeof outcome === "string";
  if (typeof game === "string" || typeof outcome === "string") return render();
  if (!confirmOddCounts(game, outcome)) return;
  send(game, outcome);
  clear();
});

function clear() {
  form.reset();
  refused = jammed = false;
  render();
  field("table").focus();
}

form.addEventListener("pointerdown", () => jammed && clear());
onChange(render);
render();
if (matchMedia("(pointer: fine)").matches) field("table").focus({ preventScroll: true });
