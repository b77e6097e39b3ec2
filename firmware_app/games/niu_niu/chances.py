"""The exact chances of Niu Niu's bets, with both hands dealt from one deck."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from math import comb, prod

from firmware_app.games.bets import Payout
from firmware_app.games.cards import RANKS, SUITS, Card
from firmware_app.games.chances import GameChances, tally
from firmware_app.games.niu_niu import rules
from firmware_app.games.niu_niu.hands import HANDS, name_by_ranks
from firmware_app.games.niu_niu.rules import JACKPOT, MAIN_BETS, NiuNiuSettings

Ranks = tuple[tuple[int, int], ...]  # each rank, and how many cards of it


def niu_niu_chances(settings: NiuNiuSettings) -> GameChances:
    pairings = _pairings(settings.niu_niu.five_small_total)
    chances = {bet: tally(_payouts(settings, bet, pairings)) for bet in MAIN_BETS}
    chances[JACKPOT] = tally((rules.jackpot_prize(settings.jackpot, cards), ways) for cards, ways in _poker_hands())
    return GameChances(chances)


def _payouts(settings: NiuNiuSettings, bet: str, pairings: Counter[tuple[str, str]]) -> Iterator[tuple[Payout, int]]:
    for (seat, dealer), ways in pairings.items():
        halves_won = 2 if HANDS.index(seat) < HANDS.index(dealer) else 0
        if seat == dealer:  # swapping two equal hands swaps the winner, so the seat wins exactly half of those
            halves_won = 1
        yield rules.winnings(settings, bet, seat), ways * halves_won
        yield rules.loss(settings, bet, dealer), ways * (2 - halves_won)


def _rank_sets() -> Iterator[tuple[tuple[int, ...], Ranks]]:
    for ranks in combinations_with_replacement(range(1, 14), 5):
        if len(set(ranks)) > 1:
            yield ranks, tuple(Counter(ranks).items())


def _pairings(five_small_total: int) -> Counter[tuple[str, str]]:
    """The ways to each pairing of the seat's hand and the dealer's, with no card in both.

    By inclusion and exclusion: over every set of cards, the pairs of hands that both hold it, with the sign
    of its size. Sets with the same ranks count alike.
    """
    holding: defaultdict[Ranks, Counter[str]] = defaultdict(Counter)
    for ranks, counts in _rank_sets():
        name = name_by_ranks(ranks, five_small_total)
        for shared in product(*(range(count + 1) for _, count in counts)):
            cards = tuple((rank, some) for (rank, _), some in zip(counts, shared, strict=True) if some)
            rest = (comb(4 - some, count - some) for (_, count), some in zip(counts, shared, strict=True))
            holding[cards][name] += prod(rest)
    pairings: Counter[tuple[str, str]] = Counter()
    for cards, hands in holding.items():
        sets = prod(comb(4, some) * (-1) ** some for _, some in cards)
        for (seat, ways), (dealer, other_ways) in product(hands.items(), repeat=2):
            pairings[seat, dealer] += sets * ways * other_ways
    return pairings


def _poker_hands() -> Iterator[tuple[list[Card], int]]:
    for ranks, counts in _rank_sets():
        flushes = len(SUITS) if len(counts) == 5 else 0
        yield [Card(RANKS[rank - 1] + "S") for rank in ranks], flushes
        mixed = [Card(RANKS[rank - 1] + SUITS[index % 4]) for index, rank in enumerate(ranks)]
        yield mixed, prod(comb(4, count) for _, count in counts) - flushes
