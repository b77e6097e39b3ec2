"""How a window pays, how a game runs, and what a table file may say of a machine."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from firmware_app.config.load import build, read_document
from firmware_app.config.template import commented
from firmware_app.config.toml_text import parse_toml
from firmware_app.errors import KeyProblemError
from firmware_app.games.slot.reels import Win

STRIP = ["bell", "plum", "wild", "seven", "scatter", "blank"]
BELL, PLUM, WILD, SEVEN, SCATTER, BLANK = ((stop - 1) % 6 for stop in range(6))  # stops that put it in the middle row
THREE_SCATTERS = [SCATTER, SCATTER, SCATTER, PLUM]
SMALL = {
    "title": "Small",
    "strips": [STRIP] * 4,
    "lines": [[2, 2, 2, 2], [1, 1, 1, 1], [1, 2, 3, 2]],
    "pays": {"bell": [0, 0, 5, 20], "plum": [0, 1, 2, 8], "seven": [0, 3, 30, 90], "blank": [0, 0, 0, 0]}
    | {"wild": [0, 0, 30, 200]},
    "wild": "wild",
    "scatter": "scatter",
    "scatter_pays": [0, 0, 2, 10],
    "free_spins": [0, 0, 2, 3],
    "multiplier": 3,
    "retrigger": True,
}


def table(**sections):
    return build("test", read_document("slot", Path())[1] | sections)


def small(offering=None, **changes):
    design = {key: value for key, value in (SMALL | changes).items() if value is not None}
    return table(slot={"games": ["small"]} | (offering or {}), machines={"small": design})


def played(lines, *spins, **changes):
    play = small(**changes).game.new_play("small", lines)
    for stops in spins:
        play.stop(stops)
    return play


def pays(**changed):
    return {symbol: each for symbol, each in (SMALL["pays"] | changed).items() if each is not None}


@pytest.mark.parametrize(
    ("line", "reading"),
    [
        ("bell bell bell plum", ("bell", 3, 5)),
        ("bell wild bell wild", ("bell", 4, 20)),
        ("wild bell wild plum", ("bell", 3, 5)),
        ("plum plum bell plum", ("plum", 2, 1)),
        ("plum bell bell bell", None),
        ("bell bell scatter bell", None),
        ("wild scatter scatter scatter", None),
        ("wild wild wild seven", ("seven", 4, 90)),
        ("wild wild wild bell", ("wild", 3, 30)),
        ("wild wild wild scatter", ("wild", 3, 30)),
        ("wild wild wild wild", ("wild", 4, 200)),
        ("wild wild plum bell", ("seven", 2, 3)),
        ("wild wild blank blank", ("seven", 2, 3)),
    ],
)
def test_a_line_pays_its_best_reading_from_the_left(line, reading):
    found = small().game.machines["small"].best_reading(line.split())
    assert (found if found[2] else None) == reading


@pytest.mark.parametrize(
    ("line", "reading"),
    [
        ("seven seven seven seven", ("seven", 4, 90)),
        ("seven seven wild seven", ("seven", 2, 3)),
        ("seven wild wild wild", None),
        ("wild seven seven seven", None),
        ("wild wild seven seven", ("plum", 2, 1)),
        ("wild wild wild seven", ("wild", 3, 30)),
        ("wild bell wild seven", ("bell", 3, 5)),
    ],
)
def test_a_wild_neither_joins_nor_becomes_a_symbol_that_it_does_not_stand_for(line, reading):
    machine = small(wild_except=["seven"]).game.machines["small"]
    found = machine.best_reading(line.split())
    assert (found if found[2] else None, machine.pay_table()["wild_except"]) == (reading, ["seven"])


def test_a_wild_with_no_pays_of_its_own_stands_for_the_best_symbol():
    assert small(pays=pays(wild=None)).game.machines["small"].best_reading(["wild"] * 4) == ("seven", 4, 90)


def test_a_window_runs_round_the_end_of_a_strip():
    assert small().game.machines["small"].window([0, 4, 5, 0])[1:3] == [
        ["scatter", "blank", "bell"],
        ["blank", "bell", "plum"],
    ]


@pytest.mark.parametrize(
    ("lines", "wins", "net"),
    [
        (1, [Win(1, "plum", 4, 8)], 7),
        (2, [Win(1, "plum", 4, 8), Win(2, "bell", 4, 20)], 13),
        (3, [Win(1, "plum", 4, 8), Win(2, "bell", 4, 20)], Fraction(25, 3)),
    ],
)
def test_only_the_lines_that_were_bet_pay(lines, wins, net):
    play = played(lines, [PLUM] * 4)
    assert (play.finished, list(play.spins[0].wins), play.payout) == (True, wins, net)


def test_scatters_pay_on_the_total_bet_from_any_row():
    play = played(3, [SEVEN, PLUM, BLANK, SCATTER])
    assert (play.spins[0].wins[-1], play.free_spins_left) == (Win(0, "scatter", 3, 6), 2)


def test_free_spins_are_multiplied_and_retriggered_in_the_same_game():
    play = played(1)
    left = []
    for stops in (THREE_SCATTERS, [PLUM] * 4, THREE_SCATTERS, [PLUM, BELL, BELL, BELL], [BELL] * 4):
        assert not play.finished
        play.stop(stops)
        left.append(play.free_spins_left)
    assert (left, [spin.pay for spin in play.spins]) == ([2, 1, 2, 1, 0], [2, 24, 6, 0, 60])
    assert (play.finished, play.pay, play.payout) == (True, 92, 91)
    result = play.result()
    assert json.loads(json.dumps(result)) == result
    assert (result["stops"], result["window"], result["lines"]) == (THREE_SCATTERS, play.spins[0].window, 1)
    assert result["free_spins"][0]["wins"] == [{"line": 1, "symbol": "plum", "count": 4, "pay": 24}]


def test_without_retriggers_scatters_in_a_free_spin_only_pay():
    play = played(1, *[THREE_SCATTERS] * 3, retrigger=False)
    assert (play.finished, play.pay) == (True, 2 + 6 + 6)


def test_a_step_out_of_turn_or_range_is_refused_and_changes_nothing():
    game = small().game
    for name, lines in (("small", 0), ("small", 4), ("large", 1)):
        with pytest.raises(ValueError, match="not on offer"):
            game.new_play(name, lines)
    play = game.new_play("small", 1)
    for stops in ([0, 0, 0, 6], [-1, 0, 0, 0], [0, 0, 0], [0] * 5):
        with pytest.raises(ValueError, match="not stops"):
            play.stop(stops)
    play.stop([PLUM] * 4)
    with pytest.raises(ValueError, match="not spinning"):
        play.stop([PLUM] * 4)
    assert (play.lines, play.pay) == (1, 8)


def test_the_pay_table_lists_what_pays_with_the_best_first():
    shown = small().game.machines["small"].pay_table()
    assert list(shown["pays"]) == ["wild", "seven", "bell", "plum", "blank"]
    assert (shown["pays"]["bell"], shown["free_spins"]) == ({"3": 5, "4": 20}, {"3": 2, "4": 3})
    assert json.loads(json.dumps(shown)) == shown


def test_the_shipped_machines_are_one_of_each_size():
    game = table().game
    assert [(len(machine.strips), len(machine.lines)) for machine in game.machines.values()] == [(5, 9), (4, 5)]
    assert game.line_bets == (100, 200, 500)


def test_the_offering_keeps_the_order_of_the_games_and_sorts_the_bets():
    game = table(slot={"games": ["Evening-Star", "crown-orchard"], "line_bets": [5, 1]}).game
    assert (list(game.machines), game.line_bets) == (["evening-star", "crown-orchard"], (100, 500))


@pytest.mark.parametrize("make", [table, small])
def test_a_printed_table_file_and_the_journals_rules_hold_the_machines_whole(make):
    original = make()
    assert build("printed", parse_toml(commented(original))).settings == original.settings
    replayed = original.rules.load_game().machines
    assert [vars(each) for each in replayed.values()] == [vars(each) for each in original.game.machines.values()]


MANY = [f"s{number}" for number in range(7)]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"title": None}, "title: it is missing"),
        ({"strips": [STRIP] * 3}, "strips: it lists 3 reels"),
        ({"strips": [STRIP] * 6}, "strips: it lists 6 reels"),
        ({"strips": [STRIP] * 3 + [STRIP[:2]]}, "strips: reel 4 has 2 stops"),
        ({"strips": [STRIP] * 3 + [["bell"] * 257]}, "strips: reel 4 has 257 stops. Give it 3 to 256"),
        ({"strips": [STRIP] * 3 + [[*STRIP, "bel"]]}, "strips: 'bel' on reel 4 is not a known.*mean 'bell'"),
        ({"strips": [STRIP] * 3 + [["scatter", *STRIP]]}, "strips: reel 4 can show two scatters"),
        ({"strips": [STRIP + MANY] * 4, "pays": pays(**{s: [0] * 4 for s in MANY})}, "strips: they hold 13 symbols"),
        ({"strips": STRIP}, 'strips: "bell" is not allowed'),
        ({"lines": []}, "lines: it lists 0 lines"),
        ({"lines": [[1] * 4] * 21}, "lines: it lists 21 lines"),
        ({"lines": [[1, 1, 1]]}, "lines: line 1 has 3 rows"),
        ({"lines": [[1, 1, 1, 4]]}, "lines: line 1 takes row 4"),
        ({"lines": [[0, 1, 1, 1]]}, "lines: 0 is not allowed"),
        ({"lines": [[1] * 4, [2] * 4, [1] * 4]}, "lines: line 3 is the same as line 1"),
        ({"pays": pays(pear=[0, 0, 1, 2])}, "pays: 'pear' is on no strip"),
        ({"pays": pays(**{"<b>": [0, 0, 1, 2]})}, "pays: '<b>' cannot name a symbol"),
        ({"pays": pays(bell=[5, 20])}, "pays.bell: it lists 2 numbers"),
        ({"pays": pays(bell=[0, 0, 20, 5])}, "pays.bell: 4 win less than 3"),
        ({"pays": pays(bell=[0, 0, -1, 5])}, "pays.bell: -1 is not allowed"),
        ({"pays": pays(scatter=[0, 0, 1, 2])}, "pays.scatter: the scatter pays on no line"),
        ({"pays": {symbol: [0] * 4 for symbol in SMALL["pays"]}}, "pays: no symbol pays"),
        ({"wild": "joker"}, "wild: 'joker' is on no strip"),
        ({"wild_except": ["sevn"]}, "wild_except: 'sevn' is not a symbol in pays. Did you mean 'seven'"),
        ({"wild_except": ["wild"]}, "wild_except: 'wild' is the wild itself"),
        ({"wild_except": ["scatter"]}, "wild_except: 'scatter' is the scatter"),
        ({"wild_except": ["bell", "bell"]}, "wild_except: 'bell' is listed twice"),
        ({"wild_except": ["bell"], "wild": None}, "wild_except: there is no wild"),
        ({"wild_except": ["bell", "plum", "seven", "blank"]}, "wild_except: the wild would stand for nothing"),
        ({"wild": "scatter"}, "scatter: 'scatter' is the wild too"),
        ({"scatter": None, "pays": pays(scatter=[0] * 4)}, "scatter_pays: there is no scatter"),
        ({"scatter_pays": None, "free_spins": None}, "scatter: it wins nothing"),
        ({"free_spins": [0, 0, 3]}, "free_spins: it lists 3 numbers"),
        ({"free_spins": [0, 0, 3, 4]}, "free_spins: a free spin awards 1.00 more"),
        ({"multiplier": 0}, "multiplier: 0 is not allowed"),
    ],
)
def test_an_unsound_machine_is_refused_with_its_key(changes, message):
    with pytest.raises(KeyProblemError, match=f"^machines.small.{message}"):
        small(**changes)


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"table": {"seats": 2}}, "table.seats: a cabinet has one seat"),
        ({"machines": {}}, "machines: it holds no machine"),
        ({"machines": {"My Own": SMALL}}, "machines: 'My Own' cannot name a machine"),
        ({"machines": {"small": SMALL}}, "slot.games: there is no .machines.crown-orchard.*Choose from: small"),
        ({"machines": dict.fromkeys(MANY, SMALL), "slot": {"games": MANY[:5]}}, "slot.games: list 1 to 4"),
        ({"slot": {"games": []}}, "slot.games: list 1 to 4"),
        ({"slot": {"games": ["evening-star"] * 2}}, "slot.games: list 1 to 4"),
        ({"slot": {"line_bets": []}}, "slot.line_bets: list 1 to 10"),
        ({"slot": {"line_bets": [1, 1]}}, "slot.line_bets: list 1 to 10"),
        ({"slot": {"line_bets": list(range(1, 12))}}, "slot.line_bets: list 1 to 10"),
        ({"slot": {"least_return": 98}}, "slot.least_return: 98 is over most_return"),
        ({"limits": {"bets": {"spin": {"min": 1, "max": 2}}}}, "limits.bets.spin: no such bet here takes limits"),
    ],
)
def test_an_unsound_offering_is_refused_with_its_key(sections, message):
    with pytest.raises(KeyProblemError, match=f"^{message}"):
        table(**sections)
