"""The contents of the downloadable spreadsheets. Each function yields the headings, and then rows of plain values."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from tournaments.leagues.queries.seasons import table_of
from tournaments.models import Entry, League, Match, Player, Round, Season, Slot, Tournament
from tournaments.queries.categories import category_places
from tournaments.queries.entries import EntriesById, load_entries, with_surnames
from tournaments.queries.labels import TIEBREAKS
from tournaments.queries.ratings import rating_list
from tournaments.queries.standings import standings_of
from tournaments.queries.tables import tables_of
from tournaments.queries.teams import club_heading, teams_of

Rows = Iterator[Sequence[str | int | float | None]]


def entries(tournament: Tournament, *, private: bool, staff: bool = False) -> Rows:
    private_headings = [_("E-mail"), _("Alias")] if private else []
    entries_by_id = _entries(tournament, staff)
    category_heading = [_("Category")] if any(entry.category for entry in entries_by_id.values()) else []
    yield [_("Name"), club_heading(tournament), *private_headings, _("Status"), _("Seed"), *category_heading]
    for entry in entries_by_id.values():
        person = entry.player.person if private else entry.player.shown
        private_cells = [entry.contact_email, entry.player.alias] if private else []
        club, category = entry.club if private else entry.shown_club, [entry.category] if category_heading else []
        yield [person.name, club, *private_cells, _status(entry), entry.seed, *category]


def results(tournament: Tournament, *, staff: bool = False) -> Rows:
    """Yield a row for each player at each table, and for each bye."""
    yield [_("Round"), _("Table"), _("Seat"), _("Player"), _("Place"), _("Cards left"), _("Points"), _("Remark")]
    entries_by_id = _entries(tournament, staff)
    public = {"round__tournament": tournament, "round__status__in": Round.PUBLIC}
    for table in tables_of(Match.objects.filter(**public), tournament, entries_by_id):
        spot = table.match.spot
        for seat in table.by_place:
            who = [table.match.round.number, spot.table if spot.wave == 1 else str(spot), seat.seat.value]
            if finish := seat.finish:
                cards = sum(finish.cards_left) if finish.cards_left and not finish.forfeit else None
                yield [
                    *who,
                    seat.entry.label,
                    finish.place,
                    cards,
                    _rounded(seat.points),
                    _("forfeit") if finish.forfeit else "",
                ]
            else:
                yield [*who, seat.entry.label, None, None, None, _("In play")]
    byes = Slot.objects.filter(match=None, **public).order_by("round__number")
    for slot in byes.select_related("round__stage"):
        entry, number = entries_by_id[slot.entry_id], slot.round.number
        remark = _("Bye") if entry.scores_bye(slot.round.stage, number) else _("Free round")
        yield [number, None, None, entry.label, None, None, None, remark]


def standings(tournament: Tournament, *, staff: bool = False) -> Rows:
    names = [str(TIEBREAKS[name][0]) for name in tournament.tiebreaks]
    entries_by_id = _entries(tournament, staff)
    rows = standings_of(tournament, entries_by_id)
    places = category_places(tournament, rows)
    club, extra = club_heading(tournament), [_("Category"), _("Place in the category")] if places else []
    yield [_("Rank"), _("Place"), _("Player"), club, _("Stage"), _("Points"), *names, _("Status"), *extra]
    for row in rows:
        entry = entries_by_id[row["entry"]]
        figures = map(_rounded, [row["points"], *map(row["tiebreaks"].get, tournament.tiebreaks)])
        who: list[str | int] = [row["rank"], row["place"], entry.label, entry.shown_club]
        in_category: list[str | int | None] = [entry.category, places.get(entry.pk)] if places else []
        yield [*who, row["stage"], *figures, _status(entry), *in_category]


def teams(tournament: Tournament) -> Rows:
    yield [_("Rank"), _("Place"), club_heading(tournament), _("Points"), _("Players")]
    for row in teams_of(tournament, load_entries(tournament)):
        yield [row["rank"], row["place"], row["club"], _rounded(row["points"]), row["players"]]


def season(shown: Season, *, staff: bool = False) -> Rows:
    table = table_of(shown)
    extra = [_("For coming")] if shown.attendance_points else []
    yield [_("Place"), _("Player"), _("Points"), *(night.name for night in table.nights), _("Dropped nights"), *extra]
    for line in table.lines:
        dropped = ", ".join(cell.night.name for cell in line.cells if cell.dropped)
        scores = (_rounded(cell.score) for cell in line.cells)
        for_coming = [_rounded(line.attendance_points)] if extra else []
        yield [line.place, _label(line.player, staff), _rounded(line.points), *scores, dropped, *for_coming]


def ratings(league: League, *, staff: bool = False) -> Rows:
    yield [_("Rank"), _("Player"), _("Rating"), _("Games")]
    for row in rating_list(league):
        yield [row.rank, _label(row.player, staff), row.rating.value, row.rating.tables]


def _entries(tournament: Tournament, staff: bool) -> EntriesById:
    return with_surnames(load_entries(tournament)) if staff else load_entries(tournament)


def _label(player: Player, staff: bool) -> str:
    return player.full_label if staff else player.label


def _status(entry: Entry) -> str:
    return "" if entry.active else entry.get_status_display()


def _rounded(figure: float | None) -> float | None:
    return None if figure is None else round(figure, 4)
