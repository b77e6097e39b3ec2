"""Baccarat's sections of the table file."""

from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, field

from firmware_app.games.baccarat.facts import Pair
from firmware_app.games.roads import RoadSettings
from firmware_app.games.settings import LONG, Amount, Odds, Percent, Section, decimal_range, doc, for_bets
from firmware_app.games.side_bets import ROWS, SIDE_BETS, PayRow, SideBet

Total = Annotated[int, Meta(ge=0, le=9)]
Winner = Literal["player", "banker", "tie"]
HandSize = Annotated[int, Meta(ge=2, le=3)]
CoupSize = Annotated[int, Meta(ge=4, le=6)]


class Pays(Section, frozen=True):
    """What each bet pays, to 1. The stake comes back as well."""

    player: Annotated[Odds, doc("Player wins. A tie returns the stake.")] = Decimal(1)
    banker: Annotated[Odds, doc("Banker wins. A tie returns the stake.")] = Decimal("0.95")
    banker_six: Annotated[Odds | None, doc("Super 6: what Banker pays instead when it wins with 6.")] = None
    banker_seven_pushes: Annotated[bool, doc("The Banker bet is returned when Banker wins with a three-card 7.")] = (
        False
    )
    tie: Annotated[Odds, doc("The hands tie.")] = Decimal(8)
    player_pair: Annotated[Odds, doc("Player's first two cards share a rank.")] = Decimal(11)
    banker_pair: Annotated[Odds, doc("Banker's first two cards share a rank.")] = Decimal(11)
    either_pair: Annotated[Odds | None, doc("A pair in either hand. Set this, and add either-pair to table.bets.")] = (
        None
    )
    lucky6_two_cards: Annotated[Odds, doc("lucky6: Banker wins with a 6 of two cards."), for_bets("lucky6")] = Decimal(
        12
    )
    lucky6_three_cards: Annotated[Odds, doc("lucky6: Banker wins with a 6 of three cards."), for_bets("lucky6")] = (
        Decimal(20)
    )


class BaccaratRow(PayRow, frozen=True):
    """Each condition is a field of `CoupFacts`."""

    winner: Winner | tuple[Winner, ...] | None = None
    player_total: Total | tuple[Total, ...] | None = None
    banker_total: Total | tuple[Total, ...] | None = None
    margin: Total | tuple[Total, ...] | None = None
    player_cards: HandSize | tuple[HandSize, ...] | None = None
    banker_cards: HandSize | tuple[HandSize, ...] | None = None
    cards: CoupSize | tuple[CoupSize, ...] | None = None
    natural: bool | tuple[bool, ...] | None = None
    player_pair: Pair | tuple[Pair, ...] | None = None
    banker_pair: Pair | tuple[Pair, ...] | None = None
    twin_pairs: bool | tuple[bool, ...] | None = None


class BaccaratSideBet(SideBet, frozen=True, kw_only=True):
    """A side bet. The first row whose conditions all hold decides, and with no such row the bet loses."""

    pays: Annotated[tuple[BaccaratRow, ...], ROWS]


class Dealing(Section, frozen=True):
    """How the cards are dealt."""

    face_down: Annotated[bool, doc("Squeeze: players turn the cards, and the dealer keys each hand open.")] = False


class InsuranceRow(Section, frozen=True):
    side: Literal["player", "banker", "either"]
    cards: Literal["2/0", "2/2", "3/2"]
    total: Total
    pays: Odds
    against: Annotated[tuple[Total, ...], Meta(min_length=2, max_length=2)] = (0, 9)
    third: Total | None = None
    on_tie: bool | None = None


_ROWS = (
    InsuranceRow("either", "2/0", 7, Decimal(2)),
    InsuranceRow("either", "2/0", 8, Decimal(7)),
    InsuranceRow("either", "2/0", 9, Decimal(9), on_tie=True),
    InsuranceRow("player", "2/2", 5, Decimal(2), (4, 4)),
    InsuranceRow("player", "2/2", 6, Decimal(3), (0, 5)),
    InsuranceRow("player", "2/2", 7, Decimal(4), (0, 5)),
    InsuranceRow("banker", "2/2", 4, Decimal("1.5"), (0, 3)),
    InsuranceRow("banker", "2/2", 5, Decimal(2), (0, 4)),
    InsuranceRow("banker", "2/2", 6, Decimal(3), (0, 5)),
    InsuranceRow("banker", "2/2", 7, Decimal(4), (0, 5)),
    InsuranceRow("player", "3/2", 4, Decimal("1.5"), (0, 3)),
    InsuranceRow("player", "3/2", 5, Decimal(2), (0, 4)),
    InsuranceRow("player", "3/2", 6, Decimal(3), (0, 5)),
    InsuranceRow("player", "3/2", 6, Decimal(2), (6, 6), third=6),
    InsuranceRow("player", "3/2", 7, Decimal(4), (0, 6)),
    InsuranceRow("player", "3/2", 8, Decimal(8), (0, 6)),
    InsuranceRow("player", "3/2", 9, Decimal(10), (0, 6), on_tie=True),
    InsuranceRow("banker", "3/2", 4, Decimal("1.5"), (0, 3)),
    InsuranceRow("banker", "3/2", 5, Decimal(2), (0, 4)),
    InsuranceRow("banker", "3/2", 6, Decimal(3), (0, 5)),
    InsuranceRow("banker", "3/2", 7, Decimal(4), (0, 5)),
    InsuranceRow("banker", "3/2", 8, Decimal(8), (0, 5)),
    InsuranceRow("banker", "3/2", 9, Decimal(10), (0, 5), on_tie=True),
)


class Insurance(Section, frozen=True):
    """The bets player-insurance and banker-insurance, which win when the insured side loses. `offers` has the odds."""

    on_tie: Annotated[Literal["push", "lose"], doc("What a tie does to the stake.")] = "push"
    cap: Annotated[
        Decimal,
        decimal_range("0.01", "1000", places=2),
        doc("All of a seat's insurance on one side in one hand may win this many times its bet on that side."),
    ] = Decimal(1)
    offers: Annotated[
        tuple[InsuranceRow, ...],
        LONG,
        doc(
            "The first row that fits is offered. `cards` is how many are open in the insured hand and in the "
            "other. `against` is the other's lowest and highest total, and `third` the value of the insured "
            "hand's third card. A row with `on_tie` wins on a tie, and loses otherwise."
        ),
    ] = _ROWS


class Power9(Section, frozen=True):
    """The jackpot bet power9. A Royal 9 is a nine and a face as a hand's first two cards."""

    stake: Annotated[Amount, doc("The one stake that it takes.")] = Decimal(5)
    printed: Annotated[tuple[str, ...], doc("The two cards that are printed at each seat.")] = (
        "QH 9C", "QD 9S", "QH 9S", "QC 9D", "QS 9H", "QS 9D",
    )  # fmt: skip
    star_seed: Annotated[Amount, doc("The meter for both hands matching the seat's cards.")] = Decimal(100_000)
    banker_seed: Annotated[Amount, doc("The meter for Banker's hand matching them.")] = Decimal(500)
    player_seed: Annotated[Amount, doc("The meter for Player's hand matching them.")] = Decimal(500)
    star_percent: Annotated[Percent, doc("What each meter takes of every stake.")] = Decimal(5)
    banker_percent: Percent = Decimal(5)
    player_percent: Percent = Decimal(5)
    other_seat: Annotated[
        Literal["both", "either"],
        doc("The hands that must match another seat's cards. With either, the bet favours the player."),
    ] = "both"
    other_seat_prize: Amount = Decimal(5000)
    both_suited: Annotated[Amount, doc("Both hands are suited Royal 9s.")] = Decimal(1500)
    both_royal: Annotated[Amount, doc("Both hands are Royal 9s.")] = Decimal(200)
    one_suited: Annotated[Amount, doc("One hand is a suited Royal 9.")] = Decimal(50)
    one_royal: Annotated[Amount, doc("One hand is a Royal 9.")] = Decimal(25)


class BaccaratSettings(Section, frozen=True):
    dealing: Dealing = Dealing()
    pays: Pays = Pays()
    side_bets: Annotated[dict[str, BaccaratSideBet], SIDE_BETS] = field(default_factory=dict)
    insurance: Annotated[Insurance, for_bets("player-insurance", "banker-insurance")] = Insurance()
    power9: Annotated[Power9, for_bets("power9")] = Power9()
    roads: RoadSettings = RoadSettings()
