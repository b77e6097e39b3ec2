"""The simulator page's buttons, keypad and terminal."""

import asyncio

import pytest

from hal_sim.demo.buttons import buttons, keypad
from hal_sim.demo.terminal import Terminal
from tests.hal_sim.page import taken_over
from tests.support import script


@pytest.mark.parametrize(
    ("table", "legends"),
    [
        ("squeeze", "open player,,open banker,close,,page,cut card,next,discard,keep,shuffle,card"),
        ("baccarat", ",,,close,,page,cut card,next,discard,keep,shuffle,card"),
        ("blackjack", "stand,double,split,close,surrender,page,cut card,next,discard,keep,shuffle,card"),
        ("niu-niu", "dice,shake,,close,,page,cut card,next,discard,keep,shuffle,card"),
        ("roulette", "ball,,,close,,page,,next,,,,"),
    ],
)
def test_each_key_is_named_for_what_it_does_at_this_table(table, legends):
    keys = keypad(script("", table).table_file)
    assert ",".join(key["legend"] for key in keys) == f"{legends},clear,supervisor,enter,amount"


def test_a_table_is_offered_only_the_buttons_that_it_can_take():
    bare = script("set keypad.driver none; set key_switch.driver none", "dragon-tiger").table_file
    assert buttons(bare) == {
        "dealer": [("Settle", "settle"), ("Next", "next")],
        "shoe": [("Misread", "misread")],
        "pit": [],
    }
    assert keypad(bare) == []


def test_the_supervisors_key_lets_the_keypad_void():
    async def story():
        async with taken_over("dragon-tiger") as page:
            await page.do("close; press 0; press 1; press enter")
            assert (page.picture()["key_turned"], page.sim.view.settlement) == (False, None)
            await page.do("key-switch on; press 0; press 1; press enter")
            assert (page.picture()["key_turned"], page.sim.view.settlement.status) == (True, "void")
            await page.send(take_over="no")
            await page.until(lambda: not page.picture()["key_turned"])

    asyncio.run(story())


def test_editing_a_line_moves_the_cursor_and_costs_no_earlier_lines():
    terminal = Terminal()
    terminal.feed(b"first\r\n> status" + b"\r> status   \r> sta" * 1000)
    assert terminal.around_the_cursor() == ["first\n> sta", "t", "us"]
    terminal.feed(b"\r\n> ")
    assert terminal.around_the_cursor() == ["first\n> status\n> ", " ", ""]
