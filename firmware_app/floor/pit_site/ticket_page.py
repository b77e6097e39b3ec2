"""Looking a ticket up. Its number comes in the body of a POST, and no page repeats more than its last four digits."""

from firmware_app.floor.database import Row
from firmware_app.floor.pit_site.markup import (
    Column,
    Html,
    Page,
    capitalised,
    field,
    figures,
    form,
    join,
    listing,
    note,
    tag,
)
from firmware_app.floor.pit_site.reader import Query, Reader
from firmware_app.floor.ticket_number import ticket_digits

MOST_CONFLICTS = 50

_CONFLICTS = (Column("Cabinet"), Column("Time"), Column("Detail", "long"))
_NOT_GRANTED = "Your role may not look tickets up. The floor's owner can grant it floor.look_up_ticket."


def ticket_page(reader: Reader, typed: Query) -> Page:
    for each in reader.rows_if_granted("SELECT mode() WITHIN GROUP (ORDER BY time_zone) AS zone FROM floor.pit"):
        reader.use_zone(each["zone"])
    number = field("Ticket's number", "number", inputmode="numeric", maxlength=40, required="", autocomplete="off")
    (right,) = reader.rows("SELECT has_function_privilege('floor.look_up_ticket(text)', 'execute') AS is_granted")
    if right["is_granted"]:
        finder = join(
            form("/ticket", "Look up", number, method="post"),
            note("Type or scan its 18 digits. Looking does not spend or hold it."),
            _answer(reader, typed["number"]) if "number" in typed else None,
        )
    else:
        finder = tag("p", _NOT_GRANTED, class_="message")
    conflicts = reader.section("Conflicts in the last 30 days", _conflicts)
    return Page("Tickets", join(tag("h1", "Tickets"), finder, conflicts, reader.zone_note()))


def _answer(reader: Reader, typed: str) -> Html:
    if not (digits := ticket_digits(typed)):
        return tag("p", "That is not a ticket's number. Give its 18 digits.", class_="message", role="alert")
    heading = tag("h2", f"Ticket ending {digits[-4:]}")
    if not (found := reader.rows("SELECT * FROM floor.look_up_ticket(%s)", digits)):
        verdict = tag("p", "Do not pay: it is unknown.", class_="result")
        advice = note("Check the number. A cabinet that has no contact has not yet reported its latest tickets.")
        return tag("article", heading, verdict, advice, class_="stopped", role="status")
    ticket = found[0]
    taken = "Held" if ticket["state"] == "held" else "Redeemed"
    facts = {
        "Amount": reader.money(ticket["amount"]),
        "Printed by": ticket["issued_by"],
        "Reported at": reader.time(ticket["issued_at"]),
        f"{taken} by": ticket["taken_by"],
        f"{taken} at": reader.time(ticket["taken_at"]),
        "Expiry": None if ticket["state"] == "redeemed" else reader.time(ticket["expires_at"]),
    }
    style = "stopped" if ticket["why"] else "open"
    return tag("article", heading, _verdict(ticket), figures(facts), class_=style, role="status")


def _verdict(ticket: Row) -> Html:
    if ticket["why"]:
        return tag("p", f"Do not pay: {ticket['why']}.", class_="result")
    advice = note("A cashier must redeem it before paying. Until then any cabinet will still take it.")
    return join(tag("p", "It is good, and unspent.", class_="result"), advice)


def _conflicts(reader: Reader) -> Html:
    found = reader.rows(
        "SELECT * FROM floor.alarms WHERE code = 'ticket-conflict' AND at > now() - interval '30 days'"
        f" ORDER BY at DESC LIMIT {MOST_CONFLICTS}"
    )
    rows = ([each["table_id"], reader.time(each["at"]), capitalised(each["detail"])] for each in found)
    return listing(_CONFLICTS, rows, "None. A conflict is a ticket that may have been paid twice.")
