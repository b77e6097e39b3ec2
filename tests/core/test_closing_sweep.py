"""Which stake plays, by the readings of the closing sweep."""

import pytest

from firmware_app.games.bets import Spot
from firmware_app.records import events
from tests.core.no_wires import RELEASE, CoreBench, one_round
from tests.support import BANKER_NATURAL, bets

CLOSING = "bet 1 banker 100; slow-readers; close"
DEALING = "bet 1 banker 100; slow-readers; cards QC"
REST = "cards 4S AC 4H"
NO_KEYPAD = "set keypad.driver none"


def stakes(round_):
    return {spot: stake for spot, (stake, _) in bets(round_).items()}


def test_no_card_is_asked_for_until_the_sweep_is_over():
    table = CoreBench().do(f"{CLOSING}; expect prompt NO MORE BETS")
    assert table.view.due is None
    table.do("swept; expect prompt CARD TO PLAYER")


@pytest.mark.parametrize(
    ("read", "played"),
    [
        ("1 banker 600", {(1, "banker"): "600.00"}),
        ("1 banker 25", {(1, "banker"): "25.00"}),
        ("1 banker 0", {}),
        ("2 tie 5", {(1, "banker"): "100.00", (2, "tie"): "5.00"}),
    ],
)
def test_a_new_amount_that_is_read_in_time_plays_with_no_alarm(read, played):
    round_ = one_round(f"{CLOSING}; closing-read {read}; swept; {BANKER_NATURAL}")
    assert (stakes(round_), round_["alarms"]) == (played, [])


def test_limits_are_judged_on_the_closing_read_alone():
    assert (
        one_round(f"bet 1 banker 1; slow-readers; close; closing-read 1 banker 6; swept; {BANKER_NATURAL}")["alarms"]
        == []
    )
    round_ = one_round(f"{CLOSING}; closing-read 1 banker 6000; swept; {BANKER_NATURAL}")
    assert (stakes(round_), round_["alarms"]) == ({(1, "banker"): "5000.00"}, ["bet-limit"])


@pytest.mark.parametrize(
    "late",
    [
        f"{DEALING}; closing-read 1 banker 600; swept",
        f"{CLOSING}; closing-read 1 banker 600 late; swept; cards QC",
    ],
    ids=["after the first card", "after the grace"],
)
def test_a_later_reading_is_a_doubt_that_holds_the_result_until_it_is_confirmed(late):
    table = CoreBench().do(f"{late}; expect alarm stake-doubt; {REST}; expect prompt 1 BANKER WAS 100 NOW 600")
    assert table.view.settlement is None
    assert stakes(*table.do("confirm").finish()) == {(1, "banker"): "600.00"}


def test_a_power_cut_ends_the_grace_and_the_sweep_goes_on():
    table = CoreBench().do(f"{CLOSING}; power-cut; closing-read 1 banker 600; swept; expect task check-stakes")
    table.do(f"confirm; expect task check-cards; confirm; {BANKER_NATURAL}")
    assert stakes(*table.finish()) == {(1, "banker"): "600.00"}


def test_a_finished_hand_waits_for_the_sweep():
    table = CoreBench().do(f"{DEALING}; {REST}; expect prompt READING THE BETS")
    assert table.view.settlement is None
    table.do("swept; expect task pay; expect alarm none")


def test_one_enter_takes_every_new_amount_after_the_dealer_has_keyed_those_that_are_wrong():
    reads = "closing-read 1 banker 600; closing-read 2 tie 5; closing-read 3 player 50; swept"
    table = CoreBench().do(f"{DEALING}; {reads}; key-amount 1 banker 150; expect prompt 1 BANKER WAS 100 NOW 150")
    table.do(events.AmountKeyed(next(spot for spot in table.view.doubts if spot.seat == 3), 0), f"confirm; {REST}")
    assert stakes(*table.finish()) == {(1, "banker"): "150.00", (2, "tie"): "5.00"}


@pytest.mark.parametrize(("read", "played"), [("600", "100.00"), ("25", "25.00")])
def test_with_no_keypad_the_smaller_stands(read, played):
    round_ = one_round(f"{NO_KEYPAD}; {DEALING}; closing-read 1 banker {read}; closing-read 2 tie 5; swept; {REST}")
    assert (stakes(round_), round_["alarms"]) == ({(1, "banker"): played}, ["stake-doubt"])


@pytest.mark.parametrize(("then", "alarm"), [("bet 1 banker 5", "late-bet"), ("lift 1 banker", "bet-lifted")])
def test_a_change_after_the_closing_read_is_late_even_while_the_sweep_goes_on(then, alarm):
    round_ = one_round(f"{CLOSING}; closing-read 1 banker 200; {then}; swept; {BANKER_NATURAL}")
    assert (stakes(round_), round_["alarms"]) == ({(1, "banker"): "200.00"}, [alarm])


@pytest.mark.parametrize(
    ("read", "put_right"), [("0", "bet 1 banker 100"), ("600", events.Chips(Spot(1, "banker"), 10000))]
)
def test_chips_that_are_put_right_after_a_doubt_raise_no_further_alarm(read, put_right):
    table = CoreBench().do(
        f"{DEALING}; closing-read 1 banker {read}; swept; key-amount 1 banker 100; confirm", put_right
    )
    assert table.alarms == ["stake-doubt"]
    table.do("bet 1 banker 600; expect alarm late-bet")


def test_a_reader_that_dies_in_the_sweep_leaves_the_bet_for_the_dealer_to_key():
    round_ = one_round(f"{DEALING}; closing-read 1 banker ?; swept; key-amount 1 banker 125; {REST}")
    assert (stakes(round_), round_["alarms"]) == ({(1, "banker"): "125.00"}, [])


@pytest.mark.parametrize(("keyed", "played"), [("", {}), ("key-amount 2 tie 5", {(2, "tie"): "5.00"})])
def test_a_covered_spot_with_no_chip_is_named_and_is_a_bet_only_if_it_is_keyed(keyed, played):
    round_ = one_round(f"slow-readers; close; closing-read 2 tie covered; swept; {keyed}; {BANKER_NATURAL}")
    assert (stakes(round_), round_["alarms"]) == (played, ["stake-doubt"])


def test_no_stake_can_be_keyed_once_the_sleeve_has_gone():
    round_ = one_round(
        f"slow-readers; close; closing-read 2 tie covered; swept; lift 2 tie; key-amount 2 tie 5; {BANKER_NATURAL}"
    )
    assert (stakes(round_), round_["alarms"]) == ({}, ["stake-doubt", "bad-move"])


def test_a_jackpot_stake_is_swept_and_watched_until_it_is_collected_whole():
    niu = "bet 1 equal 5; bet 1 jackpot 2; slow-readers; close; closing-read 1 jackpot 5; swept"
    table = CoreBench(table="niu-niu").do(niu)
    assert list(table.view.stakes.values()) == [500, 500]
    table.do("lift 1 jackpot; expect alarm none; bet 1 jackpot 2; expect alarm late-bet")
    CoreBench(table="niu-niu").do(niu, events.Chips(Spot(1, "jackpot"), 200), "expect alarm bet-lifted")


def test_the_dice_are_shaken_only_after_the_sweep_and_its_seats_are_dealt_to():
    table = CoreBench(table="niu-niu").do("bet 1 equal 5; slow-readers; close; closing-read 3 equal 5")
    assert not table.view.shake
    table.do("swept; expect prompt SHAKING; dice 1 1")
    assert [hand.name for hand in table.view.hands] == ["dealer", "seat 1", "seat 3"]


def test_a_seat_that_is_confirmed_after_the_first_card_is_dealt_to_and_the_cards_are_checked():
    table = CoreBench(table="blackjack").do("bet 2 main 10; slow-readers; cards KS 9D; closing-read 1 main 20; swept")
    table.do("confirm; expect task check-cards")
    assert [(hand.name, hand.cards) for hand in table.view.hands] == [
        ("dealer", ()),
        ("seat 1", ("KS",)),
        ("seat 2", ("9D",)),
    ]


def test_a_card_that_was_missed_keeps_its_place_when_a_seat_is_confirmed():
    table = CoreBench(table="blackjack").do("bet 2 main 10; slow-readers; cards KS; closing-read 1 main 20; swept")
    table.do(events.Blind("a report was damaged"), "cards 5H; confirm; key-card 9D")
    assert [(hand.name, hand.cards) for hand in table.view.hands] == [
        ("dealer", ("5H",)),
        ("seat 1", ("KS",)),
        ("seat 2", ("9D",)),
    ]


def test_a_journal_of_the_first_release_is_replayed_with_no_sweep():
    table = CoreBench().do(events.Started(RELEASE), "confirm; bet 1 banker 100; slow-readers", BANKER_NATURAL)
    assert (table.core.station.sweep, table.view.task) == (None, "pay")


class TestDoublesAndSplits:
    DOUBLE = ("bet 1 main 100; close; cards 6S 5C 5H", events.Key("double"))

    def test_chips_that_are_missing_at_the_result_hold_the_round(self):
        table = CoreBench(table="blackjack").do(*self.DOUBLE, "expect alarm none; cards TD; expect alarm stake-short")
        table.do("cards TS 9C; expect task supervisor; accept")
        assert bets(*table.finish()) == {(1, "main"): ("100.00", "200.00")}

    def test_chips_that_come_before_the_result_release_it(self):
        table = CoreBench(table="blackjack").do(*self.DOUBLE, "cards TD; bet 1 main 100; cards TS 9C; expect task pay")
        assert table.alarms == ["stake-short"]

    def test_too_few_chips_are_short_by_the_difference(self):
        table = CoreBench(table="blackjack").do(*self.DOUBLE, "bet 1 main 75; cards TD")
        assert table.view.latest_alarm.detail == "it lacks 25 for its double or split"

    def test_the_box_is_read_again_before_it_is_named(self):
        table = CoreBench(table="blackjack").do(*self.DOUBLE, "slow-readers; cards TD; bet 1 main 100; swept")
        table.do("cards TS 9C; expect task pay; expect alarm none")

    def test_a_split_hand_that_is_taken_when_it_busts_is_not_short(self):
        table = CoreBench(table="blackjack").do("bet 1 main 100; cards 8S 7D 8C; split; cards 6H KD")
        table.do(
            events.Chips(*table.view.stakes, 10000), "cards KH; stand; cards KS; expect task pay; expect alarm none"
        )

    def test_a_double_that_is_taken_back_calls_for_no_chips(self):
        table = CoreBench(table="blackjack").do(*self.DOUBLE, "take-back; cards TD; cards TS 9C")
        table.do("expect task pay; expect alarm none")

    def test_a_box_that_no_reader_values_is_not_checked(self):
        table = CoreBench(table="blackjack").do(
            "slow-readers; close; closing-read 1 main ?; swept; key-amount 1 main 100"
        )
        table.do("cards 6S 5C 5H", events.Key("double"), "cards TD TS 9C; expect task pay; expect alarm none")
