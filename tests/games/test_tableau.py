from collections import Counter
from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_app.games.baccarat import Baccarat
from firmware_app.games.baccarat.settings import BaccaratSettings
from firmware_app.games.cards import DECK, point_total

GAME = Baccarat(BaccaratSettings(), seats=(1,))


def deal(cards):
    """Deal through the product's own machine, taking cards only as it asks for them."""
    coup, shoe = GAME.new_deal(), iter(cards)
    while not coup.finished:
        place = coup.due
        coup.place_card()
        coup.show(place, next(shoe))
    return coup.result()


@cache
def outcome(player, banker, fifth, sixth):
    result = deal("KA23456789"[value] + "S" for value in (player, banker, 0, 0, fifth, sixth))
    return result["winner"], point_total(result["banker"]), len(result["banker"])


@pytest.mark.slow
def test_every_six_card_deal_of_eight_decks_gives_the_known_counts():
    by_totals = Counter()
    for first_four in product(range(10), repeat=4):
        left, ways = [128] + [32] * 9, 1
        for value in first_four:
            ways *= left[value]
            left[value] -= 1
        player, banker = (first_four[0] + first_four[2]) % 10, (first_four[1] + first_four[3]) % 10
        for fifth, sixth in product(range(10), repeat=2):
            by_totals[player, banker, fifth, sixth] += ways * left[fifth] * (left[sixth] - (fifth == sixth))
    winners, sixes = Counter(), Counter()
    for totals, ways in by_totals.items():
        winner, banker_total, banker_cards = outcome(*totals)
        winners[winner] += ways
        if (winner, banker_total) == ("banker", 6):
            sixes[banker_cards] += ways
    assert winners.total() == 4_998_398_275_503_360
    assert winners == {"banker": 2_292_252_566_437_888, "player": 2_230_518_282_592_256, "tie": 475_627_426_473_216}
    assert sixes == {2: 186_173_936_904_192, 3: 83_058_367_551_488}


@given(st.lists(st.sampled_from(DECK), min_size=6, max_size=6))
def test_only_the_two_card_totals_and_the_third_cards_values_decide_a_coup(cards):
    result = deal(cards)
    totals = (point_total(cards[0:4:2]), point_total(cards[1:4:2]), point_total(cards[4:5]), point_total(cards[5:]))
    assert (result["winner"], point_total(result["banker"]), len(result["banker"])) == outcome(*totals)


def test_the_deal_goes_player_banker_player_banker():
    assert deal(["2C", "3C", "2D", "KD", "AS", "4S"]) == {
        "winner": "banker",
        "player": ["2C", "2D", "AS"],
        "banker": ["3C", "KD", "4S"],
    }
