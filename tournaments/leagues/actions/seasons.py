"""Actions on a season: its rules, its recurring nights and its final. A night is one tournament of a season."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import asdict
from datetime import datetime
from decimal import Decimal
from typing import Any, TypedDict, Unpack, cast

from django.utils import timezone
from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict, Refusal
from tournaments.accounts.actor import SERVICE, Actor
from tournaments.actions.changes import assign
from tournaments.actions.locking import editing, editing_league, locked_league
from tournaments.actions.registration import entries, players, rulings
from tournaments.actions.results import standings
from tournaments.actions.setup import regular_referees, tournaments
from tournaments.events.emit import emit
from tournaments.events.leagues import (
    NightAdopted,
    SeasonConfigured,
    SeasonCreated,
    SeasonDeleted,
    TemplateChanged,
    log_league_event,
    loggable,
)
from tournaments.events.setup import Configured, StagesReplaced
from tournaments.formats.names import name_key
from tournaments.formats.rules import Rules
from tournaments.formats.stages import check_categories_apart, with_defaults
from tournaments.leagues.actions import finals
from tournaments.leagues.queries.seasons import table_of
from tournaments.models import League, Player, Recurrence, Season, Tournament
from tournaments.models.leagues import EventSettings, RankingRules
from tournaments.models.settings import TEMPLATE_SETTINGS, TemplateSettings, TournamentSettings
from tournaments.queries.player_matching import Applicant, PlayerMatcher
from tournaments.runtime.background import after_commit


class RankingSettings(TypedDict, total=False):
    best_nights: int | None
    scoring: str
    place_points: list[float]
    attendance_points: Decimal


class SeasonSettings(RankingSettings, total=False):
    name: str


class RecurrenceSettings(TemplateSettings, total=False):
    first_night: datetime | None
    every_weeks: int
    nights: int
    stages: Sequence[Mapping[str, Any]]


@contextmanager
def _editing(actor: Actor, season: Season) -> Iterator[Season]:
    with editing_league(actor, season.league_id) as league:
        yield league.seasons.get(pk=season.pk)


def create(actor: Actor, league: League, **rules: Unpack[SeasonSettings]) -> Season:
    with editing_league(actor, league.pk) as league:
        if league.is_circuit:
            raise Conflict("circuit_has_no_seasons", _("A circuit has no seasons. Its leagues play the nights."))
        season = league.seasons.create(**rules)
        check_ranking_rules(season)
        log_league_event(actor, league.pk, SeasonCreated(name=season.name))
        return season


def configure(actor: Actor, season: Season, **rules: Unpack[SeasonSettings]) -> None:
    with _editing(actor, season) as season:
        changes = assign(season, rules)
        check_ranking_rules(season)
        season.save()
        if changes:
            log_league_event(actor, season.league_id, SeasonConfigured(name=season.name, settings=loggable(changes)))


def check_ranking_rules(rules: RankingRules) -> None:
    if rules.scoring == rules.Scoring.PLACES and not rules.place_points:
        raise Refusal("no_place_points", _("Give the points for each place."))


def delete(actor: Actor, season: Season) -> None:
    """Delete a season and its empty nights. Nights that somebody has entered stay in the league."""
    with _editing(actor, season) as season:
        for night in season.nights.filter(entries=None):
            tournaments.delete(actor, night)
        log_league_event(actor, season.league_id, SeasonDeleted(name=season.name))
        season.delete()


def repeat(actor: Actor, season: Season, **template: Unpack[RecurrenceSettings]) -> None:
    """Set the template. Nights that have not begun follow it, wherever they were not changed by hand."""
    with _editing(actor, season) as season:
        recurrence = _template_of(season)
        before = copy(recurrence)
        assign(recurrence, template)
        wants_repeats = "first_night" not in template and template.keys() & {"nights", "every_weeks"}
        if recurrence.first_night is None and (before.first_night or wants_repeats):
            raise Refusal("no_first_night", _("Say when the first night is."))
        stages = enumerate(recurrence.stages)
        recurrence.stages = [asdict(with_defaults(Rules(**rules), first=index == 0)) for index, rules in stages]
        if recurrence.categories_apart:
            check_categories_apart(rules["format"] for rules in recurrence.stages)
        recurrence.made = min(recurrence.made, recurrence.nights)
        recurrence.due_at = timezone.now() if recurrence.first_night else None
        recurrence.save()
        # The stages are compared only now, with their defaults filled in.
        if changes := assign(copy(before), {name: getattr(recurrence, name) for name in template}):
            log_league_event(actor, season.league_id, TemplateChanged(name=season.name, settings=loggable(changes)))
        for night in season.nights.filter(night__isnull=False, status=Tournament.Status.OPEN):
            _follow_template(actor, night, before, recurrence)
        after_commit("make_nights", season.pk)


def use_as_template(actor: Actor, night: Tournament, **changes: Unpack[TournamentSettings]) -> None:
    """Save any changes to a night, and copy its settings and stages to its season's template.

    Nights that were added by hand follow too, unless they are a final.
    """
    if night.season is None:
        raise Conflict("no_season", _("This tournament is not in a season."))
    with _editing(actor, night.season) as season:
        tournaments.configure(actor, night, **changes)
        night = season.nights.get(pk=night.pk)
        before = _template_of(season)
        repeat(actor, season, stages=[asdict(stage.rules) for stage in night.stages.all()], **_shared_settings(night))
        for other in season.nights.filter(night=None, is_final=False, status=Tournament.Status.OPEN):
            _follow_template(actor, other, before, _template_of(season))


def _template_of(season: Season) -> Recurrence:
    usual_stage = asdict(with_defaults(Rules(), first=True))
    return Recurrence.objects.filter(season=season).first() or Recurrence(season=season, stages=[usual_stage])


def add_night(
    actor: Actor, season: Season, stages: Sequence[Mapping[str, Any]] = (), **own: Unpack[TournamentSettings]
) -> Tournament:
    """Create one more night, with the template's settings and stages wherever it is given none of its own."""
    template = _template_of(season)
    settings = cast(TournamentSettings, {**_shared_settings(template), **own})
    return tournaments.create(actor, stages or template.stages, season, **settings)


def _shared_settings(source: EventSettings) -> TemplateSettings:
    return cast(TemplateSettings, {name: getattr(source, name) for name in TEMPLATE_SETTINGS})


def _settings(recurrence: Recurrence, number: int | None) -> dict[str, Any]:
    start = {"starts_at": recurrence.start_of(number)} if number else {}
    return {**start, **_shared_settings(recurrence)}


def _follow_template(actor: Actor, night: Tournament, before: Recurrence, after: Recurrence) -> None:
    """Apply a change of template to one night, except for the settings that were changed by hand."""
    # A cancelled night stays, or it would come back uncancelled when the number is raised again.
    if (night.night or 0) > after.nights and not night.cancelled and not night.entries.exists():
        tournaments.delete(actor, night)
        return
    with editing(actor, night.pk) as night:
        # A template that an older release stored lacks the newer rules, which `Rules` fills in.
        was, now = ([Rules(**rules) for rules in template.stages] for template in (before, after))
        if [stage.rules for stage in night.stages.all()] == was and now != was and not night.rounds.exists():
            tournaments.set_stages(night, after.stages)
            emit(actor, night, StagesReplaced())
    old, new = _settings(before, night.night), _settings(after, night.night)
    settings = {name: new[name] for name in new if getattr(night, name) == old[name]}
    if not all(stage.spec.draws_categories_apart for stage in night.stages.all()):
        settings["categories_apart"] = False
    tournaments.configure(actor, night, **settings)


def make_nights(season_id: str) -> None:
    """Create the template's missing nights. Each has a transaction of its own, so that no other writer waits long."""
    while _make_next_night(season_id):
        pass


def _make_next_night(season_id: str) -> bool:
    """Return whether more nights are to come. `made` only rises here, so a deleted night does not come back."""
    with locked_league(Season.objects.get(pk=season_id).league_id) as league:
        season = league.seasons.get(pk=season_id)
        recurrence = season.recurrence
        if recurrence.first_night and recurrence.made < recurrence.nights:
            recurrence.made = number = recurrence.made + 1
            added_by_hand = season.nights.filter(night=None, starts_at=recurrence.start_of(number))
            if not (season.nights.filter(night=number).exists() or added_by_hand.exists()):
                night = tournaments.new_night(league, season, {"name": f"{season.name} #{number}"})
                assign(night, {"night": number, **_settings(recurrence, number)})
                tournaments.save_new(SERVICE, night, recurrence.stages)
        else:
            recurrence.due_at = None
        recurrence.save()
        return recurrence.due_at is not None


def create_final(
    actor: Actor,
    season: Season,
    players: int,
    stage: Mapping[str, Any] | None = None,
    **settings: Unpack[TournamentSettings],
) -> Tournament:
    """Create a final for the best `players` of the season's table, seeded by it.

    Its weight of 0 leaves that table as it is.
    """
    with _editing(actor, season) as season:
        for night in season.nights.all():
            standings.compute(night.pk)
        table = table_of(season)
        finals.check_nights_over(table.nights)
        best = [line.player for line in table.lines if not line.player.erased][:players]
        if len(best) < 2:
            raise Conflict("too_few_players", _("A final needs at least 2 players in the season's table."))
        settings.setdefault("short_names", all(player.surname_hidden for player in best))
        final = finals.create(actor, season.league, season, stage, settings)
        entered = entries.enter(actor, final, [Applicant(player.person, player_id=player.pk) for player in best])
        rulings.set_seeds(actor, final, finals.seeds_of(entered))
        return final


def adopt(actor: Actor, season: Season, tournament: Tournament) -> None:
    """Count a tournament towards a season. One from outside the league brings its players, matched by name."""
    with _editing(actor, season) as season, editing(actor, tournament.pk) as tournament:
        if tournament.league_id not in (None, season.league_id):
            raise Conflict("other_league", _("This tournament belongs to another league."))
        if tournament.league_id is None:
            move_players(tournament, season.league)
        if tournament.season_id != season.pk:
            assign(tournament, {**season.league.directory, "season": season, "night": None, "is_final": False})
            tournaments.check_not_taken_down(tournament)
            tournaments.mark_own_visibility(tournament)
            emit(actor, tournament, Configured(settings={"season": season.name}))
            log_league_event(actor, season.league_id, NightAdopted(name=tournament.name, season=season.name))
            regular_referees.admit_all(tournament)


def move_players(tournament: Tournament, owner: League | Tournament) -> None:
    """Move a tournament's players into the directory of `owner`.

    Anybody who cannot be matched for certain gets a record of their own, which can be merged later.
    """
    matcher, moving = PlayerMatcher(owner), list(tournament.entries.select_related("player"))
    moved: dict[str | None, Player] = {}
    possible_duplicates = {entry.player_id: entry.player.maybe_same_as_id for entry in moving}
    for entry in moving:
        old = entry.player
        same_address = old.email and any(old.email == each.email for each in matcher.named[name_key(old.name)])
        verdict = matcher.match(Applicant(old.person, namesake=old.erased))
        if not verdict.clear:
            verdict = matcher.match(Applicant(old.person, namesake=True))
        (new,) = verdict.players
        proven = new.pk not in matcher.directory or same_address  # A matching name alone does not prove who it is.
        carried = ("alias", "erased", "account_id", "other_names") if proven else ("alias", "erased")
        assign(new, {name: getattr(new, name) or getattr(old, name) for name in carried})
        if old.surname_hidden:
            new.surname_hidden, new.first_name = True, new.first_name or old.first_name
            players.refresh_pages_of([new])
        new.save()
        entry.player = new
        entry.save(update_fields=["player"])
        moved[old.pk] = new
    for guest, known in possible_duplicates.items():
        if known in moved:
            Player.objects.filter(pk=moved[guest].pk).update(maybe_same_as=moved[known])
    players.delete_unused(list(possible_duplicates))
