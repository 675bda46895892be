"""Which tournaments are on today, or on other days."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from tournaments.models import AuditEntry, Tournament

HALF_A_DAY, ABANDONED_AFTER = timedelta(hours=12), timedelta(days=14)


def on_today() -> QuerySet[Tournament]:
    """Return the tournaments that are on today.

    Those are the ones that start or ended within half a day, and the ones in play or with no date, unless they are
    abandoned.
    """
    now, status = timezone.now(), Tournament.Status
    dated = Q(starts_at__range=(now - HALF_A_DAY, now + HALF_A_DAY))
    just_over = Q(touched_within(HALF_A_DAY), status=status.FINISHED, starts_at=None)
    unfinished = Q(status=status.RUNNING) | Q(status=status.OPEN, starts_at=None)
    return Tournament.objects.filter(
        dated | just_over | Q(unfinished, touched_within(ABANDONED_AFTER)), cancelled=False
    )


def touched_within(span: timedelta) -> Exists:
    return Exists(AuditEntry.objects.filter(tournament=OuterRef("pk"), at__gt=timezone.now() - span))


def on_days(tournaments: QuerySet[Tournament], first: date | None, last: date | None) -> QuerySet[Tournament]:
    """Return the tournaments whose `date` is within these days, each by its own clock. None leaves that end open."""
    if not first and not last:
        return tournaments
    within = Q(pk__in=[])
    for name in tournaments.order_by().values_list("time_zone", flat=True).distinct():
        in_zone, zone = Q(time_zone=name), ZoneInfo(name)
        if first:
            in_zone &= Q(moment__gte=datetime.combine(first, time.min, zone))
        if last:
            in_zone &= Q(moment__lte=datetime.combine(last, time.max, zone))
        within |= in_zone
    return tournaments.alias(moment=Coalesce("starts_at", "created_at")).filter(within)
