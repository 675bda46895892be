"""Adapts a log that was recorded elsewhere to the seats of one of our tables."""

import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import assert_never

from gameplay.rules.cards import Card
from gameplay.rules.codec import Json, event_to_json
from gameplay.rules.events import Choice, Grab, Recount, Result, Reveal
from gameplay.rules.figures import standing_steps
from gameplay.rules.log import Step
from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _
from gameplay.rules.seats import DIRECTIONS, SEATS, Seat, target
from gameplay.rules.state import State

Seating = dict[Seat, Seat]  # from the log's seat to the table's
Seen = Reveal | Grab | Choice | Recount | Result


def observations_for(steps: list[Step], table: State, first: Seat, names: Mapping[Seat, Collection[str]]) -> list[Json]:
    """Return the events to append to the table's new game, so that the log's outcome goes to the right people.

    `first` is the seat that opens that game. `names` has every name by which each seat's player may be called. Undone
    events are left out.
    """
    start = steps[0].play.state
    seating = _with_empty_seats(_match_seats(start.players, list(table.players), names))
    seen = [step.event for step in standing_steps(steps) if isinstance(step.event, Seen)]
    # A log that opens with a recount or a result does not depend on who was to start.
    if start.next and seating[start.next] != first and seen and isinstance(seen[0], Reveal):
        seen.insert(0, Recount(start.stacks, start.next))
    return [event_to_json(_relabel_event(event, seating)) for event in seen]


def _match_seats(labels: Mapping[Seat, str], seats: list[Seat], names: Mapping[Seat, Collection[str]]) -> Seating:
    """Match the log's seats to the table's by the players' names, keeping the clockwise order."""
    if len(labels) != len(seats):
        message = _("the log has %(logged)s players, but this table has %(seated)s")
        raise Refusal("wrong_players", message, logged=len(labels), seated=len(seats))
    called = {seat: set(map(_normalise_name, names.get(seat, ()))) - {""} for seat in seats}
    matches = {old: {seat for seat in seats if _normalise_name(label) in called[seat]} for old, label in labels.items()}
    rotations = [dict(zip(labels, seats[turn:] + seats[:turn], strict=True)) for turn in range(len(seats))]
    if any(matches.values()):
        rotations = [seating for seating in rotations if all(seating[old] in matches[old] for old in labels)]
    if not rotations:
        raise _mismatch_refusal(labels, matches)
    # Where the names do not decide, as many as possible keep their seats.
    return max(rotations, key=lambda seating: sum(old == new for old, new in seating.items()))


def _mismatch_refusal(labels: Mapping[Seat, str], matches: Mapping[Seat, set[Seat]]) -> Refusal:
    for old, seats in matches.items():
        if not seats:
            return Refusal("wrong_players", _("“%(name)s” is in the log, but not at this table"), name=labels[old][:80])
    for old, seats in matches.items():
        if sum(others <= seats for others in matches.values()) > len(seats):
            return Refusal("wrong_players", _("“%(name)s” has more than one seat in the log"), name=labels[old][:80])
    message = _("the log's clockwise order (%(names)s) is not this table's")
    return Refusal("wrong_order", message, names=", ".join(label[:80] for label in labels.values()))


def _normalise_name(name: str) -> str:
    letters = unicodedata.normalize("NFD", " ".join(name.split()).replace("’", "'").casefold())
    return "".join(char for char in letters if not unicodedata.combining(char))


def _with_empty_seats(seating: Seating) -> Seating:
    """Extend the mapping to the empty seats, because bullets point at those too.

    With two players, this keeps left and right as they were.
    """
    old = next(iter(seating))
    empty = [seat for direction in DIRECTIONS if (seat := target(old, direction)) not in seating]
    free = [seat for direction in DIRECTIONS if (seat := target(seating[old], direction)) not in seating.values()]
    return seating | dict(zip(empty, free, strict=True))


def _relabel_event(event: Seen, seating: Seating) -> Seen:
    def by_seat(figures: Mapping[Seat, int]) -> dict[Seat, int]:
        moved = {seating[seat]: figure for seat, figure in figures.items()}
        return {seat: moved[seat] for seat in SEATS if seat in moved}

    match event:
        case Reveal():
            return _relabel_reveal(event, seating)
        case Grab():
            return replace(event, seat=seating[event.seat])
        case Choice():
            return Choice(seating[event.next])
        case Recount():
            return Recount(by_seat(event.cards_left), seating[event.next])
        case Result(reason=reason, cards_left=cards_left, places=places):
            forfeits = tuple(sorted((seating[seat] for seat in event.forfeits), key=SEATS.index))
            if cards_left:
                cards_left = by_seat(cards_left)
            if places:
                places = by_seat(places)
            return Result(reason, cards_left, places, forfeits)
    assert_never(event)


def _relabel_reveal(reveal: Reveal, seating: Seating) -> Reveal:
    """Move a reveal to its new seat, so that each bullet hits the same person as before.

    The directions can change, because with three players the empty seat may now lie between two others.
    """
    seat = seating[reveal.seat]
    aimed_at = {seating[target(reveal.seat, direction)]: direction for direction in DIRECTIONS}
    old_direction = {direction: aimed_at[target(seat, direction)] for direction in DIRECTIONS}
    card, live = reveal.card, reveal.live
    if card:
        card = Card(card.grip, *(getattr(card, old_direction[direction]) for direction in DIRECTIONS))
    if live:
        live = tuple(direction for direction in DIRECTIONS if old_direction[direction] in live)
    return Reveal(seat, card, live)
