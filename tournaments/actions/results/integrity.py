"""Comparing every projection with what the logs say."""

from collections.abc import Iterator

from django.db import transaction

from gameplay import integrity as games
from tournaments.accounts.actor import SERVICE
from tournaments.actions.locking import locked_tournament
from tournaments.actions.results import standings
from tournaments.actions.revisions import update_progress
from tournaments.actions.rounds import brackets
from tournaments.actions.rounds.matches import update_status
from tournaments.events.emit import emit
from tournaments.events.setup import PagesOutdated
from tournaments.models import Match, MatchGame, Tournament
from tournaments.queries.progress import progress_of
from tournaments.queries.results import placings
from tournaments.queries.stages import bracket_of
from tournaments.queries.standings import fresh_rows, stored_rows


def differences(repair: bool) -> Iterator[str]:
    """Yield a sentence for each projection that differs from the logs. With `repair`, also rewrite it."""
    in_games = list(games.differences(repair))
    yield from in_games
    if in_games and not repair:
        return  # The rest is derived from the games' states, so comparing it would tell nothing.
    for tournament_id in list(Tournament.objects.values_list("pk", flat=True)):
        with transaction.atomic():
            with locked_tournament(tournament_id) as tournament:
                found = [
                    *_repair_matches(tournament),
                    *_repair_rounds(tournament),
                    *_repair_status_and_standings(tournament),
                ]
                emit(SERVICE, tournament, PagesOutdated())
            transaction.set_rollback(not repair)
        yield from (f"Tournament {tournament_id}: {difference}." for difference in found)


def _repair_matches(tournament: Tournament) -> Iterator[str]:
    decided = placings(MatchGame.objects.filter(match__round__tournament=tournament), tournament.scale)
    matches = Match.objects.filter(round__tournament=tournament)
    for match in matches.select_related("round"):
        if match.finished != (match.pk in decided):
            Match.objects.filter(pk=match.pk).update(finished=not match.finished)
            yield f"round {match.round.number}, table {match.table} has the wrong status"


def _repair_rounds(tournament: Tournament) -> Iterator[str]:
    matches = Match.objects.filter(round__tournament=tournament)
    statuses, tables = dict(tournament.rounds.values_list("number", "status")), set(matches.all())
    for round_ in tournament.rounds.all():
        update_status(round_)
    for stage in progress_of(tournament).begun:
        if stage.is_bracket:
            yield from (
                f"round {match.round.number}, table {match.table} has other players than the bracket says"
                for match in brackets.outdated(stage, bracket_of(stage, tournament))
            )
            brackets.advance(stage, tournament)
    if tables != set(matches.all()):
        yield "a bracket's table is not seated"
    for number, status in tournament.rounds.values_list("number", "status"):
        if status != statuses.get(number):
            yield f"round {number} has the wrong status"


def _repair_status_and_standings(tournament: Tournament) -> Iterator[str]:
    stored = tournament.status
    update_progress(tournament)
    if tournament.status != stored:
        yield "its status is wrong"
    rows = fresh_rows(tournament)
    # Standings that wait for their task are not wrong: they say that they are not current.
    if tournament.standings_current and tournament.scores_revision and rows != stored_rows(tournament):
        yield "the standings differ from the games"
    standings.save(tournament, rows, tournament.scores_revision)
