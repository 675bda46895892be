"""Watching games: one table, live or in replay, and the wall of all."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from django.http import HttpResponse

from frontend.views.console import games_json
from frontend.views.online import names_at
from frontend.views.page import READ_ONLY, Visit, page, shared
from gameplay import store
from gameplay.rules.codec import event_to_json
from gameplay.rules.events import Grab, Reveal
from gameplay.rules.figures import figures_of, standing_steps
from gameplay.rules.log import Step
from gameplay.rules.seats import Seat
from gameplay.rules.story import situation, tell
from gameplay.wording import say
from tournaments.models import Match, MatchGame
from tournaments.queries.tables import tables_of

CHART_WIDTH, CHART_HEIGHT = 320, 160
MOST_ON_THE_WALL = 48  # each has a socket of its own


@shared()
@page(methods=READ_ONLY)
def game(visit: Visit) -> HttpResponse:
    link, names = visit.game if visit.scoped else None, names_at(visit)
    steps = store.steps(visit.log)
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
    return visit.render(
        "public/game.html",
        frame="tournament.html" if link else "online/base.html",
        game=visit.log,
        link=link,
        series=MatchGame.objects.filter(match=link.match_id) if link and link.match_id else [],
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
def download(visit: Visit) -> HttpResponse:
    """With names for ids, so that `replay` can tell it."""
    start, *rest = (event.as_json() for event in visit.log.events.all())
    lines = (json.dumps(event, ensure_ascii=False) + "\n" for event in [{**start, "players": names_at(visit)}, *rest])
    headers = {"Content-Disposition": f'attachment; filename="game-{visit.log.pk}.jsonl"'}
    return HttpResponse("".join(lines), content_type="application/jsonl; charset=utf-8", headers=headers)


@shared()
@page(methods=READ_ONLY)
def wall(visit: Visit) -> HttpResponse:
    matches = Match.objects.filter(round__in=visit.outlook.in_play, finished=False)
    games = games_json(tables_of(matches, visit.tournament, visit.roll))
    live = [game for game in games if game["seq"] > 1 and not game["state"]["finished"]]
    return visit.render("public/wall.html", games=live[:MOST_ON_THE_WALL], more=live[MOST_ON_THE_WALL:])
