"""Cards from a shoe that only reads them, so that their order alone gives their places."""

from firmware_app.games.cards import Card
from firmware_app.games.game import Place, TableGame
from firmware_app.records.events import Correction
from firmware_app.table.cards.dealt import Dealt, Drawn, Step


class DealtInOrder(Dealt):
    def __init__(self, game: TableGame) -> None:
        super().__init__(game)
        self._steps: list[Drawn | str] = []  # cards and moves, kept so that a missed card can be put in
        self._unplaced: list[Drawn] = []
        self._gap: int | None = None  # where among the steps the table was last blind
        self._unconfirmed: list[Drawn] = []
        self._keyed_unasked: Drawn | None = None  # it can be taken back until something follows it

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
        return tuple(self._step_of(step) if isinstance(step, Drawn) else Step(step) for step in self._steps)

    @property
    def can_take_back(self) -> bool:
        return self._mistake() is not None

    def correct(self, how: Correction, index: int, card: Card | None) -> bool:
        steps, right = self._steps, Drawn(card)
        if how == "insert" and index <= len(steps):
            self._insert(index, right)
        elif index < len(steps) and isinstance(wrong := steps[index], Drawn):
            if how == "replace":
                self._insert(index, right)
            self._forget(wrong)
        else:
            return False
        if self._game.face_down:
            for at in reversed(range(index, len(steps))):
                if isinstance(steps[at], str) and steps[at] not in self._game.can_take_back:
                    self._delete(at)
        self._deal_again()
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
            self._catch_up()
            return True
        if self._gap is not None:
            missed = Drawn(card)
            self._insert(self._gap, missed)
            self._unconfirmed.append(missed)
            self._deal_again()
            return True
        if self.deal.finished:
            return False
        self.draw(card)
        self._keyed_unasked = next(step for step in reversed(self._steps) if isinstance(step, Drawn))
        return True

    def take_back(self) -> bool:
        mistake = self._mistake()
        if mistake is None:
            return False
        self._forget(mistake)
        self._deal_again()
        return True

    def went_blind(self) -> None:
        self._gap = len(self._steps)

    def confirmed(self) -> None:
        self._gap = None
        self._unconfirmed.clear()

    def remove_overdrawn(self) -> Drawn:
        drawn = self._unplaced.pop(0)
        self._forget(drawn)
        return drawn

    def make(self, move: str) -> bool:
        if made := super().make(move):
            if self._gap == len(self._steps):  # with no card seen since, things count in the order of their keying
                self._gap += 1
            self._steps.append(move)
        return made

    @property
    def can_undo_move(self) -> bool:
        return bool(self._steps) and self._steps[-1] in self._game.can_take_back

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

    def _mistake(self) -> Drawn | None:
        """The card that `take_back` would forget."""
        unasked = self._keyed_unasked if self._steps[-1:] == [self._keyed_unasked] else None
        return self._first_unread() or next(reversed(self._unconfirmed), unasked)

    def _insert(self, index: int, drawn: Drawn) -> None:
        if self._gap is not None and index <= self._gap:
            self._gap += 1
        self._steps.insert(index, drawn)

    def _forget(self, drawn: Drawn) -> None:
        self._delete(self._steps.index(drawn))
        self._unconfirmed = [each for each in self._unconfirmed if each is not drawn]

    def _delete(self, index: int) -> None:
        if self._gap is not None and index < self._gap:
            self._gap -= 1
        del self._steps[index]

    def _deal_again(self) -> None:
        self._new_deal()
        self._unplaced.clear()
        for step in self._steps:
            if isinstance(step, Drawn):
                self._unplaced.append(step)
                self._catch_up()
            else:
                super().make(step)
