"""Presence sensors, the keypad and the switches, at their pins."""

import pytest

from firmware_app.games.bets import Spot
from firmware_app.records.events import Chips, Door, Key
from tests.support import BANKER_NATURAL, bench, entries, one_round

NO_READERS = "set readers.chips.driver none"
ON_PINS = 'set presence.driver gpio; set presence.spots ["1:player", "1:banker"]; set presence.pins [16, 17]'
SENSORS = [f"{NO_READERS}; {wiring}" for wiring in ("", "set presence.driver 74hc165", ON_PINS)]


@pytest.mark.parametrize("sensors", SENSORS)
def test_every_input_is_its_own_spot(sensors):
    with bench(sensors) as table:
        for spot in table.rig.table_file.presence:
            table.perform(table.dealer.bet(spot, 500))
            assert table.view.spots == {spot: "bet"}
            table.perform(table.dealer.lift(spot))


@pytest.mark.parametrize("sensors", SENSORS)
def test_a_sensor_counts_only_once_it_holds_still(sensors, state):
    with bench(sensors, state) as table:
        for flicker in range(40):
            table.rig.presence.set(1, flicker % 2 == 0, bounce=False)
            table.clock.run(0.027)
        table.do("wait 1; bet 1 banker 5")
    assert entries(state, Chips) == [Chips(Spot(1, "banker"), None)]


@pytest.mark.parametrize("sensors", SENSORS[:2])
def test_sensors_that_are_lost_in_mid_hand_are_no_lifted_bet(sensors):
    round_ = one_round(f"{sensors}; bet 1 banker 5; close; unplug presence; plug presence; {BANKER_NATURAL}")
    assert (round_["alarms"], len(round_["bets"])) == (["device-lost"], 1)


def test_what_changed_while_the_sensors_were_lost_is_seen_on_their_return():
    round_ = one_round(
        f"{NO_READERS}; bet 1 tie 5; unplug presence; lift 1 tie; bet 2 banker 5; plug presence;" + BANKER_NATURAL
    )
    assert [(bet["seat"], bet["bet"]) for bet in round_["bets"]] == [(2, "banker")]


def test_an_expanders_brown_out_is_caught_and_is_no_table_full_of_bets(state):
    with bench(NO_READERS, state) as table:
        table.rig.presence.brown_out()
        table.do("wait 3")
        assert "lost its configuration" in table.reporter.alarms[0].detail
        assert table.view.lost == ()
    assert entries(state, Chips) == []


def test_a_broken_shift_chain_does_not_read_as_no_bets():
    with bench(SENSORS[1]) as table:
        table.do("bet 6 banker 5; close")
        table.rig.presence.chips_connected = 2
        table.do("wait 1")
        assert (table.alarms, table.view.lost) == (["device-lost"], ("presence",))


def test_a_key_that_is_held_counts_once_even_across_a_restart(state):
    with bench("", state) as table:
        table.rig.keypad.hold("A", True)
        table.do("wait 2; power-cut; wait 2")
        table.rig.keypad.hold("A", False)
        table.do("wait 1; press enter")
    assert entries(state, Key) == [Key("close"), Key("confirm")]


@pytest.mark.parametrize("keys", ["AB", "7C", "12A4"])
def test_keys_that_are_pressed_together_count_for_nothing(keys, state):
    with bench("", state) as table:
        for down in (True, False):
            for key in keys:
                table.rig.keypad.hold(key, down)
            table.do("wait 0.2")
        assert table.rig.panel("prompt") == "PLACE BETS"
    assert entries(state, Key) == []


def test_the_door_is_journaled_and_a_cut_wire_reads_as_open(state):
    with bench("", state) as table:
        table.do("door open; power-cut; door shut; unplug door")
    assert entries(state, Door) == [Door(True), Door(False), Door(True)]
