"""What must be so before an operation can succeed, for those that a night in play would always refuse.

A scene changes the `World` of `processes/test_schemathesis.py`: its objects, its `caller`, or the `body` that is sent.
"""

import json
from datetime import UTC, datetime, timedelta

from tests.support.clients import Caller, Night
from tests.support.open_play import OpenEvening

SCENES = {}
T, E, G = "tournaments/{tournament}/", "entries/{entry}/", "games/{game}/"
R, C = T + "rounds/{round}/", "circuits/{circuit}/"
END_THE_GAME = """
from gameplay.models import Table
table = Table.objects.get(pk=%r)
Table.objects.filter(pk=table.pk).update(deal={**table.deal, "phase": "over"})
"""


def scene(*routes, method="POST"):
    def register(prepare):
        SCENES.update({f"{method} /api/v1/{route}": prepare for route in routes})
        return prepare

    return register


@scene(*(f"{G}{end}/" for end in ("report", "confirm", "dispute", "call")))
def players_take_turns(world):
    """That keeps each under their rate limit."""
    world.callers = [world.seated(seat) for seat in "NSW"]


@scene(*(f"{R}{end}/" for end in ("publish", "redraw", "swap", "unseat")), f"{T}sign-up/")
@scene(R, method="DELETE")
def draft(world):
    world.drafted = True


@scene(f"{T}rounds/", f"{E}check-out/", f"{E}paid/")
@scene(E, method="DELETE")
def before_play(world):
    world.night = world.autumn.night(4, check_in=True, check_in_open=True, fee=5)
    world.entry = world.night.entries[0]
    for entry in world.night.entries:
        world.api.post(f"entries/{entry}/check-in/")
    world.body = {}


@scene(f"{T}withdraw/")
def player_before_play(world):
    before_play(world)
    world.callers = [world.night.player(world.entry)]


@scene(f"{E}leave/")
def seated_player(world):
    world.callers = [world.seated("N")]


@scene("check-ins/")
def at_the_door(world):
    night = Night(world.api, 1, check_in=True, check_in_open=True)
    world.key, world.entry = night.get("check-in-code/")["key"], night.entries[0]


@scene("acceptances/")
def invited(world):
    world.key = world.api.post(f"leagues/{world.league}/invitations/")["key"]
    world.callers = [world.service.stranger]


@scene("claims/")
def claim_link(world):
    world.key = world.api.get(f"players/{world.player}/claim-link/")["key"]


@scene("players/{player}/merge/")
def duplicate_who_has_not_played(world):
    world.duplicate = world.autumn.night("Twin").get("entries/")[0]["player"]


@scene(f"{T}divide-tables/")
def with_a_referee(world):
    world.night.referee()


@scene(f"{T}schedule/")
def tomorrow(world):
    world.at = (datetime.now(UTC) + timedelta(days=1)).isoformat()


@scene(f"{T}stages/{{stage}}/", method="DELETE")
def later_stage(world):
    world.stage = 2


@scene(f"{R}seat/", f"{R}withdraw/")
def latecomer_and_no_result(world):
    world.night = world.autumn.night(3)
    world.night.draw()
    world.entry, world.table = world.night.post("entries/", [{"name": "Late"}])[0]["id"], 1


@scene(f"{E}replace/")
def qualifier_has_left(world):
    world.night = Night(world.api, 4, [{"format": "swiss", "rounds": 1}, {"format": "knockout", "players": 3}])
    world.night.play()
    world.night.standings()
    world.entry = world.night.draw()["matches"][0]["seats"]["N"]
    world.api.post(f"entries/{world.entry}/drop/")


@scene("seasons/{season}/final/")
def season_is_played(world):
    world.night = world.autumn.played("Ada Ben Cleo Dan")
    world.night.standings()


@scene(f"{G}log/")
def game_log(world):
    start = {"type": "start", "format": 1, "players": world.night.table["seats"], "first": world.night.table["first"]}
    world.text = "\n".join(map(json.dumps, [start, world.result]))


@scene("imports/")
def export(world):
    world.body = world.night.get("export.json")


@scene(f"{G}cancel/", f"{G}no-show/", f"{R}close-queue/")
def open_play(world):
    world.night = OpenEvening(world.api, 4).open()
    world.night.table = world.night.queue()["matches"][0]


@scene(f"{E}queue/", f"{E}leave-queue/")
def latecomer_to_open_play(world):
    open_play(world)
    world.entry = world.night.post("entries/", [{"name": "Late"}])[0]["id"]


@scene(f"{T}matches/")
def two_who_wait(world):
    open_play(world)
    world.entries = [entry["id"] for entry in world.night.post("entries/", [{"name": "Eva"}, {"name": "Finn"}])]


@scene("tables/{game}/seats/", "tables/{game}/bots/")
def seat_at_a_friendly_table(world):
    world.game = world.api.post("tables/", {"players": 2})["game"]
    seat = Caller(world.api.transport).post(f"tables/{world.game}/seats/", {})
    world.callers = [Caller(world.api.transport, seat["token"])]


@scene("tables/{game}/rematch/")
def friendly_game_is_over(world):
    """Playing it out would take minutes."""
    seat_at_a_friendly_table(world)
    world.service.run("shell", "-c", END_THE_GAME % world.game, check=True)


@scene("leagues/{league}/circuits/")
def invitation_to_a_circuit(world):
    world.key = world.tour.post("invitations/")["key"]


@scene(f"{C}member-places/", f"{C}remove-member/")
def member_of_a_circuit(world):
    world.member = world.tour.member("Athens")


@scene(f"{C}night-weight/")
def night_of_a_circuit(world):
    world.night = world.tour.get("nights/")[0]["id"]


@scene(f"{C}decline/", f"{C}undo-decline/")
def row_of_a_circuit(world):
    world.player = world.tour.rows()["Athens"]["id"]


@scene(f"{C}links/")
def suggestion(world):
    world.body = {side: row["id"] for side, row in world.tour.get("suggestions/")[0].items()}
