"""The demo's hardware."""

import asyncio

from firmware_app.config.load import load_table
from hal_sim.demo.real_time import PtyHardware, RealTimeSimulation


def test_a_tickets_number_takes_none_of_the_reels_stops(state):
    async def story():
        sim = RealTimeSimulation(load_table("slot"), state, lambda view, outcomes: None)
        try:
            hardware = PtyHardware(sim.world, sim.rig)
            sim.rig.next_stops.extend([7, 10])
            hardware.secret_below(10**18)
            return list(sim.rig.next_stops)
        finally:
            await sim.close()

    assert asyncio.run(story()) == [7, 10]
