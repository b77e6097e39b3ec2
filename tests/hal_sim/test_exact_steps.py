"""The steps that a saved script needs, to repeat exactly what a person did."""

import pytest

from firmware_app.errors import UnusableInputError
from tests.support import ANGEL_EYE, BANKER_NATURAL, bets, one_round, play, script


def test_a_void_can_stay_on_show():
    assert one_round("bet 1 banker 5; close; void-only; expect winner void; expect round 1")["status"] == "void"


def test_the_supervisors_key_stays_as_it_is_turned():
    play("close; press 0 1 enter; expect winner none; key-switch on; wait 9; press 0 1 enter; expect winner void")
    play("close; key-switch on; key-switch off; press 0 1 enter; expect winner none; expect alarm bad-move")


def test_a_drawn_card_opens_the_next_hand_whatever_follows():
    play(f"{ANGEL_EYE}; {BANKER_NATURAL}; draw 9S; expect round 2")
    play(f"{ANGEL_EYE}; {BANKER_NATURAL}; cards 9S; expect round 1; expect alarm overdraw")


def test_commands_need_no_keypad():
    steps = "unplug keypad; bet 1 main 10; cards TS 7D 9C; command stand; cards TH"
    assert bets(one_round(steps, "blackjack")) == {(1, "main"): ("10.00", "10.00")}


def test_a_stake_is_given_and_taken_back_by_command():
    no_sensors = "set readers {}; set presence.driver none"
    stakes = "command stake 1 banker 100; command stake 2 tie 5; command stake 2 tie 0"
    assert bets(one_round(f"{no_sensors}; {stakes}; {BANKER_NATURAL}")) == {(1, "banker"): ("100.00", "95.00")}


def test_a_misread_is_taken_back_by_command():
    play("misread; expect task key-card; command no-card; expect task deal")


@pytest.mark.parametrize(("ending", "task"), [("", "pay"), (" to-check", "check-cards")])
def test_a_number_by_command_may_wait_to_be_checked(ending, task):
    steps = f"set wheel.driver none; auto-confirm off; close; command ball 17{ending}; expect task {task}"
    play(steps, table="roulette")


def test_auto_play_is_waited_for_by_its_games():
    no_wins = "stops 0 0 0 0 0; " * 4
    steps = f"seed 1; bill 20; {no_wins} auto-play; wait-until reels 3; wait-until reels 2; button auto-play; wait 9"
    assert len(play(steps, table="slot")) == 3


def test_a_wait_that_is_not_running_is_given_up():
    assert play("wait-until reels 1000000; expect credit 0", table="slot") == []


def test_a_ticket_is_redeemed_by_its_place():
    steps = "bill 20; cash-out; bill 5; cash-out; redeem last 2; expect console Pay 20.00; ticket last 2"
    play(f"{steps}; expect alarm ticket-refused; ticket last; expect credit 5", table="slot")


@pytest.mark.parametrize(
    ("step", "table", "words"),
    [
        ("draw 9S KD", "baccarat", "one word too many"),
        ("draw 9S", "roulette", "has no shoe"),
        ("key-switch left", "baccarat", "not on or off"),
        ("command", "baccarat", "something is missing"),
        (f"command {'x' * 41}", "baccarat", "up to 40"),
        ("command stake 1 banker -1", "baccarat", "not an amount"),
        ("wait-until dawn 1", "baccarat", "not a wait"),
        ("wait-until reels 0", "slot", "not a count"),
        ("redeem last", "slot", "no ticket has been printed"),
        ("redeem first", "slot", "not a ticket"),
    ],
)
def test_a_step_that_cannot_be_read_stops_the_script(step, table, words):
    with pytest.raises(UnusableInputError, match=words):
        script(step, table)
