// Every table that is being logged card by card, each following its own game.

import "../live.js";
import { byId, el, formatText } from "../dom.js";
import { logFrom } from "../game/logs.js";
import { latest } from "../game/replay.js";
import { namesOf } from "../game/result.js";
import { tableView } from "../game/table-view.js";
import { followLog } from "../socket.js";

/** @type {Map<string, {element: HTMLElement, stop: () => void}>} */
const watched = new Map();

/** @param {Game} game */
function watch(game) {
  const table = tableView(namesOf(game));
  const title = el("a", { href: `/games/${game.id}/` }, formatText(gettext("Table %(table)s"), game));
  table.show({ ...latest(logFrom(game)), seq: -1 });
  const stop = followLog(game.id, (log) => table.show(latest(log)));
  return { element: el("section", { className: "panel" }, el("h3", {}, title), table.element), stop };
}

function render() {
  /** @type {Game[]} */
  const games = JSON.parse(byId("games").textContent ?? "[]");
  for (const [id, { stop }] of watched) {
    if (games.some((game) => game.id === id)) continue;
    watched.delete(id);
    stop();
  }
  for (const game of games) if (!watched.has(game.id)) watched.set(game.id, watch(game));
  byId("wall").replaceChildren(...games.flatMap(({ id }) => watched.get(id)?.element ?? []));
}

document.addEventListener("refreshed", render);
render();
