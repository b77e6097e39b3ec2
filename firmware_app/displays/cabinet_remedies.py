"""What to do about the alarms that only a cabinet raises."""

from drivers.cabinet.printer import PAPER_IS_LOW
from drivers.cabinet.validator import READS_NO_TICKETS
from firmware_app.cabinet.notes import STACKED_UNASKED
from firmware_app.records.outcomes import Alarm, AlarmCode

_OF_A_FAULT = {
    PAPER_IS_LOW: "Load paper soon. Play goes on.",
    READS_NO_TICKETS: "Send players with tickets to the cashier. Have a technician check the validator's model.",
    STACKED_UNASKED.detail: "Open the door, and compare the stacker with the meters. A supervisor repays the player.",
}
# The ledger's reasons, the floor's or the cabinet's own, by a word of each.
_OF_A_TICKET = {
    ("unknown", "paid", "redeemed"): "Do not pay it. If the player disputes that, a cashier can look it up.",
    ("expired",): "It is no longer valid. Only a supervisor or the cashier may honour it.",
    ("held",): "Do not pay it: another cabinet has claimed it. A cashier can look it up.",
}


def cabinet_remedy(alarm: Alarm) -> str:
    """Empty for an alarm whose remedy is the same at a table."""
    if alarm.code == AlarmCode.TICKET_REFUSED:
        why = alarm.detail.rpartition(": ")[2].replace(",", " ").split()
        fitting = (text for words, text in _OF_A_TICKET.items() if not set(words).isdisjoint(why))
        return next(fitting, "Nothing was taken from it. The player may try again, or take it to the cashier.")
    return _OF_A_FAULT.get(alarm.detail, "") if alarm.code == AlarmCode.DEVICE_FAULT else ""
