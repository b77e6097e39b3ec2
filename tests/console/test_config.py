"""Changing the table file at the console, and restarting on it."""

import tomllib

import pytest

from firmware_app.config.editing import edited, leaves
from firmware_app.config.load import load_table, preset_names, read_table
from firmware_app.config.source import CHANGED, LAST_GOOD, TableSource
from firmware_app.config.template import commented
from firmware_app.records.events import Serviced
from tests.console.terminal import console
from tests.support import croupier, entries, play

TIE = "cards 9S 9D KH KC"
FILE = '# ours\ngame = "baccarat"\n\n[shoe]\ndriver = "bee-tek"\nport = "/dev/a"  # left\n\n[pays]\ntie = 8\n'


@pytest.mark.slow
def test_a_rule_changes_at_the_restart_and_goes_on_in_later_scripts(tmp_path):
    def net(steps):
        script = f"table baccarat; {steps}; bet 1 tie 10; {TIE}".replace(";", "\n")
        status, out, err = croupier("play", "-", "--json", "--state", tmp_path, stdin=script.encode())
        assert (status, err) == (0, "")
        return out.splitlines()[-1].partition('"net": "')[2][:5]

    assert net("console config set pays.tie 9; expect console Kept") == "80.00"
    assert net("console config get pays.tie; expect console pays.tie = 9") == "90.00"
    assert net("console config unset pays.tie; console restart; expect console Restarting") == "80.00"
    assert [(each.user, each.act) for each in entries(tmp_path, Serviced)] == [
        ("script-supervisor", "table file: pays.tie = 9"),
        ("script-supervisor", "table file: pays.tie is unset"),
        ("script-supervisor", "restart"),
    ]


@pytest.mark.parametrize("change", ["shoe.port /dev/new", "shoe.driver angel-eye", "table.seats 4", "table.name Ann"])
def test_a_bet_outlasts_a_restart_on_other_devices(change):
    (only,) = play(f"bet 1 tie 10; console config set {change}; expect console Kept; console restart; {TIE}")
    assert [bet["net"] for bet in only["bets"]] == ["80.00"]


def test_a_cabinet_keeps_its_credit_through_a_restart():
    play("bill 20; console config set printer.port /dev/new; console restart; expect credit 20", table="slot")


@pytest.mark.parametrize(
    ("user", "line", "answer"),
    [
        ("tech", "set pays.tie 9", "Only a supervisor"),
        ("tech", "set shoe.decks 6", "Only a supervisor"),
        ("tech", "set shoe { driver = 'bee-tek', decks = 6 }", "Only a supervisor"),
        ("pit", "set shoe.port /dev/b", "Only a technician"),
        ("deal", "get pays.tie", "Only a technician or a supervisor"),
        ("pit", "set pays.tie 20", "favours the player"),
        ("pit", "set pays.tye 9", "Did you mean 'pays.tie'"),
        ("pit", "set table.seats 99", "from 1 to 9"),
        ("pit", "set pays.tie nan", "Refused: pays.tie"),
        ("pit", "set table.close_grace -inf", "Refused: table.close_grace"),
        ("pit", "set limits.main { min = 5, max = inf }", "Refused: limits.main.max"),
        ("pit", "set game.a.b 1", "has no keys inside"),
        ("pit", "unset game", "it is missing"),
        ("tech", "set buzzer.pin 14", "GPIO14 is used by both"),
        ("tech", "line 1 x", "The file is valid TOML"),
        ("tech", "set shoe.port", "Write: config"),
    ],
)
def test_a_change_that_is_refused_leaves_nothing_behind(user, line, answer, tmp_path):
    with console(user, state=tmp_path) as (terminal, _):
        assert answer in terminal.ask(f"config {line}")
    assert not (tmp_path / CHANGED).exists()
    assert not entries(tmp_path, Serviced)


def test_a_floors_address_that_is_only_a_word_is_refused(tmp_path):
    with console(state=tmp_path) as (terminal, _):
        terminal.ask("config set floor.url")
        assert "it is not an address" in terminal.type("floor\r")
    assert not (tmp_path / CHANGED).exists()


def test_the_floors_password_is_neither_shown_nor_journaled(tmp_path):
    with console(state=tmp_path) as (terminal, _):
        terminal.ask("config set floor.url")
        assert "Kept" in terminal.type("postgresql://t1:hunter2@db/floor\r")
        assert "t1:***@db" in terminal.ask("config get floor")
        for line in ("config changes", "log", "support", *(f"config show {n}" for n in range(1, 400, 20))):
            terminal.ask(line, 2)
        assert b"hunter2" not in terminal.raw
    assert "hunter2" in (tmp_path / CHANGED).read_text()
    assert "hunter2" not in repr(entries(tmp_path)) + (tmp_path / "support.txt").read_text()


@pytest.mark.parametrize("preset", preset_names())
@pytest.mark.slow
def test_every_key_of_a_preset_can_be_edited_with_its_comments_kept(preset):
    for text in (read_table(preset)[1], commented(load_table(preset))):
        comments = [line[line.index("# ") :] for line in text.splitlines() if "# " in line]
        for key in [*list(leaves(tomllib.loads(text)))[::25], ("shoe", "baud"), ("limits", "main", "max")]:
            changed = edited(text, key, 7)
            assert leaves(tomllib.loads(changed)) == leaves(tomllib.loads(text)) | {key: 7}
            assert sum(comment not in changed for comment in comments) == 0, key


def test_unsetting_a_sections_last_key_keeps_its_comments():
    assert "# agreed" in edited(FILE.replace("tie = 8", "# agreed\ntie = 8"), ("pays", "tie"), None)


@pytest.fixture
def source(tmp_path):
    (tmp_path / "t.toml").write_text(FILE)
    source = TableSource.of(str(tmp_path / "t.toml"), tmp_path)
    reading = source.read()
    source.keep(reading._replace(text=edited(edited(FILE, ("shoe", "port"), "/dev/b"), ("pays", "tie"), 9)))
    return source


def test_an_edit_by_hand_wins_and_the_consoles_other_changes_stand(source, tmp_path):
    assert source.read().text == FILE.replace("/dev/a", "/dev/b").replace("8", "9")
    (tmp_path / "t.toml").write_text(FILE.replace("8", "7"))
    reading = source.read()
    assert reading.text == FILE.replace("/dev/a", "/dev/b").replace("8", "7")
    assert ["pays.tie" in note for note in reading.notes()] == [True, False]
    source.note_start(reading)
    assert (tmp_path / LAST_GOOD).read_text() == reading.text
    (tmp_path / "t.toml").write_text(FILE)
    assert source.read().text == FILE.replace("/dev/a", "/dev/b")  # the console's 9 does not come back


def test_a_slip_by_hand_is_not_hidden_and_costs_no_change(source, tmp_path):
    (tmp_path / "t.toml").write_text(FILE + "oops")
    assert source.read().text == FILE + "oops"
    (tmp_path / "t.toml").write_text(FILE)
    assert "/dev/b" in source.read().text
