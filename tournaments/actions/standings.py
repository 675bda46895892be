"""The work of the standings task."""

from django.db import transaction

from gameplay.rules.codec import Json
from tournaments.actions.door import changed, lock
from tournaments.models import Stage, Standings, Tournament
from tournaments.queries.standings import fresh_rows


def compute(tournament_id: str) -> None:
    """Outside any lock. Of many tasks for a burst of results, most find that there is nothing left to do."""
    seen = Tournament.objects.filter(pk=tournament_id).first()
    if seen is None or seen.standings_current:
        return
    rows = fresh_rows(seen)
    with transaction.atomic():
        tournament = lock(tournament_id)
        if tournament.standings_revision < seen.scores_revision:
            save(tournament, rows, seen.scores_revision)


def save(tournament: Tournament, rows: dict[Stage | None, list[Json]], revision: int) -> None:
    tournament.standings.all().delete()
    existing = {None, *tournament.stages.only("tournament")}
    Standings.objects.bulk_create(
        Standings(tournament=tournament, stage=stage, rows=rows[stage]) for stage in rows if stage in existing
    )
    tournament.standings_revision = revision
    changed(tournament, scores=False)
