"""Two nights of a league, with one printed code, and the alerts that call people."""

import json
import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.support.clients import PEOPLE, SAMPLES, Night
from tests.support.leagues import Season
from tests.support.pages import press

# A headless browser has no speaker and no motor, so this notes what they are asked to do.
LISTEN = """
window.notes = []; window.buzzes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { notes.push(this.frequency.value); start.call(this, at); };
navigator.vibrate = () => { buzzes += 1; };
"""
# It also counts every tab as visible. A hidden one gets no animation frames.
HIDE = """
Object.defineProperty(document, "hidden", {value: true});
window.requestAnimationFrame = () => 0;
document.dispatchEvent(new Event("visibilitychange"));
"""
CALL, LAST_MINUTE, TIME = [523, 659, 784, 1047, 784, 1047], [784, 784], [784, 622, 523, 392, 392]


def listening(page, button):
    page.context.add_init_script(LISTEN)
    page.reload()
    if page.locator(button).get_attribute("aria-pressed") == "false":
        page.locator(button).click()
    expect(page.locator(button)).to_have_attribute("aria-pressed", "true")
    page.evaluate("notes.length = 0")
    return page


def heard(page):
    for _ in range(100):
        if notes := page.evaluate("notes.splice(0)"):
            return notes
        page.wait_for_timeout(100)
    return []


def start_in(minutes):
    return (datetime.now(UTC) + timedelta(minutes=minutes)).isoformat()


def test_one_code_serves_two_nights_and_a_player_in_another_tab_is_told_her_table(venue):
    season, desk = Season(venue.api, {"attendance_points": 5}, fee=3, address="Ermou 1, Athens"), venue.desk
    template = {"nights": 2, "sign_up_days": 10, "check_in": True, "stages": [{"rounds": 1}]}
    season.repeat(first_night=start_in(20), **template)
    desk.goto(f"/leagues/{season.league}/settings/")
    desk.get_by_label("Logo or banner").set_input_files(SAMPLES / "logo.png")
    desk.get_by_label("Prizes").fill("A cake")
    press(desk, "Upload")
    expect(desk.locator("#logo-form img")).to_be_visible()
    expect(desk.get_by_label("Prizes")).to_have_value("A cake")
    press(desk, "Poster")
    press(desk, "Allow check-in with it")
    expect(desk.get_by_text("Phones cannot reach this computer yet")).to_be_visible()
    venue.look(desk, "poster")
    code, (first, second) = desk.locator(".handout a").inner_text(), season.nights()

    ada = venue.phone(code)
    ada.get_by_label("Name", exact=True).fill("Ada")
    ada.get_by_role("button", name="Sign up").tap()
    expect(ada.locator("#seat")).to_contain_text("You are checked in")
    rena = venue.referee(first.get("referee-links/")[0]["url"])
    desk.goto(f"/t/{first.id}/desk/share/")
    press(desk, "Every night")
    expect(desk.get_by_role("button", name="Every night")).to_have_attribute("aria-pressed", "true")
    desk.goto(f"/t/{first.id}/desk/check-in/")
    press(desk, "Paid")
    expect(desk.locator("#takings")).to_have_text("Paid: 1. Total: 3 €")
    first.post("entries/?present=true", PEOPLE[:3])
    first.play()
    expect(ada.locator("#seat")).to_contain_text(re.compile(r"You finished \d\w\w of 4"))
    expect(ada.locator(".afterwards")).to_contain_text("Next night")
    venue.look(ada, "me-afterwards")

    first.patch("", starts_at=start_in(-7 * 24 * 60))  # A week goes by.
    second.patch("", starts_at=start_in(20))
    ada.goto(code)
    press(ada, "Sign up as Ada")
    expect(ada.locator("#seat")).to_contain_text("You are checked in")
    rena.goto(code)
    assert rena.url.endswith(f"/t/{second.id}/referee/")
    listening(ada, "#alert-me"), listening(rena, "#alert-me")
    venue.look(ada, "me-alerts")
    ada.context.new_page().bring_to_front()
    ada.evaluate(HIDE)
    own = second.get("entries/")[0]["id"]
    second.post("entries/?present=true", PEOPLE[:7])
    matches = second.draw()["matches"]
    match, seat = next((match, seat) for match in matches for seat in match["seats"] if match["seats"][seat] == own)
    assert (heard(ada), ada.evaluate("buzzes")) == (CALL, 1)
    assert ada.title() == f"● Go to table {match['table']} · Round 1, seat {seat}"

    second.player(own).post(f"games/{match['games'][0]}/call/")
    assert (heard(rena), rena.title()) == (CALL, f"● Table {match['table']} needs a referee")
    second.report(match)
    expect(ada).to_have_title(re.compile("^Ada"))
    assert ada.evaluate("[notes.length, buzzes]") == [0, 1]


def test_the_projector_chimes_for_a_new_round_its_last_minute_and_time(venue):
    night = Night(venue.api, 4, round_minutes=2, sit_down_seconds=60)
    screen = venue.device(LAPTOP, "/rules/")
    screen.clock.install()
    screen.route("**/timers.js", lambda route: route.abort() if route.request.method == "HEAD" else route.continue_())
    screen.goto(f"/t/{night.id}/screen/")
    listening(screen, "#sound")
    night.draw()
    assert heard(screen) == CALL
    expect(screen.locator("#side .clock")).to_contain_text(re.compile(r"2:00\s+left\s+starts in"))
    screen.clock.run_for(300)
    screen.clock.fast_forward(125_000)
    assert heard(screen) == LAST_MINUTE
    expect(screen.locator("#side .sit-down")).to_be_hidden()
    screen.clock.fast_forward(60_000)
    assert heard(screen) == TIME


def test_a_page_subscribes_to_push_and_its_worker_shows_the_message(venue):
    """This browser has no push service, so the test plays its part, and the server's."""
    night, posted = Night(venue.api, 2), []
    phone = venue.device(PHONE, night.get("entries/")[0]["url"])
    phone.add_init_script("""
      Notification.requestPermission = async () => "granted";
      PushManager.prototype.subscribe = async (options) => ({
        endpoint: `https://push.test/${options.applicationServerKey}`, toJSON: () => ({keys: {p256dh: "p", auth: "a"}})
      });""")
    with_key = phone.request.get(phone.url).text().replace('id="alerts"', 'id="alerts" data-push-key="key"')
    phone.route("**/me/", lambda route: route.fulfill(body=with_key, content_type="text/html"))
    phone.route("**/subscribe/", lambda route: (posted.append(route.request.post_data), route.fulfill(status=204)))
    phone.reload()
    press(phone, "Alert me")
    expect(phone.get_by_text("You are told even when your phone is locked.")).to_be_visible()
    assert all(part in posted[0] for part in ("https://push.test/key", "p256dh", "csrfmiddlewaretoken"))
    (worker,) = phone.context.service_workers
    shown = worker.evaluate(
        """(data) => new Promise((resolve) => {
          registration.showNotification = async (title, options) => resolve([title, options.body, options.data]);
          dispatchEvent(Object.assign(new PushEvent("push", {data}), {waitUntil() {}}));
        })""",
        json.dumps({"title": "Go to table 3", "body": "Ada", "tag": "a", "url": "/t/x/me/"}),
    )
    assert shown == ["Go to table 3", "Ada", "/t/x/me/"]


def test_an_iphone_is_told_to_add_the_page_to_its_home_screen(venue):
    phone = venue.phone(Night(venue.api, 2).get("entries/")[0]["url"])
    phone.add_init_script("delete window.PushManager; navigator.standalone = false;")
    with_key = phone.request.get(phone.url).text().replace('id="alerts"', 'id="alerts" data-push-key="key"')
    phone.route("**/me/", lambda route: route.fulfill(body=with_key, content_type="text/html"))
    phone.reload()
    press(phone, "Alert me")
    expect(phone.get_by_text("Add to Home Screen")).to_be_visible()


def test_standings_mark_my_row_can_be_searched_and_copy_as_text_like_the_tables(venue):
    night = Night(venue.api, [*PEOPLE[:11], {"name": "@everyone"}], [{}, {"format": "knockout", "players": 4}])
    night.play()
    rows, own = list(night.standings().values()), night.get("entries/")[2]
    phone = venue.phone(own["url"])
    phone.add_init_script('addEventListener("copy", () => { window.copied = document.activeElement.value; })')
    press(phone, "Standings")
    expect(phone.locator("tr.own .who").locator("a, .you, .club")).to_have_text([own["name"], "You", own["club"]])
    press(phone, "Copy as text")
    lines = phone.evaluate("copied").splitlines()
    assert lines[:3] == ["Tuesday night", "After round 1", f"1. {rows[0]['name'].replace('@', '@' + chr(0x200B))} (3)"]
    assert lines[6] == "▲ Above this line go on to: Knock-out"
    phone.get_by_label("Find a player").fill("@every")
    expect(phone.locator(".ranked tbody tr:visible")).to_have_count(1)
    press(phone, "Tables")
    press(phone, "Copy as text")
    copied = phone.evaluate("copied")
    assert [line[:8] for line in copied.splitlines()[2:]] == ["Table 1:", "Table 2:", "Table 3:"]
    assert "@\u200beveryone" in copied
