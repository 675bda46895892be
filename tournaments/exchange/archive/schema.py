"""The export format: every field of a file, and its bounds."""

import json
from functools import partial

from django.utils.translation import gettext_noop as _

from gameplay.rules.codec import Json
from gameplay.rules.refusal import Refusal
from tournaments.actions.setup.tournaments import MAX_STAGES
from tournaments.exchange.archive.audit_log import line_reader
from tournaments.exchange.archive.ids import NewIds, label
from tournaments.exchange.archive.logs import read_log
from tournaments.exchange.archive.readers import (
    Reader,
    columns,
    flag,
    inside,
    like,
    many,
    maybe,
    moment,
    number,
    record,
    text,
)
from tournaments.formats.limits import MAX_PLAYERS
from tournaments.formats.rules import Rules
from tournaments.models import Entry, Match, MatchGame, Player, PlayerWarning, Stage, Tournament
from tournaments.models.settings import exported_settings

KIND, FORMAT = "crazy-bullets-tournament", 2

MAX_MEGABYTES = 32
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_ROUNDS = 2000  # of all stages
MAX_SEATS = 250_000  # of all rounds, with the byes
MAX_ITEMS = 100_000  # of any other list

RULES = ("format", "table_size", "rounds", "players", "advance", "games", "groups", "third_place", "reset", "seeding")
OPEN_PLAY_RULES = ("minutes", "patience_seconds", "best_games")
OPTIONAL_SETTINGS = ("short_names", "teams", "team_word", "team_best", "categories", "categories_apart")
TABLE = ("table", "at_table", "wave", "key")

round_number = number(1, MAX_ROUNDS)
table_number = number(1, 9999)
round_numbers = many(round_number, 0, MAX_ROUNDS, distinct=True)


def parse(data: bytes) -> Json:
    """Parse the file's JSON, and check that it claims to be an export in a format that this release reads."""
    if len(data) > MAX_BYTES:
        raise Refusal("file_too_large", _("The file is larger than %(most)s MB."), most=MAX_MEGABYTES)
    try:
        content = json.loads(data)
    except json.JSONDecodeError as error:
        message = _("This file is not JSON, or it is cut short: see line %(line)s, column %(column)s.")
        raise Refusal("bad_json", message, line=error.lineno, column=error.colno) from None
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or content.get("kind") != KIND:
        raise Refusal("not_an_archive", _("This file is not an exported tournament."))
    if type(content.get("format")) is int and content["format"] > FORMAT:
        raise Refusal("newer_format", _("This file comes from a newer version. Update this installation first."))
    return content


def read(content: Json) -> Json:
    """Validate each value and replace the ids with new ones.

    `consistency` then checks the values against each other.
    """
    version = 1 if content.get("format") == 1 else FORMAT
    entries = inside("entries", many(_entry(version), 0, MAX_PLAYERS), content.get("entries"))
    ids = NewIds([entry["id"] for entry in entries])
    fields = {
        "kind": text,
        "format": number(1, FORMAT),
        "tournament": _settings(version),
        "entries": lambda _given: [{**entry, "id": ids.entry(entry["id"])} for entry in entries],
        "stages": many(_stage(ids), 1, MAX_STAGES),
        "void_games": many(_void_game(ids), 0, MAX_ITEMS),
    }
    apart = many(many(ids.entry, 2, 2, distinct=True), 0, MAX_ITEMS)
    private = {"apart": apart, "trail": many(line_reader(ids), 0, MAX_ITEMS)}
    if version > 1:
        warning = record({"entry": ids.entry, **columns(PlayerWarning, "reason"), "at": moment})
        private["warnings"] = many(warning, 0, MAX_ITEMS)
    return {"apart": [], "trail": [], "warnings": [], **record(fields, **private)(content)}


def _settings(version: int) -> Reader:
    fields = columns(Tournament, *exported_settings(version))
    optional = {name: fields.pop(name) for name in OPTIONAL_SETTINGS if name in fields}
    if categories := optional.get("categories"):
        optional["categories"] = lambda value: categories(many(text)(value))
    return record(
        {
            **fields,
            # A model's validators pass over every empty value, of whatever type.
            "tiebreaks": lambda value: fields["tiebreaks"](many(text)(value)),
            "starts_at": maybe(moment),
            "created_at": moment,
        },
        **optional,
    )


def _entry(version: int) -> Reader:
    private = ["email", "pinned_table", "paid", "category", "on_break"] if version > 1 else ["email", "pinned_table"]
    personal = ["alias", "email", "surname_hidden", "first_name"] if version > 1 else ["alias", "email"]
    language = like(r"[a-z]{2,3}(-[a-z]{2,4})?", "el")
    return record(
        {
            "id": label,
            "number": number(1, 1_000_000),
            "player": record(
                columns(Player, "name", "club", "erased"), **columns(Player, *personal), language=language
            ),
            **columns(Entry, "status", "lot", "seed"),
            "sits_out": round_numbers,
            "byes": round_numbers,
        },
        **columns(Entry, *private),
        **({"queued_at": moment} if version > 1 else {}),
    )


def _stage(ids: NewIds) -> Reader:
    entries, seats = many(ids.entry, distinct=True), many(ids.entry, 2, 4, distinct=True)
    decisions = many(record({**columns(Match, "key"), "entries": entries}), 0, MAX_ITEMS)
    planned = many(record({"tables": many(seats), "byes": entries}), 1, MAX_ROUNDS)
    points = like(r"-?[0-9]{1,4}(\.[0-9]{1,2})?", "-1.50")
    return record(
        {
            "rules": _rules,
            **dict.fromkeys(("seeds", "cut", "passed_over"), entries),
            **dict.fromkeys(("absent", "kept"), decisions),
            "schedule": maybe(record({"holds": flag, "rounds": planned})),
            "adjustments": many(record({"entry": ids.entry, "points": points}), 0, MAX_ITEMS),
            "rounds": many(_round(ids, entries, seats), 0, MAX_ROUNDS),
        }
    )


def _rules(value: object) -> Rules:
    return Rules(**record(columns(Stage, *RULES), **columns(Stage, "online", *OPEN_PLAY_RULES))(value))


def _round(ids: NewIds, entries: Reader, seats: Reader) -> Reader:
    where = dict.fromkeys(("table", "at_table", "wave"), table_number)
    table = record(
        {**where, **columns(Match, "key"), "seats": seats, "games": many(record(_game(ids)))}, online=maybe(flag)
    )
    clock = record({"ends_at": maybe(moment), "paused_with": maybe(number(0, 10**8)), "overtime": flag})
    fields = {"draft": flag, "drawn_at": moment, "clock": clock, "byes": entries, "tables": many(table)}
    return record(fields, seed=number(0, 2**31 - 1))


def _game(ids: NewIds) -> dict[str, Reader]:
    return {"id": ids.new_game, "events": partial(read_log, ids)}


def _void_game(ids: NewIds) -> Reader:
    where = {"round": round_number, "table": table_number, **columns(MatchGame, "spot"), "number": number(1, 9)}
    return record({**where, **_game(ids)})
