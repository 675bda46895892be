"""A stored schedule's terms are a digest over entry ids. So a file only says whether they hold."""

from fractions import Fraction

from tournaments.formats.draw_input import DrawInput, Schedule
from tournaments.formats.history import present
from tournaments.formats.schedules import inputs_hash
from tournaments.models import Stage, Tournament
from tournaments.queries.progress import progress_of
from tournaments.queries.stages import constraints_of, members, schedule_of


def current_inputs_hash(stage: Stage, tournament: Tournament) -> str:
    """Those on which the next round would be drawn; none if the schedule seats somebody who is not due."""
    progress, entries = progress_of(tournament), tournament.entries.all()
    seeds, number = members(stage, tournament), progress.next_number
    due = {entry.pk for entry in entries if entry.plays_in(number) and number not in entry.byes}.intersection(seeds)
    ahead = schedule_of(stage).rounds[progress.played_in(stage) :]
    if not all(seating.tables and due.issuperset(present(seating)) for seating in ahead):
        return ""
    points = dict.fromkeys(due, Fraction())
    return inputs_hash(DrawInput(stage.rules, seeds, points, (), (), 0, constraints_of(tournament), Schedule(), 0))
