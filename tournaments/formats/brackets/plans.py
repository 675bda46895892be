"""The plan of a knock-out or a double elimination, for any number of players."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from tournaments.formats.snake import snake


@dataclass(frozen=True)
class Seed:
    number: int


@dataclass(frozen=True)
class Rank:
    """Whoever comes `rank`-th at an earlier table."""

    key: str
    rank: int


Source = Seed | Rank


class Side(StrEnum):
    UPPER = "upper"
    LOWER = "lower"
    FINAL = "final"
    RESET = "reset"  # a second final, played only if the lower bracket's player wins the first
    CONSOLATION = "consolation"  # for the places just behind the finalists


@dataclass(frozen=True)
class Node:
    """One table. Stored matches refer to its key, so a plan's keys and sources must never change."""

    key: str
    side: Side
    round: int
    sources: tuple[Source, ...]
    advance: int  # how many win here; a table with no more players than that is not played
    table: int = 0


Plan = tuple[Node, ...]  # Every table comes after the tables that feed it.


@lru_cache(maxsize=32)
def knockout(players: int, table_size: int, advance: int, third_place: bool = False) -> Plan:
    rounds = _upper_rounds(players, table_size, advance)
    (last,) = rounds.pop()
    nodes = [node for tables in rounds for node in tables]
    nodes.append(replace(last, key="final", side=Side.FINAL, advance=1))
    if third_place and rounds:
        nodes.append(Node("consolation", Side.CONSOLATION, last.round, _losers(rounds[-1]), 1))
    return _remove_unplayed_tables(nodes)


@lru_cache(maxsize=32)
def double_elimination(players: int, table_size: int, reset: bool = False) -> Plan:
    """Plan a double elimination. Half of each table goes on; the rest drop to the lower bracket, or from it are out."""
    advance = table_size // 2
    upper = _upper_rounds(players, table_size, advance)
    lower: list[list[Node]] = []

    def add_lower(tables: Iterable[tuple[Source, ...]]) -> None:
        number = len(lower) + 1
        numbered = enumerate(tables, start=1)
        lower.append([Node(f"L{number}.{at}", Side.LOWER, number + 1, sources, advance) for at, sources in numbered])

    for wave, tables in enumerate(upper):
        if wave:
            add_lower(_winners([kept]) + _dropping_to(tables, at, wave) for at, kept in enumerate(lower[-1]))
            if len(tables) > 1:
                add_lower(map(_winners, snake(lower[-1], len(tables) // 2)))
        elif len(tables) > 1:
            add_lower(_first_losers(tables))
    challengers = _winners(lower[-1]) if lower else _losers(upper[-1])
    final = Node("final", Side.FINAL, len(lower) + 2, _winners(upper[-1]) + challengers, 1)
    nodes = [*(node for tables in upper + lower for node in tables), final]
    if reset:
        nodes.append(Node("reset", Side.RESET, final.round + 1, (Rank("final", 1), Rank("final", 2)), 1))
    return _remove_unplayed_tables(nodes)


def _upper_rounds(players: int, table_size: int, advance: int) -> list[list[Node]]:
    """Build the upper bracket's rounds, down to one table. Table n holds seed n, as long as the favourites win."""
    merging, tables = table_size // advance, 1
    while tables * table_size < players:
        tables *= merging
    feeds = _seeded_tables(players, tables)
    rounds: list[list[Node]] = []
    while True:
        number = len(rounds) + 1
        numbered = enumerate(feeds, start=1)
        rounds.append([Node(f"U{number}.{at}", Side.UPPER, number, sources, advance) for at, sources in numbered])
        if len(feeds) == 1:
            return rounds
        feeds = [_winners(feeders) for feeders in snake(rounds[-1], len(feeds) // merging)]


def _seeded_tables(players: int, tables: int) -> list[tuple[Source, ...]]:
    """Deal the seeds to the first round's tables in snake order, leaving any empty seats at the best seeds' tables."""
    seeds: list[Seed | None] = [Seed(number) for number in range(1, players + 1)]
    full_rows, rest = divmod(players, tables)
    if rest and full_rows % 2 == 0:
        seeds[players - rest : players - rest] = [None] * (tables - rest)
    return [tuple(seed for seed in table if seed) for table in snake(seeds, tables)]


def _winners(tables: Sequence[Node]) -> tuple[Source, ...]:
    return tuple(Rank(node.key, rank) for node in tables for rank in range(1, node.advance + 1))


def _losers(tables: Sequence[Node]) -> tuple[Source, ...]:
    return tuple(Rank(node.key, node.advance + rank) for node in tables for rank in range(1, node.advance + 1))


def _first_losers(tables: Sequence[Node]) -> list[tuple[Source, ...]]:
    """Build the first lower round from neighbouring tables' losers. A table's second loser goes to the other half."""
    pairs = snake(tables, len(tables) // 2)
    advance = tables[0].advance
    return [
        tuple(
            Rank(node.key, advance + 1 + shift)
            for shift in range(advance)
            for node in pairs[at ^ shift if len(pairs) > 1 else at]
        )
        for at in range(len(pairs))
    ]


def _dropping_to(tables: Sequence[Node], at: int, wave: int) -> tuple[Source, ...]:
    """Return who drops to lower table `at`. Each wave lands far from those whom it beat, and from the wave before.

    In snake numbering a table's place in the tree is the Gray code of its index, with the lowest bit
    for the half of the bracket and the next for the quarter.
    """
    by_place = {index ^ (index >> 1): node for index, node in enumerate(tables)}
    place = at ^ (at >> 1) ^ (0b00, 0b01, 0b10, 0b11)[wave % 4]
    advance, far = tables[0].advance, len(tables) // 2
    return tuple(
        Rank(by_place[(place ^ shift * far) % len(tables)].key, advance + 1 + shift) for shift in range(advance)
    )


def _remove_unplayed_tables(nodes: Iterable[Node]) -> Plan:
    """Remove the tables that the field is too small for, and send their players straight on."""
    replacements: dict[Source, Source] = {}
    kept = []
    for node in nodes:
        given = (source if isinstance(source, Seed) else replacements.get(source) for source in node.sources)
        sources = tuple(source for source in given if source)
        played = len(sources) > node.advance
        for rank, source in enumerate(sources, start=1):
            replacements[Rank(node.key, rank)] = Rank(node.key, rank) if played else source
        if played:
            kept.append(replace(node, sources=sources))
    rounds = {old: new for new, old in enumerate(sorted({node.round for node in kept}), start=1)}
    tables: Counter[int] = Counter()
    plan = []
    for node in sorted(kept, key=lambda node: node.round):
        tables[node.round] += 1
        plan.append(replace(node, round=rounds[node.round], table=tables[node.round]))
    return tuple(plan)
