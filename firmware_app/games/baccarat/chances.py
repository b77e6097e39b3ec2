"""The exact chances of baccarat's bets, from any shoe. Each payout comes from the pay table that settles the bet."""

from collections.abc import Collection, Iterator
from itertools import combinations_with_replacement, compress
from math import perm

from firmware_app.games.baccarat.coup_counter import CoupCounter
from firmware_app.games.baccarat.paytable import PayTable
from firmware_app.games.baccarat.power9 import Power9Prizes, TwoCards, is_royal_9
from firmware_app.games.baccarat.tableau import Coup
from firmware_app.games.cards import DECK, Shoe
from firmware_app.games.chances import Chances, Outcomes, tally


class RowChances:
    """Of the main and side bets."""

    def __init__(self, pay_table: PayTable) -> None:
        self._rows = rows = pay_table.rows
        self._counter = CoupCounter(lambda facts: tuple(each.deciding_row(facts) for each in rows.values()))
        self._outcomes = {bet: Outcomes(map(each.payout, self._counter.coups)) for bet, each in rows.items()}

    def of(self, bets: Collection[str], shoe: Shoe) -> dict[str, Chances]:
        counts = self._counter.count(shoe)
        return {bet: self._outcomes[bet].chances(counts) for bet in bets}

    def rows_never_reached(self, bets: Collection[str], shoe: Shoe) -> dict[str, list[int]]:
        possible = list(compress(self._counter.coups, self._counter.count(shoe)))
        return {bet: self._rows[bet].never_reached(possible) for bet in bets}


def power9_chances(prizes: Power9Prizes, shoe: Shoe) -> Chances:
    first_seat = next(iter(prizes.printed))
    return tally((prizes.prize(first_seat, coup), count) for coup, count in _power9_coups(prizes, shoe))


def _ways(cards: TwoCards, shoe: Shoe) -> int:
    """The ordered ways to deal these two cards to one hand, or these four to both."""
    first_hand, second_hand = cards[:2], cards[2:]
    count = len(set(first_hand)) * max(1, len(set(second_hand)))  # two unlike cards come in either order
    for number, card in enumerate(cards):
        count *= max(0, shoe[card] - cards[:number].count(card))
    return count


def _power9_coups(prizes: Power9Prizes, shoe: Shoe) -> Iterator[tuple[Coup, int]]:
    """Every hand that can win something, and one that stands for all the rest."""
    hands: list[TwoCards] = list(combinations_with_replacement(sorted(DECK), 2))
    special = [hand for hand in hands if is_royal_9(hand) or hand in prizes.printed.values()]
    plain = next(hand for hand in hands if hand not in special)
    any_second_hand, neither = perm(shoe.total() - 2, 2), perm(shoe.total(), 4)
    for hand in special:
        alone = _ways(hand, shoe) * any_second_hand
        for rival in special:
            count = _ways(hand + rival, shoe)
            yield Coup(hand, rival), count
            alone -= count
            neither -= count
        yield Coup(hand, plain), alone
        yield Coup(plain, hand), alone
        neither -= 2 * alone
    yield Coup(plain, plain), neither
