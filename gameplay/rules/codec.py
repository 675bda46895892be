"""Converts events and states to and from JSON values."""

import json
from collections.abc import Callable, Mapping
from dataclasses import MISSING, asdict, fields
from enum import StrEnum
from typing import Any, TypedDict, TypeVar, cast, get_args

from gameplay.rules.cards import Card, Colour
from gameplay.rules.events import Ending, Event, Mistake, Penalty, Reveal
from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _
from gameplay.rules.seats import Direction, Seat
from gameplay.rules.state import State

Json = dict[str, Any]
Member = TypeVar("Member", bound=StrEnum)
Value = TypeVar("Value")

EVENT_TYPES: dict[str, type[Event]] = {kind.__name__.lower(): kind for kind in get_args(Event)}
LARGEST_NUMBER = 1_000_000
ANNOTATIONS = {"type", "seq", "by", "at"}  # These keys accompany an event but are not part of it.


class Snapshot(TypedDict):
    """A game's `State` as it is stored and sent. Seats are named by their letters."""

    finished: bool
    players: dict[str, str]
    stacks: dict[str, int]
    cards_left: dict[str, int] | None
    next: str | None
    revealer: str | None
    duel: list[str]
    choice: list[str]
    places: dict[str, int] | None
    forfeits: list[str]
    ending: str | None


def event_to_json(event: Event) -> Json:
    values = asdict(event)
    given = {field.name: values[field.name] for field in fields(event) if values[field.name] != field.default}
    return _as_plain_json({"type": type(event).__name__.lower(), **given})


def event_from_json(data: object) -> Event:
    if not isinstance(data, dict):
        raise Refusal("bad_event", _("an event must be a JSON object"))
    name = data.get("type")
    if not isinstance(name, str) or name not in EVENT_TYPES:
        raise _invalid_value("type", name, ", ".join(EVENT_TYPES))
    kind = EVENT_TYPES[name]
    given = {key: value for key, value in data.items() if key not in ANNOTATIONS and value is not None}
    _check_fields(kind, given)
    readers = {**READERS, "reason": _one_of(Mistake if kind is Penalty else Ending)}
    event = kind(**{key: readers[key](key, value) for key, value in given.items()})
    if isinstance(event, Reveal):
        _check_reveal(event)
    return event


def state_to_json(state: State) -> Snapshot:
    """Convert a state to JSON. It must not be waiting for a verdict, because the verdict is not stored."""
    shown = {key: value for key, value in vars(state).items() if key not in ("verdict", "counted")}
    return cast(Snapshot, _as_plain_json({"finished": state.finished, "cards_left": state.cards_left, **shown}))


def _with_seat_keys(values: Mapping[str, Value]) -> dict[Seat, Value]:
    return {seat: values[seat] for seat in Seat if seat in values}


def state_from_json(data: Snapshot) -> State:
    return State(
        players=_with_seat_keys(data["players"]),
        stacks=_with_seat_keys(data["stacks"]),
        next=Seat(data["next"]) if data["next"] else None,
        revealer=Seat(data["revealer"]) if data["revealer"] else None,
        duel=tuple(map(Seat, data["duel"])),
        choice=tuple(map(Seat, data["choice"])),
        places=_with_seat_keys(data["places"]) if data["places"] else None,
        forfeits=tuple(map(Seat, data["forfeits"])),
        ending=Ending(data["ending"]) if data["ending"] else None,
        counted=data["cards_left"] is not None,
    )


def _as_plain_json(data: Json) -> Json:
    """Turn enums into strings and tuples into lists, so that the value equals its stored copy."""
    plain: Json = json.loads(json.dumps(data))
    return plain


def _check_fields(kind: type[Event] | type[Card], given: Mapping[str, object]) -> None:
    name = kind.__name__.lower()
    if unknown := given.keys() - {field.name for field in fields(kind)}:
        raise Refusal("bad_event", _('a %(type)s has no field "%(field)s"'), type=name, field=min(unknown)[:40])
    for field in fields(kind):
        if field.default is MISSING and field.name not in given:
            raise Refusal("bad_event", _('a %(type)s needs the field "%(field)s"'), type=name, field=field.name)


def _check_reveal(reveal: Reveal) -> None:
    if reveal.card is None and reveal.live is None:
        raise Refusal("bad_event", _('a reveal needs "card" or "live"'))
    if reveal.card and reveal.live is not None and reveal.live != reveal.card.live:
        raise Refusal("bad_event", _('"live" does not agree with "card"'))


def _invalid_value(field: str, value: object, expected: str) -> Refusal:
    shown = json.dumps(value, ensure_ascii=False)[:40]
    message = _('"%(field)s" cannot be %(value)s; expected %(expected)s')
    return Refusal("bad_event", message, field=field, value=shown, expected=expected)


def _one_of(members: type[Member]) -> Callable[[str, object], Member]:
    def read(field: str, value: object) -> Member:
        if not isinstance(value, str) or value not in tuple(members):
            raise _invalid_value(field, value, ", ".join(members))
        return members(value)

    return read


def _some_of(members: type[Member]) -> Callable[[str, object], tuple[Member, ...]]:
    def read(field: str, value: object) -> tuple[Member, ...]:
        if not isinstance(value, list):
            raise _invalid_value(field, value, "[…]")
        chosen = {_one_of(members)(field, item) for item in value}
        if len(chosen) < len(value):
            raise Refusal("bad_event", _('"%(field)s" names something twice'), field=field)
        return tuple(member for member in members if member in chosen)

    return read


def _by_seat(read_value: Callable[[str, object], Value]) -> Callable[[str, object], dict[Seat, Value]]:
    def read(field: str, value: object) -> dict[Seat, Value]:
        if not isinstance(value, dict):
            raise _invalid_value(field, value, '{"N": …}')
        return {_one_of(Seat)(field, seat): read_value(field, item) for seat, item in value.items()}

    return read


def _read_count(field: str, value: object) -> int:
    count = int(value) if isinstance(value, float) and value.is_integer() else value
    if type(count) is not int or not 0 <= count <= LARGEST_NUMBER:
        raise _invalid_value(field, value, "0, 1, 2…")
    return count


def _read_bool(field: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise _invalid_value(field, value, "true, false")
    return value


def _read_string(field: str, value: object) -> str:
    if not isinstance(value, str):
        raise _invalid_value(field, value, '"…"')
    return value


def _read_card(field: str, value: object) -> Card:
    if not isinstance(value, dict):
        raise _invalid_value(field, value, '{"grip": …}')
    _check_fields(Card, value)
    return Card(**{part: _one_of(Colour)(part, colour) for part, colour in value.items()})


READERS: dict[str, Callable[[str, object], Any]] = {
    **dict.fromkeys(("seat", "first", "next", "winner"), _one_of(Seat)),
    **dict.fromkeys(("cards_left", "places"), _by_seat(_read_count)),
    **dict.fromkeys(("format", "to"), _read_count),
    "players": _by_seat(_read_string),
    "card": _read_card,
    "live": _some_of(Direction),
    "forfeits": _some_of(Seat),
    "wrong_hand": _read_bool,
}
