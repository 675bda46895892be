"""Applying a game's new outcome to its match and round, and to any later tables whose players it changes."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_noop as _

from gameplay.rules.codec import Json, Snapshot
from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import SERVICE
from tournaments.actions.open_play.tables import make_room_for
from tournaments.actions.rounds import brackets, dependents
from tournaments.actions.rounds.dependents import Dependent
from tournaments.actions.rounds.matches import update_status
from tournaments.actions.rounds.rounds import update_countdown
from tournaments.events.emit import emit
from tournaments.events.rounds import RoundFinished, TableFreed, TablesSeated
from tournaments.events.setup import PagesOutdated
from tournaments.formats.brackets.resolution import order_of
from tournaments.formats.scoring import Placing
from tournaments.models import Match, MatchGame, Round, Slot, Stage, Tournament
from tournaments.queries.entries import load_entries
from tournaments.queries.results import series_placing

CHOICES = ("reseat", "keep", "void")


def later_round_depends_on(match_game: MatchGame) -> bool:
    if match_game.match is None:
        return False
    stage = match_game.match.round.stage
    later = match_game.tournament.rounds.filter(number__gt=match_game.round_number, status__in=Round.PUBLIC)
    if stage.spec.draws_by_points or later.exclude(stage=stage).exists():
        return later.exists()
    players = match_game.match.slots.values("entry")
    return stage.is_bracket and Slot.objects.filter(round__in=later, entry__in=players, match__isnull=False).exists()


def apply_outcome(match_game: MatchGame, match: Match, snapshot_before: Snapshot, choice: str) -> list[Json]:
    """Update the match, the round and the later tables after a game's outcome has changed.

    Returns the later tables that the outcome changes or, if `choice` is "keep", would have changed.
    """
    tournament = match_game.tournament
    snapshots = dict(match.games.values_list("pk", "game__snapshot"))
    before = series_placing({**snapshots, match_game.pk: snapshot_before}.values(), tournament.scale)
    after = series_placing(snapshots.values(), tournament.scale)
    match.finished = bool(after)
    match.save(update_fields=["finished"])
    round_ = tournament.rounds.get(pk=match.round_id)
    rounds_before = _round_states(tournament)
    was_in_play = any(status == Round.Status.PUBLISHED for status, _clock in rounds_before.values())
    update_status(round_)
    if before and not after and round_.stage.spec.has_queue:
        make_room_for(round_, match)
    affected = []
    if before:
        affected = _update_later_tables(round_, match, before, after, choice)
    elif round_.stage.is_bracket:
        # The match was undecided until now, so no later table can depend on it.
        moved_on = brackets.advance(round_.stage, tournament)
        if moved_on:
            emit(SERVICE, tournament, TablesSeated(players=moved_on))
        if _round_states(tournament) != rounds_before:
            emit(SERVICE, tournament, PagesOutdated())
    elif round_.status == Round.Status.FINISHED:
        _emit_round_finished(round_, latest=round_.number == max(rounds_before))
    update_countdown(tournament, start=was_in_play)
    if bool(before) != bool(after):
        _call_later_waves(tournament, match)
    return affected


def _call_later_waves(tournament: Tournament, match: Match) -> None:
    waiting = Slot.objects.filter(
        round__tournament=tournament,
        round__status=Round.Status.PUBLISHED,
        match__at_table=match.at_table,
        match__wave__gt=1,
        match__finished=False,
    )
    if players := list(waiting.values_list("entry", flat=True)):
        emit(SERVICE, tournament, TableFreed(players=players))


def _round_states(tournament: Tournament) -> dict[int, tuple[str, datetime | None]]:
    rounds = tournament.rounds.values_list("number", "status", "clock_ends_at")
    return {number: (status, clock) for number, status, clock in rounds}


def _emit_round_finished(round_: Round, *, latest: bool) -> None:
    """Emit the end of a round.

    Every page is refreshed only if a clock disappears with it, or an earlier round leaves the page.
    """
    emit(SERVICE, round_.tournament, RoundFinished(round=round_.number))
    if round_.time_left is not None or not latest:
        emit(SERVICE, round_.tournament, PagesOutdated())


def _update_later_tables(round_: Round, match: Match, before: Placing, after: Placing, choice: str) -> list[Json]:
    """Reseat the tables that depend on a corrected match, and return them.

    With "keep", the reseating is rolled back.
    """
    stage, tournament = round_.stage, round_.tournament
    order_before = stage.decisions.get("kept", {}).get(match.key, order_of(before, stage.seeds))
    emitted_before = len(tournament.emitted)
    with transaction.atomic():
        if stage.is_bracket and order_of(before, stage.seeds) != order_of(after, stage.seeds):
            brackets.decide(stage, "kept", match.key, None)
        affected = _as_json(dependents.reseat_downstream(stage, tournament), tournament)
        keeping = bool(affected and after) and choice == "keep"
        transaction.set_rollback(keeping)
    if keeping:
        del tournament.emitted[emitted_before:]
        stage.refresh_from_db()
        _keep_seating(stage, tournament, match, order_before)
    return affected


def _keep_seating(stage: Stage, tournament: Tournament, match: Match, order: list[str]) -> None:
    """Leave everybody at the tables that the old result sent them to, although the result is corrected."""
    if stage.is_bracket:
        brackets.decide(stage, "kept", match.key, order)
        brackets.advance(stage, tournament)
    if following := dependents.next_begun(stage, tournament):
        dependents.recompute_cut(following, tournament)


def _as_json(found: list[Dependent], tournament: Tournament) -> list[Json]:
    entries_by_id = load_entries(tournament) if found else {}

    def named(entries: list[str]) -> list[Json]:
        return [{"entry": entry, "label": entries_by_id[entry].label} for entry in entries]

    return [{**vars(table), "before": named(table.before), "after": named(table.now(tournament))} for table in found]


def choices_for(affected: list[Json], *, decided: bool) -> list[str]:
    """Return what the organiser may do about the affected tables.

    "keep" is offered only if the match is still decided.
    """
    if not affected:
        return []
    choices = ["keep", "void"] if any(table["started"] for table in affected) else ["reseat", "keep"]
    return [choice for choice in choices if decided or choice != "keep"]


def check_choice(affected: list[Json], choice: str, *, decided: bool) -> None:
    offered = choices_for(affected, decided=decided)
    if not offered or choice in (*offered, "void"):
        return
    if "reseat" in offered:
        message = _("This changes who sits at later tables. Say what is to happen to them.")
        refusal = Conflict("dependents_required", message)
    else:
        message = _("This changes who belongs at a table that has started. Say what is to happen to it.")
        refusal = Conflict("dependents_started", message)
    raise refusal.with_facts(dependents=affected, choices=offered)
