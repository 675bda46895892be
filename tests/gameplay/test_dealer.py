import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.fairness import FAR, NEAR, simulate
from gameplay.rules.cards import Card, Colour, stand_in_deck
from gameplay.rules.events import Choice, Ending, Grab, Recount, Result, Reveal, Start
from gameplay.rules.online import timing
from gameplay.rules.online.deal import Deal, Phase, SeatState
from gameplay.rules.online.dealer import Dealer
from gameplay.rules.online.timing import Sighting
from gameplay.rules.online.view import public_view
from gameplay.rules.play import advance, observe
from gameplay.rules.seats import Seat, usual_seats

N, E, S, W = Seat


def table(*bots, seed=0):
    seats = usual_seats(len(bots))
    play = advance(None, Start(1, dict.fromkeys(seats, ""), N))
    dealer = Dealer(
        Deal({seat: SeatState(bot=bot) for seat, bot in zip(seats, bots, strict=True)}), play, 0, Random(seed)
    )
    dealer.start()
    return wait(dealer)


def wait(dealer):
    dealer.now = dealer.deal.due
    dealer.keep_time()
    return dealer


def dealt(live, players=4):
    """People only, and N has just revealed a card with these live bullets."""
    dealer = table(*[0] * players)
    dealer.deal.seats[N].pile[0] = next(at for at, card in enumerate(stand_in_deck(players)) if card.live == live)
    dealer.reveal(N)
    return dealer


def grab(dealer, seat, claimed, arrives, seen=0, wrong_hand=False):
    start, card = dealer.deal.dealt_at, dealer.deal.card_seq
    dealer.now = start + arrives
    dealer.grab(seat, card, claimed, Sighting(card, start + seen), wrong_hand=wrong_hand)
    dealer.keep_time()


@pytest.mark.parametrize("busy", [0, 300])
def test_equal_players_20_and_200_ms_away_win_equally_where_the_first_packet_would_not(busy):
    tally = simulate({NEAR: 20, FAR: 200}, 6000, seed=1, busy=busy)
    assert 0.48 < tally.near_wins / tally.duels < 0.52
    assert tally.near_first / tally.duels > 0.9


def test_the_shorter_reaction_wins_although_it_arrives_later():
    dealer = dealt(("left", "across"))
    grab(dealer, E, 500, arrives=540, seen=40)
    grab(dealer, S, 450, arrives=850, seen=400)
    assert wait(dealer).seen[-1] == Grab(S)


@pytest.mark.parametrize(("seen", "believed"), [(40, 1380), (400, 1020), (1490, 600)])
def test_a_claim_is_bounded_by_what_the_server_saw(seen, believed):
    dealer = dealt(("left", "across"))
    grab(dealer, E, 1, arrives=1500, seen=seen)
    assert dealer.deal.seats[E].reaction == believed


def test_a_card_closes_once_no_quicker_grab_can_come():
    dealer = dealt(("left", "across"), players=2)
    dealer.see(S, Sighting(dealer.deal.card_seq, dealer.deal.dealt_at + 40))
    grab(dealer, N, 500, arrives=540, seen=40)
    assert dealer.deal.due == dealer.deal.dealt_at + 500 + 40 + timing.JITTER
    grab(dealer, S, 520, arrives=560, seen=40)
    assert dealer.seen[-1] == Grab(N)


def test_a_card_with_no_duel_stays_open_for_a_mistake_and_then_goes_under_the_stack():
    dealer = dealt(())
    dealer.reveal(N)
    grab(dealer, W, 1150, arrives=1550, seen=400)
    assert (wait(dealer).state.stacks[W], dealer.deal.seats[W].pile[-1]) == (33, dealer.deal.card)
    assert [type(event) for event in dealer.seen] == [Reveal, Grab]


@pytest.mark.parametrize(("players", "verdict"), [(2, "penalty"), (4, "duel")])
def test_the_wrong_hand_counts_only_with_two_players(players, verdict):
    dealer = dealt(("left", "across"), players)
    grab(dealer, S, 400, arrives=420, wrong_hand=True)
    assert wait(dealer).deal.verdict["type"] == verdict


def test_only_the_revealer_chooses_and_a_choice_times_out():
    dealer = dealt(("left", "across"))
    grab(dealer, W, 400, arrives=420)
    assert wait(wait(dealer)).deal.phase == Phase.CHOICE
    dealer.choose(E, E), dealer.choose(N, W)
    assert (dealer.deal.phase, wait(dealer).seen[-1]) in [(Phase.CHOICE, Choice(seat)) for seat in (E, S)]


def test_a_table_plays_on_without_one_player_waits_for_all_and_takes_them_back():
    dealer = table(0, 0, 2)
    while dealer.deal.due:
        wait(dealer)
    assert dealer.deal.phase == Phase.PAUSED
    while dealer.deal.phase != Phase.OVER:
        dealer.hear(N)
        wait(dealer)
    assert dealer.state.finished


def test_play_goes_on_from_whatever_a_referee_logs():
    dealer = dealt(("left", "across"))
    recounted, _ = observe(dealer.play, [Recount(dict.fromkeys(Seat, 5), W)])
    dealer = wait(wait(Dealer(dealer.deal, recounted, 0, Random(0))))
    assert dealer.seen[0].seat == W
    ended, _ = observe(dealer.play, [Result(Ending.TIME, dict.fromkeys(Seat, 5))])
    assert Dealer(dealer.deal, ended, 0, Random(0)).deal.phase == Phase.OVER


@given(st.lists(st.integers(1, 3), min_size=2, max_size=4), st.integers(0, 10**6))
def test_bots_finish_a_legal_game_from_a_stored_deal_and_piles_match_stacks(bots, seed):
    dealer = table(*bots, seed=seed)
    assert sorted(card for seat_state in dealer.deal.seats.values() for card in seat_state.pile) == list(
        range(32 * len(bots))
    )
    while dealer.deal.due:
        if dealer.deal.seq % 20 == 0:
            dealer.deal = Deal.from_json(json.loads(json.dumps(dealer.deal.to_json())))
        wait(dealer)
        assert {seat: len(seat_state.pile) for seat, seat_state in dealer.deal.seats.items()} == dealer.state.stacks
    assert dealer.state.finished


def test_a_stronger_bot_wins_more_and_every_bot_makes_mistakes():
    games = [table(1, 2, 3, seed=seed) for seed in range(40)]
    penalised = set()
    for dealer in games:
        while dealer.deal.due:
            penalised.add((wait(dealer).deal.verdict or {}).get("seat"))
    left = [sum(dealer.state.stacks[seat] for dealer in games) for seat in (N, E, S)]
    assert (left == sorted(left, reverse=True), penalised) == (True, {None, N, E, S})


def test_what_a_client_sees_does_not_depend_on_the_piles_or_on_a_grab_to_come():
    one, other = dealt(("left", "across")), dealt(("left", "across"))
    for seat_state in other.deal.seats.values():
        seat_state.pile.reverse()
    grab(other, E, 300, arrives=320)
    assert public_view(one.deal) == public_view(other.deal)
    assert Card(*map(Colour, public_view(one.deal)["card"]["card"].values())).live == ("left", "across")


def test_a_game_that_fills_its_log_stops(monkeypatch):
    monkeypatch.setattr("gameplay.rules.online.dealer.MAX_EVENTS", 30)
    dealer = table(1, 1)
    while dealer.deal.due:
        wait(dealer)
    assert (dealer.deal.phase, dealer.state.finished, dealer.play.seq < 30) == (Phase.OVER, False, True)
