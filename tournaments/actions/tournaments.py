"""Creating, configuring and deleting a tournament."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_noop as _

from gameplay import live, store
from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import Actor
from tournaments.actions.dependents import review_cut
from tournaments.actions.door import assign, editing, lock, note, topic
from tournaments.actions.rounds import count_down
from tournaments.actions.rulings import check_pins
from tournaments.formats.stages import Rules, settled
from tournaments.models import Player, RefereeLink, Stage, Tournament
from tournaments.permissions import Role, require, require_account
from tournaments.queries.outlook import Outlook, outlook_of

MAX_STAGES = 8


@transaction.atomic
def create(actor: Actor, stages: Sequence[Mapping[str, Any]], **settings: Any) -> Tournament:
    tournament = Tournament.objects.create(organiser=require_account(actor), **settings)
    for rules in stages:
        _append_stage(tournament, rules)
    RefereeLink.objects.create(tournament=tournament)
    note(actor, tournament, "created")
    return tournament


def configure(actor: Actor, tournament: Tournament, **settings: Any) -> None:
    with editing(actor, tournament.pk) as tournament:
        if changes := assign(tournament, settings):
            note(actor, tournament, "configured", settings=changes)
        check_pins(tournament)
        if "points" in changes and any(stage.games > 1 and stage.is_bracket for stage in outlook_of(tournament).begun):
            raise Conflict("points_in_use", _("These points have decided a bracket's matches, so they must stay."))
        if changes.keys() & {"points", "tiebreaks"}:
            for stage in outlook_of(tournament).begun[1:]:
                review_cut(stage, tournament)  # nobody moves, now or at the next correction
        if "pace" in changes:
            tournament.next_round_at = None
            count_down(tournament, start=True)


def add_stage(actor: Actor, tournament: Tournament, **rules: Any) -> Stage:
    with editing(actor, tournament.pk) as tournament:
        stage = _append_stage(tournament, rules)
        note(actor, tournament, "stage_added", stage=stage.number)
        return stage


def _append_stage(tournament: Tournament, rules: Mapping[str, Any]) -> Stage:
    number = tournament.stages.count() + 1
    if number > MAX_STAGES:
        raise Refusal("too_many_stages", _("A tournament can have at most %(most)s stages."), most=MAX_STAGES)
    return tournament.stages.create(number=number, **asdict(settled(Rules(**rules), first=number == 1)))


def change_stage(actor: Actor, stage: Stage, **wanted: Any) -> None:
    """Once a stage has begun, rounds can still be added, or removed down to those already published."""
    with editing(actor, stage.tournament_id) as tournament:
        stage, outlook = tournament.stages.get(pk=stage.pk), outlook_of(tournament)
        resized = wanted.get("table_size", stage.table_size) != stage.table_size
        rules = Rules(**{**asdict(stage.rules), **({"advance": None} if resized else {}), **wanted})
        changes = assign(stage, asdict(settled(rules, first=stage.number == 1)))
        if not changes:
            return
        _check_changeable(stage, outlook, changes)
        stage.save()
        note(actor, tournament, "stage_changed", stage=stage.number, settings=changes)
        _drop_outdated_draw(tournament, stage if changes.keys() - {"rounds"} else None)


def _check_changeable(stage: Stage, outlook: Outlook, changes: Mapping[str, Any]) -> None:
    played = outlook.played_in(stage)
    if played and stage != outlook.stage:
        raise Conflict("stage_over", _("This stage is over, and the next has begun."))
    if played and changes.keys() - ({"rounds", "table_size"} if stage.rounds else set()):
        raise Conflict("stage_begun", _("This stage has begun, so its format can no longer change."))
    if stage.rounds and stage.rounds < played:
        message = _("%(count)s rounds are already published. Withdraw the last one to have fewer.")
        raise Conflict("rounds_played", message, count=played)


def remove_stage(actor: Actor, stage: Stage) -> None:
    with editing(actor, stage.tournament_id) as tournament:
        outlook = outlook_of(tournament)
        if stage.number == 1 or stage != outlook.stages[-1] or outlook.played_in(stage):
            raise Conflict("stage_needed", _("Only the last of several stages can be removed, until it begins."))
        tournament.stages.filter(pk=stage.pk).delete()
        note(actor, tournament, "stage_removed", stage=stage.number)
        _drop_outdated_draw(tournament, None)


def _drop_outdated_draw(tournament: Tournament, reshaped: Stage | None) -> None:
    outlook = outlook_of(tournament)
    if outlook.pending and (outlook.pending.stage != outlook.next_stage or outlook.pending.stage == reshaped):
        outlook.pending.delete()
    if not outlook.next_stage:
        tournament.next_round_at = None


@transaction.atomic
def delete(actor: Actor, tournament: Tournament) -> None:
    """With its games, and with the players who are in no other tournament."""
    tournament = lock(tournament.pk)
    require(Role.ORGANISER, actor, tournament)
    games = list(tournament.games.values_list("pk", flat=True))
    players = list(tournament.entries.values_list("player_id", flat=True))
    live.announce(topic(tournament.pk))
    tournament.delete()
    store.delete_games(games)
    Player.objects.filter(pk__in=players, entries=None).delete()
