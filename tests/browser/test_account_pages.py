"""Mail, a token, a webhook, a league's history and closing an account, in a browser."""

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PASSWORD, PHONE
from tests.support.clients import Caller, eventually
from tests.support.leagues import Season
from tests.support.mail_server import mail_servers
from tests.support.pages import press
from tests.support.webhooks import Receiver, Reply

NAME = "Κωνσταντίνος.Παπακωνσταντίνου"


def look(venue, page, name):
    """Look at a page as it is, and on a phone in Greek."""
    venue.look(page, name)
    page.context.add_cookies([{"name": "django_language", "value": "el", "url": venue.web.url}])
    page.set_viewport_size(PHONE["viewport"])
    page.reload()
    venue.look(page, f"{name}-greek")
    page.context.clear_cookies(name="django_language")
    page.set_viewport_size(LAPTOP["viewport"])
    page.reload()


def test_an_organiser_adds_tests_and_removes_a_webhook(venue):
    desk, season = venue.desk, Season(venue.api, name="Hooked League", visibility="private")
    with Receiver() as receiver:
        desk.goto(f"/leagues/{season.league}/settings/")
        desk.get_by_text("Other options").click()
        desk.get_by_role("link", name="Discord and webhooks").click()
        desk.get_by_label("Webhook address").fill(receiver.url)
        desk.get_by_label("Send although the event is private").check()
        press(desk, "Add the webhook")
        receiver.secret = desk.locator("#secret").inner_text()
        venue.look(desk, "webhook-secret")
        desk.get_by_role("link", name="Test and deliveries").click()
        receiver.replies = [Reply(500)]
        press(desk, "Send a test")
        expect(desk.locator("main")).to_contain_text("HTTP 500")
        press(desk, "Send again")
        assert receiver.wait_for("webhook.test", 2) == [{"name": "Hooked League"}] * 2
        expect(desk.locator("main")).to_contain_text("Delivered")
        receiver.replies = [Reply(410)]
        press(desk, "Send a test")
        expect(desk.locator("main")).to_contain_text("no longer exists")
        look(venue, desk, "webhook-deliveries")
    desk.get_by_role("link", name="Discord and webhooks").click()
    look(venue, desk, "webhooks")
    desk.get_by_role("link", name="Test and deliveries").click()
    desk.once("dialog", lambda dialog: dialog.accept())
    press(desk, "Remove")
    expect(desk.get_by_role("heading", name="New webhook")).to_be_visible()
    assert venue.api.get(f"leagues/{season.league}/webhooks/") == []
    venue.api.call("DELETE", f"leagues/{season.league}/")


def test_an_administrator_sets_up_mail_which_the_worker_then_uses(venue, monkeypatch, tmp_path):
    desk = venue.desk
    with mail_servers(monkeypatch, tmp_path) as start:
        mailbox = start()
        desk.goto("/administration/mail/")
        look(venue, desk, "mail-new")
        desk.get_by_label("Send from this address").fill("club@example.org")
        desk.get_by_label("Mail server").fill("127.0.0.1")
        desk.get_by_label("Encryption").select_option("none")
        desk.get_by_label("Port").fill(str(mailbox.port))
        press(desk, "Save")
        mailbox.refusals["DATA"] = "554 5.7.1 Rejected as spam"
        press(desk, "Send a test")
        expect(desk.get_by_text("554 5.7.1 Rejected as spam")).to_be_visible()
        look(venue, desk, "mail-failed")
        mailbox.refusals.clear()
        press(desk, "Send a test")
        expect(desk.get_by_text("Mail works.")).to_be_visible()
        venue.look(desk, "mail-works")
        Season(venue.api).night(sign_up_open=True).post("sign-up/", {"name": "Ada", "email": "ada@example.org"})
        eventually(lambda: ("ada@example.org", False) in mailbox.received)


def test_an_organiser_makes_a_token_reads_their_leagues_history_and_closes_their_account(venue):
    season = Season(venue.api)
    page = venue.device(LAPTOP, venue.api.post(f"leagues/{season.league}/invitations/")["url"])
    page.get_by_label("Username").fill(NAME)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Create my account")
    own = Season(venue.installation.organiser(venue.web, NAME), name="Λίγκα του Σαλούν")
    own.repeat(first_night="2099-01-01T20:00", nights=1)
    press(page, "Account")
    look(venue, page, "account")
    press(page, "API tokens")
    page.get_by_label("What it is for").fill("The club's website")
    press(page, "Make a token")
    program = Caller(venue.api.transport, page.locator("#secret").inner_text())
    venue.look(page, "new-token")
    assert program.refused("leagues/", {"name": "New"}) == (403, "read_only_token")
    press(page, "Back to the tokens")
    eventually(lambda: page.reload() and page.locator("li", has_text="website").get_by_text("Last used").count())
    look(venue, page, "tokens")

    page.goto(f"/leagues/{season.league}/")
    press(page, "History")
    season.night(name="Extra").patch("", starts_at="2099-02-01T19:00")
    expect(page.get_by_text("Changed the start of “Extra”")).to_be_visible()
    look(venue, page, "league-history")

    press(page, "Account")
    press(page, "Close this account…")
    look(venue, page, "close-account")
    page.get_by_label("Your current password").fill(PASSWORD)
    press(page, "Close it for good")
    expect(page.get_by_text("Your account is closed.")).to_be_visible()
    assert program.refused("leagues/", method="GET")[0] == 401
