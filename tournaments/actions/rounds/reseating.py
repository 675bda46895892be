"""Moving players in a draft, or between published tables that have not started."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Role, require
from tournaments.actions.locking import locked_tournament
from tournaments.actions.registration.entries import mark_round
from tournaments.actions.rounds import brackets, dependents
from tournaments.actions.rounds.matches import new_matches, reseat_tables, set_byes, started, update_status
from tournaments.actions.rounds.rounds import update_countdown
from tournaments.actions.rounds.voiding import keeping_calls
from tournaments.events.emit import emit
from tournaments.events.rounds import Seated, Swapped, Unseated
from tournaments.models import Match, Round
from tournaments.queries.results import tables_by_round
from tournaments.queries.stages import bracket_of, leavers, members

Layout = dict[int | None, list[str]]  # It maps each table to its entry ids in seat order. The byes are under None.


def swap(actor: Actor, round_: Round, one: str, other: str, *, role: Role = Role.ORGANISER) -> None:
    """Exchange two players' places; either may have a bye, or no seat. In a bracket, exchange their seeds."""
    with _editing_seats(actor, round_, role) as round_:
        exchange = {one: other, other: one}
        in_round = round_.slots.filter(entry__in=exchange).count()
        if one == other or in_round < (2 if round_.stage.is_bracket else 1):
            raise Refusal("bad_swap", _("Choose two different players of this round."))
        if round_.stage.is_bracket:
            _check_unstarted(Match.objects.filter(round__stage=round_.stage, slots__entry__in=exchange))
            dependents.refuse_if_started(dependents.substitute(round_.stage, round_.tournament, exchange))
        else:
            with _editing_layout(round_) as layout:
                for entries in layout.values():
                    entries[:] = [exchange.get(entry, entry) for entry in entries]
        emit(actor, round_.tournament, Swapped(players=[one, other], round=round_.number))


def seat(actor: Actor, round_: Round, entry: str, table: int, *, role: Role = Role.ORGANISER) -> None:
    """Add a player to a table that has room. At a new table they join whoever has a bye."""
    with _editing_seats(actor, round_, role) as round_:
        if round_.stage.is_bracket:
            _mark_absent(round_, entry, absent=False)
        else:
            with _editing_layout(round_) as layout:
                if entry not in layout.get(table, ()):
                    _remove_from_layout(layout, entry)
                    _add_to_table(layout, entry, table, round_.stage.table_size)
        emit(actor, round_.tournament, Seated(players=[entry], table=table, round=round_.number))


def unseat(actor: Actor, round_: Round, entry: str, *, role: Role = Role.ORGANISER) -> None:
    """Take a player out of a round. An opponent who is left alone gets a bye."""
    with _editing_seats(actor, round_, role) as round_:
        if not round_.slots.filter(entry=entry).exists():
            raise _not_seated()
        if round_.stage.is_bracket:
            _mark_absent(round_, entry, absent=True)
        else:
            with _editing_layout(round_) as layout:
                _remove_from_layout(layout, entry)
        emit(actor, round_.tournament, Unseated(players=[entry], round=round_.number))


@contextmanager
def _editing_seats(actor: Actor, round_: Round, role: Role) -> Iterator[Round]:
    """Lock the tournament and yield a fresh copy of the round, or refuse if its seats cannot be changed."""
    with locked_tournament(round_.tournament_id) as tournament:
        require(role, actor, tournament)
        round_ = tournament.rounds.get(pk=round_.pk)
        if round_.stage.spec.has_queue:
            raise Conflict("seated_from_queue", _("Open play seats itself. Replace a no-show, or add a game instead."))
        # A walkover can finish a bracket's round, and must be possible to take back.
        reopenable = (
            round_.public and round_.stage.is_bracket and not dependents.next_begun(round_.stage, round_.tournament)
        )
        if round_.status not in (Round.Status.DRAFT, Round.Status.PUBLISHED) and not reopenable:
            raise Conflict("round_closed", _("Seats can be changed only in a draft or a round in play."))
        with keeping_calls(round_):
            yield round_
        update_countdown(round_.tournament, start=round_.public)


def _not_seated() -> Refusal:
    return Refusal("not_seated", _("That player is not in this round."))


def _not_playing() -> Refusal:
    return Refusal("not_playing", _("Only a player who is in this stage and has not dropped can be seated."))


def _mark_absent(round_: Round, entry: str, *, absent: bool) -> None:
    stage, tournament = round_.stage, round_.tournament
    depth = tournament.rounds.filter(stage=stage, number__lte=round_.number).count()
    tables = bracket_of(stage, tournament).values()
    key = next((table.node.key for table in tables if table.node.round == depth and entry in table.slots), None)
    if key is None:
        raise _not_seated()
    if not absent and entry in leavers(tournament):
        raise _not_playing()
    others = [other for other in brackets.absentees(stage, key) if other != entry]
    brackets.decide(stage, "absent", key, [*others, entry] if absent else others)
    dependents.refuse_if_started(dependents.reseat_downstream(stage, tournament))


def _remove_from_layout(layout: Layout, entry: str) -> None:
    for entries in layout.values():
        if entry in entries:
            entries.remove(entry)


def _add_to_table(layout: Layout, entry: str, table: int, table_size: int) -> None:
    if table not in layout:
        if not layout[None]:
            raise Refusal("unknown_table", _("There is no table %(table)s."), table=table)
        layout[table] = [layout[None].pop()]
    if len(layout[table]) >= table_size:
        raise Conflict("table_full", _("Table %(table)s is full. Swap two players instead."), table=table)
    layout[table].append(entry)


@contextmanager
def _editing_layout(round_: Round) -> Iterator[Layout]:
    """Yield the round's layout for editing, then store the tables that differ."""
    before: Layout = {None: [], **tables_by_round(round_.slots.all())[round_.number]}
    after = {table: list(entries) for table, entries in before.items()}
    yield after
    for table, entries in after.items():
        if table and len(entries) == 1:
            after[None].append(entries.pop())
    changes = {table: entries for table, entries in after.items() if table and entries != before.get(table)}
    _update_absences(round_, before, after)
    _check_groups(round_, list(changes.values()))
    old = round_.matches.filter(table__in=changes)
    _check_unstarted(old)
    tables = {match: changes.pop(match.table) for match in old}
    set_byes(round_, ())
    reseat_tables(round_, {**tables, **new_matches(round_, changes)})
    set_byes(round_, after[None])
    update_status(round_)


def _check_unstarted(matches: QuerySet[Match]) -> None:
    if begun := matches.filter(pk__in=started(matches)).first():
        raise dependents.table_started(begun.spot)


def _update_absences(round_: Round, before: Layout, after: Layout) -> None:
    """Mark players who are taken out as sitting this round out, and check that those put in are in the stage."""
    were, are = ({entry for entries in layout.values() for entry in entries} for layout in (before, after))
    if not are - were <= set(members(round_.stage, round_.tournament)) - leavers(round_.tournament):
        raise _not_playing()
    for entry in round_.tournament.entries.filter(pk__in=were ^ are):
        mark_round(entry, "sits_out", round_.number, marked=entry.pk in were and entry.active)


def _check_groups(round_: Round, tables: list[list[str]]) -> None:
    groups = round_.stage.rules.grouped(members(round_.stage, round_.tournament))
    if not all(any(set(table) <= set(group) for group in groups) for table in tables):
        raise Refusal("groups_mixed", _("Players of different groups cannot share a table."))
