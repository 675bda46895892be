"""Data of the first release, under today's rules."""

from importlib import import_module

from django.apps import apps
from django.db import connection

from tests.support.clients import Night
from tests.support.leagues import Season, at
from tournaments.actions.results.integrity import differences
from tournaments.models import Standings, Tournament

migration = import_module("tournaments.migrations.0006_recount_and_mark_finals")


def test_stored_standings_are_recomputed_and_history_tells_of_a_podium_that_moved(anna):
    moved, same = (Night(anna, 4, rounds=1) for _ in range(2))
    moved.play(), same.play()
    right = moved.standings()
    for stored in Standings.objects.filter(tournament=moved.id):
        first, second = stored.rows[:2]
        first["entry"], second["entry"] = second["entry"], first["entry"]
        stored.save()
    migration.outdate_standings(apps, connection.schema_editor())
    assert list(differences(repair=False)) == []
    with at("2099-01-01T00:00"):
        assert moved.standings() == right
    assert list(differences(repair=False)) == []
    assert [night.trail()[0]["action"] == "podium_moved" for night in (moved, same)] == [True, False]


def test_a_real_final_is_marked_and_another_night_of_weight_0_is_not(anna):
    season = Season(anna)
    season.played("Ada Ben Cy").patch("", weight=0), season.played("Ada Ben", weight=0), season.played("Ada Cy")
    final = anna.post(f"{season.path}final/", {"players": 2})["id"]
    Tournament.objects.update(is_final=False)
    migration.mark_finals(apps, connection.schema_editor())
    assert list(Tournament.objects.filter(is_final=True).values_list("pk", flat=True)) == [final]
