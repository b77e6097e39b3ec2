from collections import Counter
from itertools import combinations

import pytest

from firmware_app.games.niu_niu.hands import beats, hand_name, name_by_ranks, poker_hand
from firmware_app.records.events import Shaken
from firmware_app.records.outcomes import ShakeOrdered
from tests.core import no_wires
from tests.games.test_odds import percent, sheet
from tests.support import bench, bets, entries, one_round

NIU_NIU, NIU_8, NIU_2, NO_NIU = "KD QD TD 3S 7H", "KS 4H 6C 3D 5D", "2S 8S JH 9C 3C", "AS AH 2C 4D QH"
ROUND = f"bet 1 equal 100; close; dice 3 4; cards {NIU_8} {NIU_NIU}"  # 7 counts to seat 6, and so to the dealer


def core_niu(steps):
    return no_wires.one_round(steps, table="niu-niu")


def niu(steps):
    return one_round(steps, table="niu-niu")


def test_all_2_598_960_hands_classify_to_the_known_counts():
    ranks = sorted(list(range(1, 14)) * 4)
    counts = Counter()
    for hand, ways in Counter(combinations(ranks, 5)).items():
        counts[name_by_ranks(hand, 10)] += ways
    assert counts == {
        "five-small": 776, "bomb": 608, "five-pictures": 768, "niu-niu": 190_976, "niu-5": 177_408, "no-niu": 870_984,
        **{f"niu-{n}": 171_288 for n in (1, 3, 7, 9)},
        **{f"niu-{n}": 168_072 for n in (2, 4, 6, 8)},
    }  # fmt: skip


@pytest.mark.slow
def test_the_known_house_edges():
    edges = {bet: percent(odds.house_edge) for bet, odds in sheet("niu-niu").bets.items()}
    assert edges == {"equal": "0.8130", "double": "2.7076", "super": "14.0618", "jackpot": "34.1998"}
    for_the_stake = sheet("niu-niu", "niu_niu.losses stake").bets
    assert [percent(for_the_stake[bet].house_edge, 0) for bet in ("double", "super")] == ["-28", "-225"]


def test_five_small_may_need_to_be_under_ten():
    assert [hand_name(["AS", "AH", "2C", "2D", "4S"], most) for most in (10, 9)] == ["five-small", "no-niu"]


@pytest.mark.parametrize(
    ("winner", "loser"),
    [("KH 4H 6C 3D 5D", "QS 4S 6D 3C 5C"), ("KC 4H 6C 3D 5D", "KD 4S 6D 3C 5C"), ("9S 9H 9C 9D AS", "KS KH QS QH JS")],
)
def test_equal_hands_go_to_the_highest_card_by_rank_and_then_suit(winner, loser):
    assert (beats(winner.split(), loser.split(), 10), beats(loser.split(), winner.split(), 10)) == (True, False)


def test_an_ace_is_high_or_low_in_a_straight_but_not_both():
    hands = ["AS 2H 3S 4S 5S", "AS KH QS JS TS", "QS KH AS 2S 3S"]
    assert [poker_hand(hand.split()) for hand in hands] == ["straight", "straight", None]


@pytest.mark.parametrize(
    ("settings", "dice", "order"),
    [
        ("", "1 1", ["2", "5", "dealer"]),  # seat 1 is empty, and is passed over
        ("", "1 2", ["2", "5", "dealer"]),
        ("", "2 2", ["5", "dealer", "2"]),
        ("", "4 4", ["dealer", "2", "5"]),
        ("", "6 6", ["5", "dealer", "2"]),
        ("set niu_niu.count anticlockwise", "1 2", ["5", "dealer", "2"]),
    ],
)
@pytest.mark.parametrize("deal", ["five-at-once", "one-at-a-time"])
@pytest.mark.sample
def test_the_dice_choose_who_is_dealt_first(settings, dice, order, deal):
    hands = [NIU_NIU.split(), NIU_8.split(), NIU_2.split()]
    cards = [card for group in (hands if deal == "five-at-once" else zip(*hands, strict=True)) for card in group]
    round_ = core_niu(
        f"{settings}; set niu_niu.deal {deal}; bet 2 equal 10; bet 5 super 10; dice {dice}; cards {' '.join(cards)}"
    )
    assert round_["result"]["hands"] == dict(zip(order, ["niu-niu", "niu-8", "niu-2"], strict=True))
    assert round_["alarms"] == []


def test_the_position_due_is_lit_and_hands_are_shown_arranged_once_all_are_dealt():
    with bench(table="niu-niu") as table:
        table.do("bet 1 equal 100; bet 1 super 10; close; expect prompt RESERVE 1 SUPER 130; dice 3 4")
        assert table.rig.strip.meaning(24) == "due"
        table.do(f"expect totals DICE 3+4=7; cards {NIU_8}; expect light 1 equal due; expect prompt CARD TO SEAT 1")
        assert {card for hand in table.view.hands for card in hand.cards} == {None}
        table.do("cards 3S KD 7H QD TD; expect totals D NIU-8; expect totals D KS 4H 6C/3D 5D")
        table.do("expect totals 1 3S KD 7H/QD TD; expect prompt PAY 1 SUPER 95")


@pytest.mark.parametrize(("losses", "nets"), [("dealer-multiple", [-10, -30, -100]), ("stake", [-10, -10, -10])])
def test_a_loss_goes_by_the_dealers_hand(losses, nets):
    round_ = niu(
        f"set niu_niu.losses {losses}; bet 1 equal 10; bet 1 double 10; bet 1 super 10; dice 4 4;"
        f"cards {NIU_NIU} {NIU_8}" + "; expect prompt TAKE 1 SUPER 100" * (losses != "stake")
    )
    assert [bet["net"] for bet in round_["bets"]] == [f"{net}.00" for net in nets]


@pytest.mark.parametrize(
    ("hand", "nets"), [(NIU_8, ["9.50", "19.00", "76.00"]), ("2S 8S JH 9C 2D", ["10.00", "10.00", "10.00"])]
)
def test_commission_is_taken_only_from_a_multiple_above_one(hand, nets):
    round_ = core_niu(f"bet 1 equal 10; bet 1 double 10; bet 1 super 10; dice 4 4; cards {NO_NIU} {hand}")
    assert [bet["net"] for bet in round_["bets"]] == nets


@pytest.mark.parametrize(
    ("hand", "at_five", "at_two"),
    [
        ("AC KC QC JC TC", "24996.00", "9998.16"),
        ("9S 9H 9C 9D 5S", "1495.00", "598.00"),
        ("9S 9H 9C 5D 5S", "495.00", "198.00"),
        ("9S 7S 3S KS 5S", "245.00", "98.00"),
        ("9S 8H 7C 6D 5S", "145.00", "58.00"),
        ("9S 9H 9C 6D 5S", "45.00", "18.00"),
        ("9S 9H 6C 6D 5S", "-5.00", "-2.00"),
    ],
)
def test_the_jackpots_prizes(hand, at_five, at_two):
    rounds = [core_niu(f"bet 1 equal 5; bet 1 jackpot {stake}; dice 4 4; cards {NO_NIU} {hand}") for stake in (5, 2)]
    assert [bets(round_)[1, "jackpot"][1] for round_ in rounds] == [at_five, at_two]


def test_a_second_royal_flush_gets_the_reseeded_meter():
    round_ = core_niu(
        "bet 1 equal 5; bet 1 jackpot 5; bet 2 equal 5; bet 2 jackpot 5; dice 4 4;"
        "cards 2S 3H 4C 6D 8H AC KC QC JC TC AD KD QD JD TD"
    )
    assert [bets(round_)[seat, "jackpot"][1] for seat in (2, 1)] == ["24997.00", "24995.00"]


@pytest.mark.parametrize("bet", ["bet 2 jackpot 5", "bet 1 jackpot 3"])
def test_a_jackpot_bet_needs_a_main_bet_and_one_of_its_stakes(bet):
    round_ = core_niu(f"{bet}; {ROUND}")
    assert (list(bets(round_)), round_["alarms"]) == ([(1, "equal")], ["bet-refused"])


def test_one_deck_is_shuffled_every_round():
    rounds = no_wires.play(f"{ROUND} 9D; keep; next; {ROUND}; next; {ROUND.replace('KS', 'KD')}; void", table="niu-niu")
    assert [round_["alarms"] for round_ in rounds] == [["overdraw", "bad-move"], [], ["impossible-card"]]


def test_by_seat_a_hand_is_shown_when_it_is_opened():
    round_ = niu(
        f"set niu_niu.reveal by-seat; {ROUND}; open 1; expect totals 1 NIU-NIU; expect winner none; open dealer"
    )
    assert (bets(round_), round_["alarms"]) == ({(1, "equal"): ("100.00", "100.00")}, [])


@pytest.mark.parametrize(
    "wiring",
    [
        "set dice.driver none",
        "set shaker.driver none",
        "set dice.driver none; set shaker.driver none",
        "unplug dice",
        "unplug shaker",
    ],
)
def test_the_roll_may_come_from_the_keypad_or_a_hand_shaken_cup(wiring):
    assert niu(f"{wiring}; {ROUND}")["result"]["hands"] == {"dealer": "niu-8", "1": "niu-niu"}


def test_a_cocked_die_is_rolled_again(state):
    with bench("", state, "niu-niu") as table:
        table.do(f"bet 1 equal 100; close; misread; expect prompt NO ROLL; dice 3 4; cards {NIU_8} {NIU_NIU}; next")
        assert (table.rounds[0]["alarms"], table.rig.dice.shakes) == (["misread"], 2)
    assert entries(state, ShakeOrdered | Shaken) == [ShakeOrdered(1), Shaken(), ShakeOrdered(2), Shaken()]


def test_dice_that_the_shaker_did_not_move_are_no_roll():
    with bench(table="niu-niu") as table:
        table.do("unplug shaker; close; wait 5")
        assert [alarm.detail for alarm in table.reporter.alarms] == ["the dice did not move"]


def test_the_shaker_waits_for_its_order_to_be_durable_and_a_restart_does_not_repeat_it():
    with bench(table="niu-niu") as table:
        table.do("disk slow 3; close; wait 2")
        assert table.rig.dice.shakes == 0
        table.do("disk ok; wait 0.5")
        assert table.rig.dice.motor_runs
        table.do("power-cut; confirm; wait 10; expect prompt SHAKE WAS CUT SHORT")
        assert (table.rig.dice.shakes, table.rig.dice.motor_runs) == (1, False)


def test_a_mis_keyed_roll_can_be_taken_back():
    round_ = niu(f"set dice.driver none; bet 1 equal 100; dice 1 1; take-back; dice 3 4; cards {NIU_8} {NIU_NIU}")
    assert (round_["result"]["hands"]["1"], round_["alarms"]) == ("niu-niu", [])


@pytest.mark.parametrize("wait", [125, 200, 4000])
def test_tumbling_dice_are_no_roll_however_seldom_they_are_seen(wait):
    assert niu(ROUND.replace("close;", f"close; wait {wait};")) == niu(ROUND)


def test_a_card_before_the_dice_is_an_overdraw():
    round_ = niu(ROUND.replace("close;", "close; cards 9H; discard;"))
    assert (round_["result"], round_["alarms"]) == (niu(ROUND)["result"], ["overdraw"])
