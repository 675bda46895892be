import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.clients import Caller, Night, organiser


def test_a_post_with_an_idempotency_key_acts_once_for_each_sender(anna):
    key, body = {"Idempotency-Key": "k1"}, {"name": "Once"}
    first = anna.post("tournaments/", body, **key)
    assert anna.post("tournaments/", body, **key) == first
    assert anna.refused("tournaments/", {"name": "Other"}, **key) == (409, "id_reused")
    assert organiser("bob").post("tournaments/", body, **key)["id"] != first["id"]
    assert len(anna.get("tournaments/?mine=true")["results"]) == 1


def test_a_refused_post_can_be_sent_again_with_its_key(anna):
    night, key = Night(anna, players=1), {"Idempotency-Key": "k1"}
    assert anna.refused(night.path + "rounds/", **key)[0] == 409
    night.post("entries/", [{"name": "Second"}])
    assert night.post("rounds/", **key) == night.post("rounds/", **key)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "name: This field is required."),
        ({"name": "\u200b "}, "name: This field may not be blank."),
        ({"name": "x" * 121}, "no more than 120"),
        ({"name": "x", "nmae": 1}, "Unknown field: 'nmae'"),
        ({"name": "x", "stages": [{"table_size": 5}]}, "stages[0].table_size"),
        ({"name": "x", "stages": [{"rounds": 0}]}, "stages[0].rounds"),
        ({"name": "x", "stages": [{"format": "ladder"}]}, "stages[0].format"),
        ({"name": "x", "stages": []}, "stages"),
        ({"name": "x", "time_zone": "../etc"}, "not a time zone"),
        ({"name": "x", "points": {"4": [1]}}, "tables of 2, 3 and 4"),
        ({"name": "x", "tiebreaks": ["wins", "wins"]}, "at most once"),
        ({"name": "x", "pace": "\ud800"}, "not a valid choice"),
        ([], "Expected a dictionary"),
        ("{", "JSON parse error"),
        pytest.param("[" * 20 + "]" * 20, "nested at most 10", id="deep"),
        pytest.param("[" * 100_000, "nested at most 10", id="very deep"),
    ],
)
def test_bad_input_gets_a_400_that_names_the_cause(anna, body, cause):
    response = anna.raw("POST", "tournaments/", body)
    assert response.status_code == 400
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(
    "path",
    ["nothing/", "games/none/", "tournaments/none/", "tournaments/%00/rounds/1/", "tournaments/?cursor=cD1hYmM="],
)
def test_an_unknown_address_is_a_refusal_like_any_other(public, path):
    assert public.refused(path, method="GET") == (404, "not_found")


def test_an_unknown_token_is_refused_even_for_reading(db):
    assert Caller.in_process("wrong").refused("tournaments/", method="GET") == (401, "authentication_failed")


def test_the_schema_is_valid_and_has_a_browsable_reference(public, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "/api/v1/games/{game}/events/" in public.get("schema/")["paths"]
    assert b"https://" not in public.raw("GET", "docs/").content


def test_the_demo_has_a_round_in_play(anna):
    demo = anna.post("demo/")
    statuses = [round_["status"] for round_ in anna.get(f"tournaments/{demo['id']}/rounds/")]
    assert statuses == ["finished", "finished", "published"]
    call_command("verify")


@pytest.mark.parametrize("path", ["", "entries/", "rounds/1/", "standings/", "audit/"])
def test_reads_take_no_more_queries_for_a_larger_field(anna, path):
    def queries(players):
        night = Night(anna, players=players)
        night.play()
        with CaptureQueriesContext(connection) as captured:
            night.get(path)
        return len(captured)

    assert queries(4) == queries(24)
