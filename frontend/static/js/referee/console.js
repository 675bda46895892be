// The referee's page: a list of tables, and for the one in the address's fragment a result form or the cards.

import { byId, el, fill, formatText } from "../dom.js";
import { whichGame } from "../game/result.js";
import { resultForm } from "../game/result-form.js";
import { cardConsole } from "./card-logging.js";
import { correction } from "./correction.js";
import { ignoreDoubleTaps } from "./double-taps.js";
import { games, isWaiting, onChange, send } from "./games.js";

const root = byId("console");
/** @type {{hash: string, update: (game: Game | undefined) => void, close?: () => void} | null} */
let openScreen = null;
let listed = "";

/** @param {Game} game */
function statusChip(game) {
  if (isWaiting(game)) return el("span", { className: "chip first" }, gettext("Waiting"));
  if (game.state.finished) return el("span", { role: "img", ariaLabel: gettext("Done") }, "✓");
  if (game.overtime) return el("span", { className: "chip alarm" }, gettext("Time is up"));
  if (game.online) return el("span", { className: "chip running" }, gettext("Online"));
  return game.seq > 1 && el("span", { className: "chip running" }, gettext("Live"));
}

/** @param {Game} game @param {boolean} mixedRounds */
function tableLink(game, mixedRounds) {
  const { finished, places, forfeits } = game.state;
  const won = (/** @type {Seat} */ seat) => places?.[seat] === 1 && !forfeits.includes(seat);
  const names = game.players.map(({ seat, name }) => (won(seat) ? `★\u00a0${name}` : name)).join(" · ");
  return el(
    "a",
    {
      href: `#${game.id}${game.seq > 1 && !finished && !game.online ? "/cards" : ""}`,
      className: finished ? "pick done" : "pick",
    },
    el("b", { role: "img", ariaLabel: formatText(gettext("Table %(table)s"), game) }, game.table),
    el("span", {}, (mixedRounds || !!game.number) && el("strong", {}, `${whichGame(game)}: `), names),
    statusChip(game),
  );
}

/**
 * Lists the tables. They keep their order, so that none moves from under a thumb when another referee sends a result.
 * @param {Game[]} all
 */
function tableList(all) {
  const mixedRounds = new Set(all.map(({ round }) => round)).size > 1;
  /** @param {string} title @param {Game[]} some */
  const section = (title, some) =>
    some.length ? [el("p", { className: "prompt" }, title), ...some.map((game) => tableLink(game, mixedRounds))] : [];
  const [mine, others] = [all.filter((game) => game.mine), all.filter((game) => !game.mine)];
  return [
    ...section(gettext("Your tables"), mine),
    ...section(mine.length ? gettext("Other tables") : gettext("Pick a table"), others),
  ];
}

/** @param {Game} game */
function aboutOnline(game) {
  const advice = gettext(
    "This table plays online, and its result comes by itself. If somebody does not come, use “Play without” below.",
  );
  const watch = el("a", { className: "button", href: `/tables/${game.id}/` }, gettext("See who is there"));
  return [watch, el("p", { className: "hint" }, advice)];
}

/** @param {Game} game */
function enterResult(game) {
  const cards = el("a", { className: "button wide", href: `#${game.id}/cards` }, gettext("Log it card by card"));
  /** @type {HTMLElement[]} */
  const links = [el("a", { className: "button", href: "#" }, gettext("Tables"))];
  if (!game.state.finished) links.push(...(game.online ? aboutOnline(game) : [cards]));
  return resultForm(game, {
    links,
    correction: correction(isWaiting),
    send(latest, result, more) {
      send(latest, result, more);
      location.replace("#");
    },
  });
}

function render() {
  const [id, view] = location.hash.slice(1).split("/");
  const all = games();
  const game = all.find((each) => each.id === id);
  if (openScreen?.hash === location.hash) return openScreen.update(game);
  openScreen?.close?.();
  openScreen = null;
  const listing = game ? "" : JSON.stringify([all, all.map(isWaiting)]);
  if (game) {
    const screen = view === "cards" ? cardConsole(game, root.dataset.me ?? "") : enterResult(game);
    openScreen = { hash: location.hash, ...screen };
    fill(root, screen.element);
    scrollTo(0, 0);
  } else if (listing !== listed) {
    fill(root, ...tableList(all));
  }
  listed = listing;
}

ignoreDoubleTaps(root);
addEventListener("hashchange", render);
onChange(render);
render();
navigator.serviceWorker?.register("/service-worker.js").catch(() => {}); // the page works without one
