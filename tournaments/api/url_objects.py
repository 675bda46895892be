"""Looks up the objects that a URL names, for both the pages and the API."""

from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter
from django.utils.functional import cached_property

from gameplay.models import Game
from tournaments.accounts.actor import Actor
from tournaments.accounts.permissions import Role, Scope, require
from tournaments.models import (
    Call,
    Circuit,
    ConflictingSubmission,
    Delivery,
    Entry,
    Invitation,
    League,
    MatchGame,
    Player,
    PlayerWarning,
    Referee,
    RefereeLink,
    Round,
    Season,
    Stage,
    Tournament,
    Webhook,
)
from tournaments.queries.entries import EntriesById, load_entries


class IdConverter(StringConverter):
    regex = "[a-z0-9]{1,32}"


class NumberConverter(IntConverter):
    regex = "[0-9]{1,4}"


class SheetConverter(StringConverter):
    regex = "csv|xlsx"


register_converter(SheetConverter, "sheet")
register_converter(IdConverter, "id")
register_converter(NumberConverter, "number")


@dataclass(frozen=True)
class UrlObjects:
    """The objects that a URL's keyword arguments name, each loaded on first use.

    A lookup raises `DoesNotExist` if there is no such object, which the pages and the API turn into a 404.
    """

    kwargs: dict[str, Any]

    @cached_property
    def scoped(self) -> bool:
        """Whether the URL names something in which people have roles. A friendly game has no owner, so it has none."""
        if "game" not in self.kwargs:
            return bool(self.kwargs)
        try:
            return bool(self.game)
        except MatchGame.DoesNotExist:
            return not self.log

    @cached_property
    def log(self) -> Game:
        """The `Game` itself, whether it is a tournament's or a friendly one."""
        return self.game.game if "game" in vars(self) else Game.objects.get(pk=self.kwargs["game"])

    def require(self, role: Role, actor: Actor) -> None:
        if self.scoped or (self.kwargs and role > Role.PUBLIC):
            require(role, actor, self.scope)

    @cached_property
    def scope(self) -> Scope:
        """The league, player or tournament in which the actor's role is checked."""
        if self.kwargs.keys() & {"webhook", "delivery"}:
            return self.webhook.owner
        if self.kwargs.keys() & {"league", "season", "invitation", "circuit"}:
            return self.league
        return self.player if "player" in self.kwargs else self.tournament

    @property
    def competition(self) -> Tournament | League:
        return self.league if "league" in self.kwargs else self.tournament

    @property
    def zone(self) -> ZoneInfo | None:
        if not self.scoped:
            return None
        competition = self.scope.league if isinstance(self.scope, Player) else self.scope
        return competition.zone if competition else None

    @cached_property
    def league(self) -> League:
        if "league" in self.kwargs:
            return League.objects.get(pk=self.kwargs["league"])
        if "circuit" in self.kwargs:
            return self.circuit.league
        return self.season.league if "season" in self.kwargs else self.invitation.league

    @cached_property
    def circuit(self) -> Circuit:
        return Circuit.objects.select_related("league", "final").get(pk=self.kwargs["circuit"])

    @cached_property
    def season(self) -> Season:
        return Season.objects.select_related("league").get(pk=self.kwargs["season"])

    @cached_property
    def invitation(self) -> Invitation:
        return Invitation.objects.select_related("league").get(pk=self.kwargs["invitation"])

    @cached_property
    def player(self) -> Player:
        return Player.objects.select_related("league").get(pk=self.kwargs["player"])

    @cached_property
    def tournament(self) -> Tournament:
        if "tournament" in self.kwargs:
            return Tournament.objects.get(pk=self.kwargs["tournament"])
        if self.kwargs.keys() & {"webhook", "delivery"} and self.webhook.tournament:
            return self.webhook.tournament
        if "referee" in self.kwargs:
            return self.referee.link.tournament
        owner = next(name for name in ("game", "entry", "link", "version", "call", "warning") if name in self.kwargs)
        found: Tournament = getattr(self, owner).tournament
        return found

    @cached_property
    def entries_by_id(self) -> EntriesById:
        return load_entries(self.tournament)

    @cached_property
    def stage(self) -> Stage:
        return self.tournament.stages.get(number=self.kwargs["stage"])

    @cached_property
    def round(self) -> Round:
        return self.tournament.rounds.get(number=self.kwargs["round"])

    @cached_property
    def entry(self) -> Entry:
        return Entry.objects.select_related("tournament", "player").get(pk=self.kwargs["entry"])

    @cached_property
    def game(self) -> MatchGame:
        return MatchGame.objects.select_related("tournament", "game").get(pk=self.kwargs["game"])

    @cached_property
    def link(self) -> RefereeLink:
        return RefereeLink.objects.select_related("tournament").get(pk=self.kwargs["link"])

    @cached_property
    def referee(self) -> Referee:
        return Referee.objects.select_related("link__tournament").get(pk=self.kwargs["referee"])

    @cached_property
    def webhook(self) -> Webhook:
        return Webhook.objects.get(pk=self.kwargs["webhook"]) if "webhook" in self.kwargs else self.delivery.webhook

    @cached_property
    def delivery(self) -> Delivery:
        return Delivery.objects.select_related("webhook").get(pk=self.kwargs["delivery"])

    @cached_property
    def version(self) -> ConflictingSubmission:
        return ConflictingSubmission.objects.select_related("tournament", "game").get(pk=self.kwargs["version"])

    @cached_property
    def call(self) -> Call:
        return Call.objects.select_related("tournament", "match__round").get(pk=self.kwargs["call"])

    @cached_property
    def warning(self) -> PlayerWarning:
        return PlayerWarning.objects.select_related("tournament").get(pk=self.kwargs["warning"])
