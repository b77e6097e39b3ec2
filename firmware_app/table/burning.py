"""The start of a new shoe, whether a key or the shoe itself tells of it."""

from firmware_app.games.cards import Card
from firmware_app.table.round import Round
from firmware_app.table.standing import Standing


def shuffle(round_: Round, standing: Standing) -> None:
    standing.shoe = standing.shoe.shuffled(round_.rules)
    standing.kept.clear()
    if not round_.cards.count:
        round_.shoe = standing.shoe


def burn(card: Card | None, round_: Round, standing: Standing, *, keyed: bool = False) -> None:
    shown = standing.shoe.burn(card, keyed=keyed)
    # At a table of secrets, even an alarm would tell something of a burnt card.
    cards = [card if shown or not round_.game.face_down else None]
    if round_.shoe is standing.shoe:
        round_.check_cards(cards, burnt=True)
    standing.shoe.note(cards)
