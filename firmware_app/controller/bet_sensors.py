"""One account of each spot, from its presence sensor and its RFID reader, and the sweeps that the table asks for."""

from collections.abc import Callable, Iterable
from functools import partial
from math import inf
from typing import Literal

from msgspec import Struct

from drivers.bets.reader_bus import ReaderBus
from drivers.bets.reading import Tags
from drivers.device import Device, DeviceContext
from drivers.hal import Loop, Timeout
from firmware_app.config.chip_register import ChipRegister
from firmware_app.config.table_file import TableFile
from firmware_app.controller.chip_values import ChipValues
from firmware_app.controller.idle_watch import IdleWatch
from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents
from firmware_app.records.events import Chips, Event, Swept
from firmware_app.station.station import Sweep
from firmware_app.station.view import Task, View
from firmware_app.table.view import TableView

PRESENCE = "presence"
COVERED_SECONDS = 0.5  # a sensor that is covered for less, with no chip to read, is a hand passing over


class _RunningSweep(Struct):
    began_at: float
    is_closing: bool
    unread: set[Spot]
    presence_has_settled: bool = False  # so it has reported every chip that was down when the sweep began


class BetSensors:
    """It posts each change on a spot as an event. Where a reader works, its word stands over the presence sensor's.

    Presence then only steers the reader: a spot that changes is read next, and one that is empty rests.
    """

    def __init__(
        self,
        context: Callable[[str], DeviceContext],
        table_file: TableFile,
        loop: Loop,
        view: View,
        post: Callable[[Event], bool],
    ) -> None:
        """`view` has what the table last recorded. `post` returns whether the table took the event."""
        self._table_file = table_file
        self._loop = loop
        self._post = post
        self._known = dict(view.felt) if isinstance(view, TableView) else {}
        self._known_covered = set(view.covered) if isinstance(view, TableView) else set()
        self._values = ChipValues(table_file.game.colours, post, self._read_soon)
        self._present: dict[Spot, bool] = {}
        self._missed_chips: set[Spot] = set()  # its presence sensor did, and is not believed until it sees some
        self._covered_since: dict[Spot, float] = {}  # with no chip to read
        self._changed_at: dict[Spot, float] = {}  # nothing is posted until a reading that began after this
        self._read_at: dict[Spot, float] = {}
        self._sweep: _RunningSweep | None = None
        self._sweep_timer = Timeout(loop)
        self._watches_all = False
        self._antennas: dict[Spot, tuple[ReaderBus, int]] = {}
        self.devices: list[Device] = []
        if wired := table_file.presence:
            self.devices.append(table_file.setup.presence.make(context(PRESENCE), len(wired), self._presence))
        for name, antennas in table_file.antennas.items():
            on_read = partial(self._read, list(antennas))
            bus = table_file.setup.readers[name].make(context(name), list(antennas.values()), on_read)
            self._antennas |= {spot: (bus, index) for index, spot in enumerate(antennas)}
            self.devices.append(bus)
        self._bets_are_open = False
        self._idle_watch = IdleWatch(loop, self.devices, self._may_idle)
        self._spots = list(dict.fromkeys([*self._antennas, *filter(None, wired)]))  # in the order of their wiring
        self._forget_unwatched()
        if isinstance(view, TableView):
            self.show(view)

    # For the controller.

    def use_register(self, register: ChipRegister) -> None:
        self._values.use_register(register)
        self.publish_all()

    def show(self, view: TableView) -> None:
        self._values.note_losers(view.losers_lying)
        self._bets_are_open = view.task is Task.BETS
        if not self._bets_are_open:
            self._idle_watch.note_activity()

    def presence_lost(self) -> None:
        self._idle_watch.note_activity()
        self._present.clear()
        self._steer(self._spots)
        self.publish_all()

    def follow(self, sweep: Sweep | None) -> None:
        """Begin this sweep, and drop any other. The core is being applied to, so nothing is posted until later."""
        self._idle_watch.note_activity()
        self._sweep = None
        if sweep is None:
            self._sweep_timer.start(0, self.publish_all)
            return
        spots = [spot for spot in self._spots if sweep.only is None or spot in sweep.only]
        self._sweep = _RunningSweep(self._loop.now(), sweep.only is None, set(spots))
        for spot in sorted(spots, key=lambda spot: not (self._values.tags.get(spot) or self._present.get(spot))):
            if not self._rests_unchanged(spot):
                self._read_soon(spot)
        presence = self._table_file.setup.presence
        self._sweep_timer.start(presence.settle_seconds if presence.fitted else 0, self._presence_settled)

    def publish_all(self) -> None:
        self._publish(self._spots)

    # For a technician, and for simulated people who wait for the table.

    @property
    def is_sweeping(self) -> bool:
        return self._sweep is not None

    def sensed(self, spot: Spot) -> tuple[bool | None, Tags | None]:
        """What a spot's presence sensor and its reader see. None is a sensor that is absent or lost."""
        return self._present.get(spot), self._values.tags.get(spot)

    def has_read(self, spot: Spot, since: float) -> bool:
        """Whether the table has been told of a reading, or of a failure, that began at that time or later."""
        return self._read_at.get(spot, -inf) >= since and not self._is_unsettled(spot)

    def unregistered(self, spot: Spot) -> list[str]:
        return self._values.unregistered(spot)

    def read_all(self) -> None:
        for spot in self._spots:
            self._read_soon(spot)

    def watch_all(self, watching: bool) -> None:
        """Let no spot rest, so that a test of the readers does not depend on the presence sensors."""
        self._idle_watch.note_activity()
        self._watches_all = watching
        self._steer(self._spots)

    # The sensors.

    def _presence(self, index: int, present: bool) -> None:
        if spot := self._table_file.presence[index]:
            self._idle_watch.note_activity()
            self._present[spot] = present
            if present:
                self._missed_chips.discard(spot)
            if present != bool(self._values.tags.get(spot, self._known_on(spot))):
                self._read_soon(spot)
            self._steer([spot])
            self._publish([spot])

    def _read(self, spots: list[Spot], index: int, tags: Tags | None, began_at: float) -> None:
        spot = spots[index]
        if tags != self._values.tags.get(spot):
            self._idle_watch.note_activity()
        self._read_at[spot] = began_at
        if began_at >= self._changed_at.get(spot, inf):
            del self._changed_at[spot]
        if tags and self._present.get(spot) is False and spot not in self._changed_at:
            self._missed_chips.add(spot)
        affected = self._values.take(spot, tags)
        self._steer([spot])
        self._publish(sorted(affected))

    def _may_idle(self) -> bool:
        """Where no presence sensor works, only the reader can find a new bet, so it must keep its pace."""
        is_sensed = all(spot in self._present for spot in self._antennas)
        return self._bets_are_open and is_sensed and not (self._sweep or self._watches_all or self._covered_since)

    def _has_reader(self, spot: Spot) -> bool:
        """One that works, or that has yet to be tried."""
        return spot in self._antennas and self._values.tags.get(spot, ()) is not None

    def _rests(self, spot: Spot) -> bool:
        is_empty = self._present.get(spot) is False and self._values.tags.get(spot) == Tags()
        return is_empty and spot not in self._missed_chips and not self._watches_all

    def _read_soon(self, spot: Spot) -> None:
        if self._has_reader(spot):
            bus, index = self._antennas[spot]
            self._changed_at.setdefault(spot, self._loop.now())
            bus.hurry(index)

    def _steer(self, spots: Iterable[Spot]) -> None:
        for spot in spots:
            if self._present.get(spot) and self._values.tags.get(spot) == Tags():
                self._covered_since.setdefault(spot, self._loop.now())
            else:
                self._covered_since.pop(spot, None)
            if spot in self._antennas:
                bus, index = self._antennas[spot]
                bus.rest(index, self._rests(spot))

    # Posting.

    def _is_unsettled(self, spot: Spot) -> bool:
        """Whether a reading is on its way that may say something else."""
        if not self._has_reader(spot):
            return False
        read_at = self._read_at.get(spot, -inf)
        is_just_covered = read_at < self._covered_since.get(spot, -inf) + COVERED_SECONDS
        return read_at == -inf or is_just_covered or spot in self._changed_at or self._values.awaits_another_spot(spot)

    def _presence_settled(self) -> None:
        assert self._sweep, "the timer is restarted whenever the sweep changes"
        self._sweep.presence_has_settled = True
        self.publish_all()

    def _publish(self, spots: Iterable[Spot]) -> None:
        sweep = self._sweep
        for spot in spots:
            if self._is_unsettled(spot):
                continue
            if sweep is None or spot not in sweep.unread:
                self._post_changes(spot)
            elif self._is_fresh(spot, sweep):
                in_time = self._loop.now() - sweep.began_at <= self._table_file.setup.table.close_grace
                if self._post_changes(spot, ("in time" if in_time else "late") if sweep.is_closing else ""):
                    sweep.unread.discard(spot)
            elif not self._rests_unchanged(spot):
                self._read_soon(spot)
        # A spot that has rested throughout need not be read.
        is_over = sweep and sweep.presence_has_settled and all(self._has_rested(spot) for spot in sweep.unread)
        if is_over and sweep is self._sweep:
            self._post(Swept())

    def _is_fresh(self, spot: Spot, sweep: _RunningSweep) -> bool:
        if self._has_reader(spot):
            return self._read_at[spot] >= sweep.began_at and not self._rests_unchanged(spot)
        return sweep.presence_has_settled

    def _rests_unchanged(self, spot: Spot) -> bool:
        """Such a spot stays open to chips that its presence sensor is about to report."""
        return self._rests(spot) and not self._known_on(spot) and spot not in self._known_covered

    def _has_rested(self, spot: Spot) -> bool:
        return self._rests_unchanged(spot) and spot not in self._changed_at

    def _known_on(self, spot: Spot) -> dict[Spot, Cents | None]:
        spots = [spot, *(Spot(seat, spot.bet) for seat in self._table_file.game.colours)]
        return {each: self._known[each] for each in spots if each in self._known}

    def _worths(self, spot: Spot) -> dict[Spot, Cents | None]:
        unvalued: dict[Spot, Cents | None] = dict.fromkeys(self._known_on(spot) or [spot])
        if self._has_reader(spot):
            worths = self._values.worths(spot)
            return unvalued if worths is None else worths
        # With no presence sensor either, nothing can see the spot, and a bet is taken to be still there.
        return unvalued if self._present.get(spot, bool(self._known_on(spot))) else {}

    def _post_changes(self, spot: Spot, closing: Literal["", "in time", "late"] = "") -> bool:
        """Returns whether the table has taken them all."""
        worths = self._worths(spot)
        # A sensor that is lost, or has yet to report, is taken to be covered still: a keyed stake may depend on that.
        is_unheard = spot not in self._present and spot in self._known_covered and spot in self._table_file.presence
        is_covered = spot in self._covered_since or (is_unheard and not worths)
        for each in sorted({spot, *self._known_on(spot), *worths}):
            worth = worths.get(each, 0)
            is_replaced = bool(worth) and self._values.has_lost_its_loser(each)
            chips = Chips(each, worth, is_covered and each == spot, closing, is_replaced)
            is_known = (chips.cents, chips.covered) == (self._known.get(each, 0), each in self._known_covered)
            if (is_replaced or not is_known) and not self._post_chips(chips):
                return False
        return True

    def _post_chips(self, chips: Chips) -> bool:
        if not self._post(chips):
            return False
        self._known[chips.spot] = chips.cents
        if chips.replaced:
            self._values.forget_loser(chips.spot)
        if chips.cents == 0:
            del self._known[chips.spot]
        self._known_covered.discard(chips.spot)
        if chips.covered:
            self._known_covered.add(chips.spot)
        return True

    def _forget_unwatched(self) -> None:
        """A new table file may have no sensor where chips last lay, and they would lie there for ever."""
        watched = {each for spot in self._spots for each in (spot, *self._known_on(spot))}
        for spot in sorted({*self._known, *self._known_covered} - watched):
            self._post_chips(Chips(spot, 0))
