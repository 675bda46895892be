"""Starting a circuit, and setting its rules and the weights of its nights."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from typing import Unpack

from django.db import transaction
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import Actor
from tournaments.actions.changes import assign
from tournaments.actions.locking import editing_league
from tournaments.circuits.queries.ranking import ranking_of
from tournaments.events.circuits import NightWeighted
from tournaments.events.leagues import LeagueConfigured, log_league_event, loggable
from tournaments.leagues.actions import leagues
from tournaments.leagues.actions.seasons import RankingSettings, check_ranking_rules
from tournaments.models import Circuit


class CircuitSettings(RankingSettings, total=False):
    first_day: date | None
    last_day: date | None
    min_players: int
    full_field: int | None
    league_places: int
    ranking_places: int


@contextmanager
def editing_circuit(actor: Actor, circuit: Circuit) -> Iterator[Circuit]:
    """Lock a circuit for one of its organisers, and yield a fresh copy."""
    with editing_league(actor, circuit.pk) as league:
        yield league.circuit


@transaction.atomic
def create(actor: Actor, league: leagues.LeagueSettings, **rules: Unpack[CircuitSettings]) -> Circuit:
    circuit = Circuit(league=leagues.create(actor, **league), **rules)
    _check(circuit)
    circuit.save()
    return circuit


def configure(
    actor: Actor, circuit: Circuit, league: leagues.LeagueSettings | None = None, **rules: Unpack[CircuitSettings]
) -> None:
    with editing_circuit(actor, circuit) as circuit:
        changes = assign(circuit, rules)
        _check(circuit)
        circuit.save()
        if changes:
            log_league_event(actor, circuit.pk, LeagueConfigured(settings=loggable(changes)))
        if league:
            leagues.configure(actor, circuit.league, **league)


def _check(circuit: Circuit) -> None:
    check_ranking_rules(circuit)
    if circuit.first_day and circuit.last_day and circuit.last_day < circuit.first_day:
        raise Refusal("bad_dates", _("The last day is before the first."))


def set_weight(actor: Actor, circuit: Circuit, night: str, weight: Decimal) -> None:
    """Give a night a weight in this circuit alone. `night` is the circuit's id for it."""
    with editing_circuit(actor, circuit) as circuit:
        found = next((each for each in ranking_of(circuit).nights if each.id == night), None)
        if found is None:
            raise Conflict("unknown_night", _("This night is not in the circuit."))
        if found.weight != weight:
            circuit.weights.update_or_create(night_id=found.tournament.pk, defaults={"weight": weight})
            log_league_event(actor, circuit.pk, NightWeighted())
