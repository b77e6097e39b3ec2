"""What is wrong at a table now, from its row of `floor.pit`."""

from enum import IntEnum

from firmware_app.displays.faults import FAULTS
from firmware_app.floor.messages import Call
from firmware_app.floor.pit_site.markup import Html, capitalised, join, note, tag
from firmware_app.floor.pit_site.reader import Reader, Row

_RESTING = ("table closed", "in service")
_NO_CONTACT = "It may be playing on. Have a technician check its power, its link and the network."


class Standing(IntEnum):
    """The most urgent first."""

    STOPPED = 0
    CALLING = 1
    SILENT = 2
    OPEN = 3
    RESTING = 4

    @property
    def is_trouble(self) -> bool:
        return self < Standing.OPEN


def standing_of(table: Row) -> Standing:
    """A table that was closed and then switched off is in no trouble, and nor is one that has yet to join."""
    if table["state"] == "no contact":
        is_expected = table["last_state"] in (None, "table closed") and not calls_of(table)
        return Standing.RESTING if is_expected else Standing.SILENT
    if table["state"] not in ("open", *_RESTING):
        return Standing.STOPPED
    if calls_of(table):
        return Standing.CALLING
    return Standing.OPEN if table["state"] == "open" else Standing.RESTING


def calls_of(table: Row) -> list[Call]:
    """A table of an earlier release sends only its alarms' codes."""
    if table["calls"] is None:
        return [Call(code, *FAULTS.get(code, ("", ""))) for code in table["open_alarms"]]
    return [Call(*(str(each.get(name, "")) for name in Call.__struct_fields__)) for each in table["calls"]]


def state_badge(table: Row) -> Html:
    standing = standing_of(table)
    words = table["state"]
    if table["last_contact"] is None:
        words = "not yet joined"
    elif words == "no contact" and standing == Standing.RESTING:
        words = "closed, no contact"
    elif standing == Standing.CALLING:
        words = f"{words}, with an alarm"
    return tag("span", capitalised(words), class_=f"badge {standing.name.lower()}")


def what_is_wrong(reader: Reader, table: Row) -> Html:
    calls = [_call(each) for each in calls_of(table)]
    if table["state"] != "no contact":
        return tag("ul", *calls, class_="calls")
    silence = _call(Call("no contact", f"Last heard at {reader.time(table['last_contact'])}.", _NO_CONTACT))
    earlier = join(note("When it was last heard:"), tag("ul", *calls, class_="calls")) if calls else None
    return join(tag("ul", silence, class_="calls"), earlier)


def title_of(code: str) -> str:
    return capitalised(code.replace("-", " ") if code in FAULTS else code)


def _call(call: Call) -> Html:
    detail = call.detail.removeprefix(f"{call.device}: ")
    return tag(
        "li",
        tag("strong", title_of(call.code)),
        " ",
        tag("span", call.device, class_="device") if call.device else None,
        tag("p", capitalised(detail)) if detail else None,
        note(call.remedy) if call.remedy else None,
    )
