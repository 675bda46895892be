"""Setting up mail in the browser, against a real SMTP server on loopback."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from tests.support.administrators import Administrator, with_password
from tests.support.clients import Browser, Night, organiser, text_of
from tests.support.mail_server import mail_servers
from tournaments.administration import mail
from tournaments.models import AdministrationEntry, MailServer, OutgoingEmail


@pytest.fixture
def start(settings, monkeypatch, tmp_path):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with mail_servers(monkeypatch, tmp_path) as start:
        yield start


@pytest.fixture
def alma(db):
    return Administrator()


def set_up(alma, port, **changes):
    server = {"sender": "club@example.org", "host": "127.0.0.1", "port": port, "encryption": "starttls"}
    return alma.press("mail/", **{**server, "username": "anna", "password": "secret", **changes})


def send_test(alma):
    return alma.press("mail/test/", to="ada@example.org")


def sign_up(anna):
    Night(anna, 0, sign_up_open=True).post("sign-up/", {"name": "Ada", "email": "ada@example.org"})


@pytest.mark.parametrize("encryption", ["starttls", "tls"])
def test_a_test_arrives_and_the_password_is_never_shown(alma, start, encryption):
    mailbox = start(tls_from_the_start=encryption == "tls")
    pages = set_up(alma, 0) + set_up(alma, mailbox.port, encryption=encryption) + send_test(alma)
    assert mailbox.received == [("ada@example.org", True)]
    assert "From: club@example.org" in mailbox.texts[0]
    assert "Mail works" in pages
    assert "secret" not in pages + str(list(AdministrationEntry.objects.values()))


@pytest.mark.parametrize(
    ("server", "changes", "words"),
    [
        ({}, {"password": "wrong"}, ["refused the username or the password", "535 5.7.8"]),
        ({"trusted": False}, {}, ["certificate cannot be trusted"]),
        ({}, {"encryption": "tls"}, ["does not offer that encryption"]),
    ],
)
def test_a_failed_test_is_explained(alma, start, server, changes, words):
    set_up(alma, start(**server).port, **changes)
    page = send_test(alma)
    assert all(each in page for each in ["The test was not sent.", *words])


def test_the_servers_reply_is_shown_as_text_and_kept_without_the_recipient(alma, start):
    mailbox = start()
    mailbox.refusals["ada@example.org"] = "554 5.7.1 <b>ada@example.org</b>: Relay access denied"
    set_up(alma, mailbox.port)
    assert "554 5.7.1 &lt;b&gt;…&lt;/b&gt;: Relay access denied" in send_test(alma)


@pytest.mark.parametrize("change", [{"host": "localhost"}, {"port": 1}, {"encryption": "tls"}, {"username": "bob"}])
def test_the_saved_password_goes_to_no_other_server(alma, change):
    set_up(alma, 587)
    set_up(alma, 587, password="", sender="new@example.org")
    before = MailServer.objects.values().get()
    assert (before["password"], before["sender"]) == ("secret", "new@example.org")
    assert "Type the password." in set_up(alma, **{"port": 587, "password": "", **change})
    assert MailServer.objects.values().get() == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"encryption": "none"}, "never sent without encryption"),
        ({"username": ""}, "Give the username"),
        ({"password": "κωδικός"}, "only Latin letters"),
        ({"host": "smtp://example.org:587"}, "only the server"),
    ],
)
def test_a_set_up_that_cannot_work_is_refused_with_its_cause(alma, change, cause):
    assert cause in set_up(alma, 587, **change)
    assert not mail.health().configured


def test_mail_that_waits_goes_out_once_the_set_up_is_mended(anna, alma, start, settings):
    mailbox, settings.PUBLIC_URL = start(), "https://bullets.test"
    set_up(alma, mailbox.port, password="wrong")
    sign_up(anna)
    assert (mail.health().waiting, mail.health().reply[:3]) == (1, "535")
    set_up(alma, mailbox.port)
    assert (mail.health().waiting, mail.health().failed_at) == (0, None)
    assert "https://bullets.test/me/?key=" in mailbox.texts[0]


def test_with_no_address_mail_has_no_links_and_the_pages_say_so(anna, alma, start):
    mailbox = start()
    assert "e-mails have no links" in set_up(alma, mailbox.port)
    sign_up(anna)
    with_password("anna", email="anna@example.org")
    assert "cannot e-mail you a link" in text_of(Browser().post("/password/", {"who": "anna"}))
    (text,) = mailbox.texts
    assert "You are signed up" in text
    assert "key=" not in text


def test_turning_mail_off_forgets_the_password_and_the_outbox(anna, alma, start):
    set_up(alma, start().port, password="wrong")
    sign_up(anna)
    alma.press("mail/off/")
    sign_up(anna)
    assert not (MailServer.objects.exists())
    assert not (OutgoingEmail.objects.exists())
    assert not (mail.health().failed_at)


def test_the_environment_wins_and_the_page_says_so(alma, start, settings):
    own, environments = start(), start()
    set_up(alma, own.port)
    settings.EMAIL_FROM = "fixed@example.org"
    assert "EMAIL_FROM" in send_test(alma)
    assert "From: fixed@example.org" in own.texts[0]
    settings.SENDS_MAIL, settings.EMAIL_HOST, settings.EMAIL_PORT = True, "127.0.0.1", environments.port
    assert "EMAIL_URL" in set_up(alma, 1)
    send_test(alma)
    assert (len(own.received), len(environments.received), MailServer.objects.get().port) == (1, 1, own.port)


def test_a_result_asks_nothing_about_mail(anna, alma):
    set_up(alma, 587)
    night = Night(anna)
    round_ = night.draw()
    with CaptureQueriesContext(connection) as queries:
        night.play(round_)
    assert queries
    assert not [query for query in queries if "tournaments_mail" in query["sql"]]


def test_a_hung_server_holds_up_no_write(committed, start):
    alma, anna = Administrator(), organiser("anna")

    def test_in_a_thread():
        try:
            return send_test(alma)
        finally:
            connection.close()

    with socket.create_server(("127.0.0.1", 0)) as deaf, ThreadPoolExecutor(1) as thread:
        deaf.settimeout(30)
        set_up(alma, deaf.getsockname()[1])
        page = thread.submit(test_in_a_thread)
        with deaf.accept()[0]:
            anna.post("leagues/", {"name": "Saloon"})
            assert not page.done()
        assert "did not answer" in page.result()
    assert resolve("/administration/mail/test/").func.slow
