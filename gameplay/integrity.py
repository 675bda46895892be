"""Checks that each game's snapshot matches its log, and that the log's triggers are installed."""

from collections.abc import Iterator

from django.db import connection, transaction

from gameplay import guards, store
from gameplay.models import Game
from gameplay.rules.codec import state_to_json
from gameplay.rules.refusal import Refusal


def differences(repair: bool) -> Iterator[str]:
    """Yield a description of each problem found. With `repair`, also fix it, unless it is an illegal log."""
    for name in guards.missing(connection):
        yield f"The trigger {name}, which keeps the log append-only, is missing."
        if repair:
            guards.install(connection)
    for game_id in list(Game.objects.values_list("pk", flat=True)):
        if difference := _compare(game_id, repair):
            yield f"Game {game_id}: {difference}."


@transaction.atomic
def _compare(game_id: str, repair: bool) -> str | None:
    game = store.lock(game_id)
    try:
        play = store.steps(game)[-1].play
    except Refusal as refusal:
        return f"illegal log, {refusal}"
    if (game.seq, game.snapshot) == (play.seq, state_to_json(play.state)):
        return None
    if repair:
        store.save_head(game, play)
    return "the stored state differs from the log"
