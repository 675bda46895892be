from collections import Counter
from itertools import combinations
from random import Random

import pytest

from frontend.bracket_layout import draw
from gameplay.rules.places import places_by
from tournaments.formats.brackets.plans import Seed, Side, double_elimination, knockout
from tournaments.formats.brackets.resolution import Decisions, Status, resolve
from tournaments.formats.brackets.standings import standings
from tournaments.formats.scoring import Finish, scale_of

SHAPES = {
    "twos": lambda players: knockout(players, 2, 1, third_place=True),
    "threes": lambda players: knockout(players, 3, 1, third_place=True),
    "fours, one on": lambda players: knockout(players, 4, 1),
    "fours, two on": lambda players: knockout(players, 4, 2, third_place=True),
    "double twos": lambda players: double_elimination(players, 2, reset=True),
    "double fours": lambda players: double_elimination(players, 4),
}


def field(players):
    return [f"{seed:02}" for seed in range(1, players + 1)]


def in_order(players):
    return tuple(Finish(entry, place) for place, entry in enumerate(players, start=1))


def favourites(table):
    return in_order(table.players)


def play(plan, players, outcome=favourites):
    results = {}
    while True:
        bracket = resolve(plan, field(players), results, Decisions())
        ready = [table for table in bracket.values() if table.status == Status.READY]
        assert max(Counter(entry for table in ready for entry in table.players).values(), default=1) == 1
        if not ready:
            return bracket
        results |= {table.node.key: outcome(table) for table in ready}


def rows_of(bracket, players):
    return standings(bracket, field(players), (), scale_of("places"))


def games(bracket):
    return [table for table in bracket.values() if table.placing]


def test_tables_are_snake_seeded():
    first = [[seed.number for seed in node.sources] for node in knockout(16, 4, 2) if node.round == 1]
    assert first == [[1, 8, 9, 16], [2, 7, 10, 15], [3, 6, 11, 14], [4, 5, 12, 13]]


def test_the_best_seeds_get_the_byes():
    assert [node.sources for node in knockout(5, 2, 1) if node.round == 1] == [(Seed(4), Seed(5))]
    assert [node.sources for node in knockout(9, 4, 2) if node.round == 1] == [(Seed(4), Seed(5), Seed(9))]


def test_eight_players_with_a_third_place_game_end_1_2_3_4_5_5_5_5():
    rows = rows_of(play(knockout(8, 2, 1, third_place=True), 8), 8)
    assert [(row.entry, row.place) for row in rows] == list(zip(field(8), [1, 2, 3, 4, 5, 5, 5, 5], strict=True))


def test_seven_in_double_elimination_play_12_games_or_13_with_a_reset():
    def upset(table):
        return in_order(table.slots[::-1] if table.node.side == Side.FINAL else table.players)

    assert len(games(play(double_elimination(7, 2, reset=True), 7))) == 12
    assert len(games(play(double_elimination(7, 2), 7, upset))) == 12
    assert len(games(play(double_elimination(7, 2, reset=True), 7, upset))) == 13


@pytest.mark.parametrize(("players", "table_size", "clean_rounds"), [(8, 2, 2), (16, 2, 3), (32, 2, 4), (16, 4, 1)])
def test_the_lower_bracket_starts_with_no_rematch(players, table_size, clean_rounds):
    for seed in range(20):
        random, met = Random(seed), set()

        def any_order(table, random=random):
            return in_order(random.sample(table.players, len(table.players)))

        for table in games(play(double_elimination(players, table_size), players, any_order)):
            pairs = set(combinations(table.players, 2))
            assert not (table.node.side == Side.LOWER and table.node.round <= clean_rounds + 1 and pairs & met)
            met |= pairs


def test_a_final_called_on_time_shares_first_place_and_the_better_seed_is_ranked_first():
    places = places_by({"02": 4, "03": 4, "01": 9, "04": 12})
    rows = rows_of(play(knockout(4, 4, 2), 4, lambda _: tuple(Finish(*item) for item in places.items())), 4)
    assert [(row.entry, row.place, row.can_win) for row in rows[:3]] == [
        ("02", 1, True),
        ("03", 1, False),
        ("01", 3, False),
    ]


def test_with_everybody_forfeiting_nobody_goes_on_and_everybody_is_listed():
    bracket = play(knockout(8, 2, 1), 8, lambda table: tuple(Finish(entry, 1, True) for entry in table.players))
    assert (len(games(bracket)), [row.can_win for row in rows_of(bracket, 8)]) == (4, [False] * 8)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_field_finishes_with_the_favourite_first_and_nobody_out_too_soon(shape):
    for players in range(2, 71):
        bracket = play(SHAPES[shape](players), players)
        assert rows_of(bracket, players)[0].can_win
        assert [row.entry for row in rows_of(bracket, players)][:2] == field(2)
        early = [table for table in games(bracket) if table.node.side in (Side.UPPER, Side.LOWER)]
        losses = Counter(entry for table in early for entry in table.order[table.node.advance :])
        out = set(field(players)) - set(bracket["final"].players)
        assert {losses[entry] for entry in out} <= {2 if shape.startswith("double") else 1}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_field_finishes_through_ties_and_forfeits(shape):
    random = Random(shape)

    def anything(table):
        counts = {entry: 9 if random.random() < 0.1 else random.randrange(3) for entry in table.players}
        return tuple(Finish(entry, place, counts[entry] == 9) for entry, place in places_by(counts).items())

    for players in range(2, 71):
        bracket = play(SHAPES[shape](players), players, anything)
        assert all(table.settled for table in bracket.values())
        rows = rows_of(bracket, players)
        assert sorted(row.entry for row in rows) == field(players)
        assert not any(row.can_win for row in rows[1:])


@pytest.mark.parametrize("shape", SHAPES)
def test_no_two_tables_are_drawn_over_each_other(shape):
    for players in range(2, 71):
        plan = SHAPES[shape](players)
        drawing = draw(plan, first_round=1 + players % 2 * (plan[-1].round > 1))
        for one, other in combinations(drawing.boxes.values(), 2):
            assert one.x != other.x or one.y + one.height <= other.y or other.y + other.height <= one.y
        assert all(0 <= box.y <= drawing.height - box.height for box in drawing.boxes.values())
