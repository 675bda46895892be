"""The directory of players that a league or an organiser has, and the tournaments that may be shown for them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any, TypeVar

from django.db.models import QuerySet, Sum
from django.db.models.functions import Coalesce
from django.utils.translation import get_language

from tournaments.formats.names import Person, collation, fold, labels
from tournaments.models import League, Player, Tournament, Visibility

Named = TypeVar("Named")


def directory_of(scope: League | Tournament | Player) -> dict[str, Player]:
    """Return a directory's players by id, each with a `label` that tells them from a namesake."""
    players = list(Player.objects.filter(**scope.directory).order_by("created_at", "pk"))
    public = labels_in_order([player.shown for player in players])
    any_hidden = any(player.surname_hidden for player in players)
    full = labels_in_order([player.shown_to_staff for player in players]) if any_hidden else public
    for player, label, full_label in zip(players, public, full, strict=True):
        player.label, player.full_label = label, full_label
    return {player.pk: player for player in players}


def labels_in_order(people: list[Person]) -> list[str]:
    counters: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    return labels([(next(counters[fold(person.name)]), person) for person in people])


def alphabetical(items: Iterable[Named], name: Callable[[Any], str] = lambda item: item.label) -> list[Named]:
    language = get_language() or "en"
    return sorted(items, key=lambda item: collation(name(item), language))


def by_date(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    return tournaments.order_by(Coalesce("starts_at", "created_at"), "created_at")


def counted_tournaments(league: League) -> QuerySet[Tournament]:
    return by_date(league.tournaments.filter(visibility__in=league.counted))


def visible_tournaments_of(player: Player) -> QuerySet[Tournament]:
    """Return those of a player's tournaments that their profile may show."""
    open_enough = player.league.counted if player.league else [Visibility.PUBLIC]
    return by_date(Tournament.objects.filter(entries__player=player, visibility__in=open_enough))


def league_revision(league_id: str) -> int | None:
    """Return a number that rises whenever one of the league's pages would change, or None if it is deleted."""
    league = League.objects.filter(pk=league_id).annotate(nights=Sum("tournaments__revision", default=0))
    return next((sum(revisions) for revisions in league.values_list("revision", "nights")), None)
