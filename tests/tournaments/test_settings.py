import json

import pytest

from tests.support.clients import SAMPLES
from tournaments.exchange.archive.schema import OPTIONAL_SETTINGS
from tournaments.models import Tournament
from tournaments.models.leagues import EventSettings
from tournaments.models.settings import SETTINGS, TEMPLATE_SETTINGS, exported_settings

KEPT_BY_THE_SERVICE = {
    *("id", "created_at", "organiser", "league", "season", "night", "own_visibility", "check_in_key", "logo_id"),
    *("timetable_at", "next_round_at", "seating_at", "status", "rules_changed", "importing_since", "takedown_reason"),
    *("revision", "scores_revision", "standings_revision", "staff_revision", "everybody_revision"),
    "resumable_revision",
}


def test_every_field_of_a_tournament_is_a_classified_setting_or_is_kept_by_the_service():
    assert {field.name for field in Tournament._meta.fields} - KEPT_BY_THE_SERVICE == SETTINGS.keys()


def test_a_seasons_template_has_a_field_for_each_of_its_settings():
    assert [field.name for field in EventSettings._meta.fields] == TEMPLATE_SETTINGS


@pytest.mark.parametrize("version", [1, 2])
def test_the_exported_settings_are_those_of_the_frozen_sample(version):
    frozen = json.loads((SAMPLES / "formats" / f"tournament-{version}.json").read_text("utf-8"))
    assert {*exported_settings(version), "created_at"}.difference(OPTIONAL_SETTINGS) == frozen["tournament"].keys()
