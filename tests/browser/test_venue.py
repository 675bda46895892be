"""Referees' phones on a network that comes and goes."""

import json
from itertools import pairwise
from random import Random

import pytest
from playwright.sync_api import expect

from gameplay.rules.codec import event_to_json, state_to_json
from gameplay.rules.events import Choice, Grab, Reveal
from gameplay.rules.log import replay_text
from tests.browser.conftest import LAPTOP, VENUE_HOST
from tests.support.clients import PEOPLE, Night, events_of, eventually
from tests.support.games import generated_game
from tests.support.pages import press


@pytest.fixture
def night(venue):
    night = Night(venue.api, PEOPLE[:15], player_reports=True, round_minutes=15)
    night.matches = night.draw()["matches"]
    night.link = night.get("referee-links/")[0]["url"]
    night.names = {entry["id"]: entry["label"] for entry in night.get("entries/")}
    return night


def open_table(phone, table):
    phone.get_by_role("img", name=f"Table {table}").click()
    phone.wait_for_timeout(550)  # or the next tap could pass for half of a double tap


def send_result(phone, table, winner=0):
    open_table(phone, table)
    phone.locator(".contender > button").nth(winner).click()
    for at, box in enumerate(phone.locator(".contender input").all()):
        box.fill(str(3 + at))
    press(phone, "Send result")


def open_cards(phone, table):
    open_table(phone, table)
    press(phone, "Log it card by card")


def tap_game(phone, steps, names):
    """As a referee would: one tap for a card, and one more for who grabbed in a duel."""
    for before, step in pairwise(steps):
        state, event = step.play.state, step.event
        if isinstance(event, Reveal) and state.duel:
            label = f"Duel: {', '.join(names[seat] for seat in state.duel)}"
            phone.locator(".duels").get_by_title(label, exact=True).tap()
        elif isinstance(event, Grab) and not before.play.state.duel:
            press(phone, "Penalty")
            phone.locator(f"[data-seat={event.seat}]").tap()
        elif isinstance(event, Reveal | Grab | Choice):
            seat = event.seat if isinstance(event, Grab) else state.next or event.seat
            phone.locator(f"[data-seat={seat}]").tap()


def log_of(night, table):
    return night.api.get(events_of(night.matches[table - 1]))


def test_the_browsers_walk_agrees_with_the_engine_on_generated_games(venue, night):
    random, page = Random(1), venue.referee(night.link)
    games = [generated_game(players, random, mishaps) for players in (2, 3, 4) for mishaps in [0, 0.05] * 15]
    walked = page.evaluate(
        """async (logs) => {
          const { walk } = await import(new URL("../game/replay.js", document.querySelector("[type=module]").src));
          return JSON.stringify(JSON.parse(logs).map((log) => walk(log).map(({ seq, state }) => ({ seq, ...state }))));
        }""",
        json.dumps([[event_to_json(step.event) for step in steps] for steps in games]),
    )
    for steps, moments in zip(games, json.loads(walked), strict=True):
        for step, moment in zip(steps, moments, strict=True):
            if not isinstance(step.event, Grab):
                assert moment.items() <= {"seq": step.play.seq, **state_to_json(step.play.state)}.items()


def test_two_phones_go_offline_and_come_back_with_nothing_lost_or_doubled(venue, night):
    steps = generated_game(4, Random(3))
    table = next(each["table"] for each in night.matches if len(each["seats"]) == 4)
    match = night.matches[table - 1]
    names = {seat: night.names[entry] for seat, entry in match["seats"].items()}
    rena, sam = venue.referee(night.link), venue.referee(night.link, "Sam")
    spectator, standings = venue.phone(f"/games/{match['games'][0]}/"), venue.phone(f"/t/{night.id}/standings/")
    wall = venue.device(LAPTOP, f"/t/{night.id}/live/")
    rena.emulate_media(reduced_motion="reduce")  # Playwright would wait for each animation
    open_cards(rena, table)
    cut = next(
        at for at, step in enumerate(steps) if at > 12 and step.play.state.duel and isinstance(step.event, Reveal)
    )
    tap_game(rena, steps[: cut + 1], names)
    for page in (spectator, wall):
        expect(page.locator(".duellist")).to_have_count(len(steps[cut].play.state.duel))
    for page, name in ((rena, "cards-duel"), (spectator, "game-live"), (wall, "wall")):
        venue.look(page, name)

    for page in (rena, sam, spectator):
        page.context.set_offline(True)
    tap_game(rena, steps[cut:], names)
    expect(rena.locator(".cards .bar")).to_contain_text("waiting")
    venue.look(rena, "cards-over")
    for other in {1, 2, 3, 4} - {table}:
        send_result(sam, other)
    expect(sam.locator("#outbox")).to_contain_text("Waiting to be sent: 3 games")
    assert [log_of(night, number)["seq"] for number in (1, 2, 3, 4) if number != table] == [1, 1, 1]
    for page in (rena, sam, spectator):
        page.context.set_offline(False)

    expect(rena.locator(".cards .bar")).to_contain_text("All sent")
    expect(standings.get_by_role("heading", name="After round 1")).to_be_visible()
    assert sorted(log_of(night, number)["seq"] for number in (1, 2, 3, 4)) == [2, 2, 2, len(steps)]
    stacks = steps[-1].play.state.stacks
    assert log_of(night, table)["state"]["cards_left"] == stacks
    assert sum(row["points"] for row in night.standings().values()) == 15 * 1.5
    winner = names[min(stacks, key=stacks.get)]
    expect(standings.locator("tr", has_text=winner).locator("b")).to_have_text("3")
    expect(spectator.locator(".table-view b")).to_have_text([str(count) for count in stacks.values()])
    expect(spectator.locator(".chart")).to_be_visible()
    live = spectator.locator("main").inner_text()
    spectator.reload()
    expect(spectator.locator("main")).to_have_text(live, use_inner_text=True)
    spectator.get_by_role("slider").fill("0")
    expect(spectator.locator(".table-view b")).to_have_text(["32"] * 4)
    venue.look(spectator, "game-replay")
    downloaded = spectator.request.get(f"/games/{match['games'][0]}/log.jsonl").text()
    assert replay_text(downloaded)[-1].play.state.players == names


def test_keys_undo_recount_and_a_plain_result_make_one_log(venue, night):
    desk = venue.desk
    desk.goto(f"/t/{night.id}/referee/#{night.matches[0]['games'][0]}/cards")
    expect(desk.locator(".table-view")).to_be_visible()
    for key in ("ArrowRight", "1", "ArrowRight", "z", "z", "o"):
        desk.keyboard.press(key)
    expect(desk.locator(".at.bottom.on-turn")).to_have_attribute("data-seat", "E")
    desk.keyboard.press("r")
    desk.keyboard.type("20")
    venue.look(desk, "cards-laptop")
    desk.keyboard.press("Enter")
    expect(desk.locator("[data-seat=N] b")).to_have_text("20")
    press(desk, "Result")
    press(desk, "Time call")
    expect(desk.get_by_role("button", name="Send result")).to_be_disabled()
    press(desk, "Use the counts from the card log")
    press(desk, "Send result")
    log = eventually(lambda: (found := log_of(night, 1))["state"]["finished"] and found)
    assert [event["type"] for event in log["events"]][5:] == ["retract", "retract", "recount", "result"]
    assert (log["state"]["places"]["N"], log["state"]["cards_left"]["E"]) == (1, 32)


def test_a_second_phone_is_asked_before_it_logs_the_same_table(venue, night):
    rena, sam = venue.referee(night.link), venue.referee(night.link, "Sam")
    open_cards(rena, 1), open_cards(sam, 1)
    rena.locator("[data-seat=N]").tap()
    expect(sam.locator("[data-seat=N] b")).to_have_text("31")
    questions = []
    sam.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    sam.locator("[data-seat=N]").tap()
    rena.locator("[data-seat=N]").tap()
    expect(sam.locator("[data-seat=N] b")).to_have_text("30")
    assert (len(questions), log_of(night, 1)["seq"]) == (1, 3)


def test_a_lost_reply_a_closed_tab_and_a_server_restart_lose_and_double_nothing(venue, night):
    phone = venue.referee(night.link)
    phone.evaluate("navigator.serviceWorker.ready")
    eventually(lambda: phone.evaluate("caches.match(location.pathname, {ignoreVary: true}).then(Boolean)"))
    phone.context.route("**/events/", lambda route: (route.fetch(), route.abort()))
    send_result(phone, 1)
    expect(phone.locator("#outbox")).to_contain_text("Waiting to be sent")
    assert log_of(night, 1)["seq"] == 2
    venue.web.terminate(), venue.web.wait()
    context = phone.context
    context.unroute_all(behavior="ignoreErrors")
    phone.close()
    phone = context.new_page()
    phone.goto(f"/t/{night.id}/referee/")
    send_result(phone, 2)
    phone.reload()
    expect(phone.locator("#outbox")).to_contain_text("Waiting to be sent: 2 games")
    venue.web = venue.installation.web(venue.web.url.rsplit(":", 1)[1])
    expect(phone.locator("#outbox .held")).to_have_count(0)
    assert [log_of(night, table)["seq"] for table in (1, 2)] == [2, 2]


def test_on_plain_http_a_console_warns_before_it_is_left_and_uploads_when_next_opened(venue, night):
    phone = venue.referee(night.link.replace("127.0.0.1", VENUE_HOST))
    assert phone.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    context, url = phone.context, phone.url
    context.set_offline(True)
    send_result(phone, 1)
    expect(phone.locator("#outbox")).to_contain_text("Keep this page open")
    with phone.expect_event("dialog") as warning:
        phone.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"
    with phone.expect_event("close"):
        warning.value.accept()
    context.set_offline(False)
    context.new_page().goto(url)
    assert eventually(lambda: log_of(night, 1)["state"]["finished"])


def test_a_queue_is_handed_to_the_desk_as_a_file_and_a_disagreement_is_decided_there(venue, night):
    phone, desk = venue.referee(night.link), venue.desk
    phone.context.set_offline(True)
    send_result(phone, 1), send_result(phone, 2, winner=1)
    night.report(night.matches[1])
    phone.get_by_text("Waiting to be sent: 2 games").tap()
    venue.look(phone, "outbox-open")
    with phone.expect_download() as saved:
        press(phone, "Save as a file")
    desk.goto(f"/t/{night.id}/desk/")
    desk.get_by_text("Results from a phone that has no network").click()
    desk.get_by_label("Results saved as a file").set_input_files(saved.value.path())
    venue.look(desk, "desk-room")
    press(desk, "Read the file")
    phone.context.set_offline(False)
    expect(phone.get_by_text("Both versions are kept")).to_be_visible()
    expect(desk.get_by_role("heading", name="Round 1, table 2: which counts?")).to_have_count(1)
    venue.look(desk, "desk-version")
    press(desk, "Use this version")
    expect(phone.get_by_text("The organiser made this count.")).to_be_visible()
    assert (log_of(night, 1)["seq"], log_of(night, 2)["state"]["places"]["E"]) == (2, 1)


def test_players_follow_their_table_report_confirm_and_call(venue, night):
    urls = {entry["id"]: entry["url"] for entry in night.get("entries/")}
    north, east = (venue.phone(urls[night.matches[0]["seats"][seat]]) for seat in "NE")
    rena = venue.referee(night.link)
    venue.desk.goto(f"/t/{night.id}/desk/share/")
    venue.desk.get_by_label("Tables of Rena").fill("2 - 3")
    press(venue.desk, "Assign")
    expect(rena.locator(".pick > b")).to_have_text(["2", "3", "1", "4"])
    expect(north.locator(".step")).to_contain_text("Table 1, seat N You reveal first.")
    venue.look(north, "me")
    press(east, "Call a referee")
    expect(rena.locator(".call")).to_contain_text("calls a referee")
    venue.look(rena, "referee-call")
    press(rena, "Mark as answered")
    press(north, "Report the result")
    press(north, "Just the order")
    for at in range(len(night.matches[0]["seats"]) - 1):
        north.locator(".contender > :first-child").nth(at).tap()
    press(north, "Send result")
    expect(east.get_by_role("button", name="That is right")).to_be_visible()
    venue.look(east, "me-confirm")
    press(east, "That is right")
    expect(north.locator(".step")).to_contain_text("Your result is in")
    night.play(night.round(1))
    night.draw()
    expect(north.locator(".step")).to_contain_text("Round 2 of 3")
    expect(north.locator("#rank")).to_contain_text("Rank")
    press(north, "How my rank is worked out")
    expect(north.locator("#opponents-1")).to_be_visible()


def test_the_projector_shows_150_names_whole_and_large_and_follows_the_round(venue):
    people = [{"name": f"{a['name'].split()[0]} {b['name'].split()[1]}"} for a in PEOPLE[:10] for b in PEOPLE[:15]]
    night = Night(venue.api, people, round_minutes=15, announcement="Pizza after this round")
    screen = venue.device({"viewport": {"width": 1920, "height": 1080}}, f"/t/{night.id}/screen/")
    expect(screen.locator("#slide-announcement")).to_be_visible()
    night.report(night.draw()["matches"][0])
    expect(screen.locator("#slide-standings-1")).to_be_attached()
    seen = []
    for at in range(screen.locator(".slide").count()):
        slide = screen.locator(".slide.shown")
        assert slide.evaluate("(slide) => slide.scrollHeight <= slide.clientHeight + 1")
        assert slide.evaluate("(slide) => parseFloat(getComputedStyle(slide).fontSize)") >= 36
        seen += slide.locator("tbody .who span").all_inner_texts() if "names" in slide.get_attribute("id") else []
        venue.look(screen, f"projector-{at}")
        screen.keyboard.press("ArrowRight")
    assert sorted(seen) == sorted(person["name"] for person in people)


def test_a_code_that_no_phone_can_use_leads_to_the_switch_which_confirms_the_first_phone(venue):
    desk = venue.desk
    desk.goto(f"/t/{Night(venue.api).id}/desk/share/")
    venue.look(desk, "share-unreachable")
    desk.get_by_role("link", name="Let phones in").click()
    venue.look(desk, "phones-off")
    desk.get_by_role("button", name="Let phones in").click()
    expect(desk.get_by_text("Waiting for the first phone")).to_be_visible()
    venue.look(desk, "phones-waiting")
    url = desk.locator(".handout a").inner_text()
    venue.phone(url)
    expect(desk.get_by_text("A phone has arrived")).to_be_visible()
    desk.get_by_role("link", name="Back to where you were").click()
    expect(desk.locator(".handout a").first).to_contain_text(f"{url}t/")
    desk.goto("/administration/phones/")
    questions = []
    desk.once("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
    desk.get_by_role("button", name="Stop letting phones in").click()
    assert questions == ["Phones on the Wi-Fi will lose their pages, and cannot send results. Stop?"]
    expect(desk.get_by_role("button", name="Let phones in")).to_be_visible()
