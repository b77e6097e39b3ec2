"""Shifts, wrong pays and ratings across tables. The floor's figures must be those of each table's own report."""

import json

from tests.floor.caller import HIT
from tests.support import BANKER_NATURAL, croupier

FIGURES = ("opener", "fills", "credits", "drop", "win", "awards", "expected", "closer", "variance", "wrong_pays")
A_SHIFT = (
    "console shift open; console dealer first; console float 900; console reverse 1 miscounted; console float 1000;"
    "console fill 500 A1; console credit 200 A2; console buy-in 1 300; console player 1 P7;"
    f"bet 1 banker 100; bet 2 player 25; {BANKER_NATURAL}; pay 1 banker 195; wait 4; accept; next;"
    f"{HIT}; sign-off; next; bet 1 tie 5; cards QC; void;"
    f"bet 2 banker 20; {BANKER_NATURAL}; pay 2 banker 20; wait 4; take 2 banker 1;"
    "console correct 1 2 player 0 a push; console count 700; console shift close; next;"
    f"bet 3 banker 20; {BANKER_NATURAL}; next"
)


def report(state, *arguments):
    return json.loads(croupier("audit", *arguments, "--json", "--state", state)[1])


def test_a_shift_is_as_its_table_reports_it(casino, state):
    casino.play("a", A_SHIFT, state, "smart-baccarat")
    columns = ", ".join(f'"{name}"' for name in FIGURES)
    (row,) = casino.query(f"SELECT {columns}, rounds, closed_at IS NULL FROM floor.shifts")
    own = report(state, "shift")
    assert row == (*(own[name] for name in FIGURES), 3, False)
    assert (own["win"], own["awards"], own["variance"]) == ("-109.00", "500.25", "-191.00")
    assert casino.query("SELECT entry, amount, reverses FROM floor.book_entries WHERE kind = 'float' ORDER BY 1") == [
        (1, "900.00", None),
        (2, "-900.00", 1),
        (3, "1000.00", None),
    ]
    assert casino.query("SELECT table_id, round, dealer, checked, overpaid FROM floor.wrong_pays ORDER BY round") == [
        ("a", 1, "first", "over", "100.00"),
        ("a", 4, "first", "right", "0.00"),
    ]


def test_a_refused_shift_command_is_not_counted(casino):
    casino.play("a", "console shift open; console shift open; console float 5")
    assert casino.query("SELECT opener, closer, variance, closed_at FROM floor.shifts") == [("5.00", None, None, None)]


def test_a_player_is_rated_across_tables(casino, state):
    seated = "console player 1 P7; console player 2 P7"
    casino.play("a", f"{seated}; bet 1 red 100; bet 2 odd 11; ball 1; next", state, "roulette")
    own = report(state, "players")["players"]["P7"]
    assert casino.query("SELECT rounds, handle, average_bet, win, theoretical FROM floor.ratings") == [
        tuple(own.values())
    ]
    steps = "console player 3 P7; unplug floor; bet 3 red 37; ball 2; next; console correct 1 3 red 0 void; plug floor"
    casino.play("b", steps, table="roulette")
    assert casino.query("SELECT player, rounds, tables, handle, win, theoretical FROM floor.ratings") == [
        ("P7", 2, 2, "148.00", "-111.00", "4.00")
    ]
