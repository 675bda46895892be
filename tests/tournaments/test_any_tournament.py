"""Every format, played through the actions with random results, ties, forfeits, drops and corrections."""

from collections import Counter
from random import Random

import pytest

from tests.support.evenings import FORMATS, SEED, SURNAME, Evening
from tournaments.actions.results import standings
from tournaments.actions.results.integrity import differences
from tournaments.models import Slot
from tournaments.queries.categories import rows_by_category
from tournaments.queries.entries import load_entries
from tournaments.queries.results import seatings
from tournaments.queries.standings import standings_of, stored_rows
from tournaments.queries.teams import teams_of

pytestmark = pytest.mark.fuzz


def fields(format_):
    """The ends of the range, and others that differ by format and seed."""
    random = Random(f"{format_}/{SEED}")
    return [2, 3, *random.sample(range(4, 13), 3), *random.sample(range(13, 70), 2), 70]


@pytest.mark.parametrize(("format_", "players"), [(format_, size) for format_ in FORMATS for size in fields(format_)])
def test_it_finishes_seats_nobody_twice_and_lists_everybody_once(db, format_, players):
    random = Random(f"{format_}/{players}/{SEED}")
    evening, upsets = Evening(FORMATS[format_], players, random), 8
    while evening.step():
        if upsets and random.random() < min(0.4, 5 / players):
            evening.upset()
            upsets -= 1
        evening.check_nobody_sits_at_two_tables()
    evening.tournament.refresh_from_db()
    standings.compute(evening.tournament.pk)
    rows = stored_rows(evening.tournament)[None]
    assert evening.tournament.status == "finished"
    assert sorted(row["entry"] for row in rows) == sorted(entry.pk for entry in evening.entries)
    assert [row["rank"] for row in rows] == list(range(1, players + 1))
    assert list(differences(repair=False)) == []
    check_teams_and_categories(evening.tournament)


def check_teams_and_categories(tournament):
    entries = load_entries(tournament)
    assert SURNAME not in str(standings_of(tournament, entries))
    assert len({entry.label for entry in entries.values()}) == len(entries)
    clubs = {entry.club for entry in entries.values()} - {""}
    assert sorted(team["club"] for team in teams_of(tournament, entries)) == sorted(clubs)
    for name, rows in rows_by_category(tournament, standings_of(tournament, entries)).items():
        assert {row["entry"] for row in rows} == {pk for pk, entry in entries.items() if entry.category == name}
        assert [row["rank"] for row in rows] == list(range(1, len(rows) + 1))
    for seating in seatings(Slot.objects.filter(round__tournament=tournament)):
        playing = Counter(entries[entry].category for table in (*seating.tables, seating.byes) for entry in table)
        if min(playing.values()) > 1:  # Somebody who is alone joins another category.
            assert all(len({entries[entry].category for entry in table}) == 1 for table in seating.tables)


@pytest.mark.parametrize(
    ("format_", "players"), [(format_, size) for format_ in FORMATS for size in fields(format_)[2:4]]
)
def test_the_player_who_wins_every_game_is_the_champion(db, format_, players):
    evening = Evening(FORMATS[format_], players, Random(f"{format_}/{players}/{SEED}"))
    evening.unbeaten = evening.entries[-1].pk
    while evening.step():
        evening.check_nobody_sits_at_two_tables()
    standings.compute(evening.tournament.pk)
    rows = {row["entry"]: row for row in stored_rows(evening.tournament)[None]}
    champion, unbeaten = next(iter(rows.values())), rows[evening.unbeaten]
    # In a few rounds of Swiss or mixer, or in another group, somebody else may have won everything too.
    shares_the_lead = len(FORMATS[format_]) == 1 and not evening.tournament.stages.get().is_bracket
    assert champion == unbeaten or (shares_the_lead and champion["average"] == unbeaten["average"] == 3)
