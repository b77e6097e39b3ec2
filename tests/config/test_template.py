"""What `croupier init` prints, and that it means what the preset means."""

import re
from typing import Annotated

import pytest
from msgspec import field

from firmware_app.config.load import build, load_table, override, preset_names, read_document
from firmware_app.config.template import commented
from firmware_app.config.toml_text import parse_toml
from firmware_app.games.settings import Section, doc
from tests.support import croupier


def table(preset, changes):
    source, document = read_document(preset)
    for key, value in changes.items():
        override(document, key, value)
    return build(source, document)


def shortened(original):
    """The short file, which must load to the same table."""
    text = commented(original, short=True)
    again = build("printed", parse_toml(text))
    assert (again.setup, again.settings, again.rules) == (original.setup, original.settings, original.rules)
    return text


def has(text, key):
    value = parse_toml(text)
    for name in key.split("."):
        value = value.get(name) if value else None
    return value is not None


@pytest.mark.parametrize("preset", preset_names())
def test_the_short_file_is_the_same_table_as_its_preset(preset):
    original = load_table(preset)
    assert len(shortened(original).splitlines()) < len(commented(original).splitlines())


@pytest.mark.parametrize(
    ("preset", "key", "without", "with_"),
    [
        ("baccarat", "shoe.hides_values", {}, {"shoe.driver": "angel-eye"}),
        ("baccarat", "shoe.repeat_seconds", {}, {"shoe.driver": "barcode"}),
        ("baccarat", "shoe.port", {"shoe.driver": "none"}, {}),
        ("baccarat", "keypad.port", {}, {"keypad.driver": "usb"}),
        ("baccarat", "keypad.rows", {"keypad.driver": "usb"}, {}),
        ("baccarat", "presence.load_pin", {}, {"presence.driver": "74hc165"}),
        ("baccarat", "power9", {"table.bets": '["banker"]'}, {}),
        ("baccarat", "insurance", {"table.bets": '["banker"]'}, {"table.bets": '["banker", "banker-insurance"]'}),
        ("baccarat", "pays.lucky6_two_cards", {}, {"table.bets": '["lucky6"]'}),
        ("baccarat", "chip_register", {"readers": "{}"}, {}),
        ("niu-niu", "jackpot", {"table.bets": '["equal"]'}, {}),
    ],
)
def test_a_key_is_printed_only_where_it_matters(preset, key, without, with_):
    assert [has(shortened(table(preset, changes)), key) for changes in (without, with_)] == [False, True]
    assert has(commented(table(preset, without)), key)


@pytest.mark.parametrize(
    ("preset", "key"),
    [("blackjack", "lights.road"), ("blackjack", "display.meters"), ("baccarat", "display.credit"), ("slot", "shoe")],
)
def test_a_key_for_what_the_game_lacks_is_left_out(preset, key):
    assert not has(shortened(load_table(preset)), key)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("keypad.port", "/dev/k"),
        ("card_reader.port", "/dev/c"),
        ("wheel.port", "/dev/w"),
        ("power9.stake", "10"),
        ("pays.lucky6_two_cards", "13"),
        ("readers.spare.baud", "9600"),
    ],
)
def test_a_key_that_differs_from_its_default_is_printed_though_it_does_not_matter(key, value):
    assert has(shortened(table("baccarat", {"table.bets": '["banker"]', key: value})), key)


def test_a_device_that_is_not_fitted_shows_how_to_fit_it():
    text = shortened(build("bare", {"game": "baccarat", "keypad": {"driver": "usb"}}))
    assert has(text, "shoe.decks")
    assert re.search(r'\[card_reader]\ndriver = "none" .*\(none \| usb\)\n# With usb, it also takes: port\.', text)
    assert "# With 74hc165, it also takes: spots, active_low, debounce_seconds, chip_select, load_pin." in text
    assert '# [readers.NAME]\n# driver = "none"' in text


class Row(Section, frozen=True):
    pays: int
    winner: str | None = None
    totals: tuple[int, ...] | None = None


class Named(Section, frozen=True):
    pays: tuple[Row, ...]
    label: str | None = None


class WithNamed(Section, frozen=True):
    extras: Annotated[dict[str, Named], doc("Bets of the house's own.")] = field(default_factory=dict)


@pytest.mark.parametrize("short", [False, True])
def test_named_sections_are_printed_without_what_is_unset_or_else_described(short):
    table_file = load_table("baccarat")
    table_file.settings = WithNamed()
    assert "# Bets of the house's own.\n# [extras.NAME]\n" in commented(table_file, short=short)
    names = ["dragon7", "lucky 6.5", "\u9f99\U0001f409"]
    table_file.settings = WithNamed(dict.fromkeys(names, Named((Row(40, "banker"), Row(2, totals=(8, 9))) * 3)))
    rows = [{"pays": 40, "winner": "banker"}, {"pays": 2, "totals": [8, 9]}] * 3
    assert parse_toml(commented(table_file, short=short))["extras"] == {name: {"pays": rows} for name in names}


def test_the_rules_come_first_then_the_games_own_and_then_the_devices():
    found = list(parse_toml(commented(load_table("baccarat"), short=True)))
    wanted = ["game", "table", "money", "time", "board", "limits", "pays", "shoe", "backup"]
    assert [key for key in found if key in wanted] == wanted


def test_init_prints_the_short_file_or_all():
    baccarat = load_table("baccarat")
    assert croupier("init", "baccarat")[1] == commented(baccarat, short=True)
    assert croupier("init", "baccarat", "--all")[1] == commented(baccarat)


def test_the_help_says_what_each_preset_is():
    text = croupier("init", "--help")[1]
    assert [name for name in preset_names() if not re.search(rf"^  {name} +\w", text, re.MULTILINE)] == []
    assert croupier("init")[::2] == (2, text)


@pytest.mark.parametrize(("preset", "is_printed"), [("dragon-tiger", True), ("roulette", False), ("blackjack", False)])
def test_the_differential_is_offered_only_where_it_is_taken(preset, is_printed):
    assert ("differential" in croupier("init", preset)[1]) == is_printed
