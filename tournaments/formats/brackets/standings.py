"""Ranks a bracket's players by how far they got, then by how they did there."""

from collections.abc import Collection, Sequence

from tournaments.formats.brackets.plans import Side
from tournaments.formats.brackets.resolution import Bracket, Resolved
from tournaments.formats.scoring import Scale
from tournaments.formats.standings import Record, Row, tally

FORFEITED, ABSENT = 10, 11  # behind any place
STILL_IN = 10_000  # later than any round


def standings(bracket: Bracket, seeds: Sequence[str], disqualified: Collection[str], scale: Scale) -> list[Row]:
    """Rank the players, best first. Those who went out in the same way share a place, and are ranked by seed."""
    last_table = {slot: table for table in bracket.values() for slot in table.slots if isinstance(slot, str)}
    progress = {entry: (entry in disqualified, *_progress_key(entry, last_table[entry])) for entry in seeds}
    tallies = tally(seeds, Record([table.placing for table in bracket.values()]), scale)
    rows: list[Row] = []
    for rank, entry in enumerate(sorted(seeds, key=progress.__getitem__), start=1):
        tied = rank > 1 and progress[entry] == progress[rows[-1].entry]
        own, table = tallies[entry], last_table[entry]
        best_eligible = next((player for player in table.order if player not in disqualified), None)
        won = table.node.side in (Side.FINAL, Side.RESET) and best_eligible == entry
        place, behind_on = (rows[-1].place, "seed") if tied else (rank, None)
        rows.append(Row(entry, rank, place, own.points, own.played, own.average, {}, behind_on, can_win=won))
    return rows


def _progress_key(entry: str, table: Resolved) -> tuple[int, bool, int]:
    """Return a sort key for how far the player got, given their last table. Lower is better."""
    node = table.node
    consolation = node.side == Side.CONSOLATION
    if entry in table.players and not table.settled:
        return (-node.round if consolation else -STILL_IN), consolation, 0
    return -node.round, consolation, _place(entry, table)


def _place(entry: str, table: Resolved) -> int:
    finish = next((finish for finish in table.placing if finish.entry == entry), None)
    if finish is None:
        return table.order.index(entry) + 1 if entry in table.order else ABSENT
    if finish.forfeit:
        return FORFEITED
    if table.node.side in (Side.UPPER, Side.LOWER):
        return max(finish.place, table.node.advance + 1)  # A player who tied with one who went on is still out.
    return finish.place
