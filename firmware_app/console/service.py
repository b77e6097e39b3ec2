"""A technician's tests. The table takes no bets or cards while one runs, and one cannot start during a round."""

from collections.abc import Callable, Iterator

from firmware_app.config.chip_register import RegisterError, add_chips
from firmware_app.console import health
from firmware_app.console.command import Activity, Command, Shell, choose, spot_named
from firmware_app.console.status import Trace
from firmware_app.console.walk import Walk
from firmware_app.files import replace_file
from firmware_app.games.bets import ANY_SEAT, Spot
from firmware_app.games.money import with_cents
from firmware_app.journal.audit import verify
from firmware_app.journal.chain import DamageError
from firmware_app.records import events
from firmware_app.records.redaction import PublicRecord
from firmware_app.region.reading import read_amount
from firmware_app.reports.describe import in_words

STEP_SECONDS = 1.5
HOT_CELSIUS = 80
LOW_DISK = 200 << 20

_COLOURS = {"red": (90, 0, 0), "green": (0, 90, 0), "blue": (0, 0, 90), "white": (40, 40, 40)}


class _InService(Activity):
    """Wraps a test, and puts the table back in play however the test ends."""

    def __init__(self, shell: Shell, test: Activity) -> None:
        self._shell = shell
        self._test = test

    def tick(self) -> bool:
        return self._test.tick()

    def press(self, key: str) -> bool:
        return self._test.press(key)

    def stop(self) -> None:
        self._test.stop()
        self._shell.diagnostics.outputs.end_test()
        self._shell.api.submit(events.Service("", user=self._shell.user))


def _in_service(shell: Shell, name: str, make: Callable[[Shell], Activity]) -> None:
    shell.submit(events.Service(name, user=shell.user), lambda _: shell.begin(_InService(shell, make(shell))))


class _Steps(Activity):
    def __init__(self, shell: Shell, steps: Iterator[str]) -> None:
        self._shell = shell
        self._steps = steps
        self._next_at = 0.0

    def tick(self) -> bool:
        if (now := self._shell.loop.now()) < self._next_at:
            return True
        self._next_at = now + STEP_SECONDS
        said = next(self._steps, None)
        self._shell.say([said] if said else [])
        return said is not None


def _lamps(shell: Shell) -> Iterator[str]:
    for name, colour in _COLOURS.items():
        shell.diagnostics.outputs.test_lights(colour)
        yield f"Every light should be {name}."
    shell.diagnostics.outputs.sound((0.5,))
    yield "The buzzer should sound."


def _display(shell: Shell) -> Iterator[str]:
    for dots, words in ((0xFF, "Every dot should be lit."), (0x01, "Only the top row should be lit.")):
        shell.diagnostics.outputs.test_display(dots)
        yield words
    shell.diagnostics.outputs.test_display(None)
    yield "Each panel should show its own name, upright."


class _ShoeTest(Trace):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, events.SHOE)
        self._heard: list[events.Event] = []
        shell.diagnostics.shoe_tester = self._heard.append
        shell.say(["Draw cards, and compare. The shoe must be shuffled afterwards. Any key stops."])

    def tick(self) -> bool:
        super().tick()
        self._shell.say(line for event in self._heard for line in in_words(PublicRecord(0, 0, 0, event)))
        self._heard.clear()
        return True

    def stop(self) -> None:
        super().stop()
        self._shell.diagnostics.shoe_tester = None


class _ButtonTest(Activity):
    def __init__(self, shell: Shell) -> None:
        assert shell.diagnostics.cabinet
        self._shell = shell
        self._cabinet = shell.diagnostics.cabinet
        self._cabinet.button_tester = self._pressed
        shell.say(["Press each button, and its lamp should light. Any key stops."])

    def tick(self) -> bool:
        return True

    def stop(self) -> None:
        self._cabinet.button_tester = None

    def _pressed(self, name: str) -> None:
        self._shell.reset_idle_timer()
        self._shell.say([name])
        self._shell.diagnostics.outputs.test_lights(_COLOURS["green"], Spot(ANY_SEAT, name))


def _money_test(shell: Shell, device: str) -> Trace:
    """A cabinet takes and prints no real ticket during a test, so these bytes hold no ticket's number."""
    cabinet = shell.diagnostics.cabinet
    if cabinet and device == events.PRINTER:
        cabinet.printer.print_ticket(["TEST TICKET", "NO VALUE"], "0" * 18, lambda how: shell.say([f"test: {how}"]))
    shell.say(["< is from the device, and > is to it. Any key stops."])
    return Trace(shell, device)


def _test(shell: Shell, what: str) -> None:
    what = what.lower()
    device = "lights" if what == "lamps" else what
    if what == "self":
        shell.submit(events.Service("self", user=shell.user), lambda _: _self_test(shell))
    elif device not in shell.diagnostics.device_names():
        raise ValueError(f"This table has no {device}.")
    elif what == "shoe":
        _in_service(shell, what, _ShoeTest)
    elif what in (events.VALIDATOR, events.PRINTER):
        _in_service(shell, what, lambda shell: _money_test(shell, what))
    elif what == "buttons":
        _in_service(shell, what, _ButtonTest)
    else:
        _in_service(shell, what, lambda shell: _Steps(shell, _lamps(shell) if what == "lamps" else _display(shell)))


def _self_test(shell: Shell) -> None:
    covered = [str(spot) for spot in shell.table_file.spots if any(shell.diagnostics.sensors.sensed(spot))]
    checks = {
        "the journal takes a commit": "",  # or this test would not have begun
        "every device answers": " ".join(shell.diagnostics.lost),
        "every sensor is clear, as it should be on an empty felt": " ".join(covered),
    }
    shell.api.submit(events.Service("", user=shell.user))

    def finish() -> list[str]:
        found = health.read_health(shell.state)
        checks["the disk has room"] = f"{found.free_bytes >> 20} MB free" if found.free_bytes < LOW_DISK else ""
        if found.celsius is not None:
            checks["the Pi is cool"] = f"{found.celsius:.0f} C" if found.celsius >= HOT_CELSIUS else ""
        if found.under_voltage is not None:
            checks["the supply holds"] = "under-voltage" if found.under_voltage else ""
        try:
            verify(shell.state)
            checks["the journal passes its audit"] = ""
        except DamageError as error:
            checks["the journal passes its audit"] = str(error)
        return [f"FAIL {what}: {trouble}" if trouble else f"pass {what}" for what, trouble in checks.items()]

    shell.work(finish)


def _walk(shell: Shell) -> None:
    if shell.diagnostics.cabinet:
        raise ValueError("A cabinet has no bet spots. Use `test buttons`.")
    _in_service(shell, "walk", Walk)


def _enrol(shell: Shell, where: str, value: str, colour: str = "") -> None:
    spot, cents = spot_named(shell, where), read_amount(value, shell.money)
    colours = shell.table_file.game.colours.values()
    colour = choose(colour or "no colour", colours) if colours else ""
    new = sorted(shell.diagnostics.sensors.unregistered(spot))
    if not new:
        wired = [f"{name}, {bus[spot]}" for name, bus in shell.table_file.antennas.items() if spot in bus]
        if not wired:
            raise ValueError(f"{spot} has no reader. Name a spot that has one.")
        raise ValueError(
            f"{spot}'s reader sees no chip that is not in the register. Put the new ones there ({wired[0]})."
        )
    path = shell.state / shell.table_file.setup.chip_register.file

    def write() -> list[str]:
        try:
            replace_file(path, add_chips(path, new, with_cents(cents), colour, shell.host.region))
        except RegisterError as error:
            return [f"Failed: {error}"]
        return [f"{len(new)} chips of {shell.money.full(cents)} are enrolled. They count within 5 seconds."]

    shell.submit(events.ChipsEnrolled(tuple(new), cents, colour, user=shell.user), lambda _: shell.work(write))


COMMANDS = (
    Command(
        "test lamps|display|shoe|buttons|validator|printer|self", "technician", "Run a test. Any key stops it.", _test
    ),
    Command("walk", "technician", "Light each spot in turn for a chip, to find swapped or dead sensors.", _walk),
    Command("enrol SPOT VALUE [COLOUR]", "technician", "Add the unknown chips on a spot to the register.", _enrol),
)
