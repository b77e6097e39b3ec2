import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drivers.cabinet import id003
from drivers.cabinet.bills import Agreement, Bills
from drivers.cabinet.id003 import Frame, Id003Codec, encode
from drivers.cabinet.validator import Report, Validator
from hal_sim.devices.validator import JcmValidator, bill_table, framed
from hal_sim.devices.wire import WireAbuseError
from tests.drivers.cabinet_bench import Bench
from tests.drivers.frames import ANY_BYTE, FEEDINGS

PUBLISHED = {
    bytes.fromhex(frame): meaning
    for frame, meaning in {
        "FC 05 11 27 56": Frame(id003.POLL),
        "FC 05 40 2B 15": Frame(id003.RESET),
        "FC 05 41 A2 04": Frame(id003.STACK),
        "FC 05 43 B0 27": Frame(id003.RETURN),
        "FC 05 8A 7D 7C": Frame(id003.BILL_TABLE),
        "FC 05 50 AA 05": Frame(id003.ACKNOWLEDGE),
        "FC 06 C3 01 8D C7": Frame(id003.INHIBIT, b"\x01"),
        "FC 06 C3 00 04 D6": Frame(id003.INHIBIT, b"\x00"),
    }.items()
}
EURO_TABLE = bytes.fromhex(
    "FC 25 8A 61 00 00 00 62 E0 05 00 63 E0 0A 00 64 E0 14 00 65 E0 32 00 66 E0 0A 01 67 E0 14 01 68 E0 32 01 05 C1"
)
EUROS = (0, 5, 10, 20, 50, 100, 200, 500)
WORTHS = (1, 2, 5, 10, 20, 50, 100, 200)
TICKET = "012345678901234567"
STARTS = dict.fromkeys(["power-up", "note-in-acceptor", "note-in-stacker"], "reset")
TAKES = STARTS | {"escrow": "stack", "vend-valid": "acknowledge"}
TAKEN = ["escrow", "moving", "vend-valid", "stacked", "clear"]


class Host(Bench):
    """It answers each report with the order that `orders` gives."""

    def __init__(self, orders=TAKES):
        super().__init__(lambda cable: JcmValidator(cable, WORTHS), "E")
        self.orders, self.reports = orders, []
        self.start()
        self.run(1.5)
        self.first, self.reports = self.heard, []
        self.cable.written.clear()

    def start(self, accepting=True, slots=(1, 2, 8)):
        bills = Bills([worth * (slot in slots) for slot, worth in enumerate(WORTHS, 1)])
        self.driver = Validator(self.context(), self.port, bills, self.on_report)
        self.driver.accepting = accepting
        self.driver.start()

    def restart(self, after=0.0, **how):
        self.kill_host()
        self.run(after)
        self.reports.clear()
        self.start(**how)

    def on_report(self, report):
        self.reports.append(report)
        if report.what in self.orders:
            self.driver.order(self.orders[report.what])

    def reach(self, status):
        self.run(5, until=lambda: self.device.status == status)
        assert self.device.status == status

    def bill(self, slot=2, seconds=2.0):
        self.device.insert_bill(slot)
        self.run(seconds)

    @property
    def heard(self):
        return [report.what for report in self.reports]

    @property
    def commands(self):
        return [frame[2] for frame in self.cable.written if frame[2] != id003.POLL]

    @property
    def notes(self):
        return self.device.stacked, self.device.returned


@pytest.mark.parametrize(("frame", "meaning"), PUBLISHED.items())
def test_both_sides_make_the_published_frames(frame, meaning):
    assert encode(meaning) == framed(frame[2:-2]) == frame


@pytest.mark.parametrize("feeding", FEEDINGS)
@pytest.mark.parametrize("noise", [ANY_BYTE, b"\xfc\x05\x3f"])
def test_the_published_frames_are_read(feeding, noise):
    codec = Id003Codec()
    assert [frame for piece in feeding(list(PUBLISHED), noise) for frame in codec.feed(piece)] == [*PUBLISHED.values()]


def test_no_frame_with_a_bit_flipped_is_taken():
    frame = framed(b"\x13\x6f" + TICKET.encode())
    for bit in range(8 * len(frame)):
        assert Id003Codec().feed((int.from_bytes(frame) ^ 1 << bit).to_bytes(len(frame))) == []


@settings(max_examples=50)
@given(st.lists(st.binary(max_size=200) | st.just(b"\xfc\x40")), st.binary(min_size=1, max_size=40))
def test_after_any_bytes_the_buffer_is_bounded_and_the_next_frame_is_read(pieces, message):
    codec = Id003Codec()
    for piece in pieces:
        codec.feed(piece)
        assert len(codec.buffer) <= id003.LONGEST_FRAME
    assert codec.feed(framed(message))[-1] == (message[0], message[1:])


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from([*range(0x10, 0x1D), *range(0x40, 0x52), 0xC3]), st.binary(max_size=2))))
def test_whatever_the_validator_says_no_note_is_taken_without_an_order(replies):
    host = Host(STARTS)
    host.orders, replies = {}, [framed(bytes([code]) + data) for code, data in replies]
    host.cable.on_bytes, host.cable.to_device = lambda _: replies and host.cable.send(replies.pop()), lambda _: b"?"
    host.run(0.25 * len(replies))
    assert not {id003.STACK, id003.ACKNOWLEDGE, id003.RESET}.intersection(host.commands)


def test_it_starts_and_then_only_polls():
    host = Host()
    assert host.first == ["power-up", "moving", "clear"]
    assert {code: data.hex() for code, data in host.device.settings.items()} == {
        0xC0: "7c00", 0xC1: "0000", 0xC2: "00", 0xC3: "00", 0xC4: "00", 0xC5: "0000", 0xC6: "0112", 0xC7: "00",
    }  # fmt: skip
    host.run(10)
    assert (len(host.cable.written), host.commands, host.reports, host.statuses) == (50, [], [], [])


def test_a_power_up_waits_for_its_order():
    host = Host({})
    host.bill(seconds=20)
    assert (host.first, host.commands, host.notes) == (["power-up"], [], ([], [2]))


def test_a_bill_and_a_ticket_are_taken():
    host = Host()
    host.bill(8)
    host.device.insert_ticket(TICKET)
    host.run(2)
    assert host.heard == TAKEN * 2
    assert host.reports[::5] == [Report("escrow", slot=8), Report("escrow", ticket=TICKET)]
    assert host.notes == ([8, TICKET], [])


def test_other_bills_and_tickets_never_reach_escrow():
    host = Host()
    host.bill(3)
    host.device.insert_ticket("1234")
    host.run(2)
    assert (host.reports, host.notes) == ([], ([], [3, "1234"]))


@pytest.mark.parametrize("data", [b"", b"\x60", b"\x63", b"\x69", b"\x61\x61", b"\x6f", b"\x6f12\x1b", b"\x6f\xb2"])
def test_an_escrow_that_cannot_be_named_is_given_back(data):
    host = Host()
    host.cable.to_host = lambda frame: framed(b"\x13" + data) if frame[2] == id003.ESCROW else frame
    host.bill()
    assert (host.heard, host.notes) == (["moving", "clear"], ([], [2]))


def test_the_inhibit_follows_accepting_but_waits_for_a_note_inside():
    host = Host()
    host.device.insert_bill(1)
    host.driver.accepting = False
    host.run(2)
    host.bill()
    assert (host.commands, host.notes) == ([id003.STACK, id003.ACKNOWLEDGE, id003.INHIBIT], ([1], [2]))
    host.driver.accepting = True
    host.run(0.3)
    assert host.device.accepting


@pytest.mark.parametrize(("order", "notes"), [("stack", ([2], [])), ("return", ([], [2]))])
def test_an_escrow_is_held_until_its_order(order, notes):
    host = Host(TAKES | {"escrow": ""})
    host.bill(seconds=40)
    assert (host.heard, host.device.status) == (["escrow"], "holding")
    for _ in range(20):
        host.driver.order(order if host.heard == ["escrow"] else host.orders.get(host.heard[-1], ""))
        host.run(0.1)
    assert (host.heard[-1], host.notes) == ("clear", notes)


def test_vend_valid_waits_for_its_order_across_a_restart():
    host = Host(TAKES | {"vend-valid": ""})
    host.bill(seconds=20)
    host.orders = TAKES
    host.restart(after=20)
    host.run(2)
    assert host.heard == ["vend-valid", "stacked", "clear"]


@pytest.mark.parametrize("order", ["stack", "return", "acknowledge", "reset"])
def test_an_order_does_not_outlive_its_report(order):
    host = Host(STARTS)
    host.driver.order(order)
    host.bill(seconds=1.5)
    assert (host.heard, host.commands) == (["escrow"], [])


def test_an_order_is_dropped_with_the_device():
    host = Host(STARTS)
    host.bill(seconds=1)
    host.driver.order("stack")
    host.cable.unplug()
    host.cable.plug()
    host.run(1.5)
    assert (host.heard, host.commands) == (["escrow", "moving", "escrow"], [id003.BILL_TABLE])
    assert host.statuses == ["unplugged", None]


def test_after_a_stall_an_order_is_not_given_to_another_note():
    host = Host(STARTS)
    host.device.insert_bill(8)
    host.run(1, until=lambda: host.reports)
    host.driver.order("stack")
    host.device.fail("cheated")  # all this befalls the validator while we stand still
    host.device.mend()
    host.device.insert_bill(1)
    host.clock.skip(1)
    host.run(1)
    assert (host.reports, host.notes) == ([Report("escrow", 8), Report("escrow", 1)], ([], [8]))


def test_a_hold_from_before_a_restart_is_given_back():
    host = Host(STARTS)
    host.bill(seconds=4)
    host.restart()
    host.run(2)
    assert (host.heard, host.notes) == (["moving", "clear"], ([], [2]))


@pytest.mark.parametrize(("wait", "seconds"), [(0.5, 3.5), (4, 10.5)])
def test_a_note_comes_back_from_a_dead_host(wait, seconds):
    host = Host(STARTS)
    host.bill(seconds=wait)
    host.kill_host()
    host.run(seconds - 2.5)
    assert not host.device.idle
    host.run(2.5)
    assert (host.device.idle, host.notes) == (True, ([], [2]))


def test_a_running_validator_is_shut_and_set_up_without_a_reset():
    host = Host()
    host.restart(accepting=False, slots=[1])
    host.run(1)
    assert (host.heard, host.commands[0], sorted(host.commands)) == (["clear"], 0xC3, [0x8A, *range(0xC0, 0xC8)])
    assert (host.device.accepting, host.device.settings[0xC0]) == (False, b"\xfe\x00")


def test_a_validator_that_initialises_unasked_is_set_up_again():
    host = Host()
    host.device.settings.clear()
    host.cable.to_host = lambda frame: framed(b"\x1b") if not host.reports else frame
    host.run(1)
    assert (host.heard, len(host.device.settings)) == (["moving", "clear"], 8)


@pytest.mark.parametrize(
    ("fault", "meaning"),
    [
        ("jam", "a jam in the acceptor"),
        ("stacker-full", "the stacker is full"),
        ("stacker-open", "the stacker is open"),
        ("cheated", "a note was tampered with"),
        ("failure", "the validator has failed, with code A2"),
    ],
)
def test_a_fault_gives_back_the_note_and_ends_when_mended(fault, meaning):
    host = Host()
    host.bill(seconds=0.1)
    host.device.fail(fault)
    host.run(15)
    assert host.device.returned == ([] if fault == "jam" else [2])
    host.device.mend()
    host.run(1)
    assert (host.reports, host.notes) == ([Report("fault", meaning=meaning), Report("clear")], ([], [2]))


def test_a_note_jammed_in_the_stacker_is_announced_when_mended():
    host = Host()
    host.device.insert_bill(2)
    host.run(2, until=lambda: host.device.stacked)
    host.device.fail("jam")
    host.run(1)
    host.device.mend()
    host.run(1)
    assert host.reports[2].meaning == "a jam in the stacker"
    assert (host.heard[3:], host.notes) == (TAKEN[2:], ([2], []))


@pytest.mark.parametrize(
    ("status", "first", "notes"),
    [
        ("accepting", "note-in-acceptor", ([], [2])),
        ("stacking", "note-in-acceptor", ([], [2])),
        ("vend valid", "note-in-stacker", ([2], [])),
        ("stacked", "note-in-stacker", ([2], [])),
    ],
)
def test_a_power_cut_tells_where_the_note_is(status, first, notes):
    host = Host()
    host.device.insert_bill(2)
    host.reach(status)
    host.device.lose_power()
    host.run(2)
    assert (host.heard[-3:], host.notes, host.device.accepting) == ([first, "moving", "clear"], notes, True)


@pytest.mark.parametrize("cut", ["host", "validator", "both", "cable"])
def test_cut_off_after_any_message_a_note_is_announced_if_and_only_if_it_is_stacked(cut):
    endings = set()
    for last in range(1, 40):
        host, messages = Host(), []

        def count(host=host, messages=messages, last=last):
            messages.append(None)
            if len(messages) == last and cut in ("validator", "both"):
                host.device.lose_power()
            if len(messages) == last and cut in ("host", "both"):
                host.kill_host()
                host.start()
            if len(messages) == last and cut == "cable":
                host.cable.unplug()
                host.cable.loop.later(3.5, host.cable.plug)

        host.device.on_message = count
        host.bill(seconds=8 if cut == "cable" else 5)
        announced = bool({"vend-valid", "note-in-stacker"}.intersection(host.heard))
        assert host.notes == (([2], []) if announced else ([], [2])), last
        assert (host.heard[-1], host.device.accepting) == ("clear", True), last
        endings.add(announced)
    assert endings == ({True} if cut == "host" else {True, False})


def damaged(frame):
    return frame[:-1] + bytes([frame[-1] ^ 1])


@pytest.mark.parametrize("harm", ["lost reply", "damaged reply", "lost command", "line error"])
def test_any_one_message_may_go_wrong(harm):
    for victim in range(1, 32):
        host = Host()

        def spoil(frame, host=host, victim=victim):
            if len(host.cable.written) != victim:
                return frame
            if harm == "line error":
                host.cable.send(framed(b"\x4a"))
            return damaged(frame) if harm == "damaged reply" else b""

        setattr(host.cable, "to_host" if "reply" in harm else "to_device", spoil)
        host.device.lose_power()
        host.run(1.6)
        host.bill(seconds=2.2)
        assert [what for what in host.heard if what not in ("moving", "stacked")] == [
            "power-up", "clear", "escrow", "vend-valid", "clear",
        ], victim  # fmt: skip
        assert (host.notes, host.statuses) == (([2], []), []), victim


def test_silence_is_a_loss_and_ends_by_itself():
    host = Host()
    host.cable.to_host = lambda _: b"\xfc"
    host.run(10)
    assert (host.statuses, host.reports) == (["the validator does not answer"], [])
    host.cable.to_host = bytes
    host.run(1)
    assert (host.statuses[1:], host.heard) == ([None], ["clear"])


@pytest.mark.parametrize(
    ("code", "reply", "meaning"),
    [
        (0x11, framed(b"\x4a"), "the validator keeps reporting line errors"),
        (0x11, framed(b"\x33"), "the validator gives the unknown status 33"),
        (0xC5, framed(b"\x4b"), "the validator refuses command C5"),
        (0xC5, framed(b"\xc5\x01\x10"), "the validator refuses command C5"),
        (0xC5, b"", "the validator does not answer command C5"),
        (0xC6, framed(b"\x4a"), "the validator keeps reporting line errors"),
        (0x8A, framed(b"\x4b"), "it gives no bill table: see validator.check_bills"),
        (0x8A, b"", "it gives no bill table: see validator.check_bills"),
        (0x8A, framed(b"\x8a\x61\x01\x01"), "its bill table makes no sense"),
    ],
)
def test_a_refusal_that_persists_is_one_fault(code, reply, meaning):
    host = Host()
    host.device.settings[0xC3] = b"\x01"
    host.restart()
    host.cable.to_host = lambda frame: reply if host.cable.written[-1][2] == code else frame
    host.run(20)
    assert [report for report in host.reports if report.what != "clear"] == [Report("fault", meaning=meaning)]
    assert (host.heard[-1], host.device.accepting) == ("fault", False)
    host.cable.to_host = bytes
    host.run(6)
    assert (host.heard[-1], host.device.accepting) == ("clear", True)


@pytest.mark.parametrize(
    "frame",
    [b"\x11", damaged(framed(b"\x11")), *map(framed, [b"\x41", b"\x50", b"\x40", b"\x99", b"\xc0\x00", b"\xc2\x01"])],
)
def test_the_simulator_refuses_what_an_idle_validator_should_never_be_sent(frame):
    with pytest.raises(WireAbuseError):
        Host().cable.write(frame)


def test_the_recorded_bill_table_is_read_and_the_simulator_makes_the_same():
    (frame,) = Id003Codec().feed(EURO_TABLE)
    assert id003.bills_in(frame.data) == [(slot, 0xE0, worth) for slot, worth in enumerate(EUROS, 1) if worth]
    assert bill_table(EUROS, 0xE0).startswith(frame.data)


@pytest.mark.parametrize(
    ("table", "slots", "problem"),
    [
        ("61010100 62010200 63010500", {1, 2}, ""),
        ("61010100 62000000 69010700 6f0001ff", {1}, ""),
        ("61010100 61010100", {1}, ""),
        ("61010100 61010500", (), "its bill 1 is worth 5, and validator.bills says 1"),
        ("61010100 62010201", (), "its bill 2 is worth 20, and validator.bills says 2"),
        ("610101ff", (), "its bill 1 is worth 1e+255, and validator.bills says 1"),
        ("61010100 62080200", (), "its bill 2 is of country 8, and its bill 1 of country 1"),
        ("63010500", (), "it has none of validator.bills"),
        ("", (), "it has none of validator.bills"),
    ],
)
def test_a_slot_is_taken_only_if_the_two_tables_agree(table, slots, problem):
    bills = id003.bills_in(bytes.fromhex(table))
    assert Bills((1, 2, 0)).compare(bills) == Agreement(frozenset(slots), problem)


def test_the_longest_bill_table_is_waited_for():
    host = Host()
    host.device.table = bytes(216) + host.device.table[:32]
    host.restart()
    host.run(1)
    host.bill()
    assert (host.commands.count(id003.BILL_TABLE), host.notes) == (1, ([2], []))


def test_a_bill_from_a_slot_that_the_table_leaves_empty_is_given_back():
    host = Host()
    host.device.table = bill_table((1, 0, 0, 0, 0, 0, 0, 0), 1)
    host.restart()
    host.run(1)
    host.bill(2)
    host.bill(1)
    assert (host.notes, "fault" in host.heard) == (([1], [2]), False)


@pytest.mark.parametrize("table", ["right", "wrong", "refused"])
@pytest.mark.parametrize("change", ["restart", "power-up", "unplug", "silence"])
def test_the_table_is_read_again_before_the_next_bill_whenever_the_unit_may_have_changed(change, table):
    for tenths in range(20):
        host = Host()
        host.device.table = bill_table(EUROS if table == "wrong" else WORTHS, 1)
        host.device.unknown_commands = {0x8A} if table == "refused" else set()
        if change == "restart":
            host.restart()
        elif change == "power-up":
            host.device.lose_power()
        elif change == "unplug":
            host.cable.unplug()
            host.cable.plug()
        else:
            host.cable.to_host = lambda _: b""
            host.run(1.5)
            host.cable.to_host = bytes
        host.run(tenths / 10)
        is_let_in = host.device.accepting
        host.bill(seconds=3)
        assert host.notes == (([2], []) if table == "right" and is_let_in else ([], [2])), tenths
        assert table == "right" or "escrow" not in host.heard, tenths


@pytest.mark.parametrize("reply", [framed(b"\x4b"), framed(b"\xc6\x01\x10"), b""])
@pytest.mark.parametrize("code", [0xC6, 0xC7])
def test_a_validator_that_will_not_read_barcodes_takes_bills(code, reply):
    host = Host()
    host.cable.to_host = lambda frame: reply if host.cable.written[-1][2] == code else frame
    host.device.lose_power()
    host.run(3)
    host.bill(seconds=20)
    assert (host.notes, "fault" in host.heard) == (([2], []), False)
    assert host.faults == ["it reads no tickets, and takes only bills"]
    host.cable.to_host = bytes
    host.device.lose_power()
    host.run(2)
    host.device.insert_ticket(TICKET)
    host.run(2)
    assert host.device.stacked == [2, TICKET]
