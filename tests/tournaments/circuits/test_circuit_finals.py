"""Who qualifies for a circuit's final, and what happens to a place that is given up."""

from dataclasses import replace
from fractions import Fraction

import pytest
from django.apps import apps
from django.test import TestCase

from tests.support.circuits import claim, finalists, three_shops
from tests.support.clients import events_of, lost_messages, organiser, signed_in
from tournaments import tasks
from tournaments.exchange.backup import rows
from tournaments.formats.circuits import allocate_places, with_ties_by_lot
from tournaments.formats.seasons import Night, Outcome, SeasonRules, season_table


def entry_of(final, name):
    return next(entry["id"] for entry in final.get("entries/") if entry["name"] == name)


def test_each_person_takes_one_place_and_a_place_that_a_league_cannot_fill_goes_by_ranking():
    players = {"ada": ["x", "y"], "ben": ["x", "y"], "cleo": ["x"], "dan": ["x"], "eva": ["y"], "finn": ["z"]}
    places = allocate_places(players, {"x": 1, "y": 1, "z": 2}, ranking_places=1)
    assert list(places.items()) == [("ada", "x"), ("ben", "y"), ("cleo", None), ("dan", None), ("finn", "z")]


def test_a_tie_for_the_last_place_does_not_go_to_whoever_played_first():
    nights = {name: Night(Fraction(1), [Outcome(name, 1, Fraction(0))]) for name in ("ada", "ben")}
    tables = [season_table(dict(order(nights.items())), SeasonRules()) for order in (list, reversed)]
    one, other = ([(row.player, row.rank, row.place) for row in with_ties_by_lot(table)] for table in tables)
    assert one == other == [("ben", 1, 1), ("ada", 2, 1)]


def test_three_shops_fill_a_seeded_final_that_is_played_to_a_podium(anna, desk):
    circuit = three_shops(anna)
    final = circuit.fill()
    assert (finalists(final), len(final.entries)) == (circuit.qualified(), 8)
    points = circuit.points()
    final.play()
    final.play(final.round(2))
    assert (final.get()["status"], circuit.points()) == ("finished", points)
    assert "Champion" in desk.get(f"/circuits/{circuit.id}/").text


def test_filling_twice_changes_nothing_before_or_after_the_start(circuit):
    circuit.post("member-places/", {"member": circuit.member("Volos"), "places": 2})
    final = circuit.fill()
    assert set(finalists(final)) == {"Ada", "Ben", "Eva", "Ivo", "Jo"}
    for step in (lambda: final.draw(draft=True), lambda: final.post("rounds/1/publish/")):
        step()
        trail = final.trail()
        again = circuit.api.raw("POST", f"{circuit.path}final/", {})
        assert (again.status_code, again.json()["id"], final.trail()) == (200, final.id, trail)
    late = {"player": circuit.rows()["Ada"]["id"]}
    assert circuit.api.refused(f"{circuit.path}decline/", late) == (409, "final_begun")


def test_a_night_in_play_holds_the_final_up(circuit):
    circuit.shops["Volos"].night(4).draw()
    assert circuit.api.refused(f"{circuit.path}final/", {}) == (409, "night_in_play")


def test_a_declined_place_passes_down_in_its_league_before_and_after_filling(circuit):
    circuit.decline("Eva")
    final = circuit.fill()
    assert set(finalists(final)) == {"Ada", "Ben", "Finn", "Ivo"}
    final.post("entries/", [{"name": "Guest"}])
    final.draw(draft=True)
    for _twice in range(2):
        circuit.decline("Finn", by=circuit.shops["Patras"].api)
    assert (finalists(final), final.get("rounds/")) == (["Ada", "Ben", "Ivo", "Gus", "Guest"], [])
    circuit.post("undo-decline/", {"player": circuit.rows()["Finn"]["id"]})
    assert finalists(final) == ["Ada", "Ben", "Ivo", "Finn", "Guest"]


def test_only_the_player_and_their_organisers_answer_for_a_place(circuit):
    ivo, place = organiser("ivo"), {"player": circuit.rows()["Ivo"]["id"]}
    for stranger in (ivo, circuit.shops["Patras"].api):
        assert stranger.refused(f"{circuit.path}decline/", place) == (403, "not_your_place")
    claim(ivo, circuit.shops["Volos"], "Ivo")
    circuit.decline("Ivo", by=ivo)
    assert set(circuit.qualified()) == {"Ada", "Ben", "Eva", "Jo"}


@pytest.mark.parametrize("way", ["withdraw", "remove", "drop", "erase"])
def test_leaving_the_final_counts_as_declining(circuit, way):
    final, volos = circuit.fill(), circuit.shops["Volos"]
    entry = entry_of(final, "Ivo")
    {
        "withdraw": lambda: final.player(entry).post(f"{final.path}withdraw/"),
        "remove": lambda: final.api.call("DELETE", f"entries/{entry}/"),
        "drop": lambda: final.api.post(f"entries/{entry}/drop/"),
        "erase": lambda: volos.api.post(f"players/{volos.players()['Ivo']}/erase/"),
    }[way]()
    assert finalists(final) == finalists(circuit.fill()) == ["Ada", "Ben", "Eva", "Jo"]


def test_a_tick_passes_a_place_down_when_the_message_was_lost(circuit):
    final = circuit.fill()
    with lost_messages():
        final.api.call("DELETE", f"entries/{entry_of(final, 'Ivo')}/")
    assert "Jo" not in finalists(final)
    with TestCase.captureOnCommitCallbacks(execute=True):
        tasks.tick()
    assert "Jo" in finalists(final)


def test_a_finalist_who_has_paid_is_dropped_so_that_the_money_is_not_forgotten(circuit):
    final = circuit.fill()
    final.patch("", fee=5)
    final.api.post(f"entries/{entry_of(final, 'Ivo')}/paid/")
    circuit.decline("Ivo")
    assert {each["name"]: each["status"] for each in final.get("entries/")}["Ivo"] == "dropped"
    circuit.post("undo-decline/", {"player": circuit.rows()["Ivo"]["id"]})
    assert set(finalists(final)) == {"Ada", "Ben", "Eva", "Ivo"}


def test_a_later_result_takes_no_place_away_until_the_final_is_filled_again(circuit):
    final = circuit.fill()
    circuit.shops["Volos"].played("Jo Ivo")
    assert (circuit.get("standings/")["final_outdated"], "Ivo" in finalists(final)) == (True, True)
    assert finalists(circuit.fill()) == ["Ada", "Jo", "Ben", "Eva"]
    assert not circuit.get("standings/")["final_outdated"]


def test_two_finalists_who_turn_out_to_be_one_person_keep_one_place(circuit):
    circuit.shops["Patras"].played("Ivo Eva Finn")
    circuit.shops["Patras"].played("Ivo Gus")
    final = circuit.fill()
    assert {"Ivo (Patras)", "Ivo (Volos)"} < set(finalists(final))
    circuit.link("Ivo (Patras)", "Ivo (Volos)")
    names = finalists(circuit.fill())
    assert (names, names.count("Ivo"), len(names)) == (circuit.qualified(), 1, 4)


def test_a_deleted_final_declines_nobody_and_can_be_filled_anew(circuit):
    final = circuit.fill()
    names = finalists(final)
    final.api.call("DELETE", final.path)
    assert finalists(circuit.fill()) == names


def test_deleting_a_circuit_leaves_its_leagues_whole(circuit):
    circuit.fill()
    circuit.api.call("DELETE", f"leagues/{circuit.id}/")
    assert circuit.api.refused(circuit.path, method="GET")[0] == 404
    assert circuit.shops["Athens"].points()["Ada"] == 300


def test_a_finalists_account_opens_their_page_but_stays_unknown_to_the_circuit(circuit):
    ivo, final, volos = organiser("ivo"), circuit.fill(), circuit.shops["Volos"]
    claim(ivo, volos, "Ivo")
    final.draw()
    assert [(each["tournament"], each["table"]) for each in ivo.get("account/results/")["next"]] == [(final.id, 1)]
    assert signed_in("ivo").get(f"/t/{final.id}/me/").status_code == 200
    assert [final.api.get(f"players/{each['player']}/data/")["account"] for each in final.get("entries/")] == [None] * 4
    ivo.post(f"players/{volos.players()['Ivo']}/release/")
    assert signed_in("ivo").get(f"/t/{final.id}/me/").status_code == 403


def test_a_circuits_rows_come_back_from_a_backup_as_they_were(circuit):
    circuit.patch(first_day="2020-01-01")
    circuit.shops["Patras"].played("Ada Eva")
    circuit.link("Ada (Athens)", "Ada (Patras)")
    circuit.post("night-weight/", {"night": circuit.get("nights/")[0]["id"], "weight": 1.5})
    circuit.post("invitations/")
    circuit.fill()
    circuit.decline("Ivo")
    own = [each for each in apps.get_models(include_auto_created=True) if each.__name__.startswith(("Circ", "Final"))]
    before = [list(model.objects.order_by("pk").values()) for model in own]
    tables = [replace(table, rows=list(table.rows)) for table in map(rows.dump, own)]
    rows.load({model._meta.db_table: model for model in own}, tables)
    assert all(before)
    assert [list(model.objects.order_by("pk").values()) for model in own] == before


def test_the_final_is_filled_by_a_correction_that_the_standings_do_not_count_yet(circuit):
    night = circuit.nights["Patras"]
    counts = [9 - 3 * night.entries.index(entry) for entry in night.match["seats"].values()]
    with lost_messages():
        night.api.post(events_of(night.match), night.correction(night.match, counts))
    assert set(finalists(circuit.fill())) == {"Ada", "Ben", "Hana", "Ivo"}
