"""Setting and removing the logo of a league or a tournament."""

from tournaments.accounts.actor import Actor
from tournaments.actions.locking import editing, editing_league, refresh_later
from tournaments.events.emit import emit
from tournaments.events.leagues import LeagueLogoChanged, LeagueLogoRemoved, log_league_event
from tournaments.events.setup import LogoChanged
from tournaments.models import League, Tournament
from tournaments.runtime.images import Picture


def set_logo(actor: Actor, owner: League | Tournament, picture: Picture | None = None) -> None:
    """Replace the logo. With no picture it is removed, and a night then shows its league's."""
    if isinstance(owner, Tournament):
        with editing(actor, owner.pk) as tournament:
            _replace(tournament, picture)
            emit(actor, tournament, LogoChanged())
    else:
        with editing_league(actor, owner.pk) as league:
            if picture or league.logo_id:
                log_league_event(actor, league.pk, LeagueLogoChanged() if picture else LeagueLogoRemoved())
            _replace(league, picture)
            refresh_later(league.tournaments.values_list("pk", flat=True))


def _replace(owner: League | Tournament, picture: Picture | None) -> None:
    """Each logo has a new id, so that browsers can keep the one that they have for ever."""
    owner.logos.only("pk").delete()
    owner.logo_id = owner.logos.create(small=picture.small, large=picture.large).pk if picture else ""
    owner.save(update_fields=["logo_id"])
