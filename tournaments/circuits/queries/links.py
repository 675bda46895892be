"""Suggestions that two rows are one person, and the organiser's answers to them.

Only public names are compared. So nobody can find a hidden name by entering a guess in a league of their own.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from tournaments.circuits.queries.members import id_in
from tournaments.circuits.queries.people import equally_hidden, names_differ, public_name_key
from tournaments.circuits.queries.ranking import Ranking, Row
from tournaments.models import Circuit, Player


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
    return [*_namesakes(circuit, ranking), *_joined_by_account(circuit, ranking)]


def _namesakes(circuit: Circuit, ranking: Ranking) -> list[Suggestion]:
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


def _joined_by_account(circuit: Circuit, ranking: Ranking) -> list[Suggestion]:
    """Ask about the different names that one account has made one row. They may be a parent's two children."""
    answered = set(map(frozenset, circuit.links.values_list("one", "other")))
    return [
        Suggestion(_part_of(circuit, row, one), _part_of(circuit, row, other))
        for row in ranking.rows
        if equally_hidden(row.records)
        for one, other in combinations(row.records, 2)
        if _share_account([one], [other]) and names_differ([one, other]) and {one.pk, other.pk} not in answered
    ]


def _share_account(some: Sequence[Player], others: Sequence[Player]) -> bool:
    return any(one.account_id and one.account_id == other.account_id for one in some for other in others)


def _part_of(circuit: Circuit, row: Row, record: Player) -> Row:
    """Return a row under the name of one of its records, with only that league's nights."""
    scores = [score for score in row.scores if score.night.tournament.league_id == record.league_id]
    leagues = [score.night.member for score in scores[:1]]
    return replace(
        row, id=id_in(circuit, record.pk), name=record.label, records=[record], leagues=leagues, scores=scores
    )


def answers_of(circuit: Circuit, ranking: Ranking) -> list[Answer]:
    """Return the answers about players who are in the ranking."""
    row_of, answers = ranking.rows_by_record(), []
    for link in circuit.links.all():
        one, other = row_of.get(link.one_id), row_of.get(link.other_id)
        if one and other and _may_be_paired(one, other):
            answers.append(Answer(link.pk, link.same, [one] if one is other else [one, other]))
    return answers


def _may_be_paired(one: Row, other: Row) -> bool:
    """Former namesakes are not shown together, which would tell what one of them was called before."""
    parted = _share_account(one.records, other.records) and equally_hidden([*one.records, *other.records])
    return parted or not names_differ([one.records[0], other.records[0]])
