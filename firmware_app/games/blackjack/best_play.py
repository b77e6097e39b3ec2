"""The house edge of the main bet under best play: one seat, a fresh shoe, no insurance.

A worth is what a hand wins on average, in the seat's original stakes.
"""

from dataclasses import replace
from itertools import combinations_with_replacement
from operator import mul

from firmware_app.games.blackjack import rules
from firmware_app.games.blackjack.dealer_chances import IN_A_DECK, DealerChances, Values, with_card
from firmware_app.games.blackjack.rules import BlackjackSettings, PlayerHand
from firmware_app.games.chances import Estimate, Progress

METHOD = "Every hand is played best for its own cards; splits and long hands are approximated."
ALWAYS_STANDS = 17  # as a hard total. Not trying a card there saves time.
# Over twice the widest gap measured against a slower program that plays split hands together. BASE_ERROR
# is for two split hands that both bust before a blackjack takes only the original bet: that is not counted.
BASE_ERROR, ERROR_BY_DECK = 2e-5, 6e-5


def best_play_edge(settings: BlackjackSettings, decks: int, progress: Progress) -> Estimate:
    worth = 0.0
    for done, (shows, count) in enumerate(IN_A_DECK.items(), 1):
        best_play = BestPlay(settings, DealerChances(shows, decks, settings.blackjack))
        worth += count / IN_A_DECK.total() * best_play.before_the_deal()
        progress(done, len(IN_A_DECK))
    return Estimate(-worth, BASE_ERROR + ERROR_BY_DECK / decks, METHOD, rules.possible_payouts(settings))


class BestPlay:
    """Of one seat against one dealer's card.

    `pair` is the value that a hand was split from, or 0. Such a hand sees its own cards and the other card
    of the pair, but not what the seat's other hands draw.
    """

    def __init__(self, settings: BlackjackSettings, dealer: DealerChances) -> None:
        self._settings = settings
        self._dealer = dealer
        self._best: dict[tuple[Values, int], float] = {}
        self._payouts: dict[tuple[int | bool, ...], list[float]] = {}

    def before_the_deal(self) -> float:
        """The worth of the main bet, over all first two cards. Two unlike cards come in either order."""
        return sum(
            len(set(cards)) * self._dealer.chance_of(cards) * self._worth(cards, pair=0)
            for cards in combinations_with_replacement(sorted(IN_A_DECK), 2)
        )

    def choices(self, cards: Values, pair: int = 0) -> dict[str, float]:
        """The worth of each thing that a hand may do, if it is played best from then on."""
        hand, out = _hand(cards, pair), _out(cards, pair)
        worths = {"stand": self._settled(hand, out)}
        if hand.is_over:
            return worths
        if sum(cards) < ALWAYS_STANDS:
            worths["hit"] = self._hit(cards, pair)
        moves = self._moves(hand, hands_at_seat=2 if pair else 1)
        if "double" in moves:
            worths["double"] = sum(
                chance * self._settled(replace(hand, values=[*cards, value], doubled=True), with_card(out, value))
                for value, chance in self._dealer.next_card(out)
            )
        if "surrender" in moves:
            worths["surrender"] = self._settled(replace(hand, surrendered=True), out)
        if "split" in moves and not pair:  # `_split_hands` decides on a resplit
            worths["split"] = self._split(cards[0])
        return worths

    def _hit(self, cards: Values, pair: int) -> float:
        worth, bust = 0.0, None
        for value, chance in self._dealer.next_card(_out(cards, pair)):
            if sum(cards) + value <= 21:
                worth += chance * self._worth(with_card(cards, value), pair)
            else:
                if bust is None:  # which card busts a hand makes no difference
                    bust = self._settled(_hand(with_card(cards, value), pair), _out(cards, pair))
                worth += chance * bust
        return worth

    def _worth(self, cards: Values, pair: int) -> float:
        if (cards, pair) not in self._best:
            self._best[cards, pair] = max(self.choices(cards, pair).values())
        return self._best[cards, pair]

    def _split(self, pair: int) -> float:
        # Each split hand bears only what it adds to the seat's payout. This is the rest: the original bet,
        # where that is all that a blackjack takes.
        hand = PlayerHand([pair], from_split=True)
        rest = [2 * self._payout([hand], end) - self._payout([hand, hand], end) for end in self._dealer.endings]
        shared: float = sum(map(mul, rest, self._dealer.of_endings((pair, pair))))
        return shared + self._split_hands(pair, hands=2, waiting=2)

    def _split_hands(self, pair: int, hands: int, waiting: int) -> float:
        """The worth of those of the seat's hands that are waiting for a second card."""
        if not waiting:
            return 0.0
        later = self._split_hands(pair, hands, waiting - 1)
        worth = 0.0
        for value, chance in self._dealer.next_card((pair,) * hands):
            cards = with_card((pair,), value)
            best = self._worth(cards, pair) + later
            if "split" in self._moves(_hand(cards, pair), hands):
                best = max(best, self._split_hands(pair, hands + 1, waiting + 1))
            worth += chance * best
        return worth

    def _settled(self, hand: PlayerHand, out: Values) -> float:
        """The worth of a hand that takes no more cards."""
        total = min(22, rules.best_total(hand.values))
        kind = (total, hand.is_blackjack, hand.from_split, hand.doubled, hand.surrendered)
        if kind not in self._payouts:
            self._payouts[kind] = [self._added_by(hand, ending) for ending in self._dealer.endings]
        worth: float = sum(map(mul, self._payouts[kind], self._dealer.of_endings(out)))
        return worth

    def _added_by(self, hand: PlayerHand, ending: Values) -> float:
        """A split hand is paid as if beside a live one: a blackjack may take one stake for both."""
        if not hand.from_split:
            return self._payout([hand], ending)
        other = PlayerHand(hand.values[:1], from_split=True)
        return self._payout([other, hand], ending) - self._payout([other], ending)

    def _payout(self, hands: list[PlayerHand], ending: Values) -> float:
        return float(rules.seat_payout(hands, ending, self._settings))

    def _moves(self, hand: PlayerHand, hands_at_seat: int) -> list[str]:
        return rules.allowed_moves(hand, hands_at_seat, self._dealer.shows, self._settings.blackjack)


def _hand(cards: Values, pair: int) -> PlayerHand:
    values = list(cards)
    if pair:  # the rules know a split ace by its coming first
        values.remove(pair)
        values.insert(0, pair)
    return PlayerHand(values, from_split=bool(pair))


def _out(cards: Values, pair: int) -> Values:
    """The cards that a hand knows to have left the shoe."""
    return with_card(cards, pair) if pair else cards
