"""What to do about an alarm, in words that fit its device and what the table is waiting for."""

from firmware_app.cabinet.view import CabinetView
from firmware_app.displays.faults import FAULTS
from firmware_app.records.outcomes import Alarm, AlarmCode
from firmware_app.station.view import Task, View
from firmware_app.table.sources.shake import Shake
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
_OF_A_DEVICE = {
    "backup": "Play goes on. Have a technician check the backup's disk.",
    "shoe": "Clear the shoe's own error, and then do as the screen says.",
    "wheel": "Clear the wheel's own error, and then do as the screen says.",
}


def remedy(alarm: Alarm, view: View) -> str:
    if isinstance(view, CabinetView):
        from firmware_app.displays.cabinet_remedies import cabinet_remedy

        if own := cabinet_remedy(alarm):
            return own
    general = FAULTS[alarm.code][1]
    match alarm.code:
        case AlarmCode.DEVICE_LOST:
            return _without(alarm.device, view) or general
        case AlarmCode.DEVICE_FAULT:
            return _OF_A_DEVICE.get(alarm.device, general)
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
