"""Every format, played through the actions with random results, ties, forfeits, drops and corrections."""

import os
from collections import Counter
from contextlib import suppress
from random import Random
from uuid import uuid4

import pytest

from gameplay.rules.refusal import Refusal
from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import find_or_create
from tournaments.actions import drawing, entries, results, rounds, standings, tournaments
from tournaments.actions.integrity import differences
from tournaments.formats.names import Person
from tournaments.models import MatchGame, Slot
from tournaments.queries.outlook import outlook_of
from tournaments.queries.standings import stored_rows

FORMATS = {
    "swiss": [{"rounds": 3}],
    "mixer": [{"format": "mixer", "rounds": 3, "table_size": 3}],
    "round robin": [{"format": "round_robin"}],
    "knockout": [{"format": "knockout", "third_place": True}],
    "series": [{"format": "knockout", "table_size": 3, "games": 2}],
    "double twos": [{"format": "double_elimination", "table_size": 2, "reset": True}],
    "double fours": [{"format": "double_elimination"}],
    "three stages": [
        {"format": "knockout"},
        {"rounds": 2, "players": 6, "table_size": 2},
        {"format": "knockout", "players": 4, "table_size": 2, "third_place": True},
    ],
}


class Evening:
    def __init__(self, stages, players, random):
        self.actor, self.random = Actor(find_or_create("anna")), random
        if stages[0].get("format") == "round_robin":
            stages = [{**stages[0], "groups": 1 + players // 10}]
        self.tournament = tournaments.create(self.actor, stages, name="Any")
        people = [entries.Applicant(Person(f"P{number}")) for number in range(players)]
        self.entries = entries.enter(self.actor, self.tournament, people)
        self.reopened, self.unbeaten = [], None
        self.games = MatchGame.objects.filter(match__round__tournament=self.tournament).select_related("game")

    def step(self):
        """Returns whether there is more to play."""
        ordered = self.games.order_by("round_number", "table", "number")
        open_games = ordered.filter(match__finished=False, game__snapshot__finished=False)
        if link := self.random.choice(list(open_games[:3]) or [None]):
            self.report(link)
        elif outlook_of(self.tournament).next_stage:
            drawing.draw(rounds.request(self.actor, self.tournament).pk)
        else:
            return False
        return True

    def report(self, link, undo=False, **correction):
        seats = list(link.game.state.players)
        forfeits = [seat for seat in seats if self.random.random() < 0.04]
        counts = {seat: self.random.randint(1, 4) for seat in seats}
        for seat, entry in link.game.state.players.items():
            if entry == self.unbeaten:
                counts, forfeits = {other: count + 1 for other, count in counts.items()} | {seat: 1}, []
        event = {"type": "result", "reason": "time", "cards_left": counts, "forfeits": forfeits}
        if undo and not link.match.key:
            self.reopened.append(link.match_id)
        events = [{"type": "retract", "to": 1} if undo else event]
        results.record(self.actor, link, results.Submission(uuid4(), link.game.seq, events, **correction))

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


def fields(format_):
    """The ends of the range, and others that differ by format and seed."""
    random = Random(f"{format_}/{SEED}")
    return [2, 3, *random.sample(range(4, 13), 3), *random.sample(range(13, 70), 2), 70]


@pytest.mark.parametrize(("format_", "players"), [(format_, size) for format_ in FORMATS for size in fields(format_)])
def test_it_finishes_seats_nobody_twice_and_lists_everybody_once(db, format_, players):
    random = Random(f"{format_}/{players}/{SEED}")
    evening, upsets = Evening(FORMATS[format_], players, random), 8
    while evening.step():
        if upsets and random.random() < min(0.4, 5 / players):
            evening.upset()
            upsets -= 1
        evening.check_nobody_sits_at_two_tables()
    evening.tournament.refresh_from_db()
    standings.compute(evening.tournament.pk)
    rows = stored_rows(evening.tournament)[None]
    assert evening.tournament.status == "finished"
    assert sorted(row["entry"] for row in rows) == sorted(entry.pk for entry in evening.entries)
    assert [row["rank"] for row in rows] == list(range(1, players + 1))
    assert list(differences(repair=False)) == []


@pytest.mark.parametrize(
    ("format_", "players"), [(format_, size) for format_ in FORMATS for size in fields(format_)[2:4]]
)
def test_the_player_who_wins_every_game_is_the_champion(db, format_, players):
    evening = Evening(FORMATS[format_], players, Random(f"{format_}/{players}/{SEED}"))
    evening.unbeaten = evening.entries[-1].pk
    while evening.step():
        evening.check_nobody_sits_at_two_tables()
    standings.compute(evening.tournament.pk)
    rows = {row["entry"]: row for row in stored_rows(evening.tournament)[None]}
    champion, unbeaten = next(iter(rows.values())), rows[evening.unbeaten]
    # In a few rounds of Swiss or mixer, or in another group, somebody else may have won everything too.
    shares_the_lead = len(FORMATS[format_]) == 1 and not evening.tournament.stages.get().is_bracket
    assert champion == unbeaten or (shares_the_lead and champion["average"] == unbeaten["average"] == 3)
