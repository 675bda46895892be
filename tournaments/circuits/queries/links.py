"""Suggestions that two rows are one person, and the organiser's answers to them.

Only public names are compared. So nobody can find a hidden name by entering a guess in a league of their own.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations

from tournaments.circuits.queries.people import public_name_key
from tournaments.circuits.queries.ranking import Ranking, Row
from tournaments.models import Circuit


@dataclass(frozen=True)
class Suggestion:
    one: Row
    other: Row


@dataclass(frozen=True)
class Answer:
    id: str
    same: bool
    rows: list[Row]  # One, if the link has joined them.


def suggestions_of(circuit: Circuit, ranking: Ranking) -> list[Suggestion]:
    answered = {frozenset(row.id for row in answer.rows) for answer in answers_of(circuit, ranking)}
    namesakes = defaultdict(list)
    for row in ranking.rows:
        if not row.erased:
            namesakes[public_name_key(row.records[0])].append(row)
    return [
        Suggestion(one, other)
        for rows in namesakes.values()
        for one, other in combinations(rows, 2)
        if frozenset((one.id, other.id)) not in answered and _could_be_one(one, other)
    ]


def _could_be_one(one: Row, other: Row) -> bool:
    records = [*one.records, *other.records]
    accounts = {record.account_id for record in records} - {None}
    return len(accounts) < 2 and len({record.league_id for record in records}) == len(records)


def answers_of(circuit: Circuit, ranking: Ranking) -> list[Answer]:
    """Return the answers about players who are in the ranking.

    "Two people" is left out once their names differ, since it would tell what one of them was called before.
    """
    row_of, answers = ranking.rows_by_record(), []
    for link in circuit.links.all():
        one, other = row_of.get(link.one_id), row_of.get(link.other_id)
        if one and other and public_name_key(one.records[0]) == public_name_key(other.records[0]):
            answers.append(Answer(link.pk, link.same, [one] if one is other else [one, other]))
    return answers
