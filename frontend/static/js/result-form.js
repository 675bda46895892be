// One table's result on a phone: tap the winner, enter the others' cards left, see the places, send.

import { correction } from "./correction.js";
import { el, fill, filled } from "./dom.js";
import { commandFor, isWaiting, send, whichGame } from "./games.js";
import { confirmOddCounts, describeStored, placesOf } from "./result.js";
import { Sheet } from "./sheet.js";

/** @param {Game} game @param {() => void} done */
export function resultForm(game, done) {
  const sheet = new Sheet(game);
  const amend = correction(showPlaces);
  const news = el("div");
  const modes = el("div", { className: "modes" });
  const prompt = el("p", { className: "prompt", role: "status" });
  const rows = el("div");
  const button = el("button", { className: "primary" });
  /** @type {Map<Seat, HTMLElement>} */
  const badges = new Map();

  /** Change the sheet, and put the cursor in the first count that is missing. @param {() => void} change */
  const edit = (change) => () => {
    change();
    amend.reset();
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
        amend.reset();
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
    fill(rows, ...game.players.map(row));
    showPlaces();
  }

  function showPlaces() {
    const result = sheet.result();
    const ready = typeof result !== "string";
    const places = ready ? placesOf(game, result) : sheet.placesSoFar();
    for (const [seat, badge] of badges) {
      const place = sheet.forfeits.includes(seat) ? "–" : places[seat];
      badge.className = place ? `place p${place}` : "seat";
      badge.textContent = String(place ?? seat);
    }
    prompt.textContent = ready ? gettext("Check the places, then send.") : result;
    button.disabled = !ready || isWaiting(game);
    button.textContent = game.state.finished ? amend.nextStep() : gettext("Send result");
  }

  /** @param {Game | undefined} latest undefined once the game has left the page */
  function update(latest) {
    if (latest && latest.seq !== game.seq) amend.reset();
    game = latest ?? game;
    const stored = game.state.finished && `${gettext("This table has a result:")}\n${describeStored(game)}`;
    const waiting = isWaiting(game) && gettext("A result for this table is waiting to be sent.");
    const gone = !latest && gettext("This table was reseated, or its round is over. Go back to the list of tables.");
    const text = gone || waiting || stored;
    fill(news, text && el("p", { className: gone ? "notice error" : "notice" }, text));
    amend.element.hidden = !game.state.finished;
    showPlaces();
  }

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    const result = sheet.result();
    if (typeof result === "string" || !confirmOddCounts(game, result)) return;
    const command = game.state.finished ? await amend.proceed(game, result) : commandFor(game, result);
    if (!command) return;
    send(game, command);
    done();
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
  const element = el(
    "form",
    { className: "result", onsubmit: submit },
    el(
      "div",
      { className: "bar" },
      el("h2", {}, filled(gettext("Table %(table)s"), game), " ", el("small", {}, whichGame(game))),
      el("a", { className: "button", href: "#" }, gettext("All tables")),
    ),
    news,
    modes,
    prompt,
    rows,
    el("details", { open: sheet.forfeits.length > 0 }, el("summary", {}, gettext("Somebody forfeits")), ...forfeits),
    amend.element,
    el("div", { className: "actions dock" }, button),
  );
  showRows();
  update(game);
  return { element, update };
}
