"""FEIG readers that share a serial bus, polled all the while."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from itertools import cycle

from drivers.bets import feig
from drivers.device import DeviceContext, LoopDevice
from drivers.hal import SerialPort, Timeout

Tags = frozenset[str]

GAP_SECONDS = 0.005  # the protocol's silence before a frame
REPLY_SECONDS = 0.2  # the longest silence from a reader that is alive
INVENTORY_SECONDS = 0.017  # a reader's own time on a few tags; an estimate, for `sweep_seconds`
DEAD_BUS_SECONDS = 1.0
TRIES = 3
MOST_TAGS = 2000

_STATUSES = {0x83: "an RF error", 0x84: "an RF warning", 0x93: "more tags than it can hold"}


def sweep_seconds(readers: int, baud: int) -> float:
    """One pass over every reader, each with one chip: a request of 7 bytes and a reply of 17."""
    return readers * (GAP_SECONDS + INVENTORY_SECONDS + (7 + 17) * 11 / baud)


class ReaderBus(LoopDevice):
    def __init__(
        self,
        context: DeviceContext,
        port: SerialPort,
        addresses: Sequence[int],
        on_tags: Callable[[int, Tags | None], None],
    ) -> None:
        """`on_tags` is given an address and its tags, or None if they cannot be read.

        It is called on a change and after `hurry`. A change counts when two inventories in a row agree.
        """
        super().__init__(context)
        self._port = port
        self._addresses = addresses
        self._on_tags = on_tags
        self._timeout = Timeout(self.loop)
        self._turns = cycle(addresses)  # presence does not show chips added to a stack, so all get a turn
        self._urgent: deque[int] = deque()
        self._hurried: set[int] = set()
        self._known: dict[int, Tags | None] = {}
        self._seen_once: dict[int, Tags] = {}
        self._failures: Counter[int] = Counter()
        self._silent: set[int] = set()
        self._asked: int | None = None
        self._answered_at = self.loop.now()
        self._answer_is_owed = False
        self._tags: set[str] = set()

    def hurry(self, address: int) -> bool:
        """Read this one next. Returns whether an answer can be expected."""
        self._hurried.add(address)
        self._ask_soon(address)
        return self._known.get(address) is not None

    def connect(self) -> None:
        self._line = self.hold(self.hardware.open_serial(self._port, self))

    def connected(self) -> None:
        self._silent = set(self._addresses) if self._known else set()  # it is back once its readers answer
        self._timeout.start(GAP_SECONDS, self._poll_next)

    def broke(self, error: OSError) -> None:
        self._timeout.cancel()
        self._asked = None
        super().broke(error)
        self._forget_all()

    def received(self, data: bytes) -> None:
        if self._asked is None:
            return
        for reply in self._codec.feed(data):
            if reply.address == self._asked:
                self._answered(reply)
                return
        if self.loop.now() < self._give_up_at:  # a long reply at a low baud rate; endless noise is not one
            self._timeout.start(REPLY_SECONDS, self._unanswered)

    def _ask_soon(self, address: int) -> None:
        if address not in self._urgent:
            self._urgent.append(address)

    def _poll_next(self) -> None:
        address = self._urgent.popleft() if self._urgent else next(self._turns)
        self._tags = set()
        self._answer_is_owed = address in self._hurried
        self._ask(address, more=False)

    def _ask(self, address: int, *, more: bool) -> None:
        self._asked, self._codec = address, feig.FeigCodec()
        self._give_up_at = self.loop.now() + 1.0
        self._timeout.start(REPLY_SECONDS, self._unanswered)
        try:
            self._line.write(feig.inventory_request(address, more=more))
        except OSError as error:
            self.broke(error)

    def _answered(self, reply: feig.Reply) -> None:
        address, self._asked = reply.address, None
        self._answered_at = self.loop.now()
        self._silent.discard(address)
        if not self._silent:
            self.report_status(None)
        fresh = not self._tags.issuperset(reply.uids)
        self._tags.update(reply.uids)
        if reply.status == feig.MORE_TAGS and fresh and len(self._tags) < MOST_TAGS:
            self._timeout.start(GAP_SECONDS, lambda: self._ask(address, more=True))
            return
        self._timeout.start(GAP_SECONDS, self._poll_next)
        if reply.status in (feig.FINE, feig.NO_TAG):
            self._failures.pop(address, None)
            self.inventoried(address, frozenset(self._tags))
        elif self._failed(address) and self._failures[address] == TRIES:
            meaning = _STATUSES.get(reply.status, f"status {reply.status:02X}")
            self.report_fault(f"reader {address} reports {meaning}")

    def _unanswered(self) -> None:
        address, self._asked = self._asked, None
        self._timeout.start(GAP_SECONDS, self._poll_next)
        if address is not None and self._failed(address):
            self._silent.add(address)
            self.report_status(f"reader {address} does not answer")
        # Waiting on each reader of a dead bus in turn would leave the last ones' values stale for long.
        if self.loop.now() - self._answered_at > DEAD_BUS_SECONDS:
            self._forget_all()

    def _forget_all(self) -> None:
        for address in self._addresses:
            self._publish(address, None)

    def _failed(self, address: int) -> bool:
        """Returns whether the reader has now failed too often to be believed."""
        self._failures[address] += 1
        if self._failures[address] < TRIES and address not in self._silent:
            self._urgent.appendleft(address)
            return False
        self._publish(address, None)
        return True

    def inventoried(self, address: int, tags: Tags) -> None:
        known = self._known.get(address)
        # A tag at the edge of the field comes and goes, and must not look like a lifted bet.
        if known is not None and tags != known and self._seen_once.get(address) != tags:
            self._seen_once[address] = tags
            self._ask_soon(address)
            return
        self._seen_once.pop(address, None)
        self._publish(address, tags)

    def _publish(self, address: int, tags: Tags | None) -> None:
        owed = address in self._hurried and (self._answer_is_owed or tags is None)
        if owed:
            self._hurried.discard(address)
        if owed or address not in self._known or self._known[address] != tags:
            self._known[address] = tags
            self._on_tags(address, tags)
