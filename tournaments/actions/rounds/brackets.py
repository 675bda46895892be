"""Keeping a bracket's stored rounds and matches in line with its plan. Callers hold the tournament's lock."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Q

from tournaments.accounts.actor import SERVICE
from tournaments.actions.rounds import clock
from tournaments.actions.rounds.matches import new_matches, seat_tables, seated_at, set_byes, update_status
from tournaments.actions.rounds.voiding import void_games
from tournaments.events.emit import emit
from tournaments.events.rounds import RoundPublished
from tournaments.formats.brackets.resolution import Bracket, Resolved, Status
from tournaments.models import Match, Round, Slot, Stage, Tournament
from tournaments.queries.stages import bracket_of, leavers


def decide(stage: Stage, kind: str, key: str, entries: Sequence[str] | None) -> None:
    """Store one of the bracket's `Decisions`, or forget it if `entries` is None."""
    others = {table: ruling for table, ruling in stage.decisions.get(kind, {}).items() if table != key}
    stage.decisions[kind] = others if entries is None else {**others, key: list(entries)}
    stage.save(update_fields=["decisions"])


def absentees(stage: Stage, key: str) -> list[str]:
    return list(stage.decisions.get("absent", {}).get(key, ()))


def outdated(stage: Stage, bracket: Bracket) -> list[Match]:
    """Return the stored matches whose players are not the ones that the bracket now puts there."""
    stored = seated_at(Match.objects.filter(round__stage=stage).select_related("round"))
    return [
        match
        for match, entries in stored.items()
        if not bracket[match.key].seated or set(entries) != set(bracket[match.key].players)
    ]


def void(stage: Stage, tournament: Tournament, matches: Sequence[Match]) -> None:
    void_games(tournament, matches)
    for match in matches:
        decide(stage, "kept", match.key, None)
    Match.objects.filter(pk__in=[match.pk for match in matches]).delete()


def advance(stage: Stage, tournament: Tournament) -> list[str]:
    """Seat every table whose players are known; while the first round is a draft, only its tables.

    Returns the entries whose seat or bye is new.
    """
    first = tournament.rounds.filter(stage=stage).earliest("number")
    stored = set(Match.objects.filter(round__stage=stage).values_list("key", flat=True))
    bracket = _without_leavers(stage, tournament, stored) if first.public else bracket_of(stage, tournament)
    reached = max(map(_round_if_reached, bracket.values())) if first.public else 1
    last = _trim_rounds(stage, tournament, first.number + reached - 1, over=all(t.settled for t in bracket.values()))
    moved: set[str] = set()
    for depth, number in enumerate(range(first.number, last + 1), start=1):
        round_ = tournament.rounds.filter(stage=stage, number=number).first() or _create_round(
            stage, tournament, number
        )
        tables = [table for table in bracket.values() if table.node.round == depth]
        byes = _byes(tables, stage.seeds if depth == 1 else ())
        if other_byes := byes ^ set(round_.slots.filter(match=None).values_list("entry_id", flat=True)):
            set_byes(round_, byes)
        new = [table for table in tables if table.seated and table.node.key not in stored]
        _seat(round_, new)
        moved.update(other_byes, *(table.players for table in new))
        update_status(round_, awaits_tables=any(table.status == Status.WAITING for table in tables))
    return sorted(moved)


def _create_round(stage: Stage, tournament: Tournament, number: int) -> Round:
    emit(SERVICE, tournament, RoundPublished(round=number))
    return tournament.rounds.create(stage=stage, number=number, status=Round.Status.PUBLISHED)


def _trim_rounds(stage: Stage, tournament: Tournament, last: int, *, over: bool) -> int:
    """Delete the rounds that no longer fit the bracket, and return the number of the stage's last round.

    Rounds are numbered without gaps, so if a later stage stays, this one must end just before it.
    """
    later = tournament.rounds.filter(stage__number__gt=stage.number).first()
    if later and (later.public or (over and later.number == last + 1)):
        return later.number - 1
    tournament.rounds.filter(Q(stage__number__gt=stage.number) | Q(number__gt=last)).delete()
    return last


def _round_if_reached(table: Resolved) -> int:
    """Return the table's round within the bracket if it has been reached, or else 1.

    A walkover's round counts too, to show the bye and to let an absent player be seated after all.
    """
    due = table.status != Status.WAITING and any(isinstance(slot, str) for slot in table.slots)
    return table.node.round if due else 1


def _without_leavers(stage: Stage, tournament: Tournament, stored: set[str]) -> Bracket:
    """Resolve the bracket, marking players who have left as absent from the tables that are about to be seated.

    That may cause a walkover, which makes another table ready, so it repeats until nothing changes.
    """
    gone = leavers(tournament)
    while True:
        bracket = bracket_of(stage, tournament)
        due = (table for key, table in bracket.items() if table.status == Status.READY and key not in stored)
        short = {table.node.key: missing for table in due if (missing := gone.intersection(table.players))}
        if not short:
            return bracket
        for key, missing in short.items():
            decide(stage, "absent", key, [*absentees(stage, key), *sorted(missing)])


def _byes(tables: list[Resolved], expected: Sequence[str]) -> set[str]:
    """Return the entries that go on without playing: by a walkover, or in the first round by their seed."""
    walkovers = {entry for table in tables if table.status == Status.WALKOVER for entry in table.players}
    return walkovers | set(expected).difference(*(table.slots for table in tables))


def _seat(round_: Round, tables: list[Resolved]) -> None:
    """Create these tables' matches.

    The first reveal goes to the player who has had the fewest so far, and among equals to the better seed.
    """
    if not tables:
        return
    earlier = Slot.objects.filter(round__tournament=round_.tournament_id, position=0, match__isnull=False)
    first_reveals = Counter(earlier.values_list("entry_id", flat=True))
    matches = new_matches(
        round_, {table.node.table: sorted(table.players, key=first_reveals.__getitem__) for table in tables}
    )
    for match, table in zip(matches, tables, strict=True):
        match.key = table.node.key
    others_playing = round_.matches.filter(finished=False).exists()
    seat_tables(round_, matches)
    if round_.public and not others_playing:
        clock.start_alongside(round_)
