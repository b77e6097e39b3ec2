"""One account of each spot, from its presence sensor and its RFID reader."""

from collections.abc import Callable, Iterable, Mapping

from drivers.bets.chip_register import ChipRegister
from drivers.bets.reader_bus import Tags
from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents
from firmware_app.table.events import Chips, ChipSuspect, Event


class Felt:
    def __init__(self, known: Mapping[Spot, Cents | None], post: Callable[[Event], None]) -> None:
        """`known` is the table's own account, which only a difference from is posted."""
        self._known = known
        self._post = post
        self._register: ChipRegister | None = None
        self._present: dict[Spot, bool] = {}
        self._tags: dict[Spot, Tags | None] = {}
        self._awaiting_reader: set[Spot] = set()
        self._rereading: dict[Spot, set[Spot]] = {}  # a spot, and those that have since seen one of its chips
        self._doubled: set[Spot] = set()
        self.hurry: dict[Spot, Callable[[], bool]] = {}  # for each spot with a reader

    def use_register(self, register: ChipRegister) -> None:
        self._register = register
        for spot, tags in self._tags.items():
            self._name_strangers(spot, tags or ())
        self.publish_all()

    def presence(self, spot: Spot, present: bool) -> None:
        self._present[spot] = present
        # Waiting for the value makes one event of a bet, where there would be two.
        if present != (spot in self._known) and spot in self.hurry and self.hurry[spot]():
            self._awaiting_reader.add(spot)
        else:
            self._publish(spot)

    def presence_lost(self) -> None:
        self._present.clear()
        self.publish_all()

    def tags(self, spot: Spot, tags: Tags | None) -> None:
        before, self._tags[spot] = self._tags.get(spot), tags
        self._awaiting_reader.discard(spot)
        self._name_strangers(spot, (tags or Tags()) - (before or Tags()))
        sharers = self._sharers(spot)
        asked_by = self._rereading.pop(spot, set())
        for other, uid in sharers.items():
            if other in asked_by:
                self._doubled |= {spot, other}
                self._post(ChipSuspect(other, uid, also_on=spot))
            elif not {spot, other} <= self._doubled:  # most likely the chip was moved, and the other is stale
                self._rereading.setdefault(other, set()).add(spot)
                self.hurry[other]()
        affected = {spot} | asked_by | self._doubled
        self._doubled = {doubled for doubled in self._doubled if self._sharers(doubled)}
        for each in sorted(affected.difference(*self._rereading.values())):
            self._publish(each)

    def publish_awaited(self) -> None:
        """Bets may be about to close, so what is known so far must count."""
        for spot in sorted(self._awaiting_reader):
            self._tell(spot, None if self._present.get(spot) else 0)
        self._awaiting_reader.clear()
        for spot in sorted(set().union(*self._rereading.values())):
            self._publish(spot)

    def publish_all(self) -> None:
        for spot in sorted({*self._present, *self._tags} - self._awaiting_reader):
            self._publish(spot)

    def _sharers(self, spot: Spot) -> dict[Spot, str]:
        tags = self._tags.get(spot)
        if not tags:
            return {}
        shared = {other: tags & theirs for other, theirs in self._tags.items() if theirs and other != spot}
        return {other: min(uids) for other, uids in shared.items() if uids}

    def _name_strangers(self, spot: Spot, uids: Iterable[str]) -> None:
        if self._register is not None:
            for uid in sorted(uid for uid in uids if uid not in self._register):
                self._post(ChipSuspect(spot, uid))

    def _worth(self, spot: Spot) -> Cents | None:
        present, tags = self._present.get(spot), self._tags.get(spot)
        if tags:
            register = self._register
            if register is None or self._sharers(spot) or any(uid not in register for uid in tags):
                return None
            return sum(register[uid].cents for uid in tags)
        if spot in self.hurry and spot not in self._tags and present:
            return self._known.get(spot)  # just after a start, before the reader's first turn
        if present is None and tags is None:
            present = spot in self._known  # nothing can see the spot
        return None if present else 0

    def _publish(self, spot: Spot) -> None:
        self._tell(spot, self._worth(spot))

    def _tell(self, spot: Spot, worth: Cents | None) -> None:
        if self._known.get(spot, 0) != worth:
            self._post(Chips(spot, worth))
