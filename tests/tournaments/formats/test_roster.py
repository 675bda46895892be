import unicodedata

import pytest

from gameplay.rules.refusal import Refusal
from tests.support.clients import PEOPLE, ROSTER
from tournaments.formats.names import Person, fold, labels
from tournaments.formats.roster import read_roster, write_roster

EVERYONE = [Person(**person) for person in PEOPLE]


def separated_by(mark):
    return "\n".join(mark.join(row) for row in [PEOPLE[0].keys(), *(person.values() for person in PEOPLE)])


@pytest.mark.parametrize(
    "text",
    [
        ROSTER,
        "\ufeff" + ROSTER.replace("\n", "\r\n\r\n"),
        "League night,,\n,,\n" + ROSTER,
        "Players\n" + separated_by(";"),
        separated_by("\t"),
        ROSTER.replace("name,email,club", " ΟΝΟΜΑΤΕΠΩΝΥΜΟ , E-Mail ,Σύλλογος"),
        ROSTER.split("\n", 1)[1],
        unicodedata.normalize("NFD", ROSTER),
        write_roster(EVERYONE),
        f"```csv\n{ROSTER}```\n-----",
    ],
    ids=[
        "clean",
        "windows",
        "title",
        "semicolons",
        "tabs",
        "greek",
        "no header",
        "decomposed",
        "written",
        "chat",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(text):
    assert read_roster(text) == EVERYONE


def test_plain_names_keep_their_commas():
    names = [person.name for person in EVERYONE]
    assert read_roster("\n".join(names)) == [Person(name) for name in names]


def test_first_and_last_names_are_joined():
    assert read_roster("Επώνυμο;Όνομα;Paid\nΔούκα;Ελένη;yes") == [Person("Ελένη Δούκα")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "no names"),
        ("name,email\n", "no names"),
        ("name,email\nAnna,a@b.gr\n,b@b.gr", "Line 3 has no name"),
        ("name,email\nAnna,nowhere", "Line 2: “nowhere” is not an e-mail address"),
        ("name,club\nTom Baker, Jr.,Visitors", "Line 2 has more columns than the header"),
        ("Anna\n" + "x" * 81, "Line 2: .* longer than 80 characters"),
        ("a\tb\tc", "Line 1 has too many columns"),
        ("Anna\n" * 5001, "at most 5000 players"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_roster_names_the_line_and_the_cause(text, message):
    with pytest.raises(Refusal, match=message):
        read_roster(text)


def test_names_compare_without_case_or_accents():
    assert fold("Αγλαΐα ΓΙΩΡΓΟΣ O’Neill Zoë") == fold("αγλαια Γιώργος o'neill zoe")


def test_namesakes_get_their_club_or_else_their_number():
    people = [
        Person("Ann", club="X"),
        Person("ANN", club="Y"),
        Person("Ann", club="Y"),
        Person("Ann", "a@b.gr"),
    ]
    shown = labels(list(enumerate([*people, Person("Bo", club="X")], start=1)))
    assert shown == ["Ann (X)", "ANN (#2)", "Ann (#3)", "Ann (#4)", "Bo"]
