"""Answering a suggestion that two rows are one person. The leagues' own records never change."""

from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Conflict
from tournaments.accounts.actor import Actor
from tournaments.circuits.actions.circuits import editing_circuit
from tournaments.circuits.queries.links import suggestions_of
from tournaments.circuits.queries.members import id_in
from tournaments.circuits.queries.ranking import ranking_of
from tournaments.events.circuits import AnswerUndone, SuggestionAnswered
from tournaments.events.leagues import log_league_event
from tournaments.models import Circuit


def answer(actor: Actor, circuit: Circuit, one: str, other: str, same: bool) -> None:
    """Say whether two rows are the same person. Only a suggested pair can be linked."""
    with editing_circuit(actor, circuit) as circuit:
        earlier = circuit.links.filter(same=same).values_list("one", "other")
        if any({id_in(circuit, pk) for pk in pair} == {one, other} for pair in earlier):
            return
        suggestions = suggestions_of(circuit, ranking_of(circuit))
        found = next((each for each in suggestions if {each.one.id, each.other.id} == {one, other}), None)
        if found is None:
            raise Conflict("not_suggested", _("These two are not among the suggestions."))
        circuit.links.create(one_id=found.one.records[0].pk, other_id=found.other.records[0].pk, same=same)
        log_league_event(actor, circuit.pk, SuggestionAnswered())


def undo(actor: Actor, circuit: Circuit, link: str) -> None:
    with editing_circuit(actor, circuit) as circuit:
        deleted, _by_model = circuit.links.filter(pk=link).delete()
        if deleted:
            log_league_event(actor, circuit.pk, AnswerUndone())
