"""A stage drawn out: a bracket, a round robin's cross-table, or a mixer's schedule."""

from collections import defaultdict
from itertools import groupby, permutations
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend import bracket_layout
from frontend.tags import bracket_round
from frontend.views.page import READ_ONLY, Visit, page, shared
from tournaments.formats.brackets.plans import Node, Seed, Side, Source
from tournaments.formats.brackets.resolution import Bracket, Decisions, Gap, Resolved, Status, resolve
from tournaments.formats.seating import Seating
from tournaments.formats.stages import forecast
from tournaments.models import Match, Stage
from tournaments.queries.roll import Roll
from tournaments.queries.stages import bracket_of, members, schedule_of
from tournaments.queries.standings import podium, standings_of
from tournaments.queries.tables import TableView, tables_of

LARGE_BRACKET = 16  # tables
NAMES_A_PAGE = 2000  # A larger schedule is shown a few rounds at a time.
ORDINALS = [gettext_lazy("1st"), gettext_lazy("2nd"), gettext_lazy("3rd"), gettext_lazy("4th")]


@shared("from")
@page(methods=READ_ONLY)
def stage(visit: Visit) -> HttpResponse:
    shown = visit.stage
    if shown.is_bracket:
        return visit.render("public/bracket.html", stage=shown, **BracketPage(visit, shown).context())
    if shown.format == Stage.Format.SWISS:
        return redirect(visit.url("stage-standings", stage=shown.number))
    begun = shown in visit.outlook.begun
    if shown.format == Stage.Format.MIXER:
        return visit.render("public/schedule.html", stage=shown, **(_schedule(visit, shown) if begun else {}))
    return visit.render("public/cross-table.html", stage=shown, groups=_cross_tables(visit, shown) if begun else None)


def _tables(visit: Visit, shown: Stage) -> list[TableView]:
    matches = Match.objects.filter(round__stage=shown, round__in=visit.outlook.published)
    return tables_of(matches, visit.tournament, visit.roll)


def _schedule(visit: Visit, shown: Stage) -> dict[str, Any]:
    """One page of the rounds to come. A round keeps its page while others are drawn, so a reader keeps their place."""
    ahead = schedule_of(shown).rounds[visit.outlook.played_in(shown) : shown.rounds]
    seatings = dict(enumerate(ahead, start=visit.outlook.next_number)) if shown == visit.outlook.stage else {}
    size = max(1, NAMES_A_PAGE // len(visit.roll))
    pages = [list(numbers) for _page, numbers in groupby(seatings, key=lambda number: (number - 1) // size)]
    asked = visit.request.GET.get("from", "")
    current = next((numbers for numbers in pages if asked in map(str, numbers)), pages[0] if pages else [])
    planned = [(number, _names(seatings[number], visit.roll)) for number in current]
    return {"planned": planned, "current": current, "pages": pages}


def _names(seating: Seating, roll: Roll) -> list[list[str]]:
    """Somebody who is no longer entered is left out."""
    return [[roll[entry].label for entry in table if entry in roll] for table in seating.tables]


def _cross_tables(visit: Visit, shown: Stage) -> list[list[dict[str, Any]]]:
    """For each group, its rows in order of rank, with a cell for each opponent and a mark for each meeting."""
    meetings = defaultdict(list)
    for table in _tables(visit, shown):
        for one, other in permutations(table.seats, 2):
            lead = other.finish.place - one.finish.place if one.finish and other.finish else None
            mark = "open" if lead is None else "ahead" if lead > 0 else "behind" if lead < 0 else "level"
            meetings[one.entry.pk, other.entry.pk].append((mark, table))
    ranked = standings_of(visit.tournament, visit.roll, shown)
    groups = [
        [row for row in ranked if row["entry"] in group]
        for group in map(set, shown.rules.grouped(members(shown, visit.tournament)))
    ]
    return [
        [{**row, "cells": [(other is row, meetings[row["entry"], other["entry"]]) for other in rows]} for row in rows]
        for rows in groups
    ]


class BracketPage:
    """Before the stage begins, its bracket is shown for the expected number of players, with every slot unfilled."""

    def __init__(self, visit: Visit, shown: Stage) -> None:
        self.visit, self.stage, outlook = visit, shown, visit.outlook
        self.begun = shown in outlook.begun
        self.bracket = bracket_of(shown, visit.tournament) if self.begun else self._expected()
        self.tables = {table.match.key: table for table in _tables(visit, shown)}
        self.rounds = max(table.node.round for table in self.bracket.values())
        self.offset = outlook.last_round_of(shown) - self.rounds if self.begun else 0

    def _expected(self) -> Bracket:
        stages = [each.rules for each in self.visit.outlook.stages[: self.stage.number]]
        *_earlier, outline = forecast(stages, sum(entry.active for entry in self.visit.roll.values()))
        players = outline.players if outline.players > 1 else self.stage.players or self.stage.table_size
        return resolve(self.stage.rules.plan(players), [], {}, Decisions())

    def context(self, no_taller_than: int | None = None) -> dict[str, Any]:
        asked = self.visit.request.GET.get("from", "")
        first = int(asked) if asked in map(str, range(1, self.rounds + 1)) else self._usual_start()
        plan = tuple(table.node for table in self.bracket.values())
        drawing = bracket_layout.draw(plan, first)
        while no_taller_than and drawing.height > no_taller_than and first < self.rounds:
            first += 1
            drawing = bracket_layout.draw(plan, first)
        titles = [(depth, self._round_name(depth)) for depth in range(1, self.rounds + 1)]
        return {
            "drawing": drawing,
            "first": first,
            "begun": self.begun,
            "rounds": [(depth, depth + self.offset) for depth, _name in titles],
            "columns": [(bracket_layout.column(depth, first), name) for depth, name in titles if depth >= first],
            "boxes": [self._box(box) for box in drawing.boxes.values()],
            "lines": [(line.path, self._entry(self.bracket[line.key].slots[line.slot])) for line in drawing.lines],
            "podium": podium(self.visit.tournament, self.visit.roll) if self.stage == self.visit.outlook.stage else [],
        }

    def _usual_start(self) -> int:
        """A large bracket opens one round before the action."""
        unsettled = (table.node.round for table in self.bracket.values() if not table.settled)
        return max(1, min(unsettled, default=self.rounds - 2) - 1) if len(self.bracket) > LARGE_BRACKET else 1

    def _round_name(self, depth: int) -> str:
        name = bracket_round(self.stage, self.rounds - depth)
        return (
            name if name != self.stage.get_format_display() else _("Round %(number)s") % {"number": depth + self.offset}
        )

    def _box(self, box: bracket_layout.Box) -> dict[str, Any]:
        resolved, table = self.bracket[box.node.key], self.tables.get(box.node.key)
        notes = {Status.READY: _("In play"), Status.WALKOVER: _("Walkover"), Status.SKIPPED: _("Not needed")}
        kept = box.node.key in self.stage.decisions.get("kept", {}) and self.begun
        if self._decided_by_seed(resolved):
            notes[Status.DECIDED] = _("Tie: by seed")
        return {
            "box": box,
            "title": self._title(box.node),
            "note": _("Seating kept") if kept else notes.get(resolved.status, ""),
            "status": resolved.status,
            "game": table and table.game,
            "slots": [self._slot(resolved, *pair) for pair in zip(box.node.sources, resolved.slots, strict=True)],
        }

    @staticmethod
    def _decided_by_seed(table: Resolved) -> bool:
        """Whether the last player to go on shares a place with the first who does not."""
        places = {finish.entry: finish.place for finish in table.placing}
        edge = [places.get(entry) for entry in table.order[table.node.advance - 1 : table.node.advance + 1]]
        return len(edge) == 2 and edge[0] is not None and edge[0] == edge[1]

    def _title(self, node: Node) -> str:
        if node.side == Side.CONSOLATION:
            return _("For place %(place)s") % {"place": len(self.bracket["final"].slots) + 1}
        named = {Side.FINAL: _("Final"), Side.RESET: _("Final, replayed")}
        return named.get(node.side) or _("Table %(number)s") % {"number": self._spot(node)}

    def _spot(self, node: Node) -> str:
        return str(self.tables[node.key].match.spot if node.key in self.tables else node.table)

    @staticmethod
    def _entry(slot: str | Gap) -> str:
        return slot if isinstance(slot, str) else ""

    def _slot(self, table: Resolved, source: Source, slot: str | Gap) -> dict[str, Any]:
        if isinstance(slot, Gap):
            return {"text": self._origin(source, table.node) if slot == Gap.WAITING else "–"}
        finish = next((finish for finish in table.placing if finish.entry == slot), None)
        return {
            "entry": slot,
            "text": self.visit.roll[slot].label,
            "seed": self.stage.seed_numbers[slot],
            "place": finish and ("–" if finish.forfeit else ORDINALS[finish.place - 1]),
            "won": slot in table.order[: table.node.advance],
            "absent": slot not in table.players,
        }

    def _origin(self, source: Source, at: Node) -> str:
        if isinstance(source, Seed):
            return _("Seed %(number)s") % {"number": source.number}
        feeder = self.bracket[source.key].node
        values = {"place": ORDINALS[source.rank - 1], "table": self._spot(feeder), "round": feeder.round + self.offset}
        if feeder.side == Side.FINAL:
            return _("%(place)s of the final, if needed") % values
        if feeder.round == at.round - 1:
            return _("%(place)s of table %(table)s") % values
        return _("%(place)s of table %(table)s, round %(round)s") % values
