"""Stops of Crown Orchard whose pay is known, and a cabinet whose books are checked against its devices."""

from contextlib import contextmanager

from tests.support import Bench, bench

LOSS = "stops 0 1 0 0 0"
FIVE_WILDS = "stops 7 29 12 15 29"  # 1,000 on line 1, and 15, 40 and 40 on lines 7 to 9
THREE_CHERRIES = "stops 3 3 7 7 1"  # 4 on line 8
THREE_SCATTERS = "stops 4 24 15 0 0"  # twice the total bet, and 8 free spins


def cabinet_of(sim):
    return sim.dealer.probe.cabinet


def last_ticket(sim):
    return f"ticket {sim.rig.printer.tickets[-1].number}"


def printed_cents(ticket):
    return int(ticket.lines[2].replace(".", "").replace(",", ""))


def assert_balanced(cabinet):
    def total(*meters):
        return sum(cabinet.meters.get(meter, 0) for meter in meters)

    money_in = total("bills-in", "tickets-in", "coin-out")
    assert money_in == total("coin-in", "tickets-out", "hand-pays") + cabinet.credit + cabinet.on_its_way_out


def assert_matches_the_stacker(sim):
    """The meters hold what the validator swallowed, and no ticket was swallowed twice."""
    meters, stacked = cabinet_of(sim).meters, sim.rig.validator.stacked
    bills = sim.rig.table_file.setup.validator.bills
    worth = {ticket.number: printed_cents(ticket) for ticket in sim.rig.printer.tickets}
    tickets = [note for note in stacked if isinstance(note, str)]
    assert meters.get("bills-in", 0) == sum(bills[note - 1] * 100 for note in stacked if isinstance(note, int))
    assert meters.get("tickets-in", 0) == sum(worth[ticket] for ticket in tickets)
    assert len(tickets) == len(set(tickets))


class Cabinet(Bench):
    """Its books must balance at every commit."""

    def watch(self, view, outcomes):
        super().watch(view, outcomes)
        assert_balanced(cabinet_of(self))

    @property
    def credit(self):
        return self.view.credit

    @property
    def lock_ups(self):
        return tuple(map(str, self.view.lock_ups))


@contextmanager
def cabinet(settings="", state=None, bench_type=Cabinet):
    with bench(settings, state, "slot", bench_type) as sim:
        yield sim
