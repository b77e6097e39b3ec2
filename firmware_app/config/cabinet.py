"""The table file's sections for a slot cabinet and its devices."""

from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta

from firmware_app.config.devices import FilePath, Pin, PinDriver
from firmware_app.games.money import cents
from firmware_app.games.settings import Amount, Section, doc
from firmware_app.records.rules import CabinetRules


class Cabinet(Section, frozen=True):
    """The cabinet's money."""

    hand_pay_over: Annotated[Amount, doc("A larger win is paid by an attendant, and not into the credit.")] = Decimal(
        10_000
    )
    most_credit: Annotated[Amount, doc("A bill or ticket that would take the credit over this is handed back.")] = (
        Decimal(100_000)
    )
    ticket_days: Annotated[int, Meta(ge=1, le=3650), doc("How long a ticket is valid.")] = 30
    spin_seconds: Annotated[float, Meta(ge=0.1, le=10), doc("How long the reels turn.")] = 1.2

    @property
    def rules(self) -> CabinetRules:
        return CabinetRules(cents(self.hand_pay_over), cents(self.most_credit), self.ticket_days, self.spin_seconds)


class Buttons(Section, frozen=True):
    """The GPIO of each button, which closes to ground. Their lamps are on the strip of lights."""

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


class Validator(Section, frozen=True):
    """The validator of bills and tickets."""

    driver: Annotated[Literal["id003", "none"], doc("Whether it is fitted.")] = "none"
    port: Annotated[FilePath, doc("Its name in /dev/serial/by-id.")] = "/dev/serial/by-id/the-validator"
    bills: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=1_000_000)], ...],
        Meta(min_length=8, max_length=8),
        doc("The worth of the bill in each of its eight slots, as its firmware has them. 0 is not taken."),
    ] = (1, 2, 5, 10, 20, 50, 100, 0)


class Printer(Section, frozen=True):
    """The ticket printer."""

    driver: Annotated[Literal["escpos", "none"], doc("Whether it is fitted.")] = "none"
    port: Annotated[FilePath, doc("Its name in /dev/serial/by-id.")] = "/dev/serial/by-id/the-printer"
    baud: Annotated[int, Meta(ge=9600, le=115200), doc("As set in the printer.")] = 38400
