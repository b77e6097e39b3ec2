"""Niu Niu's settings, and what each bet wins or loses."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from firmware_app.games.bets import LOSE, Prize
from firmware_app.games.cards import Card
from firmware_app.games.money import cents
from firmware_app.games.niu_niu.hands import HANDS, poker_hand
from firmware_app.games.settings import Amount, Odds, Percent, Section, doc, for_bets

MAIN_BETS = ("equal", "double", "super")
JACKPOT = "jackpot"
METER_HANDS = ("royal_flush", "straight_flush")
JACKPOT_HANDS = (*METER_HANDS, "four_of_a_kind", "full_house", "flush", "straight", "three_of_a_kind")

ByHand = Annotated[tuple[Odds, ...], Meta(min_length=len(HANDS), max_length=len(HANDS))]


def _by_hand(figures: str) -> tuple[Decimal, ...]:
    return tuple(map(Decimal, figures.split()))


class Play(Section, frozen=True):
    """How Niu Niu is dealt and lost."""

    deal: Annotated[Literal["five-at-once", "one-at-a-time"], doc("How each position gets its cards.")] = "five-at-once"
    count: Annotated[
        Literal["clockwise", "anticlockwise"], doc("How the dice are counted from the dealer, who is 1.")
    ] = "clockwise"
    reveal: Annotated[
        Literal["when-dealt", "by-seat"], doc("With by-seat, a hand is secret until the dealer keys it open.")
    ] = "when-dealt"
    losses: Annotated[
        Literal["dealer-multiple", "stake"],
        doc("What a losing double or super costs. With stake, both favour the player."),
    ] = "dealer-multiple"
    five_small_total: Annotated[int, Meta(ge=9, le=10), doc("The most that five-small may sum to.")] = 10


class Pays(Section, frozen=True):
    """By hand: five-small, bomb, five-pictures, niu-niu, niu-9 down to niu-1, and no-niu."""

    equal: Annotated[ByHand, doc("What it pays, to 1.")] = _by_hand("1 1 1 1 0.95 0.95 0.95 1 1 1 1 1 1 1")
    double: Annotated[ByHand, doc("Its multiples.")] = _by_hand("6 5 4 3 2 2 2 1 1 1 1 1 1 1")
    super: Annotated[ByHand, doc("Its multiples.")] = _by_hand("13 12 11 10 9 8 7 6 5 4 3 2 1 1")
    commission: Annotated[Percent, doc("The percent taken from a multiple above 1.")] = Decimal(5)


class Jackpot(Section, frozen=True):
    """The jackpot bet, on a seat's cards as a poker hand. A lower stake wins its share of the highest's prize."""

    stakes: Annotated[tuple[Amount, ...], doc("The stakes that it takes.")] = (Decimal(2), Decimal(5))
    seed: Annotated[Amount, doc("The meter starts at this, and is topped up to it.")] = Decimal(25_000)
    percent: Annotated[Percent, doc("What the meter takes of every stake.")] = Decimal(20)
    royal_flush: Annotated[Percent, doc("These two win a percentage of the meter.")] = Decimal(100)
    straight_flush: Percent = Decimal(10)
    four_of_a_kind: Annotated[Amount, doc("The rest win a flat prize.")] = Decimal(1500)
    full_house: Amount = Decimal(500)
    flush: Amount = Decimal(250)
    straight: Amount = Decimal(150)
    three_of_a_kind: Amount = Decimal(50)


class NiuNiuSettings(Section, frozen=True):
    niu_niu: Play = Play()
    pays: Pays = Pays()
    jackpot: Annotated[Jackpot, for_bets("jackpot")] = Jackpot()


def winnings(settings: NiuNiuSettings, bet: str, hand: str) -> Fraction:
    multiple = Fraction(getattr(settings.pays, bet)[HANDS.index(hand)])
    return multiple * (1 - Fraction(settings.pays.commission) / 100) if bet != "equal" and multiple > 1 else multiple


def loss(settings: NiuNiuSettings, bet: str, dealers_hand: str) -> Fraction:
    if bet == "equal" or settings.niu_niu.losses == "stake":
        return LOSE
    return -Fraction(getattr(settings.pays, bet)[HANDS.index(dealers_hand)])


def jackpot_prize(jackpot: Jackpot, cards: Sequence[Card]) -> Prize:
    return prize_for(jackpot, poker_hand(cards))


def prize_for(jackpot: Jackpot, hand: str | None) -> Prize:
    if hand is None or not getattr(jackpot, hand):
        return Prize()
    if hand in METER_HANDS:
        return Prize(meter=JACKPOT, share=Fraction(getattr(jackpot, hand)) / 100)
    return Prize(cents(getattr(jackpot, hand)))
