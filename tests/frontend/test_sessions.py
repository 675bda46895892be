from contextlib import contextmanager
from datetime import timedelta
from unittest.mock import patch

from django.contrib.sessions.models import Session
from django.utils import timezone

from tests.support.clients import Night
from tournaments import tasks


@contextmanager
def after(days):
    moment = timezone.now() + timedelta(days=days)
    with patch("django.utils.timezone.now", return_value=moment), patch("time.time", return_value=moment.timestamp()):
        yield


def test_a_session_lasts_a_year_from_its_last_use_and_is_then_deleted(anna):
    night = Night(anna)
    phone = night.phone(night.entries[0])
    for days, status, stored in ((21, 200, 1), (380, 200, 1), (740, 200, 1), (1110, 403, 0)):
        with after(days):
            tasks.tidy_up()
            assert (phone.get(f"/t/{night.id}/me/").status_code, Session.objects.count()) == (status, stored)


def test_a_session_is_not_written_at_every_visit_and_never_by_a_page_that_others_share(anna):
    night = Night(anna)
    phone = night.phone(night.entries[0])
    with after(8):
        visits = [phone.get(f"/t/{night.id}/{end}") for end in ("standings/", "me/", "me/")]
    assert ["sessionid" in visit.cookies for visit in visits] == [False, True, False]
