"""The devices that give a round its result, and their reports as the table's events."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, cast

from drivers.device import Device, DeviceContext
from drivers.shoes import reports
from firmware_app.config.table_file import TableFile
from firmware_app.games.cards import Card
from firmware_app.records import events
from firmware_app.table.sources.shake import Shake
from firmware_app.table.view import TableView

if TYPE_CHECKING:
    from drivers.wheel import spins


def shoe_event(report: reports.Report, frame: str) -> events.Event:
    match report:
        case reports.Drawn(card, place):
            return events.CardDrawn(cast(Card | None, card), place, frame=frame)
        case reports.Revealed(card, place):
            return events.CardRevealed(Card(card), place, frame=frame)
        case reports.Unread(reason):
            return events.Misread(reason, frame=frame)
        case reports.FrameLost():
            return events.FrameLost(frame=frame)
        case reports.Called(call):
            return events.ShoeResult(call, frame=frame)
        case reports.Restarted():
            return events.ShoeRestarted(frame=frame)
        case reports.Overdrawn(fate, card):
            return events.Overdraw(fate, cast(Card | None, card), frame=frame)
        case reports.Burnt(card, starts_shoe):
            return events.CardBurnt(cast(Card | None, card), starts_shoe, frame=frame)
        case reports.CutCard():
            return events.CutCard(frame=frame)
    return events.Blind("a report from the shoe was in doubt")


def post_wheel_report(post: Callable[[events.Event], None], report: "spins.Report") -> None:
    if report.what != "fault" and report.what != "reset":  # the driver keeps those two to itself
        post(events.WheelReport(report.what, report.spin, report.number, report.text, report.stale, frame=report.frame))


class DiceInput:
    """The shaker and the dice reader, run from the view, so that a shake starts only once its order is durable."""

    def __init__(
        self, context: Callable[[str], DeviceContext], table_file: TableFile, post: Callable[[events.Event], None]
    ) -> None:
        shaker, dice = table_file.setup.shaker, table_file.setup.dice
        self._post = post
        self._seconds = shaker.seconds
        self._seen: tuple[int, int, str] | None = None
        self._shaker = shaker.make(context("shaker")) if shaker.fitted else None
        self._reader = dice.make(context("dice"), self._rolled, self._doubted) if dice.fitted else None
        self.devices: list[Device] = [device for device in (self._shaker, self._reader) if device]

    def show(self, view: TableView) -> None:
        now = (view.round, view.shakes, view.shake)
        if now == self._seen:
            return
        is_first_view = self._seen is None
        self._seen = now
        if self._reader:
            self._reader.disarm()
            if view.shake is Shake.ORDERED or not (self._shaker or is_first_view):
                self._reader.watch_for_movement()
            if view.shake is Shake.DONE:
                self._reader.arm(shaken=self._shaker is not None)
        if self._shaker and view.shake is Shake.ORDERED:
            self._shaker.shake(self._seconds, lambda: self._post(events.Shaken()))

    def _rolled(self, faces: Sequence[int]) -> None:
        self._post(events.DiceRead.of(faces))

    def _doubted(self, reason: str) -> None:
        self._post(events.DiceUnread(reason))
