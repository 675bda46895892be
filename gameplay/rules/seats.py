"""Where players sit, and where a bullet points."""

from enum import StrEnum


class Seat(StrEnum):
    """Clockwise, seen from above."""

    N = "N"
    E = "E"
    S = "S"
    W = "W"


class Direction(StrEnum):
    """As the revealer sees it; clockwise from their own seat."""

    LEFT = "left"
    ACROSS = "across"
    RIGHT = "right"


SEATS = tuple(Seat)
DIRECTIONS = tuple(Direction)


def target(revealer: Seat, direction: Direction) -> Seat:
    return SEATS[(SEATS.index(revealer) + DIRECTIONS.index(direction) + 1) % len(SEATS)]


def opposite(seat: Seat) -> Seat:
    return target(seat, Direction.ACROSS)


def usual_seats(players: int) -> tuple[Seat, ...]:
    """The seats that a table of this many players uses when nobody has a preference."""
    return (Seat.N, Seat.S) if players == 2 else SEATS[:players]
