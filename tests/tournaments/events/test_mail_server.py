"""Mail against a real SMTP server on loopback: encryption, passwords, and which refusals are final."""

import environ
import pytest
from django.utils import timezone

from tests.support.mail_server import mail_servers
from tournaments.events import mail
from tournaments.models import OutgoingEmail


@pytest.fixture
def serve(db, settings, monkeypatch, tmp_path):
    """Start a server, and set the product up as this EMAIL_URL would."""

    def serve(prefix, *, trusted=True):
        mailbox = start(tls_from_the_start="+ssl" in prefix, trusted=trusted)
        for name, value in environ.Env.email_url_config(f"{prefix}127.0.0.1:{mailbox.port}").items():
            setattr(settings, name, value)
        settings.SENDS_MAIL = True
        return mailbox

    with mail_servers(monkeypatch, tmp_path) as start:
        yield serve


def send(*addresses):
    """Returns the addresses whose letters are still waiting."""
    for address in addresses:
        OutgoingEmail.objects.create(to=address, subject="Hello", body="Hello", due_at=timezone.now())
    mail.send_due()
    return list(OutgoingEmail.objects.values_list("to", flat=True))


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps", "smtp+ssl"])
def test_mail_goes_out_encrypted_and_with_the_password(serve, scheme):
    mailbox = serve(f"{scheme}://anna:secret@")
    assert (send("ada@example.org"), mailbox.received) == ([], [("ada@example.org", True)])


@pytest.mark.parametrize(
    ("password", "trusted", "cause"), [("wrong", True, "535"), ("secret", False, "CERTIFICATE_VERIFY_FAILED")]
)
def test_a_wrong_password_or_certificate_keeps_the_letter_and_is_logged(serve, caplog, password, trusted, cause):
    serve(f"smtp+tls://anna:{password}@", trusted=trusted)
    assert send("ada@example.org") == ["ada@example.org"]
    assert any(cause in record.getMessage() for record in caplog.records if record.name == mail.__name__)


@pytest.mark.parametrize(
    ("step", "reply", "kept"),
    [
        ("ada@example.org", "451 4.7.1 Greylisted", True),
        ("ada@example.org", "554 5.7.1 Relay access denied", True),
        ("ada@example.org", "550 Authentication required", True),
        ("DATA", "554 Rejected as spam", True),
        ("ada@example.org", "550 5.1.1 No such user", False),
        ("ada@example.org", "550 Unknown mailbox", False),
    ],
)
def test_only_a_permanent_refusal_of_the_address_ends_a_letter(serve, caplog, step, reply, kept):
    serve("smtp://").refusals[step] = reply
    assert send("ada@example.org") == ["ada@example.org"] * kept
    assert any(reply[4:] in record.getMessage() for record in caplog.records if record.name == mail.__name__)


def test_one_refused_address_holds_up_no_other(serve):
    mailbox = serve("smtp://")
    mailbox.refusals["ada@example.org"] = "451 Try later"
    assert send("ada@example.org", "ben@example.org") == ["ada@example.org"]
    assert mailbox.received == [("ben@example.org", False)]


def test_a_letter_never_overtakes_an_earlier_one_to_the_same_address(serve):
    mailbox = serve("smtp://")
    mailbox.refusals["ada@example.org"] = "451 Try later"
    send("ada@example.org")
    mailbox.refusals.clear()
    assert (send("ada@example.org"), mailbox.received) == (["ada@example.org"] * 2, [])
