"""Reading and decoding the files that users supply."""

from pathlib import Path

import charset_normalizer

from gameplay.rules.refusal import Refusal
from gameplay.rules.refusal import gettext_noop as _

MAX_FILE_BYTES = 2 * 1024 * 1024
ENCODINGS = ["utf_8", "utf_16", "cp1253", "cp1252"]  # without a short list, short Greek files are misread
MOST_MESS = 0.5  # This is charset_normalizer's noise threshold. Its default rejects a list of Greek and Latin names.


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal("unreadable_file", _("cannot be read: %(cause)s"), cause=error.strerror) from None
    check_size(data)
    return data


def check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise Refusal("file_too_large", _("the file is larger than 2 MB"))


def decode(data: bytes) -> str:
    check_size(data)
    text = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=MOST_MESS).best()
    if text is None:
        raise Refusal("not_text", _("this is not a text file"))
    return str(text)


def read_text(path: Path) -> str:
    return decode(read_bytes(path))
