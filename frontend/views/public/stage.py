"""A stage drawn out: a bracket, a round robin's cross-table, or a mixer's schedule."""

from collections import defaultdict
from itertools import groupby, permutations
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from frontend.views.base import READ_ONLY, PageContext, page, shared
from frontend.views.public.bracket import BracketPage
from tournaments.formats.seating import Seating
from tournaments.models import Stage
from tournaments.queries.entries import EntriesById
from tournaments.queries.stages import members, schedule_of
from tournaments.queries.standings import standings_of
from tournaments.queries.tables import SeatView, stage_tables

NAMES_A_PAGE = 2000  # A larger schedule is shown a few rounds at a time.


@shared("from")
@page(methods=READ_ONLY)
def stage(context: PageContext) -> HttpResponse:
    shown = context.stage
    begun = shown in context.progress.begun
    match shown.spec.page:
        case "standings":
            return redirect(context.url("stage-standings", stage=shown.number))
        case "bracket":
            return context.render("public/bracket.html", stage=shown, **BracketPage(context, shown).template_values())
        case "schedule":
            return context.render("public/schedule.html", stage=shown, **(_schedule(context, shown) if begun else {}))
        case "cross_table":
            groups = _cross_tables(context, shown) if begun else None
            return context.render("public/cross-table.html", stage=shown, groups=groups)


def _schedule(context: PageContext, shown: Stage) -> dict[str, Any]:
    """Return one page of the rounds to come.

    A round keeps its page while others are drawn, so a reader keeps their place.
    """
    ahead = schedule_of(shown).rounds[context.progress.played_in(shown) : shown.rounds]
    seatings = dict(enumerate(ahead, start=context.progress.next_number)) if shown == context.progress.stage else {}
    size = max(1, NAMES_A_PAGE // len(context.entries_by_id))
    pages = [list(numbers) for _page, numbers in groupby(seatings, key=lambda number: (number - 1) // size)]
    asked = context.request.GET.get("from", "")
    current = next((numbers for numbers in pages if asked in map(str, numbers)), pages[0] if pages else [])
    planned = [(number, _names(seatings[number], context.entries_by_id)) for number in current]
    return {"planned": planned, "current": current, "pages": pages}


def _names(seating: Seating, entries_by_id: EntriesById) -> list[list[str]]:
    """Return the names at each table, leaving out anybody who is no longer entered."""
    return [[entries_by_id[entry].label for entry in table if entry in entries_by_id] for table in seating.tables]


def _meeting_mark(one: SeatView, other: SeatView) -> str:
    """Say how `one` finished compared with `other`, who sat at the same table."""
    if not (one.finish and other.finish):
        return "open"
    if one.finish.place == other.finish.place:
        return "level"
    return "ahead" if one.finish.place < other.finish.place else "behind"


def _cross_tables(context: PageContext, shown: Stage) -> list[list[dict[str, Any]]]:
    """For each group, its rows in order of rank, with a cell for each opponent and a mark for each meeting."""
    meetings = defaultdict(list)
    for table in stage_tables(shown, context.progress, context.entries_by_id):
        for one, other in permutations(table.seats, 2):
            mark = _meeting_mark(one, other)
            meetings[one.entry.pk, other.entry.pk].append((mark, table))
    ranked = standings_of(context.tournament, context.entries_by_id, shown)
    groups = [
        [row for row in ranked if row["entry"] in group]
        for group in map(set, shown.rules.grouped(members(shown, context.tournament)))
    ]
    return [
        [{**row, "cells": [(other is row, meetings[row["entry"], other["entry"]]) for other in rows]} for row in rows]
        for rows in groups
    ]
