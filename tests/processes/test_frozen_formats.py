"""What a release has stored opens in every later one. Add samples for new formats; never change or remake these.

`tournament-1.json` is opened in tests/tournaments/exchange/test_archive.py.
"""

import gzip
import json
from io import StringIO

import pytest
from django.core.management import call_command

from tests.support.clients import SAMPLES, Browser, Caller, Night
from tournaments import tasks
from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import find_or_create
from tournaments.actions.results.integrity import differences
from tournaments.exchange.archive import import_tournament
from tournaments.exchange.backup.restoring import restore

FROZEN = SAMPLES / "formats"
# The league: one night is over. On the second, table 2 of round 2 has logged a duel, and the clock is paused.
LEAGUE, SEASON, NIGHT, GAME_IN_PLAY = "ewwyp29dnh7z", "fm27qzfvujvf", "vvui4uqwks6y", "7tf4e8fegk9j"
ANNAS_TOKEN, REFEREES_SESSION = "3b4ac335ecf0d4744adbca60ea06d8ff", "ytriktzozzrz5mhuk3oi2py7x4l4l1vi"
POINTS = {"Fay": 4, "Δήμητρα": 4, "Cy": 3, "Hal": 3, "Gus": 2, "Ada": 2, "Eve": 0, "Ben": -0.5}


@pytest.fixture
def restored(committed, tmp_path, settings):
    settings.DATA_DIR = tmp_path
    restore(FROZEN / "league-1.backup")
    settings.SECRET_KEY = (tmp_path / "secret-key").read_text()
    tasks.tick()  # The upgrade leaves the standings for the next tick to compute.
    return Caller.in_process(ANNAS_TOKEN)


def assert_is_the_league(api):
    night = Night.existing(api, NIGHT)
    assert {row["name"]: row["points"] for row in night.standings().values()} == POINTS
    assert [match["finished"] for match in night.round(2)["matches"]] == [True, False]
    assert night.round(2)["clock"].items() >= {"seconds_left": 1199.930042, "paused": True}.items()
    assert (len(night.trail()), sum(len(entry["apart_from"]) for entry in night.get("entries/"))) == (17, 2)
    game = api.get(f"games/{GAME_IN_PLAY}/")
    assert (game["seq"], game["state"]["cards_left"]) == (4, {"N": 31, "E": 32, "S": 31, "W": 32})
    assert len(api.get(f"leagues/{LEAGUE}/organisers/")) == 2
    leader = api.get(f"seasons/{SEASON}/standings/")["rows"][0]
    assert (leader["name"], round(leader["points"], 2)) == ("Ada", 128.57)


def test_a_backup_of_format_1_restores(restored):
    assert list(differences(repair=False)) == []
    assert_is_the_league(restored)
    phone = Browser()
    phone.cookies["sessionid"] = REFEREES_SESSION
    assert phone.get(f"/t/{NIGHT}/referee/").status_code == 200


@pytest.mark.once
def test_a_database_of_the_first_release_opens(blank_installation):
    for variable in ("DATABASE_URL", "REDIS_URL"):
        blank_installation.env.pop(variable, None)
    (data := blank_installation.folder / "data").mkdir()
    (data / "crazy-bullets.sqlite3").write_bytes(gzip.decompress((FROZEN / "league-1.sqlite3.gz").read_bytes()))
    blank_installation.run("verify", check=True)
    assert_is_the_league(Caller.over_http(blank_installation.web().url, ANNAS_TOKEN))


def test_a_tournament_of_format_2_imports(db):
    tournament = import_tournament(Actor(find_or_create("anna")), (FROZEN / "tournament-2.json").read_bytes())
    assert (tournament.address, tournament.fee, tournament.sit_down_seconds) == ("Ερμού 1, Αθήνα", 2.5, 60)
    assert [entry.paid for entry in tournament.entries.all()] == [2.5, None, None, None]
    assert list(differences(repair=False)) == []


def test_a_game_log_of_format_1_replays():
    call_command("replay", FROZEN / "game-1.jsonl", "--json", stdout=(output := StringIO()))
    state = json.loads(output.getvalue())
    assert state["players"] == {"N": "Δήμητρα", "E": "Ada", "S": "Ben", "W": "Cy"}
    assert state["cards_left"] == {"N": 4, "E": 0, "S": 9, "W": 4}
    assert state["places"] == {"N": 2, "E": 1, "S": 4, "W": 2}


def test_a_referees_queue_of_format_1_finishes_the_game_in_play(restored):
    desk = Browser()
    desk.force_login(find_or_create("anna"))
    with (FROZEN / "queue-1.json").open("rb") as file:
        desk.post(f"/t/{NIGHT}/desk/queue/", {"queue": file})
    game = restored.get(f"games/{GAME_IN_PLAY}/")
    assert (game["seq"], game["state"]["places"]) == (6, {"N": 3, "E": 1, "S": 4, "W": 2})
