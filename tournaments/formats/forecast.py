"""How many tables and minutes a tournament's stages will take."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tournaments.formats.registry import spec_of
from tournaments.formats.rules import Rules

GAME_MINUTES, CHANGEOVER_MINUTES = 10, 5


@dataclass(frozen=True)
class Forecast:
    rules: Rules
    players: int
    tables: tuple[int, ...]  # in each round
    minutes: int

    @property
    def most_tables(self) -> int:
        return max(self.tables, default=0)


def forecast(
    stages: Sequence[Rules], players: int, tables_in_room: int | None = None, round_minutes: int | None = None
) -> Iterator[Forecast]:
    """Estimate each stage's tables and minutes. Where results decide the number of games, this is an upper bound."""
    for rules in stages:
        players = min(players, rules.players or players)
        tables = spec_of(rules.format).tables_by_round(rules, players) if players > 1 else ()
        if rules.minutes:  # Open play uses the tables that there are, and the other players wait.
            tables = tuple(min(count, tables_in_room or count) for count in tables)
        waves = sum(-(-count // (tables_in_room or count)) for count in tables)
        yield Forecast(
            rules,
            players,
            tables,
            rules.minutes or waves * ((round_minutes or GAME_MINUTES * rules.games) + CHANGEOVER_MINUTES),
        )
