"""Finding the amounts among a command's words, where a sign or a space may make one amount look like two words."""

import re

from firmware_app.records.region import Region
from firmware_app.region.reading import groups_with_spaces, is_own_sign

_AMOUNTS = ("AMOUNT", "NET", "MIN", "MAX", "VALUE")  # as a command's usage names them
_MAY_BEGIN = re.compile(r"\D*\d{1,3}")
_MAY_CONTINUE = re.compile(r"\d{3}([.,]\d{1,2})?[A-Za-z$]*")


def with_whole_amounts(usage: list[str], given: list[str], region: Region) -> list[str]:
    """Each amount is joined to its sign. Raises ValueError if the word after one could be more of its digits."""
    words = list(given)
    for place, wanted in enumerate(usage):
        if wanted not in _AMOUNTS:
            continue
        pair = words[place : place + 2]
        if len(pair) == 2 and any(is_own_sign(word.lstrip("+-"), region) for word in pair):
            words[place : place + 2] = [" ".join(pair)]
        if place + 1 < len(words) and wanted != "MIN":  # a missing MAX is refused anyway
            _refuse_if_one_amount(words[place], words[place + 1], region)
    return words


def _refuse_if_one_amount(amount: str, following: str, region: Region) -> None:
    is_likely = groups_with_spaces(region) or (region.has_money and following.startswith("000"))
    if is_likely and _MAY_BEGIN.fullmatch(amount) and _MAY_CONTINUE.fullmatch(following):
        raise ValueError(
            f"'{amount} {following}' could be one amount. Write an amount with no spaces, "
            f"or {amount}.00 if it ends there."
        )
