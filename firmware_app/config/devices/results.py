"""The devices that a round's result comes from. A new shoe is one entry in `SHOES`."""

import re
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from msgspec import Meta

from drivers.device import Device, DeviceContext
from drivers.hal import SerialPort
from drivers.shoes import reports
from drivers.shoes.shoe import Shoe
from firmware_app.config.devices.base import (
    Baud,
    Connection,
    FilePath,
    Pin,
    PinDriver,
    PinSection,
    PortSection,
    for_drivers,
)
from firmware_app.errors import KeyProblemError
from firmware_app.games.cards import DECK, parse_card
from firmware_app.games.game import Game
from firmware_app.games.settings import doc
from firmware_app.records.rules import Burn

if TYPE_CHECKING:
    from drivers.dice import DiceReader, Shaker
    from drivers.wheel import spins

USUAL_BAUD = 9600


class ShoeModel(NamedTuple):
    """One make of shoe."""

    module: str  # in drivers.shoes. It is imported only for a table that has this shoe
    # Given that module, the shoe's section, and its last frame before a restart.
    make_codec: Callable[[ModuleType, "ShoeSection", str], reports.Codec]
    baud: int = USUAL_BAUD
    deals_the_hand: bool = False  # it gives each card's place, and calls the result
    is_keyboard: bool = False


SHOES = {
    "bee-tek": ShoeModel("bee_tek", lambda module, shoe, last_frame: module.BeeTekCodec()),
    "angel-eye": ShoeModel(
        "angel_eye", lambda module, shoe, last_frame: module.AngelEyeCodec(last_frame), baud=4800, deals_the_hand=True
    ),
    "barcode": ShoeModel(
        "barcode", lambda module, shoe, last_frame: module.BarcodeCodec(shoe.barcodes(), shoe.repeat_seconds)
    ),
    "barcode-keyboard": ShoeModel(
        "barcode",
        lambda module, shoe, last_frame: module.KeyboardBarcodeCodec(shoe.barcodes(), shoe.repeat_seconds),
        is_keyboard=True,
    ),
}

if TYPE_CHECKING:  # mypy cannot read a Literal that is computed
    ShoeDriver = str
else:
    ShoeDriver = Literal[*SHOES, "none"]

_OTHER_BAUDS = ", ".join(f"{model.baud} for {name}" for name, model in SHOES.items() if model.baud != USUAL_BAUD)
_A_RULE = for_drivers(*SHOES, "none")  # keyed cards come from a shoe too
_ON_SERIAL = for_drivers(*(name for name, model in SHOES.items() if not model.is_keyboard))
_BARCODE = for_drivers("barcode", "barcode-keyboard")


class ShoeSection(PortSection, frozen=True):
    """The card shoe."""

    equipment = "shoe"

    driver: Annotated[ShoeDriver, doc("With none, every card is keyed in.")] = "none"
    port: Annotated[
        FilePath, doc("Use its name in /dev/serial/by-id (or /dev/input/by-id), which a replugged device keeps.")
    ] = "/dev/serial/by-id/the-shoe"
    baud: Annotated[Baud | None, _ON_SERIAL, doc(f"Unset, it is {_OTHER_BAUDS} and {USUAL_BAUD} for the others.")] = (
        None
    )
    decks: Annotated[int, Meta(ge=1, le=16), _A_RULE, doc("The decks in a shoe.")] = 8
    shuffled_every_round: Annotated[bool, _A_RULE, doc("No shuffle is keyed, and no card can be kept.")] = False
    burn: Annotated[
        Burn, _A_RULE, doc("After a shuffle. by-first-card shows one, and burns that many: ten for a ten or a face.")
    ] = "by-first-card"
    burn_cards: Annotated[int, Meta(ge=1, le=20), _A_RULE, doc("The cards of a fixed burn.")] = 1
    hands_after_cut: Annotated[
        int, Meta(ge=0, le=5), _A_RULE, doc("The hands that are played after the one in which the cut card comes.")
    ] = 1
    hides_values: Annotated[
        bool,
        for_drivers("angel-eye"),
        doc("It gives values only at the end of the hand. The driver takes either kind."),
    ] = False
    repeat_seconds: Annotated[
        float, Meta(ge=0, le=0.5), _BARCODE, doc("The same code again within this time is a double scan.")
    ] = 0.5
    codes: Annotated[
        dict[str, str] | None,
        _BARCODE,
        doc('Each code\'s card, as { 1010 = "AS" }. Unset, a code is suit (S H C D), rank and 0.'),
    ] = None

    @property
    def deals_the_hand(self) -> bool:
        return self.fitted and SHOES[self.driver].deals_the_hand

    @property
    def is_keyboard(self) -> bool:
        return self.fitted and SHOES[self.driver].is_keyboard

    @property
    def connection(self) -> Connection:
        return Connection("USB, as a keyboard" if self.is_keyboard else "USB serial", self.port)

    def barcodes(self) -> Mapping[str, str]:
        """Each code's card. Raises KeyProblemError if `codes` is not a whole deck."""
        if self.codes is None:
            from drivers.shoes.barcode import STANDARD_CODES

            return STANDARD_CODES
        codes: dict[str, str] = {}
        for code, card in self.codes.items():
            try:
                codes[code.upper()] = parse_card(card)
            except ValueError as error:
                raise KeyProblemError(f"shoe.codes.{code}", str(error)) from error
            if not (code.isascii() and code.isalnum() and len(code) <= 32):
                raise KeyProblemError(f"shoe.codes.{code}", "a code is 1 to 32 letters and digits.")
        if missing := [card for card in DECK if card not in codes.values()]:
            raise KeyProblemError("shoe.codes", f"{missing[0]} has no code. Give all 52 cards one.")
        return codes

    def require_to_suit(self, game: Game, game_name: str) -> None:
        if self.codes is not None:
            self.barcodes()
        if game.most_decks and self.decks > game.most_decks:
            raise KeyProblemError(
                "shoe.decks", f"{self.decks} is too many for {game_name}. It must be {game.most_decks}."
            )
        if self.deals_the_hand and not game.places:
            raise KeyProblemError("shoe.driver", f"{self.driver} cannot deal {game_name}. Choose another shoe.")
        if self.deals_the_hand and self.hides_values and game.face_down:
            raise KeyProblemError(
                "shoe.hides_values",
                "such a shoe gives its values when the hand is over, which tells on face-down cards. "
                "Set the shoe to give each value as it is drawn.",
            )

    def make(self, context: DeviceContext, last_frame: str, on_report: Callable[[reports.Report, str], None]) -> Shoe:
        model = SHOES[self.driver]
        port = self.port if model.is_keyboard else SerialPort(self.port, self.baud or model.baud)
        codec = model.make_codec(import_module(f"drivers.shoes.{model.module}"), self, last_frame)
        return Shoe(context, port, codec, on_report)


class ShakerSection(PinSection, frozen=True):
    """The relay of the dice shaker's motor, which runs while its pin is high."""

    equipment = "dice"

    driver: PinDriver = "none"
    pin: Annotated[Pin, doc("Its GPIO number, not its place on the header.")] = 16
    seconds: Annotated[float, Meta(ge=0.2, le=20), doc("The length of a shake.")] = 2.0

    def make(self, context: DeviceContext) -> "Shaker":
        from drivers.dice import Shaker

        return Shaker(context, self.pin)


class DiceSection(PortSection, frozen=True):
    """RFID dice, over a reader with bus address 1. Without them the dealer keys the roll."""

    equipment = "dice"

    driver: Annotated[Literal["feig", "none"], doc("Whether it is fitted.")] = "none"
    port: Annotated[FilePath, doc("Its name in /dev/serial/by-id.")] = "/dev/serial/by-id/the-dice"
    baud: Annotated[Baud, doc("As set in the reader.")] = 38400
    faces: Annotated[
        tuple[Annotated[str, Meta(max_length=16)], ...],
        doc("Replace these with the UIDs in the first die's faces from 1 to 6, then the second's, and so on."),
    ] = tuple(f"E00400000000D{die}0{face}" for die in (1, 2) for face in range(1, 7))

    def require_to_suit(self, game: Game, game_name: str) -> None:
        faces = self.faces
        if self.fitted and len(faces) != 6 * game.dice:
            raise KeyProblemError("dice.faces", f"it has {len(faces)} UIDs. List {6 * game.dice}: six for each die.")
        if len({uid.upper() for uid in faces if re.fullmatch(r"[0-9A-Fa-f]{16}", uid)}) < len(faces):
            raise KeyProblemError("dice.faces", "each must be 16 hex digits, and no two alike.")

    def make(
        self, context: DeviceContext, on_roll: Callable[[Sequence[int]], None], on_doubt: Callable[[str], None]
    ) -> "DiceReader":
        from drivers.dice import DiceReader

        faces = [uid.upper() for uid in self.faces]
        return DiceReader(context, SerialPort(self.port, self.baud, "E"), faces, on_roll, on_doubt)


class WheelSection(PortSection, frozen=True):
    """The roulette wheel's reader. Without one the dealer keys the number."""

    equipment = "wheel"

    driver: Annotated[Literal["cammegh", "none"], doc("Whether it is fitted.")] = "none"
    model: Annotated[Literal["mercury-360", "slingshot-2"], doc("Their flags differ.")] = "mercury-360"
    mode: Annotated[Literal["status", "basic"], doc("In basic mode a Mercury sends no status, and no faults.")] = (
        "status"
    )
    port: Annotated[FilePath, doc("Its name in /dev/serial/by-id.")] = "/dev/serial/by-id/the-wheel"

    def make(self, context: DeviceContext, last_frame: str, on_report: Callable[["spins.Report"], None]) -> Device:
        from drivers.wheel import cammegh
        from drivers.wheel.port import Wheel

        codec = cammegh.CammeghCodec(self.model, last_frame)
        return Wheel(context, SerialPort(self.port, cammegh.BAUD), codec, self.mode == "status", on_report)
