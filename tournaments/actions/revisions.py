"""Turning the events of one action into a new revision of the tournament, and telling whoever watches."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Q
from django.utils import timezone

from gameplay import live
from tournaments.events import public_log, webhooks
from tournaments.events.base import Audience, Event
from tournaments.events.setup import Finished, Reopened
from tournaments.models import CircuitMember, Finalist, Tournament
from tournaments.queries.lag import allowed_lag
from tournaments.queries.progress import progress_of
from tournaments.queries.stages import has_unplayed_pairings
from tournaments.runtime.background import after_commit, seconds_until, tick_horizon


def topic(tournament_id: str) -> str:
    return f"tournament.{tournament_id}"


def league_topic(league_id: str) -> str:
    return f"league.{league_id}"


@contextmanager
def revising(tournament: Tournament) -> Iterator[Tournament]:
    """Collect the events that are emitted on a locked tournament. If there are any, save it as a new revision."""
    shown_before = _shown_everywhere(tournament)
    tournament.emitted = []
    yield tournament
    events = tournament.emitted
    del tournament.emitted  # An event that came later would be lost, so it has to fail.
    if not events:
        return
    tournament.revision += 1
    if any(event.changes_scores for event in events):
        was_finished = tournament.status == Tournament.Status.FINISHED
        update_progress(tournament)
        _outdate_standings(tournament, routine=all(event.audience == Audience.PLAYERS for event in events))
        if was_finished != (tournament.status == Tournament.Status.FINISHED):
            events.append(Reopened() if was_finished else Finished())
    if tournament.seating_at and any(event.changes_scores or event.audience > Audience.PLAYERS for event in events):
        tournament.seating_at = timezone.now()
        after_commit("follow_queue", tournament.pk)
    _mark_audience(tournament, events, everybody=_shown_everywhere(tournament) != shown_before)
    tournament.save()
    if tournament.next_round_at and tournament.next_round_at <= tick_horizon():
        after_commit("request_round", tournament.pk, countdown=seconds_until(tournament.next_round_at))
    public_log.store(tournament, events)
    webhooks.queue_for(tournament, events)
    live.announce(topic(tournament.pk))
    if tournament.league_id:
        live.announce(league_topic(tournament.league_id))
        if tournament.everybody_revision == tournament.revision:
            update_finalists_soon(tournament.league_id)


def update_finalists_soon(league_id: str) -> None:
    """Have the finals of a league's circuits follow a change, such as a name that is now hidden or a withdrawal."""
    joined = CircuitMember.objects.filter(league=league_id).values("circuit")
    finalists = Finalist.objects.filter(Q(circuit=league_id) | Q(circuit__in=joined))
    for circuit_id in finalists.values_list("circuit", flat=True).distinct():
        after_commit("update_finalists", circuit_id)


def _outdate_standings(tournament: Tournament, *, routine: bool) -> None:
    already_queued = not tournament.standings_current
    tournament.scores_revision = tournament.revision
    if not routine:
        after_commit("compute_standings", tournament.pk, tournament.revision)
    elif not already_queued:
        compute_standings_soon(tournament)


def compute_standings_soon(tournament: Tournament) -> None:
    """Queue the standings task with a short delay, so that one run also counts the results that follow."""
    after_commit("compute_standings", tournament.pk, tournament.scores_revision, countdown=allowed_lag(tournament.pk))


def _shown_everywhere(tournament: Tournament) -> object:
    """Return the values that every page shows, which many events can change as a side effect."""
    return tournament.status, tournament.next_round_at


def _mark_audience(tournament: Tournament, events: list[Event], *, everybody: bool) -> None:
    """Store whom this revision concerns, so that any process can tell which pages it has outdated."""
    audience = Audience.EVERYBODY if everybody else max(event.audience for event in events)
    if audience >= Audience.STAFF:
        tournament.staff_revision = tournament.revision
    if audience == Audience.EVERYBODY:
        tournament.everybody_revision = tournament.revision
    elif named := {entry_id for event in events for entry_id in event.entry_ids()}:
        tournament.entries.filter(pk__in=named).update(revision=tournament.revision)


def update_progress(tournament: Tournament) -> None:
    """Recompute the tournament's status and, in a round robin, the length of the stage.

    A round robin lasts until everybody who is still playing has met, so drops and latecomers move its end.
    """
    progress = progress_of(tournament)
    stage, played = progress.stage, progress.played_in(progress.stage)
    if played and stage.spec.until_all_have_met:
        stage.length = max(stage.length or 0, played + 1) if has_unplayed_pairings(stage, tournament) else played
        stage.save(update_fields=["length"])
        if progress.pending and progress.pending.stage != progress.next_stage:
            progress.pending.delete()
    tournament.status = progress.status
