"""The event store. Callers hold a transaction, so that whatever follows from an event commits with it."""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import IntegrityError
from django.utils.translation import gettext_noop as _

from gameplay import live
from gameplay.models import Game, LoggedEvent
from gameplay.rules.codec import Json, event_from_json, event_to_json, state_to_json
from gameplay.rules.events import FORMAT, Retract, Start
from gameplay.rules.log import Step, replay
from gameplay.rules.play import Play, advance, observe
from gameplay.rules.refusal import Conflict, Refusal
from gameplay.rules.seats import Seat


@dataclass(frozen=True)
class Command:
    """A client's request to log `events`, kept as sent. `after` is the number of the last event that it saw."""

    id: UUID
    after: int
    events: Sequence[object]

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(vars(self), sort_keys=True, default=str).encode()).hexdigest()


def topic(game_id: str) -> str:
    return f"game.{game_id}"


def create_games(tables: Iterable[tuple[Mapping[Seat, str], Seat]]) -> list[Game]:
    """Create a game for each pair of (players, first revealer)."""
    starts = [Start(FORMAT, players, first) for players, first in tables]
    games = Game.objects.bulk_create(
        Game(seq=1, snapshot=state_to_json(advance(None, start).state)) for start in starts
    )
    LoggedEvent.objects.bulk_create(
        LoggedEvent(game=game, seq=1, data=event_to_json(start)) for game, start in zip(games, starts, strict=True)
    )
    return games


def lock(game_id: str) -> Game:
    return Game.objects.select_for_update().get(pk=game_id)


def find_duplicate(game: Game, command: Command) -> Play | None:
    """If this command was logged before, return the game as it stood just afterwards. Otherwise return None.

    A command that follows the latest event cannot have been logged, so it needs no query.
    """
    if command.after == game.seq:
        return None
    logged = game.events.filter(command=command.id).first()
    if logged is None:
        return None
    if logged.digest != command.digest:
        raise id_reused()
    return steps(game)[logged.seq - 1].play


def check_unused(game: Game, command_id: UUID) -> None:
    if game.events.filter(command=command_id).exists():
        raise id_reused()


def id_reused() -> Conflict:
    return Conflict("id_reused", _("This id was already used for something else."))


def append(game: Game, command: Command, by: str) -> Play:
    """Log all of a new command's events, or none. `game` must be locked, and is updated in place."""
    if command.after != game.seq:
        refusal = Conflict("stale", _("Somebody else has entered something for this table meanwhile."))
        raise refusal.with_facts(**backlog(game, command.after))
    try:
        observations = [event_from_json(data) for data in command.events]
        needs_past = any(isinstance(event, Retract) for event in observations)
        play, events = observe(steps(game)[-1].play if needs_past else Play(game.seq, game.state), observations)
    except Refusal:
        check_unused(game, command.id)
        raise
    rows = [
        LoggedEvent(game=game, seq=seq, data=event_to_json(event), by=by)
        for seq, event in enumerate(events, start=game.seq + 1)
    ]
    rows[-1].command, rows[-1].digest = command.id, command.digest
    try:
        LoggedEvent.objects.bulk_create(rows)
    except IntegrityError:
        raise id_reused() from None
    save_head(game, play)
    return play


def save_head(game: Game, play: Play) -> None:
    game.seq, game.snapshot = play.seq, state_to_json(play.state)
    game.save(update_fields=["seq", "snapshot"])
    live.announce(topic(game.id))


def steps(game: Game) -> list[Step]:
    return replay(game.events.values_list("data", flat=True))


def backlog(game: Game, after: int) -> Json:
    """Return what a client that has seen `after` events is missing. Events newer than `game` are left for later."""
    events = game.events.filter(seq__gt=min(after, game.seq), seq__lte=game.seq)
    return {"seq": game.seq, "events": [event.as_json() for event in events], "state": game.snapshot}


def delete_games(ids: Collection[str]) -> None:
    """Delete games and their logs. The games go first, because the triggers protect a game's events until then."""
    Game.objects.filter(pk__in=ids).delete()
    LoggedEvent.objects.filter(game_id__in=ids).delete()
