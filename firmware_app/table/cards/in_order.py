"""Cards from a shoe that only reads them, so that their order alone gives their places."""

from typing import NamedTuple

from msgspec import Struct

from firmware_app.games.cards import Card
from firmware_app.games.game import Place, TableGame
from firmware_app.records.events import Correction
from firmware_app.table.cards.dealt import Dealt, Drawn, Step


class _Made(Struct, eq=False):
    move: str
    hand: str | None  # whose turn it was. None for one that is being put in, whose hand is not yet known


class _Entry(NamedTuple):
    """A card that the dealer has keyed."""

    drawn: Drawn
    was_unread: bool  # it lay there already, and only its value was keyed
    steps: int  # how many there then were


class DealtInOrder(Dealt):
    def __init__(self, game: TableGame) -> None:
        super().__init__(game)
        self._steps: list[Drawn | _Made] = []  # cards and moves, kept so that a missed card can be put in
        self._unplaced: list[Drawn] = []
        self._gap: int | None = None  # where among the steps the table was last blind
        self._unconfirmed: list[Drawn] = []
        self._entries: list[_Entry] = []

    @property
    def count(self) -> int:
        return len(self._placed) + len(self._unplaced)

    @property
    def to_key(self) -> Place | None:
        return next(iter(self.deal.unread), None)

    @property
    def has_unread(self) -> bool:
        return self._first_unread() is not None

    @property
    def overdrawn(self) -> list[Drawn]:
        return self._unplaced if self.deal.finished or self.deal.wants_roll else []

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self._step_of(step) if isinstance(step, Drawn) else Step(step.move) for step in self._steps)

    @property
    def can_undo_entry(self) -> bool:
        return bool(self._entries) and self._entries[-1].steps == len(self._steps)

    def undo_entry(self) -> None:
        drawn, was_unread, _ = self._entries.pop()
        if was_unread:
            drawn.card = None
        else:
            self._forget(drawn)
        self._deal_again()

    def correct(self, how: Correction, index: int, right: Card | None, move: str) -> bool:
        """A decision is dropped if it would now be another hand's, or is no longer allowed."""
        steps, before = self._steps, (list(self._steps), self._gap)
        if index >= len(steps) + (how == "insert") or (move and move not in self._game.can_take_back):
            return False
        new = _Made(move, None) if move else Drawn(right)
        if how != "remove":
            self._insert(index, new)
        if how != "insert":
            self._delete(index + (how == "replace"))
        for at in reversed(range(index, len(steps))):
            if isinstance(step := steps[at], _Made) and step.move not in self._game.can_take_back:
                self._delete(at)  # the opening of a hand
        misfits = self._replay(keeps_hands=True)
        if new in misfits:
            self._steps, self._gap = before
            self._deal_again()
            return False
        for misfit in misfits:
            self._delete(steps.index(misfit))
        self._entries.clear()
        self._unconfirmed = [drawn for drawn in self._unconfirmed if drawn in steps]
        return True

    def draw(self, card: Card | None, place: Place | None = None) -> None:
        drawn = Drawn(card)
        self._just_shown = False
        self._steps.append(drawn)
        self._unplaced.append(drawn)
        self._catch_up()

    def misread(self) -> None:
        self.draw(None)

    def key(self, card: Card, number: int | None) -> bool:
        if number is not None:
            # Unless the table was blind, only the next card can be missing. Its number passes over a misread.
            if number > self.count + 1 or (self._gap is None and number <= self.count):
                return False
            if self._gap is not None:
                self._move_gap_to(number)
        elif unread := self._first_unread():
            unread.card = card
            self._entries.append(_Entry(unread, True, len(self._steps)))
            self._catch_up()
            return True
        if self._gap is not None:
            missed = Drawn(card)
            self._insert(self._gap, missed)
            self._unconfirmed.append(missed)
            self._entries.append(_Entry(missed, False, len(self._steps)))
            self._deal_again()
            return True
        if self.deal.finished:
            return False
        self.draw(card)
        drawn = next(step for step in reversed(self._steps) if isinstance(step, Drawn))
        self._entries.append(_Entry(drawn, False, len(self._steps)))
        return True

    def take_back(self) -> bool:
        if mistake := self._first_unread() or next(reversed(self._unconfirmed), None):
            self._forget(mistake)
            self._deal_again()
        elif self.can_undo_entry and not self._entries[-1].was_unread:
            self.undo_entry()
        else:
            return False
        return True

    def went_blind(self) -> None:
        self._gap = len(self._steps)

    def confirmed(self) -> None:
        self._gap = None
        self._unconfirmed.clear()
        self._entries.clear()

    def remove_overdrawn(self) -> Drawn:
        drawn = self._unplaced.pop(0)
        self._forget(drawn)
        return drawn

    def make(self, move: str) -> bool:
        hand = self._hand_in_turn()
        if made := super().make(move):
            if self._gap == len(self._steps):  # with no card seen since, things count in the order of their keying
                self._gap += 1
            self._steps.append(_Made(move, hand))
        return made

    @property
    def can_undo_move(self) -> bool:
        last = self._steps[-1] if self._steps else None
        return isinstance(last, _Made) and last.move in self._game.can_take_back

    def undo_move(self) -> None:
        self._steps.pop()
        self._gap = self._gap and min(self._gap, len(self._steps))
        self._deal_again()

    def _card_for(self, place: Place) -> Drawn | None:
        return self._unplaced.pop(0) if self._unplaced else None

    def _move_gap_to(self, number: int) -> None:
        """If moves were made between the cards on either side, a gap that is among them stays where it is."""
        cards = [-1, *(at for at, step in enumerate(self._steps) if isinstance(step, Drawn)), len(self._steps)]
        if self._gap not in range(cards[number - 1] + 1, cards[number] + 1):
            self._gap = cards[number]

    def _first_unread(self) -> Drawn | None:
        """The card that the prompt asks for, or else the earliest."""
        if self.to_key:
            return self._placed[self.to_key]
        return next((step for step in self._steps if isinstance(step, Drawn) and not step.card), None)

    def _insert(self, index: int, step: Drawn | _Made) -> None:
        if self._gap is not None and index <= self._gap:
            self._gap += 1
        self._steps.insert(index, step)

    def _forget(self, drawn: Drawn) -> None:
        self._delete(self._steps.index(drawn))
        self._unconfirmed = [each for each in self._unconfirmed if each is not drawn]
        self._entries = [entry for entry in self._entries if entry.drawn is not drawn]

    def _delete(self, index: int) -> None:
        if self._gap is not None and index < self._gap:
            self._gap -= 1
        del self._steps[index]

    def _hand_in_turn(self) -> str:
        return next((hand.name for hand in self.deal.hands if hand.in_turn), "")

    def _deal_again(self) -> None:
        self._replay(keeps_hands=False)

    def _replay(self, *, keeps_hands: bool) -> list[_Made]:
        """Returns the moves that could not be made. With `keeps_hands`, none is made for another hand than before."""
        self._new_deal()
        self._unplaced.clear()
        misfits = []
        for step in self._steps:
            if isinstance(step, Drawn):
                self._unplaced.append(step)
                self._catch_up()
                continue
            hand = self._hand_in_turn()
            is_anothers = keeps_hands and step.hand not in (None, hand)
            if not is_anothers and super().make(step.move):
                step.hand = hand
            else:
                misfits.append(step)
        return misfits
