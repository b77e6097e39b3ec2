"""The chips that a double or a split calls for."""

from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents
from firmware_app.table.cards.dealt import Dealt
from firmware_app.table.stakes import Felt, Stakes


class RaisedStakes:
    """A box must hold them by the next card. That it once did is enough, since a bust hand is taken at once."""

    def __init__(self) -> None:
        self._most_seen: dict[Spot, Cents] = {}
        self._raised_at: dict[tuple[Spot, int], int] = {}  # how many cards were out when a box came to so many stakes

    def missing(self, stakes: Stakes, cards: Dealt, felt: Felt) -> dict[Spot, Cents]:
        """Call it after every event. It leaves out a box that no reader values."""
        missing = {}
        raised_at, self._raised_at = self._raised_at, {}  # so that a decision that is taken back is forgotten
        for spot, stake in stakes.played.items():
            lying = felt.get(spot, 0)
            most = self._most_seen[spot] = max(self._most_seen.get(spot, 0), lying or 0)
            for count in range(2, cards.deal.stakes_down(spot).start + 1):
                since = self._raised_at[spot, count] = raised_at.get((spot, count), cards.count)
                if (
                    stake
                    and stakes.is_valued(spot)
                    and lying is not None
                    and cards.count > since
                    and most < stake * count
                ):
                    missing[spot] = stake * count - most
        return missing
