"""Acting a script out."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from firmware_app.floor import require_psycopg
from firmware_app.station.view import Task
from hal_sim import cabinet_acts
from hal_sim.script.expect import ExpectationError
from hal_sim.script.parse import Script, step_of
from hal_sim.script.simulated_link import SimulatedLink
from hal_sim.script.simulation import Simulation
from hal_sim.simulated_floor import ADDRESS, SimulatedFloor

BEGIN_A_ROUND = (
    "bet",
    "quick",
    "close",
    "cards",
    "draw",
    "misread",
    "key-card",
    "key-amount",
    "wire",
    "shuffle",
    "dice",
    "ball",
)
DEAL_NO_CARD = (
    "wait",
    "wait-until",
    "expect",
    "power-cut",
    "door",
    "disk",
    "console",
    "pay",
    "take",
    "settle",
    "tray",
    "key-switch",
)
PUT_A_CARD_RIGHT = ("no-card", "correct-card")  # so the dealer does not first say that the cards are right


def play(script: Script, sim: Simulation) -> None:
    """Raises ExpectationError at the first `expect` that fails."""
    sim.given = script.given
    with on_its_floor(sim), opened(sim):
        left_unpaid = sim.view.round if sim.view.task is Task.PAY else None
        for (line, step), sim.upcoming in zip(script.steps, _upcoming(script), strict=True):
            if sim.view.round == left_unpaid and line.verb in BEGIN_A_ROUND:
                sim.perform(sim.dealer.next_round())
            try:
                table_file = sim.rig.table_file  # `console restart` may have changed it
                sim.perform((step if table_file is script.table_file else step_of(line, table_file))(sim))
            except ExpectationError as error:
                sim.reporter.finish(sim.view)
                raise ExpectationError(f"{line.where}: {error}") from error
            if not (sim.dealer.uses_screen and sim.upcoming in PUT_A_CARD_RIGHT):
                sim.perform(sim.dealer.check_cards_if_asked())
            sim.catch_floor_up()
        if script.steps and script.steps[-1][0].verb == "auto-play":
            sim.perform(cabinet_acts.watch_auto_play(sim.dealer))
        if sim.dealer.power_is_off:
            sim.perform(sim.dealer.power_back())
        sim.perform(cabinet_acts.finish_game(sim.dealer) if sim.rig.table_file.is_cabinet else sim.dealer.finish_hand())
        sim.catch_floor_up()
        sim.reporter.finish(sim.view)


def on_its_floor(sim: Simulation) -> AbstractContextManager[None]:
    url = sim.rig.table_file.setup.floor.url
    if url is None:
        return nullcontext()
    if url == ADDRESS:
        sim.simulated_floor = SimulatedFloor()
        sim.floor = SimulatedLink(sim, sim.simulated_floor).catch_up
        return nullcontext()
    require_psycopg()
    from hal_sim.script.floor import linked

    return linked(sim, url)


def _upcoming(script: Script) -> list[str]:
    """For each step, the name of the next that tells what the dealer is about, or "" at the end."""
    upcoming = [""]
    for line, _ in reversed(script.steps):
        upcoming.append(upcoming[-1] if line.verb in DEAL_NO_CARD else line.verb)
    return upcoming[-2::-1]


@contextmanager
def opened(sim: Simulation) -> Iterator[Simulation]:
    """Start the controller, with the chips and cards lying as its state folder last knew them."""
    try:
        sim.switch_on()
        if sim.given:
            sim.note_table_file()
        sim.dealer.take_over()
        sim.report_the_round_so_far()
        sim.perform(sim.dealer.all_sensors_read())
        if sim.rig.table_file.is_cabinet:
            sim.perform(cabinet_acts.devices_polled(sim.dealer))
        sim.catch_floor_up()
        sim.perform(sim.dealer.check_cards_if_asked())
        yield sim
    finally:
        sim.switch_off()
