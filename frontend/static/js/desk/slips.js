// Lets the desk enter paper slips from the keyboard: the table's number, then each seat's cards left.

import { byId, el, fill, formatText } from "../dom.js";
import { confirmOddCounts, describe, resultOf, seedTieNote, whichGame } from "../game/result.js";
import { games, onChange, send } from "../referee/games.js";

const form = /** @type {HTMLFormElement} */ (byId("slip"));
const seats = /** @type {HTMLElement} */ (form.querySelector(".slip-seats"));
const message = /** @type {HTMLElement} */ (form.querySelector(".slip-says"));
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
let tableRefused = false;
/** The slip may have been typed twice; keys are ignored until Y or Escape. */
let confirming = false;
/** @type {Map<string, string>} the figures that were last saved under each number, as typed */
const saved = new Map();

/** @returns {Game | string} the table's open game, or why there is none */
function chosenGame() {
  const table = field("table").value.trim();
  if (!table)
    return gettext("Type the table's number, then each player's cards left, with Enter after each. F is a forfeit.");
  const atTable = games().filter((game) => [game.table, game.table.replace(/\D.*/, "")].includes(table.toUpperCase()));
  const openPlay = games().some((game) => game.openPlay);
  if (!atTable.length && openPlay) return formatText(gettext("Nobody is playing at table %(table)s."), { table });
  if (!atTable.length) return formatText(gettext("There is no table %(table)s in this round."), { table });
  const [open, another] = atTable.filter((game) => !game.state.finished);
  if (another && openPlay)
    return formatText(gettext("Two games at table %(table)s lack a result. Choose the right one below."), { table });
  return open ?? formatText(gettext("Table %(table)s has its result. To change it, use Correct below."), { table });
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
  const game = chosenGame();
  const [id, players] = typeof game === "string" ? ["", []] : [game.id, game.players];
  if (id !== shownId) {
    shownId = id;
    confirming = false;
    fill(seats, ...players.map(({ seat, name }) => el("label", {}, name, el("input", { name: seat, maxLength: 3 }))));
  }
  const outcome = typeof game === "string" ? game : result(game);
  const which =
    typeof game === "string" ? "" : `${formatText(gettext("Table %(table)s"), game)} · ${whichGame(game)}: `;
  message.textContent = which + (typeof outcome === "string" ? outcome : describe(/** @type {Game} */ (game), outcome));
  if (typeof game !== "string" && typeof outcome !== "string") message.append(` ${seedTieNote(game, outcome)}`);
  if (confirming)
    message.append(
      ` ${gettext("An earlier game had this table's number. Is this slip for the game shown here? Press Y to save it, or Esc.")}`,
    );
  [field("save").hidden, field("sure").hidden] = [confirming, !confirming];
  if (tableRefused) message.append(` ${gettext("Press Esc to start again.")}`);
  message.classList.toggle("wrong", refused || confirming);
  const wasHidden = form.hidden;
  form.hidden = games().every(({ state }) => state.finished) || !!document.querySelector(".seats");
  if (wasHidden && !form.hidden) takeFocus();
}

/**
 * Focuses the table's number, except on a phone, where that brings up the keyboard, or while somebody types elsewhere.
 */
function takeFocus() {
  const typing = document.activeElement?.matches("input, textarea, select");
  if (matchMedia("(pointer: fine)").matches && !typing) field("table").focus({ preventScroll: true });
}

const typedFigures = () => [...seats.querySelectorAll("input")].map((box) => box.value.trim()).join();

/**
 * Whether the table's number has moved on to another game without the typist having started it.
 * @param {Game} game
 */
const mayBeTypedTwice = (game) => game.seatedItself || saved.get(field("table").value.trim()) === typedFigures();

form.addEventListener("input", () => {
  refused = confirming = false;
  render();
});

form.addEventListener("keydown", (event) => {
  const toggle = TOGGLES.get(event.code);
  const boxes = [field("table"), ...seats.querySelectorAll("input")];
  const index = boxes.indexOf(/** @type {HTMLInputElement} */ (event.target));
  if (index < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
  if (confirming && event.code === "KeyY") {
    save();
  } else if ((tableRefused || confirming) && !["Escape", "Tab"].includes(event.key)) {
    // The rest of a refused slip must not turn into another table's number.
  } else if (index === 0 && ["Enter", " "].includes(event.key) && field("table").value && boxes.length === 1) {
    tableRefused = refused = true;
    render();
  } else if (toggle) {
    field(toggle).click();
  } else if (event.key === "Escape") {
    clear();
  } else if (event.key === " " && index > 0 && index === boxes.length - 1) {
    field("save").click();
  } else if ((event.key === "Enter" && index < boxes.length - 1) || event.key === " ") {
    boxes[index + 1]?.focus();
    boxes[index + 1]?.select();
  } else {
    return;
  }
  event.preventDefault();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});

field("sure").addEventListener("click", save);

function save() {
  const game = chosenGame();
  const outcome = typeof game === "string" ? game : result(game);
  refused = typeof outcome === "string";
  if (typeof game === "string" || typeof outcome === "string") return render();
  if (!confirming && mayBeTypedTwice(game)) {
    confirming = true;
    return render();
  }
  if (!confirmOddCounts(game, outcome)) return;
  saved.set(field("table").value.trim(), typedFigures());
  send(game, outcome);
  clear();
}

function clear() {
  form.reset();
  refused = tableRefused = confirming = false;
  render();
  field("table").focus();
}

form.addEventListener("pointerdown", () => {
  if (tableRefused) clear();
});
onChange(render);
render();
