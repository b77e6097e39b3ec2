"""The floor's announcements of its meters, which reach a link by NOTIFY. `sql/10_announcements.sql` sends them."""

import hashlib

import msgspec
from msgspec import Struct

from firmware_app.games.money import Cents


class _Announcement(Struct):
    password: str
    next_hash: str
    levels: dict[str, tuple[int, Cents]]  # for each meter: its ledger's latest entry, and its level


_DECODER = msgspec.json.Decoder(_Announcement)


class Announcements:
    """Follows them from one of the floor's answers on. Any role may NOTIFY, so each must have the next password."""

    def __init__(self, next_hash: str | None, entries: dict[str, int]) -> None:
        self._next_hash = next_hash
        self._entries = entries

    def new_levels(self, payload: bytes) -> dict[str, Cents]:
        """By the floor's name for each meter. The answer may have had later ones, so those are left out."""
        try:
            heard = _DECODER.decode(payload)
        except (ValueError, RecursionError):  # it is not the floor's
            return {}
        if hashlib.sha256(heard.password.encode()).hexdigest() != self._next_hash:
            return {}
        self._next_hash = heard.next_hash
        return {meter: level for meter, (entry, level) in heard.levels.items() if entry > self._entries.get(meter, 0)}
