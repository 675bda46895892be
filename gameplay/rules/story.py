"""Describes a game in sentences."""

from collections.abc import Iterable, Iterator, Mapping

from gameplay.rules.events import Choice, Duel, Ending, Mistake, Penalty, Recount, Result, Retract, Reveal, Start
from gameplay.rules.log import Step
from gameplay.rules.refusal import Sentence
from gameplay.rules.refusal import gettext_noop as _
from gameplay.rules.seats import Seat
from gameplay.rules.state import State

Names = Mapping[Seat, str]

PENALTIES = {
    Mistake.NO_DUEL: _("%(name)s grabs, but there is no duel: penalty (%(left)s left)."),
    Mistake.NOT_IN_DUEL: _("%(name)s grabs, but is not in the duel: penalty (%(left)s left)."),
    Mistake.WRONG_HAND: _("%(name)s grabs with the wrong hand: penalty (%(left)s left)."),
}


def tell(steps: Iterable[Step], names: Names) -> Iterator[tuple[int, Sentence]]:
    """Yield the game's sentences, each with its event's sequence number. A grab is told with its verdict."""
    for step in steps:
        if sentence := _describe_event(step, names):
            yield step.play.seq, sentence
        if step.play.state.finished:
            yield step.play.seq, situation(step.play.state, names)


def situation(state: State, names: Names) -> Sentence:
    """Describe where the game stands."""
    if state.places:
        order = sorted(state.places.items(), key=lambda placed: placed[1])
        places = " · ".join(f"{place}. {names[seat]}" for seat, place in order)
        return Sentence(_("Places: %(places)s."), {"places": places})
    if state.next:
        return Sentence(_("%(name)s reveals next."), {"name": names[state.next]})
    if state.duel:
        return Sentence(_("A duel is open: %(names)s."), {"names": _join_names(state.duel, names)})
    return Sentence(_("The revealer chooses among %(names)s."), {"names": _join_names(state.choice, names)})


def _describe_event(step: Step, names: Names) -> Sentence | None:
    state = step.play.state

    def about(seat: Seat, template: str, **more: object) -> Sentence:
        return Sentence(template, {"name": names[seat], "left": state.stacks[seat], **more})

    match step.event:
        case Start(first=first):
            table = " · ".join(f"{seat}: {names[seat]}" for seat in state.players)
            return about(first, _("At the table: %(table)s. %(name)s reveals first."), table=table)
        case Reveal(seat=seat):
            return about(
                seat, _reveal_template(seat, state), hit=_join_names(state.duel or [state.next or seat], names)
            )
        case Duel(winner=winner):
            return about(winner, _("%(name)s wins the duel (%(left)s left)."))
        case Penalty(seat=seat, reason=reason):
            return about(seat, PENALTIES[reason])
        case Choice(next=seat):
            return about(seat, _("The revealer chooses %(name)s to go next."))
        case Recount(next=seat):
            return about(seat, _("Recount: %(counts)s. %(name)s reveals next."), counts=_format_counts(state, names))
        case Result():
            return _describe_result(state, names)
        case Retract(to=to):
            return Sentence(_("Undo: back to how things stood after event %(seq)s."), {"seq": to})
    return None


def _reveal_template(revealer: Seat, state: State) -> str:
    if state.finished:
        return _("%(name)s reveals their last card and wins.")
    if state.duel:
        return _("%(name)s reveals (%(left)s left). Duel: %(hit)s!")
    if state.next == revealer:
        return _("%(name)s reveals (%(left)s left) and hits nobody.")
    return _("%(name)s reveals (%(left)s left) and hits %(hit)s.")


def _describe_result(state: State, names: Names) -> Sentence:
    sentence = Sentence(_("Time is called.") if state.ending == Ending.TIME else _("The result is reported."))
    if state.counted:
        sentence = Sentence(
            _("%(told)s Cards left: %(counts)s."), {"told": sentence, "counts": _format_counts(state, names)}
        )
    if state.forfeits:
        absent = _join_names(state.forfeits, names)
        sentence = Sentence(_("%(told)s Forfeit: %(names)s."), {"told": sentence, "names": absent})
    return sentence


def _join_names(seats: Iterable[Seat], names: Names) -> str:
    return " / ".join(names[seat] for seat in seats)


def _format_counts(state: State, names: Names) -> str:
    return " · ".join(f"{names[seat]} {left}" for seat, left in state.stacks.items() if seat not in state.forfeits)
