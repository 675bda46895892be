"""Which of a league's nights is on tonight, and which comes next."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop as _

from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Forbidden, acting_entry, may_see, referee_at
from tournaments.models import League, Recurrence, Season, Tournament
from tournaments.queries.directory import counted_tournaments
from tournaments.queries.listing import HALF_A_DAY, on_today, touched_within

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
    nights = sorted(_today(league), key=_urgency)
    own = [night for night in nights if acting_entry(actor, night) or referee_at(actor, night)]
    if unfinished := [night for night in own if night.status != Status.FINISHED and not night.cancelled]:
        return unfinished[0]
    listed = [night for night in nights if night.status != Status.FINISHED and night.visibility in league.counted]
    candidates = [*listed, *own, next_night(league), _undated(league)] if may_see(actor, league) else own
    return next((night for night in candidates if night and may_see(actor, night)), None)


def _today(league: League) -> QuerySet[Tournament]:
    """Return the nights that start within half a day or were played within it, not one left unfinished last week."""
    now = timezone.now()
    dated = Q(starts_at__range=(now - HALF_A_DAY, now + HALF_A_DAY))
    played = Q(touched_within(HALF_A_DAY)) & ~Q(status=Status.OPEN)
    return league.tournaments.filter(dated | played)


def _urgency(night: Tournament) -> tuple[bool, bool, bool, timedelta]:
    """Sort today's nights: those dated today first, and of these one in play, or else the nearest.

    A cancelled night comes last, but it does come, so that nobody waits for it in vain.
    """
    distance = abs(night.date - timezone.now())
    return night.cancelled, distance > HALF_A_DAY, night.status != Status.RUNNING, distance


def _undated(league: League) -> Tournament | None:
    return (counted_tournaments(league) & on_today()).filter(status=Status.OPEN, starts_at=None).first()


def next_night(league: League) -> Tournament | None:
    ahead = Q(status=Status.OPEN, cancelled=False, starts_at__gt=timezone.now())
    return counted_tournaments(league).filter(ahead).first()


def suggested_start(season: Season) -> datetime | None:
    """Return the time at which one more night would follow the season's last, if that is still ahead."""
    last = season.nights.exclude(starts_at=None).order_by("starts_at").last()
    weeks = Recurrence.objects.filter(season=season).values_list("every_weeks", flat=True).first() or 1
    start = last and last.date + timedelta(weeks=weeks)
    return start if start and start > timezone.now() else None
