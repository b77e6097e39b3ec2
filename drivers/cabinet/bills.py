"""The bills that the table file expects, and the check of them against a validator's own table."""

from collections.abc import Sequence
from typing import NamedTuple

from drivers.cabinet.id003 import Bill


class Agreement(NamedTuple):
    slots: frozenset[int] = frozenset()  # those whose bills may be credited
    problem: str = ""


class Bills(NamedTuple):
    worths: Sequence[int]  # of each slot from 1 up. 0 is not taken
    country: int = 0  # 0 is any one country
    checked: bool = True

    @property
    def slots(self) -> frozenset[int]:
        return frozenset(slot for slot, worth in enumerate(self.worths, 1) if worth)

    def compare(self, table: Sequence[Bill]) -> Agreement:
        """One wrong slot puts them all in doubt. An empty one does not: US firmware often has no bill of 2."""
        taken = [bill for bill in table if bill.slot in self.slots]
        if self.slots and not taken:
            return Agreement(problem="it has none of validator.bills")
        for bill in taken:
            if problem := self._problem(bill, taken[0]):
                return Agreement(problem=f"its bill {bill.slot} {problem}")
        return Agreement(frozenset(bill.slot for bill in taken))

    def _problem(self, bill: Bill, first: Bill) -> str:
        expected = self.worths[bill.slot - 1]
        if bill.worth != expected:
            return f"is worth {bill.worth:.12g}, and validator.bills says {expected}"
        if self.country and bill.country != self.country:
            return f"is of country {bill.country}, and validator.country says {self.country}"
        if bill.country != first.country:
            return f"is of country {bill.country}, and its bill {first.slot} of country {first.country}"
        return ""
