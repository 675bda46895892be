"""Computing and storing the standings, which a background task does."""

from gameplay.snapshots import snapshot
from tournaments.accounts.actor import SERVICE
from tournaments.actions.locking import locked_tournament
from tournaments.actions.revisions import compute_standings_soon
from tournaments.actions.rounds.dependents import recompute_cut
from tournaments.events.emit import emit
from tournaments.events.results import PodiumMoved, StandingsComputed
from tournaments.events.setup import PagesOutdated
from tournaments.models import Stage, Standings, Tournament
from tournaments.queries.progress import progress_of
from tournaments.queries.standings import StoredRow, fresh_rows, stored_rows


def compute(tournament_id: str, revision: int | None = None) -> None:
    """Bring the standings up to date, outside any lock, unless they already count `revision`."""
    with snapshot():
        seen = Tournament.objects.filter(pk=tournament_id).first()
        if seen is None or seen.standings_revision >= (revision or seen.scores_revision):
            return
        rows = fresh_rows(seen)
    with locked_tournament(tournament_id) as tournament:
        if tournament.standings_revision < seen.scores_revision:
            save(tournament, rows, seen.scores_revision)
            if not tournament.standings_current:
                compute_standings_soon(tournament)


def save(tournament: Tournament, rows: dict[Stage | None, list[StoredRow]], revision: int) -> None:
    if tournament.rules_changed:
        _apply_new_rules(tournament, rows[None])
    tournament.standings.all().delete()
    existing = {None, *tournament.stages.only("tournament")}
    Standings.objects.bulk_create(
        Standings(tournament=tournament, stage=stage, rows=rows[stage]) for stage in rows if stage in existing
    )
    tournament.standings_revision = revision
    emit(SERVICE, tournament, StandingsComputed())
    if tournament.status == Tournament.Status.FINISHED:
        emit(SERVICE, tournament, PagesOutdated())  # The podium and everybody's final place must not lag.


def _apply_new_rules(tournament: Tournament, rows: list[StoredRow]) -> None:
    """After an upgrade, log a podium that has moved. Stages that have begun keep their players."""
    tournament.rules_changed = False
    was, now = _podium(stored_rows(tournament).get(None, [])), _podium(rows)
    if tournament.status == Tournament.Status.FINISHED and was and was != now:
        emit(
            SERVICE,
            tournament,
            PodiumMoved(players=[entry for entry, _place in now], others=[entry for entry, _place in was]),
        )
    for stage in progress_of(tournament).begun[1:]:
        recompute_cut(stage, tournament)


def _podium(rows: list[StoredRow]) -> list[tuple[str, int]]:
    return [(row["entry"], row["place"]) for row in rows if row["place"] <= 3 and row["played"]]
