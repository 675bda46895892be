"""Keeping the club that somebody played for in one tournament, since children change class and adults change club."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import QuerySet

from tournaments.models import Entry, Player


def keep_past_clubs(players: Sequence[Player], entries: QuerySet[Entry]) -> None:
    """Let those of `entries` keep their club whose player is about to be saved with another."""
    new = {player.pk: player.club for player in players}
    leaving = defaultdict(list)
    for player, club in Player.objects.filter(pk__in=new).values_list("pk", "club"):
        if club != new[player]:
            leaving[club].append(player)
    for club, members in leaving.items():
        entries.filter(player__in=members, past_club=None).update(past_club=club)


def set_club(entry: Entry, club: str) -> bool:
    """Give an entry a club for its own tournament only. Returns whether that is a change."""
    changed = club != entry.club
    entry.past_club = club
    entry.save(update_fields=["past_club"])
    return changed
