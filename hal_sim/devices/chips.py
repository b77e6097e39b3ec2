"""RFID chips, made and registered as they are needed, and the dealer's tray."""

from collections import defaultdict

DENOMINATIONS = (*(10**power for power in range(14, 5, -1)), 500_000, 100_000, 50_000, 10_000, 2500, 500, 100, 25, 5, 1)

UNTAGGED = ""  # a chip that covers a sensor, and that no reader sees
UNREGISTERED = "E004FFFF{:08X}"


class ChipStock:
    """Every chip in the house. Those that are on no spot and in no tray are the players' or the cage's."""

    def __init__(self) -> None:
        self.values: dict[str, int] = {}  # each UID's cents
        self.colours: dict[str, str] = {}
        self._spare: defaultdict[tuple[int, str], list[str]] = defaultdict(list)

    def take(self, cents: int, colour: str = "") -> list[str]:
        chips = []
        for denomination in DENOMINATIONS:
            count, cents = divmod(cents, denomination)
            chips += [self._take_one(denomination, colour) for _ in range(count)]
        return chips

    def put_back(self, uids: list[str]) -> None:
        for uid in (uid for uid in uids if uid in self.values):
            self._spare[self.values[uid], self.colours[uid]].insert(0, uid)

    def worth(self, uids: list[str]) -> int:
        return sum(self.values.get(uid, 0) for uid in uids)

    def _take_one(self, denomination: int, colour: str) -> str:
        if self._spare[denomination, colour]:
            return self._spare[denomination, colour].pop()
        uid = f"E004{len(self.values) + 1:012X}"
        self.values[uid], self.colours[uid] = denomination, colour
        return uid


class Tray:
    """The chips in front of the dealer. It changes them with the stock for the ones that a payment needs."""

    def __init__(self, stock: ChipStock) -> None:
        self._stock = stock
        self._chips: list[str] = []
        self._borrowed = 0  # so that a script can pay without first filling the tray

    def count(self) -> int:
        return self._stock.worth(self._chips) - self._borrowed

    def put_in(self, uids: list[str]) -> None:
        self._chips += uids

    def take_out(self, cents: int, colour: str = "") -> list[str]:
        gathered, worth = [], 0
        while self._chips and worth < cents:
            gathered.append(self._chips.pop())
            worth += self._stock.worth(gathered[-1:])
        self._borrowed += max(0, cents - worth)
        self._chips += self._stock.take(max(0, worth - cents))
        chips = self._stock.take(cents, colour)
        self._stock.put_back(gathered)
        return chips
