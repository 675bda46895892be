"""Updating later tables after a result, a seed or a qualifier changes. Callers hold the tournament's lock."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.actions.rounds import brackets
from tournaments.actions.rounds.matches import reseat_tables, seated_at, set_byes, started, update_status
from tournaments.actions.rounds.voiding import void_games
from tournaments.models import Match, Round, Stage, Tournament
from tournaments.queries.stages import bracket_of, candidates, leavers


@dataclass(frozen=True)
class Dependent:
    """A later table whose players have to change. `before` holds the entries that sat there."""

    round: int
    table: int
    spot: str
    started: bool
    before: list[str]

    def now(self, tournament: Tournament) -> list[str]:
        """Return the entries that sit at this table now. The list is empty while they are not known."""
        there = Match.objects.filter(round__tournament=tournament, round__number=self.round, table=self.table)
        return next(iter(seated_at(there).values()), [])


def reseat_downstream(stage: Stage, tournament: Tournament) -> list[Dependent]:
    """Bring a stage, and those after it, in line with its results. Changed tables are voided and seated anew."""
    if not stage.is_bracket:
        over = not tournament.rounds.filter(stage=stage, status=Round.Status.PUBLISHED).exists()
        return _reseat_next_stage(stage, tournament, over=over)
    bracket = bracket_of(stage, tournament)
    outdated = brackets.outdated(stage, bracket)
    found = _describe(outdated)
    brackets.void(stage, tournament, outdated)
    found += _reseat_next_stage(stage, tournament, over=all(table.settled for table in bracket.values()))
    brackets.advance(stage, tournament)
    return found


def next_begun(stage: Stage, tournament: Tournament) -> Stage | None:
    """Return the stage after this one, if it has begun."""
    round_ = tournament.rounds.filter(stage__number=stage.number + 1, status__in=Round.PUBLIC).first()
    return round_.stage if round_ else None


def recompute_cut(stage: Stage, tournament: Tournament) -> dict[str, str]:
    """Store who qualifies for a stage now. Returns a map from each player who no longer does to their replacement."""
    skipped = {*stage.passed_over, *(leavers(tournament) - set(stage.seeds))}
    claims = candidates(stage, tournament, stage.passed_over)
    due = [entry for entry in claims if entry not in skipped][: len(stage.seeds)]
    lost, gained = set(stage.cut) - set(due), set(due) - set(stage.cut) - set(stage.seeds)
    stage.cut = sorted(due)
    stage.save(update_fields=["cut"])
    outgoing = [entry for entry in stage.seeds if entry in lost]
    incoming = [entry for entry in due if entry in gained]
    return dict(zip(outgoing, incoming, strict=False))


def _reseat_next_stage(stage: Stage, tournament: Tournament, *, over: bool) -> list[Dependent]:
    following = next_begun(stage, tournament)
    if following is None:
        return []
    if over:
        changes = recompute_cut(following, tournament)
        return substitute(following, tournament, changes) if changes else []
    return _delete_rounds(tournament, tournament.rounds.filter(stage__number__gt=stage.number))


def _delete_rounds(tournament: Tournament, rounds: QuerySet[Round]) -> list[Dependent]:
    matches = Match.objects.filter(round__in=rounds, round__status__in=Round.PUBLIC).select_related("round")
    found = _describe(matches)
    void_games(tournament, matches)
    rounds.delete()
    return found


def substitute(stage: Stage, tournament: Tournament, changes: Mapping[str, str]) -> list[Dependent]:
    """Replace players in a stage, and return the tables that change.

    Each new player takes the old one's seed and first seat, so that no other table of that round has to move. Rounds
    that were drawn after it are deleted.
    """

    def replaced(entries: Iterable[str]) -> list[str]:
        return [changes.get(entry, entry) for entry in entries]

    stage.seeds = replaced(stage.seeds)
    stage.save(update_fields=["seeds"])
    round_ = tournament.rounds.filter(stage=stage, slots__entry__in=list(changes)).first()
    if stage.is_bracket or round_ is None:
        return reseat_downstream(stage, tournament)
    tables = seated_at(round_.matches.filter(slots__entry__in=list(changes)))
    found = _describe(tables) + _delete_rounds(tournament, tournament.rounds.filter(number__gt=round_.number))
    set_byes(round_, replaced(round_.slots.filter(match=None).values_list("entry_id", flat=True)))
    reseat_tables(round_, {match: replaced(entries) for match, entries in tables.items()})
    update_status(round_)
    return found


def _describe(matches: Iterable[Match]) -> list[Dependent]:
    tables = seated_at(matches)
    begun = started(tables)
    return [
        Dependent(match.round.number, match.table, str(match.spot), match.pk in begun, entries)
        for match, entries in sorted(tables.items(), key=lambda table: (table[0].round.number, table[0].table))
    ]


def refuse_if_started(found: Iterable[Dependent]) -> None:
    for dependent in found:
        if dependent.started:
            raise table_started(dependent.spot)


def table_started(spot: object) -> Conflict:
    return Conflict("table_started", _("Table %(table)s has started, so it stays as it is."), table=str(spot))
