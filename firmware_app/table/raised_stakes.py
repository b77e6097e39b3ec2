"""The chips that a double or a split calls for."""

from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents
from firmware_app.table.cards.dealt import Dealt
from firmware_app.table.stakes import Felt, Stakes


class RaisedStakes:
    """A box must hold them by the next card. That it once did is enough, and a bust hand counts though taken."""

    def __init__(self) -> None:
        self._most_seen: dict[Spot, Cents] = {}
        self._last_seen: dict[Spot, Cents] = {}
        self._taken: dict[Spot, Cents] = {}
        self._raised_at: dict[tuple[Spot, int], int] = {}  # how many cards were out when a box came to so many stakes
        self._unseen: set[tuple[Spot, int]] = set()  # the box had no value then, so the chips may have come and gone
        self._named: set[Spot] = set()
        self.busts_taken: dict[Spot, Cents] = {}  # unlike `_taken`, only what can hardly have been a late bet

    def observe(self, stakes: Stakes, cards: Dealt, felt: Felt) -> None:
        """Call it after every event of the deal, whatever the round is waiting for."""
        raised_at, self._raised_at = self._raised_at, {}  # so that a decision that is taken back is forgotten
        for spot, stake in stakes.played.items():
            if (lying := felt.get(spot, 0)) is not None:
                bust = sum(part.stakes for part in cards.deal.parts(spot) if part.is_lost) * (stake or 0)
                self._see_busts_taken(spot, lying, stake or 0, bust)
                self._see(spot, lying, bust)
            for count in range(2, cards.deal.stakes_down(spot).start + 1):
                self._raised_at[spot, count] = raised_at.get((spot, count), cards.count)
                if felt.get(spot, 0) is None and spot not in self._named:
                    self._unseen.add((spot, count))

    def missing(self, stakes: Stakes, cards: Dealt) -> dict[Spot, Cents]:
        """It leaves out a box that no reader values."""
        missing = {}
        for (spot, count), since in self._raised_at.items():
            is_due = cards.count > since or cards.deal.finished
            short_by = (stakes.played[spot] or 0) * count - self._most_seen.get(spot, 0)
            if is_due and short_by > 0 and stakes.is_valued(spot) and (spot, count) not in self._unseen:
                missing[spot] = short_by
        return missing

    def note_named(self, spot: Spot) -> None:
        """A box that was seen to be short stays so, even if its reader then dies."""
        self._named.add(spot)

    def _see_busts_taken(self, spot: Spot, lying: Cents, stake: Cents, bust: Cents) -> None:
        """The dealer takes a bust hand in whole stakes. If just as much comes back, it was only lifted."""
        fall, taken = self._last_seen.get(spot, 0) - lying, min(bust, self.busts_taken.get(spot, 0))
        if 0 < fall <= bust - taken and fall % stake == 0:
            taken += fall
        elif fall == -taken:
            taken = 0
        self.busts_taken[spot] = taken

    def _see(self, spot: Spot, lying: Cents, may_be_taken: Cents) -> None:
        fall = max(0, self._last_seen.get(spot, 0) - lying)
        self._taken[spot] = min(may_be_taken, self._taken.get(spot, 0) + fall)
        self._last_seen[spot] = lying
        self._most_seen[spot] = max(self._most_seen.get(spot, 0), lying + self._taken[spot])
