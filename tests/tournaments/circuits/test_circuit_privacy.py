"""A circuit shows nobody, not even its organiser, a name that a league hides."""

import json

import pytest
from django.test import TestCase

from tests.support.children import CHILDREN, confirm, has_short_name, surnames_in
from tests.support.circuits import Circuit, claim, finalists
from tests.support.clients import organiser, signed_in, text_of
from tests.support.leagues import Season
from tournaments import tasks
from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import find_or_create
from tournaments.administration import closing, suspensions, takedowns
from tournaments.api.consumers import LeagueConsumer, TournamentConsumer
from tournaments.models import League, User

NAME = "Marigold Whitfield"


def all_that_its_organiser_sees(circuit):
    desk, final = signed_in("anna"), circuit.get()["final"]
    paths = [circuit.path + end for end in ("", "standings/", "nights/", "suggestions/", "links/")]
    paths += [f"leagues/{circuit.id}/{end}/" for end in ("players", "audit")]
    pages = [f"/{circuit.path}{end}" for end in ("", "nights/", "final/", "leagues/", "links/")]
    if final:
        paths += [f"tournaments/{final}/{end}" for end in ("entries/", "export.json", "audit/")]
        pages += [f"/t/{final}/desk/players/"]
    answers = [json.dumps(circuit.api.get(path), ensure_ascii=False) for path in paths]
    return " ".join([*answers, *(text_of(desk.get(page)) for page in pages)])


def set_visibility(shop, visibility):
    shop.api.call("PATCH", f"leagues/{shop.league}/", {"visibility": visibility})


def administrator():
    User.objects.filter(pk=find_or_create("alma").pk).update(is_administrator=True)
    return Actor(find_or_create("alma"))


def take_down(shop, night):
    with TestCase.captureOnCommitCallbacks(execute=True):
        takedowns.take_down(administrator(), League.objects.get(pk=shop.league), "Reported")


HIDING = {
    "private league": lambda shop, night: set_visibility(shop, "private"),
    "unlisted league": lambda shop, night: set_visibility(shop, "unlisted"),
    "private night": lambda shop, night: night.patch("", visibility="private"),
    "short names": lambda shop, night: night.patch("", short_names=True),
    "alias": lambda shop, night: shop.api.call("PATCH", f"players/{shop.players()[NAME]}/", {"alias": "Ghost"}),
    "erasure": lambda shop, night: shop.api.post(f"players/{shop.players()[NAME]}/erase/"),
    "deletion": lambda shop, night: shop.api.call("DELETE", f"leagues/{shop.league}/"),
    "takedown": take_down,
}


@pytest.mark.parametrize("way", HIDING)
def test_a_name_that_is_hidden_later_leaves_the_ranking_and_a_final_in_play(anna, way):
    circuit = Circuit(anna)
    shop = circuit.shop(organiser("bob"), "Athens")
    night = shop.played([{"name": NAME, "email": "secret@example.org"}, {"name": "Ben"}])
    circuit.fill().draw()
    seen = all_that_its_organiser_sees(circuit)
    assert (NAME in seen, "secret@" in seen) == (True, False)
    HIDING[way](shop, night)
    assert "Whitfield" not in all_that_its_organiser_sees(circuit)


def test_children_reach_the_final_under_their_short_names(anna):
    circuit = Circuit(anna)
    night = circuit.shop(organiser("bob"), "School").night(CHILDREN, rounds=1, short_names=True)
    confirm(night)
    night.play()
    assert all(map(has_short_name, finalists(circuit.fill())))
    assert surnames_in(all_that_its_organiser_sees(circuit)) == set()


@pytest.mark.parametrize("way", ["private league", "private night", "short names", "alias", "erasure"])
def test_guessing_a_hidden_name_in_a_league_of_ones_own_suggests_nothing(anna, way):
    circuit = Circuit(anna)
    shop = circuit.shop(organiser("bob"), "Athens")
    night = shop.played([{"name": NAME}, {"name": "Ben"}])
    circuit.shop(anna, "Guesses").played([{"name": NAME}, {"name": "Marigold Wrong"}])
    assert len(circuit.get("suggestions/")) == 1
    HIDING[way](shop, night)
    assert (circuit.get("suggestions/"), {NAME, "Marigold Wrong"} <= circuit.rows().keys()) == ([], True)


@pytest.mark.parametrize("joined_by", ["account", "link"])
def test_one_row_for_an_alias_and_a_name_has_the_alias_and_leads_to_no_night(anna, joined_by):
    circuit = Circuit(anna)
    shops = [circuit.shop(organiser("bob"), name) for name in ("Athens", "Patras")]
    for shop in shops:
        night = shop.played([{"name": NAME}, {"name": f"Rival {shop.league}"}])
        if joined_by == "account":
            claim(organiser("marigold"), shop, NAME)
    if joined_by == "link":
        circuit.link(f"{NAME} (Athens)", f"{NAME} (Patras)")
    circuit.fill()
    HIDING["alias"](shops[1], night)
    row = circuit.rows()["Ghost"]
    assert (row["points"], row["nights"], row["members"], row["place_of"]) == (200, [], [], None)
    assert "Whitfield" not in all_that_its_organiser_sees(circuit)


def test_an_unlisted_circuit_counts_an_unlisted_league_and_gives_none_of_its_addresses_away(anna):
    circuit = Circuit(anna, visibility="unlisted")
    shop = circuit.shop(organiser("bob"), "Athens", visibility="unlisted")
    night = shop.played("Ada Ben")
    assert finalists(circuit.fill()) == ["Ada", "Ben"]
    seen = all_that_its_organiser_sees(circuit)
    assert [each for each in (shop.league, night.id, *night.entries, *shop.players().values()) if each in seen] == []


def test_a_private_circuit_is_open_to_its_leagues_and_counts_no_private_one(anna, public):
    circuit = Circuit(anna, visibility="private")
    shop = circuit.shop(organiser("bob"), "Athens", visibility="private")
    shop.played("Ada Ben")
    assert [(each["name"], each["counts"]) for each in circuit.get()["members"]] == [("A private league", False)]
    assert shop.api.get(f"{circuit.path}standings/")["rows"] == []
    assert "It does not count" in text_of(signed_in("bob").get(f"/leagues/{shop.league}/settings/"))
    for stranger in (public, organiser("cleo")):
        assert stranger.refused(f"{circuit.path}standings/", method="GET") == (403, "private")


def test_a_circuit_outlasts_its_organisers_account_and_their_invitations_do_not(circuit, public):
    key, volos = circuit.post("invitations/")["key"], circuit.shops["Volos"]
    closing.close_account(Actor(find_or_create("anna")))
    assert public.get(f"{circuit.path}standings/")["rows"][0]["name"] == "Ada"
    assert volos.api.refused(f"leagues/{volos.league}/circuits/", {"key": key}) == (403, "bad_link")


def test_suspending_a_circuits_organiser_ends_their_invitations(anna):
    key, shop = Circuit(anna).post("invitations/")["key"], Season(organiser("bob"))
    suspensions.suspend(administrator(), find_or_create("anna"))
    assert shop.api.refused(f"leagues/{shop.league}/circuits/", {"key": key}) == (403, "bad_link")


def test_a_suspension_makes_the_sockets_of_a_private_circuit_and_its_final_ask_again(anna):
    circuit = Circuit(anna, visibility="private")
    shop = circuit.shop(organiser("bob"), "Athens")
    shop.played("Ada Ben")
    final = circuit.fill()

    def guards():
        return LeagueConsumer.read(circuit.id, 0).guard, TournamentConsumer.read(final.id, 0).guard

    claim(organiser("ada"), shop, "Ada")
    before = guards()
    with TestCase.captureOnCommitCallbacks(execute=True):
        suspensions.suspend(administrator(), find_or_create("ada"))
    assert all(now > then for now, then in zip(guards(), before, strict=True))


def test_a_final_is_public_only_if_its_circuit_is(anna):
    circuit = Circuit(anna, visibility="private")
    circuit.shop(organiser("bob"), "Athens", visibility="unlisted").played("Ada Ben")
    final = circuit.fill()
    assert anna.refused(final.path, {"visibility": "public"}, "PATCH") == (409, "circuit_not_public")
    circuit.patch(visibility="public")
    assert (final.get()["visibility"], set(finalists(final))) == ("public", {"Hidden player"})


def test_an_erasure_reaches_the_final_after_the_league_has_left(anna):
    circuit = Circuit(anna)
    shop = circuit.shop(organiser("bob"), "Athens")
    shop.played([{"name": NAME}, {"name": "Ben"}])
    final = circuit.fill()
    final.draw()
    anna.post(f"entries/{final.entries[0]}/warnings/", {"reason": "This player, Whitfield, was late"})
    shop.api.post(f"leagues/{shop.league}/leave-circuit/", {"circuit": circuit.id})
    shop.api.post(f"players/{shop.players()[NAME]}/erase/")
    with TestCase.captureOnCommitCallbacks(execute=True):
        tasks.tick()
    seen = all_that_its_organiser_sees(circuit)
    assert ("Whitfield" in seen, "This player, …, was late" in seen) == (False, True)


def test_a_players_data_has_what_circuits_hold_unless_that_leads_an_organiser_to_an_alias(anna):
    circuit, marigold = Circuit(anna), organiser("marigold")
    athens, patras = (circuit.shop(organiser(name.lower()), name) for name in ("Athens", "Patras"))
    for shop in (athens, patras):
        night = shop.played([{"name": NAME}, {"name": f"Rival {shop.league}"}])
    circuit.link(f"{NAME} (Athens)", f"{NAME} (Patras)")
    circuit.decline(NAME)
    claim(marigold, athens, NAME)
    path = f"players/{athens.players()[NAME]}/data/"
    (held,) = athens.api.get(path)["circuits"]
    assert (held["name"], held["declined"], held["in_final"], held["links"][0]["same"]) == (
        "Grand Tour",
        True,
        False,
        True,
    )
    HIDING["alias"](patras, night)
    assert (athens.api.get(path)["circuits"], marigold.get(path)["circuits"]) == ([], [held])
