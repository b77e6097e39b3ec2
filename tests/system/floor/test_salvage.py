"""A linked table rejoins its floor after a salvage, and nothing is counted twice."""

import shutil

import pytest

from firmware_app.journal.salvage import note_restored, salvage
from tests.journal.damage import spoil
from tests.support import BANKER_NATURAL

ROUND = f"bet 1 banker 100; bet 1 power9 5; {BANKER_NATURAL}; next"


def settled(casino):
    return [number for (number,) in casino.query("SELECT round FROM floor.rounds WHERE status = 'settled' ORDER BY 1")]


def contributing_rounds(casino):
    query = "SELECT round FROM floor.meter_ledger WHERE meter = 'baccarat/banker' AND kind = 'contribution' ORDER BY 1"
    return [number for (number,) in casino.query(query)]


def test_a_table_that_lost_rounds_which_the_floor_has(casino, state, tmp_path):
    casino.play("T1", ROUND, state)
    older = shutil.copy(state / "journal.db", tmp_path / "older")
    casino.play("T1", f"{ROUND}; {ROUND}", state)
    shutil.copy(older, state / "journal.db")
    salvage(state)
    casino.play("T1", f"{ROUND}; {ROUND}", state)
    assert settled(casino) == contributing_rounds(casino) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(("tag", "number"), [("card", 1), ("round-ended", 2), ("started", 1)])
def test_a_table_with_a_damaged_record_that_the_floor_has(casino, state, tag, number):
    casino.play("T1", f"{ROUND}; {ROUND}", state)
    spoil(state, tag, number)
    salvage(state)
    casino.play("T1", ROUND, state)
    assert settled(casino) == contributing_rounds(casino) == [1, 2, 4]


@pytest.mark.parametrize("ending", ["wait 1", "next"], ids=["priced in its round", "priced after it"])
def test_an_award_whose_price_the_table_has_lost_counts_once(casino, state, tmp_path, ending):
    casino.play("T1", f"unplug floor; bet 1 power9 5; cards 4D 9C 4S QH; {ending}", state)
    older = shutil.copy(state / "journal.db", tmp_path / "older")
    casino.play("T1", "next", state)
    shutil.copy(older, state / "journal.db")
    salvage(state)
    casino.play("T1", "wait 1", state)
    assert casino.query("SELECT net FROM floor.bets WHERE round = 1") == [("495.25",)]
    assert casino.query("SELECT sum(win) FROM floor.days") == [("-495.25",)]


def test_a_restored_cabinet_is_not_given_the_answer_to_a_claim_that_it_has_forgotten(casino, state, tmp_path):
    first, second = casino.print_ticket(20), casino.print_ticket(5)
    casino.play("S1", "wait 1", state, "slot")
    backup = shutil.copytree(state, tmp_path / "backup")
    casino.play("S1", f"ticket {first}; cash-out", state, "slot")
    note_restored(backup)
    salvage(backup)
    casino.play("S1", f"ticket {first}; expect credit 0; ticket {second}; expect credit 5", backup, "slot")
