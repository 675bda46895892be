"""Every role against every address. An address that is missing here fails the first test."""

import json
import re

import pytest
from django.db import transaction
from django.urls import get_resolver

from tests.support.clients import Browser, Caller, Night, command, organiser, result
from tournaments.accounts.organisers import find_or_create
from tournaments.models import Tournament

SEATED = {"player"}
PLAYERS = {"player", "another table's player"}
ANYBODY = {"public", "revoked referee", "other referee", "other organiser", "referee", "organiser", *PLAYERS}
STAFF = {"referee", "organiser"}
OWNER = {"organiser"}
ACCOUNTS = {"organiser", "other organiser"}

T, R, E = "tournaments/<tournament>/", "tournaments/<tournament>/rounds/<round>/", "entries/<entry>/"
RULINGS = ("drop", "rejoin", "sit-out", "sit-in", "bye", "no-bye", "adjust", "disqualify", "replace", "new-link")
G = "games/<game>/"
FLOOR = {
    **{f"POST {G}{end}/": SEATED for end in ("confirm", "dispute", "call")},
    "POST calls/<call>/answer/": STAFF,
    **{
        f"POST {end}/": OWNER
        for end in ("versions/<version>/use", "versions/<version>/set-aside", "referees/<referee>/assign")
    },
}
API = {
    **FLOOR,
    **{f"POST {G}report/": SEATED, f"GET {G}report/": SEATED | STAFF, f"POST {G}versions/": STAFF},
    **{f"GET {T}versions/": OWNER, f"GET {T}calls/": STAFF},
    **dict.fromkeys([f"GET {T}{end}" for end in ("", "entries/", "rounds/", "standings/")], ANYBODY),
    **dict.fromkeys([f"GET {R}", "GET games/<game>/", "GET games/<game>/events/"], ANYBODY),
    **dict.fromkeys(["GET tournaments/", "GET schema/", "GET docs/", "POST referees/"], ANYBODY),
    **dict.fromkeys(["GET presets/", f"GET {T}stages/<stage>/"], ANYBODY),
    f"DELETE {T}stages/<stage>/": OWNER,
    "POST games/<game>/events/": STAFF,
    **dict.fromkeys(["POST tournaments/", "POST demo/", "GET players/"], ACCOUNTS),
    **dict.fromkeys([f"GET {T}audit/", f"GET {T}referee-links/", "POST referee-links/<link>/revoke/"], OWNER),
    **dict.fromkeys([f"PATCH {T}", f"PATCH {T}stages/<stage>/", f"PATCH {E}"], OWNER),
    **dict.fromkeys([f"DELETE {T}", f"DELETE {R}", f"DELETE {E}"], OWNER),
    **{f"POST {T}{end}/": OWNER for end in ("entries", "rounds", "schedule", "referee-links", "stages")},
    **{f"POST {R}{end}/": OWNER for end in ("publish", "redraw", "withdraw", "swap", "seat", "unseat", "clock")},
    **{f"POST {E}{end}/": OWNER for end in RULINGS},
}
P, D = "t/<tournament>/", "t/<tournament>/desk/"
PAGES = {
    **FLOOR,
    **dict.fromkeys(["GET turns.js", "GET service-worker.js", f"GET {G}log.jsonl"], ANYBODY),
    **{f"GET {P}{end}": ANYBODY for end in ("live/", "screen/", "referee/app.webmanifest")},
    **{f"GET {P}me/": PLAYERS, f"GET {D}print/<sheet>/": OWNER, f"POST {D}announce/": OWNER, f"POST {D}queue/": OWNER},
    **dict.fromkeys(["GET ", "GET rules/", "GET sign-in/", "GET words.js", f"GET {E}", "GET games/<game>/"], ANYBODY),
    **{
        f"GET {P}{end}": ANYBODY
        for end in ("", "rounds/<round>/", "standings/", "standings/<stage>/", "stages/<stage>/", "about/")
    },
    **dict.fromkeys([f"GET {P}referee/", f"GET {P}referee/<round>/"], STAFF),
    **dict.fromkeys(["GET new/", "POST new/", "POST demo/"], ACCOUNTS),
    **{f"GET {D}{end}": OWNER for end in ("", "rounds/<round>/", "share/", "history/")},
    **{
        f"{method} {D}{end}/": OWNER
        for method in ("GET", "POST")
        for end in ("players", "settings", "delete", "stages", "seeds")
    },
    **{
        f"POST {D}{end}/": OWNER
        for end in ("draw", "schedule", "stages/<stage>/rounds", "stages/<stage>/remove", "stages/new", "share/new")
    },
    **{
        f"POST {D}rounds/<round>/{end}/": OWNER
        for end in ("publish", "redraw", "discard", "withdraw", "clock", "swap", "seat", "unseat")
    },
    **{f"POST {E}{end}/": OWNER for end in ("edit", "remove", *RULINGS)},
    **dict.fromkeys([f"GET {E}edit/", "POST referee-links/<link>/revoke/"], OWNER),
}
OPENED_BY_A_KEY_OR_HARMLESS = {"setup/", "join/", "me/", "sign-out/"}


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(pattern.pattern))
        yield from routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


def test_the_matrix_covers_every_address():
    covered = {f"api/v1/{call.split(' ')[1]}" for call in API} | {call.split(" ")[1] for call in PAGES}
    assert set(routes(get_resolver().url_patterns)) == covered | OPENED_BY_A_KEY_OR_HARMLESS


class World:
    def __init__(self, anna, role):
        night, elsewhere = Night(anna, player_reports=True), Night(organiser("bob"))
        self.match, other = night.draw()["matches"]
        self.report = night.player(self.match["seats"]["E"]).post(
            f"games/{self.match['games'][0]}/report/", {"result": result(self.match)}
        )["id"]
        night.player(other["seats"]["E"]).post(f"games/{other['games'][0]}/call/")
        night.referee("Other").post(f"games/{other['games'][0]}/versions/", command(result(other)))
        self.browser, self.api = Browser(), Caller.in_process()
        if role.endswith("organiser"):
            self.browser.force_login(find_or_create("anna" if role == "organiser" else "bob"))
            self.api = anna if role == "organiser" else elsewhere.api
        elif role in PLAYERS:
            self.api = night.player((self.match if role == "player" else other)["seats"]["N"])
            self.browser.get(f"/me/?key={self.api.token}")
        elif role.endswith("referee"):
            where = elsewhere if role == "other referee" else night
            link = where.get("referee-links/")[0]
            self.api = where.referee()
            self.browser.post(f"/join/?key={link['key']}", {"name": "Rena"})
            if role == "revoked referee":
                anna.post(f"referee-links/{link['id']}/revoke/")
        self.names = {
            "tournament": night.id,
            "round": 1,
            "stage": 1,
            "sheet": "players",
            "call": night.get("calls/")[0]["id"],
            "version": night.get("versions/")[0]["id"],
            "referee": night.get("referee-links/")[0]["referees"][0]["id"],
            "entry": night.entries[0],
            "game": self.match["games"][0],
            "link": night.post("referee-links/")["id"],
        }

    def path(self, route):
        return re.sub(r"<(\w+)>", lambda found: str(self.names[found[1]]), route)

    def body(self, route):
        bodies = {"events": command(result(self.match)), "report": {"result": result(self.match)}}
        answers = {end: {"report": self.report} for end in ("confirm", "dispute")}
        return {**bodies, **answers}.get(route.rstrip("/").split("/")[-1], {})

    def by_token(self, method, route):
        return self.api.raw(method, self.path(route), self.body(route))

    def by_login(self, method, route):
        return self.browser.generic(
            method, f"/api/v1/{self.path(route)}", json.dumps(self.body(route)), "application/json"
        )

    def page(self, method, route):
        return getattr(self.browser, method.lower())(f"/{self.path(route)}", self.body(route))


@pytest.mark.parametrize("role", sorted(ANYBODY))
@pytest.mark.parametrize(("door", "matrix"), [("by_token", API), ("by_login", API), ("page", PAGES)])
def test_each_role_can_do_its_own_and_changes_nothing_else(anna, role, door, matrix):
    world = World(anna, role)
    revisions = list(Tournament.objects.order_by("pk").values_list("revision"))
    for call, allowed in matrix.items():
        with transaction.atomic():
            response = getattr(world, door)(*call.split(" "))
            shut_out = response.status_code in (401, 403) or "sign-in" in response.get("Location", "")
            assert shut_out == (role not in allowed), call
            assert response.status_code not in (404, 405), call
            if shut_out:
                assert list(Tournament.objects.order_by("pk").values_list("revision")) == revisions, call
            transaction.set_rollback(True)


def test_a_browsers_login_is_no_use_to_another_site(anna):
    browser = Browser(enforce_csrf_checks=True)
    browser.force_login(find_or_create("anna"))
    assert browser.post("/api/v1/tournaments/", {"name": "x"}, "application/json").status_code == 403
    assert browser.post("/demo/").status_code == 403
