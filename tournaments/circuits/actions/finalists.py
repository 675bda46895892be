"""The finalists' records in a circuit's own league. Callers hold the circuit's lock.

Such a record has only the name that the ranking shows, and follows it, so the final's staff learn nothing hidden.
"""

from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from tournaments.accounts.actor import SERVICE
from tournaments.actions.registration import erasure, players
from tournaments.circuits.queries.members import is_shown
from tournaments.circuits.queries.ranking import Ranking, Row
from tournaments.formats.limits import MAX_LENGTH
from tournaments.models import Circuit, Finalist, Player


def by_row(circuit: Circuit, ranking: Ranking) -> dict[str, Finalist]:
    """Return the finalists by the id of their row. Of two who have become one row, it is the one with a place."""
    row_of = ranking.rows_by_record()
    finalists = circuit.finalists.filter(player__erased=False).select_related("player").order_by("has_place", "-pk")
    return {row_of[each.source_id].id: each for each in finalists if each.source_id in row_of}


def create(circuit: Circuit, row: Row) -> Finalist:
    name = row.name[: MAX_LENGTH["name"]]
    player = Player.objects.create(**circuit.league.directory, name=name)
    return circuit.finalists.create(
        source_id=row.records[0].pk, player=player, account_id=_account(row), name=name, known_as=[name]
    )


def _account(row: Row) -> str | None:
    return next((record.account_id for record in row.records if record.account_id), None)


def to_erase() -> QuerySet[Finalist]:
    """Return the finalists who were erased in their league, which may have left the circuit, and not yet here."""
    return Finalist.objects.filter(source__erased=True, player__erased=False)


def follow_sources(circuit: Circuit, ranking: Ranking) -> None:
    """Copy each finalist's public name and account, and erase those who were erased in their league."""
    row_of = ranking.rows_by_record()
    for finalist in circuit.finalists.select_related("source__league", "player"):
        source, player = finalist.source, finalist.player
        if player and not player.erased and source and source.erased:
            _erase(finalist, player)
            player = None
        if player is None or player.erased:
            circuit.finalists.filter(pk=finalist.pk).update(name="", known_as=[], account=None)
        elif row := row_of.get(finalist.source_id):
            _copy(finalist, player, row.name, _account(row))
        elif source and is_shown(circuit, source):
            _copy(finalist, player, source.shown.name, source.account_id)
        else:
            with translation.override(player.language):
                _copy(finalist, player, _("Hidden player"), source.account_id if source else None, hidden=True)


def _erase(finalist: Finalist, player: Player) -> None:
    """Have the erasure look for the names under which the final knew them, and not for "Hidden player"."""
    player.other_names += finalist.known_as
    if player.name == finalist.name:
        player.name = ""
    erasure.remove_personal_data(SERVICE, player)


def _copy(finalist: Finalist, player: Player, name: str, account_id: str | None, *, hidden: bool = False) -> None:
    """A name that the final's desk has corrected stays, until the league's changes."""
    name = name[: MAX_LENGTH["name"]]
    if (name, account_id) == (finalist.name, finalist.account_id):
        return
    if name != finalist.name:
        Player.objects.filter(pk=player.pk).update(name=name, other_names=[], first_name="")
    known_as = finalist.known_as if hidden else sorted({*finalist.known_as, name})
    Finalist.objects.filter(pk=finalist.pk).update(name=name, known_as=known_as, account=account_id)
    players.refresh_pages_of([player])
