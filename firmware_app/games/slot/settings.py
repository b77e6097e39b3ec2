"""The slot's own sections of a table file."""

from decimal import Decimal
from typing import Annotated

from msgspec import field

from firmware_app.games.settings import Amount, Percent, Section, doc
from firmware_app.games.slot.design import Design
from firmware_app.games.slot.shipped import SHIPPED


class Offering(Section, frozen=True):
    """What the player may choose from."""

    games: Annotated[
        tuple[str, ...], doc("The machines on offer, of those under [machines]. The cabinet starts on the first.")
    ] = tuple(SHIPPED)
    line_bets: Annotated[tuple[Amount, ...], doc("What may be bet on a line.")] = (Decimal(1), Decimal(2), Decimal(5))
    least_return: Annotated[Percent, doc("`croupier check` fails a machine that returns a lower percentage.")] = (
        Decimal(90)
    )
    most_return: Annotated[Percent, doc("It fails one that returns a higher percentage, too.")] = Decimal(97)


class SlotSettings(Section, frozen=True):
    slot: Offering = Offering()
    machines: dict[str, Design] = field(default_factory=SHIPPED.copy)
