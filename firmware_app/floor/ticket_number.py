"""A ticket's number, as a cashier types or scans it."""

import re


def ticket_digits(typed: str) -> str | None:
    digits = re.sub(r"[\s-]", "", typed)
    return digits if re.fullmatch(r"[0-9]{18}", digits) else None
