"""Which tournaments are on, for the home page of a laptop at a venue."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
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
