"""The life of a shoe: its burn, the cards that it has shown, its cut card and its history."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct, field

from firmware_app.games.cards import SUITS, Card, points, rank
from firmware_app.records.rules import Rules

UNSHUFFLED_RUN = 8
LONGEST_HISTORY = 500  # more hands than sixteen decks can deal


class ShoeLife(Struct):
    """It knows only cards that were face up. A new journal starts with a shoe whose burn is done.

    A game with no shoe uses only `marks`, its history of results.
    """

    number: int = 1
    seen: dict[Card, int] = field(default_factory=dict)
    latest: list[Card | None] = field(default_factory=list)  # enough of them to find a run; None was not seen
    marks: list[str] = field(default_factory=list)
    awaits_first_card: bool = False
    first_card_unread: bool = False
    to_burn: int = 0
    hands_left: int | None = None  # once the cut card has come, the hand in play included
    has_secrets: bool = False  # cards have left it that nobody saw

    def shuffled(self, rules: Rules, *, shows_a_card: bool | None = None) -> "ShoeLife":
        """A shoe that runs its own burn says whether it shows a card. Otherwise the rules do."""
        if shows_a_card is None:
            shows_a_card = rules.burn == "by-first-card"
        to_burn = rules.burn_cards if rules.burn == "fixed" else 0
        return ShoeLife(self.number + 1, awaits_first_card=shows_a_card, to_burn=to_burn)

    @property
    def burning(self) -> bool:
        return self.awaits_first_card or self.to_burn > 0

    def burn(self, card: Card | None, *, keyed: bool = False) -> bool:
        """Count a card into the burn. Returns whether it is the first, which is shown."""
        if not self.awaits_first_card or (self.first_card_unread and not keyed):
            self.to_burn -= 1
            self.has_secrets = True
            return False
        self.first_card_unread = card is None
        if card:
            self.awaits_first_card = False
            self.to_burn += points(card) or 10
        return True

    def burn_the_rest(self) -> None:
        self.to_burn, self.has_secrets = 0, True

    def end_burn(self) -> None:
        self.awaits_first_card, self.first_card_unread, self.to_burn = False, False, 0

    def spend(self) -> None:
        """Cards have left it outside play, so it must be shuffled."""
        self.end_burn()
        self.hands_left, self.has_secrets = 0, True

    def cut(self, rules: Rules) -> None:
        if self.hands_left is None:
            self.hands_left = 1 + rules.hands_after_cut

    def one_too_many(self, cards: Sequence[Card | None], decks: int) -> list[Card]:
        """Those of these cards that would be more copies than the decks hold."""
        return [card for card, copies in Counter(cards).items() if card and self.seen.get(card, 0) + copies > decks]

    def looks_unshuffled(self, cards: Sequence[Card | None]) -> bool:
        """Whether one of these cards ends a long run of one suit, up or down."""
        suits = "".join(card[1] if card else " " for card in (*self.latest, *cards))
        if not any(suit * UNSHUFFLED_RUN in suits for suit in SUITS):
            return False
        steps = [_step(first, second) for first, second in pairwise([*self.latest, *cards])]
        runs = (steps[start : start + UNSHUFFLED_RUN - 1] for start in range(len(steps) - UNSHUFFLED_RUN + 2))
        return any(set(run) in ({1}, {-1}) for run in runs)

    def note(self, cards: Sequence[Card | None]) -> None:
        for card in filter(None, cards):
            self.seen[card] = self.seen.get(card, 0) + 1
        self.latest = [*self.latest, *cards][1 - UNSHUFFLED_RUN :]

    def note_secret(self) -> None:
        self.has_secrets = True

    def add_mark(self, mark: str) -> None:
        self.marks = [*self.marks, mark][-LONGEST_HISTORY:]

    def end_hand(self) -> None:
        if self.hands_left:
            self.hands_left -= 1


def _step(first: Card | None, second: Card | None) -> int:
    return rank(second) - rank(first) if first and second and first[1] == second[1] else 0
