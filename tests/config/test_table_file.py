import re

import pytest

from firmware_app.config import wiring
from firmware_app.config.load import build, load_table, override, preset_names, read_document
from firmware_app.config.schema import unused_sections
from firmware_app.config.shapes import dotted_keys, fields_of
from firmware_app.config.template import commented
from firmware_app.errors import UnusableInputError
from firmware_app.games.cards import DECK
from tests.support import one_round


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "table.toml").write_bytes(text.encode(encoding))
        return load_table(str(tmp_path / "table.toml"))

    return load


@pytest.mark.parametrize("preset", preset_names())
class TestEveryPreset:
    def test_fits_a_pi(self, preset):
        table_file = load_table(preset)
        assert (wiring.conflicts(table_file), list(wiring.warnings(table_file))) == ([], [])

    @pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    def test_is_printed_as_a_file_that_means_the_same_however_it_is_saved(self, preset, encoding, load):
        original = load_table(preset)
        again = load(f"# caf\u00e9\n{commented(original)}".replace("\n", "\r\n"), encoding)
        assert (again.setup, again.settings) == (original.setup, original.settings)

    def test_is_printed_with_every_key(self, preset):
        table_file = load_table(preset)
        text = commented(table_file)
        for key in dotted_keys(fields_of(type(table_file.setup)) | fields_of(type(table_file.settings))):
            name = key.rpartition(".")[2]
            if key.partition(".")[0] in unused_sections(table_file.game.equipment):
                continue
            assert re.search(rf"^(# )?{name} = |^\[{key}[].]|^# \[{key}\.NAME]|^\[\[{key}]]", text, re.MULTILINE), key


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("shoe.deks = 8", "shoe.deks: there is no such key. Did you mean 'shoe.decks'?"),
        ("shoe.Decks = 8", "Did you mean 'shoe.decks'?"),
        ("decks = 8", "Did you mean 'shoe.decks'?"),
        ("[limit.main]", "limit: there is no such key. Did you mean 'limits'?"),
        ("pays.player-pair = 11", "Did you mean 'pays.player_pair'?"),
        ("readers.left.prot = 'x'", "Did you mean 'readers.left.port'?"),
        ("shoe.decks = 0", "shoe.decks: 0 is not allowed. It must be a whole number from 1 to 16."),
        ("shoe.decks = 8.5", "a whole number from 1 to 16"),
        ("shoe.decks = true", "a whole number from 1 to 16"),
        ("shoe.decks = '8'", "a whole number from 1 to 16"),
        ("shoe = 5", "shoe: 5 is not allowed. It must be a table of keys."),
        ("shoe.driver = 'beetek'", "Did you mean 'bee-tek'?"),
        ("pays.tie = nan", "a number from 0.01 to 100000"),
        ("pays.tie = -8", "a number from 0.01 to 100000"),
        ("pays.tie = 1e999999999999999999999", "too large"),
        ("table.pay_interval = inf", "a number from 1 to 600"),
        ("table.id = 2026-01-01", "text of 1 to 64 printable characters"),
        ('table.id = "\\u001b[2J"', "text of 1 to 64 printable characters"),
        ("limits.main.min = 0.005", "at most 2 decimals"),
        ("limits.main.min = 6000", "limits.main.min: 6000 is over the max"),
        ("limits.bets.tie = { min = 5 }", "limits.bets.tie.max: it is missing"),
        ("limits.bets.tye = { min = 5, max = 9 }", "Did you mean 'tie'?"),
        ("keypad.rows = [1, 2]", "a list of 4, each a whole number from 0 to 27"),
        ("table.bets = ['bankr']", "Did you mean 'banker'?"),
        ("table.bets = ['either-pair']", "pays.either_pair: either-pair has no odds"),
        ("lights = { driver = 'ws2812', spots = ['7:tie'] }", "lights.spots: '7:tie' is not a spot"),
        ("lights = { driver = 'ws2812', spots = ['1:tie', '1:tie'] }", "listed twice"),
        ("shoe.codes = { 1 = 'AS' }", "has no code"),
        ("shoe.codes = { 1 = 'ZZ' }", "shoe.codes.1: 'ZZ' is not a card"),
        ("table.name = ...", "dots where its value belongs"),
        ("pays.tie = 8:1", "Write the number alone"),
        ("power9.star_percent = 5%", "Write the number alone"),
        ("[shoe]\n[shoe]", "already in the file"),
        ("shoe.decks = 8\nshoe.decks = 6", "already in the file"),
        ("[shoe", "is not valid TOML"),
        ("x = " + "[" * 5000, "is not valid TOML"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_file_is_refused_with_its_key_and_a_remedy(text, complaint, load):
    with pytest.raises(UnusableInputError, match=re.escape(complaint)) as refusal:
        load(f"game = 'baccarat'\n{text}")
    assert "table.toml" in str(refusal.value)


@pytest.mark.parametrize(("text", "complaint"), [("", "game: it is missing"), ("game = 'bacarat'", "'baccarat'?")])
def test_a_file_must_name_its_game(text, complaint, load):
    with pytest.raises(UnusableInputError, match=re.escape(complaint)):
        load(text)


def test_a_shoe_and_lights_are_a_table(load):
    table_file = load("game = 'Baccarat'\nshoe.driver = 'Angel-Eye'\nlights.driver = 'ws2812'")
    assert wiring.conflicts(table_file) == []


def test_a_file_that_lists_no_bets_keeps_its_wiring_whatever_bets_the_game_gains(load):
    assert load("game = 'baccarat'\npays.either_pair = 5").bets == [
        "player",
        "banker",
        "tie",
        "player-pair",
        "banker-pair",
    ]


@pytest.mark.parametrize("driver", ["barcode", "barcode-keyboard"])
def test_another_decks_barcodes_are_a_setting(driver):
    codes = ", ".join(f'x{number} = "{card}"' for number, card in enumerate(DECK))
    round_ = one_round(f"set shoe.driver {driver}; set shoe.codes {{ {codes} }}; cards 9S 2D KH 3C")
    assert round_["result"]["player"] == ["9S", "KH"]


@pytest.mark.parametrize(
    ("settings", "conflict"),
    [
        ({"buzzer.pin": "27"}, "GPIO27 is used by both door.pin and buzzer.pin"),
        ({"buzzer.pin": "9"}, "GPIO9 is used by both lights (SPI0) and buzzer.pin"),
        ({"door.pin": "2"}, "GPIO2 is used by both presence (I2C) and door.pin"),
        ({"door.pin": "14"}, "GPIO14 is used by both the serial console and door.pin"),
        ({"door.pin": "17", "display.chip_select": "2"}, "GPIO17 is used by both display (SPI1) and door.pin"),
        ({"keypad.rows": "[5, 5, 6, 12]"}, "GPIO5 is used by both keypad.rows and keypad.rows"),
        (
            {"presence.driver": "74hc165", "presence.chip_select": "0"},
            "GPIO18 is used by both display.chip_select and presence.chip_select",
        ),
        (
            {"shoe.port": "/dev/x", "readers.chips.port": "/dev/x"},
            "/dev/x is used by both shoe.port and readers.chips.port",
        ),
        ({"presence.addresses": "[32, 33, 32]"}, "I2C address 0x20 is used by both expander 1"),
        (
            {"readers.b.driver": "feig", "readers.b.port": "/dev/b", "readers.b.spots": '["1:tie"]'},
            "Spot 1:tie is used by both readers.chips and readers.b",
        ),
        ({"presence.addresses": "[32]"}, "need 3 expanders"),
        ({"presence.driver": "gpio"}, "presence.pins has 0 pins"),
        ({"display.prompt": "1"}, "3 modules at least"),
        ({"shoe.driver": "none", "keypad.driver": "none"}, "no card can reach the table"),
    ],
)
def test_a_conflict_names_both_its_users(settings, conflict):
    source, document = read_document("baccarat")
    for key, value in settings.items():
        override(document, key, value)
    (found,) = wiring.conflicts(build(source, document))
    assert conflict in found
