"""Custom code for MPF. A message on the pty flips a switch, and MPF's own light player sets the lights."""

import os

import wires
from mpf.core.custom_code import CustomCode
from mpf.platforms.virtual import VirtualLight


class Probe(CustomCode):
    def on_load(self):
        self.shoe, self.closed = wires.open_shoe(), False
        self.machine.clock.loop.add_reader(self.shoe, self.read)
        self.machine.events.add_handler("reset_complete", lambda **kwargs: wires.say_ready())
        (watched,) = self.machine.lights["light0"].hw_drivers["green"]
        set_fade = VirtualLight.set_fade

        def set_and_report(light, *fade):
            set_fade(light, *fade)
            if light is watched:
                wires.send_frame(b"")

        VirtualLight.set_fade = set_and_report

    def read(self):
        if os.read(self.shoe, 4096).endswith(b">"):
            self.closed = not self.closed
            self.machine.switch_controller.process_switch("switch0", int(self.closed), logical=True)
