"""A player who does not come to an online table, or to a table of open play."""

from django.db import transaction
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Role, require
from tournaments.actions.locking import lock
from tournaments.actions.open_play.tables import replace_no_show
from tournaments.actions.rounds.reseating import unseat
from tournaments.models import Match, MatchGame
from tournaments.online.queries import not_ready_at
from tournaments.queries.entries import load_entries
from tournaments.queries.tables import tables_of


def unseat_no_show(actor: Actor, match_game: MatchGame, entry: str) -> None:
    """Let a referee remove a missing player from a table, since the others cannot begin without them."""
    with transaction.atomic():
        tournament = lock(match_game.tournament_id)
        require(Role.REFEREE, actor, tournament)
        match = tournament.games.get(pk=match_game.pk).match
        if match and match.round.stage.spec.has_queue:
            replace_no_show(actor, match, entry)
            return
        waiting = not_ready_at(
            tables_of(Match.objects.filter(games=match_game.pk), tournament, load_entries(tournament))
        )
        if match is None or entry not in [absent.pk for _table, missing in waiting for absent in missing]:
            raise Conflict("not_missing", _("That table is no longer waiting for this player."))
        unseat(actor, match.round, entry, role=Role.REFEREE)
