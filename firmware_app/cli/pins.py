"""A table file's wiring, as Markdown."""

from collections.abc import Iterator

from firmware_app.config.table_file import TableFile
from firmware_app.config.wiring import pin_users, serial_ports

# The pin of the 40-pin header for each GPIO from 0 to 27.
HEADER = (27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33, 8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13)
SIGNALS = {2: "SDA", 3: "SCL", 10: "data", 14: "TX", 15: "RX", 19: "MISO", 20: "MOSI", 21: "SCLK"}


def pin_table(table_file: TableFile) -> Iterator[str]:
    users: dict[str, list[int]] = {}
    for pin, user in pin_users(table_file.setup):
        users.setdefault(user, []).append(pin)
    yield "| Use | GPIO (header pin) |"
    yield "|---|---|"
    for user, pins in users.items():
        yield f"| {user} | {', '.join(_pin_text(pin, user) for pin in pins)} |"
    setup = table_file.setup
    antennas = [(name, antenna) for name, bus in table_file.antennas.items() for antenna in bus.values()]
    parts = {
        "presence sensors": len([spot for spot in table_file.presence if spot]),
        "RFID readers": len({(name, antenna.reader) for name, antenna in antennas}),
        "multiplexers": len(
            {
                (name, each.reader, each.channels[:level])
                for name, each in antennas
                for level in range(len(each.channels))
            }
        ),
        "antennas": len([antenna for _, antenna in antennas if antenna.channels]),
        "WS2812 LEDs": table_file.led_count,
        "MAX7219 modules": setup.display.modules,
    }
    yield ""
    yield f"It takes {', '.join(f'{count} {part}' for part, count in parts.items() if count) or 'no sensors or LEDs'}."
    yield f"On USB: {', '.join(serial_ports(setup)) or 'nothing'}."
    yield from _antenna_table(table_file)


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
