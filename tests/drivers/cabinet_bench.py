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
        for byte in self.to_device(data):
            super().write(bytes([byte]))

    def send(self, data, **timing):
        super().send(self.to_host(data), **timing)


class Bench:
    def __init__(self, device, parity):
        self.clock = VirtualClock()
        self.run = self.clock.run
        self.port = SerialPort("/dev/cabinet", 9600, parity)
        self.cable = BadCable(VirtualLoop(self.clock), self.port)
        self.device = device(self.cable)
        self.statuses, self.faults = [], []

    def open_serial(self, port, listener):
        return self.cable.open(port, listener)

    def context(self):
        self.loop = VirtualLoop(self.clock)
        return DeviceContext(
            "device", self.loop, self, lambda _, why: self.statuses.append(why), lambda _, why: self.faults.append(why)
        )

    def kill_host(self):
        self.loop.alive = False
        self.cable.close()
