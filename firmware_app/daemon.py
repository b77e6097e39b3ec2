"""The controller as a process, in real time."""

import asyncio
import faulthandler
import gc
import logging
import os
import signal
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager, contextmanager, nullcontext
from functools import cache, partial
from pathlib import Path
from typing import Any

from drivers.hal import Hardware
from drivers.linux import LinuxHardware, list_ports
from drivers.realtime import RealLoop
from firmware_app import clock_request
from firmware_app.board.board_state import board_state
from firmware_app.board.feed import TOUCH_SOCKET_NAME, Feed, socket_path
from firmware_app.board.words import board_words
from firmware_app.cabinet.view import CabinetView
from firmware_app.config.chip_register import ChipRegister
from firmware_app.config.flags import Flags
from firmware_app.config.source import TableSource
from firmware_app.config.table_file import TableFile
from firmware_app.console.host import Host, Repair, Upkeep, attempted
from firmware_app.console.ports import Consoles
from firmware_app.controller.api import STALLED, Watcher
from firmware_app.controller.controller import Controller
from firmware_app.controller.watchdog import feed_watchdog, notify
from firmware_app.errors import UnusableInputError, abridged, printable, without_passwords
from firmware_app.journal.store import WritableJournal, write_journal
from firmware_app.records.events import CashOut, Serviced
from firmware_app.records.outcomes import Outcome, RoundEnded
from firmware_app.release import release_name
from firmware_app.reports.describe import describe
from firmware_app.rescue_log import forget_rescue, journal_rescue
from firmware_app.station.view import View

log = logging.getLogger(__name__)

LAST_WORDS_SECONDS = 0.3  # for the consoles' lines to empty before a restart
LONGEST_STATUS = 500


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
    upkeep: Upkeep | None = None,
) -> AsyncIterator[Controller]:
    words = {"words": board_words(table_file)}
    loop, feed = RealLoop(asyncio.get_running_loop()), Feed()
    with ExitStack() as if_refused:
        if_refused.callback(loop.stop)
        controller = Controller(table_file, journal, loop, hardware, register, capture)
        if_refused.pop_all()
    controller.subscribe(lambda view, outcomes: feed.changed())
    controller.subscribe(watcher)
    try:
        consoles = Consoles(Host.of(controller, upkeep))
        controls, touch_state = _touch_screen(controller, consoles)

        def for_the_pages() -> dict[str, Any]:
            return board_state(table_file, controller.view) | words | {"touch": touch_state()}

        feeding = feed.serving(socket_path(controller.state), for_the_pages)
        controller.start()
        async with consoles.listening(), controls, feeding, _floor_endpoint(controller):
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


def _touch_screen(
    controller: Controller, consoles: Consoles
) -> tuple[AbstractAsyncContextManager[None], Callable[[], object]]:
    """Its socket, and its part of the feed. A table with no controls does not load its code."""
    if not controller.table_file.setup.screen.controls:
        return nullcontext(), lambda: None
    from firmware_app.touch.endpoint import TouchEndpoint
    from firmware_app.touch.touch_socket import TouchSocket

    endpoint = TouchEndpoint(controller, consoles.logins)
    return TouchSocket(endpoint).serving(socket_path(controller.state).with_name(TOUCH_SOCKET_NAME)), endpoint.state


def _floor_endpoint(controller: Controller) -> AbstractAsyncContextManager[None]:
    if not controller.table_file.rules.linked:
        return nullcontext()
    from firmware_app.floor.endpoint import Endpoint
    from firmware_app.floor.endpoint_socket import EndpointSocket
    from firmware_app.floor.messages import SOCKET_NAME
    from firmware_app.floor.theoretical import prepare_edges

    path = socket_path(controller.state).with_name(SOCKET_NAME)
    controller.loop.worker("edges").submit(partial(prepare_edges, controller.table_file.rules, controller.state))
    return EndpointSocket(Endpoint(controller), controller.loop.worker("floor")).serving(path)


async def _let_a_ticket_finish(controller: Controller) -> None:
    """A stop in mid-print would leave the player with a whole ticket that is worthless."""
    if not controller.table_file.is_cabinet:
        return
    from drivers.cabinet.printer import BUSY_POLL_SECONDS, longest_ticket_seconds

    def may_be_printing() -> bool:
        view = controller.view
        return isinstance(view, CabinetView) and (view.printing or controller.is_saving(CashOut)) and not view.halt

    give_up_at = controller.loop.now() + longest_ticket_seconds(controller.table_file.setup.printer.baud)
    while may_be_printing() and controller.loop.now() < give_up_at:
        await asyncio.sleep(BUSY_POLL_SECONDS)


@contextmanager
def _collecting_between_rounds(controller: Controller) -> Iterator[None]:
    """Collect garbage as each round ends. Left to itself Python does so seldom, and for longer, perhaps at a card."""

    def collect(view: View, outcomes: list[Outcome]) -> None:
        if any(isinstance(outcome, RoundEnded) for outcome in outcomes):
            gc.collect()

    controller.subscribe(collect)
    gc.collect()
    gc.freeze()  # what the start has made lives as long as the table, so a collection need not look at it
    try:
        yield
    finally:
        gc.unfreeze()


class Daemon:
    """Runs the table, or its rescue, and starts it again whenever a console asks."""

    def __init__(self, table: str, state: Path, capture: Path | None, flags: Flags | None, *, rescue: bool) -> None:
        self._source = TableSource.of(table, state, flags)
        self._state = state
        self._capture = capture
        self._rescue = rescue
        self._loop = asyncio.get_running_loop()
        self._hardware_for = cache(partial(LinuxHardware, self._loop))  # the pins' library is opened once
        self._stopped = until_stopped()
        self._restart: asyncio.Future[Repair | None] = self._loop.create_future()
        self._notices: list[str] = []

    async def serve(self) -> None:
        faulthandler.enable()  # so that the watchdog's SIGABRT puts a hang's stack in the log
        while not self._stopped.done():
            try:
                await self._run_table()
            except (UnusableInputError, OSError) as error:
                from firmware_app.rescue import is_in_use

                if not self._rescue or self._stopped.done() or is_in_use(self._state):
                    raise
                await self._run_rescue(printable(abridged(without_passwords(str(error)))))
            self._notices = []
            if not self._stopped.done() and (repair := self._restart.result()):
                await self._repair(repair)
        self._stopped.result()
        log.info("stopped")

    async def _run_table(self) -> None:
        capture, self._capture = self._capture, None  # its file must be new
        table_text = self._source.read()
        table_file = table_text.playable()
        hardware, upkeep = self._hardware_for(table_file.setup.gpio.library), self._upkeep(table_text.notes())
        with write_journal(self._state, "live", WritableJournal) as journal:
            async with running(table_file, journal, hardware, _Log().watch, None, capture, upkeep) as controller:
                journal_rescue(self._state, controller, controller.loop.worker("rescue log").submit)
                if table_text.lapsed:
                    controller.submit(Serviced(table_text.lapsed))
                self._source.note_start(table_text)  # it writes only if the file has changed
                for note in table_text.notes():
                    log.warning("%s", printable(note))
                table_id = table_file.setup.table.id
                log.info("croupier %s is ready: table %s, round %d", release_name(), table_id, controller.view.round)
                notify("READY=1\nSTATUS=running" if self._rescue else "READY=1")
                feed_watchdog(controller.loop, lambda: controller.view.halt != STALLED)
                with _collecting_between_rounds(controller):
                    await self._until_told()
            forget_rescue(self._state)  # a stop commits what is left, and calls no receipt

    async def _run_rescue(self, fault: str) -> None:
        from firmware_app.rescue import rescuing

        async with rescuing(fault, self._state, self._upkeep([]), self._hardware_for) as loop:
            log.error("croupier %s is in rescue, and serves only its console: %s", release_name(), fault)
            notify(f"READY=1\nSTATUS=rescue: {' '.join(fault.split())[:LONGEST_STATUS]}")
            feed_watchdog(loop, lambda: True)
            await self._until_told()

    def _upkeep(self, notes: list[str]) -> Upkeep:
        restart = self._restart = self._loop.create_future()
        runtime = os.environ.get("RUNTIME_DIRECTORY")
        request = Path(runtime, clock_request.FILE_NAME) if runtime else None

        def ask(repair: Repair | None) -> None:
            if not restart.done():
                restart.set_result(repair)

        return Upkeep(self._source, ask, list_ports, [*self._notices, *notes], request)

    async def _until_told(self) -> None:
        told: list[asyncio.Future[Any]] = [self._stopped, self._restart]
        await asyncio.wait(told, return_when=asyncio.FIRST_COMPLETED)
        if self._stopped.done():
            self._stopped.result()
            notify("STOPPING=1")
        else:
            if self._rescue:
                notify("STATUS=restarting")
            await asyncio.sleep(LAST_WORDS_SECONDS)

    async def _repair(self, repair: Repair) -> None:
        loop = RealLoop(self._loop)
        feed_watchdog(loop, lambda: True)
        self._notices = await asyncio.to_thread(attempted, repair)
        loop.stop()
        for line in self._notices:
            log.warning("%s", printable(line))


async def serve(
    table: str, state: Path, capture: Path | None = None, flags: Flags | None = None, *, rescue: bool = False
) -> None:
    await Daemon(table, state, capture, flags, rescue=rescue).serve()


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
