"""Cleans up and compares people's names, and tells namesakes apart."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

LATIN = str.maketrans("αβγδεζηικλμνξοπρστυφω", "avgdeziiklmnxoprstyfo") | str.maketrans(
    {"θ": "th", "χ": "ch", "ψ": "ps"}
)
UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "'": None, "-": " "})
HIDDEN = ("Cc", "Cf", "Cs")
JOINERS = "\u200c\u200d"  # invisible too, but part of emoji and of some scripts
# How a Greek name ends in the nominative and in its other cases, in Latin letters. The first ending that fits counts.
CASE_ENDINGS = {
    "os": ("o", "ou", "e"),
    "is": ("i", "ou", "ida", "idos"),
    "as": ("a", "anta"),
    "es": ("e",),
    "ous": ("ou",),
    "on": ("ona", "onos"),
    "a": ("as",),
    "i": ("is",),
    "o": ("os", "ous"),
    "ou": ("ous",),
}


@dataclass(frozen=True)
class Person:
    name: str
    email: str = ""
    club: str = ""
    alias: str = ""
    category: str = ""  # It is stored on their entry, since it holds for one tournament only.


def tidy(text: str) -> str:
    """Compose accents, collapse spaces, and remove invisible characters that could disguise a name."""
    spaced = " ".join(text.split())
    visible = "".join(char for char in spaced if char in JOINERS or unicodedata.category(char) not in HIDDEN)
    return " ".join(unicodedata.normalize("NFC", visible).split()).strip(JOINERS)


def fold(text: str) -> str:
    """Normalise text for comparison: fold its case, drop its accents, and use one kind of apostrophe."""
    letters = unicodedata.normalize("NFD", text.replace("’", "'").casefold())
    return "".join(char for char in letters if not unicodedata.combining(char) and char not in JOINERS)


def name_key(name: str) -> str:
    """Return a key that identifies a name whatever its word order, so that Δούκα Ελένη matches Ελένη Δούκα."""
    return " ".join(sorted(fold(name).split()))


def is_reordered(name: str, other: str) -> bool:
    """Whether these are one name with its words in different orders."""
    return name_key(name) == name_key(other) and fold(name).split() != fold(other).split()


def collation(text: str, language: str) -> tuple[bool, str]:
    """Return a sort key that puts the reader's own alphabet first, and letters with their unaccented forms."""
    letters = fold(text).translate(UNACCENTED)
    return ("α" <= letters[:1] <= "ω") != (language == "el"), letters


def in_latin(text: str) -> str:
    """Fold the text and spell its Greek letters as Latin ones."""
    return fold(text).replace("ου", "ou").replace("αυ", "av").replace("ευ", "ev").translate(LATIN)


def searchable(text: str) -> str:
    """Return the folded text and, if it differs, its Latin spelling, for a phone that has no Greek keyboard."""
    folded, latin = fold(text), in_latin(text)
    return folded if latin == folded else f"{folded} {latin}"


def inflections(word: str) -> set[str]:
    """Return one word of a name in all its grammatical cases, as `in_latin` spells them.

    For example, Χρήστος is also Χρήστο, Χρήστου and Χρήστε.
    """
    latin = in_latin(word)
    for ending, others in CASE_ENDINGS.items():
        if latin.endswith(ending):
            return {latin, *(latin.removesuffix(ending) + other for other in others)}
    return {latin}


def _club_key(person: Person) -> str:
    """Return the club without case, accents or punctuation, so that Α.Ο. Πάτρας matches ΑΟ Πάτρας."""
    return "".join(filter(str.isalnum, fold(person.club))) or person.club


def told_apart(newcomer: Person, namesake: Person) -> bool:
    """Whether the newcomer brings an e-mail address or a club that shows them to be somebody else."""
    if newcomer.email and namesake.email:
        return newcomer.email.casefold() != namesake.email.casefold()
    if newcomer.club:
        return _club_key(newcomer) != _club_key(namesake)
    return False


def contradict(one: Person, other: Person) -> bool:
    """Like `told_apart`, but a club that only one of the two has proves nothing."""
    return told_apart(one, other) and told_apart(other, one)


def agree(one: Person, other: Person) -> tuple[bool, bool]:
    """Return whether the two have the same e-mail address, and whether they have the same club."""
    return bool(one.email) and one.email.casefold() == other.email.casefold(), _club_key(one) == _club_key(other)


def labels(people: Sequence[tuple[int, Person]]) -> list[str]:
    """Return the display name of each (entry number, person). Namesakes get their club, or else their number."""
    keys = [(fold(person.name), fold(person.club)) for _, person in people]
    same_name, same_club = Counter(name for name, _ in keys), Counter(keys)

    def label(number: int, person: Person, key: tuple[str, str]) -> str:
        if same_name[key[0]] == 1:
            return person.name
        suffix = person.club if person.club and same_club[key] == 1 else f"#{number}"
        return f"{person.name} ({suffix})"

    return [label(number, person, key) for (number, person), key in zip(people, keys, strict=True)]
