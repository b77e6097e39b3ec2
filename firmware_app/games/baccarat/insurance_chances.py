"""The exact chances of each position in which baccarat offers insurance.

Deals that no rule can tell apart are counted together, and one of them goes through a real deal.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations_with_replacement, product

from firmware_app.games.baccarat.coup_counter import by_value
from firmware_app.games.baccarat.deal import BaccaratDeal
from firmware_app.games.baccarat.insurance import other
from firmware_app.games.baccarat.paytable import PayTable
from firmware_app.games.baccarat.tableau import SIDES, Side
from firmware_app.games.bets import Offer, Payout
from firmware_app.games.cards import Card, Shoe, point_total
from firmware_app.games.chances import InsuranceCell, tally

_CARD_WORTH = [Card(rank + "S") for rank in "KA23456789"]

Totals = tuple[int, ...]  # of Player's two cards and of Banker's, and then the next two cards' values
Position = tuple[str, Offer]


def insurance_cells(pay_table: PayTable, face_down: bool, shoe: Shoe) -> tuple[InsuranceCell, ...]:
    ways: defaultdict[Position, list[tuple[Payout, int]]] = defaultdict(list)
    deals = _deals_by_totals(pay_table, shoe)
    for totals, count in deals.items():
        offered: set[Position] = set()
        for opened_first in SIDES if face_down else SIDES[:1]:
            deal = _deal(BaccaratDeal(pay_table, face_down), totals, opened_first, offered)
        for position in offered:
            ways[position].append((deal.insurance_payout(position[1]), count))
    cells = [
        InsuranceCell(*position, Fraction(sum(count for _, count in found), deals.total()), tally(found))
        for position, found in ways.items()
    ]
    return tuple(sorted(cells, key=lambda cell: cell.position))


def _deals_by_totals(pay_table: PayTable, shoe: Shoe) -> Counter[Totals]:
    """The ordered six-card deals of each kind. A card that is not drawn is no part of the kind."""
    six_cards: Counter[Totals] = Counter()
    values, whole = range(10), by_value(shoe)
    for player, banker in product(combinations_with_replacement(values, 2), repeat=2):
        left, count = list(whole), len(set(player)) * len(set(banker))
        for value in player + banker:
            count *= left[value]
            left[value] -= 1
        totals = sum(player) % 10, sum(banker) % 10
        for fifth, sixth in product(values, values):
            six_cards[*totals, fifth, sixth] += count * left[fifth] * (left[sixth] - (fifth == sixth))
    deals: Counter[Totals] = Counter()
    drawn: dict[Totals, int] = {}  # the sixth card cannot change how many are drawn
    for kind, count in six_cards.items():
        if kind[:3] not in drawn:
            hands = _deal(BaccaratDeal(pay_table, face_down=False), kind, "player", set()).hands
            drawn[kind[:3]] = sum(len(hand.cards) for hand in hands)
        deals[kind[: drawn[kind[:3]] - 2]] += count
    return +deals


def _deal(deal: BaccaratDeal, totals: Totals, opened_first: Side, offered: set[Position]) -> BaccaratDeal:
    shoe = (_CARD_WORTH[value] for value in (*totals[:2], 0, 0, *totals[2:]))
    cards: dict[str, Card] = {}
    while not deal.finished:
        if deal.unread:
            for place in deal.unread:
                deal.show(place, cards[place])
            offered.update((_position(deal, offer), offer) for offer in deal.offers)
        elif deal.due:
            cards[deal.due] = next(shoe)
            deal.place_card()
        else:
            deal.make(f"open {opened_first}" if len(deal.moves) == 2 else deal.moves[0])
    return deal


def _position(deal: BaccaratDeal, offer: Offer) -> str:
    side: Side = "player" if offer.insures == "player" else "banker"
    hands = {hand.name: [card for card in hand.cards if card] for hand in deal.hands}
    insured, rival = hands[side], hands[other(side)]
    against = f"{other(side)} {point_total(rival)}" if rival else "an unopened hand"
    return f"{side} {len(insured)}-card {point_total(insured)} against {against}"
