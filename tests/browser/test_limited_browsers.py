"""Old iPhones, blocked storage, and no network."""

from playwright.sync_api import expect

from tests.support.clients import Night, eventually
from tests.support.pages import press

AS_ON_IOS_15 = "delete AbortSignal.timeout"
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });"""


def limited(page, script):
    page.context.add_init_script(script)
    page.reload()
    return page


def test_a_result_is_sent_and_seen_with_no_abort_timeout_and_no_storage(venue):
    night = Night(venue.api, 4, stages=[{"format": "knockout", "table_size": 2}])
    night.draw()
    script = f"{AS_ON_IOS_15}; {BLOCK_STORAGE}"
    bracket = limited(venue.phone(f"/t/{night.id}/embed/stages/1/"), script)
    phone = limited(venue.referee(night.get("referee-links/")[0]["url"]), script)
    expect(phone.locator("#outbox")).to_contain_text("This browser blocks storage")
    phone.get_by_role("img", name="Table 1").tap()
    press(phone, "Just the order")
    phone.locator(".contender > :first-child").last.tap()
    press(phone, "Send result")
    expect(bracket.locator(".slot:visible").get_by_text("1st", exact=True)).to_be_visible()


def test_a_private_tournaments_manifest_is_fetched_and_its_referee_code_opens_offline(venue):
    night = Night(venue.api, 4, visibility="private")
    night.draw()
    code = night.get("referee-links/")[0]["url"]
    phone = venue.referee(code)
    assert "start_url" in phone.context.new_cdp_session(phone).send("Page.getAppManifest")["data"]
    phone.evaluate("navigator.serviceWorker.ready")
    eventually(lambda: phone.evaluate("caches.match(location.pathname, {ignoreVary: true}).then(Boolean)"))
    venue.web.terminate(), venue.web.wait()
    phone.goto(code)
    expect(phone.get_by_role("img", name="Table 1")).to_be_visible()
    venue.web = venue.installation.web(venue.web.url.rsplit(":", 1)[1])
