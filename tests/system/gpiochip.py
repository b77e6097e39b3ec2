"""A stand-in for a Pi 5's kernel: version 2 of <linux/gpio.h>, for a process that has preloaded gpiochip.c."""

import errno
import os
import select
import socket
import struct
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.system.header import Header

PI_5 = 0xD04170
HEADER_CHIP = 4
LABELS = {0: b"gpio-brcmstb@107d508500", HEADER_CHIP: b"pinctrl-rp1"}
LINES = 54

CHIP_INFO, LINE_INFO, GET_LINE, GET_VALUES, SET_VALUES = 0x8044B401, 0xC100B405, 0xC250B407, 0xC010B40E, 0xC010B40F
USED, INPUT, OUTPUT, RISING, FALLING = 1, 4, 8, 16, 32
PULLS = {256: "up", 512: "down", 1024: None}
OUTPUT_VALUES = 2  # the ID of a request's attribute

# Offsets in struct gpio_v2_line_info, and then in struct gpio_v2_line_request.
INFO_LINE, INFO_FLAGS = 64, 72
REQUEST_FLAGS, REQUEST_ATTRIBUTES, REQUEST_LINE_COUNT = 288, 320, 560


class Claim:
    """A requested line. Its file is a pipe, which carries its edges and shows when it has been closed."""

    def __init__(self, gpio, flags, pipe):
        self.gpio, self.flags, self.pipe = gpio, flags, pipe
        self.inode = os.fstat(pipe).st_ino

    def is_closed(self):
        poll = select.poll()
        poll.register(self.pipe, select.POLLERR)
        return bool(poll.poll(0))


class Gpiochip:
    def __init__(self, folder):
        self.header = Header(self._edge)
        self.strict = False  # dtparam=strict_gpiod: a released output becomes an input
        self.busy = set()  # the GPIOs that something else holds
        self.slow_release = False  # a line with edges is busy once more, as while lgpio's thread still polls it
        self._still_polled = set()
        self._claims = {}
        self._late_edges = None
        self._chips = {}
        (folder / "dev").mkdir()
        for number in LABELS:
            (folder / f"dev/gpiochip{number}").touch()
            self._chips[(folder / f"dev/gpiochip{number}").stat().st_ino] = number
        (folder / "proc/device-tree/system").mkdir(parents=True)
        (folder / "proc/device-tree/system/linux,revision").write_bytes(PI_5.to_bytes(4))

    @contextmanager
    def edges_delayed(self):
        """As when the thread that takes them is kept waiting."""
        with self.header.changed:
            self._late_edges = []
        yield
        with self.header.changed:
            edges, self._late_edges = self._late_edges, None
            for edge in edges:
                self._edge(*edge)

    def serve(self, listener):
        """One process after another, until the listener is shut down."""
        while True:
            try:
                connection, _ = listener.accept()
            except OSError as error:
                if error.errno == errno.EINVAL:
                    return
                raise
            with connection, suppress(ConnectionError):  # a test may kill the process in mid-call
                while message := connection.recv(1024):
                    self._answer(connection, message)
            with self.header.changed:
                for gpio in list(self._claims):
                    self._release(gpio)

    def _answer(self, connection, message):
        request, inode, from_main_thread = struct.unpack_from("QQQ", message)
        argument = bytearray(message[24:])
        with self.header.changed:
            for gpio in [gpio for gpio, claim in self._claims.items() if claim.is_closed()]:
                self._release(gpio)
            error, files = self._ioctl(request, inode, argument, from_main_thread)
        try:
            socket.send_fds(connection, [struct.pack("i", error), argument], files)
        finally:
            for file in files:
                os.close(file)

    def _ioctl(self, request, inode, argument, from_main_thread):
        """Returns an errno and any new file. Whatever is not modelled fails the test."""
        if request == CHIP_INFO:
            number = self._chips[inode]
            struct.pack_into("32s32sI", argument, 0, b"gpiochip%d" % number, LABELS[number], LINES)
        elif request == LINE_INFO:
            (gpio,) = struct.unpack_from("I", argument, INFO_LINE)
            struct.pack_into("Q", argument, INFO_FLAGS, self._flags(gpio))
        elif request == GET_LINE:
            assert self._chips[inode] == HEADER_CHIP, "a line was requested of a chip that is not the header's"
            return self._claim(argument)
        else:
            (claim,) = (claim for claim in self._claims.values() if claim.inode == inode)
            if request == GET_VALUES:
                struct.pack_into("Q", argument, 0, self.header.levels[claim.gpio])
                if from_main_thread:
                    self.header.note_read(claim.gpio)
            else:
                assert request == SET_VALUES, hex(request)
                if not claim.flags & OUTPUT:
                    return errno.EPERM, []
                self.header.drive(claim.gpio, bool(argument[0] & 1))
        return 0, []

    def _flags(self, gpio):
        if gpio in self._claims:
            return self._claims[gpio].flags | USED
        return (USED if gpio in self.busy else 0) | (OUTPUT if gpio in self.header.driven else INPUT)

    def _claim(self, request):
        (gpio,) = struct.unpack_from("I", request)
        flags, attributes = struct.unpack_from("QI", request, REQUEST_FLAGS)
        assert struct.unpack_from("I", request, REQUEST_LINE_COUNT) == (1,)
        assert not flags & ~(INPUT | OUTPUT | RISING | FALLING | sum(PULLS)), hex(flags)
        if gpio in self._still_polled:
            self._still_polled.remove(gpio)
            return errno.EBUSY, []
        if gpio in self._claims or gpio in self.busy:
            return errno.EBUSY, []
        attribute, _, values, mask = struct.unpack_from("IIQQ", request, REQUEST_ATTRIBUTES)
        high = bool(attributes and attribute == OUTPUT_VALUES and values & mask & 1)
        for flag, pull in PULLS.items():
            if flags & flag:  # with none of them, the pin keeps the pull that it had
                self.header.pulls[gpio] = pull
        self.header.drive(gpio, high if flags & OUTPUT else None)
        theirs, ours = os.pipe()
        self._claims[gpio] = Claim(gpio, flags, ours)
        return 0, [theirs]

    def _release(self, gpio):
        claim = self._claims.pop(gpio)
        os.close(claim.pipe)
        if self.slow_release and claim.flags & (RISING | FALLING):
            self._still_polled.add(gpio)
        if self.strict:
            self.header.drive(gpio, None)

    def _edge(self, gpio, high):
        claim = self._claims.get(gpio)
        if self._late_edges is not None:
            self._late_edges.append((gpio, high))
        elif claim and claim.flags & (RISING if high else FALLING):
            with suppress(BrokenPipeError):  # the line has just been released
                os.write(claim.pipe, struct.pack("QII32x", time.monotonic_ns(), 1 if high else 2, gpio))


def build_preload(folder):
    library, source = folder / "gpiochip.so", Path(__file__).with_suffix(".c")
    subprocess.run(["gcc", "-Wall", "-Werror", "-shared", "-fPIC", "-o", library, source], check=True)
    return library


@contextmanager
def stand_in(folder):
    chip = Gpiochip(folder)
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener, ThreadPoolExecutor(1) as thread:
        listener.bind(str(folder / "kernel"))
        listener.listen()
        serving = thread.submit(chip.serve, listener)
        try:
            yield chip
        finally:
            listener.shutdown(socket.SHUT_RDWR)
            serving.result()
