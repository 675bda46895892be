"""Which of a league's nights is on tonight, and which comes next."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Forbidden, acting_entry, may_see, referee_at
from tournaments.models import League, Recurrence, Season, Tournament
from tournaments.queries.directory import by_date, counted_tournaments
from tournaments.queries.listing import on_today

Status = Tournament.Status


def league_by_code(key: str) -> League:
    league = League.objects.filter(code_key=key).first() if key.isalnum() else None
    if league is None:
        raise Forbidden("bad_link", _("This code is not in use any more. Ask the organiser for the new one."))
    return league


def tonight(actor: Actor, league: League) -> Tournament | None:
    """Return the night that the league's code leads this actor to.

    That is today's if they take part in it. For others it is today's until it is over, and then the next.
    """
    today = sorted(by_date(on_today().filter(league=league)), key=_urgency)
    own = [night for night in today if acting_entry(actor, night) or referee_at(actor, night)]
    unfinished = [night for night in today if night.status != Status.FINISHED]
    open_to_all = [night for night in unfinished if night.visibility in league.counted]
    candidates = [*(night for night in own if night in unfinished), *open_to_all, *own, next_night(league)]
    return next((night for night in candidates if night and may_see(actor, night)), None)


def _urgency(night: Tournament) -> tuple[bool, bool, timedelta]:
    """Sort today's nights: those with a start time first, and of these one in play, or else the nearest."""
    return night.starts_at is None, night.status != Status.RUNNING, abs(night.date - timezone.now())


def next_night(league: League) -> Tournament | None:
    ahead = Q(status=Status.OPEN, cancelled=False, starts_at__gt=timezone.now())
    return counted_tournaments(league).filter(ahead).first()


def suggested_start(season: Season) -> datetime | None:
    """Return the time at which one more night would follow the season's last, if that is still ahead."""
    last = season.nights.exclude(starts_at=None).order_by("starts_at").last()
    weeks = Recurrence.objects.filter(season=season).values_list("every_weeks", flat=True).first() or 1
    start = last and last.date + timedelta(weeks=weeks)
    return start if start and start > timezone.now() else None
