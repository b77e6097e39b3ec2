"""A cabinet's credit, its meters, and the hand pays that it owes."""

from firmware_app.cabinet.state import CabinetState, Owed, Ticket
from firmware_app.games.money import Cents
from firmware_app.records.outcomes import CabinetMeter, HandPay, Metered
from firmware_app.station.station import Emit


class Books:
    def __init__(self, state: CabinetState, emit: Emit) -> None:
        self._state = state
        self._emit = emit

    @property
    def credit(self) -> Cents:
        return self._state.credit

    @property
    def ticket_in_doubt(self) -> Ticket | None:
        return next((owed.in_doubt for owed in self._state.owed if owed.in_doubt), None)

    def enter(self, meter: CabinetMeter, amount: Cents, *, to_credit: Cents) -> None:
        state = self._state
        state.meters[meter] = state.meters.get(meter, 0) + amount
        state.credit += to_credit
        self._emit(Metered(meter, amount, state.credit))

    def withdraw_credit(self) -> Cents:
        """It is metered once it is known to have left, as a ticket or a hand pay."""
        amount, self._state.credit = self._state.credit, 0
        return amount

    def trust(self, stored: Metered) -> None:
        self._state.credit = stored.credit

    def take_over(self, stored: Metered) -> None:
        state = self._state
        state.meters[stored.meter] = state.meters.get(stored.meter, 0) + stored.cents
        state.credit = stored.credit
        if stored.meter == "hand-pays":
            del state.owed[:1]

    def owe(self, amount: Cents, why: str, in_doubt: Ticket | None = None) -> None:
        self._state.owed.append(Owed(HandPay(amount, why), in_doubt))
        self._emit(HandPay(amount, why))

    def cancel_hand_pay_for(self, ticket: Ticket) -> None:
        self._state.owed.remove(next(owed for owed in self._state.owed if owed.in_doubt == ticket))

    def sign_off(self) -> None:
        self.enter("hand-pays", self._state.owed.pop(0).hand_pay.cents, to_credit=0)
