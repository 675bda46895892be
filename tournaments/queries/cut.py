"""Who is through to the next stage, who is still in it, and who is out."""

from collections import Counter
from fractions import Fraction

from tournaments.formats.cut import Contender, CutStatus, after_stage, during_stage
from tournaments.formats.standings import Row
from tournaments.models import Entry, Slot, Tournament
from tournaments.queries.progress import TournamentProgress


def cut_statuses(tournament: Tournament, progress: TournamentProgress, rows: list[Row]) -> dict[str, CutStatus]:
    """Judge the players of the current stage, whose standings are `rows`. It is empty if no cut follows."""
    stage, following = progress.stage, progress.stage_after(progress.stage)
    if following is None or not following.players or not progress.begun or stage.is_bracket:
        return {}
    if stage.spec.has_queue and progress.in_play:  # Anybody can still play any number of games.
        return {}
    rounds_left = len(progress.in_play) + max((stage.rounds or 0) - progress.played_in(stage), 0)
    win, bye = max(points[0] for points in tournament.scale.values()), tournament.scale[stage.table_size][0]
    slots = Slot.objects.filter(round__in=progress.in_play)
    done = Counter(slots.filter(match__finished=True).values_list("entry", flat=True))
    byes = Counter(slots.filter(match=None).values_list("entry", flat=True))
    statuses = dict(tournament.entries.values_list("pk", "status"))

    def contender(row: Row) -> Contender:
        # A bye is not certain while its round is in play, since the desk can still seat the player.
        points = row.points - byes[row.entry] * bye
        most = points + win * (rounds_left - done[row.entry])
        return Contender(row.entry, points, most, active=statuses[row.entry] == Entry.Status.ACTIVE)

    contenders = [contender(row) for row in rows if statuses[row.entry] != Entry.Status.DISQUALIFIED]
    if not progress.in_play and progress.next_stage != stage:
        return after_stage(contenders, following.players)
    if stage.spec.until_all_have_met or stage.groups > 1:  # Points alone do not decide these.
        return {each.entry: "still_in" for each in contenders if each.active}
    return during_stage(contenders, following.players, Fraction(0) if stage.closed else win * rounds_left)
