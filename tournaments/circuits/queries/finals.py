"""A circuit's final: who may decline a place in it, and whether it still matches the ranking."""

from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import has_claimed, leagues_of, organises
from tournaments.circuits.queries.ranking import Ranking, Row
from tournaments.models import Circuit, Tournament


def rows_in_care_of(actor: Actor, circuit: Circuit, ranking: Ranking) -> list[Row]:
    """Return the rows that an actor may decline for: their own, their league's, or all if they run the circuit."""
    if actor.user is None:
        return []
    organised = set(leagues_of(actor.user).values_list("pk", flat=True))
    return [
        row
        for row in ranking.rows
        if organised & {circuit.pk, *(record.league_id for record in row.shown_records)}
        or any(has_claimed(actor, record) for record in row.records)
    ]


def final_shown_to(actor: Actor, circuit: Circuit) -> Tournament | None:
    """Return the final, unless it is more hidden than the circuit and the actor is not an organiser."""
    final, league = circuit.final, circuit.league
    return final if final and (final.visibility in league.counted or organises(actor, league)) else None


def is_open(final: Tournament | None) -> bool:
    """Whether there is a final whose players can still change."""
    return final is not None and not (final.begun or final.cancelled)


def is_outdated(circuit: Circuit, ranking: Ranking) -> bool:
    """Whether filling the final again would change who plays in it."""
    if not is_open(circuit.final):
        return False
    row_of = ranking.rows_by_record()
    sources = circuit.finalists.filter(has_place=True).values_list("source", flat=True)
    entered = [row_of[source].id if source in row_of else "" for source in sources]
    return sorted(entered) != sorted(row.id for row in ranking.qualified)
