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
from firmware_app.games.roads import ROWS
from firmware_app.table.view import View
from hal_sim.rig import Rig

SUIT_SIGNS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
MARKS = {"bet": "●", "closed": "■", "disturbed": "!", "win": "▲", "lose": "▼", "push": "="}  # for any eyes
ROAD_COLUMNS = 24
LEGEND = "● bet seen   ■ bets closed   ▲ win   ▼ lose   = push"


def picture(rig: Rig, view: View, history: deque[str]) -> RenderableType:
    middle = Table.grid(expand=True)
    middle.add_column()
    middle.add_column(justify="right")
    middle.add_row(Group(Text(), *map(_hand, view.hands)), _road(rig))
    return Panel(
        Group(_panels(rig), middle, _felt(rig), Text(LEGEND, "dim"), *map(_line, history)),
        title=Text(f"croupier · {rig.table_file.setup.table.id} · round {view.round}"),
        subtitle="simulated devices · Ctrl-C stops",
        border_style="green",
        width=80,
    )


def _road(rig: Rig) -> Text:
    rows = rig.road()[:ROWS]
    dots = (Text(" ").join(_lit("●", colour) for colour in row[:ROAD_COLUMNS]) for row in rows)
    return Text("\n").join(dots)


def _lit(mark: str, colour: tuple[int, int, int]) -> Text:
    if not any(colour):
        return Text("·", "dim")
    red, green, blue = (max(60, level * 255 // max(colour)) for level in colour)  # a screen is dimmer
    return Text(mark, f"bold rgb({red},{green},{blue})")


def _line(text: str) -> Text:
    return Text(text, no_wrap=True, overflow="ellipsis")


def _panels(rig: Rig) -> Table:
    grid = Table.grid()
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


def _hand(hand: Hand) -> Text:
    text = Text(f"{hand.name.capitalize():8}")
    for card in hand.cards:
        if card is None:
            text.append("▒▒▒▒", "blue on white")
        else:
            face = f"{card[0].replace('T', '10')}{SUIT_SIGNS[card[1]]}"
            text.append(f"{face:^4}", f"bold {'red' if card[1] in 'HD' else 'black'} on bright_white")
        text.append(" ")
    text.append("\n")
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
        text = _lit(MARKS[light], rig.strip.colour(led))
    if spot in rig.stacks:
        text.append(f" {briefly(rig.tray.worth(rig.stacks[spot]))}")
    return text
