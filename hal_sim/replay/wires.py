"""The `Hardware` of a replay. Its inputs come from the capture, and its LEDs are simulated."""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Callable
from functools import partial
from operator import attrgetter

from drivers.hal import Callback, Closable, I2c, Line, Listener, Pins, SerialPort, Spi
from firmware_app.capture import format as capture
from firmware_app.capture.format import AnyNote, Broke, ChipValued, Drew, Opened, Passed, Posted, Read, Swiped
from firmware_app.config.chip_register import Chip
from firmware_app.games.bets import Spot
from firmware_app.records.events import Chips
from hal_sim.devices.keypads import as_keys
from hal_sim.replay.answers import Answers, Position
from hal_sim.rig import Rig

SAME_ATTEMPT_SECONDS = 0.5  # a driver tries to open a port once a second
SCAN_SECONDS = 0.001  # for all of a keypad's rows to be read

_AT = attrgetter("at")


class CapturedWires:
    def __init__(self, rig: Rig, position: Callable[[], Position]) -> None:
        setup = rig.table_file.setup
        self.loop = rig.loop
        self.position = position
        self.register: dict[str, Chip] = {}
        self.listeners: dict[str, Listener] = {}
        self.pin_watchers: dict[str, Callback] = {}
        self._rig = rig
        self._opens: defaultdict[str, list[Opened]] = defaultdict(list)
        self._reads: defaultdict[tuple[str, str], list[Read]] = defaultdict(list)
        self._numbers: deque[int] = deque()
        self._answers = {each.port: Answers(is_feig=True) for each in (setup.dice, *setup.readers.values())}
        self._answers |= {each.port: Answers(is_feig=False) for each in (setup.validator, setup.printer)}

    def learn(self, note: AnyNote) -> bool:
        """Returns whether the note must also be played at its own time."""
        match note:
            case Passed(wire=wire) if wire in self._answers:
                self._answers[wire].learn(note)
            case Passed(way=way):
                return way == "<"
            case Opened(wire=wire):
                self._opens[wire].append(note)
            case Read(wire=wire, where=where):
                self._reads[wire, where].append(note)
                return wire == capture.PINS
            case Drew(number=number):
                self._numbers.append(number)
            case ChipValued(uid=uid, cents=cents, colour=colour):
                self.register[uid] = Chip(cents, colour)
            case Posted(event=Chips(spot=spot)):
                self._learn_chips(self._rig.site(spot), note.at)
                return True
            case _:
                return True
        return False

    def _learn_chips(self, site: Spot, at: float) -> None:
        table_file = self._rig.table_file
        for bus, antennas in table_file.antennas.items():
            if site in antennas:
                self._answers[table_file.setup.readers[bus].port].learn_event(antennas[site], at)

    def finish_learning(self) -> None:
        for answers in self._answers.values():
            answers.finish_learning()

    def play(self, note: Passed | Broke | Read | Swiped) -> None:
        if isinstance(note, Swiped):
            typed = note.card if note.card and "=" not in note.card else f";{note.card or 'E'}?"
            if reader := self.listeners.get(self._rig.table_file.setup.card_reader.port):
                reader.received(b"".join(map(as_keys, f"{typed}\r")))
        elif isinstance(note, Read):
            if changed := self.pin_watchers.get(note.where.partition(" ")[0]):
                self.loop.later(SCAN_SECONDS, changed)
        elif (listener := self.listeners.get(note.wire)) and isinstance(note, Broke):
            listener.broke(OSError(note.error))
        elif listener and isinstance(note, Passed):
            listener.received(bytes.fromhex(note.data))

    def read_pin(self, where: str) -> bool:
        """Unlike a bus, a pin that is open cannot fail."""
        latest = self._latest_read(capture.PINS, where)
        return latest is not None and latest.data == "01"

    def read_bus(self, wire: str, where: str, count: int) -> bytes:
        latest = self._latest_read(wire, where)
        if latest and latest.error:
            raise OSError(latest.error)
        if latest is None or len(data := bytes.fromhex(latest.data)) != count:
            raise OSError(f"nothing answered on {wire}")
        return data

    def _latest_read(self, wire: str, where: str) -> Read | None:
        reads = self._reads.get((wire, where))
        return reads[max(0, bisect_right(reads, self.position().now, key=_AT) - 1)] if reads else None

    # The `Hardware` protocol.

    def open_serial(self, port: SerialPort, listener: Listener) -> Line:
        self._open(port.path)
        return _Line(self, port.path, listener, self._answers.get(port.path))

    def open_keyboard(self, path: str, listener: Listener) -> Closable:
        self._open(path)
        return _Line(self, path, listener, None)

    def open_spi(self, bus: int, chip_select: int, hertz: int) -> Spi:
        self._open(wire := capture.spi_wire(bus, chip_select))
        is_input = (bus, chip_select) == (1, self._rig.table_file.setup.presence.spi1_chip_select)
        return _InputSpi(self, wire) if is_input else self._rig.open_spi(bus, chip_select, hertz)

    def open_i2c(self, bus: int) -> I2c:
        self._open(wire := capture.i2c_wire(bus))
        return _I2c(self, wire)

    def open_pins(self) -> Pins:
        self._open(capture.PINS)
        return _Pins(self)

    def random_below(self, limit: int) -> int:
        return self._numbers.popleft() % limit if self._numbers else 0

    secret_below = random_below

    def _open(self, wire: str) -> None:
        """It fails if the recorded attempt that is nearest to now did."""
        if attempts := self._opens[wire]:
            nearest = bisect_left(attempts, self.position().now - SAME_ATTEMPT_SECONDS, key=_AT)
            attempt = attempts[min(nearest, len(attempts) - 1)]
            if attempt.error and (nearest > 0 or attempt.at < self.position().now + 4 * SAME_ATTEMPT_SECONDS):
                raise OSError(attempt.error)


class _Line:
    def __init__(self, wires: CapturedWires, path: str, listener: Listener, answers: Answers | None) -> None:
        self._wires, self._path, self._listener, self._answers = wires, path, listener, answers
        wires.listeners[path] = listener

    def write(self, data: bytes) -> None:
        if self._answers:
            for delay, piece in self._answers.to(data, self._wires.position()):
                self._wires.loop.later(delay, partial(self._arrive, piece))

    def offer(self, data: bytes) -> int:
        return len(data)

    def close(self) -> None:
        self._wires.listeners.pop(self._path, None)

    def _arrive(self, piece: bytes) -> None:
        if self._wires.listeners.get(self._path) is self._listener:
            self._listener.received(piece)


class _InputSpi:
    largest_transfer = 4096

    def __init__(self, wires: CapturedWires, wire: str) -> None:
        self._wires, self._wire = wires, wire

    def read(self, count: int) -> bytes:
        return self._wires.read_bus(self._wire, "", count)

    def write(self, data: bytes) -> None:
        raise OSError("a chain of inputs takes no data")

    def close(self) -> None: ...


class _I2c:
    def __init__(self, wires: CapturedWires, wire: str) -> None:
        self._wires, self._wire = wires, wire

    def write(self, address: int, register: int, data: bytes) -> None:
        """A chip's set-up is not captured. Its effect is, in what is then read."""

    def read(self, address: int, register: int, count: int) -> bytes:
        return self._wires.read_bus(self._wire, capture.i2c_place(address, register), count)

    def close(self) -> None: ...


class _Pins:
    def __init__(self, wires: CapturedWires) -> None:
        self._wires = wires
        self._pulled_low: set[int] = set()

    def input(self, number: int, *, active_low: bool, changed: Callback) -> Callable[[], bool]:
        self._wires.pin_watchers[str(number)] = changed
        return lambda: self._wires.read_pin(capture.pin_place(number, self._pulled_low))

    def output(self, number: int, *, high: bool = False) -> Callable[[bool], None]:
        return lambda level: None

    def open_drain(self, number: int) -> Callable[[bool], None]:
        def pull(low: bool) -> None:
            if low:
                self._pulled_low.add(number)
            else:
                self._pulled_low.discard(number)

        return pull

    def close(self) -> None: ...
