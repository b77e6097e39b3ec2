"""The Angel Eye shoe. It deals baccarat by a tableau of its own, so its result is a second opinion."""

import re
from collections.abc import Sequence

from hal_sim.devices.cable import Cable
from hal_sim.devices.shoes import Shoe

HIDDEN = 0x80
_RANKS = " A23456789TJQK"
_SUITS = " DCSH"
_PLAYER_THIRD, _BANKER_THIRD = 0x83, 0x93
_FIRST_FOUR = (0x81, 0x91, 0x82, 0x92)


def frame(seq: int, kind: str, payload: bytes = b"") -> bytes:
    body = f"{seq}{kind}".encode() + payload + b"\x03"
    check = 0
    for byte in body:
        check ^= byte
    return b"\x05" + body + f"{check:02X}".encode()


def card_byte(card: str | None) -> int:
    return 0x80 | _SUITS.index(card[1]) << 4 | _RANKS.index(card[0]) if card else HIDDEN


def _value(byte: int) -> int:
    return byte & 15 if byte & 15 < 10 else 0


class AngelEyeShoe(Shoe):
    """Follows the hand as cards are drawn, and sends the frames that the real shoe would."""

    def __init__(self, cable: Cable, hides_values: bool) -> None:
        super().__init__(cable)
        self._hides = hides_values
        self._seq = 0
        self._hand: dict[int, int] = {}  # each position's card
        self._announced = False
        self._overdrawn: list[int] = []
        self._kept: int | None = None
        self._spelt_out = False  # a script is sending raw frames, so the shoe adds none of its own
        self._has_kept_card = False
        self._burn = "none"
        self._to_burn = 0

    @property
    def hand_is_dealt(self) -> bool:
        return self._due() is None and HIDDEN not in self._hand.values()

    def cards_dealt(self, *, even_if_announced: bool) -> int:
        """Of its latest hand."""
        return len(self._hand) if even_if_announced or not self._announced else 0

    def resume(self, cards: Sequence[str | None], seq: int, *, announced: bool) -> None:
        """Carry on from a hand that lies on the felt."""
        self._seq = seq
        for card in cards:
            if position := self._due():
                self._hand[position] = card_byte(card)
        self._announced = announced and bool(cards)

    def shuffle(self, burn: str, burn_cards: int) -> bool:
        """Returns whether a new shoe could be started, which it cannot in mid-hand."""
        if len(self._hand) > self._has_kept_card and not self._announced:
            return False
        self._burn, self._to_burn = burn, {"by-first-card": -1, "fixed": burn_cards}.get(burn, 0)
        self._new_hand()
        return True

    def cut_card(self) -> None:
        self._send("C")

    def resume_burn(self, burn: str, awaits_first_card: bool, to_burn: int) -> None:
        self._burn, self._to_burn = burn, -1 if awaits_first_card else max(0, to_burn)

    def draw(self, card: str | None) -> None:
        self._spelt_out = False
        if self._to_burn:
            self._burn_card(card)
            return
        if self._announced:
            self._new_hand()
        position = self._due()
        if position is None:
            self.overdraw(card)
            return
        self._hand[position] = card_byte(card)
        if card:
            self._send("D", position, self._shown(card_byte(card)))

    def overdraw(self, card: str | None) -> None:
        self._send("E", 0xC2 if self._overdrawn else 0x82)
        self._overdrawn.append(card_byte(card))
        self._send("d", 0x80, self._shown(card_byte(card)))

    def misread(self) -> None:
        self._send("E", 0x81)
        self._send("e", 0x81)
        self.draw(None)

    def key_in(self, card: str) -> bool:
        """The dealer tells the shoe, too, what an unread card was. Returns whether it had one."""
        unread = [position for position, byte in self._hand.items() if byte == HIDDEN]
        if self._to_burn < 0:
            self._burn_card(card)
            return True
        if unread:
            self._hand[unread[0]] = card_byte(card)
        return bool(unread)

    def announce(self) -> None:
        """The dealer presses the result button, which does nothing until the hand is in order."""
        if self._announced or self._spelt_out or self._overdrawn or not self.hand_is_dealt:
            return
        self._announced = True
        for position, byte in self._hand.items() if self._hides else ():
            self._send("I", position, byte)
        self._send("G", self._result())
        self._open_with_kept_card()

    def resolve_overdraw(self, *, keep: bool) -> bool:
        if not self._overdrawn:
            return False
        byte = self._overdrawn.pop(0)
        if keep:
            self._kept = byte
        else:
            self._send("i", 0x80, byte)
        self._send("e", 0x82)
        if self._announced:
            self._open_with_kept_card()
        self.announce()
        return True

    def finish_hand(self) -> None:
        while self.resolve_overdraw(keep=False):
            pass
        self.announce()

    def abort(self) -> None:
        if len(self._hand) > self._has_kept_card and not self._announced and self._kept is None:
            if not self._spelt_out:
                self._send("G", 0xF0)
            self._overdrawn.clear()
            self._new_hand()

    def stand_by(self) -> None:
        if not self._spelt_out:
            self._send("P")

    def send_raw(self, data: bytes) -> None:
        """Frames that a script spells out count as this shoe's own, so that it can carry on from them."""
        super().send_raw(data)
        self._spelt_out = True
        for seq, kind, payload in re.findall(rb"\x05(\d)(\w)([\x80-\xff]*)\x03", data):
            self._seq = int(seq)
            if kind in b"DIR" and len(payload) == 2 and payload[0] < 0xA0:
                if self._announced:
                    self._new_hand()
                self._hand[payload[0]] = payload[1]
            elif kind in b"GS":
                self._announced = True

    def _burn_card(self, card: str | None) -> None:
        if self._to_burn < 0 and card is None:
            return  # it waits to be told the first card
        if self._to_burn < 0:
            position, self._to_burn = 0xC0, _value(card_byte(card)) or 10
        else:
            self._to_burn -= 1
            position = 0xD0 | self._to_burn if self._burn == "by-first-card" else 0xA0
        self._send("D", position, card_byte(card))

    def _open_with_kept_card(self) -> None:
        if self._kept is not None:
            self._send("R", _FIRST_FOUR[0], self._shown(self._kept))
            self._new_hand()

    def _new_hand(self) -> None:
        self._hand = {} if self._kept is None else {_FIRST_FOUR[0]: self._kept}
        self._has_kept_card = self._kept is not None
        self._kept, self._announced = None, False

    def _shown(self, byte: int) -> int:
        return HIDDEN if self._hides else byte

    def _total(self, *positions: int) -> int:
        return sum(_value(self._hand.get(position, 0)) for position in positions) % 10

    def _due(self) -> int | None:
        hand = self._hand
        for position in _FIRST_FOUR:
            if position not in hand:
                return position
        player, banker = self._total(0x81, 0x82), self._total(0x91, 0x92)
        if max(player, banker) > 7 or _BANKER_THIRD in hand:
            return None
        if player > 5:
            return _BANKER_THIRD if banker < 6 else None
        if _PLAYER_THIRD not in hand:
            return _PLAYER_THIRD
        # The old dealers' rule: count an 8 as -2 and a 9 as -1, halve it toward zero, and add 3.
        third = _value(hand[_PLAYER_THIRD])
        return _BANKER_THIRD if banker <= int((third - 10 if third > 7 else third) / 2) + 3 else None

    def _result(self) -> int:
        player, banker = self._total(0x81, 0x82, _PLAYER_THIRD), self._total(0x91, 0x92, _BANKER_THIRD)
        winner = 1 if player > banker else 2 if player == banker else 5 if banker == 6 else 4
        first, second, third, fourth = (self._hand[position] & 15 for position in _FIRST_FOUR)
        return 0x80 | winner << 4 | (first == third) | (second == fourth) << 1

    def _send(self, kind: str, *payload: int) -> None:
        self._seq = self._seq % 9 + 1
        self.cable.send(frame(self._seq, kind, bytes(payload)) * 3)
