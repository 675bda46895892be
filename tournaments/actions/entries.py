"""Entering players, and their comings and goings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import Actor
from tournaments.actions.door import assign, changed, editing, lock, note
from tournaments.formats.names import Person, fold, told_apart
from tournaments.formats.roster import MAX_PLAYERS
from tournaments.models import Entry, Player, Tournament
from tournaments.queries.outlook import outlook_of


@dataclass(frozen=True)
class Applicant:
    person: Person
    namesake: bool = False  # somebody else than whoever has this name already
    player_id: str | None = None  # somebody known, in which case `person` is ignored


def enter(actor: Actor, tournament: Tournament, applicants: Sequence[Applicant]) -> list[Entry]:
    """All of them, or none."""
    with editing(actor, tournament.pk) as tournament:
        players, refused = _admit(tournament, applicants)
        if refused:
            message = _(
                "%(name)s is already entered. If this is somebody else, give a club or an e-mail address, "
                "or mark them as a namesake."
            )
            raise Conflict("already_entered", message, name=refused[0].name)
        return _create(actor, tournament, players)


def enter_new(actor: Actor, tournament: Tournament, applicants: Sequence[Applicant]) -> list[Person]:
    """Those who are not entered yet. Returns the others, for the organiser to decide on."""
    with editing(actor, tournament.pk) as tournament:
        players, refused = _admit(tournament, applicants)
        _create(actor, tournament, players)
        return refused


def _by_name(players: Iterable[Player]) -> dict[str, list[Player]]:
    named = defaultdict(list)
    for player in players:
        named[fold(player.name)].append(player)
    return named


def _admit(tournament: Tournament, applicants: Sequence[Applicant]) -> tuple[list[Player], list[Person]]:
    """The players to enter, new ones unsaved, and the people who seem to be entered already."""
    directory = Player.objects.filter(organiser=tournament.organiser_id).in_bulk()
    taken = set(tournament.entries.values_list("player_id", flat=True))
    known, entered = _by_name(directory.values()), _by_name(directory[pk] for pk in taken)
    admitted, refused = [], []
    for applicant in applicants:
        if applicant.player_id is None:
            name = fold(applicant.person.name)
            player = _match(applicant, entered[name], known[name], tournament)
        elif (player := directory.get(applicant.player_id)) is None:
            raise Refusal("unknown_player", _("You have no player with the id %(id)s."), id=applicant.player_id)
        if player is None or player.pk in taken:
            refused.append(player.person if player else applicant.person)
        else:
            taken.add(player.pk)
            entered[fold(player.name)].append(player)
            admitted.append(player)
    return admitted, refused


def _match(applicant: Applicant, entered: list[Player], known: list[Player], at: Tournament) -> Player | None:
    """The one known player who fits, or a new one; None if it is somebody who is entered."""
    person = applicant.person
    if not applicant.namesake:
        if not all(told_apart(person, other.person) for other in entered):
            return None
        fitting = [player for player in known if not told_apart(person, player.person)]
        if len(fitting) == 1:
            (player,) = fitting
            player.email, player.club = person.email or player.email, person.club or player.club
            return player
    return Player(organiser_id=at.organiser_id, **vars(person))


def _create(actor: Actor, tournament: Tournament, players: list[Player]) -> list[Entry]:
    if players and any(stage.closed for stage in outlook_of(tournament).begun):
        raise Conflict("entries_closed", _("It is too late to enter: the players of this stage are fixed."))
    numbers = list(tournament.entries.values_list("number", flat=True))
    if len(numbers) + len(players) > MAX_PLAYERS:
        raise Refusal("too_many_players", _("A tournament takes at most %(limit)s players."), limit=MAX_PLAYERS)
    Player.objects.bulk_create(players, update_conflicts=True, update_fields=["email", "club"], unique_fields=["pk"])
    entries = Entry.objects.bulk_create(
        Entry(tournament=tournament, player=player, number=number)
        for number, player in enumerate(players, start=max(numbers, default=0) + 1)
    )
    if entries:
        note(actor, tournament, "entered", players=[entry.pk for entry in entries])
    return entries


@contextmanager
def editing_entry(actor: Actor, entry: Entry) -> Iterator[Entry]:
    """Yields the entry as it is under the lock."""
    with editing(actor, entry.tournament_id) as tournament:
        yield tournament.entries.get(pk=entry.pk)


def edit(actor: Actor, entry: Entry, **details: str) -> None:
    with editing_entry(actor, entry) as entry:
        if not assign(entry.player, details):
            return
        entry.player.save()
        note(actor, entry.tournament, "entry_edited", players=[entry.pk])
        for elsewhere in entry.player.entries.exclude(pk=entry.pk).values_list("tournament_id", flat=True):
            transaction.on_commit(partial(_refresh, elsewhere), robust=True)


@transaction.atomic
def _refresh(tournament_id: str) -> None:
    """On its own, because no transaction may hold two tournaments' locks."""
    changed(lock(tournament_id), scores=False)


def remove(actor: Actor, entry: Entry) -> None:
    """For somebody entered by mistake."""
    with editing_entry(actor, entry) as entry:
        if entry.slots.exists() or any(entry.pk in stage.seeds for stage in outlook_of(entry.tournament).drawn):
            raise Conflict("entry_seated", _("This player has been drawn into a round. Drop them instead."))
        entry.delete()
        Player.objects.filter(pk=entry.player_id, entries=None).delete()
        note(actor, entry.tournament, "entry_removed", number=entry.number)


def drop(actor: Actor, entry: Entry) -> None:
    """From the next draw on. The organiser shrinks a table that they sit at, or records a forfeit."""
    with editing_entry(actor, entry) as entry:
        if entry.active:
            set_status(actor, entry, Entry.Status.DROPPED, "dropped")


def rejoin(actor: Actor, entry: Entry) -> None:
    with editing_entry(actor, entry) as entry:
        if not entry.active:
            set_status(actor, entry, Entry.Status.ACTIVE, "rejoined")


def set_status(actor: Actor, entry: Entry, status: str, action: str, reason: str = "") -> None:
    entry.status = status
    entry.save()
    note(actor, entry.tournament, action, reason, players=[entry.pk])


def sit_out(actor: Actor, entry: Entry, *, out: bool = True) -> None:
    """Miss the next round that is not yet published, or take that back."""
    mark_next_round(actor, entry, "sits_out", "sits_out" if out else "sits_in", marked=out)


def mark_next_round(actor: Actor, entry: Entry, field: str, action: str, *, marked: bool) -> None:
    with editing_entry(actor, entry) as entry:
        outlook = outlook_of(entry.tournament)
        if not outlook.can_skip_next:
            raise Conflict("no_rounds_left", _("There is no next round that a player could skip."))
        mark_round(entry, field, outlook.next_number, marked=marked)
        note(actor, entry.tournament, action, players=[entry.pk], round=outlook.next_number)


def mark_round(entry: Entry, field: str, round_number: int, *, marked: bool) -> None:
    """Add a round to an entry's `sits_out` or `byes`, or take it out. It is never in both."""
    entry.sits_out, entry.byes = (
        [number for number in numbers if number != round_number] for numbers in (entry.sits_out, entry.byes)
    )
    if marked:
        getattr(entry, field).append(round_number)
    entry.save(update_fields=["sits_out", "byes"])
