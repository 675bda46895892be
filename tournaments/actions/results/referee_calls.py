"""A player calls a referee to their table, and staff answer."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts import rate_limits
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Role, require, require_player
from tournaments.actions.locking import locked_tournament
from tournaments.events.emit import emit
from tournaments.events.results import CallAnswered, RefereeCalled, ReportDisputed
from tournaments.models import Call, Entry, MatchGame


@contextmanager
def holding_own_table(actor: Actor, match_game: MatchGame) -> Iterator[tuple[MatchGame, Entry]]:
    """Lock the tournament for a player who sits at this game. Yields a fresh copy of the game, and their entry."""
    # The rate limit may wait for Redis, so it is checked before the lock is taken.
    rate_limits.PLAYER.spend(require_player(actor, match_game.tournament).pk)
    with locked_tournament(match_game.tournament_id) as tournament:
        match_game = tournament.games.select_related("game", "match").get(pk=match_game.pk)
        player = require_player(actor, tournament, among=match_game.game.snapshot["players"].values())
        if match_game.match is None:
            raise Conflict("game_void", _("This table was reseated or withdrawn."))
        yield match_game, player


def call_referee(actor: Actor, match_game: MatchGame) -> None:
    with holding_own_table(actor, match_game) as (match_game, player):
        if not match_game.tournament.calls.filter(match=match_game.match).exists():
            create_call(actor, match_game, player, dispute=False)


def create_call(actor: Actor, match_game: MatchGame, player: Entry, *, dispute: bool) -> None:
    match_game.tournament.calls.update_or_create(match=match_game.match, defaults={"entry": player, "dispute": dispute})
    event = ReportDisputed if dispute else RefereeCalled
    emit(actor, match_game.tournament, event(game=match_game, players=[player.pk]))


def answer(actor: Actor, call: Call) -> None:
    with locked_tournament(call.tournament_id) as tournament:
        require(Role.REFEREE, actor, tournament)
        if tournament.calls.filter(pk=call.pk).delete()[0]:
            match = call.match
            seated = list(match.slots.values_list("entry_id", flat=True))
            emit(actor, tournament, CallAnswered(round=match.round.number, table=str(match.spot), seated=seated))
