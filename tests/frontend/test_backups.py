"""Downloading and restoring backups on the administrator's pages."""

import gzip
import json
from threading import Event, Thread

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from frontend.forms import backups as forms
from tests.support.clients import SAMPLES, Browser, Night, organiser, signed_in
from tournaments.exchange.backup import in_service, layout, stored
from tournaments.exchange.backup.saving import back_up
from tournaments.models import AdministrationEntry, Delivery, OutgoingEmail, PushSubscription, Tournament, User, Webhook
from tournaments.queries.public_events import events_after
from tournaments.runtime import pausing

PASSWORD = "high noon at the café"
PAGE, DOWNLOAD, RESTORE = (f"/administration/backups/{end}" for end in ("", "download/", "restore/"))
LEAGUE = (SAMPLES / "formats" / "league-1.backup").read_bytes()


def administrator(tmp_path, settings):
    cache.clear()
    settings.DATA_DIR = tmp_path
    settings.SECRET_KEY = "the key of this laptop"
    (tmp_path / "secret-key").write_text(settings.SECRET_KEY)
    user = User.objects.create_user("alma", password=PASSWORD, is_administrator=True)
    return signed_in(user.username)


@pytest.fixture
def alma(db, tmp_path, settings):
    return administrator(tmp_path, settings)


@pytest.fixture
def restorer(committed, tmp_path, settings):
    """The same, where a restore can commit."""
    return administrator(tmp_path, settings)


def restore(browser, content, password=PASSWORD, **more):
    form = {"file": SimpleUploadedFile("league.backup", content), "current": password, "once": "r"}
    return browser.post(RESTORE, form, follow=True, **more)


def with_header(**changes):
    first, rest = gzip.decompress(LEAGUE).split(b"\n", 1)
    return gzip.compress(json.dumps(json.loads(first) | changes, separators=(",", ":")).encode() + b"\n" + rest, 1)


def test_a_download_needs_the_password_and_is_a_whole_backup_that_is_logged(alma, tmp_path):
    assert "That is not your password." in alma.post(DOWNLOAD, {"current": "guess"}).text
    assert not AdministrationEntry.objects.exists()
    response = alma.post(DOWNLOAD, {"current": PASSWORD, "once": "d"})
    assert response["Content-Disposition"].startswith('attachment; filename="crazy-bullets-20')
    assert [path.name for path in tmp_path.iterdir()] == ["secret-key"]
    (tmp_path / "got").write_bytes(response.content)
    assert layout.check(tmp_path / "got").secret_key == "the key of this laptop"
    assert AdministrationEntry.objects.get().action == "backup_downloaded"
    assert [Browser().get(f"{PAGE}progress/?once={key}").json()["ended"] for key in "de"] == [True, False]


def test_guessing_the_password_is_cut_short(alma):
    assert 429 in {alma.post(DOWNLOAD, {"current": "guess"}).status_code for _ in range(41)}


def test_the_listed_backups_can_be_downloaded_and_no_other_file(alma):
    path = stored.new_path(stored.Kind.DAILY)
    path.write_bytes(LEAGUE)
    assert f"?name={path.name}" in alma.get(PAGE).text
    assert alma.post(f"{DOWNLOAD}?name={path.name}", {"current": PASSWORD}).content == LEAGUE
    for name in ("secret-key", f"../{path.parent.name}/{path.name}", "", "\0"):
        assert alma.post(DOWNLOAD, {"current": PASSWORD}, query_params={"name": name}).status_code == 404


@pytest.mark.parametrize(
    "elsewhere", [{"REMOTE_ADDR": "192.0.2.7", "secure": True}, {"headers": {"X-Forwarded-For": "192.0.2.7"}}]
)
def test_only_this_computer_can_restore(alma, elsewhere):
    assert "only on the computer that runs the service" in alma.get(PAGE, **elsewhere).text
    assert restore(alma, LEAGUE, **elsewhere).status_code == 403


def test_only_an_administrator_can_restore(alma):
    User.objects.update(is_administrator=False)
    assert restore(alma, LEAGUE).status_code == 403


def test_a_server_of_several_processes_points_to_the_command(alma, settings):
    settings.SEVERAL_PROCESSES = True
    assert "Stop them all" in alma.get(PAGE).text
    assert restore(alma, LEAGUE).status_code == 403


def test_a_restore_that_is_refused_says_why_and_changes_nothing(alma, tmp_path, monkeypatch):
    damaged = [
        *(b"Dear diary", LEAGUE[:-9], gzip.compress(layout.SIGNATURE + b"[" * 10**5)),
        *(with_header(made="noon"), with_header(migrations=[1]), with_header(secret_key=""), with_header(made=None)),
    ]
    for content in damaged:
        assert "damaged, cut short or not a backup" in restore(alma, content).text
    assert "newer release" in restore(alma, with_header(migrations=["tournaments.9999_horses"])).text
    assert "That is not your password." in restore(alma, LEAGUE, "guess").text
    monkeypatch.setattr(in_service, "MAX_UNPACKED_BYTES", 2**20)
    assert "larger than 1 MB" in restore(alma, gzip.compress(layout.SIGNATURE + b" " * 2**21)).text
    monkeypatch.setattr(forms, "MAX_BYTES", 2**20)
    assert "at most 1 MB" in restore(alma, b"x" * (2**20 + 1)).text
    assert [path.name for path in tmp_path.iterdir()] == ["secret-key"]
    assert User.objects.get().username == "alma"


def test_a_restore_gives_up_on_work_that_does_not_end(alma, monkeypatch):
    monkeypatch.setattr(pausing, "LONGEST_WAIT_SECONDS", 0.01)
    begun, over = Event(), Event()

    def work():
        with pausing.working():
            begun.set()
            over.wait()

    Thread(target=work).start()
    begun.wait()
    response = restore(alma, LEAGUE)
    over.set()
    assert "The server is busy." in response.text


def test_work_that_comes_during_a_pause_waits_and_is_then_done():
    done = Event()

    def work():
        with pausing.working():
            done.set()

    with pausing.paused():
        Thread(target=work).start()
        with pytest.raises(pausing.CannotPause), pausing.paused():
            pass
        assert not done.wait(0.05)
    assert done.wait(10)


def test_going_back_keeps_what_was_here_and_todays_password_and_sends_nothing(restorer, tmp_path):
    night = Night(organiser("anna"), 4)
    OutgoingEmail.objects.create(to="ada@example.org", subject="Old news", due_at=timezone.now())
    PushSubscription.objects.create(entry_id=night.entries[0], endpoint="https://push.test/", due_at=timezone.now())
    night.post("webhooks/", {"url": "https://club.test/"})
    Webhook.objects.get().deliveries.create(type=Delivery.TEST)
    User.objects.filter(username="alma").update(password=(today := User.objects.get(username="alma").password)[::-1])
    back_up(path := stored.new_path(stored.Kind.DAILY))
    User.objects.filter(username="alma").update(password=today)
    night.patch("", name="Renamed")
    seen = Tournament.objects.get().revision

    response = restorer.post(f"{RESTORE}?name={path.name}", {"current": PASSWORD}, follow=True)

    assert ("Restored the backup of" in response.text, "Before a restore" in response.text) == (True, True)
    tournament = Tournament.objects.get()
    assert (tournament.name, tournament.everybody_revision) == ("Tuesday night", seen + 1)
    assert events_after(tournament, seen) is None
    assert (OutgoingEmail.objects.count(), PushSubscription.objects.get().due_at) == (0, None)
    assert Delivery.objects.values_list("status", "due_at").get() == ("skipped", None)
    assert User.objects.get(username="alma").check_password(PASSWORD)
    assert AdministrationEntry.objects.get().action == "backup_restored"
    assert b"Renamed" in gzip.decompress(next(tmp_path.glob("before-restore-*")).read_bytes())


def test_an_old_backup_from_another_computer_brings_its_key_and_the_restorer_stays_in(restorer, tmp_path, settings):
    response = restore(restorer, with_header(secret_key="another key"))
    assert "Restored the backup of" in response.text
    assert settings.SECRET_KEY == (tmp_path / "secret-key").read_text() == "another key"
    assert Tournament.objects.exists()
    assert restorer.get(PAGE).status_code == 200
