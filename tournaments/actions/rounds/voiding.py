"""Keeping what people have entered at a table that is reseated or withdrawn. Callers hold the tournament's lock."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from uuid import uuid4

from tournaments.accounts.actor import SERVICE
from tournaments.events.emit import emit
from tournaments.events.results import GameStopped, ReportKept
from tournaments.events.rounds import GamesVoided
from tournaments.models import Match, MatchGame, Report, Round, Tournament
from tournaments.queries.results import finishes_json


def void_games(tournament: Tournament, matches: Iterable[Match]) -> None:
    """Detach these matches' games, which makes them void.

    A player's unconfirmed report is kept as a conflicting submission, and a game in play gets a line in the audit log.
    """
    games = MatchGame.objects.filter(match__in=list(matches))
    for report in Report.objects.filter(game__in=games).select_related("game__game"):
        match_game = report.game
        kept = {"command": uuid4(), "after": match_game.game.seq, "events": [report.event], "snapshot": report.snapshot}
        match_game.versions.create(tournament=tournament, **kept)
        emit(
            SERVICE,
            tournament,
            ReportKept(game=match_game, result=finishes_json(report.snapshot), players=[report.entry_id]),
        )
    for match_game in games.filter(game__seq__gt=1, game__snapshot__finished=False).select_related("game"):
        emit(SERVICE, tournament, GameStopped(game=match_game))
    if game_ids := list(games.values_list("pk", flat=True)):
        emit(SERVICE, tournament, GamesVoided(games=game_ids))
    games.update(match=None)


@contextmanager
def keeping_calls(round_: Round) -> Iterator[None]:
    """Preserve referee calls while tables are reseated. A call follows its caller, or else stays at its table."""
    calls = round_.tournament.calls
    before = list(calls.filter(match__round=round_).select_related("match"))
    yield
    for call in before:
        match = round_.matches.filter(slots__entry=call.entry_id).first()
        match = match or round_.matches.filter(table=call.match.table).first()
        if match and not calls.filter(pk=call.pk).exists():
            kept = {"pk": call.pk, "entry_id": call.entry_id, "at": call.at, "passed_up": call.passed_up}
            calls.get_or_create(match=match, defaults=kept)
