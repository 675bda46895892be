import io
import re
from random import Random

import pytest
from django.apps import apps
from django.core.management import call_command
from django.core.serializers import serialize
from openpyxl import load_workbook

from gameplay.rules.codec import event_to_json
from gameplay.rules.events import Duel, Observation
from tests.permission_matrix import ANYBODY, API, PAGES
from tests.support.clients import Browser, command, events_of, organiser, text_of
from tests.support.games import generated_game
from tests.support.leagues import Season
from tournaments.models import IdempotencyRecord

ACCOUNT = {"username": "ada", "password": "high noon at the café"}


def everything_public(season, night):
    """The text of every address that anybody may read."""
    entry = night.get("entries/")[0]
    values = {"tournament": night.id, "league": season.league, "season": season.id, "game": night.match["games"][0]}
    values |= {"entry": entry["id"], "player": entry["player"], "round": 1, "stage": 1, "kind": "csv", "code": "en"}
    calls = [*((f"api/v1/{call[4:]}", call, API) for call in API), *((call[4:], call, PAGES) for call in PAGES)]
    routes = [route for route, call, matrix in calls if call.startswith("GET") and matrix[call] == ANYBODY]
    routes.remove("api/v1/presets/")  # It needs a query, and tells of no tournament.
    urls = ["/" + re.sub(r"<(\w+)>", lambda name: str(values.get(name[1])), route) for route in routes]
    urls += [season.api.get(path)["calendar"] for path in (f"leagues/{season.league}/", f"players/{entry['player']}/")]
    return {url: text_of(Browser().get(url, follow=True)) for url in urls if "None" not in url}


def test_a_hidden_name_and_an_address_are_nowhere_in_public(anna):
    season = Season(anna)
    people = [
        {"name": "Lovelace", "club": "Analytical", "email": "ada@example.org"},
        {"name": "Ben", "email": "b@example.org"},
    ]
    night = season.played(people, starts_at="2026-10-18T17:00Z")
    assert len([url for url, text in everything_public(season, night).items() if "Lovelace" in text]) > 15
    anna.call("PATCH", f"entries/{night.entries[0]}/", {"alias": "The Countess"})
    pages = everything_public(season, night)
    assert [url for url, text in pages.items() if re.search("lovelace|analytical|@example", text, re.IGNORECASE)] == []
    assert len([url for url, text in pages.items() if "The Countess" in text]) > 15
    assert night.get("entries/")[0]["name"] == "Lovelace"


def test_an_erased_player_is_nowhere_in_the_database_and_every_result_stands(anna):
    season = Season(anna)
    night = season.played([{"name": "Ada Lovelace", "email": "countess@example.org"}, {"name": "Ben"}, {"name": "Cy"}])
    anna.post(
        f"entries/{night.entries[0]}/adjust/", {"points": 1, "reason": "Thanks, LOVELACE"}, **{"Idempotency-Key": "k"}
    )
    player, before = season.players()["Ada Lovelace"], (season.points(), season.ratings()["Ben"])
    assert anna.get(f"players/{player}/data/")["entries"][0]["history"][0]["reason"] == "Thanks, LOVELACE"
    anna.post(f"players/{player}/erase/")
    stored = "".join(serialize("json", model.objects.all()) for model in apps.get_models())
    assert not re.search("lovelace|countess", stored, re.IGNORECASE)
    assert (list(season.points().values()), season.ratings()["Ben"]) == (list(before[0].values()), before[1])
    assert next(iter(season.points())) == "Former player"
    call_command("verify")


def test_merging_adds_a_duplicates_nights_unless_the_two_have_met(anna):
    season = Season(anna)
    season.played("Ada Ben"), season.played("Aida Cy")
    players = season.players()
    assert anna.refused(f"players/{players['Ada']}/merge/", {"duplicate": players["Ben"]}) == (409, "both_entered")
    anna.post(f"players/{players['Ada']}/merge/", {"duplicate": players["Aida"]})
    assert season.points() == {"Ada": 200, "Ben": 0, "Cy": 0}
    assert set(season.ratings()) == {"Ada", "Ben", "Cy"}


def test_a_claimed_record_is_its_owners_to_rename_take_and_erase_and_gives_no_other_right(anna):
    season = Season(anna)
    season.played("Ada Ben")
    ada, ben = season.players()["Ada"], season.players()["Ben"]
    link, phone = anna.get(f"players/{ada}/claim-link/")["url"], Browser()
    assert phone.post(link, ACCOUNT)["Location"] == f"/players/{ada}/"
    assert "already claimed" in Browser().post(link, {**ACCOUNT, "username": "eve"}).text
    phone.post(f"/players/{ada}/edit/", {"name": "Ada", "alias": "The Countess"})
    assert "The Countess" in season.points()
    night = season.night(sign_up_open=True)
    assert "You are entered" in phone.post(f"/t/{night.id}/sign-up/", {"player": ada}, follow=True).text
    others = [f"/api/v1/players/{ada}/data/", f"/api/v1/players/{ben}/data/", "/new/", f"/t/{night.id}/desk/"]
    assert [phone.get(url).status_code for url in others] == [200, 403, 403, 403]
    phone.post(f"/players/{ada}/erase/")
    assert not Browser().login(**ACCOUNT)


def test_a_profile_has_results_rivals_ratings_and_rates_from_logged_games(anna, public):
    season = Season(anna)
    season.played("Ada Ben Cy"), season.played("Ben Ada")
    profile = public.get(f"players/{season.players()['Ada']}/")
    assert [(each["place"], each["players"]) for each in profile["results"]] == [(1, 3), (2, 2)]
    assert [(each["name"], each["ahead"], each["behind"]) for each in profile["head_to_head"]] == [
        ("Ben", 1, 1),
        ("Cy", 1, 0),
    ]
    assert (profile["rating"], profile["form"]) == (profile["results"][-1]["rating"], None)

    night = season.night("Dee Eve", rounds=1)
    (match,) = night.draw()["matches"]
    events = [step.event for step in generated_game(2, Random(4))]
    anna.post(events_of(match), command(*(event_to_json(each) for each in events if isinstance(each, Observation))))
    north = next(entry["player"] for entry in night.get("entries/") if entry["id"] == match["seats"]["N"])
    form, penalties = public.get(f"players/{north}/")["form"], [event_to_json(each) for each in events]
    assert form["penalty_rate"] == sum(each["type"] == "penalty" and each["seat"] == "N" for each in penalties)
    duels = sum(bool(step.play.state.duel) and hasattr(step.event, "card") for step in generated_game(2, Random(4)))
    assert form["duel_rate"] == pytest.approx(events.count(Duel("N")) / duels)


@pytest.mark.parametrize(
    "sheet", ["{night}entries", "{night}results", "{night}standings", "{season}standings", "{league}ratings"]
)
def test_a_name_like_a_formula_stays_text_in_every_sheet(anna, sheet):
    season = Season(anna)
    night = season.played("=1+1 Ίρις", name='"Night"\\ one')
    path = sheet.format(night=night.path, season=season.path, league=f"leagues/{season.league}/")
    cells = [cell for row in load_workbook(io.BytesIO(anna.raw("GET", f"{path}.xlsx").content)).active for cell in row]
    assert [cell.data_type for cell in cells if cell.value == "=1+1"] == ["s"]
    text = anna.raw("GET", f"{path}.csv", Accept="text/csv").content.decode()
    assert (text[0], "Ίρις" in text, re.search('(^|[,\n])"?=', text)) == ("\ufeff", True, None)


@pytest.mark.parametrize(
    ("language", "order"), [("el", "Άρης Βάσω ώρα Émile Eve zoe"), ("en", "Émile Eve zoe Άρης Βάσω ώρα")]
)
def test_names_sort_in_the_readers_alphabet_first(anna, language, order):
    night = Season(anna).night("zoe ώρα Eve Βάσω Émile Άρης")
    page = Browser().get(f"/t/{night.id}/", headers={"Accept-Language": language}).text
    assert re.findall(r"<li>(\w+)</li>", page) == order.split()


def test_erasing_frees_a_place_and_finds_a_greek_name_in_any_spelling(anna):
    season = Season(anna)
    played, ahead = season.played("Νίκος Ben"), season.night(capacity=2)
    ahead.post("roster/", {"text": "Νίκος\nBen\nCy"}, **{"Idempotency-Key": "k"})
    anna.post(f"entries/{played.entries[0]}/adjust/", {"points": 1, "reason": "Ο ΝΙΚΟΣ, ο Νικος"})
    anna.post(f"players/{season.players()['Νίκος']}/erase/")
    assert [(entry["name"], entry["status"]) for entry in ahead.get("entries/")] == [
        ("Ben", "active"),
        ("Cy", "active"),
    ]
    assert (played.trail()[0]["reason"], IdempotencyRecord.objects.count()) == ("Ο …, ο …", 0)


def test_a_claim_link_does_not_work_again_once_the_record_is_released(anna):
    season, eve = Season(anna), organiser("eve")
    season.played("Ada Ben")
    path = f"players/{season.players()['Ada']}/"
    key = {"key": anna.get(f"{path}claim-link/")["key"]}
    eve.post("claims/", key)
    anna.post(f"{path}release/")
    assert eve.refused("claims/", key) == (403, "bad_link")
