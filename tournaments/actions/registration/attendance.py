"""Signing up, withdrawing, and checking in."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Forbidden, Role, holds_entry, require, require_player
from tournaments.actions.locking import locked_tournament
from tournaments.actions.open_play import queue
from tournaments.actions.registration import categories, entries, teams, waiting_list
from tournaments.events.emit import emit
from tournaments.events.registration import CheckedIn, CheckedOut, LeftEarly, SignedUp
from tournaments.events.setup import PagesOutdated
from tournaments.formats.names import fold, name_key
from tournaments.models import Entry, Player, Tournament
from tournaments.queries.entries import load_entries
from tournaments.queries.player_matching import Applicant, PlayerMatcher, Verdict, entries_shown_as, name_keys
from tournaments.queries.progress import progress_of
from tournaments.queries.queue import takes_arrivals
from tournaments.queries.stages import is_drawn


@dataclass(frozen=True)
class SignUp:
    entry: Entry
    new_player: bool  # Only a newly created record is known to belong to whoever signed up.


def own_records(actor: Actor, tournament: Tournament) -> list[Player]:
    """Return the players whom this account has claimed, or whose personal links from any night are on this phone."""
    theirs = Q(pk__in=Entry.objects.filter(key__in=actor.player_keys, verified=True).values("player"))
    if actor.user:
        theirs |= Q(account=actor.user)
    return list(Player.objects.filter(theirs, erased=False, **tournament.directory).order_by("created_at"))


def can_sign_up(tournament: Tournament, door_key: str) -> bool:
    """Whether sign-up is open, which it always is for somebody at the door of open play."""
    return tournament.sign_up_open or at_open_play_door(tournament, door_key)


def at_open_play_door(tournament: Tournament, door_key: str) -> bool:
    return door_key == tournament.check_in_key and takes_arrivals(tournament)


def sign_up(actor: Actor, tournament: Tournament, applicant: Applicant, alias: str = "", door_key: str = "") -> SignUp:
    with locked_tournament(tournament.pk) as tournament:
        require(Role.PUBLIC, actor, tournament)
        if not can_sign_up(tournament, door_key):
            raise Conflict("sign_up_closed", _("Sign-up is closed. Ask the organiser."))
        categories.check_listed(tournament, applicant.person.category)
        own = own_records(actor, tournament)
        verdict = _match_applicant(PlayerMatcher(tournament), own, applicant, alias)
        (player,) = verdict.players
        if verdict.kind == "new":
            if at_open_play_door(tournament, door_key) and not applicant.namesake:
                _check_not_listed(tournament, player.name)
            player.save()
        elif alias and fold(alias) != fold(player.alias):
            raise Conflict("alias_needs_claim", _("You are known here already. Ask the organiser to set your alias."))
        (entry,) = entries.create(tournament, [player], present=False)
        entry.email, entry.verified = applicant.person.email, verdict.kind == "new" or player in own
        entry.save(update_fields=["email", "verified"])
        categories.assign(tournament, {entry: applicant.person.category})
        if tournament.teams and applicant.person.club not in ("", player.club):
            teams.set_club(entry, applicant.person.club)  # Anybody can sign up under a name, so the record stays.
        emit(Actor(player_keys=(entry.key,)), tournament, SignedUp(players=[entry.pk]))
        if tournament.begun or _has_namesake(tournament, player):
            emit(actor, tournament, PagesOutdated())  # A round robin's length or somebody's label has changed.
        return SignUp(entry, verdict.kind == "new")


def _check_not_listed(tournament: Tournament, name: str) -> None:
    """Stop a child who types their name again from being seated twice, since sign-up does not know hidden surnames."""
    if any(entry.player.surname_hidden for entry in entries_shown_as(load_entries(tournament), name)):
        raise Conflict("already_entered", _("Somebody with a name like this is on the list already."))


def _has_namesake(tournament: Tournament, player: Player) -> bool:
    others = Player.objects.filter(entries__tournament=tournament).exclude(pk=player.pk)
    return fold(player.shown.name) in {fold(other.shown.name) for other in others}


def _match_applicant(matcher: PlayerMatcher, own: list[Player], applicant: Applicant, alias: str) -> Verdict:
    """Match somebody who signs up to a new or known player, or refuse if that is unclear.

    A player id is accepted only for the actor's own record, or to say which of several namesakes they are.
    """
    if player := _own_record_meant(own, applicant):
        verdict = matcher.match(Applicant(applicant.person, player_id=player.pk))
    elif not applicant.person.name:
        raise Refusal("invalid", _("Give a name, or the id of a known player."))
    else:
        verdict = matcher.match_sign_up(applicant, alias)
        if not verdict.clear and any(player.pk == applicant.player_id for player in verdict.players):
            verdict = matcher.match(applicant)
    entries.check_can_enter(verdict)
    return verdict


def _own_record_meant(own: list[Player], applicant: Applicant) -> Player | None:
    if applicant.player_id or applicant.namesake:
        return next((player for player in own if player.pk == applicant.player_id), None)
    named = [player for player in own if name_key(applicant.person.name) in name_keys(player)]
    return named[0] if len(named) == 1 else None


def withdraw(actor: Actor, tournament: Tournament) -> None:
    with locked_tournament(tournament.pk) as tournament:
        entry = require_player(actor, tournament)
        if is_drawn(entry):
            raise Conflict("entry_seated", _("You have been drawn. Tell the organiser that you are leaving."))
        if entry.paid:
            raise Conflict("entry_paid", _("You have paid. Ask at the desk, so that they can settle that with you."))
        entries.delete_entry(actor, entry)


def leave_early(actor: Actor, entry: Entry) -> None:
    """Let a player drop out. Their results stay, and the desk is asked what to do about any seat that they have."""
    with locked_tournament(entry.tournament_id) as tournament:
        entry = tournament.entries.get(pk=entry.pk)
        if not holds_entry(actor, entry):
            raise Forbidden("not_a_player", _("This needs your personal link. Ask the organiser for it."))
        if tournament.status != Tournament.Status.RUNNING:
            raise Conflict("not_in_play", _("This tournament is not in play."))
        if entry.active:
            entries.set_status(Actor(player_keys=(entry.key,)), entry, Entry.Status.DROPPED, LeftEarly)


def check_in(actor: Actor, entry: Entry) -> None:
    """Check a player in at the desk, which staff can do at any time.

    A player on the waiting list is given a place, but is marked as present only if arrivals have begun.
    """
    with locked_tournament(entry.tournament_id) as tournament:
        require(Role.REFEREE, actor, tournament)
        entry = tournament.entries.get(pk=entry.pk)
        if entry.status == Entry.Status.WAITING and not tournament.arrivals_have_begun:
            waiting_list.promote(actor, tournament, [entry])
        else:
            _mark_present(actor, entry)


def let_in(actor: Actor, entry: Entry) -> None:
    """Admit a player from the waiting list.

    Unlike `check_in`, it ignores anybody else, so a second tap does not mark them as present.
    """
    with locked_tournament(entry.tournament_id) as tournament:
        require(Role.REFEREE, actor, tournament)
        if tournament.entries.filter(pk=entry.pk, status=Entry.Status.WAITING).exists():
            check_in(actor, entry)


def check_out(actor: Actor, entry: Entry) -> None:
    with locked_tournament(entry.tournament_id) as tournament:
        require(Role.REFEREE, actor, tournament)
        entry = tournament.entries.get(pk=entry.pk)
        if not tournament.check_in:
            raise Conflict("no_check_in", _("This tournament has no check-in."))
        entries.check_not_drawn(entry)
        if entry.active:
            entries.set_status(actor, entry, Entry.Status.EXPECTED, CheckedOut)


def tournament_by_check_in_key(key: str) -> Tournament:
    """The tournament whose QR code has this key."""
    tournament = Tournament.objects.filter(check_in_key=key).first() if key.isalnum() else None
    if tournament is None:
        raise Forbidden("bad_link", _("This is not a check-in code. Ask at the desk."))
    if not ((tournament.check_in and tournament.check_in_open) or takes_arrivals(tournament)):
        if progress_of(tournament).stage.spec.has_queue and tournament.begun:
            raise queue.queue_closed()
        raise Conflict("check_in_closed", _("Check-in is closed. Ask at the desk."))
    return tournament


def self_check_in(key: str, entry: str) -> Entry:
    """Check in a player who has scanned the QR code at the door, and in open play put them in the queue.

    The code shows that they are at the venue. Who they are is taken on trust, as it is at the desk.
    """
    with locked_tournament(tournament_by_check_in_key(key).pk) as tournament:
        arriving = tournament.entries.get(pk=entry)
        if not (arriving.coming or (arriving.absent and waiting_list.free_places(tournament))):
            raise Conflict("no_place", _("You have no place at the moment. Ask at the desk."))
        player = Actor(player_keys=(arriving.key,))
        _mark_present(player, arriving)
        if takes_arrivals(tournament):
            queue.join(player, arriving)
        return arriving


def leave_by_the_door(key: str, entry: Entry) -> None:
    """Take a player out of the queue, on the same trust as `self_check_in`."""
    leaving = tournament_by_check_in_key(key).entries.get(pk=entry.pk)
    queue.leave(Actor(player_keys=(leaving.key,)), leaving)


def _mark_present(actor: Actor, entry: Entry) -> None:
    if entry.absent:
        entries.check_open(entry.tournament)
        if entry.tournament.begun or entry.status == Entry.Status.WAITING:
            emit(actor, entry.tournament, PagesOutdated())  # A round robin's length or the waiting list has changed.
        entries.set_status(actor, entry, Entry.Status.ACTIVE, CheckedIn)
