"""A state folder whose table file turns a cabinet into a table, or back. Neither can finish the other's business."""

from firmware_app.games.money import with_cents
from firmware_app.table.round import Round
from firmware_app.table.rules import Rules
from firmware_app.table.standing import Standing


def stranded_by(rules: Rules, round_: Round, standing: Standing) -> list[str]:
    """Each thing that could be neither finished nor paid under these rules."""
    if bool(rules.cabinet) == bool(round_.rules.cabinet):
        return []
    cabinet = standing.cabinet
    unpaid = sum(ticket.cents for ticket in cabinet.tickets.values())
    outstanding = {
        "a round that is not over": round_.closed or standing.kept or standing.queued,
        "a jackpot to sign off": standing.unsigned,
        f"credit of {with_cents(cabinet.credit)}": cabinet.credit,
        "a note in the validator": cabinet.note or cabinet.note_in_doubt,
        f"{with_cents(cabinet.on_its_way_out)} on its way out": cabinet.on_its_way_out,
        f"unpaid tickets worth {with_cents(unpaid)}": unpaid,
    }
    return [what for what, is_there in outstanding.items() if is_there]
