"""A player calls a referee to their table, and staff answer or pass the call up."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts import rate_limits
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Role, require, require_player
from tournaments.actions.locking import editing, locked_tournament
from tournaments.events.emit import emit
from tournaments.events.results import CallAnswered, CallEvent, CallPassedUp, RefereeCalled, ReportDisputed
from tournaments.models import Call, Entry, Match, MatchGame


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
    """Take a call off the staff's screens. Once it is passed up, an ordinary referee no longer can."""
    with editing(actor, call.tournament_id, Role.REFEREE) as tournament:
        if tournament.calls.filter(pk=call.pk, passed_up=True).exists():
            require(Role.HEAD_REFEREE, actor, tournament)
        if tournament.calls.filter(pk=call.pk).delete()[0]:
            emit(actor, tournament, _event_at(call.match, CallAnswered))


def pass_up(actor: Actor, call: Call) -> None:
    """Pass a call to the head referees and the desk."""
    with editing(actor, call.tournament_id, Role.REFEREE) as tournament:
        if tournament.calls.filter(pk=call.pk, passed_up=False).update(passed_up=True):
            emit(actor, tournament, _event_at(call.match, CallPassedUp))


def _event_at(match: Match, event: type[CallEvent]) -> CallEvent:
    seated = list(match.slots.values_list("entry_id", flat=True))
    return event(round=match.round.number, table=str(match.spot), seated=seated)
