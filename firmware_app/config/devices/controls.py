"""The devices that staff work by hand."""

from collections.abc import Callable, Iterator
from typing import Annotated, Literal

from msgspec import Meta

from drivers.card_reader import CardReader
from drivers.device import Device, DeviceContext
from drivers.hal import SerialPort
from drivers.keypad import MatrixKeypad, UsbKeypad
from drivers.terminal import TerminalLine
from firmware_app.config.devices.base import (
    Baud,
    Connection,
    DeviceSection,
    FilePath,
    Pin,
    PinDriver,
    SetupSection,
    SwitchSection,
    for_drivers,
)
from firmware_app.games.settings import doc


class KeypadSection(DeviceSection, frozen=True):
    """The dealer's keypad."""

    equipment = "felt"

    driver: Annotated[Literal["matrix", "usb", "none"], doc("A 4 by 4 matrix, or a USB numeric pad.")] = "none"
    rows: Annotated[
        tuple[Pin, ...], Meta(min_length=4, max_length=4), for_drivers("matrix"), doc("GPIOs, top row first.")
    ] = (5, 6, 12, 13)
    columns: Annotated[
        tuple[Pin, ...], Meta(min_length=4, max_length=4), for_drivers("matrix"), doc("GPIOs, left column first.")
    ] = (22, 23, 24, 25)
    port: Annotated[FilePath, for_drivers("usb"), doc("Its name in /dev/input/by-id.")] = "/dev/input/by-id/the-keypad"

    def used_pins(self, key: str) -> Iterator[tuple[int, str]]:
        if self.driver == "matrix":
            yield from ((pin, "keypad.rows") for pin in self.rows)
            yield from ((pin, "keypad.columns") for pin in self.columns)

    @property
    def connection(self) -> Connection | None:
        return Connection("USB, as a keyboard", self.port) if self.driver == "usb" else None

    def make(self, context: DeviceContext, on_key: Callable[[str], None]) -> Device:
        if self.driver == "matrix":
            return MatrixKeypad(context, self.rows, self.columns, on_key)
        return UsbKeypad(context, self.port, on_key)


class ScreenSection(SetupSection, frozen=True):
    """The dealer's touch screen."""

    equipment = "felt"

    controls: Annotated[
        bool, doc("Whether the table takes commands from it. `croupier serve` turns this on, whatever is set here.")
    ] = False
    idle_minutes: Annotated[int, Meta(ge=1, le=720), doc("A dealer is signed out after this long with no command.")] = (
        60
    )


class CardReaderSection(DeviceSection, frozen=True):
    """The reader of rated players' cards."""

    equipment = "felt"

    driver: Annotated[Literal["usb", "none"], doc("A USB reader that types each card like a keyboard.")] = "none"
    port: Annotated[FilePath, doc("Its name in /dev/input/by-id.")] = "/dev/input/by-id/the-card-reader"

    @property
    def connection(self) -> Connection:
        return Connection("USB, as a keyboard", self.port)

    def make(self, context: DeviceContext, on_card: Callable[[str | None], None]) -> Device:
        return CardReader(context, self.port, on_card)


class KeySwitchSection(SwitchSection, frozen=True):
    """The supervisor's key switch, which closes to ground when it is turned."""

    driver: PinDriver = "none"
    pin: Annotated[Pin, doc("Its GPIO number, not its place on the header.")] = 26


class DoorSection(SwitchSection, frozen=True):
    """The cabinet's door switch, which is closed to ground while the door is shut."""

    cabinet_needs_it = True

    driver: PinDriver = "none"
    pin: Annotated[Pin, doc("Its GPIO number, not its place on the header.")] = 27


class ConsoleSection(DeviceSection, frozen=True):
    """The service console on a serial line, 8N1. `croupier console` works with or without it."""

    driver: Annotated[Literal["serial", "none"], doc("Whether it is fitted.")] = "none"
    port: Annotated[FilePath, doc("The installer puts serial0 on GPIO 14 and 15.")] = "/dev/serial0"
    baud: Annotated[Baud, doc("As set in the terminal.")] = 115200
    idle_seconds: Annotated[float, Meta(ge=30, le=3600), doc("A login ends after this long with no key.")] = 300.0

    @property
    def connection(self) -> Connection:
        return Connection("a serial line", self.port)

    def make(self, context: DeviceContext) -> TerminalLine:
        return TerminalLine(context, SerialPort(self.port, self.baud))
