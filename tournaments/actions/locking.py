"""The locks that actions take, always in one order: the league, the tournament, then a game.

Several tournaments are locked only under their league's lock or, outside a league, in order of id.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from django.db import models, transaction

from gameplay import live
from tournaments.accounts.actor import SERVICE, Actor
from tournaments.accounts.permissions import Role, require
from tournaments.actions.revisions import league_topic, revising
from tournaments.events.emit import emit
from tournaments.events.setup import PagesOutdated
from tournaments.models import League, Round, Tournament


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
def holding(tournament_id: str) -> Iterator[Tournament]:
    """Yields the locked tournament, on which events can be emitted."""
    with transaction.atomic(), revising(lock(tournament_id)) as tournament:
        yield tournament


@contextmanager
def editing(actor: Actor, tournament_id: str) -> Iterator[Tournament]:
    """Like `holding`, for a change that only an organiser may make."""
    with holding(tournament_id) as tournament:
        require(Role.ORGANISER, actor, tournament)
        yield tournament


@contextmanager
def editing_round(actor: Actor, round_: Round) -> Iterator[Round]:
    """Yields the round as it is under the lock."""
    with editing(actor, round_.tournament_id) as tournament:
        yield tournament.rounds.get(pk=round_.pk)


def refresh_later(tournament_ids: Iterable[str]) -> None:
    """For a change that shows on their pages but is not theirs. After the commit, each is locked on its own."""
    for tournament_id in tournament_ids:
        transaction.on_commit(partial(_refresh, tournament_id), robust=True)


def _refresh(tournament_id: str) -> None:
    with suppress(Tournament.DoesNotExist), holding(tournament_id) as tournament:
        emit(SERVICE, tournament, PagesOutdated())
