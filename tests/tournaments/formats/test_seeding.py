import pytest

from tournaments.formats.brackets.plans import Seed
from tournaments.formats.brackets.seeding import separate_groups
from tournaments.formats.rules import Rules
from tournaments.formats.stages import bracket_plan


def first_tables(seeds, plan):
    tables = ([seeds[each.number - 1] for each in node.sources if isinstance(each, Seed)] for node in plan)
    return [table for table in tables if len(table) > 1]


@pytest.mark.parametrize("qualifiers", ["A1 B1 A2 B2", "A1 B1 B2 A2", "B1 A1 A2 B2"])
def test_two_groups_cross_over_in_the_semi_finals(qualifiers):
    plan = bracket_plan(Rules("knockout", 2), 4)
    seeds = separate_groups(qualifiers.split(), [["A1", "A2"], ["B1", "B2"]], plan)
    assert {frozenset(table) for table in first_tables(seeds, plan)} == {
        frozenset(["A1", "B2"]),
        frozenset(["B1", "A2"]),
    }


@pytest.mark.parametrize(("groups", "each", "size"), [(4, 2, 2), (3, 2, 2), (8, 2, 2), (2, 4, 2), (4, 2, 4), (4, 4, 4)])
def test_no_first_table_holds_group_mates_and_nobody_passes_a_higher_finisher(groups, each, size):
    members = [[f"{group}{place}" for place in range(each)] for group in "ABCDEFGH"[:groups]]
    qualifiers = [group[place] for place in range(each) for group in (members[::-1] if place % 2 else members)]
    plan = bracket_plan(Rules("knockout", size, advance=size // 2), len(qualifiers))
    seeds = separate_groups(qualifiers, members, plan)
    assert [seed[1] for seed in seeds] == [seed[1] for seed in qualifiers]
    assert all(len({seed[0] for seed in table}) == len(table) for table in first_tables(seeds, plan))
