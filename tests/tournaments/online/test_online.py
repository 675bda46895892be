import re
from contextlib import contextmanager
from datetime import timedelta
from random import Random
from unittest.mock import patch

import pytest
from django.core.management import call_command
from django.test import TestCase
from django.utils import timezone

from tests.support.clients import Browser, Caller, Night, command, events_of, result, text_of
from tests.support.leagues import Season
from tournaments import tasks
from tournaments.accounts.tokens import token_actor
from tournaments.online.actions import moves


@pytest.fixture(autouse=True)
def seeded_shuffles(monkeypatch, anna):
    monkeypatch.setattr(moves, "chance", Random(1))


@contextmanager
def later(**span):
    with patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(**span)):
        yield


def say(token, game, type_="here"):
    moves.play(token_actor(token), game, moves.Move(type_, moves.now()))


def play_out(game, *tokens):
    """Time passes until the game ends. These players are there, and leave everything to the clock."""
    for step in range(1, 2000):
        with later(seconds=10 * step), TestCase.captureOnCommitCallbacks(execute=True):
            for token in tokens[:1]:
                say(token, game)
            moves.keep_time(game)
        if (table := moves.table_of(game)).due is None:
            return table.game.snapshot
    raise AssertionError("it never ended")


def sit(table, name="Ada"):
    return Caller.in_process().post(f"tables/{table}/seats/", {"name": name})["token"]


def test_bots_play_a_game_that_reads_and_replays_like_any_other(public):
    table = public.post("tables/", {"players": 2, "bots": 2})
    assert play_out(table["game"])["finished"]
    log = public.get(f"games/{table['game']}/events/")
    assert {event["type"] for event in log["events"]} <= {"start", "reveal", "grab", "duel", "penalty"}
    assert public.get(f"games/{table['game']}/")["state"] == log["state"]
    assert "Kate (bot) reveals" in Browser().get(f"/games/{table['game']}/").text
    call_command("verify")


def test_a_table_starts_when_it_is_full_and_takes_no_events_from_outside(anna, public):
    table = public.post("tables/", {"players": 3, "bots": 1})["id"]
    ada, phases = sit(table), []
    for _ in range(2):
        phases.append(public.get(f"tables/{table}/")["phase"])
        Caller.in_process(ada).post(f"tables/{table}/seats/", {"name": "Ada"})
    sit(table, "Ben")
    assert [*phases, public.get(f"tables/{table}/")["phase"]] == ["waiting", "waiting", "starting"]
    assert public.refused(f"tables/{table}/seats/") == (409, "table_full")
    assert anna.refused(f"games/{table}/events/", command({"type": "grab", "seat": "N"}))[0] == 404
    assert ada not in text_of(public.raw("GET", f"tables/{table}/"))


def test_a_rematch_seats_whoever_asks_for_it_at_one_new_table(public):
    table = public.post("tables/", {"players": 3})["id"]
    ada, ben = Caller.in_process(sit(table)), Caller.in_process(sit(table, "Ben"))
    assert public.refused(f"tables/{table}/bots/") == (403, "not_your_table")
    ada.post(f"tables/{table}/bots/", {"strength": 3})
    assert ada.refused(f"tables/{table}/rematch/") == (409, "game_in_play")
    play_out(table, ada.token)
    (again,) = {each.post(f"tables/{table}/rematch/")["id"] for each in (ben, ada, ben)}
    frame = public.get(f"tables/{again}/")
    assert (frame["phase"], [seat["name"] or seat["bot"] for seat in frame["seats"].values()]) == (
        "starting",
        ["Ben", "Ada", 3],
    )


def test_abandoned_tables_go_after_an_hour_and_finished_ones_after_a_week(public):
    games = [public.post("tables/", {"players": 2, "bots": bots})["game"] for bots in (1, 2)]
    play_out(games[1])
    for span, statuses in (({"minutes": 50}, [200, 200]), ({"hours": 5}, [404, 200]), ({"days": 8}, [404, 404])):
        with later(**span):
            tasks.tidy_up()
        assert [public.raw("GET", f"games/{game}/").status_code for game in games] == statuses


def test_opening_tables_is_limited(public):
    assert public.refused("tables/", {"players": 2, "bots": 3}) == (400, "invalid")
    with patch("time.time", return_value=2e9):
        assert [public.raw("POST", "tables/", {"bots": 4}).status_code for _ in range(31)] == [201] * 30 + [429]
    with patch("time.time", return_value=1e9):
        assert [public.raw("POST", "tables/", {}).status_code for _ in range(61)] == [201] * 60 + [429]


def test_an_online_stage_starts_when_all_are_there_and_counts_like_any_other(anna):
    season = Season(anna)
    night = season.night("Ada Ben", stages=[{"rounds": 1, "online": True}])
    (match,) = night.draw()["matches"]
    game, (ada, ben) = match["games"][0], (entry["key"] for entry in night.get("entries/"))
    with later(minutes=-5):
        say(ada, game)
    say(Night(anna).get("entries/")[0]["key"], game), say(ben, game)
    assert anna.get(f"tables/{game}/")["phase"] == "waiting"
    say(ada, game)
    places = play_out(game, ada)["places"]
    assert {entry: row["place"] for entry, row in night.standings().items()} == {
        match["seats"][seat]: places[seat] for seat in places
    }
    assert (night.get()["status"], len(season.ratings())) == ("finished", 2)


def test_one_table_can_be_online_and_a_referees_result_ends_it(anna):
    night = Night(anna, 4, table_size=2)
    matches, keys = night.draw()["matches"], [entry["key"] for entry in night.get("entries/")]
    games = [match["games"][0] for match in matches]
    anna.post(f"games/{games[0]}/online/", {"online": True})
    for key in keys:
        say(key, games[0]), say(key, games[1])
    assert [anna.get(f"tables/{game}/")["phase"] for game in games] == ["starting", "closed"]
    anna.post(events_of(matches[0]), command(result(matches[0])))
    assert (play_out(games[0])["ending"], anna.get(f"games/{games[0]}/")["seq"]) == ("reported", 2)
    anna.post(events_of(matches[0]), command({"type": "retract", "to": 1}, after=2, reason="Wrong table"))
    assert anna.get(f"tables/{games[0]}/")["phase"] == "paused"
    assert play_out(games[0], night.player(matches[0]["seats"]["N"]).token)["finished"]


def test_those_who_wait_are_told_when_their_table_is_reseated(anna):
    night = Night(anna, 3, stages=[{"online": True}])
    path = f"tables/{night.draw()['matches'][0]['games'][0]}/"
    before = anna.get(path)
    night.post("rounds/1/unseat/", {"entry": night.entries[0]})
    assert (anna.get(path)["phase"], anna.get(path)["version"] > before["version"]) == ("closed", True)


def test_a_friendly_game_waits_for_a_host_who_is_away_sending_the_link(public):
    table = public.post("tables/", {"players": 2})["id"]
    ada = sit(table)
    say(ada, table, "leave")
    sit(table, "Ben")
    assert public.get(f"tables/{table}/")["phase"] == "waiting"
    say(ada, table)
    assert public.get(f"tables/{table}/")["phase"] == "starting"


def test_a_ready_player_who_leaves_is_waited_for_and_a_referee_can_play_without_them(anna, desk):
    night = Night(anna, 4, stages=[{"online": True}], announcement="Pizza")
    game, keys = night.draw()["matches"][0]["games"][0], [entry["key"] for entry in night.get("entries/")]
    say(keys[0], game), say(keys[0], game, "leave")
    for key in keys[1:]:
        say(key, game)
    assert anna.get(f"tables/{game}/").items() >= {"phase": "waiting", "announcement": "Pizza"}.items()
    assert re.findall(r"Play without (Player \d)", desk.get(f"/t/{night.id}/desk/").text) == ["Player 1"]
    rena = Browser()
    rena.post(night.get("referee-links/")[0]["url"], {"name": "Rena"})
    for entry in (night.entries[1], night.entries[0]):
        rena.post(f"/games/{game}/no-show/", {"entry": entry})
    assert set(night.round(1)["matches"][0]["seats"].values()) == set(night.entries[1:])
