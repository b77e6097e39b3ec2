"""The guided walk over every bet spot."""

from firmware_app.console.command import Activity, Shell
from firmware_app.games.bets import Spot

WHITE = (120, 120, 120)

Active = dict[str, set[Spot]]  # for presence and for readers, the spots that see something


class Walk(Activity):
    """Lights each spot in turn, and checks that its own sensors, and no others, see the chip."""

    def __init__(self, shell: Shell) -> None:
        table_file = shell.table_file
        self._shell = shell
        self._fitted = {
            "presence sensor": set(table_file.presence),
            "reader": {spot for bus in table_file.readers.values() for spot in bus},
        }
        self._left = [spot for spot in table_file.spots if any(spot in spots for spots in self._fitted.values())]
        buses = table_file.antennas
        self._antennas = {spot: f"{name}, {antenna}" for name, bus in buses.items() for spot, antenna in bus.items()}
        sweeps = [len(bus) * table_file.setup.readers[name].reading_seconds(1) for name, bus in buses.items()]
        self._patience = 0.5 + max(sweeps, default=0)
        shell.diagnostics.sensors.watch_all(True)
        self._faults: list[str] = []
        self._walked = 0
        self._judge_at: float | None = None
        shell.say(["Move one chip to each spot as it lights. Press Enter if nothing happens, or q to stop."])
        self._before = self._active()
        for sensor, spots in self._before.items():
            self._note([f"{spot}: its {sensor} is active already: clear it, or it is stuck" for spot in sorted(spots)])
        self._ask()

    def tick(self) -> bool:
        if not self._left:
            return False
        now, active = self._shell.loop.now(), self._active()
        self._before = {sensor: spots & active[sensor] for sensor, spots in self._before.items()}
        fresh = self._newly_active()
        if self._judge_at is None and any(fresh.values()):
            self._judge_at = now + self._patience  # without a presence sensor, a reader can take a whole sweep
        spot = self._left[0]
        all_seen = all(spot in fresh[sensor] for sensor, spots in self._fitted.items() if spot in spots)
        if all_seen or (self._judge_at is not None and now >= self._judge_at):
            self._judge()
        return bool(self._left)

    def press(self, key: str) -> bool:
        if key == "enter" and self._left:
            self._judge()
        return key not in ("q", "cancel") and bool(self._left)

    def stop(self) -> None:
        self._shell.diagnostics.sensors.watch_all(False)
        self._shell.say(
            [f"{self._walked} spots walked, {len(self._left)} left, {len(self._faults)} faults.", *self._faults]
        )

    def _judge(self) -> None:
        spot, faults = self._left.pop(0), []
        for sensor, seen in self._newly_active().items():
            if others := sorted(seen - {spot}):
                faults.append(
                    f"{spot}: SWAPPED, the {sensor} wired as {others[0]} saw the chip{self._where(sensor, others[0])}"
                )
            elif spot in self._fitted[sensor] and spot not in seen | self._before[sensor]:
                faults.append(f"{spot}: DEAD, its {sensor} saw nothing{self._where(sensor, spot)}")
        self._note(faults)
        if not faults:
            self._shell.say([f"{spot}: ok"])
        self._walked += 1
        self._shell.reset_idle_timer()
        self._before, self._judge_at = self._active(), None
        self._ask()

    def _where(self, sensor: str, spot: Spot) -> str:
        return f" ({self._antennas[spot]})" if sensor == "reader" else ""

    def _ask(self) -> None:
        if self._left:
            self._shell.diagnostics.outputs.test_lights(WHITE, only=self._left[0])
            self._shell.say([f"Put the chip on {self._left[0]}, which should be the one that is lit."])

    def _note(self, faults: list[str]) -> None:
        self._faults += faults
        self._shell.say(faults)

    def _active(self) -> Active:
        sensed = {spot: self._shell.diagnostics.sensors.sensed(spot) for spot in self._shell.table_file.spots}
        return {
            "presence sensor": {spot for spot, (covered, _) in sensed.items() if covered},
            "reader": {spot for spot, (_, tags) in sensed.items() if tags},
        }

    def _newly_active(self) -> Active:
        return {sensor: spots - self._before[sensor] for sensor, spots in self._active().items()}
