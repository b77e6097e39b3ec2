"""A shift's books, its dealers and its rated players, from the console to the reports."""

import csv
import io
import json
import logging

import pytest

from firmware_app.board.board_state import board_state
from firmware_app.board.metrics import metrics
from firmware_app.journal.history import history
from firmware_app.records import events
from firmware_app.records.outcomes import BookEntry, Outcome
from firmware_app.reports.describe import describe
from firmware_app.reports.players import ratings, ratings_json
from firmware_app.reports.rounds import with_final_settlements
from firmware_app.reports.shift_report import shift_json
from firmware_app.reports.shifts import shifts
from firmware_app.table import books
from tests.console.terminal import console
from tests.core.no_wires import CoreBench
from tests.support import BANKER_NATURAL, bench, croupier, entries, play

OPEN = "console shift open; console float 10000"
WIN, LOSS = "bet 1 dragon 100; cards KS 2D", "bet 1 dragon 30; cards 2S KD"
BANKER_HIT = "bet 1 power9 5; cards 4D 9C 4S QH"
TRAY = ("opener", "fills", "credits", "drop", "win", "expected", "closer", "variance")


def last_shift(state):
    return shift_json(shifts(with_final_settlements(history(state)))[-1])


def tray(state):
    return [last_shift(state)[key] for key in TRAY]


def rated(state):
    return ratings_json(ratings(with_final_settlements(history(state))))["players"]


def test_the_books_add_up_and_outlast_the_script(state):
    play(f"{OPEN}; console fill 5,000 A1; console buy-in 3 700; {WIN}; next", state, "dragon-tiger")
    assert tray(state) == ["10000.00", "5000.00", "0.00", "700.00", "-100.00", "14200.00", None, None]
    rest = f"console credit 2000 A2; {LOSS}; next; console correct 1 1 dragon 0 a tie; console count 12325.50"
    play(f"{rest}; console shift close; console shift report; expect console Variance -4.50", state, "dragon-tiger")
    status, out, _ = croupier("audit", "shift", 1, "--json", "--state", state)
    report = json.loads(out)
    assert [report[key] for key in TRAY] == [
        "10000.00", "5000.00", "2000.00", "700.00", "30.00", "12330.00", "12325.50", "-4.50",
    ]  # fmt: skip
    assert (status, report["open"], report["hold"]) == (0, False, 30 / 700)


def test_with_no_float_nothing_is_expected(state):
    play("console shift open; console count 0", state)
    assert tray(state) == [None, "0.00", "0.00", "0.00", "0.00", None, "0.00", None]


def test_a_mistake_is_reversed_and_never_erased(state):
    with bench(state=state) as table:
        table.do(f"{OPEN}; console fill 500 a1; console float 9000; expect console entry 1 is this shift's float")
        table.do("console reverse 1 miscounted; expect console entry 3: float -10000.00; power-cut")
        assert last_shift(state)["opener"] is None
        table.do("console reverse 1 again; expect console Refused; console reverse 3 back; expect console Refused")
        table.do("console float 9000; console reverse 2 a nought too few; console fill 5000 A1")
    assert tray(state)[:2] == ["9000.00", "5000.00"]
    assert [(entry.cents, entry.by) for entry in entries(state, BookEntry)] == [
        (cents, "script-supervisor") for cents in (1_000_000, 50_000, -1_000_000, 900_000, -50_000, 500_000)
    ]


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        *(
            (f"fill {amount} B1", "is not an amount")
            for amount in ("-5", "0", "1e3", "nan", "5.001", "1000000000000.01")
        ),
        ("count -1", "is not an amount"),
        ("buy-in 1 ten", "is not an amount"),
        ("buy-in 7 10", "'7' is not a seat. This table has seats 1 to 6"),
        ("fill 5", "Write: fill AMOUNT SLIP"),
        ("fill 5 a1", "slip A1 has been entered already"),
        ("credit 5 A1", "slip A1 has been entered already"),
        ("fill 5 OLD", "slip OLD has been entered already"),
        ("fill 5 " + "9" * 25, "up to 24"),
        ("reverse 3 a test", "this shift has no entry 3"),
        ("player 1 " + "9" * 65, "1 to 64"),
        ("player 1 -", "no rated player is at seat 1"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(line, answer, state):
    earlier = "console shift open; console fill 5 OLD; console shift close"
    play(f"{earlier}; {OPEN}; console fill 5 A1; power-cut; console {line}; expect console {answer}", state)
    assert (len(entries(state, BookEntry)), tray(state)[:4]) == (3, ["10000.00", "5.00", "0.00", "0.00"])


@pytest.mark.parametrize("line", ["float 5", "count 5", "fill 5 A1", "credit 5 A1", "buy-in 1 5", "reverse 1 a test"])
def test_an_entry_needs_an_open_shift(line, state):
    play(f"{OPEN}; console shift close; console {line}; expect console no shift is open", state)
    assert len(entries(state, BookEntry)) == 1


def test_a_cabinet_has_no_tray():
    play("console shift open; console float 5; expect console a cabinet has no tray", table="slot")


def test_a_full_shift_can_still_be_counted(monkeypatch):
    monkeypatch.setattr(books, "MOST_ENTRIES", 1)
    play(f"{OPEN}; console buy-in 1 5; expect console takes 1 entries; console count 5; expect console entry 2")


def test_a_dealer_may_enter_only_buy_ins_and_players():
    with console() as (terminal, _):
        terminal.type("shift open\rlogout\r")
        terminal.log_in("deal")
        assert "buy-in 50.00, seat 2, by deal" in terminal.ask("buy-in 2 50")
        assert "Seat 2 is rated as Ab7" in terminal.ask("player 2 Ab7")
        assert "Only a supervisor" in terminal.ask("fill 5 A1")
        terminal.type("logout\r")
        terminal.log_in("tech")
        assert "Only a dealer or a supervisor" in terminal.ask("buy-in 2 50")


def test_a_close_and_a_change_of_dealer_wait_for_the_rounds_end(state):
    with bench(table="dragon-tiger", state=state) as table:
        table.do(
            f"{OPEN}; console dealer first; {WIN}; console dealer second; expect console from the end of this round"
        )
        table.do(f"power-cut; next; {LOSS}; console shift close; expect console will close; console buy-in 1 5")
        assert (table.view.staff.in_shift, table.view.staff.dealer) == (True, "second")
        table.do(f"next; power-cut; console buy-in 1 5; expect console no shift is open; {WIN}; next")
        report = last_shift(state)
        assert {name: each["win"] for name, each in report["dealers"].items()} == {
            "first": "-100.00",
            "second": "30.00",
        }
        assert (report["open"], report["rounds"], report["drop"]) == (False, 2, "5.00")
        table.do("console shift open; console float 7; expect console entry 1; console shift report")
        table.do("expect console Shift 2 (open)")


@pytest.mark.slow
def test_a_meters_award_is_the_cages_even_when_it_is_corrected(state):
    play(f"{OPEN}; {BANKER_HIT}; sign-off; next", state)
    assert (last_shift(state)["win"], last_shift(state)["awards"]) == ("5.00", "500.25")
    play("console correct 1 1 power9 -5 a foreign card", state)
    assert (last_shift(state)["win"], last_shift(state)["awards"]) == ("5.00", "0.00")


def test_an_award_that_is_corrected_before_its_sign_off_is_withdrawn():
    steps = "console correct 1 1 power9 -5 a foreign card; expect console Pay 0.00. Its award was not signed off"
    play(f"{BANKER_HIT}; next; {steps}; console jackpots; expect console 500.25; sign-off; expect alarm bad-move")


@pytest.mark.slow
def test_known_wrong_pays_are_set_against_the_variance_and_the_dealer(state):
    steps = f"bet 1 banker 100; bet 2 banker 100; {BANKER_NATURAL}; pay 1 banker 195; pay 2 banker 100; wait 4"
    steps += "; take 2 banker 5; accept; next; expect tray 9710.00; console count 9700; console shift report"
    said = "expect console move the variance by -100.00, which leaves -10.00 unexplained"
    play(f"tray in 10000; {OPEN}; console dealer first; {steps}; {said}", state, "smart-baccarat")
    dealer = last_shift(state)["dealers"]["first"]
    assert (dealer["put_right"], dealer["stayed_wrong"], dealer["wrong_pays"]) == (1, 1, "100.00")


def test_the_report_says_how_many_bets_were_not_valued():
    steps = f"{OPEN}; {WIN}; next; console shift report; expect console 1 bets were not valued"
    play(f"set readers.chips.driver none; {steps}", table="dragon-tiger")


def test_a_refusal_of_the_first_release_replays_as_a_refusal():
    table = CoreBench().do(events.Shift(True, user="pit"), "cards QC", events.Shift(False, user="pit"))
    assert table.do("cards 4S AC 4H; next").view.staff.in_shift


class TestRatings:
    def test_the_figures(self, state):
        steps = "bet 1 red 10; bet 1 straight:17 5; bet 2 red 50; ball 17; next; bet 2 red 5; ball 1; next"
        play(
            f"console player 1 Ab-7; {steps}; bet 1 red 100; close; void; bet 1 odd 22.01; ball 2; next",
            state,
            "roulette",
        )
        status, out, _ = croupier("audit", "players", "--state", state, "--json")
        figures = {"rounds": 2, "handle": "37.01", "average_bet": "18.51", "win": "-142.99", "theoretical": "1.00"}
        assert (status, json.loads(out)) == (0, {"players": {"Ab-7": figures}})

    def test_handle_is_first_stakes_and_win_follows_a_correction(self, state):
        steps = "bet 1 main 10; cards 6S 7D 5C; double; cards 9H KS; next; console player 1 -"
        play(f"console player 1 A; {steps}; console correct 1 1 main -20 misread", state, "blackjack")
        assert (rated(state)["A"]["handle"], rated(state)["A"]["win"]) == ("10.00", "20.00")

    def test_a_round_counts_for_whoever_sat_there_at_the_close(self, state):
        play(f"console player 1 A; {WIN}; console player 1 B; power-cut; next; {LOSS}; next", state, "dragon-tiger")
        assert {player: each["handle"] for player, each in rated(state).items()} == {"A": "100.00", "B": "30.00"}

    def test_one_player_at_two_seats_plays_one_round(self, state):
        play(f"console player 1 A; console player 2 A; bet 2 tiger 50; {WIN}; next", state, "dragon-tiger")
        assert (rated(state)["A"]["rounds"], rated(state)["A"]["average_bet"]) == (1, "150.00")

    def test_closing_the_table_empties_its_seats(self, state):
        play(f"console player 1 A; console table close; console table open; {WIN}; next", state, "dragon-tiger")
        assert rated(state) == {}

    def test_an_id_is_inert_in_a_spreadsheet(self, state):
        play(f"console player 1 =1+1; {WIN}; next", state, "dragon-tiger")
        (row,) = csv.DictReader(io.StringIO(croupier("audit", "export", "players", "--state", state)[1]))
        assert (row["player"], row["handle"]) == ("'=1+1", "100.00")
        assert "=1+1" in croupier("audit", "players", "--state", state)[1]

    def test_an_id_is_not_on_the_board_in_metrics_or_in_the_system_log(self, state, caplog):
        caplog.set_level(logging.DEBUG)
        with bench(table="smart-baccarat", state=state) as table:
            table.do("console player 1 90210777; swipe 90210888; press 2 enter")
            for steps in (f"bet 1 banker 10; bet 2 tie 5; {BANKER_NATURAL}", "next"):
                table.do(steps)
                shown = board_state(table.rig.table_file, table.view)
                assert "90210" not in f"{shown} {metrics(shown)} {table.rig.panel('prompt')}"
        assert rated(state).keys() == {"90210777", "90210888"}
        assert "90210" not in f"{[list(describe(each)) for each in entries(state, Outcome)]} {caplog.text}"
