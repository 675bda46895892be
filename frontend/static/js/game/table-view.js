// A table as seen from above: the seats with their stacks, and the card in the middle.

import { el, fill } from "../dom.js";
import { liveBullets } from "./replay.js";

const SEATS = /** @type {const} */ (["N", "E", "S", "W"]);
const SIDES = /** @type {const} */ (["top", "right", "bottom", "left"]);
const PARTS = new URL("../../card.svg", import.meta.url).pathname;
const BULLETS = /** @type {const} */ ({ left: "21 60", across: "60 20", right: "99 60" });

/** @param {string} tag @param {Record<string, string>} attributes @param {...Element} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Draws a card. A referee logs only which bullets were live, so such a card has no colours.
 * @param {RevealEvent} reveal
 */
function cardFace(reveal) {
  const live = liveBullets(reveal);
  const bullets = Object.entries(BULLETS).map(([name, at]) => {
    const direction = /** @type {Direction} */ (name);
    const colour = reveal.card?.[direction];
    const classes = `${colour ?? "plain"} ${live.includes(direction) ? "live" : "dead"}`;
    return svg("use", { href: `${PARTS}#${colour ?? "red"}`, class: classes, transform: `translate(${at})` });
  });
  const gun = svg("use", { href: `${PARTS}#gun`, class: reveal.card?.grip ?? "plain" });
  const mark = { href: `${PARTS}#${reveal.card?.grip}`, class: "mark", transform: "translate(52 96) scale(.5)" };
  const parts = [gun, ...(reveal.card ? [svg("use", mark)] : []), ...bullets];
  return svg("svg", { class: "card", viewBox: "0 0 120 120", "aria-hidden": "true" }, ...parts);
}

/**
 * Returns a seat's CSS classes and its caption.
 * @param {Seat} seat
 * @param {Moment} moment
 * @returns {[classes: string, caption: string]}
 */
function seatStatus(seat, { state, event }) {
  if (state.places) return [state.places[seat] === 1 ? "winner" : "", `#${state.places[seat]}`];
  let verdict = "";
  let caption = "";
  if (event.type === "penalty" && event.seat === seat) {
    verdict = "penalised";
    caption = gettext("Penalty");
  } else if (event.type === "duel" && event.winner === seat) {
    verdict = "victor";
    caption = gettext("Won the duel");
  }
  if (state.duel.includes(seat)) return ["duellist", gettext("Duel!")];
  if (state.choice.includes(seat)) return [`duellist ${verdict}`, caption || gettext("May be chosen")];
  return state.next === seat ? [`on-turn ${verdict}`, caption || gettext("Reveals")] : [verdict, caption];
}

/** @param {Names} names @param {(seat: Seat) => void} [onTap] makes the seats buttons */
export function tableView(names, onTap) {
  const middle = el("div", { className: "middle" });
  const seats = SEATS.filter((seat) => seat in names).map((seat) => ({
    seat,
    element: onTap ? el("button", { type: "button", onclick: () => onTap(seat) }) : el("div"),
  }));
  let shown = { seq: 0, turns: 0 };

  /** @param {Seat} seat @param {number} turns quarter turns clockwise */
  const sideOf = (seat, turns) => SIDES[(SEATS.indexOf(seat) + turns) % 4];

  return {
    element: el("div", { className: `table-view of-${seats.length}` }, middle, ...seats.map(({ element }) => element)),
    sideOf,
    /** @param {string} side @param {number} turns */
    seatAt: (side, turns) => seats.find(({ seat }) => sideOf(seat, turns) === side)?.seat,

    /** @param {Moment} moment @param {number} turns */
    show(moment, turns = 0) {
      if (moment.seq === shown.seq && turns === shown.turns) return;
      for (const { seat, element } of seats) {
        const [classes, caption] = seatStatus(seat, moment);
        element.className = `at ${sideOf(seat, turns)} ${classes}`;
        element.dataset.seat = seat;
        const stack = el("b", {}, String(moment.state.cards_left?.[seat] ?? "–"));
        fill(element, el("span", {}, names[seat]), stack, el("small", {}, caption));
      }
      // A grab leaves the card where it lies; drawing it anew is what makes it flip.
      const grabbed = moment.before?.seq === shown.seq && moment.event.type !== "reveal" && moment.card;
      if (!grabbed) fill(middle, moment.card && cardFace(moment.card));
      middle.className = `middle from-${moment.card ? sideOf(moment.card.seat, turns) : "none"}`;
      shown = { seq: moment.seq, turns };
    },
  };
}
