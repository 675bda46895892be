"""Which nights count in a circuit, and who is one person."""

import asyncio

import httpx
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from config.asgi import application
from tests.support.circuits import Circuit, claim, three_shops
from tests.support.clients import Browser, events_of, organiser, signed_in, text_of
from tests.support.leagues import Season
from tournaments.models import CircuitLink


def test_the_ranking_adds_up_every_shops_nights_and_follows_a_correction(circuit):
    assert circuit.points().items() >= {"Ada": 300, "Ben": 150, "Eva": 100, "Finn": 66.67, "Lea": 0}.items()
    night = circuit.nights["Patras"]
    counts = [9 - 3 * night.entries.index(entry) for entry in night.match["seats"].values()]
    night.api.post(events_of(night.match), night.correction(night.match, counts))
    assert circuit.points().items() >= {"Eva": 0, "Hana": 100}.items()


def test_best_nights_field_size_and_the_circuits_own_weights_decide_the_points(circuit):
    circuit.patch(best_nights=1)
    assert (circuit.points()["Ben"], sum(each["dropped"] for each in circuit.rows()["Ben"]["nights"])) == (66.67, 2)
    circuit.patch(best_nights=None, full_field=4)
    assert circuit.points()["Ada"] == 275
    circuit.patch(min_players=4)
    assert circuit.points()["Ada"] == 200
    circuit.nights["Volos"].patch("", weight=10)
    assert circuit.points()["Ivo"] == 100
    night = next(each for each in circuit.get("nights/") if each["tournament"] == circuit.nights["Volos"].id)
    circuit.post("night-weight/", {"night": night["id"], "weight": 2.5})
    circuit.nights["Patras"].patch("", weight=0)
    assert (circuit.points()["Ivo"], "Eva" in circuit.points()) == (250, False)


def test_the_dates_include_both_ends_by_the_shops_own_clock(anna):
    circuit = Circuit(anna, first_day="2026-03-01", last_day="2026-03-31")
    shop = circuit.shop(anna, "Athens")
    for name, start in {"A": "02-28T23:30", "B": "03-01T00:30", "C": "03-31T23:30", "D": "04-01T00:30"}.items():
        shop.played(f"{name} Zoe", starts_at=f"2026-{start}")
    assert set(circuit.points()) == {"B", "C", "Zoe"}
    assert anna.refused(circuit.path, {"last_day": "2026-02-01"}, "PATCH") == (400, "bad_dates")
    assert anna.refused(circuit.path, {"scoring": "places"}, "PATCH") == (400, "no_place_points")


def test_an_invitation_admits_one_league_and_gives_neither_side_any_rights(anna):
    circuit, shop, other = Circuit(anna), Season(organiser("bob")), Season(organiser("cleo"))
    key, join = {"key": circuit.post("invitations/")["key"]}, "leagues/{}/circuits/".format
    assert anna.refused(join(shop.league), key)[0] == 403
    assert anna.refused(join(circuit.id), key) == (409, "circuit_in_circuit")
    shop.api.post(join(shop.league), key)
    assert other.api.refused(join(other.league), key) == (403, "bad_link")
    assert anna.refused(f"leagues/{shop.league}/players/", method="GET")[0] == 403
    assert anna.refused(f"{shop.night(4).path}rounds/", {})[0] == 403
    assert shop.api.refused(f"{circuit.path}final/", {})[0] == 403
    revoked = circuit.post("invitations/")
    circuit.post("revoke-invitation/", {"invitation": revoked["id"]})
    assert other.api.refused(join(other.league), {"key": revoked["key"]}) == (403, "bad_link")


def test_a_double_tap_on_joining_ends_on_the_same_page(anna):
    circuit, shop = Circuit(anna), Season(organiser("bob"))
    url, bob = circuit.post("invitations/")["url"], signed_in("bob")
    ends = [bob.post(url, {"chosen": shop.league, "once": "tap"})["Location"] for _twice in range(2)]
    assert (ends, len(circuit.get()["members"])) == ([f"/leagues/{shop.league}/settings/"] * 2, 1)


def test_a_league_that_leaves_or_is_removed_takes_its_results_along_and_its_history_says_so(circuit):
    patras, volos, member = circuit.shops["Patras"], circuit.shops["Volos"], circuit.member("Volos")
    for _twice in range(2):
        patras.api.post(f"leagues/{patras.league}/leave-circuit/", {"circuit": circuit.id})
        circuit.post("remove-member/", {"member": member})
    assert set(circuit.points()) == {"Ada", "Ben", "Cleo", "Dan"}
    latest = [shop.api.get(f"leagues/{shop.league}/audit/")["results"][0]["what"] for shop in (patras, volos)]
    assert latest == ["Left the circuit “Grand Tour”.", "The circuit “Grand Tour” removed this league."]


def test_namesakes_are_two_rows_until_the_organiser_links_them_and_again_after_undoing_it(circuit):
    circuit.shops["Patras"].played("Άδα Eva")
    rows = circuit.rows()
    (suggestion,) = circuit.get("suggestions/")
    assert (suggestion["one"]["name"], suggestion["other"]["name"]) == ("Ada", "Άδα")
    unsuggested = {"one": rows["Ada"]["id"], "other": rows["Eva"]["id"]}
    assert circuit.api.refused(f"{circuit.path}links/", unsuggested) == (409, "not_suggested")
    for _twice in range(2):
        circuit.post("links/", {"one": rows["Ada"]["id"], "other": rows["Άδα"]["id"]})
    assert (circuit.points()["Ada"], "Άδα" in circuit.points(), circuit.get("suggestions/")) == (400, False, [])
    (link,) = circuit.get("links/")
    circuit.post("unlink/", {"link": link["id"]})
    assert circuit.rows() == rows
    circuit.link("Ada", "Άδα", same=False)
    assert (circuit.rows(), circuit.get("suggestions/")) == (rows, [])


def test_a_link_survives_a_merge_and_ends_with_an_erasure(circuit):
    patras = circuit.shops["Patras"]
    patras.played("Ada Eva")
    circuit.link("Ada (Athens)", "Ada (Patras)")
    patras.api.post(f"leagues/{patras.league}/players/", [{"name": "Ada Lovelace"}])
    kept = patras.players()["Ada Lovelace"]
    patras.api.post(f"players/{kept}/merge/", {"duplicate": patras.players()["Ada"]})
    assert circuit.points()["Ada"] == 400
    patras.api.post(f"players/{kept}/erase/")
    assert (circuit.points()["Ada"], circuit.points()["Former player"], CircuitLink.objects.count()) == (300, 100, 0)


def test_an_account_joins_its_records_unless_it_has_two_in_one_league(circuit):
    parent = organiser("parent")
    claim(parent, circuit.shops["Athens"], "Ada")
    claim(parent, circuit.shops["Patras"], "Eva")
    assert (circuit.points()["Ada"], "Eva" in circuit.points()) == (400, False)
    assert set(circuit.qualified()) == {"Ada", "Ben", "Finn", "Ivo"}
    claim(parent, circuit.shops["Athens"], "Ben")
    assert circuit.points().items() >= {"Ada": 300, "Ben": 150, "Eva": 100}.items()


@pytest.mark.parametrize("short_names", [False, True])
def test_the_organiser_parts_two_children_whom_a_parents_account_has_joined(anna, desk, short_names):
    circuit, parent = Circuit(anna), organiser("parent")
    for town, child in {"Athens": "Maria Karra", "Patras": "Nikos Karras", "Volos": "Maria Karra"}.items():
        shop = circuit.shop(anna, town)
        night = shop.played([{"name": child}, {"name": town}])
        claim(parent, shop, child)
        night.patch("", short_names=short_names)
    joined, asked = circuit.points(), circuit.get("suggestions/")
    assert max(joined.values()) == 300
    assert asked[0]["other"]["name"] in text_of(desk.get(f"/circuits/{circuit.id}/links/"))
    for _twice in range(2):
        circuit.post("links/", {"one": asked[0]["one"]["id"], "other": asked[0]["other"]["id"], "same": False})
    assert (sorted(circuit.points().values())[-2:], circuit.get("suggestions/")) == ([100, 200], [])
    (answer,) = circuit.get("links/")
    circuit.post("unlink/", {"link": answer["id"]})
    for pair in asked:
        circuit.post("links/", {"one": pair["one"]["id"], "other": pair["other"]["id"]})
    assert (circuit.points(), circuit.get("suggestions/")) == (joined, [])


def test_an_account_sees_its_next_table_and_its_results_in_every_league(circuit):
    ada, patras = organiser("ada"), circuit.shops["Patras"]
    night = patras.night("Ada Eva Finn Gus", name="Tonight", visibility="private")
    claim(ada, circuit.shops["Athens"], "Ada")
    claim(ada, patras, "Ada")
    assert [(each["name"], each["table"]) for each in ada.get("account/results/")["next"]] == [("Tonight", None)]
    (match,) = night.draw()["matches"]
    own = ada.get("account/results/")
    ((table, seat),) = [(each["table"], each["seat"]) for each in own["next"]]
    assert (table, match["seats"][seat]) == (1, night.entries[0])
    assert [(each["place"], each["field"]) for each in own["results"][1:]] == [(1, 3), (1, 4), (1, 4)]
    assert [(each["name"], each["row"]["place"]) for each in own["circuits"]] == [("Grand Tour", 1)]
    page = text_of(signed_in("ada").get("/account/results/"))
    assert all(text in page for text in ("Go to table 1", "Athens", "Patras", "Grand Tour"))


def test_a_result_in_one_shop_has_only_that_shop_read_again(circuit):
    def reads_of_standings():
        with CaptureQueriesContext(connection) as queries:
            text_of(Browser().get(f"/circuits/{circuit.id}/"))
        return sum('FROM "tournaments_standings"' in query["sql"] for query in queries)

    assert [reads_of_standings(), reads_of_standings()] == [3, 0]
    circuit.shops["Volos"].played("Jo Ivo")
    assert reads_of_standings() == 1


def test_the_cached_page_drops_a_league_that_hides_leaves_or_is_deleted(committed):
    circuit = three_shops(organiser("anna"))
    athens, patras, volos = circuit.shops.values()

    async def winners():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(application)) as client:
            text = text_of(await client.get(f"http://localhost/circuits/{circuit.id}/"))
            return [name for name in ("Ada", "Eva", "Ivo") if f" {name}\n" in text]

    assert asyncio.run(winners()) == ["Ada", "Eva", "Ivo"]
    athens.api.call("DELETE", f"leagues/{athens.league}/")
    assert asyncio.run(winners()) == ["Eva", "Ivo"]
    patras.api.post(f"leagues/{patras.league}/leave-circuit/", {"circuit": circuit.id})
    assert asyncio.run(winners()) == ["Ivo"]
    volos.api.call("PATCH", f"leagues/{volos.league}/", {"visibility": "private"})
    assert asyncio.run(winners()) == []


def test_a_first_league_night_has_one_link_to_circuits_and_it_is_folded_away(anna, desk):
    unfolded, _summary, folded = text_of(desk.get("/")).partition("<summary>Other options</summary>")
    assert ("circuit" in unfolded.lower(), "/circuits/new/" in folded) == (False, True)
    season = Season(anna)
    pages = ["/", "/leagues/new/", f"/leagues/{season.league}/", f"/leagues/{season.league}/settings/", "/account/"]
    assert sum(text_of(desk.get(page)).count("/circuits/") for page in pages) == 1


def test_a_circuit_has_no_seasons_and_so_no_nights_of_its_own(anna):
    assert anna.refused(f"leagues/{Circuit(anna).id}/seasons/", {"name": "Autumn"}) == (409, "circuit_has_no_seasons")


def test_a_circuits_history_does_not_call_it_a_league(anna):
    history = anna.get(f"leagues/{Circuit(anna).id}/audit/")["results"]
    assert [entry["what"] for entry in history] == ["Created the circuit."]
