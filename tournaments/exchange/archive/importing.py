"""Making a tournament from a file. It is read and checked in full before anything is written.

SQLite has one writer, so a large file is stored in short transactions, between which other tournaments get their
turn. The tournament stays hidden until the last one.
"""

import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import count, islice
from operator import call
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from gameplay import store
from gameplay.models import Game, LoggedEvent
from gameplay.rules.codec import Json
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import require_may_start_events
from tournaments.actions.results import standings
from tournaments.actions.revisions import revising
from tournaments.actions.rounds import brackets
from tournaments.actions.rounds.matches import slots_at
from tournaments.actions.setup.tournaments import delete_with_games
from tournaments.administration import takedowns
from tournaments.events.emit import emit
from tournaments.events.setup import Imported
from tournaments.exchange.archive import consistency, schema
from tournaments.exchange.archive.faults import Fault
from tournaments.exchange.archive.logs import Log
from tournaments.exchange.archive.schedules import current_inputs_hash
from tournaments.formats.registry import spec_of
from tournaments.formats.stages import bracket_plan
from tournaments.models import (
    Adjustment,
    Entry,
    Match,
    MatchGame,
    Player,
    PlayerWarning,
    RefereeLink,
    Round,
    Slot,
    Stage,
    Tournament,
)
from tournaments.queries.standings import StoredRow, fresh_rows

BATCH = 500  # rows in one transaction
ABANDONED_AFTER = timedelta(hours=1)

Item = TypeVar("Item")


def import_tournament(actor: Actor, data: bytes, once: Callable[[Callable[[], str]], str] = call) -> Tournament:
    """Create a tournament from an exported file.

    `once` wraps the last step for idempotency: it may return the id of an earlier import of the same request instead.
    """
    organiser = require_may_start_events(actor)
    file = _read(data)
    hidden = Tournament(organiser=organiser, importing_since=timezone.now(), **file["tournament"])
    hidden.created_at = min(hidden.created_at, timezone.now())  # A future date would put it first in every list.
    takedowns.apply_to_import(hidden)
    try:
        _store(hidden, file)
        rows = fresh_rows(hidden)
        return Tournament.objects.get(pk=once(lambda: _reveal(actor, hidden, rows)))
    finally:
        _delete_unfinished(Tournament.with_unfinished_imports.filter(pk=hidden.pk))


def _read(data: bytes) -> Json:
    try:
        file = schema.read(schema.parse(data))
        consistency.check(file)
    except Fault as fault:
        raise fault.refusal() from None
    return file


@transaction.atomic
def _reveal(actor: Actor, tournament: Tournament, rows: dict[Stage | None, list[StoredRow]]) -> str:
    """Save the standings and make the imported tournament visible. Returns its id."""
    with revising(tournament):
        emit(actor, tournament, Imported())
    with revising(tournament):
        standings.save(tournament, rows, tournament.scores_revision)
        tournament.importing_since = None
        tournament.resumable_revision = tournament.revision
    return tournament.pk


def delete_abandoned_imports() -> None:
    """Delete the unfinished imports whose process died."""
    _delete_unfinished(Tournament.with_unfinished_imports.filter(importing_since__lt=timezone.now() - ABANDONED_AFTER))


def _delete_unfinished(tournaments: QuerySet[Tournament]) -> None:
    """Delete those of these tournaments that are still being imported.

    It goes a round at a time, because one long transaction would hold up every other writer.
    """
    for tournament in tournaments.exclude(importing_since=None):
        for round_ in tournament.rounds.all():
            with transaction.atomic():
                match_games = tournament.games.filter(match__round=round_)
                games = list(match_games.values_list("pk", flat=True))
                match_games.delete()
                round_.delete()
                store.delete_games(games)
        with transaction.atomic():
            delete_with_games(tournament)


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch


def _bulk_create(rows: Iterable[Any]) -> None:
    """Insert rows of one model, with a transaction for each batch."""
    for batch in _batches(rows):
        type(batch[0]).objects.bulk_create(batch)


def _store(tournament: Tournament, file: Json) -> None:
    with transaction.atomic():
        tournament.save(force_insert=True)
        RefereeLink.objects.create(tournament=tournament)
    _store_entries(tournament, file["entries"], file["apart"])
    stages = [_store_stage(tournament, number, stage) for number, stage in enumerate(file["stages"], start=1)]
    numbers = count(1)
    for stage, given in zip(stages, file["stages"], strict=True):
        for round_ in given["rounds"]:
            _store_round(stage, next(numbers), round_)
    _store_games([_void_game(tournament, **game) for game in file["void_games"]])
    for stage, given in zip(stages, file["stages"], strict=True):
        if tournament.rounds.filter(stage=stage).exists():  # an open bracket discards the next stage's draft
            _resume(stage, holds=bool(given["schedule"] and given["schedule"]["holds"]))
    for line in file["trail"]:
        line.tournament = tournament
    _bulk_create(file["trail"])
    _bulk_create(
        PlayerWarning(tournament=tournament, entry_id=each["entry"], reason=each["reason"], at=each["at"])
        for each in file["warnings"]
    )


def _store_entries(tournament: Tournament, entries: list[Json], apart: list[list[str]]) -> None:
    for batch in _batches(entries):
        players = [Player(**tournament.directory, **entry["player"]) for entry in batch]
        for player in players:
            player.surname_hidden |= tournament.short_names
        fields = ({**entry, "player": player} for entry, player in zip(batch, players, strict=True))
        entered = [Entry(tournament=tournament, **each) for each in fields]
        with transaction.atomic():  # A player is found by their entry, if the import has to be deleted.
            Player.objects.bulk_create(players)
            Entry.objects.bulk_create(entered)
    pair = Entry.apart_from.through
    both_ways = {*map(tuple, apart), *((other, one) for one, other in apart)}
    _bulk_create(pair(from_entry_id=one, to_entry_id=other) for one, other in both_ways)


def _store_stage(tournament: Tournament, number: int, given: Json) -> Stage:
    rules = given["rules"]
    if rules.seeding == Stage.Seeding.RATING:  # there is no league here to have ratings
        rules = replace(rules, seeding=Stage.Seeding.MANUAL.value)
    stage = tournament.stages.create(
        number=number,
        **vars(rules),
        **{name: given[name] for name in ("seeds", "cut", "passed_over")},
        decisions=consistency.decisions_of(given),
        schedule={"terms": "", "rounds": given["schedule"]["rounds"]} if given["schedule"] else {},
        length=_length(given),
    )
    adjustments = (
        Adjustment(stage=stage, entry_id=each["entry"], points=each["points"]) for each in given["adjustments"]
    )
    _bulk_create(adjustments)
    return stage


def _length(stage: Json) -> int | None:
    if not stage["rounds"]:
        return None
    if spec_of(stage["rules"].format).is_bracket:
        return int(bracket_plan(stage["rules"], len(stage["seeds"]))[-1].round)
    return len(stage["schedule"]["rounds"]) if stage["schedule"] else None


def _store_round(stage: Stage, number: int, given: Json) -> None:
    tournament, clock, scale = stage.tournament, given["clock"], stage.tournament.scale
    finished = [bool(consistency.placing_at(table, scale)) for table in given["tables"]]
    queue_open = consistency.has_open_queue(stage.rules, given)
    status = Round.Status.FINISHED if all(finished) and not queue_open else Round.Status.PUBLISHED
    if queue_open:
        tournament.seating_at = timezone.now()
    round_ = tournament.rounds.create(
        stage=stage,
        number=number,
        status=Round.Status.DRAFT if given["draft"] else status,
        seed=given.get("seed", secrets.randbits(31)),
        queued_at=given["drawn_at"],
        clock_ends_at=clock["ends_at"],
        clock_paused_with=None if clock["paused_with"] is None else timedelta(seconds=clock["paused_with"]),
        overtime=clock["overtime"],
    )
    tables = {_match(round_, table, done): table for table, done in zip(given["tables"], finished, strict=True)}
    _store_tables(round_, tables, given["byes"])


def _match(round_: Round, table: Json, finished: bool) -> Match:
    return Match(
        round=round_, finished=finished, online=table.get("online"), **{name: table[name] for name in schema.TABLE}
    )


def _store_tables(round_: Round, tables: dict[Match, Json], byes: list[str]) -> None:
    _bulk_create(tables)
    seats = slots_at(round_, {match: table["seats"] for match, table in tables.items()})
    _bulk_create([*seats, *(Slot(round=round_, entry_id=entry) for entry in byes)])
    _store_games([game for match, table in tables.items() for game in _games_at(match, table["games"])])


def _games_at(match: Match, games: list[Json]) -> Iterator[tuple[MatchGame, Log]]:
    where = {"round_number": match.round.number, "table": match.table, "spot": str(match.spot)}
    for number, game in enumerate(games, start=1):
        match_game = MatchGame(
            game_id=game["id"], tournament=match.round.tournament, match=match, number=number, **where
        )
        yield match_game, game["events"]


def _void_game(tournament: Tournament, id: str, round: int, events: Log, **where: object) -> tuple[MatchGame, Log]:
    return MatchGame(game_id=id, tournament=tournament, round_number=round, **where), events


def _store_games(games: list[tuple[MatchGame, Log]]) -> None:
    """Store games in batches.

    A game and its log share a transaction, so that `verify` never sees one without the other.
    """
    batch: list[tuple[MatchGame, Log]] = []
    events = 0
    for match_game, log in games:
        batch.append((match_game, log))
        events += len(log.events)
        if events >= BATCH:
            _store_logs(batch)
            batch, events = [], 0
    _store_logs(batch)


def _store_logs(games: list[tuple[MatchGame, Log]]) -> None:
    heads = [Game(id=match_game.pk, seq=len(log.events), snapshot=log.snapshot) for match_game, log in games]
    events = [
        LoggedEvent(game_id=match_game.pk, seq=seq, data=data, by=by, at=at)
        for match_game, log in games
        for seq, (data, by, at) in enumerate(log.events, start=1)
    ]
    with transaction.atomic():
        Game.objects.bulk_create(heads)
        LoggedEvent.objects.bulk_create(events)
        MatchGame.objects.bulk_create(match_game for match_game, _log in games)


@transaction.atomic
def _resume(stage: Stage, *, holds: bool) -> None:
    """Restore what a file does not store, so that the stage can go on.

    A bracket's byes and statuses follow from its plan. A schedule that was still valid (`holds`) gets its inputs hash
    computed from the new ids.
    """
    if stage.is_bracket:
        with revising(stage.tournament):
            brackets.advance(stage, stage.tournament)
    elif holds:
        stage.schedule["terms"] = current_inputs_hash(stage, stage.tournament)
        stage.save(update_fields=["schedule"])
