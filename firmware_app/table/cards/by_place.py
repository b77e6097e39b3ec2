"""Cards from a shoe that deals the hand itself, names each card's place and calls the result."""

from firmware_app.games.bets import Offer
from firmware_app.games.cards import Card
from firmware_app.games.game import Place, TableGame
from firmware_app.records.events import Correction
from firmware_app.table.cards.dealt import Dealt, Drawn, Step


class DealtByPlace(Dealt):
    def __init__(self, game: TableGame) -> None:
        super().__init__(game)
        self._drawn: dict[Place, Drawn] = {}
        self._reported: list[Place] = []  # by the shoe, as against keyed
        self._extra: list[Drawn] = []
        self._loose: list[Drawn] = []  # a correction has moved them, and each takes the next place that is due
        self._unconfirmed: list[Place] = []
        self._guessed: Place | None = None  # of a card keyed before the hidden values could say whose it was
        self._misread = False
        self._contradicted = False
        self._hides_values = False
        self.was_overdrawn = False  # and the shoe dealt with the card before the table could tell of it
        self.call: frozenset[str] | None = None
        self.moved_on = False  # the shoe has begun another hand

    @property
    def count(self) -> int:
        return len(self._drawn) + len(self._loose)

    @property
    def to_key(self) -> Place | None:
        due, over = self.deal.due, self.call is not None or self.moved_on
        if due and (self._misread or over or self._drawn.keys() - self._placed.keys()):
            return due
        if self._misread and not self.deal.finished:
            return self._next_place()
        if not due and over:  # until then, an unread card is only hidden
            return next(iter(self.deal.unread), None)
        return None

    @property
    def has_unread(self) -> bool:
        return self._misread

    @property
    def overdrawn(self) -> list[Drawn]:
        return self._extra if self.deal.finished or not self._drawn else []

    @property
    def offers(self) -> tuple[Offer, ...]:
        """Hidden values come only when the hand is over, however it looks while they arrive."""
        return () if self._hides_values or self._misread else super().offers

    @property
    def disagrees(self) -> bool:
        """Whether the shoe's account of the finished hand differs from ours."""
        if not self.deal.finished:
            return False
        other_cards = self._contradicted or bool(self._loose) or self._drawn.keys() != self._placed.keys()
        return other_cards or self.call not in (None, self.deal.call())

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(map(self._step_of, self._in_order()))

    @property
    def can_undo_entry(self) -> bool:
        return bool(self._unconfirmed) and self._unconfirmed[-1] not in self._reported

    def undo_entry(self) -> None:
        del self._drawn[self._unconfirmed.pop()]
        self._guessed = self._guessed if self._guessed in self._drawn else None
        self._deal_again()

    def correct(self, how: Correction, index: int, right: Card | None, move: str) -> bool:
        """The shoe's own account is not changed, so its call or a later report may still hold the round."""
        cards = self._in_order()
        if move or index >= len(cards) + (how == "insert"):
            return False
        moved = cards[index:] if how == "insert" else cards[index + 1 :]
        self._loose = moved if how == "remove" else [Drawn(right), *moved]
        self._drawn = {place: drawn for place, drawn in self._drawn.items() if drawn in cards[:index]}
        self._reported = [place for place in self._reported if place in self._drawn]
        self._unconfirmed.clear()
        self._guessed, self._misread = None, False
        self._deal_again()
        return True

    def begins_another_hand(self, card: Card | None, place: Place) -> bool:
        if self.call is not None:
            return True
        if self._reported[-1:] == [place] and self._drawn[place].card == card:
            return False  # the same card, pushed back and drawn again
        return place in self._reported or (place == self._game.places[0] and self.deal.finished)

    def draw(self, card: Card | None, place: Place | None = None) -> None:
        place = place or self._next_place()
        if place:
            self._misread = self._just_shown = False
            self._hides_values = self._hides_values or card is None
            self._reported.append(place)
            self.reveal(card, place)

    def reveal(self, card: Card | None, place: Place) -> None:
        drawn = self._drawn.setdefault(place, Drawn(card))
        if card and drawn.card not in (None, card):
            self._contradicted = True
        drawn.card = drawn.card or card
        self._catch_up()

    def overdraw(self, card: Card | None) -> None:
        self._just_shown = False
        self._extra.append(Drawn(card))

    def withdraw(self) -> None:
        if self._extra:
            del self._extra[0]
            self.was_overdrawn = True

    def take_call(self, call: tuple[str, ...]) -> None:
        self.call = frozenset(call)

    def move_on(self) -> None:
        """The shoe has begun another hand, so every card of this one has been turned."""
        self.moved_on = True
        while self.deal.moves:
            self.make(self.deal.moves[0])

    def misread(self) -> None:
        self._misread = True

    def key(self, card: Card, number: int | None) -> bool:
        place = self.to_key or self.deal.due or next(iter(self.deal.unread), None)
        if place is None:
            # The shoe gave the missing card before the dealer could. A face-down card must not answer to a guess.
            return card in self.face_up
        if self._hides_values and place != self.deal.due and place not in self._drawn:
            self._guessed = place
        self._misread = False
        self._unconfirmed.append(place)
        self.reveal(card, place)
        return True

    def take_back(self) -> bool:
        if self._misread:
            self._misread = False
            return True
        if not self.can_undo_entry:
            return False
        self.undo_entry()
        return True

    def went_blind(self) -> None:
        """Nothing to note: this shoe's places show which cards are missing."""

    def confirmed(self) -> None:
        self._unconfirmed.clear()

    def remove_overdrawn(self) -> Drawn:
        return self._extra.pop(0)

    def _card_for(self, place: Place) -> Drawn | None:
        guessed = self._guessed
        if guessed and place not in self._drawn and guessed not in (*self._placed, *self._reported):
            self._drawn[place], self._guessed = self._drawn.pop(guessed), None
            self._unconfirmed = [place if each == guessed else each for each in self._unconfirmed]
        if self._loose and place not in self._drawn:
            self._drawn[place] = self._loose.pop(0)
        return self._drawn.get(place)

    def _in_order(self) -> list[Drawn]:
        return [*(self._drawn[place] for place in self._game.places if place in self._drawn), *self._loose]

    def _next_place(self) -> Place | None:
        return next((place for place in self._game.places if place not in self._drawn), None)
