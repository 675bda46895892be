"""Celery does the work; the database remembers it. Every task can run twice, late, or at once with itself."""

from contextlib import suppress
from datetime import datetime, timedelta

from celery import shared_task
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import F
from django.utils import timezone

from tournaments import receipts
from tournaments.actions import clock, drawing, friendlies, mail, rounds, seasons, standings, timetable
from tournaments.models import Recurrence, Round, Tournament

PRESUMED_LOST_AFTER = timedelta(seconds=5)
ignore_deleted = suppress(ObjectDoesNotExist)


@shared_task
def draw_round(round_id: int) -> None:
    with ignore_deleted:
        drawing.draw(round_id)


@shared_task
def compute_standings(tournament_id: str) -> None:
    with ignore_deleted:
        standings.compute(tournament_id)


@shared_task
def make_nights(season_id: str) -> None:
    with ignore_deleted:
        seasons.make_nights(season_id)


@shared_task
def send_letters() -> None:
    mail.send_due()


@shared_task
def tick() -> None:
    """Find whatever is due or stale, so that a lost message only delays."""
    _keep_time(timezone.now())
    _resend(timezone.now())


def _keep_time(now: datetime) -> None:
    for season_id in Recurrence.objects.filter(due_at__lte=now).values_list("pk", flat=True):
        make_nights(season_id)
    for tournament_id in Tournament.objects.filter(timetable_at__lte=now).values_list("pk", flat=True):
        with ignore_deleted:
            timetable.follow(tournament_id)
    for tournament_id in Tournament.objects.filter(next_round_at__lte=now).values_list("pk", flat=True):
        with ignore_deleted:
            rounds.request_if_due(tournament_id)
    for tournament_id in clock.run_out().values_list("tournament_id", flat=True):
        with ignore_deleted:
            clock.flag_overtime(tournament_id)


def _resend(now: datetime) -> None:
    if mail.due().exists():
        send_letters.delay()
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
    friendlies.clear_away()
