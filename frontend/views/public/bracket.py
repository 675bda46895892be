"""A bracket, laid out for its page."""

from collections import defaultdict
from typing import Any

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend import bracket_layout
from frontend.tags import bracket_round
from frontend.views.base import PageContext
from tournaments.formats.brackets.plans import Node, Rank, Seed, Side, Source
from tournaments.formats.brackets.resolution import Bracket, Decisions, Gap, Resolved, Status, resolve
from tournaments.formats.forecast import forecast
from tournaments.formats.stages import bracket_plan
from tournaments.models import Stage
from tournaments.queries.stages import bracket_of
from tournaments.queries.standings import podium
from tournaments.queries.tables import stage_tables

LARGE_BRACKET = 16  # tables


ORDINALS = [gettext_lazy("1st"), gettext_lazy("2nd"), gettext_lazy("3rd"), gettext_lazy("4th")]


class BracketPage:
    """Builds the template variables for a stage's bracket.

    Before the stage begins, it is shown for the expected number of players, with every slot unfilled.
    """

    def __init__(self, context: PageContext, shown: Stage) -> None:
        self.context, self.stage, progress = context, shown, context.progress
        self.begun = shown in progress.begun
        self.bracket = bracket_of(shown, context.tournament) if self.begun else self._expected_bracket()
        self.tables = {table.match.key: table for table in stage_tables(shown, progress, context.entries_by_id)}
        self.rounds = max(table.node.round for table in self.bracket.values())
        self.offset = progress.last_round_of(shown) - self.rounds if self.begun else 0

    def _expected_bracket(self) -> Bracket:
        stages = [each.rules for each in self.context.progress.stages[: self.stage.number]]
        *_earlier, outline = forecast(stages, sum(entry.active for entry in self.context.entries_by_id.values()))
        players = outline.players if outline.players > 1 else self.stage.players or self.stage.table_size
        return resolve(bracket_plan(self.stage.rules, players), [], {}, Decisions())

    def template_values(self, no_taller_than: int | None = None) -> dict[str, Any]:
        asked = self.context.request.GET.get("from", "")
        first = int(asked) if asked in map(str, range(1, self.rounds + 1)) else self._default_first_round()
        plan = tuple(table.node for table in self.bracket.values())
        drawing = bracket_layout.draw(plan, first)
        while no_taller_than and drawing.height > no_taller_than and first < self.rounds:
            first += 1
            drawing = bracket_layout.draw(plan, first)
        titles = [(depth, self._round_name(depth)) for depth in range(1, self.rounds + 1)]
        boxes = [self._box(box) for box in drawing.boxes.values()]
        return {
            "drawing": drawing,
            "first": first,
            "begun": self.begun,
            "rounds": [
                (depth, name, [each for each in boxes if each["box"].node.round == depth]) for depth, name in titles
            ],
            "opening": first if asked == str(first) else max(first, self._round_in_play()),
            "columns": [(bracket_layout.column(depth, first), name) for depth, name in titles if depth >= first],
            "boxes": boxes,
            "has_names": any("entry" in slot for each in boxes for slot in each["slots"]),
            "lines": [(line.path, self._entry(self.bracket[line.key].slots[line.slot])) for line in drawing.lines],
            "podium": podium(self.context.tournament, self.context.entries_by_id)
            if self.stage == self.context.progress.stage
            else [],
        }

    def _round_in_play(self) -> int:
        return min((table.node.round for table in self.bracket.values() if not table.settled), default=self.rounds)

    def _default_first_round(self) -> int:
        """Return the first round to show. A large bracket opens one round before its earliest unsettled table."""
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
            "leads_to": self._leads_to(box.node),
            "game": table and table.game,
            "slots": [self._slot(resolved, *pair) for pair in zip(box.node.sources, resolved.slots, strict=True)],
        }

    @cached_property
    def _next_tables(self) -> dict[Source, Node]:
        return {source: table.node for table in self.bracket.values() for source in table.node.sources}

    def _leads_to(self, node: Node) -> list[tuple[str, str]]:
        """Say where each place at this table goes next, which the phone's view has no lines to show."""
        places = defaultdict(list)
        for rank in range(1, len(node.sources) + 1):
            if (following := self._next_tables.get(Rank(node.key, rank))) and following.side != Side.RESET:
                places[self._destination(following)].append(str(ORDINALS[rank - 1]))
        return [(", ".join(ordinals), destination) for destination, ordinals in places.items()]

    def _destination(self, node: Node) -> str:
        if node.side not in (Side.UPPER, Side.LOWER):
            return self._title(node)
        side = [_("Lower bracket")] if node.side == Side.LOWER else []
        return " · ".join([self._round_name(node.round), *side, self._title(node)])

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
        return named.get(node.side) or _("Table %(number)s") % {"number": self._table_label(node)}

    def _table_label(self, node: Node) -> str:
        return str(self.tables[node.key].match.spot if node.key in self.tables else node.table)

    @staticmethod
    def _entry(slot: str | Gap) -> str:
        return slot if isinstance(slot, str) else ""

    def _slot(self, table: Resolved, source: Source, slot: str | Gap) -> dict[str, Any]:
        if isinstance(slot, Gap):
            return {"text": self._source_label(source, table.node) if slot == Gap.WAITING else "–"}
        finish = next((finish for finish in table.placing if finish.entry == slot), None)
        return {
            "entry": slot,
            "text": self.context.entries_by_id[slot].label,
            "seed": self.stage.seed_numbers[slot],
            "place": finish and ("–" if finish.forfeit else ORDINALS[finish.place - 1]),
            "won": slot in table.order[: table.node.advance],
            "absent": slot not in table.players,
        }

    def _source_label(self, source: Source, at: Node) -> str:
        if isinstance(source, Seed):
            return _("Seed %(number)s") % {"number": source.number}
        feeder = self.bracket[source.key].node
        values = {
            "place": ORDINALS[source.rank - 1],
            "table": self._table_label(feeder),
            "round": feeder.round + self.offset,
        }
        if feeder.side == Side.FINAL:
            return _("%(place)s of the final, if needed") % values
        if feeder.round == at.round - 1:
            return _("%(place)s of table %(table)s") % values
        return _("%(place)s of table %(table)s, round %(round)s") % values
