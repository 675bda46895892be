"""Two equal players at different distances from the server, through the real dealer: who wins the duels?"""

from dataclasses import dataclass
from heapq import heappop, heappush
from random import Random

from gameplay.rules.events import FORMAT, Grab, Start
from gameplay.rules.online.deal import Deal, Phase, Sitter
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


def simulate(delays: dict[Seat, int], duels: int, seed: int) -> Tally:
    """`delays` are one way, and each message takes up to 20% more or less."""
    random, tally = Random(seed), Tally()
    while tally.duels < duels:
        play = advance(None, Start(FORMAT, dict.fromkeys(delays, ""), random.choice(list(delays))))
        dealer = Dealer(Deal({seat: Sitter() for seat in delays}), play, 0, random)
        dealer.start()
        while dealer.deal.due is not None:
            if dealer.deal.phase == Phase.TURN and dealer.state.next:
                dealer.hear(dealer.state.next, None)
                dealer.reveal(dealer.state.next)
            elif dealer.deal.phase == Phase.CARD and dealer.state.duel:
                duel(dealer, delays, tally)
            else:
                dealer.now = dealer.deal.due
                dealer.keep_time()
    return tally


def duel(dealer: Dealer, delays: dict[Seat, int], tally: Tally) -> None:
    random, card = dealer.random, dealer.deal.card_seq
    arriving: list[tuple[int, float, Seat, int, int]] = []
    for seat, delay in delays.items():
        there, seen_back, grab_back = (round(delay * random.uniform(0.8, 1.2)) for _ in range(3))
        shown, reaction = dealer.now + there, round(700 * random.lognormvariate(0, 0.2))
        heappush(arriving, (shown + reaction + grab_back, random.random(), seat, reaction, shown + seen_back))
    first_at, _, first, *_ = arriving[0]
    while arriving and arriving[0][0] < (dealer.deal.due or 0):
        dealer.now, _, seat, reaction, seen_at = heappop(arriving)
        dealer.hear(seat, Sighting(card, seen_at))
        dealer.grab(seat, card, reaction, Sighting(card, seen_at), wrong_hand=False)
    dealer.now = max(dealer.now, dealer.deal.due or 0)
    dealer.keep_time()
    tally.duels += 1
    tally.near_wins += dealer.seen[-1] == Grab(NEAR)
    tally.near_first += first == NEAR
    tally.waited += dealer.now - first_at


if __name__ == "__main__":
    for title, near, far in (("20 and 200 ms, one way", 20, 200), ("20 and 200 ms, there and back", 10, 100)):
        print(f"{title}: {simulate({NEAR: near, FAR: far}, 40_000, seed=1)} (target 48 to 52%)")
