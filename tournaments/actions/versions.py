"""When phones disagree, or a table was reseated meanwhile, both versions are kept and the organiser decides."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from gameplay import store
from gameplay.rules.codec import Json, event_from_json, event_to_json
from gameplay.rules.play import observe
from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import Actor
from tournaments.actions import reseating, results
from tournaments.actions.door import changed, editing, note
from tournaments.actions.matches import seated_at
from tournaments.actions.results import Submission
from tournaments.models import Match, MatchGame, Tournament, Version
from tournaments.queries.records import finishes_json


@transaction.atomic
def hand_in(actor: Actor, link: MatchGame, command: store.Command) -> Version | None:
    """Keep events that the log refused. None if they come to what the log says already."""
    link, game = results.lock_game(actor, link)
    steps = store.steps(game)
    if not 1 <= command.after <= len(steps):
        raise Refusal("bad_after", _("This game has no event %(seq)s."), seq=command.after)
    observations = [event_from_json(data) for data in command.events]
    play, _events = observe(steps[command.after - 1].play, observations)
    same = play.state.outcome == game.state.outcome if play.state.finished else play.state == game.state
    if link.match_id and same:
        return None
    version = results.keep_version(actor, link, command, list(map(event_to_json, observations)), play.state)
    changed(link.tournament, scores=False)
    return version


def upload(actor: Actor, tournament: Tournament, queue: Mapping[str, Sequence[Submission]]) -> dict[str, int]:
    """A phone's waiting commands by game. Those that it has sent itself, or sends later, count once."""
    counts = {"logged": 0, "kept": 0, "foreign": 0}
    for game_id, commands in queue.items():
        link = tournament.games.filter(pk=game_id).first()
        counts[_upload(actor, link, commands) if link else "foreign"] += 1
    return counts


def _upload(actor: Actor, link: MatchGame, commands: Sequence[Submission]) -> str:
    for at, command in enumerate(commands):
        try:
            results.record(actor, link, command)
        except Conflict as conflict:
            if conflict.code != "game_void":
                events = [event for rest in commands[at:] for event in rest.events]
                return "kept" if hand_in(actor, link, store.Command(command.id, command.after, events)) else "logged"
    return "logged" if link.match_id else "kept"


def set_aside(actor: Actor, version: Version) -> None:
    with editing(actor, version.tournament_id, scores=False) as tournament:
        _settle(actor, tournament, version, Version.Status.SET_ASIDE)


def use(actor: Actor, version: Version, dependents: str = "") -> None:
    """Make it the one that counts. The log keeps both."""
    with transaction.atomic():
        with editing(actor, version.tournament_id) as tournament:
            _settle(actor, tournament, version, Version.Status.USED)
        link = tournament.games.select_related("game").get(pk=version.game_id)
        events = [{"type": "retract", "to": version.after}, *version.events]
        if link.match_id is None:
            link = _seat_as_played(actor, link, version)
            events = [_result_for(link, version.snapshot)]
        reason = gettext("Another version of this game counts.")
        results.record(actor, link, Submission(uuid4(), link.game.seq, events, reason, dependents))


def _settle(actor: Actor, tournament: Tournament, version: Version, status: str) -> None:
    if not tournament.versions.filter(pk=version.pk, status=Version.Status.OPEN).update(status=status):
        raise Conflict("version_settled", _("This has already been decided."))
    where = {"round": version.game.round_number, "table": version.game.spot, "game": version.game_id}
    note(actor, tournament, f"version_{status}", result=finishes_json(version.snapshot), **where)


def _seat_as_played(actor: Actor, void: MatchGame, version: Version) -> MatchGame:
    """Put the table back as it was when the game was played, and return its new game."""
    there = Match.objects.filter(
        round__tournament=void.tournament_id, round__number=void.round_number, table=void.table
    )
    match = there.select_related("round").first()
    if match is None or not match.round.public or not version.snapshot["finished"]:
        raise Conflict("table_gone", _("That table is not in a published round now, so this version cannot count."))
    played, now = version.snapshot["players"].values(), seated_at([match])[match]
    missing, extra = [entry for entry in played if entry not in now], [entry for entry in now if entry not in played]
    for wanted, unwanted in zip_longest(missing, extra):
        if wanted and unwanted:
            reseating.swap(actor, match.round, wanted, unwanted)
        elif wanted:
            reseating.seat(actor, match.round, wanted, void.table)
        else:
            reseating.unseat(actor, match.round, unwanted)
    return MatchGame.objects.select_related("game").get(match__in=there, number=void.number)


def _result_for(link: MatchGame, snapshot: Json) -> Json:
    """The same outcome for the same people, who may have other seats now."""
    seat_of = {entry: seat for seat, entry in link.game.snapshot["players"].items()}
    moved = {seat: seat_of[entry] for seat, entry in snapshot["players"].items()}
    figures = "cards_left" if snapshot["cards_left"] else "places"
    return {
        "type": "result",
        "reason": snapshot["ending"] or "reported",
        figures: {moved[seat]: figure for seat, figure in snapshot[figures].items()},
        "forfeits": [moved[seat] for seat in snapshot["forfeits"]],
    }
