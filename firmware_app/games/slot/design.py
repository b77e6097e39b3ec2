"""A machine as a table file writes it."""

from typing import Annotated

from msgspec import Meta

from firmware_app.games.settings import Section, doc

Name = Annotated[str, Meta(max_length=24)]
Pays = tuple[Annotated[int, Meta(ge=0, le=100_000)], ...]


class Design(Section, frozen=True, kw_only=True):
    """One machine. A list of pays or of free spins gives what 1, 2, 3 and so on of a symbol win."""

    title: Annotated[Name, doc("Its name on the board.")]
    rows: Annotated[int, Meta(ge=1, le=4), doc("How many symbols of each reel are on show.")] = 3
    strips: Annotated[
        tuple[tuple[Name, ...], ...], doc("Four or five reels from the left, each with its symbols from the top down.")
    ]
    lines: Annotated[
        tuple[tuple[Annotated[int, Meta(ge=1, le=4)], ...], ...],
        doc("Each line's row on every reel, with 1 at the top. A player who takes three lines has the first three."),
    ]
    pays: Annotated[dict[str, Pays], doc("In line bets, for a run along a line from the left reel.")]
    wild: Annotated[Name | None, doc("The symbol that stands for any other but the scatter.")] = None
    scatter: Annotated[Name | None, doc("The symbol that counts anywhere in the window.")] = None
    scatter_pays: Annotated[Pays | None, doc("In total bets.")] = None
    free_spins: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=100)], ...] | None, doc("The free spins that scatters award.")
    ] = None
    multiplier: Annotated[int, Meta(ge=1, le=10), doc("Every win of a free spin is multiplied by this.")] = 1
    retrigger: Annotated[bool, doc("Whether a free spin can award more free spins.")] = False
