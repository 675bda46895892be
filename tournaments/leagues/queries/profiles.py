"""A player's profile and personal data, gathered from all their tournaments."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import partial
from itertools import groupby

from gameplay.models import LoggedEvent
from gameplay.rules.codec import Json
from gameplay.rules.events import Reveal
from gameplay.rules.figures import Figures, figures_of, standing_steps
from gameplay.rules.log import replay
from tournaments.formats.ratings import Rating
from tournaments.models import Entry, MatchGame, Player, Tournament
from tournaments.queries.directory import alphabetical, directory_of, visible_tournaments_of
from tournaments.queries.ratings import NIGHTS_KEPT, nights_of, ratings_of
from tournaments.runtime.caching import VersionedCache

RECENT_LOGS = 50  # Only so many games count towards a player's form, because each has to be replayed.
SHORTEST_LOG = 8  # A log with fewer events is only a result and its corrections.

_places: VersionedCache[dict[str, int]] = VersionedCache(NIGHTS_KEPT)


@dataclass(frozen=True)
class Appearance:
    """A player's result in one tournament. `field` is the number of players who played in it."""

    tournament: Tournament
    entry: Entry
    place: int | None
    field: int
    rating: int | None  # after it


@dataclass
class Rivalry:
    """How often a player finished ahead of, level with and behind one opponent."""

    opponent: Player
    ahead: int = 0
    level: int = 0
    behind: int = 0

    @property
    def met(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass(frozen=True)
class Form:
    """A player's statistics from their recent games that were logged card by card."""

    games: int
    figures: Figures

    @property
    def duel_rate(self) -> float | None:
        return self.figures.duels_won / self.figures.duels if self.figures.duels else None

    @property
    def penalty_rate(self) -> float:
        return self.figures.penalties / self.games


@dataclass(frozen=True)
class Profile:
    player: Player
    appearances: list[Appearance]
    rivalries: list[Rivalry]
    rating: Rating | None
    form: Form | None


def profile_of(player: Player) -> Profile:
    tournaments, players = list(visible_tournaments_of(player)), directory_of(player)
    rating = ratings_of(player.league).get(player.pk) if player.league else None
    entries = {entry.tournament_id: entry for entry in player.entries.filter(tournament__in=tournaments)}
    attended = [each for each in tournaments if each.begun and not entries[each.pk].absent]
    appearances = [appearance_in(each, entries[each.pk], rating) for each in attended]
    rivalries = _rivalries(player, tournaments, players)
    return Profile(players[player.pk], appearances, rivalries, rating, _form(list(entries.values())))


def appearance_in(tournament: Tournament, entry: Entry, rating: Rating | None = None) -> Appearance:
    places = _places.get_or_compute(tournament.pk, tournament.revision, partial(_read_places, tournament))
    after = rating.after.get(tournament.pk) if rating else None
    return Appearance(tournament, entry, places.get(entry.pk), len(places), after)


def _read_places(tournament: Tournament) -> dict[str, int]:
    rows = tournament.standings.filter(stage=None).values_list("rows", flat=True).first() or []
    return {row["entry"]: row["place"] for row in rows if row["played"]}


def _rivalries(player: Player, tournaments: list[Tournament], players: dict[str, Player]) -> list[Rivalry]:
    rivalries: dict[str, Rivalry] = {}
    for game in (game for night in nights_of(tournaments) for game in night.games):
        places = {finish.entry: finish.place for finish in game if not finish.forfeit}
        if own := places.pop(player.pk, None):
            for other, place in places.items():
                if other not in rivalries:
                    rivalries[other] = Rivalry(players[other])
                if own < place:
                    rivalries[other].ahead += 1
                elif own == place:
                    rivalries[other].level += 1
                else:
                    rivalries[other].behind += 1
    found = list(rivalries.values())
    return sorted(alphabetical(found, lambda each: each.opponent.label), key=lambda each: -each.met)


def _form(entries: Sequence[Entry]) -> Form | None:
    games = MatchGame.objects.filter(match__slots__entry__in=entries, game__seq__gte=SHORTEST_LOG)
    recent = games.filter(game__snapshot__finished=True).order_by("-tournament__created_at", "-round_number")
    events = LoggedEvent.objects.filter(game__in=list(recent.values_list("pk", flat=True)[:RECENT_LOGS]))
    own, found = {entry.pk for entry in entries}, []
    for _, log in groupby(events.order_by("game", "seq").values_list("game", "data"), key=lambda event: event[0]):
        steps = standing_steps(replay(data for _, data in log))
        if any(isinstance(step.event, Reveal) for step in steps):
            seats = steps[0].play.state.players
            found += [astuple(figures_of(seat, steps)) for seat, entry in seats.items() if entry in own]
    return Form(len(found), Figures(*map(sum, zip(*found, strict=True)))) if found else None


def personal_data(player: Player) -> Json:
    """Return all that is stored about a player, including their hidden tournaments."""
    details = ("id", "name", "email", "club", "alias", "first_name", "other_names", "language", "created_at")
    account = {"username": player.account.username, "email": player.account.email} if player.account else None
    return {
        **{name: getattr(player, name) for name in details},
        "league": player.league.name if player.league else None,
        "account": account,
        "history": list(player.audit.values("at", "action")),
        "entries": [_entry_data(entry) for entry in player.entries.select_related("tournament")],
    }


def _entry_data(entry: Entry) -> Json:
    tournament = entry.tournament
    games = tournament.games.filter(match__slots__entry=entry).order_by("round_number", "number")
    rows = tournament.standings.filter(stage=None).values_list("rows", flat=True).first() or []
    audit_entries = tournament.audit.values("at", "action", "reason", "details")
    return {
        **{name: getattr(entry, name) for name in ("id", "status", "email", "seed", "pinned_table", "paid")},
        "club": entry.club,
        "category": entry.category,
        "tournament": {"id": tournament.pk, "name": tournament.name, "date": tournament.date},
        "warnings": list(entry.warnings.values("at", "reason", "withdrawn")),
        "standing": next((row for row in rows if row["entry"] == entry.pk), None),
        "games": [
            {"id": game, "round": round_, "state": state}
            for game, round_, state in games.values_list("pk", "round_number", "game__snapshot")
        ],
        "history": [
            {name: line[name] for name in ("at", "action", "reason")}
            for line in audit_entries
            if entry.pk in line["details"].get("players", ())
        ],
    }
