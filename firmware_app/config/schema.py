"""The sections that every table file has. A game adds its own."""

from collections.abc import Collection
from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, field, inspect

from firmware_app.config.board import BoardSection
from firmware_app.config.devices.base import DeviceSection, FilePath, SetupSection, needs
from firmware_app.config.devices.cabinet import ButtonsSection, PrinterSection, ValidatorSection
from firmware_app.config.devices.chips import PresenceSection, ReadersSection
from firmware_app.config.devices.controls import (
    CardReaderSection,
    ConsoleSection,
    DoorSection,
    KeypadSection,
    KeySwitchSection,
    ScreenSection,
)
from firmware_app.config.devices.outputs import BuzzerSection, DisplaySection, LightsSection
from firmware_app.config.devices.results import DiceSection, ShakerSection, ShoeSection, WheelSection
from firmware_app.config.region import MoneySection, TimeSection
from firmware_app.config.shapes import fields_of
from firmware_app.games.money import cents
from firmware_app.games.settings import Amount, Section, doc
from firmware_app.records.rules import CabinetRules, PaymentCheck

MOST_SEATS = 9

# The order in which devices are listed. A seeded soak picks from that list, so a new one goes at the end.
LISTING_ORDER = (
    ShoeSection,
    PresenceSection,
    KeypadSection,
    KeySwitchSection,
    DoorSection,
    BuzzerSection,
    LightsSection,
    DisplaySection,
    ShakerSection,
    DiceSection,
    WheelSection,
    ConsoleSection,
    ButtonsSection,
    ValidatorSection,
    PrinterSection,
    ReadersSection,
    CardReaderSection,
)


class TableSection(Section, frozen=True):
    """The table itself."""

    id: Annotated[str, Meta(min_length=1, max_length=64), doc("Its name in the journal.")] = "table-1"
    name: Annotated[
        Annotated[str, Meta(max_length=64)] | None, doc("Its name on the players' board. Unset, it is the id.")
    ] = None
    seats: Annotated[int, Meta(ge=1, le=MOST_SEATS), doc("Counted clockwise from the dealer's left.")] = 6
    seat_numbers: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=99)], ...] | None,
        doc("The number that is printed at each of those seats, as [1, 2, 3, 5, 6, 7]. Unset, they count from 1."),
    ] = None
    bets: Annotated[
        tuple[str, ...] | None,
        needs("felt"),
        doc("The bets on the felt, in order. Unset, it is the game's usual ones."),
    ] = None
    favours_player: Annotated[
        tuple[str, ...],
        needs("felt"),
        doc("Bets that are meant to favour the player. `croupier check` fails any other that does."),
    ] = ()
    pay_interval: Annotated[
        float,
        Meta(ge=1, le=600),
        needs("felt"),
        doc(
            "Seconds until bets reopen by themselves, with a wheel, a shoe that deals the hand or no keypad. They run "
            "once every payment has been prompted, and no reader sees a losing stake."
        ),
    ] = 20.0
    close_grace: Annotated[
        float,
        Meta(ge=0, le=30),
        needs("felt"),
        doc("A stake that is read within this many seconds of the close, and before any card, plays without question."),
    ] = 3.0
    abandon_after: Annotated[
        float,
        Meta(ge=1, le=3600),
        needs("felt"),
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


class Limits(SetupSection, frozen=True):
    equipment = "felt"

    main: MainLimit = MainLimit()
    side: SideLimit = SideLimit()
    bets: Annotated[
        dict[str, Limit] | None,
        doc(
            "Limits for single bets, as { tie = { min = 5, max = 200 } }, or for a kind at roulette, such as straight."
        ),
    ] = None
    differential: Annotated[
        Amount | None,
        doc("At baccarat and Dragon Tiger, the most by which one side's stakes may exceed the other's."),
        needs("sides"),
    ] = None


class Payouts(SetupSection, frozen=True):
    """What becomes of a payout, or a half refund, that falls between two coins."""

    equipment = "felt"

    rounding: Annotated[
        Literal["cent-down", "chip-down", "chip-up"], doc("Down to a cent, or down or up to the smallest chip.")
    ] = "cent-down"
    smallest_chip: Amount = Decimal(1)


class PaymentsSection(SetupSection, frozen=True):
    """Whether the chip readers watch the dealer take and pay."""

    equipment = "felt"

    check: Annotated[
        PaymentCheck, doc("warn raises an alarm for a mistake. stop also keeps the round until it is put right.")
    ] = "off"
    settle_seconds: Annotated[
        float, Meta(ge=0.5, le=60), doc("How long a spot may hold too much, as while change is made.")
    ] = 3.0


class CabinetSection(SetupSection, frozen=True):
    """The cabinet's money."""

    equipment = "cabinet"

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


class ChipRegisterSection(SetupSection, frozen=True):
    """The list of RFID chips and their values."""

    equipment = "felt"

    file: Annotated[FilePath, doc("Rows of UID,value. A relative path is in the state folder.")] = "chips.csv"


class GpioSection(Section, frozen=True):
    """How the Pi's pins are reached."""

    library: Annotated[
        Literal["lgpio", "rpigpio"], doc("rpigpio is RPi.GPIO or rpi-lgpio. RPi.GPIO fails on a Pi 5.")
    ] = "lgpio"


class Floor(Section, frozen=True):
    """The casino's floor, which shares jackpot meters and tickets between tables."""

    url: Annotated[
        Annotated[str, Meta(max_length=1000)] | None,
        doc("Its PostgreSQL database, as postgresql://ROLE@HOST/NAME. Unset, the table stands alone."),
    ] = None


class BackupSection(Section, frozen=True):
    """Backups on a timer, to a second disk."""

    folder: Annotated[
        Annotated[str, Meta(min_length=1, max_length=1000)] | None,
        doc("A folder on that disk, under /mnt or /media. Unset, there are no timed backups."),
    ] = None
    every_hours: Annotated[int, Meta(ge=1, le=168), doc("An alarm follows if one is two hours late.")] = 24
    keep: Annotated[
        int, Meta(ge=1, le=1000), doc("Older ones are removed, and sooner on a full disk. The last sound one stays.")
    ] = 14


class Setup(Section, frozen=True):
    """A table file's keys, apart from its game's own. `croupier init` prints them in this order."""

    game: Annotated[str, doc("The game that is played.")]
    table: TableSection = TableSection()
    money: MoneySection = MoneySection()
    time: TimeSection = TimeSection()
    board: BoardSection = BoardSection()
    limits: Limits = Limits()
    payouts: Payouts = Payouts()
    payments: Annotated[PaymentsSection, needs("readers")] = PaymentsSection()
    cabinet: CabinetSection = CabinetSection()
    buttons: ButtonsSection = ButtonsSection()
    validator: ValidatorSection = ValidatorSection()
    printer: PrinterSection = PrinterSection()
    shoe: ShoeSection = ShoeSection()
    shaker: ShakerSection = ShakerSection()
    dice: DiceSection = DiceSection()
    wheel: WheelSection = WheelSection()
    presence: PresenceSection = PresenceSection()
    readers: dict[str, ReadersSection] = field(default_factory=dict)
    chip_register: Annotated[ChipRegisterSection, needs("readers")] = ChipRegisterSection()
    keypad: KeypadSection = KeypadSection()
    screen: ScreenSection = ScreenSection()
    card_reader: CardReaderSection = CardReaderSection()
    key_switch: KeySwitchSection = KeySwitchSection()
    door: DoorSection = DoorSection()
    buzzer: BuzzerSection = BuzzerSection()
    lights: LightsSection = LightsSection()
    display: DisplaySection = DisplaySection()
    console: ConsoleSection = ConsoleSection()
    gpio: GpioSection = GpioSection()
    floor: Floor = Floor()
    backup: BackupSection = BackupSection()

    @property
    def takes_commands(self) -> bool:
        """Whether the dealer has any means of giving them."""
        return self.keypad.fitted or self.screen.controls

    @property
    def reader_buses(self) -> dict[str, ReadersSection]:
        return {name: bus for name, bus in self.readers.items() if bus.fitted}

    @property
    def device_sections(self) -> dict[str, DeviceSection]:
        """Every device's section, fitted or not, by its key: "shoe", or "readers.chips" for a bus."""
        sections = {key: getattr(self, key) for key in self.__struct_fields__}
        sections |= {f"readers.{name}": bus for name, bus in self.readers.items()}
        found = [(key, section) for key, section in sections.items() if isinstance(section, DeviceSection)]
        return dict(sorted(found, key=lambda item: LISTING_ORDER.index(type(item[1]))))

    @property
    def fitted_devices(self) -> dict[str, DeviceSection]:
        return {key: section for key, section in self.device_sections.items() if section.fitted}


def device_name(key: str) -> str:
    """What the journal, the console and scripts call the device whose section has this key."""
    return key.removeprefix("readers.")


def unused_sections(equipment: Collection[str]) -> dict[str, str]:
    """Each section that a game with this equipment has no use for, and what the game lacks."""
    if "cabinet" not in equipment:
        equipment = [*equipment, "felt"]
    unused = {}
    for key, shape in fields_of(Setup).items():
        declared = shape.type.value_type if isinstance(shape.type, inspect.DictType) else shape.type
        if isinstance(declared, inspect.StructType) and issubclass(declared.cls, SetupSection):
            needed = declared.cls.equipment
            if needed and needed not in equipment:
                unused[key] = needed
    return unused
