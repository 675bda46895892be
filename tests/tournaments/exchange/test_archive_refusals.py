"""A file that is broken, or has been tampered with, is refused whole."""

import json
import os
import re
from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest
from django.db import transaction

from gameplay.messages import explain
from gameplay.models import Game
from gameplay.rules.refusal import Conflict, Refusal
from tests.support.archives import SAMPLE, SEED, assert_pages_open, eventful, exported, imported, mid_event, play_out
from tests.support.clients import Night
from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import find_or_create
from tournaments.actions.results.integrity import differences
from tournaments.exchange.archive import MAX_BYTES, import_tournament
from tournaments.models import Player, Tournament


def refusal_of(data):
    with pytest.raises(Refusal) as refused:
        import_tournament(Actor(find_or_create("boris")), data)
    assert not any(model.objects.exists() for model in (Tournament, Player, Game))
    return refused.value


UNREADABLE = {
    "empty": (b"", "bad_json"),
    "cut short": (b'{"kind": "crazy-bullets-tournament", "format": 1, "entries": [', "bad_json"),
    "not text": (b"\x89PNG\r\n\x1a\n\xff\xfe", "not_an_archive"),
    "other JSON": (b'{"format": 1}', "not_an_archive"),
    "too deep": (b"[" * 100_000, "not_an_archive"),
    "endless number": (b"9" * 100_000, "not_an_archive"),
    "newer": (b'{"kind": "crazy-bullets-tournament", "format": 3}', "newer_format"),
}


@pytest.mark.parametrize("case", UNREADABLE)
def test_what_is_no_file_of_this_format_is_told_so(db, case):
    data, code = UNREADABLE[case]
    assert refusal_of(data).code == code


def test_a_file_over_the_limit_is_not_read(db):
    assert refusal_of(SAMPLE.read_bytes().ljust(MAX_BYTES + 1)).code == "file_too_large"


def put(file, place, value):
    *path, last = (int(step) if step.isdigit() else step for step in re.findall(r"\w+", place))
    for step in path:
        file = file[step]
    file[last] = value(file[last]) if callable(value) else value


TABLE = "stages[0].rounds[0].tables[0]"
FAULTS = [
    ("format", "1", "format: expected 1…2"),
    ("tournament.time_zone", "Mars", "tournament.time_zone: This is not a time zone"),
    ("tournament.tiebreaks", {}, "tournament.tiebreaks: expected […]"),
    ("tournament.league", "x", "tournament.league: this is not known"),
    ("tournament.points", [[[[[[1]]]]]], "tournament.points[0][0][0][0]: this is nested too deeply"),
    ("tournament.max_tables", 1, 'entries[0].pinned_table: this does not agree with "max_tables"'),
    ("entries", lambda entries: entries * 1000, "entries: expected from 0 to 5000 items"),
    ("entries", lambda entries: entries * 2, "entries: something occurs twice"),
    ("entries[1].player.name", "\0", "entries[1].player.name: This field cannot be blank"),
    ("entries[1].status", "waiting", 'stages[0].seeds: this does not agree with "status"'),
    ("stages[0].rules.groups", 2, 'stages[0].rules.groups: this does not agree with "format"'),
    ("stages[0].rules.rounds", 3, "stages[0].rounds[2]: this is missing"),
    ("stages[0].rounds[0].draft", True, "stages[0].rounds[0].draft: this does not agree"),
    (f"{TABLE}.finished", True, f"{TABLE}.finished: this is not known"),
    (f"{TABLE}.seats[0]", "nobody", f"{TABLE}.seats[0]: this is not known"),
    (f"{TABLE}.seats", lambda seats: seats[::-1], f'{TABLE}.games[0].events[0]: this does not agree with "seats"'),
    ("stages[0].rules.games", 2, f'{TABLE}.games: this does not agree with "rules"'),
    (f"{TABLE}.games[0].events", lambda events: events[:1], "stages[0]: this stage lacks results"),
    (f"{TABLE}.games[0].events[1].reason", "luck", f"{TABLE}.games[0].events: line 2: "),
    ("stages[1].seeds", lambda seeds: [seeds[1], seeds[0], *seeds[2:]], "stages[1].rounds[0]: the bracket has other"),
    ("stages[1].kept", [{"key": "U9.9", "entries": []}], "stages[1].kept.U9.9: this is not known"),
    ("trail[0].action", "crowned", "trail[0].action: this is not known"),
    ("trail[0].action", "drawn", "trail[0].details.round: this is missing"),
    ("trail[0].at", "2026-05-01T20:00", "trail[0].at: expected"),
]


@pytest.mark.parametrize(("place", "value", "words"), FAULTS, ids=[words for *_, words in FAULTS])
def test_a_refusal_names_the_place_and_the_cause(db, place, value, words):
    file = json.loads(SAMPLE.read_bytes())
    put(file, place, value)
    refusal = refusal_of(json.dumps(file).encode())
    assert (refusal.code, words in explain(refusal)) == ("bad_archive", True), explain(refusal)


ODD = [None, True, False, -1, 0, 1, 2, 3, 4, 9999, 2**31, 10**30, 0.5, float("nan"), float("inf"), [], {}, [[]], [None]]
ODD += ["", "N", "%(x)s", "a\0b", "\ud800", "x" * 400, "0001-01-01T00:00:00+23:00", "dropped", "expected", "final"]
ODD += ["swiss", "round_robin", "double_elimination", {"N": 1}, json.loads("[" * 200 + "]" * 200)]


def spots_in(value, field=""):
    """Each (container, key), with the field that it is, whatever its index."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        inner = f"{field}.{key}" if isinstance(key, str) else f"{field}[]"
        yield inner, (value, key)
        yield from spots_in(value[key], inner)


def mutate(file, random):
    """Every field is as likely as any other, however often it occurs."""
    fields = defaultdict(list)
    for field, spot in spots_in(file):
        fields[field].append(spot)
    alike = fields[random.choice(list(fields))]
    (container, key), (other, other_key) = random.choice(alike), random.choice(alike)
    match random.randrange(6):
        case 0:
            del container[key]
        case 1 if isinstance(container, list):
            container.append(deepcopy(container[key]))
        case 2:
            container[key], other[other_key] = other[other_key], container[key]
        case _:
            same_type = [odd for odd in ODD if type(odd) is type(container[key])]
            container[key] = deepcopy(random.choice(random.choice([ODD, same_type])))


def drafted(api):
    night = Night(api, 7, [{"format": "double_elimination", "table_size": 2, "reset": True}, {"players": 3}])
    night.draw(draft=True)
    return night


def grouped(api):
    night = Night(api, 7, [{"format": "round_robin", "table_size": 2, "groups": 2}, {"format": "knockout"}])
    night.play(), night.draw(draft=True)
    return night


@pytest.mark.fuzz
@pytest.mark.parametrize("source", [eventful, mid_event, drafted, grouped])
def test_a_mutated_file_is_refused_or_else_shows_verifies_and_plays(anna, caplog, source):
    random, text = Random(f"{source.__name__}/{SEED}"), json.dumps(exported(source(anna)))
    outcomes = set()
    for _ in range(int(os.environ.get("MUTATIONS", 40))):
        file = json.loads(text)
        mutate(file, random)
        with transaction.atomic():
            try:
                tournament = imported(file)
            except Refusal as refusal:
                outcomes.add(refusal.code)
                explain(refusal).encode()
            else:
                outcomes.add("imported")
                assert_pages_open(tournament)
                assert list(differences(repair=False)) == []
                with suppress(Conflict):  # such as a draft that waits
                    play_out(tournament, random)
            transaction.set_rollback(True)
    assert outcomes >= {"imported", "bad_archive"}
    assert [record for record in caplog.records if record.exc_info] == []  # a draw logs its crash, and goes on
