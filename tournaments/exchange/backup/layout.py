"""Version 1 of the backup format, which is gzipped JSON lines.

A file has a header, then each table's heading followed by its rows, and then an end mark.
"""

import gzip
import json
import zlib
from base64 import b64encode
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO

from django.utils.duration import duration_string

from tournaments.exchange.backup.errors import BackupError, Damaged, Newer, TooLarge

FORMAT = 1
SIGNATURE = b'{"crazy-bullets-backup":'
END = {"end": True}
MAX_LINE_BYTES = 64 * 2**20  # This is far more than any row, and keeps one line from filling the memory.

Row = Sequence[Any]


@dataclass(frozen=True)
class Header:
    made: str
    migrations: list[str]
    key_fingerprint: str
    secret_key: str | None


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    rows: Iterable[Row]


def write(file: BinaryIO, header: Header, tables: Iterable[Table]) -> None:
    encoder = json.JSONEncoder(separators=(",", ":"), default=_as_text)
    with gzip.open(file, "wt", compresslevel=6, encoding="ascii", newline="\n") as packed:
        packed.writelines(f"{encoder.encode(line)}\n" for line in _lines_of(header, tables))


def _lines_of(header: Header, tables: Iterable[Table]) -> Iterator[Any]:
    yield {"crazy-bullets-backup": FORMAT, **asdict(header)}
    for table in tables:
        yield {"table": table.name, "columns": table.columns}
        yield from table.rows
    yield END


def _as_text(value: object) -> str:
    """Encode a value as text that its field's `to_python` reads back. Django's own encoder drops microseconds."""
    if isinstance(value, timedelta):
        return duration_string(value)
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return str(value)


def check(path: Path) -> Header:
    """Check that a backup is whole, and return its header. It reads to the end, where gzip keeps its checksum."""
    lines = _lines_in(path)
    first = next(lines)
    if first.pop("crazy-bullets-backup") != FORMAT:
        raise newer(path)
    if list(deque(lines, maxlen=1)) != [END] or first.keys() != Header.__annotations__.keys():
        raise damaged(path)
    header = Header(**first)
    if not _is_sound(header):
        raise damaged(path)
    return header


def _is_sound(header: Header) -> bool:
    try:
        has_zone = datetime.fromisoformat(header.made).tzinfo is not None
        names = all(isinstance(name, str) for name in header.migrations)
    except (TypeError, ValueError):
        return False
    key = header.secret_key
    return has_zone and names and (key is None or (isinstance(key, str) and key != ""))


def check_size(path: Path, most_bytes: int) -> None:
    """Refuse a file that unpacks to more than `most_bytes`. It parses nothing, and so is quick."""
    size = 0
    for chunk in _chunks_in(path):
        size += len(chunk)
        if size > most_bytes:
            raise TooLarge(f"{path} unpacks to more than {most_bytes} bytes. Nothing was changed.")


def count_lines(path: Path) -> int:
    return sum(chunk.count(b"\n") for chunk in _chunks_in(path))


def read(path: Path) -> Iterator[Table]:
    """Yield the tables of a checked file. Each table's rows must be consumed before the next is asked for."""
    heading: dict[str, Any] = {}
    for is_heading, lines in groupby(_lines_in(path), key=lambda line: isinstance(line, dict)):
        if is_heading:
            *_, heading = lines  # Any earlier headings in this run belong to empty tables.
        else:
            yield Table(heading["table"], heading["columns"], lines)


def _lines_in(path: Path) -> Iterator[Any]:
    with _opened(path) as packed:
        yield from map(json.loads, iter(partial(packed.readline, MAX_LINE_BYTES), b""))


def _chunks_in(path: Path) -> Iterator[bytes]:
    with _opened(path) as packed:
        yield from iter(partial(packed.read, 2**20), b"")


@contextmanager
def _opened(path: Path) -> Iterator[gzip.GzipFile]:
    try:
        with gzip.open(path) as packed:
            if packed.read(len(SIGNATURE)) != SIGNATURE:
                raise damaged(path)
            packed.seek(0)
            yield packed
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, RecursionError):
        raise damaged(path) from None


def damaged(path: Path) -> BackupError:
    return Damaged(f"{path} is damaged, cut short or not a backup. Nothing was changed.")


def newer(path: Path) -> BackupError:
    return Newer(f"{path} comes from a newer release. Upgrade Crazy Bullets first. Nothing was changed.")
