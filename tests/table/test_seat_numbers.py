"""Seats that are printed with other numbers than 1 to n."""

import pytest

from firmware_app.config.load import table_of
from firmware_app.errors import KeyProblemError, UnusableInputError
from hal_sim.soak.run import Soak
from tests.core import no_wires
from tests.games.test_odds import table
from tests.support import BANKER_NATURAL, bench, bets, one_round

NO_FOUR = "set table.seat_numbers [1, 2, 3, 5, 6, 7]"


def test_scripts_displays_and_the_console_use_the_printed_numbers():
    with bench(NO_FOUR) as sim:
        sim.do("console player 7 ann; console player 4 bo; expect console This table has seats 1, 2, 3, 5, 6, 7")
        sim.do(f"bet 7 banker 100; {BANKER_NATURAL}; expect light 7 banker win; expect prompt PAY 7 BANKER 95; next")
        sim.do("console correct 1 7 banker 0 a test; expect console Take 95.00")
        with pytest.raises(UnusableInputError, match="'4' is not a seat"):
            sim.do("bet 4 banker 100")
    assert bets(sim.rounds[0]) == {(7, "banker"): ("100.00", "95.00")}


def test_the_fourth_seat_has_the_fourth_printed_cards_and_the_fourth_colour():
    round_ = no_wires.one_round(f"{NO_FOUR}; bet 5 power9 5; cards QC 2S 9D 3H")
    assert bets(round_)[5, "power9"] == ("5.00", "495.25")
    assert table("roulette", "table.seat_numbers [1, 2, 3, 5, 6, 7, 8, 9]").game.colours[5] == "orange"


def test_the_dice_count_seats_and_not_their_numbers():
    no_wires.CoreBench(NO_FOUR, "niu-niu").do("bet 3 equal 10; bet 5 equal 10; bet 6 equal 10; dice 3 3").do(
        "expect prompt CARD TO SEAT 6"  # the dealer is 1, so 6 is the fifth seat
    )


def test_dealing_and_paying_follow_the_seats_order_whatever_their_numbers():
    round_ = no_wires.one_round(
        "set table.seat_numbers [8, 7, 6, 5, 3, 2, 1]; bet 1 main 10; bet 8 main 10; close;"
        "expect prompt CARD TO SEAT 8; cards KS 9S KD QS 8S; stand; stand; cards 9D",
        table="blackjack",
    )
    assert [(bet["seat"], bet["net"]) for bet in round_["bets"]] == [(1, "-10.00"), (8, "10.00")]


def test_with_a_seat_over_nine_every_seat_takes_two_keys():
    round_ = one_round(
        "set table.seat_numbers [1, 2, 3, 10, 11, 12]; set readers {}; set presence.driver none;"
        f"press D 01 2 40 enter; press D 11 2 20 enter; {BANKER_NATURAL}"
    )
    assert bets(round_) == {(1, "banker"): ("40.00", "38.00"), (11, "banker"): ("20.00", "19.00")}


@pytest.mark.parametrize(
    ("preset", "numbers"),
    [
        ("smart-baccarat", [2, 3, 5, 6, 7, 10]),
        ("blackjack", [18, 17, 16, 15, 13, 12, 11]),
        ("niu-niu", [12, 2, 3, 5, 6, 10]),
        ("roulette", [2, 3, 5, 6, 7, 8, 9, 10]),
    ],
)
@pytest.mark.slow
def test_the_soak_agrees(preset, numbers):
    assert list(Soak(preset, [("table.seat_numbers", str(numbers))], seed=1, harshness=2).play(4))[-1] == 4


def test_the_numbers_say_how_many_seats_there_are_unless_the_file_does():
    assert table_of("file", 'game = "dragon-tiger"\ntable.seat_numbers = [1, 2, 5]').rules.seats == 3


@pytest.mark.parametrize(
    ("preset", "setting", "complaint"),
    [
        ("baccarat", "table.seat_numbers [1, 2, 3]", "it has 3 numbers for 6 seats"),
        ("baccarat", "table.seat_numbers []", "it has 0 numbers"),
        ("baccarat", "table.seat_numbers [1, 2, 3, 5, 6, 6]", "two seats have the same number"),
        ("baccarat", "table.seat_numbers [0, 2, 3, 5, 6, 7]", "from 1 to 99"),
        ("slot", "table.seat_numbers [2]", "a cabinet's seat has no printed number"),
        ("baccarat", "table.seats 7", "^power9.printed: seat 7 has no printed cards. Give each of the 7 seats its two"),
    ],
)
def test_seats_that_do_not_add_up_are_refused(preset, setting, complaint):
    with pytest.raises(KeyProblemError, match=complaint):
        table(preset, setting)
