"""The OpenAPI document, as the reference shows it."""

import json

import jsonschema
import pytest
from drf_spectacular.generators import SchemaGenerator

from tests.support.clients import SAMPLES
from tournaments.api import examples
from tournaments.api.groups import group_of


@pytest.fixture(scope="module")
def document():
    return SchemaGenerator().get_schema(public=True)


@pytest.fixture(scope="module")
def operations(document):
    return {
        operation["operationId"]: {**operation, "method": method.upper(), "route": route.removeprefix("/api/v1/")}
        for route, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def test_every_operation_has_a_short_summary_from_its_docstring(operations):
    assert [name for name, operation in operations.items() if not 0 < len(operation["summary"]) <= 100] == []
    read = operations["tournaments_rounds_retrieve"]
    assert (read["summary"], read["description"]) == ("Read a round", "A draft's matches are for staff only.")


def test_every_operation_is_in_a_described_group_and_no_group_is_empty(document, operations):
    used = {tag for operation in operations.values() for tag in operation["tags"]}
    assert used == {tag["name"] for tag in document["tags"]}, "Add the route's first word to api/groups.py."


@pytest.mark.parametrize(
    ("route", "group"),
    [
        ("tournaments/{tournament}/", "Tournaments"),
        ("tournaments/{tournament}/rounds/{round}/publish/", "Rounds"),
        ("tournaments/{tournament}/rounds/{round}/close-queue/", "Open play"),
        ("tournaments/{tournament}/standings.{kind}", "Standings"),
        ("leagues/{league}/tournaments/", "Leagues"),
        ("leagues/{league}/webhooks/", "Webhooks"),
        ("new-things/{thing}/", "New things"),
    ],
)
def test_a_routes_words_decide_its_group(route, group):
    assert group_of(f"/api/v1/{route}") == group


def test_released_operation_ids_and_component_names_stay(document, operations):
    released = json.loads((SAMPLES / "formats" / "api-1.json").read_text())
    routes = {name: f"{operation['method']} {operation['route']}" for name, operation in operations.items()}
    assert released["operations"].items() <= routes.items()
    assert set(released["components"]) <= document["components"]["schemas"].keys()


def test_the_example_requests_run_a_tournament(anna, operations):
    ids = {"round": 1}
    for name, body in examples.REQUESTS.items():
        operation = operations[name]
        assert operation["requestBody"]["content"]["application/json"]["example"] == body
        answer = anna.call(operation["method"], operation["route"].format(**ids), body)
        if name in ("tournaments_create", "leagues_create"):
            ids[name.removesuffix("s_create")] = answer["id"]
        if name == "tournaments_rounds_clock_create":
            ids["game"] = answer["matches"][0]["games"][0]
    assert anna.get(f"tournaments/{ids['tournament']}/")["status"] == "finished"


@pytest.mark.parametrize("name", examples.RESPONSES)
def test_an_example_answer_fits_its_schema(document, operations, name):
    responses = operations[name]["responses"]
    content = responses[min(responses)]["content"]["application/json"]
    schema = nullable_as_json_schema({**content["schema"], "components": document["components"]})
    jsonschema.Draft4Validator(schema).validate(content["example"])


def nullable_as_json_schema(part):
    if not isinstance(part, dict):
        return part
    inner = {key: nullable_as_json_schema(value) for key, value in part.items()}
    return {"anyOf": [inner, {"type": "null"}]} if part.get("nullable") else inner
