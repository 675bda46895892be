// The form for catching up after missed cards: count the real stacks, and say who reveals next.

import { el, formatText } from "../dom.js";

/** @param {Game} game @param {GameState} state @param {(event: GameEvent) => void} done */
export function recountForm(game, state, done) {
  const deck = 32 * game.players.length;
  const rows = game.players.map(({ seat, name }) => {
    const ariaLabel = formatText(gettext("Cards left: %(name)s"), { name });
    const count = el("input", {
      type: "number",
      min: "1",
      required: true,
      value: String(state.stacks[seat]),
      ariaLabel,
    });
    const turn = el("input", { type: "radio", name: "next", required: true, checked: seat === state.next });
    return { seat, count, turn, element: el("div", { className: "contender" }, el("label", {}, turn, name), count) };
  });

  function checkTotal() {
    const total = rows.reduce((sum, { count }) => sum + Number(count.value), 0);
    rows[0].count.setCustomValidity(
      total > deck ? formatText(gettext("That is more than the %(deck)s cards at this table."), { deck }) : "",
    );
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const counts = Object.fromEntries(rows.map(({ seat, count }) => [seat, Number(count.value)]));
    done({ type: "recount", cards_left: counts, next: (rows.find(({ turn }) => turn.checked) ?? rows[0]).seat });
  }

  return el(
    "form",
    { className: "panel", oninput: checkTotal, onsubmit: submit },
    el("p", { className: "prompt" }, gettext("Count the stacks, and tick who reveals next.")),
    ...rows.map(({ element }) => element),
    el("button", { className: "primary" }, gettext("Carry on from here")),
  );
}
