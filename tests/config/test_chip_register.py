from pathlib import Path

import pytest

from firmware_app.config import wiring
from firmware_app.config.chip_register import Chip, RegisterError, add_chips, load_register
from firmware_app.controller.controller import Controller
from firmware_app.games.bets import Spot
from tests.support import BANKER_NATURAL, bench, croupier, script

READ_BY_A_PHONE = Path(__file__).with_name("chips-read-by-a-phone")
CHIPS = {"E00402000001AA76": Chip(250), "E0040150A05F02B7": Chip(100_000, "red")}
CLEAN = "E00402000001AA76,2.50\nE0040150A05F02B7,1000,red\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.lower().replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        f"Jetons, d\u00e9cembre 2026\n\nUID,Value,Colour\n# spare\n{CLEAN},,\n{CLEAN}".encode("cp1252"),
        b"\xef\xbb\xbf# \x81\xff\n" + CLEAN.encode(),
        b"Jetons \x9d\n" + CLEAN.encode(),
        b"uid;value;colour\nE0:04:02:00:00:01:AA:76;2,5;\nE0040150A05F02B7 ; 1000 ; Red\n",
        b'"E00402000001AA76","$2.50"\r"E0040150A05F02B7", "$1,000.00",red',
        b"Colour,Batch,Denomination ($),Chip UID,Note\n,7,2.50,E00402000001AA76,new\nRed,7,1000,E0040150A05F02B7\n",
        b";Value;UID;Color\n;2,50;E00402000001AA76\n;1000;E0040150A05F02B7;red\n",
        b"UID;Valeur;Colour\nE00402000001AA76;2,50\nE0040150A05F02B7;1000;red\n",
    ],
)
def test_a_register_reads_the_same_however_it_was_saved(saved, tmp_path):
    (tmp_path / "chips.csv").write_bytes(saved)
    assert load_register(tmp_path / "chips.csv") == (CHIPS, [])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("E00402000001AA7,5\n" + CLEAN, "line 1: 'E00402000001AA7' is not a UID"),
        ("1.23457E+15,5\n", "line 1: .* is not a UID"),
        (CLEAN + "E00402000001AA76,5\n", "line 3: chip E00402000001AA76 is listed twice"),
        ("E00402000001AA76,1,000\n", "too many cells"),
        ("E00402000001AA76,0\n", "not a chip's value"),
        ("E00402000001AA76;1.000\n", "not a chip's value"),
        ("E00402000001AA76\n", "not a chip's value"),
        ("5,E00402000001AA76\n", "line 1: '5' is not a UID"),
        ("UID,value,batch\nE00402000001AA76,1,000\n", "line 2: 1,000 could be one cell or two"),
        ("UID,value,note\r\n\r\nE00402000001AA76,2,50\r\n", "line 3: 2,50 could be one cell or two"),
        ("E00402000001AA76;2,500\n", "thousands or decimals"),
        ('E00402000001AA76,"0,500"\n', "not a chip's value"),
        ("UID,count,price\nE00402000001AA76,1,five\n", "line 1: the columns are not clear"),
        ("UID,value,amount\nE00402000001AA76,5,500\n", "line 1: the columns are not clear"),
        ('UID,value,note\nE00402000001AA76,5,"two\nlines"\n', "line 2: a quote is not closed"),
        (CLEAN + "76AA0100000204E0,5\n", "E00402000001AA76 is also listed last byte first, as 76AA0100000204E0"),
        ("PK\3\4\0\0", "Save it as CSV"),
        ("UID,value\n", "lists no chips"),
    ],
)
def test_a_doubtful_register_is_refused_with_its_line(text, complaint, tmp_path):
    (tmp_path / "chips.csv").write_text(text)
    with pytest.raises(RegisterError, match=complaint):
        load_register(tmp_path / "chips.csv")


def test_a_chip_may_be_worth_more_than_any_amount_that_is_keyed(tmp_path):
    (tmp_path / "chips.csv").write_text('E00402000001AA76,"999,999,999,999.99"')
    assert load_register(tmp_path / "chips.csv").chips == {"E00402000001AA76": Chip(99_999_999_999_999)}


def test_a_third_column_under_another_heading_is_no_colour(tmp_path):
    (tmp_path / "chips.csv").write_text("UID,value,supplier\nE00402000001AA76,2.50,Green\n")
    assert load_register(tmp_path / "chips.csv").chips == {"E00402000001AA76": Chip(250)}
    with pytest.raises(RegisterError, match="no column for a colour"):
        add_chips(tmp_path / "chips.csv", ["E0040150A05F02B7"], "5.00", "red")


def test_chips_are_enrolled_in_the_registers_own_columns(tmp_path):
    (tmp_path / "chips.csv").write_text("colour;note;value;UID")
    added = add_chips(tmp_path / "chips.csv", ["E0040150A05F02B7"], "5.00", "red")
    assert added == b"colour;note;value;UID\nred;;5.00;E0040150A05F02B7\n"


def test_a_missing_register_is_named_and_is_read_when_it_comes_or_changes(state, monkeypatch):
    monkeypatch.setattr("hal_sim.script.simulation.Controller", lambda *arguments, **_: Controller(*arguments[:-1]))
    with bench("", state) as table:
        table.rig.lay(Spot(1, "banker"), list(CHIPS))
        assert table.view.lost == ("chip_register",)
        (state / "chips.csv").write_text(CLEAN.replace("1000", "10"))
        table.do("wait 6")
        assert table.view.lost == ()
        (state / "chips.csv").write_text(CLEAN)
        table.do(f"wait 6; {BANKER_NATURAL}; expect net 1 banker 952.37")


@pytest.mark.slow
def test_check_says_that_a_register_read_by_a_phone_is_mended():
    status, out, err = croupier("check", "baccarat", "--state", READ_BY_A_PHONE)
    assert (status, "chip_register: 2 chips" in out) == (0, True)
    assert "2 of its 2 UIDs last byte first" in err
    assert "44332211500104E0 is chip E004015011223344" in err


def test_chips_read_by_a_phone_are_paid_and_the_log_says_why_once(state, monkeypatch, caplog):
    monkeypatch.setattr("hal_sim.script.simulation.Controller", lambda *arguments, **_: Controller(*arguments[:-1]))
    state.mkdir()
    (state / "chips.csv").write_bytes((READ_BY_A_PHONE / "chips.csv").read_bytes())
    with bench("", state) as table:
        table.rig.lay(Spot(1, "banker"), ["E004015011223344", "E004015011223355"])
        table.do(f"wait 12; {BANKER_NATURAL}; expect net 1 banker 118.75")
        assert table.alarms == []
    assert caplog.text.count("last byte first") == 1


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("44:33:22:11:50:01:04:e0 E004015011223355", "E004015011223344 E004015011223355"),
        ("44332211500104E0 E004015011223344", "E004015011223344"),
        # With E0 at both ends, the maker's code tells which is the front.
        ("E0332211500104E0 44332211500104E0", "E0040150112233E0 E004015011223344"),
        ("E0040150112233E0 44332211500104E0", "E0040150112233E0 E004015011223344"),
        ("E0040150112204E0 44332211500104E0", "E0040150112204E0 E004015011223344"),
        ("E0070150112204E0 E004015011223344", "E0070150112204E0 E004015011223344"),
    ],
)
def test_each_uid_is_put_in_the_readers_order(written, meant, tmp_path):
    (tmp_path / "chips.csv").write_text("".join(f"{uid},5\n" for uid in written.split()))
    assert load_register(tmp_path / "chips.csv").chips.keys() == set(meant.split())


def test_a_uid_that_no_chip_can_have_is_named(tmp_path):
    (tmp_path / "chips.csv").write_text(CLEAN + "0004015011223344,5\n")
    (warning,) = load_register(tmp_path / "chips.csv").warnings
    assert "1 of its 3 UIDs with E0 at neither end, such as 0004015011223344" in warning


def test_dice_read_by_a_phone_are_named():
    faces = [f"E0040000000000{face:02}" for face in range(11)] + ["44332211500104e0"]
    (warning,) = wiring.warnings(script(f"set dice.faces {faces}", "niu-niu").table_file)
    assert warning.startswith("dice.faces: 44332211500104E0 is last byte first")
    assert warning.endswith("Write E004015011223344.")
