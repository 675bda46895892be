import json
from collections import Counter
from pathlib import Path

import pytest

from gameplay.rules.cards import Colour, stand_in_deck
from gameplay.rules.codec import event_from_json, state_to_json
from gameplay.rules.figures import Figures, figures_of, standing_steps
from gameplay.rules.log import replay, replay_text
from gameplay.rules.play import observe
from gameplay.rules.refusal import Refusal
from gameplay.rules.seats import usual_seats
from gameplay.rules.story import tell
from gameplay.rules.turn_table import turn_table

GAMES = Path(__file__).parents[1] / "samples" / "games"
EXPECTED = json.loads((GAMES / "expected.json").read_text())


def start(seats, first=None):
    return {"type": "start", "format": 1, "players": {s: f"P{s}" for s in seats}, "first": first or seats[0]}


def reveal(seat, *live):
    return {"type": "reveal", "seat": seat, "live": list(live)}


def grab(seat, **more):
    return {"type": "grab", "seat": seat, **more}


def recount(on_turn, **counts):
    return {"type": "recount", "cards_left": counts, "next": on_turn}


def result(reason="reported", **more):
    return {"type": "result", "reason": reason, **more}


def after(seats, *seen):
    play, _ = observe(replay([start(seats)])[0].play, map(event_from_json, seen))
    return state_to_json(play.state)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_log_leads_to_its_state(name):
    state = state_to_json(replay_text((GAMES / name).read_text(encoding="utf-8"))[-1].play.state)
    assert {key: state[key] for key in EXPECTED[name]} == EXPECTED[name]


@pytest.mark.parametrize(
    ("seats", "live", "on_turn", "duel"),
    [
        ("NESW", [], "N", []),
        ("NESW", ["left"], "E", []),
        ("NESW", ["across"], "S", []),
        ("NESW", ["right"], "W", []),
        ("NESW", ["left", "right"], None, ["E", "W"]),
        ("NESW", ["left", "across", "right"], None, ["E", "S", "W"]),
        ("NES", ["right"], "N", []),
        ("NES", ["left", "right"], "E", []),
        ("NES", ["left", "across"], None, ["E", "S"]),
        ("NS", ["left"], "N", []),
        ("NS", ["left", "right"], "N", []),
        ("NS", ["across"], "S", []),
        ("NS", ["across", "right"], None, ["N", "S"]),
    ],
)
def test_live_bullets_pass_the_turn_or_open_a_duel(seats, live, on_turn, duel):
    state = after(seats, reveal("N", *live))
    assert (state["next"], state["duel"], state["cards_left"]["N"]) == (on_turn, duel, 31)


@pytest.mark.parametrize(
    ("seats", "live", "hand", "on_turn", "choice"),
    [
        ("NESW", ["left"], grab("E"), "E", []),
        ("NESW", ["left"], grab("W"), "E", []),
        ("NESW", ["left", "right"], grab("S"), None, ["E", "W"]),
        ("NESW", ["left", "right"], grab("N"), None, ["E", "W"]),
        ("NES", ["left"], grab("E"), "S", []),
        ("NES", [], grab("S"), "E", []),
        ("NES", ["left"], grab("N"), "E", []),
        ("NES", ["left", "across"], grab("N"), None, ["E", "S"]),
        ("NS", [], grab("N"), "S", []),
        ("NS", ["across"], grab("S"), "N", []),
        ("NS", ["left", "across"], grab("S", wrong_hand=True), "N", []),
    ],
)
def test_a_mistaken_grab_costs_a_card_and_the_table_size_decides_who_goes_on(seats, live, hand, on_turn, choice):
    before, state = after(seats, reveal("N", *live)), after(seats, reveal("N", *live), hand)
    assert state["cards_left"][hand["seat"]] == before["cards_left"][hand["seat"]] + 1
    assert (state["next"], state["choice"], state["duel"]) == (on_turn, choice, [])


def test_a_last_revealed_card_wins_without_being_resolved():
    state = after("NES", recount("N", N=1, E=5, S=5), reveal("N", "left", "across"))
    assert (state["places"], state["duel"], state["next"]) == ({"N": 1, "E": 2, "S": 2}, [], None)


def test_a_duel_can_win_the_game():
    state = after("NS", recount("N", N=9, S=1), reveal("N", "left", "across"), grab("S"))
    assert state["places"] == {"N": 2, "S": 1}


@pytest.mark.parametrize(
    ("ending", "places"),
    [
        (result("time", cards_left={"N": 4, "E": 4, "S": 9, "W": 12}), [1, 1, 3, 4]),
        (result(places={"N": 2, "E": 2, "S": 4, "W": 1}), [2, 2, 4, 1]),
        (result(cards_left={"N": 0, "E": 40, "S": 3}, forfeits=["W"]), [1, 3, 2, 4]),
        (result(cards_left={"N": 0, "E": 9, "S": 1, "W": 1}, forfeits=["S", "W"]), [1, 2, 3, 3]),
        (result(cards_left={"E": 32}, forfeits=["N", "S", "W"]), [2, 1, 2, 2]),
        (result(forfeits=["N", "S", "W"]), [2, 1, 2, 2]),
    ],
)
def test_a_result_places_everyone_and_forfeits_last(ending, places):
    assert list(after("NESW", ending)["places"].values()) == places


def test_a_forfeit_keeps_its_last_count_even_through_a_result_without_counts():
    by_places = result(places={"N": 1, "E": 2, "S": 3})
    assert after("NES", reveal("N"), by_places)["cards_left"] is None
    corrected = after("NES", reveal("N"), by_places, result(cards_left={"E": 0, "S": 2}, forfeits=["N"]))
    assert corrected["cards_left"] == {"N": 31, "E": 0, "S": 2}


DUEL = reveal("N", "left", "right")
WON = result(places={"N": 1, "E": 2, "S": 3, "W": 4})


@pytest.mark.parametrize(
    ("seen", "code"),
    [
        ([reveal("E")], "out_of_turn"),
        ([DUEL, reveal("E")], "duel_open"),
        ([DUEL, grab("S"), reveal("E")], "choice_open"),
        ([DUEL, grab("S"), {"type": "choice", "next": "S"}], "bad_choice"),
        ([{"type": "choice", "next": "S"}], "nothing_to_choose"),
        ([grab("N")], "nothing_to_grab"),
        ([DUEL, grab("E"), grab("W")], "nothing_to_grab"),
        ([DUEL, recount("N", N=3, E=3, S=3, W=3), grab("W")], "nothing_to_grab"),
        ([DUEL, grab("E", wrong_hand=True)], "no_wrong_hand"),
        ([DUEL, {"type": "duel", "winner": "E"}], "engine_event"),
        ([start("NS")], "engine_event"),
        ([DUEL, grab("E"), {"type": "retract", "to": 3}], "bad_retract"),
        ([{"type": "retract", "to": 0}], "bad_retract"),
        ([{"type": "retract", "to": 2}], "bad_retract"),
        ([recount("N", N=0, E=3, S=3, W=3)], "empty_stack"),
        ([recount("N", N=1, E=3, S=3)], "missing_seat"),
        ([recount("N", N=120, E=3, S=3, W=3)], "too_many_cards"),
        ([WON, reveal("N")], "game_over"),
        ([result(cards_left={"N": 1, "E": 2, "S": 3, "W": 4})], "one_winner"),
        ([result("time", cards_left={"N": 0, "E": 0, "S": 3, "W": 4})], "one_winner"),
        ([result(places={"N": 1, "E": 1, "S": 3, "W": 4})], "one_winner"),
        ([result(places={"N": 1, "E": 2, "S": 2, "W": 3})], "bad_places"),
        ([{**WON, "cards_left": {}}], "ambiguous_result"),
        ([result()], "empty_result"),
        ([result(cards_left={"N": 0, "E": True, "S": 3, "W": 4})], "bad_event"),
        ([result(cards_left={"N": 0, "E": -1, "S": 3, "W": 4})], "bad_event"),
        ([{**WON, "note": "free text"}], "bad_event"),
        ([{"type": "reveal", "seat": "N"}], "bad_event"),
        ([reveal("N", "left", "left")], "bad_event"),
    ],
)
def test_what_cannot_happen_is_refused_by_name(seen, code):
    with pytest.raises(Refusal) as refused:
        after("NESW", *seen)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ([], "the log is empty"),
        ([reveal("N")], "line 1: a log has one start event, and it comes first"),
        ([start("NE")], "line 1: two players sit opposite each other"),
        ([start("NS", "E")], "line 1: nobody sits at E"),
        ([{**start("NS"), "format": 2}], "line 1: this is log format 2; only format 1 is known"),
        ([start("NESW", "E"), reveal("W")], "line 2: it is E's turn to reveal, not W's"),
        ([start("NESW"), DUEL, grab("E")], "line 3: the log ends on a grab, without its verdict"),
        (
            [start("NESW"), DUEL, grab("E"), {"type": "duel", "winner": "W"}],
            "line 4: the grab must be followed by a duel won by E",
        ),
        (
            [start("NESW"), DUEL, {"type": "duel", "winner": "W"}],
            "line 3: a duel or a penalty can only follow a grab",
        ),
    ],
)
def test_an_illegal_log_gives_its_line_and_the_reason(log, message):
    with pytest.raises(Refusal) as refused:
        replay(log)
    assert str(refused.value) == message


def test_blank_lines_count_as_lines_but_not_as_events():
    with pytest.raises(Refusal, match="line 4: there is no event 2"):
        replay_text(f'\r\n{json.dumps(start("NS"))}\r\n\r\n{{"type": "retract", "to": 2}}')


def test_the_stand_in_deck_has_every_pattern_and_dead_colour_evenly():
    red = [card for card in stand_in_deck(4) if card.grip == Colour.RED]
    assert [len(stand_in_deck(players)) for players in (2, 3, 4)] == [64, 96, 128]
    assert list(Counter(card.live for card in red).values()) == [4] * 8
    bullets = Counter(colour for card in red for colour in (card.left, card.across, card.right))
    assert bullets == {"red": 48, "yellow": 16, "green": 16, "blue": 16}


def test_the_story_names_the_players():
    steps = replay_text((GAMES / "worked-example-3.jsonl").read_text(encoding="utf-8"))
    assert [str(sentence) for _, sentence in tell(steps, steps[0].play.state.players)][1:] == [
        "Δανάη reveals (31 left) and hits Γιάννης.",
        "Γιάννης reveals (31 left) and hits Δανάη.",
        "Δανάη grabs, but there is no duel: penalty (32 left).",
        "Κώστας reveals (31 left). Duel: Γιάννης / Δανάη!",
        "Δανάη wins the duel (31 left).",
    ]


def test_the_turn_table_has_8_18_and_46_situations():
    assert [len(turn_table(usual_seats(players))) for players in (2, 3, 4)] == [8, 18, 46]


def test_figures_leave_out_what_was_undone():
    played = standing_steps(replay_text((GAMES / "undo-and-recount.jsonl").read_text()))
    assert [figures_of(seat, played) for seat in "NES"] == [
        Figures(1, 0, 0, 0),
        Figures(0, 1, 0, 0),
        Figures(0, 1, 1, 0),
    ]


def test_a_game_whose_log_is_full_can_still_be_finished_and_corrected(monkeypatch):
    monkeypatch.setattr("gameplay.rules.play.MAX_EVENTS", 4)
    monkeypatch.setattr("gameplay.rules.play.MAX_LOG", 7)
    full = [start("NS"), *[reveal("N")] * 3]
    ending = {"type": "result", "reason": "time", "cards_left": {"N": 1, "S": 2}}
    taken_back = [*full, ending, {"type": "retract", "to": 4}]
    assert replay([*taken_back, ending])[-1].play.state.finished
    for log in ([*full, reveal("N")], [*full, ending, ending, {"type": "retract", "to": 4}]):
        with pytest.raises(Refusal, match="at most 4 events"):
            replay(log)
