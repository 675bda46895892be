"""Who reveals first at each table, as evenly as the tables allow."""

from collections.abc import Sequence


def balance(tables: Sequence[list[int]], earlier: Sequence[int]) -> None:
    """Move each table's revealer to its front. `earlier` counts each player's first reveals so far."""
    counts = list(earlier)
    tables_led: list[list[list[int]]] = [[] for _ in counts]
    for table in tables:
        _move_to_front(table, min(table, key=counts.__getitem__))
        counts[table[0]] += 1
        tables_led[table[0]].append(table)
    settled: set[int] = set()
    for most in range(max(counts), min(counts) + 1, -1):
        for player in range(len(counts)):
            if counts[player] == most and player not in settled:
                _pass_one_on(player, tables_led, counts, settled)


def _pass_one_on(giver: int, tables_led: list[list[list[int]]], counts: list[int], settled: set[int]) -> None:
    """Pass one first reveal along a chain of tables to someone who has at least two fewer.

    If there is nobody like that, mark everyone within reach as settled.
    """
    reached_at: dict[int, list[int]] = {giver: []}
    queue = [giver]
    for table in (table for player in queue for table in tables_led[player]):
        for player in table:
            if player not in reached_at and player not in settled:
                reached_at[player] = table
                queue.append(player)
                if counts[player] < counts[giver] - 1:
                    counts[giver] -= 1
                    counts[player] += 1
                    _hand_over(player, reached_at, tables_led)
                    return
    settled.update(queue)


def _hand_over(taker: int, reached_at: dict[int, list[int]], tables_led: list[list[list[int]]]) -> None:
    while table := reached_at[taker]:
        giver = table[0]
        tables_led[giver] = [other for other in tables_led[giver] if other is not table]
        tables_led[taker].append(table)
        _move_to_front(table, taker)
        taker = giver


def _move_to_front(table: list[int], player: int) -> None:
    table.remove(player)
    table.insert(0, player)
