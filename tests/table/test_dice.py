"""Any number of dice, from their tags through the reader's driver to the stored event."""

import pytest

from drivers.dice import DiceReader
from firmware_app.journal import chain
from firmware_app.records.events import DiceRead
from firmware_app.records.redaction import PublicRecord
from firmware_app.reports.describe import in_words
from hal_sim.clock import VirtualLoop
from hal_sim.devices.dice import Dice
from hal_sim.devices.feig import FeigReaders
from tests.drivers.cabinet_bench import Bench


def read(*up):
    """The events and the doubts that come of dice which tumble, and then rest with these faces up."""
    faces = [f"E004{number:012X}" for number in range(6 * len(up))]
    bench = Bench(lambda cable: FeigReaders(cable, [1]), "E")
    dice, rolls, doubts = Dice(VirtualLoop(bench.clock), bench.device, faces), [], []
    reader = DiceReader(bench.context(), bench.port, faces, lambda roll: rolls.append(DiceRead.of(roll)), doubts.append)
    reader.start()
    dice.throw()
    reader.arm(shaken=True)
    bench.run(1)
    dice.rest(*up)
    bench.run(5)
    return rolls, doubts


@pytest.mark.parametrize("up", [(1,), (6,), (2, 5), (6, 1, 4), (3, 3, 3)])
def test_each_die_is_read_once_and_stored_in_order(up):
    (roll,), doubts = read(*up)
    stored = chain.append(chain.genesis("simulated"), 0, 1, roll).entry()
    assert (stored.faces, doubts) == (up, [])


def test_a_roll_is_worded_by_its_faces():
    said = [in_words(PublicRecord(1, 0, 1, DiceRead.of(up))) for up in ((6,), (2, 5), (6, 1, 4))]
    assert said == [["dice 6"], ["dice 2 5"], ["dice 6 1 4"]]


@pytest.mark.parametrize("up", [(None,), (None, 2, 3), (1, 2, None)])
def test_one_cocked_die_spoils_the_roll(up):
    assert read(*up) == ([], ["a die is cocked or cannot be read"])
