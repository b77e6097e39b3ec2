"""The buttons, and a game from its bet to its win."""

import secrets
from collections import Counter

import pytest

from drivers.linux import LinuxHardware
from firmware_app.errors import UnusableInputError
from firmware_app.records.events import ReelsStopped
from tests.cabinet.books import FIVE_WILDS, LOSS, THREE_CHERRIES, THREE_SCATTERS, cabinet
from tests.support import bets, entries, one_round, play, script


def games(steps, state=None):
    return play(steps, state, "slot")


def test_the_total_bet_is_lines_times_the_bet_a_line_and_a_win_joins_the_credit():
    game = one_round(f"bill 20; lines 9; line-bet 2; {THREE_CHERRIES}; spin", "slot")
    assert bets(game) == {(1, "spin"): ("18.00", "-10.00")}
    assert (game["result"]["credit"], game["result"]["tickets"], game["alarms"]) == ("10.00", [], [])
    assert game["result"]["window"][0] == ["crown", "cherry", "scatter"]


@pytest.mark.parametrize(
    ("steps", "net", "light"),
    [(LOSS, "-1.00", "lose"), (FIVE_WILDS, "999.00", "win"), (f"lines 4; {THREE_CHERRIES}", "-4.00", "lose")],
)
def test_only_the_lines_that_were_bet_pay(steps, net, light):
    (bet,) = one_round(f"bill 5; {steps}; handle", "slot")["bets"]
    assert (bet["net"], bet["light"]) == (net, light)


def test_max_bet_plays_one_game_at_the_most_and_leaves_the_choice():
    first, second = games(f"bill 100; lines 2; {LOSS}; max-bet; {LOSS}; spin")
    assert [game["bets"][0]["stake"] for game in (first, second)] == ["45.00", "2.00"]


@pytest.mark.parametrize("steps", ["spin", "bill 5; lines 9; spin", "bill 20; max-bet", "auto-play", "cash-out"])
def test_no_game_is_played_on_credit_that_is_not_there(steps):
    with cabinet() as slot:
        slot.do(f"{steps}; wait 5")
        assert (slot.rounds, slot.alarms, slot.view.money_meters.get("coin-in")) == ([], ["bad-move"], None)


def test_free_spins_are_part_of_the_game_that_won_them():
    free = "; ".join([FIVE_WILDS, *[LOSS] * 7])
    game = one_round(f"bill 1; {THREE_SCATTERS}; {free}; spin", "slot")
    assert len(game["result"]["free_spins"]) == 8
    assert (bets(game), game["result"]["credit"]) == ({(1, "spin"): ("1.00", "2001.00")}, "2002.00")


def test_the_player_chooses_between_games():
    game = one_round("bill 50; lines 9; game evening-star; stops 2 2 2 2; spin", "slot")
    assert (len(game["result"]["window"]), game["bets"][0]["stake"]) == (4, "5.00")


def test_buttons_do_nothing_while_the_reels_turn():
    with cabinet("set cabinet.spin_seconds 5") as slot:
        slot.do(f"bill 20; {LOSS}; button spin; button line-bet; button spin; button cash-out; wait 9")
        assert (len(slot.rounds), slot.credit, slot.view.bet, slot.alarms) == (1, 1900, 100, [])


@pytest.mark.parametrize(
    ("meddling", "played"),
    [("", 5), ("auto-play", 2), ("lines 2", 2), ("door open; door shut", 2), ("power-cut", 2)],
)
def test_auto_play_goes_on_until_something_ends_it(meddling, played):
    losses = "; ".join([LOSS] * 6)
    assert len(games(f"bill 5; {losses}; auto-play; wait 2.3; {meddling}; wait 30")) == played


@pytest.mark.parametrize(("button", "stake"), [("spin", "1.00"), ("max-bet", "45.00")])
def test_a_game_played_by_hand_takes_over_from_auto_play(button, stake):
    played = games(f"bill 100; {LOSS}; {LOSS}; auto-play; {button}; wait 30")
    assert [game["bets"][0]["stake"] for game in played] == ["1.00", stake]


def test_a_script_that_ends_with_auto_play_lets_it_run_out():
    played = games(f"bill 5; lines 2; {LOSS}; {LOSS}; auto-play")
    assert [game["result"]["credit"] for game in played] == ["3.00", "1.00"]


def test_the_displays_and_the_lamps():
    games(
        "expect lamp spin off; expect prompt INSERT BILL OR TICKET; bill 20; lines 9; expect credit 20; expect bet 9;"
        f"expect lamp spin on; expect lamp max-bet off; {THREE_CHERRIES}; spin; expect win 4; expect credit 15"
    )


def test_the_reels_show_nothing_until_their_stops_are_durable(state):
    with cabinet(state=state) as slot:
        slot.do(f"bill 5; {FIVE_WILDS}; button spin; disk slow 5; wait 3")
        assert not slot.rig.next_stops
        assert (slot.view.reels.window, slot.credit) == ((), 400)
        slot.do("disk ok; expect credit 1004")
    assert entries(state, ReelsStopped) == [ReelsStopped((7, 29, 12, 15, 29))]


def test_only_a_seed_makes_two_runs_alike():
    def windows(seed):
        return [game["result"]["window"] for game in games(f"{seed}; bill 5; spin; spin")]

    assert windows("seed 7") == windows("seed 7")
    assert windows("") != windows("")  # alike once in 30 ** 10 runs


def test_real_stops_come_from_the_operating_system(monkeypatch):
    asked = Counter()
    monkeypatch.setattr(secrets, "randbelow", lambda limit: asked.update([limit]) or 17)
    assert (LinuxHardware.random_below(None, 30), asked) == (17, {30: 1})


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("bill 3", "3 is not a bill that this cabinet takes"),
        ("line-bet 3", "Choose from: 1, 2, 5"),
        ("lines 10", "a number of lines"),
        ("ticket 12x", "is not a ticket"),
        ("ticket last", "no ticket has been printed"),
        ("stops 1 2", "a stop for each reel"),
        ("cards 9S", "slot has no shoe"),
        ("bet 1 spin 5", "takes no chips"),
        ("void", "a cabinet has no dealer"),
    ],
)
def test_a_step_that_cannot_be_read_is_refused_with_its_line(step, message):
    with pytest.raises(UnusableInputError, match=f"line 2: .*{message}"):
        script(step, "slot")
