"""The state that an online table keeps besides its log. Some of it is secret."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from random import Random

from gameplay.rules.cards import STACK, stand_in_deck
from gameplay.rules.codec import Json
from gameplay.rules.online import timing
from gameplay.rules.seats import Seat


class Phase(StrEnum):
    WAITING = "waiting"  # for players
    STARTING = "starting"
    TURN = "turn"
    CARD = "card"  # it can be grabbed
    VERDICT = "verdict"
    CHOICE = "choice"
    PAUSED = "paused"  # everybody is away
    OVER = "over"


@dataclass
class SeatState:
    name: str = ""
    key: str = ""  # This identifies the guest who has the seat.
    bot: int = 0  # This is the bot's strength, or 0 for a person.
    here_at: int = 0  # This is when the player last showed that they are present.
    misses: int = 0  # This counts timeouts in a row.
    lag: int = timing.LONGEST_LAG
    pile: list[int] = field(default_factory=list)  # These are indexes into the stand-in deck, the top card first.
    reaction: int | None = None  # This is how soon the player grabbed the card in the middle.
    wrong_hand: bool = False

    @property
    def away(self) -> bool:
        return self.misses >= timing.MISSES

    @property
    def attentive(self) -> bool:
        return not (self.bot or self.away)


@dataclass
class Deal:
    seats: dict[Seat, SeatState]
    phase: Phase = Phase.WAITING
    due: int | None = None  # when the phase ends by itself
    seq: int = 1  # the log's length, as far as this table has written it
    # The card in the middle.
    card: int | None = None
    card_seq: int = 0
    revealer: Seat | None = None
    dealt_at: int = 0
    verdict: Json | None = None

    def ready_seats(self) -> set[Seat]:
        return {seat for seat, seat_state in self.seats.items() if seat_state.here_at and not seat_state.away}

    def shuffle(self, random: Random) -> None:
        order = list(range(len(stand_in_deck(len(self.seats)))))
        random.shuffle(order)
        for at, seat_state in enumerate(self.seats.values()):
            seat_state.pile = order[at * STACK : (at + 1) * STACK]

    def shift(self, milliseconds: int) -> None:
        """Shift every stored time, to follow a change of the clock."""
        self.dealt_at += milliseconds
        if self.due is not None:
            self.due += milliseconds
        for seat_state in self.seats.values():
            if seat_state.here_at:
                seat_state.here_at += milliseconds

    def to_json(self) -> Json:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Json) -> "Deal":
        seats = {seat: SeatState(**data["seats"][seat]) for seat in Seat if seat in data["seats"]}
        revealer = Seat(data["revealer"]) if data["revealer"] else None
        return cls(**{**data, "seats": seats, "phase": Phase(data["phase"]), "revealer": revealer})
