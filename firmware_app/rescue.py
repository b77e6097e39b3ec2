"""A table that cannot start: its console stays up, and its LEDs say so."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from drivers.device import Device, DeviceContext
from drivers.hal import Hardware, Loop
from drivers.realtime import RealLoop
from drivers.ws2812 import Strip
from firmware_app.config.devices.controls import ConsoleSection
from firmware_app.config.load import Document, build
from firmware_app.config.source import TableSource, TableText
from firmware_app.config.table_file import TableFile
from firmware_app.config.toml_text import parse_toml
from firmware_app.console.host import Host, Upkeep
from firmware_app.console.ports import Consoles
from firmware_app.displays.lights import COLOURS, DARK, dimmed
from firmware_app.displays.panels import Panel
from firmware_app.errors import KeyProblemError, UnusableInputError
from firmware_app.journal.store import locked
from firmware_app.records.region import NO_REGION
from firmware_app.rescue_log import RescueLog

log = logging.getLogger(__name__)

BLINK_SECONDS = 1.0
MOST_BAD_LINES = 20
PAGES = ["OUT OF SERVICE", "SEE CONSOLE"]


def is_in_use(state: Path) -> bool:
    """A rescue must not take the console's socket from a table that is running."""
    try:
        state.mkdir(mode=0o700, parents=True, exist_ok=True)
        with locked(state):
            return False
    except UnusableInputError:
        return True
    except OSError:  # a folder that cannot be written is a fault for the rescue to report
        return False


@asynccontextmanager
async def rescuing(
    fault: str, state: Path, upkeep: Upkeep, hardware_for: Callable[[str], Hardware]
) -> AsyncIterator[Loop]:
    loop, texts = RealLoop(asyncio.get_running_loop()), _texts(upkeep.source)
    table_file = _wiring(texts)
    hardware = hardware_for(table_file.setup.gpio.library if table_file else "lgpio")
    context = partial(
        DeviceContext,
        loop=loop,
        hardware=hardware,
        on_status=_log_status,
        on_fault=_log_status,
        on_lasting_fault=lambda name, meaning, _: _log_status(name, meaning),
    )
    devices: list[Device] = []
    try:
        rescue_log = RescueLog(state, loop)
        rescue_log.begin(fault)
        name = table_file.setup.table.id if table_file else "rescue"
        region = table_file.region if table_file else NO_REGION
        host = Host(loop, state, name, _console_section(texts), rescue_log.submit, upkeep, None, fault, region)
        consoles = Consoles(host)
        devices += [*consoles.serial_lines(context("console")), *_show_out_of_service(table_file, context, loop)]
        for device in devices:
            device.start()
        async with consoles.listening():
            yield loop
    finally:
        loop.stop()
        for device in devices:
            device.close()


def _log_status(device: str, trouble: str | None) -> None:
    log.info("%s: %s", device, trouble or "back")


def _texts(source: TableSource) -> list[str]:
    """The table file, and then the last that worked."""
    texts = [source.read_or_empty().text]
    with suppress(UnusableInputError):
        texts += filter(None, [source.last_good()])
    return texts


def _wiring(texts: list[str]) -> TableFile | None:
    for text in texts:
        with suppress(UnusableInputError):
            return TableText("", text, text).playable()
    return None


def _console_section(texts: list[str]) -> ConsoleSection:
    """A fault elsewhere in a file does not hide its console's port."""
    for text in texts:
        with suppress(KeyProblemError):
            section = build("", {"game": "baccarat", "console": _readable_part(text).get("console", {})}).setup.console
            if section.fitted:
                return section
    return ConsoleSection() if _wiring(texts) else ConsoleSection(driver="serial")


def _readable_part(text: str) -> Document:
    lines = text.split("\n")
    for _ in range(MOST_BAD_LINES):
        try:
            return parse_toml("\n".join(lines))
        except ValueError as error:
            place = re.search(r"at line (\d+)", str(error))
            del lines[int(place[1]) - 1 if place else -1]
    return {}


def _show_out_of_service(
    table_file: TableFile | None, context: Callable[[str], DeviceContext], loop: Loop
) -> list[Device]:
    devices: list[Device] = []
    if table_file and table_file.led_count:
        strip = table_file.setup.lights.make(context("lights"), table_file.led_count)
        _blink(strip, table_file, loop, lit=True)
        devices.append(strip)
    if table_file and table_file.setup.display.fitted:
        display = table_file.setup.display
        chain = display.make(context("display"))
        first = next(iter(display.panels.values()))
        panel: Panel = Panel(first, loop, lambda: chain.show(panel.columns.ljust(8 * display.modules, b"\0")))
        panel.show(PAGES)
        panel.echo("")
        devices.append(chain)
    return devices


def _blink(strip: Strip, table_file: TableFile, loop: Loop, *, lit: bool) -> None:
    """The road stays dark, to spare the supply."""
    lights = table_file.setup.lights
    colour = dimmed(COLOURS["disturbed"], lights.brightness // 2) if lit else DARK
    strip.show([colour] * (table_file.led_count - lights.road_leds) + [DARK] * lights.road_leds)
    loop.later(BLINK_SECONDS, partial(_blink, strip, table_file, loop, lit=not lit))
