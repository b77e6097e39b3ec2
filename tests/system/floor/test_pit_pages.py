"""What the pit's pages say of tables that have really played."""

import json
from datetime import timedelta
from decimal import Decimal

import pytest

from firmware_app.journal.history import history
from firmware_app.reports.rounds import with_final_settlements
from firmware_app.reports.shifts import shifts
from tests.floor.caller import HIT
from tests.support import croupier
from tests.system.floor.pit import keep_in_contact, page_of
from tests.system.floor.test_pit_views import A_SHIFT

A_SPIN = "bet 1 red 37; ball 2; next"  # the house wins 37, and 1 in theory


def troubles(casino):
    keep_in_contact(casino)
    return {card.a.get_text(): card for card in page_of(casino, "/").soup.select(".troubles article")}


def test_tables_in_trouble_come_first_with_device_and_cause(casino):
    casino.play("a-calm", A_SPIN, table="roulette")
    casino.play("b-closed", "console table close", table="roulette")
    casino.play("c-silent", "unplug wheel; wait 10", table="roulette")
    casino.play("d-shoe", "unplug shoe", table="dragon-tiger")
    casino.play("e-door", "door open", table="slot")
    casino.command("enrol", "f-new")
    keep_in_contact(casino)
    casino.query(
        "UPDATE floor_books.tables SET last_contact = '2026-01-05 10:00Z' WHERE id IN ('b-closed', 'c-silent')"
    )
    page = page_of(casino, "/")
    assert [row[0] for row in page.rows("All tables")] == [
        "e-doorLocked up",
        "d-shoeOpen, with an alarm",
        "c-silentNo contact",
        "a-calmOpen",
        "b-closedClosed, no contact",
        "f-newNot yet joined",
    ]
    door, shoe, silent = (card.get_text(" ").lower() for card in page.soup.select(".troubles article"))
    ((cause,),) = casino.query("SELECT detail FROM floor.alarms WHERE table_id = 'd-shoe'")
    assert ("device lost" in shoe, "shoe" in shoe.removeprefix("d-shoe"), "cable" in shoe) == (True, True, True)
    assert cause.removeprefix("shoe: ").lower() in shoe
    assert "door open" in door
    assert ("last heard at 2026-01-05" in silent, "wheel" in silent) == (True, True)
    assert page.soup.title.get_text() == "(3) The pit"


@pytest.mark.parametrize(
    ("table", "fault", "words", "play", "cure"),
    [
        ("dragon-tiger", "unplug shoe", "Device lost", "key-card AS; key-card 2D; next", "plug shoe"),
        ("roulette", "door open", "Door open", A_SPIN, "door shut"),
        ("baccarat", HIT, "Seat 1 hit banker in round 1", "wait 1", "sign-off"),
        ("dragon-tiger", "cards AS; misread", "Misread", "wait 1", "key-card 2D"),
        ("slot", "fail low-paper", "paper", "bill 20; spin; wait 5; spin", "mend printer"),
    ],
)
def test_an_alarm_stays_while_it_stands_and_leaves_once_it_is_cured(casino, table, fault, words, play, cure):
    with casino.bench("a", table=table) as sim:
        for steps in (fault, play):
            sim.do(f"{steps}; wait 3")
            sim.catch_floor_up()
            assert words.lower() in troubles(casino)["a"].get_text(" ").lower()
        sim.do(f"{cure}; wait 3")
        sim.catch_floor_up()
        assert (troubles(casino), casino.query("SELECT open_alarms FROM floor.pit")) == ({}, [([],)])


def test_a_tables_page_has_its_shift_books_wrong_pays_and_players(casino, state):
    casino.play("a", f"{A_SHIFT}; console shift open; console float 700", state, "smart-baccarat")
    keep_in_contact(casino)
    now = page_of(casino, "/table?table=a")
    assert (now.figures("Shift")["Opener"], now.figures("Shift")["Closer"]) == ("700.00", "Not yet")
    assert (now.rows("Wrong pays"), now.rows("Players")) == ([], [])
    assert [row[0] for row in now.rows("Rounds")] == [f"Round {number}" for number in (5, 4, 3, 2, 1)]

    page = page_of(casino, now.link("Shift before"))
    own = json.loads(croupier("audit", "shift", 1, "--json", "--state", state)[1])
    shown = {name.lower().replace(" ", "_"): figure for name, figure in page.figures("Shift").items()}
    assert shown.pop("hold") == "-36.3%"
    assert (len(shown), shown) == (10, {name: own[name] for name in shown})
    assert [(row[0], row[2], row[3]) for row in page.rows("Books")][-4:] == [
        ("4. Fill", "500.00", "A1"),
        ("3. Float", "1000.00", ""),
        ("2. Float, reversing entry 1", "-900.00", ""),
        ("1. Float, reversed by entry 2", "900.00", ""),
    ]
    assert [row[:4] for row in page.rows("Wrong pays")] == [
        ["Round 4, seat 2, banker", "Wrong, then put right", "0.00", "first"],
        ["Round 1, seat 1, banker", "Paid too much", "100.00", "first"],
    ]
    rated = page_of(casino, "/table?table=a&shift=1").rows("Players")
    assert [row[:2] + row[3:6] for row in rated] == [["P7", "1", "2", "52.50", "-590.25"]]


def test_a_disputed_round_has_its_cards_payments_and_all_that_followed(casino):
    casino.play("a", f"{A_SHIFT}; console correct 1 3 tie -5 missed bet", table="smart-baccarat")
    page = page_of(casino, "/round?table=a&round=1")
    assert page.hands() == ["Player 1: Q♣ A♣", "Banker 8: 4♠ 4♥"]
    assert "Winner: banker" in page.words("Result")
    assert page.rows("Payments") == [
        ["Seat 1, banker", "P7", "100.00", "Won 0.95 \N{MULTIPLICATION SIGN} stake", "Pay 95.00", "95.00"],
        ["Seat 2, player", "", "25.00", "Lost", "Take 25.00", "0.00, amended"],
        ["Seat 3, tie", "", "Not valued", "", "", "-5.00, amended"],
    ]
    assert page.figures() == {"Game": "baccarat", "Dealer": "first", "Handle": "125.00", "House's win": "-90.00"}
    assert page.rows("Wrong pays")[0][:3] == ["Seat 1, banker", "Paid too much", "100.00"]
    corrections = [(row[0], row[2], row[4]) for row in page.rows("Corrections and late awards")]
    assert corrections == [("Seat 2, player", "25.00", "a push"), ("Seat 3, tie", "-5.00", "missed bet")]
    assert page.rows("Alarms raised in this round")[0][0] == "Wrong pay"
    assert page_of(casino, page.link("Round 2")).rows("Payments")[0][4] == "Take 5.00, pay 500.25"
    assert page_of(casino, "/round?table=a&round=3").rows("Payments")[0][2:5] == ["5.00", "Void", "Stake returned"]
    sums = [f"(SELECT sum(win) FROM floor.{view})" for view in ("days", "rounds", "quarter_hours")]
    assert len(set(casino.query(f"SELECT {', '.join(sums)}")[0])) == 1


def test_a_jackpot_that_is_priced_after_its_round_is_a_late_award(casino):
    casino.play("a", f"unplug floor; {HIT}; next; plug floor; wait 1")
    page = page_of(casino, "/round?table=a&round=1")
    assert page.rows("Payments") == [
        ["Seat 1, power9", "", "5.00", "Won", "Take 5.00, pay the late award", "495.25, amended"]
    ]
    assert page.rows("Corrections and late awards")[0][2] == "500.25"


@pytest.mark.parametrize(
    ("table", "steps", "hands", "words"),
    [
        (
            "blackjack",
            "bet 1 main 20; close; cards AC 9H AH; split; cards KD 4S TD",
            ["Dealer 19: 9♥ 10♦", "Seat 1a 21: A♣ K♦", "Seat 1b 15: A♥ 4♠"],
            "Push",
        ),
        (
            "niu-niu",
            "bet 1 equal 5; dice 4 4; cards KS 4H 6C 3D 5D KD QD TD 3S 7H",
            ["Dealer niu-8: K♠ 4♥ 6♣ 3♦ 5♦", "Seat 1 niu-niu: K♦ Q♦ 10♦ 3♠ 7♥"],
            "Pay 5.00",
        ),
        ("dragon-tiger", "bet 1 dragon 20; cards 8C 9D", ["Dragon: 8♣", "Tiger: 9♦"], "Take 20.00"),
        ("roulette", "bet 1 split:17-20 2; ball 17", [], "Number: 17"),
        ("slot", "bill 20; lines 9; stops 3 3 7 7 1; spin; wait 5", [], "Credited 4.00"),
    ],
)
def test_every_game_shows_its_round_and_has_the_theoretical_of_its_own_report(
    casino, state, table, steps, hands, words
):
    casino.play("a", f"console shift open; {steps}{'' if table == 'slot' else '; next'}", state, table)
    page = page_of(casino, "/round?table=a&round=1")
    assert (page.hands(), words in page.words()) == (hands, True)
    own = sum(bet.theoretical_win for bet in shifts(with_final_settlements(history(state)))[0].by_bet.values())
    ((day,),) = casino.query("SELECT day FROM floor.days")
    assert (
        page_of(casino, f"/day?day={day}").figures("Win against theoretical")["Theoretical"]
        == f"{own / 100:.2f}"
        != "0.00"
    )


def test_a_round_keeps_its_dealer_through_a_hand_over(casino):
    first = "console dealer one; bet 1 red 5; close; console dealer two; ball 1; next"
    second = "console shift open; bet 1 red 5; close; console dealer three; console shift close; ball 1; next"
    casino.play("a", f"{first}; {second}; {A_SPIN}", table="roulette")
    assert casino.query("SELECT dealer FROM floor.rounds ORDER BY round") == [("one",), ("two",), ("three",)]


def test_a_round_is_found_by_its_time_or_by_paging_and_a_missing_one_says_why(casino):
    casino.play("a", "set time.zone Asia/Ho_Chi_Minh;" + f"{A_SPIN};" * 33, table="roulette")
    keep_in_contact(casino)
    casino.query(
        "UPDATE floor_books.rounds SET ended_at = '2026-01-05 14:00:30Z'::timestamptz + round * '1 min'::interval"
    )
    first = page_of(casino, "/rounds?table=a")
    both = first.rows() + page_of(casino, first.link("Earlier rounds")).rows()
    assert [row[0] for row in both] == [f"Round {number}" for number in range(33, 0, -1)]
    latest = page_of(casino, "/rounds?table=a&until=2026-01-05T21:07").rows()[0]
    assert latest == ["Round 7", "2026-01-05 21:07:30", "Number: 2", "37.00", "37.00"]
    assert "This round is in play" in page_of(casino, "/round?table=a&round=34").words()
    assert "no such round" in page_of(casino, "/round?table=a&round=35").words()

    casino.play("a", "bet 1 red 5; ball 9; next", table="roulette")  # on a new journal
    newer = page_of(casino, "/round?table=a&round=1")
    older = page_of(casino, newer.soup.select_one(".message a")["href"])
    assert (newer.words("Result"), older.words("Result")) == ("Result Number: 9", "Result Number: 2")


def test_the_chart_adds_a_days_win_and_theoretical_up_over_its_tables(casino):
    casino.play("a", A_SPIN, table="roulette")
    casino.play("b", A_SPIN, table="roulette")
    casino.query("DELETE FROM floor_books.quarter_hours")
    for table, at, win in [("a", "10:05", 300), ("b", "10:14", -100), ("a", "10:50", -400), ("b", "24:00", 900)]:
        adding = f"SELECT add_to_quarter_hour('{table}', '2026-01-05 {at}', 1, 100000, {win}00, 5000)"
        casino.query(f"SET search_path = floor_books; {adding}")
    page = page_of(casino, "/day?day=2026-01-05")
    assert page.rows("By table") == [
        ["a", "-100.00", "100.00", "-200.00", "2000.00", "2"],
        ["b", "-100.00", "50.00", "-150.00", "1000.00", "1"],
    ]
    chart = page.soup.select_one(".chart")
    amounts = {float(text["y"][:-1]): int(text.get_text()) for text in chart.select("text[dy]")}
    assert [text.get_text() for text in chart.select("text[x]")] == ["10:00", "10:15", "10:30", "10:45", "11:00"]

    def read_off(line):
        (low_y, low), *_, (high_y, high) = amounts.items()
        points = (map(float, point.split(",")) for point in chart.select_one(f".{line}")["points"].split())
        return [(x, round(low + (high - low) * (y - low_y) / (high_y - low_y))) for x, y in points]

    assert read_off("win") == [(0, 0), (25, 200), (75, 200), (100, -200)]
    assert read_off("theoretical") == [(0, 0), (25, 100), (75, 100), (100, 150)]
    assert page_of(casino, page.link("Day after")).figures()["Win"] == "900.00"
    assert "No round has been settled" in page_of(casino, page.link("Day before")).words()


def test_today_is_each_tables_own_gaming_day(casino):
    for table, zone in (("east", "Pacific/Kiritimati"), ("west", "Pacific/Pago_Pago")):
        casino.play(table, f"set time.zone {zone}; {A_SPIN}", table="roulette")
    east, west = casino.query("SELECT day FROM floor.quarter_hours ORDER BY table_id")
    assert east[0] - west[0] >= timedelta(days=1)
    ((handle,),) = casino.query("SELECT sum(handle) FROM floor.pit")  # a day may have ended since
    assert Decimal(page_of(casino, "/day").figures()["Handle"]) == Decimal(handle)
