"""What players can do from their personal links: report a result, confirm or dispute it, and call a referee."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid4

from django.utils.translation import gettext_noop as _

from gameplay import store
from gameplay.rules.codec import event_from_json, event_to_json, state_to_json
from gameplay.rules.events import Result
from gameplay.rules.refusal import Conflict, Refusal
from gameplay.rules.turns import apply
from tournaments import limits
from tournaments.accounts.actor import Actor
from tournaments.actions import results
from tournaments.actions.entries import editing_entry
from tournaments.actions.locking import holding
from tournaments.events.emit import emit
from tournaments.events.registration import PersonalLinkRenewed
from tournaments.events.results import CallAnswered, RefereeCalled, ReportConfirmed, ReportDisputed, ResultReported
from tournaments.models import Call, Entry, MatchGame, Report
from tournaments.models.defaults import new_secret
from tournaments.permissions import Forbidden, Role, require, require_player


@contextmanager
def _at_table(actor: Actor, link: MatchGame) -> Iterator[tuple[MatchGame, Entry]]:
    """Yields the game under the lock, and the player who is asking, who sits at it."""
    limits.PLAYER.spend(require_player(actor, link.tournament).pk)  # It may wait for Redis, so it holds no lock.
    with holding(link.tournament_id) as tournament:
        link = tournament.games.select_related("game", "match").get(pk=link.pk)
        player = require_player(actor, tournament, among=link.game.snapshot["players"].values())
        if link.match is None:
            raise Conflict("game_void", _("This table was reseated or withdrawn."))
        yield link, player


def report(actor: Actor, link: MatchGame, result: object) -> Report:
    """A player can change their own report until somebody has answered it."""
    with _at_table(actor, link) as (link, player):
        _check_open(link)
        event = event_from_json(result)
        if not isinstance(event, Result):
            raise Refusal("bad_event", _("A player can only report a result."))
        earlier = Report.objects.filter(game=link)
        if earlier.exclude(entry=player, disputed=False).exists():
            raise Conflict("already_reported", _("A result has been reported for this table. Confirm or dispute it."))
        snapshot = state_to_json(apply(link.game.state, event))
        earlier.delete()
        emit(actor, link.tournament, ResultReported(game=link))
        return Report.objects.create(game=link, entry=player, event=event_to_json(event), snapshot=snapshot)


def confirm(actor: Actor, link: MatchGame, report: str) -> None:
    with _at_table(actor, link) as (link, player):
        reported = _awaiting(link, player, report)
        submission = results.Submission(uuid4(), link.game.seq, [reported.event])
        results.append(actor, link, store.lock(link.pk), submission, by=reported.entry_id)
        emit(actor, link.tournament, ReportConfirmed(players=[player.pk], others=[reported.entry_id], game=link))


def accept_report(actor: Actor, link: MatchGame, report: str) -> None:
    """Staff make a player's report the result, whether or not it is disputed."""
    with results.holding_game(actor, link) as (link, game):
        reported = Report.objects.filter(game=link, pk=report, game__match__isnull=False).first()
        if reported is None:
            raise _report_changed()
        submission = results.Submission(uuid4(), game.seq, [reported.event])
        results.append(actor, link, game, submission, by=results.signature(actor, link.tournament))


def dispute(actor: Actor, link: MatchGame, report: str) -> None:
    """From then on, only staff can enter this game's result."""
    with _at_table(actor, link) as (link, player):
        Report.objects.filter(pk=_awaiting(link, player, report).pk).update(disputed=True)
        _call(actor, link, player, dispute=True)


def call_referee(actor: Actor, link: MatchGame) -> None:
    with _at_table(actor, link) as (link, player):
        if not link.tournament.calls.filter(match=link.match).exists():
            _call(actor, link, player, dispute=False)


def _check_open(link: MatchGame) -> None:
    if not link.tournament.player_reports:
        raise Forbidden("reports_off", _("In this tournament, referees enter the results."))
    if link.game.snapshot["finished"] or (link.match and link.match.finished):
        raise Conflict("has_result", _("This game has its result. If it is wrong, call a referee."))


def _awaiting(link: MatchGame, player: Entry, report_id: str) -> Report:
    """Named by its id, so that nobody confirms a report that changed while they were reading it."""
    _check_open(link)
    reported = Report.objects.filter(game=link, pk=report_id, disputed=False).first()
    if reported is None:
        raise _report_changed()
    if reported.entry_id == player.pk:
        raise Forbidden("own_report", _("Another player at the table has to confirm your report."))
    return reported


def _report_changed() -> Conflict:
    return Conflict("report_changed", _("That report has been changed or disputed meanwhile."))


def _call(actor: Actor, link: MatchGame, player: Entry, *, dispute: bool) -> None:
    link.tournament.calls.update_or_create(match=link.match, defaults={"entry": player, "dispute": dispute})
    event = ReportDisputed if dispute else RefereeCalled
    emit(actor, link.tournament, event(game=link, players=[player.pk]))


def answer(actor: Actor, call: Call) -> None:
    with holding(call.tournament_id) as tournament:
        require(Role.REFEREE, actor, tournament)
        if tournament.calls.filter(pk=call.pk).delete()[0]:
            match = call.match
            seated = list(match.slots.values_list("entry_id", flat=True))
            emit(actor, tournament, CallAnswered(round=match.round.number, table=str(match.spot), seated=seated))


def renew_link(actor: Actor, entry: Entry) -> None:
    """The old personal link stops working, also on phones that have opened it."""
    with editing_entry(actor, entry) as entry:
        entry.key = new_secret()
        entry.save(update_fields=["key"])
        emit(actor, entry.tournament, PersonalLinkRenewed(players=[entry.pk]))
