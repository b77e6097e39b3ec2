"""When a round goes on by itself. The table reads no clock: it names a wait, and is told when that has elapsed."""

from firmware_app.table.cabinet.turn import cabinet_wait
from firmware_app.table.events import SHOE, Wait
from firmware_app.table.round import Round, Task
from firmware_app.table.standing import Standing

SHOE_RESULT_SECONDS = 3.0  # after this the table goes by its own result, and checks the shoe's if it comes
OVERDRAW_SECONDS = 5.0  # with no keypad, a card this soon after the result is taken for an overdraw


def current_wait(round_: Round, standing: Standing) -> tuple[Wait, float] | None:
    rules, task = round_.rules, round_.task
    if rules.cabinet:
        return cabinet_wait(round_, standing)
    if task is Task.SHOE_RESULT:
        return "shoe-result", SHOE_RESULT_SECONDS
    if task is Task.PAY and (rules.shoe_deals or rules.has_wheel):
        return "pay-interval", rules.pay_interval
    return None if rules.has_keypad else _wait_with_no_keypad(round_, standing)


def _wait_with_no_keypad(round_: Round, standing: Standing) -> tuple[Wait, float] | None:
    rules, task = round_.rules, round_.task
    if task is Task.PAY:
        window = min(OVERDRAW_SECONDS, rules.pay_interval)
        if round_.next_card_begins_a_hand:
            return "pay-interval", rules.pay_interval - window
        return "overdraw-window", window
    if task is Task.BETS and round_.unchecked and rules.has_shoe and SHOE not in standing.lost:
        return "quiet-shoe", rules.abandon_after  # a hand that was begun unseen would have gone on by then
    needs_a_person = task in (Task.KEY_CARD, Task.CHECK_CARDS, Task.SUPERVISOR) or round_.needs_number
    return ("abandon", rules.abandon_after) if needs_a_person and not rules.has_console else None
