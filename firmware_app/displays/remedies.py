"""What to do about an alarm, in words that fit its device and what the table is waiting for."""

from drivers.cabinet.printer import PAPER_IS_LOW
from drivers.cabinet.validator import READS_NO_TICKETS
from firmware_app.cabinet.notes import STACKED_UNASKED
from firmware_app.displays.faults import FAULTS
from firmware_app.records.outcomes import Alarm, AlarmCode
from firmware_app.station.view import Task, View
from firmware_app.table.sources.dice import Shake
from firmware_app.table.view import TableView

_CABLE = "Have a technician check its cable and its power."
_WITHOUT = {
    "shoe": "Enter each card yourself, when it is asked for.",
    "wheel": "Enter each number yourself.",
    "dice": "Enter each roll yourself.",
    "shaker": "Shake the dice by hand, and enter the roll.",
    "presence": "Play goes on. Enter any stake that is not shown.",
    "lights": "Play goes on. Take and pay by the list.",
}
_OF_A_FAULT = {
    PAPER_IS_LOW: "Load paper soon. Play goes on.",
    READS_NO_TICKETS: "Send players with tickets to the cashier. Have a technician check the validator's model.",
    STACKED_UNASKED.detail: "Open the door, and compare the stacker with the meters. A supervisor repays the player.",
}
_OF_A_DEVICE = {
    "backup": "Play goes on. Have a technician check the backup's disk.",
    "shoe": "Clear the shoe's own error, and then do as the screen says.",
    "wheel": "Clear the wheel's own error, and then do as the screen says.",
}
# The ledger's reasons, the floor's or the cabinet's own, by a word of each.
_OF_A_TICKET = {
    ("unknown", "paid", "redeemed"): "Do not pay it. If the player disputes that, a cashier can look it up.",
    ("expired",): "It is no longer valid. Only a supervisor or the cashier may honour it.",
    ("held",): "Do not pay it: another cabinet has claimed it. A cashier can look it up.",
}


def remedy(alarm: Alarm, view: View) -> str:
    general = FAULTS[alarm.code][1]
    match alarm.code:
        case AlarmCode.DEVICE_LOST:
            return _without(alarm.device, view) or general
        case AlarmCode.DEVICE_FAULT:
            return _OF_A_FAULT.get(alarm.detail) or _OF_A_DEVICE.get(alarm.device, general)
        case AlarmCode.TICKET_REFUSED:
            why = alarm.detail.rpartition(": ")[2].replace(",", " ").split()
            fitting = (text for words, text in _OF_A_TICKET.items() if not set(words).isdisjoint(why))
            return next(fitting, "Nothing was taken from it. The player may try again, or take it to the cashier.")
        case AlarmCode.MISREAD if isinstance(view, TableView):
            return _of_a_misread(view)
        case AlarmCode.RESULT_MISMATCH if alarm.code not in getattr(view, "holds", ()):
            return "That round is over. Have a supervisor look it up, and `correct` its bets."
    return general


def _without(device: str, view: View) -> str:
    """With no keypad and no touch screen, the dealer can stand in for nothing."""
    return f"{_WITHOUT[device]} {_CABLE}" if device in _WITHOUT and view.rules.has_keypad else ""


def _of_a_misread(view: TableView) -> str:
    if AlarmCode.MISREAD in view.holds:
        return "A supervisor voids the round or accepts it."
    if not view.rules.has_keypad:
        return "Stop dealing, and call a supervisor."
    if view.shoe.first_card_unread:
        return "Enter the card that was shown."
    if "wheel" in view.game.equipment:
        return "Enter the number where the ball lies." if view.needs_number else "Check the number against the wheel."
    if view.shake is Shake.NO_ROLL:
        return "Shake again, or enter the dice as they lie."
    if view.task is Task.KEY_CARD:
        may_be_none = " If no card left the shoe, say that instead." if "no-card" in view.allowed else ""
        return f"Enter the card that is asked for.{may_be_none}"
    if view.needs_check:
        return "Compare the cards that are shown with those on the felt."
    return "Deal on. The card is asked for once it is face up."
