// Globals from Django's JavaScript catalog.
declare function gettext(text: string): string;
declare function ngettext(one: string, many: string, count: number): string;
declare function interpolate(text: string, values: object, named: true): string;

type Seat = "N" | "E" | "S" | "W";
type BySeat = Partial<Record<Seat, number>>;

interface GameState {
  finished: boolean;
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
  seq: number;
  state: GameState;
  players: { seat: Seat; name: string; left: boolean }[];
}

interface ResultEvent {
  type: "result";
  reason: "reported" | "time";
  cards_left?: BySeat;
  places?: BySeat;
  forfeits: Seat[];
}

/** The body of `POST games/{id}/events/`. */
interface Command {
  id: string;
  after: number;
  events: ResultEvent[];
  reason?: string;
  dependents?: string;
  dry_run?: boolean;
}

/** A command that is kept on this device until the server has it. */
interface Parcel {
  key: string;
  game: string;
  summary: string;
  command: Command;
  refusal?: string;
}
