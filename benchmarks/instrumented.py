"""The product's command, with counters of the work that it does."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import django
from django.db.models import F
from django.http import HttpResponse
from django.urls import path

PROGRAM = (sys.executable, str(Path(__file__).resolve()))


def counted(function: Callable[..., Any], calls: list[None]) -> Callable[..., Any]:
    def call(*args: Any, **kwargs: Any) -> Any:
        calls.append(None)
        return function(*args, **kwargs)

    return call


def main() -> None:
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from config import cli, urls
    from frontend.views.base import PageContext
    from tournaments.actions.results import standings
    from tournaments.models import Tournament

    renderings: list[None] = []
    computations: list[None] = []
    PageContext.render = counted(PageContext.render, renderings)
    standings.fresh_rows = counted(standings.fresh_rows, computations)
    stale = Tournament.objects.exclude(standings_revision=F("scores_revision"))
    urls.urlpatterns[:0] = [
        path("renderings/", lambda request: HttpResponse(len(renderings))),
        path("computations/", lambda request: HttpResponse(len(computations))),
        path("stale/", lambda request: HttpResponse(stale.count())),
    ]
    cli.main()


if __name__ == "__main__":
    main()
