"""Long amounts on the panels, read from their dots."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_app.displays.fitting import AmountPage, fitted
from firmware_app.games.money import LARGEST_AMOUNT
from firmware_app.records.region import Region
from firmware_app.region.notation import notation_of
from tests.board.support import side_bets
from tests.region.places import FRANCE, HIGH_LIMITS, VIETNAM
from tests.support import BANKER_NATURAL, bench, play


def pages(table, panel="prompt", seconds=12):
    seen = []
    for _ in range(seconds * 4):
        seen.append(table.rig.panel(panel))
        table.clock.run(0.25)
    return list(dict.fromkeys(seen))


@pytest.mark.parametrize(
    ("place", "stake", "shown"),
    [
        (VIETNAM, 100_000, ["PAY 1 BANKER 95.000"]),
        (FRANCE, 1001, ["PAY 1 BANKER 950,95"]),
        (VIETNAM, 10**9, ["PAY 1 BANKER", "1 BANKER 950.000.000"]),
        (VIETNAM, 10**12, ["PAY 1 BANKER", "1 BAN 950.000.000.000"]),
        ("", 10**12, ["PAY 1 BANKER", "1 BANKER 950000000000"]),
    ],
)
def test_a_payment_is_whole_and_beside_its_bet(place, stake, shown):
    with bench(f"{place}; {HIGH_LIMITS}") as table:
        table.do(f"bet 1 banker {stake}; {BANKER_NATURAL}")
        assert pages(table) == shown


def test_a_meter_in_dong_keeps_its_name():
    with bench(f"{VIETNAM}; set power9.star_seed 2500000000") as table:
        assert pages(table, "meters") == ["STAR 2500000000", "BANKER 500", "PLAYER 500"]


def test_the_largest_amount_can_be_keyed_and_no_larger():
    with bench(f"{VIETNAM}; {HIGH_LIMITS}") as table:
        table.do(f"press D 1 2 {' '.join(str(LARGEST_AMOUNT))} 0")
        assert table.rig.panel("prompt") == "1 BANK 1000000000000_"
        table.perform(table.dealer.press("#"))
        table.do(f"{BANKER_NATURAL}; expect net 1 banker 950000000000")


def test_a_credit_that_is_wider_than_its_panel_slides_across_it():
    big_bills = "set validator.bills [1,2,5,10,20,50,100,500000]; set cabinet.most_credit 900000"
    with bench(f"{VIETNAM}; set display.credit 4; {big_bills}", table="slot") as cabinet:
        cabinet.do("bill 500000")
        assert sorted(pages(cabinet, "credit")) == sorted(["500.>", "<0.0>", "<.000"])


@given(st.integers(1, LARGEST_AMOUNT * 10**7), st.integers(4, 32), st.sampled_from(["6 BANKER", "RED 17/20", "STAR"]))
def test_no_page_shows_part_of_an_amount_as_if_it_were_all(cents, width, owner):
    amount = notation_of(Region("EUR", "de_DE"), "leds").brief(cents)
    lines = fitted(AmountPage(owner, amount, before=f"PAY {owner}"), width)
    assert all(len(line) <= width for line in lines)
    bare = amount.replace(".", "")
    if len(bare) <= width:
        assert lines[-1].split()[-1] in (amount, bare)
        assert " " in lines[-1] or len(bare) + len("R 17/20 ") > width
    else:
        frames = [line for line in lines if "<" in line or ">" in line]
        assert frames[0][:-1] + "".join(frame[-2] for frame in frames[1:]) + frames[-1][-1] == amount


def test_a_label_that_the_leds_cannot_draw_gives_way_to_the_bets_name():
    play(f"{side_bets({'rong': 'Rồng bảy'})}; bet 1 rong 10; cards QC 4S QC 4H; expect prompt PAY 1 RONG 20")
