"""What a cabinet shows to whoever comes to it next."""

import pytest

from firmware_app.board.board_state import board_state
from firmware_app.games.slot import SPIN
from firmware_app.journal.audit import verify
from tests.board.support import fed
from tests.cabinet.books import FIVE_WILDS, LOSS
from tests.support import bench

WIN = f"bill 1; {FIVE_WILDS}; spin"
BY_HAND = "set cabinet.hand_pay_over 500"


@pytest.mark.parametrize("restart", ["", "power-cut; wait 5"])
@pytest.mark.parametrize(
    ("settings", "steps", "win"),
    [
        ("", "wait 60; lines 3", "1000"),
        ("", "cash-out", "0"),
        ("", "cash-out; bill 5", "0"),
        ("", "cash-out; ticket last", "0"),
        ("", "bill 5", "0"),
        ("", f"cash-out; {WIN}", "1000"),
        ("", "fail no-paper; cash-out", "1000"),
        ("", "fail no-paper; cash-out; sign-off; mend printer", "0"),
        (BY_HAND, "wait 5", "1000"),
        (BY_HAND, "sign-off", "0"),
    ],
)
@pytest.mark.sample
def test_a_win_is_on_show_only_while_its_player_may_be_there(settings, steps, win, restart, tmp_path):
    with bench(settings, tmp_path, "slot") as slot:
        slot.do(f"{WIN}; {steps}; {restart}; expect win {win}")
        shown = board_state(slot.rig.table_file, slot.view)["cabinet"]
        machine = slot.view.game.machines[slot.view.choice.machine]
        looks_won = [shown["wins"], shown["ahead"], machine.wins(shown["window"], len(machine.lines))]
        assert (shown["win"], list(map(bool, looks_won))) == (win, [win != "0"] * 3)
        assert slot.view.spots.get(SPIN) in ("disturbed", None if win == "0" else "win")
    assert verify(tmp_path).rounds


def test_the_game_that_took_the_last_credit_stays_on_show():
    assert fed("slot", "", f"bill 1; {LOSS}; spin; wait 5")["cabinet"]["stops"] == 1


@pytest.mark.parametrize(
    ("steps", "is_shown"),
    [("wait 60; lines 3", True), (f"{LOSS}; spin", False), ("bill 5", False), ("cash-out", False)],
)
def test_a_refused_ticket_is_shown_until_the_player_goes_on(steps, is_shown):
    refused = "bill 20; cash-out; ticket last; ticket last"
    assert fed("slot", "", f"{refused}; {steps}")["cabinet"]["ticket_refused"] is is_shown
