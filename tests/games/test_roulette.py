import random
from collections import Counter

import pytest

from firmware_app.config.load import load_table
from firmware_app.games.bets import Spot
from firmware_app.games.roulette.bias import measure_bias
from tests.games.test_odds import percent, sheet
from tests.support import bench, bets, croupier, one_round, play

GAME = load_table("roulette").game
PAYS = {"straight": 35, "split": 17, "street": 11, "corner": 8, "six-line": 5, "column": 2, "dozen": 2}
WON, LOST = {(1, "straight:17"): ("1.00", "35.00")}, {(1, "straight:17"): ("1.00", "-1.00")}
BET = "bet 1 straight:17 1"


def covers(bet, number):
    """From the bet's name alone, and the rule that the reds are odd in 1-10 and 19-28, and even elsewhere."""
    kind, _, which = bet.partition(":")
    if kind in ("straight", "split", "street", "corner", "six-line"):
        return str(number) in which.split("-")
    red = number % 2 == (number <= 10 or 19 <= number <= 28)
    halves = {"low": number <= 18, "high": number > 18, "odd": number % 2, "even": not number % 2, "red": red}
    named = halves | {"black": not red, f"column:{(number - 1) % 3 + 1}": True, f"dozen:{(number + 11) // 12}": True}
    return number > 0 and named.get(bet, False)


def test_all_157_positions_against_all_37_numbers():
    assert Counter(bet.partition(":")[0] for bet in GAME.bets if ":" in bet) == {
        "straight": 37, "split": 60, "street": 14, "corner": 23, "six-line": 11, "column": 3, "dozen": 3,
    }  # fmt: skip
    assert len(GAME.bets) == 157
    for number in range(37):
        spin = GAME.new_deal()
        spin.make(f"ball {number}")
        for bet in GAME.bets:
            wanted = PAYS.get(bet.partition(":")[0], 1) if covers(bet, number) else -1
            assert spin.payout(Spot(1, bet)) == wanted, (bet, number)


def test_every_inside_position_joins_numbers_that_touch_on_the_felt():
    for bet in GAME.bets:
        kind, _, which = bet.partition(":")
        if kind in ("split", "street", "corner", "six-line"):
            cells = {divmod(int(n) - 1, 3) for n in which.split("-") if n != "0"}
            rows, columns = ({cell[axis] for cell in cells} for axis in (0, 1))
            assert len(cells) == (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1), bet
            assert rows == {0} or not which.startswith("0"), bet


def test_every_position_has_its_own_reader_and_light():
    with bench(table="roulette") as table:
        for index, bet in enumerate(GAME.bets):
            table.dealer.put_chips(Spot(index % 8 + 1, bet), 100 + index)
        table.perform(table.dealer.chips_read())
        table.do("ball 23; next")
    rows = {row["bet"]: row for row in table.rounds[0]["bets"]}
    for index, bet in enumerate(GAME.bets):
        wanted = (index % 8 + 1, f"{(100 + index) / 100:.2f}", "win" if covers(bet, 23) else "lose")
        assert (rows[bet]["seat"], rows[bet]["stake"], rows[bet]["light"]) == wanted


def test_every_kind_has_the_same_edge():
    edges = {kind: percent(odds.house_edge) for kind, odds in sheet("roulette").bets.items()}
    assert edges == dict.fromkeys([*PAYS, "low", "high", "odd", "even", "red", "black"], "2.7027")


def spin(steps):
    return one_round(steps, table="roulette")


def test_colours_share_a_position_and_each_has_its_own_limit():
    round_ = spin("bet 1 red 10; bet 8 red 600; bet 2 red 5; lift 2 red; ball 1; expect prompt PAY WHITE RED 500")
    assert bets(round_) == {(8, "red"): ("500.00", "500.00"), (1, "red"): ("10.00", "10.00")}
    assert round_["alarms"] == ["bet-limit"]


def test_winning_positions_are_lit_and_the_last_numbers_shown():
    rounds = play(
        "bet 1 split:20-17 1; ball 17; expect light 1 corner:16-17-19-20 win; expect light 1 red off; next;"
        "expect light 1 black off; ball 17; ball 5; void; ball 0; expect result 0 GREEN; expect history 0 17 17",
        table="roulette",
    )
    assert [round_["result"] for round_ in rounds] == [{"number": 17}, {"number": 17}, None, {"number": 0}]
    assert [round_["alarms"] for round_ in rounds] == [[]] * 4


@pytest.mark.parametrize(
    "wheel", ["set wheel.driver none", "set wheel.mode basic", "set wheel.model slingshot-2", "unplug wheel"]
)
def test_the_number_may_come_from_any_wheel_or_the_keypad(wheel):
    rounds = play(f"{wheel}; {BET}; ball 17; next; wait 10; {BET}; ball 1", table="roulette")
    assert list(map(bets, rounds)) == [WON, LOST]


def test_with_presence_alone_a_bet_has_no_colour_until_it_is_keyed():
    no_readers = "; ".join(f"set readers.chips{bus}.driver none" for bus in ("", 2, 3, 4))
    round_ = spin(f"{no_readers}; {BET}; bet 2 red 5; close; key-amount 1 straight:17 1; ball 17")
    assert bets(round_) == WON | {(0, "red"): (None, None)}


def test_losing_the_readers_during_a_spin_lifts_no_bet():
    round_ = spin(f"{BET}; close; unplug chips; plug chips; ball 17")
    assert (bets(round_), round_["alarms"]) == (WON, ["device-lost"])


def test_the_bias_test():
    assert measure_bias(Counter(dict.fromkeys(range(36), 5))) is None
    assert measure_bias(Counter(dict.fromkeys(range(37), 5))) == (0, 1)
    # A chi-square of 51 is the 5% point of 36 degrees of freedom.
    uneven = Counter(dict.fromkeys(range(37), 100)) + Counter({0: 50, 1: 5, 2: 5})
    uneven.subtract({3: 50, 4: 5, 5: 5})
    assert measure_bias(uneven) == pytest.approx((51, 0.05), abs=0.001)


@pytest.mark.slow
def test_the_bias_report(state):
    keyed = "set wheel.driver none; set presence.driver none;" + "".join(
        f"set readers.chips{bus}.driver none;" for bus in ("", 2, 3, 4)
    )
    chance = random.Random(1)
    play(keyed + "ball 5; void; ball 6; next", state, "roulette")
    assert croupier("audit", "wheel", "--state", state)[:2] == (0, "1 spins are too few to tell: the test needs 185.\n")
    play(keyed + "".join(f"ball {chance.choice([*range(37), *[7] * 8])}; next;" for _ in range(184)), state, "roulette")
    status_, out, err = croupier("audit", "wheel", "--state", state)
    assert (status_, "Most often: 7 " in out, "inspected" in err) == (1, True, True)
