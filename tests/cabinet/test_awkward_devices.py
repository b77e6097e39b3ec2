"""A cabinet whose validator or printer is not the one that its table file expects."""

import pytest

from hal_sim.devices.validator import bill_table
from tests.cabinet.books import assert_matches_the_stacker, cabinet

EUROS = bill_table((0, 5, 10, 20, 50, 100, 200, 500), 0xE0)


class TestTheValidator:
    @pytest.mark.parametrize("seconds", [0, 0.1, 0.2, 0.4, 3])
    def test_a_bill_is_never_credited_at_the_worth_of_another(self, seconds):
        with cabinet() as slot:
            slot.do("wait 2")
            slot.rig.validator.table = EUROS
            slot.do(f"power-cut; wait {seconds}")
            slot.rig.validator.insert_bill(5)
            slot.do("wait 5")
            assert (slot.credit, slot.rig.validator.returned, slot.rig.validator.accepting) == (0, [5], False)
            assert slot.lock_ups == ("validator: its bill 2 is worth 5, and validator.bills says 2",)

    def test_one_with_other_bills_works_once_the_table_file_agrees(self):
        with cabinet("set validator.bills [0,5,10,20,50,100,200,500]") as slot:
            slot.rig.validator.table = EUROS
            slot.do("power-cut; bill 500; expect credit 500; expect alarm none")
            assert slot.rig.validator.stacked == [8]

    def test_one_of_another_country_is_named(self):
        with cabinet("set validator.country 1") as slot:
            slot.rig.validator.table = bill_table((1, 2, 5, 10, 20, 50, 100, 0), 8)
            slot.do("power-cut; bill 20; wait 3; expect credit 0")
            assert slot.lock_ups == ("validator: its bill 1 is of country 8, and validator.country says 1",)

    @pytest.mark.parametrize(("check", "credit"), [("true", 0), ("false", 2000)])
    def test_one_with_no_bill_table_is_trusted_only_if_the_table_file_says_so(self, check, credit):
        with cabinet(f"set validator.check_bills {check}") as slot:
            slot.rig.validator.unknown_commands = {0x8A}
            slot.do("power-cut; bill 20; wait 9; bill 20" if check == "true" else "power-cut; bill 20")
            assert (slot.credit, bool(slot.lock_ups)) == (credit, not credit)
            assert_matches_the_stacker(slot)

    def test_one_that_reads_no_barcodes_takes_bills_and_says_so_once(self):
        with cabinet() as slot:
            slot.rig.validator.unknown_commands = {0xC6, 0xC7}
            slot.rig.validator.lose_power()
            slot.do("wait 3; bill 20; cash-out; ticket last; bill 5; wait 20")
            assert (slot.credit, slot.lock_ups, slot.alarms) == (500, (), ["device-fault"])
            assert slot.rig.validator.returned == [slot.rig.printer.tickets[0].number]


class TestThePrinter:
    @pytest.mark.parametrize("seconds", [0, 0.1, 1, 7, 12])
    def test_one_that_cannot_confirm_is_named_at_the_start_and_no_bill_is_taken(self, seconds):
        with cabinet() as slot:
            slot.do("wait 2; fail no-confirm; power-cut")
            slot.do(f"wait {seconds}")
            slot.rig.validator.insert_bill(5)
            slot.do("wait 10")
            assert (slot.credit, slot.rig.validator.returned) == (0, [5])
            assert slot.lock_ups == ("printer: it cannot confirm tickets",)
            slot.do("power-cut; wait 1")
            assert slot.lock_ups == ("printer: it cannot confirm tickets",)
            slot.do("mend printer; bill 20; cash-out; expect last-ticket 20")
            assert_matches_the_stacker(slot)

    def test_a_bill_that_comes_while_it_is_checked_waits_and_is_credited(self):
        with cabinet() as slot:
            slot.do("wait 2; fail no-confirm; power-cut")
            slot.rig.validator.insert_bill(5)
            slot.do("wait 4; expect stacker 0; mend printer; wait 2; expect credit 20")

    @pytest.mark.parametrize("fault", ["power-dip", "cut-off"])
    @pytest.mark.parametrize("baud", [9600, 38400])
    @pytest.mark.sample
    def test_a_spoilt_ticket_is_paid_by_hand_and_the_next_is_printed(self, baud, fault):
        with cabinet(f"set printer.baud {baud}") as slot:
            slot.do(f"bill 20; fail-after 600 {fault}; cash-out; expect alarm in-doubt; expect paper 0")
            assert [hand_pay.cents for hand_pay in slot.view.hand_pays] == [2000]
            slot.do("sign-off; wait 3; bill 5; cash-out; ticket last; expect credit 5; expect balance 0.00")
