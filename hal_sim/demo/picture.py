"""A table or cabinet in a terminal. Lights and panels are drawn from the bytes that the simulated LEDs received."""

import time
from collections import deque
from itertools import zip_longest

from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from drivers.font import characters_in
from firmware_app.board.cabinet_state import cabinet_state
from firmware_app.cabinet.view import CabinetView
from firmware_app.errors import printable
from firmware_app.games.bets import ANY_SEAT, Spot
from firmware_app.games.game import Hand
from firmware_app.games.roads import ROWS
from firmware_app.games.roulette.layout import RED
from firmware_app.games.slot import BUTTONS, SPIN
from firmware_app.region.notation import terminal_notation
from firmware_app.station.view import View
from firmware_app.table.view import TableView
from hal_sim.rig import Rig

SUIT_SIGNS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
# Each light has a shape as well as a colour, for people who cannot tell the colours apart.
MARKS = {"bet": "●", "closed": "■", "due": "►", "disturbed": "!", "win": "▲", "lose": "▼", "push": "="}
ROAD_COLUMNS = 24
LEGEND = "● bet seen   ■ bets closed   ► in turn   ▲ win   ▼ lose   = push"
SYMBOLS_A_SECOND = 10
WINS_ON_SHOW = 3
LAMPS = {"bet": "bold black on bright_white", "due": "bold black on cyan"}


def picture(rig: Rig, view: View, history: deque[str]) -> RenderableType:
    play = _cabinet(rig, view) if isinstance(view, CabinetView) else _table(rig, view)
    return Panel(
        Group(_panels(rig), play, *map(_line, history)),
        title=Text(f"croupier · {rig.table_file.setup.table.id} · round {view.round}"),
        subtitle="simulated devices · Ctrl-C stops",
        border_style="green",
        width=80,
    )


def _cabinet(rig: Rig, view: CabinetView) -> RenderableType:
    top_light = Text.assemble("top light ", _light(rig, SPIN), ("    ■ in play  ▲ win  ▼ lose  = even  ! fault", "dim"))
    return Group(_reels(view), _buttons(rig), Text(), top_light)


def _table(rig: Rig, view: View) -> RenderableType:
    assert isinstance(view, TableView)
    middle = Table.grid(expand=True)
    middle.add_column()
    middle.add_column(justify="right")
    hands = [_hand(hand) for hand in view.hands if hand.cards or not rig.wheel]
    if rig.table_file.game.deals_to_seats:
        for left, right in zip_longest(hands[::2], hands[1::2], fillvalue=Text()):
            middle.add_row(left, right)
        middle.columns[1].justify = "left"
    else:
        middle.add_row(Group(*(line for hand in hands for line in (Text(), hand))), _road(rig))
    felt = _layout(rig, view) if rig.table_file.game.colours else _felt(rig, view)
    return Group(middle, felt, Text(LEGEND, "dim"))


def _layout(rig: Rig, view: TableView) -> RenderableType:
    """The numbers' own lights, and then each other position that holds chips."""
    rows = []
    for numbers in (range(3, 37, 3), range(2, 37, 3), range(1, 37, 3)):
        cells = [(0 if numbers[0] == 2 else None), *numbers]
        rows.append(Text(" ").join(Text(" " * 4) if n is None else _number(rig, n) for n in cells))
    staked = dict.fromkeys([*rig.stacks, *view.keyed])
    bets = [_spot(rig, view, spot) + Text(f" {rig.colour_of(spot)} {spot.bet}") for spot in staked]
    return Group(*rows, Text(), Columns(bets, padding=(0, 2)))


def _number(rig: Rig, number: int) -> Text:
    ground = "dark_red" if number in RED else "grey11"
    if number == 0:
        ground = "dark_green"
    return Text(f"{number:>2} ", f"bright_white on {ground}") + _light(rig, Spot(ANY_SEAT, f"straight:{number}"))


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


def _panels(rig: Rig) -> Columns:
    sizes = rig.table_file.setup.display.panels if rig.display else {}
    panels = (
        Panel(
            Text(rig.panel(name).ljust(characters_in(modules)), "bold rgb(255,90,40) on black"),
            title=name,
            title_align="left",
            border_style="dim",
            padding=0,
        )
        for name, modules in sizes.items()
    )
    return Columns(panels, padding=0)


def _hand(hand: Hand) -> Text:
    text = Text(f"{hand.name.capitalize():8}")
    for card in hand.cards:
        if card is None:
            text.append("▒▒▒▒", "blue on white")
        else:
            face = f"{card[0].replace('T', '10')}{SUIT_SIGNS[card[1]]}"
            text.append(f"{face:^4}", f"bold {'red' if card[1] in 'HD' else 'black'} on bright_white")
        text.append(" ")
    return text


def _felt(rig: Rig, view: TableView) -> Table:
    seats = rig.table_file.seats
    felt = Table(box=box.SIMPLE_HEAD, expand=True, pad_edge=False, padding=(0, 0, 0, 1), show_edge=False)
    felt.add_column("", no_wrap=True, width=12)
    for seat in seats:
        felt.add_column(f"seat {seat}", ratio=1, overflow="fold")
    for bet in dict.fromkeys(spot.bet for spot in rig.table_file.spots):
        felt.add_row(bet, *(_spot(rig, view, Spot(seat, bet)) for seat in seats))
    return felt


def _light(rig: Rig, spot: Spot) -> Text:
    led, light = rig.led(spot), rig.light(spot)
    if rig.strip and led is not None and light in MARKS:
        return _lit(MARKS[light], rig.strip.colour(led))
    return Text("·", "dim")


def _spot(rig: Rig, view: TableView, spot: Spot) -> Text:
    """A keyed stake that has no light is marked as the touch screen has it."""
    money = terminal_notation(rig.table_file.region).unsigned
    mark = _light(rig, spot)
    if spot in view.keyed and rig.led(spot) is None:
        mark = Text(MARKS.get(view.spots.get(spot, ""), "·"), "bold")
    cents = rig.chips.worth(rig.stacks[spot]) if spot in rig.stacks else view.keyed.get(spot)
    return Text.assemble(mark, "" if cents is None else f" {money.brief(cents)}")


def _reels(view: CabinetView) -> RenderableType:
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
                Text(f"▲ {name.upper()} ▲", "bold green")
                if (reel, row) in winning
                else Text(name, "dim" if turning else "")
                for reel, name in enumerate(map(printable, symbols))
            )
        )
    money, on_show = terminal_notation(view.rules.region), view.reels.wins if view.reels and state["wins"] else ()
    wins = []
    for win in sorted(on_show, key=lambda win: -win.cents):
        where = f"line {win.line}" if win.line else "anywhere"
        wins.append(f"{where}: {win.count} {win.symbol}, {money.brief(win.cents)}")
    if len(wins) > WINS_ON_SHOW:
        wins[WINS_ON_SHOW:] = [f"{len(wins) - WINS_ON_SHOW} more"]
    return Group(glass, Text(printable("; ".join(wins)), "green", no_wrap=True, overflow="ellipsis", justify="center"))


def _buttons(rig: Rig) -> Text:
    """A lamp that is lit puts its button in capitals."""
    lamps = {button.replace("-", " "): LAMPS.get(rig.light(Spot(ANY_SEAT, button)) or "") for button in BUTTONS}
    keys = (Text(f" {name.upper()} ", lit) if lit else Text(f" {name} ", "dim") for name, lit in lamps.items())
    return Text(" ", justify="center").join(keys)
