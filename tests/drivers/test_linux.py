"""The real wires, as far as they can be tried with no Pi: ptys, and stand-ins for the kernel's modules."""

import asyncio
import os
import struct
import sys
import termios
from types import SimpleNamespace
from unittest.mock import MagicMock, call

import pytest
import smbus2

from drivers import gpio, linux
from drivers.hal import SerialPort


@pytest.fixture
def hardware():
    loop = asyncio.new_event_loop()
    yield linux.LinuxHardware(loop, "lgpio")
    loop.close()


@pytest.fixture
def terminal():
    master, slave = os.openpty()
    yield slave
    os.close(master)
    os.close(slave)


def test_a_port_with_parity_has_it_checked(hardware, terminal):
    line = hardware.open_serial(SerialPort(os.ttyname(terminal), 38400, "E"), None)
    input_flags, *_, speed, _ = termios.tcgetattr(terminal)
    line.close()
    assert (bool(input_flags & termios.INPCK), speed) == (True, termios.B38400)


@pytest.mark.parametrize("parity", "NE")
def test_a_port_ignores_breaks(hardware, terminal, parity):
    line = hardware.open_serial(SerialPort(os.ttyname(terminal), 9600, parity), None)
    input_flags = termios.tcgetattr(terminal)[0]
    line.close()
    assert input_flags & termios.IGNBRK


def test_a_port_that_has_stopped_sending_is_an_error_and_not_a_spin(hardware, terminal):
    line = hardware.open_serial(SerialPort(os.ttyname(terminal), 9600), None)
    with pytest.raises(OSError, match="stopped sending"):
        line.write(bytes(1 << 20))
    line.close()


def test_what_is_not_a_port_or_a_keyboard_is_an_os_error(hardware, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OSError, match="cannot open"):
        hardware.open_serial(SerialPort(str(tmp_path / "file"), 9600), None)
    with pytest.raises(OSError, match="cannot grab"):
        hardware.open_keyboard(str(tmp_path / "file"), None)


def test_spi_is_set_up_and_knows_spidevs_limit(hardware, monkeypatch, tmp_path):
    device = MagicMock(**{"readbytes.return_value": [1, 2]})
    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: device))
    monkeypatch.setattr(linux, "SPIDEV_BUFSIZ", tmp_path / "bufsiz")
    (tmp_path / "bufsiz").write_text("65536\n")
    spi = hardware.open_spi(1, 2, 1_000_000)
    spi.write(b"ab")
    assert (spi.read(2), spi.largest_transfer, device.max_speed_hz) == (b"\1\2", 65536, 1_000_000)
    assert device.method_calls == [call.open(1, 2), call.writebytes2(b"ab"), call.readbytes(2)]


def test_a_missing_spidev_module_says_what_to_install(hardware, monkeypatch):
    monkeypatch.setitem(sys.modules, "spidev", None)
    with pytest.raises(OSError, match="python3-spidev"):
        hardware.open_spi(0, 0, 1)


def test_i2c_goes_through_smbus2(hardware, monkeypatch):
    bus = MagicMock(spec=smbus2.SMBus, **{"read_i2c_block_data.return_value": [1, 2]})
    monkeypatch.setattr(smbus2, "SMBus", {1: bus}.get)
    i2c = hardware.open_i2c(1)
    i2c.write(0x20, 0, b"\x7f")
    assert i2c.read(0x20, 0x12, 2) == b"\1\2"
    assert bus.method_calls == [call.write_i2c_block_data(0x20, 0, [0x7F]), call.read_i2c_block_data(0x20, 0x12, 2)]


def test_the_headers_gpiochip_is_found_by_its_label(monkeypatch, tmp_path):
    for number, label in {0: "gpio-brcmstb", 4: "pinctrl-rp1"}.items():
        (tmp_path / f"gpiochip{number}").write_text(label)
    monkeypatch.setattr(gpio.fcntl, "ioctl", lambda chip, *_: struct.pack("32s32sI", b"", chip.read(), 54))
    assert gpio.header_chip(tmp_path) == 4
    (tmp_path / "gpiochip4").unlink()
    with pytest.raises(OSError, match="no gpiochip"):
        gpio.header_chip(tmp_path)


@pytest.mark.parametrize(
    ("library", "factory"), [("lgpio", call.LGPIOFactory(chip=4)), ("rpigpio", call.RPiGPIOFactory())]
)
def test_the_pin_library_that_was_asked_for_is_the_one_used_or_named(library, factory, monkeypatch):
    monkeypatch.setattr(gpio, "header_chip", lambda: 4)
    monkeypatch.setitem(sys.modules, f"gpiozero.pins.{library}", module := MagicMock())
    gpio.open_pin_factory(library)
    assert module.method_calls == [factory]
    monkeypatch.setitem(sys.modules, f"gpiozero.pins.{library}", None)
    with pytest.raises(OSError, match=f"the pin library {library} is not usable"):
        gpio.open_pin_factory(library)
