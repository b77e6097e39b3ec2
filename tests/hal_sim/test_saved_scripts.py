"""What a saved script holds, and what it says that it does not."""

import asyncio

import pytest
from msgspec import Struct

from firmware_app.errors import UnusableInputError
from firmware_app.games.bets import Spot
from firmware_app.records import events
from hal_sim.demo import recording, script_check
from tests.hal_sim.page import assert_replays_alike, replayed, taken_over
from tests.support import ANGEL_EYE, BANKER_NATURAL

A_ROUND = f"bet 3 banker 100; {BANKER_NATURAL}"


def saved(steps, table="baccarat", settings=""):
    """The script and its results, which must be those of the page."""

    async def story():
        async with taken_over(table, settings=settings) as page:
            await page.log_in()
            await page.do(steps)
            return page.script(), assert_replays_alike(page)

    return asyncio.run(story())


def test_cards_that_nobody_confirmed_are_not_confirmed_in_the_script():
    unsure = "bet 3 banker 100; cards QC 4S; power-cut; cards AC 4H"
    assert saved(f"{unsure}; next")[1] == []
    assert len(saved(f"{unsure}; confirm")[1]) == 1


@pytest.mark.parametrize(("pause", "is_void"), [(5, True), (16, False), (400, False)])
def test_an_entry_that_timed_out_times_out_in_the_script(pause, is_void):
    results = saved(f"close; key-switch on; press 0; press 1; {pause}; press enter", "dragon-tiger")[1]
    assert results == ([(0, {}, [], None)] if is_void else [])


def test_a_void_at_the_console_is_a_step():
    text, results = saved('bet 3 banker 100; close; >void card "9" is #1; next')
    assert "\nconsole void card 9 is 1\n" in text
    assert results[0][1:3] == ({}, [(3, "banker", "100.00", "0.00", None)])


def test_a_void_stays_on_show():
    async def story():
        async with taken_over("baccarat") as page:
            await page.do(f"close; {dict(page.picture()['buttons']['pit'])['Void']}; 60")
            return page.sim.view.settlement.status, page.picture()["panels"]["result"]["text"]

    assert asyncio.run(story()) == ("void", "VOID")


def test_the_script_starts_from_the_meters_limits_and_players_of_the_page():
    async def story():
        async with taken_over("baccarat", settings="set money.locale de_DE") as page:
            await page.log_in()
            await page.do(">adjust star 123.456,78 a test; >limits banker 10 50; >shift open; >player 3 P7")
            await page.send(take_over="no")
            await page.take_over()
            assert page.sim.view.meters["star"] >= 12345678
            await page.do("bet 3 banker 100; bet 1 power9 5; cards 4D 9C 4S QH; sign-off")
            return page.script(), assert_replays_alike(page)

    text, [(_, _, bets, _)] = asyncio.run(story())
    assert bets[0] == (3, "banker", "50.00", "47.50", None)
    assert "console player 3 P7" in text
    assert "# Left out: the shift's books from before." in text


def test_the_books_and_a_correction_are_steps():
    books = ">shift open; >dealer Ann B; >float 0; >fill 1000 #7; >buy-in 3 200; >reverse 2 wrong; >limits side 2 20"
    text, _ = saved(f"{books}; {A_ROUND}; >shift close; next; >correct 2 3 banker -100 misdeal; >table close")
    assert [line for line in text.splitlines() if line.startswith("console") and "adjust" not in line] == [
        "console shift open",
        "console dealer Ann B",
        "console float 0.00",
        "console fill 1000.00 N7",
        "console buy-in 3 200.00",
        "console reverse 2 wrong",
        "console limits side 2.00 20.00",
        "console shift close",
        "console correct 1 3 banker -100.00 misdeal",
        "console table close",
    ]


def test_a_refusal_and_a_login_are_named():
    text, _ = saved(">accept")
    assert "\n# Left out: the event 'key' by 'pit', which the table refused.\n" in text
    assert "\n# Left out: the event 'login' by 'pit'.\n" in text


def test_a_screens_commands_are_steps():
    async def story():
        async with taken_over("blackjack") as page:
            await page.do("bet 1 main 10; cards TS 7D; misread")
            for event in (events.CardKeyed(None, user="ann"), events.CardKeyed("9C", user="ann")):
                page.sim.dealer.controller.submit(event)
                page.pause(1)
            page.sim.dealer.controller.submit(events.Key("stand", user="ann"))
            await page.do("1; cards TH")
            return page.picture()["steps"], assert_replays_alike(page)

    listed, [(_, _, bets, _)] = asyncio.run(story())
    assert listed[-4:-1] == ["command no-card", "console card 9C", "command stand"]
    assert bets == [(1, "main", "10.00", "10.00", None)]


def test_a_persons_taps_are_steps_and_the_simulated_dealers_are_not():
    async def story():
        async with taken_over("starter") as page:
            await page.do("bet 3 banker 100; cards QC 9S; tap check")
            assert page.picture()["stacks"] == [[3, "banker", "100"]]
            page.sim.dealer.controller.submit(events.CardCorrected("replace", 2, "4S", user="script-dealer"))
            await page.do("1; confirm; cards AC 4H; confirm")
            return page.picture()["steps"], assert_replays_alike(page)

    listed, [(_, _, bets, _)] = asyncio.run(story())
    assert listed[1:] == [
        *("bet 3 banker 100", "cards QC 9S", "tap check"),
        *("correct-card replace 2 4S", "confirm", "cards AC 4H", "confirm"),
    ]
    assert bets == [(3, "banker", "100.00", "95.00", None)]


def test_a_stake_that_came_from_no_device_is_a_step():
    async def story():
        async with taken_over("baccarat", settings="set readers {}; set presence.driver none") as page:
            page.sim.dealer.controller.submit(events.AmountKeyed(Spot(2, "banker"), 2000))
            await page.do(f"1; {BANKER_NATURAL}")
            return assert_replays_alike(page)

    assert asyncio.run(story())[0][2] == [(2, "banker", "20.00", "19.00", None)]


@pytest.mark.parametrize(("user", "words"), [("ann\ncards AS", " by 'ann\\ncards AS'"), ("", "")])
def test_an_event_of_an_unknown_type_is_named_without_its_fields(user, words):
    class Novel(events.ByUser, frozen=True, tag="novel"):
        card: str

    class Stored(Struct):
        seq = at = 1

        def is_a(self, tag):
            return False

        def entry(self):
            return Novel("9S", user=user)

    async def story():
        async with taken_over("dragon-tiger") as page:
            kept = recording.Recording(recording.StaffSteps(page.sim.rig, 1), 0, 0.0)
            kept.begin_step("close", [], 0.0)
            kept.take([(Stored(), Stored().entry())], face_down=False)
            return list(kept.lines(kept.actions))

    assert asyncio.run(story()) == ["close", f"# Left out: the event 'novel'{words}."]


def test_a_card_after_an_angel_eyes_result_opens_the_next_hand_in_the_script_too():
    text, results = saved(f"{A_ROUND}; cards 9S; next; cards 2D KH 3C", settings=ANGEL_EYE)
    assert ("\ndraw 9S\n" in text, results[1][1]["winner"]) == (True, "player")


def test_five_minutes_of_auto_play_are_as_many_games_in_the_script():
    text, results = saved("bill 100; bill 100; auto-play; 300; button cash-out; 9", "slot")
    assert len(results) > 100
    assert "wait-until" in text


def test_auto_play_that_is_still_on_is_named_and_handing_back_ends_it():
    async def story():
        async with taken_over("slot") as page:
            await page.do("bill 100; auto-play; 4.5")
            assert "# Left out: the rest of auto play" in page.script()
            await page.send(take_over="no")
            return await page.controls.script()

    text = asyncio.run(story())
    assert (script_check.ALIKE in text, "Left out" in text) == (True, False)


def test_a_ticket_is_named_by_its_place_since_a_replay_prints_other_numbers():
    async def story():
        async with taken_over("slot") as page:
            assert await page.send(step="ticket last") == "No such ticket has been printed."
            await page.log_in()
            await page.do("bill 20; cash-out; bill 5; cash-out")
            newer, older = (ticket["number"] for ticket in page.picture()["cabinet"]["tickets"])
            assert [newer, older] == [ticket.number for ticket in reversed(page.sim.rig.printer.tickets)]
            await page.do(f">redeem {newer}; ticket {older}; ticket {newer}; spin")
            assert_replays_alike(page)
            return page.picture()["steps"][-4:], page.sim.view.money_meters["tickets-in"]

    assert asyncio.run(story()) == (["redeem last", "ticket last 2", "ticket last", "spin"], 2000)


def test_handing_back_keeps_the_script_and_so_does_the_next_turn():
    async def story():
        async with taken_over("dragon-tiger") as page:
            with pytest.raises(UnusableInputError, match="no such script"):
                await page.controls.script(2)
            await page.do("bet 1 tiger 25; cards AS 2D; next; bet 2 tie 5")
            text, listed = page.script(), page.picture()["steps"]
            await page.send(take_over="no")
            await page.until(lambda: page.sim.view.round > page.first_round + 2)
            assert (page.script(), page.picture()["steps"]) == (text, listed)
            await page.take_over()
            assert (page.picture()["turns"], page.picture()["steps"]) == ([1, 2], ["shuffle"])
            return await page.controls.script(1)

    text = asyncio.run(story())
    assert f"\n# {script_check.ALIKE}\n" in text
    assert replayed(text)[0][0][2] == [(1, "tiger", "25.00", "25.00", None)]


def test_a_script_that_plays_otherwise_says_where():
    async def story():
        async with taken_over("dragon-tiger") as page:
            page.sim.perform(page.sim.dealer.bet(Spot(1, "tiger"), 2500))  # behind the page's back
            await page.do("cards AS 2D")
            return await page.controls.script()

    assert asyncio.run(story()).splitlines()[1:4] == [
        "# Differs: round 1.",
        "#   on the page: dragon AS, tiger 2D, winner tiger | 1 tiger 25.00 25.00",
        "#   in this script: dragon AS, tiger 2D, winner tiger",
    ]


def test_a_script_that_cannot_be_played_says_so():
    async def story():
        async with taken_over("dragon-tiger", settings="set table.seats 3") as page:
            page.sim.dealer.controller.state.with_name("table.toml").unlink()
            return await page.controls.script()

    assert "# Not checked against the page: it does not play. " in asyncio.run(story())


def test_a_linked_tables_script_is_not_played_on_its_floor():
    async def story():
        async with taken_over("dragon-tiger", settings="set floor.url postgresql:///floor?host=/nonexistent") as page:
            return await page.controls.script()

    text = asyncio.run(story())
    assert "# Left out: the floor's meters and tickets" in text
    assert "# Not checked against the page: that would play on the floor." in text


def test_a_step_and_a_turn_have_limits(monkeypatch):
    async def story():
        async with taken_over("roulette") as page:
            assert "at most 300" in await page.send(step=f"press {'1 ' * 150}")
            assert await page.send(random_card="yes") == "This game has no shoe."
            monkeypatch.setattr(recording, "MOST_ACTIONS", 2)
            await page.do("close")
            assert "is full" in await page.send(step="close")
            assert "# Left out: all that followed the last step" in page.script()

    asyncio.run(story())
