"""Where a circuit's leagues stand, which tells whether anything computed from them is out of date."""

from dataclasses import dataclass
from hashlib import sha256

from django.db.models import Q, Sum

from tournaments.models import CircuitMember, League


@dataclass(frozen=True)
class CircuitVersion:
    """The two numbers only rise for as long as the leagues stay the same."""

    leagues: tuple[str, ...]
    revision: int  # It rises with every change.
    everybody_revision: int  # It leaves out routine results, which may lag.

    @property
    def digest(self) -> str:
        return sha256(ascii((self.leagues, self.everybody_revision)).encode()).hexdigest()


def version_of(circuit_id: str) -> CircuitVersion:
    members = CircuitMember.objects.filter(circuit=circuit_id).values("league")
    leagues = League.objects.filter(Q(pk=circuit_id) | Q(pk__in=members)).annotate(
        nights=Sum("tournaments__revision", default=0), urgent=Sum("tournaments__everybody_revision", default=0)
    )
    rows = list(leagues.order_by("pk").values("pk", "revision", "nights", "urgent"))
    return CircuitVersion(
        tuple(row["pk"] for row in rows),
        sum(row["revision"] + row["nights"] for row in rows),
        sum(row["revision"] + row["urgent"] for row in rows),
    )
