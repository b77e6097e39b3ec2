"""The real daemon, on ptys, is told to stop."""

import asyncio

from firmware_app.records.events import Printed
from hal_sim import cabinet_acts as acts
from hal_sim.demo.house import House, perform
from hal_sim.hands import Until
from tests.support import entries, play, script


def test_a_ticket_in_mid_print_is_finished_and_valid(state):
    play("bill 20", state, "slot")

    async def stop_in_mid_print():
        house = House(script("", "slot").table_file, state, lambda view, outcomes: None)
        await house.switch_on()
        try:
            await perform(house.dealer.all_sensors_read())
            await perform(acts.press(house.dealer, "cash-out"))
            await perform(iter([Until(lambda: not house.rig.printer.idle, 5)]))
            assert house.view.printing
        finally:
            await house.close()
        return house.rig.printer.tickets

    (ticket,) = asyncio.run(stop_in_mid_print())
    assert entries(state, Printed) == [Printed("printed")]
    play(f"ticket {ticket.number}; expect credit 20", state, "slot")
