from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction

from gameplay import guards
from gameplay.models import Game, LoggedEvent
from tests.support.clients import Night, command, events_of, result
from tournaments.models import Match, Player, Round, Standings, Tournament

DUEL = {"type": "reveal", "seat": "N", "live": ["left", "across"]}
GRAB = {"type": "grab", "seat": "E"}


@pytest.fixture
def night(anna):
    return Night(anna)


@pytest.fixture
def match(night):
    return night.draw()["matches"][0]


def test_a_grab_is_logged_with_its_verdict_and_signed(anna, match):
    answer = anna.post(events_of(match), command(DUEL, GRAB))
    assert (answer["seq"], answer["state"]["next"]) == (4, "E")
    log = anna.get(events_of(match) + "?after=2")["events"]
    assert [(event["seq"], event["type"]) for event in log] == [(3, "grab"), (4, "duel")]
    assert all(event["by"] and event["at"] for event in log)


def test_a_log_holds_ids_and_no_names(anna, match):
    assert anna.get(events_of(match))["events"][0]["players"] == match["seats"]


def test_the_same_command_again_changes_nothing_and_gets_the_first_answer(anna, match):
    first = command(DUEL)
    answer = anna.post(events_of(match), first)
    anna.post(events_of(match), command(GRAB, after=2))
    assert anna.post(events_of(match), first) == answer
    assert anna.get(events_of(match))["seq"] == 4
    assert anna.refused(events_of(match), {**first, "events": [{"type": "nonsense"}]}) == (409, "id_reused")
    assert anna.refused(events_of(match), {**first, "events": []}) == (409, "id_reused")


def test_a_stale_write_gets_the_missed_events(anna, match):
    anna.post(events_of(match), command(DUEL))
    response = anna.raw("POST", events_of(match), command(result(match)))
    assert (response.status_code, response.json()["code"]) == (409, "stale")
    assert [event["type"] for event in response.json()["events"]] == ["reveal"]
    assert anna.refused(events_of(match), command(GRAB, after=10**30)) == (409, "stale")


def test_a_command_is_all_or_nothing(anna, match):
    assert anna.refused(events_of(match), command(DUEL, GRAB, GRAB)) == (400, "nothing_to_grab")
    assert anna.get(events_of(match))["seq"] == 1


def test_undo_reaches_back_over_earlier_commands(anna, match):
    state = anna.post(events_of(match), command(DUEL))["state"]
    anna.post(events_of(match), command(GRAB, after=2))
    assert anna.post(events_of(match), command({"type": "retract", "to": 2}, after=4)) == {
        "seq": 5,
        "state": state,
    }


def test_log_and_result_commit_together(anna, night, match):
    with patch("tournaments.actions.results.results.emit", side_effect=OSError), pytest.raises(OSError):  # noqa: PT011
        night.report(match)
    assert anna.get(events_of(match))["seq"] == 1
    assert not night.round(1)["matches"][0]["finished"]


@pytest.mark.parametrize("tamper", ["UPDATE {} SET seq = seq + 100", "DELETE FROM {}", "wholesale"])
def test_the_database_refuses_to_change_the_log(match, tamper):
    if tamper == "wholesale":
        tamper = "TRUNCATE {}" if connection.vendor == "postgresql" else "REPLACE INTO {0} SELECT * FROM {0}"
    connection.check_constraints()
    with (
        pytest.raises(DatabaseError, match="append-only"),
        transaction.atomic(),
        connection.cursor() as cursor,
    ):
        cursor.execute(tamper.format(guards.EVENTS))
    assert LoggedEvent.objects.filter(seq=1).count() == 2


def test_deleting_a_tournament_takes_its_games_and_no_others(anna, night, match):
    night.report(match, by=night.referee())
    other = Night(anna, players=2)
    other.draw()
    anna.call("DELETE", night.path)
    connection.check_constraints()
    assert (Game.objects.count(), LoggedEvent.objects.count(), Player.objects.count()) == (1, 1, 2)
    assert anna.refused(night.path, method="GET") == (404, "not_found")


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda: Game.objects.update(snapshot={}, seq=9), "stored state differs"),
        (lambda: Match.objects.update(finished=False), "table 1 has the wrong status"),
        (lambda: Round.objects.update(status="published"), "round 1 has the wrong status"),
        (lambda: Tournament.objects.update(status="open"), "status is wrong"),
        (lambda: Standings.objects.all().delete(), "standings differ"),
        (lambda: guards.remove(connection), "log_no_update"),
    ],
)
def test_verify_finds_damage_and_rebuild_brings_back_the_same_results(night, damage, finding):
    night.play()
    before = night.standings(), night.round(1)
    call_command("verify")
    connection.check_constraints()
    damage()
    with pytest.raises(CommandError, match=finding):
        call_command("verify")
    call_command("rebuild")
    call_command("verify")
    assert (night.standings(), night.round(1)) == before


def test_rebuild_does_not_paper_over_an_illegal_log(match):
    LoggedEvent.objects.create(game_id=match["games"][0], seq=2, data=GRAB)
    with pytest.raises(CommandError, match="illegal log, line 2: there is no card to grab"):
        call_command("rebuild")
