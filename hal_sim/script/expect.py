"""The `expect` step. Lights and text are read from what the simulated LEDs received."""

from collections.abc import Callable
from typing import get_args

from firmware_app.games.bets import ANY_SEAT, Spot
from firmware_app.games.money import with_cents
from firmware_app.games.slot import BUTTONS
from firmware_app.records.outcomes import AlarmCode, Checked
from hal_sim.person import Act
from hal_sim.script import floor_steps, readings
from hal_sim.script.report import on_show
from hal_sim.script.simulation import Simulation, Step
from hal_sim.script.words import Words

LIGHTS = ("off", "bet", "closed", "due", "disturbed", "win", "lose", "push")
PANELS = ("prompt", "totals", "result", "meters", "history", "credit", "bet", "win")
OTHERS = ("winner", "net", "round", "alarm", "light", "lamp", "console", "checked")
READINGS = readings.READINGS | floor_steps.READINGS
PAGES_SECONDS = 15.0  # how long to watch a panel that turns its pages


class ExpectationError(Exception):
    pass


def read(words: Words) -> Step:
    what = words.choice("something to expect", [*OTHERS, *PANELS, *READINGS])
    if what == "console":
        return _console(words.text())
    if what in READINGS:
        return _step(what, *READINGS[what](words))
    if what == "alarm":
        return _alarm(words.choice("an alarm", [*AlarmCode, "none"]))
    if what in PANELS:
        words.needs("display")
        return _step(what, words.text().upper(), lambda sim: " ".join(sim.rig.panel(what).split()), PAGES_SECONDS)
    if what == "winner":
        return _step(what, words.word(), _winner)
    if what == "round":
        return _step(what, words.word(), lambda sim: str(sim.view.round))
    if what == "lamp":
        words.needs("lights", "buttons")
        lamp = Spot(ANY_SEAT, words.choice("a button with a lamp", BUTTONS))
        wanted = words.choice("a lamp's state", ["on", "off"])
        return _step(f"lamp {lamp}", wanted, lambda sim: "off" if sim.rig.light(lamp) == "off" else "on")
    spot = words.spot()
    if what == "checked":
        wanted = words.choice("what a check can find", get_args(Checked))
        return _step(f"checked {spot}", wanted, lambda sim: sim.reporter.checked.get(spot))
    if what == "light":
        words.needs("lights")
        return _step(f"light {spot}", words.choice("a light", LIGHTS), lambda sim: sim.rig.light(spot))

    def net(sim: Simulation) -> str | None:
        bets = settlement.bets if (settlement := on_show(sim.view)) else ()
        nets = [bet.net for bet in bets if bet.spot == spot and bet.net is not None]
        return with_cents(sum(nets)) if nets else None

    return _step(f"net {spot}", with_cents(words.net()), net)


def _winner(sim: Simulation) -> str:
    settlement = on_show(sim.view)
    if settlement is None:
        return "none"
    return "void" if settlement.result is None else str(settlement.result.get("winner", "settled"))


def _console(text: str) -> Step:
    if not text:
        raise ValueError("something is missing. Write: expect console TEXT")

    def reply(sim: Simulation) -> str:
        said = " ".join(sim.console_reply.split())
        return text if text.lower() in said.lower() else said

    return _step("console", text, reply, PAGES_SECONDS)


def _alarm(code: str) -> Step:
    def raised(sim: Simulation) -> str:
        return code if code in sim.alarms else " ".join(sim.alarms) or "none"

    return _step("alarm", code, raised)


def _step(what: str, wanted: str, reading: Callable[[Simulation], str | None], patience: float = 0.0) -> Step:
    def check(sim: Simulation) -> Act:
        first = found = reading(sim)
        give_up_at = sim.clock.now + patience
        while found != wanted:
            if sim.clock.now >= give_up_at:
                raise ExpectationError(f"expected {what} '{wanted}', and found '{first or 'nothing'}'")
            yield 0.5
            found = reading(sim)

    return check
