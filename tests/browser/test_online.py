"""Playing in the browser."""

import json

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.support.clients import Night, command, events_of
from tests.support.pages import press

# What a person reads off the screen: whose turn it is, and where the bullets of the grip's colour point.
LOOK = """() => {
  const play = document.querySelector("#play"), middle = play.querySelector(".middle");
  if (play.matches(".over")) return "over";
  if (play.matches(".mine.turn")) return "reveal";
  if (play.matches(".mine.choice")) return "choose";
  if (!play.matches(".open:not([data-grabbed])")) return "";
  const sides = ["top", "right", "bottom", "left"], from = sides.findIndex((side) => middle.matches(`.from-${side}`));
  const aim = (at) => sides[(from + at + 1) % 4];
  const [gun, , ...bullets] = middle.querySelectorAll("use");
  const live = [0, 1, 2].filter((at) => bullets[at].matches(`.${gun.classList}`)).map(aim);
  const hit = live.filter((side) => play.querySelector(`.at.${side}`));
  const duel = play.querySelector(".of-2") ? hit.length && live.length > 1 : hit.length > 1 && hit.includes("bottom");
  return duel ? "grab" : "";
}"""


def take_part(page, touch):
    wanted = page.evaluate(LOOK)
    if wanted == "choose":
        page.locator(".at:enabled").first.dispatch_event("click")
    elif wanted in ("reveal", "grab") and touch:
        box = page.locator(f"[data-hand={wanted}]").bounding_box()
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20) if box else None
    elif wanted in ("reveal", "grab"):
        page.keyboard.press("f" if wanted == "reveal" else "j")
    return wanted


def play(venue, phone, laptop, name):
    looked = False
    while {take_part(phone, touch=True), take_part(laptop, touch=False)} != {"over"}:
        if not looked and phone.locator("#play.verdict").count():
            looked = not (venue.look(phone, f"{name}-phone") or venue.look(laptop, f"{name}-laptop"))
        phone.wait_for_timeout(60)


def test_two_people_and_two_bots_play_to_the_end_and_it_replays_like_any_game(venue, tmp_path):
    ada = venue.phone("/")
    venue.look(ada, "online-home")
    press(ada, "Play with friends")
    ada.get_by_label("Your name").fill("Ada")
    ada.get_by_role("group", name="Bots among them").get_by_label("2").check()
    venue.look(ada, "online-new")
    press(ada, "Open the table")
    expect(ada.get_by_text("Free seat", exact=True)).to_be_visible()
    venue.look(ada, "online-waiting")
    ben = venue.device(LAPTOP, ada.locator(".share a").inner_text())
    ben.get_by_label("Your name").fill("Ben")
    press(ben, "Take a seat")
    for page, name in ((ada, "Ada"), (ben, "Ben")):
        expect(page.locator(".at.bottom")).to_contain_text(name)
    ben.reload()
    expect(ben.locator(".at.bottom")).to_contain_text("Ben")

    play(venue, ada, ben, "online")
    venue.look(ada, "online-over")
    game = ada.url.split("/")[-2]
    log = venue.api.get(f"games/{game}/events/")
    assert {"N", "E"} <= {event["seat"] for event in log["events"] if event["type"] == "reveal"}
    assert {"N", "E"} & {event["winner"] for event in log["events"] if event["type"] == "duel"}
    (tmp_path / "log").write_text(ada.request.get(f"/games/{game}/log.jsonl").text())
    assert (
        json.loads(venue.installation.run("replay", tmp_path / "log", "--json").stdout)["places"]
        == log["state"]["places"]
    )
    watcher = venue.phone(f"/games/{game}/")
    expect(watcher.get_by_role("button", name="Replay")).to_be_visible()
    expect(watcher.locator(".story")).to_contain_text("Ada reveals")

    press(ben, "Rematch")
    expect(ada.get_by_text("A rematch is waiting.")).to_be_visible()
    press(ada, "Rematch")
    expect(ben.get_by_text("Get ready!")).to_be_visible()


def test_practice_is_one_tap_from_the_home_page(venue):
    phone = venue.phone("/")
    press(phone, "Practise now")
    expect(phone.locator(".at", has_text="(bot)")).to_have_count(3)
    expect(phone.locator(".middle .card")).to_be_visible()


def test_a_tournament_table_is_entered_from_personal_links_and_its_result_counts(venue):
    night = Night(venue.api, 2, rounds=1)
    (match,) = night.draw()["matches"]
    venue.desk.goto(f"/t/{night.id}/desk/?seats")
    press(venue.desk, "Play online")
    venue.api.post(events_of(match), command({"type": "recount", "cards_left": {"N": 3, "S": 3}, "next": "N"}))
    pages = [
        venue.device(kind, entry["url"]) for kind, entry in zip((PHONE, LAPTOP), night.get("entries/"), strict=True)
    ]
    for page in pages:
        press(page, "Play online")
        venue.look(page, "online-ready")
        press(page, "I am ready")
    play(venue, *pages, "online-two")
    pages[0].wait_for_timeout(900)  # The tap that ends a game must not press a button, so they wait a moment.
    press(pages[0], "Back to the tournament")
    expect(pages[0].get_by_text("You finished")).to_be_visible()
    assert sorted(row["points"] for row in night.standings().values()) == [0, 3]


def test_the_lesson_teaches_a_hit_a_duel_and_a_penalty(venue):
    phone = venue.phone("/rules/")
    lesson = phone.locator("#lesson")
    for seat, answer in (("Rita", "Not that one"), ("Billy", "Right!")):
        lesson.get_by_role("button", name=seat).tap()
        expect(lesson).to_contain_text(answer)
    for choice, answer, mine in (("Grab", "Right!", "31"), ("Hold still", "Right!", "32"), ("Grab", "Not quite", "33")):
        press(lesson, "Next card")
        venue.look(phone, "lesson")
        press(lesson, choice)
        expect(lesson).to_contain_text(answer)
        expect(lesson.locator(".at.bottom b")).to_have_text(mine)
    phone.goto("/language/el/?back=/rules/")
    expect(phone.locator("#lesson .prompt")).to_contain_text("λαβή")
