"""The live regions of personal pages. The page and its socket both render them here, so that they cannot differ."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string
from django.utils.functional import cached_property

from frontend.views.referee.console import games_json
from tournaments.leagues.queries.nights import next_night
from tournaments.leagues.queries.seasons import Line, cached_lines
from tournaments.models import Tournament
from tournaments.queries.audit_log import state_in_words
from tournaments.queries.entries import EntriesById, cached_entries
from tournaments.queries.personal import PersonalPage, Rank, personal_pages
from tournaments.queries.progress import TournamentProgress
from tournaments.runtime.write_priority import yield_to_writes

HEADING = ("parts/tournament-name.html", "parts/announcement.html", "personal/tabs.html")
PERSONAL = (
    "personal/name.html",
    "personal/warnings.html",
    "personal/seat.html",
    "personal/table.html",
    "personal/results.html",
)
RANK = ("personal/cut.html", "personal/rank.html")


@dataclass(frozen=True)
class Regions:
    """Renders the regions of personal pages, in the active language and time zone. Use it inside a snapshot."""

    tournament: Tournament
    progress: TournamentProgress

    @cached_property
    def entries_by_id(self) -> EntriesById:
        return cached_entries(self.tournament)

    def seats(self, entry_ids: Collection[str]) -> dict[str, str]:
        """Render only each player's seat region, which is quick enough to do for a whole room at once."""
        pages = personal_pages(
            self.tournament, self.progress, self.entries_by_id, entry_ids, self.progress.shown_rounds
        )
        return {
            entry_id: self._render("personal/seat.html", {**vars(page), "alert": page.alert})
            for entry_id, page in pages.items()
        }

    def pages(self, entry_ids: Collection[str]) -> dict[str, str]:
        """Render every region but the rank, for each entry."""
        heading = "".join(self._render(template, {"feed": "me", "playing": True}) for template in HEADING)
        return {
            entry_id: heading + "".join(self._render(template, context) for template in PERSONAL)
            for entry_id, context in self.contexts(entry_ids).items()
        }

    def rank(self, rank: Rank) -> str:
        return "".join(self._render(template, {"rank": rank}) for template in RANK)

    def contexts(self, entry_ids: Collection[str]) -> dict[str, dict[str, Any]]:
        pages = personal_pages(self.tournament, self.progress, self.entries_by_id, entry_ids, self.progress.published)
        return {entry_id: self._context(page) for entry_id, page in pages.items()}

    def _context(self, page: PersonalPage) -> dict[str, Any]:
        table, report = page.table, page.report
        playing = table.game if table and not table.match.finished else None
        return {
            **vars(page),
            **(self._afterwards(page) if page.final_place else {}),
            "alert": page.alert,
            "reported": report and state_in_words(report.snapshot, self.entries_by_id),
            "reporter": report and self.entries_by_id[report.entry_id],
            "games": [game for game in games_json([table]) if game["id"] == playing.pk] if table and playing else [],
        }

    @cached_property
    def _league_news(self) -> tuple[dict[str, Line], Tournament | None]:
        """The season's table by player, and the league's next night."""
        league, season = self.tournament.league, self.tournament.season
        return cached_lines(season) if season else {}, next_night(league) if league else None

    def _afterwards(self, page: PersonalPage) -> dict[str, Any]:
        lines, following = self._league_news
        line = lines.get(page.entry.player_id)
        cells = (cell for cell in line.cells if cell.night == self.tournament) if line else ()
        return {
            "season_line": line,
            "night_score": next((cell.earned for cell in cells), None),
            "next_night": following,
        }

    def _render(self, template: str, context: dict[str, Any]) -> str:
        yield_to_writes()
        return render_to_string(template, {"tournament": self.tournament, "progress": self.progress, **context})
