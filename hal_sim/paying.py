"""The simulated dealer's taking and paying: chips move between the spots, the tray and the players."""

from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents
from firmware_app.table.payments.lines import AWARD, PUSH, VOID, Line, PaymentList
from firmware_app.table.view import TableView
from hal_sim.rig import Rig


class Paying:
    """It follows the table's list, and remembers for itself what it has done in this round."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._round = 0
        self._done: list[Line] = []
        self._touched: set[Spot] = set()  # by a script, so that `left_to_do` leaves them as they are

    def take_over(self, view: TableView) -> None:
        """An earlier run may have begun to pay."""
        listed = self._listed(view)
        self._done = [line for line in listed.lines if line.state == "done"]
        for spot in view.decided:
            if view.felt.get(spot, 0) not in (None, (view.stakes.get(spot) or 0) + view.raised.get(spot, 0)):
                self._touched.add(spot)

    def touch(self, spot: Spot, view: TableView) -> None:
        """Chips that move on a bet before it is decided are late or lifted, and no payment."""
        self._listed(view)
        if spot in view.decided or view.last_payments:
            self._touched.add(spot)

    def note_taken(self, spot: Spot, amount: Cents | None, view: TableView) -> None:
        """A script takes a bust hand itself, while the box's other hands play on."""
        takes = (line for line in self.left_to_do(view) if (line.act, line.spot, line.amount) == ("take", spot, amount))
        if line := next(takes, None):
            self._done.append(line)

    def taken_from(self, spot: Spot, view: TableView) -> Cents:
        self._listed(view)
        return sum(line.amount or 0 for line in self._done if line.spot == spot and line.act == "take")

    def left_to_do(self, view: TableView) -> list[Line]:
        """The table takes a line for done once play has moved on, and this dealer may still owe it."""
        lines, done = self._listed(view).lines, {line.key for line in self._done}
        to_do = (line for line in lines if line.why not in (AWARD, PUSH, VOID) and line.key not in done)
        return [line for line in to_do if self._is_left_to_the_dealer(line)]

    def do(self, line: Line) -> None:
        """The shift's books leave out a bet that nobody valued, so its chips are kept out of the tray too."""
        rig, spot, amount = self._rig, line.spot, line.amount
        self._done.append(line)
        if line.act == "return" or amount is None:
            if line.act != "pay":
                rig.chips.put_back(self._lift(spot, amount))
        elif line.act == "take":
            lifted = self._lift(spot, amount)
            rig.tray.put_in(lifted + rig.chips.take(amount - rig.chips.worth(lifted)))  # the rest is from the player
        elif rig.table_file.game.bets[spot.bet].paid_apart or rig.site(spot) not in rig.table_file.spots:
            rig.chips.put_back(rig.tray.take_out(amount))
        else:
            self.pay(spot, amount)

    def pay(self, spot: Spot, amount: Cents) -> None:
        rig = self._rig
        rig.lay(spot, rig.stacks.get(spot, []) + rig.tray.take_out(amount, rig.colour_of(spot)))

    def take(self, spot: Spot, amount: Cents | None = None) -> None:
        self._rig.tray.put_in(self._lift(spot, amount))

    def colour_up(self, spot: Spot) -> None:
        """The stack is changed for other chips of the same worth."""
        rig = self._rig
        if stack := rig.stacks.get(spot):
            rig.lay(spot, rig.tray.take_out(rig.chips.worth(stack), rig.colour_of(spot)))
            rig.tray.put_in(stack)

    def _lift(self, spot: Spot, amount: Cents | None) -> list[str]:
        """Chips of this worth off a spot, or all that it has. Change is made where the stack has no such chips."""
        rig = self._rig
        stack = rig.stacks.get(spot, [])
        lifted: list[str] = []
        left: list[str] = []
        wanted = rig.chips.worth(stack) if amount is None else min(amount, rig.chips.worth(stack))
        for uid in sorted(stack, key=lambda uid: -rig.chips.worth([uid])):
            if rig.chips.worth([*lifted, uid]) <= wanted:
                lifted.append(uid)
            else:
                left.append(uid)
        if short_by := wanted - rig.chips.worth(lifted):
            broken = left.pop()  # no chip that is left fits, so each is worth more than is lacking
            lifted += rig.chips_for(spot, short_by)
            left += rig.chips_for(spot, rig.chips.worth([broken]) - short_by)
            rig.chips.put_back([broken])
        if stack:
            rig.lay(spot, left)
        return lifted

    def _is_left_to_the_dealer(self, line: Line) -> bool:
        """A line that undoes another is due only if chips did move, by this dealer or by a script."""
        if not line.is_undo:
            return line.spot not in self._touched
        return line.spot in self._touched or any(
            each.spot == line.spot and each.hand == line.hand and each.act not in (line.act, "return")
            for each in self._done
        )

    def _listed(self, view: TableView) -> PaymentList:
        """The list that the dealer's screen shows. A new round's starts the memory afresh."""
        listed = view.last_payments or view.payments
        if listed.round != self._round:
            self._round, self._done, self._touched = listed.round, [], set()
        return listed
