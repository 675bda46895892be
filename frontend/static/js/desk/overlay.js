// The stream overlay's scoreboard, which follows the featured game card by card. The rest is an ordinary live page.

import "../live.js";
import { byId, el, fill } from "../dom.js";
import { logFrom } from "../game/logs.js";
import { latest, STACK } from "../game/replay.js";
import { namesOf } from "../game/result.js";
import { tableView } from "../game/table-view.js";
import { followLog } from "../socket.js";

// Open play and brackets seat the next game at once, and viewers need time to read a result and the standings.
const RESULT_STAYS = 10_000;
const LETTERS_A_LINE = 16;

/** @typedef {Game & {atTable: number, title: string}} FeaturedGame */

const [scoreboard, title] = [byId("scoreboard"), el("h2")];
/** @type {{game: FeaturedGame, stop: () => void} | null} */
let watched = null;
let [playing, endedAt, timer] = [false, -Infinity, 0];

/** @param {boolean} now */
function setPlaying(now) {
  playing = now;
  document.body.classList.toggle("playing", now);
}

/** @param {ReturnType<typeof tableView>} table @param {Moment} moment */
function show(table, moment) {
  const { finished, cards_left } = moment.state;
  const unstarted = !finished && (moment.restores ?? moment.seq) === 1;
  table.show(moment);
  scoreboard.classList.toggle("unstarted", unstarted);
  scoreboard.classList.toggle("uncounted", unstarted || !cards_left);
  for (const plate of /** @type {NodeListOf<HTMLElement>} */ (table.element.querySelectorAll("[data-seat]"))) {
    const left = unstarted ? 0 : (cards_left?.[/** @type {Seat} */ (plate.dataset.seat)] ?? 0);
    plate.style.setProperty("--stack", String(left / STACK));
    plate.style.setProperty("--name-scale", String(nameScale(plate.querySelector("span")?.textContent ?? "")));
  }
  if (finished && playing) endedAt = performance.now();
  setPlaying(!finished);
}

/**
 * Returns how far a name must shrink to fit on two lines of its plate, with no word broken.
 * @param {string} name
 */
function nameScale(name) {
  const longestLine = Math.max(name.length / 2, ...name.split(" ").map((word) => word.length));
  return Math.max(0.65, Math.min(1, LETTERS_A_LINE / longestLine));
}

/** @param {FeaturedGame} game */
function watch(game) {
  const table = tableView(namesOf(game));
  fill(scoreboard, title, table.element);
  // The page has no card for the middle, so its moment must not pass for the socket's, which has the same number.
  show(table, { ...latest(logFrom(game)), seq: -1, restores: game.seq });
  return { game, stop: followLog(game.id, (log) => show(table, latest(log)), document.body.dataset.key) };
}

/** Returns what the scoreboard is built from. A new name needs a new one, just as a new game does. */
const identity = (/** @type {FeaturedGame | undefined} */ game) => game && JSON.stringify([game.id, namesOf(game)]);

function render() {
  clearTimeout(timer);
  /** @type {FeaturedGame | undefined} */
  const game = JSON.parse(byId("featured").textContent ?? "null") ?? undefined;
  const nextAtSameTable = game?.atTable === watched?.game.atTable && game?.id !== watched?.game.id;
  const wait = nextAtSameTable && !playing ? endedAt + RESULT_STAYS - performance.now() : 0;
  if (wait > 0) {
    timer = setTimeout(render, wait);
    return;
  }
  title.textContent = game?.title ?? "";
  if (identity(game) === identity(watched?.game)) return;
  watched?.stop();
  setPlaying(false);
  fill(scoreboard);
  watched = game ? watch(game) : null;
}

document.addEventListener("refreshed", render);
render();
