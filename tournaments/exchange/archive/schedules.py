"""Recomputes the inputs hash of a stored schedule.

The hash covers entry ids, which change on import. So a file says only whether the schedule was still valid.
"""

from fractions import Fraction

from tournaments.formats.draw_input import DrawInput, Schedule
from tournaments.formats.history import present
from tournaments.formats.schedules import inputs_hash
from tournaments.models import Stage, Tournament
from tournaments.queries.progress import progress_of
from tournaments.queries.stages import constraints_of, members, schedule_of


def current_inputs_hash(stage: Stage, tournament: Tournament) -> str:
    """Return the hash of the next draw's inputs, or "" if the schedule seats somebody who is not due to play."""
    progress, entries = progress_of(tournament), tournament.entries.all()
    seeds, number = members(stage, tournament), progress.next_number
    due = {entry.pk for entry in entries if entry.plays_in(number) and number not in entry.byes}.intersection(seeds)
    ahead = schedule_of(stage).rounds[progress.played_in(stage) :]
    if not all(seating.tables and due.issuperset(present(seating)) for seating in ahead):
        return ""
    points = dict.fromkeys(due, Fraction())
    return inputs_hash(DrawInput(stage.rules, seeds, points, (), (), 0, constraints_of(tournament), Schedule(), 0))
