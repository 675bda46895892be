"""Tables as they are shown: who sits where, and how they did."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet

from gameplay.models import Game
from gameplay.rules.seats import Seat, usual_seats
from tournaments.formats.scoring import Finish, points_for, win_share
from tournaments.models import Entry, Match, MatchGame, Round, Slot, Tournament
from tournaments.queries.records import placing_of
from tournaments.queries.roll import Roll
from tournaments.queries.standings import number


@dataclass(frozen=True)
class SeatView:
    seat: Seat
    entry: Entry
    finish: Finish | None = None
    points: float = 0
    win: float = 0

    @property
    def first(self) -> bool:
        return self.seat == Seat.N


@dataclass(frozen=True)
class TableView:
    match: Match
    seats: list[SeatView]
    games: list[Game]

    @property
    def game(self) -> Game | None:
        """The game that is being played, or else the last one."""
        unfinished = (game for game in self.games if not game.snapshot["finished"])
        return next(unfinished, self.games[-1] if self.games else None)

    @property
    def started(self) -> bool:
        return any(game.started for game in self.games)

    @property
    def overtime(self) -> bool:
        return self.match.round.overtime and not self.match.finished

    @property
    def by_place(self) -> list[SeatView]:
        return sorted(self.seats, key=lambda seat: seat.finish.place if seat.finish else 0)


def tables_of(matches: QuerySet[Match], tournament: Tournament, roll: Roll) -> list[TableView]:
    seated, games = defaultdict(list), defaultdict(list)
    for match_id, entry_id in Slot.objects.filter(match__in=matches).values_list("match_id", "entry_id"):
        if entry_id in roll:  # unless entered and seated since the roll was read
            seated[match_id].append(roll[entry_id])
    for link in MatchGame.objects.filter(match__in=matches).select_related("game"):
        games[link.match_id].append(link.game)
    return [
        TableView(match, _seats(seated[match.pk], games[match.pk], tournament), games[match.pk])
        for match in matches.select_related("round").order_by("round__number", "table")
    ]


def _seats(entries: list[Entry], games: list[Game], tournament: Tournament) -> list[SeatView]:
    placing = placing_of(games[0].snapshot) if games and games[0].snapshot["finished"] else ()
    results = {
        finish.entry: (
            finish,
            number(points_for(finish, placing, tournament.scale)),
            number(win_share(finish, placing)),
        )
        for finish in placing
    }
    return [
        SeatView(seat, entry, *results.get(entry.pk, ()))
        for seat, entry in zip(usual_seats(len(entries)), entries, strict=False)
    ]


def byes_of(round_: Round, roll: Roll) -> list[Entry]:
    byes = set(round_.slots.filter(match=None).values_list("entry_id", flat=True))
    return [entry for entry in roll.values() if entry.pk in byes]


def unseated(round_: Round, roll: Roll) -> list[Entry]:
    """Active entries with neither a table nor a bye: latecomers, and those who sit out."""
    placed = set(round_.slots.values_list("entry_id", flat=True))
    return [entry for entry in roll.values() if entry.active and entry.pk not in placed]
