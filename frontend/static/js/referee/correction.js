// Changing a finished game takes a reason and two steps: see what it changes, then apply it.

import { newId, post } from "../api.js";
import { el, fill, formatText } from "../dom.js";
import { logFrom, storeLog } from "../game/logs.js";

const MOVES_SHOWN = 8;
/** @type {GameEvent} */
const TO_THE_START = { type: "retract", to: 1 };

/** @typedef {{label: string, before: {rank: number, points: number}, after: {rank: number, points: number}}} Shift */

/** @param {Shift[]} moves */
function standingsChanges(moves) {
  const scoring = (/** @type {Shift} */ move) => Number(move.before.points !== move.after.points);
  const shown = [...moves].sort((one, other) => scoring(other) - scoring(one)).slice(0, MOVES_SHOWN);
  const round = (/** @type {number} */ value) => Math.round(value * 100) / 100;
  const change = (/** @type {Shift} */ { before, after }, /** @type {"rank" | "points"} */ key) =>
    el(
      "td",
      {},
      before[key] === after[key] ? `${round(after[key])}` : `${round(before[key])}\u00a0→\u00a0${round(after[key])}`,
    );
  const headings = [gettext("Player"), gettext("Points"), gettext("Rank")].map((text) => el("th", {}, text));
  const rows = shown.map((move) =>
    el("tr", {}, el("td", { className: "who" }, move.label), change(move, "points"), change(move, "rank")),
  );
  const count = moves.length - shown.length;
  return el(
    "div",
    {},
    el("table", {}, el("thead", {}, el("tr", {}, ...headings)), el("tbody", {}, ...rows)),
    count > 0 && formatText(ngettext("%(count)s more player moves.", "%(count)s more players move.", count), { count }),
  );
}

/** @typedef {{entry: string, label: string}[]} Players */
/** @typedef {{round: number, spot: string, started: boolean, before: Players, after: Players}} Dependent */

/** @param {Dependent} table */
function dependentItem(table) {
  /** @param {Players} these @param {Players} those */
  const only = (these, those) => these.filter(({ entry }) => those.every((other) => other.entry !== entry));
  const names = (/** @type {Players} */ players) => players.map(({ label }) => label).join(", ");
  const change = { out: names(only(table.before, table.after)), in: names(only(table.after, table.before)) };
  let swap;
  if (change.in && change.out) swap = gettext("%(in)s in place of %(out)s.");
  else if (change.in) swap = gettext("%(in)s joins.");
  else swap = gettext("%(out)s leaves.");
  return el(
    "li",
    {},
    el("b", {}, `${formatText(gettext("Round %(round)s, table %(spot)s"), table)}: `),
    table.after.length ? formatText(swap, change) : gettext("Its players are no longer known."),
    table.started && el("span", { className: "chip alarm" }, gettext("Started")),
  );
}

/** @param {{dependents: Dependent[], choices: ("reseat" | "keep" | "void")[]}} effects */
function dependentsFieldset({ dependents, choices }) {
  const words = {
    reseat: gettext("I have checked that these tables have not begun. Reseat them."),
    keep: gettext("Keep the seating. The result is corrected, but nobody moves."),
    void: gettext("Void these tables, to be played by the right players. Their logs are kept."),
  };
  const options = choices.map((value) =>
    el("label", {}, el("input", { type: "radio", name: "dependents", value, required: true }), words[value]),
  );
  const legend = el("legend", {}, gettext("Later tables change"));
  return (
    choices.length > 0 &&
    el(
      "fieldset",
      { className: "panel" },
      legend,
      el("ul", { className: "prose" }, ...dependents.map(dependentItem)),
      ...options,
    )
  );
}

/** @param {(game: Game) => boolean} isWaiting a result that has not left this device needs no preview */
export function correction(isWaiting) {
  const reason = el("input", { id: "reason", maxLength: 300, autocomplete: "off" });
  const preview = el("div", { role: "status" });
  const label = el("label", { htmlFor: "reason" }, gettext("Reason for the correction"));
  const unplayed = el("input", { type: "checkbox", onchange: reset });
  const unplayedLabel = el("label", {}, unplayed, gettext("Not played yet: take the result back"));
  const element = el("div", {}, unplayedLabel, el("div", { className: "field" }, label, reason), preview);
  let commandId = newId();
  let previewed = false;
  let editCount = 0; // counts the edits, so that a preview of earlier figures is ignored

  /** @param {string} text */
  const showError = (text) => fill(preview, el("p", { className: "notice error" }, text));

  /** @param {Game} game @param {GameEvent} result */
  async function loadPreview(game, result) {
    const editCountAtRequest = editCount;
    const command = { id: newId(), after: game.seq, events: [result], dry_run: true };
    const answer = await post(game.id, "events", command).catch(() => null);
    if (editCountAtRequest !== editCount) return;
    if (!answer) return showError(gettext("No connection. A correction needs one: try again in a moment."));
    if (answer.status !== 200) return showError(answer.body.detail);
    fill(
      preview,
      el("h3", {}, gettext("What this changes")),
      dependentsFieldset(answer.body),
      answer.body.standings.length > 0
        ? standingsChanges(answer.body.standings)
        : !answer.body.choices.length && el("p", {}, gettext("No rank and no points change.")),
    );
    previewed = true;
  }

  function reset() {
    editCount += 1;
    commandId = newId();
    previewed = false;
    fill(preview);
  }

  /** @param {Game} game @param {GameEvent} event @returns {Promise<Partial<Command> | null>} once it is confirmed */
  async function proceed(game, event) {
    if (!reason.value.trim()) {
      if (!previewed) showError(gettext("Give a reason. It is kept in the tournament's history."));
      reason.focus();
      return null;
    }
    const dependents = /** @type {HTMLInputElement | null} */ (preview.querySelector(":checked"))?.value;
    if (previewed || isWaiting(game)) return { reason: reason.value, dependents };
    await loadPreview(game, event);
    preview.scrollIntoView({ block: "nearest" });
    return null;
  }

  /**
   * Takes the result back. This skips the outbox, because this device may not know the log that it undoes.
   * @param {Game} game
   */
  async function takeBack(game) {
    const more = await proceed(game, TO_THE_START);
    if (!more) return false;
    const command = { id: commandId, after: game.seq, events: [TO_THE_START], ...more };
    const answer = await post(game.id, "events", command).catch(() => null);
    if (answer?.status === 200) {
      storeLog(game.id, logFrom(answer.body));
      return true;
    }
    previewed = false;
    showError(answer?.body.detail ?? gettext("No connection. A correction needs one: try again in a moment."));
    return false;
  }

  return {
    element,
    reset,
    proceed,
    takeBack,
    isUnplayed: () => unplayed.checked,
    nextStep: (/** @type {Game} */ game) =>
      previewed || isWaiting(game) ? gettext("Apply the correction") : gettext("Preview the correction"),
    /** @param {Game} game */
    show(game) {
      element.hidden = !game.state.finished;
      unplayedLabel.hidden = isWaiting(game);
      if (element.hidden || unplayedLabel.hidden) unplayed.checked = false;
    },
  };
}
