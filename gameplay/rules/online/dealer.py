"""Runs one table for one instant. What it decides is left in `seen`, for the log."""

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
    """A move that is not possible now is ignored: on a network, that only means that it came late."""

    def __init__(self, deal: Deal, play: Play, now: int, random: Random) -> None:
        self.deal, self.play, self.now, self.random = deal, play, now, random
        self.seen: list[Observation] = []
        if play.seq != deal.seq:
            self._follow_referee()

    @property
    def state(self) -> State:
        return self.play.state

    def start(self) -> None:
        if self.deal.phase == Phase.WAITING:
            self.deal.shuffle(self.random)
            self._enter(Phase.STARTING, timing.COUNTDOWN)

    def stop(self) -> None:
        self._enter(Phase.OVER, None)

    def see(self, seat: Seat, sighting: Sighting) -> None:
        """A device is showing the card, which tells how long its grab would take to come."""
        if (lag := self._lag(sighting)) is not None:
            self.deal.seats[seat].lag = lag
            if self.deal.phase == Phase.CARD:
                self._time_card()

    def hear(self, seat: Seat) -> None:
        """Whatever a player does shows that they are there."""
        seat_state = self.deal.seats[seat]
        seat_state.here_at, seat_state.misses = self.now, 0
        if self.deal.phase == Phase.PAUSED:
            self._enter(Phase.STARTING, timing.COUNTDOWN)

    def leave(self, seat: Seat) -> None:
        """A player has left the page. A game that has not begun waits for them, and one that has begun plays on."""
        if self.deal.phase in (Phase.WAITING, Phase.STARTING) and self.play.seq == 1:
            self.deal.seats[seat].misses = timing.MISSES
            self._enter(Phase.WAITING, None)

    def reveal(self, seat: Seat) -> None:
        if self.deal.phase != Phase.TURN or seat != self.state.next:
            return None
        deal, deck, pile = self.deal, stand_in_deck(len(self.deal.seats)), self.deal.seats[seat].pile
        deal.card = pile.pop(0) if pile else self.random.randrange(len(deck))  # a recount may have added cards
        self._log(Reveal(seat, deck[deal.card]))
        deal.card_seq, deal.revealer, deal.dealt_at, deal.verdict = deal.seq, seat, self.now, None
        if self.state.finished:
            return self.stop()
        for other, seat_state in deal.seats.items():
            grab = BOTS[seat_state.bot].grab(other, self.state, self.random) if seat_state.bot else None
            seat_state.reaction, seat_state.wrong_hand = grab or (None, False)
        return self._time_card()

    def grab(self, seat: Seat, card: int, claimed: int, sighting: Sighting | None, *, wrong_hand: bool) -> None:
        deal, seat_state = self.deal, self.deal.seats[seat]
        if deal.phase == Phase.CARD and card == deal.card_seq and seat_state.reaction is None:
            seat_state.reaction = timing.believed(claimed, self.now - deal.dealt_at, self._lag(sighting) or 0)
            seat_state.wrong_hand = wrong_hand and len(deal.seats) == 2
            self._time_card()

    def choose(self, seat: Seat, chosen: Seat) -> None:
        if self.deal.phase == Phase.CHOICE and seat == self.deal.revealer and chosen in self.state.choice:
            self._log(Choice(chosen))
            self._next_move()

    def keep_time(self) -> None:
        deal = self.deal
        if deal.due is None or deal.due > self.now:
            return
        if deal.phase == Phase.CARD:
            self._close_card()
        elif deal.phase == Phase.TURN and self.state.next:
            self._miss(self.state.next)
            self.reveal(self.state.next)
        elif deal.phase == Phase.CHOICE and deal.revealer:
            self._miss(deal.revealer)
            self.choose(deal.revealer, self.random.choice(self.state.choice))
        else:
            self._next_move()

    def _lag(self, sighting: Sighting | None) -> int | None:
        if sighting is None or sighting.card != self.deal.card_seq:
            return None
        return min(max(sighting.at - self.deal.dealt_at, 0), timing.LONGEST_LAG)

    def _enter(self, phase: Phase, lasting: int | None) -> None:
        self.deal.phase, self.deal.due = phase, None if lasting is None else self.now + lasting

    def _log(self, observation: Observation) -> Event:
        """Returns the verdict, if there is one."""
        self.play, events = observe(self.play, [observation])
        self.deal.seq = self.play.seq
        self.seen.append(observation)
        return events[-1]

    def _miss(self, seat: Seat) -> None:
        self.deal.seats[seat].misses += not self.deal.seats[seat].bot

    def _next_move(self) -> None:
        deal, people = self.deal, [seat_state for seat_state in self.deal.seats.values() if not seat_state.bot]
        if self.state.finished or self.play.seq > MAX_EVENTS - 10:  # what is left is for a referee's result
            self.stop()
        elif people and all(seat_state.away for seat_state in people):
            self._enter(Phase.PAUSED, None)
        elif self.state.next:
            self._enter(Phase.TURN, self._patience(deal.seats[self.state.next]))
        elif self.state.choice:
            deal.revealer = deal.revealer or self.state.choice[0]
            self._enter(Phase.CHOICE, self._patience(deal.seats[deal.revealer]))
        else:
            self._settle(self.random.choice(self.state.duel), {})  # a duel that a referee left open

    def _patience(self, seat_state: SeatState) -> int:
        return (
            BOTS[seat_state.bot].pause(self.random)
            if seat_state.bot
            else timing.AWAY_TURN
            if seat_state.away
            else timing.TURN
        )

    def _reactions(self) -> tuple[dict[Seat, int], int]:
        """Those that count, and for how long the card can be grabbed."""
        seats = self.deal.seats
        lasting = timing.DUEL if any(not seats[seat].away for seat in self.state.duel) else timing.OPEN
        grabs = {seat: seat_state.reaction for seat, seat_state in seats.items() if seat_state.reaction is not None}
        return {seat: reaction for seat, reaction in grabs.items() if reaction <= lasting}, lasting

    def _time_card(self) -> None:
        """It closes as soon as no quicker grab can still be on its way."""
        reactions, lasting = self._reactions()
        silent = (
            seat_state
            for seat_state in self.deal.seats.values()
            if seat_state.attentive and seat_state.reaction is None
        )
        margin = max((timing.allowance(seat_state.lag) for seat_state in silent), default=0)
        self.deal.phase, self.deal.due = Phase.CARD, self.deal.dealt_at + min([lasting, *reactions.values()]) + margin

    def _close_card(self) -> None:
        reactions, _ = self._reactions()
        if reactions:
            quickest = [seat for seat, reaction in reactions.items() if reaction == min(reactions.values())]
            self._settle(self.random.choice(quickest), reactions)
        elif self.state.duel:
            for seat in self.state.duel:
                self._miss(seat)
            present = [seat for seat in self.state.duel if not self.deal.seats[seat].away]
            self._settle(self.random.choice(present or self.state.duel), {})
        else:
            self._next_move()

    def _settle(self, seat: Seat, reactions: dict[Seat, int]) -> None:
        """With no reactions, the duel was decided by lot."""
        seat_state = self.deal.seats[seat]
        verdict = self._log(Grab(seat, seat_state.wrong_hand and bool(reactions)))
        if isinstance(verdict, Duel):
            del seat_state.pile[:1]
        elif self.deal.card is not None:
            seat_state.pile.append(self.deal.card)
        self.deal.verdict = {**event_to_json(verdict), "reactions": reactions}
        if self.state.finished:
            return self.stop()
        return self._enter(Phase.VERDICT, timing.AFTER_DUEL if isinstance(verdict, Duel) else timing.AFTER_PENALTY)

    def _follow_referee(self) -> None:
        """Somebody else has written to the log, so play goes on from what it now says."""
        deal = self.deal
        deal.seq, deal.card, deal.verdict = self.play.seq, None, None
        if self.state.finished:
            self.stop()
        elif deal.phase != Phase.WAITING:
            deal.shuffle(self.random)
            self._enter(Phase.STARTING, timing.COUNTDOWN)
