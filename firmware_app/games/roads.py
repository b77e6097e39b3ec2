"""The five roads of a shoe.

A hand's mark is `r` (Banker or Dragon), `b` (Player or Tiger) or `g` (a tie), and then `R` and `B` for each
side that holds a pair.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Annotated, Literal, NamedTuple

from firmware_app.games.settings import Section, doc

ROWS = 6
RED, BLUE, TIE = "r", "b", "g"


class RoadSettings(Section, frozen=True):
    """The roads."""

    leading_ties: Annotated[
        Literal["attach", "own-column"],
        doc("Ties before the shoe's first win go on that win's cell, or together in a column of their own."),
    ] = "attach"


class Cell(NamedTuple):
    colour: str
    ties: int = 0  # the big road counts them on the cell of the win before
    pairs: str = ""  # the bead plate dots them


Grid = dict[tuple[int, int], Cell]  # by column and row


class Roads(NamedTuple):
    bead_plate: Grid
    big: Grid
    big_eye: Grid
    small: Grid
    cockroach: Grid
    ask_red: str  # what a next win would add to the last three, with `.` for nothing
    ask_blue: str


@lru_cache(maxsize=8)
def draw_roads(marks: tuple[str, ...], settings: RoadSettings) -> Roads:
    wins = _big_road_cells(marks, settings)
    colours = [cell.colour for cell in wins]
    big_eye, small, cockroach = (_lay_out(map(Cell, _derive(colours, back))) for back in (1, 2, 3))
    return Roads(bead_plate(marks), _lay_out(wins), big_eye, small, cockroach, _ask(colours, RED), _ask(colours, BLUE))


def bead_plate(marks: Iterable[str]) -> Grid:
    return {divmod(number, ROWS): Cell(mark[0], pairs=mark[1:]) for number, mark in enumerate(marks)}


def big_road(marks: Iterable[str], settings: RoadSettings) -> Grid:
    return _lay_out(_big_road_cells(marks, settings))


def width(grid: Grid) -> int:
    return max((column + 1 for column, _ in grid), default=0)


def as_rows(grid: Grid) -> list[str]:
    columns, empty = range(width(grid)), Cell(".")
    return ["".join(grid.get((column, row), empty).colour for column in columns) for row in range(ROWS)]


def _big_road_cells(marks: Iterable[str], settings: RoadSettings) -> list[Cell]:
    cells: list[Cell] = []
    leading_ties = 0
    for mark in marks:
        if mark[0] != TIE:
            cells.append(Cell(mark[0], leading_ties))
            leading_ties = 0
        elif cells:
            cells[-1] = cells[-1]._replace(ties=cells[-1].ties + 1)
        elif settings.leading_ties == "own-column":
            cells.append(Cell(TIE, ties=1))
        else:
            leading_ties += 1
    return cells


def _lay_out(cells: Iterable[Cell]) -> Grid:
    grid: Grid = {}
    start = -1
    for _, streak in groupby(cells, key=lambda cell: cell.colour):
        start += 1
        while (start, 0) in grid:
            start += 1
        column, row, turned = start, -1, False
        for cell in streak:
            turned = turned or row == ROWS - 1 or (column, row + 1) in grid
            column, row = (column + 1, row) if turned else (column, row + 1)
            grid[column, row] = cell
    return grid


def _derive(colours: Sequence[str], back: int) -> list[str]:
    """A derived road goes by the lengths of streaks, and not by where they were drawn."""
    lengths = [len(list(streak)) for _, streak in groupby(colours)]
    marks = []
    for streak, length in enumerate(lengths):
        if streak - 1 - back >= 0:
            marks.append(RED if lengths[streak - 1] == lengths[streak - 1 - back] else BLUE)
        if streak - back >= 0:
            marks += [BLUE if lengths[streak - back] == before else RED for before in range(1, length)]
    return marks


def _ask(colours: list[str], next_win: str) -> str:
    added = (_derive([*colours, next_win], back)[len(_derive(colours, back)) :] for back in (1, 2, 3))
    return "".join(marks[0] if marks else "." for marks in added)
