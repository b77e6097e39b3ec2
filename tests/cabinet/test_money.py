"""Bills, tickets, hand pays and lock-ups."""

import pytest

from firmware_app.cabinet.lock_ups import Cause, LockUp
from firmware_app.records.outcomes import HandPay
from tests.cabinet.books import FIVE_WILDS, LOSS, assert_matches_the_stacker, cabinet, cabinet_of, last_ticket
from tests.console.terminal import console
from tests.support import croupier, entries, play

DAY = 24 * 3600


class TestTickets:
    def test_a_ticket_holds_the_whole_credit_and_pays_once(self):
        with cabinet() as slot:
            slot.do(f"bill 20; bill 5; {LOSS}; spin; cash-out")
            (ticket,) = slot.rig.printer.tickets
            assert (slot.credit, ticket.lines[:3]) == (0, ["slot-1", "CASH OUT TICKET", "24.00"])
            slot.do(f"{last_ticket(slot)}; expect alarm none; {last_ticket(slot)}; {LOSS}; spin")
            assert slot.rig.validator.returned == [ticket.number]
            assert_matches_the_stacker(slot)
        assert (slot.rounds[1]["alarms"], slot.rounds[1]["result"]["tickets"]) == (["ticket-refused"], [ticket.number])
        assert cabinet_of(slot).meters == {
            "bills-in": 2500, "coin-in": 200, "coin-out": 0, "tickets-out": 2400, "tickets-in": 2400
        }  # fmt: skip

    def test_an_unknown_ticket_is_handed_back(self):
        with cabinet() as slot:
            slot.do("ticket 123456789012345678; expect alarm ticket-refused")
            assert (slot.credit, slot.rig.validator.returned) == (0, ["123456789012345678"])

    def test_a_ticket_outlasts_the_script_that_printed_it(self, state):
        (game,) = play(f"bill 10; cash-out; bill 1; {LOSS}; spin", state, "slot")
        (number,) = game["result"]["tickets"]
        later = [play(f"ticket {number}; {LOSS}; spin", state, "slot")[0] for _ in range(2)]
        assert [(game["result"]["credit"], game["alarms"]) for game in later] == [
            ("9.00", []),
            ("8.00", ["ticket-refused"]),
        ]

    @pytest.mark.parametrize(("seconds", "credit"), [(DAY - 60, 1000), (DAY + 60, 0)])
    def test_a_ticket_expires(self, seconds, credit):
        with cabinet("set cabinet.ticket_days 1") as slot:
            slot.do(f"bill 10; cash-out; wait {seconds}; wait 10; ticket last")
            assert slot.credit == credit

    def test_a_ticket_that_the_credit_has_no_room_for_keeps_its_worth(self):
        with cabinet("set cabinet.most_credit 100") as slot:
            slot.do("bill 100; cash-out; bill 1; ticket last; expect alarm ticket-refused; bill 100")
            assert (slot.credit, slot.alarms) == (100, ["ticket-refused", "bill-refused"])
            slot.do(f"{LOSS}; spin; {last_ticket(slot)}; expect credit 100")
            assert_matches_the_stacker(slot)

    def test_a_full_ledger_drops_an_expired_ticket_and_never_a_valid_one(self, monkeypatch):
        monkeypatch.setattr("firmware_app.cabinet.tickets.MOST_TICKETS", 1)
        with cabinet("set cabinet.ticket_days 1") as slot:
            slot.do("bill 1; cash-out; bill 2; cash-out")
            assert slot.view.hand_pays == (HandPay(200, "the ticket ledger has no room"),)
            slot.do(f"sign-off; wait {2 * DAY}; wait 10; bill 5; cash-out")
            assert [ticket.cents for ticket in cabinet_of(slot).tickets.values()] == [500]

    def test_a_ticket_from_a_clock_that_ran_ahead_does_not_jam_the_ledger(self, monkeypatch):
        monkeypatch.setattr("firmware_app.cabinet.tickets.MOST_TICKETS", 2)
        with cabinet("set cabinet.ticket_days 1") as slot:
            slot.do(f"clock forward {900 * DAY}; bill 1; cash-out; clock back {900 * DAY}; bill 2; cash-out")
            slot.do(f"clock forward {2 * DAY}; bill 5; cash-out")
            assert [ticket.cents for ticket in cabinet_of(slot).tickets.values()] == [100, 500]

    def test_a_tickets_number_is_shown_nowhere_but_on_the_ticket(self, state):
        with console(table="slot", state=state) as (terminal, slot):
            terminal.ask("trace validator")
            slot.do("bill 10; cash-out; ticket last; ticket last; cash-out")
            terminal.type("\x03")
            for command in ("tickets", "log", "faults", "status", "recall 1"):
                terminal.ask(command)
            numbers = [ticket.number for ticket in slot.rig.printer.tickets]
            shown = terminal.raw.decode() + repr(slot.view)
        shown += "".join(croupier("audit", *words, "--state", state)[1] for words in (["export"], ["search", "ticket"]))
        assert f"...{numbers[1][-4:]}" in shown
        for number in numbers:
            assert number not in shown
            assert number.encode()[:12].hex(" ") not in shown.lower()


class TestHandPays:
    def test_a_win_over_the_limit_waits_for_a_supervisor_across_a_restart(self):
        with cabinet("set cabinet.hand_pay_over 999") as slot:
            slot.do(f"bill 5; {FIVE_WILDS}; spin; power-cut; expect prompt HAND PAY 1000; spin; bill 5")
            assert (slot.credit, len(slot.rounds), slot.lock_ups) == (400, 1, ("hand pay",))
            slot.do(f"sign-off; sign-off; {LOSS}; spin")
            assert (slot.credit, slot.view.money_meters["hand-pays"]) == (300, 100_000)

    def test_a_win_of_just_the_limit_joins_the_credit(self):
        play(f"set cabinet.hand_pay_over 1000; bill 1; {FIVE_WILDS}; spin; expect credit 1000", table="slot")

    @pytest.mark.parametrize("failure", ["fail no-paper", "fail offline", "unplug printer; wait 5"])
    def test_a_failed_printer_does_not_keep_a_players_money_in(self, failure, state):
        with cabinet(state=state) as slot:
            slot.do(f"bill 20; {failure}; cash-out; sign-off; mend printer; plug printer; wait 9")
            assert (slot.credit, slot.rig.printer.tickets, slot.lock_ups) == (0, [], ())
        assert [hand_pay.cents for hand_pay in entries(state, HandPay)] == [2000]

    def test_a_ticket_in_doubt_is_void_once_it_has_been_paid_by_hand(self):
        with cabinet() as slot:
            slot.do("bill 20; button cash-out; wait 0.2; fail no-paper; wait 10; expect alarm in-doubt")
            slot.do("sign-off; mend printer; wait 5")
            slot.do(f"{last_ticket(slot)}; expect alarm ticket-refused")
            assert (slot.credit, slot.view.money_meters["hand-pays"]) == (0, 2000)


class TestLockUps:
    @pytest.mark.parametrize(
        ("cause", "cure"),
        [
            ("door open", "door shut"),
            ("fail jam", "mend validator"),
            ("fail stacker-full", "mend validator"),
            ("fail no-paper", "mend printer"),
            ("unplug validator", "plug validator"),
            ("unplug printer", "plug printer"),
        ],
    )
    def test_play_and_money_stop_until_the_cause_is_cleared_even_across_a_restart(self, cause, cure):
        with cabinet() as slot:
            slot.do(f"bill 5; {cause}; wait 5; spin; bill 10; power-cut; spin; wait 5; spin; bill 10")
            assert (slot.credit, slot.rounds, len(slot.lock_ups)) == (500, [], 1)
            slot.do(f"{cure}; wait 5; bill 10; {LOSS}; spin")
            assert slot.credit == 1400
            assert_matches_the_stacker(slot)

    def test_a_door_that_one_script_left_open_is_open_in_the_next(self, state):
        assert play("bill 5; door open", state, "slot") + play("spin", state, "slot") == []
        assert len(play("door shut; spin", state, "slot")) == 1

    def test_a_game_in_play_waits_for_the_door_to_shut(self):
        with cabinet() as slot:
            slot.do(f"bill 1; {FIVE_WILDS}; button spin; door open; wait 9; expect credit 0; cash-out")
            slot.do("door shut; expect credit 1000")
            assert slot.rig.printer.tickets == []

    def test_low_paper_is_reported_and_stops_nothing(self):
        with cabinet() as slot:
            slot.do("fail low-paper; bill 5; cash-out; expect alarm device-fault")
            assert (len(slot.rig.printer.tickets), slot.lock_ups) == (1, ())

    def test_a_full_disk_takes_no_money_and_loses_none(self):
        with cabinet() as slot:
            slot.do("disk full; bill 20; wait 15; disk ok; wait 5; bill 5")
            assert slot.rig.validator.returned == [5]
            assert_matches_the_stacker(slot)


class TestAtTheConsole:
    def test_meters_and_the_recall_of_a_game(self):
        with console(table="slot") as (terminal, slot):
            slot.do(f"bill 20; {FIVE_WILDS}; spin; door open; door shut; cash-out")
            meters = " ".join(terminal.ask("meters").split())
            for line in ("bills in 20.00", "coin in 1.00", "coin out 1000.00", "tickets out 1019.00"):
                assert line in meters
            assert "stops 7 29 12 15 29" in terminal.ask("recall 1")
            assert "Unpaid tickets: 1, worth 1019.00." in terminal.ask("tickets")

    def test_a_test_ticket_is_printed_without_filling_the_screen(self):
        with console("tech", table="slot") as (terminal, slot):
            terminal.ask("test printer")
            slot.do("wait 4")
            assert [ticket.number for ticket in slot.rig.printer.tickets] == ["0" * 18]
            assert b"test: printed" in terminal.raw
            assert b"ff ff" not in terminal.raw

    def test_a_supervisor_pays_a_ticket_once(self):
        with console(table="slot") as (terminal, slot):
            slot.do("bill 20; cash-out")
            (ticket,) = slot.rig.printer.tickets
            assert "Pay 20.00" in terminal.ask(f"redeem {ticket.number}")
            assert "unknown, or has been paid" in terminal.ask(f"redeem {ticket.number}")
            slot.do(f"{last_ticket(slot)}; expect alarm ticket-refused")

    @pytest.mark.parametrize("command", ["redeem 1", "found stacked", "sign-off"])
    def test_a_technician_moves_no_money(self, command):
        with console("tech", table="slot") as (terminal, _):
            assert "supervisor" in terminal.ask(command)

    @pytest.mark.parametrize(("finding", "credit"), [("stacked", 2000), ("returned", 0)])
    def test_a_supervisor_says_what_became_of_a_jammed_bill(self, finding, credit):
        with console(table="slot") as (terminal, slot):
            slot.rig.validator.insert_bill(5)
            slot.clock.run(5, lambda: slot.rig.validator.status == "stacking")
            slot.do("fail jam; mend validator; power-cut; wait 5")
            assert slot.view.lock_ups == (LockUp(Cause.NOTE_IN_DOUBT),)
            terminal.log_in("pit")
            terminal.ask(f"found {finding}")
            assert "no note is in doubt" in terminal.ask("found stacked")
            assert (slot.view.credit, slot.view.lock_ups) == (credit, ())

    def test_a_ticket_found_printed_is_valid_in_place_of_its_hand_pay(self):
        with console(table="slot") as (terminal, slot):
            slot.do("bill 20; button cash-out; wait 0.2; power-cut; wait 5")
            terminal.log_in("pit")
            assert "The ticket is valid" in terminal.ask("found printed")
            slot.do(f"sign-off; {last_ticket(slot)}; expect credit 20")
            assert "hand-pays" not in slot.view.money_meters
