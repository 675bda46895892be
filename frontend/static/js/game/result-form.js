// One table's result on a phone: tap the winner, enter the others' cards left, see the places, send.

import { el, fill, filled } from "../dom.js";
import { bySeed, confirmOddCounts, describeState, placesOf, seatsOf, tableHeading } from "./result.js";
import { Sheet } from "./result-state.js";

/**
 * @param {Game} game
 * @param {object} options
 * @param {(HTMLElement | false)[]} options.links ways out; the first stands beside the heading
 * @param {ReturnType<typeof import("../referee/correction.js").correction>} [options.correction] for a finished game
 * @param {(game: Game, result: ResultEvent, more: Partial<Command>) => void} options.send
 */
export function resultForm(game, { links: [back, ...links], correction: amend, send }) {
  const sheet = new Sheet(game);
  const news = el("div");
  const modes = el("div", { className: "modes" });
  const prompt = el("p", { className: "prompt", role: "status" });
  const rows = el("div");
  const figures = el("div", {}, modes, prompt, rows);
  const button = el("button", { className: "primary" });
  const callBelow = el("span", { className: "chip alarm" }, `${gettext("See below")} ↓`);
  /** @type {Map<Seat, HTMLElement>} */
  const badges = new Map();

  /** Change the sheet, and put the cursor in the first count that is missing. @param {() => void} change */
  const edit = (change) => () => {
    change();
    amend?.reset();
    showRows();
    [...rows.querySelectorAll("input")].find((input) => !input.value)?.focus();
  };

  /** @param {Game["players"][0]} player */
  function row({ seat, name }) {
    const badge = el("b");
    badges.set(seat, badge);
    const label = [badge, el("span", { className: "name" }, name)];
    const out = sheet.forfeits.includes(seat);
    const chosen = String(sheet.order.includes(seat));
    const who =
      out || sheet.mode === "time"
        ? el("div", {}, ...label, out && el("span", { className: "chip alarm" }, gettext("forfeit")))
        : el("button", { type: "button", ariaPressed: chosen, onclick: edit(() => sheet.tap(seat)) }, ...label);
    return el("div", { className: "contender" }, who, sheet.needsCount(seat) && count(seat, name), tie(seat));
  }

  /** @param {Seat} seat @param {string} name */
  function count(seat, name) {
    const input = el("input", {
      inputMode: "numeric",
      maxLength: 3,
      autocomplete: "off",
      enterKeyHint: "next",
      value: sheet.counts[seat] ?? "",
      ariaLabel: filled(gettext("Cards left: %(name)s"), { name }),
      oninput() {
        sheet.counts[seat] = input.value;
        amend?.reset();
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
  function tie(seat) {
    const properties = { ariaPressed: String(sheet.tied.has(seat)), onclick: edit(() => sheet.toggleTie(seat)) };
    return sheet.canTie(seat) && el("button", { type: "button", ...properties }, gettext("Tie"));
  }

  function showRows() {
    const names = { counts: gettext("Cards left"), order: gettext("Just the order"), time: gettext("Time call") };
    const buttons = /** @type {const} */ (["counts", "order", "time"]).map((mode) => {
      const properties = { ariaPressed: String(mode === sheet.mode), onclick: edit(() => sheet.switchTo(mode)) };
      return el("button", { type: "button", ...properties }, names[mode]);
    });
    fill(modes, ...buttons);
    fill(rows, ...game.players.map(row), loggedCounts());
    showPlaces();
  }

  function loggedCounts() {
    const { finished, stacks } = game.state;
    if (finished || game.seq === 1 || sheet.mode !== "time") return null;
    const counts = game.players.map(({ seat }) => stacks[seat]).join(", ");
    const label = filled(gettext("Use the counts from the card log: %(counts)s"), { counts });
    return el("button", { type: "button", className: "link", onclick: edit(() => sheet.takeCounts(stacks)) }, label);
  }

  function showPlaces() {
    const result = sheet.result();
    const ready = typeof result !== "string";
    const places = ready ? placesOf(seatsOf(game), result) : sheet.placesSoFar();
    for (const [seat, badge] of badges) {
      const place = sheet.forfeits.includes(seat) ? "–" : places[seat];
      badge.className = place ? `place p${place}` : "seat";
      badge.textContent = String(place ?? seat);
    }
    const unplayed = Boolean(amend?.isUnplayed());
    prompt.textContent = ready ? bySeed(game, result) || gettext("Check the places, then send.") : result;
    figures.hidden = unplayed;
    button.disabled = !ready && !unplayed;
    button.textContent = game.state.finished && amend ? amend.nextStep(game) : gettext("Send result");
  }

  /** @param {Game | undefined} latest undefined once the game has left the page */
  function update(latest) {
    if (latest && latest.seq !== game.seq) amend?.reset();
    game = latest ?? game;
    const stored = game.state.finished && `${gettext("This table has a result:")}\n${describeState(game, game.state)}`;
    const gone =
      !latest && gettext("This table was reseated, or its round is over. What you send goes to the organiser.");
    fill(news, (gone || stored) && el("p", { className: gone ? "notice error" : "notice" }, gone || stored));
    if (amend) amend.show(game);
    callBelow.style.visibility = document.querySelector(".call") ? "" : "hidden";
    showPlaces();
  }

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (amend?.isUnplayed()) return (await amend.takeBack(game)) ? location.replace("#") : showPlaces();
    const result = sheet.result();
    if (typeof result === "string" || !confirmOddCounts(game, result)) return;
    const more = game.state.finished ? await amend?.proceed(game, result) : {};
    if (more) send(game, result, more);
    else showPlaces();
  }

  const forfeits = game.players.map(({ seat, name }) => {
    const checked = sheet.forfeits.includes(seat);
    return el(
      "label",
      {},
      el("input", { type: "checkbox", checked, onchange: edit(() => sheet.toggleForfeit(seat)) }),
      name,
    );
  });
  figures.append(
    el("details", { open: sheet.forfeits.length > 0 }, el("summary", {}, gettext("Somebody forfeits")), ...forfeits),
  );
  amend?.element.addEventListener("change", showPlaces);
  const element = el(
    "form",
    { className: "result", onsubmit: submit },
    el("div", { className: "bar" }, tableHeading(game), amend && callBelow, back),
    news,
    figures,
    amend?.element,
    el("div", { className: "actions dock" }, button),
    ...links,
  );
  showRows();
  update(game);
  return { element, update };
}
