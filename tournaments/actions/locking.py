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
from tournaments.actions.revisions import league_topic, revising, update_finalists_soon
from tournaments.events.emit import emit
from tournaments.events.setup import PagesOutdated
from tournaments.models import League, Round, Tournament


@contextmanager
def locked_league(league_id: str) -> Iterator[League]:
    """Lock a league for one transaction. At the end, raise its revision and tell its live pages."""
    with transaction.atomic():
        league = League.objects.select_for_update(no_key=True).get(pk=league_id)
        yield league
        League.objects.filter(pk=league_id).update(revision=models.F("revision") + 1)
        live.announce(league_topic(league_id))
        update_finalists_soon(league_id)


@contextmanager
def editing_league(actor: Actor, league_id: str) -> Iterator[League]:
    with locked_league(league_id) as league:
        require(Role.ORGANISER, actor, league)
        yield league


def lock(tournament_id: str) -> Tournament:
    return Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)


@contextmanager
def locked_tournament(tournament_id: str) -> Iterator[Tournament]:
    """Lock a tournament for one transaction, and yield a fresh copy on which events can be emitted."""
    with transaction.atomic(), revising(lock(tournament_id)) as tournament:
        yield tournament


@contextmanager
def editing(actor: Actor, tournament_id: str, role: Role = Role.ORGANISER) -> Iterator[Tournament]:
    """Like `locked_tournament`, for a change that needs a role."""
    with locked_tournament(tournament_id) as tournament:
        require(role, actor, tournament)
        yield tournament


@contextmanager
def editing_round(actor: Actor, round_: Round) -> Iterator[Round]:
    """Lock the tournament for an organiser, and yield a fresh copy of the round."""
    with editing(actor, round_.tournament_id) as tournament:
        yield tournament.rounds.get(pk=round_.pk)


def refresh_later(tournament_ids: Iterable[str]) -> None:
    """Mark these tournaments' pages as outdated after the commit, locking one tournament at a time.

    Use it for a change that is made elsewhere but shows on their pages, such as a player's new name.
    """
    for tournament_id in tournament_ids:
        transaction.on_commit(partial(_refresh, tournament_id), robust=True)


def _refresh(tournament_id: str) -> None:
    with suppress(Tournament.DoesNotExist), locked_tournament(tournament_id) as tournament:
        emit(SERVICE, tournament, PagesOutdated())
