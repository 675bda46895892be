"""Creating, editing and removing entries, and dropping players or letting them sit out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Role
from tournaments.actions.locking import editing
from tournaments.actions.registration import categories, players, short_names, teams, waiting_list
from tournaments.events.base import PlayerEvent, PlayerRoundEvent
from tournaments.events.emit import emit
from tournaments.events.registration import (
    Dropped,
    Entered,
    EntryEdited,
    EntryRemoved,
    PersonalLinkRenewed,
    Rejoined,
    SitsIn,
    SitsOut,
)
from tournaments.formats.limits import MAX_PLAYERS
from tournaments.models import Entry, Player, Tournament
from tournaments.models.defaults import new_secret
from tournaments.queries.player_matching import Applicant, PlayerMatcher, Verdict
from tournaments.queries.progress import progress_of
from tournaments.queries.stages import is_drawn


def enter(actor: Actor, tournament: Tournament, applicants: Sequence[Applicant], present: bool = False) -> list[Entry]:
    """Enter all the applicants, or none of them if any is already entered or is ambiguous."""
    with editing(actor, tournament.pk) as tournament:
        verdicts = PlayerMatcher(tournament).match_all(applicants)
        for verdict in verdicts:
            check_can_enter(verdict)
        return _enter(actor, tournament, verdicts, present)


def enter_new(
    actor: Actor, tournament: Tournament, applicants: Sequence[Applicant], present: bool = False
) -> list[Verdict]:
    """Enter the applicants who are not entered yet.

    Returns every verdict, so that the organiser can decide about the others.
    """
    with editing(actor, tournament.pk) as tournament:
        verdicts = PlayerMatcher(tournament).match_all(applicants)
        for verdict in verdicts:
            if verdict.kind == "ambiguous":
                check_can_enter(verdict)
        _enter(actor, tournament, [verdict for verdict in verdicts if verdict.clear], present)
        return verdicts


def check_can_enter(verdict: Verdict) -> None:
    """Refuse an applicant who is already entered, or who could be one of several known players."""
    if verdict.kind == "entered":
        message = _(
            "%(name)s is already entered. If this is somebody else, give a club or an e-mail address, "
            "or mark them as a namesake."
        )
        raise Conflict("already_entered", message, name=verdict.person.name)
    if verdict.kind == "ambiguous":
        message = _("It is not clear which %(name)s this is. Pick one from the league's players.")
        refusal = Conflict("ambiguous_name", message, name=verdict.person.name)
        raise refusal.with_facts(players=[{"id": player.pk, "label": player.label} for player in verdict.players])


def _enter(actor: Actor, tournament: Tournament, verdicts: list[Verdict], present: bool) -> list[Entry]:
    entries = create(tournament, players.save_all(verdicts), present=present or tournament.begun)
    categories.assign(tournament, {entry: each.person.category for entry, each in zip(entries, verdicts, strict=True)})
    if reordered := [entry.pk for entry, each in zip(entries, verdicts, strict=True) if each.name_reordered]:
        tournament.entries.filter(pk__in=reordered).update(name_reordered=True)
    if entries:
        emit(actor, tournament, Entered(players=[entry.pk for entry in entries]))
    return entries


def check_open(tournament: Tournament) -> None:
    if any(stage.closed for stage in progress_of(tournament).begun):
        raise Conflict("entries_closed", _("It is too late to enter: the players of this stage are fixed."))


def create(tournament: Tournament, entered: list[Player], *, present: bool) -> list[Entry]:
    """Create entries for these players. The caller holds the tournament's lock."""
    if entered:
        check_open(tournament)
    numbers = list(tournament.entries.values_list("number", flat=True))
    if len(numbers) + len(entered) > MAX_PLAYERS:
        raise Refusal("too_many_players", _("A tournament takes at most %(limit)s players."), limit=MAX_PLAYERS)
    short_names.hide_surnames(tournament, entered)
    statuses = waiting_list.statuses(tournament, len(entered), present=present)
    return Entry.objects.bulk_create(
        Entry(tournament=tournament, player=player, number=number, status=status)
        for number, (player, status) in enumerate(zip(entered, statuses, strict=True), max(numbers, default=0) + 1)
    )


@contextmanager
def editing_entry(actor: Actor, entry: Entry, role: Role = Role.ORGANISER) -> Iterator[Entry]:
    """Lock the tournament for somebody with that role, and yield a fresh copy of the entry."""
    with editing(actor, entry.tournament_id, role) as tournament:
        yield tournament.entries.get(pk=entry.pk)


def edit(actor: Actor, entry: Entry, **details: str) -> None:
    """Change an entry's `category`, and any details of its player."""
    with editing_entry(actor, entry) as entry:
        changed = categories.assign(entry.tournament, {entry: details.pop("category", entry.category)})
        if "club" in details and entry.past_club is not None and not entry.player.erased:
            changed |= teams.set_club(entry, details.pop("club"))
        if players.revise(actor, entry.player, details, entry) or changed:
            emit(actor, entry.tournament, EntryEdited(players=[entry.pk]))


def check_not_drawn(entry: Entry) -> None:
    if is_drawn(entry):
        raise Conflict("entry_seated", _("This player has been drawn into a round. Drop them instead."))


def remove(actor: Actor, entry: Entry) -> None:
    """Delete the entry of somebody who was entered by mistake or is not coming, unless they have been drawn."""
    with editing_entry(actor, entry) as entry:
        check_not_drawn(entry)
        if entry.paid:
            raise Conflict("entry_paid", _("This player has paid. Take that back under Check-in first."))
        delete_entry(actor, entry)


def delete_entry(actor: Actor, entry: Entry) -> None:
    emit(actor, entry.tournament, EntryRemoved(number=entry.number))
    Entry.objects.filter(pk=entry.pk).delete()
    players.delete_unused([entry.player_id])
    waiting_list.fill(entry.tournament)


def drop(actor: Actor, entry: Entry) -> None:
    """Leave a player out from the next draw on.

    If they have a table now, the organiser unseats them or records a forfeit.
    """
    with editing_entry(actor, entry) as entry:
        if entry.absent:
            raise Conflict("not_checked_in", _("This player has not checked in. Remove the entry instead."))
        if entry.active:
            set_status(actor, entry, Entry.Status.DROPPED, Dropped)
            waiting_list.fill(entry.tournament)


def rejoin(actor: Actor, entry: Entry) -> None:
    with editing_entry(actor, entry) as entry:
        if entry.absent:
            check_open(entry.tournament)
        if not entry.active:
            set_status(actor, entry, Entry.Status.ACTIVE, Rejoined)


def set_status(actor: Actor, entry: Entry, status: str, event: type[PlayerEvent], reason: str = "") -> None:
    entry.status = status
    entry.save()
    emit(actor, entry.tournament, event(players=[entry.pk], reason=reason))


def sit_out(actor: Actor, entry: Entry, *, out: bool = True) -> None:
    """Let a player miss the next round that is not yet published, or take that back."""
    mark_next_round(actor, entry, "sits_out", SitsOut if out else SitsIn, marked=out)


def mark_next_round(actor: Actor, entry: Entry, field: str, event: type[PlayerRoundEvent], *, marked: bool) -> None:
    with editing_entry(actor, entry) as entry:
        progress = progress_of(entry.tournament)
        if not progress.can_skip_next:
            raise Conflict("no_rounds_left", _("There is no next round that a player could skip."))
        mark_round(entry, field, progress.next_number, marked=marked)
        emit(actor, entry.tournament, event(players=[entry.pk], round=progress.next_number))


def mark_round(entry: Entry, field: str, round_number: int, *, marked: bool) -> None:
    """Add a round to an entry's `sits_out` or `byes`, or take it out. It is never in both."""
    entry.sits_out = [number for number in entry.sits_out if number != round_number]
    entry.byes = [number for number in entry.byes if number != round_number]
    if marked:
        getattr(entry, field).append(round_number)
    entry.save(update_fields=["sits_out", "byes"])


def renew_link(actor: Actor, entry: Entry) -> None:
    """Give an entry a new personal link. The old one stops working, also on phones that have opened it."""
    with editing_entry(actor, entry) as entry:
        entry.key = new_secret()
        entry.save(update_fields=["key"])
        entry.push_subscriptions.all().delete()
        emit(actor, entry.tournament, PersonalLinkRenewed(players=[entry.pk]))
