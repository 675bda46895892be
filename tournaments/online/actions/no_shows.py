"""A player who does not come to an online table."""

from django.db import transaction
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Role, require
from tournaments.actions.locking import lock
from tournaments.actions.rounds.reseating import unseat
from tournaments.models import Match, MatchGame
from tournaments.online.queries import not_ready_at
from tournaments.queries.entries import load_entries
from tournaments.queries.tables import tables_of


def unseat_no_show(actor: Actor, match_game: MatchGame, entry: str) -> None:
    """Let a referee remove a missing player from an online table, since the others cannot begin without them."""
    with transaction.atomic():
        tournament = lock(match_game.tournament_id)
        require(Role.REFEREE, actor, tournament)
        match = tournament.games.get(pk=match_game.pk).match
        waiting = not_ready_at(
            tables_of(Match.objects.filter(games=match_game.pk), tournament, load_entries(tournament))
        )
        if match is None or entry not in [absent.pk for _table, missing in waiting for absent in missing]:
            raise Conflict("not_missing", _("That table is no longer waiting for this player."))
        unseat(actor, match.round, entry, role=Role.REFEREE)
