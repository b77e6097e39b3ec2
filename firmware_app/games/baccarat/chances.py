"""The exact chances of every baccarat bet.

Deals that no rule can tell apart are counted together, and one of them goes through the real pay table.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product

from firmware_app.games.baccarat.deal import BaccaratDeal
from firmware_app.games.baccarat.paytable import FIRST_TWO_CARDS_DECIDE, POWER9, PayTable, TwoCards, is_royal_9, other
from firmware_app.games.baccarat.tableau import SIDES, Coup, Side
from firmware_app.games.bets import Offer, Payout, Spot
from firmware_app.games.cards import DECK, RANKS, Card, point_total
from firmware_app.games.chances import GameChances, InsuranceCell, tally

_CARD_WORTH = [Card(rank + "S") for rank in "KA23456789"]

Totals = tuple[int, ...]  # of Player's two cards and of Banker's, and then the next two cards' values
Position = tuple[str, Offer]


def baccarat_chances(pay_table: PayTable, face_down: bool, decks: int) -> GameChances:
    by_totals = [name for name, bet in pay_table.bets.items() if bet.kind != "insurance"]
    by_totals = [name for name in by_totals if name not in FIRST_TWO_CARDS_DECIDE]
    ways: defaultdict[str | Position, list[tuple[Payout, int]]] = defaultdict(list)
    deals = _deals_by_totals(pay_table, decks)
    for totals, count in deals.items():
        offered: set[Position] = set()
        for opened_first in SIDES if face_down else SIDES[:1]:
            deal = _deal(BaccaratDeal(pay_table, face_down), totals, opened_first, offered)
        for bet in by_totals:
            ways[bet].append((deal.payout(Spot(pay_table.first_seat, bet)), count))
        for position in offered:
            ways[position].append((deal.insurance_payout(position[1]), count))
    for bet in pay_table.bets.keys() & FIRST_TWO_CARDS_DECIDE.keys():
        coups = _power9_coups(pay_table, decks) if bet == POWER9 else _coups_by_ranks(decks)
        ways[bet] = [(pay_table.payout(Spot(pay_table.first_seat, bet), coup), count) for coup, count in coups]
    cells = [
        InsuranceCell(*key, Fraction(sum(count for _, count in found), deals.total()), tally(found))
        for key, found in ways.items()
        if not isinstance(key, str)
    ]
    bets = {key: tally(found) for key, found in ways.items() if isinstance(key, str)}
    return GameChances(bets, tuple(sorted(cells, key=lambda cell: cell.position)))


def _deals_by_totals(pay_table: PayTable, decks: int) -> Counter[Totals]:
    """The ordered six-card deals of each kind. A card that is not drawn is no part of the kind."""
    six_cards: Counter[Totals] = Counter()
    values = range(10)
    for player, banker in product(combinations_with_replacement(values, 2), repeat=2):
        left, count = [16 * decks] + [4 * decks] * 9, len(set(player)) * len(set(banker))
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


def _ways(cards: tuple[str, ...], copies: int) -> int:
    """The ordered ways to deal two cards to each hand, of which there are this many copies each."""
    count = len(set(cards[:2])) * (len(set(cards[2:])) or 1)
    for number, card in enumerate(cards):
        count *= max(0, copies - cards[:number].count(card))
    return count


def _coups_by_ranks(decks: int) -> Iterator[tuple[Coup, int]]:
    hands = combinations_with_replacement([Card(rank + "S") for rank in RANKS], 2)
    for player, banker in product(hands, repeat=2):
        yield Coup(player, banker), _ways(player + banker, 4 * decks)


def _power9_coups(pay_table: PayTable, decks: int) -> Iterator[tuple[Coup, int]]:
    """Every hand that can win something, and one that stands for all the rest."""
    hands: list[TwoCards] = list(combinations_with_replacement(sorted(DECK), 2))
    special = [hand for hand in hands if is_royal_9(hand) or hand in pay_table.power9.printed.values()]
    plain = next(hand for hand in hands if hand not in special)
    cards = 52 * decks
    any_second_hand = (cards - 2) * (cards - 3)
    neither = cards * (cards - 1) * any_second_hand
    for hand in special:
        alone = _ways(hand, decks) * any_second_hand
        for rival in special:
            count = _ways(hand + rival, decks)
            yield Coup(hand, rival), count
            alone -= count
            neither -= count
        yield Coup(hand, plain), alone
        yield Coup(plain, hand), alone
        neither -= 2 * alone
    yield Coup(plain, plain), neither
