"""Shortens a name to a first name and an initial, such as "Μαρία Δ.", so that it hides the surname."""

import re
import unicodedata
from itertools import takewhile

from tournaments.formats.names import fold, in_latin

WORD = re.compile(r"[^\s,.]+\.?")


def words_of(name: str) -> list[str]:
    """Split a name into words, leaving out a list's numbers and a father's name, as in "Δούκα Μαρία του Νίκου"."""
    words = [word for word in WORD.findall(name) if any(map(str.isalpha, word))]
    return [*words[:2], *takewhile(lambda word: fold(word) != "του", words[2:])]


def _initial(word: str) -> str:
    letter = next(filter(str.isalpha, word))
    is_greek = unicodedata.name(letter, "").startswith("GREEK")  # A Greek initial takes no accent.
    return f"{(fold(letter) if is_greek else letter).upper()}."


def initials(name: str) -> str:
    return " ".join(map(_initial, words_of(name))) or "…"


def short_forms(name: str) -> dict[str, str]:
    """Return each part of a name that could be the first name, with the short name that it would give.

    A name of one word may be a surname, so its initial is offered too.
    """
    words = words_of(name)
    if len(words) < 2:
        whole = " ".join(words) or name
        return {whole: whole, initials(name): initials(name)}
    first, last = _initial(words[0]), _initial(words[-1])
    parts = [(words[0], last), (" ".join(words[:-1]), last), (" ".join(words[1:]), first)]
    parts += [(word, first) for word in words[1:]]
    forms: dict[str, str] = {}
    for part, initial in parts:
        forms.setdefault(part, f"{part} {initial}")
    return forms


def short_name(name: str, first_name: str) -> str:
    """Return the short name, or only initials while it is not known which part is the first name."""
    return short_forms(name).get(first_name) or initials(name)


def guess_first_name(name: str, *, surname_first: bool) -> str:
    """Return the word furthest from the surname. A comma, as in "Δούκα, Μαρία", always follows the surname."""
    words = words_of(name) or [name]
    return words[-1] if surname_first or "," in name else words[0]


def reveals_surname(text: str, name: str, first_name: str) -> bool:
    """Whether the text holds, in either alphabet, a word of the name that is not known to be the first name."""
    return bool((_spellings(name) - _spellings(first_name)) & _spellings(text))


def _spellings(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{3,}", in_latin(text)))
