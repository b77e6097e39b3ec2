"""The seeded baccarat that every benchmark plays."""

import random
from fractions import Fraction
from typing import NamedTuple

from firmware_app.config.load import load_table
from firmware_app.games.bets import Spot
from firmware_app.games.cards import DECK, points

TABLE = load_table("baccarat")
BETS = {Spot(1, "banker"): 10000, Spot(2, "player"): 5000, Spot(2, "banker-pair"): 1000, Spot(3, "tie"): 500}
ROUNDS_A_SHOE = 60


class Coup(NamedTuple):
    burn: list[str]  # if it is the first of a shoe
    cards: list[str]
    winner: str
    payouts: dict[Spot, Fraction]


def coups(count):
    chance = random.Random(1)
    for number in range(count):
        burn = []
        if number % ROUNDS_A_SHOE == 0:
            shoe = chance.sample(DECK * 8, 52 * 8)
            burn = [shoe.pop() for _ in range(1 + (points(shoe[-1]) or 10))]
        deal, cards = TABLE.game.new_deal(), []
        while place := deal.due:
            cards.append(shoe.pop())
            deal.place_card()
            deal.show(place, cards[-1])
        yield Coup(burn, cards, deal.result()["winner"], {spot: deal.payout(spot) for spot in BETS})
