"""The generated parts of docs/wiring.md: its tables, and the picture of the header."""

from html import escape
from pathlib import Path

from firmware_app.cli.parts import led_amps, part_counts
from firmware_app.cli.pins import HEADER, SIGNALS, pins_by_use, pins_text
from firmware_app.config.load import load_table, preset_names
from firmware_app.config.wiring import serial_ports

FOLDER = Path(__file__).parents[2] / "docs/builds"
BUILDS = {
    "A screen alone": "starter",
    "A shoe and lights": str(FOLDER / "shoe-and-lights.toml"),
    "The smart table": "smart-baccarat",
}

POWER = {1: "3.3 V", 17: "3.3 V", 2: "5 V", 4: "5 V"}  # every other pin that is no GPIO is ground
COLOURS = {"3.3 V": "#f5b041", "5 V": "#f1948a", "ground": "#b3b6b7", "wired": "#82e0aa", "not wired": "#ffffff"}
UNWIRED = (0, 1, 7, 8, 9, 11)  # the ID EEPROM's, and those that SPI0 takes beside the strip's data
MISO = 19
WIDTH, TOP, PITCH = 980, 70, 32


def row(*cells):
    return f"| {' | '.join(map(str, cells))} |"


def counts(tables):
    columns = []
    for table_file in map(load_table, tables.values()):
        supplies = {"USB serial adapters": len(serial_ports(table_file.setup)), "LED supply, A": led_amps(table_file)}
        columns.append(part_counts(table_file) | supplies)
    yield row("Count", *tables)
    yield "|---" * (len(tables) + 1) + "|"
    for part in columns[0]:
        if any(column[part] for column in columns):
            yield row(part[0].upper() + part[1:], *(column[part] or "" for column in columns))


def build_counts():
    return counts(BUILDS)


def preset_counts():
    return counts({preset: preset for preset in preset_names()})


def presets_by_use():
    """For each use and its GPIOs, the presets that have it. It is in the order of the GPIOs."""
    presets = {}
    for preset in preset_names():
        for use, pins in pins_by_use(load_table(preset).setup).items():
            presets.setdefault((use, tuple(pins)), []).append(preset)
    return dict(sorted(presets.items(), key=lambda item: item[0][1][0]))


def pin_table():
    yield from (row("Use", "GPIO (header pin)", "Presets"), "|---|---|---|")
    # The slot's buttons, which take the keypad's pins, come last.
    for (use, pins), presets in sorted(presets_by_use().items(), key=lambda item: item[0][0].startswith("buttons")):
        others = [preset for preset in preset_names() if preset not in presets]
        if len(others) < len(presets):
            yield row(use, pins_text(pins, use), f"all but {', '.join(others)}" if others else "all")
        else:
            yield row(use, pins_text(pins, use), ", ".join(presets))


def gpio_labels():
    labels = {}
    for use, pins in presets_by_use():
        for number, gpio in enumerate(pins, 1):
            if "(" in use and gpio in labels:
                continue  # a bus is named once, whatever shares it
            is_one_of_many = "." in use and len(pins) > 1
            name = f"{use} {number}" if is_one_of_many else use
            labels.setdefault(gpio, []).append(f"{name} {SIGNALS.get(gpio, '')}".strip())
    labels[MISO] = ["presence (SPI1) MISO"]  # the display takes the pin with its bus, and sends nothing back
    return {gpio: ", or ".join(sorted(names, key=lambda name: "buttons" in name)) for gpio, names in labels.items()}


def header_picture():
    labels, height = gpio_labels(), TOP + 20 * PITCH + 40
    middle = WIDTH // 2
    font = 'font-family="sans-serif" font-size="14"'
    yield f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" {font}>'
    yield f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>'
    yield text(
        middle, 28, "middle", "From above, with the USB ports at the bottom. The even pins are at the board's edge."
    )
    yield f'<rect x="{middle - 36}" y="{TOP - 20}" width="72" height="{20 * PITCH + 8}" rx="6" fill="#333"/>'
    for pin in range(1, 41):
        side, anchor = (-1, "end") if pin % 2 else (1, "start")
        x, y = middle + 17 * side, TOP + (pin - 1) // 2 * PITCH
        if pin in HEADER:
            gpio = HEADER.index(pin)
            name, kind = f"GPIO{gpio}", "not wired" if gpio in UNWIRED else "wired"
            yield text(middle + 116 * side, y, anchor, labels[gpio] + (": not wired" if gpio in UNWIRED else ""))
        else:
            name = kind = POWER.get(pin, "ground")
        corner = 0 if pin == 1 else 13  # pin 1 has a square pad
        yield f'<rect x="{x - 13}" y="{y - 13}" width="26" height="26" rx="{corner}" fill="{COLOURS[kind]}"/>'
        yield text(x, y, "middle", str(pin))
        yield text(middle + 46 * side, y, anchor, name, weight="bold")
    yield text(middle, height - 24, "middle", "Where a pin has two uses, no preset has both.")
    yield "</svg>"


def text(x, y, anchor, words, weight="normal"):
    return f'<text x="{x}" y="{y + 5}" text-anchor="{anchor}" font-weight="{weight}">{escape(words)}</text>'
