"""From an address to the things that it names, for pages and API alike."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter

from tournaments.models import Entry, MatchGame, RefereeLink, Round, Stage, Tournament
from tournaments.queries.roll import Roll, roll_of


class IdConverter(StringConverter):
    regex = "[a-z0-9]{1,32}"


class NumberConverter(IntConverter):
    regex = "[0-9]{1,4}"


register_converter(IdConverter, "id")
register_converter(NumberConverter, "number")


@dataclass(frozen=True)
class Subject:
    """Each lookup raises `DoesNotExist` if there is no such thing, which the edges turn into a 404."""

    address: dict[str, Any]

    @cached_property
    def tournament(self) -> Tournament:
        if "tournament" in self.address:
            return Tournament.objects.get(pk=self.address["tournament"])
        if "game" in self.address:
            return self.game.tournament
        return self.entry.tournament if "entry" in self.address else self.link.tournament

    @cached_property
    def roll(self) -> Roll:
        return roll_of(self.tournament)

    @cached_property
    def stage(self) -> Stage:
        return self.tournament.stages.get(number=self.address["stage"])

    @cached_property
    def round(self) -> Round:
        return self.tournament.rounds.get(number=self.address["round"])

    @cached_property
    def entry(self) -> Entry:
        return Entry.objects.select_related("tournament", "player").get(pk=self.address["entry"])

    @cached_property
    def game(self) -> MatchGame:
        return MatchGame.objects.select_related("tournament", "game").get(pk=self.address["game"])

    @cached_property
    def link(self) -> RefereeLink:
        return RefereeLink.objects.select_related("tournament").get(pk=self.address["link"])
