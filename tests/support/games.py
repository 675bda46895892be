"""Generated games, with undos and recounts, for holding the browser against the engine."""

from gameplay.rules.codec import event_to_json
from gameplay.rules.events import Ending, Recount, Result, Retract, Start
from gameplay.rules.log import replay
from gameplay.rules.play import advance, observe
from gameplay.rules.seats import usual_seats
from gameplay.rules.simulation import simulate


def generated_game(players, random, mishaps=0.0):
    seats = usual_seats(players)
    events = [Start(1, dict.fromkeys(seats, ""), seats[0])]
    play, settled = advance(None, events[0]), [1]
    while not play.state.finished:
        counts = {seat: random.randint(1, 20) for seat in seats}
        mishap = [Retract(random.choice(settled[-4:])), Recount(counts, random.choice(seats))]
        mishap += [Result(Ending.TIME, counts, forfeits=seats[: random.randrange(2)])] * (len(events) > 60)
        seen = random.choice(mishap) if random.random() < mishaps else next(simulate(play.state, random))
        play, logged = observe(play, [seen])
        events += logged
        settled.append(play.seq)
    return replay(map(event_to_json, events))
