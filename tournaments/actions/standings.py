"""The work of the standings task."""

from gameplay.rules.codec import Json
from gameplay.snapshots import snapshot
from tournaments.accounts.actor import SERVICE
from tournaments.actions.locking import holding
from tournaments.actions.revisions import compute_standings_soon
from tournaments.events.emit import emit
from tournaments.events.results import StandingsComputed
from tournaments.events.setup import PagesOutdated
from tournaments.models import Stage, Standings, Tournament
from tournaments.queries.standings import fresh_rows


def compute(tournament_id: str, revision: int | None = None) -> None:
    """Bring the standings up to date, outside any lock, unless they already count `revision`."""
    with snapshot():
        seen = Tournament.objects.filter(pk=tournament_id).first()
        if seen is None or seen.standings_revision >= (revision or seen.scores_revision):
            return
        rows = fresh_rows(seen)
    with holding(tournament_id) as tournament:
        if tournament.standings_revision < seen.scores_revision:
            save(tournament, rows, seen.scores_revision)
            if not tournament.standings_current:
                compute_standings_soon(tournament)


def save(tournament: Tournament, rows: dict[Stage | None, list[Json]], revision: int) -> None:
    tournament.standings.all().delete()
    existing = {None, *tournament.stages.only("tournament")}
    Standings.objects.bulk_create(
        Standings(tournament=tournament, stage=stage, rows=rows[stage]) for stage in rows if stage in existing
    )
    tournament.standings_revision = revision
    emit(SERVICE, tournament, StandingsComputed())
    if tournament.status == Tournament.Status.FINISHED:
        emit(SERVICE, tournament, PagesOutdated())  # The podium and everybody's final place must not lag.
