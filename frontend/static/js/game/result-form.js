// The form for one table's result on a phone: tap the winner, enter the others' cards left, check the places, send.

import { el, fill, formatText } from "../dom.js";
import { confirmOddCounts, describeState, placesOf, seatsOf, seedTieNote, tableHeading } from "./result.js";
import { ResultState } from "./result-state.js";

/**
 * @param {Game} game
 * @param {object} options
 * @param {(HTMLElement | false)[]} options.links links that leave the form; the first stands beside the heading
 * @param {ReturnType<typeof import("../referee/correction.js").correction>} [options.correction] for a finished game
 * @param {(game: Game, result: ResultEvent, more: Partial<Command>) => void} options.send
 */
export function resultForm(game, { links: [back, ...links], correction, send }) {
  const entered = new ResultState(game);
  const notices = el("div");
  const modes = el("div", { className: "modes" });
  const prompt = el("p", { className: "prompt", role: "status" });
  const rows = el("div");
  const figures = el("div", {}, modes, prompt, rows);
  const button = el("button", { className: "primary" });
  const callBelow = el("span", { className: "chip alarm" }, `${gettext("See below")} ↓`);
  /** @type {Map<Seat, HTMLElement>} */
  const badges = new Map();

  /**
   * Makes a handler that applies a change, redraws the rows, and focuses the first count that is missing.
   * @param {() => void} change
   */
  const edit = (change) => () => {
    change();
    correction?.reset();
    showRows();
    [...rows.querySelectorAll("input")].find((input) => !input.value)?.focus();
  };

  /** @param {Game["players"][0]} player */
  function row({ seat, name }) {
    const badge = el("b");
    badges.set(seat, badge);
    const label = [badge, el("span", { className: "name" }, name)];
    const forfeited = entered.forfeits.includes(seat);
    const chosen = String(entered.order.includes(seat));
    const who =
      forfeited || entered.mode === "time"
        ? el("div", {}, ...label, forfeited && el("span", { className: "chip alarm" }, gettext("forfeit")))
        : el("button", { type: "button", ariaPressed: chosen, onclick: edit(() => entered.tap(seat)) }, ...label);
    return el(
      "div",
      { className: "contender" },
      who,
      entered.needsCount(seat) && countInput(seat, name),
      tieButton(seat),
    );
  }

  /** @param {Seat} seat @param {string} name */
  function countInput(seat, name) {
    const input = el("input", {
      inputMode: "numeric",
      maxLength: 3,
      autocomplete: "off",
      enterKeyHint: "next",
      value: entered.counts[seat] ?? "",
      ariaLabel: formatText(gettext("Cards left: %(name)s"), { name }),
      oninput() {
        entered.counts[seat] = input.value;
        correction?.reset();
        showPlaces();
      },
      onkeydown(event) {
        if (event.key !== "Enter") return;
        event.preventDefault();
        const inputs = [...rows.querySelectorAll("input")];
        (inputs[inputs.indexOf(input) + 1] ?? button).focus();
      },
    });
    return input;
  }

  /** @param {Seat} seat */
  function tieButton(seat) {
    const properties = { ariaPressed: String(entered.tied.has(seat)), onclick: edit(() => entered.toggleTie(seat)) };
    return entered.canTie(seat) && el("button", { type: "button", ...properties }, gettext("Tie"));
  }

  function showRows() {
    const names = { counts: gettext("Cards left"), order: gettext("Just the order"), time: gettext("Time call") };
    const buttons = /** @type {const} */ (["counts", "order", "time"]).map((mode) => {
      const properties = { ariaPressed: String(mode === entered.mode), onclick: edit(() => entered.switchTo(mode)) };
      return el("button", { type: "button", ...properties }, names[mode]);
    });
    fill(modes, ...buttons);
    fill(rows, ...game.players.map(row), loggedCounts());
    showPlaces();
  }

  function loggedCounts() {
    const { finished, stacks } = game.state;
    if (finished || game.seq === 1 || entered.mode !== "time") return null;
    const counts = game.players.map(({ seat }) => stacks[seat]).join(", ");
    const label = formatText(gettext("Use the counts from the card log: %(counts)s"), { counts });
    return el("button", { type: "button", className: "link", onclick: edit(() => entered.takeCounts(stacks)) }, label);
  }

  function showPlaces() {
    const result = entered.result();
    const ready = typeof result !== "string";
    const places = ready ? placesOf(seatsOf(game), result) : entered.placesSoFar();
    for (const [seat, badge] of badges) {
      const place = entered.forfeits.includes(seat) ? "–" : places[seat];
      badge.className = place ? `place p${place}` : "seat";
      badge.textContent = String(place ?? seat);
    }
    const unplayed = Boolean(correction?.isUnplayed());
    prompt.textContent = ready ? seedTieNote(game, result) || gettext("Check the places, then send.") : result;
    figures.hidden = unplayed;
    button.disabled = !ready && !unplayed;
    button.textContent = game.state.finished && correction ? correction.nextStep(game) : gettext("Send result");
  }

  /** @param {Game | undefined} latest undefined once the game has left the page */
  function update(latest) {
    if (latest && latest.seq !== game.seq) correction?.reset();
    game = latest ?? game;
    const stored = game.state.finished && `${gettext("This table has a result:")}\n${describeState(game, game.state)}`;
    const whyGone = game.openPlay
      ? gettext("This game was changed or cancelled, or is over. What you send goes to the organiser.")
      : gettext("This table was reseated, or its round is over. What you send goes to the organiser.");
    const gone = !latest && whyGone;
    fill(notices, (gone || stored) && el("p", { className: gone ? "notice error" : "notice" }, gone || stored));
    if (correction) correction.show(game);
    callBelow.style.visibility = document.querySelector(".call") ? "" : "hidden";
    showPlaces();
  }

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (correction?.isUnplayed()) return (await correction.takeBack(game)) ? location.replace("#") : showPlaces();
    const result = entered.result();
    if (typeof result === "string" || !confirmOddCounts(game, result)) return;
    const more = game.state.finished ? await correction?.proceed(game, result) : {};
    if (more) send(game, result, more);
    else showPlaces();
  }

  const forfeits = game.players.map(({ seat, name }) => {
    const checked = entered.forfeits.includes(seat);
    return el(
      "label",
      {},
      el("input", { type: "checkbox", checked, onchange: edit(() => entered.toggleForfeit(seat)) }),
      name,
    );
  });
  figures.append(
    el("details", { open: entered.forfeits.length > 0 }, el("summary", {}, gettext("Somebody forfeits")), ...forfeits),
  );
  correction?.element.addEventListener("change", showPlaces);
  const element = el(
    "form",
    { className: "result", onsubmit: submit },
    el("div", { className: "bar" }, tableHeading(game), correction && callBelow, back),
    notices,
    figures,
    correction?.element,
    el("div", { className: "actions dock" }, button),
    ...links,
  );
  showRows();
  update(game);
  return { element, update };
}
