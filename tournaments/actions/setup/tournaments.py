"""Creating, configuring and deleting a tournament."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from typing import Any, Unpack

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext_noop as _

from gameplay import live, store
from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import SERVICE, Actor
from tournaments.accounts.permissions import Role, require, require_may_start_events
from tournaments.actions.changes import assign
from tournaments.actions.locking import editing, editing_league, lock
from tournaments.actions.registration import categories, short_names, waiting_list
from tournaments.actions.registration.players import delete_unused
from tournaments.actions.registration.rulings import check_pins
from tournaments.actions.revisions import revising, topic
from tournaments.actions.rounds.dependents import recompute_cut
from tournaments.actions.rounds.rounds import update_countdown
from tournaments.actions.setup import regular_referees, timetable
from tournaments.events.emit import emit
from tournaments.events.leagues import (
    NightAdded,
    NightCancelled,
    NightDeleted,
    NightMoved,
    NightReinstated,
    log_league_event,
)
from tournaments.events.setup import (
    Cancelled,
    Configured,
    Created,
    Moved,
    Reinstated,
    StageAdded,
    StageChanged,
    StageRemoved,
)
from tournaments.formats.rules import Rules
from tournaments.formats.stages import changeable_once_begun, revised, with_defaults
from tournaments.models import League, RefereeLink, Season, Stage, Tournament, Visibility
from tournaments.models.settings import TournamentSettings
from tournaments.queries.progress import TournamentProgress, progress_of

MAX_STAGES = 8


@transaction.atomic
def create(
    actor: Actor,
    stages: Sequence[Mapping[str, Any]],
    season: Season | None = None,
    **settings: Unpack[TournamentSettings],
) -> Tournament:
    if season is None:
        return save_new(actor, Tournament(organiser=require_may_start_events(actor), **settings), stages)
    with editing_league(actor, season.league_id) as league:
        night = save_new(actor, new_night(league, season, settings), stages)
        log_league_event(actor, league.pk, NightAdded(name=night.name))
        return night


def new_night(league: League, season: Season | None, settings: TournamentSettings) -> Tournament:
    """Return an unsaved tournament of a season. It has its league's time zone and visibility, unless given its own."""
    inherited = {"time_zone": league.time_zone, "visibility": league.visibility}
    return Tournament(season=season, **league.directory, **{**inherited, **settings})


def save_new(actor: Actor, tournament: Tournament, stages: Sequence[Mapping[str, Any]]) -> Tournament:
    check_not_taken_down(tournament)
    mark_own_visibility(tournament)
    timetable.reset(tournament)
    tournament.save()
    set_stages(tournament, stages)
    categories.check_formats(tournament)
    RefereeLink.objects.create(tournament=tournament)
    with revising(tournament):
        emit(actor, tournament, Created())
        regular_referees.admit_all(tournament)
    return tournament


def mark_own_visibility(tournament: Tournament) -> None:
    differs = tournament.league is not None and tournament.visibility != tournament.league.visibility
    tournament.own_visibility = differs or bool(tournament.takedown_reason)


def check_not_taken_down(event: League | Tournament) -> None:
    """Refuse an event that is not private, if an administrator has taken it or its league down."""
    if not event.private and (reason := event.why_taken_down):
        message = _("An administrator has taken this down, so it has to stay private. The reason: %(reason)s")
        raise Conflict("taken_down", message, reason=reason)


def _check_final_visibility(tournament: Tournament) -> None:
    """A circuit that is not public counts unlisted leagues, whose players a public final would name to everybody."""
    league = tournament.league
    if league and tournament.visibility == Visibility.PUBLIC != league.visibility and league.is_circuit:
        raise Conflict("circuit_not_public", _("A circuit's final can be public only if the circuit is."))


def set_stages(tournament: Tournament, stages: Sequence[Mapping[str, Any]]) -> None:
    tournament.stages.all().delete()
    for rules in stages:
        _append_stage(tournament, rules)


def configure(actor: Actor, tournament: Tournament, **settings: Unpack[TournamentSettings]) -> None:
    with editing(actor, tournament.pk) as tournament:
        start_before = _local_start(tournament)
        changes = assign(tournament, settings)
        if changes:
            shown = {"starts_at": _local_start(tournament)} if changes.get("starts_at") else {}
            emit(actor, tournament, Configured(settings={**changes, **shown}))
            _log_in_league(actor, tournament, changes, start_before)
        check_pins(tournament)
        categories.check_formats(tournament)
        if "categories" in changes:
            categories.regroup(tournament)
        _apply_event_settings(tournament, changes)
        if "points" in changes and any(stage.games > 1 and stage.is_bracket for stage in progress_of(tournament).begun):
            raise Conflict("points_in_use", _("These points have decided a bracket's matches, so they must stay."))
        if changes.keys() & {"points", "tiebreaks"}:
            for stage in progress_of(tournament).begun[1:]:
                # This only stores the new cut, so that nobody is moved, now or at the next correction.
                recompute_cut(stage, tournament)
        if "short_names" in changes:
            short_names.follow_setting(tournament)
        if "pace" in changes:
            tournament.next_round_at = None
            update_countdown(tournament, start=True)


def _local_start(tournament: Tournament) -> str:
    return f"{tournament.date:%Y-%m-%d %H:%M}" if tournament.starts_at else "–"


def _log_in_league(actor: Actor, night: Tournament, changes: Mapping[str, Any], start_before: str) -> None:
    if "starts_at" in changes and _local_start(night) != start_before:
        log_league_event(actor, night.league_id, NightMoved(name=night.name, start=_local_start(night)))
    if "cancelled" in changes:
        event = NightCancelled if night.cancelled else NightReinstated
        log_league_event(actor, night.league_id, event(name=night.name))


def _apply_event_settings(tournament: Tournament, changes: Mapping[str, Any]) -> None:
    if changes.get("cancelled"):
        if tournament.begun:
            raise Conflict("already_begun", _("Play has begun. To leave it out of the season, give it a weight of 0."))
        tournament.rounds.all().delete()
        tournament.next_round_at = None
    if tournament.cancelled or changes.keys() & timetable.SETTINGS:
        timetable.reset(tournament)
    if not tournament.cancelled:
        assign(tournament, {switch: changes[switch] for switch in changes.keys() & {"sign_up_open", "check_in_open"}})
    if "visibility" in changes:
        check_not_taken_down(tournament)
        _check_final_visibility(tournament)
        mark_own_visibility(tournament)
    if "check_in" in changes:
        waiting_list.follow_check_in(tournament)
    waiting_list.fill(tournament)
    if changes.get("cancelled"):
        emit(SERVICE, tournament, Cancelled())
    elif "cancelled" in changes:
        emit(SERVICE, tournament, Reinstated())
    elif changes.keys() & {"starts_at", "venue", "address"} and not (tournament.begun or tournament.cancelled):
        emit(SERVICE, tournament, Moved())


def add_stage(actor: Actor, tournament: Tournament, **rules: Any) -> Stage:
    with editing(actor, tournament.pk) as tournament:
        stage = _append_stage(tournament, rules)
        categories.check_formats(tournament)
        emit(actor, tournament, StageAdded(stage=stage.number))
        return stage


def _append_stage(tournament: Tournament, rules: Mapping[str, Any]) -> Stage:
    number = tournament.stages.count() + 1
    if number > MAX_STAGES:
        raise Refusal("too_many_stages", _("A tournament can have at most %(most)s stages."), most=MAX_STAGES)
    return tournament.stages.create(number=number, **_stage_fields(Rules(**rules), number, tournament))


def _stage_fields(rules: Rules, number: int, tournament: Tournament) -> dict[str, Any]:
    if rules.seeding == Stage.Seeding.RATING and not tournament.league_id:
        raise Refusal("bad_stage", _("Only a league's tournaments can be seeded by rating."))
    return asdict(with_defaults(rules, first=number == 1))


def change_stage(actor: Actor, stage: Stage, **wanted: Any) -> None:
    """Change a stage's rules.

    Once it has begun, rounds can still be added, or removed down to those already published.
    """
    with editing(actor, stage.tournament_id) as tournament:
        stage, progress = tournament.stages.get(pk=stage.pk), progress_of(tournament)
        changes = assign(stage, _stage_fields(revised(stage.rules, wanted), stage.number, tournament))
        if not changes:
            return
        _check_changeable(stage, progress, changes)
        stage.save()
        categories.check_formats(tournament)
        emit(actor, tournament, StageChanged(stage=stage.number, settings=changes))
        _drop_outdated_draw(tournament, stage if changes.keys() - {"rounds", "online"} else None)
        if tournament.status == Tournament.Status.FINISHED:  # It has been given one more round.
            update_countdown(tournament, start=True)


def _check_changeable(stage: Stage, progress: TournamentProgress, changes: Mapping[str, Any]) -> None:
    played = progress.played_in(stage)
    if played and stage != progress.stage:
        raise Conflict("stage_over", _("This stage is over, and the next has begun."))
    if played and changes.keys() - changeable_once_begun(stage.rules):
        raise Conflict("stage_begun", _("This stage has begun, so its format can no longer change."))
    if stage.rounds and stage.rounds < played:
        message = _("%(count)s rounds are already published. Take the last one back to have fewer.")
        raise Conflict("rounds_played", message, count=played)


def remove_stage(actor: Actor, stage: Stage) -> None:
    with editing(actor, stage.tournament_id) as tournament:
        progress = progress_of(tournament)
        if stage.number == 1 or stage != progress.stages[-1] or progress.played_in(stage):
            raise Conflict("stage_needed", _("Only the last of several stages can be removed, until it begins."))
        tournament.stages.filter(pk=stage.pk).delete()
        emit(actor, tournament, StageRemoved(stage=stage.number))
        _drop_outdated_draw(tournament, None)


def _drop_outdated_draw(tournament: Tournament, reshaped: Stage | None) -> None:
    progress = progress_of(tournament)
    if progress.pending and (progress.pending.stage != progress.next_stage or progress.pending.stage == reshaped):
        progress.pending.delete()
    if not progress.next_stage:
        tournament.next_round_at = None


@transaction.atomic
def delete(actor: Actor, tournament: Tournament) -> None:
    """Delete a tournament and its games. A league keeps its players."""
    with editing_league(actor, tournament.league_id) if tournament.league_id else nullcontext():
        tournament = lock(tournament.pk)
        require(Role.ORGANISER, actor, tournament)
        live.announce(topic(tournament.pk))
        # `league_revision` adds up the tournaments' revisions, and must never fall.
        League.objects.filter(pk=tournament.league_id).update(revision=F("revision") + tournament.revision)
        log_league_event(actor, tournament.league_id, NightDeleted(name=tournament.name))
        delete_with_games(tournament)


def delete_with_games(tournament: Tournament) -> None:
    games = list(tournament.games.values_list("pk", flat=True))
    players = list(tournament.entries.values_list("player_id", flat=True))
    tournament.delete()
    store.delete_games(games)
    delete_unused(players)
