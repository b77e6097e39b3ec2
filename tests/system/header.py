"""The levels on a Pi's pins, and the contacts that are wired to them."""

import threading
from collections import Counter

GROUND = "ground"
GPIOS = range(28)


class Header:
    def __init__(self, on_edge):
        self.changed = threading.Condition()  # it also guards all of this
        self.driven = {}  # each output's level
        self.pulls = {gpio: "up" if gpio <= 8 else "down" for gpio in GPIOS}  # as at power-on
        self.pulses = Counter()  # how often each pin has been driven high
        self.when_high = {}  # what to call for a pin, before the call that drives it high returns
        self.reads = []  # the pins that the daemon's loop has read since a contact moved or a pin changed direction
        self.read_counts = Counter()
        self.levels = {gpio: self.pulls[gpio] == "up" for gpio in GPIOS}
        self._contacts = set()
        self._on_edge = on_edge

    def drive(self, gpio, level):
        """None makes it an input."""
        if level and not self.driven.get(gpio):
            self.pulses[gpio] += 1
            if gpio in self.when_high:
                self.when_high[gpio]()
        if (level is None) == (gpio in self.driven):
            self.reads.clear()
        if level is None:
            self.driven.pop(gpio, None)
        else:
            self.driven[gpio] = level
        self._settle()

    def note_read(self, gpio):
        self.reads.append(gpio)
        self.read_counts[gpio] += 1
        self.changed.notify_all()

    def contact(self, one, other, closed):
        """It bounces on the way."""
        with self.changed:
            self.reads.clear()
            for touching in (closed, not closed, closed):
                if touching:
                    self._contacts.add((one, other))
                else:
                    self._contacts.discard((one, other))
                self._settle()

    def until(self, condition, what):
        with self.changed:
            assert self.changed.wait_for(condition, timeout=20), f"waited in vain for {what}"

    def _settle(self):
        for gpio in GPIOS:
            level = self._level(gpio)
            if level != self.levels[gpio]:
                self.levels[gpio] = level
                self._on_edge(gpio, level)
        self.changed.notify_all()

    def _level(self, gpio):
        joined = {gpio}.union(*(contact for contact in self._contacts if gpio in contact))
        forced = {self.driven[pin] for pin in joined if pin in self.driven} | ({False} if GROUND in joined else set())
        assert len(forced) < 2, f"GPIO{gpio} is shorted"
        if forced:
            return forced.pop()
        pulls = {self.pulls[pin] for pin in joined} - {None}
        return "up" in pulls if pulls else self.levels[gpio]  # a floating pin keeps its charge
