"""Works out who sits at each table of a bracket, from its plan and the results so far."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum

from tournaments.formats.brackets.plans import Node, Plan, Seed, Side, Source
from tournaments.formats.scoring import Placing


class Gap(Enum):
    WAITING = "waiting"  # not known yet
    EMPTY = "empty"  # nobody will come


class Status(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    DECIDED = "decided"
    WALKOVER = "walkover"  # too few came for anybody to lose
    SKIPPED = "skipped"  # a reset that is not needed


@dataclass(frozen=True)
class Decisions:
    """What the organiser has ruled, by table key. These are facts, like results."""

    # These players were due at the table and did not come.
    absent: Mapping[str, Collection[str]] = field(default_factory=dict)
    kept: Mapping[str, Sequence[str]] = field(default_factory=dict)  # This finishing order stands despite a correction.


@dataclass(frozen=True)
class Resolved:
    node: Node
    status: Status
    slots: tuple[str | Gap, ...]  # one for each source
    players: tuple[str, ...]  # These are the players known so far, without absentees, best seed first.
    placing: Placing = ()
    order: tuple[str, ...] = ()  # This is the finishing order, without ties or forfeits. It feeds the later tables.

    @property
    def settled(self) -> bool:
        return self.status not in (Status.WAITING, Status.READY)

    @property
    def seated(self) -> bool:
        return self.status in (Status.READY, Status.DECIDED)


Bracket = Mapping[str, Resolved]


def resolve(plan: Plan, seeds: Sequence[str], results: Mapping[str, Placing], decisions: Decisions) -> Bracket:
    """Work out every table's players and status. A result counts only if its players are exactly those due there."""
    seed_of = {entry: number for number, entry in enumerate(seeds)}
    bracket: dict[str, Resolved] = {}
    for node in plan:
        slots = tuple(_occupant(source, seeds, bracket) for source in node.sources)
        absent = decisions.absent.get(node.key, ())
        known = (slot for slot in slots if isinstance(slot, str) and slot not in absent)
        players = tuple(sorted(known, key=seed_of.__getitem__))
        placing = results.get(node.key, ())
        if Gap.WAITING in slots:
            bracket[node.key] = Resolved(node, Status.WAITING, slots, players)
        elif node.side == Side.RESET and not _lower_bracket_won(bracket["final"]):
            bracket[node.key] = Resolved(node, Status.SKIPPED, (Gap.EMPTY,) * len(slots), ())
        elif len(players) <= node.advance:
            bracket[node.key] = Resolved(node, Status.WALKOVER, slots, players, order=players)
        else:
            placing = placing if {finish.entry for finish in placing} == set(players) else ()
            bracket[node.key] = _resolve_seated_table(node, slots, players, placing, decisions.kept.get(node.key))
    return bracket


def _occupant(source: Source, seeds: Sequence[str], bracket: Bracket) -> str | Gap:
    if isinstance(source, Seed):
        return seeds[source.number - 1] if source.number <= len(seeds) else Gap.WAITING
    feeder = bracket[source.key]
    if not feeder.settled:
        return Gap.WAITING
    return feeder.order[source.rank - 1] if source.rank <= len(feeder.order) else Gap.EMPTY


def _lower_bracket_won(final: Resolved) -> bool:
    """Whether the lower bracket's player won the final, against an opponent who did not forfeit."""
    return final.order == final.slots[::-1]


def _resolve_seated_table(
    node: Node,
    slots: tuple[str | Gap, ...],
    players: tuple[str, ...],
    placing: Placing,
    kept: Sequence[str] | None,
) -> Resolved:
    if kept is not None and set(kept) <= set(players):
        return Resolved(node, Status.DECIDED, slots, players, placing, tuple(kept))
    if not placing:
        return Resolved(node, Status.READY, slots, players)
    return Resolved(node, Status.DECIDED, slots, players, placing, order_of(placing, players))


def order_of(placing: Placing, by_seed: Sequence[str]) -> tuple[str, ...]:
    """Return the finishing order. A shared place goes to the better seed, and those who forfeited are left out."""
    places = {finish.entry: finish.place for finish in placing if not finish.forfeit}
    return tuple(sorted((entry for entry in by_seed if entry in places), key=places.__getitem__))
