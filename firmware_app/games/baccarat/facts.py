"""What a bet's conditions can ask of a coup."""

from functools import lru_cache
from typing import Literal, NamedTuple

from firmware_app.games.baccarat.tableau import Coup, is_natural, winner
from firmware_app.games.cards import Card, point_total

Pair = Literal["none", "unsuited", "suited"]


class Ending(NamedTuple):
    """All that the cards' values decide."""

    player_total: int
    banker_total: int
    player_cards: int
    banker_cards: int


class Pairs(NamedTuple):
    """All that the ranks and suits of the first four cards decide."""

    player: Pair = "none"
    banker: Pair = "none"
    are_twins: bool = False  # both hands are pairs, of the same rank


class CoupFacts(NamedTuple):
    winner: str
    player_total: int
    banker_total: int
    margin: int
    player_cards: int
    banker_cards: int
    cards: int
    natural: bool
    player_pair: Pair
    banker_pair: Pair
    twin_pairs: bool


def facts_from(ending: Ending, pairs: Pairs) -> CoupFacts:
    player, banker, player_cards, banker_cards = ending
    cards = player_cards + banker_cards
    return CoupFacts(
        winner=winner(player, banker),
        player_total=player,
        banker_total=banker,
        margin=abs(player - banker),
        player_cards=player_cards,
        banker_cards=banker_cards,
        cards=cards,
        natural=cards == 4 and is_natural(max(player, banker)),  # no card is drawn after one
        player_pair=pairs.player,
        banker_pair=pairs.banker,
        twin_pairs=pairs.are_twins,
    )


@lru_cache(maxsize=1)  # every bet asks about the same coup
def facts_of(coup: Coup) -> CoupFacts:
    ending = Ending(point_total(coup.player), point_total(coup.banker), len(coup.player), len(coup.banker))
    player, banker = _pair(coup.player), _pair(coup.banker)
    are_twins = "none" not in (player, banker) and coup.player[0][0] == coup.banker[0][0]
    return facts_from(ending, Pairs(player, banker, are_twins))


def _pair(hand: tuple[Card, ...]) -> Pair:
    """A bet on one hand's pair is decided while the other hand may still be face down."""
    if len(hand) < 2 or hand[0][0] != hand[1][0]:
        return "none"
    return "suited" if hand[0] == hand[1] else "unsuited"
