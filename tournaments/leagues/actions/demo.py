"""A simulated league, played through the same actions as a real one."""

from contextlib import suppress
from datetime import timedelta
from random import Random
from uuid import uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.rules.codec import event_to_json
from gameplay.rules.refusal import Conflict
from gameplay.rules.simulation import simulate
from tournaments.accounts.actor import Actor
from tournaments.actions.registration import entries
from tournaments.actions.results import results, standings
from tournaments.actions.rounds import drawing, rounds
from tournaments.actions.setup import tournaments
from tournaments.formats.names import Person
from tournaments.leagues.actions import leagues, seasons
from tournaments.models import League, MatchGame, Tournament
from tournaments.models.defaults import local_time_zone
from tournaments.queries.player_matching import Applicant

CLUBS = {
    "Dry Gulch": ["Calamity Katerina", "Doc Dimitris", "Nevada Nefeli", "Sheriff Stavros", "Rita Ricochet"],
    "Silver Spur": ["Lucky Loukas", "Tumbleweed Tina", "Marshal Markos", "Dusty Despina", "Buffalo Babis"],
    "Red Canyon": ["Cactus Chloe", "Wild Vassilis", "Prairie Penny", "Outlaw Orestis", "Sundance Sofia"],
    "": ["Ίρις Αστραπή", "Φώτης Σβέλτος", "Μυρτώ Σφαίρα", "Άρης Ατάραχος"],
}


@transaction.atomic
def load(actor: Actor, time_zone: str = "", *, moving: bool = False) -> Tournament:
    """Create the demo league, and return its fourth night.

    The first three are over, and round 3 of the fourth is in play. If `moving`, the service plays on at table 3.
    """
    random = Random()
    league = leagues.create(actor, name=_("Demo: Saloon League"), time_zone=time_zone or local_time_zone())
    season = seasons.create(actor, league, name=_("Saloon nights"), best_nights=3)
    first_night = timezone.localtime(timezone=league.zone).replace(minute=0, second=0, microsecond=0) - timedelta(
        weeks=3
    )
    seasons.repeat(
        actor,
        season,
        first_night=first_night,
        nights=6,
        stages=[{"rounds": 4}],
        venue=_("The Saloon"),
        sign_up_days=10,
        capacity=24,
        round_minutes=20,
    )
    seasons.make_nights(season.pk)
    people = [Applicant(Person(name, club=club)) for club, names in CLUBS.items() for name in names]
    *past, tonight = season.nights.filter(night__lte=4).order_by("night")
    for night in past:
        tournaments.change_stage(actor, night.stages.get(), rounds=2)
        _play_two_rounds(actor, night, random.sample(people, 16), random)
    _play_two_rounds(actor, tonight, people, random)
    third = rounds.queue_draw(actor, tonight)
    drawing.draw(third.pk)
    for match_game in tonight.games.filter(round_number=third.number, table__lte=3):
        _play(actor, match_game, random, until=40 if match_game.table == 3 else None)
    standings.compute(tonight.pk)
    game = tonight.games.get(round_number=third.number, table=3).pk if moving else ""
    League.objects.filter(pk=league.pk).update(is_demo=True, demo_game=game)
    return tonight


def play_on(game_id: str) -> None:
    """Log one more card or grab at the demo's table. It stops for good once the game is over or void."""
    match_game = MatchGame.objects.filter(pk=game_id, match__finished=False).first()
    if match_game is None:
        League.objects.filter(demo_game=game_id).update(demo_game="")
        return
    seen = next(simulate(match_game.game.state, Random()))
    with suppress(Conflict):  # The visitor was quicker.
        submission = results.Submission(uuid4(), match_game.game.seq, [event_to_json(seen)])
        results.record(Actor(match_game.tournament.organiser), match_game, submission)


def is_untouched(league: League) -> bool:
    """Whether this is a demo to which no player or season was added, so that deleting it needs no question."""
    return league.is_demo and league.players.count() <= sum(map(len, CLUBS.values())) and league.seasons.count() == 1


def _play_two_rounds(actor: Actor, night: Tournament, people: list[Applicant], random: Random) -> None:
    entries.enter(actor, night, people)
    for number in (1, 2):
        drawing.draw(rounds.queue_draw(actor, night).pk)
        for match_game in night.games.filter(round_number=number):
            _play(actor, match_game, random)
    standings.compute(night.pk)


def _play(actor: Actor, match_game: MatchGame, random: Random, until: int | None = None) -> None:
    events = [event_to_json(event) for event in simulate(match_game.game.state, random)]
    results.record(actor, match_game, results.Submission(uuid4(), 1, events[:until]))
