"""A table abroad, as its staff and its auditor see it."""

import json
import os
from datetime import datetime

import pytest

from firmware_app.config.load import read_table
from firmware_app.console.clock import _seconds
from firmware_app.records.events import Booked, MeterAdjusted
from firmware_app.records.region import Region
from firmware_app.region.local_time import clock_time, gaming_day
from tests.console.terminal import console
from tests.region.places import FRANCE, GERMANY, HIGH_LIMITS, SAIGON, VIETNAM
from tests.support import BANKER_NATURAL, bench, croupier, entries, play
from tests.sweeps import how_many

BERLIN = Region(time_zone="Europe/Berlin", gaming_day_starts=6)


def milliseconds(text):
    return int(datetime.fromisoformat(text).timestamp() * 1000)


@pytest.mark.parametrize(
    ("place", "typed", "cents"),
    [
        *((GERMANY, typed, 100_000) for typed in ("1000", "1.000", "1.000,00 EUR", "eur 1000", "1,000.00")),
        *((GERMANY, typed, 750) for typed in ("7,50", "7.50", "7,5")),
        (FRANCE, "1.000,00 EUR", 100_000),
        ("set money.currency VND", "VND 1,000,000,000,000", 10**14),
        ("set money.currency SGD", "$1,000", 100_000),
    ],
)
def test_a_typed_amount_is_read_rightly(place, typed, cents, state):
    play(f"{place}; console shift open; console fill {typed} A1; expect console slip A1", state)
    assert [entry.cents for entry in entries(state, Booked)] == [cents]


@pytest.mark.parametrize(
    ("place", "line", "answer"),
    [
        (GERMANY, "float 1,000", "could mean thousands or decimals in de_DE. For thousands, write 1000. For decimals"),
        (GERMANY, "float $5", "not known as that of EUR"),
        (FRANCE, "adjust star 200 000 a promotion", "'200 000' could be one amount"),
        (GERMANY, "adjust star 200 000EUR a promotion", "could be one amount"),
        (FRANCE, "fill 1 000", "'1 000' could be one amount"),
        (FRANCE, "correct 1 1 banker -1 500,50 a slip", "could be one amount"),
    ],
)
def test_a_doubtful_amount_is_refused(place, line, answer, state):
    play(f"{place}; console shift open; console {line}; expect console {answer}", state)
    assert entries(state, Booked | MeterAdjusted) == []


def test_the_console_speaks_in_the_tables_money_and_time():
    with console(settings=f"{GERMANY}; {SAIGON}") as (terminal, table):
        assert "star stands at 200.000,50 EUR." in terminal.ask("adjust star 200.000,50 EUR a promotion")
        terminal.ask("limits main 5 EUR 2.000 EUR")
        assert "5 EUR to 2.000 EUR: player banker" in terminal.ask("rules")
        table.do(f"bet 1 banker 1500; {BANKER_NATURAL}")
        assert "PAY 1 BANKER 1.425 EUR (won" in terminal.ask("status")
        table.do("next")
        assert "1.425,00 EUR is reversed, and -1.500,00 EUR" in terminal.ask("correct 1 1 banker -1.500 EUR lost", 5)
        assert terminal.ask("log 1").startswith("2027-01-15 15:00:")
        assert terminal.ask("recall 1").startswith("15:00:0")
        assert "+07:00 (Asia/Ho_Chi_Minh), on the gaming day of 2027-01-14" in terminal.ask("clock")
        assert "?" not in terminal.ask("meters") + terminal.ask("jackpots")


@pytest.mark.slow
def test_a_supervisor_moves_the_table_abroad():
    with console() as (terminal, _):
        assert "Did you mean 'VND'?" in terminal.ask("config set money.currency dong", 5)
    with console("tech") as (terminal, _):
        assert "Only a supervisor" in terminal.ask("config set time.zone Asia/Macau")
    keys = ("money.currency vnd", "money.locale vi-VN", "time.zone Asia/Macau", "time.gaming_day_starts 6")
    changes = "; ".join(f"console config set {key}; expect console Kept" for key in keys)
    checks = "console jackpots; expect console 100.000 VND; console clock; expect console +08:00"
    (only,) = play(
        f"{changes}; console restart; {checks}; bet 1 player 2000; cards 9S 2D KH 3C; expect prompt PAY 1 PLAYER 2.000"
    )
    assert only["bets"][0]["net"] == "2000.00"


@pytest.mark.slow
def test_reports_are_local_and_exports_are_not(state):
    def audit(*arguments, **options):
        status, out, error = croupier("audit", *arguments, "--state", state, **options)
        assert (status, error) == (0, "")
        return out

    a_round = f"bet 1 banker 1000000000000; {BANKER_NATURAL}; next"
    books = "console shift open; console float 1.000.000.000.000; console player 1 P7"
    play(f"{VIETNAM}; {SAIGON}; {HIGH_LIMITS}; {books}; {a_round}; wait 3600; {a_round}", state)
    shift = audit("shift")
    assert "Shift 1 (open): 2027-01-15 15:00:0" in shift
    assert "Gaming day: 2027-01-14 to 2027-01-15\n" in shift
    assert " 2  2.000.000.000.000 -1.900.000.000.000 " in shift
    assert "P7" in (players := audit("players"))
    assert " -1.900.000.000.000 " in players
    assert "on the gaming day of 2027-01-14" in (recalled := audit("recall", 1))
    assert "wins 950.000.000.000 ₫" in recalled
    assert "wins 950.000.000.000 VND" in audit("recall", 1, env=os.environ | {"PYTHONIOENCODING": "latin-1"})
    for text in ("wins 950.000.000.000", "wins 950000000000.00"):
        assert [line[:13] for line in audit("search", text).splitlines() if "#" in line] == [
            "2027-01-15 15",
            "2027-01-15 16",
        ]
    assert audit("search", "wins", "--day", "2027-01-14").count(" #") == 1
    assert json.loads(audit("shift", "--json"))["win"] == "-1900000000000.00"
    assert audit("export", "bets").splitlines()[1].startswith('"2027-01-15 08:00:')
    assert ",1000000000000.00,950000000000.00," in audit("export", "bets")


@pytest.mark.slow
def test_a_report_warns_that_the_currency_was_once_another(state):
    a_round = f"bet 1 tie 5; {BANKER_NATURAL}; next"
    for place in ("", "set money.currency USD; wait 1", GERMANY, VIETNAM):
        play(place if "wait" in place else f"{place}; {a_round}", state)
    assert croupier("audit", "shift", "--state", state)[2].splitlines() == [
        "warning: the table's currency was EUR until round 3. No amount has been converted."
    ]


def test_a_ticket_has_the_tables_money_and_time_and_is_taken_back():
    with bench(f"{GERMANY}; set time.zone Europe/Berlin", table="slot") as cabinet:
        cabinet.do("bill 20; cash-out; expect last-ticket 20; expect balance 0.00; console tickets")
        assert "20,00 EUR  valid until 2027-02-14 09:00" in cabinet.console_reply
        assert cabinet.rig.printer.tickets[-1].lines[2:4] == ["20,00 EUR", "Valid until 2027-02-14 09:00 CET"]
        cabinet.do(f"ticket {cabinet.rig.printer.tickets[-1].number}; expect credit 20")


@pytest.mark.parametrize(
    ("moment", "day"),
    [
        ("2027-03-28 03:59:59Z", "2027-03-27"),  # a day of 23 hours
        ("2027-03-28 04:00:00Z", "2027-03-28"),
        ("2027-10-31 04:59:59Z", "2027-10-30"),  # and one of 25
        ("2027-10-31 05:00:00Z", "2027-10-31"),
    ],
)
def test_a_gaming_day_starts_by_the_wall_clock(moment, day):
    assert str(gaming_day(milliseconds(moment), BERLIN)) == day


def test_the_clock_is_set_in_the_time_that_it_shows():
    for moment in ("2027-10-31 00:30:00Z", "2027-10-31 01:30:00Z"):
        assert _seconds("set", clock_time(milliseconds(moment), BERLIN), BERLIN) * 1000 == milliseconds(moment)
    assert _seconds("set", "2027-07-01 12:00", BERLIN) == _seconds("set", "2027-07-01 10:00z", BERLIN)
    for typed in ("2027-10-31 02:30", "2027-03-28 02:30"):
        with pytest.raises(ValueError, match="twice or never"):
            _seconds("set", typed, BERLIN)


@pytest.mark.slow
def test_totals_may_outgrow_64_bits(state):
    settings = f"{HIGH_LIMITS}; set pays.tie 100000; set table.favours_player ['tie']"
    a_round = "bet 1 tie 1000000000000; cards 9S 9D KH KC; next"
    play(
        f"{settings}; {a_round}; {a_round}; power-cut; console meters; expect console win -200000000000000000.00", state
    )
    assert json.loads(croupier("audit", "shift", "--json", "--state", state)[1])["win"] == "-200000000000000000.00"


@pytest.mark.parametrize("preset", ["slot", "smart-baccarat"])
@pytest.mark.slow
def test_a_table_abroad_passes_a_soak(preset, tmp_path):
    abroad = "money = { currency = 'EUR', locale = 'fr_FR' }\ntime.zone = 'Europe/Paris'\n"
    (tmp_path / "table.toml").write_text(abroad + read_table(preset)[1])
    status, out, _ = croupier("soak", tmp_path / "table.toml", "--rounds", how_many(short=5, long=30), "--seed", 3)
    assert (status, "passed every check" in out) == (0, True)


@pytest.mark.slow
def test_the_odds_and_the_advantage_are_in_the_tables_money(state, tmp_path):
    play(f"{GERMANY}; bet 1 banker 2000; {BANKER_NATURAL}; next", state)
    report = croupier("audit", "advantage", "--state", state)[1]
    assert report.splitlines()[1].split() == ["seat", "1", "banker", "1", "2.000,00", "21,16", "21,16"]
    assert "Amounts are in EUR." in report

    table = tmp_path / "t.toml"
    table.write_text(croupier("init", "baccarat")[1].replace("[money]", '[money]\ncurrency = "EUR"\nlocale = "de_DE"'))
    assert "100.000,00 €" in croupier("odds", table)[1]
    assert json.loads(croupier("odds", table, "--json")[1])["jackpots"]["star"]["seed"] == "100000.00"


@pytest.mark.parametrize("change", ["limits.differential 500.000", "limits.side { min = 1, max = 500.000 }"])
def test_a_key_does_not_take_half_a_million_for_five_hundred(change):
    play(f"{VIETNAM}; console config set {change}; expect console For thousands, write 500000")
    play(f"console config set {change}; expect console Kept")
