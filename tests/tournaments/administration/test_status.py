from importlib.metadata import version
from unittest.mock import Mock, patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import escape

from config import heartbeat
from tests.support.administrators import Administrator
from tournaments import tasks
from tournaments.administration import mail
from tournaments.models import OutgoingEmail


@pytest.fixture
def alma(anna):
    return Administrator()


def test_the_worker_counts_as_running_only_after_a_tick_which_writes_nothing(alma):
    tasks.send_letters.delay()
    assert "Not running" in alma.read("status/")
    with CaptureQueriesContext(connection) as queries:
        tasks.tick.delay()
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert "Working" in alma.read("status/")
    heartbeat.remember_failure()
    assert "Failing" in alma.read("status/")


def test_a_worker_that_has_stopped_ticking_is_noticed(alma, settings):
    settings.TICK_SECONDS = 0
    tasks.tick.delay()
    assert "Not running" in alma.read("status/")


def test_the_page_tells_the_version_and_warns_of_a_disk_that_is_nearly_full(alma):
    with patch("shutil.disk_usage", return_value=Mock(free=100 * 2**20)):
        page = alma.read("status/")
    assert all(text in page for text in (version("crazy-bullets"), "Nearly full", "100.0\xa0MB free"))


def test_the_page_tells_of_mail_that_waits_and_why(alma, request):
    assert "Not set up" in alma.read("status/")
    request.getfixturevalue("mailing")
    OutgoingEmail.objects.create(to="ada@example.org", subject="Hello", body="", due_at=timezone.now())
    with patch("django.core.mail.EmailMessage.send", side_effect=ConnectionRefusedError):
        tasks.send_letters.delay()
    page = alma.read("status/")
    assert all(text in page for text in ("Failing", "Waiting to be sent: 1", escape(mail.health().problem)))


def test_the_log_says_who_did_what_once(alma):
    for _ in range(2):
        alma.press("organisers/suspend/", "anna")
    assert alma.read("status/").count("<b>alma</b> Suspended anna.") == 1
