"""A simulated league night, played through the same actions as a real one."""

from random import Random
from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.rules.codec import event_to_json
from gameplay.rules.simulation import simulate
from tournaments.accounts.actor import Actor
from tournaments.actions import drawing, entries, results, rounds, standings, tournaments
from tournaments.formats.names import Person
from tournaments.models import MatchGame, Tournament

CLUBS = {
    "Dry Gulch": ["Calamity Katerina", "Doc Dimitris", "Nevada Nefeli", "Sheriff Stavros", "Rita Ricochet"],
    "Silver Spur": ["Lucky Loukas", "Tumbleweed Tina", "Marshal Markos", "Dusty Despina", "Buffalo Babis"],
    "Red Canyon": ["Cactus Chloe", "Wild Vassilis", "Prairie Penny", "Outlaw Orestis", "Sundance Sofia"],
    "": ["Ίρις Αστραπή", "Φώτης Σβέλτος", "Μυρτώ Σφαίρα", "Άρης Ατάραχος"],
}


@transaction.atomic
def load(actor: Actor) -> Tournament:
    """Two rounds are over, and the third is in play."""
    random = Random()
    tournament = tournaments.create(actor, [{"rounds": 4}], name=_("Demo: Saloon League night"), round_minutes=20)
    people = [Person(name, club=club) for club, names in CLUBS.items() for name in names]
    entries.enter(actor, tournament, [entries.Applicant(person) for person in people])
    for number in (1, 2, 3):
        drawing.draw(rounds.request(actor, tournament).pk)
        for link in tournament.games.filter(round_number=number):
            if number < 3 or link.table <= 2:
                _play(actor, link, random)
            elif link.table == 3:
                _play(actor, link, random, until=40)
    standings.compute(tournament.pk)
    return tournament


def _play(actor: Actor, link: MatchGame, random: Random, until: int | None = None) -> None:
    events = [event_to_json(event) for event in simulate(link.game.state, random)]
    results.record(actor, link, results.Submission(uuid4(), 1, events[:until]))
