"""Putting the core's sentences into the reader's language."""

from django.utils.translation import gettext

from gameplay.rules.refusal import Refusal, Sentence


def say(sentence: Sentence) -> str:
    values = {key: say(value) if isinstance(value, Sentence) else value for key, value in sentence.values.items()}
    return printable(gettext(sentence.template) % values)


def printable(text: str) -> str:
    """Bad input is quoted back, and JSON can hold half a surrogate pair, which no encoding can."""
    return text.encode(errors="replace").decode()


def explain(refusal: Refusal) -> str:
    """The engine's reasons are clauses, to follow "line 7:". On their own they get a capital and a stop."""
    text = say(refusal.sentence)
    return text[0].upper() + text[1:] + ("" if text.endswith((".", "?", ";")) else ".")
