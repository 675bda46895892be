"""Builds designs: schedules with no repeat and only full tables.

They come from algebra, because search alone does not find the tight ones.
"""

from collections.abc import Iterator
from itertools import chain, islice

from tournaments.formats.mixer.bases import BASES
from tournaments.formats.mixer.field import Round
from tournaments.formats.mixer.galois import GaloisField, galois_field


def design(players: int, size: int, limit: int) -> list[Round]:
    """Return the longest design known, cut off at `limit` rounds. The players must fill their tables."""
    if size == 2:
        return list(islice(_circle(players), limit))
    best: list[Round] = []
    for construction in (_stored, _three_rows_and_one, _two_rows_and_one, _three_rows, _transversal):
        if len(best) < min(limit, (players - 1) // (size - 1)):
            best = max(best, list(islice(construction(players, size), limit)), key=len)
    return best


def _circle(players: int) -> Iterator[Round]:
    """Yield the rounds of the circle method, in which one player stays put while the others rotate."""
    hub = players - 1
    for turn in range(hub):
        yield [[hub, turn], *([(turn + step) % hub, (turn - step) % hub] for step in range(1, players // 2))]


def _stored(players: int, size: int) -> Iterator[Round]:
    if base := BASES.get((players, size)):
        turning = players - base.fixed
        for turn in range(base.row):
            moved = [p - p % base.row + (p + turn) % base.row if p < turning else p for p in range(players)]
            yield from ([[moved[p] for p in table] for table in tables] for tables in base.tables())


def _three_rows_and_one(players: int, size: int) -> Iterator[Round]:
    """Moore's design for 3q + 1 players at fours, q = 4t + 1: everyone meets everyone."""
    q, t = players // 3, players // 12
    if size == 4 and players % 12 == 4 and (field := galois_field(q)):
        power = field.powers()
        base = [
            [(row + side % 2) % 3 * q + power[i + side * t] for side in range(4)] for row in range(3) for i in range(t)
        ]
        yield from _translates([[0, q, 2 * q, 3 * q], *base], field, players)


def _two_rows_and_one(players: int, size: int) -> Iterator[Round]:
    """Ray-Chaudhuri and Wilson's design for 2q + 1 players at threes, q = 6t + 1: everyone meets everyone."""
    q, t = players // 2, players // 12
    if size == 3 and players % 12 == 3 and (field := galois_field(q)):
        power = field.powers() * 2
        m = next(m for m in range(q) if field.add(power[m], power[m]) == field.add(power[t], 1))
        starts = [i + 2 * t * third for i in range(t) for third in range(3)]
        across = [[power[i], power[i + t], q + power[i + m]] for i in starts]
        within = [[q + power[i + m + t + 2 * t * third] for third in range(3)] for i in range(t)]
        yield from _translates([[0, q, 2 * q], *across, *within], field, players)


def _three_rows(players: int, size: int) -> Iterator[Round]:
    """Ray-Chaudhuri and Wilson's design for 3q players at threes, q = 6t + 1: everyone meets everyone."""
    q, t = players // 3, players // 18
    if size == 3 and players % 18 == 3 and (field := galois_field(q)):
        power = field.powers() * 2
        within = [[row * q + power[i + 2 * t * j] for j in range(3)] for row in range(3) for i in range(t)]
        across = [[row * q + power[i + 2 * t * row] for row in range(3)] for i in range(6 * t)]
        base = [[0, q, 2 * q], *within, *(table for i, table in enumerate(across) if i // t % 2)]
        yield from _translates(base, field, players)
        for table in (table for i, table in enumerate(across) if not i // t % 2):
            yield list(chain.from_iterable(_translates([table], field, players)))


def _translates(base: Round, field: GaloisField, players: int) -> Iterator[Round]:
    """Add each element in turn to every row of players. A player beyond the rows stays put."""
    q = field.order
    for shift in range(q):
        moved = [p - p % q + field.add(p % q, shift) for p in range(players - players % q)] + [players - 1]
        yield [[moved[p] for p in table] for table in base]


def _transversal(players: int, size: int) -> Iterator[Round]:
    """Build a design with one row of players for each seat. Tables run across the rows, and afterwards within them."""
    q = players // size
    return chain(_across_rows(q, size), _within_rows(q, size))


def _across_rows(q: int, size: int) -> Iterator[Round]:
    """In round r, table x seats player x + i·r of row i."""
    field = galois_field(q)
    if field and q >= size:
        power = field.powers()
        slopes = ([0, *(power[(r + i) % (q - 1)] for i in range(size - 1))] for r in range(q - 1))
        for shifts in chain([[0] * size], slopes):
            yield [[i * q + field.add(x, shift) for i, shift in enumerate(shifts)] for x in range(q)]
    else:
        # Modulo q, rows d apart fall back into step after q / d rounds if d divides q.
        for r in range(max(min(q // d for d in range(1, size) if q % d == 0), 1)):
            yield [[i * q + (x + i * r) % q for i in range(size)] for x in range(q)]


def _within_rows(q: int, size: int) -> Iterator[Round]:
    if q % size != 0:
        return
    for tables in design(q, size, limit=q):
        yield [[row * q + p for p in table] for row in range(size) for table in tables]
