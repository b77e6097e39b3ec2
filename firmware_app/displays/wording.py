"""The short names by which the panels call seats, bets and odds, and how they write money."""

from fractions import Fraction

from drivers.font import GLYPHS
from firmware_app.games.bets import Spot
from firmware_app.games.game import Game
from firmware_app.region.notation import Notation, notation_of
from firmware_app.station.view import View


def seat_name(seat: int, view: View) -> str:
    """Its colour, where the seats share a layout. Chips of unknown colour have none."""
    return view.game.colours.get(seat, str(seat or ""))


def spot_name(spot: Spot, view: View) -> str:
    return f"{seat_name(spot.seat, view)} {bet_label(spot.bet, view)}".strip()


def bet_label(bet: str, view: View) -> str:
    return led_label(bet, view.game) if bet in view.game.bets else bet


def led_label(bet: str, game: Game) -> str:
    """The bet's name stands in for a label with letters that the LEDs lack."""
    label = game.bets[bet].label
    return label if GLYPHS.keys() >= set(label.upper()) else bet.upper()


def led_money(view: View) -> Notation:
    return notation_of(view.rules.region, "leds")


def odds_text(multiple: Fraction | str) -> str:
    odds = abs(Fraction(multiple))
    return f"{odds.numerator}:{odds.denominator}"
