"""A cabinet's shift report, and what a supervisor may do to a game."""

from tests.cabinet.books import LOSS, cabinet, cabinet_of
from tests.console.terminal import console
from tests.support import croupier, play


def shift(state):
    return " ".join(croupier("audit", "shift", "--state", state)[1].split())


def test_the_theoretical_win_goes_by_the_machine_that_was_played(state):
    play("bill 100; game evening-star; stops 2 2 2 2; max-bet", state, "slot")
    assert " 1.54 all " in shift(state)  # 25 at 6.1753%; the first machine's edge would give 1.35


def test_a_ticket_paid_by_hand_is_in_the_shift_and_one_put_back_in_is_not(state):
    with console(table="slot", state=state) as (terminal, slot):
        slot.do("bill 20; cash-out; ticket last; bill 5; cash-out")
        terminal.ask(f"redeem {slot.rig.printer.tickets[-1].number}")
    assert "tickets-out 45.00, tickets-in 20.00 Tickets paid by hand: 25.00" in shift(state)


def test_an_expired_ticket_that_leaves_the_ledger_is_in_the_shift(state, monkeypatch):
    monkeypatch.setattr("firmware_app.cabinet.tickets.MOST_TICKETS", 1)
    with cabinet("set cabinet.ticket_days 1", state) as slot:
        slot.do("bill 2; cash-out; clock forward 90000; bill 5; cash-out")
    assert "Expired tickets dropped from the ledger: 2.00" in shift(state)


def test_a_game_cannot_be_voided_and_a_correction_moves_no_credit(state):
    with console(settings="set cabinet.spin_seconds 5", table="slot", state=state) as (terminal, slot):
        slot.do(f"bill 5; {LOSS}; button spin")
        assert "finishes each game by itself" in terminal.ask("void a dispute")
        slot.do("wait 6")
        assert "Pay 4.00" in terminal.ask("correct 1 1 spin 3 a dispute")
        assert (cabinet_of(slot).credit, cabinet_of(slot).meters["coin-out"]) == (400, 0)
    assert "corrections 0.00 -4.00" in shift(state)
