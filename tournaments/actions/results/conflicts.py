"""Conflicting submissions, which arise when phones disagree or a table was reseated meanwhile.

Both versions of the game are kept, and the organiser or a head referee chooses one.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from uuid import NAMESPACE_OID, uuid4, uuid5

from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from gameplay import store
from gameplay.models import Game
from gameplay.rules.codec import Json, Snapshot, event_from_json, event_to_json
from gameplay.rules.events import Event, Observation, Result, Reveal
from gameplay.rules.figures import standing_steps
from gameplay.rules.log import replay_text
from gameplay.rules.play import observe
from gameplay.rules.refusal import Conflict, Refusal
from gameplay.rules.relabel import observations_for
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Role
from tournaments.actions.locking import editing
from tournaments.actions.open_play.tables import add_void_game
from tournaments.actions.results import corrections, results
from tournaments.actions.results.results import Submission
from tournaments.actions.rounds import reseating
from tournaments.actions.rounds.matches import seated_at
from tournaments.actions.rounds.rounds import update_countdown
from tournaments.events.emit import emit
from tournaments.events.results import ConflictSetAside, ConflictUsed, LogCompleted
from tournaments.models import ConflictingSubmission, Entry, Match, MatchGame, Tournament
from tournaments.queries.entries import label_of, load_entries
from tournaments.queries.progress import progress_of
from tournaments.queries.queue import stand_in_for
from tournaments.queries.results import finishes_json


def submit_conflict(actor: Actor, match_game: MatchGame, command: store.Command) -> ConflictingSubmission | None:
    """Keep events that the log refused, for the organiser. Returns None if they agree with the log after all."""
    with results.locked_game(actor, match_game) as (match_game, game):
        steps = store.steps(game)
        if not 1 <= command.after <= len(steps):
            raise Refusal("bad_after", _("This game has no event %(seq)s."), seq=command.after)
        observations = [event_from_json(data) for data in command.events]
        play, _events = observe(steps[command.after - 1].play, observations)
        same = play.state.outcome == game.state.outcome if play.state.finished else play.state == game.state
        if match_game.match_id and same:
            if _has_cards(observations) and not _has_cards(step.event for step in standing_steps(steps)):
                _complete_log(actor, match_game, command)
            return None
        return results.save_conflict(actor, match_game, command, list(map(event_to_json, observations)), play.state)


def upload_log(actor: Actor, match_game: MatchGame, text: str) -> ConflictingSubmission | None:
    """Record a whole game from a log file.

    If the table has events already, or is void, the file is treated as a conflicting submission.
    """
    with results.locked_game(actor, match_game) as (match_game, game):
        command = _command_from(text, match_game, game)
        if game.started or match_game.match_id is None:
            return submit_conflict(actor, match_game, command)
        results.record(actor, match_game, command)
        return None


def _command_from(text: str, match_game: MatchGame, game: Game) -> Submission:
    start, entries_by_id = store.steps(game)[0].play.state, load_entries(match_game.tournament)
    assert start.next
    names = {
        seat: {entry, label_of(entries_by_id, entry), *_names(entries_by_id.get(entry))}
        for seat, entry in start.players.items()
    }
    events = observations_for(replay_text(text), start, start.next, names)
    if not events:
        raise Refusal("empty_log", _("the log is empty"))
    return Submission(uuid5(NAMESPACE_OID, ascii(text)), 1, events)


def _names(entry: Entry | None) -> list[str]:
    return [entry.player.name, entry.player.shown.name, entry.full_label] if entry else []


def _has_cards(events: Iterable[Event]) -> bool:
    return any(isinstance(event, Reveal) for event in events)


def _complete_log(actor: Actor, match_game: MatchGame, command: store.Command) -> None:
    """Add the cards to a game whose result was entered first. No score changes, so nobody needs to decide anything."""
    events = [{"type": "retract", "to": command.after}, *command.events]
    store.append(
        match_game.game,
        store.Command(uuid4(), match_game.game.seq, events),
        results.author_id(actor, match_game.tournament),
    )
    emit(actor, match_game.tournament, LogCompleted(game=match_game))


def upload(actor: Actor, tournament: Tournament, queue: Mapping[str, Sequence[Submission]]) -> list[Refusal]:
    """Record a phone's unsent commands, which are grouped by game, and return the refusals.

    A command counts once, even if the phone has sent it or sends it later. One game's refusal does not stop the others.
    """
    refusals = []
    for game_id, commands in queue.items():
        match_game = tournament.games.filter(pk=game_id).first()
        try:
            if match_game is None:
                raise Refusal("unknown_game", _("One game in the file is not of this tournament."))
            _upload(actor, match_game, commands)
        except Refusal as refusal:
            message = _("Round %(round)s, table %(table)s: %(why)s")
            refusals.append(
                Refusal(refusal.code, message, why=refusal.sentence, **match_game.where) if match_game else refusal
            )
    return refusals


def _upload(actor: Actor, match_game: MatchGame, commands: Sequence[Submission]) -> None:
    """Record one game's commands in order. From the first that cannot be recorded, keep the rest as a conflict.

    The desk uploads the file, but a correction in it is still a referee's, so it may need the organiser's decision.
    """
    for at, command in enumerate(commands):
        needs_a_decision = command.reason and corrections.later_round_depends_on(match_game)
        if needs_a_decision or not _try_to_record(actor, match_game, command, alone=len(commands) == 1):
            events = [event for rest in commands[at:] for event in rest.events]
            submit_conflict(actor, match_game, store.Command(command.id, command.after, events))
            return


def _try_to_record(actor: Actor, match_game: MatchGame, command: Submission, *, alone: bool) -> bool:
    """Try to record one command. Returns False if it has to be kept as a conflicting submission instead."""
    try:
        results.record(actor, match_game, command)
    except Conflict as conflict:
        game = Game.objects.get(pk=match_game.pk)
        plain_result = alone and [type(event_from_json(event)) for event in command.events] == [Result]
        if conflict.code == "stale" and plain_result and not game.state.finished:
            # As on the phone: cards that somebody logged meanwhile do not contradict a result.
            return _try_to_record(actor, match_game, replace(command, id=uuid4(), after=game.seq), alone=False)
        return conflict.code == "game_void"
    return True


def set_aside(actor: Actor, version: ConflictingSubmission) -> None:
    """Reject a conflicting submission, and leave the game as it is."""
    with editing(actor, version.tournament_id, Role.HEAD_REFEREE) as tournament:
        _mark_decided(actor, tournament, version, ConflictingSubmission.Status.SET_ASIDE)


def use(actor: Actor, version: ConflictingSubmission, dependents: str = "") -> None:
    """Make a conflicting submission the version that counts. The game's log keeps both."""
    with transaction.atomic():
        with editing(actor, version.tournament_id, Role.HEAD_REFEREE) as tournament:
            _mark_decided(actor, tournament, version, ConflictingSubmission.Status.USED)
        match_game = tournament.games.select_related("game").get(pk=version.game_id)
        if not version.snapshot["finished"] and (match_game.match_id is None or match_game.game.state.finished):
            raise Conflict("version_unfinished", _("That version has no result, so it cannot replace this one."))
        events = [{"type": "retract", "to": version.after}, *version.events]
        if match_game.match_id is None:
            match_game, events = _move_to_table(actor, match_game, version)
        reason = gettext("Another version of this game counts.")
        results.record(actor, match_game, Submission(uuid4(), match_game.game.seq, events, reason, dependents))


def _mark_decided(actor: Actor, tournament: Tournament, version: ConflictingSubmission, status: str) -> None:
    if not tournament.versions.filter(pk=version.pk, status=ConflictingSubmission.Status.OPEN).update(status=status):
        raise Conflict("version_settled", _("This has already been decided."))
    event = ConflictUsed if status == ConflictingSubmission.Status.USED else ConflictSetAside
    emit(actor, tournament, event(game=version.game, result=finishes_json(version.snapshot)))
    update_countdown(tournament, start=False)


def _move_to_table(actor: Actor, void: MatchGame, version: ConflictingSubmission) -> tuple[MatchGame, list[Json]]:
    """Move a void game's submission to the game that is now at its table. Returns that game and the events to record.

    The events go card by card if the seats are the same again. Otherwise they hold only the result.
    """
    if progress_of(void.tournament).is_open_play(void.round_number):
        match_game = _add_as_played(actor, void)
    else:
        match_game = _seat_as_played(actor, void, version)
    if match_game is None or set(match_game.game.state.players.values()) != set(version.snapshot["players"].values()):
        raise Conflict("table_gone", _("That table cannot be seated as it was, so this version cannot count."))
    if match_game.game.started or match_game.game.snapshot["players"] != version.snapshot["players"]:
        return match_game, [_result_for(match_game, version.snapshot)]
    shared = (step.event for step in store.steps(void.game)[: version.after])
    return match_game, [*(event_to_json(event) for event in shared if isinstance(event, Observation)), *version.events]


def _add_as_played(actor: Actor, void: MatchGame) -> MatchGame | None:
    """In open play, return the game that stands for a void one. It is added if need be, and nobody is reseated."""
    if stand_in_for(void) is None:
        add_void_game(actor, void)
    return stand_in_for(void)


def _seat_as_played(actor: Actor, void: MatchGame, version: ConflictingSubmission) -> MatchGame | None:
    """Reseat the table with the players who played the void game. Returns its game, or None if there is none."""
    there = Match.objects.filter(
        round__tournament=void.tournament_id, round__number=void.round_number, table=void.table
    )
    match = there.select_related("round").first()
    if match is None or not match.round.public:
        return None
    played, now = version.snapshot["players"].values(), seated_at([match])[match]
    missing, extra = [entry for entry in played if entry not in now], [entry for entry in now if entry not in played]
    for wanted, unwanted in zip_longest(missing, extra):
        if wanted and unwanted:
            reseating.swap(actor, match.round, wanted, unwanted, role=Role.HEAD_REFEREE)
        elif wanted:
            reseating.seat(actor, match.round, wanted, void.table, role=Role.HEAD_REFEREE)
        else:
            reseating.unseat(actor, match.round, unwanted, role=Role.HEAD_REFEREE)
    return MatchGame.objects.select_related("game").filter(match__in=there, number=void.number).first()


def _result_for(match_game: MatchGame, snapshot: Snapshot) -> Json:
    """Build a result event with the same outcome for the same people, who may have other seats now."""
    seat_of = {entry: seat for seat, entry in match_game.game.snapshot["players"].items()}
    moved = {seat: seat_of[entry] for seat, entry in snapshot["players"].items()}
    field = "cards_left" if snapshot["cards_left"] else "places"
    figures = snapshot["cards_left"] or snapshot["places"] or {}
    return {
        "type": "result",
        "reason": snapshot["ending"] or "reported",
        field: {moved[seat]: figure for seat, figure in figures.items()},
        "forfeits": [moved[seat] for seat in snapshot["forfeits"]],
    }
