"""Buses, pins and the chip register, with what is read from them copied to a capture."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from drivers.hal import Callback, I2c, Pins, Spi
from firmware_app.capture.format import PINS, ChipValued, i2c_place, pin_place
from firmware_app.capture.recorder import Recorder
from firmware_app.config.chip_register import Chip, ChipRegister


class Recording:
    """The capture that is running, if one is."""

    def __init__(self) -> None:
        self._recorder: Recorder | None = None
        self.pin_readers: dict[int, Callable[[], bool]] = {}

    @property
    def recorder(self) -> Recorder | None:
        return self._recorder if self._recorder and not self._recorder.ended else None

    def record(self, recorder: Recorder) -> None:
        """A switch is read only when it moves, so each is read now."""
        self._recorder = recorder
        for read in self.pin_readers.values():
            read()

    def read(self, wire: str, where: str, read: Callable[[], bytes]) -> bytes:
        if not (recorder := self.recorder):
            return read()
        try:
            data = read()
        except OSError as error:
            recorder.add_read(wire, where, b"", str(error))
            raise
        recorder.add_read(wire, where, data)
        return data


class RecordedSpi:
    """What is written to LEDs is not copied, since a replay draws it again."""

    def __init__(self, spi: Spi, wire: str, recording: Recording) -> None:
        self._spi, self._wire, self._recording = spi, wire, recording

    @property
    def largest_transfer(self) -> int:
        return self._spi.largest_transfer

    def write(self, data: bytes) -> None:
        self._spi.write(data)

    def read(self, count: int) -> bytes:
        return self._recording.read(self._wire, "", partial(self._spi.read, count))

    def close(self) -> None:
        self._spi.close()


class RecordedI2c:
    def __init__(self, bus: I2c, wire: str, recording: Recording) -> None:
        self._bus, self._wire, self._recording = bus, wire, recording

    def write(self, address: int, register: int, data: bytes) -> None:
        self._bus.write(address, register, data)

    def read(self, address: int, register: int, count: int) -> bytes:
        if not self._recording.recorder:  # this runs forty times a second
            return self._bus.read(address, register, count)
        read = partial(self._bus.read, address, register, count)
        return self._recording.read(self._wire, i2c_place(address, register), read)

    def close(self) -> None:
        self._bus.close()


class RecordedPins:
    """What a keypad's column reads depends on which rows are pulled low, so each reading says that."""

    def __init__(self, pins: Pins, recording: Recording) -> None:
        self._pins, self._recording = pins, recording
        self._inputs: list[int] = []
        self._pulled_low: set[int] = set()

    def input(self, number: int, *, active_low: bool, changed: Callback) -> Callable[[], bool]:
        is_active = self._pins.input(number, active_low=active_low, changed=changed)

        def read() -> bool:
            level = is_active()
            if recorder := self._recording.recorder:
                recorder.add_read(PINS, pin_place(number, self._pulled_low), bytes([level]))
            return level

        self._inputs.append(number)
        self._recording.pin_readers[number] = read
        return read

    def output(self, number: int, *, high: bool = False) -> Callable[[bool], None]:
        return self._pins.output(number, high=high)

    def open_drain(self, number: int) -> Callable[[bool], None]:
        pull_low = self._pins.open_drain(number)

        def pull(low: bool) -> None:
            (self._pulled_low.add if low else self._pulled_low.discard)(number)
            pull_low(low)

        return pull

    def close(self) -> None:
        for number in self._inputs:
            del self._recording.pin_readers[number]
        self._pins.close()


class RecordedRegister(Mapping[str, Chip]):
    """A register may hold every chip in the house, so a capture gets only those that the readers see."""

    def __init__(self, register: ChipRegister, recorder: Callable[[], Recorder | None]) -> None:
        self._register = register
        self._recorder = recorder

    def __getitem__(self, uid: str) -> Chip:
        chip = self._register[uid]
        if (recorder := self._recorder()) and uid not in recorder.chips:
            recorder.chips.add(uid)
            recorder.add(ChipValued(recorder.now, uid, chip.cents, chip.colour))
        return chip

    def __iter__(self) -> Iterator[str]:
        return iter(self._register)

    def __len__(self) -> int:
        return len(self._register)
