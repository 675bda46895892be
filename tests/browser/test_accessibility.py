"""axe-core over every page that the permission matrix lists, and over the screens that scripts draw."""

import re
from itertools import product
from pathlib import Path
from random import Random

import pytest

from gameplay.rules.codec import event_to_json
from gameplay.rules.events import Observation
from tests.permission_matrix import PAGES
from tests.support.circuits import Circuit
from tests.support.clients import PEOPLE, command, events_of, result
from tests.support.games import generated_game
from tests.support.leagues import Season
from tests.support.webhooks import Receiver

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
FINDINGS = """async (options) => (await axe.run({resultTypes: ["violations"], ...options})).violations
  .filter(({impact}) => ["serious", "critical"].includes(impact))
  .map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].any[0]?.message ?? ""}`)"""
# The dark scheme changes nothing but colours.
RULES = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}


def addresses(venue):
    stages = [{"format": "round_robin", "groups": 2}, {"format": "mixer", "rounds": 2}, {"format": "knockout"}]
    season = Season(venue.api, {"best_nights": 1})
    season.played("Ada Ben Cy"), season.played("Cy Ada Ben")
    night = season.night(PEOPLE[:8], stages=stages, round_minutes=15, player_reports=True, announcement="Hello")
    night.play(), night.play(), night.play()
    done, live = night.draw()["matches"]
    seen = [event_to_json(step.event) for step in generated_game(4, Random(1)) if isinstance(step.event, Observation)]
    venue.api.post(events_of(done), command(*seen))
    venue.api.post(events_of(live), command(*seen[:9]))
    night.referee().post(f"games/{done['games'][0]}/versions/", command(result(done, (9, 9, 9, 0))))
    player = night.player(live["seats"]["N"])
    player.post(f"games/{live['games'][0]}/call/")
    night.standings()
    circuit = Circuit(venue.api)
    for shop in ("Athens", "Patras"):
        circuit.shop(venue.api, shop).played("Ada Ben Cy").standings()
    circuit.fill()
    with Receiver() as receiver:
        webhook = receiver.subscribe(venue.api, f"tournaments/{night.id}/")
        venue.api.post(f"{webhook}test/")
        receiver.wait_for("webhook.test")
    values = {
        "webhook": [webhook.split("/")[1]],
        "circuit": [circuit.id],
        "tournament": [night.id],
        "league": [season.league],
        "season": [season.id],
        "player": [season.players()["Ada"]],
        "code": [],
        "round": [1],
        "stage": [1, 2, 3],
        "entry": night.entries[:1],
        "game": done["games"] + live["games"],
        "sheet": ["pairings", "slips", "standings", "referees", "players", "poster"],
    }
    later = season.night("Ada Ben Cy", capacity=2, check_in=True, sign_up_open=True, check_in_open=True)
    yield from (f"/t/{later.id}/{end}" for end in ("", "sign-up/", "desk/", "desk/players/", "desk/check-in/"))
    yield later.get("check-in-code/")["url"]
    yield from (f"/me/?key={player.token}", night.get("referee-links/")[0]["url"], "/nowhere/")
    for route in (call[4:] for call in PAGES if call.startswith("GET") and "." not in call):
        names = re.findall(r"<(\w+)>", route)
        for chosen in product(*(values[name] for name in names)):
            yield "/" + re.sub(r"<\w+>", "{}", route).format(*chosen)
    screens = (f"{live['games'][0]}/cards", live["games"][0], done["games"][0])
    yield from (f"/t/{night.id}/referee/#{screen}" for screen in screens)


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core, which `npm ci` installs")
def test_no_page_has_a_serious_finding_in_light_or_dark(venue):
    phone, findings = venue.phone("/"), {}
    phone.context.add_cookies(venue.desk.context.cookies())
    phone.context.add_init_script(path=AXE)
    for number, url in enumerate(addresses(venue)):
        phone.goto(url)
        for scheme, options in RULES.items():
            phone.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            findings |= dict.fromkeys(phone.evaluate(FINDINGS, options), (url, scheme))
        venue.look(phone, f"dark-{number}")
    assert findings == {}
