"""The two machines that a table file has unless it gives its own."""

from firmware_app.games.slot.design import Design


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
