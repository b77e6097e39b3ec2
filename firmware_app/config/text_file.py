"""Reading text as people save it."""

import codecs
from pathlib import Path

from firmware_app.errors import UnusableInputError


def read_text(path: Path, largest: int) -> str:
    try:
        with path.open("rb") as file:
            return decode_text(file.read(largest + 1), str(path), largest)
    except OSError as error:
        raise UnusableInputError(f"{path}: {error.strerror}. Give the path of a file that you can read.") from error


def decode_text(data: bytes, source: str, largest: int) -> str:
    """Any line ends, with or without a byte-order mark, in UTF-8, UTF-16 or Windows' own encoding."""
    if len(data) > largest:
        raise UnusableInputError(f"{source} is over {largest >> 20} MB. Check that it is the file that you meant.")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    if "\0" in text:
        raise UnusableInputError(f"{source} is not plain text. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
