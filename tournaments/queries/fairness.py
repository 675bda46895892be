"""What a draw had to give up."""

from gameplay.rules.codec import Json
from tournaments.formats.review import review
from tournaments.formats.seating import Seating
from tournaments.models import Round
from tournaments.queries.records import history_before, points_in, seatings
from tournaments.queries.standings import number


def fairness_of(round_: Round) -> Json:
    (seating,) = seatings(round_.slots.all()) or [Seating(())]
    points = points_in(
        round_.stage, round_.tournament, [entry for table in seating.tables for entry in table]
    )
    found = review(seating, history_before(round_), points, round_.stage.table_size)
    return {**vars(found), "spread": number(found.spread)}
