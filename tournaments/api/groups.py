"""The tasks by which the API's reference is grouped, and the rule that puts a route in one."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Group:
    name: str
    description: str
    words: str  # The words of the routes that belong here, with spaces between them.


GROUPS = [
    Group("Tournaments", "Find, create and set up a tournament.", "tournaments stages presets demo"),
    Group(
        "Entries",
        "Enter players, check them in, and follow who comes and goes.",
        "entries roster sign-up check-ins check-in-code short-names show-surnames",
    ),
    Group("Rounds", "Draw a round, change its seats and run its clock.", "rounds schedule"),
    Group("Results", "Report, log and correct games.", "games versions"),
    Group("Standings", "Read who is ahead.", "standings teams ratings results"),
    Group(
        "Referees",
        "Admit referees, answer calls and give warnings.",
        "referees referee-links divide-tables calls call warnings",
    ),
    Group("Open play", "Run a queue in place of rounds.", "queue leave-queue close-queue matches cancel"),
    Group("Online tables", "Play a game in the browser.", "tables online"),
    Group("Leagues", "Run a league and its seasons.", "leagues seasons invitations acceptances use-as-template"),
    Group("Circuits", "Rank players over several leagues, and fill a final.", "circuits leave-circuit"),
    Group("Players", "Keep the records of people, across tournaments.", "players claims account"),
    Group("Webhooks", "Have events sent to your own address.", "webhooks deliveries"),
    Group("Stream", "Choose the table that a video stream's overlay follows.", "stream"),
    Group("Export and import", "Move a tournament to another installation.", "export imports"),
]
_BY_WORD = {word: group.name for group in GROUPS for word in group.words.split()}
# A route's first word decides, unless it holds many tasks or a later word is a task of its own wherever it stands.
_HOLD_MANY_TASKS = ("tournaments", "entries", "games")
_ALWAYS_DECIDE = ("webhooks", "circuits", "leave-circuit")


def group_of(route: str) -> str:
    """Return the name of a route's group, which follows from its words. A first word that no group has is its own."""
    first, *others = re.findall(r"(?<=/)[a-z][a-z-]*", route.removeprefix("/api/v1"))
    deciding = [word for word in others if first in _HOLD_MANY_TASKS or word in _ALWAYS_DECIDE]
    word = next((word for word in reversed(deciding) if word in _BY_WORD), first)
    return _BY_WORD.get(word, word.replace("-", " ").capitalize())
