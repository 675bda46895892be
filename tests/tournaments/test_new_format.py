"""A format is one `FormatSpec`, and one line in the registry."""

import pytest

from gameplay.rules.refusal import Sentence
from tests.support.clients import Browser, Night, text_of
from tournaments.accounts.actor import Actor
from tournaments.accounts.organisers import find_or_create
from tournaments.actions.setup import tournaments
from tournaments.formats.draw_input import Schedule
from tournaments.formats.registry import FORMATS
from tournaments.formats.rules import Rules
from tournaments.formats.seating import Seating
from tournaments.formats.spec import FormatSpec, tables_in_fixed_rounds
from tournaments.formats.stages import with_defaults


def in_order_of_entry(draw_input):
    field = draw_input.field
    return Seating(tuple(tuple(field[at : at + 4]) for at in range(0, len(field), 4))), Schedule()


SAME_TABLES = FormatSpec(
    name="same_tables",
    label="Same tables",
    options={"rounds"},
    first_seeding="manual",
    page="standings",
    describe=lambda rules: [Sentence("Everybody keeps their table.")],
    tables_by_round=tables_in_fixed_rounds,
    draw=in_order_of_entry,
)


def test_a_registered_format_is_drawn_played_and_described(anna, monkeypatch):
    monkeypatch.setitem(FORMATS, SAME_TABLES.name, SAME_TABLES)
    made = tournaments.create(Actor(find_or_create("anna")), [{"format": "same_tables", "rounds": 2}], name="New")
    night = Night.existing(anna, made.pk)
    entries = [entry["id"] for entry in night.post("entries/", [{"name": f"P{number}"} for number in range(8)])]
    assert [list(night.play()["matches"][0]["seats"].values()) for _ in range(2)] == [entries[:4]] * 2
    assert night.get()["status"] == "finished"
    assert "Everybody keeps their table." in text_of(Browser().get(f"/t/{night.id}/about/"))


def test_an_unknown_format_is_never_taken_for_another():
    with pytest.raises(KeyError):
        with_defaults(Rules("ladder"), first=True)
