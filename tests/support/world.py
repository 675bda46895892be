"""One of everything that an address can name, and a valid request to each address in the permission matrix."""

import json
import re

from django.contrib.auth.hashers import make_password
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.permission_matrix import ADMINISTRATION, PLAYERS, C, D, E, G, L, R, S, T, W
from tests.support.clients import SAMPLES, Browser, Caller, Night, command, organiser, result
from tests.support.leagues import Season
from tests.support.snapshots import built_once
from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import find_or_create
from tournaments.administration import suspensions
from tournaments.leagues.actions import demo
from tournaments.models import Circuit, Delivery, Tournament, User

PASSWORD = "high noon at the café"
LOG = SAMPLES / "games" / "result-only.jsonl"
LOGO = SAMPLES / "logo.png"
QUERIES = {"presets/": "?players=8&minutes=60"}
FIELDS = {
    **{"name": "New", "roster": "New", "reason": "Why", "who": "nobody", "username": "nobody", "current": PASSWORD},
    **{"visibility": "public", "time_zone": "UTC", "pace": "request", "grace_seconds": 30, "check_in_minutes": 30},
    **{"format": "swiss", "seeding": "random", "rounds": 3, "table_size": 4, "groups": 1, "games": 1},
    **{"stage1-rounds": 3, "stage1-table_size": 4, "scheme": "places", "scoring": "share", "weight": 1, "points": 1},
    **{"players": 4, "bots": 0, "strength": 1, "minutes": 60, "operation": "start", "nights": 1, "every_weeks": 1},
    **{"attendance_points": 0, "endpoint": "https://push.test/", "p256dh": "key", "auth": "key"},
    **{"access": "read", "digest": "unknown"},
    **{"min_players": 2, "league_places": 1, "ranking_places": 4},
    **{"url": "https://club.test/new", "language": "en"},
}


class World:
    def __init__(self, visibility):
        self.anna = anna = organiser("anna")
        season, cleo = Season(anna, visibility=visibility), organiser("cleo")
        season.co_organiser(cleo)
        night, elsewhere = season.night(8, player_reports=True), Night(organiser("bob"), name="Elsewhere")
        self.match, self.other = night.draw()["matches"]
        self.report = night.player(self.match["seats"]["E"]).post(
            f"games/{self.match['games'][0]}/report/", {"result": result(self.match)}
        )["id"]
        night.player(self.other["seats"]["E"]).post(f"games/{self.other['games'][0]}/call/")
        night.referee("Other").post(f"games/{self.other['games'][0]}/versions/", command(result(self.other)))
        alma = organiser("alma")
        User.objects.filter(username="alma").update(is_administrator=True)
        User.objects.update(password=make_password(PASSWORD))
        self.season, self.night, self.elsewhere = season, night, elsewhere
        self.accounts = {"organiser": ("anna", anna), "co-organiser": ("cleo", cleo), "administrator": ("alma", alma)}
        anna.post(f"leagues/{season.league}/players/", [{"name": "Double"}])
        self.duplicate, self.loose = season.players()["Double"], season.night().id
        Tournament.objects.filter(pk=self.loose).update(season=None)
        other = Night(anna, 2, name="Door", check_in=True, check_in_open=True, visibility="unlisted")
        circuit = Circuit.objects.get(pk=anna.post("circuits/", {"name": "Tour"})["id"])
        circuit.league.co_organisers.add(find_or_create("cleo"))
        member = circuit.members.create(league_id=season.league).pk
        self.circuit_bodies = {
            **{f"{C}{end}/": {"player": "gone"} for end in ("decline", "undo-decline")},
            **{f"{C}{end}/": {"one": "gone", "other": "gone"} for end in ("link", "links")},
            f"{C}revoke-invitation/": {"invitation": "gone"},
            f"{C}remove-member/": {"member": member},
            f"{C}member-places/": {"member": member, "places": 2},
            f"{C}night-weight/": {"night": "gone", "weight": 2},
            f"{C}unlink/": {"link": "gone"},
            f"{L}leave-circuit/": {"circuit": circuit.pk},
            f"{L}circuits/": {"key": circuit.invitations.create().key},
        }
        self.keyed_bodies = {
            "referees/": {"key": other.get("referee-links/")[0]["key"], "name": "Sam"},
            "check-ins/": {"key": other.get("check-in-code/")["key"], "entry": other.entries[0]},
            "acceptances/": {"key": anna.post(f"leagues/{season.league}/invitations/")["key"]},
            "claims/": {"key": anna.get(f"players/{self.duplicate}/claim-link/")["key"]},
            "imports/": other.get("export.json"),
        }
        webhook = night.post("webhooks/", {"url": "https://club.test/", "allow_private": True})["id"]
        self.names = {
            "webhook": webhook,
            "delivery": Delivery.objects.create(webhook_id=webhook, type=Delivery.TEST).pk,
            "tournament": night.id,
            "league": season.league,
            "season": season.id,
            "circuit": circuit.pk,
            "player": night.get("entries/")[0]["player"],
            "invitation": anna.post(f"leagues/{season.league}/invitations/")["id"],
            "organiser": find_or_create("bob").pk,
            "kind": "csv",
            "code": "en",
            "round": 1,
            "stage": 1,
            "sheet": "players",
            "call": night.get("calls/")[0]["id"],
            "version": night.get("versions/")[0]["id"],
            "referee": night.get("referee-links/")[0]["referees"][0]["id"],
            "entry": self.match["seats"]["N"],
            "warning": anna.post(f"entries/{self.match['seats']['N']}/warnings/", {"reason": "Late"})["id"],
            "game": self.match["games"][0],
            "link": night.post("referee-links/")["id"],
        }

    def admit(self, role):
        """A browser and an API client that hold this role."""
        browser, api = Browser(), Caller.in_process()
        if role == "suspended organiser":
            self.season.co_organiser(api := organiser("sue"))
            browser.force_login(find_or_create("sue"))
            suspensions.suspend(Actor(find_or_create("alma")), find_or_create("sue"))
            assert api.refused("tournaments/", method="GET")[0] == 401
            api = Caller.in_process()
        elif role.endswith(("organiser", "administrator")):
            name, api = self.accounts.get(role, ("bob", self.elsewhere.api))
            browser.force_login(find_or_create(name))
        elif role in PLAYERS:
            api = self.night.player((self.match if role == "player" else self.other)["seats"]["N"])
            browser.get(f"/me/?key={api.token}")
        elif role.endswith("referee"):
            where = self.elsewhere if role == "other referee" else self.night
            link = where.post("referee-links/")
            api = where.referee()
            browser.post(f"/join/?key={link['key']}", {"name": "Rena"})
            if role == "revoked referee":
                where.api.post(f"referee-links/{link['id']}/revoke/")
            if role == "head referee":
                for referee in where.get("referee-links/")[-1]["referees"]:
                    where.api.post(f"referees/{referee['id']}/head/")
        return browser, api

    def path(self, route):
        return re.sub(r"<(\w+)>", lambda found: str(self.names[found[1]]), route)

    def body(self, call):
        """A valid one, so that nothing but a permission can refuse it."""
        seat, other = self.match["seats"]["N"], self.other["seats"]["N"]
        named = ["tournaments/", "circuits/", "leagues/", f"{T}sign-up/", f"{L}seasons/", f"{S}tournaments/"]
        bodies = {
            **{route: {"name": "New"} for route in named},
            **{route: [{"name": "New"}] for route in (f"{T}entries/", f"{L}players/")},
            **{f"{G}{end}/": command(result(self.match)) for end in ("events", "versions")},
            **{f"{G}{end}/": {"report": self.report} for end in ("confirm", "dispute")},
            f"{G}report/": {"result": result(self.match)},
            f"{G}log/": {"text": LOG.read_text()},
            f"{G}online/": {"online": True},
            f"{T}schedule/": {"at": None},
            f"{T}stream/": {"table": 1},
            f"{T}roster/": {"text": "New"},
            f"{R}swap/": {"one": seat, "other": other},
            f"{R}seat/": {"entry": seat, "table": 2},
            **{route: {"entry": seat} for route in (f"{R}unseat/", f"{G}no-show/")},
            f"{T}matches/": {"entries": [seat, other]},
            f"{R}clock/": {"operation": "start", "minutes": 5},
            f"{E}adjust/": {"points": 1, "reason": "Why"},
            **{f"{E}{end}/": {"reason": "Why"} for end in ("disqualify", "warnings")},
            f"{L}dismiss/": {"username": "nobody"},
            f"{S}adopt/": {"tournament": self.night.id},
            f"{S}template/": {"first_night": "2099-01-01T20:00", "nights": 1},
            f"{W}merge/": {"duplicate": self.duplicate},
            "referees/<referee>/assign/": {"tables": [1]},
            **{f"{owner}webhooks/": {"url": FIELDS["url"]} for owner in (T, L)},
            **self.keyed_bodies,
            **self.circuit_bodies,
        }
        method, route = call.split(" ")
        return bodies.get(route, {}) if method != "GET" else {}

    def form(self):
        """Every form's fields at once, since a form passes over those that it does not know."""
        files = {"log": LOG.read_bytes(), "queue": b'{"format": 1, "parcels": []}'}
        return {
            **FIELDS,
            **{name: SimpleUploadedFile(name, data) for name, data in files.items()},
            "report": self.report,
            "entry": self.match["seats"]["N"],
        }

    def by_token(self, call):
        method, route = call.split(" ")
        return self.api.raw(method, self.path(route) + QUERIES.get(route, ""), self.body(call))

    def by_login(self, call):
        method, route = call.split(" ")
        path = f"/api/v1/{self.path(route)}{QUERIES.get(route, '')}"
        return self.browser.generic(method, path, json.dumps(self.body(call)), "application/json")

    def page(self, call):
        method, route = call.split(" ")
        if method == "GET":
            return self.browser.get(f"/{self.path(route)}")
        own = {
            f"{D}rounds/<round>/seat/": {"table": 2},
            f"{W}merge/": {"chosen": self.duplicate},
            **{f"{owner}logo/": {"logo": SimpleUploadedFile("logo", LOGO.read_bytes())} for owner in (D, L)},
            "t/<tournament>/referee/new-game/": {"seat0": self.match["seats"]["N"], "seat1": self.other["seats"]["N"]},
            f"{D}move/": {"starts_at": "2099-01-01T20:00"},
            f"{S}adopt/": {"chosen": self.loose},
            **self.circuit_bodies,
            "import/": {"file": SimpleUploadedFile("file", json.dumps(self.keyed_bodies["imports/"]).encode())},
        }
        fields = ADMINISTRATION.get(call.replace("administration/", ""), {})
        own.setdefault(route, {name: self.path(str(value)) for name, value in fields.items()})
        return self.browser.post(f"/{self.path(route)}", {**self.form(), **own[route]})


@built_once
def new_world(visibility):
    return World(visibility)


def world_for(role, visibility="public"):
    """A world whose requests come from this role."""
    world = new_world(visibility)
    world.browser, world.api = world.admit(role)
    return world


def skip_two_rounds(actor, night, people, random):
    """The demo's games take seconds, and say nothing about who may load it."""
    demo.entries.enter(actor, night, people)
