"""The devices that only a cabinet has."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from drivers.cabinet.ticket import Layout
from drivers.device import DeviceContext
from drivers.hal import SerialPort
from drivers.switches import SWITCH_DEBOUNCE_SECONDS, Sensing, Switches
from firmware_app.config.devices.base import DeviceSection, FilePath, Pin, PinDriver, PortSection
from firmware_app.errors import KeyProblemError
from firmware_app.games.game import Game
from firmware_app.games.money import LARGEST_AMOUNT
from firmware_app.games.settings import doc

if TYPE_CHECKING:
    from drivers.cabinet.printer import TicketPrinter
    from drivers.cabinet.validator import Report, Validator

_USUAL = Layout()
_FULLEST_TICKET = ("N" * 64, "T" * 15, "9" * 16, "D" * 32)  # the name, the title, the amount and the date


class ButtonsSection(DeviceSection, frozen=True):
    """The GPIO of each button, which closes to ground. Their lamps are on the strip of lights."""

    equipment = "cabinet"
    cabinet_needs_it = True

    driver: PinDriver = "none"
    spin: Pin = 5
    max_bet: Pin = 6
    auto_play: Pin = 12
    lines: Pin = 13
    line_bet: Pin = 22
    cash_out: Pin = 23
    game: Annotated[Pin, doc("It steps through the games.")] = 24
    handle: Annotated[Pin, doc("A pull is a press of SPIN. Without a handle, leave its pin free.")] = 25

    @property
    def pins(self) -> dict[str, int]:
        return {name.replace("_", "-"): getattr(self, name) for name in self.__struct_fields__[1:]}

    def used_pins(self, key: str) -> Iterator[tuple[int, str]]:
        for name, pin in self.pins.items():
            yield pin, f"buttons.{name.replace('-', '_')}"

    def make(self, context: DeviceContext, on_change: Callable[[int, bool], None]) -> Switches:
        return Switches(context, list(self.pins.values()), Sensing(True, SWITCH_DEBOUNCE_SECONDS, on_change))


class ValidatorSection(PortSection, frozen=True):
    """The validator of bills and tickets."""

    equipment = "cabinet"
    cabinet_needs_it = True

    driver: Annotated[Literal["id003", "none"], doc("Whether it is fitted.")] = "none"
    port: Annotated[FilePath, doc("Its name in /dev/serial/by-id.")] = "/dev/serial/by-id/the-validator"
    bills: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=LARGEST_AMOUNT)], ...],
        Meta(min_length=8, max_length=8),
        doc("The worth of the bill in each of its eight slots, as its firmware has them. 0 is not taken."),
    ] = (1, 2, 5, 10, 20, 50, 100, 0)
    country: Annotated[
        int, Meta(ge=0, le=255), doc("The bills' country: 1 for USD, 8 for CAD, 224 for EUR. 0 is any one country.")
    ] = 0
    check_bills: Annotated[
        bool, doc("Check the bills against its own table. Turn this off only for a validator that gives none.")
    ] = True

    def make(self, context: DeviceContext, on_report: Callable[["Report"], None]) -> "Validator":
        from drivers.cabinet import id003
        from drivers.cabinet.bills import Bills
        from drivers.cabinet.validator import Validator

        bills = Bills(self.bills, self.country, self.check_bills)
        return Validator(context, SerialPort(self.port, id003.BAUD, "E"), bills, on_report)


class PrinterSection(PortSection, frozen=True):
    """The ticket printer."""

    equipment = "cabinet"
    cabinet_needs_it = True

    driver: Annotated[Literal["escpos", "none"], doc("Whether it is fitted.")] = "none"
    port: Annotated[FilePath, doc("Its name in /dev/serial/by-id.")] = "/dev/serial/by-id/the-printer"
    baud: Annotated[int, Meta(ge=9600, le=115200), doc("As set in the printer.")] = 38400
    dpi: Annotated[int, Meta(ge=150, le=300), doc("Its dots an inch. 203 is 8 a mm.")] = _USUAL.dpi
    ticket_length_mm: Annotated[float, Meta(ge=120, le=300), doc("From cut to cut.")] = _USUAL.length_mm
    ticket_width_mm: Annotated[float, Meta(ge=58, le=80), doc("The text is wrapped to fit it.")] = _USUAL.width_mm
    narrow_bar_mm: Annotated[
        float, Meta(ge=0.25, le=1), doc("It is rounded to an even number of dots. A wide bar is three times as wide.")
    ] = _USUAL.narrow_bar_mm
    bar_length_mm: Annotated[float, Meta(ge=8, le=48), doc("Across the ticket.")] = _USUAL.bar_length_mm

    @property
    def layout(self) -> Layout:
        return Layout(self.ticket_length_mm, self.ticket_width_mm, self.narrow_bar_mm, self.bar_length_mm, self.dpi)

    def require_to_suit(self, game: Game, game_name: str) -> None:
        if not self.fitted:
            return
        from drivers.cabinet.printer import MOST_BYTES, ticket_bytes

        if self.layout.spare_dots(len(_FULLEST_TICKET)) < 0:
            raise KeyProblemError(
                "printer.ticket_length_mm", "the text and the barcode do not fit. Raise it, or lower narrow_bar_mm."
            )
        if (size := len(ticket_bytes(self.layout.parts(_FULLEST_TICKET, "0" * 18)))) > MOST_BYTES:
            raise KeyProblemError(
                "printer.bar_length_mm",
                f"a ticket would take {size} bytes, and the most is {MOST_BYTES}. Lower it, or narrow_bar_mm.",
            )

    def make(self, context: DeviceContext, on_condition: Callable[[str], None]) -> "TicketPrinter":
        from drivers.cabinet.printer import TicketPrinter

        return TicketPrinter(context, SerialPort(self.port, self.baud), self.layout, on_condition)
