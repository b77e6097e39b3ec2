"""What a table does with the floor's answers, and without them."""

import pytest

from firmware_app.board.board_state import board_state
from firmware_app.floor.messages import Amendment, Moves, Ticket, Verdict
from firmware_app.journal.history import history
from firmware_app.records.events import HitsPriced, SharedMeters
from firmware_app.reports.hits import jackpot_hits
from tests.console.terminal import console
from tests.floor.caller import FEED, HIT, LINKED, linked
from tests.support import bets, entries

NUMBER = "123456789012345678"


def test_a_hit_is_pending_until_it_is_priced_and_a_price_counts_once(state):
    with linked(state=state) as (table, link):
        table.do(f"{HIT}; expect prompt SEAT 1 BANKER PENDING; expect light 1 power9 win")
        assert (link.batch().status.pending, table.view.unsigned) == ((1,), ())
        assert board_state(table.rig.table_file, table.view)["payments"][-1]["act"] == "pending"
        for _ in range(2):
            link.answer(1, {1: (77700,)}, banker=50000)
        table.do("expect prompt SEAT 1 BANKER 777; power-cut; sign-off; next")
        assert (link.batch().status.pending, table.view.counters.win) == ((), -77200)
    assert bets(table.rounds[0]) == {(1, "power9"): ("5.00", "772.00")}
    assert entries(state, HitsPriced) == [HitsPriced(1, (77700,))]


def test_hits_that_are_priced_rounds_later_are_awarded_then(state):
    with linked(state=state) as (table, link):
        table.do(f"{HIT}; next; {HIT}; next; power-cut; cards 2S")
        assert link.batch().status.pending == (1, 2)
        link.answer(2, {1: (60000,), 2: (50025,)})
        assert [(award.round, award.cents) for award in table.view.unsigned] == [(1, 60000), (2, 50025)]
        assert [(item.round, item.cents) for item in link.new_items(Amendment)] == [(1, 60000), (2, 50025)]
        assert table.view.counters.win == 1000 - 110025
    assert [hit.award.cents for hit in jackpot_hits(history(state))] == [60000, 50025]


def test_a_hit_cannot_be_corrected_until_its_price_is_in_the_journal():
    with console(settings=LINKED) as (terminal, table):
        table.do(f"bet 1 banker 100; {HIT}; next")
        assert "the floor has yet to price" in terminal.ask("correct 1 1 power9 495 paid by hand")
        assert "is reversed" in terminal.ask("correct 1 1 banker 0 another bet")
        table.do("disk slow 3")
        table.dealer.controller.submit(HitsPriced(1, (50025,)))
        assert "the floor has yet to price" in terminal.ask("correct 1 1 power9 495 paid by hand")
        table.do("wait 10")
        assert "495.25 is reversed" in terminal.ask("correct 1 1 power9 495 rounded", seconds=10)


@pytest.mark.parametrize(("then", "price"), [("void", (60000,)), ("next", (60000, 60000))])
def test_a_price_that_fits_no_pending_hit_pays_nothing(then, price):
    with linked() as (table, link):
        table.do(f"{HIT}; {then}")
        link.answer(1, {1: price, 9: (1,)})
        assert table.view.unsigned == ()


def test_a_restart_after_the_result_does_not_contribute_again():
    with linked() as (table, link):
        table.do(f"{HIT}; power-cut; power-cut; next")
        assert [moves.serial for moves in link.new_items(Moves)] == [1]


def test_other_tables_moves_are_shown_and_not_journaled_until_the_floor_is_lost(state):
    with linked(state=state) as (table, link):
        table.do("expect prompt FLOOR LOST")
        for level in (60000, 61000, 62000):
            link.answer(banker=level)
        assert (table.view.meters["banker"], table.view.floor_lost) == (62000, False)
        assert len(entries(state, SharedMeters)) == 1
        link.endpoint.lost()
        table.do(f"expect prompt FLOOR LOST; {FEED}; power-cut; expect meters BANKER 620.25")


def test_the_meters_panel_turns_its_pages_while_the_floor_keeps_moving_them():
    with linked() as (table, link):
        shown = set()
        for step in range(14):
            link.answer(star=10_000_000 + step, banker=50000 + step, player=50000 + step)
            table.do("wait 0.4")
            name, amount = table.rig.panel("meters").split()
            assert amount.endswith(f".{step:02}")
            shown.add(name)
        assert shown == {"STAR", "BANKER", "PLAYER"}


def escrow(cabinet, link):
    link.answer()
    cabinet.rig.validator.insert_ticket(NUMBER)
    cabinet.do("wait 2")
    return link.batch()


def test_a_ticket_waits_in_escrow_for_the_verdict_on_its_own_claim():
    with linked(table="slot") as (cabinet, link):
        batch = escrow(cabinet, link)
        assert (batch.items[-1], batch.status.claim) == (Ticket(NUMBER, 0, "asked", 1), 1)
        for verdict in (Verdict(7, 9900, ""), Verdict(1, 2000, ""), Verdict(1, 2000, "")):
            link.answer(ticket=verdict)
        cabinet.do("wait 5; expect credit 20")
        assert link.new_items() == [Ticket(NUMBER, 2000, "redeemed", 1)]


@pytest.mark.parametrize("trouble", ["silence", "link lost", "power cut"])
def test_a_ticket_with_no_verdict_is_handed_back_and_a_late_one_gives_no_credit(trouble):
    with linked(table="slot") as (cabinet, link):
        escrow(cabinet, link)
        if trouble == "link lost":
            link.endpoint.lost()
        cabinet.do({"silence": "wait 8", "link lost": "wait 0.1", "power cut": "power-cut"}[trouble])
        link.answer(ticket=Verdict(1, 2000, ""))
        cabinet.do("wait 9; expect credit 0; expect alarm ticket-refused")
        asked_again = [("asked", 2), ("released", 2)] if trouble == "power cut" else []  # it is still in escrow
        assert [(item.fate, item.claim) for item in link.new_items(Ticket)] == [("released", 1), *asked_again]
        assert cabinet.rig.validator.idle
