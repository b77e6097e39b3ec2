"""Finding the amounts in an alarm or a prompt, so that a page can write them in the table's currency.

An alarm's words are stored in the journal, with plain amounts, so they cannot be written another way at their source.
"""

import re
from collections.abc import Iterable

from firmware_app.displays.fitting import AmountPage
from firmware_app.records.outcomes import AlarmCode

# In these, a number that stands alone is an amount or a seat.
_ABOUT_MONEY = {
    AlarmCode.BET_LIMIT,
    AlarmCode.BET_REFUSED,
    AlarmCode.STAKE_DOUBT,
    AlarmCode.STAKE_SHORT,
    AlarmCode.WRONG_PAY,
    AlarmCode.NOT_COLLECTED,
    AlarmCode.TICKET_REFUSED,
    AlarmCode.BILL_REFUSED,
    AlarmCode.IN_DOUBT,
    "hand pay",
}
_AMOUNT = r"(\d+(?:\.\d\d)?)(?=[:,.]?(?: |$))"
_IN_AN_ALARM = re.compile(rf"(?<!\S)(?<![Ss]eat ){_AMOUNT}")
_IN_A_PROMPT = re.compile(rf"(?: LINES? AT| WAS| NOW) {_AMOUNT}")


def worded_amounts(
    prompt: Iterable[str], calls: Iterable[dict[str, str]], mistakes: Iterable[str]
) -> dict[str, list[str]]:
    """Each text that holds an amount, in parts. Every second part is an amount."""
    details = [call["detail"] for call in calls if call["code"] in _ABOUT_MONEY]
    found = {page.upper(): _page_parts(page) for page in prompt}
    found |= {text: _parts(text, _IN_AN_ALARM) for text in (*details, *mistakes)}
    return {text: parts for text, parts in found.items() if len(parts) > 1}


def _page_parts(page: str) -> list[str]:
    """A bet's label may end in a number, so the pattern is used only for a page that does not give its own parts."""
    if isinstance(page, AmountPage) and page.amount:
        return [part.upper() for part in page.parts]
    return _parts(page.upper(), _IN_A_PROMPT)


def _parts(text: str, amounts: re.Pattern[str]) -> list[str]:
    cuts = [cut for match in amounts.finditer(text) for cut in match.span(1)]
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]
