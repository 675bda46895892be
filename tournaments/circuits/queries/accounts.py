"""All that one account has played and is about to play, across leagues and circuits."""

from dataclasses import dataclass

from django.utils import timezone

from tournaments.accounts.permissions import entries_of
from tournaments.circuits.queries.ranking import Row, cached_ranking
from tournaments.leagues.queries.profiles import Appearance, appearance_in
from tournaments.models import Circuit, Entry, Tournament, User
from tournaments.queries.listing import on_today
from tournaments.queries.personal import PersonalPage, current_pages


@dataclass(frozen=True)
class CircuitRank:
    circuit: Circuit
    row: Row


@dataclass(frozen=True)
class UpcomingEntry:
    """An entry in a tournament that is on now, or still to come."""

    entry: Entry
    page: PersonalPage | None  # It says where they sit, once play has begun.
    today: bool

    @property
    def seated(self) -> PersonalPage | None:
        """The page, if they have a table that is still to be played."""
        page = self.page
        return page if page and page.own and not page.own.finish and self.entry.active else None


@dataclass(frozen=True)
class AccountResults:
    next: list[UpcomingEntry]
    circuits: list[CircuitRank]
    results: list[Appearance]  # The latest comes first.


def results_of(user: User) -> AccountResults:
    """Hidden nights are included, since only the player sees this. Call it inside a snapshot."""
    own = entries_of(user).filter(tournament__importing_since=None, tournament__cancelled=False)
    entries = sorted(own.select_related("tournament__league", "player"), key=lambda entry: entry.tournament.date)
    played = [entry for entry in reversed(entries) if entry.tournament.begun and not entry.absent]
    return AccountResults(
        _upcoming(entries), _ranks(user), [appearance_in(entry.tournament, entry) for entry in played]
    )


def _upcoming(entries: list[Entry]) -> list[UpcomingEntry]:
    today = set(on_today().filter(entries__in=entries).values_list("pk", flat=True))
    found = [
        UpcomingEntry(entry, _page(entry), entry.tournament_id in today)
        for entry in entries
        if entry.tournament.status != Tournament.Status.FINISHED
        and (entry.coming or entry.absent)
        and (entry.tournament_id in today or entry.tournament.date > timezone.now())
    ]
    return sorted(found, key=lambda each: each.seated is None)


def _page(entry: Entry) -> PersonalPage | None:
    return current_pages(entry.tournament, [entry.pk]).get(entry.pk) if entry.tournament.begun else None


def _ranks(user: User) -> list[CircuitRank]:
    circuits = Circuit.objects.filter(members__league__players__account=user).distinct().select_related("league")
    return [
        CircuitRank(circuit, row)
        for circuit in circuits.order_by("-league__created_at")
        for row in cached_ranking(circuit).rows
        if any(record.account_id == user.pk for record in row.records)
    ]
