"""Watching games: one table, live or in replay, and the wall of all."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from django.http import HttpResponse

from frontend.views.base import READ_ONLY, PageContext, page, shared
from frontend.views.online import names_at, series_of
from frontend.views.referee.console import games_json
from gameplay import store
from gameplay.messages import say
from gameplay.rules.codec import event_to_json
from gameplay.rules.events import Grab, Reveal
from gameplay.rules.figures import figures_of, standing_steps
from gameplay.rules.log import Step
from gameplay.rules.seats import Seat
from gameplay.rules.story import situation, tell
from tournaments.models import Match
from tournaments.queries.tables import tables_of

CHART_WIDTH, CHART_HEIGHT = 320, 160
MOST_ON_THE_WALL = 48  # each has a socket of its own


@shared()
@page(methods=READ_ONLY)
def game(context: PageContext) -> HttpResponse:
    match_game, names = context.game if context.scoped else None, names_at(context)
    steps = store.steps(context.log)
    played, state = standing_steps(steps), steps[-1].play.state
    places = state.places or {}
    seats = [
        {
            "seat": seat,
            "name": name,
            "place": places.get(seat),
            "cards": state.stacks[seat] if state.counted else None,
            "forfeit": seat in state.forfeits,
            "first": seat == steps[0].play.state.next,
            "figures": figures_of(seat, played),
        }
        for seat, name in sorted(names.items(), key=lambda named: places.get(named[0], 0))
    ]
    by_card = any(isinstance(step.event, Reveal) for step in played)
    return context.render(
        "public/game.html",
        frame="tournament.html" if match_game else "online/base.html",
        game=context.log,
        match_game=match_game,
        series=series_of(context),
        seq=len(steps),
        state=state,
        seats=seats,
        by_card=by_card,
        chart=_chart(played, names) if by_card and state.finished else None,
        situation=say(situation(state, names)),
        story=[(seq, say(sentence)) for seq, sentence in tell(played, names)],
        log={"names": names, "events": [event_to_json(step.event) for step in steps]},
    )


def _chart(played: Sequence[Step], names: Mapping[Seat, str]) -> dict[str, Any]:
    """Each seat's stack after every event, as the points of a line."""
    stacks = [step.play.state.stacks for step in played if not isinstance(step.event, Grab)]
    most = max(count for moment in stacks for count in moment.values())

    def height(count: int) -> int:
        return round(CHART_HEIGHT * (1 - count / most))

    def line(seat: Seat) -> str:
        step = CHART_WIDTH / (len(stacks) - 1)
        return " ".join(f"{at * step:.1f},{height(moment[seat])}" for at, moment in enumerate(stacks))

    return {
        "lines": [(seat, name, line(seat)) for seat, name in names.items()],
        "levels": [(count, height(count)) for count in range(0, most + 1, 8)],
    }


@page(methods=READ_ONLY)
def download(context: PageContext) -> HttpResponse:
    """Download a game's log, with names in place of entry ids, so that `replay` can narrate it."""
    start, *rest = (event.as_json() for event in context.log.events.all())
    lines = (json.dumps(event, ensure_ascii=False) + "\n" for event in [{**start, "players": names_at(context)}, *rest])
    headers = {"Content-Disposition": f'attachment; filename="game-{context.log.pk}.jsonl"'}
    return HttpResponse("".join(lines), content_type="application/jsonl; charset=utf-8", headers=headers)


@shared()
@page(methods=READ_ONLY)
def wall(context: PageContext) -> HttpResponse:
    matches = Match.objects.filter(round__in=context.progress.in_play, finished=False)
    games = games_json(tables_of(matches, context.tournament, context.entries_by_id))
    live = [game for game in games if game["seq"] > 1 and not game["state"]["finished"]]
    return context.render("public/live-tables.html", games=live[:MOST_ON_THE_WALL], more=live[MOST_ON_THE_WALL:])
