"""The power goes at every point of a round, and the round comes out the same."""

import pytest

from firmware_app.records.events import Event
from firmware_app.records.outcomes import Alarm, RoundEnded, Settlement
from tests.support import BANKER_NATURAL, EVERY_SHOE, Bench, bench, bets, entries, play
from tests.sweeps import sample

BETTING = ["bet 1 banker 100", "bet 2 player 50", "bet 2 player-pair 10", "bet 1 banker 20", "close"]
DEALING = [f"cards {card}" for card in ("2C", "3D", "2H", "KS", "AS", "4D")]
ROUND = [*BETTING, *DEALING[:2], "bet 3 tie 5", *DEALING[2:], "next"]


class CutShort(Bench):
    """Cuts the power once, in the middle of a step, as soon as a given number of commits are durable."""

    commits_left = None

    def watch(self, view, outcomes):
        super().watch(view, outcomes)
        if self.commits_left is not None:
            self.commits_left -= 1
            if self.commits_left == 0:
                self.rig.loop.later(0, self.restart)

    def restart(self):
        self.switch_off()
        self.switch_on()


def run(shoe, state, cut_after, table="baccarat", steps=ROUND):
    with bench(shoe, state, table, CutShort) as sim:
        sim.commits_left = cut_after
        for step in steps:
            sim.do(step)
            sim.perform(sim.dealer.check_cards_if_asked())
        was_cut = cut_after is not None and sim.commits_left <= 0
    return was_cut, entries(state, Settlement | Alarm | RoundEnded), sim.rounds


def cut_after_every_event(folder, shoe, **options):
    _, uncut, rounds = run(shoe, folder / "uncut", None, **options)
    _, *events = entries(folder / "uncut", Event)  # each event after the first has a commit of its own
    for cut_after, _ in sample(enumerate(events, 1), 1, kind=lambda numbered: type(numbered[1])):
        found = run(shoe, folder / str(cut_after), cut_after, **options)
        assert found == (True, uncut, rounds), f"cut after commit {cut_after}"
    was_cut, _, _ = run(shoe, folder / "beyond", len(events) + 1, **options)
    assert not was_cut
    return rounds


@pytest.mark.parametrize("shoe", [EVERY_SHOE[0], *EVERY_SHOE[-2:]])
def test_a_cut_after_every_event_gives_the_same_settlement(shoe, tmp_path):
    (round_,) = cut_after_every_event(tmp_path, shoe)
    assert bets(round_) == {
        (1, "banker"): ("120.00", "114.00"),
        (2, "player"): ("50.00", "-50.00"),
        (2, "player-pair"): ("10.00", "110.00"),
    }


@pytest.mark.parametrize("lost", sample(range(len(ROUND) - 1), 2, kind=lambda lost: ROUND[lost].split()[0]))
def test_a_cut_before_an_event_is_durable_loses_nothing_that_was_shown(lost):
    """The step's events die in memory. Sensors report again, and the dealer keys what the display lacks."""
    verb, *words = ROUND[lost].split()
    with bench() as table:
        table.do("; ".join(ROUND[:lost]))
        shown = table.view
        table.do(f"disk slow 5; {ROUND[lost]}")
        assert (table.view.hands, table.view.settlement) == (shown.hands, None)
        table.clock.stalls.clear()
        table.do("power-cut; disk ok")
        table.do({"cards": f"key-card {words and words[0]}", "close": "close"}.get(verb, ""))
        table.do("; ".join(ROUND[lost + 1 : -1]) + "; expect winner none; confirm; next")
    assert table.rounds == play("; ".join(ROUND))


@pytest.mark.parametrize("shoe", [EVERY_SHOE[0], EVERY_SHOE[3]])
@pytest.mark.parametrize("split", [2, 5, 8, len(ROUND) - 1, len(ROUND)])
@pytest.mark.sample
def test_a_script_goes_on_from_its_state_folder(shoe, split, state):
    steps = [*ROUND, "bet 4 banker 10", BANKER_NATURAL]
    halves = [play("; ".join([shoe, *half]), state) for half in (steps[:split], steps[split:])]
    assert halves[0] + halves[1] == play("; ".join([shoe, *steps]))


def test_a_script_that_starts_with_bets_pays_the_round_that_was_left_on_show(state):
    play(f"bet 1 banker 100; {BANKER_NATURAL}", state)
    (second,) = play(f"bet 2 banker 20; {BANKER_NATURAL}", state)
    assert (second["round"], bets(second), second["alarms"]) == (2, {(2, "banker"): ("20.00", "19.00")}, [])


def test_a_new_table_file_takes_effect_only_between_rounds(state):
    play("bet 1 banker 100; cards QC 4S", state)
    first, second = play(f"set pays.banker 0.5; cards AC 4H; next; bet 1 banker 100; {BANKER_NATURAL}", state)
    assert [round_["bets"][0]["net"] for round_ in (first, second)] == ["95.00", "50.00"]


def test_chips_that_were_never_valued_gain_no_value_between_scripts(state):
    play("unplug chips; bet 1 banker 100", state)
    assert bets(play(BANKER_NATURAL, state)[0]) == {(1, "banker"): (None, None)}


SQUEEZED = [
    "shuffle", "cards AS", "cards 5D", "bet 1 player 400", "bet 3 power9 5", "cards QH", "cards 3D",
    "cut-card", "cards 9S", "cards QC", "open player", "bet 1 player-insurance 10", "open banker",
    "cards 2C", "keep", "sign-off", "next",
]  # fmt: skip
BLACKJACK = [
    "bet 1 main 10", "bet 1 pairs 5", "cards 8S", "cards AD", "cards 8C", "bet 1 insurance 5", "split", "cards 3H",
    "double", "cards TH", "cards TC", "stand", "cards KS", "next",
]  # fmt: skip
NIU_NIU = [
    "bet 1 super 10", "bet 1 jackpot 5", "close", "dice 4 4",
    *(f"cards {card}" for card in ["KS", "4H", "6C", "3D", "5D", "5H", "6H", "7H", "8H", "9H"]), "next",
]  # fmt: skip


@pytest.mark.parametrize(
    ("table", "steps", "nets"),
    [
        ("squeeze", SQUEEZED, ["495.25", "400.00", "-10.00"]),
        ("dragon-tiger", ["bet 7 dragon 25", "bet 2 tie 5", "cards KH", "cards KH", "next"], ["-12.50", "200.00"]),
        ("blackjack", BLACKJACK, ["-30.00", "55.00", "10.00"]),
        ("niu-niu", NIU_NIU, ["-80.00", "2495.10"]),
        ("roulette", ["bet 1 straight:17 1", "bet 2 red 5", "ball 17", "next"], ["-5.00", "35.00"]),
    ],
)
@pytest.mark.slow
def test_a_cut_after_every_event_of_the_other_games(table, steps, nets, tmp_path):
    (round_,) = cut_after_every_event(tmp_path, "", table=table, steps=steps)
    assert [bet["net"] for bet in round_["bets"]] == nets
