"""What goes wrong with the equipment, at any table. Every mishap is script lines, and so is its mending."""

from hal_sim.rig import device_names
from hal_sim.soak.transcript import Transcript

RATE = 0.005  # of most mishaps, at each moment when one could come
NEVER_NOISE = b"\r\n*[<"  # on a line with no checksum, these could make a message of it


class Gremlin:
    def __init__(self, script: Transcript) -> None:
        self._script = script
        self._chance = script.chance
        self._soon: dict[str, None] = {}  # the lines that mend what the dealer will notice at the next look
        self.unplugged: list[str] = []  # until the hand is over
        setup = script.table_file.setup
        self._source = "wheel" if script.has("wheel") else "shoe"
        self._buses = [*script.table_file.readers, *filter(script.has, ("dice", "validator", "printer"))]
        self._serial_source = script.has(self._source) and setup.shoe.driver != "barcode-keyboard"

    def strike(self, *, may_blind: bool, rate: float = RATE) -> None:
        """One mishap or none, between two acts. `may_blind` says that somebody could confirm the cards."""
        script, chance = self._script, self._chance
        if script.befalls("power cut", rate * may_blind):
            script.do("power-cut")
        elif script.befalls("cable pulled for a moment", 2 * rate):
            spared = [*self.unplugged, *[self._source] * (not may_blind)]
            if devices := [name for name in device_names(script.table_file) if name not in spared]:
                script.do(f"unplug {(device := chance.choice(devices))}", f"plug {device}")
        elif script.befalls("line noise", 2 * rate * bool(self._buses or self._serial_source)):
            device = chance.choice(self._buses + [self._source] * 3 * self._serial_source)
            script.do(f"noise {device} {self._noise(device).hex(' ')}")
        elif script.befalls("trouble on a polled line", rate * bool(self._buses)):
            trouble = chance.choice(["split", "repeat", "damage", "drop"])
            script.do(f"line {(bus := chance.choice(self._buses))} {trouble} {chance.randint(1, 2)}")
            self._soon[f"line {bus} ok"] = None
        elif script.befalls("wall clock set", rate):
            script.do(f"clock {chance.choice(['forward', 'back'])} {chance.choice([1, 3600, 86_400, 300_000_000])}")
        elif script.befalls("door opened", rate / 2, "door"):
            script.do("door open", "door shut")
        elif script.befalls("bouncing sensor", rate, "presence"):
            site = chance.choice([spot for spot in script.table_file.presence if spot])
            script.do(f"sensor {site.seat or 1} {site.bet} bounces")

    def upset_disk(self, rate: float = RATE) -> bool:
        """Until it is mended the table shows nothing new, and may refuse keys."""
        script, chance = self._script, self._chance
        if script.befalls("disk slow or stalled", rate):
            script.do(f"disk slow {chance.choice([0.03, 0.2, 0.7, 2, 2, 11])}")
        elif script.befalls("disk full", rate / 2):
            script.do("disk full")
        elif script.befalls("disk errors", rate):
            script.do(f"disk-errors {chance.randint(1, 2)}")
            self._soon["wait 2"] = None
        else:
            return False
        self._soon["disk ok"] = None
        return True

    def upset_line(self, *, may_lose: bool, rate: float = RATE, messages: int = 1) -> bool:
        """Trouble for what the shoe or wheel says next. Returns whether some of it may never arrive."""
        script = self._script
        if not self._serial_source:
            return False
        # Nothing tells a Bee-Tek's repeated report from a second such card.
        repeats = script.table_file.setup.shoe.driver != "bee-tek"
        rates = {"split": 2, "repeat": 2 * repeats, "damage": 2 * may_lose, "drop": may_lose}
        names = {"split": "split frame", "repeat": "repeated frame", "damage": "damaged frame", "drop": "lost frame"}
        for trouble, weight in rates.items():
            if script.befalls(names[trouble], weight * rate):
                script.do(f"line {self._source} {trouble} {messages}")
                self._soon[f"line {self._source} ok"] = None
                return trouble in ("damage", "drop")
        return False

    def with_power_cut(self, line: str, seconds: float, rate: float = RATE) -> bool:
        """Do a step of about this length. Returns whether the power failed in the course of it."""
        script, chance = self._script, self._chance
        if not script.befalls("power cut in mid-act", rate, "keypad"):
            script.do(line)
            return False
        when = chance.choice([f"{chance.randint(1, 2)} events", f"{chance.randint(1, int(seconds * 1000))} ms"])
        script.do(f"power-cut-after {when}", line, "power-back")
        return True

    def pull(self, device: str, rate: float) -> None:
        script = self._script
        if device not in self.unplugged and script.befalls("cable out for part of a round", rate):
            script.do(f"unplug {device}")
            self.unplugged.append(device)

    def plug(self, *devices: str) -> None:
        for device in devices:
            self._script.do(f"plug {device}")
            self.unplugged.remove(device)

    def mend(self) -> None:
        self._script.do(*self._soon)
        self._soon.clear()

    def _noise(self, device: str) -> bytes:
        noise = self._chance.randbytes(self._chance.randint(1, 24))
        if device in self._buses or self._script.table_file.setup.shoe.driver == "angel-eye":
            return noise
        is_scanner = self._script.table_file.setup.shoe.driver == "barcode"  # a stray digit would change a code
        return bytes(b for b in noise if b not in NEVER_NOISE and not (is_scanner and chr(b).isalnum())) or b"\0"
