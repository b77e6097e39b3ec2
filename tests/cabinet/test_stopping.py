"""The real daemon, on ptys, is told to stop."""

import asyncio

from firmware_app.records.events import Printed
from hal_sim import cabinet_acts as acts
from hal_sim.demo.real_time import RealTimeSimulation, perform
from hal_sim.person import Until
from tests.support import entries, play, script


def test_a_ticket_in_mid_print_is_finished_and_valid(state):
    play("bill 20", state, "slot")

    async def stop_in_mid_print():
        sim = RealTimeSimulation(script("", "slot").table_file, state, lambda view, outcomes: None)
        await sim.switch_on()
        try:
            await perform(sim.dealer.all_sensors_read())
            await perform(acts.press(sim.dealer, "cash-out"))
            await perform(iter([Until(lambda: not sim.rig.printer.idle, 5)]))
            assert sim.view.printing
        finally:
            await sim.close()
        return sim.rig.printer.tickets

    (ticket,) = asyncio.run(stop_in_mid_print())
    assert entries(state, Printed) == [Printed("printed")]
    play(f"ticket {ticket.number}; expect credit 20", state, "slot")
