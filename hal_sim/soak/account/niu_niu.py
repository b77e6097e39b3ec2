"""Niu Niu, and its jackpot."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import Any

from hal_sim.soak.account.expected_round import ExpectedRound, Keys, in_cents, percent
from hal_sim.soak.account.table_actions import DECK, TableActions, number, pips

NAMES = ["five-small", "bomb", "five-pictures", "niu-niu", *(f"niu-{n}" for n in range(9, 0, -1)), "no-niu"]
MAIN = ("equal", "double", "super")
RARE = ("TS JS QS KS AS", "AH 2H 3H 4H 5H", "7S 7H 7C 7D 2S", "AS AH 2C 2D 4S", "JS JH QC QD QS", "TD JS QS KS AC")


def play(table: TableActions, expected: ExpectedRound) -> dict[str, Any]:
    house = expected.keys["niu_niu"]
    hands = _deal(table, expected)
    ranks = {seat: _rank(cards, house["five_small_total"]) for seat, cards in hands.items()}
    strength = {seat: (-ranks[seat], max(map(DECK.index, cards))) for seat, cards in hands.items()}
    for seat, bet in expected.stakes:
        if bet not in MAIN:
            continue
        ladder = expected.keys["pays"][bet]
        if strength[seat] > strength[0]:
            odds = Fraction(ladder[ranks[seat]])
            if bet != "equal" and odds > 1:
                odds -= odds * percent(expected.keys["pays"]["commission"])
            expected.pay(seat, bet, odds)
        else:
            expected.pay(seat, bet, -1 if bet == "equal" or house["losses"] == "stake" else -Fraction(ladder[ranks[0]]))
    expected.feed_meters("jackpot")
    for seat in reversed(expected.seats_on("jackpot")):
        expected.award(seat, "jackpot", *_prize(expected.keys["jackpot"], hands[seat]))
    return {"hands": {str(seat or "dealer"): NAMES[rank] for seat, rank in ranks.items()}}


def _deal(table: TableActions, expected: ExpectedRound) -> dict[int, list[str]]:
    house, ring = expected.keys["niu_niu"], [0, *expected.seats]
    counted = ring if house["count"] == "clockwise" else [0, *ring[:0:-1]]
    first = ring.index((counted * 12)[sum(table.roll()) - 1])
    hands: dict[int, list[str]] = {
        seat: [] for seat in ring[first:] + ring[:first] if seat in (0, *expected.seats_on(*MAIN))
    }
    wishes = {seat: _wishes(table.chance) for seat in hands}
    by_seat = house["reveal"] == "by-seat"
    for seat in sorted([*hands] * 5, key=[*hands].index) if house["deal"] == "five-at-once" else [*hands] * 5:
        place = f"{f'seat-{seat}' if seat else 'dealer'}-card-{len(hands[seat]) + 1}"
        hands[seat].append(table.draw(place, face_down=by_seat, wish=wishes[seat].pop()))
    for seat in table.chance.sample([*hands], len(hands)) if by_seat else ():
        table.turn(str(seat or "dealer"), hands[seat])
    return hands


def _wishes(chance: Random) -> list[str]:
    """Left to chance, the best hands would hardly ever come."""
    return chance.choice(RARE).split() if chance.random() < 0.08 else [""] * 5


def _rank(cards: list[str], small_total: int) -> int:
    numbers = list(map(number, cards))
    if max(numbers) < 5 and sum(numbers) <= small_total:
        name = "five-small"
    elif max(Counter(numbers).values()) >= 4:  # five, if a supervisor has accepted an impossible card
        name = "bomb"
    elif min(numbers) > 10:
        name = "five-pictures"
    elif any(pips(two) == pips(cards) for two in combinations(cards, 2)):  # so the other three total 0
        name = f"niu-{pips(cards) or 'niu'}"
    else:
        name = "no-niu"
    return NAMES.index(name)


def _prize(given: Keys, cards: list[str]) -> tuple[Fraction | int, str]:
    numbers = sorted(map(number, cards))
    shape = sorted(Counter(numbers).values())
    ace_high = numbers == [1, 10, 11, 12, 13]
    straight = ace_high or numbers == list(range(numbers[0], numbers[0] + 5))
    flush = len({card[1] for card in cards}) == 1
    if straight and flush:
        share = percent(given["royal_flush" if ace_high else "straight_flush"])
        return share, "jackpot" if share else ""
    flat = {
        "four_of_a_kind": shape[-1] >= 4,
        "full_house": shape == [2, 3],
        "flush": flush,
        "straight": straight,
        "three_of_a_kind": 3 in shape,
    }
    return next((in_cents(given[name]) for name, has in flat.items() if has), 0), ""
