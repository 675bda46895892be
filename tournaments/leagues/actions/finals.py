"""What the final of a season and the final of a circuit have in common."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import Actor
from tournaments.actions.setup import tournaments
from tournaments.events.leagues import NightAdded, log_league_event
from tournaments.models import Entry, League, Season, Tournament
from tournaments.models.settings import TournamentSettings


def check_nights_over(nights: Iterable[Tournament]) -> None:
    if playing := next((night for night in nights if night.status == Tournament.Status.RUNNING), None):
        raise Conflict("night_in_play", _("%(name)s is still in play."), name=playing.name)


def create(
    actor: Actor, league: League, season: Season | None, stage: Mapping[str, Any] | None, settings: TournamentSettings
) -> Tournament:
    """Create an empty final in a locked league. It is a knock-out, unless `stage` says otherwise."""
    name = gettext("%(season)s: final") % {"season": (season or league).name}
    final = tournaments.new_night(league, season, {"name": name, "weight": Decimal(0), "is_final": True, **settings})
    final.name = final.name[: Tournament._meta.get_field("name").max_length]
    tournaments.save_new(actor, final, [{"format": "knockout", **(stage or {}), "seeding": "manual"}])
    log_league_event(actor, league.pk, NightAdded(name=final.name))
    return final


def seeds_of(best_first: Iterable[Entry]) -> dict[str, int]:
    return {entry.pk: seed for seed, entry in enumerate(best_first, start=1)}
