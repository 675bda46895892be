"""Filling a circuit's final, and passing down the places that are declined."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Unpack

from django.db import transaction
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import SERVICE, Actor
from tournaments.accounts.permissions import Forbidden, organises, require_user
from tournaments.actions.locking import lock, locked_league
from tournaments.circuits.actions import finalists
from tournaments.circuits.actions.circuits import editing_circuit
from tournaments.circuits.actions.entries import change_players
from tournaments.circuits.queries.finals import is_open, rows_in_care_of
from tournaments.circuits.queries.members import read_results
from tournaments.circuits.queries.ranking import Ranking, Row, ranking_of
from tournaments.circuits.queries.versions import version_of
from tournaments.events.circuits import DeclineUndone, PlaceDeclined
from tournaments.events.leagues import log_league_event
from tournaments.leagues.actions import finals
from tournaments.models import Circuit, Entry, Finalist, League, Tournament
from tournaments.models.settings import TournamentSettings


def fill(
    actor: Actor, circuit: Circuit, stage: Mapping[str, Any] | None = None, **settings: Unpack[TournamentSettings]
) -> Tournament:
    """Enter those who qualify, seeded by the ranking, in a final that is created if there is none.

    Until the final begins, filling it again makes it follow the ranking. After that it changes nothing.
    """
    with editing_circuit(actor, circuit) as circuit:
        if circuit.final and circuit.final.begun:
            return circuit.final
        if circuit.final and circuit.final.cancelled:
            raise Conflict("final_cancelled", _("The final is cancelled. Take that back, or delete it, first."))
        _catch_up(circuit)
        ranking = _settled_ranking(circuit)
        if len(ranking.qualified) < 2:
            raise Conflict("too_few_players", _("A final needs at least 2 players who qualify."))
        if circuit.final is None:
            circuit.final = finals.create(actor, circuit.league, None, stage, settings)
            circuit.save(update_fields=["final"])
        known, qualified = finalists.by_row(circuit, ranking), ranking.qualified
        staying = [known[row.id].pk for row in qualified if row.id in known]
        leaving = list(circuit.finalists.filter(has_place=True).exclude(pk__in=staying))
        change_players(actor, circuit, ranking, leaving, qualified)
        return circuit.final


def _settled_ranking(circuit: Circuit) -> Ranking:
    """Return the ranking with every result counted, or refuse while a night is in play.

    It stores no standings, since a member's nights may be locked only under that league's own lock.
    """
    ranking = ranking_of(circuit, partial(read_results, recount=True))
    finals.check_nights_over(night.tournament for night in ranking.nights if night.weight)
    return ranking


def decline(actor: Actor, circuit: Circuit, player: str) -> None:
    """Give up a row's place, which goes to the next in line, also in a final that is filled."""
    with locked_league(circuit.pk) as league:
        row = _row_to_answer_for(actor, league.circuit, player)
        if not row.declined:
            league.circuit.declined.add(*row.records)
            log_league_event(_as_logged(actor, league), league.pk, PlaceDeclined())
            _catch_up(league.circuit)


def undo_decline(actor: Actor, circuit: Circuit, player: str) -> None:
    """Take a declined place back. In a final that is filled, whoever was given it loses it again."""
    with locked_league(circuit.pk) as league:
        circuit = league.circuit
        _catch_up(circuit)
        row = _row_to_answer_for(actor, circuit, player)
        if not row.declined:
            return
        before = {each.id for each in ranking_of(circuit).qualified}
        circuit.declined.remove(*row.records)
        log_league_event(_as_logged(actor, league), league.pk, DeclineUndone())
        ranking = ranking_of(circuit)
        qualified = {each.id: each for each in ranking.qualified}
        if is_open(circuit.final) and row.id in qualified:
            known = finalists.by_row(circuit, ranking)
            displaced = [known[row_id] for row_id in before - qualified.keys() if row_id in known]
            change_players(SERVICE, circuit, ranking, displaced, [qualified[row.id]])


def _row_to_answer_for(actor: Actor, circuit: Circuit, row_id: str) -> Row:
    require_user(actor)
    row = next((each for each in rows_in_care_of(actor, circuit, ranking_of(circuit)) if each.id == row_id), None)
    if row is None and organises(actor, circuit.league):
        raise Conflict("unknown_player", _("This player is not in the ranking."))
    if row is None:
        raise Forbidden("not_your_place", _("Only the player or their organisers can answer for this place."))
    if circuit.final_id and lock(circuit.final_id).begun:
        raise Conflict("final_begun", _("The final has begun, so its places no longer change."))
    return row


def _as_logged(actor: Actor, league: League) -> Actor:
    """Keep the usernames of players and of other leagues' staff out of the circuit's history."""
    return actor if organises(actor, league) else SERVICE


def update_finalists(circuit_id: str) -> None:
    """Follow what has changed in a circuit's leagues and at its final's desk."""
    with transaction.atomic():
        # `locked_league` would raise the revision, and so ask for this task again.
        circuit = League.objects.select_for_update(no_key=True).get(pk=circuit_id).circuit
        digest = version_of(circuit_id).digest
        if digest != circuit.followed or finalists.to_erase().filter(circuit=circuit).exists():
            _catch_up(circuit)
            Circuit.objects.filter(pk=circuit_id).update(followed=digest)


def outdated_circuits() -> set[str]:
    """Return the ids of the circuits for which `update_finalists` has work to do."""
    filled = Circuit.objects.filter(pk__in=Finalist.objects.values("circuit")).values_list("pk", "followed")
    changed = {circuit_id for circuit_id, followed in filled if version_of(circuit_id).digest != followed}
    return changed | set(finalists.to_erase().values_list("circuit", flat=True))


def _catch_up(circuit: Circuit) -> None:
    """Update the finalists' names, and pass down each place that has been given up.

    Nobody else loses a place here. After a correction, the organiser decides whether to fill the final again.
    """
    if not circuit.finalists.exists():
        return
    ranking = ranking_of(circuit)
    if circuit.final_id:
        lock(circuit.final_id)  # Its desk also locks it before the record of a finalist.
    finalists.follow_sources(circuit, ranking)
    if circuit.final is None:
        circuit.finalists.update(has_place=False)
    elif is_open(circuit.final) and (leavers := _leavers(circuit, ranking)):
        with locked_league(circuit.pk):
            _pass_down(circuit, ranking, leavers)


def _leavers(circuit: Circuit, ranking: Ranking) -> list[Finalist]:
    """Return the finalists who have declined, or have left the final by its own pages or its desk."""
    entered = Entry.objects.filter(tournament=circuit.final, status__in=(Entry.Status.ACTIVE, *Entry.ABSENT))
    staying = set(entered.values_list("player", flat=True))
    declined = {record.pk for row in ranking.rows if row.declined for record in row.records}
    placed = circuit.finalists.filter(has_place=True)
    return [each for each in placed if each.player_id not in staying or each.source_id in declined]


def _pass_down(circuit: Circuit, before: Ranking, leavers: list[Finalist]) -> None:
    """Give each leaver's place to the next in line. Leaving counts as declining, unless they were entered twice."""
    others = circuit.finalists.filter(has_place=True).exclude(pk__in=[each.pk for each in leavers])
    row_of = before.rows_by_record()
    staying = {row_of[each.source_id].id for each in others if each.source_id in row_of}
    gone = [row_of[each.source_id] for each in leavers if each.source_id in row_of]
    circuit.declined.add(*(record for row in gone if row.id not in staying for record in row.records))
    ranking = ranking_of(circuit)
    next_in_line = [row for row in ranking.qualified if row.id not in staying]
    change_players(SERVICE, circuit, ranking, leavers, next_in_line[: len(leavers)])
