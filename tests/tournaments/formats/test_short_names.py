"""The rules that shorten a name."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.formats.names import Person, labels, tidy
from tournaments.formats.short_names import guess_first_name, initials, reveals_surname, short_forms, short_name

# The two share no letter, so that a surname cannot turn up in a first name by chance.
first_names = st.text("αάβγδεέabde", min_size=2, max_size=9).map(str.title)
surnames = st.text("πρστόώprst", min_size=3, max_size=14).map(str.title)
anything = st.text(max_size=30).map(tidy).filter(bool)


@pytest.mark.parametrize(
    ("name", "surname_first", "shown"),
    [
        ("Μαρία Παπαδοπούλου", False, "Μαρία Π."),
        ("ΠΑΠΑΔΟΠΟΥΛΟΥ ΜΑΡΙΑ", True, "ΜΑΡΙΑ Π."),
        ("Δούκα, Μαρία", False, "Μαρία Δ."),
        ("12. Δούκα Μαρία", True, "Μαρία Δ."),
        ("Νίκος Άγγελος", False, "Νίκος Α."),
        ("Zoé Émery", False, "Zoé É."),
        ("Anna-Maria O'Neill-Smith", False, "Anna-Maria O."),
        ("Δούκα Μαρία του Γεωργίου", True, "Μαρία Δ."),
        ("ΔΟΥΚΑ ΜΑΡΙΑ ΤΟΥ ΓΕΩΡΓΙΟΥ", True, "ΜΑΡΙΑ Δ."),
        ("Μαρία Δούκα του Γεωργίου", False, "Μαρία Δ."),
        ("Μαρία Π.", False, "Μαρία Π."),
        ("Δούκα Μ.", True, "Μ. Δ."),
        ("Μαρία", True, "Μαρία"),
    ],
)
def test_a_name_as_lists_write_it_is_shortened(name, surname_first, shown):
    assert short_name(name, guess_first_name(name, surname_first=surname_first)) == shown


@given(st.lists(first_names, min_size=1, max_size=2), st.lists(surnames, min_size=1, max_size=2), st.booleans())
def test_the_right_order_shows_a_first_name_and_no_surname(given_names, family_names, surname_first):
    name = " ".join([*family_names, *given_names] if surname_first else [*given_names, *family_names])
    first_name, initial = short_name(name, guess_first_name(name, surname_first=surname_first)).split()
    assert first_name in given_names
    assert initial in map(initials, family_names)


@given(first_names, surnames, anything)
def test_without_a_confirmed_first_name_only_initials_are_shown(first_name, surname, outdated):
    name = f"{first_name} {surname}"
    for unconfirmed in {"", name, outdated} - {first_name, surname}:
        assert [len(word) for word in short_name(name, unconfirmed).split()] == [2, 2]


@given(anything, st.booleans())
def test_any_text_has_a_guess_that_can_be_confirmed_and_is_never_shown_as_nothing(name, surname_first):
    assert guess_first_name(name, surname_first=surname_first) in short_forms(name)
    assert all([short_name(name, ""), *short_forms(name).values()])


@given(st.lists(st.tuples(st.sampled_from(["Μαρία", "ΜΑΡΙΑ"]), surnames, st.sampled_from(["", "Δ1", "Δ2"]))))
def test_children_with_the_same_short_name_are_told_apart(children):
    people = [Person(short_name(f"{first} {last}", first), club=club) for first, last, club in children]
    assert len(set(labels(list(enumerate(people))))) == len(children)


@pytest.mark.parametrize(
    ("alias", "reveals"),
    [("ΔΟΥΚΑ", True), ("douka2015", True), ("Η κόρη του Δούκα", True), ("Σούπερ Μαρία", False), ("Sheriff", False)],
)
def test_an_alias_reveals_a_surname_in_either_alphabet(alias, reveals):
    assert reveals_surname(alias, "Μαρία Δούκα", "Μαρία") == reveals
