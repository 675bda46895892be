// What a referee has entered for one table so far.

import { placesBy, resultOf } from "./result.js";

export class ResultState {
  /**
   * Starts from the game's result, if it has one. A card log may have been abandoned, so its stacks are only offered.
   * @param {Game} game
   */
  constructor(game) {
    const { finished, cards_left, places, forfeits, ending } = game.state;
    this.game = game;
    /** @type {"counts" | "order" | "time"} */
    this.mode = "counts";
    if (ending === "time" || game.overtime) this.mode = "time";
    else if (finished && !cards_left) this.mode = "order";
    this.forfeits = finished ? [...forfeits] : game.players.filter(({ left }) => left).map(({ seat }) => seat);
    /** @type {Partial<Record<Seat, string>>} as typed */
    this.counts = {};
    /** @type {Seat[]} the winner, and in "order" mode those after */
    this.order = [];
    /** @type {Set<Seat>} level with whoever is before them in the order */
    this.tied = new Set();
    /** @type {Seat | null} the last in the order, if they were added without a tap */
    this.added = null;
    if (!places) return;
    this.takeCounts(cards_left);
    const ranked = this.playing.sort((one, other) => (places[one] ?? 0) - (places[other] ?? 0));
    this.order = ranked.slice(0, { counts: 1, order: ranked.length, time: 0 }[this.mode]);
    this.tied = new Set(this.order.filter((seat, at) => places[seat] === places[this.order[at - 1]]));
  }

  get playing() {
    return this.game.players.map(({ seat }) => seat).filter((seat) => !this.forfeits.includes(seat));
  }

  /** @param {BySeat | null} counts */
  takeCounts(counts) {
    for (const seat of this.playing) this.counts[seat] = String(counts?.[seat] || "");
  }

  /** @param {ResultState["mode"]} mode */
  switchTo(mode) {
    this.mode = mode;
    this.#keep(this.order.slice(0, mode === "time" ? 0 : 1));
  }

  /**
   * Handles a tap on a player. In "order" mode, a second tap takes back that player and those after them.
   * @param {Seat} seat
   */
  tap(seat) {
    if (this.mode === "counts") this.order = [seat];
    else if (seat === this.added)
      this.added = null; // Whoever taps everybody in turn taps the last one too.
    else if (this.order.includes(seat)) this.#keep(this.order.slice(0, this.order.indexOf(seat)), false);
    else this.#keep([...this.order, seat]);
  }

  /** @param {Seat} seat */
  toggleForfeit(seat) {
    const others = this.forfeits.filter((other) => other !== seat);
    this.forfeits = this.forfeits.includes(seat) ? others : [...others, seat];
    this.#keep(this.order.filter((other) => other !== seat));
  }

  /** @param {Seat} seat */
  toggleTie(seat) {
    if (!this.tied.delete(seat)) this.tied.add(seat);
  }

  /** @param {Seat} seat */
  canTie(seat) {
    return this.order.indexOf(seat) > 1;
  }

  /** @param {Seat} seat */
  needsCount(seat) {
    if (this.forfeits.includes(seat) || this.playing.length < 2) return false;
    return this.mode === "time" || (this.mode === "counts" && this.order.length > 0 && this.order[0] !== seat);
  }

  placesSoFar() {
    let level = 0;
    return placesBy(Object.fromEntries(this.order.map((seat) => [seat, this.tied.has(seat) ? level : ++level])));
  }

  /** @returns {ResultEvent | string} the event, or what to do next */
  result() {
    const { mode, forfeits, order, playing } = this;
    if (playing.length > 1 && mode !== "time" && !order.length) return gettext("Tap the winner.");
    if (playing.length > 1 && mode === "order" && order.length < playing.length) return gettext("Tap who came next.");
    const typed = (/** @type {Seat} */ seat) =>
      /^\s*\d+\s*$/.test(this.counts[seat] ?? "") ? Number(this.counts[seat]) : NaN;
    const counts = Object.fromEntries(playing.map((seat) => [seat, this.needsCount(seat) ? typed(seat) : 0]));
    if (playing.filter((seat) => this.needsCount(seat) && !this.counts[seat]).length > 1) {
      return mode === "time" ? gettext("Enter everybody's cards left.") : gettext("Enter the others' cards left.");
    }
    const figures = mode === "order" ? this.placesSoFar() : counts;
    return resultOf(this.game, { figures, forfeits, time: mode === "time", arePlaces: mode === "order" });
  }

  /** @param {Seat[]} order @param {boolean} complete whether a last player who is left over is added */
  #keep(order, complete = true) {
    const rest = this.playing.filter((seat) => !order.includes(seat));
    const last = complete && this.mode === "order" && order.length > 0 && rest.length === 1;
    this.added = last ? rest[0] : null;
    this.order = last ? [...order, ...rest] : order;
    this.tied = new Set([...this.tied].filter((seat) => this.canTie(seat)));
  }
}
