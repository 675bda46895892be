"""The `data` of each type of delivery, with the names that the public sees at this moment."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import QuerySet

from gameplay.rules.codec import Json
from gameplay.rules.seats import usual_seats
from tournaments.models import Delivery, Match, MatchGame, Round, Slot, Tournament
from tournaments.queries.entries import EntriesById, cached_entries, label_of
from tournaments.queries.results import finishes_json
from tournaments.queries.standings import fresh_rows, stored_rows
from tournaments.runtime import network


@dataclass(frozen=True)
class Source:
    tournament: Tournament
    entries_by_id: EntriesById
    details: Json

    def player(self, entry_id: str) -> Json:
        return {"entry": entry_id, "name": label_of(self.entries_by_id, entry_id)}


def data_of(delivery: Delivery) -> Json | None:
    """Return a delivery's data, or None if what it tells of has been taken back. Call it inside a snapshot."""
    tournament = delivery.tournament
    if tournament is None:
        return {"name": delivery.webhook.owner.name}
    data = BUILDERS[delivery.type](Source(tournament, cached_entries(tournament), delivery.details))
    if data is None:
        return None
    url = f"{network.public_url()}/t/{tournament.pk}/" if network.public_url() else None
    about = {"id": tournament.pk, "name": tournament.name, "league": tournament.league_id, "url": url}
    return {"tournament": about, **data}


def _public_round(source: Source) -> Round | None:
    return source.tournament.rounds.filter(number=source.details["round"], status__in=Round.PUBLIC).first()


def _round_withdrawn(source: Source) -> Json:
    return {"round": source.details["round"], "current": _public_round(source) is None}


def _round_published(source: Source) -> Json | None:
    round_ = _public_round(source)
    if round_ is None:
        return None
    byes = [source.player(entry) for entry in round_.slots.filter(match=None).values_list("entry", flat=True)]
    return {"round": round_.number, "tables": _tables(source, round_.matches.all()), "byes": byes}


def _tables_seated(source: Source) -> Json | None:
    matches = Match.objects.filter(pk__in=source.details["matches"], round__status__in=Round.PUBLIC)
    tables = _tables(source, matches)
    return {"round": source.details["round"], "tables": tables} if tables else None


def _tables(source: Source, matches: QuerySet[Match]) -> list[Json]:
    tables: dict[str, Json] = {match.pk: {"table": str(match.spot), "games": [], "players": []} for match in matches}
    for match_id, game_id in MatchGame.objects.filter(match__in=matches).values_list("match", "pk"):
        tables[match_id]["games"].append(game_id)
    for match_id, entry_id in Slot.objects.filter(match__in=matches).values_list("match", "entry"):
        tables[match_id]["players"].append(source.player(entry_id))
    for table in tables.values():
        for player, seat in zip(table["players"], usual_seats(len(table["players"])), strict=True):
            player["seat"] = seat
    return list(tables.values())


def _tables_cancelled(source: Source) -> Json:
    games = source.tournament.games.filter(pk__in=source.details["games"]).order_by("round_number", "table", "number")
    return {"games": [game.where for game in games]}


def _result(source: Source) -> Json:
    details = source.details
    match_game = source.tournament.games.select_related("game").get(pk=details["game"])
    unchanged = _places(finishes_json(match_game.game.snapshot)) == _places(details["result"])
    return {
        **{name: details[name] for name in ("round", "table", "game")},
        **{name: [_finish(source, finish) for finish in details[name]] for name in ("result", "was")},
        "current": unchanged and match_game.match_id is not None,
    }


def _places(finishes: list[Json]) -> list[tuple[object, ...]]:
    return [(each["entry"], each["place"], each["forfeit"], *each["cards_left"]) for each in finishes]


def _finish(source: Source, finish: Json) -> Json:
    outcome = {"place": finish["place"], "forfeit": finish["forfeit"]}
    return {**source.player(finish["entry"]), **outcome, "cards_left": next(iter(finish["cards_left"]), None)}


def _finished(source: Source) -> Json | None:
    tournament = source.tournament
    if tournament.status != Tournament.Status.FINISHED:
        return None
    rows = (stored_rows if tournament.standings_current else fresh_rows)(tournament).get(None, [])
    standings = [
        {**source.player(entry.pk), "place": row["place"], "points": row["points"], "status": entry.status}
        for row in rows
        if row["played"] and (entry := source.entries_by_id.get(row["entry"]))
    ]
    return {"standings": standings}


BUILDERS: dict[str, Callable[[Source], Json | None]] = {
    "round.published": _round_published,
    "round.withdrawn": _round_withdrawn,
    "tables.seated": _tables_seated,
    "tables.cancelled": _tables_cancelled,
    "result.recorded": _result,
    "result.corrected": _result,
    "result.withdrawn": _result,
    "tournament.finished": _finished,
    "tournament.reopened": lambda source: {"current": source.tournament.status != Tournament.Status.FINISHED},
}
