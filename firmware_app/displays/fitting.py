"""Fitting a page to a panel. An amount is never cut, and goes with the name of its bet or meter."""

import re
import textwrap
from typing import Self

GOES_ON, WENT_BEFORE = ">", "<"

_GROUP_MARK = re.compile(r"[.,'](?=\d{3})")
_FIGURE = re.compile(r"-?\d[\d.,']*_?")
_SHORTEST_CLEAR_WORD = 3


class AmountPage(str):
    """A page's text, which also knows its amount and whose that is."""

    owner: str
    amount: str
    heading: str  # all but the amount
    parts: tuple[str, str, str]  # the text before the amount, the amount, and the text after it

    def __new__(cls, owner: str, amount: str, before: str | None = None, after: str = "") -> Self:
        """The words `before` the amount are by default just its owner."""
        before = owner if before is None else before
        page = super().__new__(cls, _joined(before, amount, after))
        page.owner, page.amount, page.heading = owner.upper(), amount, _joined(before, after).upper()
        page.parts = (before and f"{before} ", amount, after and f" {after}")
        return page


def fitted(page: str, width: int) -> list[str]:
    text = page.upper()
    if len(text) <= width:
        return [text]
    if not isinstance(page, AmountPage) or not page.amount:
        return _wrapped(text, width)
    with_owner = _with_owner(page.owner, page.amount, width)
    if with_owner and with_owner.startswith(f"{page.heading} "):
        return [with_owner]
    return [*_wrapped(page.heading, width), *([with_owner] if with_owner else _figure(page.amount, width))]


def _joined(*words: str) -> str:
    return " ".join(filter(None, words))


def _with_owner(owner: str, amount: str, width: int) -> str | None:
    """It shortens the owner's words, and gives up the groups' marks before it makes those words unclear."""
    for figure, shortest in ((amount, _SHORTEST_CLEAR_WORD), (_GROUP_MARK.sub("", amount), 1)):
        for letters in range(width, shortest - 1, -1):
            name = re.sub(rf"([A-Z]{{{letters}}})[A-Z]+", r"\1", owner)
            if len(line := _joined(name, figure)) <= width:
                return line
    return None


def _wrapped(text: str, width: int) -> list[str]:
    lines = []
    for line in textwrap.wrap(text, width, break_on_hyphens=False, break_long_words=not _has_long_figure(text, width)):
        is_figure = _FIGURE.fullmatch(line)
        lines += _figure(line, width) if is_figure else textwrap.wrap(line, width, break_on_hyphens=False)
    return lines


def _has_long_figure(text: str, width: int) -> bool:
    return any(len(word) > width and _FIGURE.fullmatch(word) for word in text.split())


def _figure(amount: str, width: int) -> list[str]:
    """One that is wider than the panel slides across it, with an arrow at each end that has more."""
    for figure in (amount, _GROUP_MARK.sub("", amount)):
        if len(figure) <= width:
            return [figure]
    frames, last = [], len(amount) - width
    for start in range(last + 1):
        shown = amount[start : start + width]
        frames.append((WENT_BEFORE if start else shown[0]) + shown[1:-1] + (GOES_ON if start < last else shown[-1]))
    return frames
