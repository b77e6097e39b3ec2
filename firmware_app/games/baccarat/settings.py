"""Baccarat's sections of the table file."""

from decimal import Decimal
from typing import Annotated

from firmware_app.games.settings import Odds, Section, doc


class Pays(Section, frozen=True):
    """What each bet pays, to 1. The stake comes back as well."""

    player: Annotated[Odds, doc("Player wins. A tie returns the stake.")] = Decimal(1)
    banker: Annotated[Odds, doc("Banker wins. A tie returns the stake.")] = Decimal("0.95")
    tie: Annotated[Odds, doc("The hands tie.")] = Decimal(8)
    player_pair: Annotated[Odds, doc("Player's first two cards share a rank.")] = Decimal(11)
    banker_pair: Annotated[Odds, doc("Banker's first two cards share a rank.")] = Decimal(11)
    either_pair: Annotated[
        Odds | None, doc("A pair in either hand. Set this, and add either-pair to table.bets.")
    ] = None


class BaccaratSettings(Section, frozen=True):
    pays: Pays = Pays()
