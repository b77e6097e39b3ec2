"""What the tags on each spot are worth."""

from collections.abc import Callable, Iterable, Mapping

from drivers.bets.reading import Tags
from firmware_app.config.chip_register import ChipRegister
from firmware_app.games.bets import ANY_SEAT, Spot
from firmware_app.games.money import Cents
from firmware_app.records.events import ChipSuspect


class ChipValues:
    """It keeps each spot's last reading, and reports a chip that is unknown or that two spots see."""

    def __init__(
        self, colours: Mapping[int, str], post: Callable[[ChipSuspect], object], read_again: Callable[[Spot], None]
    ) -> None:
        """Where the seats share a layout, a reader watches a position, and `colours` says whose each chip is."""
        self._seats = {colour: seat for seat, colour in colours.items()}
        self._post = post
        self._read_again = read_again
        self._register: ChipRegister | None = None
        self._rereading: dict[Spot, set[Spot]] = {}  # a spot, and those that have since seen one of its chips
        self._doubled: set[Spot] = set()
        self._losers: dict[Spot, set[str]] = {}  # the chips of each losing stake that has yet to be taken
        self.tags: dict[Spot, Tags | None] = {}  # None where the reader has failed

    def use_register(self, register: ChipRegister) -> None:
        self._register = register
        for spot, tags in self.tags.items():
            self._report_unknown(spot, tags or ())

    def take(self, spot: Spot, tags: Tags | None) -> set[Spot]:
        """Returns the spots whose worth this reading may have changed."""
        before, self.tags[spot] = self.tags.get(spot), tags
        self.note_losers(frozenset(self._losers))  # after a start, this may be the first reading of one
        self._report_unknown(spot, (tags or Tags()) - (before or Tags()))
        asked_by = self._rereading.pop(spot, set())
        for other, uid in self._sharers(spot).items():
            if other in asked_by:
                self._doubled |= {spot, other}
                self._post(ChipSuspect(other, uid, also_on=spot))
            elif not {spot, other} <= self._doubled:  # most likely the chip was moved, and the other is stale
                self._rereading.setdefault(other, set()).add(spot)
                self._read_again(other)
        affected = {spot} | asked_by | self._doubled
        self._doubled = {doubled for doubled in self._doubled if self._sharers(doubled)}
        return affected

    def note_losers(self, spots: frozenset[Spot]) -> None:
        """A new bet may go down so soon after a loser is taken that no reading finds the spot empty."""
        self._losers = {spot: self._losers.get(spot) or self._chips_of(spot) for spot in spots}

    def has_lost_its_loser(self, spot: Spot) -> bool:
        losing = self._losers.get(spot)
        return bool(losing) and self._chips_of(spot).isdisjoint(losing or ())

    def forget_loser(self, spot: Spot) -> None:
        del self._losers[spot]

    def awaits_another_spot(self, spot: Spot) -> bool:
        return any(spot in waiting for waiting in self._rereading.values())

    def unregistered(self, spot: Spot) -> list[str]:
        return [uid for uid in self.tags.get(spot) or () if uid not in (self._register or ())]

    def worths(self, spot: Spot) -> dict[Spot, Cents | None] | None:
        """Each bet on it, or None if one of its chips cannot be valued."""
        worths: dict[Spot, Cents | None] = {}
        for uid in self.tags.get(spot) or ():
            owner = self._owner(spot, uid)
            if owner is None or self._register is None:
                return None
            worths[owner] = (worths.get(owner) or 0) + self._register[uid].cents
        return None if self._sharers(spot) else worths

    def _chips_of(self, spot: Spot) -> set[str]:
        site = Spot(ANY_SEAT, spot.bet) if self._seats else spot
        return {uid for uid in self.tags.get(site) or () if self._owner(site, uid) == spot}

    def _sharers(self, spot: Spot) -> dict[Spot, str]:
        tags = self.tags.get(spot)
        if not tags:
            return {}
        shared = {other: tags & theirs for other, theirs in self.tags.items() if theirs and other != spot}
        return {other: min(uids) for other, uids in shared.items() if uids}

    def _report_unknown(self, spot: Spot, uids: Iterable[str]) -> None:
        if self._register is not None:
            for uid in sorted(uid for uid in uids if not self._owner(spot, uid)):
                self._post(ChipSuspect(spot, uid))

    def _owner(self, spot: Spot, uid: str) -> Spot | None:
        """Whose bet a chip on this spot is, if the register knows the chip."""
        chip = self._register.get(uid) if self._register is not None else None
        if chip and self._seats:
            return Spot(self._seats[chip.colour], spot.bet) if chip.colour in self._seats else None
        return spot if chip else None
