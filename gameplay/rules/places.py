"""How a game ends, and who is placed where."""

from collections.abc import Mapping
from typing import Any, TypeVar

from gameplay.rules.cards import STACK
from gameplay.rules.events import Ending, Result
from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _
from gameplay.rules.seats import Seat
from gameplay.rules.state import State

Key = TypeVar("Key")


def places_by(counts: Mapping[Key, Any]) -> dict[Key, int]:
    """Turn counts into places, the lowest count first. Equal counts share a place (1, 2, 2, 4)."""
    return {key: 1 + sum(other < count for other in counts.values()) for key, count in counts.items()}


def check_seated(state: State, *seats: Seat) -> None:
    for seat in seats:
        if seat not in state.players:
            raise Refusal("empty_seat", _("nobody sits at %(seat)s"), seat=seat)


def check_total(state: State, counts: Mapping[Seat, int]) -> None:
    total, deck = sum(counts.values()), STACK * len(state.players)
    if total > deck:
        message = _("the counts add up to %(total)s, but this table has only %(deck)s cards")
        raise Refusal("too_many_cards", message, total=total, deck=deck)


def figures_of(seats: list[Seat], given: Mapping[Seat, int]) -> dict[Seat, int]:
    """Return the given number for each of these seats, and refuse if one is missing."""
    for seat in seats:
        if seat not in given:
            raise Refusal("missing_seat", _("the figure for seat %(seat)s is missing"), seat=seat)
    return {seat: given[seat] for seat in seats}


def conclude(state: State, result: Result) -> State:
    """Return the state after a result, which either ends the game or corrects an earlier ending."""
    check_seated(state, *result.forfeits, *(result.cards_left or ()), *(result.places or ()))
    played = [seat for seat in state.players if seat not in result.forfeits]
    places = _places_of(played, state, result)
    return State(
        players=state.players,
        stacks={**state.stacks, **(result.cards_left or {})},
        places={seat: places.get(seat, len(played) + 1) for seat in state.players},
        forfeits=result.forfeits,
        ending=result.reason,
        counted=result.cards_left is not None,
    )


def _places_of(played: list[Seat], state: State, result: Result) -> dict[Seat, int]:
    if result.cards_left is not None and result.places is not None:
        raise Refusal("ambiguous_result", _("a result gives cards left or places, not both"))
    check_total(state, result.cards_left or {})
    if len(played) <= 1:
        return dict.fromkeys(played, 1)
    if result.cards_left is not None:
        return _places_from_counts(figures_of(played, result.cards_left), result.reason)
    if result.places is not None:
        return _checked_places(figures_of(played, result.places), result.reason)
    raise Refusal("empty_result", _("a result needs cards left or places"))


def _places_from_counts(counts: dict[Seat, int], reason: Ending) -> dict[Seat, int]:
    empty_stacks = list(counts.values()).count(0)
    if empty_stacks > 1:
        raise Refusal("one_winner", _("only one player can have 0 cards left"))
    if not empty_stacks and reason == Ending.REPORTED:
        raise Refusal("one_winner", _("the winner must have 0 cards left, unless time was called"))
    return places_by(counts)


def _checked_places(places: dict[Seat, int], reason: Ending) -> dict[Seat, int]:
    if places != places_by(places):
        raise Refusal("bad_places", _("places start at 1, and a shared place skips the next: 1, 2, 2, 4"))
    if list(places.values()).count(1) > 1 and reason == Ending.REPORTED:
        raise Refusal("one_winner", _("first place can be shared only when time was called"))
    return places
