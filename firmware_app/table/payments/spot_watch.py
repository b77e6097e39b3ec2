"""What a reader sees of the taking or paying of one spot."""

from firmware_app.games.money import Cents
from firmware_app.records.outcomes import Checked, CheckedSpot
from firmware_app.table.payments.lines import Line
from firmware_app.table.payments.owed import Owed


class SpotWatch:
    """It follows a spot's worth from the moment that its bet is decided, until the spot is right."""

    def __init__(self, owed: Owed, lying: Cents, unplayed: Cents, to_put_back: Cents) -> None:
        stakes = owed.stakes or 0
        self.owed = owed
        self._after_takes = max(0, stakes - owed.sum_of("take"))
        self._target = self._after_takes + owed.sum_of("pay")
        self._unpaid = lying + to_put_back  # the most that it holds with nothing paid
        self._holds: Cents | None = lying
        self._paid_up_to = 0  # the most that it has held since chips were added
        self._was_lifted_unpaid = False
        self._put_right = False
        self._is_accepted = False
        self.unplayed = unplayed  # chips that are only to be returned, and may be left or moved first
        self.excess = 0  # while it holds too much, or was last seen to
        self.excesses = 0  # how many times that has begun
        self.overpaid = 0
        self.has_moved = False
        self._lines_done = 0  # of a split's, which the dealer does in turn
        is_push = all(line.act == "return" for line in owed.lines)
        self.checked: Checked = "right" if is_push or lying == self._target == 0 else "unseen"

    @property
    def finding(self) -> CheckedSpot:
        return CheckedSpot(*self.owed.spot, self.checked, self.overpaid, self._put_right)

    @property
    def is_right(self) -> bool:
        return self.checked == "right"

    @property
    def awaits_remedy(self) -> bool:
        return self.finding.is_wrong and not self._is_accepted

    @property
    def paid(self) -> Cents:
        """What was seen to be added to a spot that is not right."""
        return max(0, self._paid_up_to - self._unpaid)

    @property
    def holds_a_loser(self) -> bool:
        is_loser = self._target == self._after_takes and bool(self.owed.sum_of("take"))
        return is_loser and not self.is_right and (self._holds or 0) > self._most_allowed

    @property
    def _most_allowed(self) -> Cents:
        return self._target + self.unplayed

    def has_seen(self, line: Line) -> bool:
        """Whether this line of its bet is done."""
        is_gone = line.act == "take" and self._was_lifted_unpaid
        return self.has_moved or is_gone or line in self.owed.lines[: self._lines_done]

    def see(self, worth: Cents | None, *, replaced: bool) -> None:
        """None is a reader that has failed, or a chip that it cannot value."""
        before, self._holds = self._holds, worth
        if worth is None:
            return
        is_as_owed = worth in (self._target, self._most_allowed)
        if self.unplayed and (replaced or worth in (0, self._target, (before or 0) - self.unplayed)):
            self._unpaid -= self.unplayed
            self.unplayed = 0
        if self.is_right:
            return
        # Other chips in a loser's place are a new bet, unless the loser was paid and they may be that payment.
        is_new_bet = replaced and not self._target and not self._paid_up_to
        # A split whose hands cancel out is right as it lies, so the player may lift it untouched.
        if is_as_owed or is_new_bet or (worth == 0 and before == self._target):
            self._become_right()
        elif self._is_accepted:
            return
        elif worth == 0 and not self._takes_leave_it_empty:
            self._lifted()
        elif self._was_lifted_unpaid:
            self._was_lifted_unpaid = worth != self._unpaid  # any other chips are a bet for the next round
        else:
            self._follow(worth)
            self._count_lines_done(worth)

    def accept(self) -> None:
        """A supervisor lets its mistake stand. It may still be put right, but what the player adds is not counted."""
        self._is_accepted = self.finding.is_wrong
        if self._is_accepted:
            self.excess = 0

    def held_too_much(self) -> None:
        """Its excess has stood for as long as a dealer may take to make change."""
        if self.excess:
            self.checked, self.overpaid = "over", self.excess

    def conclude(self) -> None:
        """The round is to end."""
        if self.is_right or self._is_accepted:
            return
        if self._holds == self._target:
            self._become_right()
        elif self.excess:
            self.held_too_much()
        elif self.holds_a_loser:
            self.checked, self.overpaid = "not-collected", (self._holds or 0) - self._most_allowed
        elif self._holds is not None:
            self._find_short()

    @property
    def _takes_leave_it_empty(self) -> bool:
        """As when a jackpot bet's stake is collected before its prize is paid."""
        return not self._after_takes and not self._paid_up_to

    def _follow(self, worth: Cents) -> None:
        if worth == self._after_takes + self.unplayed:
            self._unpaid = min(self._unpaid, worth)
        is_paid = worth > self._unpaid
        if is_paid and worth > self._most_allowed:
            self.excesses += not self.excess
            self.excess, self._paid_up_to = worth - self._most_allowed, worth
            if self.checked == "over":
                self.overpaid = self.excess
        elif self.excess:
            self.excess, self._paid_up_to = 0, worth
        elif is_paid:
            self._paid_up_to = max(self._paid_up_to, worth)
        # An overpaid spot that is left with just its stake stays over: most likely the player took the rest.
        if self.checked in ("over", "short") and is_paid and not self.excess:
            self.checked, self.overpaid = "short", self._paid_up_to - self._most_allowed

    def _count_lines_done(self, worth: Cents) -> None:
        holds = (self.owed.stakes or 0) + self.unplayed
        for count, line in enumerate(self.owed.lines, 1):
            holds += {"pay": 1, "take": -1, "return": 0}[line.act] * (line.amount or 0)
            if holds == worth and line.act != "return":
                self._lines_done = max(self._lines_done, count)
                return

    def _lifted(self) -> None:
        """An excess is still given its time: the dealer may have lifted the stack to count it again."""
        if not self._paid_up_to:
            self._was_lifted_unpaid = True
        elif not self.excess:
            self._find_short()

    def _find_short(self) -> None:
        if 0 < self._paid_up_to < self._most_allowed and self.checked != "over":
            self.checked, self.overpaid = "short", self._paid_up_to - self._most_allowed

    def _become_right(self) -> None:
        self._put_right = self.checked != "unseen"
        self.checked, self.overpaid, self.excess, self.has_moved = "right", 0, 0, True
