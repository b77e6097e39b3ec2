"""What five cards are, as a Niu Niu hand and as a poker hand."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations

from firmware_app.games.cards import Card, point_total, rank, strength

# Highest first, as the pay tables list them.
HANDS = ("five-small", "bomb", "five-pictures", "niu-niu", *(f"niu-{n}" for n in range(9, 0, -1)), "no-niu")


def hand_name(cards: Sequence[Card], five_small_total: int) -> str:
    return name_by_ranks(tuple(sorted(map(rank, cards))), five_small_total)


@cache
def name_by_ranks(ranks: tuple[int, ...], five_small_total: int) -> str:
    if max(ranks) <= 4 and sum(ranks) <= five_small_total:
        return "five-small"
    if max(Counter(ranks).values()) >= 4:
        return "bomb"
    if min(ranks) > 10:
        return "five-pictures"
    values = [min(number, 10) for number in ranks]
    if all(sum(three) % 10 for three in combinations(values, 3)):
        return "no-niu"
    return f"niu-{sum(values) % 10 or 'niu'}"  # whichever three make a ten, the other two make the same


def beats(seat: Sequence[Card], dealer: Sequence[Card], five_small_total: int) -> bool:
    """Equal hands go to the highest single card, so one deck gives no tie."""
    seats, dealers = hand_name(seat, five_small_total), hand_name(dealer, five_small_total)
    if seats != dealers:
        return HANDS.index(seats) < HANDS.index(dealers)
    return max(map(strength, seat)) > max(map(strength, dealer))


def arrange(cards: Sequence[Card]) -> tuple[list[Card], list[Card]]:
    """The three cards that total 0 and the other two, or else all five and none."""
    for chosen in combinations(range(len(cards)), 3):
        if point_total(cards[index] for index in chosen) == 0:
            return [cards[index] for index in chosen], [card for i, card in enumerate(cards) if i not in chosen]
    return list(cards), []


def poker_hand(cards: Sequence[Card]) -> str | None:
    """Its name among the jackpot's prizes. An ace is high or low in a straight."""
    ranks = sorted(map(rank, cards))
    counts = sorted(Counter(ranks).values(), reverse=True)
    ace_high = ranks == [1, 10, 11, 12, 13]
    straight = counts[0] == 1 and (ace_high or ranks[-1] - ranks[0] == 4)
    flush = len({card[1] for card in cards}) == 1
    best_first = {
        "royal_flush": flush and ace_high,
        "straight_flush": flush and straight,
        "four_of_a_kind": counts[0] >= 4,
        "full_house": counts == [3, 2],
        "flush": flush,
        "straight": straight,
        "three_of_a_kind": counts[0] == 3,
    }
    return next((name for name, holds in best_first.items() if holds), None)
