"""What circuits hold about one player, for the download of their data."""

from django.db.models import Q

from gameplay.rules.codec import Json
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import has_claimed
from tournaments.circuits.queries.ranking import cached_ranking
from tournaments.models import Circuit, CircuitLink, Finalist, Player


def circuit_data(actor: Actor, player: Player) -> list[Json]:
    """Return each circuit's links, declined place and place in the final. No other league's record is named.

    Only the player is told of a circuit that ranks them under a hidden name, since these facts would lead to it.
    """
    links = CircuitLink.objects.filter(Q(one=player) | Q(other=player))
    finalists, declined = Finalist.objects.filter(source=player), player.declined_circuits.all()
    holding = Q(pk__in=links.values("circuit")) | Q(pk__in=finalists.values("circuit")) | Q(pk__in=declined)
    return [
        {
            "name": circuit.league.name,
            "links": list(links.filter(circuit=circuit).values("same", "created_at")),
            "declined": circuit in declined,
            "in_final": finalists.filter(circuit=circuit, has_place=True).exists(),
        }
        for circuit in Circuit.objects.filter(holding).select_related("league").order_by("league__created_at")
        if has_claimed(actor, player) or not _under_hidden_name(circuit, player)
    ]


def _under_hidden_name(circuit: Circuit, player: Player) -> bool:
    row = cached_ranking(circuit).rows_by_record().get(player.pk)
    return row is not None and player not in row.shown_records
