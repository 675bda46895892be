"""The round robin at tables of two: each pair that has not met gets a round in which both are free."""

from itertools import combinations, permutations
from random import Random

from tournaments.formats.mixer.field import Field, Round
from tournaments.formats.mixer.starts import templates

STEPS = 5_000  # evictions before one more round is allowed

Pair = tuple[int, int]
Opponents = dict[int, int]  # one round, in both directions


def pair_off(field: Field, seed: int, random: Random) -> list[Round]:
    pairs = [(a, b) for a, b in combinations(range(len(field)), 2) if b not in field.met[a]]
    rounds = [*_circle(field, seed), *({} for _ in field.ids)][: _fewest_rounds(pairs, field)]
    _fit_in(pairs, rounds, random)
    tables = [[[a, b] for a, b in opponents.items() if a < b] for opponents in rounds if opponents]
    return _with_byes(sorted(tables, key=len, reverse=True), field)


def _fewest_rounds(waiting: list[Pair], field: Field) -> int:
    games = [len(field) - 1 - len(met) for met in field.met]
    tables = sum(map(bool, games)) // 2
    return max(*games, -(-len(waiting) // tables))


def _circle(field: Field, seed: int) -> list[Opponents]:
    """Return the circle method's rounds without the games already played, the fullest round first."""
    rounds = []
    for tables in next(templates(field, limit=len(field.founders))).cast(field, seed):
        pairs = (pair for table in tables for pair in permutations(table, 2))
        rounds.append({one: other for one, other in pairs if other not in field.met[one]})
    return sorted(rounds, key=len, reverse=True)


def _fit_in(pairs: list[Pair], rounds: list[Opponents], random: Random) -> None:
    placed = {pair for opponents in rounds for pair in opponents.items()}
    waiting = [pair for pair in pairs if pair not in placed]
    evictions = 0
    while waiting:
        if evicted := _place(waiting.pop(), rounds, random):
            waiting.append(evicted)
            evictions += 1
            if evictions % STEPS == 0:
                rounds.append({})


def _place(pair: Pair, rounds: list[Opponents], random: Random) -> Pair | None:
    """Give the pair a round. Returns the pair that had to make way, if one did."""
    one, other = random.sample(pair, 2)
    free = [opponents for opponents in rounds if one not in opponents]
    target = next((opponents for opponents in free if other not in opponents), random.choice(free))
    if other in target:
        spare = random.choice([opponents for opponents in rounds if other not in opponents])
        chain = _chain(other, target, spare)
        if one not in chain:
            _exchange(chain, target, spare)
    evicted = target.get(other)
    target[one], target[other] = other, one
    if evicted is None:
        return None
    del target[evicted]
    return other, evicted


def _chain(player: int, first: Opponents, second: Opponents) -> list[int]:
    """List the player, their opponent in the first round, that one's opponent in the second, and so on by turns."""
    chain = [player]
    while chain[-1] in first:
        chain.append(first[chain[-1]])
        first, second = second, first
    return chain


def _exchange(chain: list[int], first: Opponents, second: Opponents) -> None:
    """Move each game of the chain to the other round."""
    from_first = {player: first.pop(player) for player in chain if player in first}
    first.update({player: second.pop(player) for player in chain if player in second})
    second.update(from_first)


def _with_byes(rounds: list[Round], field: Field) -> list[Round]:
    """Add the byes. In an odd group, a player's first round without an opponent is their bye."""
    due = {player for player, byes in enumerate(field.shorts) if not byes and len(field) % 2}
    for tables in rounds:
        idle = due.difference(*tables)
        tables.extend([player] for player in sorted(idle))
        due -= idle
    return rounds
