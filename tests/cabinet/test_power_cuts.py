"""The power goes at every point of a bill, a spin, a cash-out and a redemption, and no cent is made or lost."""

from itertools import count

import pytest

from firmware_app.records import events
from tests.cabinet.books import (
    FIVE_WILDS,
    Cabinet,
    assert_matches_the_stacker,
    cabinet,
    cabinet_of,
    last_ticket,
    printed_cents,
)
from tests.sweeps import how_many

RECOVERY = "wait 4"
MESSAGES_BETWEEN_CUTS = how_many(short=5, long=1)  # of the printer's, which are many and mostly alike


class CutShort(Cabinet):
    """Cuts the power once, after a given number of commits or of a device's messages."""

    counted = None
    left = 0
    devices_too = False

    def arm(self, counted, left, devices_too):
        self.counted, self.left, self.devices_too = counted, left, devices_too
        self.rig.validator.on_message = lambda: self.count("validator")
        self.rig.printer.on_message = lambda: self.count("printer")

    def watch(self, view, outcomes):
        super().watch(view, outcomes)
        self.count("commit")

    def count(self, what):
        if what == self.counted:
            self.left -= 1
            if self.left == 0:
                self.rig.loop.later(0, self.restart)

    def restart(self):
        self.switch_off()
        if self.devices_too:
            self.rig.validator.lose_power()
            self.rig.printer.lose_power()
        self.switch_on()

    def attend(self):
        """The attendant looks in the stacker, and pays what is owed by hand."""
        if note := cabinet_of(self).note_in_doubt:
            inside = note.ticket in self.rig.validator.stacked if note.ticket else self.rig.validator.stacked
            self.dealer.controller.submit(events.DoubtResolved("stacked" if inside else "returned", user="pit"))
        self.do("sign-off" * bool(cabinet_of(self).owed) + "; wait 0.1")
        assert self.lock_ups == ()


def after_each_cut(before, steps, counted, devices_too):
    for cut_after in count(1, MESSAGES_BETWEEN_CUTS if counted == "printer" else 1):
        with cabinet(bench_type=CutShort) as slot:
            slot.do(before)
            slot.arm(counted, cut_after, devices_too)
            slot.do(steps(slot) if callable(steps) else steps)
            if slot.left > 0:
                assert cut_after > 1
                return
            slot.do(RECOVERY)
            slot.attend()
            yield slot
            assert_matches_the_stacker(slot)


DEVICES_TOO = pytest.mark.parametrize("devices_too", [False, True], ids=["controller", "whole-cabinet"])


@DEVICES_TOO
@pytest.mark.parametrize("counted", ["commit", "validator"])
@pytest.mark.sample
def test_a_bill_is_either_credited_or_handed_back(counted, devices_too):
    fates = {
        (slot.credit, len(slot.rig.validator.returned)) for slot in after_each_cut("", "bill 20", counted, devices_too)
    }
    assert (2000, 0) in fates
    assert fates <= {(2000, 0), (0, 1)}


def test_a_spin_is_charged_once_and_paid_once():
    for slot in after_each_cut(f"bill 5; {FIVE_WILDS}", "spin", "commit", devices_too=True):
        assert (slot.credit, len(slot.rounds)) == (100_400, 1)


@DEVICES_TOO
@pytest.mark.parametrize("counted", ["commit", "printer"])
@pytest.mark.sample
def test_a_cash_out_is_paid_by_ticket_or_by_hand_and_never_both(counted, devices_too):
    for slot in after_each_cut("bill 20", "cash-out", counted, devices_too):
        by_hand = cabinet_of(slot).meters.get("hand-pays", 0)
        assert [printed_cents(ticket) for ticket in slot.rig.printer.tickets] in ([], [2000])
        if slot.rig.printer.tickets:
            slot.do(last_ticket(slot))
        assert slot.credit + by_hand == 2000


@DEVICES_TOO
@pytest.mark.parametrize("counted", ["commit", "validator"])
@pytest.mark.sample
def test_a_ticket_pays_exactly_once(counted, devices_too):
    for slot in after_each_cut("bill 20; cash-out", last_ticket, counted, devices_too):
        assert slot.credit == 2000 * (not slot.rig.validator.returned)
        slot.do(last_ticket(slot))
        assert slot.credit == 2000


@pytest.mark.parametrize("ending", ["disk ok", "power-cut; disk ok"])
@pytest.mark.parametrize("seconds", [0, 0.5, 0.9])
class TestADiskThatFillsOnTheWay:
    @pytest.mark.sample
    def test_a_bill_is_credited_once_it_has_left_escrow(self, seconds, ending):
        with cabinet() as slot:
            slot.rig.validator.insert_bill(5)
            slot.do(f"wait {seconds}; disk full; wait 5; {ending}; {RECOVERY}")
            assert (slot.credit, len(slot.rig.validator.returned)) == ((2000, 0) if seconds > 0.3 else (0, 1))
            assert_matches_the_stacker(slot)

    @pytest.mark.sample
    def test_a_cash_out_is_owed_by_ticket_or_by_hand(self, seconds, ending):
        with cabinet() as slot:
            slot.do(f"bill 20; button cash-out; wait {seconds}; disk full; wait 5; {ending}; {RECOVERY}")
            valid = [ticket.cents for ticket in cabinet_of(slot).tickets.values()]
            by_hand = [hand_pay.cents for hand_pay in slot.view.hand_pays]
            assert (slot.credit, valid + by_hand, len(slot.rig.printer.tickets)) == (0, [2000], 1)
