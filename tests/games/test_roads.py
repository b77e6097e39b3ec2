import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_app.games.roads import Cell, RoadSettings, as_rows, draw_roads
from tests.support import BANKER_NATURAL, PLAYER_NATURAL, bench, play

TIE = "cards 7C 7D KH KS"
DERIVED = ("big_eye", "small", "cockroach")


def roads(marks, leading_ties="attach"):
    return draw_roads(tuple(marks), RoadSettings(leading_ties))


def in_order(grid):
    return "".join(cell.colour for cell in grid.values())


def test_a_long_streak_turns_right_and_the_next_turns_above_it():
    assert as_rows(roads("r" * 8 + "b" * 7 + "r").big) == ["rbr.", "rb..", "rb..", "rb..", "rbbb", "rrr."]


def test_a_streak_that_has_turned_stays_on_its_row():
    assert as_rows(roads("r" * 7 + "b" * 8).big)[4:] == ["rbbbb", "rr..."]


def test_a_streak_that_turns_on_the_top_row_pushes_the_next_one_on():
    marks = "".join(colour * length for colour, length in zip("rbrbrb", (12, 10, 8, 6, 4, 3), strict=True))
    assert as_rows(roads(marks + "r").big)[0] == "rbrbrbbbr"


def test_ties_are_counted_on_the_win_before_them_or_the_first_win():
    assert list(roads("ggrgrb").big.values()) == [Cell("r", 3), Cell("r"), Cell("b")]
    assert roads("gg").big == {}


def test_leading_ties_can_take_a_column_that_counts_as_a_streak_of_one():
    drawn = roads("ggrrb", "own-column")
    assert (as_rows(drawn.big)[:2], drawn.big[0, 0].ties) == (["grb", ".r."], 2)
    assert in_order(drawn.big_eye) == "bb"


def test_the_bead_plate_goes_down_and_across_with_ties_and_pairs():
    plate = roads(["r", "bB", "g", "r", "r", "r", "bRB"]).bead_plate
    assert (plate[0, 1], plate[0, 2], plate[1, 0]) == (Cell("b", pairs="B"), Cell("g"), Cell("b", pairs="RB"))


@pytest.mark.parametrize(
    ("marks", "derived"),
    [
        ("rbbb", ["br", "", ""]),
        ("rrbbrbbbrr", ["rrbbrbr", "brbbb", "rbbr"]),  # worked out from the rule, streak by streak
        ("rbrbrb", ["rrrr", "rrr", "rr"]),
    ],
)
def test_the_derived_roads(marks, derived):
    assert [in_order(getattr(roads(marks), name)) for name in DERIVED] == derived


@given(st.text("rbg", max_size=90), st.sampled_from(["attach", "own-column"]))
def test_ask_road_is_what_the_next_win_adds_and_no_mark_covers_another(marks, leading_ties):
    now = roads(marks, leading_ties)
    assert len(now.big) == len(marks.replace("g", "")) + (leading_ties == "own-column" and marks[:1] == "g")
    for win, asked in (("r", now.ask_red), ("b", now.ask_blue)):
        then = roads(marks + win, leading_ties)
        added = [in_order(getattr(then, name))[len(getattr(now, name)) :] or "." for name in DERIVED]
        assert "".join(added) == asked


def test_a_void_hand_leaves_no_mark():
    rounds = play(f"set roads.leading_ties own-column; {TIE}; next; {PLAYER_NATURAL}; void; {BANKER_NATURAL}")
    assert [round_["roads"]["big"][0] for round_ in rounds] == ["g", "g", "gr"]


RED, BLUE, GREEN, DARK = (127, 0, 0), (0, 0, 127), (0, 127, 0), (0, 0, 0)


@pytest.mark.parametrize("wiring", ["", "set lights.road_zigzag false; set lights.road_height 8"])
def test_the_matrix_shows_the_big_road_and_scrolls(wiring):
    with bench(f"set lights.road_columns 2; {wiring}") as table:
        table.do("; next; ".join([BANKER_NATURAL, PLAYER_NATURAL, BANKER_NATURAL, BANKER_NATURAL, TIE]))
        assert table.rig.road()[:3] == [[BLUE, RED], [DARK, (127, 55, 0)], [DARK, DARK]]
        table.do("shuffle")
        assert {colour for row in table.rig.road() for colour in row} == {DARK}


def test_the_matrix_shows_dragon_tigers_bead_plate():
    with bench(table="dragon-tiger") as table:
        table.do("cards KS 2D; next; cards 2D 2D; next; cards 3C 3H")
        assert [row[0] for row in table.rig.road()[:4]] == [RED, GREEN, BLUE, DARK]
