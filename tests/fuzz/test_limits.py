"""What lies beyond each limit in docs/limits.md, and the slips that people make in a table file."""

import asyncio
from pathlib import Path
from unittest.mock import patch

import pytest

from drivers.bets import feig
from firmware_app.config import chip_register, wiring
from firmware_app.config.inspection import inspect_table
from firmware_app.config.load import load_table
from firmware_app.console.ports import SOCKET_NAME, Consoles
from firmware_app.console.session import MOST_TYPED_AHEAD
from firmware_app.controller import register_file
from firmware_app.errors import LONGEST_MESSAGE, UnusableInputError
from firmware_app.records.events import DealerChanged
from firmware_app.table.sources import shoe_life
from hal_sim.script.parse import parse_script
from tests.console.terminal import console
from tests.drivers.cabinet_bench import Bench
from tests.fuzz import files, stored
from tests.fuzz.files import saved
from tests.support import bench, croupier, entries

TABLE_FILES = {
    "size": ("#" * (1 << 20), "over 1 MB"),
    "dotted key": ("table.id" + ".a" * 5000 + " = 1", "nested too deeply"),
    "quoted key": ("[table" + '."a\\"" . \'b\'' * 2000 + "]", "nested too deeply"),
    "nested lists": ("table.id = " + "[" * 30 + "]" * 30, "nested too deeply"),
    "hex": ("table.id = 0x" + "f" * 5000, "too large"),
    "digits": ("table.seats = " + "9" * 5000, "too large"),
    "list": (f"presence.pins = {[4] * 1001}", "presence.pins: it has 1001 items"),
    "name": (f"readers.{'a' * 65}.driver = 'feig'", "a name is 1 to 64"),
    "curly quotes": ("table.id = \u201cpit\u201d", "line 2.*curly quotes"),
    "no-break space": ("table.seats =\u00a05", "line 2.*a special space"),
    "no-break space in text": ("table.name = 'a\u00a0b'", r"U\+00A0"),
    "Windows path": ('chip_register.file = "C:\\chips.csv"', "a backslash"),
    "thousands": ("limits.main.max = 1,000", "Write it as 1000"),
    "bare word": ("shoe.driver = barcode\n", "text without quotes"),
    "quoted number": ('table.seats = "5"', "without quotes"),
    "letter case": ("[Table]", "Did you mean 'table'"),
}
SCRIPTS = {
    "lines": ("\n" * 1_000_000, "over 1,000,000 lines"),
    "line": ("a" * 1_000_001, "line 2: it is over 1,000,000 characters"),
    "dotted key": ("set table.id" + ".a" * 5000 + " 1", "line 2: .* no such key"),
    "digits": ("wait " + "1" * 200_000 + "x", "is not a time"),
    "decimal comma": ("bet 1 banker 0,500", "is not an amount"),
}
REGISTERS = {
    "row": ("E00402000001AA76,5," + "a" * 2000, "line 1: the row is over 2000"),
    "titles": ("a line of some log\n" * 1000, "line 101: no row so far has a chip"),
}


@pytest.mark.parametrize(("text", "cause"), TABLE_FILES.values(), ids=TABLE_FILES)
def test_a_table_file_is_refused_with_its_cause(text, cause):
    with saved(f"game = 'baccarat'\n{text}".encode()) as path, pytest.raises(UnusableInputError, match=cause):
        load_table(str(path))


@pytest.mark.parametrize(("text", "cause"), SCRIPTS.values(), ids=SCRIPTS)
def test_a_script_is_refused_with_its_cause(text, cause):
    with pytest.raises(UnusableInputError, match=cause):
        parse_script(f"table baccarat\n{text}", "script", Path())


@pytest.mark.parametrize(("text", "cause"), REGISTERS.values(), ids=REGISTERS)
def test_a_register_is_refused_with_its_cause(text, cause):
    with saved(text.encode()) as path, pytest.raises(chip_register.RegisterError, match=cause):
        chip_register.load_register(path)


def test_a_refused_register_is_not_read_again_until_it_changes():
    host, registers = Bench(lambda cable: None, "N"), []
    with (
        saved(b"rubbish") as path,
        patch.object(register_file, "load_register", wraps=chip_register.load_register) as read,
    ):
        register_file.RegisterFile(host.context(), path, registers.append).start()
        host.run(60)
        assert (read.call_count, len(host.statuses)) == (1, 1)
        path.write_text("E00402000001AA76,5")
        host.run(6)
    assert (registers, host.statuses[-1]) == ([{"E00402000001AA76": (500, "")}], None)


def test_check_warns_of_roulette_chips_that_belong_to_no_seat(tmp_path):
    (tmp_path / "chips.csv").write_text("E00402000001AA76,5,blue\nE0040150A05F02B7,5,checked\n")
    warnings = inspect_table(load_table("roulette"), tmp_path).warnings
    assert any("1 chips, such as E0040150A05F02B7, have no seat's colour" in warning for warning in warnings)


def test_only_the_first_conflicts_are_listed():
    with saved(f"game = 'baccarat'\npresence = {{ driver = 'gpio', pins = {[4] * 1000} }}".encode()) as path:
        found = wiring.conflicts(load_table(str(path)))
    assert sum("GPIO4" in conflict for conflict in found) == wiring.MOST_CONFLICTS


def test_an_error_keeps_its_place_and_remedy_however_much_it_quotes():
    status, _, said = croupier("play", "-", stdin=b"table baccarat\ncards " + b"X" * 100_000)
    assert (status, "line 2" in said, "Write a rank" in said) == (2, True, True)
    assert len(said.strip()) <= LONGEST_MESSAGE


@pytest.mark.parametrize(("tags", "replies"), [(101, 1), (102, 0)])
def test_a_readers_frame_has_the_same_limit_in_one_read_as_in_many(tags, replies):
    body = bytes([1, feig.INVENTORY, feig.FINE, tags]) + bytes(10 * tags)
    frame = b"\x02" + (len(body) + 5).to_bytes(2) + body
    assert len(feig.FeigCodec().feed(frame + feig.crc(frame))) == replies


def test_a_babbling_shoe_is_searched_for_runs_only_as_far_as_a_deck():
    with patch.object(shoe_life, "_step", wraps=shoe_life._step) as step, bench() as table:
        babble = "wire shoe " + (b"[Game]<Card:4H>" * 70).hex()
        table.do(babble)
        step.reset_mock()
        table.do(babble)
        assert (step.call_count, "overdraw" in table.alarms) == (0, True)


def test_a_line_that_overflows_the_type_ahead_is_dropped_whole(state):
    with console(state=state) as (terminal, table):
        table.rig.console.on_bytes = terminal.raw.extend
        table.rig.console.deliver(b"\r" * (MOST_TYPED_AHEAD - 9) + b"dealer 12345")
        table.clock.run(1)
        terminal.type("678\rdealer next\r")
    assert [event.name for event in entries(state, DealerChanged)] == ["next"]


def test_the_console_turns_a_ninth_connection_away(state):
    async def greetings(table):
        async with Consoles(table.host).listening():
            clients = [await asyncio.open_unix_connection(state / SOCKET_NAME) for _ in range(9)]
            said = [await reader.read(100) for reader, _ in clients]
            for _, writer in clients:
                writer.close()
                await writer.wait_closed()
            return said

    with bench(state=state) as table:
        assert asyncio.run(greetings(table)) == [b"login: "] * 8 + [b"Too many consoles are connected.\r\n"]


@pytest.mark.parametrize(
    "data",
    [
        b'{"pit":{"later":' + b"[" * 9000,
        b'[{"is":"logout","later":' + b"[" * 9000,
        stored.SMALL_FILES[0].replace(b"pit", b"p\xfft"),
    ],
    ids=["nested in a map", "nested in a list", "not UTF-8"],
)
def test_a_small_file_that_cannot_be_read_stops_nothing(data):
    assert not stored.small_files(data)


def test_a_capture_that_is_nested_too_deeply_is_refused():
    assert files.capture(b'{"later":' + b"[" * 9000) == []
