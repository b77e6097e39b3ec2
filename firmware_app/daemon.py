"""The controller as a process, in real time."""

import asyncio
import faulthandler
import logging
import signal
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any

from drivers.cabinet.printer import BUSY_POLL_SECONDS, longest_ticket_seconds
from drivers.hal import Hardware
from drivers.linux import LinuxHardware
from drivers.realtime import RealLoop
from firmware_app.board.board_state import board_state
from firmware_app.board.feed import Feed, socket_path
from firmware_app.cabinet.view import CabinetView
from firmware_app.config.chip_register import ChipRegister
from firmware_app.config.table_file import TableFile
from firmware_app.console.ports import Consoles
from firmware_app.controller.api import STALLED, Watcher
from firmware_app.controller.controller import Controller
from firmware_app.controller.watchdog import feed_watchdog, notify
from firmware_app.errors import UnusableInputError
from firmware_app.floor.endpoint import Endpoint
from firmware_app.floor.endpoint_socket import EndpointSocket
from firmware_app.floor.messages import SOCKET_NAME
from firmware_app.journal.store import WritableJournal, write_journal
from firmware_app.records.events import CashOut
from firmware_app.records.outcomes import Outcome
from firmware_app.release import release_name
from firmware_app.reports.describe import describe
from firmware_app.station.view import View

log = logging.getLogger(__name__)


class PowerCutError(Exception):
    """Thrown into `running` by a simulator, so that what is not yet durable is dropped."""


def until_stopped() -> "asyncio.Future[None]":
    """Done on SIGTERM or Ctrl-C. It fails if any callback does: a table in an unknown state must stop."""
    loop = asyncio.get_running_loop()
    stopped: asyncio.Future[None] = loop.create_future()

    def stop() -> None:
        if not stopped.done():
            stopped.set_result(None)

    def crash(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if stopped.done() or "exception" not in context:
            loop.default_exception_handler(context)
        else:
            stopped.set_exception(context["exception"])

    loop.add_signal_handler(signal.SIGTERM, stop)
    loop.add_signal_handler(signal.SIGINT, stop)
    loop.set_exception_handler(crash)
    return stopped


@asynccontextmanager
async def running(
    table_file: TableFile,
    journal: WritableJournal,
    hardware: Hardware,
    watcher: Watcher,
    register: ChipRegister | None = None,
    capture: Path | None = None,
) -> AsyncIterator[Controller]:
    loop, feed = RealLoop(asyncio.get_running_loop()), Feed()
    controller = Controller(table_file, journal, loop, hardware, register, capture)
    controller.subscribe(lambda view, outcomes: feed.changed())
    controller.subscribe(watcher)
    feeding = feed.serving(socket_path(controller.state), lambda: board_state(table_file, controller.view))
    try:
        consoles = Consoles(controller)
        controller.start()
        async with consoles.listening(), feeding, _floor_endpoint(controller):
            yield controller
            await _let_a_ticket_finish(controller)
    except PowerCutError:
        return
    finally:
        controller.go_dark()
        loop.stop()
        controller.close()
    try:
        controller.commit_the_rest()
    except sqlite3.Error as error:
        raise UnusableInputError(
            f"{journal.path} cannot be written: {error}. Input since the fault was never shown, and is lost. "
            "Mend the disk; the dealer will be asked to check the cards."
        ) from error


def _floor_endpoint(controller: Controller) -> AbstractAsyncContextManager[None]:
    if not controller.table_file.rules.linked:
        return nullcontext()
    path = socket_path(controller.state).with_name(SOCKET_NAME)
    return EndpointSocket(Endpoint(controller), controller.loop.worker("floor")).serving(path)


async def _let_a_ticket_finish(controller: Controller) -> None:
    """A stop in mid-print would leave the player with a whole ticket that is worthless."""

    def may_be_printing() -> bool:
        view = controller.view
        return isinstance(view, CabinetView) and (view.printing or controller.is_saving(CashOut)) and not view.halt

    give_up_at = controller.loop.now() + longest_ticket_seconds(controller.table_file.setup.printer.baud)
    while may_be_printing() and controller.loop.now() < give_up_at:
        await asyncio.sleep(BUSY_POLL_SECONDS)


async def serve(table_file: TableFile, state: Path, capture: Path | None = None) -> None:
    faulthandler.enable()  # so that the watchdog's SIGABRT puts a hang's stack in the log
    stopped = until_stopped()
    hardware = LinuxHardware(asyncio.get_running_loop(), table_file.setup.gpio.library)
    with write_journal(state, "live", WritableJournal) as journal:
        async with running(table_file, journal, hardware, _Log().watch, capture=capture) as controller:
            table_id = table_file.setup.table.id
            log.info("croupier %s is ready: table %s, round %d", release_name(), table_id, controller.view.round)
            notify("READY=1")
            feed_watchdog(controller.loop, lambda: controller.view.halt != STALLED)
            await stopped
            notify("STOPPING=1")
    log.info("stopped")


class _Log:
    def __init__(self) -> None:
        self._lost: set[str] = set()

    def watch(self, view: View, outcomes: list[Outcome]) -> None:
        for outcome in outcomes:
            for line in describe(outcome):
                log.info("%s", line)
        for device in sorted(self._lost - set(view.lost)):
            log.info("%s is back", device)
        self._lost = set(view.lost)
