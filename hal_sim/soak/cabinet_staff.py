"""The soak's people at a cabinet: an attendant for its faults, and a cashier for its money."""

import re
from datetime import datetime

from firmware_app.cabinet.lock_ups import Cause, LockUp
from firmware_app.games.money import briefly, with_cents
from firmware_app.region.local_time import zone_of
from hal_sim.devices import printer, validator
from hal_sim.devices.printer import Ticket
from hal_sim.script.floor_steps import tickets_in_words
from hal_sim.script.readings import face_value, till_in_words
from hal_sim.soak.account.expected_round import in_cents
from hal_sim.soak.account.slot import ExpectedMoney
from hal_sim.soak.faults import Faults
from hal_sim.soak.floor_link import FloorLink
from hal_sim.soak.transcript import RATE, Transcript

SETTLE_SECONDS = 12  # for a note that was left in escrow to come back, or a silent printer to be given up
FAULTS = {"validator": validator.FAULTS, "printer": printer.FAULTS}
MONEY_RATE = 0.06  # of each mishap, in each note and each ticket
NOTE_MILLISECONDS = 1800
PRINT_MILLISECONDS = 2000


class Attendant:
    """Causes and mends a cabinet's faults, signs off hand pays, and checks the money."""

    def __init__(self, script: Transcript, faults: Faults, money: ExpectedMoney) -> None:
        self._script = script
        self._money = money
        self._faults = faults

    def with_mishaps(self, line: str, act: str, device: str, milliseconds: int, rate: float) -> bool:
        """Do a step of about this length, perhaps with faults, and then mend them. Returns whether there were any."""
        script, chance, before = self._script, self._script.chance, self._script.mishaps.total()
        mending = []
        disk_has_fault = self._faults.disturb_disk(rate / 2)
        if script.happens(f"{device} fault in mid-{act}", rate):
            script.do(f"fail-after {chance.randint(1, milliseconds)} {chance.choice(FAULTS[device])}")
            mending.append(f"mend {device}")
        if script.happens(f"{device} unplugged in mid-{act}", rate):
            script.do(f"unplug-after {chance.randint(1, milliseconds)} {device}")
            mending.append(f"plug {device}")
        if script.happens(f"trouble on the {device}'s line", rate):
            trouble = chance.choice(["split", "repeat", "damage", "drop"])
            script.do(f"line {device} {trouble} {chance.randint(1, 12)}")
            mending.insert(0, f"line {device} ok")
        # A cabinet draws new stops if the first were never stored, and the soak could not predict those.
        may_cut = act != "game" or not disk_has_fault
        if script.happens(f"power cut in mid-{act}", 8 * rate if disk_has_fault else 2 * rate, when=may_cut):
            when = chance.choice([f"{chance.randint(1, 3)} events", f"{chance.randint(1, milliseconds)} ms"])
            script.do(f"{chance.choice(['power-cut-after', 'blackout-after'])} {when}")
            mending.insert(0, "power-back")
        script.do(line)
        if script.mishaps.total() == before:
            return False
        script.do(f"wait {milliseconds / 1000}", *mending)
        self._faults.mend()
        script.do(f"wait {SETTLE_SECONDS}")
        return True

    def between_acts(self) -> None:
        script, before = self._script, self._script.mishaps.total()
        self._faults.inject(can_confirm=True, rate=2 * RATE)
        if script.mishaps.total() != before:
            script.do("wait 3")
            self._faults.mend()
            script.do("wait 3")

    def pay_by_hand(self) -> None:
        while self._money.hand_pays:
            self._script.do("sign-off")
            self._money.pay_by_hand()
            self.check_money()

    def check_money(self) -> None:
        money = self._money
        self._script.expect(f"till {till_in_words(money.meters, money.credit, money.hand_pays)}")
        self._script.expect(f"balance {with_cents(money.imbalance)}")
        if self._faults.floor and self._faults.floor.is_well:
            self._script.expect(f"floor tickets {tickets_in_words(money.unpaid)}")


class Cashier:
    """Puts money in and takes it out. It counts by the stacker and the paper, never by what the cabinet says."""

    def __init__(self, script: Transcript, attendant: Attendant, money: ExpectedMoney, floor: FloorLink | None) -> None:
        keys = script.keys
        self._script = script
        self._attendant = attendant
        self._money = money
        self._floor = floor
        self._stacker = script.sim.rig.validator.stacked
        self._paper = script.sim.rig.printer.tickets
        self._most_credit = in_cents(keys["cabinet"]["most_credit"])
        self._bills = [100 * worth for worth in keys["validator"]["bills"] if worth]

    def put_in(self) -> None:
        script, chance, paper = self._script, self._script.chance, self._paper[-20:]
        unpaid = [ticket for ticket in paper if ticket.number in self._money.unpaid]
        worthless = [ticket for ticket in paper if ticket not in unpaid]
        if script.happens("ticket used twice, or void", 0.1, when=bool(worthless)):
            self._insert_ticket(chance.choice(worthless))
        elif script.happens("forged ticket", 0.02):
            self._insert(f"ticket {chance.randrange(10**18)}", 0, "forged", is_good=False)
        elif script.happens("floor: another cabinet's ticket", 0.05, when=bool(self._floor)):
            self._insert_anothers_ticket()
        elif script.happens("floor: ticket cashed at the cage", 0.05, when=bool(unpaid) and self._floor_knows_all):
            script.do(f"floor cashes {self._name(unpaid[-1])}")
            del self._money.unpaid[unpaid[-1].number]
            self._insert_ticket(unpaid[-1])
        elif unpaid and chance.random() < 0.4:
            self._insert_ticket(chance.choice(unpaid))
        else:
            self.put_in_a_bill()

    def put_in_a_bill(self) -> None:
        cents = self._script.chance.choice([*self._bills, *self._bills[-2:] * 2])
        self._insert(f"bill {briefly(cents)}", cents, "", is_good=True)

    def cash_out(self) -> None:
        script, money, count = self._script, self._money, len(self._paper)
        had_mishap = self._attendant.with_mishaps("cash-out", "print", "printer", PRINT_MILLISECONDS, MONEY_RATE)
        if had_mishap and script.cabinet.credit:  # the press was lost
            script.expect(f"paper {count}")
            return
        cents, money.credit = money.credit, 0
        by_hand = had_mishap and bool(script.cabinet.hand_pays)
        if by_hand and len(self._paper) == count:
            money.hand_pays.append(cents)
        else:
            script.expect(f"paper {count + 1}")
            script.expect(f"last-ticket {briefly(cents)}")
            if by_hand and script.chance.random() < 0.5:
                money.hand_pays.append(cents)
                money.imbalance -= cents
            else:
                if by_hand:
                    script.do("found printed")
                money.issue(self._paper[-1].number, cents)
        self._attendant.check_money()
        script.expect("hidden tickets")
        self._attendant.pay_by_hand()

    @property
    def _floor_knows_all(self) -> bool:
        return self._floor is not None and self._floor.is_well

    def _name(self, ticket: Ticket) -> str:
        """Its number would differ when the script is played again."""
        return f"last {len(self._paper) - self._paper.index(ticket)}"

    def _insert_anothers_ticket(self) -> None:
        chance = self._script.chance
        number, cents = str(chance.randrange(10**17, 10**18)), chance.randint(1, 20_000)
        self._script.do(f"floor issues {number} {briefly(cents)}")
        self._money.unpaid[number] = cents
        for _ in range(chance.randint(1, 2)):
            self._insert(f"ticket {number}", cents, number, is_good=number in self._money.unpaid)

    def _insert_ticket(self, ticket: Ticket) -> None:
        region = self._script.sim.rig.table_file.region
        until = next(found[0] for line in ticket.lines if (found := re.search(r"\d{4}-\d\d-\d\d \d\d:\d\d", line)))
        expires = datetime.fromisoformat(until).replace(tzinfo=zone_of(region))
        left = expires.timestamp() - self._script.sim.rig.loop.wall_time()
        if abs(left) > 120:  # the paper gives its last minute, and not the second
            is_in_date = left > 0 or bool(self._floor)  # the floor goes by its own clock, which nobody sets
            is_good = is_in_date and ticket.number in self._money.unpaid
            self._insert(f"ticket {self._name(ticket)}", face_value(ticket, region), ticket.number, is_good=is_good)

    def _insert(self, line: str, cents: int, ticket: str, *, is_good: bool) -> None:
        script, count = self._script, len(self._stacker)
        is_good = is_good and self._money.credit + cents <= self._most_credit
        floor = self._floor if ticket else None
        if floor:
            floor.disturb(2 * MONEY_RATE)
            is_good = is_good and not floor.is_silent
        had_mishap = self._attendant.with_mishaps(line, "note", "validator", NOTE_MILLISECONDS, MONEY_RATE)
        had_mishap = had_mishap or (floor is not None and not floor.is_well)
        is_stacked = is_good and (not had_mishap or len(self._stacker) > count)
        script.expect(f"stacker {count + is_stacked}")
        if LockUp(Cause.NOTE_IN_DOUBT) in script.cabinet.lock_ups and had_mishap:
            script.do(f"found {'stacked' if is_stacked else 'returned'}")
        if is_stacked:
            self._money.take_in(cents, ticket)
            if floor:
                script.note("floor: ticket paid by its consent")
        elif not had_mishap:
            script.expect(f"alarm {'ticket' if ticket else 'bill'}-refused")
        self._attendant.check_money()
        if ticket:
            script.expect("hidden tickets")
