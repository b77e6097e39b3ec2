import subprocess
from types import SimpleNamespace

import pytest

from firmware_app.floor import outbox
from firmware_app.floor.admin import cash_ticket
from firmware_app.floor.database import Database
from firmware_app.floor.link import Link
from firmware_app.records.events import DoubtResolved
from hal_sim.person import Until
from tests.floor.caller import Caller
from tests.support import CROUPIER, bench
from tests.system.floor.casino import rounds_of


def insert(casino, number, steps="", state=None, name="b", settings=""):
    """The credit and the alarms at a cabinet that is given this ticket."""
    with casino.bench(f"{name}; {settings}", state, "slot") as cabinet:
        cabinet.do(f"{steps}; ticket {number}")
        return cabinet.view.credit, cabinet.alarms


REFUSED = (0, ["ticket-refused"])


def test_a_ticket_is_redeemed_at_another_cabinet_once(casino):
    number = casino.print_ticket()
    assert insert(casino, number) == (2000, [])
    assert insert(casino, number, name="printer") == insert(casino, "1" * 18) == REFUSED
    status, out, error = casino.command("redeem", number)
    assert (status, out) == (1, "")
    assert "it was redeemed by cabinet b, for 20.00, at " in error


def test_a_cabinet_redeems_its_own_ticket_through_the_floor(casino):
    casino.play("a", "bill 20; cash-out; ticket last; expect credit 20; ticket last; expect credit 20", table="slot")
    assert casino.ticket_states() == [("20.00", "redeemed", "a")]


def test_a_ticket_that_a_cashier_has_paid_is_handed_back(casino):
    number = casino.print_ticket()
    done = casino.command("redeem", number[:9], f"{number[9:12]}-{number[12:]}", "--cashier", "O'Cage; --")
    assert done == (0, f"Pay 20.00 for the ticket ending {number[-4:]}.\n", "")
    assert insert(casino, number) == REFUSED
    assert casino.ticket_states() == [("20.00", "redeemed", "O'Cage; -- (keeper)")]


def test_of_two_cabinets_and_a_cashier_at_the_same_moment_one_is_paid(casino):
    number = casino.print_ticket()
    with casino.locking("tickets"):
        cabinets = [casino.start_playing(name, f"ticket {number}; bill 5; spin", "slot") for name in "ab"]
        casino.wait_for_queue(2)
        cashier = subprocess.Popen([*CROUPIER, "floor", "redeem", number, "--url", casino.url])
        casino.wait_for_queue(3)
    paid = []
    for (game,) in map(rounds_of, cabinets):
        paid.append(float(game["result"]["credit"]) - float(game["bets"][0]["net"]) == 25)
        assert game["alarms"] == ([] if paid[-1] else ["ticket-refused"])
    assert sorted([*paid, cashier.wait(60) == 0]) == [False, False, True]


def test_with_the_link_down_a_ticket_is_handed_back_and_stays_good(casino, state):
    number = casino.print_ticket()
    assert insert(casino, number, "unplug floor", state) == REFUSED
    assert insert(casino, number, "", state)[0] == 2000


def test_a_ticket_printed_with_the_link_down_is_good_once_it_returns(casino):
    with casino.bench("a", table="slot") as cabinet:
        cabinet.do("unplug floor; bill 20; cash-out")
        number = cabinet.rig.printer.tickets[-1].number
        assert insert(casino, number) == REFUSED
        cabinet.do("plug floor")
    assert insert(casino, number) == (2000, [])


def test_a_ticket_that_the_cabinet_cannot_take_is_released(casino):
    number = casino.print_ticket(100)
    assert insert(casino, number, settings="set cabinet.most_credit 50") == REFUSED
    assert casino.ticket_states() == [("100.00", "open", None)]


def test_an_expired_ticket_is_refused(casino):
    number = casino.print_ticket()
    casino.query("UPDATE floor_books.tickets SET expires_at = now()")
    assert insert(casino, number) == REFUSED
    assert "it has expired" in casino.command("redeem", number)[2]


def test_a_cabinet_that_joins_brings_its_unpaid_tickets_only(casino, state):
    with bench("set table.id a", state, "slot") as cabinet:
        cabinet.do("bill 20; cash-out; ticket last; bill 5; cash-out")
        paid, unpaid = (ticket.number for ticket in cabinet.rig.printer.tickets)
    assert insert(casino, paid, state=state, name="a") == REFUSED
    assert insert(casino, unpaid) == (2500, [])
    assert insert(casino, unpaid, state=state, name="a")[0] == 0
    assert casino.query("SELECT * FROM floor.alarms WHERE code = 'ticket-conflict'") == []


class PowerCutError(Exception):
    pass


def cut_power_at_commit(cabinet, count, *, is_written):
    journal, commits = cabinet._journal, iter(range(1, 1000))
    commit = journal.commit

    def fail(*arguments):
        is_due = next(commits) == count
        if is_written or not is_due:
            commit(*arguments)
        if is_due:
            raise PowerCutError

    journal.commit = fail


@pytest.mark.parametrize("is_written", [False, True])
def test_power_lost_at_any_commit_of_a_redemption_pays_it_once(casino, is_written):
    seen = set()
    for count in range(1, 20):
        number = casino.print_ticket()
        with casino.bench("b", table="slot") as cabinet, Database(casino.url) as cage:
            cut_power_at_commit(cabinet, count, is_written=is_written)
            try:
                cabinet.do(f"ticket {number}")
                break
            except PowerCutError:
                cabinet.switch_off()
            meanwhile, _ = cash_ticket(cage, number, "cage")
            cabinet.perform(cabinet.power_cut())
            cabinet.catch_floor_up()
            cabinet.do("wait 30")
            if "note in doubt" in map(str, cabinet.view.lock_ups):
                cabinet.dealer.controller.submit(DoubtResolved("returned"))
                cabinet.do("wait 1")
            shares = meanwhile, cabinet.view.credit, cash_ticket(cage, number, "cage")[0]
        assert sorted(shares) == [0, 0, 2000], count
        seen.add(shares.index(2000))
    assert (count < 19, seen >= {0, 1}) == (True, True)


def test_a_ticket_held_by_a_dead_cabinet_is_paid_only_on_purpose(casino):
    number = casino.print_ticket()
    with casino.bench("b", table="slot") as cabinet:
        cut_power_at_commit(cabinet, 2, is_written=False)
        with pytest.raises(PowerCutError):
            cabinet.do(f"ticket {number}")
    assert "it is held by cabinet b" in casino.command("redeem", number)[2]
    assert [casino.command("redeem", number, "--despite-hold")[0] for _ in range(2)] == [0, 1]


def test_a_cabinet_that_gave_credit_for_a_ticket_paid_despite_its_hold_raises_an_alarm(casino):
    number = casino.print_ticket()
    with casino.bench("b", table="slot") as cabinet, Database(casino.url) as cage:
        cabinet.rig.validator.insert_ticket(number)
        inside = cabinet.dealer.probe.cabinet
        cabinet.perform([Until(lambda: inside.note and inside.note.stage == "stack")])
        cabinet.do("unplug floor; wait 5; expect credit 20")
        assert cash_ticket(cage, number, "cage")[0] == 0
        assert cash_ticket(cage, number, "cage", despite_hold=True)[0] == 2000
        cabinet.do("plug floor")
    assert casino.query("SELECT table_id, code FROM floor.alarms") == [("b", "ticket-conflict")]


def test_a_ticket_is_not_paid_while_the_rest_of_its_journal_may_redeem_it(casino, state, monkeypatch):
    with bench("set table.id a", state, "slot") as cabinet:
        cabinet.do("bill 20; cash-out; ticket last")
        number = cabinet.rig.printer.tickets[0].number
    monkeypatch.setattr(outbox, "MOST_ITEMS", 1)
    with (
        bench(casino.settings("a"), state, "slot") as cabinet,
        Database(casino.url) as cage,
        Database(casino.url) as db,
    ):
        endpoint, verdicts = Caller(cabinet).endpoint, []
        table = SimpleNamespace(
            ask=lambda cursor: endpoint.ask(cursor)(),
            deliver=lambda _: verdicts.append(cash_ticket(cage, number, "cage")),
        )
        Link(db, endpoint.greet().hello, table).catch_up()
    assert (0, "its cabinet is still catching up") in verdicts
    assert not any(cents for cents, _ in verdicts)


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_a_redeemed_ticket_stays_so_whichever_cabinet_reports_first_to_a_restored_floor(casino, tmp_path, order):
    with casino.bench("a", tmp_path / "a", "slot") as cabinet:
        cabinet.do("bill 20; cash-out")
        number = cabinet.rig.printer.tickets[0].number
    assert insert(casino, number, state=tmp_path / "b") == (2000, [])
    casino.query("DROP SCHEMA floor, floor_books CASCADE")
    assert casino.command("init")[0] == 0
    for name in order:
        casino.play(name, "wait 1", tmp_path / name, "slot")
    assert casino.command("redeem", number)[0] == 1
    assert casino.query("SELECT amount, state, issued_by, taken_by FROM floor.tickets") == [
        ("20.00", "redeemed", "a", "b")
    ]
    assert casino.query("SELECT table_id FROM floor.alarms WHERE code = 'ticket-conflict'") == [("b",)] * (
        order == "ba"
    )
