// A player's own page: it keeps itself current, and can report the table's result.

import "../live.js";
import { DiskFull, post } from "../api.js";
import { byId, el, fill } from "../dom.js";
import { resultForm } from "../game/result-form.js";
import { rememberOwnEntry } from "./own-entry.js";

const root = byId("reporting");
const problem = el("div", { role: "alert" });
/** @type {{id: string, update: (game: Game) => void} | null} */
let openForm = null;

/** @param {Game} game @param {ResultEvent} result */
async function report(game, result) {
  let message = gettext("The server cannot be reached. Try again, or tell a referee.");
  let alreadyReported = false;
  try {
    const answer = await post(game.id, "report", { result });
    if (answer.status === 201) return location.replace("#");
    message = answer.body.detail;
    alreadyReported = answer.body.code === "already_reported";
  } catch (error) {
    if (error instanceof DiskFull) message = error.message;
  }
  const link = alreadyReported && el("a", { className: "button primary wide", href: "#" }, gettext("See that report"));
  fill(problem, el("p", { className: "notice error" }, message), link);
}

function render() {
  // In a full room the new seat arrives first, and the old table must not stand under it meanwhile.
  byId("at-table").hidden = byId("at-table").dataset.game !== byId("seat").dataset.game;
  /** @type {Game | undefined} */
  const game = JSON.parse(byId("games").textContent ?? "[]")[0];
  const wanted = location.hash === "#report" && game;
  if (wanted && openForm?.id === game.id) return openForm.update(game);
  if (openForm && location.hash === "#report") location.replace("#"); // that game is over; the next needs its own tap
  const links = [el("a", { className: "button", href: "#" }, gettext("Cancel"))];
  const form = wanted && !openForm ? resultForm(game, { links, send: report }) : null;
  openForm = form && game ? { id: game.id, update: form.update } : null;
  fill(problem);
  fill(root, form && problem, form?.element);
}

addEventListener("hashchange", render);
document.addEventListener("refreshed", render);
render();
rememberOwnEntry(byId("now").dataset.entry ?? "");
