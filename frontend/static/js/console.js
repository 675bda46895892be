// The referee's page: a list of tables, and a form for the one named in the address's fragment.

import { byId, el, fill, filled } from "./dom.js";
import { games, isWaiting, onChange, whichGame } from "./games.js";
import { resultForm } from "./result-form.js";

const DOUBLE_TAP = 350;
const root = byId("console");
/** @type {{id: string, update: (game: Game | undefined) => void} | null} */
let open = null;

/** @param {Game} game */
function status(game) {
  if (isWaiting(game)) return el("span", { className: "chip first" }, gettext("Waiting"));
  if (game.state.finished) return el("span", { role: "img", ariaLabel: gettext("Done") }, "✓");
  return game.overtime && el("span", { className: "chip alarm" }, gettext("Time is up"));
}

/** @param {Game} game @param {boolean} mixedRounds */
function pick(game, mixedRounds) {
  const { finished, places, forfeits } = game.state;
  const won = (/** @type {Seat} */ seat) => places?.[seat] === 1 && !forfeits.includes(seat);
  const names = game.players.map(({ seat, name }) => (won(seat) ? `★\u00a0${name}` : name)).join(" · ");
  return el(
    "a",
    { href: `#${game.id}`, className: finished || isWaiting(game) ? "pick done" : "pick" },
    el("b", { role: "img", ariaLabel: filled(gettext("Table %(table)s"), game) }, String(game.table)),
    el("span", {}, (mixedRounds || !!game.number) && el("strong", {}, `${whichGame(game)}: `), names),
    status(game),
  );
}

function list() {
  const all = games();
  const mixedRounds = new Set(all.map(({ round }) => round)).size > 1;
  const anyOpen = all.some(({ state }) => !state.finished);
  // Tables keep their order, so that none moves from under a thumb when another referee sends a result.
  return [
    anyOpen && el("p", { className: "prompt" }, gettext("Pick a table")),
    ...all.map((game) => pick(game, mixedRounds)),
  ];
}

function render() {
  const id = location.hash.slice(1);
  const game = games().find((each) => each.id === id);
  if (open?.id === id) return open.update(game);
  open = null;
  if (!game) return fill(root, ...list());
  const form = resultForm(game, () => location.replace("#"));
  open = { id, update: form.update };
  fill(root, form.element);
  scrollTo(0, 0);
}

// The second tap of a double tap must not land on whatever the first one brought under the thumb.
let lastTap = { at: -Infinity, x: 0, y: 0 };
root.addEventListener(
  "click",
  (event) => {
    const near = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < 20;
    if (
      event.detail &&
      near &&
      event.timeStamp - lastTap.at < DOUBLE_TAP &&
      !(event.target instanceof HTMLInputElement)
    ) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.detail) {
      lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY };
    }
  },
  true,
);
root.addEventListener("input", () => {
  lastTap.at = -Infinity;
});
addEventListener("hashchange", render);
onChange(render);
render();
