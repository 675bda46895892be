"""A league's own history."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.administrators import Administrator, with_password
from tests.support.clients import SAMPLES, Night, organiser, text_of
from tests.support.leagues import Season
from tournaments.accounts.actor import Actor
from tournaments.administration import handovers, takedowns
from tournaments.circuits.actions.circuits import CircuitSettings
from tournaments.events.leagues import LeagueEvent
from tournaments.leagues.actions.leagues import LeagueSettings
from tournaments.leagues.actions.seasons import RecurrenceSettings, SeasonSettings
from tournaments.leagues.queries import audit_log
from tournaments.models import League, LeagueAuditEntry, User


@pytest.fixture
def season(anna):
    season = Season(anna)
    assert history(season) == ["anna: Created the league.", "anna: Created the season “Autumn”."]
    LeagueAuditEntry.objects.all().delete()
    return season


def history(season, reader=None):
    lines = (reader or season.api).get(f"leagues/{season.league}/audit/")["results"]
    return [f"{line['who']}: {line['what']}" for line in reversed(lines)]


def test_every_event_has_a_sentence_and_every_setting_a_label():
    def actions(kind):
        return {getattr(kind, "action", None)}.union(*map(actions, kind.__subclasses__()))

    assert actions(LeagueEvent) - {None} == set(audit_log.SENTENCES)
    for settings in (LeagueSettings, SeasonSettings, RecurrenceSettings, CircuitSettings):
        assert set(settings.__annotations__) <= set(audit_log.LABELS)


def test_settings_logo_and_code_are_logged_once_and_without_free_text(anna, desk, season):
    path = f"leagues/{season.league}/"
    for _ in range(2):
        anna.call("PATCH", path, {"visibility": "public", "code_checks_in": True, "prizes": "A cake by Ada"})
        anna.call("PATCH", season.path, {"best_nights": 5})
    anna.post(f"{path}new-code/")
    desk.post(f"/{path}logo/", {"logo": SimpleUploadedFile("logo", (SAMPLES / "logo.png").read_bytes())})
    for _ in range(2):
        desk.post(f"/{path}logo/", {"remove": ""})
    settings, *rest = history(season)
    assert "Prizes" in settings
    assert "Check-in with the poster's code: yes" in settings
    assert "Ada" not in settings
    assert rest == [
        "anna: Changed the season “Autumn”: Nights that count: 5.",
        "anna: Replaced the poster's code.",
        "anna: Changed the logo.",
        "anna: Removed the logo.",
    ]
    assert "Removed the logo." in text_of(desk.get(f"/{path}history/"))


def test_what_happens_to_nights_outlasts_them_and_their_season(anna, season):
    for _ in range(2):
        (night,) = season.repeat(first_night="2099-01-01T20:00", nights=1, stages=[{"rounds": 2}])[:1]
    night.patch("", starts_at="2099-01-02T19:30")
    night.patch("", cancelled=True)
    night.patch("", cancelled=False)
    season.night(2, name="Extra")
    anna.post(f"{season.path}adopt/", {"tournament": Night(anna, 2).id})
    anna.call("DELETE", season.path)
    plan, *rest = history(season)
    assert plan.startswith("anna: Changed the plan for the nights of “Autumn”")
    assert "Nights: 1" in plan
    assert rest == [
        "anna: Changed the start of “Autumn #1” to: 2099-01-02 19:30.",
        "anna: Cancelled the night “Autumn #1”.",
        "anna: Took back the cancellation of “Autumn #1”.",
        "anna: Added the night “Extra”.",
        "anna: Counted “Tuesday night” towards the season “Autumn”.",
        "anna: Deleted the night “Autumn #1”.",
        "anna: Deleted the season “Autumn”.",
    ]
    anna.call("DELETE", f"leagues/{season.league}/")
    assert not LeagueAuditEntry.objects.exists()


def test_a_refused_change_leaves_no_line(season):
    night = season.played("Ada Ben")
    assert night.refused("", {"cancelled": True}, "PATCH") == (409, "already_begun")
    assert history(season) == ["anna: Added the night “Tuesday night”."]


def test_the_comings_and_goings_of_co_organisers_are_logged(anna, season):
    cleo, dismiss = organiser("cleo"), f"leagues/{season.league}/dismiss/"
    for remover in (anna, cleo):
        season.co_organiser(cleo)
        remover.post(dismiss, {"username": "cleo"})
    anna.post(f"invitations/{anna.post(f'leagues/{season.league}/invitations/')['id']}/revoke/")
    assert [line for line in history(season) if "Made an invitation" not in line] == [
        "cleo: Joined as a co-organiser.",
        "anna: Removed the co-organiser cleo.",
        "cleo: Joined as a co-organiser.",
        "cleo: Stopped being a co-organiser.",
        "anna: Revoked an invitation.",
    ]


def test_a_record_is_followed_through_a_merge_and_has_no_name_once_it_is_erased(anna, season):
    anna.post(f"leagues/{season.league}/players/", [{"name": "Ada Lovelace"}, {"name": "A. Byron"}])
    ada, double = (season.players()[name] for name in ("Ada Lovelace", "A. Byron"))
    anna.call("PATCH", f"players/{double}/", {"email": "lovelace@example.org"})
    anna.post(f"players/{ada}/merge/", {"duplicate": double})
    phone = organiser("countess")
    User.objects.filter(username="countess").update(is_organiser=False)
    phone.post("claims/", {"key": anna.get(f"players/{ada}/claim-link/")["key"]})
    assert history(season) == [
        "anna: Added players to the directory: 2.",
        "anna: Edited the record of Ada Lovelace: E-mail.",
        "anna: Merged a duplicate into the record of Ada Lovelace.",
        "Ada Lovelace (player): Claimed the record of Ada Lovelace.",
    ]
    phone.post(f"players/{ada}/erase/")
    assert history(season)[-1] == "Former player (player): Erased a player's personal data."
    everything = str([history(season), list(LeagueAuditEntry.objects.values())]).lower()
    assert not [word for word in ("lovelace", "byron", "countess") if word in everything]


def test_what_an_administrator_does_to_a_league_is_in_its_history(season):
    alma, league = Actor(Administrator().user), League.objects.get()
    takedowns.take_down(alma, league, "It names Ada")
    takedowns.lift(alma, league)
    handovers.hand_over(alma, league, with_password("bob"))
    assert history(season, organiser("bob")) == [
        "alma: Took the league down, as an administrator.",
        "alma: Allowed the league to be public again.",
        "alma: Handed the league over to bob.",
    ]
