"""The compromises that a draw had to make, and whether a draft still fits the players."""

from gameplay.rules.codec import Json
from tournaments.formats.review import review
from tournaments.formats.seating import Constraints, Seating
from tournaments.models import Round
from tournaments.queries.results import history_before, points_in, seatings
from tournaments.queries.stages import constraints_of, due_in, opens_stage, seeds_for
from tournaments.queries.standings import number


def fairness_of(round_: Round, *, with_spread: bool = True) -> Json:
    """Review a round's draw.

    `with_spread=False` skips the spread of points at a table, which is by far the slowest part.
    """
    stage, tournament = round_.stage, round_.tournament
    (seating,) = seatings(round_.slots.all()) or [Seating(())]
    seated = [entry for table in seating.tables for entry in table]
    points = points_in(stage, tournament, seated) if with_spread and stage.spec.draws_by_points else {}
    constraints = constraints_of(tournament)
    found = review(seating, history_before(round_), points, stage.table_size, Constraints(constraints.apart))
    tables = round_.slots.filter(entry__pinned_table__isnull=False, match__isnull=False)
    misplaced = [entry for entry, at in tables.values_list("entry", "match__at_table") if at != constraints.pins[entry]]
    return {**vars(found), "spread": number(found.spread), "misplaced": misplaced}


def outdated_entries(draft: Round) -> list[str]:
    """Return the entries that are in a draft but no longer due to play, or due but not in it."""
    stage, seeds = draft.stage, seeds_for(draft)
    due = {entry.pk for entry in due_in(draft, seeds)}
    placed = set(draft.slots.values_list("entry_id", flat=True))
    if stage.is_bracket or (stage.spec.until_all_have_met and placed <= due):
        # Not everybody has a table in every round, so it is the stage's players that are compared.
        return sorted(set(seeds) ^ set(stage.seeds)) if opens_stage(draft) else []
    awarded = draft.slots.filter(match__isnull=False).values_list("entry_id", "entry__byes")
    return sorted((due ^ placed) | {entry for entry, byes in awarded if draft.number in byes})


def drawn_before_a_correction(draft: Round) -> bool:
    corrections = draft.tournament.audit.filter(action__in=("corrected", "adjusted"), at__gt=draft.queued_at)
    return corrections.exists()
