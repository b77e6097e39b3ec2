"""What is wrong at a table now, from its row of `floor.pit`."""

from enum import IntEnum

from firmware_app.displays.faults import FAULTS
from firmware_app.floor.database import Row
from firmware_app.floor.messages import Call
from firmware_app.floor.pit_site.markup import Html, capitalised, join, note, tag
from firmware_app.floor.pit_site.reader import Reader

_OUT_OF_PLAY = ("table closed", "in service")
_NO_CONTACT = "It may be playing on. Have a technician check its power, its link and the network."


class Urgency(IntEnum):
    """The most urgent first."""

    STOPPED = 0
    CALLING = 1
    SILENT = 2
    OPEN = 3
    RESTING = 4

    @property
    def is_trouble(self) -> bool:
        return self < Urgency.OPEN


def urgency_of(table: Row) -> Urgency:
    """A table that was closed and then switched off is in no trouble, and nor is one that has yet to join."""
    if table["state"] == "no contact":
        is_expected = table["last_state"] in (None, "table closed") and not calls_of(table)
        return Urgency.RESTING if is_expected else Urgency.SILENT
    if table["state"] not in ("open", *_OUT_OF_PLAY):
        return Urgency.STOPPED
    if calls_of(table):
        return Urgency.CALLING
    return Urgency.OPEN if table["state"] == "open" else Urgency.RESTING


def calls_of(table: Row) -> list[Call]:
    """A table of an earlier release sends only its alarms' codes."""
    if table["calls"] is None:
        return [Call(code, *FAULTS.get(code, ("", ""))) for code in table["open_alarms"]]
    return [Call(*(str(each.get(name, "")) for name in Call.__struct_fields__)) for each in table["calls"]]


def state_badge(table: Row) -> Html:
    urgency = urgency_of(table)
    words = table["state"]
    if table["last_contact"] is None:
        words = "not yet joined"
    elif words == "no contact" and urgency == Urgency.RESTING:
        words = "closed, no contact"
    elif urgency == Urgency.CALLING:
        words = f"{words}, with an alarm"
    return tag("span", capitalised(words), class_=f"badge {urgency.name.lower()}")


def what_is_wrong(reader: Reader, table: Row) -> Html:
    calls = [_call(each, "At the table: ") for each in calls_of(table)]  # remedies are worded for the dealer
    if table["state"] != "no contact":
        return tag("ul", *calls, class_="calls")
    silence = _call(Call("no contact", f"Last heard at {reader.time(table['last_contact'])}.", _NO_CONTACT))
    earlier = join(note("When it was last heard:"), tag("ul", *calls, class_="calls")) if calls else None
    return join(tag("ul", silence, class_="calls"), earlier)


def title_of(code: str) -> str:
    return capitalised(code.replace("-", " ") if code in FAULTS else code)


def _call(call: Call, before_remedy: str = "") -> Html:
    detail = call.detail.removeprefix(f"{call.device}: ")
    return tag(
        "li",
        tag("strong", title_of(call.code)),
        " ",
        tag("span", call.device, class_="device") if call.device else None,
        tag("p", capitalised(detail)) if detail else None,
        note(before_remedy, call.remedy) if call.remedy else None,
    )
