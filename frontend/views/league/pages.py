"""What anybody can see of a league: its nights, its seasons' tables, its ratings and its players."""

from datetime import timedelta
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from frontend.views.base import READ_ONLY, PageContext, page, shared
from tournaments.accounts.links import absolute_url, calendar_url
from tournaments.accounts.permissions import Role, has_claimed
from tournaments.leagues import calendars
from tournaments.leagues.queries.profiles import Appearance, profile_of
from tournaments.leagues.queries.seasons import podium_of, table_of
from tournaments.models import Entry, Round, Tournament
from tournaments.queries.directory import alphabetical, by_date, counted_tournaments, directory_of
from tournaments.queries.ratings import rating_list

STILL_TONIGHT = timedelta(hours=12)
CHART_WIDTH, CHART_HEIGHT, CHART_STEP = 320, 120, 100


def with_head_count(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    awaited = Q(entries__status=Entry.Status.EXPECTED, status=Tournament.Status.OPEN)
    return tournaments.annotate(players=Count("entries", filter=awaited | ~Q(entries__status__in=Entry.ABSENT)))


def _nights(context: PageContext) -> QuerySet[Tournament]:
    league = context.league
    return with_head_count(
        by_date(league.tournaments.all()) if context.role == Role.ORGANISER else counted_tournaments(league)
    )


def _is_upcoming(night: Tournament) -> bool:
    if night.begun:
        return night.status == Tournament.Status.RUNNING
    return night.starts_at is None or night.starts_at > timezone.now() - STILL_TONIGHT


@shared()
@page(methods=READ_ONLY)
def home(context: PageContext) -> HttpResponse:
    if context.league.is_circuit:
        return redirect("circuit", context.league.pk)
    nights, seasons = list(_nights(context)), list(context.league.seasons.all())
    played = [night for night in nights if night.begun and night.season_id]
    season = next((each for each in seasons if played and each.pk == played[-1].season_id), next(iter(seasons), None))
    return context.render(
        "league/home.html",
        ahead=[night for night in nights if _is_upcoming(night)][:5],
        behind=[night for night in reversed(nights) if not _is_upcoming(night) and not night.cancelled][:5],
        seasons=seasons,
        season=season,
        podium=season and podium_of(season),
        leaders=season and table_of(season).lines[:8],
        calendar=calendar_url(context.request, context.league),
    )


@shared()
@page(methods=READ_ONLY)
def season(context: PageContext) -> HttpResponse:
    shown = context.season
    return context.render(
        "league/season.html",
        season=shown,
        seasons=context.league.seasons.all(),
        table=table_of(shown),
        podium=podium_of(shown),
        nights=_nights(context).filter(season=shown),
    )


@shared()
@page(methods=READ_ONLY)
def ratings(context: PageContext) -> HttpResponse:
    return context.render("league/ratings.html", rows=rating_list(context.league))


@shared()
@page(methods=READ_ONLY)
def players(context: PageContext) -> HttpResponse:
    """List the league's players.

    Those who never entered a counted night are shown only to organisers, as they have not asked to be seen.
    """
    entries = Entry.objects.filter(tournament__in=counted_tournaments(context.league))
    attended = Q(slots__round__status__in=Round.PUBLIC)
    nights = dict(entries.order_by().values_list("player").annotate(nights=Count("pk", filter=attended, distinct=True)))
    listed = [player for player in directory_of(context.league).values() if not player.erased]
    shown = listed if context.role == Role.ORGANISER else [player for player in listed if player.pk in nights]
    return context.render(
        "league/players.html", players=[(each, nights.get(each.pk, 0)) for each in alphabetical(shown)]
    )


@page(methods=READ_ONLY)
def profile(context: PageContext) -> HttpResponse:
    found = profile_of(context.player)
    return context.render(
        "league/profile.html",
        profile=found,
        chart=_rating_chart([each for each in found.appearances if each.rating is not None]),
        own=has_claimed(context.actor, context.player),
        calendar=calendar_url(context.request, context.player),
    )


def _rating_chart(rated: list[Appearance]) -> dict[str, Any] | None:
    values = [each.rating or 0 for each in rated]
    if len(values) < 2:
        return None
    low, high = min(values) // CHART_STEP * CHART_STEP, (max(values) // CHART_STEP + 1) * CHART_STEP

    def height(value: int) -> int:
        return round(CHART_HEIGHT * (high - value) / (high - low))

    return {
        "points": [(round(at * CHART_WIDTH / (len(values) - 1)), height(value)) for at, value in enumerate(values)],
        "levels": [(value, height(value)) for value in (low, (low + high) // 2, high)],
        "ends": (rated[0].tournament.date, rated[-1].tournament.date),
    }


@page(methods=READ_ONLY)
def calendar(context: PageContext) -> HttpResponse:
    subject = calendars.subject_of(context.request.GET.get("key", ""))
    feed = calendars.feed(subject, lambda night: absolute_url(context.request, f"/t/{night.pk}/"))
    return HttpResponse(feed, content_type="text/calendar; charset=utf-8")
