"""One account of each spot, from its presence sensor and its RFID reader."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from drivers.bets.reader_bus import Tags
from firmware_app.config.chip_register import ChipRegister
from firmware_app.games.bets import ANY_SEAT, Spot
from firmware_app.games.money import Cents
from firmware_app.records.events import Chips, ChipSuspect, Event

Worths = Mapping[Spot, Cents | None]


class BetSensors:
    """It works out what lies on each spot, and posts each change as an event."""

    def __init__(self, known: Worths, colours: Sequence[str], post: Callable[[Event], bool]) -> None:
        """`known` is what the table last recorded. `post` returns whether the table took the event.

        Where the seats share a layout, a sensor watches a position, and `colours` says whose each chip is.
        """
        self._seats = {colour: seat for seat, colour in enumerate(colours, 1)}
        self._known = dict(known)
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
            self._report_unknown_chips(spot, tags or ())
        self.publish_all()

    def forget_all_but(self, watched: Collection[Spot]) -> None:
        """A new table file may have no sensor where chips last lay, and they would lie there for ever."""
        for spot in sorted(self._known.keys() - watched):
            if Spot(ANY_SEAT, spot.bet) not in watched or spot.seat > len(self._seats):
                self._post_chips(spot, 0)

    def presence(self, spot: Spot, present: bool) -> None:
        self._present[spot] = present
        # Waiting for the value makes one event of a bet, where there would be two.
        if present != bool(self._known_on(spot)) and spot in self.hurry and self.hurry[spot]():
            self._awaiting_reader.add(spot)
        else:
            self._publish(spot)

    def presence_lost(self) -> None:
        self._present.clear()
        self.publish_all()

    def tags(self, spot: Spot, tags: Tags | None) -> None:
        before, self._tags[spot] = self._tags.get(spot), tags
        self._awaiting_reader.discard(spot)
        self._report_unknown_chips(spot, (tags or Tags()) - (before or Tags()))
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

    def sensed(self, spot: Spot) -> tuple[bool | None, Tags | None]:
        """What a spot's presence sensor and its reader see. None is a sensor that is absent or lost."""
        return self._present.get(spot), self._tags.get(spot)

    def unregistered(self, spot: Spot) -> list[str]:
        return [uid for uid in self._tags.get(spot) or () if uid not in (self._register or ())]

    def publish_awaited(self) -> None:
        """Bets may be about to close, so what is known so far must count."""
        for spot in sorted(self._awaiting_reader):
            self._post_changes(spot, self._unvalued(spot) if self._present.get(spot) else {})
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

    def _report_unknown_chips(self, spot: Spot, uids: Iterable[str]) -> None:
        if self._register is not None:
            for uid in sorted(uid for uid in uids if not self._owner(spot, uid)):
                self._post(ChipSuspect(spot, uid))

    def _owner(self, spot: Spot, uid: str) -> Spot | None:
        """Whose bet a chip on this spot is, if the register knows the chip."""
        chip = self._register.get(uid) if self._register is not None else None
        if chip and self._seats:
            return Spot(self._seats[chip.colour], spot.bet) if chip.colour in self._seats else None
        return spot if chip else None

    def _known_on(self, spot: Spot) -> Worths:
        spots = [spot, *(Spot(seat, spot.bet) for seat in self._seats.values())]
        return {each: self._known[each] for each in spots if each in self._known}

    def _unvalued(self, spot: Spot) -> Worths:
        return dict.fromkeys(self._known_on(spot) or [spot])

    def _worths(self, spot: Spot) -> Worths:
        present, tags = self._present.get(spot), self._tags.get(spot)
        if tags:
            return self._valued(spot, tags) or self._unvalued(spot)
        if spot in self.hurry and spot not in self._tags and present:
            return self._known_on(spot) or {spot: None}  # just after a start, before the reader's first turn
        if present is None and tags is None:
            present = bool(self._known_on(spot))  # nothing can see the spot
        return self._unvalued(spot) if present else {}

    def _valued(self, spot: Spot, tags: Tags) -> Worths | None:
        worths: dict[Spot, Cents | None] = {}
        for uid in tags:
            owner = self._owner(spot, uid)
            if owner is None or self._register is None:
                return None
            worths[owner] = (worths.get(owner) or 0) + self._register[uid].cents
        return None if self._sharers(spot) else worths

    def _publish(self, spot: Spot) -> None:
        self._post_changes(spot, self._worths(spot))

    def _post_changes(self, spot: Spot, worths: Worths) -> None:
        for each in sorted({*self._known_on(spot), *worths}):
            if self._known.get(each, 0) != worths.get(each, 0):
                self._post_chips(each, worths.get(each, 0))

    def _post_chips(self, spot: Spot, worth: Cents | None) -> None:
        if self._post(Chips(spot, worth)):
            self._known[spot] = worth
            if worth == 0:
                del self._known[spot]
