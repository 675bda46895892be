"""Moving players in a draft, or between published tables that have not started."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_noop as _

from gameplay.ids import new_id
from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import Actor
from tournaments.actions.door import editing_round, note
from tournaments.actions.entries import mark_absence
from tournaments.actions.matches import give_byes, seat_tables, update_status
from tournaments.actions.rounds import count_down_if_finished
from tournaments.models import Match, MatchGame, Round
from tournaments.queries.records import tables_by_round

Layout = dict[int | None, list[str]]  # table → entries in seat order; the byes are at None


def swap(actor: Actor, round_: Round, one: str, other: str) -> None:
    """Exchange two players' places. Either may have a bye, or no seat at all."""
    with _rearranging(actor, round_) as (round_, layout):
        if one == other or not any(one in entries or other in entries for entries in layout.values()):
            raise Refusal("bad_swap", _("Choose two different players, at least one of them in this round."))
        for entries in layout.values():
            entries[:] = [{one: other, other: one}.get(entry, entry) for entry in entries]
        note(actor, round_.tournament, "swapped", players=[one, other], round=round_.number)


def seat(actor: Actor, round_: Round, entry: str, table: int) -> None:
    """Add a player to a table that has room. At a new table they join whoever has a bye."""
    with _rearranging(actor, round_) as (round_, layout):
        _lift(layout, entry)
        if table not in layout:
            if not layout[None]:
                raise Refusal("unknown_table", _("There is no table %(table)s."), table=table)
            layout[table] = [layout[None].pop()]
        if len(layout[table]) >= round_.stage.table_size:
            raise Conflict("table_full", _("Table %(table)s is full. Swap two players instead."), table=table)
        layout[table].append(entry)
        note(actor, round_.tournament, "seated", players=[entry], table=table, round=round_.number)


def unseat(actor: Actor, round_: Round, entry: str) -> None:
    """Shrink a player's table. An opponent who is left alone gets a bye."""
    with _rearranging(actor, round_) as (round_, layout):
        if not any(entry in entries for entries in layout.values()):
            raise Refusal("not_seated", _("That player is not in this round."))
        _lift(layout, entry)
        note(actor, round_.tournament, "unseated", players=[entry], round=round_.number)


def _lift(layout: Layout, entry: str) -> None:
    for entries in layout.values():
        if entry in entries:
            entries.remove(entry)


@contextmanager
def _rearranging(actor: Actor, round_: Round) -> Iterator[tuple[Round, Layout]]:
    """Yields the round's layout to edit, then stores the tables that differ."""
    with editing_round(actor, round_) as round_:
        if round_.status not in (Round.Status.DRAFT, Round.Status.PUBLISHED):
            raise Conflict("round_closed", _("Seats can be changed only in a draft or a round in play."))
        before: Layout = {None: [], **tables_by_round(round_.slots.all())[round_.number]}
        after = {table: list(entries) for table, entries in before.items()}
        yield round_, after
        for table, entries in after.items():
            if table and len(entries) == 1:
                after[None].append(entries.pop())
        _note_absences(round_, before, after)
        _replace(round_, {table: entries for table, entries in after.items() if entries != before.get(table)})
        update_status(round_)
        count_down_if_finished(round_)


def _note_absences(round_: Round, before: Layout, after: Layout) -> None:
    """Whoever is taken out sits this round out; whoever is put in must be an active entry."""
    were, are = ({entry for entries in layout.values() for entry in entries} for layout in (before, after))
    moved = round_.tournament.entries.in_bulk(were ^ are)
    if not all(entry in moved and moved[entry].active for entry in are - were):
        raise Refusal("not_playing", _("Only a player who is entered and has not dropped can be seated."))
    for entry in moved.values():
        mark_absence(entry, round_.number, out=entry.pk in were and entry.active)


def _replace(round_: Round, changes: Layout) -> None:
    tables = {table: entries for table, entries in changes.items() if table}
    old = round_.matches.filter(table__in=tables)
    if started := MatchGame.objects.filter(match__in=old, game__seq__gt=1).first():
        raise Conflict(
            "table_started", _("Table %(table)s has started, so it stays as it is."), table=started.table
        )
    ids = dict(old.values_list("table", "pk"))
    old.delete()
    if None in changes:
        round_.slots.filter(match=None).delete()
        give_byes(round_, changes[None])
    fresh = {
        Match(pk=ids.get(table) or new_id(), round=round_, table=table): entries
        for table, entries in tables.items()
        if entries
    }
    seat_tables(round_, fresh)
