"""Head referees, warnings, and calls that are passed up. `tests/test_permissions.py` has who may use each address."""

import json
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from frontend.personal.regions import Regions
from tests.permission_matrix import API, PAGES
from tests.support.clients import Browser, Night, command, events_of, result, text_of
from tests.support.open_play import OpenEvening
from tests.support.world import world_for
from tournaments.models import PlayerWarning, Tournament
from tournaments.queries.progress import progress_of

WHY = {"reason": "Peeked at a card"}


def referee_id(night, name):
    return next(each["id"] for link in night.get("referee-links/") for each in link["referees"] if each["name"] == name)


def head_referee(night, name="Hera"):
    head = night.referee(name)
    night.api.post(f"referees/{referee_id(night, name)}/head/")
    return head


def referees_phone(night, name, *, head=False):
    phone = Browser()
    phone.post(f"/join/?key={night.get('referee-links/')[0]['key']}", {"name": name})
    if head:
        night.api.post(f"referees/{referee_id(night, name)}/head/")
    return phone


def console(night, phone):
    return text_of(phone.get(f"/t/{night.id}/referee/"))


def own_page(night, entry):
    return text_of(night.phone(entry).get(f"/t/{night.id}/me/"))


def alerts_in(page):
    return re.findall(r'data-alert="([^"]+)"', page)


def test_a_head_referee_corrects_what_later_tables_depend_on(anna):
    night = Night(anna, 4, [{"format": "knockout", "table_size": 2}])
    match = night.play()["matches"][0]
    correction = night.correction(match, (5, 0), dependents="reseat")
    assert night.referee().refused(events_of(match), correction) == (403, "correction_needs_organiser")
    head_referee(night).post(events_of(match), correction)
    assert match["seats"]["S"] in night.round(2)["matches"][0]["seats"].values()
    call_command("verify")


def test_a_head_referee_makes_a_reseated_tables_result_count_from_their_phone(anna):
    night = Night(anna)
    match, other = night.draw()["matches"]
    night.post("rounds/1/swap/", {"one": match["seats"]["N"], "other": other["seats"]["W"]})
    night.referee().refused(events_of(match), command(result(match)))
    head, ordinary = referees_phone(night, "Hera", head=True), referees_phone(night, "Otto")
    assert ("which counts?" in console(night, head), "which counts?" in console(night, ordinary)) == (True, False)
    head.post(f"/versions/{night.get('versions/')[0]['id']}/use/")
    assert night.standings()[match["seats"]["N"]]["points"] == 3


def test_a_head_referee_makes_a_late_result_of_open_play_count(anna):
    evening = OpenEvening(anna, 5, max_tables=1).open()
    (match,) = evening.queue()["matches"]
    anna.post(f"games/{match['games'][0]}/no-show/", {"entry": match["seats"]["N"]})
    anna.refused(events_of(match), command(result(match)))
    head_referee(evening).post(f"versions/{evening.get('versions/')[0]['id']}/use/")
    assert evening.standings()[match["seats"]["N"]]["played"] == 1


def test_history_names_a_head_referee_as_they_were_and_demoting_acts_at_once(anna):
    night = Night(anna)
    head, adjust = head_referee(night), f"entries/{night.entries[0]}/adjust/"
    head.post(adjust, {"points": -1, **WHY})
    for _ in range(2):
        anna.post(f"referees/{referee_id(night, 'Hera')}/not-head/")
    assert head.refused(adjust, {"points": -1, **WHY}) == (403, "not_the_organiser")
    assert [(line["who"], line["what"]) for line in night.trail()[:3]] == [
        ("anna", "Made Hera an ordinary referee again."),
        ("Hera (head referee)", "Changed the points of Player 1 by -1."),
        ("anna", "Made Hera a head referee."),
    ]


def test_a_head_referee_who_is_shut_out_can_do_nothing_and_cannot_be_appointed(anna, desk):
    night = Night(anna)
    head, path = head_referee(night), f"referees/{referee_id(night, 'Hera')}/"
    desk.post(f"/{path}revoke/")
    assert head.refused(f"entries/{night.entries[0]}/disqualify/", WHY)[0] in (401, 403)
    assert anna.refused(f"{path}head/") == (409, "referee_revoked")


def test_a_head_referee_takes_back_a_disqualification_but_not_a_drop(anna):
    night = Night(anna)
    head, (out, dropped) = head_referee(night), night.entries[:2]
    assert head.post(f"entries/{out}/disqualify/", WHY)["status"] == "disqualified"
    anna.post(f"entries/{dropped}/drop/")
    assert [head.post(f"entries/{entry}/reinstate/")["status"] for entry in (out, dropped)] == ["active", "dropped"]


def test_a_warning_alerts_its_player_and_stays_with_the_staff_in_later_rounds(anna, desk):
    night = Night(anna)
    first, entry = night.draw(), night.entries[0]
    night.referee().post(f"entries/{entry}/warnings/", WHY)
    night.play(first), night.draw()
    page = own_page(night, entry)
    assert (WHY["reason"] in page, alerts_in(page)[0]) == (True, "You have been given a warning")
    assert WHY["reason"] in console(night, referees_phone(night, "Otto"))
    assert WHY["reason"] in text_of(desk.get(f"/t/{night.id}/desk/"))


@pytest.mark.parametrize("role", ["public", "another table's player"])
def test_no_address_tells_anybody_else_of_a_warning(db, role):
    world = world_for(role)
    world.anna.post(world.path("entries/<entry>/warnings/"), WHY)
    for send, matrix in [(world.by_token, API), (world.page, PAGES)]:
        for call in (call for call in matrix if call.startswith("GET")):
            assert not re.search(b'Peeked|a warning|"warned"', send(call).content) or "schema" in call, call


def test_a_retry_gives_one_warning_and_the_same_offence_later_gives_another(anna):
    night = Night(anna)
    rena, path = night.referee(), f"entries/{night.entries[0]}/warnings/"
    assert rena.post(path, WHY) == rena.post(path, WHY)
    PlayerWarning.objects.update(at=timezone.now() - timedelta(minutes=10))
    rena.post(path, WHY)
    assert len(night.get("warnings/")) == 2
    assert rena.refused(path, {"reason": " "})[0] == 400


def test_a_referee_withdraws_their_own_warning_and_may_do_so_twice(anna):
    night = Night(anna)
    rena, entry = night.referee(), night.entries[0]
    path = f"warnings/{rena.post(f'entries/{entry}/warnings/', WHY)['id']}/withdraw/"
    assert night.referee("Otto").refused(path) == (403, "not_your_warning")
    rena.post(path), rena.post(path)
    assert (night.get("warnings/"), WHY["reason"] in own_page(night, entry)) == ([], False)
    assert [line["action"] for line in night.trail()].count("warning_withdrawn") == 1


def test_a_room_of_warned_players_costs_no_more_queries_than_one(anna):
    night = Night(anna)
    night.draw()
    for entry in night.entries:
        night.referee().post(f"entries/{entry}/warnings/", WHY)

    def queries(entries):
        tournament = Tournament.objects.get(pk=night.id)
        with CaptureQueriesContext(connection) as captured:
            assert all(
                WHY["reason"] in page for page in Regions(tournament, progress_of(tournament)).pages(entries).values()
            )
        return len(captured)

    queries(night.entries)  # It fills the caches.
    assert queries(night.entries) == queries(night.entries[:1])


def test_the_organisers_export_carries_the_warnings_that_stand(anna):
    night = Night(anna)
    anna.post(f"entries/{night.entries[1]}/warnings/", WHY)
    mistake = anna.post(f"entries/{night.entries[2]}/warnings/", {"reason": "Wrong player"})
    anna.post(f"warnings/{mistake['id']}/withdraw/")
    copy = Night.existing(anna, anna.post("imports/", night.get("export.json"))["id"])
    assert [(each["entry"], each["reason"]) for each in copy.get("warnings/")] == [
        (copy.get("entries/")[1]["id"], WHY["reason"])
    ]


def test_erasing_a_player_removes_their_warnings_and_their_name_from_others(anna):
    night = Night(anna, [{"name": "Ada Lovelace"}, {"name": "Ben"}])
    night.draw()
    (ada, ben), player = night.entries, night.get("entries/")[0]["player"]
    anna.post(f"entries/{ada}/warnings/", WHY), anna.post(f"entries/{ben}/warnings/", {"reason": "Rude to Lovelace"})
    assert anna.get(f"players/{player}/data/")["entries"][0]["warnings"][0]["reason"] == WHY["reason"]
    anna.post(f"players/{player}/erase/")
    assert [(each["entry"], each["reason"]) for each in night.get("warnings/")] == [(ben, "Rude to …")]
    assert "Lovelace" not in json.dumps(night.get("export.json"))


def test_a_warning_follows_a_player_whose_two_entries_become_one(anna, desk):
    night = Night(anna, 0, sign_up_open=True)
    for form in ({"alias": "The Countess"}, {}):
        Browser().post(f"/t/{night.id}/sign-up/", {"name": "Ada Lovelace", **form})
    entries = [entry["id"] for entry in night.get("entries/")]
    for entry in entries:
        anna.post(f"entries/{entry}/warnings/", WHY)
    desk.post(f"/entries/{entries[1]}/same-person/")
    (kept,) = night.get("entries/")
    assert [each["entry"] for each in night.get("warnings/")] == [kept["id"]] * 2


def test_a_call_that_is_passed_up_alerts_the_head_referees_and_the_desk_and_waits_for_them(anna, desk):
    night = Night(anna)
    match, other = night.draw()["matches"]
    night.player(match["seats"]["N"]).post(f"games/{match['games'][0]}/call/")
    rena, call = night.referee(), f"calls/{night.get('calls/')[0]['id']}/"
    rena.post(f"{call}pass-up/"), rena.post(f"{call}pass-up/")
    night.post("rounds/1/swap/", {"one": match["seats"]["W"], "other": other["seats"]["W"]})
    head, ordinary = referees_phone(night, "Hera", head=True), referees_phone(night, "Otto")
    pages = [console(night, head), text_of(desk.get(f"/t/{night.id}/desk/")), console(night, ordinary)]
    assert list(map(alerts_in, pages)) == [["A referee needs you at table 1"]] * 2 + [[]]
    assert "A head referee or the organiser is coming" in own_page(night, match["seats"]["E"])
    assert rena.refused(f"{call}answer/")[0] == 403
    head.post(f"/{call}answer/")
    assert (night.get("calls/"), [line["action"] for line in night.trail()].count("passed_up")) == ([], 1)


def test_a_result_does_not_end_a_dispute_that_was_passed_up(anna):
    night = Night(anna, 4, player_reports=True)
    (match,) = night.draw()["matches"]
    game = f"games/{match['games'][0]}/"
    report = night.player(match["seats"]["N"]).post(f"{game}report/", {"result": result(match)})
    night.player(match["seats"]["E"]).post(f"{game}dispute/", {"report": report["id"]})
    night.referee().post(f"calls/{night.get('calls/')[0]['id']}/pass-up/")
    night.report(match)
    assert [call["passed_up"] for call in night.get("calls/")] == [True]
