"""Putting players at tables and opening their games. Callers hold the tournament's lock."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from gameplay import store
from gameplay.rules.seats import usual_seats
from tournaments.accounts.actor import SERVICE
from tournaments.actions.rounds.voiding import void_games
from tournaments.events.emit import emit
from tournaments.events.rounds import TablesAdded
from tournaments.formats.rooms import spots
from tournaments.models import Match, MatchGame, Round, Slot
from tournaments.queries.stages import pins_of

Tables = Mapping[Match, Sequence[str]]  # Each match maps to its entry ids, in seat order.


def new_matches(round_: Round, tables: Mapping[int, Sequence[str]]) -> dict[Match, Sequence[str]]:
    """Build unsaved matches with these table numbers, and give each its spot in the room."""
    tournament = round_.tournament
    busy = Match.objects.filter(round__tournament=tournament, finished=False).values_list("at_table", flat=True)
    taken = [match.spot for match in round_.matches.all()]
    found = spots(tables, pins_of(tournament), tournament.max_tables, taken, set(busy.exclude(round=round_)))
    return {
        Match(round=round_, table=number, at_table=found[number].table, wave=found[number].wave): entries
        for number, entries in tables.items()
    }


def seat_tables(round_: Round, tables: Tables) -> None:
    """Create these matches, and their games if the round is published."""
    Match.objects.bulk_create(tables)
    Slot.objects.bulk_create(slots_at(round_, tables))
    if round_.public:
        open_games(round_, tables)
        if tables:
            emit(SERVICE, round_.tournament, TablesAdded(round=round_.number, matches=[match.pk for match in tables]))


def slots_at(round_: Round, tables: Tables) -> list[Slot]:
    """Build the unsaved seats of these matches."""
    many_turns = round_.stage.spec.has_queue
    return [
        Slot(round=round_, match=match, entry_id=entry, position=position, turn=match.table if many_turns else 0)
        for match, entries in tables.items()
        for position, entry in enumerate(entries)
    ]


def reseat_tables(round_: Round, tables: Tables) -> None:
    """Give existing matches other players, and so new games. A match with no players is deleted."""
    void_games(round_.tournament, [match for match in tables if not match._state.adding])
    Match.objects.filter(pk__in=[match.pk for match in tables]).delete()
    for match in tables:
        match.finished = False
    seat_tables(round_, {match: entries for match, entries in tables.items() if entries})


def seated_at(matches: Iterable[Match]) -> dict[Match, list[str]]:
    by_id = {match.pk: match for match in matches}
    tables = defaultdict(list)
    for match_id, entry in Slot.objects.filter(match__in=by_id).values_list("match_id", "entry_id"):
        tables[match_id].append(entry)
    return {match: tables[match_id] for match_id, match in by_id.items()}


def set_byes(round_: Round, entries: Iterable[str]) -> None:
    round_.slots.filter(match=None).delete()
    Slot.objects.bulk_create(Slot(round=round_, entry_id=entry) for entry in entries)


def open_games(round_: Round, tables: Tables) -> None:
    """Create these matches' games. In a match of several games, the first reveal goes round the table."""
    wanted = [(match, number) for match in tables for number in range(round_.stage.games)]
    starts = []
    for match, number in wanted:
        seats = usual_seats(len(tables[match]))
        starts.append((dict(zip(seats, tables[match], strict=True)), seats[number % len(seats)]))
    where = {"tournament_id": round_.tournament_id, "round_number": round_.number}
    MatchGame.objects.bulk_create(
        MatchGame(game=game, match=match, number=number + 1, table=match.table, spot=str(match.spot), **where)
        for (match, number), game in zip(wanted, store.create_games(starts), strict=True)
    )


def started(matches: Iterable[Match]) -> set[str | None]:
    """Return the ids of the matches that have a logged event.

    One with none may still be in play, offline or on paper.
    """
    return set(MatchGame.objects.filter(match__in=list(matches), game__seq__gt=1).values_list("match_id", flat=True))


def update_status(round_: Round, *, awaits_tables: bool = False) -> None:
    """Mark a published round as finished if all its matches are, and as in play otherwise.

    Open play also lasts until its queue is closed.
    """
    if round_.public:
        in_play = awaits_tables or round_.matches.filter(finished=False).exists()
        in_play = in_play or (round_.stage.spec.has_queue and not round_.overtime)
        round_.status = Round.Status.PUBLISHED if in_play else Round.Status.FINISHED
        round_.save(update_fields=["status"])
