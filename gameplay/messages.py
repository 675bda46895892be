"""Translates the sentences of the pure core into the reader's language."""

from django.utils.translation import gettext

from gameplay.rules.refusal import Refusal, Sentence


def say(sentence: Sentence) -> str:
    values = {key: say(value) if isinstance(value, Sentence) else value for key, value in sentence.values.items()}
    return printable(gettext(sentence.template) % values)


def printable(text: str) -> str:
    """Replace characters that cannot be encoded.

    Error messages quote bad input, and JSON can hold half a surrogate pair, which no encoding accepts.
    """
    return text.encode(errors="replace").decode()


def explain(refusal: Refusal) -> str:
    """Return a refusal as a translated sentence, with a capital letter and a full stop.

    The engine's reasons lack both, because they are written as clauses to follow "line 7:".
    """
    text = say(refusal.sentence)
    return text[0].upper() + text[1:] + ("" if text.endswith((".", "?", ";")) else ".")
