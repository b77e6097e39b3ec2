"""Damage is noticed, and costs the reports only the rounds that it touches."""

import json
import shutil

import pytest

from firmware_app.config.load import load_table
from firmware_app.controller import journal_check
from firmware_app.journal import history
from firmware_app.journal.audit import verify
from firmware_app.journal.chain import DamageError
from firmware_app.journal.mark import read_mark
from firmware_app.records.outcomes import Alarm, AlarmCode
from firmware_app.reports.edges import RulesSeen
from hal_sim.script import player
from tests.journal.damage import ROUND, flip, rolled_back, rounds, spoil, tamper
from tests.support import Bench, croupier, entries, play


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    state = tmp_path_factory.mktemp("played")
    play(f"console shift open; console float 1000; {ROUND}; console fill 500 A1; {rounds(3)}", state)
    return state


@pytest.fixture
def copy(played, state):
    return shutil.copytree(played, state)


def started(state, table="baccarat"):
    """Unlike `bench`, it does not ask for a sound journal."""
    return player.opened(Bench("", state, table))


def damage_alarms(sim):
    return [alarm.detail for alarm in sim.view.alarms if alarm.code == AlarmCode.JOURNAL_DAMAGED]


def exported_rounds(state):
    status, out, err = croupier("audit", "export", "bets", "--format", "jsonl", "--state", state)
    assert status == 0, err
    return [json.loads(line)["round"] for line in out.splitlines()], err


class TestALostEnd:
    def test_the_audit_fails_before_and_after_a_start(self, tmp_path):
        state = rolled_back(tmp_path, ROUND, rounds(5))
        status, _, err = croupier("audit", "verify", "--state", state)
        assert (status, "journal-damaged" in err, "rounds 1 to 6" in err) == (1, True, True)
        with started(state) as sim:
            sim.do(ROUND)
        with pytest.raises(DamageError, match="lost its end"):
            verify(state)

    def test_a_table_plays_on_beyond_the_lost_rounds_and_its_alarm_stays(self, tmp_path):
        state = rolled_back(tmp_path, f"{ROUND}; bet 1 banker 100; cards QC", f"cards 4S AC 4H; next; {rounds(4)}")
        with started(state) as sim:
            sim.do(rounds(2))
            assert [(each["round"], each["status"]) for each in sim.rounds][-2:] == [(7, "settled"), (8, "settled")]
            assert len(damage_alarms(sim)) == 1
        found, warnings = exported_rounds(state)
        assert (found, "rounds 3 to 6" in warnings) == ([1, 2, 7, 8], True)

    def test_a_cabinet_locks_up_and_does_not_pay_the_same_credit_again(self, tmp_path):
        state = rolled_back(tmp_path, "bill 100", "cash-out", "slot")
        with started(state, "slot") as sim:
            sim.do("cash-out; power-cut; cash-out; spin; wait 10")
            assert [str(lock_up) for lock_up in sim.view.lock_ups] == ["journal damaged"]
            assert (sim.rig.printer.tickets, sim.view.credit) == ([], 10000)
            assert "when the credit was 0.00" in damage_alarms(sim)[0]

    @pytest.mark.parametrize("how", ["older copy", "emptied", "removed"])
    def test_any_journal_that_is_shorter_is_noticed(self, copy, played, how):
        play(ROUND, copy)
        (copy / "journal.db").write_bytes((played / "journal.db").read_bytes() if how == "older copy" else b"")
        if how == "removed":
            (copy / "journal.db").unlink()
        with started(copy) as sim:
            assert (len(damage_alarms(sim)), sim.view.round) == (1, 6)

    def test_a_mark_that_is_behind_or_damaged_is_no_alarm(self, copy, played):
        play(ROUND, copy)
        shutil.copy(played / "journal.mark", copy)
        assert play(ROUND, copy)[-1]["alarms"] == []
        flip(copy / "journal.mark", 40)
        assert play(ROUND, copy)[-1]["alarms"] == []


class TestAnOldRecord:
    def test_it_raises_one_alarm_and_play_goes_on(self, copy):
        spoil(copy, "card", 2)
        with started(copy) as sim:
            sim.do(f"{rounds(2)}; wait 30")
            assert [each["bets"][0]["net"] for each in sim.rounds] == ["95.00", "95.00"]
            assert "in round 2" in damage_alarms(sim)[0]
        assert [alarm.code for alarm in entries(copy, Alarm)] == [AlarmCode.JOURNAL_DAMAGED]

    def test_it_is_found_while_the_table_runs_which_writes_nothing_until_then(self, copy, monkeypatch):
        monkeypatch.setattr(journal_check, "RECORDS_AT_A_TIME", 7)
        monkeypatch.setattr(journal_check, "RECORDS_WITHOUT_A_PAUSE", 0)
        monkeypatch.setattr(journal_check, "REST_SECONDS", 10)
        with started(copy) as sim:
            sim.do("wait 3")
            before = len(entries(copy)), (copy / "journal.mark").stat().st_mtime_ns
            sim.do("wait 60")
            assert (len(entries(copy)), (copy / "journal.mark").stat().st_mtime_ns) == before
            spoil(copy, "settlement", 3)
            sim.do("wait 60")
            assert "in round 3" in damage_alarms(sim)[0]

    @pytest.mark.parametrize("tag", ["booked", "chips", "card", "settlement", "round-ended"])
    def test_the_reports_lose_its_round_alone_and_say_so(self, copy, tag):
        spoil(copy, tag, 2)
        found, warnings = exported_rounds(copy)
        assert (found, "in round 2" in warnings) == ([1, 3, 4], True)
        for number in (1, 3, 4):
            assert history.recall(copy, number)[-1].kind == "round-ended"
        with pytest.raises(DamageError, match="round 2 cannot be recalled"):
            history.recall(copy, 2)

    def test_the_books_keep_their_sound_entries(self, copy):
        spoil(copy, "card", 2)
        status, out, err = croupier("audit", "shift", "--json", "--state", copy)
        report = json.loads(out)
        assert (status, report["fills"], report["win"], "in round 2" in err) == (0, "500.00", "-285.00", True)

    @pytest.mark.parametrize("tag", ["started", "shift"])
    @pytest.mark.parametrize("report", ["shift", "shift 0", "players", "jackpots", "search", "export events", "wheel"])
    @pytest.mark.sample
    def test_every_report_goes_on_without_the_rules_or_the_shifts_opening(self, copy, tag, report):
        spoil(copy, tag, 1)
        assert croupier("audit", *report.split(), "--state", copy)[0] == 0

    def test_a_backup_is_still_made(self, copy, tmp_path):
        spoil(copy, "card", 2)
        status, _, err = croupier("audit", "backup", tmp_path / "backup", "--state", copy)
        assert (status, "fails its audit" in err) == (0, True)
        assert exported_rounds(tmp_path / "backup")[0] == [1, 3, 4]

    @pytest.mark.parametrize("damage", ["DELETE FROM records", 'UPDATE records SET body = \'{"is":"swept"}\''])
    def test_a_face_down_card_stays_secret_when_the_record_that_conceals_it_is_damaged(self, state, damage):
        play("bet 1 banker 100; cards 7D 4S AC 4H; void; next; wait 1", state, "squeeze")
        tamper(state, f'{damage} WHERE body = \'{{"is":"concealed"}}\'')
        shown = [*history.history(state, warn=lambda words: None), *history.latest(state, 100)]
        assert "7D" in repr(entries(state))
        assert "7D" not in repr(shown)


def test_a_cabinet_whose_rules_are_lost_has_no_edge():
    assert RulesSeen().edges("slot").of("spin", next(iter(load_table("slot").settings.machines))) == 0


def test_a_mark_of_eight_zeros_is_only_damaged(tmp_path, caplog):
    (tmp_path / "journal.mark").write_bytes(b"00000000")
    assert read_mark(tmp_path) is None
    assert "journal.mark is damaged" in caplog.text
