"""Replaying a whole log."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from gameplay.rules.codec import event_from_json
from gameplay.rules.events import Event
from gameplay.rules.play import Play, advance
from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _


@dataclass(frozen=True)
class Step:
    event: Event
    play: Play  # after the event


def replay(events: Iterable[object]) -> list[Step]:
    """Replay events given as JSON values."""
    return _replay(enumerate(events, start=1))


def replay_text(text: str) -> list[Step]:
    """Replay JSON Lines. Blank lines are passed over, but count in the line number of a refusal."""
    lines = enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), start=1)
    return _replay((number, _parse_line(number, line)) for number, line in lines if line.strip())


def _replay(lines: Iterable[tuple[int, object]]) -> list[Step]:
    steps: list[Step] = []
    for number, data in lines:
        try:
            event = event_from_json(data)
            steps.append(Step(event, advance(steps[-1].play if steps else None, event)))
        except Refusal as refusal:
            raise _with_line_number(number, refusal) from None
    if not steps:
        raise Refusal("empty_log", _("the log is empty"))
    if steps[-1].play.state.verdict:
        raise _with_line_number(number, Refusal("wrong_verdict", _("the log ends on a grab, without its verdict")))
    return steps


def _parse_line(number: int, line: str) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        raise _with_line_number(number, Refusal("bad_json", _("this is not one JSON object on one line"))) from None


def _with_line_number(number: int, refusal: Refusal) -> Refusal:
    return Refusal(refusal.code, _("line %(line)s: %(reason)s"), line=number, reason=refusal.sentence)
