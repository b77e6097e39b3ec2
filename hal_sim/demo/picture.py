"""The table in a terminal. Lights and panels are drawn from the bytes that the simulated LEDs received."""

from collections import deque

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from drivers.font import characters_in
from firmware_app.games.bets import Spot
from firmware_app.games.game import Hand
from firmware_app.games.money import briefly
from firmware_app.table.view import View
from hal_sim.rig import Rig

SUIT_SIGNS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
MARKS = {"bet": "●", "closed": "■", "disturbed": "!", "win": "▲", "lose": "▼", "push": "="}  # for any eyes
LEGEND = "● bet seen   ■ bets closed   ▲ win   ▼ lose   = push"


def picture(rig: Rig, view: View, history: deque[str]) -> RenderableType:
    table_id = rig.table_file.setup.table.id
    return Panel(
        Group(
            _panels(rig), Text(), _cards(view), _felt(rig), Text(LEGEND, "dim"), Text(), *map(_line, history)
        ),
        title=Text(f"croupier · {table_id} · round {view.round}"),
        subtitle="simulated devices · Ctrl-C stops",
        border_style="green",
        width=80,
    )


def _line(text: str) -> Text:
    return Text(text, no_wrap=True, overflow="ellipsis")


def _panels(rig: Rig) -> Table:
    grid = Table.grid(padding=(0, 1))
    sizes = rig.table_file.setup.display.panels if rig.display else {}
    grid.add_row(
        *(
            Panel(
                Text(rig.panel(name).ljust(characters_in(modules)), "bold rgb(255,90,40) on black"),
                title=name,
                title_align="left",
                border_style="dim",
            )
            for name, modules in sizes.items()
        )
    )
    return grid


def _cards(view: View) -> Text:
    return Text("      ").join(map(_hand, view.hands))


def _hand(hand: Hand) -> Text:
    text = Text(f"{hand.name.capitalize()} ")
    for card in hand.cards:
        if card is None:
            text.append("▒▒▒▒", "blue on white")
        else:
            face = f"{card[0].replace('T', '10')}{SUIT_SIGNS[card[1]]}"
            text.append(f"{face:^4}", f"bold {'red' if card[1] in 'HD' else 'black'} on bright_white")
        text.append(" ")
    text.pad_right(max(0, 23 - len(text)))
    return text


def _felt(rig: Rig) -> Table:
    seats = range(1, rig.table_file.setup.table.seats + 1)
    felt = Table(box=box.SIMPLE_HEAD, expand=True, pad_edge=False, padding=(0, 0, 0, 1), show_edge=False)
    felt.add_column("", no_wrap=True, width=12)
    for seat in seats:
        felt.add_column(f"seat {seat}", ratio=1, no_wrap=True)
    for bet in dict.fromkeys(spot.bet for spot in rig.table_file.spots):
        felt.add_row(bet, *(_spot(rig, Spot(seat, bet)) for seat in seats))
    return felt


def _spot(rig: Rig, spot: Spot) -> Text:
    led, light = rig.led(spot), rig.light(spot)
    text = Text("·", "dim")
    if rig.strip and led is not None and light in MARKS:
        colour = rig.strip.colour(led)
        red, green, blue = (max(60, level * 255 // max(colour)) for level in colour)  # a screen is dimmer
        text = Text(MARKS[light], f"bold rgb({red},{green},{blue})")
    if spot in rig.stacks:
        text.append(f" {briefly(rig.tray.worth(rig.stacks[spot]))}")
    return text
