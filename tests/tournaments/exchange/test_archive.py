"""A tournament as a file: what it tells, and what it becomes."""

import json
import re
from collections import defaultdict
from itertools import count
from random import Random

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from gameplay.ids import ALPHABET
from gameplay.models import Game, LoggedEvent
from gameplay.rules.refusal import Refusal
from tests.support.archives import (
    REVEAL,
    SAMPLE,
    SEED,
    assert_pages_open,
    eventful,
    exported,
    imported,
    mid_event,
    play_out,
)
from tests.support.clients import Night, command, events_of, organiser, seated
from tests.support.evenings import FORMATS, Evening
from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import find_or_create
from tournaments.actions.results import standings
from tournaments.actions.results.integrity import differences
from tournaments.exchange.archive import import_tournament
from tournaments.models import Entry, League, Player, Tournament
from tournaments.queries.standings import stored_rows


def night_of(tournament_id, api):
    night = Night.__new__(Night)
    night.api, night.id, night.path = api, tournament_id, f"tournaments/{tournament_id}/"
    return night


def moved(night, private=True):
    """The copy that another organiser gets."""
    return night_of(imported(exported(night, private)).pk, organiser("boris"))


def table_of(night):
    rows = night.standings().values()
    return [[row[key] for key in ("rank", "place", "name", "status", "points", "tiebreaks")] for row in rows]


def without_ids(file):
    """Each id replaced by its place among the file's ids."""
    places = defaultdict(count().__next__)
    ids = re.compile(f'"[{ALPHABET}]{{12}}"(?!:)')
    return json.loads(ids.sub(lambda found: str(places[found[0]]), json.dumps(file, sort_keys=True)))


def assert_same(original, copy):
    before, after = exported(original), exported(copy)
    assert after["trail"].pop()["action"] == "imported"
    for file in (before, after):
        file["void_games"].sort(key=lambda game: game["events"][0]["at"] + str(game["table"]))
    assert without_ids(after) == without_ids(before)
    assert list(differences(repair=False)) == []


# Playing on

IMPORT = """
import sys
from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import find_or_create
from tournaments.exchange.archive import import_tournament
print(import_tournament(Actor(find_or_create("boris")), sys.stdin.buffer.read()).pk)
"""


def test_a_fresh_installation_imports_an_export_mid_event_shows_the_same_standings_and_plays_on(anna, installation):
    night = mid_event(anna)
    api = installation.organiser(installation.serve(), "boris")
    file = json.dumps(exported(night), ensure_ascii=False)
    copy = night_of(installation.run("shell", "-c", IMPORT, input=file, check=True).stdout.split()[-1], api)
    assert table_of(copy) == table_of(night)
    assert [match["finished"] for match in copy.round(2)["matches"]] == [False, True, True]
    copy.play(copy.round(2))
    night.play(night.round(2))
    assert table_of(copy) == table_of(night)
    assert len(seated(copy.play())) == 11
    assert copy.get()["status"] == "finished"
    assert (installation.run("verify").returncode, installation.complaints()) == (0, [])


@pytest.mark.fuzz
@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("private", [True, False])
def test_any_format_moves_at_any_moment_and_is_played_to_its_end(db, format_, private):
    random = Random(f"{format_}/{private}/{SEED}")
    evening = Evening(FORMATS[format_], random.randint(7, 13), random)

    def move():
        standings.compute(evening.tournament.pk)
        copy = imported(exported(evening.tournament, private))
        rows = [[row["place"], row["points"], row["tiebreaks"]] for row in stored_rows(copy)[None]]
        assert rows == [
            [row["place"], row["points"], row["tiebreaks"]] for row in stored_rows(evening.tournament)[None]
        ]
        if private:
            assert_same(evening.tournament, copy)
        play_out(copy, random)
        assert (copy.status, list(differences(repair=False))) == ("finished", [])

    for step in count():
        if step % 5 == 3:
            evening.upset()
            with transaction.atomic():
                move()
                transaction.set_rollback(True)
        if not evening.step():
            break
    move()


def test_series_void_games_rulings_clocks_and_a_half_logged_game_all_arrive(anna):
    night = eventful(anna)
    copy = moved(night)
    assert_same(night, copy)
    assert (table_of(copy), len(exported(copy)["void_games"])) == (table_of(night), 2)
    assert_pages_open(Tournament.objects.get(pk=copy.id))
    half_logged = events_of(copy.round(3)["matches"][1])
    assert (
        copy.api.get(half_logged)["state"]["stacks"]
        == anna.get(events_of(night.round(3)["matches"][1]))["state"]["stacks"]
    )
    assert copy.api.post(half_logged, command({"type": "retract", "to": 1}, REVEAL, after=4))["seq"] == 6


@pytest.mark.parametrize("stage", [{"format": "mixer", "rounds": 4}, {"format": "round_robin", "table_size": 3}])
@pytest.mark.parametrize("private", [True, False])
def test_a_stored_schedule_goes_on_as_planned(anna, monkeypatch, stage, private):
    night = Night(anna, 9, [stage], clubs_apart=True)
    night.play()
    copy = moved(night, private)
    for package in ("mixer", "round_robin"):
        monkeypatch.setattr(f"tournaments.formats.{package}.schedule", None)
    for _ in range(2):
        night.play(), copy.play()
    assert table_of(copy) == table_of(night)


def test_a_schedule_that_a_latecomer_has_outdated_is_planned_again(anna):
    night = Night(anna, 7, [{"format": "mixer", "rounds": 3}])
    night.play()
    night.post("entries/", [{"name": "Late"}])
    assert len(seated(moved(night).draw())) == 8


def test_a_schedule_cannot_seat_somebody_who_has_left(anna):
    night = Night(anna, 8, [{"format": "mixer", "rounds": 3}])
    night.play()
    file = exported(night)
    file["entries"][0]["status"] = "dropped"
    assert len(seated(night_of(imported(file).pk, organiser("boris")).draw())) == 7


@pytest.mark.parametrize("stages", [[{"rounds": 1}, {"rounds": 1}], [{"rounds": 1}, {"format": "knockout"}]])
def test_a_draft_arrives_as_a_draft_and_can_be_published(anna, stages):
    night = Night(anna, 10, stages)
    night.play()
    night.draw(draft=True)
    copy = moved(night)
    assert_same(night, copy)
    assert copy.round(2)["status"] == "draft"
    copy.post("rounds/2/publish/")
    copy.play(copy.round(2))


@pytest.mark.parametrize("stages", [[{"format": "knockout"}], [{"rounds": 1}, {"format": "knockout", "players": 2}]])
def test_a_seating_that_was_kept_despite_a_correction_stays(anna, stages):
    night = Night(anna, 8, stages)
    match = night.play()["matches"][0]
    if len(stages) > 1:
        night.draw()
    anna.post(events_of(match), night.correction(match, (9, 6, 3, 0), dependents="keep"))
    assert night.trail()[0]["action"] == "dependents_keep"
    copy = moved(night)
    assert_same(night, copy)
    night.play(night.round(2)), copy.play(copy.round(2))
    assert (table_of(copy), copy.get()["status"]) == (table_of(night), "finished")


def test_a_void_game_and_the_trail_may_name_somebody_who_was_removed(anna):
    night = Night(anna, 5, [{"format": "mixer"}])
    night.draw()
    night.post("rounds/1/withdraw/")
    anna.call("DELETE", night.path + "rounds/1/")
    anna.call("DELETE", f"entries/{night.entries[0]}/")
    copy = moved(night)
    assert_same(night, copy)
    assert_pages_open(Tournament.objects.get(pk=copy.id))


def test_equal_lots_keep_their_order(anna):
    night = Night(anna, 12)
    Entry.objects.update(lot=7)
    night.draw()
    assert table_of(moved(night)) == table_of(night)


def test_the_frozen_sample_of_format_1_imports_with_its_standings(db):
    tournament = import_tournament(Actor(find_or_create("boris")), SAMPLE.read_bytes())
    rows = night_of(tournament.pk, organiser("boris")).standings("?stage=1").values()
    assert [(row["name"], row["points"]) for row in rows] == [
        ("Γιάννης Ζέρβας", 4.5),
        ("Μαρία Βλάχου", 4.5),
        ("Γιώργος Αλεξίου", 4.5),
        ("Ελένη Δούκα", 3),
        ("Δανάη Ηλιάδη", 1),
        ("Νίκος Γαλάνης", 0.5),
        ("Άννα Ευθυμίου", 0),
    ]
    assert_pages_open(tournament)
    play_out(tournament, Random(1))
    assert tournament.status == "finished"


# What a file tells


@pytest.mark.parametrize("private", [True, False])
def test_no_file_holds_a_secret(anna, private):
    night = eventful(anna)
    tournament, text = Tournament.objects.get(), json.dumps(exported(night, private))
    keys = [*tournament.entries.values_list("key", flat=True), *tournament.referee_links.values_list("key", flat=True)]
    assert [key for key in (*keys, tournament.check_in_key, anna.token) if key in text] == []


@pytest.fixture
def discreet(anna):
    people = [{"name": f"Real {n}", "club": f"Club {n}", "email": f"real{n}@example.org"} for n in range(7)]
    night = Night(anna, people, [{"format": "round_robin"}])
    Player.objects.filter(name="Real 0").update(alias="Kid")
    Player.objects.filter(name="Real 1").update(erased=True)
    anna.call("PATCH", f"entries/{night.entries[2]}/", {"apart_from": night.entries[3:4], "pinned_table": 1})
    anna.post(f"entries/{night.entries[6]}/drop/")
    match = night.play()["matches"][0]
    night.referee("Rena").post(events_of(match), night.correction(match, (3, 0, 6, 9), reason="Misread"))
    night.draw(draft=True)
    Entry.objects.filter(pk=night.entries[6]).update(status="waiting", email="queue@example.org")
    night.patch("", venue="The saloon")  # has the standings computed anew
    return night


PRIVATE = ["Real 0", "Club 0", "Real 6", "real2@", "queue@", "anna", "Rena", "Misread", '"draft": true', '"apart"']


def test_the_public_file_tells_only_what_the_pages_do_and_still_imports(discreet):
    file = exported(discreet, private=False)
    text = json.dumps(file)
    assert [word for word in (*PRIVATE, "Real 1", "pinned", discreet.entries[6]) if word in text] == []
    assert file["stages"][0]["schedule"] is None
    copy = moved(discreet, private=False)
    assert [entry["name"] for entry in copy.get("entries/")][:3] == ["Kid", "Former player", "Real 2"]
    assert copy.draw()["number"] == 2


def test_the_private_file_tells_the_rest_but_not_who_was_erased(discreet):
    text = json.dumps(exported(discreet))
    assert [word for word in (*PRIVATE, "Kid", "Real 1") if word not in text] == ["Real 1"]
    assert_same(discreet, moved(discreet))


def test_the_public_file_does_not_give_a_drafted_bracket_away(anna):
    night = Night(anna, stages=[{"format": "knockout", "seeding": "random"}])
    night.draw(draft=True)
    (stage,) = exported(night, private=False)["stages"]
    assert (stage["seeds"], stage["rounds"]) == ([], [])


# What it becomes


def test_a_file_imports_twice_where_it_came_from_with_new_ids_throughout(anna):
    night = eventful(anna)
    file = exported(night)
    old = {
        *night.entries,
        *Game.objects.values_list("pk", flat=True),
        *LoggedEvent.objects.values_list("by", flat=True),
    }
    for copy in (imported(file, "anna"), imported(file, "anna")):
        text = json.dumps(exported(copy))
        assert [each for each in old if each and each in text] == []
    assert (Player.objects.filter(organiser__username="anna").count(), exported(night)) == (21, file)


def test_it_keeps_its_visibility_outside_any_league_and_nothing_is_left_running(anna):
    night = Night(anna, stages=[{"seeding": "manual"}])
    league, now = League.objects.create(organiser=find_or_create("anna"), name="League"), timezone.now()
    running = {"sign_up_open": True, "check_in_open": True, "next_round_at": now, "timetable_at": now}
    Tournament.objects.update(league=league, season=league.seasons.create(), visibility="private", **running)
    Tournament.objects.get().stages.update(seeding="rating")
    Entry.objects.filter(number=8).update(status="expected")
    copy = imported(exported(night))
    assert [name for name in (*running, "league", "season") if getattr(copy, name)] == []
    assert (copy.visibility, copy.stages.get().seeding, copy.entries.last().status) == ("private", "manual", "expected")
    assert set(copy.entries.values_list("player__organiser__username", "player__league")) == {("boris", None)}


def test_the_trail_reads_the_same_but_belongs_to_no_account_here(anna):
    night = eventful(anna)
    copy = moved(night)
    newest, *older = copy.trail()
    assert (newest["action"], newest["who"]) == ("imported", "boris")
    assert [(line["what"], line["reason"]) for line in older] == [
        (each["what"], each["reason"]) for each in night.trail()
    ]
    assert {line["details"]["author"] for line in older} == {"anna", "Rena", ""}
    assert "anna" not in {line["who"] for line in older}


def test_importing_needs_an_account(db):
    with pytest.raises(Refusal, match="Sign in"):
        import_tournament(Actor(), SAMPLE.read_bytes())


def test_a_failure_at_the_last_step_leaves_nothing(db, monkeypatch):
    monkeypatch.setattr(standings, "save", None)
    with pytest.raises(TypeError):
        imported(json.loads(SAMPLE.read_bytes()))
    assert not any(model.objects.exists() for model in (Tournament, Player, Game, LoggedEvent))


def test_a_larger_field_takes_no_more_queries(anna):
    def queries(players):
        night = Night(anna, players)
        night.play(), night.draw()
        with CaptureQueriesContext(connection) as captured:
            imported(exported(night), "anna")
        return len(captured)

    assert queries(4) == queries(40)
