"""Creating, configuring and deleting a tournament."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import models, transaction
from django.utils.translation import gettext_noop as _

from gameplay import live, store
from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import Actor
from tournaments.actions.door import editing, lock, note, topic
from tournaments.models import Player, RefereeLink, Stage, Tournament
from tournaments.permissions import Role, require, require_account
from tournaments.queries.outlook import outlook_of


@transaction.atomic
def create(actor: Actor, stages: Sequence[Mapping[str, Any]], **settings: Any) -> Tournament:
    tournament = Tournament.objects.create(organiser=require_account(actor), **settings)
    for number, stage in enumerate(stages, start=1):
        Stage.objects.create(tournament=tournament, number=number, **stage)
    RefereeLink.objects.create(tournament=tournament)
    note(actor, tournament, "created")
    return tournament


def configure(actor: Actor, tournament: Tournament, **settings: Any) -> None:
    with editing(actor, tournament.pk) as tournament:
        if changes := _assign(tournament, settings):
            note(actor, tournament, "configured", settings=changes)
        if changes.get("pace") == Tournament.Pace.REQUEST:
            tournament.next_round_at = None


def change_stage(actor: Actor, stage: Stage, **settings: Any) -> None:
    """Rounds can be added or removed mid-event, down to those already published."""
    with editing(actor, stage.tournament_id) as tournament:
        stage = tournament.stages.get(pk=stage.pk)
        played = outlook_of(tournament).played_in(stage)
        if changes := _assign(stage, settings):
            if (stage.rounds or 0) < played:
                message = _("%(count)s rounds are already published. Withdraw the last one to have fewer.")
                raise Conflict("rounds_played", message, count=played)
            stage.save()
            note(actor, tournament, "stage_changed", stage=stage.number, settings=changes)
        outlook = outlook_of(tournament)
        if outlook.pending and outlook.pending.stage != outlook.next_stage:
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


def _assign(record: models.Model, settings: Mapping[str, Any]) -> dict[str, Any]:
    changes = {name: value for name, value in settings.items() if getattr(record, name) != value}
    for name, value in changes.items():
        setattr(record, name, value)
    return changes
