"""Each preset with as much on its board as play can put there."""

import random
from decimal import Decimal

from msgspec.structs import replace

from firmware_app.board.board_state import board_state
from firmware_app.board.words import board_words
from firmware_app.games.cards import DECK
from firmware_app.table.view import TableView
from tests.support import bench

AMOUNT_KEYS = {"least", "most", "differential", "amount", "stakes", "credit", "win", "bet", "line_bet"}
DONG_TO_THE_DOLLAR = 25_000


def bets(seats, *stakes):
    return "; ".join(f"bet {seat} {stake}" for seat in range(1, seats + 1) for stake in stakes)


def resplits():
    """Seven seats split their sevens and eights into three hands each, and draw. The last has a hand of eight cards."""
    pairs = [f"{rank}{suit}" for rank in "87" for suit in "SHCD"][:7]
    steps = [bets(7, "main 10"), f"cards {' '.join(pairs)} 2D {' '.join(pairs)}"]
    for pair in pairs[:6]:
        low = f"2{pair[1]} 3{pair[1]}"
        steps += [f"split; cards {pair}; split; cards {low} 4{pair[1]} K{pair[1]}"]
        steps += [f"cards A{pair[1]}; stand; cards T{pair[1]}; stand"]
    return "; ".join([*steps, f"split; cards {pairs[6]}; split; cards TS TH TD; stand; cards 2C 3C AS AH AD AC AS"])


POWER9 = bets(6, "power9 5")
LIMITED = "set limits.differential 20000"
NIU_NIU = f"{bets(6, 'super 10', 'jackpot 5')}; dice 4 4"
# For the dealer, and then seats 1 to 6.
NIU_NIU_HITS = "cards JH JC QH QD KC TS JS QS KS AS 5H 6H 7H 8H 9H 2S 2H 2C 2D 9C 3S 3H 3C 4S 4H 5D 7D 9D TD AD"
NIU_NIU_HITS += " 5C 6S 7C 8S 9S"
FOUR_HANDS = f"{bets(7, 'main 10')}; cards {' '.join(['TS'] * 7)} 2D {' '.join(['TH'] * 7)}{'; split; cards TD' * 3}"

# By name: the preset, its settings and the steps.
FULL_TABLES = {
    "baccarat": ("baccarat", LIMITED, "cut-card; cards 2C 3D 2H TS TD 5S; next; cards 2C 3D 2H TS 5D"),
    "baccarat hits": ("baccarat", LIMITED, f"{POWER9}; cards QD 9C 9S QH"),
    "baccarat star": ("baccarat", "", "bet 1 power9 5; cards QH 9C 9C QH"),
    "baccarat unsigned": ("baccarat", "", f"{POWER9}; cards QD 9C 9S QH; next"),
    "baccarat pending": (
        "baccarat",
        "set floor.url postgresql:///floor?host=/nonexistent",
        f"{POWER9}; cards QD 9C 9S QH",
    ),
    "starter": ("starter", LIMITED, "close; cards TC 3D 2H TS TD 3S; confirm"),
    "super6": ("super6", LIMITED, "cards TC 3D 2H TS TD 3S"),
    "smart-baccarat": ("smart-baccarat", LIMITED, "cards TC TD 2H 6S TD"),
    "squeeze": ("squeeze", "", "cards 9C 3D TS QH; open player"),
    "dragon-tiger": ("dragon-tiger", f"{LIMITED}; set pays.pair_includes_identical false", "cards TS TD"),
    "niu-niu open": ("niu-niu", "", ""),
    "niu-niu dealing": ("niu-niu", "", f"{NIU_NIU}; {NIU_NIU_HITS[:-3]}"),
    "niu-niu hits": ("niu-niu", "", f"{NIU_NIU}; {NIU_NIU_HITS}"),
    "niu-niu of nine seats": (
        "niu-niu",
        "set table.seats 9; set table.bets ['equal', 'double', 'super']",
        f"{bets(9, 'super 10')}; dice 4 4; cards {' '.join(random.Random(1).sample(DECK, 50))}",
    ),
    "blackjack open": ("blackjack", "", ""),
    "blackjack insurance": ("blackjack", "", f"{bets(7, 'main 10')}; cards {'AS 9H TD 5C 6C 7C 8C AH ' * 2}"[:-4]),
    "blackjack resplits": ("blackjack", "", resplits()),
    "blackjack four hands": ("blackjack", "set blackjack.most_hands 4", FOUR_HANDS),
    "roulette": ("roulette", "", "ball 36"),
    "slot": ("slot", "", "bill 100; stops 7 10 18 19 29; max-bet"),
    "slot of four reels": ("slot", "", "bill 100; game evening-star; stops 0 12 4 2; max-bet"),
    "slot free spins": ("slot", "", "bill 5; stops 4 24 15 0 0; auto-play; wait 1.5"),
    "slot refusal": ("slot", "", "bill 20; cash-out; ticket last; ticket last"),
    "slot hand pay": ("slot", "", "bill 20; fail no-paper; cash-out; door open"),
}


def full_table(name):
    """What the daemon would feed the board, late in a shoe or after 500 spins. Then the same in dong."""
    preset, settings, steps = FULL_TABLES[name]
    with bench(settings, table=preset) as sim:
        sim.do(steps)
        table_file, view = sim.rig.table_file, sim.view
    if isinstance(view, TableView):
        view = replace(view, shoe=replace(view.shoe, marks=(*history(view), *view.shoe.marks)))
    state, words = board_state(table_file, view), {"words": board_words(table_file)}
    return state | words, times_the_rate(state) | words | {"money": {"currency": "VND", "locale": "vi-VN"}}


def history(view):
    chance = random.Random(1)
    if view.game.roads:
        return chance.choices(["r", "b", "g", "rR", "bB", "gRB"], [8, 8, 2, 1, 1, 1], k=84)
    return [str(chance.randrange(37)) for _ in range(500)] if view.rules.game == "roulette" else []


def times_the_rate(value, key=""):
    if key == "meters":
        return {name: f"{Decimal(level.replace(',', '')) * DONG_TO_THE_DOLLAR:,}" for name, level in value.items()}
    if isinstance(value, dict):
        return {name: times_the_rate(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [times_the_rate(each, key) for each in value]
    is_amount = key in AMOUNT_KEYS and isinstance(value, str) and value.replace(".", "").isdigit()
    return str(Decimal(value) * DONG_TO_THE_DOLLAR) if is_amount else value
