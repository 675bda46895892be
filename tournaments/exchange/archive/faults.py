"""Errors that say what is wrong with an imported file, and where in it."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_noop as _

from gameplay.rules.refusal import Refusal, Sentence


class Fault(Exception):
    """An error in an imported file. Its path is built as it propagates, by each `at` block that it passes."""

    def __init__(self, reason: Sentence | str, *path: str | int) -> None:
        self.reason, self.path = reason, path

    def refusal(self) -> Refusal:
        place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path).lstrip(".")
        message = _("This file cannot be imported. %(place)s: %(reason)s")
        return Refusal("bad_archive", message, place=place, reason=self.reason).with_facts(place=place)


@contextmanager
def at(*path: str | int) -> Iterator[None]:
    """Prefix `path` to any `Fault` raised in the block, and turn a `Refusal` into a `Fault` at that path."""
    try:
        yield
    except Fault as fault:
        raise Fault(fault.reason, *path, *fault.path) from None
    except Refusal as refusal:
        raise Fault(refusal.sentence, *path) from None


def expected(what: str, *path: str | int) -> Fault:
    """Return the fault for a wrong value. `what` is a notation that needs no translating, such as 2…4."""
    return Fault(Sentence(_("expected %(expected)s"), {"expected": what}), *path)


def missing(*path: str | int) -> Fault:
    return Fault(Sentence(_("this is missing")), *path)


def unknown(*path: str | int) -> Fault:
    return Fault(Sentence(_("this is not known")), *path)


def twice(*path: str | int) -> Fault:
    return Fault(Sentence(_("something occurs twice here")), *path)


def check_distinct(values: Iterable[Hashable], *path: str | int) -> None:
    listed = list(values)
    if len(set(listed)) < len(listed):
        raise twice(*path)


def check_agrees(agrees: object, *path: str | int, to: str) -> None:
    if not agrees:
        raise Fault(Sentence(_('this does not agree with "%(other)s"'), {"other": to}), *path)
