"""The shaker and the dice reader, run from the view, so that a shake starts only once its order is durable."""

from collections.abc import Callable, Sequence

from drivers.device import Device, DeviceContext
from drivers.dice import DiceReader, Shaker
from drivers.hal import SerialPort
from firmware_app.config.table_file import TableFile
from firmware_app.records import events
from firmware_app.table.sources.dice import Shake
from firmware_app.table.view import TableView


class DiceInput:
    def __init__(
        self, context: Callable[[str], DeviceContext], table_file: TableFile, post: Callable[[events.Event], None]
    ) -> None:
        shaker, dice = table_file.setup.shaker, table_file.setup.dice
        self._post = post
        self._seconds = shaker.seconds
        self._seen: tuple[int, int, str] | None = None
        self._shaker = Shaker(context("shaker"), shaker.pin) if shaker.driver != "none" else None
        self._reader = None
        if dice.driver != "none":
            port, faces = SerialPort(dice.port, dice.baud, "E"), [uid.upper() for uid in dice.faces]
            self._reader = DiceReader(context("dice"), port, faces, self._rolled, self._doubted)
        self.devices: list[Device] = [device for device in (self._shaker, self._reader) if device]

    def show(self, view: TableView) -> None:
        now = (view.round, view.shakes, view.shake)
        if now == self._seen:
            return
        first_look, self._seen = self._seen is None, now
        if self._reader:
            self._reader.disarm()
            if view.shake is Shake.ORDERED or not (self._shaker or first_look):
                self._reader.watch_for_movement()
            if view.shake is Shake.DONE:
                self._reader.arm(shaken=self._shaker is not None)
        if self._shaker and view.shake is Shake.ORDERED:
            self._shaker.shake(self._seconds, lambda: self._post(events.Shaken()))

    def _rolled(self, faces: Sequence[int]) -> None:
        self._post(events.DiceRead.of(faces))

    def _doubted(self, reason: str) -> None:
        self._post(events.DiceUnread(reason))
