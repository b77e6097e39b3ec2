"""Money into a cabinet and out of it. The till goes by the stacker and the paper, never by what the cabinet says."""

import re
from datetime import UTC, datetime

from firmware_app.cabinet.lock_ups import Cause, LockUp
from firmware_app.games.money import briefly
from hal_sim.devices.printer import Ticket
from hal_sim.script.cabinet_readings import face_value
from hal_sim.soak.account.slip import in_cents
from hal_sim.soak.account.till import Till
from hal_sim.soak.attendant import Attendant
from hal_sim.soak.transcript import Transcript

RATE = 0.06  # of each mishap, in each note and each ticket
NOTE_MILLISECONDS = 1800
PRINT_MILLISECONDS = 1500


class Cashier:
    def __init__(self, script: Transcript, attendant: Attendant, till: Till) -> None:
        keys = script.keys
        self._script = script
        self._attendant = attendant
        self._till = till
        self._stacker = script.sim.rig.validator.stacked
        self._paper = script.sim.rig.printer.tickets
        self._most_credit = in_cents(keys["cabinet"]["most_credit"])
        self._bills = [100 * worth for worth in keys["validator"]["bills"] if worth]

    def put_in(self) -> None:
        script, chance, paper = self._script, self._script.chance, self._paper[-20:]
        unpaid = [ticket for ticket in paper if ticket.number in self._till.unpaid]
        worthless = [ticket for ticket in paper if ticket not in unpaid]
        if script.befalls("ticket used twice, or void", 0.1 * bool(worthless)):
            self._insert_ticket(chance.choice(worthless))
        elif script.befalls("forged ticket", 0.02):
            self._insert(f"ticket {chance.randrange(10**18)}", 0, "forged", is_good=False)
        elif unpaid and chance.random() < 0.4:
            self._insert_ticket(chance.choice(unpaid))
        else:
            cents = chance.choice([*self._bills, *self._bills[-2:] * 2])
            self._insert(f"bill {briefly(cents)}", cents, "", is_good=True)

    def cash_out(self) -> None:
        script, till, count = self._script, self._till, len(self._paper)
        was_upset = self._attendant.with_mishaps("cash-out", "print", "printer", PRINT_MILLISECONDS, RATE)
        if was_upset and script.cabinet.credit:  # the press was lost
            script.expect(f"paper {count}")
            return
        cents, till.credit = till.credit, 0
        by_hand = was_upset and bool(script.cabinet.hand_pays)
        if by_hand and len(self._paper) == count:
            till.hand_pays.append(cents)
        else:
            script.expect(f"paper {count + 1}")
            script.expect(f"last-ticket {briefly(cents)}")
            if by_hand and script.chance.random() < 0.5:
                till.hand_pays.append(cents)
                till.void_paper += cents
            else:
                script.do(*["found printed"] * by_hand)
                till.issue(self._paper[-1].number, cents)
        self._attendant.check_till()
        script.expect("hidden tickets")
        self._attendant.pay_by_hand()

    def _insert_ticket(self, ticket: Ticket) -> None:
        until = next(found[0] for line in ticket.lines if (found := re.search(r"\d{4}-\d\d-\d\d \d\d:\d\d", line)))
        left = datetime.fromisoformat(until).replace(tzinfo=UTC).timestamp() - self._script.sim.rig.loop.wall_time()
        if abs(left) > 120:  # the paper gives its last minute, and not the second
            line = f"ticket last {len(self._paper) - self._paper.index(ticket)}"
            is_good = left > 0 and ticket.number in self._till.unpaid
            self._insert(line, face_value(ticket), ticket.number, is_good=is_good)

    def _insert(self, line: str, cents: int, ticket: str, *, is_good: bool) -> None:
        script, count = self._script, len(self._stacker)
        is_good = is_good and self._till.credit + cents <= self._most_credit
        was_upset = self._attendant.with_mishaps(line, "note", "validator", NOTE_MILLISECONDS, RATE)
        is_stacked = is_good and (not was_upset or len(self._stacker) > count)
        script.expect(f"stacker {count + is_stacked}")
        if LockUp(Cause.NOTE_IN_DOUBT) in script.cabinet.lock_ups and was_upset:
            script.do(f"found {'stacked' if is_stacked else 'returned'}")
        if is_stacked:
            self._till.take_in(cents, ticket)
        elif not was_upset:
            script.expect(f"alarm {'ticket' if ticket else 'bill'}-refused")
        self._attendant.check_till()
        if ticket:
            script.expect("hidden tickets")
