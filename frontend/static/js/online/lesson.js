// A short lesson: a few real cards, played through the engine's own turn table. The reader sits at S.

import { byId, el, fill, formatText } from "../dom.js";
import { latest } from "../game/replay.js";
import { tableView } from "../game/table-view.js";
import { describeCard } from "./words.js";

/** @type {Names} */
const names = { N: gettext("Doc"), E: gettext("Rita"), S: gettext("You"), W: gettext("Billy") };

/** @param {Seat} seat @param {string} colours the grip, then the bullets from the revealer's left @returns {RevealEvent} */
function reveal(seat, colours) {
  const [grip, left, across, right] = colours.split(" ");
  return { type: "reveal", seat, card: { grip, left, across, right } };
}

/**
 * The lesson's steps. Each asks about one card: who is hit, or whether to grab it. `rival` grabs if the reader does
 * not.
 */
const STEPS = /** @type {{card: RevealEvent, ask: string, why: string, rival?: Seat}[]} */ ([
  {
    card: reveal("S", "red red blue green"),
    ask: gettext(
      "You reveal this card. Only a bullet with the colour and shape of the grip is live. Tap the player that it hits.",
    ),
    why: gettext("A single hit: that player reveals next."),
  },
  {
    card: reveal("W", "green yellow green green"),
    ask: gettext("Billy reveals. Two live bullets start a duel between the players that they hit. What do you do?"),
    why: gettext("You and Rita are hit, so this duel is yours. The quicker hand sheds a card, and reveals next."),
    rival: "E",
  },
  {
    card: reveal("E", "blue red blue blue"),
    ask: gettext("Rita reveals. Look where the live bullets point. What do you do?"),
    why: gettext("That duel was Doc's and Billy's. Whoever grabs in another's duel gets the card as a penalty."),
    rival: "N",
  },
  {
    card: reveal("N", "yellow green yellow red"),
    ask: gettext("Doc reveals, and a live bullet points at you. What do you do?"),
    why: gettext("One hit is no duel, so a grab is a penalty: one more card in your stack. It is simply your turn."),
  },
]);

const prompt = el("p", { className: "prompt", role: "status" });
const spoken = el("p", { className: "spoken" });
const choices = el("div", { className: "actions" });
const table = tableView(names, answerWhoIsHit);
let [step, shown] = [0, 0];

/** @param {string} label @param {() => void} onclick @param {string} className */
const button = (label, onclick, className = "") => el("button", { type: "button", onclick, className }, label);

/**
 * Returns the moment after this step's card, and any grab. Each card is played as the first of a new game.
 * @param {Seat} [grabber]
 */
function momentAfter(grabber) {
  const { card } = STEPS[step];
  /** @type {GameEvent[]} */
  const log = [{ type: "start", players: names, first: card.seat }, card];
  return { ...latest(grabber ? [...log, { type: "grab", seat: grabber }] : log), seq: ++shown, before: null };
}

function ask() {
  const moment = momentAfter();
  table.show({ ...moment, state: { ...moment.state, next: null, duel: [] } });
  prompt.textContent = STEPS[step].ask;
  spoken.textContent = describeCard(STEPS[step].card, names);
  const answers = [
    button(gettext("Grab"), () => answerGrab(true)),
    button(gettext("Hold still"), () => answerGrab(false)),
  ];
  fill(choices, ...(step ? answers : []));
  for (const seat of table.element.querySelectorAll("button")) seat.disabled = step > 0;
}

/** @param {Seat} seat */
function answerWhoIsHit(seat) {
  const moment = momentAfter();
  if (seat === moment.state.next) explain(moment, true);
  else prompt.textContent = gettext("Not that one. The grip is red, with a circle: follow the red circle.");
}

/** @param {boolean} grabs */
function answerGrab(grabs) {
  explain(momentAfter(grabs ? "S" : STEPS[step].rival), grabs === momentAfter().state.duel.includes("S"));
}

/** @param {Moment} moment @param {boolean} right */
function explain(moment, right) {
  table.show(moment);
  prompt.textContent = `${right ? gettext("Right!") : gettext("Not quite.")} ${STEPS[step].why}`;
  const last = step === STEPS.length - 1;
  const nextButton = button(
    last ? gettext("Once more") : gettext("Next card"),
    () => goToStep(last ? 0 : step + 1),
    last ? "" : "primary",
  );
  fill(
    choices,
    nextButton,
    el("small", {}, formatText(gettext("%(step)s of %(steps)s"), { step: step + 1, steps: STEPS.length })),
  );
  nextButton.focus({ preventScroll: true });
}

/** @param {number} to */
function goToStep(to) {
  step = to;
  ask();
  (choices.querySelector("button") ?? table.element.querySelector("button"))?.focus({ preventScroll: true });
}

fill(byId("lesson"), prompt, spoken, table.element, choices);
byId("lesson").hidden = false;
ask();
