"""Turn order as a lookup table. It does not depend on the stacks, so a browser can walk it and count cards."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from gameplay.rules.codec import Json, event_to_json
from gameplay.rules.events import FORMAT, Choice, Grab, Observation, Reveal, Start
from gameplay.rules.play import Play, observe
from gameplay.rules.seats import DIRECTIONS, Seat
from gameplay.rules.state import State
from gameplay.rules.turns import begin


def turn_table(seats: tuple[Seat, ...]) -> list[Json]:
    """List every situation that can arise at a table with these seats, and the moves that each allows.

    A move gives the index of the next situation, the change to the mover's stack, and the events to log: what was seen,
    then any verdict.
    """
    states = [begin(Start(FORMAT, dict.fromkeys(seats, ""), first)) for first in seats]
    table = []
    for state in states:  # grows as new situations are found
        moves = []
        for seen in _possible_moves(state):
            play, events = observe(Play(1, state), [seen])
            after = replace(play.state, stacks=state.stacks)
            if after not in states:
                states.append(after)
            change = sum(play.state.stacks.values()) - sum(state.stacks.values())
            moves.append({"to": states.index(after), "change": change, "events": list(map(event_to_json, events))})
        situation = {"next": state.next, "revealer": state.revealer, "duel": state.duel, "choice": state.choice}
        table.append({**situation, "moves": moves})
    return table


def _possible_moves(state: State) -> Iterator[Observation]:
    """Yield every reveal, grab and choice that can come next. Cards with the fewest live bullets come first."""
    if state.next:
        yield from (Reveal(state.next, live=live) for count in range(4) for live in combinations(DIRECTIONS, count))
    if state.revealer:
        hands = (False, True) if len(state.players) == 2 else (False,)
        yield from (Grab(seat, wrong_hand) for seat in state.players for wrong_hand in hands)
    yield from map(Choice, state.choice)
