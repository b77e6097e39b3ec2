"""One round, from open bets to its settlement."""

from collections.abc import Callable
from enum import StrEnum

from firmware_app.games.cards import Card
from firmware_app.games.game import Game
from firmware_app.table.dealt import Dealt
from firmware_app.table.dealt_by_place import DealtByPlace
from firmware_app.table.dealt_in_order import DealtInOrder
from firmware_app.table.outcomes import Alarm, AlarmCode, Outcome, SettledBet, Settlement
from firmware_app.table.rules import Rules
from firmware_app.table.stakes import Felt, Stakes
from firmware_app.table.standing import Standing


class Task(StrEnum):
    """What the round is waiting for."""

    BETS = "bets"
    DEAL = "deal"
    SHOE_RESULT = "shoe-result"
    KEY_CARD = "key-card"
    CHECK_CARDS = "check-cards"
    SUPERVISOR = "supervisor"
    PAY = "pay"


class Round:
    def __init__(self, standing: Standing, rules: Rules, game: Game, tell: Callable[[Outcome], None]) -> None:
        self._standing = standing
        self._tell = tell
        self._accepted: set[AlarmCode] = set()
        self._raised: set[Alarm] = set()
        self._overdraws_told = 0
        self.number = standing.round
        self.rules = rules
        self.game = game
        self.stakes = Stakes(rules, self.alarm_once)
        self.cards: Dealt = DealtByPlace(game) if rules.shoe_deals else DealtInOrder(game)
        self.closed = False
        self.unchecked = False  # a card may have been drawn unseen
        self.awaits_shoe = rules.shoe_deals
        self.holds: list[AlarmCode] = []
        self.settlement: Settlement | None = None

    @property
    def task(self) -> Task:
        if self.settlement:
            return Task.PAY
        if not self.closed:
            return Task.BETS
        if self.cards.to_key:
            return Task.KEY_CARD
        if self.unchecked:
            return Task.CHECK_CARDS
        if self.holds:
            return Task.SUPERVISOR
        return Task.SHOE_RESULT if self.cards.deal.finished else Task.DEAL

    @property
    def is_void(self) -> bool:
        return self.settlement is not None and self.settlement.result is None

    def alarm(self, code: AlarmCode, detail: str) -> None:
        self._tell(Alarm(code, detail))

    def alarm_once(self, alarm: Alarm) -> None:
        if alarm not in self._raised:
            self._raised.add(alarm)
            self._tell(alarm)

    def close(self, felt: Felt) -> None:
        if self.closed:
            return
        self.closed = True
        self.stakes.close(felt)
        for card in self._standing.kept:
            self.cards.draw(card)
        if self._standing.kept and self.unchecked:
            self.cards.went_blind()  # the kept card left the shoe before any that was missed
        self._standing.kept.clear()

    def went_blind(self) -> None:
        if not self.settlement:
            self.unchecked = True
            self.cards.went_blind()

    def confirm(self) -> None:
        self.unchecked = False
        self.cards.confirmed()
        self.awaits_shoe = self.awaits_shoe and not self.cards.deal.finished

    def hold(self, code: AlarmCode, detail: str) -> None:
        """Wait for a supervisor. A result that is already on show is taken back."""
        if code not in self.holds and code not in self._accepted:
            self.holds.append(code)
            self.settlement = None
            self.alarm(code, detail)

    def accept(self) -> None:
        self._accepted.update(self.holds)
        self.holds.clear()

    def take_overdrawn(self) -> Card | None:
        self._overdraws_told -= 1
        return self.cards.remove_overdrawn().card

    def void(self, felt: Felt, reason: str) -> None:
        if not self.closed:
            self.closed = True
            self.stakes.close(felt)
        self._record(self.stakes.refund(), reason)

    def advance(self) -> None:
        """Draw whatever conclusions the last event allows."""
        if self.is_void:
            return
        if isinstance(self.cards, DealtByPlace):
            self._check_against_shoe(self.cards)
        if self.unchecked and self.closed:
            return
        if self.task is Task.SHOE_RESULT and not self.awaits_shoe:
            self._record(self.stakes.settle(self.cards.deal.payout))
        if len(self.cards.overdrawn) > self._overdraws_told:
            self.alarm(AlarmCode.OVERDRAW, "a card was drawn that no hand is due")
        self._overdraws_told = len(self.cards.overdrawn)

    def _check_against_shoe(self, cards: DealtByPlace) -> None:
        if cards.moved_on:
            self.awaits_shoe = False
        if cards.call is not None:
            self.awaits_shoe = False
            # With no keypad to confirm on, a shoe that names every place and agrees with us is the check.
            if not self.rules.has_keypad and cards.deal.finished:
                self.unchecked = False
        if cards.to_key and not self.unchecked:
            self.alarm_once(Alarm(AlarmCode.MISREAD, f"the shoe did not give {cards.to_key}"))
        if cards.disagrees:
            self.hold(AlarmCode.RESULT_MISMATCH, "the shoe's account of the hand differs from ours")

    def _record(self, bets: tuple[SettledBet, ...], void_reason: str = "") -> None:
        result = None if void_reason else self.cards.deal.result()
        release = self._standing.release
        self.settlement = Settlement(self.number, release, self.rules.game, result, bets, void_reason)
        self._tell(self.settlement)
