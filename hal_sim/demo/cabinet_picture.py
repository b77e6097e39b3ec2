"""A slot cabinet's reels and buttons in a terminal."""

import time

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from firmware_app.board.cabinet_state import cabinet_state
from firmware_app.cabinet.view import CabinetView
from firmware_app.errors import printable
from firmware_app.games.bets import ANY_SEAT, Spot
from firmware_app.games.slot import BUTTONS
from hal_sim.rig import Rig

SYMBOLS_A_SECOND = 10
WINS_ON_SHOW = 3
LAMPS = {"bet": "bold black on bright_white", "due": "bold black on cyan"}


def reels(view: CabinetView) -> RenderableType:
    """What the board shows. A free spin's last stop stays on show, since it has wins to read."""
    state = cabinet_state(view)
    window, winning = state["window"], {tuple(cell) for win in state["wins"] for cell in win["cells"]}
    turning = state["spinning"] and not state["stops"] and not state["lock_ups"]
    if turning:
        top = -int(time.monotonic() * SYMBOLS_A_SECOND)
        window = [[strip[(top + row) % len(strip)] for row in range(len(window[0]))] for strip in state["strips"]]
    glass = Table(box=box.ROUNDED, show_header=False, expand=True, border_style="yellow")
    glass.title = Text(printable(state["title"]), "bold yellow")
    for _ in window:
        glass.add_column(justify="center", ratio=1, no_wrap=True)
    for row, symbols in enumerate(zip(*window, strict=True)):
        glass.add_row(
            *(
                Text(f"▲ {name.upper()} ▲", "bold green") if (reel, row) in winning else Text(name, "dim" * turning)
                for reel, name in enumerate(map(printable, symbols))
            )
        )
    wins = [
        ("line {line}" if win["line"] else "anywhere").format(**win) + ": {count} {symbol}, {amount}".format(**win)
        for win in state["wins"]
    ]
    told = "; ".join(wins[:WINS_ON_SHOW] + [f"{len(wins) - WINS_ON_SHOW} more"] * (len(wins) > WINS_ON_SHOW))
    return Group(glass, Text(printable(told), "green", no_wrap=True, overflow="ellipsis", justify="center"))


def buttons(rig: Rig) -> Text:
    """A lamp that is lit puts its button in capitals."""
    lamps = {button.replace("-", " "): LAMPS.get(rig.light(Spot(ANY_SEAT, button)) or "") for button in BUTTONS}
    keys = (Text(f" {name.upper()} ", lit) if lit else Text(f" {name} ", "dim") for name, lit in lamps.items())
    return Text(" ", justify="center").join(keys)
