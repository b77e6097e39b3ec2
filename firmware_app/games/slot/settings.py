"""The slot's sections of a table file, and the two machines that it has unless it gives its own."""

from decimal import Decimal
from typing import Annotated

from msgspec import Meta, field

from firmware_app.games.settings import Amount, Percent, Section, doc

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
    wild_except: Annotated[tuple[Name, ...], doc("Further symbols that the wild does not stand for.")] = ()
    scatter: Annotated[Name | None, doc("The symbol that counts anywhere in the window.")] = None
    scatter_pays: Annotated[Pays | None, doc("In total bets.")] = None
    free_spins: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=100)], ...] | None, doc("The free spins that scatters award.")
    ] = None
    multiplier: Annotated[int, Meta(ge=1, le=10), doc("Every win of a free spin is multiplied by this.")] = 1
    retrigger: Annotated[bool, doc("Whether a free spin can award more free spins.")] = False


def _strips(*reels: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(reel.split()) for reel in reels)


CROWN_ORCHARD = Design(
    title="Crown Orchard",
    strips=_strips(
        "cherry horseshoe plum crown cherry scatter bell plum wild lemon bell cherry crown diamond lemon plum "
        "cherry lemon plum cherry plum cherry lemon horseshoe bell horseshoe lemon diamond bell lemon",
        "wild lemon bell cherry lemon diamond plum cherry bell plum horseshoe wild lemon cherry bell plum crown "
        "lemon bell diamond horseshoe cherry horseshoe plum lemon scatter crown lemon plum cherry",
        "lemon bell plum crown cherry bell lemon bell cherry lemon cherry diamond plum wild horseshoe plum "
        "scatter crown cherry wild horseshoe lemon cherry bell horseshoe plum lemon diamond plum scatter",
        "bell lemon horseshoe diamond lemon horseshoe bell plum cherry lemon plum horseshoe bell lemon cherry "
        "lemon wild cherry crown plum wild bell plum lemon cherry scatter plum diamond cherry crown",
        "wild lemon cherry bell plum lemon bell plum horseshoe plum diamond plum lemon crown horseshoe scatter "
        "lemon diamond cherry horseshoe cherry plum bell cherry crown lemon cherry lemon bell crown",
    ),
    lines=(
        (2, 2, 2, 2, 2),
        (1, 1, 1, 1, 1),
        (3, 3, 3, 3, 3),
        (1, 2, 3, 2, 1),
        (3, 2, 1, 2, 3),
        (1, 1, 2, 3, 3),
        (3, 3, 2, 1, 1),
        (2, 1, 2, 3, 2),
        (2, 3, 2, 1, 2),
    ),
    pays={
        "wild": (0, 10, 100, 400, 1000),
        "crown": (0, 2, 30, 120, 500),
        "diamond": (0, 0, 25, 100, 300),
        "horseshoe": (0, 0, 15, 50, 150),
        "bell": (0, 0, 10, 30, 100),
        "plum": (0, 0, 6, 20, 75),
        "lemon": (0, 0, 5, 15, 40),
        "cherry": (0, 0, 4, 12, 40),
    },
    wild="wild",
    scatter="scatter",
    scatter_pays=(0, 0, 2, 10, 50),
    free_spins=(0, 0, 8, 12, 20),
    multiplier=2,
    retrigger=True,
)

EVENING_STAR = Design(
    title="Evening Star",
    strips=_strips(
        "cherry star lemon bar cherry bell seven bell bar plum cherry lemon cherry seven plum cherry bar lemon "
        "plum lemon bell lemon cherry plum",
        "lemon plum bar seven plum lemon plum cherry bell lemon cherry lemon cherry star cherry seven bar bell "
        "star bell lemon cherry bar plum",
        "star lemon bell seven bell star plum lemon cherry seven cherry plum lemon cherry bar cherry bar lemon "
        "bell lemon plum bar cherry plum",
        "cherry bar bell seven bell plum cherry lemon plum cherry lemon cherry bar lemon plum lemon seven cherry "
        "lemon bar plum star bell lemon",
    ),
    lines=((2, 2, 2, 2), (1, 1, 1, 1), (3, 3, 3, 3), (1, 2, 2, 3), (3, 2, 2, 1)),
    pays={
        "star": (0, 0, 100, 500),
        "seven": (0, 0, 30, 150),
        "bar": (0, 0, 15, 60),
        "bell": (0, 0, 12, 40),
        "plum": (0, 0, 6, 20),
        "lemon": (0, 0, 4, 15),
        "cherry": (0, 1, 4, 15),
    },
    wild="star",
)

SHIPPED = {"crown-orchard": CROWN_ORCHARD, "evening-star": EVENING_STAR}


class Offering(Section, frozen=True):
    """What the player may choose from."""

    games: Annotated[
        tuple[str, ...], doc("The machines on offer, of those under [machines]. The cabinet starts on the first.")
    ] = tuple(SHIPPED)
    line_bets: Annotated[tuple[Amount, ...], doc("What may be bet on a line.")] = (Decimal(1), Decimal(2), Decimal(5))
    least_return: Annotated[Percent, doc("`croupier check` fails a machine that returns a lower percentage.")] = (
        Decimal(90)
    )
    most_return: Annotated[Percent, doc("It fails one that returns a higher percentage, too.")] = Decimal(97)


class SlotSettings(Section, frozen=True):
    slot: Offering = Offering()
    machines: dict[str, Design] = field(default_factory=SHIPPED.copy)
