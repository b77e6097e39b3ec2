"""A register's cells, as spreadsheets export them in other countries."""

from pathlib import Path

import pytest

from firmware_app.config.chip_register import Chip, RegisterError, add_chips, load_register
from firmware_app.config.load import read_table
from firmware_app.controller.controller import Controller
from firmware_app.games.bets import Spot
from firmware_app.records.region import Region
from tests.support import BANKER_NATURAL, bench, croupier

FROM_GERMANY = Path(__file__).with_name("chips-in-other-currencies")
UID = "E00402000001AA76"


def read(text, currency, locale, folder):
    (folder / "chips.csv").write_text(text)
    return load_register(folder / "chips.csv", Region(currency, locale)).chips


@pytest.mark.parametrize("currency", ["EUR", None])
def test_a_german_spreadsheet(currency):
    chips = load_register(FROM_GERMANY / "chips.csv", Region(currency, "de_DE")).chips
    assert [chip.cents for chip in chips.values()] == [2500, 250, 100_000, 100_000]
    assert "E004015011223304" in chips


@pytest.mark.slow
def test_check_reads_it_by_the_locale_and_without_one_says_to_set_it(tmp_path):
    status, _, error = croupier("check", "baccarat", "--state", FROM_GERMANY)
    assert (status, "line 3" in error, "set money.locale" in error) == (1, True, True)
    (table := tmp_path / "table.toml").write_text(f"money.locale = 'de-DE'\n{read_table('baccarat')[1]}")
    status, out, _ = croupier("check", table, "--state", FROM_GERMANY)
    assert (status, "chip_register: 4 chips" in out) == (0, True)


def test_a_running_table_values_those_chips(state, monkeypatch):
    monkeypatch.setattr("hal_sim.script.simulation.Controller", lambda *arguments, **_: Controller(*arguments[:-1]))
    state.mkdir()
    (state / "chips.csv").write_bytes((FROM_GERMANY / "chips.csv").read_bytes())
    with bench("set money.locale de_DE", state) as table:
        table.rig.lay(Spot(1, "banker"), ["E004015011223301", "E004015011223304"])
        table.do(f"wait 6; {BANKER_NATURAL}; expect net 1 banker 973.75")


@pytest.mark.parametrize(
    ("currency", "locale", "row", "cents"),
    [
        ("VND", "vi_VN", ",500.000 ₫", 50_000_000),
        ("VND", "vi_VN", ";1.000.000đ", 100_000_000),
        ("VND", None, ',"VND 1,000,000,000,000"', 10**14),
        ("EUR", "fr_FR", ";1\u202f000,50\u00a0€", 100_050),
        ("EUR", "de_AT", ";€ 1.000", 100_000),
        ("EUR", "de_DE", ',"2,50 €"', 250),
        ("EUR", "de_DE", ",2.50,7", 250),  # as `enrol` writes it
        ("CHF", "de_CH", ";CHF 1\u2019000.50", 100_050),
        ("INR", "en_IN", ',"₹ 1,00,000.00"', 10_000_000),
        ("JPY", "ja_JP", ',"¥10,000"', 1_000_000),
        ("THB", None, ",฿500", 50_000),
        ("HKD", "zh_HK", ';" HK$1,000.00 "', 100_000),
        ("HKD", "en_HK", ";$1,000", 100_000),
        (None, "de", ";5 €", 500),
        (None, "en_GB", ";£2,500", 250_000),
    ],
)
def test_a_cell_is_read_by_the_locale(currency, locale, row, cents, tmp_path):
    headings = row[0].join(["UID", "value", "batch"])
    assert read(f"{headings}\n{UID}{row}\n", currency, locale, tmp_path) == {UID: Chip(cents)}


@pytest.mark.parametrize("cell", [f'="{UID}"', f'"=""{UID}"""'])
def test_a_uid_may_be_a_formula(cell, tmp_path):
    assert read(f"{cell},5\n", None, None, tmp_path) == {UID: Chip(500)}


@pytest.mark.parametrize(
    ("locale", "text", "complaint"),
    [
        (
            "de_DE",
            f"{UID};1,000",
            "line 1: '1,000' could mean thousands or decimals in de_DE. For thousands, write 1000. For decimals",
        ),
        ("en_IE", f"{UID};1.000", "line 1: '1.000' could mean thousands or decimals"),
        ("de_DE", f"\n{UID};25,00 $", r"line 2: .* the sign \$, which is not known as that of EUR. Write"),
        ("de_DE", f"UID;Value (USD)\n{UID};25", "line 1: .* names another currency"),
        ("de_DE", f"UID;Value USD\n{UID};25", "line 1: 'Value USD' names another currency"),
        ("de_DE", f"Nummer;Wert [CHF]\n{UID};25", "line 1: .* names another currency"),
        ("de_DE", f"UID;Value;Currency\n{UID};25;usd", "line 2: 'usd' names another currency"),
        ("en_IE", f"{UID};0.250", "For thousands, write 250. For decimals, write at most two"),
        ("de_DE", f"{UID},2,50 €", "line 1: 2,50 € could be one cell or two"),
        ("de_DE", f"{UID},1.000,50 EUR", "line 1: 1.000,50 EUR could be one cell or two"),
        ("en_IE", f"UID,value,batch\n{UID},€1,000", "line 2: €1,000 could be one cell or two"),
        ("de_DE", f"E004;25,00 €\n{UID};5", "line 1: 'E004' is not a UID"),
        ("de_DE", f"{UID};-5,00 €", "line 1: .* is not an amount"),
    ],
)
def test_a_doubtful_cell_is_refused_with_its_line(locale, text, complaint, tmp_path):
    with pytest.raises(RegisterError, match=complaint):
        read(text, "EUR", locale, tmp_path)


def test_enrolled_chips_are_read_back(tmp_path):
    added = add_chips(FROM_GERMANY / "chips.csv", [UID], "1000.00", "", Region("EUR", "de_DE"))
    assert read(added.decode(), "EUR", "de_DE", tmp_path)[UID] == Chip(100_000)


@pytest.mark.parametrize(
    ("currency", "locale", "text"),
    [
        ("VND", "vi_VN", f"UID;Mệnh giá (VND)\n{UID};25 VNĐ"),
        ("SGD", "en_SG", f"ALL CHIPS\nUID,Value,Currency\n{UID},S$25,SGD"),
        ("USD", "en_US", f"UID,Value USD\n{UID},US$25"),
        (None, None, f"UID,Value,Currency\n{UID},25,CHF"),
    ],
)
def test_the_tables_own_currency_may_be_named_in_any_way(currency, locale, text, tmp_path):
    assert read(text, currency, locale, tmp_path) == {UID: Chip(2500)}
