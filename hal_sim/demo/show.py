"""Running the demo, and watching it as a live picture or as plain lines."""

import asyncio
import random
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace
from rich.console import Console
from rich.live import Live

from firmware_app.board import feed, server
from firmware_app.config.table_file import TableFile
from firmware_app.daemon import until_stopped
from firmware_app.records.outcomes import Outcome
from firmware_app.region.notation import terminal_notation
from firmware_app.reports.describe import describe
from firmware_app.station.view import View
from hal_sim.demo import staff
from hal_sim.demo.controls import Controls
from hal_sim.demo.crowd import Crowd
from hal_sim.demo.picture import picture
from hal_sim.demo.real_time import RealTimeSimulation
from hal_sim.demo.simulator_page import SimulatorPage
from hal_sim.demo.slot_player import SlotPlayer
from hal_sim.rig import Rig

HISTORY_LINES = 2
FRAME_SECONDS = 0.1


class PlainLines:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._printed = {"prompt": "", "lights": ""}

    def add_outcome(self, outcome: Outcome) -> None:
        for line in describe(outcome, terminal_notation(self._rig.table_file.region)):
            print(line, flush=True)

    def refresh(self, view: View) -> None:
        rig = self._rig
        lights = {spot: rig.light(spot) for spot in rig.table_file.spots}
        decided = ", ".join(f"{spot} {light}" for spot, light in lights.items() if light in ("win", "lose", "push"))
        for name, text in {"prompt": rig.panel("prompt"), "lights": decided}.items():
            if text and text != self._printed[name] and "~" not in text:  # `~` is a frame half written
                print(f"{name}: {text}", flush=True)
            self._printed[name] = text


class LivePicture:
    def __init__(self, rig: Rig, live: Live) -> None:
        self._rig = rig
        self._live = live
        self._history: deque[str] = deque(maxlen=HISTORY_LINES)

    def add_outcome(self, outcome: Outcome) -> None:
        self._history.extend(list(describe(outcome, terminal_notation(self._rig.table_file.region)))[:1])

    def refresh(self, view: View) -> None:
        self._live.update(picture(self._rig, view, self._history), refresh=True)


@contextmanager
def open_screen(rig: Rig) -> Iterator[LivePicture | PlainLines]:
    console = Console()
    if console.file.isatty() and not console.is_dumb_terminal:
        with Live(console=console, auto_refresh=False) as live:
            yield LivePicture(rig, live)
    else:
        yield PlainLines(rig)


async def show(
    table_file: TableFile,
    state: Path,
    rounds: int | None,
    fast: bool,
    seed: int | None,
    port: int,
    capture: Path | None,
) -> None:
    stopped = until_stopped()
    outcomes: list[Outcome] = []

    def watch(view: View, durable: list[Outcome]) -> None:
        outcomes.extend(durable)

    settings = _quick_settings(table_file) if fast else {}
    if staff.gets_touch_screen(table_file):
        settings["screen.controls"] = True
    table_file = _with_settings(table_file, settings)
    sim = RealTimeSimulation(table_file, state, watch, capture)
    if seed is not None:
        sim.rig.chance = random.Random(seed)
    people = SlotPlayer if table_file.is_cabinet else Crowd
    crowd = people(sim.dealer, random.Random(seed), pace=0.0 if fast else 1.0)
    controls = Controls(sim, crowd, random.Random(None if seed is None else f"person {seed}"), settings)
    simulator = SimulatorPage(sim.rig, controls)
    tasks: list[asyncio.Future[None]] = [stopped]
    try:
        await sim.switch_on()
        has_users = await asyncio.to_thread(staff.add_users, state)  # hashing would hold the devices up
        has_touch = table_file.setup.screen.controls
        notice = staff.touch_screen_notice(has_users=has_users) if has_touch else ""
        serving = server.serving(feed.socket_path(state), "127.0.0.1", port, simulator.add_to, controls=has_touch)
        async with serving as address:
            print(f"The board is at {address} and the dealer's screen at /dealer. Play at /sim.{notice}", flush=True)
            tasks += [asyncio.create_task(controls.run(rounds)), asyncio.create_task(simulator.keep_drawing())]
            with open_screen(sim.rig) as screen:
                done: set[asyncio.Future[None]] = set()
                while not done:
                    done, _ = await asyncio.wait(tasks, timeout=FRAME_SECONDS, return_when="FIRST_COMPLETED")
                    while outcomes:
                        screen.add_outcome(outcomes.pop(0))
                    screen.refresh(sim.view)
            done.pop().result()
    finally:
        for task in tasks[1:]:
            task.cancel()
        await sim.close()


def _quick_settings(table_file: TableFile) -> dict[str, float]:
    """The shake, the reels, and with no keypad the pay interval, are pauses that nobody can cut short."""
    if table_file.is_cabinet:
        return {"cabinet.spin_seconds": 0.1}
    settings = {"shaker.seconds": 0.3} if "dice" in table_file.game.equipment else {}
    return settings if table_file.setup.keypad.fitted else settings | {"table.pay_interval": 1.0}


def _with_settings(table_file: TableFile, settings: dict[str, float]) -> TableFile:
    setup = table_file.setup
    for name, value in settings.items():
        section, key = name.split(".")
        setup = replace(setup, **{section: replace(getattr(setup, section), **{key: value})})
    return TableFile(table_file.source, setup, table_file.settings) if settings else table_file
