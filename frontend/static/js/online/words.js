// The status messages of an online table.

import { formatText } from "../dom.js";

/** @param {Verdict} verdict @param {Names} names */
function describeVerdict(verdict, names) {
  if (verdict.type === "penalty") {
    const penalties = /** @type {Record<string, string>} */ ({
      no_duel: gettext("Penalty for %(name)s: there was no duel."),
      not_in_duel: gettext("Penalty for %(name)s: not their duel."),
      wrong_hand: gettext("Penalty for %(name)s: the wrong hand."),
    });
    return formatText(penalties[verdict.reason], { name: names[verdict.seat] });
  }
  const name = names[verdict.winner];
  const times = Object.entries(verdict.reactions).sort(([, one], [, other]) => one - other);
  if (!times.length) return formatText(gettext("Nobody grabbed, so %(name)s wins by a random draw."), { name });
  const text = times.map(([seat, time]) => `${names[/** @type {Seat} */ (seat)]} ${time} ms`).join(" · ");
  return `${formatText(gettext("%(name)s wins the duel."), { name })}\n${text}`;
}

/** @param {TableFrame} frame @param {Names} names */
function describeEnd({ state, rematch }, names) {
  const winners = Object.entries(names).filter(([seat]) => state.places?.[/** @type {Seat} */ (seat)] === 1);
  const text = formatText(gettext("%(name)s wins the game!"), { name: winners.map(([, name]) => name).join(" / ") });
  return rematch ? `${text}\n${gettext("A rematch is waiting.")}` : text;
}

/**
 * Returns the table's status message. It never says whether an open card is a duel, because seeing that is the game.
 * @param {TableFrame} frame
 * @param {Names} names
 * @param {Seat | null} me
 */
export function describePhase(frame, names, me) {
  const { phase, state, chooser, verdict } = frame;
  const before = verdict && phase !== "over" ? describeVerdict(verdict, names) : "";
  if (phase === "waiting") return gettext("Waiting for the players…");
  if (phase === "starting")
    return Object.keys(names).length === 2
      ? gettext(
          "Get ready! Grab when the bullet across and another have the grip's colour, and never with your revealing hand.",
        )
      : gettext("Get ready! Bullets of the grip's colour hit. Grab only when they hit you and somebody else.");
  if (phase === "paused") return gettext("Everybody is away, so the game waits.");
  if (phase === "over") return describeEnd(frame, names);
  if (me && chooser === me) return gettext("The duel is spoiled. Tap the duellist who reveals next.");
  if (me && frame.seats[me]?.away) return gettext("The table is playing on without you. Tap Reveal to come back.");
  if (phase === "turn" && state.next === me) return `${gettext("Your turn: reveal.")}\n${before.split("\n").at(-1)}`;
  return before;
}

/**
 * Describes a card in words, for a screen reader.
 * @param {RevealEvent} reveal
 * @param {Names} names
 */
export function describeCard({ seat, card }, names) {
  const colours = /** @type {Record<string, string>} */ ({
    red: gettext("red"),
    yellow: gettext("yellow"),
    green: gettext("green"),
    blue: gettext("blue"),
  });
  const parts = Object.fromEntries(Object.entries(card ?? {}).map(([part, colour]) => [part, colours[colour]]));
  const text = gettext("%(name)s reveals: grip %(grip)s, left %(left)s, across %(across)s, right %(right)s.");
  return formatText(text, { ...parts, name: names[seat] });
}
