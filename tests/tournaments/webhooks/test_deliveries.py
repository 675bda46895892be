"""What a program's webhook is told, and when."""

import logging
import re
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from gameplay.models import Game
from gameplay.rules.codec import event_to_json
from gameplay.rules.simulation import simulate
from tests.support.clients import Night, command, events_of, lost_messages, organiser, result, seated, text_of
from tests.support.leagues import Season
from tests.support.open_play import OpenEvening
from tests.support.webhooks import Reply
from tournaments import tasks
from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import find_or_create
from tournaments.administration import closing, handovers, suspensions, takedowns
from tournaments.events.public import TYPES
from tournaments.models import Delivery, League, User, Webhook
from tournaments.webhooks.payloads import BUILDERS
from tournaments.webhooks.sending import RETRY_SECONDS


def hooked(receiver, night, **options):
    night.webhook = receiver.subscribe(night.api, night.path, **options)
    return night


def statuses(api, webhook):
    return [(each["status"], each["problem"]) for each in reversed(api.get(f"{webhook}deliveries/")["results"])]


def entries_at(table):
    return {player["seat"]: player["entry"] for player in table["players"]}


def test_every_public_event_has_data():
    assert set(BUILDERS) == set(TYPES.values())


def test_a_tournament_arrives_signed_from_its_first_round_to_its_standings(anna, receiver):
    night = hooked(receiver, Night(anna, 4, rounds=1))
    (match,) = night.play()["matches"]
    anna.post(events_of(match), night.correction(match, (9, 6, 3, 0)))
    assert receiver.types() == ["round.published", "result.recorded", "tournament.finished", "result.corrected"]
    assert all(event.keys() == {"type", "timestamp", "data"} for event in receiver.events())
    published, recorded, finished, corrected = (event["data"] for event in receiver.events())
    assert published["tournament"] == {"id": night.id, "name": "Tuesday night", "league": None, "url": None}
    assert (entries_at(published["tables"][0]), published["tables"][0]["games"]) == (match["seats"], match["games"])
    winner = {"entry": match["seats"]["N"], "name": published["tables"][0]["players"][0]["name"], "place": 1}
    assert recorded["result"][0] == {**winner, "forfeit": False, "cards_left": 0}
    assert winner.items() <= finished["standings"][0].items()
    assert (corrected["was"], corrected["result"][3]["entry"]) == (recorded["result"], winner["entry"])
    assert statuses(anna, night.webhook) == [("delivered", "")] * 4


def test_a_draft_a_preview_and_an_unconfirmed_report_tell_nobody(anna, receiver):
    night = hooked(receiver, Night(anna, 8, player_reports=True))
    match, other = night.draw(draft=True)["matches"]
    night.post("rounds/1/swap/", {"one": match["seats"]["N"], "other": other["seats"]["N"]})
    assert receiver.types() == []
    match = night.post("rounds/1/publish/")["matches"][0]
    game = f"games/{match['games'][0]}/"
    report = night.player(match["seats"]["N"]).post(f"{game}report/", {"result": result(match)})
    assert receiver.types() == ["round.published"]
    night.player(match["seats"]["E"]).post(f"{game}confirm/", {"report": report["id"]})
    assert anna.post(events_of(match), night.correction(match, (9, 6, 3, 0), dry_run=True))["dry_run"]
    assert (receiver.types(), Delivery.objects.count()) == (["round.published", "result.recorded"], 2)


def test_reseating_and_taking_back_are_told(anna, receiver):
    night = hooked(receiver, Night(anna, 12))
    one, other, _untouched = night.draw()["matches"]
    now = night.post("rounds/1/swap/", {"one": one["seats"]["N"], "other": other["seats"]["N"]})["matches"]
    night.post("rounds/1/withdraw/")
    assert receiver.types() == ["round.published", "tables.cancelled", "tables.seated", "round.withdrawn"]
    assert [game["game"] for game in receiver.data("tables.cancelled")[0]["games"]] == one["games"] + other["games"]
    assert list(map(entries_at, receiver.data("tables.seated")[0]["tables"])) == [each["seats"] for each in now[:2]]


def test_a_late_delivery_shows_no_draft_and_says_that_a_result_no_longer_stands(anna, receiver, wait):
    night, withdrawn = hooked(receiver, Night(anna, 4, rounds=1)), Night(anna, 4)
    (match,) = night.draw()["matches"]
    withdrawn.draw(draft=True)
    with lost_messages():
        night.report(match)
        anna.post(events_of(match), {**night.correction(match, ()), "events": [{"type": "retract", "to": 1}]})
    wait()
    assert receiver.types()[1:] == ["result.recorded", "result.withdrawn", "tournament.reopened"]
    assert [event["data"]["current"] for event in receiver.events()[1:]] == [False, True, True]
    receiver.requests.clear()
    hooked(receiver, withdrawn)
    with lost_messages():
        withdrawn.post("rounds/1/publish/")
        withdrawn.post("rounds/1/withdraw/")
    wait()
    assert statuses(anna, withdrawn.webhook) == [("skipped", "out_of_date"), ("delivered", "")]


def test_each_of_a_brackets_tables_is_told_once_and_a_kept_seating_not_again(anna, receiver):
    night = hooked(receiver, Night(anna, 8, [{"format": "knockout", "table_size": 2}]))
    first = night.play()["matches"][0]
    told = [table for event in receiver.events() for table in event["data"].get("tables", [])]
    stored = [match["seats"] for number in (1, 2) for match in night.round(number)["matches"]]
    assert sorted(map(entries_at, told), key=str) == sorted(stored, key=str)
    assert receiver.types()[-2:] == ["result.recorded", "tables.seated"]
    receiver.requests.clear()
    anna.post(events_of(first), night.correction(first, (5, 0), dependents="keep"))
    assert receiver.types() == ["result.corrected"]


def test_open_play_tells_of_each_new_table(anna, receiver):
    evening = hooked(receiver, OpenEvening(anna, 4, rules={"patience_seconds": 0})).open()
    evening.report(evening.queue()["matches"][0])
    assert receiver.types() == ["round.published", "result.recorded", "tables.seated"]
    assert entries_at(receiver.data("tables.seated")[0]["tables"][0]) == evening.queue()["matches"][0]["seats"]


def test_a_reopened_game_that_moves_to_another_table_is_told_there(anna, receiver):
    evening = hooked(receiver, OpenEvening(anna, 4, rules={"patience_seconds": 0})).open()
    evening.report(first := evening.queue()["matches"][0])
    evening.report(evening.queue()["matches"][0])
    anna.post(events_of(first), {**evening.correction(first, ()), "events": [{"type": "retract", "to": 1}]})
    (table,) = receiver.data("tables.seated")[-1]["tables"]
    assert (table["games"], table["table"]) == (first["games"], "2")


def test_a_game_that_is_logged_card_by_card_is_told_when_it_ends(anna, receiver):
    night = hooked(receiver, Night(anna, 4))
    (match,) = night.draw()["matches"]
    cards = [event_to_json(card) for card in simulate(Game.objects.get().state, Random(1))]
    seq = anna.post(events_of(match), command(*cards[:-1]))["seq"]
    assert receiver.types() == ["round.published"]
    anna.post(events_of(match), command(cards[-1], after=seq))
    assert receiver.data("result.recorded")[0]["result"][0]["cards_left"] == 0


def test_names_are_those_that_the_public_sees_when_a_delivery_is_sent(anna, receiver):
    people = [{"name": name} for name in ("Ada Lovelace", "Bea Arthur", "Cy Young", "Di Prince")]
    night = hooked(receiver, Night(anna, people, rounds=1))
    night.play()
    anna.call("PATCH", f"entries/{night.entries[0]}/", {"alias": "The Kid"})
    anna.post(f"players/{night.get('entries/')[1]['player']}/erase/")
    night.patch("", short_names=True)
    receiver.requests.clear()
    for delivery in anna.get(f"{night.webhook}deliveries/")["results"]:
        anna.post(f"deliveries/{delivery['id']}/resend/")
    assert len(receiver.requests) == 3
    for request in receiver.requests:
        assert b"The Kid" in request.body
        assert not re.search(b"Ada|Lovelace|Bea|Arthur|Young|Prince", request.body)


def test_a_failed_delivery_is_tried_ever_later_under_one_id_and_holds_up_no_other(anna, receiver, wait):
    night = hooked(receiver, Night(anna, 4))
    receiver.replies = [Reply(500, body=b"inside secret")]
    night.play()
    assert statuses(anna, night.webhook) == [("pending", "refused"), ("delivered", "")]
    receiver.usual_reply = Reply(500, body=b"inside secret")
    for seconds in RETRY_SECONDS:
        wait(seconds)
    wait(10**6)
    failed = anna.get(f"{night.webhook}deliveries/")["results"][1]
    assert (failed["status"], failed["attempts"], failed["http_status"], failed["due_at"]) == ("failed", 10, 500, None)
    assert "inside" not in str(list(Delivery.objects.values()))
    receiver.usual_reply = Reply()
    anna.post(f"deliveries/{failed['id']}/resend/")
    assert statuses(anna, night.webhook) == [("delivered", "")] * 2
    ids = [request.headers["webhook-id"] for request in receiver.requests if request.json["type"] == "round.published"]
    assert ids == [f"msg_{failed['id']}"] * 11


def test_a_retry_waits_for_its_time(anna, receiver, wait):
    receiver.usual_reply = Reply(503)
    hooked(receiver, Night(anna, 4)).draw()
    wait(5)
    wait(5)
    assert len(receiver.requests) == 2


def test_a_delivery_whose_outcome_is_lost_is_sent_again(anna, receiver, wait, monkeypatch):
    night = hooked(receiver, Night(anna, 4))
    with monkeypatch.context() as patch:
        patch.setattr("tournaments.webhooks.sending.settle", lambda *arguments: None)
        night.draw()
    wait()
    assert len(receiver.requests) == 1
    wait(60)
    assert (len(receiver.requests), statuses(anna, night.webhook)) == (2, [("delivered", "")])


def test_an_address_that_is_gone_is_left_alone_until_a_test(anna, receiver):
    night = hooked(receiver, Night(anna, 4))
    receiver.replies = [Reply(410)]
    night.play()
    assert statuses(anna, night.webhook) == [("failed", "gone"), ("skipped", "gone")]
    anna.post(f"{night.webhook}test/")
    assert (receiver.types()[1:], night.get("webhooks/")[0]["paused"]) == (["webhook.test"], None)


def test_a_league_tells_of_its_nights_except_those_more_hidden_than_it(anna, receiver):
    season = Season(anna)
    receiver.subscribe(anna, f"leagues/{season.league}/")
    nights = [season.night(4, visibility=visibility) for visibility in ("public", "unlisted", "private")]
    for night in [*nights, Night(anna, 4)]:
        night.draw()
    assert [data["tournament"]["id"] for data in receiver.data("round.published")] == [nights[0].id]
    for path in [*(night.path for night in nights), f"leagues/{season.league}/"]:
        anna.call("DELETE", path)
    assert (Webhook.objects.count(), Delivery.objects.count()) == (0, 0)


def test_a_private_event_warns_first_and_one_made_private_later_goes_quiet(anna, desk, receiver):
    night = hooked(receiver, Night(anna, 4))
    night.patch("", visibility="private")
    round_ = night.draw()
    assert (receiver.requests, night.get("webhooks/")[0]["paused"]) == ([], "private")
    anna.call("DELETE", night.webhook)
    assert night.refused("webhooks/", {"url": receiver.url}) == (409, "private_event")
    page = desk.post(f"/t/{night.id}/desk/webhooks/", {"url": receiver.url, "language": "en"})
    assert ("This event is private" in text_of(page), Webhook.objects.count()) == (True, 0)
    hooked(receiver, night, allow_private=True).play(round_)
    assert receiver.types() == ["result.recorded"]


@pytest.mark.parametrize("end", ["dismissed", "suspended", "closed", "handed over", "taken down"])
def test_a_webhook_sends_only_while_whoever_added_it_has_access(anna, receiver, end):
    season, cleo = Season(anna), organiser("cleo")
    season.co_organiser(cleo)
    receiver.subscribe(anna if end == "handed over" else cleo, f"leagues/{season.league}/", allow_private=True)
    night, alma = season.night(4), Actor(User.objects.create_user("alma", password="x", is_administrator=True))
    User.objects.update(password=alma.user.password)
    {
        "dismissed": lambda: anna.post(f"leagues/{season.league}/dismiss/", {"username": "cleo"}),
        "suspended": lambda: suspensions.suspend(alma, find_or_create("cleo")),
        "closed": lambda: closing.close_account(Actor(find_or_create("cleo"))),
        "handed over": lambda: handovers.hand_over(alma, League.objects.get(), find_or_create("cleo")),
        "taken down": lambda: takedowns.take_down(alma, League.objects.get(), "Abuse"),
    }[end]()
    night.api = cleo if end == "handed over" else anna
    assert seated(night.draw())
    assert receiver.requests == []
    expected = {"closed": [], "taken down": ["taken_down"]}.get(end, ["no_organiser"])
    assert [each["paused"] for each in night.api.get(f"leagues/{season.league}/webhooks/")] == expected


def test_an_address_and_its_secret_are_in_no_list_history_export_import_or_log(anna, desk, receiver, caplog):
    caplog.set_level(logging.DEBUG)
    receiver.url += "/token123"
    receiver.replies = [Reply(500)]
    night = hooked(receiver, Night(anna, 4, rounds=1))
    night.play()
    export = night.get("export.json")
    anna.post("imports/", export)
    pages = [text_of(desk.get(path)) for path in (f"/t/{night.id}/desk/webhooks/", f"/{night.webhook}")]
    shown = str([export, night.trail(), night.get("webhooks/"), pages, caplog.text])
    assert ("webhook_added" in shown, "token123" in shown, receiver.secret in shown) == (True, False, False)
    assert (Webhook.objects.count(), len(receiver.requests)) == (1, 3)


def test_the_page_shows_a_secret_once_even_for_a_double_click(anna, desk, receiver):
    path, form = f"/leagues/{Season(anna).league}/webhooks/", {"url": receiver.url, "language": "en", "once": "a"}
    first, second = (text_of(desk.post(path, form, follow=True)) for _click in range(2))
    secret = Webhook.objects.get().secret
    assert (secret in first, secret in second, "shown only once" in second) == (True, False, True)


def test_webhooks_and_tests_are_limited_and_the_demo_has_none(anna, receiver):
    night = hooked(receiver, Night(anna, 0))
    assert night.refused("webhooks/", {"url": receiver.url}) == (409, "webhook_exists")
    for number in range(4):
        night.post("webhooks/", {"url": f"{receiver.url}{number}"})
    assert night.refused("webhooks/", {"url": f"{receiver.url}5"}) == (409, "too_many_webhooks")
    assert {anna.raw("POST", f"{night.webhook}test/").status_code for _ in range(21)} == {202, 429}
    demo = Season(anna).night()
    League.objects.update(is_demo=True)
    assert demo.refused("webhooks/", {"url": receiver.url}) == (409, "demo")


def test_old_deliveries_are_deleted(anna, receiver):
    hooked(receiver, Night(anna, 4)).play()
    Delivery.objects.filter(type="round.published").update(created_at=timezone.now() - timedelta(days=15))
    tasks.tidy_up()
    assert Delivery.objects.get().type == "result.recorded"


def test_without_a_webhook_a_result_costs_one_query_more(anna):
    night = Season(anna).night(4)
    (match,) = night.draw()["matches"]
    with CaptureQueriesContext(connection) as queries:
        night.report(match)
    assert sum(bool(re.search("webhook|delivery", query["sql"])) for query in queries) == 1
