"""How many of each part a table file takes, and the current that they draw."""

from math import ceil

from drivers.bets import hc165, mcp23017
from firmware_app.config.table_file import TableFile

LED_MILLIAMPS = 60  # at full white
MODULE_MILLIAMPS = 200


def part_counts(table_file: TableFile) -> dict[str, int]:
    setup, inputs = table_file.setup, len(table_file.presence)
    antennas = [(name, antenna) for name, bus in table_file.antennas.items() for antenna in bus.values()]
    readers = {(name, antenna.reader) for name, antenna in antennas}
    multiplexers = {
        (name, antenna.reader, antenna.channels[:level])
        for name, antenna in antennas
        for level in range(len(antenna.channels))
    }
    return {
        "presence sensors": len([spot for spot in table_file.presence if spot]),
        "MCP23017 expanders": ceil(inputs / mcp23017.INPUTS_PER_CHIP) if setup.presence.driver == "mcp23017" else 0,
        "74HC165 shift registers": hc165.chips_for(inputs) if setup.presence.driver == "74hc165" else 0,
        "RFID readers": len(readers) + (1 if setup.dice.fitted else 0),
        "multiplexers": len(multiplexers),
        "antennas": len([antenna for _, antenna in antennas if antenna.channels]),
        "WS2812 LEDs": table_file.led_count,
        "MAX7219 modules": setup.display.modules,
    }


def led_amps(table_file: TableFile) -> int:
    """At 5 V with everything lit, rounded up."""
    milliamps = table_file.led_count * LED_MILLIAMPS + table_file.setup.display.modules * MODULE_MILLIAMPS
    return ceil(milliamps / 1000)
