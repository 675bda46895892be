"""The home page: what is on tonight, the visitor's own events, what is coming up, and a search."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.utils import timezone

from frontend.views.base import READ_ONLY, PageContext, page
from frontend.views.league.pages import with_head_count
from tournaments.accounts.organisers import needs_setup
from tournaments.accounts.permissions import leagues_of, listed_for, played_by, refereed_by, tournaments_of
from tournaments.formats.names import fold, searchable
from tournaments.models import League, Tournament, Visibility
from tournaments.queries.directory import by_date
from tournaments.queries.listing import on_today
from tournaments.runtime import network

A_PAGE, A_SECTION = 50, 6


@page(methods=READ_ONLY)
def home(context: PageContext) -> HttpResponse:
    actor, user = context.actor, context.actor.user
    leagues, tournaments = listed_for(actor)
    at_the_venue = network.is_at_the_venue(context.request)
    if at_the_venue:  # The code that lets phones in leads here.
        tournaments |= on_today().filter(visibility=Visibility.UNLISTED)
    playing, refereeing = _ids(played_by(actor)), _ids(refereed_by(actor))
    organised = _ids(tournaments_of(user)) if user else set()
    tournaments |= Tournament.objects.filter(pk__in=playing | refereeing)
    if sought := context.request.GET.get("q", "").strip()[:80]:
        lists = _search(sought, leagues, tournaments)
    else:
        own = Q(pk__in=playing | refereeing) | Q(pk__in=organised, league=None)
        lists = _sections(leagues, tournaments, own, context.request.GET.get("page"))
    may_start = user and user.is_organiser and user.may_start_events
    return context.render(
        "public/home.html",
        **lists,
        sought=sought,
        mine=organised,
        playing_in=playing,
        refereeing=refereeing,
        hidden=at_the_venue or bool(sought),
        records=user and user.records.select_related("league"),
        may_start=may_start,
        newcomer=user and may_start and not organised and not leagues_of(user).exists(),
        may_let_phones_in=user and user.is_administrator and network.is_adjustable() and not network.lets_phones_in(),
        needs_setup=not user and needs_setup(),
    )


def _ids(tournaments: QuerySet[Tournament]) -> set[str]:
    return set(tournaments.values_list("pk", flat=True))


def _sections(
    leagues: QuerySet[League], tournaments: QuerySet[Tournament], own: Q, page_number: str | None
) -> dict[str, Any]:
    """List each tournament once. A league shows only its next night here, and the rest on its own page."""
    tournaments = with_head_count(tournaments)
    tonight = list(by_date(tournaments.filter(pk__in=on_today()))[:A_PAGE])
    rest = tournaments.exclude(pk__in=[night.pk for night in tonight])
    ahead = _next_of_each_league(
        rest.filter(status=Tournament.Status.OPEN, cancelled=False, starts_at__gt=timezone.now())
    )
    later = Q(league__isnull=False, starts_at__gt=timezone.now()) & ~Q(pk__in=ahead)
    my_events = list(by_date(rest.filter(own).exclude(later)).reverse()[:A_SECTION])
    rest = rest.exclude(pk__in=[night.pk for night in my_events])
    coming_up = list(by_date(rest.filter(pk__in=ahead))[:A_SECTION])
    others = rest.exclude(pk__in=[night.pk for night in coming_up]).filter(~Q(league__in=leagues) | Q(league=None))
    return {
        "tonight": tonight,
        "my_events": my_events,
        "coming_up": coming_up,
        **_leagues_and_circuits(leagues),
        "listed": Paginator(others.order_by("-created_at"), A_PAGE).get_page(page_number),
    }


def _leagues_and_circuits(leagues: QuerySet[League]) -> dict[str, QuerySet[League]]:
    leagues = leagues.order_by("name")
    return {"leagues": leagues.filter(circuit=None), "circuits": leagues.exclude(circuit=None)}


def _next_of_each_league(ahead: QuerySet[Tournament]) -> list[str]:
    latest_first = ahead.order_by("-starts_at").values_list("pk", "league")
    return list({league or night: night for night, league in latest_first}.values())


def _search(sought: str, leagues: QuerySet[League], tournaments: QuerySet[Tournament]) -> dict[str, Any]:
    """Match names and venues in Python, because SQLite ignores neither Greek capitals nor accents."""
    words = fold(sought).split()

    def matches(*texts: str) -> bool:
        text = searchable(" ".join(texts))
        return all(word in text for word in words)

    found = [
        pk for pk, *texts in tournaments.order_by("-created_at").values_list("pk", "name", "venue") if matches(*texts)
    ]
    found_leagues = [league.pk for league in leagues if matches(league.name, league.address)]
    return {
        **_leagues_and_circuits(leagues.filter(pk__in=found_leagues)),
        "listed": with_head_count(by_date(Tournament.objects.filter(pk__in=found[:A_PAGE]))),
    }
