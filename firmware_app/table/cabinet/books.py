"""What every part of a cabinet works through: its books, and whether it is locked up."""

from collections.abc import Callable

from firmware_app.games.money import Cents
from firmware_app.table.cabinet.state import Owed, Ticket
from firmware_app.table.outcomes import Alarm, AlarmCode, CabinetMeter, HandPay, Metered, Outcome
from firmware_app.table.rules import Rules
from firmware_app.table.standing import Standing

_NO_PART_IN_PLAY = ("console",)


def lock_ups(standing: Standing) -> list[str]:
    """Each reason why the cabinet neither plays nor takes money. All of them outlast a restart."""
    cabinet = standing.cabinet
    faults = {device: "lost" for device in standing.lost if device not in _NO_PART_IN_PLAY} | cabinet.faults
    reasons = ["door open"] * standing.door_open + [f"{device}: {fault}" for device, fault in faults.items()]
    reasons += ["note in doubt"] * bool(cabinet.note_in_doubt) + ["hand pay"] * bool(cabinet.owed)
    return reasons + [standing.pause.lower()] * bool(standing.pause)


class Books:
    def __init__(self, standing: Standing, rules: Rules, tell: Callable[[Outcome], None]) -> None:
        assert rules.cabinet
        self.standing = standing
        self.cabinet = standing.cabinet
        self.rules = rules.cabinet
        self.linked = rules.linked
        self.tell = tell

    @property
    def lock_up(self) -> str:
        return next(iter(lock_ups(self.standing)), "")

    def enter(self, meter: CabinetMeter, amount: Cents, *, to_credit: Cents) -> None:
        cabinet = self.cabinet
        cabinet.meters[meter] = cabinet.meters.get(meter, 0) + amount
        cabinet.credit += to_credit
        self.tell(Metered(meter, amount, cabinet.credit))

    def owe(self, amount: Cents, why: str, in_doubt: Ticket | None = None) -> None:
        self.cabinet.owed.append(Owed(HandPay(amount, why), in_doubt))
        self.tell(HandPay(amount, why))

    def alarm(self, code: AlarmCode, detail: str, device: str = "") -> None:
        self.tell(Alarm(code, detail, device=device))
