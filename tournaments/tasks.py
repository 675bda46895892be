"""Celery does the work; the database remembers it. Every task can run twice, late, or at once with itself."""

from contextlib import suppress
from datetime import timedelta

from celery import shared_task
from django.db.models import F
from django.utils import timezone

from tournaments import receipts
from tournaments.actions import clock, drawing, rounds, standings
from tournaments.models import Round, Tournament

PRESUMED_LOST_AFTER = timedelta(seconds=5)
ignore_deleted = suppress(Tournament.DoesNotExist)


@shared_task
def draw_round(round_id: int) -> None:
    with ignore_deleted:
        drawing.draw(round_id)


@shared_task
def compute_standings(tournament_id: str) -> None:
    with ignore_deleted:
        standings.compute(tournament_id)


@shared_task
def tick() -> None:
    """Find whatever is due or stale, so that a lost message only delays."""
    now = timezone.now()
    for tournament_id in Tournament.objects.filter(next_round_at__lte=now).values_list("pk", flat=True):
        with ignore_deleted:
            rounds.request_if_due(tournament_id)
    for tournament_id in clock.run_out().values_list("tournament_id", flat=True):
        with ignore_deleted:
            clock.flag_overtime(tournament_id)
    lost = Round.objects.filter(status=Round.Status.QUEUED, queued_at__lte=now - PRESUMED_LOST_AFTER)
    for round_id in lost.values_list("pk", flat=True):
        Round.objects.filter(pk=round_id).update(queued_at=now)
        draw_round.delay(round_id)
    stale = Tournament.objects.exclude(standings_revision=F("scores_revision"))
    for tournament_id in stale.values_list("pk", flat=True):
        compute_standings.delay(tournament_id)


@shared_task
def tidy_up() -> None:
    receipts.forget_old()
