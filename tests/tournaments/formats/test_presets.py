import pytest

from tournaments.formats.presets import PresetCriteria, presets, suggestion
from tournaments.formats.rooms import Spot, spots


@pytest.mark.parametrize(
    ("criteria", "name", "rounds", "tables", "minutes"),
    [
        (PresetCriteria(23, 60), "swiss", 4, 6, 60),
        (PresetCriteria(23, 120, tables_in_room=3), "swiss", 4, 6, 120),
        (PresetCriteria(6, 90, table_size=2), "round_robin", 5, 3, 75),
        (PresetCriteria(150, 180), "championship", 11, 38, 165),
    ],
)
def test_the_suggestion_fits_the_field_and_the_time(criteria, name, rounds, tables, minutes):
    offered = presets(criteria)
    assert suggestion(criteria, offered) == name
    assert (offered[name].rounds, offered[name].tables, offered[name].minutes) == (rounds, tables, minutes)


@pytest.mark.parametrize("table_size", [2, 3, 4])
def test_every_preset_exists_for_every_field(table_size):
    for players in [*range(2, 40), 150, 5000]:
        assert all(
            preset.rounds and preset.tables for preset in presets(PresetCriteria(players, 1, table_size)).values()
        )


def test_too_few_tables_make_waves_and_a_pin_keeps_its_table():
    found = spots({1: "ab", 2: "cd", 3: "ef", 4: "gh", 5: "ij"}, {"i": 1}, 2)
    assert [str(found[number]) for number in range(1, 6)] == ["1B", "2", "2B", "1C", "1"]


def test_a_table_that_an_earlier_round_still_holds_is_passed_over():
    assert spots({1: "ab", 2: "cd"}, {}, None, busy={1}) == {1: Spot(1, 3), 2: Spot(1, 2)}
