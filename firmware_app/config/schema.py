"""The sections that every table file has. A game adds its own."""

from collections.abc import Collection
from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, field

from firmware_app.config import cabinet as slot_cabinet
from firmware_app.config import devices
from firmware_app.games.settings import Amount, Section, doc

# The sections that only some games use, and the equipment that each belongs to.
EQUIPMENT = {"shoe": "shoe", "shaker": "dice", "dice": "dice", "wheel": "wheel"}
_OF_A_CABINET = ("cabinet", "buttons", "validator", "printer")
_OF_A_FELT = ("limits", "payouts", "presence", "readers", "chip_register", "keypad")


def unused_sections(equipment: Collection[str]) -> dict[str, str]:
    """Each section that a game with this equipment has no use for, and what the game lacks."""
    unused = {section: kind for section, kind in EQUIPMENT.items() if kind not in equipment}
    return unused | (
        dict.fromkeys(_OF_A_FELT, "felt") if "cabinet" in equipment else dict.fromkeys(_OF_A_CABINET, "cabinet")
    )


class TableSection(Section, frozen=True):
    """The table itself."""

    id: Annotated[str, Meta(min_length=1, max_length=64), doc("Its name in the journal.")] = "table-1"
    name: Annotated[
        Annotated[str, Meta(max_length=64)] | None, doc("Its name on the players' board. Unset, it is the id.")
    ] = None
    seats: Annotated[int, Meta(ge=1, le=9), doc("Counted clockwise from the dealer's left.")] = 6
    bets: Annotated[
        tuple[str, ...] | None, doc("The bets on the felt, in order. Unset, it is the game's usual ones.")
    ] = None
    favours_player: Annotated[
        tuple[str, ...], doc("Bets that are meant to favour the player. `croupier check` fails any other that does.")
    ] = ()
    pay_interval: Annotated[
        float,
        Meta(ge=1, le=600),
        doc("Seconds until bets reopen by themselves, with a shoe that deals the hand or with no keypad."),
    ] = 20.0
    abandon_after: Annotated[
        float,
        Meta(ge=1, le=3600),
        doc("With no keypad or console: seconds of a quiet shoe after which a hand that needs a key is void."),
    ] = 15.0


class Limit(Section, frozen=True):
    """One bet's own limits."""

    min: Annotated[Amount, doc("A stake under this plays as it is, with an alarm.")]
    max: Annotated[Amount, doc("A stake over this plays for this, with an alarm.")]


class MainLimit(Section, frozen=True):
    """The limits on a main bet."""

    min: Annotated[Amount, doc("A stake under this plays as it is, with an alarm.")] = Decimal(5)
    max: Annotated[Amount, doc("A stake over this plays for this, with an alarm.")] = Decimal(5000)


class SideLimit(Section, frozen=True):
    """The limits on a side bet."""

    min: Amount = Decimal(1)
    max: Amount = Decimal(500)


class Limits(Section, frozen=True):
    main: MainLimit = MainLimit()
    side: SideLimit = SideLimit()
    bets: Annotated[dict[str, Limit] | None, doc("Limits for single bets, as { tie = { min = 5, max = 200 } }.")] = None


class Payouts(Section, frozen=True):
    """What becomes of a payout, or a half refund, that falls between two coins."""

    rounding: Annotated[
        Literal["cent-down", "chip-down", "chip-up"], doc("Down to a cent, or down or up to the smallest chip.")
    ] = "cent-down"
    smallest_chip: Amount = Decimal(1)


class Floor(Section, frozen=True):
    """The casino's floor, which shares jackpot meters and tickets between tables."""

    url: Annotated[
        Annotated[str, Meta(max_length=1000)] | None,
        doc("Its PostgreSQL database, as postgresql://ROLE@HOST/NAME. Unset, the table stands alone."),
    ] = None


class Setup(Section, frozen=True):
    game: Annotated[str, doc("The game that is played.")]
    table: TableSection = TableSection()
    limits: Limits = Limits()
    payouts: Payouts = Payouts()
    cabinet: slot_cabinet.Cabinet = slot_cabinet.Cabinet()
    buttons: slot_cabinet.Buttons = slot_cabinet.Buttons()
    validator: slot_cabinet.Validator = slot_cabinet.Validator()
    printer: slot_cabinet.Printer = slot_cabinet.Printer()
    shoe: devices.Shoe = devices.Shoe()
    shaker: devices.Shaker = devices.Shaker()
    dice: devices.Dice = devices.Dice()
    wheel: devices.Wheel = devices.Wheel()
    presence: devices.Presence = devices.Presence()
    readers: dict[str, devices.Readers] = field(default_factory=dict)
    chip_register: devices.ChipRegister = devices.ChipRegister()
    keypad: devices.Keypad = devices.Keypad()
    key_switch: devices.KeySwitch = devices.KeySwitch()
    door: devices.Door = devices.Door()
    buzzer: devices.Buzzer = devices.Buzzer()
    lights: devices.Lights = devices.Lights()
    display: devices.Display = devices.Display()
    console: devices.Console = devices.Console()
    gpio: devices.Gpio = devices.Gpio()
    floor: Floor = Floor()

    @property
    def reader_buses(self) -> dict[str, devices.Readers]:
        return {name: bus for name, bus in self.readers.items() if bus.driver != "none"}
