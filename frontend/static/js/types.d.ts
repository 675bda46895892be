// Globals from Django's JavaScript catalog.
declare function gettext(text: string): string;
declare function ngettext(one: string, many: string, count: number): string;
declare function interpolate(text: string, values: object, named: true): string;
/** From /turns.js: the Python engine's turn table, by number of players. */
declare const TURNS: Record<number, Turn[]>;

type Seat = "N" | "E" | "S" | "W";
type BySeat = Partial<Record<Seat, number>>;
type Direction = "left" | "across" | "right";
type Names = Partial<Record<Seat, string>>;

interface Situation {
  next: Seat | null;
  revealer: Seat | null;
  duel: Seat[];
  choice: Seat[];
}

interface Move {
  to: number;
  change: number;
  events: GameEvent[];
}

interface Turn extends Situation {
  moves: Move[];
}

interface GameState extends Situation {
  finished: boolean;
  stacks: BySeat;
  cards_left: BySeat | null;
  places: BySeat | null;
  forfeits: Seat[];
  ending: "reported" | "time" | null;
}

interface Game {
  id: string;
  round: number;
  /** As shown: "3", or "3B" in the second wave. */
  table: string;
  /** Within a match of several games. */
  number: number | null;
  overtime: boolean;
  online: boolean;
  /** Open play has no rounds to name. */
  openPlay: boolean;
  /** A later table of a bracket. */
  seatedItself: boolean;
  /** Assigned to this referee. */
  mine: boolean;
  seq: number;
  state: GameState;
  players: { seat: Seat; name: string; left: boolean; seed: number | null }[];
}

interface ResultEvent {
  type: "result";
  reason: "reported" | "time";
  cards_left?: BySeat;
  places?: BySeat;
  forfeits?: Seat[];
}

interface RevealEvent {
  type: "reveal";
  seat: Seat;
  live?: Direction[];
  card?: Record<Direction | "grip", string>;
}

type GameEvent =
  | ResultEvent
  | RevealEvent
  | { type: "start"; players: Names; first: Seat }
  | { type: "grab"; seat: Seat; wrong_hand?: boolean }
  | { type: "duel"; winner: Seat }
  | { type: "penalty"; seat: Seat }
  | { type: "choice"; next: Seat }
  | { type: "recount"; cards_left: BySeat; next: Seat }
  | { type: "retract"; to: number }
  // Stands in for the first `seq` events, on a device that knows only their outcome.
  | { type: "known"; seq: number; state: GameState };

/** A game just after one event. */
interface Moment {
  seq: number;
  event: GameEvent;
  state: GameState;
  /** After an undo, the number of the event that it went back to. */
  restores?: number;
  /** The card in the middle. */
  card: RevealEvent | null;
  /** The moment before, leaving out whatever was undone. */
  before: Moment | null;
}

/** The body of `POST games/{id}/events/`. */
interface Command {
  id: string;
  after: number;
  events: GameEvent[];
  reason?: string;
  dependents?: string;
  dry_run?: boolean;
}

/** A command that is kept on this device until the server has it. */
interface QueuedCommand {
  key: string;
  game: string;
  where: string;
  /** The game's result as of this command, if it has one. */
  result: string;
  command: Command;
  /** It may have reached the server, so it must not change any more. */
  sealed?: boolean;
  /** Why the log refused it. It is on its way to the desk, with the rest of its game's. */
  contested?: string;
  /** The tab that made it, and when that last added to it. */
  tab?: string;
  touched?: number;
  /** The organiser whose page it was entered on; empty on a referee's. */
  user?: string;
  /** It was entered on an organiser's page that was signed out, so anybody could have typed it. */
  signedOut?: boolean;
  /** Why it is no longer waiting, and does not count. */
  refusal?: string;
}

type Verdict = ({ type: "duel"; winner: Seat } | { type: "penalty"; seat: Seat; reason: string }) & {
  reactions: BySeat;
};

/** What an online table's socket sends. */
interface TableFrame {
  version: number;
  phase: "waiting" | "starting" | "turn" | "card" | "verdict" | "choice" | "paused" | "over" | "closed";
  /** Milliseconds until the phase times out. */
  lasts: number | null;
  state: GameState;
  card: (RevealEvent & { seq: number }) | null;
  chooser: Seat | null;
  verdict: Verdict | null;
  seats: Partial<Record<Seat, { name: string; bot: number; taken: boolean; away: boolean }>>;
  rematch: string | null;
  announcement: string;
}
