"""The keys that the simulated dealer presses for each command."""

from firmware_app.games.bets import Spot, seat_keys
from firmware_app.games.cards import Card, rank
from firmware_app.games.money import Cents, briefly
from hal_sim.person import Act, Person

# Stated apart from the controller's own layout, to check it.
_DEALERS_KEYS = {
    "close": "A",
    "next": "B",
    "confirm": "#",
    "no-card": "C0#",
    "cut-card": "6#",
    "discard": "7",
    "keep": "8",
    "shuffle": "9#",
}
_SUPERVISORS_KEYS = {"void": "01#", "accept": "02#", "sign-off": "03#", "take-back": "04#"}


class Keying:
    """Gives commands on the keypad. `Tapping` gives the same ones on the touch screen."""

    def __init__(self, person: Person) -> None:
        self._person = person

    def give(self, command: str) -> Act:
        moves = self._person.rig.table_file.game.keys
        keys_of = _DEALERS_KEYS | {move: keys + "#" if len(keys) > 1 else keys for keys, move in moves.items()}
        yield from self._person.press(keys_of[command])

    def supervise(self, command: str) -> Act:
        yield from self._person.turn_key(True)
        yield from self._person.press(_SUPERVISORS_KEYS[command])
        yield from self._person.turn_key(False)

    def card(self, card: Card, number: int | None) -> Act:
        yield from self._person.press(f"C{rank(card)}{'ABCD'['SHCD'.index(card[1])]}{number or ''}#")

    def amount(self, spot: Spot, amount: Cents) -> Act:
        table_file = self._person.rig.table_file
        bets, seat = table_file.bets, seat_keys(spot.seat, table_file.seats)
        number = str(bets.index(spot.bet) + 1).zfill(len(str(len(bets))))
        yield from self._person.press(f"D{seat}{number}{briefly(amount).replace('.', 'D')}#")
