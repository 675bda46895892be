"""Simulates games between equal players, for the demo and for tests."""

from collections.abc import Iterator
from random import Random

from gameplay.rules.cards import stand_in_deck
from gameplay.rules.events import Choice, Grab, Observation, Reveal
from gameplay.rules.play import Play, observe
from gameplay.rules.state import State

STRAY_GRAB = 0.05  # This is the chance, on each card, that a random player grabs it.


def simulate(state: State, random: Random) -> Iterator[Observation]:
    """Yield the events that a referee would see from `state` to the end of the game."""
    deck = stand_in_deck(len(state.players))
    while not state.finished:
        if state.choice:
            seen: Observation = Choice(random.choice(state.choice))
        elif state.revealer and random.random() < STRAY_GRAB:
            seen = Grab(random.choice(list(state.players)), wrong_hand=len(state.players) == 2)
        elif state.next:
            seen = Reveal(state.next, random.choice(deck))
        else:
            seen = Grab(random.choice(state.duel))
        yield seen
        state = observe(Play(1, state), [seen])[0].state
