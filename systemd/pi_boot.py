"""Fits a Raspberry Pi's boot files to a table file: `pi_boot.py TABLE_FILE BOOT_FOLDER`.

The installer runs it with the release's own Python. It prints the files that it changed.
"""

import os
import re
import sys
from pathlib import Path

from firmware_app.config.load import load_table
from firmware_app.config.schema import Setup

BEGIN = "# croupier: begin. Its installer rewrites these lines."
END = "# croupier: end"
_BLOCK = re.compile(rf"^{re.escape(BEGIN)}$.*?^{re.escape(END)}$\n?", re.MULTILINE | re.DOTALL)
_ON_THE_UART = re.compile(r"(console|kgdboc)=(serial0|ttyAMA0|ttyS0)(,.*)?")


def settings(setup: Setup) -> list[str]:
    """Only the buses in use, since a bus takes its pins from whatever else the table file puts there."""
    every, pi4 = ["enable_uart=1"], []
    pi5 = ["dtparam=uart0=on", "dtparam=uart0_console=on"]  # or serial0 is the debug header
    if setup.lights.driver != "none":
        every.append("dtparam=spi=on")
        pi4 += ["core_freq=500", "core_freq_min=500"]  # or SPI's clock drifts with the core's
    if setup.presence.driver == "mcp23017":
        every.append("dtparam=i2c_arm=on")
    if loads := sorted(device.pin for device in (setup.buzzer, setup.shaker) if device.fitted):
        every += [f"gpio={pin}=op,dl" for pin in loads]  # GPIO0 to GPIO8 are pulled up from power-on
        every.append("dtparam=strict_gpiod")  # or an output keeps its level when its process dies
    selects = [setup.display.chip_select] if setup.display.driver != "none" else []
    if setup.presence.driver == "74hc165":
        selects.append(setup.presence.chip_select)
    overlays = [f"dtoverlay=spi1-{max(selects) + 1}cs"] if selects else []
    return ["[all]", *every, "[pi4]", *pi4, "[pi5]", *pi5, "[all]", *overlays]


def fitted_config(text: str, setup: Setup) -> str:
    block = "\n".join([BEGIN, *settings(setup), END, ""])
    if _BLOCK.search(text):
        return _BLOCK.sub(block, text)
    return f"{text.rstrip()}\n\n{block}"


def fitted_cmdline(text: str) -> str:
    """With no console on the UART, systemd starts no login there either."""
    words = [word for word in text.split() if not _ON_THE_UART.fullmatch(word) and word != "cgroup_disable=memory"]
    if not any(word.startswith("console=") for word in words):
        words.insert(0, "console=tty1")  # or the kernel takes the device tree's, which is the UART
    if not any(word.startswith("spidev.bufsiz=") for word in words):
        words.append("spidev.bufsiz=65536")  # a strip's frame must go in one transfer
    if "cgroup_enable=memory" not in words:
        words.append("cgroup_enable=memory")  # the firmware turns it off, and MemoryMax= then does nothing
    return " ".join(words) + "\n"


def _read(path: Path) -> str:
    return path.read_text(encoding="latin-1")  # it keeps any byte of a comment as it is


def _write(path: Path, text: str) -> None:
    """Whole or not at all: a Pi with half a boot file does not start."""
    draft = path.with_name(f"{path.name}.new")
    with draft.open("w", encoding="latin-1") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def main(table_file: str, boot: Path) -> None:
    config, cmdline = boot / "config.txt", boot / "cmdline.txt"
    fitted = {
        config: fitted_config(_read(config), load_table(table_file).setup),
        cmdline: fitted_cmdline(_read(cmdline)),
    }
    for path, text in fitted.items():
        if text != _read(path):
            original = path.with_name(f"{path.name}.before-croupier")
            if not original.exists():
                _write(original, _read(path))
            _write(path, text)
            print(path)


if __name__ == "__main__":
    try:
        main(sys.argv[1], Path(sys.argv[2]))
    except OSError as error:
        sys.exit(str(error))
