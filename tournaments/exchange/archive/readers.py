"""Readers of JSON values. Each returns a value that is safe to store, or raises a `Fault`."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from math import isfinite
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_noop as _

from gameplay.rules.codec import Json
from gameplay.rules.refusal import Refusal, Sentence
from tournaments.exchange.archive.faults import Fault, at, check_distinct, expected, missing, unknown
from tournaments.formats.names import tidy
from tournaments.models.details import MAX_DESCRIPTION
from tournaments.models.validators import valid_moment

Reader = Callable[[Any], Any]

MAX_NESTING = 4  # of a value whose shape is free


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise expected("true, false")
    return value


def number(least: int, most: int) -> Reader:
    def read(value: object) -> int:
        if type(value) is not int or not least <= value <= most:
            raise expected(f"{least}…{most}")
        return value

    return read


def text(value: object) -> str:
    if not isinstance(value, str):
        raise expected('"…"')
    return tidy(value)


def like(pattern: str, example: str) -> Reader:
    """Return a reader of strings that match `pattern`. Its error message shows `example`."""
    compiled = re.compile(pattern)

    def read(value: object) -> str:
        if not isinstance(value, str) or not compiled.fullmatch(value) or not value.isprintable():
            raise expected(f'"{example}"')
        return value

    return read


def moment(value: object) -> datetime:
    try:
        found = datetime.fromisoformat(text(value))
        if found.tzinfo:
            valid_moment(found)
            return found.astimezone(UTC)
    except (ValueError, ValidationError):
        pass
    raise expected('"2000-01-01T00:00:00Z"…"2099-12-31T23:59:59Z"')


def free(value: object, depth: int = MAX_NESTING) -> Any:
    """Read a value of any shape, provided that it is shallow and both databases can store it."""
    if isinstance(value, list | dict):
        if not depth:
            raise Fault(Sentence(_("this is nested too deeply")))
        container = many if isinstance(value, list) else keyed
        read = container(lambda item: free(item, depth - 1))
        return read(value)
    if isinstance(value, float) and not isfinite(value):
        raise expected("0, 1, 2…")
    return text(value) if isinstance(value, str) else value


def maybe(read: Reader) -> Reader:
    return lambda value: None if value is None else read(value)


def many(read_item: Reader, least: int = 0, most: int | None = None, *, distinct: bool = False) -> Reader:
    """Return a reader of a list that has from `least` to `most` items."""

    def read(value: object) -> list[Any]:
        if not isinstance(value, list):
            raise expected("[…]")
        if not least <= len(value) <= (most or len(value)):
            raise _wrong_length(least, most or "∞")
        items = [inside(index, read_item, item) for index, item in enumerate(value)]
        if distinct:
            check_distinct(items)
        return items

    return read


def _wrong_length(least: int, most: int | str) -> Fault:
    return Fault(Sentence(_("expected from %(least)s to %(most)s items"), {"least": least, "most": most}))


def keyed(read_item: Reader, **special: Reader) -> Reader:
    """Return a reader of an object with any keys. The keys in `special` have readers of their own."""

    def read(value: object) -> Json:
        items = ((_key(key), item) for key, item in _object(value).items())
        return {key: inside(key, special.get(key, read_item), item) for key, item in items}

    return read


def record(fields: Mapping[str, Reader], **optional: Reader) -> Reader:
    """Return a reader of an object that has all of `fields`, any of `optional`, and no other key."""
    readers = {**fields, **optional}

    def read(value: object) -> Json:
        given = _object(value)
        if unknown_keys := given.keys() - readers.keys():
            raise unknown(_key(min(unknown_keys)))
        if missing_keys := fields.keys() - given.keys():
            raise missing(min(missing_keys))
        return {key: inside(key, reader, given[key]) for key, reader in readers.items() if key in given}

    return read


def columns(model: type[models.Model], *names: str) -> dict[str, Reader]:
    """Return a reader for each named model field.

    They use the model's validators, so that a file can store nothing that a form could not.
    """
    fields = {field.name: field for field in model._meta.fields}
    return {name: _column(fields[name]) for name in names}


def _paragraphs(value: object) -> str:
    """Read text that may have several lines."""
    if not isinstance(value, str):
        return text(value)
    if len(value) > MAX_DESCRIPTION:
        raise _wrong_length(0, MAX_DESCRIPTION)
    return "\n".join(map(text, value.splitlines()))


def _column(field: "models.Field[Any, Any]") -> Reader:
    kinds = {
        models.BooleanField: flag,
        models.IntegerField: number(0, 2**31 - 1),
        models.CharField: text,
        models.TextField: _paragraphs,
        models.DecimalField: like(r"[0-9]{1,6}(\.[0-9]{1,2})?", "2.50"),
    }
    typed = next((reader for kind, reader in kinds.items() if isinstance(field, kind)), free)

    def read(value: object) -> Any:
        try:
            return field.clean(typed(value), None)
        except ValidationError as error:
            raise Fault(error.messages[0][:300]) from None

    return maybe(read) if field.null else read


def inside(step: str | int, read: Reader, value: object) -> Any:
    """Read a nested value, adding its key or index to the path of any fault."""
    try:
        return read(value)
    except (Fault, Refusal):
        with at(step):  # Entered only on failure, because a large file has a million values.
            raise


def _object(value: object) -> Json:
    if not isinstance(value, dict):
        raise expected("{…}")
    return value


def _key(key: str) -> str:
    return tidy(key[:40])
