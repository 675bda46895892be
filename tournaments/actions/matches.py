"""Putting players at tables and opening their games. Callers hold the tournament's lock."""

from collections.abc import Iterable, Mapping, Sequence

from gameplay import store
from gameplay.rules.seats import usual_seats
from tournaments.models import Match, MatchGame, Round, Slot


def seat_tables(round_: Round, tables: Mapping[Match, Sequence[str]]) -> None:
    """Create these matches with these entries, and their games if the round is published."""
    Match.objects.bulk_create(tables)
    Slot.objects.bulk_create(
        Slot(round=round_, match=match, entry_id=entry, position=position)
        for match, entries in tables.items()
        for position, entry in enumerate(entries)
    )
    if round_.public:
        open_games(round_, tables)


def give_byes(round_: Round, entries: Iterable[str]) -> None:
    Slot.objects.bulk_create(Slot(round=round_, entry_id=entry) for entry in entries)


def open_games(round_: Round, tables: Mapping[Match, Sequence[str]]) -> None:
    seated = [dict(zip(usual_seats(len(entries)), entries, strict=True)) for entries in tables.values()]
    games = store.create_games((players, next(iter(players))) for players in seated)
    MatchGame.objects.bulk_create(
        MatchGame(
            game=game,
            tournament_id=round_.tournament_id,
            match=match,
            round_number=round_.number,
            table=match.table,
        )
        for match, game in zip(tables, games, strict=True)
    )


def update_status(round_: Round) -> None:
    """A published round is finished exactly while all its matches are."""
    if round_.public:
        open_tables = round_.matches.filter(finished=False).exists()
        round_.status = Round.Status.PUBLISHED if open_tables else Round.Status.FINISHED
        round_.save(update_fields=["status"])
