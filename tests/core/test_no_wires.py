"""The bench with no wires tells a script as the simulated table does."""

import pytest

from tests import support
from tests.core import no_wires
from tests.support import BANKER_NATURAL, PLAYER_NATURAL


@pytest.mark.parametrize(
    ("table", "steps"),
    [
        ("baccarat", f"bet 1 banker 100; bet 2 power9 5; {BANKER_NATURAL} 9D; keep; next; cards 2D; bet 1 tie 5; void"),
        ("baccarat", f"set shoe.burn none; shuffle; bet 1 player 6000; close; lift 1 player; {PLAYER_NATURAL}"),
        ("squeeze", "bet 1 tie 5; cards 9S; misread; cards KH 3C; open banker; key-card 2D; open player"),
        ("blackjack", "bet 1 main 10; cards 6S AD 5C; bet 1 insurance 6; double; cards TH 9H; next"),
        ("niu-niu", "bet 1 equal 100; dice 3 4; cards KS 4H 6C 3D 5D KD QD TD 3S 7H"),
        ("roulette", "set wheel.driver none; bet 1 red 5; bet 2 black 5; ball 1"),
    ],
)
def test_a_script_gives_the_same_rounds_with_wires_and_without(table, steps):
    assert no_wires.play(steps, table) == support.play(steps, table=table) != []


@pytest.mark.parametrize("wrong", ["alarm overdraw", "task pay", "prompt SHUFFLE", "totals P 9", "result TIE"])
def test_an_expectation_can_fail(wrong):
    with pytest.raises(AssertionError, match="expected"):
        no_wires.play(f"cards QC; expect {wrong}")
