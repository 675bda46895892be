"""What a stream overlay follows."""

from tournaments.models import Match, Stream, Tournament
from tournaments.queries.entries import EntriesById
from tournaments.queries.progress import TournamentProgress
from tournaments.queries.tables import TableView, tables_of


def stream_of(tournament: Tournament) -> Stream | None:
    return Stream.objects.filter(tournament=tournament).first()


def stream_opened_by(key: str) -> Stream | None:
    """Return the stream that has this key, unless an administrator has taken its tournament down."""
    stream = Stream.objects.filter(key=key).select_related("tournament").first() if key.isalnum() else None
    return None if stream is None or stream.tournament.why_taken_down else stream


def matches_by_table(progress: TournamentProgress) -> dict[int, str]:
    """Map each table in the room to its match's id: the first that has yet to finish, or else the last."""
    matches = Match.objects.filter(round__in=progress.shown_rounds).order_by("round__number", "wave", "table")
    rows = list(matches.values_list("at_table", "pk", "finished"))
    last = {table: match_id for table, match_id, _finished in rows}
    return last | {table: match_id for table, match_id, finished in reversed(rows) if not finished}


def featurable_tables(
    tournament: Tournament, progress: TournamentProgress, entries_by_id: EntriesById
) -> list[TableView]:
    """Return what the overlay would show of each table in the room."""
    matches = Match.objects.filter(pk__in=matches_by_table(progress).values())
    return sorted(tables_of(matches, tournament, entries_by_id), key=lambda table: table.match.at_table)


def featured_table(stream: Stream, progress: TournamentProgress, entries_by_id: EntriesById) -> TableView | None:
    match_id = matches_by_table(progress).get(stream.table or 0)
    return tables_of(Match.objects.filter(pk=match_id), stream.tournament, entries_by_id)[0] if match_id else None
