"""Events that come at the wrong moment."""

from collections import defaultdict
from functools import cache

from msgspec.structs import replace

from firmware_app.games.cards import DECK
from firmware_app.records import events
from tests.core.every_event import every_event
from tests.core.no_wires import table_file

# At a table, none of these may change a round's stakes, cards or payouts.
_HARMLESS = (
    events.Door | events.Login | events.Logout | events.Serviced | events.UsersListed | events.Capture
    | events.ShiftCommand | events.Corrected | events.ChipsEnrolled | events.ChipSuspect | events.DeviceFault
    | events.FaultCured | events.Archived | events.CabinetEvent | events.SharedMeters | events.FrameLost
)  # fmt: skip


class Strays:
    def __init__(self, file):
        # The account knows one table's rules, so a start brings the same rules again.
        self._all = [
            replace(event, rules=file.rules) if isinstance(event, events.Started) and event.rules else event
            for event in every_event(file)
        ]
        self._harmless = [event for event in self._all if isinstance(event, _HARMLESS)]
        by_type = defaultdict(list)
        for event in self._all:
            by_type[type(event)].append(event)
        self._by_type = list(by_type.values())
        self._of_the_deal = [event for event in self._all if isinstance(event, events.DealerEvent | events.FromSource)]

    def harmless(self, chance):
        return chance.choice(self._harmless)

    def any(self, chance, spots=()):
        """Half of them are changed to name another card, or one of `spots`."""
        event = chance.choice(chance.choice([self._all, self._of_the_deal, chance.choice(self._by_type)]))
        if getattr(event, "card", None) and chance.random() < 0.5:
            return replace(event, card=chance.choice(DECK))
        if isinstance(event, events.Chips | events.AmountKeyed) and spots and chance.random() < 0.5:
            return replace(event, spot=chance.choice(spots))
        return event


@cache
def strays_of(preset, settings):
    return Strays(table_file(preset, settings))
