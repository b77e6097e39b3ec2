import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drivers.cabinet.printer import CANNOT_CONFIRM, TicketPrinter, longest_ticket_seconds
from drivers.cabinet.ticket import Layout
from hal_sim.devices.printer import EscPosPrinter, Ticket
from hal_sim.devices.wire import WireAbuseError
from tests.drivers.cabinet_bench import Bench

TICKET = Ticket(["CASH OUT", "", "12.50"], "012345678901234567")
OTHER = Ticket(["HAND PAY"], "")


class Host(Bench):
    def __init__(self, baud=38400):
        super().__init__(EscPosPrinter, "N", baud)
        self.conditions, self.outcomes = [], []
        self.start()
        self.run(1, until=lambda: self.conditions)

    def start(self):
        self.driver = TicketPrinter(self.context(), self.port, Layout(), self.conditions.append)
        self.driver.start()

    def print(self, ticket=TICKET, seconds=2.0):
        self.driver.print_ticket(*ticket, self.outcomes.append)
        self.run(seconds)

    def begin(self, ticket=TICKET):
        self.print(ticket, 0)
        self.run(2, until=lambda: self.sent(ticket))
        assert self.sent(ticket)

    def sent(self, ticket=TICKET):
        return ticket.lines[0].encode() in b"".join(self.cable.written)


def test_tickets_come_out_in_turn():
    host = Host()
    host.print(TICKET, 0)
    host.print(OTHER, 4)
    assert (host.device.tickets, host.outcomes) == ([TICKET, OTHER], ["printed"] * 2)
    assert (host.conditions, host.statuses, host.faults, host.device.idle) == ([""], [], [], True)


@settings(max_examples=40)
@given(
    st.binary(min_size=1, max_size=37).map(lambda data: data.decode("latin-1"))
    | st.just("€\x1dV\x01\n\x10\x04\x01\x7f")
)
def test_text_stays_text(text):
    host = Host()
    host.print(Ticket([text], TICKET.number))
    assert host.device.tickets == [(["".join(c if " " <= c <= "~" else "?" for c in text)], TICKET.number)]


@pytest.mark.parametrize(("fault", "condition"), [("no-paper", "no paper"), ("offline", "the printer is offline")])
def test_a_fault_since_the_last_poll_is_found_before_a_byte_is_sent(fault, condition):
    host = Host()
    host.device.fail(fault)
    host.print()
    host.device.mend()
    host.run(2)
    assert (host.outcomes, host.sent(), host.conditions) == (["not printed"], False, ["", condition, ""])


def test_low_paper_is_told_once_a_roll_and_prints():
    host = Host()
    for _ in range(2):
        host.device.fail("low-paper")
        host.print(seconds=5)
        host.device.mend()
        host.run(2)
    assert (host.outcomes, host.conditions, host.faults) == (["printed"] * 2, [""], ["the paper is low"] * 2)


@pytest.mark.parametrize(("state", "paper", "condition"), [(0x16, 0x12, ""), (0x1E, 0x7E, "no paper")])
def test_other_bits_of_a_status_and_noise_are_ignored(state, paper, condition):
    host = Host()
    host.cable.to_host = lambda _: b"\xff\x11\x13" + bytes([state if host.cable.written[-1][2] == 1 else paper, 0x80])
    host.run(5)
    assert (host.conditions[-1], host.statuses) == (condition, [])


def test_a_ticket_stopped_half_way_is_in_doubt_and_may_yet_come_out():
    host = Host()
    host.begin()
    host.device.fail("no-paper")
    host.print(OTHER)
    assert (host.outcomes, host.device.tickets) == (["in doubt", "not printed"], [])
    host.device.mend()
    host.run(2)
    assert (len(host.outcomes), host.device.tickets) == (2, [TICKET])


def test_the_end_of_an_earlier_ticket_does_not_confirm_the_next():
    host = Host()
    host.begin()
    host.kill_host()
    host.start()
    host.begin(OTHER)
    host.run(2, until=lambda: host.device.tickets and host.cable.idle)
    host.run(0.1)
    host.device.lose_power()
    host.run(10)
    assert (host.device.tickets, host.outcomes) == ([TICKET], ["in doubt"])
    assert host.faults == ["the printer does not confirm its work"]


@pytest.mark.parametrize("harm", ["power-dip", "cut-off", "unplug", "silence", "no-paper", "offline", "no-confirm"])
@pytest.mark.slow
def test_cut_off_after_any_message_the_one_outcome_is_true(harm):
    endings = set()
    for last in range(1, 84):
        host, messages = Host(), []

        def count(host=host, messages=messages, last=last):
            messages.append(None)
            if len(messages) == last:
                harms = {
                    "unplug": host.cable.unplug,
                    "silence": lambda: setattr(host.cable, "to_host", lambda _: b""),
                }
                harms.get(harm, lambda: host.device.fail(harm))()

        host.device.on_message = count
        host.print(seconds=0)
        host.run(12, until=lambda host=host: host.outcomes)
        host.run(2)
        (outcome,) = host.outcomes
        assert host.sent() == (outcome != "not printed"), last
        assert host.device.tickets == [TICKET] or outcome != "printed", last
        endings.add(outcome)
    assert endings == {"printed", "in doubt"} | (set() if harm in ("power-dip", "cut-off") else {"not printed"})


def test_one_lost_status_does_not_spoil_a_ticket():
    for victim in range(1, 12):
        host = Host()
        host.cable.written.clear()
        host.cable.to_host = lambda byte, host=host, victim=victim: (
            b"" if len(host.cable.written) == victim and byte == b"\x12" else byte
        )
        host.print(seconds=4)
        assert (host.outcomes, host.device.tickets, host.statuses) == (["printed"], [TICKET], []), victim


@pytest.mark.parametrize("why", ["unplugged", "the printer does not answer"])
def test_a_lost_printer_prints_nothing_and_comes_back_by_itself(why):
    host = Host()
    host.cable.to_host = lambda _: b""
    if why == "unplugged":
        host.cable.unplug()
    host.run(3)
    host.driver.print_ticket(*OTHER, host.outcomes.append)
    assert host.outcomes == []
    host.run(2)
    host.cable.to_host = bytes
    host.cable.plug()
    host.run(2)
    host.print()
    assert (host.outcomes, host.device.tickets) == (["not printed", "printed"], [TICKET])
    assert (host.statuses, host.conditions) == ([why, None], ["", ""])


@settings(max_examples=40)
@given(st.lists(st.binary(max_size=30), max_size=20))
def test_whatever_the_printer_says_a_ticket_ends_once_and_is_never_sent_twice(noises):
    host = Host()
    host.cable.to_host = lambda byte: noises.pop() if noises else byte
    host.print(seconds=25)
    assert b"".join(host.cable.written).count(b"CASH OUT") == (host.outcomes != ["not printed"])
    assert len(host.outcomes) == 1


@pytest.mark.parametrize(
    "data", [b"\x01", b"a\x07\n", b"\x10\x04\x09", b"\x1dv0\x03\x01\0\x01\0\xff\n\n\n\n\x1dV\x01", b"a\n\x1dV\x01"]
)
def test_the_simulator_refuses_what_would_spoil_a_ticket(data):
    host = Host()
    with pytest.raises(WireAbuseError):
        host.cable.write(data) or host.run(1)


@pytest.mark.parametrize("baud", [9600, 19200, 115200])
def test_a_ticket_has_the_time_that_it_needs_on_the_wire(baud):
    host = Host(baud)
    host.print(seconds=4.7)
    assert (host.outcomes, host.device.tickets, host.statuses, host.faults) == (["printed"], [TICKET], [], [])


@pytest.mark.parametrize("baud", [9600, 38400])
@pytest.mark.parametrize("breaks", [1, 13, 40])
@pytest.mark.sample
def test_whenever_the_power_dips_no_break_confirms_a_spoilt_ticket(baud, breaks):
    """At 9600 baud the printer is back in time to hear the end of the ticket, and to answer its last question."""
    endings = set()
    for tenths in range(44 if baud == 9600 else 16):
        host = Host(baud)
        host.begin()
        host.run(tenths / 10)
        host.device.lose_power()
        host.cable.carry(bytes(breaks - 1), after=0.05)
        host.run(longest_ticket_seconds(baud), until=lambda host=host: host.outcomes)
        assert host.outcomes == ["in doubt"] or (host.outcomes, host.device.tickets) == (["printed"], [TICKET]), tenths
        endings.update(host.outcomes)
    assert endings == {"printed", "in doubt"}


def test_breaks_between_the_answers_do_not_spoil_a_ticket():
    host = Host()
    host.cable.to_host = lambda byte: b"\x00" + byte + b"\x00"
    host.print()
    assert (host.outcomes, host.device.tickets) == (["printed"], [TICKET])


@pytest.mark.parametrize("instead", [b"", b"\x00"])
def test_a_printer_that_cannot_confirm_is_named_at_the_start_and_is_sent_no_ticket(instead):
    host = Host()
    host.kill_host()
    host.conditions.clear()
    host.cable.to_host = lambda byte: byte if byte == b"\x12" else instead
    host.start()
    host.run(9)
    assert host.conditions == [CANNOT_CONFIRM]
    host.print(seconds=30)
    assert (host.outcomes, host.sent(), host.conditions) == (["not printed"], False, [CANNOT_CONFIRM])
    host.cable.to_host = bytes
    host.run(3)
    assert host.conditions == [CANNOT_CONFIRM, ""]


@pytest.mark.parametrize(("model", "kind"), [(0x08, 0x02), (0x30, 0x03), (0x40, 0x06), (0x63, 0x07)])
def test_other_models_confirm_their_tickets(model, kind):
    host = Host()
    host.cable.to_host = lambda byte: bytes([{0x20: model, 0x02: kind}.get(byte[0], byte[0])])
    host.print()
    assert host.outcomes == ["printed"]


@pytest.mark.parametrize("restart", [False, True])
def test_a_printer_that_was_cut_off_in_a_raster_prints_the_next_ticket(restart):
    for tenths in range(38):
        host = Host(9600)
        host.begin(Ticket(["SPOILT"], "9" * 18))
        host.run(tenths / 10)
        host.device.fail("cut-off")
        if restart:
            host.kill_host()
            host.start()
        host.run(1 if restart else 13)
        host.print(seconds=5)
        assert (host.outcomes, host.device.tickets) == (["in doubt"] * (not restart) + ["printed"], [TICKET]), tenths
