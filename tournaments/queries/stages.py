"""Who is in a stage, how they stand, and who qualifies for the next."""

from collections.abc import Collection
from random import Random

from django.db.models import F

from tournaments.formats import round_robin
from tournaments.formats.brackets import standings as bracket_standings
from tournaments.formats.brackets.resolution import Bracket, Decisions, resolve
from tournaments.formats.brackets.seeding import separate_groups
from tournaments.formats.categories import in_order
from tournaments.formats.draw_input import Schedule
from tournaments.formats.open_play import standings as open_play_standings
from tournaments.formats.ratings import Rating
from tournaments.formats.seating import Constraints, Seating
from tournaments.formats.stages import bracket_plan
from tournaments.formats.standings import Entrant, Row, group_standings, standings
from tournaments.formats.teams import team_key
from tournaments.models import Entry, MatchGame, Round, Slot, Stage, Tournament
from tournaments.queries.progress import progress_of
from tournaments.queries.ratings import ratings_of
from tournaments.queries.results import placings, record_of, seatings


def members(stage: Stage, tournament: Tournament) -> list[str]:
    """Return a begun stage's players in seed order, including those who have left.

    An open stage also takes latecomers.
    """
    seeds: list[str] = stage.seeds
    if stage.closed:
        return seeds
    entries = dict.fromkeys(tournament.entries.exclude(status__in=Entry.ABSENT).values_list("pk", flat=True))
    return list({**{entry: None for entry in seeds if entry in entries}, **entries})


def leavers(tournament: Tournament) -> set[str]:
    """Return the ids of all entries that are not active, including those that have not checked in."""
    return set(tournament.entries.exclude(status=Entry.Status.ACTIVE).values_list("pk", flat=True))


def bracket_of(stage: Stage, tournament: Tournament) -> Bracket:
    results = placings(MatchGame.objects.filter(match__round__stage=stage), tournament.scale, by="match__key")
    return resolve(bracket_plan(stage.rules, len(stage.seeds)), stage.seeds, results, Decisions(**stage.decisions))


def schedule_of(stage: Stage) -> Schedule:
    rounds = stage.schedule.get("rounds", ())
    seatings = (Seating(tuple(map(tuple, each["tables"])), tuple(each["byes"])) for each in rounds)
    return Schedule(stage.schedule.get("terms", ""), tuple(seatings))


def fresh_standings(stage: Stage, tournament: Tournament, disqualified: Collection[str] = ()) -> list[Row]:
    seeds, scale = members(stage, tournament), tournament.scale
    if stage.is_bracket:
        return bracket_standings.standings(bracket_of(stage, tournament), seeds, disqualified, scale)
    lots, gone = dict(tournament.entries.values_list("pk", "lot")), _left_during(stage, tournament)
    groups = [
        [Entrant(entry, lots[entry], entry in disqualified, entry in gone) for entry in group]
        for group in stage.rules.grouped(seeds)
    ]
    if stage.spec.has_queue:
        record = record_of(stage, tournament)
        return open_play_standings.standings(groups[0], record, scale, tournament.tiebreaks, stage.best_games)
    if len(groups) > 1:
        return group_standings(groups, record_of(stage, tournament), scale, tournament.tiebreaks)
    return standings(groups[0], record_of(stage, tournament), scale, tournament.tiebreaks)


def _left_during(stage: Stage, tournament: Tournament) -> set[str]:
    """Return the players who left a round robin.

    One who comes back after the next stage has begun is too late for this one.
    """
    if not stage.spec.until_all_have_met:
        return set()
    following = tournament.rounds.filter(stage__number=stage.number + 1, status__in=Round.PUBLIC)
    return leavers(tournament).union(following.values_list("stage__passed_over", flat=True).first() or ())


def candidates(stage: Stage, tournament: Tournament, left_before: Collection[str]) -> list[str]:
    """Return everybody who could be in a stage, best claim first.

    Only players in `left_before`, who had left before the cut, count as disqualified, so that what happens later cannot
    change the cut.
    """
    if stage.number == 1:
        by_seed = tournament.entries.order_by(F("seed").asc(nulls_last=True), "number")
        return _by_rating(list(by_seed.values_list("pk", flat=True)), stage, tournament)
    disqualified = set(tournament.entries.filter(status=Entry.Status.DISQUALIFIED).values_list("pk", flat=True))
    previous = tournament.stages.get(number=stage.number - 1)
    return [row.entry for row in fresh_standings(previous, tournament, disqualified.intersection(left_before))]


def opening_seeds(stage: Stage, tournament: Tournament, seed: int = 0) -> list[str]:
    """Return who would play, in seed order, if the stage began now.

    A qualifier who has left gives way to the next in line.
    """
    gone = leavers(tournament)
    qualifiers = [entry for entry in candidates(stage, tournament, gone) if entry not in gone][: stage.players]
    if stage.seeding == Stage.Seeding.RANDOM:
        Random(seed).shuffle(qualifiers)
    elif stage.seeding == Stage.Seeding.MANUAL:
        given = dict(tournament.entries.exclude(seed=None).values_list("pk", "seed"))
        qualifiers.sort(key=lambda entry: (entry not in given, given.get(entry)))
    elif stage.seeding == Stage.Seeding.STANDINGS and stage.is_bracket:
        return _group_mates_apart(qualifiers, stage, tournament)
    return _by_rating(qualifiers, stage, tournament)


def _group_mates_apart(qualifiers: list[str], stage: Stage, tournament: Tournament) -> list[str]:
    previous = tournament.stages.get(number=stage.number - 1)
    if previous.groups == 1 or len(qualifiers) < 2:
        return qualifiers
    groups = previous.rules.grouped(members(previous, tournament))
    return separate_groups(qualifiers, groups, bracket_plan(stage.rules, len(qualifiers)))


def _by_rating(entries: list[str], stage: Stage, tournament: Tournament) -> list[str]:
    if stage.seeding != Stage.Seeding.RATING or tournament.league is None:
        return entries
    rated, players = ratings_of(tournament.league), dict(tournament.entries.values_list("pk", "player"))
    return sorted(entries, key=lambda entry: -rated.get(players[entry], Rating()).value)


def opens_stage(round_: Round) -> bool:
    return not round_.tournament.rounds.filter(stage=round_.stage_id, number__lt=round_.number).exists()


def can_begin_empty(stage: Stage) -> bool:
    """Whether the stage is open play that people can still join, so that it needs no players to begin."""
    return stage.spec.has_queue and not stage.closed


def seeds_for(round_: Round) -> list[str]:
    """Return the stage's players in seed order, as of a round that is not published yet."""
    stage, tournament = round_.stage, round_.tournament
    return opening_seeds(stage, tournament, round_.seed) if opens_stage(round_) else members(stage, tournament)


def due_in(round_: Round, seeds: list[str]) -> list[Entry]:
    """Return those of `seeds` who have neither left nor sit this round out. Nobody sits out of a bracket."""
    entries = round_.tournament.entries.in_bulk()
    return [entries[pk] for pk in seeds if round_.stage.is_bracket or entries[pk].plays_in(round_.number)]


def pins_of(tournament: Tournament) -> dict[str, int]:
    pinned = tournament.entries.values_list("pk", "pinned_table")
    return {entry: table for entry, table in pinned if table}


def apart_from(tournament: Tournament) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for entry, other in tournament.entries.filter(apart_from__isnull=False).values_list("pk", "apart_from"):
        found.setdefault(entry, []).append(other)
    return found


def constraints_of(tournament: Tournament) -> Constraints:
    apart = pairs_apart(tournament) | club_groups(tournament)
    return Constraints(tuple(sorted(apart, key=sorted)), pins_of(tournament), category_groups(tournament))


def pairs_apart(tournament: Tournament) -> set[frozenset[str]]:
    return {frozenset((entry, other)) for entry, others in apart_from(tournament).items() for other in others}


def club_groups(tournament: Tournament) -> set[frozenset[str]]:
    """Return the entries of each club, if club-mates are kept apart."""
    if not tournament.clubs_apart:
        return set()
    clubs: dict[str, set[str]] = {}
    for entry in tournament.entries.select_related("player"):
        if entry.club:
            clubs.setdefault(team_key(entry.club), set()).add(entry.pk)
    return set(map(frozenset, clubs.values()))


def category_groups(tournament: Tournament) -> tuple[frozenset[str], ...]:
    """Return the entries of each category in order, if the categories are drawn apart."""
    if not tournament.categories_apart:
        return ()
    groups: dict[str, set[str]] = {}
    for entry, category in tournament.entries.values_list("pk", "category"):
        groups.setdefault(category, set()).add(entry)
    return tuple(frozenset(groups[name]) for name in in_order(groups, tournament.categories))


def next_in_line(stage: Stage, tournament: Tournament) -> str | None:
    out = {*stage.seeds, *leavers(tournament)}
    return next((entry for entry in candidates(stage, tournament, stage.passed_over) if entry not in out), None)


def has_unplayed_pairings(stage: Stage, tournament: Tournament) -> bool:
    """Whether two players of a round robin's group have yet to meet."""
    gone = leavers(tournament)
    groups = [
        [entry for entry in group if entry not in gone] for group in stage.rules.grouped(members(stage, tournament))
    ]
    return round_robin.unmet(groups, seatings(Slot.objects.filter(round__stage=stage, round__status__in=Round.PUBLIC)))


def is_drawn(entry: Entry) -> bool:
    """Return whether an entry has had a seat or a seed. If so, it cannot be removed, only dropped."""
    return entry.slots.exists() or any(entry.pk in stage.seeds for stage in progress_of(entry.tournament).drawn)
