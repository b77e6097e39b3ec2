"""The closing sweep on the wires. tests/core has its rules."""

import pytest

from firmware_app.games.bets import Spot
from tests.benchmarks.chips import closing_sweeps, rushed_rounds
from tests.support import ANGEL_EYE, BANKER_NATURAL, bench, bets, one_round

RUSH = "bet 1 banker 1025; bet 2 tie 5; quick lift 1 banker; quick bet 1 banker 25"
RUSH += "; quick bet 2 tie 5; quick bet 3 player 50"
ON_THE_FELT = {(1, "banker"): ("25.00", "23.75"), (2, "tie"): ("10.00", "-10.00"), (3, "player"): ("50.00", "-50.00")}
TABLES = [("baccarat", ""), ("smart-baccarat", ""), ("baccarat", ANGEL_EYE), ("baccarat", "set presence.driver none")]


@pytest.mark.parametrize(("table", "settings"), TABLES)
def test_chips_that_move_just_before_the_key_play_as_they_lie(table, settings):
    round_ = one_round(f"{settings}; {RUSH}; close; {BANKER_NATURAL}", table)
    assert (bets(round_), round_["alarms"]) == (ON_THE_FELT, [])


@pytest.mark.parametrize(("table", "settings"), TABLES)
def test_chips_that_move_just_before_the_first_card_are_confirmed(table, settings):
    steps = f"{settings}; {RUSH}; {BANKER_NATURAL}; expect winner none; expect prompt IF RIGHT PRESS ENTER; confirm"
    round_ = one_round(steps, table)
    assert (bets(round_), round_["alarms"]) == (ON_THE_FELT, ["stake-doubt"])


@pytest.mark.parametrize(
    ("table", "bet", "play", "net"),
    [
        ("dragon-tiger", "dragon", "close; cards KS 2D", "35.00"),
        ("blackjack", "main", "close; cards KS 7D QS; stand; cards KD", "35.00"),
        ("niu-niu", "equal", "dice 3 4; cards KS 4H 6C 3D 5D KD QD TD 3S 7H", None),
        ("roulette", "red", "ball 1", "35.00"),
        ("roulette", "red", "close; press 1 1 enter", "35.00"),
    ],
)
def test_every_game_has_the_sweep(table, bet, play, net):
    round_ = one_round(f"bet 1 {bet} 10; quick bet 1 {bet} 25; {play}", table)
    ((stake, paid),) = bets(round_).values()
    assert (stake, net and paid, round_["alarms"]) == ("35.00", net, [])


def test_a_take_back_under_a_sensor_that_clears_a_moment_later_is_read_in_time():
    with bench() as table:
        for moment in range(12):
            table.do(f"bet 1 banker 100; wait 0.{10 + 2 * moment}; quick lift 1 banker; wait 0.01; close; void")
            assert (table.rounds[-1]["bets"], table.rounds[-1]["alarms"]) == ([], [])


def test_presence_alone_is_given_time_to_report():
    round_ = one_round(f"set readers.chips.driver none; quick bet 1 banker 100; close; {BANKER_NATURAL}")
    assert (bets(round_), round_["alarms"]) == ({(1, "banker"): (None, None)}, [])


def test_a_reading_after_the_grace_is_a_doubt():
    round_ = one_round(
        f"set table.close_grace 0.01; {RUSH}; close; expect task check-stakes; confirm; {BANKER_NATURAL}"
    )
    assert (bets(round_), round_["alarms"]) == (ON_THE_FELT, ["stake-doubt"])


def test_a_slow_disk_does_not_delay_the_sweep():
    round_ = one_round(f"disk slow 8; {RUSH}; close; bet 4 banker 5; {BANKER_NATURAL}; disk ok")
    assert (bets(round_), round_["alarms"]) == (ON_THE_FELT, ["late-bet"])


@pytest.mark.parametrize("events", range(1, 7))
def test_a_power_cut_at_any_point_of_the_sweep_leaves_the_stakes_of_the_felt(events):
    with bench() as table:
        table.do(f"{RUSH}; power-cut-after {events} events; close; power-back; close")
        while table.view.task in ("check-stakes", "check-cards"):
            table.do("confirm")
        table.do(f"{BANKER_NATURAL}; next")
    assert bets(table.rounds[0]) == ON_THE_FELT


def test_chips_that_are_added_while_the_power_is_off_in_mid_sweep_are_a_doubt():
    with bench() as table:
        table.do("bet 1 banker 100; power-cut-after 1 events")
        table.rig.keypad.hold("A", True)
        table.clock.run(0.2)
        table.rig.keypad.hold("A", False)
        table.dealer.put_chips(Spot(1, "banker"), 50000)
        table.do("power-back; expect task check-stakes; expect prompt 1 BANKER WAS 100 NOW; expect alarm stake-doubt")


def test_a_hand_that_passes_over_a_spot_at_the_close_is_no_doubt():
    with bench() as table:
        table.rig.presence.stick(0, True)
        table.rig.loop.later(0.3, lambda: table.rig.presence.stick(0, None))
        table.do(f"close; {BANKER_NATURAL}; next")
    assert (table.rounds[0]["bets"], table.rounds[0]["alarms"]) == ([], [])


def test_chips_for_a_double_that_go_down_just_before_the_card_are_in_time():
    steps = "bet 1 main 100; close; cards 6S 5C 5H; press 2; wait 1; quick bet 1 main 100; cards TD TS 9C"
    round_ = one_round(steps, "blackjack")
    assert (bets(round_), round_["alarms"]) == ({(1, "main"): ("100.00", "200.00")}, [])


@pytest.mark.parametrize(
    ("table", "closed_by"), [("baccarat", "key"), ("roulette", "wheel"), ("baccarat", "first card")]
)
@pytest.mark.slow
def test_rushed_rounds_play_what_lay_on_the_felt(table, closed_by):
    counts = rushed_rounds(table, closed_by, 6)
    assert (counts["wrong"], counts["alarm"], counts["doubt"] > 0) == (0, 0, closed_by == "first card")


def test_a_full_smart_table_is_swept_within_its_limit():
    times, limit = closing_sweeps("smart-baccarat", 5, trials=5)
    assert limit <= max(times) <= 1.3 * limit


@pytest.mark.parametrize(
    "steps",
    [
        "bet 1 main 100; quick bet 1 main 100; cards 5S 9D 6H; press 2; cards TS 8C; confirm",
        "bet 1 main 100; cards 5S 9D 6H; power-cut; press 2; cards TS 8C; confirm",
        "bet 1 main 100; cards 5S 9D 6H; press 2; cards TS; sensor 1 main dead; cards 8C",
    ],
    ids=["a doubt is open", "the cards are unchecked", "the reader dies"],
)
def test_a_double_with_no_chips_is_held_whatever_else_is_wrong(steps):
    with bench(table="blackjack") as table:
        table.do(steps)
        assert table.view.holds == ("stake-short",)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("quick bet 2 main 100; cards TS 9S 9D 2H TH", "confirm"),
        ("cards TS 9S 9D 2H TH; unplug chips", "plug chips"),
        ("cards TS 9S 9D 2H TH; sensor 1 main dead", "sensor 1 main ok"),
    ],
)
def test_an_honest_double_that_busts_and_is_taken_is_not_short(before, after):
    steps = f"bet 1 main 100; bet 2 main 100; {before}; double; cards KS; lift 1 main; {after}; stand; cards 8C"
    round_ = one_round(steps, "blackjack")
    assert (bets(round_)[1, "main"], "stake-short" in round_["alarms"]) == (("100.00", "-200.00"), False)


@pytest.mark.parametrize(
    "steps",
    [
        "{key}; power-cut; close",
        "{key}; close; power-cut",
        "close; power-cut; {key}",
        "{key}; unplug presence; plug presence; close",
        "close; sensor 1 player dead; {key}",
    ],
)
def test_a_stake_that_is_keyed_for_chips_with_no_tags_outlasts_a_fault(steps):
    steps = steps.format(key="key-amount 1 player 100")
    round_ = one_round(f"sensor 1 player covered; {steps}; {BANKER_NATURAL}")
    assert bets(round_) == {(1, "player"): ("100.00", "-100.00")}
    assert not {"bet-lifted", "late-bet", "bad-move"} & set(round_["alarms"])
