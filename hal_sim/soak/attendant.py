"""What goes wrong at a cabinet, and the attendant who puts it right."""

from firmware_app.games.money import with_cents
from hal_sim.devices import printer, validator
from hal_sim.script.cabinet_readings import till_in_words
from hal_sim.soak.account.till import Till
from hal_sim.soak.gremlin import RATE, Gremlin
from hal_sim.soak.transcript import Transcript

SETTLE_SECONDS = 12  # for a note that was left in escrow to come back, or a silent printer to be given up
FAULTS = {"validator": validator.FAULTS, "printer": printer.FAULTS}


class Attendant:
    def __init__(self, script: Transcript, till: Till) -> None:
        self._script = script
        self._till = till
        self._gremlin = Gremlin(script)

    def with_mishaps(self, line: str, act: str, device: str, milliseconds: int, rate: float) -> bool:
        """Do a step of about this length, and mend what befalls `device` in the course of it. Returns whether any."""
        script, chance, before = self._script, self._script.chance, self._script.mishaps.total()
        mending = []
        disk_is_upset = self._gremlin.upset_disk(rate / 2)
        if script.befalls(f"{device} fault in mid-{act}", rate):
            script.do(f"fail-after {chance.randint(1, milliseconds)} {chance.choice(FAULTS[device])}")
            mending.append(f"mend {device}")
        if script.befalls(f"{device} unplugged in mid-{act}", rate):
            script.do(f"unplug-after {chance.randint(1, milliseconds)} {device}")
            mending.append(f"plug {device}")
        if script.befalls(f"trouble on the {device}'s line", rate):
            trouble = chance.choice(["split", "repeat", "damage", "drop"])
            script.do(f"line {device} {trouble} {chance.randint(1, 12)}")
            mending.insert(0, f"line {device} ok")
        # Stops that are drawn and never stored are rightly drawn afresh, and the account could not follow that.
        may_cut = act != "game" or not disk_is_upset
        if script.befalls(f"power cut in mid-{act}", 2 * rate * may_cut * (1 + 3 * disk_is_upset)):
            when = chance.choice([f"{chance.randint(1, 3)} events", f"{chance.randint(1, milliseconds)} ms"])
            script.do(f"{chance.choice(['power-cut-after', 'blackout-after'])} {when}")
            mending.insert(0, "power-back")
        script.do(line)
        if script.mishaps.total() == before:
            return False
        script.do(f"wait {milliseconds / 1000}", *mending)
        self._gremlin.mend()
        script.do(f"wait {SETTLE_SECONDS}")
        return True

    def between_acts(self) -> None:
        script, before = self._script, self._script.mishaps.total()
        self._gremlin.strike(may_blind=True, rate=2 * RATE)
        if script.mishaps.total() != before:
            script.do("wait 3")
            self._gremlin.mend()
            script.do("wait 3")

    def pay_by_hand(self) -> None:
        while self._till.hand_pays:
            self._script.do("sign-off")
            self._till.pay_by_hand()
            self.check_till()

    def check_till(self) -> None:
        till = self._till
        self._script.expect(f"till {till_in_words(till.meters, till.credit, till.hand_pays)}")
        self._script.expect(f"balance {with_cents(-till.void_paper)}")
