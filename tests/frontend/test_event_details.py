"""The organiser's own event: its logo, description, address, fee and prizes."""

import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.support.archives import exported, imported
from tests.support.clients import Browser, Night, text_of
from tests.support.leagues import Season
from tournaments.models import Logo

DETAILS = {"description": "Rules at https://example.test/a?b=1&c=2 <b>", "address": "Ερμού 1 & 2", "fee": 3}


def picture(size=(300, 100), kind="PNG", mode="RGB", **options):
    file = BytesIO()
    Image.new(mode, size).save(file, kind, **options)
    return file.getvalue()


def upload(desk, path, data):
    return text_of(desk.post(f"{path}logo/", {"logo": SimpleUploadedFile("logo", data)}, follow=True))


def logo_at(path):
    found = re.search(r'property="og:image" content="([^"]*/logos/[^"]*)"', text_of(Browser().get(path)))
    return found and Image.open(BytesIO(Browser().get(found[1]).content))


def test_a_night_inherits_what_it_leaves_empty_and_text_stays_text(anna):
    night = Season(anna, **DETAILS, prizes="Cake").night(prizes="Pie")
    page = text_of(Browser().get(f"/t/{night.id}/"))
    assert '<a href="https://example.test/a?b=1&amp;c=2" rel="nofollow">' in page
    assert "&lt;b&gt;" in page
    assert "query=%CE%95%CF%81%CE%BC%CE%BF%CF%8D+1+%26+2" in page
    assert ("Pie" in page, "Cake" in page, "3\u00a0€" in page) == (True, False, True)
    night.patch("", fee=0)
    assert "€" not in text_of(Browser().get(f"/t/{night.id}/"))


def test_a_public_night_shows_nothing_of_its_private_league(anna, desk):
    season = Season(anna, visibility="private", **DETAILS)
    upload(desk, f"/leagues/{season.league}/", picture())
    path = f"/t/{season.night(visibility='public').id}/"
    assert "Ερμού" not in text_of(Browser().get(path))
    assert logo_at(path) is None


def test_a_logo_is_turned_upright_shrunk_and_stripped_and_nights_show_their_own_or_the_leagues(anna, desk):
    season, exif = Season(anna), Image.Exif()
    night = season.night()
    exif[0x0112], exif[0x010F] = 6, "A camera"  # It lies on its side, and names its maker.
    upload(desk, f"/leagues/{season.league}/", picture((2520, 1260), "JPEG", exif=exif))
    shown = logo_at(f"/t/{night.id}/")
    assert (shown.format, shown.size, dict(shown.getexif())) == ("WEBP", (315, 630), {})
    for _ in range(2):
        upload(desk, f"/t/{night.id}/desk/", picture())
    assert (logo_at(f"/t/{night.id}/").size, Logo.objects.count()) == ((300, 100), 2)
    for end in ("screen/", "desk/print/poster/", "desk/print/referees/"):
        assert "/logos/" in text_of(desk.get(f"/t/{night.id}/{end}")).partition("<body")[2]
    desk.post(f"/t/{night.id}/desk/logo/", {"remove": ""})
    assert logo_at(f"/t/{night.id}/").size == (315, 630)
    anna.call("DELETE", f"leagues/{season.league}/")
    assert not Logo.objects.exists()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "Use a PNG", id="vector"),
        pytest.param(lambda: picture(kind="TIFF"), "Use a PNG", id="other format"),
        pytest.param(lambda: picture()[:60], "Use a PNG", id="cut short"),
        pytest.param(lambda: picture((6000, 5000), mode="1"), "more than 25 million pixels", id="pixels"),
        pytest.param(lambda: picture() + bytes(8 * 2**20), "larger than 8 MB", id="bytes"),
    ],
)
def test_a_bad_picture_is_refused_with_its_cause_and_the_old_one_stays(anna, desk, data, cause):
    night = Night(anna, 0)
    upload(desk, f"/t/{night.id}/desk/", picture())
    refusal = re.search(r'role="alert">(.*?)</p>', upload(desk, f"/t/{night.id}/desk/", data()))
    assert cause in refusal[1]
    assert logo_at(f"/t/{night.id}/").size == (300, 100)


def test_the_total_adds_up_what_was_paid_whatever_happens_to_the_fee_or_the_player(anna, desk):
    night = Night(anna, 4)
    first, second, third, _ = night.entries
    assert anna.refused(f"entries/{first}/paid/") == (409, "no_fee")
    night.patch("", fee=2.5)
    for entry in (first, first, second, third):
        night.referee().post(f"entries/{entry}/paid/")
    anna.post(f"entries/{third}/unpaid/")
    night.patch("", fee=4)
    anna.post(f"entries/{third}/paid/")
    anna.post(f"entries/{second}/drop/")
    assert anna.refused(f"entries/{first}/", method="DELETE") == (409, "entry_paid")
    assert night.player(first).refused(f"{night.path}withdraw/") == (409, "entry_paid")
    assert "Paid: 3. Total: <b>9\u00a0€</b>" in text_of(desk.get(f"/t/{night.id}/desk/check-in/"))
    assert "paid" not in night.player(first).get(f"{night.path}entries/")[0]


def test_an_export_is_of_format_2_only_if_it_has_something_that_format_1_cannot_hold(anna):
    night = Night(anna, 2)
    assert exported(night)["format"] == 1
    night.patch("", description="One\nTwo", fee=2.5, sit_down_seconds=60)
    anna.post(f"entries/{night.entries[0]}/paid/")
    file = exported(night)
    copy = imported(file)
    assert (file["format"], copy.description, copy.fee, copy.sit_down_seconds) == (2, "One\nTwo", 2.5, 60)
    assert [entry.paid for entry in copy.entries.all()] == [2.5, None]
    assert "paid" not in exported(night, private=False)["entries"][0]
