"""Comparing every projection with what the logs say."""

from collections.abc import Iterator

from django.db import transaction

from gameplay import integrity as games
from gameplay.rules.codec import Json
from tournaments.actions import standings
from tournaments.actions.door import lock
from tournaments.actions.matches import update_status
from tournaments.models import Match, MatchGame, Round, Stage, Tournament
from tournaments.queries.outlook import outlook_of
from tournaments.queries.records import placings
from tournaments.queries.standings import fresh_rows, stored_rows


def differences(repair: bool) -> Iterator[str]:
    """Each difference, in words. With `repair`, the projections are rewritten on the way."""
    in_games = list(games.differences(repair))
    yield from in_games
    if in_games and not repair:
        return  # the rest is derived from the games' states, so comparing it would tell nothing
    for tournament_id in list(Tournament.objects.values_list("pk", flat=True)):
        with transaction.atomic():
            found = list(_rewrite(lock(tournament_id)))
            transaction.set_rollback(not repair)
        yield from (f"Tournament {tournament_id}: {difference}." for difference in found)


def _rewrite(tournament: Tournament) -> Iterator[str]:
    decided = placings(MatchGame.objects.filter(match__round__tournament=tournament))
    for match in Match.objects.filter(round__tournament=tournament).select_related("round"):
        if match.finished != (match.pk in decided):
            Match.objects.filter(pk=match.pk).update(finished=not match.finished)
            yield f"round {match.round.number}, table {match.table} has the wrong status"
    for round_ in tournament.rounds.filter(status__in=Round.PUBLIC):
        stored = round_.status
        update_status(round_)
        if round_.status != stored:
            yield f"round {round_.number} has the wrong status"
    stored, tournament.status = tournament.status, outlook_of(tournament).status
    if tournament.status != stored:
        yield "its status is wrong"
    rows = fresh_rows(tournament)
    # Standings that wait for their task are not wrong: they say that they are not current.
    if tournament.standings_current and _filled(rows) != _filled(stored_rows(tournament)):
        yield "the standings differ from the games"
    standings.save(tournament, rows, tournament.scores_revision)


def _filled(rows: dict[Stage, list[Json]]) -> dict[Stage, list[Json]]:
    return {stage: listed for stage, listed in rows.items() if listed}
