"""Random play through the simulator page's controls gives a script that replays to the same results and money."""

import asyncio
import os
import random

import pytest

from firmware_app.config.load import load_table
from firmware_app.games.cards import DECK
from firmware_app.records.events import Key
from tests.hal_sim.page import assert_replays_alike, taken_over
from tests.support import ANGEL_EYE
from tests.sweeps import LONG, how_many, sample

SEEDS = range(int(os.environ.get("SIMULATOR_SEEDS", "3")))
CLICKS = 70
PAUSES = [0.02, 0.1, 0.2, 0.4, 0.7, 1.3] * 8 + [4, 16]
TABLES = {
    **dict.fromkeys(("baccarat", "squeeze", "smart-baccarat", "dragon-tiger", "blackjack", "niu-niu"), ""),
    **dict.fromkeys(("roulette", "slot", "starter"), ""),
    "baccarat with an Angel Eye": ANGEL_EYE,
    "baccarat with no keypad": "set keypad.driver none; set key_switch.driver none; set table.bets ['player', 'tie']",
    "super6 in euros": "set money.currency EUR; set money.locale de_DE",
}
AT_THE_CONSOLE = [
    *("void a card fell", "hold who won", "accept", "confirm", "next", "sign-off", "card 9S", "limits main 10 200"),
    *("adjust star 200000 topped up", "shift open", "buy-in 1 500", "player 2 P77", "status", "found printed"),
]


class Clicker:
    """Half of its clicks move play on, so that rounds end. The others are any control at all."""

    def __init__(self, page, seed):
        self.page, self.chance = page, random.Random(seed)

    async def click(self):
        page, chance = self.page, self.chance
        picture, luck = page.picture(), chance.random()
        if luck < 0.06 and picture["console"]:
            await page.type(chance.choice(AT_THE_CONSOLE))
        elif luck < 0.1 and not picture["cabinet"]:
            self.touch_the_screen()
        else:
            step = self.helpful(picture) if luck < 0.62 else self.any_control(picture)
            await (page.send(random_card="yes") if step == "?" else page.send(step=step))
        if picture["console"] and "login:" in picture["console"][0][-10:]:
            await page.log_in()
        page.pause(chance.choice(PAUSES))

    def touch_the_screen(self):
        sim = self.page.sim
        sim.dealer.controller.submit(Key(self.chance.choice(["close", "next", *sim.view.moves]), user="dora"))

    def helpful(self, picture):
        view, chance = self.page.sim.view, self.chance
        if unplugged := [name for name, is_in in picture["plugged"].items() if not is_in]:
            return f"plug {unplugged[0]}"
        if picture["cabinet"]:
            if view.lock_ups:
                return chance.choice(["mend validator", "mend printer", "sign-off", "door shut"])
            return "bill 20" if view.credit < view.bet else self.deck(picture, chance.choice(["spin", "auto-play"]))
        if view.task == "bets" and len(picture["stacks"]) < 2:
            return self.chips(picture, "bet")
        if view.task == "deal" and view.moves and not view.due and "shoe" in picture["equipment"] and not view.shake:
            return chance.choice(view.moves)
        by_task = {"pay": "next", "check-cards": "confirm", "check-stakes": "confirm", "supervisor": "accept"}
        if view.task == "key-card":
            return f"key-card {chance.choice(DECK)}"
        if view.task == "deal" and "stand" in view.moves:
            return chance.choice([*view.moves, "?"])
        wants_a_roll = "dice" in picture["equipment"] and not view.dice
        return by_task.get(view.task) or self.result("dice" if wants_a_roll else picture["equipment"][0])

    def any_control(self, picture):
        chance = self.chance
        cable = chance.choice([name for name in picture["plugged"] if name != "console"] or [""])
        choices = [
            *[chance.choice([step for group in picture["buttons"].values() for _, step in group])] * 3,
            f"{'unplug' if picture['plugged'].get(cable) else 'plug'} {cable}",
            chance.choice(["power-cut", f"key-switch {'off' if picture['key_turned'] else 'on'}"]),
        ]
        if cabinet := picture["cabinet"]:
            deck = ["spin", "handle", "max-bet", "auto-play", "cash-out", "cash-out", "game", "lines", "line-bet"]
            choices += [self.deck(picture, chance.choice(deck)) for _ in range(8)]
            choices += [f"bill {chance.choice(cabinet['bills'])}", f"fail {chance.choice(cabinet['faults'])}"]
            choices += [f"ticket {ticket['number']}" for ticket in cabinet["tickets"][:2]]
            return chance.choice([*choices, "door shut" if cabinet["door_open"] else "door open"])
        choices += [self.chips(picture, chance.choice(["bet", "bet", "pay", "lift", "take"])) for _ in range(3)]
        choices += [key["step"] for key in chance.sample(picture["keypad"], min(4, len(picture["keypad"])))]
        choices += [self.result(chance.choice(picture["equipment"])), f"cards {chance.choice(DECK)}"]
        return chance.choice(choices)

    def deck(self, picture, name):
        if picture["cabinet"]["in_play"]:
            return f"button {name}" if name in ("auto-play", "cash-out") else ""
        return f"button {name}" if name in ("game", "lines", "line-bet") else name

    def chips(self, picture, verb):
        chance = self.chance
        bets = picture["bets"][:2] if chance.random() < 0.5 else picture["bets"]
        amount = chance.choice([5, 5, 25, 100]) if verb in ("bet", "pay") else ""
        return f"{verb} {chance.choice(picture['seat_numbers'][:2])} {chance.choice(bets)} {amount}"

    def result(self, equipment):
        die = self.chance.randint
        return {"shoe": "?", "dice": f"dice {die(1, 6)} {die(1, 6)}", "wheel": f"ball {die(0, 36)}"}[equipment]

    async def finish(self):
        """A script would finish a game or a hand that was left in play, and stops short of a face-down card."""
        page = self.page
        if page.picture()["cabinet"]:
            await page.do("button cash-out; 60")
            return
        if "face down" in page.script() or page.sim.dealer.angel_eye:
            for command in ("void", "accept", "next", "shuffle"):
                page.sim.dealer.controller.submit(Key(command, supervisor=True, reason="the end", user="sue"))
                page.pause(5)
            await page.send(step="next")
        assert "face down" not in page.script()


async def play_at_random(table, seed):
    async with taken_over(table.split()[0], seed, TABLES[table]) as page:
        clicker = Clicker(page, seed)
        for _ in range(CLICKS):
            await clicker.click()
        await clicker.finish()
        return assert_replays_alike(page)


@pytest.mark.timeout(100 * len(SEEDS))
@pytest.mark.parametrize("table", sample(TABLES, 1, kind=lambda table: load_table(table.split()[0]).rules.game))
@pytest.mark.slow
def test_random_play_replays_alike(table):
    rounds_with_bets = 0
    for seed in SEEDS:
        results = asyncio.run(play_at_random(table, seed))
        rounds_with_bets += len([bets for _, result, bets, _ in results if result and bets])
        if rounds_with_bets and not LONG:
            break
    assert rounds_with_bets >= how_many(short=1, long=len(SEEDS))
