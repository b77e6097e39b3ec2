"""What goes wrong with the equipment, at any table. Each fault, and its repair, is written as script lines."""

from hal_sim.devices.shoes import SCAN_ENDINGS
from hal_sim.rig import device_names
from hal_sim.soak.floor_link import FloorLink
from hal_sim.soak.transcript import RATE, Transcript

SCAN_GIVEN_UP = "wait 3.1"  # by then the table has raised its alarm for a scan that never ended
NEVER_NOISE = b"\r\n*[<"  # on a line with no checksum, these could make a message of it


class Faults:
    """Injects faults at random, and remembers how to undo them."""

    def __init__(self, script: Transcript) -> None:
        self._script = script
        self._chance = script.chance
        self._repairs: dict[str, None] = {}  # the script lines that `mend` will run, in order
        self.unplugged: list[str] = []  # until the hand is over
        self.floor = FloorLink(script, script.sim.simulated_floor) if script.sim.simulated_floor else None
        self.shows_misread_at_once = True  # a code that is no card's, and has no Enter or Tab, may be half of one
        setup = script.table_file.setup
        self._source = "wheel" if script.has("wheel") else "shoe"
        self._buses = [*script.table_file.readers, *filter(script.has, ("dice", "validator", "printer"))]
        self._serial_source = script.has(self._source) and setup.shoe.driver != "barcode-keyboard"
        self._is_scanner = setup.shoe.driver.startswith("barcode")

    def set_devices_up(self) -> None:
        """Each journal's devices have habits of their own. None of these is a mishap."""
        script, chance, setup = self._script, self._chance, self._script.table_file.setup
        if self._is_scanner:
            possible = ["prefix", "alt-codes"] if setup.shoe.is_keyboard else ["prefix"]
            habits, ending = [habit for habit in possible if chance.random() < 0.5], chance.choice(list(SCAN_ENDINGS))
            script.do(" ".join(["scanner", ending, *habits]))
            self.shows_misread_at_once = ending not in ("etx", "silence")
        if setup.keypad.driver == "usb":
            script.do(f"keypad {chance.choice(['keys', 'alt-codes'])}")
        if self.wheel_gives_status and setup.wheel.model == "mercury-360" and chance.random() < 0.5:
            script.do("wheel counts-with-number")

    @property
    def wheel_gives_status(self) -> bool:
        return self._script.has("wheel") and self._script.table_file.setup.wheel.mode == "status"

    def inject(self, *, can_confirm: bool, rate: float = RATE) -> None:
        """Cause at most one mishap. The table may lose sight of the shoe only if the dealer `can_confirm` the cards."""
        script, chance = self._script, self._chance
        if self.floor:
            self.floor.disturb(2 * rate)
        takes_noise = self._serial_source and (can_confirm or not self._is_scanner)
        if script.happens("power cut", rate, when=can_confirm):
            script.do("power-cut")
        elif script.happens("cable pulled for a moment", 2 * rate, when=bool(script.sim.rig.devices)):
            spared = self.unplugged if can_confirm else [*self.unplugged, self._source]
            if devices := [name for name in device_names(script.table_file) if name not in spared]:
                device = chance.choice(devices)
                script.do(f"unplug {device}", f"plug {device}")
        elif script.happens("line noise", 2 * rate, when=bool(self._buses or takes_noise)):
            device = chance.choice(self._buses + [self._source] * 3 if takes_noise else self._buses)
            script.do(f"noise {device} {self._noise(device).hex(' ')}")
            if device == "shoe" and self._is_scanner:
                script.do(SCAN_GIVEN_UP)
        elif script.happens("trouble on a polled line", rate, when=bool(self._buses)):
            trouble = chance.choice(["split", "repeat", "damage", "drop"])
            bus = chance.choice(self._buses)
            script.do(f"line {bus} {trouble} {chance.randint(1, 2)}")
            self._repairs[f"line {bus} ok"] = None
        elif script.happens("wall clock set", rate):
            script.do(f"clock {chance.choice(['forward', 'back'])} {chance.choice([1, 3600, 86_400, 300_000_000])}")
        elif script.happens("door opened", rate / 2, "door"):
            script.do("door open", "door shut")
        elif script.happens("bouncing sensor", rate, "presence"):
            site = chance.choice([spot for spot in script.table_file.presence if spot])
            script.do(f"sensor {site.seat or script.table_file.seats[0]} {site.bet} bounces")

    def disturb_disk(self, rate: float = RATE, *, when: bool = True) -> bool:
        """Returns whether the disk now has a fault. Until `mend`, the table shows nothing new and may refuse keys."""
        script, chance = self._script, self._chance
        if script.happens("disk slow or stalled", rate, when=when):
            script.do(f"disk slow {chance.choice([0.03, 0.2, 0.7, 2, 2, 11])}")
        elif script.happens("disk full", rate / 2, when=when):
            script.do("disk full")
        elif script.happens("disk errors", rate, when=when):
            script.do(f"disk-errors {chance.randint(1, 2)}")
            self._repairs["wait 2"] = None
        else:
            return False
        self._repairs["disk ok"] = None
        return True

    def disturb_line(self, *, may_lose: bool, rate: float = RATE, messages: int = 1) -> bool:
        """Perhaps spoil the next messages of the shoe or wheel. Returns whether some may never arrive."""
        script = self._script
        if not self._serial_source:
            return False
        # A Bee-Tek's repeated report looks the same as a second card of that value.
        repeats = script.table_file.setup.shoe.driver != "bee-tek" and (may_lose or not self._is_scanner)
        for trouble, name, weight, is_possible in (
            ("split", "split frame", 2, True),
            ("repeat", "repeated frame", 2, repeats),
            ("damage", "damaged frame", 2, may_lose),
            ("drop", "lost frame", 1, may_lose),
        ):
            if script.happens(name, weight * rate, when=is_possible):
                script.do(f"line {self._source} {trouble} {messages}")
                self._repairs[f"line {self._source} ok"] = None
                if trouble == "damage" and self._is_scanner:
                    self._repairs["wait 0.3"] = None  # a code that has lost its end still counts, after a silence
                return trouble in ("damage", "drop") or (trouble == "repeat" and self._is_scanner)
        return False

    def with_power_cut(self, line: str, seconds: float, rate: float = RATE, *, when: bool = True) -> bool:
        """Do a step of about this length. Returns whether the power failed in the course of it."""
        script, chance = self._script, self._chance
        if not script.happens("power cut in mid-act", rate, "keypad", when=when):
            script.do(line)
            return False
        moment = chance.choice([f"{chance.randint(1, 2)} events", f"{chance.randint(1, int(seconds * 1000))} ms"])
        script.do(f"power-cut-after {moment}", line, "power-back")
        return True

    def pull(self, device: str, rate: float, *, when: bool) -> None:
        script = self._script
        if device not in self.unplugged and script.happens("cable out for part of a round", rate, when=when):
            script.do(f"unplug {device}")
            self.unplugged.append(device)

    def plug(self, *devices: str) -> None:
        for device in devices:
            self._script.do(f"plug {device}")
            self.unplugged.remove(device)

    def mend(self) -> None:
        self._script.do(*self._repairs)
        self._repairs.clear()

    def _noise(self, device: str) -> bytes:
        noise = self._chance.randbytes(self._chance.randint(1, 24))
        if device in self._buses or self._script.table_file.setup.shoe.driver == "angel-eye":
            return noise
        is_scanner = self._is_scanner  # a stray digit would change a code
        # A Tab would end a smudged code that the dealer has already keyed, and the table would ask for it again.
        never = NEVER_NOISE if self.shows_misread_at_once else NEVER_NOISE + b"\t"
        return bytes(b for b in noise if b not in never and not (is_scanner and chr(b).isalnum())) or b"\0"
