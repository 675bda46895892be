"""Making open sockets ask again whether they may listen."""

from django.db.models import Q

from tournaments.accounts.permissions import leagues_open_to, tournaments_of
from tournaments.actions.locking import locked_league, refresh_later
from tournaments.models import Finalist, Tournament, User, Visibility


def recheck_sockets(user: User) -> None:
    """Raise the revision of all that is not public and was open to a user, which makes its sockets ask again."""
    leagues = leagues_open_to(user)
    for league_id in leagues.filter(visibility=Visibility.PRIVATE).order_by("pk").values_list("pk", flat=True):
        with locked_league(league_id):
            pass
    seen = Tournament.objects.filter(Q(pk__in=tournaments_of(user)) | Q(league__in=leagues))
    played = Tournament.objects.filter(pk__in=user.records.values("entries__tournament"))
    finals = Tournament.objects.filter(pk__in=Finalist.objects.filter(account=user).values("circuit__final"))
    watched = seen.filter(visibility=Visibility.PRIVATE) | played | finals
    refresh_later(watched.values_list("pk", flat=True))
