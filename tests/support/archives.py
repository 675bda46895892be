"""Tournaments to export, and ways to try what was imported."""

import json
import os

from tests.support.clients import PEOPLE, SAMPLES, Browser, Night, command, events_of
from tests.support.evenings import Evening
from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import find_or_create
from tournaments.exchange.archive import export_tournament, import_tournament
from tournaments.models import MatchGame, Tournament

SAMPLE = SAMPLES / "formats" / "tournament-1.json"
SEED = os.environ.get("SEED", "")
REVEAL = {"type": "reveal", "seat": "N", "live": []}


def exported(tournament, private=True):
    file = export_tournament(Tournament.objects.get(pk=tournament.id), private=private)
    return json.loads(json.dumps(file))


def imported(file, by="boris"):
    return import_tournament(Actor(find_or_create(by)), json.dumps(file).encode())


def mid_event(api):
    """Greek names, a short table, a drop, and an unplayed table."""
    night = Night(api, PEOPLE[:12])
    night.play()
    api.post(f"entries/{night.entries[3]}/drop/")
    matches = night.draw()["matches"]
    assert [len(match["seats"]) for match in matches] == [4, 4, 3]
    for match in matches[1:]:
        night.report(match)
    return night


def eventful(api):
    """A little of everything, up to a bracket in play."""
    stages = [{"format": "mixer", "rounds": 2}, {"format": "knockout", "players": 4, "table_size": 2, "games": 3}]
    night = Night(api, PEOPLE[:7], stages, name="Κύπελλο Θεσσαλονίκης", time_zone="Europe/Athens", round_minutes=20)
    api.call("PATCH", f"entries/{night.entries[0]}/", {"apart_from": night.entries[1:2], "pinned_table": 2})
    first, second = night.draw()["matches"]
    night.post("rounds/1/swap/", {"one": first["seats"]["E"], "other": second["seats"]["E"]})
    match = night.play(night.round(1))["matches"][0]
    night.referee().post(events_of(match), night.correction(match, (3, 0, 6, 9)))
    api.post(f"entries/{night.entries[2]}/adjust/", {"points": -1.5, "reason": "Άργησε"})
    api.post(f"entries/{night.entries[6]}/drop/")
    night.play()
    first, second = night.draw()["matches"]
    night.report(first, (0, 4))
    api.post(events_of(first, 1), command({"type": "result", "reason": "reported", "places": {"N": 1, "S": 2}}))
    api.post(events_of(second), command({**REVEAL, "live": ["across"]}, {"type": "grab", "seat": "S"}))
    night.post("rounds/3/clock/", {"operation": "pause"})
    return night


def pages_of(tournament):
    ends = ["", "standings/", "about/", "referee/", "live/", "screen/", "desk/", "desk/players/", "desk/history/"]
    ends += ["desk/stages/", "desk/settings/", "desk/print/slips/"]
    ends += [f"stages/{stage.number}/" for stage in tournament.stages.all()]
    ends += [f"desk/rounds/{round_.number}/" for round_ in tournament.rounds.all()]
    yield from (f"/t/{tournament.pk}/{end}" for end in ends)
    yield from (f"/api/v1/tournaments/{tournament.pk}/{end}" for end in ("", "entries/", "rounds/", "audit/"))
    yield from (f"/entries/{entry.pk}/" for entry in tournament.entries.all()[:2])
    yield from (f"/games/{link.pk}/" for link in tournament.games.filter(match=None)[:1])


def assert_pages_open(tournament):
    browser = Browser()
    browser.force_login(tournament.organiser)
    for url in pages_of(tournament):
        assert browser.get(url).status_code in (200, 302), url


def play_out(tournament, random):
    evening = Evening.__new__(Evening)
    evening.actor, evening.tournament, evening.random = Actor(tournament.organiser), tournament, random
    evening.games = MatchGame.objects.filter(match__round__tournament=tournament).select_related("game")
    for _ in range(300):
        if not evening.step():
            break
    tournament.refresh_from_db()
