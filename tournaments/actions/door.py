"""What all actions share. Locks are taken in one order: the league, the tournament, then a game.

Several tournaments are locked only under their league's lock or, outside a league, in order of id.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from celery import current_app
from django.db import models, transaction

from gameplay import live
from gameplay.fuse import fuse
from tournaments.accounts.actor import Actor
from tournaments.models import AuditEntry, League, Round, Stage, Tournament
from tournaments.permissions import Role, acting_referee, organises, player_at, require
from tournaments.queries.outlook import outlook_of
from tournaments.queries.stages import games_owed


def topic(tournament_id: str) -> str:
    return f"tournament.{tournament_id}"


def league_topic(league_id: str) -> str:
    return f"league.{league_id}"


@contextmanager
def holding_league(league_id: str) -> Iterator[League]:
    with transaction.atomic():
        league = League.objects.select_for_update(no_key=True).get(pk=league_id)
        yield league
        League.objects.filter(pk=league_id).update(revision=models.F("revision") + 1)
        live.announce(league_topic(league_id))


@contextmanager
def editing_league(actor: Actor, league_id: str) -> Iterator[League]:
    with holding_league(league_id) as league:
        require(Role.ORGANISER, actor, league)
        yield league


def lock(tournament_id: str) -> Tournament:
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)


@contextmanager
def editing(actor: Actor, tournament_id: str, *, scores: bool = True) -> Iterator[Tournament]:
    """An organiser's change. Pass `scores=False` only where standings cannot be affected."""
    with transaction.atomic():
        tournament = lock(tournament_id)
        require(Role.ORGANISER, actor, tournament)
        yield tournament
        changed(tournament, scores=scores)


@contextmanager
def editing_round(actor: Actor, round_: Round, *, scores: bool = True) -> Iterator[Round]:
    """Yields the round as it is under the lock."""
    with editing(actor, round_.tournament_id, scores=scores) as tournament:
        yield tournament.rounds.get(pk=round_.pk)


def changed(tournament: Tournament, *, scores: bool) -> None:
    """Save the locked tournament under a new revision, and tell whoever watches."""
    tournament.revision += 1
    if scores:
        update_progress(tournament)
        tournament.scores_revision = tournament.revision
        after_commit("compute_standings", tournament.pk)
    tournament.save()
    live.announce(topic(tournament.pk))
    if tournament.league_id:
        live.announce(league_topic(tournament.league_id))


def refresh_later(tournament_ids: Iterable[str]) -> None:
    """For a change that shows on their pages but is not theirs. After the commit, each is locked on its own."""

    @transaction.atomic
    def refresh(tournament_id: str) -> None:
        for tournament in Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id):
            changed(tournament, scores=False)

    for tournament_id in tournament_ids:
        transaction.on_commit(partial(refresh, tournament_id), robust=True)


def update_progress(tournament: Tournament) -> None:
    """A round robin lasts until everybody who is still playing has met, so drops and latecomers move its end."""
    outlook = outlook_of(tournament)
    stage, played = outlook.stage, outlook.played_in(outlook.stage)
    if played and stage.format == Stage.Format.ROUND_ROBIN:
        stage.length = max(stage.length or 0, played + 1) if games_owed(stage, tournament) else played
        stage.save(update_fields=["length"])
        if outlook.pending and outlook.pending.stage != outlook.next_stage:
            outlook.pending.delete()
    tournament.status = outlook.status


def after_commit(task: str, *args: object) -> None:
    """Queue a task. If the message is lost or the broker is down, the next tick finds the work."""

    def send() -> None:
        current_app.signature(f"tournaments.tasks.{task}", args).apply_async(retry=False)

    transaction.on_commit(lambda: fuse.attempt(send), robust=True)


def note(actor: Actor, tournament: Tournament, action: str, reason: str = "", **details: object) -> None:
    """Add to the audit trail."""
    referee = acting_referee(actor, tournament)
    user = actor.user if organises(actor, tournament) else None
    player = None if user or referee else player_at(actor, tournament)
    who = {"user": user, "referee": referee, "player": player.pk if player else ""}
    AuditEntry.objects.create(tournament=tournament, action=action, reason=reason, details=details, **who)


def assign(record: models.Model, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Returns those that differed, for the audit trail."""
    changes = {name: value for name, value in settings.items() if getattr(record, name) != value}
    for name, value in changes.items():
        setattr(record, name, value)
    return changes
