"""Acting a script out."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from firmware_app.floor import require_psycopg
from firmware_app.station.view import Task
from hal_sim import cabinet_acts
from hal_sim.script.expect import ExpectationError
from hal_sim.script.parse import Script
from hal_sim.script.stage import Stage

BEGIN_A_ROUND = ("bet", "close", "cards", "misread", "key-card", "key-amount", "wire", "shuffle", "dice", "ball")
NOBODY_ACTS = ("wait", "expect", "power-cut", "door", "disk")


def play(script: Script, stage: Stage) -> None:
    """Raises ExpectationError at the first `expect` that fails."""
    with on_its_floor(stage), opened(stage):
        left_unpaid = stage.view.round if stage.view.task is Task.PAY else None
        for (line, step), stage.upcoming in zip(script.steps, _upcoming(script), strict=True):
            if stage.view.round == left_unpaid and line.verb in BEGIN_A_ROUND:
                stage.perform(stage.dealer.next_round())
            try:
                stage.perform(step(stage))
            except ExpectationError as error:
                stage.reporter.finish(stage.view)
                raise ExpectationError(f"{line.where}: {error}") from error
            stage.perform(stage.dealer.check_cards_if_asked())
            stage.catch_floor_up()
        if script.steps and script.steps[-1][0].verb == "auto-play":
            stage.perform(cabinet_acts.watch_auto_play(stage.dealer))
        if stage.dealer.power_is_off:
            stage.perform(stage.dealer.power_back())
        stage.perform(
            cabinet_acts.finish_game(stage.dealer) if stage.rig.table_file.is_cabinet else stage.dealer.finish_hand()
        )
        stage.catch_floor_up()
        stage.reporter.finish(stage.view)


def on_its_floor(stage: Stage) -> AbstractContextManager[None]:
    url = stage.rig.table_file.setup.floor.url
    if url is None:
        return nullcontext()
    require_psycopg()
    from hal_sim.script.floor import linked

    return linked(stage, url)


def _upcoming(script: Script) -> list[str]:
    """For each step, the name of the next in which somebody does something, or "" at the end."""
    upcoming = [""]
    for line, _ in reversed(script.steps):
        upcoming.append(upcoming[-1] if line.verb in NOBODY_ACTS else line.verb)
    return upcoming[-2::-1]


@contextmanager
def opened(stage: Stage) -> Iterator[Stage]:
    """Start the controller, with the chips and cards lying as its state folder last knew them."""
    try:
        stage.switch_on()
        stage.dealer.take_over()
        stage.report_the_round_so_far()
        stage.perform(stage.dealer.all_sensors_read())
        if stage.rig.table_file.is_cabinet:
            stage.perform(cabinet_acts.devices_polled(stage.dealer))
        stage.catch_floor_up()
        stage.perform(stage.dealer.check_cards_if_asked())
        yield stage
    finally:
        stage.switch_off()
