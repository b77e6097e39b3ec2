"""The exact chances of each position in which baccarat offers insurance.

Deals that no rule can tell apart are counted together, and one of them goes through a real deal.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations_with_replacement, product

from firmware_app.games.baccarat.coup_counter import VALUES, Values, by_value, draws_after
from firmware_app.games.baccarat.deal import BaccaratDeal
from firmware_app.games.baccarat.insurance import other
from firmware_app.games.baccarat.paytable import PayTable
from firmware_app.games.baccarat.tableau import SIDES, Side, winner
from firmware_app.games.bets import Offer, Payout
from firmware_app.games.cards import Card, Shoe, point_total
from firmware_app.games.chances import InsuranceCell, tally

_CARD_WORTH = [Card(rank + "S") for rank in "KA23456789"]

Totals = tuple[int, ...]  # of Player's two cards and of Banker's, and then the third cards' values
Position = tuple[str, Offer]


def insurance_cells(pay_table: PayTable, face_down: bool, shoe: Shoe) -> tuple[InsuranceCell, ...]:
    if pay_table.insurance.is_empty:
        return ()
    ways: defaultdict[Position, list[tuple[Payout, int]]] = defaultdict(list)
    deals = _deals_by_totals(shoe, face_down)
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


def _deals_by_totals(shoe: Shoe, face_down: bool) -> Counter[Totals]:
    """The ordered six-card deals of each kind. A card that is not drawn is no part of the kind."""
    whole = by_value(shoe)
    kinds = {totals: _kinds(*totals, face_down) for totals in product(VALUES, VALUES)}
    deals: Counter[Totals] = Counter()
    for player, banker in product(combinations_with_replacement(VALUES, 2), repeat=2):
        left, count = list(whole), len(set(player)) * len(set(banker))
        for value in player + banker:
            count *= left[value]
            left[value] -= 1
        rest = sum(left)
        for drawn, kind in kinds[sum(player) % 10, sum(banker) % 10].items():
            fifth = left[drawn[0]] if drawn else rest
            sixth = left[drawn[1]] - (drawn[0] == drawn[1]) if len(drawn) == 2 else rest - 1
            deals[kind] += count * fifth * sixth
    return +deals


def _kinds(player: int, banker: int, face_down: bool) -> dict[Values, Totals]:
    """From the two-card totals, each run of third cards' values, with the deal that stands for it."""
    first_alike: dict[tuple[Values, str], Totals] = {}
    kinds = {}
    for drawn, ending in draws_after(player, banker):
        # A sixth card that is dealt face up comes after every offer, so only the winner that it makes matters.
        before_an_offer = drawn if face_down else drawn[:1]
        alike = before_an_offer, winner(ending.player_total, ending.banker_total)
        kinds[drawn] = first_alike.setdefault(alike, (player, banker, *drawn))
    return kinds


def _deal(deal: BaccaratDeal, totals: Totals, opened_first: Side, offered: set[Position]) -> BaccaratDeal:
    """Plays it to its end, and adds each offer on the way to `offered`. Each hand's second card counts nothing."""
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
