"""Reads a game's log from an imported file, and checks it by replaying it through the rules engine."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial

from gameplay.rules.codec import Json, Snapshot, event_to_json, state_to_json
from gameplay.rules.log import replay
from gameplay.rules.play import MAX_LOG
from tournaments.exchange.archive.ids import NewIds
from tournaments.exchange.archive.readers import free, inside, keyed, many, moment


@dataclass(frozen=True)
class Log:
    events: list[tuple[Json, str, datetime]]  # Each event as the store would write it, its author and its time.
    snapshot: Snapshot

    @property
    def start(self) -> Json:
        return self.events[0][0]


def read_log(ids: NewIds, value: object) -> Log:
    events = many(partial(_event, ids), 1, MAX_LOG)(value)
    steps = replay(events)
    logged = [(event_to_json(step.event), event["by"], event["at"]) for step, event in zip(steps, events, strict=True)]
    return Log(logged, state_to_json(steps[-1].play.state))


def _event(ids: NewIds, value: object) -> Json:
    event = keyed(free, players=keyed(ids.anybody), by=ids.anybody)(value)
    return {"by": "", **event, "at": inside("at", moment, event.get("at"))}
