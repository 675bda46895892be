"""Results that players report from their personal links, and confirming, disputing or accepting them."""

from uuid import uuid4

from django.utils.translation import gettext_noop as _

from gameplay import store
from gameplay.rules.codec import event_from_json, event_to_json, state_to_json
from gameplay.rules.events import Result
from gameplay.rules.refusal import Conflict, Refusal
from gameplay.rules.turns import apply
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Forbidden
from tournaments.actions.results import results
from tournaments.actions.results.referee_calls import create_call, holding_own_table
from tournaments.events.emit import emit
from tournaments.events.results import ReportConfirmed, ResultReported
from tournaments.models import Entry, MatchGame, Report


def report(actor: Actor, match_game: MatchGame, result: object) -> Report:
    """Store a player's report of the result. They can change it until somebody has answered it."""
    with holding_own_table(actor, match_game) as (match_game, player):
        _check_open(match_game)
        event = event_from_json(result)
        if not isinstance(event, Result):
            raise Refusal("bad_event", _("A player can only report a result."))
        earlier = Report.objects.filter(game=match_game)
        if earlier.exclude(entry=player, disputed=False).exists():
            raise Conflict("already_reported", _("A result has been reported for this table. Confirm or dispute it."))
        snapshot = state_to_json(apply(match_game.game.state, event))
        earlier.delete()
        emit(actor, match_game.tournament, ResultReported(game=match_game))
        return Report.objects.create(game=match_game, entry=player, event=event_to_json(event), snapshot=snapshot)


def confirm(actor: Actor, match_game: MatchGame, report: str) -> None:
    with holding_own_table(actor, match_game) as (match_game, player):
        reported = _report_to_answer(match_game, player, report)
        submission = results.Submission(uuid4(), match_game.game.seq, [reported.event])
        results.append(actor, match_game, store.lock(match_game.pk), submission, by=reported.entry_id)
        emit(
            actor,
            match_game.tournament,
            ReportConfirmed(players=[player.pk], others=[reported.entry_id], game=match_game),
        )


def accept_report(actor: Actor, match_game: MatchGame, report: str) -> None:
    """Let staff make a player's report the result, whether or not it is disputed."""
    with results.locked_game(actor, match_game) as (match_game, game):
        reported = Report.objects.filter(game=match_game, pk=report, game__match__isnull=False).first()
        if reported is None:
            raise _report_changed()
        submission = results.Submission(uuid4(), game.seq, [reported.event])
        results.append(actor, match_game, game, submission, by=results.author_id(actor, match_game.tournament))


def dispute(actor: Actor, match_game: MatchGame, report: str) -> None:
    """Dispute a report and call a referee. From then on, only staff can enter this game's result."""
    with holding_own_table(actor, match_game) as (match_game, player):
        Report.objects.filter(pk=_report_to_answer(match_game, player, report).pk).update(disputed=True)
        create_call(actor, match_game, player, dispute=True)


def _check_open(match_game: MatchGame) -> None:
    if not match_game.tournament.player_reports:
        raise Forbidden("reports_off", _("In this tournament, referees enter the results."))
    if match_game.game.snapshot["finished"] or (match_game.match and match_game.match.finished):
        raise Conflict("has_result", _("This game has its result. If it is wrong, call a referee."))


def _report_to_answer(match_game: MatchGame, player: Entry, report_id: str) -> Report:
    """Return the report that this player may confirm or dispute.

    It is looked up by id, so that nobody confirms a report that changed while they were reading it.
    """
    _check_open(match_game)
    reported = Report.objects.filter(game=match_game, pk=report_id, disputed=False).first()
    if reported is None:
        raise _report_changed()
    if reported.entry_id == player.pk:
        raise Forbidden("own_report", _("Another player at the table has to confirm your report."))
    return reported


def _report_changed() -> Conflict:
    return Conflict("report_changed", _("That report has been changed or disputed meanwhile."))
