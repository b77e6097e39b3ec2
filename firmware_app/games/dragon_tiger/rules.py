"""Dragon Tiger's settings, and what each bet wins or loses."""

from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Literal

from firmware_app.games.bets import LOSE, Bet
from firmware_app.games.cards import Card, rank, strength
from firmware_app.games.roads import RoadSettings
from firmware_app.games.settings import Odds, Percent, Section, doc

BETS = {
    "dragon": Bet("main", "DRAGON"),
    "tiger": Bet("main", "TIGER"),
    "tie": Bet("side", "TIE"),
    "pair": Bet("side", "PAIR"),
}


class Pays(Section, frozen=True):
    """What each bet pays, to 1. The stake comes back as well."""

    main: Annotated[Odds, doc("Dragon or Tiger wins.")] = Decimal(1)
    main_loses_on_tie: Annotated[Percent, doc("The percent of such a stake that a tie takes.")] = Decimal(50)
    tie: Annotated[Odds, doc("The tie bet wins.")] = Decimal(40)
    tie_needs: Annotated[
        Literal["rank-and-suit", "rank"], doc("What the cards must share for that. On rank, 40 favours the player.")
    ] = "rank-and-suit"
    pair: Annotated[Odds, doc("The cards share a rank.")] = Decimal(11)
    pair_includes_identical: Annotated[bool, doc("Two identical cards are a pair as well as a tie.")] = True


class DragonTigerSettings(Section, frozen=True):
    pays: Pays = Pays()
    roads: RoadSettings = RoadSettings()


def winner(dragon: Card, tiger: Card) -> str:
    if dragon == tiger:
        return "tie"
    return "dragon" if strength(dragon) > strength(tiger) else "tiger"


def payout(pays: Pays, bet: str, dragon: Card, tiger: Card) -> Fraction:
    identical, same_rank = dragon == tiger, rank(dragon) == rank(tiger)
    if bet == "tie":
        return Fraction(pays.tie) if identical or (same_rank and pays.tie_needs == "rank") else LOSE
    if bet == "pair":
        return Fraction(pays.pair) if same_rank and (pays.pair_includes_identical or not identical) else LOSE
    if identical:
        return -Fraction(pays.main_loses_on_tie) / 100
    return Fraction(pays.main) if bet == winner(dragon, tiger) else LOSE
