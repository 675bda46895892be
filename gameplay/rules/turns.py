"""One step of play: the state after an event, or the reason why it cannot happen."""

from dataclasses import replace
from typing import assert_never

from gameplay.rules.cards import STACK
from gameplay.rules.events import FORMAT, Choice, Duel, Grab, Mistake, Penalty, Recount, Result, Reveal, Start, Verdict
from gameplay.rules.places import check_seated, check_total, conclude, figures_of, places_by
from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _
from gameplay.rules.seats import SEATS, Seat, opposite, target
from gameplay.rules.state import State


def begin(start: Start) -> State:
    if start.format != FORMAT:
        message = _("this is log format %(given)s; only format %(known)s is known")
        raise Refusal("unknown_format", message, given=start.format, known=FORMAT)
    seats = [seat for seat in SEATS if seat in start.players]
    if len(seats) < 2:
        raise Refusal("bad_table", _("a game needs 2 to 4 players"))
    if len(seats) == 2 and seats[1] != opposite(seats[0]):
        raise Refusal("bad_table", _("two players sit opposite each other"))
    state = State({seat: start.players[seat] for seat in seats}, dict.fromkeys(seats, STACK), start.first)
    check_seated(state, start.first)
    return state


def apply(state: State, event: Reveal | Grab | Verdict | Choice | Recount | Result) -> State:
    if isinstance(event, Result):
        return conclude(state, event)
    if state.finished:
        raise Refusal("game_over", _("the game is over"))
    match event:
        case Reveal():
            return _reveal(state, event)
        case Grab():
            return replace(state, verdict=_verdict(state, event))
        case Duel():
            return _remove_card(State(state.players, state.stacks, next=event.winner), event.winner)
        case Penalty():
            return _penalise(state, event.seat)
        case Choice():
            return _choose(state, event.next)
        case Recount():
            return _recount(state, event)
    assert_never(event)


def _reveal(state: State, reveal: Reveal) -> State:
    _check_turn(state, reveal.seat)
    live = reveal.card.live if reveal.card else reveal.live or ()
    aimed_at = {target(reveal.seat, direction) for direction in live}
    hit = tuple(seat for seat in state.players if seat in aimed_at)
    duel = hit if len(hit) > 1 else ()
    if len(state.players) == 2 and hit and len(live) > 1:
        duel = tuple(state.players)
    if duel:
        on_turn = None
    elif hit:
        on_turn = hit[0]
    else:
        on_turn = reveal.seat
    return _remove_card(State(state.players, state.stacks, on_turn, reveal.seat, duel), reveal.seat)


def _check_turn(state: State, seat: Seat) -> None:
    check_seated(state, seat)
    if state.duel:
        raise Refusal("duel_open", _("the duel must be grabbed before the next card is revealed"))
    if state.choice:
        raise Refusal("choice_open", _("the revealer must first choose who goes next"))
    if seat != state.next:
        message = _("it is %(due)s's turn to reveal, not %(seat)s's")
        raise Refusal("out_of_turn", message, due=state.next, seat=seat)


def _remove_card(state: State, seat: Seat) -> State:
    """Take a card off a stack. An empty stack wins at once, whatever the card shows."""
    stacks = {**state.stacks, seat: state.stacks[seat] - 1}
    if stacks[seat]:
        return replace(state, stacks=stacks)
    return State(state.players, stacks, places=places_by(stacks))


def _verdict(state: State, grab: Grab) -> Verdict:
    check_seated(state, grab.seat)
    if state.revealer is None:
        raise Refusal("nothing_to_grab", _("there is no card to grab"))
    if grab.wrong_hand and len(state.players) > 2:
        raise Refusal("no_wrong_hand", _("the wrong-hand rule applies only with two players"))
    if not state.duel:
        return Penalty(grab.seat, Mistake.NO_DUEL)
    if grab.seat not in state.duel:
        return Penalty(grab.seat, Mistake.NOT_IN_DUEL)
    return Penalty(grab.seat, Mistake.WRONG_HAND) if grab.wrong_hand else Duel(grab.seat)


def _penalise(state: State, offender: Seat) -> State:
    stacks = {**state.stacks, offender: state.stacks[offender] + 1}
    if len(state.players) == 2:
        return State(state.players, stacks, opposite(offender))
    if len(state.players) == 3 and offender != state.revealer:
        (third,) = set(state.players) - {offender, state.revealer}
        return State(state.players, stacks, third)
    return State(state.players, stacks, state.next, choice=state.duel)


def _choose(state: State, seat: Seat) -> State:
    if not state.choice:
        raise Refusal("nothing_to_choose", _("there is no choice to make"))
    if seat not in state.choice:
        message = _("the revealer must choose one of %(seats)s, not %(seat)s")
        raise Refusal("bad_choice", message, seats=", ".join(state.choice), seat=seat)
    return State(state.players, state.stacks, seat)


def _recount(state: State, recount: Recount) -> State:
    check_seated(state, recount.next, *recount.cards_left)
    stacks = figures_of(list(state.players), recount.cards_left)
    check_total(state, stacks)
    if min(stacks.values()) < 1:
        raise Refusal("empty_stack", _("a recount needs at least 1 card in each stack; send a result instead"))
    return State(state.players, stacks, recount.next)
