"""One driver and its simulated device, on a cable that can lose, damage and replace what it carries."""

from drivers.device import DeviceContext
from drivers.hal import SerialPort
from hal_sim.clock import VirtualClock, VirtualLoop
from hal_sim.devices.cable import MemoryCable


class BadCable(MemoryCable):
    def __init__(self, loop, port):
        super().__init__(loop, port)
        self.written = []
        self.to_device = self.to_host = lambda data: data

    def write(self, data):
        self.written.append(data)
        data = self.to_device(data)
        size = 1 if len(data) < 64 else 61  # a ticket is too long to go byte by byte
        for start in range(0, len(data), size):
            super().write(data[start : start + size])

    def send(self, data, **timing):
        super().send(self.to_host(data), **timing)


class Bench:
    def __init__(self, device, parity, baud=9600):
        self.clock = VirtualClock()
        self.run = self.clock.run
        self.port = SerialPort("/dev/cabinet", baud, parity)
        self.cable = BadCable(VirtualLoop(self.clock), self.port)
        self.device = device(self.cable)
        self.statuses, self.faults, self.cured = [], [], []

    def open_serial(self, port, listener):
        return self.cable.open(port, listener)

    def context(self):
        self.loop = VirtualLoop(self.clock)
        return DeviceContext(
            "device",
            self.loop,
            self,
            lambda _, why: self.statuses.append(why),
            lambda _, why: self.faults.append(why),
            lambda _, why, stands: (self.faults if stands else self.cured).append(why),
        )

    def kill_host(self):
        self.loop.alive = False
        self.cable.close()
