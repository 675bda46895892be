"""The dealer of an online table, which applies moves and timeouts."""

from random import Random

from gameplay.rules.cards import stand_in_deck
from gameplay.rules.codec import event_to_json
from gameplay.rules.events import Choice, Duel, Event, Grab, Observation, Reveal
from gameplay.rules.online import timing
from gameplay.rules.online.bots import BOTS
from gameplay.rules.online.deal import Deal, Phase, SeatState
from gameplay.rules.online.timing import Sighting
from gameplay.rules.play import MAX_EVENTS, Play, observe
from gameplay.rules.seats import Seat
from gameplay.rules.state import State


class Dealer:
    """Runs one table for one instant, and collects in `seen` the events to log.

    A move that is not possible now is ignored, because on a network that only means that it came late.
    """

    def __init__(self, deal: Deal, play: Play, now: int, random: Random) -> None:
        self.deal, self.play, self.now, self.random = deal, play, now, random
        self.seen: list[Observation] = []
        if play.seq != deal.seq:
            self._catch_up_with_log()

    @property
    def state(self) -> State:
        return self.play.state

    def start(self) -> None:
        if self.deal.phase == Phase.WAITING:
            self.deal.shuffle(self.random)
            self._enter_phase(Phase.STARTING, timing.COUNTDOWN)

    def stop(self) -> None:
        self._enter_phase(Phase.OVER, None)

    def see(self, seat: Seat, sighting: Sighting) -> None:
        """Record that a device is showing the card. The delay tells how long its grab would take to arrive."""
        if (lag := self._lag(sighting)) is not None:
            self.deal.seats[seat].lag = lag
            if self.deal.phase == Phase.CARD:
                self._set_card_deadline()

    def hear(self, seat: Seat) -> None:
        """Mark a player as present, and resume a paused game. Any action of theirs shows that they are there."""
        seat_state = self.deal.seats[seat]
        seat_state.here_at, seat_state.misses = self.now, 0
        if self.deal.phase == Phase.PAUSED:
            self._enter_phase(Phase.STARTING, timing.COUNTDOWN)

    def leave(self, seat: Seat) -> None:
        """Handle a player leaving the page. A game that has not begun waits for them, and one that has plays on."""
        if self.deal.phase in (Phase.WAITING, Phase.STARTING) and self.play.seq == 1:
            self.deal.seats[seat].misses = timing.MISSES
            self._enter_phase(Phase.WAITING, None)

    def reveal(self, seat: Seat) -> None:
        if self.deal.phase != Phase.TURN or seat != self.state.next:
            return
        deal, deck, pile = self.deal, stand_in_deck(len(self.deal.seats)), self.deal.seats[seat].pile
        deal.card = pile.pop(0) if pile else self.random.randrange(len(deck))  # a recount may have added cards
        self._log(Reveal(seat, deck[deal.card]))
        deal.card_seq, deal.revealer, deal.dealt_at, deal.verdict = deal.seq, seat, self.now, None
        if self.state.finished:
            self.stop()
            return
        for other, seat_state in deal.seats.items():
            grab = BOTS[seat_state.bot].grab(other, self.state, self.random) if seat_state.bot else None
            seat_state.reaction, seat_state.wrong_hand = grab or (None, False)
        self._set_card_deadline()

    def grab(self, seat: Seat, card: int, claimed: int, sighting: Sighting | None, *, wrong_hand: bool) -> None:
        deal, seat_state = self.deal, self.deal.seats[seat]
        if deal.phase == Phase.CARD and card == deal.card_seq and seat_state.reaction is None:
            seat_state.reaction = timing.believed(claimed, self.now - deal.dealt_at, self._lag(sighting) or 0)
            seat_state.wrong_hand = wrong_hand and len(deal.seats) == 2
            self._set_card_deadline()

    def choose(self, seat: Seat, chosen: Seat) -> None:
        if self.deal.phase == Phase.CHOICE and seat == self.deal.revealer and chosen in self.state.choice:
            self._log(Choice(chosen))
            self._next_move()

    def keep_time(self) -> None:
        """End the current phase if its deadline has passed, moving for any player who ran out of time."""
        deal = self.deal
        if deal.due is None or deal.due > self.now:
            return
        if deal.phase == Phase.CARD:
            self._close_card()
        elif deal.phase == Phase.TURN and self.state.next:
            self._count_timeout(self.state.next)
            self.reveal(self.state.next)
        elif deal.phase == Phase.CHOICE and deal.revealer:
            self._count_timeout(deal.revealer)
            self.choose(deal.revealer, self.random.choice(self.state.choice))
        else:
            self._next_move()

    def _lag(self, sighting: Sighting | None) -> int | None:
        if sighting is None or sighting.card != self.deal.card_seq:
            return None
        return min(max(sighting.at - self.deal.dealt_at, 0), timing.LONGEST_LAG)

    def _enter_phase(self, phase: Phase, duration: int | None) -> None:
        self.deal.phase = phase
        self.deal.due = None if duration is None else self.now + duration

    def _log(self, observation: Observation) -> Event:
        """Apply an observation and queue it for the log. Return its verdict, or the observation if it has none."""
        self.play, events = observe(self.play, [observation])
        self.deal.seq = self.play.seq
        self.seen.append(observation)
        return events[-1]

    def _count_timeout(self, seat: Seat) -> None:
        seat_state = self.deal.seats[seat]
        if not seat_state.bot:
            seat_state.misses += 1

    def _next_move(self) -> None:
        deal, people = self.deal, [seat_state for seat_state in self.deal.seats.values() if not seat_state.bot]
        # The rest of the log is kept for a referee's result.
        if self.state.finished or self.play.seq > MAX_EVENTS - 10:
            self.stop()
        elif people and all(seat_state.away for seat_state in people):
            self._enter_phase(Phase.PAUSED, None)
        elif self.state.next:
            self._enter_phase(Phase.TURN, self._time_to_move(deal.seats[self.state.next]))
        elif self.state.choice:
            deal.revealer = deal.revealer or self.state.choice[0]
            self._enter_phase(Phase.CHOICE, self._time_to_move(deal.seats[deal.revealer]))
        else:
            self._resolve_grab(self.random.choice(self.state.duel), {})  # a duel that a referee left open

    def _time_to_move(self, seat_state: SeatState) -> int:
        if seat_state.bot:
            return BOTS[seat_state.bot].pause(self.random)
        return timing.AWAY_TURN if seat_state.away else timing.TURN

    def _reactions(self) -> tuple[dict[Seat, int], int]:
        """Return the reaction times that are quick enough to count, and how long the card can be grabbed."""
        seats = self.deal.seats
        duration = timing.DUEL if any(not seats[seat].away for seat in self.state.duel) else timing.OPEN
        grabs = {seat: seat_state.reaction for seat, seat_state in seats.items() if seat_state.reaction is not None}
        return {seat: reaction for seat, reaction in grabs.items() if reaction <= duration}, duration

    def _set_card_deadline(self) -> None:
        """Set the card's deadline, so that it closes as soon as no quicker grab can still be on its way."""
        reactions, duration = self._reactions()
        silent = (
            seat_state
            for seat_state in self.deal.seats.values()
            if seat_state.attentive and seat_state.reaction is None
        )
        margin = max((timing.allowance(seat_state.lag) for seat_state in silent), default=0)
        self.deal.phase, self.deal.due = Phase.CARD, self.deal.dealt_at + min([duration, *reactions.values()]) + margin

    def _close_card(self) -> None:
        reactions, _ = self._reactions()
        if reactions:
            quickest = [seat for seat, reaction in reactions.items() if reaction == min(reactions.values())]
            self._resolve_grab(self.random.choice(quickest), reactions)
        elif self.state.duel:
            for seat in self.state.duel:
                self._count_timeout(seat)
            present = [seat for seat in self.state.duel if not self.deal.seats[seat].away]
            self._resolve_grab(self.random.choice(present or self.state.duel), {})
        else:
            self._next_move()

    def _resolve_grab(self, seat: Seat, reactions: dict[Seat, int]) -> None:
        """Log a grab by `seat` and apply its verdict. Empty `reactions` mean that the duel was decided by lot."""
        seat_state = self.deal.seats[seat]
        verdict = self._log(Grab(seat, seat_state.wrong_hand and bool(reactions)))
        if isinstance(verdict, Duel):
            del seat_state.pile[:1]
        elif self.deal.card is not None:
            seat_state.pile.append(self.deal.card)
        self.deal.verdict = {**event_to_json(verdict), "reactions": reactions}
        if self.state.finished:
            self.stop()
        else:
            self._enter_phase(Phase.VERDICT, timing.AFTER_DUEL if isinstance(verdict, Duel) else timing.AFTER_PENALTY)

    def _catch_up_with_log(self) -> None:
        """Continue from what the log now says, after somebody else has written to it."""
        deal = self.deal
        deal.seq, deal.card, deal.verdict = self.play.seq, None, None
        if self.state.finished:
            self.stop()
        elif deal.phase != Phase.WAITING:
            deal.shuffle(self.random)
            self._enter_phase(Phase.STARTING, timing.COUNTDOWN)
