"""A technician's tests. The table takes no bets or cards while one runs, and one cannot start during a round."""

from collections.abc import Callable, Iterator

from drivers.bets.chip_register import RegisterError, add_chips
from firmware_app.console import health
from firmware_app.console.command import Activity, Command, Desk, choose, spot_named
from firmware_app.console.look import Trace
from firmware_app.console.walk import Walk
from firmware_app.files import replace_file
from firmware_app.games.bets import ANY_SEAT, Spot
from firmware_app.games.money import parse_amount, with_cents
from firmware_app.journal.audit import verify
from firmware_app.journal.chain import DamageError
from firmware_app.journal.telling import Told
from firmware_app.table import events

STEP_SECONDS = 1.5
HOT_CELSIUS = 80
LOW_DISK = 200 << 20

_COLOURS = {"red": (90, 0, 0), "green": (0, 90, 0), "blue": (0, 0, 90), "white": (40, 40, 40)}


class _InService(Activity):
    """Gives the table back however a test ends."""

    def __init__(self, desk: Desk, test: Activity) -> None:
        self._desk = desk
        self._test = test

    def tick(self) -> bool:
        return self._test.tick()

    def press(self, key: str) -> bool:
        return self._test.press(key)

    def stop(self) -> None:
        self._test.stop()
        self._desk.controller.outputs.end_test()
        self._desk.controller.scribe.post(events.Service("", user=self._desk.user))


def _in_service(desk: Desk, name: str, make: Callable[[Desk], Activity]) -> None:
    desk.submit(events.Service(name, user=desk.user), lambda: desk.begin(_InService(desk, make(desk))))


class _Steps(Activity):
    def __init__(self, desk: Desk, steps: Iterator[str]) -> None:
        self._desk = desk
        self._steps = steps
        self._next_at = 0.0

    def tick(self) -> bool:
        if (now := self._desk.controller.loop.now()) < self._next_at:
            return True
        self._next_at = now + STEP_SECONDS
        said = next(self._steps, None)
        self._desk.say([said] if said else [])
        return said is not None


def _lamps(desk: Desk) -> Iterator[str]:
    for name, colour in _COLOURS.items():
        desk.controller.outputs.test_lights(colour)
        yield f"Every light should be {name}."
    desk.controller.outputs.sound((0.5,))
    yield "The buzzer should sound."


def _display(desk: Desk) -> Iterator[str]:
    for dots, words in ((0xFF, "Every dot should be lit."), (0x01, "Only the top row should be lit.")):
        desk.controller.outputs.test_display(dots)
        yield words
    desk.controller.outputs.test_display(None)
    yield "Each panel should show its own name, upright."


class _ShoeTest(Trace):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, events.SHOE)
        self._controller = desk.controller
        self._heard: list[events.Event] = []
        desk.controller.shoe_tester = self._heard.append
        desk.say(["Draw cards, and compare. The shoe must be shuffled afterwards. Any key stops."])

    def tick(self) -> bool:
        super().tick()
        self._desk.say(line for event in self._heard for line in Told(0, 0, 0, event).words)
        self._heard.clear()
        return True

    def stop(self) -> None:
        super().stop()
        self._controller.shoe_tester = None


class _ButtonTest(Activity):
    def __init__(self, desk: Desk) -> None:
        assert desk.controller.cabinet
        self._desk = desk
        self._cabinet = desk.controller.cabinet
        self._cabinet.button_tester = self._pressed
        desk.say(["Press each button, and its lamp should light. Any key stops."])

    def tick(self) -> bool:
        return True

    def stop(self) -> None:
        self._cabinet.button_tester = None

    def _pressed(self, name: str) -> None:
        self._desk.stay()
        self._desk.say([name])
        self._desk.controller.outputs.test_lights(_COLOURS["green"], Spot(ANY_SEAT, name))


def _money_test(desk: Desk, device: str) -> Trace:
    """In service a cabinet moves no ticket, so these bytes hold no number."""
    cabinet = desk.controller.cabinet
    if cabinet and device == events.PRINTER:
        cabinet.printer.print_ticket(["TEST TICKET", "NO VALUE"], "0" * 18, lambda how: desk.say([f"test: {how}"]))
    desk.say(["< is from the device, and > is to it. Any key stops."])
    return Trace(desk, device)


def _test(desk: Desk, what: str) -> None:
    what = what.lower()
    device = {"lamps": "lights"}.get(what, what)
    if what == "self":
        desk.submit(events.Service("self", user=desk.user), lambda: _self_test(desk))
    elif device not in desk.controller.device_names:
        raise ValueError(f"This table has no {device}.")
    elif what == "shoe":
        _in_service(desk, what, _ShoeTest)
    elif what in (events.VALIDATOR, events.PRINTER):
        _in_service(desk, what, lambda desk: _money_test(desk, what))
    elif what == "buttons":
        _in_service(desk, what, _ButtonTest)
    else:
        _in_service(desk, what, lambda desk: _Steps(desk, _lamps(desk) if what == "lamps" else _display(desk)))


def _self_test(desk: Desk) -> None:
    controller = desk.controller
    covered = [str(spot) for spot in controller.table_file.spots if any(controller.felt.sensed(spot))]
    checks = {
        "the journal takes a commit": "",  # or this test would not have begun
        "every device answers": " ".join(controller.lost),
        "every sensor is clear, as it should be on an empty felt": " ".join(covered),
    }
    controller.scribe.post(events.Service("", user=desk.user))

    def finish() -> list[str]:
        found = health.read_health(controller.state)
        checks["the disk has room"] = f"{found.free_bytes >> 20} MB free" * (found.free_bytes < LOW_DISK)
        if found.celsius is not None:
            checks["the Pi is cool"] = f"{found.celsius:.0f} C" * (found.celsius >= HOT_CELSIUS)
        if found.under_voltage is not None:
            checks["the supply holds"] = "under-voltage" * found.under_voltage
        try:
            verify(controller.state)
            checks["the journal passes its audit"] = ""
        except DamageError as error:
            checks["the journal passes its audit"] = str(error)
        return [f"FAIL {what}: {trouble}" if trouble else f"pass {what}" for what, trouble in checks.items()]

    desk.work(finish)


def _walk(desk: Desk) -> None:
    if desk.controller.cabinet:
        raise ValueError("A cabinet has no bet spots. Use `test buttons`.")
    _in_service(desk, "walk", Walk)


def _enrol(desk: Desk, where: str, value: str, colour: str = "") -> None:
    controller = desk.controller
    spot, cents, colours = spot_named(desk, where), parse_amount(value), controller.table_file.game.colours
    colour = choose(colour or "no colour", colours) if colours else ""
    new = sorted(controller.felt.unregistered(spot))
    if not new:
        raise ValueError(f"{spot}'s reader sees no chip that is not in the register. Put the new ones there.")
    path = controller.state / controller.table_file.setup.chip_register.file

    def write() -> list[str]:
        try:
            replace_file(path, add_chips(path, new, with_cents(cents), colour))
        except RegisterError as error:
            return [f"Failed: {error}"]
        return [f"{len(new)} chips of {with_cents(cents)} are enrolled. They count within 5 seconds."]

    desk.submit(events.ChipsEnrolled(tuple(new), cents, colour, user=desk.user), lambda: desk.work(write))


COMMANDS = (
    Command(
        "test lamps|display|shoe|buttons|validator|printer|self", "technician", "Run a test. Any key stops it.", _test
    ),
    Command("walk", "technician", "Light each spot in turn for a chip, to find swapped or dead sensors.", _walk),
    Command("enrol SPOT VALUE [COLOUR]", "technician", "Add the unknown chips on a spot to the register.", _enrol),
)
