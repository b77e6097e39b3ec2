import json
import shutil

import pytest

from firmware_app.errors import UnusableInputError
from firmware_app.journal import history
from firmware_app.journal.audit import verify
from firmware_app.journal.chain import DamageError
from firmware_app.journal.salvage import describe_salvage, note_restored, salvage
from firmware_app.journal.store import read_journal
from firmware_app.records.events import Salvaged
from tests.cabinet.books import LOSS, Cabinet
from tests.journal.damage import LOG, ROUND, flip, rolled_back, rounds, spoil, tamper
from tests.journal.test_damage import damage_alarms, exported_rounds, started
from tests.support import BANKER_NATURAL, bench, croupier, entries, play


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    state = tmp_path_factory.mktemp("played")
    play(f"console shift open; console float 1000; {rounds(3)}; console fill 500 A1; bet 1 banker 100; cards QC", state)
    return state


@pytest.fixture
def copy(played, state):
    return shutil.copytree(played, state)


def test_damage_in_the_round_in_play_costs_that_round_alone(copy):
    spoil(copy, "chips", 4)
    damaged = (copy / "journal.db").read_bytes()
    status, out, _ = croupier("audit", "salvage", "--state", copy)
    assert (status, "Round 4 is void" in out, "3 rounds, handle 300.00" in out) == (0, True, True)
    (evidence,) = copy.glob("damaged/*/journal.db")
    assert (evidence.read_bytes() == damaged, evidence.parent.stat().st_mode & 0o777) == (True, 0o700)
    with bench("", copy) as sim:
        sim.do(f"console fill 5 A1; expect console slip; {ROUND}")
        assert (sim.rounds[-1]["round"], sim.view.counters.handle, damage_alarms(sim)) == (5, 40000, [])
    report = json.loads(croupier("audit", "shift", "--json", "--state", copy)[1])
    assert (report["opener"], report["fills"], report["win"]) == ("1000.00", "500.00", "-380.00")
    status, out, _ = croupier("audit", "verify", "--state", copy)
    assert (status, "Lost: record" in out) == (0, True)


def test_a_file_that_is_cut_short_keeps_the_last_record_before_the_cut_and_the_salvage_before_that(state):
    play(rounds(2), state, "starter")
    spoil(state, "amount-keyed", 2)
    salvage(state)
    play(rounds(6), state, "starter")
    path = state / "journal.db"
    kept = path.read_bytes()[:-4096]
    with read_journal(state) as journal:
        last = max(each.seq for each in journal.records() if each.body.encode() + each.hash in kept)
    path.write_bytes(kept)
    losses = [note for note in salvage(state) if note.startswith("Lost: record")]
    assert [loss.split()[2] for loss in losses] == [str(last + 1)]


def test_a_result_that_the_damage_does_not_touch_stands(state):
    play(f"{rounds(2)}; bet 1 banker 100; {BANKER_NATURAL}", state)
    spoil(state, "card", 1)
    assert "Round 3 ends as it stood. The next is 4." in salvage(state)
    assert exported_rounds(state)[0] == [2, 3]


def test_the_list_of_jackpots_says_that_it_may_lack_a_hit(copy):
    spoil(copy, "settlement", 2)
    salvage(copy)
    assert "a hit that was lost" in croupier("audit", "jackpots", "--state", copy)[2]


def test_new_damage_is_not_excused_by_an_earlier_salvage(copy):
    spoil(copy, "card", 1)
    salvage(copy)
    spoil(copy, "card", 3)
    with pytest.raises(DamageError):
        verify(copy)
    assert [note for note in salvage(copy) if note.startswith("Lost") and "round 3" not in note] == []
    play(ROUND, copy)


def test_an_alarm_is_cleared_even_if_the_record_reads_rightly_again(copy):
    spoil(copy, "card", 1)
    with started(copy) as sim:
        assert damage_alarms(sim)
    tamper(copy, "UPDATE records SET at = at - 1 WHERE seq = (SELECT min(seq) FROM records WHERE body LIKE '%:_QC%')")
    assert salvage(copy)[0] == "No record is lost."
    with bench("", copy) as sim:
        assert damage_alarms(sim) == []


def test_the_log_that_held_the_lost_records_is_kept_before_a_start_writes_over_it(tmp_path):
    state = rolled_back(tmp_path, ROUND, rounds(2))
    log = (state / LOG).read_bytes()
    with started(state):
        assert [path.read_bytes() == log for path in state.glob("damaged/*/*")] == [True]


def test_it_says_beforehand_what_it_will_do_and_journals_who_did_it(copy):
    spoil(copy, "card", 2)
    before = describe_salvage(copy)
    assert before[1:] == salvage(copy, "tech")[:-1]
    assert [(each.user, list(each.notes)) for each in entries(copy, Salvaged)] == [("tech", before[1:])]


def test_a_sound_journal_and_a_running_table_are_refused(copy):
    before = sorted(copy.iterdir())
    with pytest.raises(UnusableInputError, match="is sound"):
        salvage(copy)
    assert [path for path in copy.iterdir() if path not in before and path.is_dir()] == []
    spoil(copy, "card", 2)
    with started(copy), pytest.raises(UnusableInputError, match="in use"):
        salvage(copy)


@pytest.mark.parametrize(
    "statements",
    [
        "UPDATE journal SET kind = 'x'",
        "UPDATE journal SET head_seq = 99999",
        "DELETE FROM journal",
        "DELETE FROM snapshot",
    ],
)
def test_a_damaged_stamp_head_or_snapshot_costs_no_record(copy, statements):
    tamper(copy, statements)
    assert salvage(copy)[0] == "No record is lost."
    assert play(ROUND, copy)[-1]["round"] == 5


def test_a_file_that_sqlite_cannot_open_costs_no_record(copy):
    flip(copy / "journal.db", 0)
    assert salvage(copy)[0] == "No record is lost."
    assert exported_rounds(copy)[0] == [1, 2, 3, 4]


@pytest.mark.parametrize("destroy", [lambda path: path.write_bytes(b""), lambda path: path.unlink()])
def test_with_nothing_left_the_table_begins_again_and_says_so(copy, destroy):
    destroy(copy / "journal.db")
    assert croupier("audit", "verify", "--state", copy)[0] == 1
    assert any("Nothing could be carried over" in note for note in salvage(copy))
    assert play(ROUND, copy)[-1]["alarms"] == []


class TestACabinet:
    @pytest.mark.parametrize("has_started", [False, True])
    def test_one_that_was_rolled_back_is_told_what_may_have_been_paid(self, tmp_path, has_started):
        state = rolled_back(tmp_path, "bill 100", "cash-out", "slot")
        if has_started:
            with started(state, "slot"):
                pass
        notes = " ".join(salvage(state))
        assert ("when the credit was 0.00" in notes, "Carried over: credit of 100.00" in notes) == (True, True)
        with bench("", state, "slot", Cabinet) as sim:
            sim.do(f"{LOSS}; spin")
            assert (sim.view.lock_ups, sim.rounds[-1]["status"]) == ((), "settled")

    def test_a_ticket_that_was_printed_after_the_damage_is_not_credit_again(self, state):
        play("bill 100; door open; door shut; cash-out", state, "slot")
        spoil(state, "door", 1)
        tamper(state, 'UPDATE records SET at = 0 WHERE body LIKE \'{"is":"door"%\'')
        assert "Carried over: unpaid tickets worth 100.00." in salvage(state)
        with bench("", state, "slot", Cabinet) as sim:
            assert sim.view.credit == 0

    @pytest.mark.parametrize("tag", ["escrowed", "note-moved", "cash-out", "printed", "settlement", "metered"])
    @pytest.mark.parametrize(("last", "credit", "tickets"), [("bill 50", 14900, []), ("cash-out", 0, [9900])])
    @pytest.mark.sample
    def test_a_damaged_event_of_money_costs_no_money(self, state, tag, last, credit, tickets):
        play(f"bill 100; {LOSS}; spin; cash-out; ticket last; {last}", state, "slot")
        latest = f'SELECT max(seq) FROM records WHERE body LIKE \'{{"is":"{tag}"%\''
        tamper(state, f"UPDATE records SET at = 0 WHERE seq = ({latest})")
        notes = " ".join(salvage(state))
        assert tag == "settlement" or f"At the mark it was {credit // 100}.00" in notes
        with bench("", state, "slot", Cabinet) as sim:
            view = sim.view
            assert (view.credit, [each.cents for each in view.tickets], view.hand_pays) == (credit, tickets, ())

    def test_a_game_in_play_gives_its_stake_back(self, state):
        with bench("", state, "slot") as sim:
            sim.do("door open; door shut; bill 20; button spin")
            assert (sim.view.credit < 2000, sim.view.in_play) == (True, True)
        spoil(state, "door", 1)
        salvage(state)
        with bench("", state, "slot", Cabinet) as sim:
            assert (sim.view.credit, sim.view.in_play) == (2000, False)

    def test_its_tickets_numbers_stay_out_of_the_reports(self, state):
        with bench("", state, "slot") as sim:
            sim.do(f"bill 20; {LOSS}; spin; cash-out")
            number = sim.rig.printer.tickets[-1].number
        spoil(state, "escrowed", 1)
        notes = salvage(state)
        assert number.encode() in entries(state, Salvaged)[0].snapshot
        assert number not in repr([notes, *history.history(state, warn=lambda words: None)])

    def test_a_restored_one_waits_for_a_salvage(self, state):
        play("bill 20", state, "slot")
        note_restored(state)
        with started(state, "slot") as sim:
            assert ("restored from a backup" in damage_alarms(sim)[0], len(sim.view.lock_ups)) == (True, 1)
        salvage(state)
        play("cash-out", state, "slot")


def test_the_console_salvages_a_running_table_which_comes_back_without_its_alarm(copy):
    spoil(copy, "card", 2)
    steps = f"expect alarm journal-damaged; console salvage; expect console in round 2; lift 1 banker; {ROUND}"
    last = play(steps, copy)[-1]
    assert (last["round"], last["bets"][0]["net"], last["alarms"]) == (5, "95.00", [])
    assert [each.user != "" for each in entries(copy, Salvaged)] == [True]
