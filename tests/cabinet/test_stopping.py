"""The real daemon, on ptys, is told to stop."""

import asyncio
import re
from pathlib import Path

import pytest

from drivers.cabinet.printer import longest_ticket_seconds
from firmware_app.records.events import Printed
from hal_sim import cabinet_acts as acts
from hal_sim.demo.real_time import RealTimeSimulation
from hal_sim.person import Until
from tests.support import entries, play, script


@pytest.mark.slow
def test_a_ticket_in_mid_print_is_finished_and_valid(state):
    play("bill 20", state, "slot")
    table_file = script("set printer.baud 9600", "slot").table_file

    async def stop_in_mid_print():
        sim = RealTimeSimulation(table_file, state, lambda view, outcomes: None)
        await sim.switch_on()
        try:
            await sim.perform(sim.dealer.all_sensors_read())
            await sim.perform(acts.press(sim.dealer, "cash-out"))
            await sim.perform(iter([Until(lambda: sim.rig.printer._rows, 5)]))
            assert sim.view.printing
        finally:
            await sim.close()
        return sim.rig.printer.tickets

    (ticket,) = asyncio.run(stop_in_mid_print())
    assert entries(state, Printed) == [Printed("printed")]
    play(f"ticket {ticket.number}; expect credit 20", state, "slot")


def test_systemd_waits_for_the_slowest_ticket():
    unit = (Path(__file__).parents[2] / "systemd/croupier.service").read_text()
    assert longest_ticket_seconds(9600) + 5 < int(re.search(r"TimeoutStopSec=(\d+)", unit)[1])
