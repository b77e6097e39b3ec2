"""Reading text as people save it."""

import codecs
import logging
from pathlib import Path

from firmware_app.errors import UnusableInputError

# Tried in this order, after a byte-order mark. The last is Windows-1252 with its five gaps filled, so that it reads
# any byte and nothing is left to a guess.
_ENCODINGS = ["utf-8", "sloppy-windows-1252"]

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of undecodable bytes in an empty file


@codecs.register
def _codec_from_ftfy(name: str) -> codecs.CodecInfo | None:
    """ftfy takes 4 MB, so it is imported only when its codec is first asked for."""
    if name != "sloppy_windows_1252":
        return None
    from ftfy.bad_codecs import search_function

    return search_function(name)


def read_text(path: Path, largest: int) -> str:
    try:
        with path.open("rb") as file:
            return decode_text(file.read(largest + 1), str(path), largest)
    except OSError as error:
        raise UnusableInputError(f"{path}: {error.strerror}. Give the path of a file that you can read.") from error


def decode_text(data: bytes, source: str, largest: int, save_as: str = "UTF-8") -> str:
    """Any line ends, with or without a byte-order mark, in UTF-8, UTF-16 or Windows' own encoding."""
    from bs4 import UnicodeDammit

    if len(data) > largest:
        raise UnusableInputError(f"{source} is over {largest >> 20} MB. Check that it is the file that you meant.")
    text = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""
    if "\0" in text:
        raise UnusableInputError(f"{source} is not plain text. Save it as {save_as}.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
