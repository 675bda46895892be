"""Two equal players at different distances from the server, through the real dealer: who wins the duels?"""

from dataclasses import dataclass
from random import Random

from gameplay.rules.events import FORMAT, Grab, Start
from gameplay.rules.online.deal import Deal, Phase, SeatState
from gameplay.rules.online.dealer import Dealer
from gameplay.rules.online.timing import Sighting
from gameplay.rules.play import advance
from gameplay.rules.seats import Seat

NEAR, FAR = Seat.N, Seat.S


@dataclass
class Tally:
    duels: int = 0
    near_wins: int = 0
    near_first: int = 0  # their grab was the first to arrive
    waited: int = 0  # from the first grab's arrival to the verdict

    def __str__(self) -> str:
        shares = f"{self.near_wins / self.duels:.1%} (by first packet {self.near_first / self.duels:.1%})"
        return f"the near player wins {shares} of {self.duels:,} duels; a verdict takes {self.waited // self.duels} ms"


def simulate(delays: dict[Seat, int], duels: int, seed: int, busy: int = 0) -> Tally:
    """`delays` are one way, and vary by 20%. The server takes up to `busy` to send each card."""
    random, tally = Random(seed), Tally()
    while tally.duels < duels:
        play = advance(None, Start(FORMAT, dict.fromkeys(delays, ""), random.choice(list(delays))))
        dealer = Dealer(Deal({seat: SeatState() for seat in delays}), play, 0, random)
        dealer.start()
        while dealer.deal.due is not None:
            if dealer.deal.phase == Phase.TURN and dealer.state.next:
                dealer.hear(dealer.state.next)
                dealer.reveal(dealer.state.next)
            elif dealer.deal.phase == Phase.CARD and dealer.state.duel:
                duel(dealer, delays, random.randint(0, busy), tally)
            else:
                dealer.now = dealer.deal.due
                dealer.keep_time()
    return tally


def duel(dealer: Dealer, delays: dict[Seat, int], held_up: int, tally: Tally) -> None:
    random, card = dealer.random, dealer.deal.card_seq
    arriving: list[tuple[int, float, Seat, Sighting, int | None]] = []
    for seat, delay in delays.items():
        there, seen_back, grab_back = (round(delay * random.uniform(0.8, 1.2)) for _ in range(3))
        shown, reaction = dealer.now + held_up + there, round(700 * random.lognormvariate(0, 0.2))
        sighting = Sighting(card, shown + seen_back)
        arriving.append((sighting.at, random.random(), seat, sighting, None))
        arriving.append((shown + reaction + grab_back, random.random(), seat, sighting, reaction))
    first_at, _, first, *_ = min(message for message in arriving if message[-1])
    for at, _, seat, sighting, claimed in sorted(arriving):
        if at >= (dealer.deal.due or 0):
            break
        dealer.now = at
        if claimed:
            dealer.hear(seat)
            dealer.grab(seat, card, claimed, sighting, wrong_hand=False)
        else:
            dealer.see(seat, sighting)
    dealer.now = max(dealer.now, dealer.deal.due or 0)
    dealer.keep_time()
    tally.duels += 1
    tally.near_wins += dealer.seen[-1] == Grab(NEAR)
    tally.near_first += first == NEAR
    tally.waited += dealer.now - first_at


if __name__ == "__main__":
    for near, far, busy in ((10, 100, 0), (20, 200, 0), (20, 200, 300)):
        tally = simulate({NEAR: near, FAR: far}, 40_000, seed=1, busy=busy)
        print(f"{near} and {far} ms one way, server up to {busy} ms: {tally} (target 48 to 52%)")
