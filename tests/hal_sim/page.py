"""The simulator page's own controls and stream, on the virtual clock."""

import asyncio
import random
from contextlib import asynccontextmanager
from pathlib import Path
from unittest.mock import patch

from firmware_app.errors import UnusableInputError
from hal_sim.demo.controls import Controls
from hal_sim.demo.crowd import Crowd
from hal_sim.demo.script_check import as_text
from hal_sim.demo.simulator_page import SimulatorPage
from hal_sim.demo.slot_player import SlotPlayer
from hal_sim.script import player
from hal_sim.script.parse import parse_script
from hal_sim.script.simulation import Simulation
from tests.console.terminal import PASSWORD, add_users
from tests.support import folder_in_memory, script


class InVirtualTime:
    """A `Simulation`, in the shape of the demo's `RealTimeSimulation`."""

    upcoming = "cards"

    def __init__(self, sim):
        self._sim = sim
        self.after_each_wait = lambda: None

    def __getattr__(self, name):
        return getattr(self._sim, name)

    async def perform(self, act):
        for wait in act:
            self._sim.perform([wait])
            self.after_each_wait()
        await asyncio.sleep(0)

    async def power_cut(self):
        await self.perform(self._sim.power_cut())


class Page:
    def __init__(self, sim, rounds, seed):
        self.sim, self.rounds, self.demo = sim, rounds, InVirtualTime(sim)
        sim.rig.chance = random.Random(seed)
        people = SlotPlayer if sim.rig.table_file.is_cabinet else Crowd
        self.controls = Controls(self.demo, people(sim.dealer, random.Random(seed), 0.0), random.Random(seed), {})
        self._page = SimulatorPage(sim.rig, self.controls)
        self.picture = self._page.picture
        self.running = asyncio.create_task(self.controls.run(None))

    async def until(self, condition):
        while not condition():
            assert not self.running.done(), self.running.result()
            await asyncio.sleep(0)

    async def send(self, **form):
        """Returns the message that the page would show."""
        try:
            await self._page.obey({name.replace("_", "-"): value for name, value in form.items()})
        except UnusableInputError as error:
            return str(error)
        return ""

    async def do(self, steps):
        """`?` is the Random card button, a number is a pause, and `>` begins a line for the console."""
        for step in steps.split("; "):
            if step[0].isdigit():
                self.pause(float(step))
            elif step[0] == ">":
                await self.type(step[1:])
            else:
                assert await (self.send(random_card="yes") if step == "?" else self.send(step=step)) == "", step

    def pause(self, seconds):
        self.sim.clock.run(seconds)

    async def type(self, line):
        await self.send(console=f"{line}\r")
        self.pause(0.3)

    async def log_in(self):
        with patch("os.urandom", bytes):  # the journal shows a user's salt
            add_users(self.sim.dealer.controller.state)
        await self.type(f"pit\r{PASSWORD}")

    async def take_over(self):
        await self.send(take_over="yes")
        await self.until(lambda: self.controls.dealing == "person")
        self.first_round, self.before = self.sim.view.round, self.sim.view

    def script(self):
        """As it is saved, but for the check by playing it."""
        return as_text(self.controls.turns[max(self.controls.turns)].saved(), [])


@asynccontextmanager
async def taken_over(table, seed=1, settings="", rounds_first=1):
    with folder_in_memory() as folder:
        parsed, rounds = script(settings, table), []
        if settings:  # a script names a table's file
            path = Path(folder, "table.toml")
            path.write_text(parsed.given, encoding="utf-8")
            parsed = script("", path)
        sim = Simulation(parsed.table_file, Path(folder, "state"), lambda report: rounds.append(report.as_json()))
        with player.opened(sim):
            page = Page(sim, rounds, seed)
            try:
                await page.until(lambda: sim.view.round > rounds_first)
                await page.take_over()
                yield page
            finally:
                page.running.cancel()


def _money(view, before=None):
    """What has moved since `before`, and what is held now."""

    def totals(view):
        counters = view.counters
        return {"handle": counters.handle, "win": counters.win, **getattr(view, "money_meters", {})}

    earlier = totals(before) if before else {}
    moved = {name: cents - earlier.get(name, 0) for name, cents in totals(view).items()}
    held = view.meters, [award.cents for award in view.unsigned], getattr(view, "credit", 0), view.task
    return {name: cents for name, cents in moved.items() if cents}, held


def _results(rounds, first_round):
    """A ticket's number is new each time, and a cabinet's credit is compared at the end."""
    return [
        (
            each["round"] - first_round,
            {key: value for key, value in (each["result"] or {}).items() if key not in ("tickets", "credit")},
            [(bet["seat"], bet["bet"], bet["stake"], bet["net"], bet["checked"]) for bet in each["bets"]],
            each.get("jackpots"),
        )
        for each in rounds
        if each["round"] >= first_round
    ]


def replayed(text):
    """The results and money of a script, by the reports of `croupier play`."""
    parsed, rounds = parse_script(text, "saved", Path()), []
    with folder_in_memory() as folder:
        sim = Simulation(parsed.table_file, Path(folder), lambda report: rounds.append(report.as_json()))
        player.play(parsed, sim)
        return _results(rounds, 1), _money(sim.view)


def assert_replays_alike(page):
    """Returns the results."""
    text = page.script()
    page.sim.reporter.finish(page.sim.view)
    on_the_page = _results(page.rounds, page.first_round), _money(page.sim.view, page.before)
    assert replayed(text) == on_the_page, text
    return on_the_page[0]
