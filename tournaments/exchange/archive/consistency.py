"""Checks that an imported file's parts agree, in every way that the actions guarantee and the pages rely on."""

from itertools import chain, pairwise

from django.utils.translation import gettext_noop as _

from gameplay.rules.codec import Json
from gameplay.rules.refusal import Sentence
from gameplay.rules.seats import usual_seats
from tournaments.exchange.archive.faults import Fault, at, check_agrees, check_distinct, missing, unknown
from tournaments.exchange.archive.schema import MAX_ROUNDS, MAX_SEATS
from tournaments.formats.brackets.resolution import Bracket, Decisions, resolve
from tournaments.formats.registry import spec_of
from tournaments.formats.rules import Rules
from tournaments.formats.scoring import Placing, Scale, scale_of
from tournaments.formats.stages import bracket_plan, check_players, with_defaults
from tournaments.models import Entry, Stage
from tournaments.queries.results import series_placing


def check(file: Json) -> None:
    _check_entries(file["entries"], file["tournament"]["max_tables"])
    _check_size([round_ for stage in file["stages"] for round_ in stage["rounds"]])
    scale = scale_of(file["tournament"]["points"])
    present = {entry["id"] for entry in file["entries"] if entry["status"] not in Entry.ABSENT}
    stages: list[Json] = [*file["stages"], {"rounds": []}]
    for index, (stage, following) in enumerate(pairwise(stages)):
        with at("stages", index):
            _check_rules(stage, first=index == 0)
            _check_order(stage, following)
            if stage["rounds"]:
                _check_players(stage, present, closed=_is_closed(stage, index))
                _check_play(stage, following, scale)


def placing_at(table: Json, scale: Scale) -> Placing:
    return series_placing((game["events"].snapshot for game in table["games"]), scale)


def decisions_of(stage: Json) -> Json:
    """Return a stage's bracket decisions in the form that `Stage.decisions` stores."""
    return {kind: {each["key"]: each["entries"] for each in stage[kind]} for kind in ("absent", "kept") if stage[kind]}


def has_open_queue(rules: Rules, round_: Json) -> bool:
    return spec_of(rules.format).has_queue and not round_["draft"] and not round_["clock"]["overtime"]


def _drawn_entries(round_: Json) -> list[str]:
    return [*chain.from_iterable(table["seats"] for table in round_["tables"]), *round_["byes"]]


def _is_closed(stage: Json, index: int) -> bool:
    return Stage(number=index + 1, **vars(stage["rules"])).closed


def _has_begun(stage: Json) -> bool:
    return any(not round_["draft"] for round_ in stage["rounds"])


def _check_entries(entries: list[Json], max_tables: int | None) -> None:
    check_distinct((entry["number"] for entry in entries), "entries")
    for index, entry in enumerate(entries):
        in_room = not max_tables or (entry.get("pinned_table") or 0) <= max_tables
        check_agrees(in_room, "entries", index, "pinned_table", to="max_tables")


def _check_size(rounds: list[Json]) -> None:
    if len(rounds) > MAX_ROUNDS or sum(len(_drawn_entries(round_)) for round_ in rounds) > MAX_SEATS:
        message = _("there can be at most %(rounds)s rounds and %(seats)s seats")
        raise Fault(Sentence(message, {"rounds": MAX_ROUNDS, "seats": MAX_SEATS}), "stages")


def _check_rules(stage: Json, *, first: bool) -> None:
    with at("rules"):
        for name, value in vars(with_defaults(stage["rules"], first=first)).items():
            check_agrees(getattr(stage["rules"], name) == value, name, to="format")


def _check_order(stage: Json, following: Json) -> None:
    """Check the order of rounds.

    Only the very last round can be a draft, and a stage is drawn only once the one before has all its rounds.
    """
    rounds = stage["rounds"]
    planned = 1 if spec_of(stage["rules"].format).has_queue else stage["rules"].rounds
    for index, round_ in enumerate(rounds):
        last = index == len(rounds) - 1 and not following["rounds"]
        drawn = index == 0 or not spec_of(stage["rules"].format).is_bracket  # a bracket's later rounds seat themselves
        check_agrees(not round_["draft"] or (last and drawn), "rounds", index, "draft", to="rounds")
    check_agrees(len(rounds) <= (planned or len(rounds)), "rounds", to="rules")
    if following["rounds"] and len(rounds) < (planned or 1):
        raise missing("rounds", len(rounds))


def _check_players(stage: Json, present: set[str], *, closed: bool) -> None:
    seeds, has_queue = set(stage["seeds"]), spec_of(stage["rules"].format).has_queue
    check_agrees(len(seeds) > 1 or (has_queue and not closed), "seeds", to="rounds")
    check_agrees(seeds <= present or not _has_begun(stage), "seeds", to="status")
    with at("seeds"):
        check_players(stage["rules"], len(seeds))
    for index, round_ in enumerate(stage["rounds"]):
        placed = _drawn_entries(round_)
        if has_queue:
            check_agrees(not round_["byes"], "rounds", index, "byes", to="format")
            check_agrees(not (round_["draft"] and placed), "rounds", index, "tables", to="draft")
        else:
            check_distinct(placed, "rounds", index)
        check_agrees(not closed or seeds.issuperset(placed), "rounds", index, to="seeds")
        check_agrees(round_["draft"] or present.issuperset(placed), "rounds", index, to="status")
    if stage["schedule"]:
        for index, planned in enumerate(stage["schedule"]["rounds"]):
            check_distinct(chain(*planned["tables"], planned["byes"]), "schedule", "rounds", index)


def _check_play(stage: Json, following: Json, scale: Scale) -> None:
    for index, round_ in enumerate(stage["rounds"]):
        check_distinct((table["table"] for table in round_["tables"]), "rounds", index, "tables")
        for position, table in enumerate(round_["tables"]):
            with at("rounds", index, "tables", position):
                check_agrees(bool(table["key"]) == (spec_of(stage["rules"].format).is_bracket), "key", to="format")
                _check_games(table, 0 if round_["draft"] else stage["rules"].games)
    tables = [table for round_ in stage["rounds"] for table in round_["tables"]]
    if spec_of(stage["rules"].format).is_bracket:
        over = all(table.settled for table in _checked_bracket(stage, tables, scale).values())
    else:
        over = all(placing_at(table, scale) for table in tables)
        over = over and not has_open_queue(stage["rules"], stage["rounds"][-1])
    if _has_begun(following) and not over:
        raise Fault(Sentence(_("this stage lacks results, but the next has begun")))


def _check_games(table: Json, count: int) -> None:
    """Check that a table has `count` games, and that each starts as `open_games` would have started it."""
    check_agrees(len(table["games"]) == count, "games", to="rules" if count else "draft")
    seats = usual_seats(len(table["seats"]))
    players = dict(zip(seats, table["seats"], strict=True))
    for index, game in enumerate(table["games"]):
        start = game["events"].start
        fits = start["players"] == players and start["first"] == seats[index % len(seats)]
        check_agrees(fits, "games", index, "events", 0, to="seats")


def _checked_bracket(stage: Json, tables: list[Json], scale: Scale) -> Bracket:
    """Resolve the bracket, and check that the file has exactly the tables that follow from it."""
    results = {table["key"]: placing_at(table, scale) for table in tables}
    plan = bracket_plan(stage["rules"], len(stage["seeds"]))
    bracket = resolve(plan, stage["seeds"], results, Decisions(**decisions_of(stage)))
    for kind, decided in decisions_of(stage).items():
        if unknown_keys := decided.keys() - bracket.keys():
            raise unknown(kind, min(unknown_keys))
    expected = {
        (table.node.round - 1, table.node.table, key, frozenset(table.players))
        for key, table in bracket.items()
        if table.seated and (table.node.round == 1 or _has_begun(stage))
    }
    found = {
        (index, table["table"], table["key"], frozenset(table["seats"]))
        for index, round_ in enumerate(stage["rounds"])
        for table in round_["tables"]
    }
    if mismatches := expected ^ found:
        index = min(table[0] for table in mismatches)
        raise Fault(Sentence(_("the bracket has other tables or players here")), "rounds", index)
    return bracket
