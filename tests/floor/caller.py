"""A caller at a table's endpoint, in the link's place. The test itself says what the floor answers."""

from contextlib import contextmanager

from firmware_app.floor.endpoint import Endpoint
from firmware_app.floor.messages import START, Answer, Batch
from tests.support import BANKER_NATURAL, bench

LINKED = "set floor.url postgresql://table7:hush-hush@/casino?host=/nonexistent"
FEED = f"bet 2 power9 5; {BANKER_NATURAL}; next"  # 0.25 for each meter
HIT = "bet 1 power9 5; cards 4D 9C 4S QH"  # the banker meter


class Caller:
    def __init__(self, sim):
        self._sim = sim
        self._controller = None
        self.cursor = START

    @property
    def endpoint(self):
        if self._controller is not self._sim.dealer.controller:
            self._controller = self._sim.dealer.controller
            self._endpoint = Endpoint(self._controller)
            self.greeting = self._endpoint.greet()
        return self._endpoint

    def batch(self):
        batch = self.endpoint.ask(self.cursor)()
        self.cursor = batch.cursor if isinstance(batch, Batch) else self.cursor
        return batch

    def new_items(self, kind=object):
        return [item for item in self.batch().items if isinstance(item, kind)]

    def answer(self, serial=0, prices=(), ticket=None, **levels):
        self.endpoint.deliver(Answer(serial, levels, dict(prices), ticket))
        self._sim.do("wait 0.1")


@contextmanager
def linked(settings="", state=None, table="baccarat"):
    with bench(f"{LINKED}; {settings}", state, table) as sim:
        yield sim, Caller(sim)
