"""A table file's wiring, as Markdown."""

from collections.abc import Iterable, Iterator

from firmware_app.cli.parts import led_amps, part_counts
from firmware_app.config.schema import Setup
from firmware_app.config.table_file import TableFile
from firmware_app.config.wiring import connections, pin_users

# The pin of the 40-pin header for each GPIO from 0 to 27.
HEADER = (27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33, 8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13)
SIGNALS = {2: "SDA", 3: "SCL", 10: "data", 14: "TX", 15: "RX", 19: "MISO", 20: "MOSI", 21: "SCLK"}


def pin_table(table_file: TableFile) -> Iterator[str]:
    yield "| Use | GPIO (header pin) |"
    yield "|---|---|"
    for use, pins in pins_by_use(table_file.setup).items():
        yield f"| {use} | {pins_text(pins, use)} |"
    parts = [f"{count} {part}" for part, count in part_counts(table_file).items() if count]
    yield ""
    yield f"It takes {', '.join(parts) or 'no sensors or LEDs'}."
    if amps := led_amps(table_file):
        yield f"The LEDs and modules may draw {amps} A at 5 V."
    for kind, names in connections(table_file.setup).items():
        yield f"On {kind}: {', '.join(names) or 'nothing'}."
    yield from _antenna_table(table_file)


def pins_by_use(setup: Setup) -> dict[str, list[int]]:
    uses: dict[str, list[int]] = {}
    for pin, use in pin_users(setup):
        uses.setdefault(use, []).append(pin)
    return uses


def pins_text(pins: Iterable[int], use: str) -> str:
    return ", ".join(_pin_text(pin, use) for pin in pins)


def _pin_text(pin: int, user: str) -> str:
    is_on_a_bus = "." not in user  # any other pin is chosen by a key, such as door.pin
    if is_on_a_bus and pin in SIGNALS:
        return f"{pin} ({HEADER[pin]}) {SIGNALS[pin]}"
    return f"{pin} ({HEADER[pin]})"


def _antenna_table(table_file: TableFile) -> Iterator[str]:
    """A row for each multiplexer that has antennas. A reader with no multiplexer has the next spot in the file."""
    rows: dict[str, list[str]] = {}
    for name, antennas in table_file.antennas.items():
        for spot, (reader, channels) in antennas.items():
            if channels:
                behind = ".".join(map(str, channels[:-1])) or "the reader"
                rows.setdefault(f"{name} | {reader} | {behind}", []).append(f"{channels[-1]}: `{spot}`")
    if rows:
        yield from ("", "| Bus | Reader | Multiplexer behind channel | Its channels and spots |", "|---|---|---|---|")
        yield from (f"| {where} | {', '.join(spots)} |" for where, spots in rows.items())
