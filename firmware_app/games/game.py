"""All that the rest of the product knows of a game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct

from firmware_app.games.bets import Bet, Meter, Offer, Part, Payout, Prize, Seats, Spot
from firmware_app.games.cards import Card, Shoe, fresh_shoe
from firmware_app.games.chances import Chances, GameChances, Progress
from firmware_app.games.roads import RoadSettings
from firmware_app.games.settings import Section

Place = str  # where a card lies: a hand and the card's number in it, as in "player-2"
Result = dict[str, Any]  # plain JSON, because the journal keeps it as it is


def roll_move(faces: Iterable[int]) -> str:
    """The move that gives a deal its dice, as in "dice 3 5"."""
    return " ".join(["dice", *map(str, faces)])


class Hand(Struct, frozen=True):
    """A hand as anyone at the table may see it. None is a card that is face down, or not yet read."""

    name: str
    cards: tuple[Card | None, ...]
    total: str
    in_turn: bool = False
    decision: str = ""  # one that its cards do not show, such as "doubled"


class WhyWithheld(NamedTuple):
    """Why a game's settings do not offer a bet."""

    key: str
    problem: str  # and its remedy


class PayNote(NamedTuple):
    """A rule that the odds alone do not tell. The board's words for it have the key `note.NAME`."""

    name: str
    values: Mapping[str, str] = {}  # for the blanks in those words
    bet: str = ""  # whose name fills the blank {bet}


class PrizeSheet(NamedTuple):
    """What a jackpot bet wins at its highest stake, the best first. The board's words have the keys `prize.NAME`."""

    prizes: Mapping[str, Prize]
    printed: Mapping[int, Sequence[Card]] = {}  # the cards that are printed at each seat
    notes: Sequence[PayNote] = ()


class Deal(ABC):
    """One round's dealing.

    A card is placed without its value, and the deal is told the value only once the card lies face up.
    So nothing that a deal says can depend on a face-down card.
    """

    pays_at_once: ClassVar[bool] = False  # a bet is shown, and paid, as soon as it is `decided`

    dice: tuple[int, ...] = ()
    insured = False  # the table says whether any seat has taken insurance

    @property
    def due(self) -> Place | None:
        """Where the next card goes, if the cards that are face up settle that."""
        return None

    @property
    def unread(self) -> Sequence[Place]:
        """The cards that lie face up and whose values the deal has not been told."""
        return ()

    @property
    def seat_in_turn(self) -> int | None:
        return None

    @property
    def wants_roll(self) -> bool:
        return False

    @property
    def totals(self) -> list[str]:
        """The pages of the panel that shows the totals."""
        return ["  ".join(f"{hand.name[0]} {hand.total or '-'}" for hand in self.hands)]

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

    def parts(self, spot: Spot) -> Sequence[Part]:
        """Only a deal that `pays_at_once` need give them. Once all are decided, they add up to the bet's `payout`."""
        return ()

    def stakes_down(self, spot: Spot) -> range:
        """How many of its first stake a spot may rightly hold now, doubles and splits included."""
        return range(1, 2)

    def place_card(self) -> None:
        """A card goes to the place that is due."""
        raise ValueError("this game takes no cards")

    def show(self, place: Place, card: Card) -> None:
        """Learn the value of one of the `unread` cards."""
        raise ValueError("this game takes no cards")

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
    can_take_back: ClassVar[Collection[str]] = ()  # moves that a supervisor may undo before the next card
    equipment: ClassVar[Collection[str]] = ("shoe",)  # of the table file's shoe, dice, wheel and cabinet
    dice: ClassVar[int] = 0  # how many are rolled
    deals_to_seats: ClassVar[bool] = False  # each seat with a main bet gets a hand of its own
    most_decks: ClassVar[int | None] = None
    places: ClassVar[Sequence[Place]] = ()  # in dealing order, if a shoe can deal this game itself
    layout: ClassVar[Mapping[str, Any]]  # the `name` of the board's page in static/layouts, and that page's options

    bets: Mapping[str, Bet]
    keys: Mapping[str, str] = {}  # each move's keys, which start with 1 to 4. Several keys take ENTER
    withheld: Mapping[str, WhyWithheld] = {}  # the bets that these settings do not offer
    meters: Mapping[str, Meter] = {}
    roads: RoadSettings | None = None
    colours: Mapping[int, str] = {}  # if the seats share one layout, each one's chip colour
    scheme = ""  # which of the game's pay tables is in force, where the board should say
    face_down = False
    needs_keypad = False

    @abstractmethod
    def __init__(self, settings: Any, seats: Seats) -> None:
        """Raises KeyProblemError for settings that do not go together."""

    @abstractmethod
    def chances(self, decks: int, progress: Progress) -> GameChances:
        """Exact, for a fresh shoe, and counted through the code that settles the bets."""

    @classmethod
    def describe(cls, result: Result) -> Iterator[str]:
        """A stored result in words, for the log and reports: a line that sums it up, and then any details."""
        yield ", ".join(f"{key} {_in_words(value)}" for key, value in result.items())

    @classmethod
    def total_of(cls, cards: Sequence[Card]) -> str:
        """What a stored hand counts, if its cards alone say so."""
        return ""

    def pay_lines(self, bets: Collection[str]) -> dict[str, str]:
        """The pay table for the board. A line's name starts with the bet, or the family, whose limits it takes."""
        return {}


class TableGame(Game):
    """A game that a dealer deals."""

    @abstractmethod
    def new_deal(self, in_play: Collection[Spot] = ()) -> Deal:
        """A deal for the bets that stood at the close."""

    @abstractmethod
    def headline(self, result: Result) -> str:
        """The result in a word or two, such as `BANKER 8`."""

    def pay_notes(self, bets: Collection[str]) -> Iterable[PayNote]:
        """What the board says under the pay table of these bets."""
        return ()

    def multiples(self, bets: Collection[str]) -> Mapping[str, Mapping[str, Decimal]]:
        """Where the odds go by the winning hand: for each hand, the best first, the multiple of each bet."""
        return {}

    def prize_sheet(self, bet: str) -> PrizeSheet:
        raise ValueError(f"{bet} is not a jackpot bet of this game")

    def mark(self, result: Result) -> str:
        """The result as the history keeps it, if the game has one. `roads` describes the marks that it draws."""
        return ""

    def statistics(self, marks: Sequence[str]) -> dict[str, Any] | None:
        """What the game's layout draws of that history, as JSON."""
        return None


class TwoSidedGame(TableGame):
    """One hand against another, with no decisions. So the cards that are left in the shoe fix every bet's chances."""

    sides: ClassVar[tuple[str, str]]  # the two main bets
    most_cards: ClassVar[int]  # that a round can take

    def chances(self, decks: int, progress: Progress) -> GameChances:
        return self.chances_from(fresh_shoe(decks))

    @abstractmethod
    def chances_from(self, shoe: Shoe) -> GameChances:
        """The shoe holds `most_cards` or more."""

    @abstractmethod
    def bet_chances(self, bets: Collection[str], shoe: Shoe) -> Mapping[str, Chances]:
        """The same for some main and side bets alone. After the first call it takes milliseconds."""


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {item}" for key, item in value.items())
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)
