"""A class of children, and a way to find their surnames in whatever is shown."""

import re
from html import unescape
from urllib.parse import unquote

from tournaments.formats.names import in_latin

# As a Greek school lists them, with the surname first.
CHILDREN = [
    {"name": "Παπαδοπούλου Μαρία", "club": "Δ1"},
    {"name": "Πετρίδου Μαρία", "club": "Δ2"},
    {"name": "Καραγιάννης Νίκος", "club": "Δ1"},
    {"name": "Οικονόμου Ελένη", "club": "Δ2"},
    {"name": "Χατζηδάκης Γιώργος", "club": "Δ1"},
    {"name": "Βλαχοπούλου Άννα Σοφία", "club": "Δ2"},
    {"name": "Whitfield Oliver", "club": "Δ1"},
    {"name": "Zielinska Hanna", "club": "Δ2"},
]
SHORT_NAMES = [
    "Μαρία Π. (Δ1)",
    "Μαρία Π. (Δ2)",
    "Νίκος Κ.",
    "Ελένη Ο.",
    "Γιώργος Χ.",
    "Σοφία Β.",
    "Oliver W.",
    "Hanna Z.",
]
SURNAMES = {in_latin(child["name"].split()[0]) for child in CHILDREN}


def _decoded(text):
    return unquote(unescape(re.sub(r"\\u(0[0-9a-fA-F]{3})", lambda found: chr(int(found[1], 16)), text)))


def surnames_in(text):
    """In either alphabet and any case, however HTML, JSON or an address escapes them."""
    words = " ".join(set(re.findall(r"\w{8,}", _decoded(text))))
    return set(re.findall("|".join(SURNAMES), in_latin(words)))


def has_short_name(text):
    return any(name in _decoded(text) for name in SHORT_NAMES)


def confirm(night):
    return night.post("short-names/", {"surname_first": True})
