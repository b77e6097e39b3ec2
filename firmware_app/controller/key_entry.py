"""From the keypad's sixteen keys to the dealer's commands. docs/dealing.md has the layout."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from firmware_app.displays.fitting import AmountPage
from firmware_app.games.bets import Seats, Spot, seat_keys
from firmware_app.games.cards import RANKS, Card
from firmware_app.games.money import parse_amount
from firmware_app.records.events import AmountKeyed, CardKeyed, DealerEvent, Key, Seated

ENTER, CLEAR, TURN_PAGE = "#", "*", "5"
CARD, AMOUNT, SUPERVISE = "C", "D", "0"
PLAYER = "P"  # no key: a player's card begins this entry

ONE_PRESS = {"A": "close", "B": "next", ENTER: "confirm", "7": "discard", "8": "keep"}
SUPERVISOR_MENU = {"1": "void", "2": "accept", "3": "sign-off", "4": "take-back"}
WITH_ENTER = {"6": "cut-card", "9": "shuffle"}
SUIT_KEYS = {"A": "S", "B": "H", "C": "C", "D": "D"}


class EntrySoFar(NamedTuple):
    """The keys of an entry so far: how to echo them, and what ENTER would send."""

    echo: str
    event: DealerEvent | Seated | None = None


class KeyEntry:
    """What is done in every round takes one press. What cannot be undone is shown first, and takes ENTER."""

    def __init__(self, moves: Mapping[str, str], bets: Mapping[str, str], seats: Seats, *, check: bool = False) -> None:
        """`moves` gives the game's command for its keys, and `bets` the label of each bet on the felt.

        With `check`, the table shows each move and waits for the dealer to confirm it.
        """
        self._to_check = set(moves.values()) if check else set()
        self._one_press = ONE_PRESS | {keys: move for keys, move in moves.items() if len(keys) == 1}
        self._with_enter = WITH_ENTER | {keys: move for keys, move in moves.items() if len(keys) > 1}
        self._bets = bets
        self._seats = {seat_keys(seat, seats): seat for seat in seats}
        self._keys = ""
        self._player = ""
        self._players_seat: int | None = None
        self.supervisor = False

    @property
    def echo(self) -> str:
        so_far = self._read(self._keys) if self._keys else None
        return so_far.echo if so_far else ""

    @property
    def is_card(self) -> bool:
        return self._keys.startswith(CARD) and self._keys != CARD + "0"

    def clear(self) -> None:
        self._keys = ""

    def begin_seating(self, player: str, seat_now: int | None) -> None:
        """A player's card has been read. Raises ValueError if the dealer is in the middle of another entry."""
        if self._keys and not self._keys.startswith(PLAYER):
            raise ValueError("another entry is not complete")
        self._keys, self._player, self._players_seat = PLAYER, player, seat_now

    def press(self, key: str) -> DealerEvent | Seated | None:
        """Raises ValueError, and keeps the entry, if the key makes no sense after those before it."""
        if key == CLEAR:
            self.clear()
        elif self._keys and key == ENTER:
            so_far = self._read(self._keys)
            if not so_far or not so_far.event:
                raise ValueError("the entry is not complete")
            self.clear()
            return so_far.event
        elif self._read(self._keys + key):
            self._keys += key
        elif self._keys:
            raise ValueError(f"{key} does not fit the entry")
        else:
            return Key(self._one_press.get(key, f"key {key}"))
        return None

    def _read(self, keys: str) -> EntrySoFar | None:
        if command := self._with_enter.get(keys):
            return EntrySoFar(f"{command}? ENTER", Key(command, to_check=command in self._to_check))
        if begun := next((move for each, move in self._with_enter.items() if each.startswith(keys)), None):
            return EntrySoFar(f"{begun.split()[0]} {keys[1:]}_")
        readers = {
            CARD: _read_card,
            AMOUNT: self._read_amount,
            SUPERVISE: self._read_supervisor,
            PLAYER: self._read_seat,
        }
        return readers[keys[0]](keys[1:]) if keys[0] in readers else None

    def _read_supervisor(self, keys: str) -> EntrySoFar | None:
        if not keys:
            return EntrySoFar("1VOID 2OK 3JP 4BACK")
        command = SUPERVISOR_MENU.get(keys)
        return EntrySoFar(f"{command}? ENTER", Key(command, self.supervisor)) if command else None

    def _read_seat(self, keys: str) -> EntrySoFar | None:
        """The card of a player who is seated already offers to end that."""
        if not keys and self._players_seat:
            return EntrySoFar(f"SEAT {self._players_seat} LEAVES? ENTER", Seated(self._players_seat, ""))
        if seat := self._seats.get(keys):
            return EntrySoFar(f"RATE SEAT {seat}? ENTER", Seated(seat, self._player))
        return EntrySoFar(f"PLAYER TO SEAT {keys}_") if self._begins_a_seat(keys) else None

    def _begins_a_seat(self, keys: str) -> bool:
        return any(each.startswith(keys) for each in self._seats)

    def _read_amount(self, keys: str) -> EntrySoFar | None:
        """The seat, the bet's number on the felt, and the amount, with D as its decimal point."""
        for of_seat, seat in self._seats.items():
            if keys.startswith(of_seat):
                return self._read_bet(seat, keys.removeprefix(of_seat))
        return EntrySoFar(f"SEAT {keys}_") if self._begins_a_seat(keys) else None

    def _read_bet(self, seat: int, keys: str) -> EntrySoFar | None:
        digits = len(str(len(self._bets)))
        match = re.fullmatch(rf"(\d{{{digits}}})(\d{{1,13}}(?:D\d{{0,2}})?)?|\d{{0,{digits}}}", keys)
        if not match or not 0 < int(match[1] or 1) <= len(self._bets):
            return None
        if not match[1]:
            return EntrySoFar(f"SEAT {seat} BET {keys}_")
        spot = Spot(seat, list(self._bets)[int(match[1]) - 1])
        amount = (match[2] or "").replace("D", ".")
        cents = parse_amount(amount.rstrip(".")) if amount.strip("0.") else 0
        event = AmountKeyed(spot, cents) if amount else None
        return EntrySoFar(AmountPage(f"{spot.seat} {self._bets[spot.bet]}", f"{amount}_"), event)


def _read_card(keys: str) -> EntrySoFar | None:
    """The rank from 1 to 13, the suit, and perhaps which card of the round it was. 0 is no card."""
    if keys == "0":
        return EntrySoFar("NO CARD? ENTER", CardKeyed(None))
    match = re.fullmatch(r"(?:(1[0-3]|[1-9])(?:([A-D])([1-9]\d?)?)?)?", keys)
    if not match:
        return None
    if not match[2]:
        return EntrySoFar(f"CARD {keys}_")
    card = Card(RANKS[int(match[1]) - 1] + SUIT_KEYS[match[2]])
    if match[3]:
        return EntrySoFar(f"CARD {match[3]} IS {card}? ENTER", CardKeyed(card, int(match[3])))
    return EntrySoFar(f"CARD {card}? ENTER", CardKeyed(card))
