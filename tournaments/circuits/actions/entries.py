"""Entering and removing the players of a circuit's final. Callers hold the circuit's lock."""

from collections.abc import Sequence

from tournaments.accounts.actor import Actor
from tournaments.actions.locking import locked_tournament
from tournaments.actions.registration import entries, rulings
from tournaments.circuits.actions import finalists
from tournaments.circuits.queries.ranking import Ranking, Row
from tournaments.events.emit import emit
from tournaments.events.registration import Dropped, Entered, Rejoined
from tournaments.events.rounds import DrawDiscarded
from tournaments.leagues.actions.finals import seeds_of
from tournaments.models import Circuit, Entry, Finalist, Tournament


def change_players(
    actor: Actor, circuit: Circuit, ranking: Ranking, leaving: Sequence[Finalist], coming: Sequence[Row]
) -> None:
    """Take `leaving` out of the final, enter those of `coming` who have no place, and seed all by the ranking.

    Anybody whom the organiser entered by hand stays.
    """
    assert circuit.final_id
    with locked_tournament(circuit.final_id) as final:
        if final.begun:  # Its first round was published while the ranking was read.
            return
        known = finalists.by_row(circuit, ranking)
        new = [row for row in coming if not (row.id in known and known[row.id].has_place)]
        for finalist in leaving:
            _remove(actor, final, finalist)
        for row in new:
            _enter(actor, final, known.get(row.id) or finalists.create(circuit, row))
        if leaving or new:
            _discard_draft(actor, final)
        _seed(actor, circuit, final, ranking)


def _remove(actor: Actor, final: Tournament, finalist: Finalist) -> None:
    """Somebody who has paid is dropped instead, so that the desk still sees their money."""
    Finalist.objects.filter(pk=finalist.pk).update(has_place=False)
    entry = final.entries.filter(player=finalist.player_id).first()
    if entry is None or entry.status == Entry.Status.DISQUALIFIED:
        return
    _discard_draft(actor, final)
    if not entry.paid:
        entries.delete_entry(actor, entry)
    elif entry.status != Entry.Status.DROPPED:
        entry.seed = None
        entries.set_status(actor, entry, Entry.Status.DROPPED, Dropped)


def _enter(actor: Actor, final: Tournament, finalist: Finalist) -> None:
    assert finalist.player
    Finalist.objects.filter(pk=finalist.pk).update(has_place=True)
    entry = final.entries.filter(player=finalist.player).first()
    if entry is None:
        (entry,) = entries.create(final, [finalist.player], present=False)
        emit(actor, final, Entered(players=[entry.pk]))
    elif entry.status == Entry.Status.DROPPED:
        entries.set_status(actor, entry, Entry.Status.ACTIVE, Rejoined)


def _discard_draft(actor: Actor, final: Tournament) -> None:
    """A draft was drawn for other players or other seeds."""
    for draft in final.rounds.all():
        draft.delete()
        emit(actor, final, DrawDiscarded(round=draft.number))


def _seed(actor: Actor, circuit: Circuit, final: Tournament, ranking: Ranking) -> None:
    row_of = ranking.rows_by_record()
    ranks = {
        finalist.player_id: row_of[finalist.source_id].rank if finalist.source_id in row_of else len(row_of) + 1
        for finalist in circuit.finalists.filter(has_place=True).exclude(player=None)
    }
    placed = sorted(final.entries.filter(player__in=ranks), key=lambda entry: ranks[entry.player_id])
    seeds = seeds_of(placed)
    if any(entry.seed != seeds[entry.pk] for entry in placed):
        _discard_draft(actor, final)
        rulings.store_seeds(actor, final, seeds)
