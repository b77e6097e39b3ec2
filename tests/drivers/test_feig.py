import pytest

from drivers.bets import feig
from drivers.bets.feig import FeigCodec, Reply
from firmware_app.games.bets import Spot
from hal_sim.devices.feig import framed, tag_list
from tests.drivers.frames import ANY_BYTE, FEEDINGS, FEIG_ADVANCED_REPLY, FEIG_REQUEST, FEIG_STANDARD_REPLY
from tests.support import BANKER_NATURAL, bench, bets, one_round

SPOT, OTHER = Spot(1, "banker"), Spot(2, "banker")
ADDRESS = 2
PAID = {(1, "banker"): ("100.00", "95.00")}


def test_the_published_request():
    assert feig.inventory(0xFF).frame == FEIG_REQUEST


@pytest.mark.parametrize("feeding", FEEDINGS)
def test_the_published_replies(feeding):
    codec = FeigCodec()
    pieces = feeding([FEIG_ADVANCED_REPLY, FEIG_STANDARD_REPLY], ANY_BYTE)
    assert [reply for piece in pieces for reply in codec.feed(piece)] == [
        Reply(0, feig.INVENTORY, 0, ("E00402000001AA76",)),
        Reply(0, feig.INVENTORY, 0, ("E0040150A05F02B7",)),
    ]


def test_the_simulated_reader_makes_the_published_replies():
    assert framed(b"\0" + tag_list(0, ["E00402000001AA76"], dsfid=0xD1)) == FEIG_ADVANCED_REPLY
    assert framed(b"\0" + tag_list(0, ["E0040150A05F02B7"]), advanced=False) == FEIG_STANDARD_REPLY


def test_no_reply_with_a_bit_flipped_is_taken():
    for bit in range(8 * len(FEIG_STANDARD_REPLY)):
        damaged = (int.from_bytes(FEIG_STANDARD_REPLY) ^ 1 << bit).to_bytes(len(FEIG_STANDARD_REPLY))
        assert FeigCodec().feed(damaged) == []


@pytest.mark.parametrize(
    ("request_", "frame"),
    [
        (feig.select(0, 1, 1), "02 00 12 00 BF 01 00 20 02 1F 02 DD FE 01 01 00 3A 63"),
        (feig.select(0, 2, 3), "02 00 12 00 BF 01 00 20 02 1F 02 DD FE 02 03 00 EE BF"),
        (feig.rf_reset(0), "02 00 07 00 69 C2 54"),
        (feig.version(0), "02 00 07 00 65 AE 9E"),
    ],
)
def test_the_other_requests(request_, frame):
    assert request_.frame == bytes.fromhex(frame)


@pytest.mark.parametrize(
    ("frame", "reply"),
    [
        ("02 00 0C 00 BF 00 00 00 47 0F C9 F3", Reply(0, feig.TRANSPARENT, 0, multiplexer_status=0)),
        ("02 00 0C 00 BF 00 00 11 4F 0E C9 F3", Reply(0, feig.TRANSPARENT, 0, multiplexer_status=0x11)),
        ("02 00 08 00 BF 01 D1 4D", Reply(0, feig.TRANSPARENT, 1)),
        ("02 00 08 00 69 00 B3 57", Reply(0, feig.RF_RESET, 0)),
    ],
)
def test_the_other_replies(frame, reply):
    assert FeigCodec().feed(bytes.fromhex(frame)) == [reply]


@pytest.mark.parametrize(
    "request_",
    [feig.inventory(3), feig.inventory(3, more=True), feig.select(3, 1, 1), feig.rf_reset(3), feig.version(3)],
)
def test_an_echo_of_our_own_request_is_no_reply(request_):
    assert FeigCodec().feed(request_.frame) == []


def test_a_stack_too_tall_for_one_reply_is_counted_whole():
    round_ = one_round("bet 1 banker 1;" * 40 + BANKER_NATURAL)
    assert bets(round_) == {(1, "banker"): ("40.00", "38.00")}


def settle(table):
    table.do(f"{BANKER_NATURAL}; next")
    return bets(table.rounds[0]), table.rounds[0]["alarms"]


def test_presence_steers_the_readers_to_a_new_bet():
    with bench() as table:
        for spot in table.rig.table_file.spots[::7]:
            table.dealer.put_chips(spot, 500)
            table.clock.run(0.25)
            assert table.rig.light(spot) == "bet"


def test_a_tag_that_one_inventory_misses_is_no_lifted_bet():
    with bench() as table:
        table.do("bet 1 banker 100; close")
        readers, chips = table.rig.readers["chips"], table.rig.stacks[SPOT]
        readers.tags[ADDRESS], taken = [], readers.inventories[ADDRESS]
        table.clock.run(5, lambda: readers.inventories[ADDRESS] > taken)
        readers.tags[ADDRESS] = chips
        assert settle(table) == (PAID, [])


def test_chips_that_are_read_only_after_the_close_go_to_the_dealer_and_not_into_the_stakes():
    with bench() as table:
        table.do("bet 1 banker 100; unplug chips; bet 1 banker 400; close; plug chips; expect alarm late-bet")
        assert settle(table) == ({(1, "banker"): (None, None)}, ["device-lost", "late-bet"])


def test_a_bet_that_presence_saw_just_before_the_close_is_valued_by_the_sweep():
    with bench("set readers.chips.baud 1200") as table:
        table.dealer.put_chips(SPOT, 10000)
        table.clock.run(0.1)
        table.do("close")
        assert settle(table) == (PAID, [])


def test_losing_the_readers_in_mid_hand_changes_no_stake():
    round_ = one_round("bet 1 banker 100; cards QC; unplug chips; cards 4S; plug chips; cards AC 4H")
    assert (bets(round_), round_["alarms"]) == (PAID, ["device-lost"])


def test_one_dead_reader_is_named_and_the_others_carry_on():
    with bench() as table:
        table.rig.readers["chips"].dead.add(7)
        table.do("wait 15; bet 1 banker 100")
        assert [alarm.detail for alarm in table.reporter.alarms] == ["reader 7 does not answer"]
        table.rig.readers["chips"].dead.clear()
        table.do("wait 3")
        assert table.view.lost == ()
        assert settle(table) == (PAID, ["device-lost"])


def test_a_bus_that_goes_silent_leaves_no_stale_value():
    with bench() as table:
        table.do("bet 6 banker 100")
        readers = table.rig.readers["chips"]
        readers.dead.update(readers.tags)
        table.do("wait 2")
        assert settle(table) == ({(6, "banker"): (None, None)}, ["device-lost"])


def test_a_readers_own_error_is_a_fault_and_not_an_empty_spot():
    with bench() as table:
        table.do("bet 1 banker 100; close")
        table.rig.readers["chips"].errors[ADDRESS] = 0x83
        table.do("wait 4")
        assert [alarm.detail for alarm in table.reporter.alarms] == ["reader 2 reports an RF error"]
        assert settle(table) == (PAID, ["device-fault"])


def test_an_unknown_chip_is_an_alarm_and_leaves_its_spot_unvalued():
    with bench() as table:
        chips = table.rig.chips.take(10000)
        table.rig.lay(SPOT, [*chips, "E004DEADBEEF0000"])
        table.do(f"wait 1; {BANKER_NATURAL}")
        assert table.alarms == ["unknown-chip"]
        assert [(bet.stake, bet.verdict) for bet in table.view.settlement.bets] == [(None, "win")]


def test_a_chip_that_two_spots_see_is_an_alarm_and_values_neither():
    with bench() as table:
        table.do("bet 1 banker 100")
        table.rig.lay(OTHER, list(table.rig.stacks[SPOT]))
        table.do("wait 2")
        assert table.alarms == ["duplicate-chip"]
        assert table.view.felt == {SPOT: None, OTHER: None}
        table.rig.lay(OTHER, [])
        table.do("wait 2")
        assert settle(table) == (PAID, ["duplicate-chip"])


@pytest.mark.parametrize("moment", range(8))
def test_a_chip_that_is_moved_between_stacks_is_no_duplicate(moment):
    with bench() as table:
        table.do(f"bet 1 banker 100; bet 1 banker 25; bet 2 banker 5; wait {moment / 8}")
        *stay, moved = table.rig.stacks[SPOT]
        table.rig.lay(SPOT, stay)
        table.rig.lay(OTHER, [*table.rig.stacks[OTHER], moved])
        table.do("wait 2")
        assert settle(table) == (PAID | {(2, "banker"): ("30.00", "28.50")}, [])


def test_spots_can_be_shared_between_buses():
    round_ = one_round(
        'set readers.chips.spots ["-", "1:banker"]; set readers.far.driver feig;'
        "set readers.far.port /dev/far;"
        f'set readers.far.spots ["6:tie"]; bet 1 banker 100; bet 6 tie 5; bet 3 player 5; {BANKER_NATURAL}'
    )
    assert bets(round_) == PAID | {(6, "tie"): ("5.00", "-5.00"), (3, "player"): (None, None)}
