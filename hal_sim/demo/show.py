"""Running the demo."""

import asyncio
import random
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from msgspec.structs import replace

from drivers.realtime import RealLoop
from firmware_app.config.table_file import TableFile
from firmware_app.controller.controller import Watcher
from firmware_app.daemon import running, until_stopped
from firmware_app.journal.store import WritableJournal, write_journal
from firmware_app.table.outcomes import Outcome
from firmware_app.table.view import View
from hal_sim.dealer import CARD_SECONDS, Dealer
from hal_sim.demo.crowd import Crowd
from hal_sim.demo.hardware import PtyHardware
from hal_sim.demo.screens import Screen, open_screen
from hal_sim.devices.pty_cable import PtyCable
from hal_sim.hands import Act, Until
from hal_sim.rig import Rig

GLANCE_SECONDS = 0.01
FRAME_SECONDS = 0.1


async def show(table_file: TableFile, state: Path, rounds: int | None, fast: bool, seed: int | None) -> None:
    stopped = until_stopped()
    if fast:  # with no keypad, the pay interval is the one pause that the dealer cannot cut short
        setup = table_file.setup
        quick = replace(setup.table, pay_interval=1.0) if setup.keypad.driver == "none" else setup.table
        setup = replace(setup, table=quick, shaker=replace(setup.shaker, seconds=0.3))
        table_file = TableFile(table_file.source, setup, table_file.settings)
    outcomes: list[Outcome] = []

    def watch(view: View, durable: list[Outcome]) -> None:
        outcomes.extend(durable)

    # A scanner takes two equal cards in quick succession for one, however little time we have.
    hurried = fast and not table_file.setup.shoe.driver.startswith("barcode")
    async with on_ptys(table_file, state, watch, 0.0 if hurried else CARD_SECONDS) as dealer:
        crowd = Crowd(dealer, random.Random(seed), pace=0.0 if fast else 1.0)
        playing = asyncio.ensure_future(perform(crowd.play(rounds)))
        with open_screen(dealer.rig) as screen:
            try:
                while not (stopped.done() or playing.done()):
                    await asyncio.wait([stopped, playing], timeout=FRAME_SECONDS, return_when="FIRST_COMPLETED")
                    _draw(screen, dealer.view, outcomes)
            finally:
                playing.cancel()
        (stopped if stopped.done() else playing).result()


def _draw(screen: Screen, view: View, outcomes: list[Outcome]) -> None:
    while outcomes:
        screen.tell(outcomes.pop(0))
    screen.refresh(view)


@asynccontextmanager
async def on_ptys(table_file: TableFile, state: Path, watcher: Watcher, card_seconds: float) -> AsyncIterator[Dealer]:
    """The real daemon, with a rig on the far side of its ports."""
    world = RealLoop(asyncio.get_running_loop())
    with write_journal(state, "simulated", WritableJournal) as journal, tempfile.TemporaryDirectory() as ports:
        rig = Rig(table_file, world, lambda name, port: PtyCable(world, port, Path(tempfile.mkdtemp(dir=ports), "tty")))
        dealer = Dealer(rig, card_seconds)
        try:
            async with running(table_file, journal, PtyHardware(world, rig), watcher, rig.register) as controller:
                dealer.controller = controller
                yield dealer
        finally:
            world.stop()
            for cable in rig.cables.values():
                cable.unplug()


async def perform(act: Act) -> None:
    clock = asyncio.get_running_loop()
    for wait in act:
        if isinstance(wait, Until):
            give_up_at = clock.time() + wait.at_most
            await asyncio.sleep(0)
            while not wait.condition() and clock.time() < give_up_at:
                await asyncio.sleep(GLANCE_SECONDS)
        else:
            await asyncio.sleep(wait)
