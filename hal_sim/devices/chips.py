"""A tray of RFID chips, made and registered as they are needed."""

from collections import defaultdict

DENOMINATIONS = (*(10**power for power in range(10, 5, -1)), 500_000, 100_000, 50_000, 10_000, 2500, 500, 100, 25, 5, 1)

UNTAGGED = ""  # a chip that covers a sensor, and that no reader sees
UNREGISTERED = "E004FFFF{:08X}"


class Tray:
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
