"""The API against its own schema. FUZZ=50 tries that many of each kind a call, and SEED=word tries other ones."""

import os
from base64 import b64encode
from contextlib import suppress
from functools import cache
from unittest import SkipTest

import hypothesis
import pytest
import requests
import schemathesis
from django.utils.functional import cached_property
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.circuits import Circuit
from tests.support.clients import Night, command, result
from tests.support.installation import Installation
from tests.support.leagues import Season
from tests.support.scenes import SCENES
from tests.support.webhooks import Receiver

pytestmark = pytest.mark.fuzz

EXAMPLES = int(os.environ.get("FUZZ", "5"))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
STAGES = [{"format": "swiss", "rounds": 3}, {"format": "knockout", "players": 4}]
TEXTS = ["a\0b", "a\ud800b"]
AWKWARD = {
    "string": TEXTS,
    "date-time": ["0001-01-01T00:00:00+23:59", "0001-01-01T00:00", "9999-12-31T23:59:59-23:59", "9999-12-31T23:59:59Z"],
    "integer": [2**31, 10**400, -(10**400)],
    "number": [1e308, 10**400, "NaN"],
    "anything": [*TEXTS, 10**400, [10**400], *({text: text} for text in TEXTS)],
}
CURSORS = [
    b64encode(text.encode()).decode()
    for text in ("p=%00", f"p={10**30}", "p=9999-12-31T23:59-23:59", "p=0001-01-01T00:00%2B23:59", f"o={10**30}")
]
PLAIN = {"string": "Ada", "date-time": "2090-01-01T19:00:00Z", "integer": 4, "number": 1}


class World:
    """A league's night in play. Each part is made when a request first names it."""

    round = stage = 1
    kind = "xlsx"
    drafted = False
    body = None  # A body that succeeds, where the required fields do not make one.

    def __init__(self, service):
        self.service, self.api, self.callers = service, service.api, [service.api]
        self.url = service.receiver.url

    @cached_property
    def autumn(self):
        return Season(self.api)

    @cached_property
    def night(self):
        night = self.autumn.night(8, stages=STAGES, player_reports=True, sign_up_open=True)
        night.table, night.other_table = night.draw(draft=self.drafted)["matches"]
        if not self.drafted:
            night.report(night.other_table)
        return night

    def seated(self, seat):
        return self.night.player(self.night.table["seats"][seat])

    def at_table(self, who, end, body=None):
        return who.post(f"games/{self.game}/{end}/", body)

    league = property(lambda self: self.autumn.league)
    season = property(lambda self: self.night and self.autumn.id)
    tournament = property(lambda self: self.night.id)
    entry = cached_property(lambda self: self.night.table["seats"]["N"])
    one = property(lambda self: self.entry)
    other = property(lambda self: self.night.table["seats"]["E"])
    game = cached_property(lambda self: self.night.table["games"][0])
    player = cached_property(lambda self: self.night.get("entries/")[0]["player"])
    duplicate = cached_property(lambda self: self.night.post("entries/", [{"name": "Twin"}])[0]["player"])
    link = cached_property(lambda self: self.night.post("referee-links/")["id"])
    key = cached_property(lambda self: self.night.get("referee-links/")[0]["key"])
    invitation = cached_property(lambda self: self.api.post(f"leagues/{self.league}/invitations/")["id"])
    webhook = cached_property(lambda self: Night(self.api, 0).post("webhooks/", {"url": self.url})["id"])
    delivery = cached_property(lambda self: self.api.post(f"webhooks/{self.webhook}/test/")["id"])
    warning = cached_property(lambda self: self.api.post(f"entries/{self.entry}/warnings/", {"reason": "Slow"})["id"])
    result = property(lambda self: result(self.night.table))
    report = cached_property(lambda self: self.at_table(self.seated("E"), "report", {"result": self.result})["id"])
    id = property(lambda self: command()["id"])
    after = property(lambda self: self.api.get(f"games/{self.game}/")["seq"])
    events = property(lambda self: [self.result])

    @cached_property
    def referee(self):
        self.night.referee()
        return self.night.get("referee-links/")[0]["referees"][0]["id"]

    @cached_property
    def call(self):
        self.at_table(self.seated("E"), "call")
        return self.night.get("calls/")[0]["id"]

    @cached_property
    def version(self):
        self.at_table(self.api, "versions", command(self.result))
        return self.night.get("versions/")[0]["id"]

    @cached_property
    def tour(self):
        """A circuit of two shops, which each have a player called Ada."""
        tour = Circuit(self.api)
        for name in ("Athens", "Patras"):
            tour.shop(self.api, name).played(f"Ada {name}").standings()
        return tour

    circuit = property(lambda self: self.tour.id)

    def ready_for(self, operation):
        if operation.label in SCENES:
            SCENES[operation.label](self)
        return self

    def busy(self):
        """With something in each list."""
        assert all([self.report, self.call, self.version, self.referee, self.invitation, self.delivery, self.warning])
        return self

    def real(self, values):
        return {name: getattr(self, name, value) for name, value in values.items()}

    def send(self, case):
        case.path_parameters = self.real(case.path_parameters)
        if isinstance(case.body, dict) and isinstance(case.body.get("url"), str) and case.body["url"] not in TEXTS:
            case.body = {**case.body, "url": self.url}  # The server must never call an address that chance made up.
        self.callers.append(caller := self.callers.pop(0))
        return case.call(session=self.service.session, headers={"Authorization": f"Token {caller.token}"})


class Demo(World):
    """Has a past, so that ratings, profiles and the season's table are not empty."""

    @cached_property
    def night(self):
        night = Night.existing(self.api, self.api.post("demo/")["id"])
        night.table = night.round(1)["matches"][0]
        return night

    league = cached_property(lambda self: self.night.get()["league"])
    season = cached_property(lambda self: self.night.get()["season"])
    kind = "csv"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("schemathesis")) as running:
        running.env.pop("REDIS_URL", None)  # no other test's worker may take its tasks
        running.env["WEBHOOKS_ALLOW_LOCAL"] = "1"
        running.receiver = running.enter_context(Receiver())
        running.front = running.serve()
        running.api = running.organiser(running.front)
        running.stranger = running.organiser(running.front, "bob")
        running.session = running.enter_context(requests.Session())
        running.session.trust_env = False
        yield running
        assert running.complaints() == []


@pytest.fixture(scope="module")
def operations(service):
    schema = schemathesis.openapi.from_dict(service.api.get("schema/"))
    schema.config.update(base_url=service.front.url)
    schema.config.generation.update(with_security_parameters=False)
    return [found.ok() for found in schema.get_all_operations()]


@pytest.mark.parametrize("methods", ["get", "post", "patch delete"])
def test_no_request_gets_a_500_or_an_answer_that_the_schema_does_not_describe(service, operations, methods):
    chosen = [operation for operation in operations if operation.method.lower() in methods]
    failures, outcomes = [], {operation.label: set() for operation in chosen}
    shared = [World(service).busy(), Demo(service)] if methods == "get" else []
    for operation in chosen:
        # Each write has a world to itself, so that none can spoil another's.
        for world in shared or [World(service).ready_for(operation)]:
            for case in cases_of(operation, world):
                response = world.send(case)
                outcomes[operation.label].add("success" if response.status_code < 300 else response.text[:60])
                failures += faults_of(case, response)
    failures += [
        f"{label} never succeeded, so it needs a scene in support/scenes.py: {seen}"
        for label, seen in outcomes.items()
        if "success" not in seen
    ]
    assert not failures, "\n".join(failures)


def faults_of(case, response):
    try:
        case.validate_response(response, checks=CHECKS)
    except FailureGroup as group:
        request = f"{case.operation.label} {case.query!a} {case.body!a}"[:300]
        return [f"{request}: {fault.title} {fault.message[:300]!a}" for fault in group.exceptions]
    return []


def cases_of(operation, world):
    """Random requests are seldom right enough to reach the database, and hold no half of a surrogate pair."""
    for parts in awkward_requests(operation, world):
        yield operation.Case(path_parameters=address_of(operation), **parts)
    yield from generated(operation, GenerationMode.NEGATIVE)
    for number, case in enumerate(generated(operation, GenerationMode.POSITIVE)):
        if number % 2 and isinstance(case.body, dict):
            case.body = world.real(case.body)
        yield case


@cache
def generated(operation, mode):
    """Drawn before any is sent, so that the server's answers cannot sway the draw."""
    cases, takes_input = [], bool(operation.body or operation.query)
    count = EXAMPLES if takes_input else 1 + EXAMPLES // 50

    @hypothesis.seed(operation.label + os.environ.get("SEED", ""))
    @hypothesis.settings(max_examples=count, suppress_health_check=list(hypothesis.HealthCheck))
    @hypothesis.given(operation.as_strategy(generation_mode=mode, path_parameters=address_of(operation)))
    def draw(case):
        cases.append(case)

    with suppress(SkipTest, Unsatisfiable):  # where nothing can be sent wrongly
        draw()
    return cases


def address_of(operation):
    return {parameter.name: "1" for parameter in operation.path_parameters}


def awkward_requests(operation, world):
    definition, shapes = operation.definition.raw, operation.schema.raw_schema["components"]["schemas"]
    query = {each["name"]: each for each in definition.get("parameters", []) if each["in"] == "query"}
    needed = {name: 4 for name, each in query.items() if each.get("required")}
    for name in query:
        yield from ({"query": {**needed, name: value}} for value in ["a\0b", *AWKWARD["integer"], *CURSORS])
    if "requestBody" in definition:
        shape = definition["requestBody"]["content"]["application/json"]["schema"]
        bodies = Bodies(shapes, world)
        plain = bodies.plain(shape)
        for body in [*bodies.awkward(shape, plain), plain if world.body is None else world.body]:
            yield {"body": body, "media_type": "application/json"}


class Bodies:
    def __init__(self, shapes, world):
        self.shapes, self.world = shapes, world

    def resolved(self, shape):
        shape = shape.get("allOf", [shape])[0]
        return self.shapes[shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape

    def plain(self, shape):
        shape = self.resolved(shape)
        if "items" in shape:
            return [self.plain(shape["items"])]
        if fields := shape.get("properties"):
            needed = fields.keys() & {*shape.get("required", []), "name", "minutes", "first_night", "text"}
            return self.world.real({name: self.plain(fields[name]) for name in sorted(needed)})
        return shape["enum"][0] if "enum" in shape else PLAIN.get(kind_of(shape))

    def awkward(self, shape, plain):
        """`plain` with one value changed at a time, at any depth."""
        shape = self.resolved(shape)
        if "items" in shape:
            yield from ([value] for value in self.awkward(shape["items"], plain and plain[0]))
        elif "properties" in shape or isinstance(plain, dict):
            for name, field in (shape.get("properties") or {name: {} for name in plain}).items():
                known = plain or {}
                yield from ({**known, name: value} for value in self.awkward(field, known.get(name)))
        elif "enum" not in shape and shape.get("type") != "boolean":
            yield from AWKWARD.get(kind_of(shape), AWKWARD["anything"])


def kind_of(shape):
    return "date-time" if shape.get("format") == "date-time" else shape.get("type")
