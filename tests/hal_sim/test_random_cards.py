"""The page's Random card: it is one that is left in the shoe, and it stays secret for as long as it is face down."""

import asyncio
import json
from collections import Counter
from unittest.mock import patch

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from firmware_app.games.cards import DECK
from firmware_app.records.events import CardDrawn, CardKeyed
from hal_sim.demo.cards_left import CardsLeft
from tests.hal_sim.page import assert_replays_alike, taken_over
from tests.support import HIDING_ANGEL_EYE, entries
from tests.sweeps import LONG

ONE_DECK = "set shoe.decks 1"
BETS = "bet 1 player 100; bet 2 banker 100; bet 1 player-pair 5; bet 1 power9 5"
# `?` is a random card that stays face down.
DEALS = [
    ("squeeze", "", f"{BETS}; ?; ?; ?; ?; ?; >status; >log 20"),
    ("squeeze", ONE_DECK, f"{BETS}; cards 4C; ?; cards KD; ?; open player; power-cut; confirm"),
    ("squeeze", "", f"{BETS}; cards 9C AD KD JC; ?; open player; open banker; keep; next; ?; ?"),
    ("squeeze", "", f"{BETS}; ?; ?; ?; void-only; next; shuffle; cards 2C; ?; ?"),
    ("baccarat", HIDING_ANGEL_EYE, f"{BETS}; ?; ?; ?"),
    ("baccarat", "", f"{BETS}; cards 9C AD KD JC; ?; discard"),
    ("niu-niu", "set niu_niu.reveal by-seat", "bet 1 equal 5; dice 4 4; ?; ?; ?; ?; ?; ?; ?"),
]


async def stream(table, settings_, steps, secrets):
    """Every frame that the page could be sent. The round before, and so the board's history, is the same."""
    frames = []
    async with taken_over(table, settings=settings_) as page:
        await page.log_in()
        page.demo.after_each_wait = lambda: frames.append(json.dumps(page.picture() | {"token": ""}))
        with patch.object(CardsLeft, "pick", side_effect=secrets):
            await page.do(steps)
        page.demo.after_each_wait()
        assert page.picture()["steps"].count("cards ??") == steps.count("?")
    return frames


@pytest.mark.parametrize("deal", DEALS)
@settings(max_examples=1, phases=list(Phase) if LONG else [Phase.explicit])
@given(secrets=st.tuples(*[st.lists(st.sampled_from(DECK), min_size=7, max_size=7, unique=True)] * 2))
@example(secrets=(["9S", "9H", "9D", "QH", "QS", "QD", "QC"], ["2S", "3H", "5D", "6S", "7H", "8D", "TC"]))
@pytest.mark.slow
def test_face_down_cards_make_no_difference_to_the_pages_stream(deal, secrets):
    first, second = (asyncio.run(stream(*deal, secret)) for secret in secrets)
    assert first == second


def test_a_card_that_somebody_keyed_face_down_is_not_listed():
    async def story():
        async with taken_over("squeeze") as page:
            page.sim.dealer.controller.submit(CardKeyed("9S", user="ann"))
            page.pause(1)
            return json.dumps(page.picture())

    frame = asyncio.run(story())
    assert ("console card ??" in frame, "9S" in frame) == (True, False)


def test_a_script_stops_short_of_a_random_card_until_it_is_turned():
    async def story():
        async with taken_over("squeeze") as page:
            with patch.object(CardsLeft, "pick", side_effect=["9S", "2D", "KH", "3C"]):
                await page.do("bet 1 player 100; ?; ?; ?; ?; open player")
            early = page.script()
            await page.do("open banker")
            return early, page.script(), assert_replays_alike(page)

    early, late, [(_, result, _, _)] = asyncio.run(story())
    assert early.endswith("bet 1 player 100\n")
    assert ("still face down" in early, "still face down" in late) == (True, False)
    assert result["banker"] == ["2D", "3C"]


def test_a_random_card_that_lies_face_up_is_listed_even_if_the_table_missed_it():
    async def story():
        async with taken_over("baccarat") as page:
            with patch.object(CardsLeft, "pick", side_effect=["9S", "2D"]):
                await page.do("?; unplug shoe; ?")
            return page.picture()["steps"][-3:]

    assert asyncio.run(story()) == ["cards 9S", "unplug shoe", "cards 2D"]


def test_no_random_card_is_drawn_that_nobody_could_key():
    async def story():
        async with taken_over("squeeze") as page:
            await page.do("unplug shoe")
            return await page.send(random_card="yes")

    assert "Choose it" in asyncio.run(story())


def test_random_cards_are_the_rest_of_the_shoe_until_it_is_shuffled():
    async def story():
        async with taken_over("dragon-tiger", settings=f"{ONE_DECK}; set shoe.burn none") as page:
            state = page.sim.dealer.controller.state
            before = len(entries(state, CardDrawn))
            await page.do("cards AS; misread; press C 2 A enter; next")
            await page.do("; ".join(["?; ?; next"] * 25))
            drawn = Counter(each.card for each in entries(state, CardDrawn)[before:])
            assert (drawn, page.sim.view.round) == (Counter(DECK) - Counter(["2S"]), page.first_round + 26)
            assert await page.send(random_card="yes") == "The shoe is empty. Shuffle it."
            await page.do("press 9 enter; ?")

    asyncio.run(story())


def test_a_deck_that_is_shuffled_every_round_never_repeats_a_card_or_runs_out():
    async def story():
        async with taken_over("niu-niu") as page:
            await page.do("; ".join([f"bet 1 equal 5; bet 2 equal 5; dice 1 2; {'?; ' * 15}next"] * 4))
            return [each["alarms"] for each in page.rounds if each["round"] >= page.first_round]

    assert asyncio.run(story()) == [[]] * 4
