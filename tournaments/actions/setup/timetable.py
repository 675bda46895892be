"""Opening and closing sign-up and check-in on time, and sending the reminder.

Each of those moments is a milestone. What the organiser switches by hand holds until the next one.
"""

from datetime import datetime, timedelta

from django.utils import timezone

from tournaments.accounts.actor import SERVICE
from tournaments.actions.changes import assign
from tournaments.actions.locking import locked_tournament
from tournaments.events.emit import emit
from tournaments.events.setup import Configured, PagesOutdated, ReminderDue
from tournaments.models import Tournament

REMINDER, LATECOMERS = timedelta(hours=24), timedelta(hours=1)
SETTINGS = {"starts_at", "sign_up_days", "check_in", "check_in_minutes", "cancelled"}


def _windows(tournament: Tournament) -> dict[str, tuple[datetime, datetime]]:
    """Return the times at which `sign_up_open` and `check_in_open` are switched on and off."""
    start, windows = tournament.date, {}
    if tournament.sign_up_days:
        windows["sign_up_open"] = start - timedelta(days=tournament.sign_up_days), start
    if tournament.check_in:
        windows["check_in_open"] = start - timedelta(minutes=tournament.check_in_minutes), start + LATECOMERS
    return windows


def _next_milestone(tournament: Tournament, now: datetime) -> datetime | None:
    moments = [tournament.date - REMINDER, *(moment for window in _windows(tournament).values() for moment in window)]
    return min((moment for moment in moments if moment > now), default=None)


def sign_up_opens(tournament: Tournament) -> datetime | None:
    """Return the time at which sign-up opens, or None if no opening is still to come."""
    window = _windows(tournament).get("sign_up_open") if tournament.timetable_at else None
    return window[0] if window and window[0] > timezone.now() else None


def close(tournament: Tournament) -> None:
    tournament.sign_up_open = tournament.check_in_open = False
    tournament.timetable_at = None


def reset(tournament: Tournament) -> None:
    """Recompute the switches and the next milestone after one of `SETTINGS` has changed. The caller saves."""
    now = timezone.now()
    tournament.timetable_at = None
    if tournament.cancelled:
        close(tournament)
    elif tournament.starts_at and not tournament.begun:
        assign(tournament, {switch: on <= now < off for switch, (on, off) in _windows(tournament).items()})
        tournament.timetable_at = _next_milestone(tournament, now)


def follow(tournament_id: str) -> None:
    """Apply every milestone that has passed, including those missed while the service was off."""
    with locked_tournament(tournament_id) as tournament:
        since, now = tournament.timetable_at, timezone.now()
        if since is None or since > now:
            return
        windows = _windows(tournament).items()
        passed = {switch: now < off for switch, (on, off) in windows if since <= on <= now or since <= off <= now}
        switched = assign(tournament, passed)
        emit(SERVICE, tournament, Configured(settings=switched) if switched else PagesOutdated())
        if since <= tournament.date - REMINDER <= now < tournament.date:
            emit(SERVICE, tournament, ReminderDue())
        tournament.timetable_at = _next_milestone(tournament, now)
