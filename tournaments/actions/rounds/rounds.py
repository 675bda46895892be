"""A round's life cycle. It is requested, drawn by a task, perhaps held as a draft, published, and perhaps withdrawn."""

import secrets
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import SERVICE, Actor
from tournaments.actions.locking import editing, editing_round, locked_tournament
from tournaments.actions.open_play.seating import seat_waiting
from tournaments.actions.rounds import brackets, clock
from tournaments.actions.rounds.matches import open_games, seated_at
from tournaments.actions.rounds.voiding import void_games
from tournaments.actions.setup import timetable
from tournaments.events.emit import emit
from tournaments.events.rounds import (
    DrawDiscarded,
    DrawRequested,
    DrawScheduled,
    DrawUnscheduled,
    RoundPublished,
    RoundWithdrawn,
)
from tournaments.formats.stages import check_players
from tournaments.models import Match, Round, Tournament
from tournaments.queries.desk import games_from, has_results
from tournaments.queries.entries import listed, load_entries
from tournaments.queries.fairness import outdated_entries
from tournaments.queries.progress import TournamentProgress, progress_of
from tournaments.queries.stages import can_begin_empty, due_in, seeds_for
from tournaments.runtime.background import after_commit


def queue_draw(actor: Actor, tournament: Tournament, *, draft: bool = False, number: int | None = None) -> Round:
    """Queue the draw of the next round, and return that round. With `draft`, it will wait to be published."""
    with editing(actor, tournament.pk) as tournament:
        progress = progress_of(tournament)
        if number not in (None, progress.next_number):
            message = _("The next round is %(next)s, not %(number)s.")
            raise Conflict("wrong_round", message, next=progress.next_number, number=number)
        round_ = _next_round(tournament, progress)
        seeds = seeds_for(round_)
        check_player_count(round_, seeds, len(due_in(round_, seeds)))
        return _queue(actor, round_, draft=draft)


def request_if_due(tournament_id: str) -> None:
    """Queue a timed draw if its time has come.

    It waits for missing results, for a decision on conflicting submissions, and for a draft to be published.
    """
    with locked_tournament(tournament_id) as tournament:
        if (
            tournament.next_round_at
            and tournament.next_round_at <= timezone.now()
            and not tournament.has_open_conflicts
        ):
            try:
                round_ = _next_round(tournament, progress_of(tournament))
            except Conflict:
                return
            _queue(SERVICE, round_, draft=tournament.hold_drafts)


def schedule(actor: Actor, tournament: Tournament, at: datetime | None) -> None:
    """Set the time of the next draw. With None, cancel a timed draw or the automatic countdown."""
    with editing(actor, tournament.pk) as tournament:
        if at is None:
            _stop_next_draw(actor, tournament)
            return
        tournament.next_round_at = at
        if not progress_of(tournament).next_stage:
            raise Conflict("no_rounds_left", _("There is no round left to draw."))
        if at < timezone.now() - timedelta(minutes=1):
            raise Refusal("time_passed", _("That time has already passed."))
        if at > timezone.now() + timedelta(days=366):
            raise Refusal("time_too_far", _("A draw can be set at most a year ahead."))
        local = timezone.localtime(at, tournament.zone)
        emit(actor, tournament, DrawScheduled(time=f"{local:%Y-%m-%d %H:%M}"))


def pause_next_draw(actor: Actor, tournament: Tournament) -> None:
    """Stop the next draw, as `schedule` does with None, but refuse if the round has already started."""
    with editing(actor, tournament.pk) as tournament:
        if not _stop_next_draw(actor, tournament) and (in_play := progress_of(tournament).in_play):
            message = _("It is too late to hold it: round %(number)s has started. You can still take it back.")
            raise Conflict("already_drawn", message, number=in_play[-1].number)


def _stop_next_draw(actor: Actor, tournament: Tournament) -> bool:
    """Cancel a timed draw, and make one that is under way a draft. Returns whether it stopped anything."""
    under_way = tournament.rounds.filter(status=Round.Status.QUEUED, hold=False).update(hold=True)
    if not (under_way or tournament.next_round_at):
        return False
    tournament.next_round_at = None
    emit(actor, tournament, DrawUnscheduled())
    return True


def update_countdown(tournament: Tournament, *, start: bool) -> None:
    """Start or restart the countdown to the next draw, at automatic pace and once play is over.

    The last result starts it (`start=True`). A correction restarts it, but not once the organiser has held it.
    """
    if tournament.pace != Tournament.Pace.AUTO or not (start or tournament.next_round_at):
        return
    progress = progress_of(tournament)
    drawn = progress.pending and progress.pending.status != Round.Status.FAILED
    if progress.current and progress.next_stage and not drawn and not progress.in_play:
        due = timezone.now() + timedelta(seconds=tournament.grace_seconds)
        tournament.next_round_at = max(due, tournament.next_round_at or due)


def _next_round(tournament: Tournament, progress: TournamentProgress) -> Round:
    check_results_in(progress)
    if tournament.cancelled:
        raise Conflict("cancelled", _("This tournament is cancelled."))
    if progress.pending and progress.pending.status != Round.Status.FAILED:
        message = _("Round %(number)s is already being drawn, or waits as a draft.")
        raise Conflict("round_pending", message, number=progress.pending.number)
    if not progress.next_stage:
        raise Conflict("no_rounds_left", _("There is no round left to draw."))
    return progress.pending or Round(tournament=tournament, stage=progress.next_stage, number=progress.next_number)


def check_results_in(progress: TournamentProgress) -> None:
    if in_play := progress.in_play:
        round_ = in_play[0]
        tables = ", ".join(str(match.spot) for match in round_.matches.filter(finished=False)[:12])
        message = _("Round %(number)s still lacks results. Tables still playing: %(tables)s.")
        raise Conflict("results_missing", message, number=round_.number, tables=tables)


def check_player_count(round_: Round, seeds: list[str], playing: int) -> None:
    """Refuse a draw that has fewer than two players, or a number that the stage's format does not allow."""
    if playing < 2 and not can_begin_empty(round_.stage):
        raise _too_few()
    check_players(round_.stage.rules, len(seeds))


def _too_few() -> Conflict:
    return Conflict("too_few_players", _("A round needs at least 2 players."))


def _queue(actor: Actor, round_: Round, *, draft: bool, afresh: bool = False) -> Round:
    round_.status, round_.hold, round_.failure = Round.Status.QUEUED, draft, None
    # With its stage's seed, a schedule that has to be redrawn after a drop can carry on with the same design.
    earlier = round_.tournament.rounds.filter(stage=round_.stage, number__lt=round_.number).last()
    round_.seed = earlier.seed if earlier and not afresh else secrets.randbits(31)
    round_.queued_at = timezone.now()
    round_.save()
    round_.tournament.next_round_at = None
    emit(actor, round_.tournament, DrawRequested(round=round_.number))
    after_commit("draw_round", round_.pk)
    return round_


def redraw(actor: Actor, round_: Round) -> None:
    """Replace a draft by a new one."""
    with editing_round(actor, round_) as round_:
        _check_draft(round_)
        round_.matches.all().delete()
        round_.slots.all().delete()
        round_.tournament.stages.filter(pk=round_.stage_id).update(schedule={})
        _queue(actor, round_, draft=True, afresh=True)


def discard(actor: Actor, round_: Round) -> None:
    with editing_round(actor, round_) as round_:
        if round_.public:
            raise Conflict("round_published", _("This round is published. Take it back first."))
        round_.delete()
        emit(actor, round_.tournament, DrawDiscarded(round=round_.number))


def publish(actor: Actor, round_: Round) -> None:
    with editing_round(actor, round_) as round_:
        _check_draft(round_)
        check_results_in(progress_of(round_.tournament))
        if not round_.stage.spec.has_queue:
            _check_seating(round_)
        mark_published(actor, round_)


def _check_seating(draft: Round) -> None:
    if misfits := outdated_entries(draft):
        message = _("The players have changed since this draft: %(names)s. Reseat them, or draw again.")
        raise Conflict("draft_outdated", message, names=listed(load_entries(draft.tournament), misfits))
    if not draft.matches.exists():
        raise _too_few()


def mark_published(actor: Actor, round_: Round) -> None:
    round_.status = Round.Status.PUBLISHED
    emit(actor, round_.tournament, RoundPublished(round=round_.number))
    if round_.stage.spec.has_queue:
        _open_queue(round_)
    else:
        _start_tables(round_)


def _open_queue(round_: Round) -> None:
    clock.start_clock(round_, round_.stage.minutes)
    round_.save()
    round_.tournament.timetable_at = None  # Sign-up and check-in stay as they are, until the queue closes.
    seat_waiting(round_)


def _start_tables(round_: Round) -> None:
    clock.start_clock(round_, round_.tournament.round_minutes, after_seconds=round_.tournament.sit_down_seconds)
    round_.save()
    open_games(round_, seated_at(round_.matches.all()))
    if round_.number == 1:
        timetable.close(round_.tournament)
    if round_.stage.is_bracket:
        brackets.advance(round_.stage, round_.tournament)


def unpublish(actor: Actor, round_: Round, *, stop_games: bool = True) -> None:
    """Turn the round that was last drawn back into a draft. Its games become void."""
    with editing_round(actor, round_) as round_:
        if round_ != progress_of(round_.tournament).last_drawn:
            raise Conflict("not_latest_round", _("Only the round that was last drawn can be withdrawn."))
        games = games_from(round_)
        if has_results(round_):
            raise Conflict("round_has_results", _("This round has a result, so it cannot be withdrawn."))
        if not stop_games and (begun := games.filter(game__seq__gt=1).first()):
            message = _("Table %(table)s has begun to play. Take the round back again if you want to stop that game.")
            raise Conflict("game_in_play", message, table=begun.spot)
        void_games(round_.tournament, Match.objects.filter(games__in=games))
        round_.tournament.rounds.filter(number__gt=round_.number).delete()
        if round_.stage.spec.has_queue:
            round_.matches.all().delete()
            round_.tournament.seating_at = None
        round_.status = Round.Status.DRAFT
        clock.start_clock(round_, None)
        round_.save()
        round_.tournament.next_round_at = None
        emit(actor, round_.tournament, RoundWithdrawn(round=round_.number))


def _check_draft(round_: Round) -> None:
    if round_.status != Round.Status.DRAFT:
        raise Conflict("not_a_draft", _("Round %(number)s is not a draft."), number=round_.number)
