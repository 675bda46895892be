"""The pages and prints of teams, categories and diplomas."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.clients import Browser, Night, text_of
from tests.support.schools import CLASSES, school
from tournaments.models import Entry, Tournament
from tournaments.queries.stages import constraints_of


@pytest.fixture
def finished(anna):
    night = school(anna, rounds=1)
    night.play()
    return night


def printed(desk, night, sheet):
    return text_of(desk.get(f"/t/{night.id}/desk/print/{sheet}")).split('<div class="page">')[1:]


def test_a_tournament_without_teams_or_categories_shows_nothing_of_them(anna, desk):
    night = Night(anna, [{"name": name, "club": "Owls"} for name in "ABCD"], rounds=1)
    night.play()
    pages = [f"/t/{night.id}/{end}" for end in ("", "standings/", "screen/", "desk/", "desk/print/standings/")]
    for url in [*pages, f"/entries/{night.entries[0]}/edit/"]:
        assert not re.search("team|categor", text_of(desk.get(url)), re.IGNORECASE), url


def test_categories_cost_the_standings_no_query(anna, desk, finished):
    plain = Night(anna, rounds=1)
    plain.play()
    counts = []
    for night in (plain, finished):
        with CaptureQueriesContext(connection) as queries:
            text_of(desk.get(f"/t/{night.id}/standings/"))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_standings_lead_to_each_category_and_to_the_teams(finished):
    url, visitor = f"/t/{finished.id}/", Browser()
    everybody = text_of(visitor.get(f"{url}standings/"))
    assert everybody.count('class="podium"') == 3
    assert f'href="{url}standings/?category=10%2B"' in everybody
    older = text_of(visitor.get(f"{url}standings/?category=10%2B"))
    assert re.findall(r'data-entry="(\w+)"', older) == list(finished.standings("?category=10%2B"))
    assert f'href="{url}teams/"' in older
    assert all(name in text_of(visitor.get(f"{url}teams/")) for name in ("Class", *CLASSES))


def test_categories_that_played_apart_have_no_champion_of_all(anna, desk):
    night = school(anna, rounds=1, categories_apart=True)
    night.play()
    for end in ("", "standings/", "screen/", "desk/"):
        page = text_of(desk.get(f"/t/{night.id}/{end}"))
        assert (page.count('class="podium"'), "<small>Champion" in page) == (2, False)
    assert not any("overall" in diploma for diploma in printed(desk, night, "diplomas/"))


@pytest.mark.parametrize("sheet", ["pairings", "standings", "players"])
def test_a_list_prints_with_a_page_for_each_class_or_category(desk, finished, sheet):
    entries = finished.get("entries/")
    for by, field, names in (("team", "club", CLASSES), ("category", "category", ["8-9", "10+"])):
        for name, page in zip(names, printed(desk, finished, f"{sheet}/?by={by}"), strict=True):
            assert f"</small> {name}</h2>" in page
            assert [entry for entry in entries if entry["name"] in page] == [e for e in entries if e[field] == name]


def test_everybody_who_took_part_gets_a_diploma_with_their_full_name_and_place(anna, desk):
    night = school(anna, rounds=1, short_names=True)
    night.play()
    cheat, *others = night.get("entries/")
    anna.post(f"entries/{cheat['id']}/disqualify/", {"reason": "Cheating"})
    rows = night.standings("?category=8-9") | night.standings("?category=10%2B")
    diplomas = {re.search("<h2.*?>(.*?)</h2>", page)[1]: page for page in printed(desk, night, "diplomas/")}
    assert diplomas.keys() == {entry["name"] for entry in others}
    for entry in others:
        assert f'class="medal p{rows[entry["id"]]["place"]}"' in diplomas[entry["name"]]
        assert f"Class {entry['club']}" in diplomas[entry["name"]]


def test_sign_up_asks_for_a_listed_category(anna):
    night = school(anna, 1, sign_up_open=True)
    url, child = f"/t/{night.id}/sign-up/", {"name": "Ada Finch", "club": "Δ1"}
    assert "This field is required" in text_of(Browser().post(url, child))
    Browser().post(url, {**child, "category": "10+"})
    assert [(entry["club"], entry["category"]) for entry in night.get("entries/")][1:] == [("Δ1", "10+")]


def test_the_desk_changes_a_childs_category(desk, finished):
    child = finished.get("entries/")[0]
    desk.post(f"/entries/{child['id']}/edit/", {"name": child["name"], "club": child["club"], "category": "12"})
    assert finished.standings()[child["id"]]["category"] == "10+"


@pytest.mark.parametrize(("language", "word"), [("en", "Class"), ("el", "Τμήμα")])
def test_the_school_preset_ranks_classes_hides_surnames_and_needs_no_phones(desk, language, word):
    figures = {"players": 120, "minutes": 60, "table_size": 4, "pace": "request", "grace_seconds": 30}
    desk.cookies["django_language"] = language
    desk.post("/new/", {"name": "Cup", "preset": "school", "time_zone": "UTC", **figures})
    made = Tournament.objects.get()
    assert (made.teams, made.team_word, made.short_names) == (True, word, True)
    assert not any((made.player_reports, made.check_in, made.sign_up_open))


def test_a_child_with_no_category_gets_no_place_when_the_categories_played_apart(anna, desk):
    children = [{"name": f"Child {number}", "category": category} for number, category in enumerate(["8", "9", ""] * 2)]
    night = Night(anna, children, rounds=1, categories_apart=True)
    night.play()
    assert ["for taking part" in page for page in printed(desk, night, "diplomas/")] == [False, False, True] * 2


@pytest.mark.parametrize(
    ("word", "language", "shown"), [("Class", "el", "Τμήμα"), ("Τμήμα", "en", "Class"), ("House", "el", "House")]
)
def test_the_presets_word_for_a_team_is_shown_in_the_readers_language(anna, desk, word, language, shown):
    night = Night(anna, [{"name": "Ada", "club": "Δ1"}], teams=True, team_word=word)
    desk.cookies["django_language"] = language
    assert f"{shown} Δ1" in printed(desk, night, "diplomas/")[0]


def test_every_spelling_of_a_team_is_kept_apart_as_one_club(anna):
    children = [{"name": f"Child {number}", "club": club} for number, club in enumerate(["Ε2", "ε 2", "E2", "Δ1"])]
    night = Night(anna, children, clubs_apart=True)
    Entry.objects.filter(pk=night.entries[3]).update(past_club="Ε2")
    assert constraints_of(Tournament.objects.get()).apart == (frozenset(night.entries),)
