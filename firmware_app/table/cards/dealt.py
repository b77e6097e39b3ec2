"""What every way of dealing has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from firmware_app.games.bets import Offer, Spot
from firmware_app.games.cards import Card
from firmware_app.games.game import Place, TableGame
from firmware_app.records.events import Correction


class Drawn(Struct, eq=False):
    card: Card | None  # None until it is read
    shown: bool = False


class Step(NamedTuple):
    """A card or a decision of the deal, as anybody may see it."""

    move: str = ""  # empty for a card
    place: Place = ""  # empty for a card that is in no hand
    card: Card | None = None  # None unless it is face up


class Dealt(ABC):
    """One round's cards and moves, and the game's deal that follows from them.

    The deal is told a card's value only once the card lies face up. A game with no cards has only moves.
    """

    def __init__(self, game: TableGame) -> None:
        self._game = game
        self._placed: dict[Place, Drawn] = {}
        self._in_play: tuple[Spot, ...] = ()
        self.deal = game.new_deal()
        self.last_move = ""
        self.offers_made: set[tuple[int, Offer]] = set()  # each with the number of cards that were then face up
        self._just_shown = False  # no card has been drawn since the last was turned up

    @property
    @abstractmethod
    def count(self) -> int:
        """How many cards have left the shoe."""

    @property
    @abstractmethod
    def to_key(self) -> Place | None:
        """The card that the dealer must key in before the hand can be decided."""

    @property
    @abstractmethod
    def has_unread(self) -> bool:
        """Whether a misread card is still to be keyed, now or once it is face up."""

    @property
    @abstractmethod
    def overdrawn(self) -> list[Drawn]:
        """The cards that no hand was due, and that are not yet discarded or kept."""

    @property
    @abstractmethod
    def steps(self) -> tuple[Step, ...]:
        """In the order in which they happened."""

    @property
    @abstractmethod
    def can_undo_entry(self) -> bool:
        """Whether the last thing that happened is that the dealer keyed a card, which is not yet confirmed."""

    @abstractmethod
    def undo_entry(self) -> None: ...

    @abstractmethod
    def correct(self, how: Correction, index: int, right: Card | None, move: str) -> bool:
        """Change `steps` at this index, with a card or a move, and deal again. Returns whether that could be done.

        Hands that were opened after it are face down again, since other cards may now be in them.
        """

    @abstractmethod
    def draw(self, card: Card | None, place: Place | None = None) -> None: ...

    @abstractmethod
    def misread(self) -> None: ...

    @abstractmethod
    def key(self, card: Card, number: int | None) -> bool:
        """Take a card from the keypad, if there is a place for one. `number` counts the round's cards."""

    @abstractmethod
    def take_back(self) -> bool:
        """Forget a misread that was no card, or a keyed card that is not yet confirmed."""

    @abstractmethod
    def went_blind(self) -> None:
        """Cards may have been drawn unseen at this point."""

    @abstractmethod
    def confirmed(self) -> None:
        """The dealer says that the cards shown are those on the felt."""

    @abstractmethod
    def remove_overdrawn(self) -> Drawn: ...

    @abstractmethod
    def _card_for(self, place: Place) -> Drawn | None:
        """The drawn card that goes to this place, if it has left the shoe."""

    @property
    def on_felt(self) -> list[Card | None]:
        """The hands' cards in dealing order, face down or not. Never for an output."""
        return [drawn.card for drawn in self._placed.values()]

    @property
    def face_up(self) -> list[Card | None]:
        """The hands' cards in dealing order, with None for each that the deal has not been told."""
        return [drawn.card if drawn.shown else None for drawn in self._placed.values()]

    @property
    def count_face_up(self) -> int:
        return sum(drawn.shown for drawn in self._placed.values())

    @property
    def in_words(self) -> tuple[str, ...]:
        """The hands as they are on show."""
        hands = self.deal.hands if self.count else ()
        return tuple(" ".join([hand.name, *(card or "??" for card in hand.cards)]) for hand in hands)

    @property
    def offers(self) -> tuple[Offer, ...]:
        """An offer is made when a card is turned up, and ends when the next is drawn or turned."""
        return self.deal.offers if self._just_shown else ()

    def begin(self, in_play: Iterable[Spot]) -> None:
        """These bets say who is dealt to. Any cards that are out already are placed afresh."""
        self._in_play = tuple(in_play)
        self._deal_again()

    @property
    def can_undo_move(self) -> bool:
        """Whether no card has followed the last move, and the game lets it be taken back."""
        return False

    def undo_move(self) -> None:
        raise ValueError("no move can be taken back")

    def make(self, move: str) -> bool:
        if move not in self.deal.moves:
            return False
        self.last_move = move
        self.deal.make(move)
        self._catch_up()
        return True

    def _deal_again(self) -> None:
        self._new_deal()
        self._catch_up()

    def _new_deal(self) -> None:
        insured, self.deal = self.deal.insured, self._game.new_deal(self._in_play)
        self.deal.insured = insured
        self._placed.clear()
        self.offers_made.clear()

    def _step_of(self, drawn: Drawn) -> Step:
        place = next((place for place, each in self._placed.items() if each is drawn), "")
        return Step("", place, drawn.card if place and drawn.shown else None)

    def _catch_up(self) -> None:
        while self._show_a_card() or self._place_a_card():
            pass

    def _show_a_card(self) -> bool:
        for place in self.deal.unread:
            if card := self._placed[place].card:
                self._placed[place].shown = self._just_shown = True
                self.deal.show(place, card)
                self.offers_made.update((self.count_face_up, offer) for offer in self.deal.offers)
                return True
        return False

    def _place_a_card(self) -> bool:
        place = self.deal.due
        if place is None or (drawn := self._card_for(place)) is None:
            return False
        self._placed[place] = drawn
        drawn.shown = self._just_shown = False
        self.deal.place_card()
        return True
