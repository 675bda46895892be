"""Tournaments that are played through the actions, with random results and upsets."""

import os
from collections import Counter
from contextlib import suppress
from uuid import uuid4

from gameplay.rules.refusal import Refusal
from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import find_or_create
from tournaments.actions.open_play import queue
from tournaments.actions.registration import entries
from tournaments.actions.results import results
from tournaments.actions.rounds import drawing, rounds
from tournaments.actions.setup import tournaments
from tournaments.formats.names import Person
from tournaments.models import MatchGame, Slot
from tournaments.queries.progress import progress_of
from tournaments.queries.queue import is_open, open_play_round

CLASSES, AGES = ["4A", "4B", "5A", ""], ["9", "9", "10", "10", "11", ""]
SURNAME = "Whitfield"
FORMATS = {
    "swiss": [{"rounds": 3}],
    "mixer": [{"format": "mixer", "rounds": 3, "table_size": 3}],
    "school": [{"rounds": 3, "school": True}],
    "school mixer": [{"format": "mixer", "rounds": 2, "table_size": 2, "school": True}],
    "round robin": [{"format": "round_robin"}],
    "knockout": [{"format": "knockout", "third_place": True}],
    "series": [{"format": "knockout", "table_size": 3, "games": 2}],
    "double twos": [{"format": "double_elimination", "table_size": 2, "reset": True}],
    "double fours": [{"format": "double_elimination"}],
    "open play": [{"format": "open_play", "patience_seconds": 0}],
    "open play and a final": [
        {"format": "open_play", "patience_seconds": 0, "table_size": 3},
        {"format": "knockout", "players": 4},
    ],
    "three stages": [
        {"format": "knockout"},
        {"rounds": 2, "players": 6, "table_size": 2},
        {"format": "knockout", "players": 4, "table_size": 2, "third_place": True},
    ],
}


class Evening:
    unbeaten = None  # The entry, if any, that wins every game.

    def __init__(self, stages, players, random):
        self.actor, self.random = Actor(find_or_create("anna")), random
        if stages[0].get("format") == "round_robin":
            stages = [{**stages[0], "groups": 1 + players // 10}]
        people, settings = [Person(f"P{number}") for number in range(players)], {}
        if stages[0].get("school"):
            stages = [{name: rule for name, rule in stages[0].items() if name != "school"}]
            settings = {"teams": True, "team_best": random.choice([None, 2]), "categories_apart": True}
            settings["short_names"] = True
            people = [
                Person(f"{each.name} {SURNAME}", club=random.choice(CLASSES), category=random.choice(AGES))
                for each in people
            ]
        self.tournament = tournaments.create(self.actor, stages, name="Any", **settings)
        self.entries = entries.enter(self.actor, self.tournament, list(map(entries.Applicant, people)))
        self.reopened = []
        self.games = MatchGame.objects.filter(match__round__tournament=self.tournament).select_related("game")

    def step(self):
        """Returns whether there is more to play."""
        if self.follow_queue():
            return True
        ordered = self.games.order_by("round_number", "table", "number")
        open_games = ordered.filter(match__finished=False, game__snapshot__finished=False)
        if match_game := self.random.choice(list(open_games[:3]) or [None]):
            self.report(match_game)
        elif progress_of(self.tournament).next_stage:
            drawing.draw(rounds.queue_draw(self.actor, self.tournament).pk)
        else:
            return False
        return True

    def follow_queue(self):
        """In open play, seat whoever waits, and close the queue once everybody has had three games."""
        round_ = open_play_round(progress_of(self.tournament))
        if not (round_ and is_open(round_)):
            return False
        seats = Counter(round_.slots.values_list("entry", flat=True))
        queue.follow(self.tournament.pk)
        players = self.tournament.entries.filter(status="active").values_list("pk", flat=True)
        if all(seats[entry] >= 3 for entry in players) or not round_.matches.filter(finished=False).exists():
            queue.close(self.actor, round_)
            return True
        return round_.slots.count() > seats.total()

    def report(self, match_game, undo=False, **correction):
        seats = list(match_game.game.state.players)
        forfeits = [seat for seat in seats if self.random.random() < 0.04]
        counts = {seat: self.random.randint(1, 4) for seat in seats}
        for seat, entry in match_game.game.state.players.items():
            if entry == self.unbeaten:
                counts, forfeits = {other: count + 1 for other, count in counts.items()} | {seat: 1}, []
        event = {"type": "result", "reason": "time", "cards_left": counts, "forfeits": forfeits}
        if undo and not match_game.match.key:
            self.reopened.append(match_game.match_id)
        events = [{"type": "retract", "to": 1} if undo else event]
        results.record(self.actor, match_game, results.Submission(uuid4(), match_game.game.seq, events, **correction))

    def upset(self):
        finished = list(self.games.filter(game__snapshot__finished=True).order_by("round_number", "table", "number"))
        if finished and self.random.random() < 0.7:
            choice, undo = self.random.choice(["", "reseat", "keep", "void"]), self.random.random() < 0.2
            with suppress(Refusal):
                self.report(self.random.choice(finished[-12:]), undo, reason="Oops", dependents=choice)
        elif self.tournament.entries.filter(status="active").count() > 6:
            entries.drop(self.actor, self.random.choice(self.entries))
        else:
            entries.rejoin(self.actor, self.random.choice(self.entries))

    def check_nobody_sits_at_two_tables(self):
        """Only taking back an earlier round's result, outside a bracket, asks players to a second table."""
        open_seats = Slot.objects.filter(round__tournament=self.tournament, match__finished=False)
        seats = Counter(open_seats.exclude(match__in=self.reopened).values_list("entry", flat=True))
        assert max(seats.values(), default=1) == 1


SEED = os.environ.get("SEED", "")
