"""The readers' driver against readers as they are shipped, with and without multiplexers."""

from math import inf

import pytest

from firmware_app.config.inspection import Inspection, _inspect_readers
from firmware_app.config.load import load_table
from firmware_app.games.bets import Spot
from firmware_app.records.events import Chips, Entry
from tests.console.terminal import console
from tests.support import BANKER_NATURAL, bench, bets, croupier, entries, one_round

PRESETS = ["baccarat", "smart-baccarat"]
SPOT = Spot(1, "banker")
PAID = {(1, "banker"): ("100.00", "95.00")}


def settle(table):
    table.do(f"{BANKER_NATURAL}; next")
    return bets(table.rounds[-1]), table.rounds[-1]["alarms"]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("milliseconds", [16, 33])
@pytest.mark.parametrize("quiet_seconds", [inf, 0.2, 0], ids=["as shipped", "quiet for 200 ms", "setting changed"])
@pytest.mark.sample
def test_a_stack_of_a_hundred_is_read_and_no_busy_reader_is_asked_again(preset, milliseconds, quiet_seconds):
    with bench(table=preset) as table:
        readers = table.rig.readers["chips"]
        readers.quiet_seconds = quiet_seconds
        table.do(f"tag-time {milliseconds}; {'quick bet 1 banker 1;' * 99} bet 1 banker 1; bet 2 banker 15; wait 8")
        assert settle(table) == (PAID | {(2, "banker"): ("15.00", "14.25")}, [])
        assert readers.ignored == 0


def test_a_timeout_that_is_too_short_loses_only_the_tall_stack():
    steps = f"set readers.chips.timeout_seconds 0.5; bet 1 banker 100; {'quick bet 2 tie 1;' * 50} wait 20"
    assert bets(one_round(f"{steps}; close; {BANKER_NATURAL}")) == PAID | {(2, "tie"): (None, None)}


@pytest.mark.parametrize("levels", ["[8]", "[3, 4]", "[2, 2, 8]", "[1, 5]"])
def test_every_spot_behind_multiplexers_has_its_own_value(levels):
    with bench(f"set readers.chips.multiplexers {levels}") as table:
        wanted = {spot: 500 + number for number, spot in enumerate(table.rig.table_file.spots)}
        for spot, cents in wanted.items():
            table.dealer.put_chips(spot, cents)
        table.do("wait 20")
        assert (table.view.felt, table.alarms) == (wanted, [])


def test_four_levels_of_multiplexers_are_refused(tmp_path):
    (tmp_path / "t.toml").write_text(
        croupier("init", "dragon-tiger")[1].replace("multiplexers = []", "multiplexers = [2,2,2,2]")
    )
    status, out, err = croupier("check", tmp_path / "t.toml")
    assert (status, "3 levels at most" in out + err) == (1, True)


def test_multiplexers_that_forget_their_channels_are_set_again():
    with bench(table="smart-baccarat") as table:
        table.do("bet 2 banker 100")
        table.rig.readers["chips"].forget_channels()
        table.do("wait 1; close")
        assert settle(table)[0] == {(2, "banker"): ("100.00", "95.00")}


def test_a_multiplexers_reply_from_before_a_restart_puts_no_chips_at_another_seat(state):
    with bench(table="smart-baccarat", state=state) as table:
        table.do("bet 2 player 100; bet 4 player 50; bet 6 player 25")
        for milliseconds in range(10, 300, 15):
            table.do(f"wait {milliseconds / 1000}; power-cut")
    assert {chips.spot.seat for chips in entries(state, Chips)} == {2, 4, 6}


@pytest.mark.parametrize("preset", PRESETS)
def test_six_dead_readers_cost_no_other_spot_its_value_and_write_nothing_more(preset, state):
    with bench(table=preset, state=state) as table:
        table.do(";".join(f"sensor 2 {spot.bet} dead" for spot in table.rig.table_file.spots if spot.seat == 2))
        written = len(entries(state, Entry))
        table.do("wait 60")
        assert (len(entries(state, Entry)), table.view.lost) == (written, ("chips",))
        for _ in range(3):
            table.do("quick bet 1 banker 100; quick bet 3 banker 100; quick bet 2 tie 5; close")
            assert settle(table)[0] == PAID | {(3, "banker"): ("100.00", "95.00"), (2, "tie"): (None, None)}
        table.do(";".join(f"sensor 2 {spot.bet} ok" for spot in table.rig.table_file.spots if spot.seat == 2))
        assert table.view.lost == ()


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda readers: readers.dead_readers.add(1), "reader 1 does not answer"),
        (lambda readers: setattr(readers, "dead_level", 2), "multiplexer 2 does not answer"),
    ],
)
def test_a_dead_reader_or_multiplexer_is_named_and_the_other_buses_go_on(spoil, named):
    with bench(table="smart-baccarat") as table:
        table.do("bet 1 banker 100; bet 3 banker 100")
        spoil(table.rig.readers["chips"])
        table.do("wait 6; close")
        assert named in table.reporter.alarms[0].detail
        assert settle(table) == ({(1, "banker"): (None, None), (3, "banker"): ("100.00", "95.00")}, ["device-lost"])


def test_a_partial_list_is_never_a_smaller_stake():
    with bench() as table:
        table.do("bet 1 banker 25;" * 4)
        table.rig.readers["chips"].errors[2] = 0x83
        assert settle(table) == ({(1, "banker"): (None, None)}, ["device-fault"])


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("chips", ["bet 1 banker 100", "bet 1 banker 25;" * 4])
@pytest.mark.sample
def test_a_tag_that_flickers_moves_no_stake(preset, chips, state):
    with bench(table=preset, state=state) as table:
        table.do(f"{chips}; sensor 1 banker flickers")
        written = len(entries(state, Entry))
        table.do("wait 60")
        assert len(entries(state, Entry)) == written
        assert settle(table) == (PAID, [])


@pytest.mark.parametrize("trouble", ["damage", "drop", "repeat", "split"])
@pytest.mark.parametrize("moment", range(3))
@pytest.mark.sample
def test_trouble_on_the_line_changes_no_value(trouble, moment, state):
    with bench(table="smart-baccarat", state=state) as table:
        table.do(f"bet 1 banker 100; bet 2 tie 5; wait 0.0{3 * moment + 1}; line chips {trouble} 2; wait 10")
        assert (table.view.felt, table.alarms) == ({SPOT: 10000, Spot(2, "tie"): 500}, [])


def test_a_damaged_inventory_is_not_waited_out():
    with bench(table="smart-baccarat") as table:
        readers = table.rig.readers["chips"]
        table.dealer.put_chips(SPOT, 10000)
        taken = readers.inventories[2]
        tag_list = readers._inventory

        def spoil_the_next(antenna, reader):
            readers.cable.trouble, readers.cable.troubled = (
                "damage",
                int(antenna == 2 and readers.inventories[2] == taken),
            )
            return tag_list(antenna, reader)

        readers._inventory = spoil_the_next
        table.do("wait 1")
        assert (table.view.felt, readers.inventories[2] > taken + 1) == ({SPOT: 10000}, True)


@pytest.mark.parametrize("preset", PRESETS)
def test_empty_spots_rest_unless_their_presence_sensors_are_lost(preset):
    def shares():
        before = dict(readers.inventories)
        table.do("wait 30")
        return readers.inventories[2] - before[2], readers.inventories[3] - before[3]

    with bench(table=preset) as table:
        readers = table.rig.readers["chips"]
        table.do("bet 1 banker 100")
        occupied, empty = shares()
        assert occupied > 8 * empty > 0
        table.do("unplug presence")
        occupied, empty = shares()
        assert abs(occupied - empty) <= 1


def test_a_presence_sensor_that_has_missed_chips_is_not_believed_at_the_close():
    round_ = one_round(
        f"sensor 1 banker clear; bet 1 banker 5; lift 1 banker; quick bet 1 banker 100; close; {BANKER_NATURAL}"
    )
    assert (bets(round_), round_["alarms"]) == (PAID, [])


def test_check_warns_of_too_many_loads_and_states_the_full_table():
    many, few = Inspection([], [], []), Inspection([], [], [])
    _inspect_readers(load_table("baccarat"), many)
    _inspect_readers(load_table("smart-baccarat"), few)
    assert "36 readers and the adapter are over the 32 loads" in many.warnings[0]
    assert "36 readers. With stacks of 5 on 18 of them, the closing sweep takes about 2.6 s" in many.facts[0]
    assert (len(few.facts), few.warnings) == (3, [])


def test_the_walk_names_the_antenna_of_a_dead_spot():
    with console("tech", table="smart-baccarat") as (terminal, table):
        table.do("sensor 1 player dead")
        terminal.ask("walk")
        table.do("bet 1 player 5; wait 3")
        assert "DEAD, its reader saw nothing (chips, reader 1, antenna 1.1)" in terminal.type("q")
