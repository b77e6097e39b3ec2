"""The alarm for backups that fail or stop."""

import pytest

from firmware_app.backup.status import Status, write_status
from firmware_app.records.events import DeviceFault
from hal_sim.clock import EPOCH
from tests.support import BANKER_NATURAL, bench, entries

HOUR = 3600
FOLDER = "/media/backup"
NO_SENSORS = "set readers {}; set presence.driver none"  # polling them would be most of each long wait
ON = f"{NO_SENSORS}; set backup.folder {FOLDER}"


def alarms(state):
    return [fault.meaning for fault in entries(state, DeviceFault) if fault.device == "backup"]


def wait(sim, hours):
    sim.do(f"wait {int(hours * HOUR)}")


def test_a_table_without_backups_raises_nothing(tmp_path):
    with bench(NO_SENSORS, tmp_path) as sim:
        wait(sim, 100)
    assert alarms(tmp_path) == []


def test_nothing_is_written_while_backups_come_whatever_the_wall_clock_does(tmp_path):
    with bench(ON, tmp_path) as sim:
        wait(sim, 1)
        before = len(entries(tmp_path))
        for jump in (1e7, -1e8, 0):
            sim.clock.epoch += jump
            write_status(tmp_path, Status(FOLDER, int(sim.clock.epoch + sim.clock.now)))
            wait(sim, 25)
        assert len(entries(tmp_path)) == before


def test_backups_that_stop_raise_an_alarm_every_six_hours_and_play_goes_on(tmp_path):
    write_status(tmp_path, Status(FOLDER, int(EPOCH)))
    with bench(ON, tmp_path) as sim:
        counts = []
        for hours in (25.5, 1, 5, 1):
            wait(sim, hours)
            counts.append(len(alarms(tmp_path)))
        assert counts == [0, 1, 1, 2]
        assert "overdue" in alarms(tmp_path)[0]
        sim.do(f"{BANKER_NATURAL}; next")
        assert sim.view.round == 2


@pytest.mark.parametrize("stored", [b"", b"\xff{", b'{"folder":"/media/backup","made_at":1}', b'{"folder":"/mnt"}'])
def test_a_start_with_no_recent_backup_gives_the_timer_two_hours(tmp_path, stored):
    (tmp_path / "backup.json").write_bytes(stored)
    with bench(ON, tmp_path) as sim:
        wait(sim, 1.9)
        assert alarms(tmp_path) == []
        wait(sim, 0.2)
        assert len(alarms(tmp_path)) == 1


def test_a_failure_is_raised_at_once_and_again_after_a_recovery(tmp_path):
    with bench(ON, tmp_path) as sim:
        for trouble in ("no disk", "no disk", "", "full"):
            write_status(tmp_path, Status(FOLDER, int(EPOCH), trouble))
            sim.do("wait 60")
        assert sim.view.latest_alarm.code == "device-fault"
    assert alarms(tmp_path) == ["no disk", "full"]
