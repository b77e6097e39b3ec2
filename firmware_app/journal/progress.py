"""Telling how far a reading of the whole journal has got."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

RECORDS_A_REPORT = 250_000

Tell = Callable[[str], None]
Item = TypeVar("Item")


def silent(words: str) -> None:
    pass


def with_progress(items: Iterable[Item], total: int, progress: Tell) -> Iterator[Item]:
    for count, item in enumerate(items, 1):
        if count % RECORDS_A_REPORT == 0:
            progress(f"{count:,} of {total:,} records")
        yield item
