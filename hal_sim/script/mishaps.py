"""The steps that make things go wrong, beyond a pulled cable. docs/scripts.md lists them."""

from collections.abc import Callable, Sequence
from functools import partial

from firmware_app.games.bets import ANY_SEAT
from firmware_app.games.cards import parse_card
from firmware_app.journal.chain import Record
from firmware_app.records.outcomes import Outcome
from hal_sim.devices.cable import TROUBLES, Cable
from hal_sim.devices.keypads import UsbKeypad
from hal_sim.devices.shoes import SCAN_ENDINGS, BarcodeShoe
from hal_sim.game_acts import spoil_spin
from hal_sim.person import Act
from hal_sim.rig import device_names
from hal_sim.script.simulation import Simulation, Step
from hal_sim.script.words import Words

OUTAGE_SECONDS = 1.0
CHATTER_SECONDS = 0.007
A_YEAR = 365 * 24 * 3600

_LEVELS: dict[str, list[bool | None]] = {
    "covered": [True],
    "clear": [False],
    "bounces": [*[True, False] * 8, None],
    "ok": [None],
}


def _serial_device(words: Words) -> str:
    setup = words.table_file.setup
    fitted = [
        name for name in ("shoe", "wheel", "dice", "validator", "printer") if getattr(setup, name).driver != "none"
    ]
    serial = [name for name in fitted if name != "shoe" or setup.shoe.driver != "barcode-keyboard"]
    if not serial and not words.table_file.readers:
        raise ValueError("this table has no serial device. Remove the step.")
    return words.choice("a serial device of this table", [*serial, *words.table_file.readers])


def _cable(sim: Simulation, device: str) -> Cable:
    cable = sim.rig.devices[device]
    assert isinstance(cable, Cable), "only a serial device is named"
    return cable


def _noise(words: Words) -> Step:
    device, data = _serial_device(words), words.hex_bytes()

    def act(sim: Simulation) -> Act:
        cable = _cable(sim, device)
        cable.carry(data)
        yield cable.free_at - sim.clock.now
        yield from sim.dealer.taken_in()

    return act


def _line(words: Words) -> Step:
    device, trouble = _serial_device(words), words.choice("a line's trouble", [*TROUBLES, "ok"])
    messages = 0 if trouble == "ok" else words.count(1000)

    def act(sim: Simulation) -> Act:
        cable = _cable(sim, device)
        cable.trouble, cable.troubled = trouble, messages
        yield 0

    return act


def _sensor(words: Words) -> Step:
    table = words.table_file
    spot, state = words.spot(), words.choice("a sensor's state", [*_LEVELS, "dead", "flickers"])
    site = spot._replace(seat=ANY_SEAT) if table.game.colours else spot
    has_presence, has_reader = site in table.presence, any(site in bus for bus in table.antennas.values())
    if state not in _LEVELS and not has_reader:
        raise ValueError(f"{spot} has no reader. Name a spot that has one.")
    if state in _LEVELS and not has_presence and not (state == "ok" and has_reader):
        words.needs("presence")
        raise ValueError(f"{spot} has no presence sensor. Name a spot that has one.")

    def act(sim: Simulation) -> Act:
        rig = sim.rig
        for level in _LEVELS.get(state, ()):
            if rig.presence and has_presence:
                rig.presence.stick(table.presence.index(site), level)
            yield CHATTER_SECONDS
        if antenna := rig.antenna(site):
            readers, number = antenna
            if state == "ok":
                readers.dead.discard(number)
                readers.edges.discard(number)
            elif state not in _LEVELS:
                (readers.dead if state == "dead" else readers.edges).add(number)
            rig.moved_at.setdefault(site, 0.0)
        yield from sim.dealer.chips_read()

    return act


def _tag_time(words: Words) -> Step:
    if not words.table_file.readers:
        raise ValueError("this table has no chip readers. Remove the step.")
    milliseconds = words.count(1000)

    def act(sim: Simulation) -> Act:
        for readers in sim.rig.readers.values():
            readers.tag_seconds = milliseconds / 1000
        yield 0

    return act


def _disk_errors(words: Words) -> Step:
    commits = words.count(1000)

    def act(sim: Simulation) -> Act:
        sim.disk.errors = commits
        yield 0

    return act


def _clock(words: Words) -> Step:
    sign = 1 if words.choice("a way to set the clock", ["forward", "back"]) == "forward" else -1
    seconds = words.count(50 * A_YEAR)

    def act(sim: Simulation) -> Act:
        sim.clock.epoch = min(max(0.0, sim.clock.epoch + sign * seconds), 200.0 * A_YEAR)
        yield 0

    return act


class _PowerCut:
    """A power cut that is set now, and happens in the middle of a later step."""

    def __init__(self, sim: Simulation, events: int, devices_too: bool) -> None:
        self._sim = sim
        self._devices_too = devices_too
        self._events = events

    def __call__(self) -> None:
        sim = self._sim
        if sim.cut_to_come is self:
            sim.cut_to_come = sim.disk.on_commit = None
            sim.switch_off()
            if self._devices_too:
                sim.rig.validator.lose_power()
                sim.rig.printer.lose_power()
            sim.dealer.power_is_off = True
            sim.rig.loop.later(OUTAGE_SECONDS, self._restore)

    def count(self, records: Sequence[Record]) -> None:
        outcomes = [entry for record in records if isinstance(entry := record.entry(), Outcome)]
        self._events -= len(records) - len(outcomes)
        if self._events <= 0:  # they are durable, so they are reported, though the table died before it showed them
            self._sim.reporter.watch(self._sim.dealer.probe.view, outcomes)
            self()

    def _restore(self) -> None:
        self._sim.switch_off()  # a `power-cut` step may have started it since
        self._sim.switch_on()
        self._sim.dealer.power_is_off = False


def _power_cut_after(words: Words, *, devices_too: bool = False) -> Step:
    if devices_too:
        words.plays_with("cabinet")
    count, unit = words.count(1_000_000), words.choice("a unit", ["events", "ms"])

    def act(sim: Simulation) -> Act:
        sim.cut_to_come = cut = _PowerCut(sim, count, devices_too)
        sim.disk.on_commit = cut.count if unit == "events" else None
        if unit == "ms":
            sim.rig.loop.later(count / 1000, cut)
        yield 0

    return act


def _power_back(sim: Simulation) -> Act:
    if sim.cut_to_come:
        sim.cut_to_come()
    yield from sim.dealer.power_back()


def _unplug_after(words: Words) -> Step:
    seconds = words.count(1_000_000) / 1000
    device = words.choice("a device of this table", device_names(words.table_file))

    def act(sim: Simulation) -> Act:
        sim.rig.loop.later(seconds, sim.rig.devices[device].unplug)
        yield 0

    return act


def _overdraw(words: Words) -> Step:
    words.needs("shoe")
    card = parse_card(words.word().upper())
    return lambda sim: sim.dealer.draw(card, by_mistake=True)


def _scanner(words: Words) -> Step:
    shoe = words.table_file.setup.shoe
    if not shoe.driver.startswith("barcode"):
        raise ValueError("this table has no barcode scanner. Remove the step.")
    ending = SCAN_ENDINGS[words.choice("a way to end a code", SCAN_ENDINGS)]
    habits = {words.choice("a scanner's habit", ["prefix", *["alt-codes"] * shoe.is_keyboard]) for _ in words.left}

    def act(sim: Simulation) -> Act:
        scanner = sim.rig.shoe
        assert isinstance(scanner, BarcodeShoe)
        scanner.ending, scanner.prefix = ending, "]C0" if "prefix" in habits else ""
        scanner.types_alt_codes = "alt-codes" in habits
        yield 0

    return act


def _keypad(words: Words) -> Step:
    if words.table_file.setup.keypad.driver != "usb":
        raise ValueError("this table has no USB keypad. Remove the step.")
    types_alt_codes = words.choice("a way to type", ["keys", "alt-codes"]) == "alt-codes"

    def act(sim: Simulation) -> Act:
        assert isinstance(sim.rig.keypad, UsbKeypad)
        sim.rig.keypad.types_alt_codes = types_alt_codes
        yield 0

    return act


def _wheel(words: Words) -> Step:
    words.needs("wheel")
    what = words.choice("what a wheel may do", ["counts-with-number", "sensor-fault", "stops", "wrong-way"])
    if words.table_file.setup.wheel.mode == "basic":
        raise ValueError("in basic mode a wheel gives no count and no faults. Remove the step.")

    def count_with_number(sim: Simulation) -> Act:
        assert sim.rig.wheel
        sim.rig.wheel.steps_with_number = True
        yield 0

    return count_with_number if what == "counts-with-number" else lambda sim: spoil_spin(sim.dealer, what)


def _auto_confirm(words: Words) -> Step:
    unasked = words.choice("on or off", ["on", "off"]) == "on"

    def act(sim: Simulation) -> Act:
        sim.dealer.confirms_unasked = unasked
        yield 0

    return act


STEPS: dict[str, Callable[[Words], Step]] = {
    "noise DEVICE HEX...": _noise,
    "line DEVICE split|repeat|damage|drop COUNT|ok": _line,
    "sensor SEAT BET covered|clear|bounces|dead|flickers|ok": _sensor,
    "tag-time MILLISECONDS": _tag_time,
    "disk-errors COUNT": _disk_errors,
    "clock forward|back SECONDS": _clock,
    "power-cut-after COUNT events|ms": _power_cut_after,
    "blackout-after COUNT events|ms": partial(_power_cut_after, devices_too=True),
    "unplug-after MS DEVICE": _unplug_after,
    "power-back": lambda words: _power_back,
    "scanner ENDING [prefix] [alt-codes]": _scanner,
    "keypad keys|alt-codes": _keypad,
    "wheel counts-with-number|sensor-fault|stops|wrong-way": _wheel,
    "overdraw CARD": _overdraw,
    "auto-confirm on|off": _auto_confirm,
}
