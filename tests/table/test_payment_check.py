"""The readers watch the dealer take and pay."""

from itertools import count

import pytest

from firmware_app.config.inspection import inspect_table
from firmware_app.displays import text
from firmware_app.records.outcomes import Alarm, PaymentsChecked, PutRight
from tests.games.test_odds import sheet
from tests.support import ANGEL_EYE, BANKER_NATURAL, PLAYER_NATURAL, bench, entries, play, script

SMART = "smart-baccarat"
WARN = "set payments.check warn"
ROUND = f"bet 1 banker 100; bet 2 player 500; {BANKER_NATURAL}"


def checked(round_):
    return {f"{bet['seat']} {bet['bet']}": bet["checked"] for bet in round_["bets"]}


def first(steps, table=SMART):
    return play(steps, table=table)[0]


@pytest.mark.parametrize(
    ("moves", "late"),
    [
        ("take 2 power9; bet 2 power9 1", 1),
        ("take 2 power9; bet 2 power9 5", 5),
        ("take 2 power9; bet 2 power9 25", 25),
        ("bet 2 power9 1; take 2 power9 5", 1),
        ("bet 2 power9 25; take 2 power9 5", 25),
    ],
)
def test_late_chips_where_a_jackpot_stake_was_collected_are_returned_whole(moves, late):
    with bench("set payments.check stop") as table:
        table.do(f"bet 2 power9 5; close; {moves}; cards 4D 9C 4S QH")
        due = [(line.act, line.amount) for line in table.dealer.controller.view.payments.lines if line.state == "due"]
        assert due == [("return", late * 100), ("pay", 2500)]
        table.do("settle; next; expect checked 2 power9 right; expect last-alarms late-bet")


@pytest.mark.parametrize(
    ("steps", "finding", "alarms"),
    [
        ("", "right", []),
        ("pay 1 banker 95", "right", []),
        ("pay 1 banker 50; wait 10; pay 1 banker 45", "right", []),
        ("pay 1 banker 100; wait 2; take 1 banker 5; wait 10", "right", []),
        ("pay 1 banker 195; take 1 banker; pay 1 banker 195; wait 10", "right", []),
        ("colour-up 1 banker; pay 1 banker 95; colour-up 1 banker; wait 10", "right", []),
        ("pay 1 banker 95; bet 1 banker 500; wait 10", "right", []),
        ("pay 1 banker 95; lift 1 banker; bet 1 banker 25; wait 10", "right", []),
        ("pay 1 banker 195; wait 2; expect alarm none; wait 1.5; expect alarm wrong-pay", "over", ["wrong-pay"]),
        ("pay 1 banker 195", "over", ["wrong-pay"]),
        ("pay 1 banker 195; lift 1 banker; wait 4; expect alarm wrong-pay", "over", ["wrong-pay"]),
        ("pay 1 banker 195; power-cut; wait 4; expect alarm wrong-pay", "over", ["wrong-pay"]),
        ("pay 1 banker 50; wait 60; expect alarm none; lift 1 banker; expect alarm wrong-pay", "short", ["wrong-pay"]),
        ("pay 1 banker 50; settle; press B", "short", ["wrong-pay"]),
        ("pay 1 banker 195; wait 4; take 1 banker 100", "right", ["wrong-pay"]),
        ("pay 1 banker 50; take 1 banker; pay 1 banker 195", "right", ["wrong-pay"]),
        ("pay 1 banker 195; wait 4; take 1 banker 145; expect prompt 45 SHORT", "short", ["wrong-pay"]),
        ("pay 1 banker 195; wait 4; take 1 banker 195", "over", ["wrong-pay"]),
        ("lift 1 banker; bet 1 banker 100; pay 1 banker 195; wait 4", "over", ["wrong-pay"]),
        ("overlook 1 banker", "unseen", []),
        ("lift 1 banker; bet 1 banker 25; wait 10", "unseen", []),
        ("sensor 1 banker dead; pay 1 banker 195; wait 10", "unseen", ["device-lost"]),
    ],
)
def test_a_winner(steps, finding, alarms):
    round_ = first(f"{WARN}; {ROUND}; {steps}; next")
    assert (checked(round_), round_["alarms"]) == ({"2 player": "right", "1 banker": finding}, alarms)


@pytest.mark.parametrize(
    ("steps", "finding", "alarms"),
    [
        ("wait 60; take 2 player", "right", []),
        ("quick lift 2 player", "right", []),
        ("quick lift 2 player; quick bet 2 player 25; wait 10", "right", []),
        ("bet 2 player 25; take 2 player 525; bet 2 player 25", "right", []),
        ("power-cut; quick lift 2 player; quick bet 2 player 25; wait 10", "right", []),
        ("", "not-collected", ["not-collected"]),
        ("pay 2 player 500; wait 4", "over", ["wrong-pay"]),
        ("pay 2 player 500; take 2 player 500", "not-collected", ["not-collected"]),
    ],
)
def test_a_loser(steps, finding, alarms):
    round_ = first(f"{WARN}; {ROUND}; pay 1 banker 95; {steps}; press B; expect round 2")
    assert (checked(round_)["2 player"], round_["alarms"]) == (finding, alarms)


def test_one_chip_of_a_loser_is_enough():
    round_ = first(f"{WARN}; bet 2 player 100; bet 2 player 25; {BANKER_NATURAL}; take 2 player 100; press B")
    assert checked(round_) == {"2 player": "not-collected"}


def test_each_spot_has_its_own_seconds():
    with bench(table=SMART) as table:
        table.do(f"bet 1 banker 100; bet 2 banker 100; {BANKER_NATURAL}; pay 1 banker 96; wait 2; pay 2 banker 97")
        table.do("wait 1.5; expect checked 1 banker over; expect checked 2 banker unseen; wait 1.7")
        assert [alarm.detail for alarm in table.view.alarms] == ["1 too much", "2 too much"]


@pytest.mark.parametrize(
    ("table", "steps", "findings"),
    [
        ("baccarat", "bet 1 banker 100; cards 7C 7D KH KS; lift 1 banker", {"1 banker": "right"}),
        ("baccarat", f"bet 1 banker 6000; {BANKER_NATURAL}; pay 1 banker 4750", {"1 banker": "right"}),
        ("baccarat", f"bet 1 banker 6000; {BANKER_NATURAL}; pay 1 banker 5700; wait 4", {"1 banker": "over"}),
        ("baccarat", f"bet 1 player 6000; {BANKER_NATURAL}", {"1 player": "right"}),
        ("baccarat", f"bet 1 power9 5; close; lift 1 power9; {BANKER_NATURAL}", {"1 power9": "right"}),
        ("baccarat", "bet 1 power9 5; cards 4D 9C 4S QH", {"1 power9": "unseen"}),
        ("baccarat", "bet 2 power9 5; cards 4D 9C 4S QH", {"2 power9": "right"}),  # a flat prize of 25
        ("baccarat", "bet 2 power9 5; cards 4D 9C 4S QH; take 2 power9; pay 2 power9 20", {"2 power9": "short"}),
        ("baccarat", "bet 2 power9 5; cards 4D 9C 4S QH; pay 2 power9 25", {"2 power9": "over"}),
        ("baccarat", f"set readers.chips.driver none; bet 1 banker 100; {BANKER_NATURAL}", {"1 banker": "unseen"}),
        (
            "baccarat",
            "bet 1 player 100; cards 2C AD 3H 3S; bet 1 player-insurance 25; cards AS 4D",
            {"1 player": "right", "1 player-insurance": "unseen"},
        ),
        ("dragon-tiger", "bet 1 dragon 100; cards 7S 7S", {"1 dragon": "right"}),
        ("niu-niu", "bet 1 super 10; dice 4 4; cards KS 4H 6C 3D 5D AS AH 2C 4D QH", {"1 super": "unseen"}),
        ("blackjack", "bet 1 main 10; cards 8S 7D 8C; split; cards 6H KD AH; stand; cards KS", {"1 main": "right"}),
        (
            "blackjack",
            "bet 1 main 10; cards 8S 7D 8C; split; cards 6H KD AH; stand; cards KS; pay 1 main 10; wait 4",
            {"1 main": "over"},
        ),
        (
            "blackjack",
            "bet 1 main 10; bet 2 main 10; cards AS TH 9D KC TC; pay 1 main 10; lift 1 main; stand; cards 9H",
            {"2 main": "right", "1 main": "short"},
        ),
        (
            "roulette",
            "bet 1 straight:17 5; bet 1 black 10; bet 2 black 10; bet 2 straight:3 1; ball 17; pay 2 black 20; wait 4",
            {"2 straight:3": "unseen", "2 black": "over", "1 straight:17": "unseen", "1 black": "right"},
        ),
    ],
)
def test_every_kind_of_bet(table, steps, findings):
    assert checked(first(f"{WARN}; {steps}; next", table)) == findings


class TestBlackjack:
    SURRENDERED = "bet 1 main 100; cards TS 7D 6H; surrender; take 1 main 50; take-back"

    @pytest.mark.parametrize(
        ("steps", "finding"),
        [
            ("cards 5D TH; pay 1 main 100", "short"),
            ("cards 5D TH; pay 1 main 50; wait 5; pay 1 main 100", "right"),
            ("stand; cards TH", "not-collected"),
            ("stand; cards TH; pay 1 main 50; wait 5; take 1 main", "right"),
        ],
    )
    def test_half_a_stake_that_was_never_put_back(self, steps, finding):
        with bench(WARN, table="blackjack") as table:
            table.do(f"{self.SURRENDERED}; {steps.partition('; pay')[0]}")
            assert table.view.payments.lines[0].state == "due"
        assert checked(first(f"{WARN}; {self.SURRENDERED}; {steps}; press B", "blackjack")) == {"1 main": finding}

    def test_the_prompt_moves_on_from_hand_to_hand(self):
        with bench(WARN, table="blackjack") as table:
            table.do(
                "bet 1 main 100; cards 8S 7D 8H; split; cards TD; stand; cards TC; stand; cards TH; pay 1 main 100"
            )
            assert text.prompt(table.view) == ["PAY 1 HAND b 100"]

    def test_a_surrender_that_was_cleared_whole_is_not_ordered_again(self):
        with bench(WARN, table="blackjack") as table:
            table.do("bet 1 main 100; bet 2 main 50; cards TS TC 7D 6H 9H; surrender; take 1 main; stand; cards TH")
            assert text.prompt(table.view) == ["PAY 2 MAIN 50"]

    def test_a_script_may_take_a_bust_hand_itself(self):
        steps = "bet 1 main 10; cards 8S 7D 8C; split; cards 6H KD; take 1 main 10; cards 3H; double; cards 9S KS"
        round_ = first(f"{WARN}; {steps}; next; expect tray -10.00", "blackjack")
        assert (checked(round_), round_["alarms"]) == ({"1 main": "right"}, [])


def test_nothing_is_checked_unless_the_table_file_says_so():
    round_ = first(f"{ROUND}; pay 1 banker 195; wait 10; expect light 1 banker win; press B", "baccarat")
    assert (checked(round_), round_["alarms"]) == ({"2 player": None, "1 banker": None}, [])


def test_lights_go_out_and_the_prompt_moves_on():
    with bench(table=SMART) as table:
        table.do(f"bet 3 banker 20; {ROUND}; pay 3 banker 19; expect light 3 banker off; expect light 1 banker win")
        assert text.prompt(table.view) == ["PAY 1 BANKER 95", "TAKE THE RED SPOTS"]
        table.do("settle; expect light 2 player off; expect prompt ALL PAID; next")
        assert [bet["light"] for bet in table.rounds[0]["bets"]] == ["win", "lose", "win"]


def test_putting_it_right_clears_the_alarm_and_the_journal_keeps_both(state):
    with bench(table=SMART, state=state) as table:
        table.do(f"{ROUND}; pay 1 banker 195; wait 4; expect light 1 banker disturbed; expect prompt 100 TOO MUCH")
        table.do("take 1 banker 100")
        assert table.view.alarms == ()
        table.do("next; expect round 2")
    alarm, put_right, final = entries(state, Alarm | PutRight | PaymentsChecked)
    assert (alarm.code, alarm.detail, put_right.spot) == ("wrong-pay", "100 too much", alarm.spot)
    assert [(spot.checked, spot.put_right) for spot in final.spots] == [("right", False), ("right", True)]


def test_with_warn_a_mistake_stays_on_the_dealers_screen_while_bets_are_open():
    with bench(WARN, table=SMART) as table:
        table.do(f"{ROUND}; pay 1 banker 95; press B; expect round 2")
        assert [(spot.seat, spot.overpaid) for spot in table.view.last_payments.mistakes] == [(2, 50000)]


class TestStop:
    REFUSED = f"{ROUND}; pay 1 banker 95; press B; expect round 1; expect task pay; expect prompt OR CALL SUPERVISOR"

    @pytest.mark.parametrize(("remedy", "finding"), [("take 2 player", "right"), ("accept", "not-collected")])
    def test_the_next_round_waits_for_the_remedy(self, remedy, finding):
        round_ = first(f"{self.REFUSED}; power-cut; press B; expect round 1; {remedy}; press B; expect round 2")
        assert (checked(round_)["2 player"], round_["alarms"]) == (finding, ["not-collected"])

    def test_accepting_one_mistake_does_not_accept_the_next(self):
        first(f"{ROUND}; pay 1 banker 195; wait 4; accept; press B; expect round 1; accept; press B; expect round 2")

    def test_an_accepted_overpay_stays_accepted_while_the_player_picks_it_up(self):
        first(f"{ROUND}; pay 1 banker 195; wait 4; accept; bet 1 banker 5; next; expect round 2")

    @pytest.mark.parametrize("shoe", ["", ANGEL_EYE])
    def test_a_shoe_that_deals_on_is_queued(self, shoe):
        key = "" if shoe else "press B"
        steps = f"bet 1 banker 100; {BANKER_NATURAL}; pay 1 banker 195; lift 1 banker; bet 3 player 10; {key}"
        rounds = play(
            f"{shoe}; {steps}; {PLAYER_NATURAL}; wait 60; expect round 1; accept; expect round 2", table=SMART
        )
        assert [(each["result"]["winner"], each["bets"][0]["net"]) for each in rounds] == [
            ("banker", "95.00"),
            ("player", "10.00"),
        ]

    @pytest.mark.parametrize(
        ("mistake", "remedy", "stakes"),
        [
            ("pay 1 banker 95", "take 2 player", ["195.00"]),
            ("take 2 player; pay 1 banker 195; wait 4", "take 1 banker 100", ["195.00"]),
        ],
    )
    def test_chips_that_are_taken_to_put_it_right_do_not_play_in_the_queued_round(self, mistake, remedy, stakes):
        _, second = play(f"{ROUND}; {mistake}; press B; cards QC 4S; {remedy}; cards AC 4H", table=SMART)
        assert ([bet["stake"] for bet in second["bets"]], second["alarms"]) == (stakes, [])

    def test_a_void_takes_back_what_a_loser_was_paid(self):
        steps = "pay 2 player 50; wait 4; console void a test; expect prompt TAKE BACK 2 PLAYER 50"
        first(f"{ROUND}; {steps}; next; expect tray 0.00")

    def test_a_void_takes_back_what_was_really_paid(self):
        with bench(table=SMART) as table:
            table.do(f"{ROUND}; pay 1 banker 99; wait 4; console void a test; expect prompt TAKE BACK 1 BANKER 99")
            table.do("next; expect round 2; expect tray 0.00")


PAY_OUTS = {
    SMART: (f"bet 1 banker 100; bet 2 player 500; bet 3 banker-pair 10; bet 4 power9 5; {BANKER_NATURAL}", 300),
    "blackjack": (
        "bet 1 main 10; bet 2 main 20; bet 2 pairs 5; cards 8S TC 7D 8C 9C; split; cards AH; stand; cards TH; stand; "
        "stand; cards KS",
        -35,
    ),
    "roulette": ("bet 1 black 10; bet 2 black 20; bet 2 red 5; bet 3 low 7; ball 17", -32),
}


@pytest.mark.parametrize("preset", PAY_OUTS)
@pytest.mark.slow
def test_with_the_power_cut_after_every_event_no_line_is_lost_or_ordered_twice(preset):
    """This dealer remembers nothing, and does whichever line the table lists first."""
    steps, house_wins = PAY_OUTS[preset]
    for cut_after in count(1):
        with bench("set payments.check stop", table=preset) as table:
            table.do(steps)
            owed, done = [line.key for line in table.view.payments.lines], []
            table.do(f"power-cut-after {cut_after} events")
            while due := [line for line in table.view.payments.lines if line.state == "due"]:
                spot = due[0].spot
                for line in (line for line in due if line.spot == spot):
                    assert line.key not in done
                    done.append(line.key)
                    table.dealer.paying.do(line)
                table.do("wait 3")
            table.do("press B; wait 3")
            was_cut = table.cut_to_come is None
            table.do("power-back; expect round 2")
            assert (done, table.rig.tray.count(), table.view.counters.alarms) == (owed, 100 * house_wins, {})
        if not was_cut:
            break
    assert cut_after > len({key[1] for key in owed})


@pytest.mark.parametrize(
    ("preset", "settings", "chips", "warned"),
    [
        (SMART, "", "", []),
        (SMART, "", "E004000000000001,25\nE004000000000002,100\n", ["25 on banker can come to 23.75"]),
        (SMART, "set payouts.smallest_chip 1", "", ["5 on banker can come to 4.75"]),
        (SMART, "set payouts.smallest_chip 1; set payouts.rounding chip-down", "", []),
        (SMART, "set readers {}", "", ["the table has no chip readers"]),
        ("blackjack", WARN, "", ["5 on main can come to"]),
        ("blackjack", "", "", []),
    ],
)
@pytest.mark.slow
def test_check_warns_of_payouts_that_no_chips_can_make_up(preset, settings, chips, warned, tmp_path):
    (tmp_path / "chips.csv").write_text(chips)
    inspection = inspect_table(script(settings, preset).table_file, tmp_path if chips else None, sheet(preset))
    found = [warning.removeprefix("payments.check: ") for warning in inspection.warnings if "payments." in warning]
    assert len(found) == len(warned)
    assert all(map(str.startswith, found, warned))


@pytest.mark.parametrize(
    ("moves", "due"),
    [
        ("bet 1 main 5; cards KD; take 1 main 10", [("return", 500), ("pay", 1000)]),
        ("bet 1 main 25; cards KD; take 1 main 10", [("return", 2500), ("pay", 1000)]),
        ("cards KD; take 1 main 10; bet 1 main 25", [("return", 2500), ("pay", 1000)]),
        ("bet 1 main 25; cards KD", [("return", 2500), ("take", 1000), ("pay", 1000)]),
        ("bet 1 main 25; cards KD; take 1 main 25", [("take", 1000), ("pay", 1000)]),
        ("cards KD; take 1 main 10; bet 1 main 10", [("take", 1000), ("pay", 1000)]),
    ],
)
def test_late_chips_on_a_split_box_are_told_from_a_bust_hand_that_was_taken(moves, due):
    with bench("set payments.check stop", table="blackjack") as table:
        table.do(f"bet 1 main 10; cards 8S 7D 8C; split; cards 6H; {moves}; cards AH; stand; cards KS")
        assert [(line.act, line.amount) for line in table.view.payments.lines if line.state == "due"] == due


def test_a_split_box_with_late_chips_and_a_bust_hand_can_be_paid_rightly():
    steps = "bet 1 main 10; cards 8S 7D 8C; split; cards 6H; bet 1 main 5; cards KD; settle; cards AH; stand; cards KS"
    round_ = first(f"{WARN}; {steps}; settle; next; expect tray 0.00", "blackjack")
    assert (checked(round_), round_["alarms"]) == ({"1 main": "right"}, ["late-bet"])
