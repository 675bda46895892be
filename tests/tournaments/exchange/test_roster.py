import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gameplay.rules.refusal import Refusal
from tests.support.clients import PEOPLE, ROSTER
from tournaments.exchange.roster import read_roster, write_roster
from tournaments.formats.names import Person, fold, labels

EVERYONE = [Person(**person) for person in PEOPLE]
BODY = ROSTER.split("\n", 1)[1]
ELENI = Person("Ελένη Δούκα", "e@d.gr", "Χαλάνδρι")


def separated_by(mark):
    return "\n".join(mark.join(row) for row in [PEOPLE[0].keys(), *(person.values() for person in PEOPLE)])


SAVED = {
    "clean": ROSTER,
    "windows": "\ufeff" + ROSTER.replace("\n", "\r\n\r\n"),
    "old mac": ROSTER.replace("\n", "\r"),
    "title": "League night,,\n,,\n" + ROSTER,
    "title and contact": "Friday\nAsk desk@club.gr\n" + ROSTER,
    "total": ROSTER + "\nTotal,23,\n",
    "semicolons": "Players\n" + separated_by(";"),
    "declared separator": "sep=;\r\n" + separated_by(";"),
    "declared odd separator": "sep=^\n" + separated_by("^"),
    "tabs": separated_by("\t"),
    "greek": " ΟΝΟΜΑΤΕΠΩΝΥΜΟ , E-Mail ,Σύλλογος\n" + BODY,
    "stray spaces": ROSTER.replace(",p", " ,\u00a0p").replace("\n", " \n  "),
    "no header": BODY,
    "no header, tabs": separated_by("\t").split("\n", 1)[1],
    "no header, title": "Friday at Nikos's,,\n,,\n" + BODY,
    "no header, numbered": "".join(f"{number},{line}\n" for number, line in enumerate(BODY.splitlines())),
    "no header, form": "".join(f"3/1/2026 9:05:00 μ.μ.,{line},+30 694 1234567\n" for line in BODY.splitlines()),
    "header twice": ROSTER.replace("Sam O", "Name,E-mail,Club\nSam O"),
    "decomposed": unicodedata.normalize("NFD", ROSTER),
    "written": write_roster(EVERYONE),
    "chat": f"```csv\n{ROSTER}```\n-----",
    "markdown": "| " + separated_by(" | ").replace("\n", " |\n| ").replace("|\n", "|\n|---|:--|---|\n", 1) + " |",
}


@pytest.mark.parametrize("way", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(way):
    assert read_roster(SAVED[way]) == EVERYONE


@pytest.mark.parametrize(
    "header",
    [
        "Player|Email address|Team",
        "ΠΑΙΚΤΗΣ|Ηλ. ταχυδρομείο|ΣΥΛΛΟΓΟΣ",
        "ονομα|Διεύθυνση ηλεκτρονικού ταχυδρομείου|ομαδα",
        "Ον/μο|Ε-mail|Σωματείο",
        "Όνομα / Name|E-mail|Σύλλογος / Club",
        "Όνομα και επώνυμο *|Email (προαιρετικό)|Όνομα συλλόγου",
        "player_name|playerEmail|club_name",
        "1. What's your name?|2. Where can we write to you?|3. Which club do you represent tonight?",
        "Name to show in the standings|Username|Club (if any)",
        "Ποιο είναι το όνομά σας;|Το email σας|Σε ποιον σύλλογο ανήκετε;",
        "Πώς σε λένε;|Όνομα χρήστη|Ποια είναι η ομάδα σου;",
    ],
)
def test_columns_go_by_their_usual_names_and_by_questions(header):
    assert read_roster(header.replace("|", ",") + "\nΕλένη Δούκα,e@d.gr,Χαλάνδρι") == [ELENI]


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Timestamp", "2026/03/01 9:05:00 PM EET"),
        ("Τηλέφωνο", "6941234567"),
        ("Emergency contact name", "Νίκος"),
        ("Όνομα πατρός", "Νίκος"),
        ("Parent's e-mail", "p@d.gr"),
        ("May we email you?", "Yes"),
        ("Are you a club member?", "Yes"),
        ("Player", "17"),
        ("Team", "Reds"),
        ("Name", ""),
        ("Email", "anonymous"),
        ("Comments", '"Late,\nsorry"'),
    ],
)
def test_other_columns_are_passed_over(heading, cell):
    assert read_roster(f"{heading},Your name,Your e-mail,Club\n{cell},Ελένη Δούκα,e@d.gr,Χαλάνδρι") == [ELENI]


@pytest.mark.parametrize(
    "text",
    [
        "Επώνυμο;Όνομα;Paid\nΔούκα;Ελένη;yes",
        "First Name,Last Name\nΕλένη,Δούκα",
        "Name (First),Name (Last)\nΕλένη,Δούκα",
        "Name,Surname\nΕλένη Δούκα,Δούκα",
        "Όνομα,Επίθετο,Ονοματεπώνυμο\nΕλένη,Δούκα,Ελένη Δούκα",
        "Nickname,First name,Last name\nLena,Ελένη,Δούκα",
    ],
)
def test_first_and_last_names_are_joined(text):
    assert read_roster(text) == [Person("Ελένη Δούκα")]


@pytest.mark.parametrize(
    "names",
    [
        [person.name for person in EVERYONE],
        ["Tom Baker, Jr."],
        ["Player 1", "Player 2"],
        ['"Big" Tom', "@anna", "007", "=1+1", "No", "Total"],
    ],
)
def test_plain_names_are_kept_as_typed(names):
    assert read_roster("\n".join(names)) == [Person(name) for name in names]


@pytest.mark.parametrize(
    "text",
    [
        "1. Anna\n2. Bo",
        "1) Anna\n2) Bo",
        "Anna\n,,\nBo",
        "Anna\u2028Bo",
        "• Anna\n• Bo",
        "•\tAnna\n\uf0b7\tBo",
        "Anna\n◦Bo",
        "Name\n- Anna\n- Bo",
        "*Anna\n*Bo",
        "a) Anna\n- [ ] Bo",
        "Τουρνουά Μαρτίου\n12/3/2026\n\n- Anna\n- Bo",
        "Coming tonight:\nAnna\nBo",
        "Players\nAnna\nBo",
        "Players,2\nName,Phone\nAnna,1\nBo,2",
        "Id,Email,Name,Name on your badge\n1,anonymous,,Anna\n2,anonymous,,Bo",
        "\x1b[32mAnna\x1b[0m\nBo",
        "Friday\nName:\nAnna\nBo",
        "#,Name,Paid\n1,Anna,TRUE\n2,Bo,FALSE\n3,,FALSE\n4,,",
        "Name,Email,Club\nAnna,-,-\nBo,n/a,",
    ],
)
def test_titles_list_marks_and_placeholders_are_not_data(text):
    assert read_roster(text) == [Person("Anna"), Person("Bo")]


@pytest.mark.parametrize(
    "text",
    [
        "Anna Li, a@b.gr, X\nBo Wu, Y",
        "Anna Li,X,a@b.gr\nBo Wu,Y,",
        "a@b.gr;Anna Li;X\n;Bo Wu;Y",
        "Anna Li <a@b.gr>\tX\nBo Wu\tY",
        "Players\nAnna Li,mailto:a@b.gr,X\nBo Wu,,Y",
    ],
)
def test_without_a_header_the_name_comes_before_the_club(text):
    assert read_roster(text) == [Person("Anna Li", "a@b.gr", "X"), Person("Bo Wu", club="Y")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "no names"),
        ("name,email\n", "no names"),
        ("name,email\nAnna,a@b.gr\n,b@b.gr", "Line 3: there is no name"),
        ("Anna Li,a@b.gr,X\n,b@b.gr,X", "Line 2: there is no name"),
        ("name,email\nAnna,nowhere", "Line 2: “nowhere” is not an e-mail address"),
        ("Anna,a@b.gr\nBo,nowhere", "Line 2: “nowhere” is not an e-mail address"),
        ("sep=;\nname;email\nAnna;a@b..gr", "Line 3: .* not an e-mail address"),
        ("name,club\nTom Baker, Jr.,Visitors", "Line 2: there are more columns"),
        ("name,email\nAnna\ta@b.gr", "Line 2: .* stands where the name should"),
        ('name\n"Anna\nBo\nCy', "Line 2: a quotation mark is not closed"),
        ("Anna\n" + "x" * 81, "Line 2: .* longer than 80 characters"),
        ("Anna\n????? ?????", "Line 2: .* lost its letters"),
        ("Anna\n#REF!", "Line 2: .* spreadsheet's error"),
        ("Anna,a@b.gr\nname,email\nZoe,z@b.gr", "Line 1: .* above the header"),
        ("a\tb\tc", "Line 1: there are too many columns"),
        ("Anna, Bo, Cy, Di", "Line 1: there are too many columns"),
        ("Ελένη\tΔούκα\nΝίκος\tΓαλάνης", "Is “Δούκα” part of a name, or a club"),
        ("Name,Club,Name,Club\nAnna,X,Bo,Y", "Both “Name” and “Name” hold names"),
        ("Spieler,E-Mail\nAnna,a@b.gr", "No column is headed"),
        ("Anna\n" * 5001, "at most 5000 players"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_or_unclear_roster_names_the_place_and_the_cause(text, message):
    with pytest.raises(Refusal, match=message):
        read_roster(text)


def test_one_refusal_lists_the_bad_rows_up_to_fifty():
    with pytest.raises(Refusal) as caught:
        read_roster("name,email\n\n" + "Anna,nowhere\nBo,\n" * 60)
    rows = caught.value.facts["rows"]
    assert [row["row"] for row in rows] == list(range(3, 103, 2))
    assert rows[0]["sentence"] == caught.value.sentence
    assert caught.value.facts["count"] == 60


@given(st.lists(st.sampled_from(["Anna", "Name", "Players", "1. Bo", "A;B", "A, B", '"A', "=1", "'=1"]), min_size=1))
def test_a_written_roster_reads_back(names):
    people = [Person(name) for name in names if name != "Name"] + [Person("Name")]
    assert read_roster(write_roster(people)) == people


@given(st.lists(st.sampled_from([*'\n\n\r,;\t|" \0-1', "name", "email", "club", "Anna", "a@b.gr", "sep=", "Total"])))
def test_any_text_gives_named_people_or_a_refusal(pieces):
    with suppress(Refusal):
        assert all(person.name for person in read_roster("".join(pieces)))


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
