import pytest

from tests.core import no_wires
from tests.support import BANKER_NATURAL, PLAYER_NATURAL, bench, bets, one_round, play

PRESENCE_ONLY = "set readers.chips.driver none"


def test_a_second_bet_adds_and_a_lift_before_the_close_is_no_bet():
    round_ = no_wires.one_round(f"bet 1 banker 60; bet 1 banker 40; bet 2 tie 5; lift 2 tie; {BANKER_NATURAL}")
    assert bets(round_) == {(1, "banker"): ("100.00", "95.00")}
    assert round_["alarms"] == []


def test_each_pair_bet_goes_by_its_own_hands_ranks():
    first, second = no_wires.play(
        "bet 1 player-pair 10; bet 1 banker-pair 10; cards 4S TD 4S JD; next;"
        "bet 1 player-pair 10; bet 1 banker-pair 10; cards 2C 3D KC 3H 2D"  # a third card makes no pair
    )
    assert bets(first) == {(1, "player-pair"): ("10.00", "110.00"), (1, "banker-pair"): ("10.00", "-10.00")}
    assert bets(second) == {(1, "player-pair"): ("10.00", "-10.00"), (1, "banker-pair"): ("10.00", "110.00")}


def test_the_pay_table_and_the_rounding_are_settings():
    round_ = no_wires.one_round(
        'set pays.either_pair 5; set table.bets ["banker", "either-pair"]; set pays.banker 0.96;'
        f"set payouts.rounding chip-down; set payouts.smallest_chip 0.25;"
        f"bet 1 banker 7; bet 1 either-pair 10; {BANKER_NATURAL}"
    )
    assert bets(round_) == {(1, "banker"): ("7.00", "6.50"), (1, "either-pair"): ("10.00", "50.00")}


@pytest.mark.parametrize(
    ("steps", "played", "alarms"),
    [
        ("bet 1 banker 5000", ("5000.00", "4750.00"), []),
        ("bet 1 banker 5", ("5.00", "4.75"), []),
        ("bet 1 banker 5000.01", ("5000.00", "4750.00"), ["bet-limit"]),
        ("bet 1 banker 3000; bet 1 banker 3000", ("5000.00", "4750.00"), ["bet-limit"]),
        ("bet 1 banker 4.99", ("4.99", "4.74"), ["bet-limit"]),
        ("bet 1 banker 2; bet 1 banker 3", ("5.00", "4.75"), []),
        ("bet 1 banker 9000; lift 1 banker; bet 1 banker 20", ("20.00", "19.00"), []),
        ("bet 1 banker-pair 501", ("500.00", "5500.00"), ["bet-limit"]),
        ("set limits.bets.banker-pair {min=5, max=50}; bet 1 banker-pair 60", ("50.00", "550.00"), ["bet-limit"]),
    ],
)
def test_limits_are_judged_on_the_total_at_the_close(steps, played, alarms):
    round_ = no_wires.one_round(f"{steps}; close; {BANKER_NATURAL}")
    assert list(bets(round_).values()) == [played]
    assert round_["alarms"] == alarms


@pytest.mark.parametrize("closing", ["close; cards QC", "cards QC"])
@pytest.mark.parametrize(
    ("meddling", "alarms"),
    [
        ("bet 1 banker 500", ["late-bet"]),
        ("bet 2 banker 500", ["late-bet"]),
        ("lift 1 banker", ["bet-lifted"]),
        ("lift 1 banker; bet 1 banker 100", ["bet-lifted"]),
        ("lift 1 banker; bet 1 banker 200", ["bet-lifted", "late-bet"]),
        ("bet 2 tie 5; lift 2 tie", ["late-bet"]),
    ],
)
@pytest.mark.sample
def test_the_stake_at_the_close_stands(closing, meddling, alarms):
    round_ = one_round(f"bet 1 banker 100; {closing}; {meddling}; cards 4S AC 4H")
    assert bets(round_) == {(1, "banker"): ("100.00", "95.00")}
    assert round_["bets"][0]["light"] == "win"
    assert round_["alarms"] == alarms


def test_paying_and_collecting_raise_no_alarm():
    first, second = no_wires.play(
        f"bet 1 banker 100; bet 2 player 50; {BANKER_NATURAL}; lift 2 player; bet 1 banker 95; next;" + PLAYER_NATURAL
    )
    assert bets(first)[1, "banker"] == ("100.00", "95.00")
    assert (first["alarms"], second["alarms"], second["bets"]) == ([], [], [])


def test_chips_left_on_a_spot_are_a_bet_in_the_next_round():
    _, second = play(f"bet 1 player 10; {BANKER_NATURAL}; press B; {PLAYER_NATURAL}")
    assert bets(second) == {(1, "player"): ("10.00", "10.00")}


def test_with_presence_alone_winners_are_lit_and_the_odds_are_shown():
    round_ = one_round(
        f"{PRESENCE_ONLY}; bet 3 banker 100; bet 2 tie 5; close; bet 4 tie 5; lift 2 tie; {BANKER_NATURAL};"
        "expect prompt PAY 3 BANKER 19:20"
    )
    assert round_["bets"] == [
        {"seat": 3, "bet": "banker", "stake": None, "net": None, "light": "win", "checked": None},
        {"seat": 2, "bet": "tie", "stake": None, "net": None, "light": "lose", "checked": None},
    ]
    assert round_["alarms"] == ["late-bet", "bet-lifted"]


@pytest.mark.parametrize("order", ["key-amount 3 banker 7.50; close", "close; key-amount 3 banker 7.50"])
def test_the_dealer_can_key_a_stake_that_no_reader_valued(order):
    round_ = one_round(f"{PRESENCE_ONLY}; bet 3 banker 7.50; {order}; {BANKER_NATURAL}")
    assert (bets(round_), round_["alarms"]) == ({(3, "banker"): ("7.50", "7.12")}, [])


@pytest.mark.parametrize(
    "keying", ["key-amount 1 banker 900", "close; key-amount 1 banker 900", "close; key-amount 2 banker 9"]
)
def test_a_keyed_amount_neither_overrules_a_reader_nor_adds_a_late_bet(keying):
    round_ = no_wires.one_round(f"bet 1 banker 100; {keying}; {BANKER_NATURAL}")
    assert (bets(round_), round_["alarms"]) == ({(1, "banker"): ("100.00", "95.00")}, ["bad-move"])


def test_a_keyed_amount_goes_with_its_chips():
    round_ = one_round(f"{PRESENCE_ONLY}; bet 3 tie 5; key-amount 3 tie 5; lift 3 tie; {BANKER_NATURAL}")
    assert round_["bets"] == []


@pytest.mark.parametrize("so_far", ["", "close", "cards QC 4S", BANKER_NATURAL, "misread"])
def test_a_void_returns_every_stake_and_opens_the_next_round(so_far):
    void, after = no_wires.play(f"bet 1 banker 100; {so_far}; void; bet 2 player 10; {PLAYER_NATURAL}")
    assert (void["round"], void["status"], void["result"]) == (1, "void", None)
    assert void["bets"] == [
        {"seat": 1, "bet": "banker", "stake": "100.00", "net": "0.00", "light": None, "checked": None}
    ]
    assert (after["round"], bets(after), after["alarms"]) == (2, {(2, "player"): ("10.00", "10.00")}, [])


@pytest.mark.parametrize("key", ["next", "accept", "discard", "keep", "no-card", "press 0 1 enter", "press 3"])
def test_a_key_that_is_not_allowed_now_changes_nothing(key):
    round_ = one_round(f"bet 1 banker 100; cards QC 4S; {key}; cards AC 4H")
    assert (bets(round_), round_["alarms"]) == ({(1, "banker"): ("100.00", "95.00")}, ["bad-move"])


def test_an_alarm_sounds_the_buzzer_three_times():
    with bench() as table:
        table.do("close")
        before = table.rig.buzzer.beeps
        table.do("bet 1 tie 5; wait 2")
        assert (table.rig.buzzer.beeps - before, table.rig.buzzer.sounding) == (3, False)
