"""The lights are drawn while a commit is in flight, and released from its thread."""

import asyncio
import threading

from drivers.realtime import RealLoop
from tests.support import bench

ALL_BUT_THE_LAST_CARD = "bet 1 banker 100; close; cards QC 4S AC"


def test_a_frame_that_is_drawn_waits_for_its_commit():
    with bench() as table:
        table.do(f"{ALL_BUT_THE_LAST_CARD}; disk slow 5; cards 4H; wait 3; expect light 1 banker closed")
        table.do("wait 3; expect light 1 banker win")


def test_the_commit_releases_the_lights_without_the_loop(monkeypatch):
    with bench() as table:
        table.do(ALL_BUT_THE_LAST_CARD)
        with monkeypatch.context() as patch:
            patch.setattr("firmware_app.controller.outputs.Outputs.show", lambda outputs, view: None)
            table.do("cards 4H; expect light 1 banker win")


def test_a_commit_that_ends_after_the_table_went_dark_lights_nothing(monkeypatch):
    with bench() as table:
        table.do(f"{ALL_BUT_THE_LAST_CARD}; disk slow 5; cards 4H")
        table.dealer.controller.go_dark()
        with monkeypatch.context() as patch:  # a loop that is stopping calls nothing more
            patch.setattr("firmware_app.controller.outputs.Outputs.show", lambda outputs, view: None)
            table.do("wait 6; expect light 1 banker off")


def test_a_job_that_hangs_before_it_blocks_does_not_hold_the_loop():
    async def run():
        loop, may_end, ended = RealLoop(asyncio.get_running_loop()), threading.Event(), asyncio.Event()
        loop.worker("slow").submit_first(lambda about_to_block: may_end.wait() and ended.set)
        may_end.set()
        await ended.wait()
        loop.stop()

    asyncio.run(run())
