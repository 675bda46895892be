"""Exports a tournament as JSON. Every field is named here or in `schema`, so that a model's new field cannot leak."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import TypeVar

from gameplay.models import LoggedEvent
from gameplay.rules.codec import Json
from gameplay.snapshots import snapshot
from tournaments.exchange.archive.audit_log import audit_entry_to_json
from tournaments.exchange.archive.schedules import current_inputs_hash
from tournaments.exchange.archive.schema import FORMAT, KIND, OPEN_PLAY_RULES, RULES, TABLE
from tournaments.formats.history import present
from tournaments.models import Entry, Match, Player, Round, Slot, Stage, Tournament
from tournaments.models.settings import exported_settings
from tournaments.queries.results import tables_by_round
from tournaments.queries.stages import apart_from, schedule_of
from tournaments.queries.warnings import warnings_in

Item = TypeVar("Item")


def export_tournament(tournament: Tournament, *, private: bool) -> Json:
    """Return the export, read from one database snapshot without a lock.

    The caller decides who may have the private form.
    """
    with snapshot():
        return _Export(Tournament.objects.get(pk=tournament.pk), private).file()


def _fields(record: object, *names: str) -> Json:
    values = {name: getattr(record, name) for name in names}
    return {name: str(value) if isinstance(value, Decimal) else value for name, value in values.items()}


def _isoformat(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None


def _grouped(pairs: Iterable[tuple[object, Item]]) -> dict[object, list[Item]]:
    groups = defaultdict(list)
    for key, item in pairs:
        groups[key].append(item)
    return groups


def _logs(tournament: Tournament) -> dict[object, list[Json]]:
    events = LoggedEvent.objects.filter(game__in=tournament.games.values("pk")).values_list("game", "data", "by", "at")
    return _grouped(
        (game, {"type": data["type"], **data, "by": by, "at": _isoformat(at)}) for game, data, by, at in events
    )


class _Export:
    def __init__(self, tournament: Tournament, private: bool) -> None:
        self.tournament, self.private = tournament, private
        entries = tournament.entries.select_related("player")
        self.entries = {entry.pk: entry for entry in entries if private or entry.status != Entry.Status.WAITING}
        self.stages = list(tournament.stages.all())
        self.rounds = list(tournament.rounds.filter(status__in=(*Round.PUBLIC, Round.Status.DRAFT)))
        self.seats = tables_by_round(Slot.objects.filter(round__tournament=tournament))
        matches = Match.objects.filter(round__tournament=tournament)
        self.matches = _grouped((match.round_id, match) for match in matches)
        self.games = _grouped(tournament.games.values_list("match", "pk"))
        self.logs = _logs(tournament)
        self.warnings = list(warnings_in(tournament)) if private else []
        self.format = FORMAT if self._needs_format_2() else 1

    def _needs_format_2(self) -> bool:
        """Whether the file has anything that format 1 cannot hold. If not, programs that know only that can read it."""
        added = set(exported_settings(2)) - set(exported_settings(1))
        paid = self.private and any(entry.paid is not None for entry in self.entries.values())
        categories = any(entry.category for entry in self.entries.values())
        hidden = self.private and any(entry.player.surname_hidden for entry in self.entries.values())
        open_play = any(stage.spec.has_queue for stage in self.stages)
        settings = any(getattr(self.tournament, name) for name in added)
        return paid or categories or hidden or open_play or settings or bool(self.warnings)

    def file(self) -> Json:
        tournament = self.tournament
        dates = {"starts_at": _isoformat(tournament.starts_at), "created_at": _isoformat(tournament.created_at)}
        void = tournament.games.filter(match=None).order_by("round_number", "table", "number", "pk")
        return {
            "kind": KIND,
            "format": self.format,
            "tournament": {**_fields(tournament, *exported_settings(self.format)), **dates},
            "entries": [self._entry(entry) for entry in self.entries.values()],
            "stages": [self._stage(stage) for stage in self.stages],
            "void_games": [
                {
                    "round": match_game.round_number,
                    **_fields(match_game, "table", "spot", "number"),
                    **self._game(match_game.pk),
                }
                for match_game in void
            ],
            **(self._for_staff() if self.private else {}),
        }

    def _for_staff(self) -> Json:
        apart = [[one, other] for one, others in apart_from(self.tournament).items() for other in others if one < other]
        audit_entries = self.tournament.audit.select_related("user", "referee").order_by("id")
        trail = [audit_entry_to_json(line) for line in audit_entries]
        warnings = [
            {"entry": each.entry_id, "reason": each.reason, "at": _isoformat(each.at)} for each in self.warnings
        ]
        return {"apart": sorted(apart), "trail": trail, **({"warnings": warnings} if warnings else {})}

    def _entry(self, entry: Entry) -> Json:
        own = _fields(entry, "id", "number", "status", "lot", "seed", "sits_out", "byes")
        private = _fields(entry, "email", "pinned_table") if self.private else {}
        paid = _fields(entry, "paid") if self.private and self.format > 1 else {}
        category = _fields(entry, "category") if entry.category else {}
        on_break = _fields(entry, "on_break") if entry.on_break and self.format > 1 else {}
        queued = {"queued_at": _isoformat(entry.queued_at)} if entry.queued_at and self.format > 1 else {}
        player = {**self._player(entry.player), "club": entry.club if self.private else entry.shown_club}
        return {**own, **private, **paid, **category, **on_break, **queued, "player": player}

    def _player(self, player: Player) -> Json:
        if self.private and not player.erased:
            short = _fields(player, "surname_hidden", "first_name") if self.format > 1 else {}
            return {**_fields(player, "name", "club", "erased", "alias", "email", "language"), **short}
        return {**_fields(player.shown, "name", "club"), "erased": player.erased}

    def _exported_only(self, entries: Iterable[str]) -> list[str]:
        """Keep only the entries that are exported. A stage's lists can still name a removed or waiting one."""
        return [entry for entry in entries if entry in self.entries]

    def _stage(self, stage: Stage) -> Json:
        drawn = [round_ for round_ in self.rounds if round_.stage_id == stage.pk]
        rounds = [round_ for round_ in drawn if round_.public or self.private]
        facts = stage if rounds else Stage()  # Leave out what a hidden or discarded draft stored on the stage.
        adjustments = stage.adjustments.order_by("pk").values_list("entry", "points")
        return {
            "rules": _fields(stage, *RULES, "online", *(OPEN_PLAY_RULES if stage.spec.has_queue else ())),
            **{name: self._exported_only(getattr(facts, name)) for name in ("seeds", "cut", "passed_over")},
            **{kind: self._decisions(facts.decisions.get(kind, {})) for kind in ("absent", "kept")},
            "schedule": self._schedule(facts) if rounds == drawn else None,  # it would give the draft away
            "adjustments": [
                {"entry": entry, "points": str(points)} for entry, points in adjustments if entry in self.entries
            ],
            "rounds": [self._round(round_) for round_ in rounds],
        }

    def _decisions(self, decided: dict[str, list[str]]) -> list[Json]:
        return [{"key": key, "entries": self._exported_only(entries)} for key, entries in sorted(decided.items())]

    def _schedule(self, stage: Stage) -> Json | None:
        schedule = schedule_of(stage)
        planned = {entry for seating in schedule.rounds for entry in present(seating)}
        if not planned or not planned <= self.entries.keys():
            return None
        holds = bool(schedule.terms) and schedule.terms == current_inputs_hash(stage, self.tournament)
        return {"holds": holds, "rounds": stage.schedule["rounds"]}

    def _round(self, round_: Round) -> Json:
        seats, paused = self.seats[round_.number], round_.clock_paused_with
        return {
            "draft": not round_.public,
            "drawn_at": _isoformat(round_.queued_at),
            **({"seed": round_.seed} if self.private else {}),  # it would foretell the stage's next draws
            "clock": {
                "ends_at": _isoformat(round_.clock_ends_at),
                "paused_with": None if paused is None else round(paused.total_seconds()),
                "overtime": round_.overtime,
            },
            "byes": seats[None],
            "tables": [self._table(match, seats[match.table]) for match in self.matches[round_.pk]],
        }

    def _table(self, match: Match, seats: list[str]) -> Json:
        return {
            **_fields(match, *TABLE, "online"),
            "seats": seats,
            "games": [self._game(game) for game in self.games[match.pk]],
        }

    def _game(self, game: str) -> Json:
        return {"id": game, "events": self.logs[game]}
