"""A session: one table's first rounds, from one seed. Sessions are independent, so they can run side by side."""

from functools import cache
from random import Random

import msgspec

from firmware_app.config.load import preset_names
from tests.core.no_wires import table_file
from tests.floor.caller import LINKED
from tests.proof.core.cabinet import CabinetMoney, Player
from tests.proof.core.dealer import Dealer
from tests.proof.core.replays import check_replays, stored_and_read
from tests.proof.core.run import Run
from tests.proof.core.secrecy import FaceDownCards, compare_with_other_tickets
from tests.proof.core.strays import strays_of
from tests.proof.core.table_money import TableMoney
from tests.support import ANGEL_EYE

ROUNDS = 100
_SCREEN = "set keypad.driver none; set key_switch.driver none; set screen.controls true"
_NO_SENSORS = f"{_SCREEN}; set presence.driver none; set readers {{}}"
_CHECKED = "set payments.check stop"

# Each is a preset and its settings.
TABLES = {name: (name, "") for name in preset_names()} | {
    "baccarat, linked": ("baccarat", LINKED),
    "baccarat, Angel Eye": ("baccarat", ANGEL_EYE),
    "smart-baccarat, Angel Eye, linked": ("smart-baccarat", f"{ANGEL_EYE}; {LINKED}"),
    "squeeze, Angel Eye": ("squeeze", ANGEL_EYE),
    "squeeze, screen only": ("squeeze", f"{_NO_SENSORS}; set shoe.driver none"),
    "dragon-tiger, differential": ("dragon-tiger", "set limits.differential 1000"),
    "blackjack, payments checked": ("blackjack", _CHECKED),
    "niu-niu, by seat, linked": ("niu-niu", f"set niu_niu.reveal by-seat; {LINKED}"),
    "roulette, payments checked": ("roulette", _CHECKED),
    "roulette, screen only": ("roulette", f"{_NO_SENSORS}; set wheel.driver none"),
    "slot, linked": ("slot", LINKED),
}


@cache
def _keys(preset, settings):
    file = table_file(preset, settings)
    return msgspec.to_builtins(file.setup) | msgspec.to_builtins(file.settings)


def play_session(name, seed, rounds=ROUNDS, *, has_reruns=True, is_replayed=True):
    """Returns the counts of what happened. Which checks are made does not change the events."""
    table, chance = TABLES[name], Random(f"{name} {seed}")
    run = Run(table_file(*table))
    if run.table_file.is_cabinet:
        money = CabinetMoney(run, _keys(*table))
        person = Player(run, money, strays_of(*table), chance)
    else:
        money = TableMoney(run, _keys(*table))
        secrets = FaceDownCards(run, Random(seed), has_reruns=has_reruns)
        person = Dealer(run, money, secrets, strays_of(*table), chance)
    run.watchers.append(money.see)
    try:
        while run.counts["rounds"] < rounds:
            person.play_round()
        person.finish()
    except Exception as error:
        latest = [turn for turn in run.turns[-60:] if turn.round >= run.core.state.round - 1]
        error.add_note("\n".join(["The latest events:", *(f"  {turn[:3]}"[:300] for turn in latest)]))
        raise
    journal = stored_and_read(run)
    if is_replayed:
        check_replays(run, *journal)
    if has_reruns and run.table_file.is_cabinet:
        compare_with_other_tickets(run)
    run.counts["events"] = len(run.turns)
    run.counts.update({type(turn.event) for turn in run.turns})
    return run.counts
