"""How a roulette table follows what its wheel reports."""

import pytest

from tests.games.test_roulette import BET, LOST, WON, spin
from tests.support import bench, bets, play


def status(*lines):
    """Each line is the state, the count, the number and the flags."""
    return (
        "wire wheel "
        + "".join(f"*X;{line.replace(' ', ';').replace('_', ' ')};170;0\r\n" for line in lines).encode().hex()
    )


CLOSED = status("2 002 31 0", "3 002 31 0", "4 002 31 0")


def test_bets_stay_open_while_the_ball_runs():
    round_ = spin(f"{status('3 002 31 0')}; {BET}; {status('4 002 31 0')}; bet 2 black 9; {status('5 002 17 0')}")
    assert (bets(round_), round_["alarms"]) == (WON, ["late-bet"])


def test_the_wheel_runs_the_rounds_and_a_repeated_status_is_one_result():
    rounds = play(
        f"{BET}; {CLOSED}; {status('5 002 17 0', '5 002 17 0')}; wait 3; power-cut; wait 30; expect round 2; power-cut;"
        + status("2 003 17 0", "3 003 17 0", "4 003 17 0", "5 003 17 0", "2 004 17 0")
        + "; expect round 3; next; expect alarm none",
        table="roulette",
    )
    assert list(map(bets, rounds)) == [WON, WON]


def test_a_wheel_that_shows_an_old_number_at_the_start_settles_nothing():
    assert play(f"{BET}; unplug wheel; {status('5 009 17 0')}; plug wheel; wait 5", table="roulette") == []


def test_a_number_that_came_while_the_wheel_was_unplugged_is_taken_on_its_return():
    with bench(table="roulette") as table:
        table.do(f"{BET}; {CLOSED}; unplug wheel; {status('5 002 17 0')}; plug wheel; expect net 1 straight:17 35")


def test_a_number_that_was_missed_is_keyed_and_not_taken_from_the_next_spin():
    first, second = play(
        f"{BET}; {CLOSED}; unplug wheel; {status('2 003 17 0')}; plug wheel; {status('4 003 17 0', '5 003 _1 0')};"
        "expect prompt KEY THE NUMBER; press 1 1 7 enter; press B",
        table="roulette",
    )
    assert (bets(first), first["alarms"], bets(second)) == (WON, ["device-lost", "misread"], LOST)


def test_a_number_that_the_dealer_keyed_is_not_settled_again_when_the_wheel_gives_it_late():
    assert len(play(f"{CLOSED}; press 1 1 7 enter B; {BET}; {status('5 002 17 0')}; wait 2", table="roulette")) == 1


def test_a_wheel_that_changes_its_number_holds_the_round():
    round_ = spin(f"{BET}; {CLOSED}; {status('5 002 17 0', '5 002 11 0')}; expect prompt CALL SUPERVISOR; void")
    assert round_["alarms"] == ["result-mismatch"]


@pytest.mark.parametrize(
    ("model", "lines", "alarm"),
    [
        ("mercury-360", ["5 002 00 0"], "device-fault"),
        ("mercury-360", ["5 002 37 0"], "device-fault"),
        ("mercury-360", ["5 002 __ 0"], "misread"),
        ("mercury-360", ["4 002 31 4", "5 002 _3 4"], "device-fault"),
        ("mercury-360", ["5 002 _3 2"], "device-fault"),
        ("slingshot-2", ["7 002 31 0"], "misread"),
    ],
)
def test_a_number_that_cannot_be_trusted_is_keyed(model, lines, alarm):
    round_ = spin(f"set wheel.model {model}; {BET}; {CLOSED}; {status(*lines)}; expect winner none; press 1 1 7 enter")
    assert (bets(round_), round_["alarms"][0]) == (WON, alarm)


def test_the_misread_step_is_followed_by_the_dealers_entry():
    round_ = spin(f"{BET}; misread; ball 17")
    assert (bets(round_), round_["alarms"]) == (WON, ["misread"])


@pytest.mark.parametrize(
    ("model", "flagged", "status_", "resets"),
    [
        ("mercury-360", status("4 002 31 1"), "settled", 0),
        ("mercury-360", status("4 002 31 2", "3 002 31 0", "4 002 31 0", "7 002 31 0"), "settled", 0),
        ("mercury-360", status("4 002 31 8"), "void", 0),
        ("slingshot-2", status("4 002 31 8"), "settled", 0),
        ("slingshot-2", status("4 002 31 1") + "; wait 4", "settled", 0),
        ("slingshot-2", status("4 002 31 1") + "; wait 6", "void", 0),
        ("slingshot-2", status("4 002 31 2") + "; wait 2", "void", 1),
    ],
)
def test_each_models_flags(model, flagged, status_, resets):
    with bench(f"set wheel.model {model}", table="roulette") as table:
        table.do(f"{BET}; {CLOSED}; {flagged}; {status('5 002 17 0')}; next; ball 3; next")
        assert [(round_["status"], round_["alarms"]) for round_ in table.rounds] == [
            (status_, ["device-fault"]),
            ("settled", []),
        ]
        assert table.rig.wheel.resets == resets


def test_a_quiet_wheel_is_polled_and_a_silent_one_is_lost():
    with bench(table="roulette") as table:
        table.rig.wheel.streams = False
        table.do(f"wait 10; {BET}; ball 17; expect net 1 straight:17 35; expect alarm none")
        table.rig.wheel.cable.on_bytes = lambda command: None
        table.do("wait 4")
        assert table.view.lost == ("wheel",)
        table.rig.wheel.streams = True
        table.do("wait 1")
        assert table.view.lost == ()


@pytest.mark.parametrize("count", ["002", "003"])
def test_a_spin_that_must_be_made_again_settles_its_round_once(count):
    again = status("4 002 31 2", "5 002 _4 2", f"2 {count} 31 0", f"4 {count} 31 0", f"5 {count} 17 0")
    round_ = spin(f"{BET}; {CLOSED}; {again}; next")
    assert (bets(round_), round_["alarms"]) == (WON, ["device-fault"])


def test_a_basic_wheels_repeat_across_a_restart_is_no_second_result():
    said = f"wire wheel {b'*W 17'.hex()} 0d 0a"
    assert len(play(f"set wheel.mode basic; {said}; next; power-cut; {said}", table="roulette")) == 1


@pytest.mark.parametrize("restart", ["", "power-cut", "unplug wheel; wait 2; plug wheel; wait 3"])
def test_a_round_that_the_dealer_closed_never_takes_the_last_spins_number(restart):
    def status(line):
        return f"wire wheel {f'*X;{line};0;172;0{chr(13)}'.encode().hex(' ')}"

    relapse = f"{status('1;001;17')}; {status('5;001;17')}"
    rounds = play(f"ball 17; next; bet 1 red 5; close; {restart}; {relapse}; wait 2; ball 1", table="roulette")
    assert [round_["result"]["number"] for round_ in rounds] == [17, 1]


def test_a_script_goes_on_from_bets_that_the_last_one_closed(state):
    play("ball 17; next; bet 1 red 5; close", state, "roulette")
    assert [round_["result"]["number"] for round_ in play("ball 1", state, "roulette")] == [1]


class TestAKeyedNumber:
    KEYED = f"set wheel.driver none; auto-confirm off; {BET}; close; press 1 1 enter"

    def test_it_is_shown_and_confirmed_and_may_be_keyed_again(self):
        steps = "expect winner none; expect prompt NUMBER 1; power-cut; press 1 1 7 enter; expect prompt NUMBER 17"
        round_ = spin(f"{self.KEYED}; {steps}; expect winner none; confirm")
        assert (bets(round_), round_["alarms"]) == (WON, [])

    def test_once_it_is_confirmed_it_stands(self):
        round_ = spin(f"{self.KEYED}; confirm; press 1 1 7 enter")
        assert (bets(round_), round_["alarms"]) == (LOST, ["bad-move"])

    def test_the_ball_step_confirms_its_own(self):
        assert bets(spin(f"set wheel.driver none; auto-confirm off; {BET}; ball 17")) == WON

    def test_the_wheel_confirms_it_or_holds_it(self):
        keyed = f"auto-confirm off; {BET}; {CLOSED}; press 1 1 7 enter"
        assert bets(spin(f"{keyed}; {status('5 002 17 0')}")) == WON
        play(f"{keyed}; {status('5 002 11 0')}; confirm; expect task supervisor", table="roulette")

    def test_a_wheel_that_contradicts_it_after_the_round_raises_an_alarm_and_settles_nothing(self):
        steps = f"{CLOSED}; press 1 1 7 enter B; {BET}; {status('5 002 11 0')}; expect alarm result-mismatch"
        assert len(play(f"{steps}; expect task bets", table="roulette")) == 1

    def test_the_wheels_late_word_under_another_count_settles_no_second_round(self):
        late = f"{CLOSED}; {status('5 003 17 0')}; expect prompt KEY THE NUMBER; press 1 1 7 enter B; wait 5"
        steps = f"set wheel.model slingshot-2; {BET}; {late}; expect task bets; expect alarm none"
        assert len(play(steps, table="roulette")) == 1


@pytest.mark.parametrize("model", ["mercury-360", "slingshot-2"])
@pytest.mark.parametrize("mishap", ["sensor-fault", "stops"])
@pytest.mark.sample
def test_a_spin_that_ends_with_no_number_asks_for_it(model, mishap):
    steps = f"{BET}; wheel {mishap}; expect alarm misread; expect prompt KEY THE NUMBER; ball 17; next; {BET}; ball 1"
    assert list(map(bets, play(f"set wheel.model {model}; {steps}", table="roulette"))) == [WON, LOST]


@pytest.mark.parametrize("blind", ["unplug wheel; {}; plug wheel", "power-cut-after 1 ms; wait 0.1; {}; power-back"])
def test_a_ball_that_lands_unseen_while_bets_are_open_is_keyed_and_its_bets_stand(blind):
    landed = blind.format(status("5 002 17 0"))
    steps = f"{status('3 002 31 0')}; {BET}; {landed}; wait 2; expect alarm misread; expect prompt KEY THE NUMBER"
    assert bets(spin(f"{steps}; ball 17")) == WON


@pytest.mark.parametrize("heard", ["*N *S", "*S unplug *S"])
def test_in_basic_mode_too_a_spin_with_no_number_asks_for_it(heard):
    steps = [
        f"wire wheel {word.encode().hex()} 0d" if "*" in word else "unplug wheel; plug wheel" for word in heard.split()
    ]
    play(
        f"set wheel.mode basic; {BET}; {';'.join(steps)}; expect alarm misread; expect prompt KEY THE NUMBER",
        table="roulette",
    )


class TestASpinIsUsedOnce:
    ASKS = "expect alarm misread; expect prompt KEY THE NUMBER"
    QUIET = "wait 2; expect task bets; expect alarm none"

    @pytest.mark.parametrize(
        ("model", "failure"),
        [("mercury-360", status("4 002 31 4")), ("slingshot-2", status("6 002 31 0", "2 002 31 0"))],
    )
    def test_a_respin_whose_number_is_keyed_waits_for_a_supervisor_in_the_next_round(self, model, failure):
        respin = status("3 002 31 0", "4 002 31 0", "5 002 17 0")
        keyed = "press 1 1 7 enter; confirm; press B; wait 40; expect round 2; confirm; expect task supervisor"
        steps = f"{BET}; {CLOSED}; {failure}; {respin}; {self.ASKS}; {keyed}; expect alarm misread"
        assert bets(spin(f"set wheel.model {model}; auto-confirm off; {steps}")) == WON

    @pytest.mark.parametrize("ending", ["press 1 1 7 enter B", "press 1 1 7 enter; next", "void"])
    def test_a_spin_that_goes_on_after_its_round_settles_no_other(self, ending):
        spin(f"{BET}; {CLOSED}; {ending}; {BET}; {status('7 002 31 0', '5 002 17 0')}; {self.QUIET}")

    def test_nor_does_it_when_the_wheel_comes_back(self):
        blind = f"unplug wheel; ball 17; next; {BET}; {status('7 002 31 0')}; plug wheel; wait 4"
        spin(f"{BET}; {CLOSED}; {blind}; {status('5 002 17 0')}; {self.QUIET}")

    def test_a_spin_that_stopped_is_not_taken_for_a_missed_one_after_a_power_cut(self):
        stopped = f"{CLOSED}; {status('6 002 31 0')}; press 1 1 7 enter; next; {status('6 003 31 0')}"
        spin(f"{stopped}; power-cut; wait 4; expect task bets")

    def test_a_ball_that_was_keyed_while_it_lay_under_a_stepped_count_is_not_asked_for_again(self):
        blind = f"unplug wheel; {status('5 003 17 0')}; wait 3; plug wheel; wait 4"
        assert bets(spin(f"{BET}; {CLOSED}; {blind}; press 1 1 7 enter; confirm; next; {self.QUIET}")) == WON

    @pytest.mark.parametrize("flipped", ["4 002 17 0", "7 002 17 0", "1 002 17 0", "4 003 17 0", "5 003 17 0"])
    @pytest.mark.parametrize("between", ["", "press B;"])
    @pytest.mark.sample
    def test_a_flipped_bit_pays_nothing_again(self, flipped, between):
        lines = f"{status('5 002 17 0')}; {between} {status(flipped, '5 002 17 0')}"
        assert bets(spin(f"auto-confirm off; {BET}; {CLOSED}; {lines}; wait 2")) == WON

    def test_in_basic_mode_a_repeat_with_no_start_is_confirmed(self):
        said = "wire wheel " + b"*S\r*N\r*W 17\r*N\r*W 17\r".hex()
        spin(f"set wheel.mode basic; auto-confirm off; {BET}; {said}; wait 2; expect task check-cards")

    def test_two_whole_spins_may_give_the_same_number(self):
        rounds = play(f"auto-confirm off; {BET}; ball 17; next; {BET}; ball 17", table="roulette")
        assert [(bets(round_), round_["alarms"]) for round_ in rounds] == [(WON, [])] * 2

    @pytest.mark.parametrize("restart", ["", "power-cut;"])
    def test_a_failed_spin_asks_for_no_second_number(self, restart):
        failed = f"{status('3 002 31 0', '3 002 31 4')}; press 1 1 7 enter; next"
        spin(f"{BET}; {failed}; {restart} {status('4 002 31 4')}; wait 3; expect task bets")

    @pytest.mark.parametrize(
        ("ending", "count"),
        [
            ("void", "002"),
            ("void", "009"),
            ("press 1 1 7 enter B", "003"),
            (f"{status('4 002 31 4')}; ball 17; next", "002"),
            (f"{status('4 002 31 4')}; ball 17; next", "040"),
        ],
    )
    def test_a_ball_that_lands_unseen_after_a_void_or_keyed_round_is_asked_for(self, ending, count):
        blind = f"unplug wheel; {status(f'5 {count} 17 0')}; wait 3; plug wheel; wait 4"
        spin(f"{CLOSED}; {ending}; {BET}; {blind}; {self.ASKS}")

    def test_a_count_that_steps_with_a_number_that_was_keyed_is_no_other_spin(self):
        first = f"{CLOSED}; {status('5 003 _5 0', '2 003 _5 0', '4 003 _5 0')}"
        blind = f"unplug wheel; press 1 1 7 enter B; power-cut; {status('5 004 17 0')}; plug wheel; wait 4"
        assert len(play(f"{first}; {blind}; expect task bets", table="roulette")) == 2


@pytest.mark.parametrize(
    ("mode", "stuck"),
    [
        ("basic", "wire wheel " + b"*S\r*N\r".hex()),
        ("status", CLOSED),
        ("status", f"{CLOSED}; {status('7 002 31 0')}"),
        ("status", f"{CLOSED}; {status('4 002 31 2')}"),
        ("status", f"{CLOSED}; {status('4 002 31 2', '1 003 31 0')}"),
        ("status", f"{status('3 002 31 0')}; close"),
    ],
    ids=["basic", "closed", "undecided", "no respin", "no respin and another game", "in the rim"],
)
def test_two_minutes_at_no_more_bets_ask_for_the_number(mode, stuck):
    no_readers = "; ".join(f"set readers.chips{bus}.driver none" for bus in ("", 2, 3, 4))
    with bench(f"{no_readers}; set presence.driver none; set wheel.mode {mode}", table="roulette") as table:
        table.do(f"{stuck}; wait 115")
        assert not table.view.needs_number
        table.do("wait 6; expect alarm misread; expect prompt KEY THE NUMBER")
