"""Running the demo."""

import asyncio
import random
from pathlib import Path

from msgspec.structs import replace

from firmware_app.board import feed, server
from firmware_app.config.table_file import TableFile
from firmware_app.console import users
from firmware_app.daemon import until_stopped
from firmware_app.records.outcomes import Outcome
from firmware_app.station.view import View
from hal_sim.demo.controls import Controls
from hal_sim.demo.crowd import Crowd
from hal_sim.demo.house import House
from hal_sim.demo.screens import open_screen
from hal_sim.demo.simulator_page import SimulatorPage
from hal_sim.demo.slot_player import SlotPlayer

FRAME_SECONDS = 0.1
DEMO_PASSWORD = "croupier"


async def show(table_file: TableFile, state: Path, rounds: int | None, fast: bool, seed: int | None, port: int) -> None:
    stopped = until_stopped()
    outcomes: list[Outcome] = []

    def watch(view: View, durable: list[Outcome]) -> None:
        outcomes.extend(durable)

    house = House(_quickened(table_file) if fast else table_file, state, watch)
    if seed is not None:
        house.rig.chance = random.Random(seed)
    people = SlotPlayer if table_file.is_cabinet else Crowd
    controls = Controls(house, people(house.dealer, random.Random(seed), pace=0.0 if fast else 1.0))
    simulator = SimulatorPage(house.rig, controls)
    tasks: list[asyncio.Future[None]] = [stopped]
    try:
        await house.switch_on()
        _add_demo_users(state)
        async with server.serving(feed.socket_path(state), "127.0.0.1", port, simulator.add_to) as address:
            print(f"The board is at {address} and the dealer's screen at /dealer. Play at /sim.", flush=True)
            tasks += [asyncio.create_task(controls.run(rounds)), asyncio.create_task(simulator.keep_drawing())]
            with open_screen(house.rig) as screen:
                done: set[asyncio.Future[None]] = set()
                while not done:
                    done, _ = await asyncio.wait(tasks, timeout=FRAME_SECONDS, return_when="FIRST_COMPLETED")
                    while outcomes:
                        screen.tell(outcomes.pop(0))
                    screen.refresh(house.view)
            done.pop().result()
    finally:
        for task in tasks[1:]:
            task.cancel()
        await house.close()


def _add_demo_users(state: Path) -> None:
    """The folder is stamped simulated by now, so these can never be a real table's users."""
    with users.editing_users(state) as known:
        if not known:
            known["demo"] = users.new_user("technician", DEMO_PASSWORD)
            known["pit"] = replace(known["demo"], role="supervisor")


def _quickened(table_file: TableFile) -> TableFile:
    """The shake, the reels, and with no keypad the pay interval, are pauses that nobody can cut short."""
    setup = table_file.setup
    table = replace(setup.table, pay_interval=1.0) if setup.keypad.driver == "none" else setup.table
    setup = replace(setup, table=table, shaker=replace(setup.shaker, seconds=0.3))
    if table_file.is_cabinet:
        setup = replace(setup, cabinet=replace(setup.cabinet, spin_seconds=0.1))
    return TableFile(table_file.source, setup, table_file.settings)
