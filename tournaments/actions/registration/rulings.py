"""Rulings on one player: points, disqualification, a bye, a replacement and draw settings."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Role
from tournaments.actions.changes import assign
from tournaments.actions.locking import editing
from tournaments.actions.registration.entries import editing_entry, mark_next_round, set_status
from tournaments.actions.rounds import dependents
from tournaments.events.emit import emit
from tournaments.events.registration import (
    ByeAwarded,
    ByeWithdrawn,
    Disqualified,
    DrawSettingsChanged,
    KeptApart,
    NoLongerKeptApart,
    PointsAdjusted,
    Rejoined,
    Replaced,
)
from tournaments.events.setup import Seeded
from tournaments.models import Entry, Tournament
from tournaments.queries.progress import progress_of
from tournaments.queries.stages import members, next_in_line


def adjust(actor: Actor, entry: Entry, points: Decimal, reason: str) -> None:
    """Add or deduct points in the current stage. To take that back, adjust by the opposite."""
    with editing_entry(actor, entry, Role.HEAD_REFEREE) as entry:
        progress = progress_of(entry.tournament)
        if progress.stage.is_bracket or (progress.begun and entry.pk not in members(progress.stage, entry.tournament)):
            raise Conflict("no_points_here", _("This player is not in a stage that is decided by points."))
        entry.adjustments.create(stage=progress.stage, points=points)
        emit(actor, entry.tournament, PointsAdjusted(players=[entry.pk], points=f"{float(points):+g}", reason=reason))


def disqualify(actor: Actor, entry: Entry, reason: str) -> None:
    """Disqualify a player.

    They are listed last, and their games still count for their opponents. `reinstate` takes it back.
    """
    with editing_entry(actor, entry, Role.HEAD_REFEREE) as entry:
        if entry.status != Entry.Status.DISQUALIFIED:
            set_status(actor, entry, Entry.Status.DISQUALIFIED, Disqualified, reason)


def reinstate(actor: Actor, entry: Entry) -> None:
    """Take a disqualification back. Unlike `rejoin`, it does nothing for a player who has dropped."""
    with editing_entry(actor, entry, Role.HEAD_REFEREE) as entry:
        if entry.status == Entry.Status.DISQUALIFIED:
            set_status(actor, entry, Entry.Status.ACTIVE, Rejoined)


def award_bye(actor: Actor, entry: Entry, *, awarded: bool = True) -> None:
    mark_next_round(actor, entry, "byes", ByeAwarded if awarded else ByeWithdrawn, marked=awarded)


def replace(actor: Actor, entry: Entry) -> None:
    """Give the place of a qualifier who has left to the next in line, as long as they have not played."""
    with editing_entry(actor, entry) as entry:
        tournament = entry.tournament
        progress = progress_of(tournament)
        stage = progress.stage
        if entry.active or not (progress.begun and stage.closed and entry.pk in stage.seeds):
            raise Conflict("not_replaceable", _("Only a qualifier who has dropped or is disqualified can be replaced."))
        successor = next_in_line(stage, tournament)
        if successor is None:
            raise Conflict("nobody_in_line", _("Nobody is left who could take this place."))
        stage.passed_over = [*(other for other in stage.passed_over if other != successor), entry.pk]
        stage.cut = sorted({*stage.cut, successor} - {entry.pk})
        stage.save(update_fields=["passed_over", "cut"])
        dependents.refuse_if_started(dependents.substitute(stage, tournament, {entry.pk: successor}))
        emit(actor, tournament, Replaced(players=[entry.pk], others=[successor]))


def constrain(actor: Actor, entry: Entry, **wishes: int | Sequence[str] | None) -> None:
    """Set any of `seed`, `pinned_table` and `apart_from`, for the draws to come."""
    with editing_entry(actor, entry) as entry:
        tournament, others = entry.tournament, wishes.pop("apart_from", None)
        if isinstance(others, Sequence) and set(others) != set(entry.apart_from.values_list("pk", flat=True)):
            if tournament.entries.filter(pk__in=others).exclude(pk=entry.pk).count() < len(set(others)):
                raise Refusal("unknown_entry", _("Players can be kept apart only from others in this tournament."))
            entry.apart_from.set(tournament.entries.filter(pk__in=others))
            event = KeptApart if others else NoLongerKeptApart
            emit(actor, tournament, event(players=[entry.pk], others=list(others)))
        if changes := assign(entry, wishes):
            entry.save()
            check_pins(tournament)
            emit(actor, tournament, DrawSettingsChanged(players=[entry.pk], settings=changes))


def set_seeds(actor: Actor, tournament: Tournament, seeds: Mapping[str, int | None]) -> None:
    with editing(actor, tournament.pk) as tournament:
        store_seeds(actor, tournament, seeds)


def store_seeds(actor: Actor, tournament: Tournament, seeds: Mapping[str, int | None]) -> None:
    """Store seeds by entry id. The caller holds the tournament's lock."""
    entries = list(tournament.entries.filter(pk__in=seeds))
    for entry in entries:
        entry.seed = seeds[entry.pk]
    Entry.objects.bulk_update(entries, ["seed"], batch_size=250)
    emit(actor, tournament, Seeded())


def check_pins(tournament: Tournament) -> None:
    if tournament.max_tables and tournament.entries.filter(pinned_table__gt=tournament.max_tables).exists():
        message = _("A player would be pinned to a table beyond the %(count)s that the room has.")
        raise Conflict("pin_beyond_room", message, count=tournament.max_tables)
