"""The two ways of watching a demo: a live picture, or plain lines."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from rich.console import Console
from rich.live import Live

from firmware_app.records.outcomes import Outcome
from firmware_app.reports.describe import describe
from firmware_app.station.view import View
from hal_sim.demo.picture import picture
from hal_sim.rig import Rig

HISTORY_LINES = 2


class Screen(Protocol):
    def tell(self, outcome: Outcome) -> None: ...

    def refresh(self, view: View) -> None: ...


class PlainLines:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._printed = {"prompt": "", "lights": ""}

    def tell(self, outcome: Outcome) -> None:
        for line in describe(outcome):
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

    def tell(self, outcome: Outcome) -> None:
        self._history.extend(list(describe(outcome))[:1])

    def refresh(self, view: View) -> None:
        self._live.update(picture(self._rig, view, self._history), refresh=True)


@contextmanager
def open_screen(rig: Rig) -> Iterator[Screen]:
    console = Console()
    if console.file.isatty() and not console.is_dumb_terminal:
        with Live(console=console, auto_refresh=False) as live:
            yield LivePicture(rig, live)
    else:
        yield PlainLines(rig)
