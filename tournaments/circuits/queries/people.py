"""Which records of different leagues are one person, and the name under which a circuit shows them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from tournaments.formats.circuits import group_records
from tournaments.formats.names import in_latin, name_key
from tournaments.models import Circuit, Player


def people_of(circuit: Circuit, records: Mapping[str, Player]) -> list[list[Player]]:
    """Return each person's records, with the one whose name is shown first."""
    present = {pk for pk, record in records.items() if not record.erased}
    links = [link for link in circuit.links.all() if {link.one_id, link.other_id} <= present]
    linked = [(link.one_id, link.other_id) for link in links if link.same]
    two_people = [(link.one_id, link.other_id) for link in links if not link.same]
    # An account that has claimed two namesakes knows better than an earlier answer.
    apart = [(one, other) for one, other in two_people if names_differ([records[one], records[other]])]
    league_of = {pk: str(record.league_id) for pk, record in records.items()}
    groups = group_records(league_of, [*_pairs_by_account(records.values()), *linked], apart)
    return [sorted((records[pk] for pk in group), key=_most_hidden_first) for group in groups]


def _pairs_by_account(records: Iterable[Player]) -> Iterator[tuple[str, str]]:
    """An account with two records in one league is a parent's, and so does not say who is who."""
    claimed = defaultdict(list)
    for record in records:
        if record.account_id:
            claimed[record.account_id].append(record)
    for own in claimed.values():
        if len({record.league_id for record in own}) == len(own):
            namesakes_first = sorted(combinations(own, 2), key=names_differ)
            yield from ((one.pk, other.pk) for one, other in namesakes_first)


def _most_hidden_first(record: Player) -> tuple[object, ...]:
    return not record.alias, not record.surname_hidden, record.created_at, record.pk


def public_name_key(record: Player) -> str:
    """Return what two records must share to look alike. It comes from the public name alone, in either alphabet."""
    return name_key(in_latin(record.shown.name))


def names_differ(records: Sequence[Player]) -> bool:
    return len(set(map(public_name_key, records))) > 1


def equally_hidden(records: Sequence[Player]) -> bool:
    """Whether all have a full name, or all a short one. Side by side, they then give no hidden name away."""
    return not any(each.alias for each in records) and len({each.surname_hidden for each in records}) == 1


def hides_name(records: Sequence[Player]) -> bool:
    """Whether one of a person's leagues hides their name, while another calls them something else."""
    return any(each.alias or each.surname_hidden for each in records) and names_differ(records)
