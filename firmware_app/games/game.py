"""All that the table knows of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar

from msgspec import Struct

from firmware_app.games.bets import Bet, Meter, Offer, Payout, Spot
from firmware_app.games.cards import Card
from firmware_app.games.chances import GameChances
from firmware_app.games.roads import RoadSettings
from firmware_app.games.settings import Section

Place = str  # where a card lies: a hand and the card's number in it, as in "player-2"
Result = dict[str, Any]  # plain JSON, because the journal keeps it as it is


class Hand(Struct, frozen=True):
    """A hand as anyone at the table may see it. None is a card that is face down, or not yet read."""

    name: str
    cards: tuple[Card | None, ...]
    total: str


class Deal(ABC):
    """One round's dealing.

    A card is placed without its value, and the deal is told the value only once the card lies face up.
    So nothing that a deal says can depend on a face-down card.
    """

    @property
    @abstractmethod
    def due(self) -> Place | None:
        """Where the next card goes, if the cards that are face up settle that."""

    @property
    @abstractmethod
    def unread(self) -> Sequence[Place]:
        """The cards that lie face up and whose values the deal has not been told."""

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @property
    @abstractmethod
    def hands(self) -> tuple[Hand, ...]: ...

    @property
    @abstractmethod
    def instruction(self) -> str:
        """What the dealer does next, or nothing if the deal is only waiting for values."""

    @property
    def moves(self) -> Sequence[str]:
        """The game's own keys that are allowed now."""
        return ()

    @property
    def offers(self) -> tuple[Offer, ...]:
        """The insurance that the face-up cards allow."""
        return ()

    def decided(self, spot: Spot) -> bool:
        """Whether the dealer may pay or take this bet before the round's result."""
        return False

    @abstractmethod
    def place_card(self) -> None:
        """A card goes to the place that is due."""

    @abstractmethod
    def show(self, place: Place, card: Card) -> None:
        """Learn the value of one of the `unread` cards."""

    def make(self, move: str) -> None:
        """Make one of the allowed `moves`."""
        raise ValueError(f"{move} is not a move of this game")

    @abstractmethod
    def result(self) -> Result:
        """The finished deal, for the record."""

    @abstractmethod
    def payout(self, spot: Spot) -> Payout:
        """What a bet wins or loses on the finished deal."""

    def insurance_payout(self, offer: Offer) -> Fraction:
        raise ValueError(f"this game made no offer of {offer.bet}")

    def call(self) -> frozenset[str]:
        """The result in the terms in which a shoe that deals this game itself reports it."""
        return frozenset()


class Game(ABC):
    """A game under one table's settings."""

    Settings: ClassVar[type[Section]]  # its fields are the game's own sections of the table file
    keys: ClassVar[Mapping[str, str]] = {}  # the move that each of the keypad's digits 1 to 4 makes
    places: ClassVar[Sequence[Place]] = ()  # in dealing order, if a shoe can deal this game itself

    bets: Mapping[str, Bet]
    withheld: Mapping[str, str] = {}  # a bet that these settings do not offer, and what would offer it
    meters: Mapping[str, Meter] = {}
    roads: RoadSettings | None = None
    face_down = False

    @abstractmethod
    def __init__(self, settings: Any, seats: int) -> None:
        """Raises KeyProblemError for settings that do not go together."""

    @abstractmethod
    def new_deal(self) -> Deal: ...

    @abstractmethod
    def headline(self, result: Result) -> str:
        """The result in a word or two, such as `BANKER 8`."""

    @abstractmethod
    def mark(self, result: Result) -> str:
        """The result as the shoe's history keeps it. `roads` describes the marks that it draws."""

    @abstractmethod
    def chances(self, decks: int) -> GameChances:
        """Exact, for a fresh shoe, and counted through the code that settles the bets."""
