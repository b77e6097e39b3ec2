"""Every game that the two manuals allow, followed by every other, through the real codec into the core.

A dealer does what the prompt says. Each ball that counts must settle one round, and no other round may be settled.
"""

import random
from itertools import combinations, product
from typing import NamedTuple

import pytest

from drivers.wheel.cammegh import CammeghCodec
from firmware_app.controller.result_inputs import post_wheel_report
from firmware_app.records import events
from firmware_app.records.outcomes import Alarm, Settlement
from hal_sim.devices.wheel import status_line
from tests.core.no_wires import CoreBench
from tests.sweeps import how_many, sample

MERCURY, SLINGSHOT = "mercury-360", "slingshot-2"
SMALL_TABLE = 'set table.bets ["red"]; set readers {}'


class Game(NamedTuple):
    """Each status is a state, with its flags in hex after a colon, and its seconds after a star."""

    statuses: str
    counts: bool = True  # its last ball decides the bets
    read: bool = True  # the wheel gives that number


SHARED = [
    Game("1 2 3 4 5"),
    Game("2 3 4 5 6"),
    Game("2:2 3 4 5"),
    Game("2 3 4 3 4 5"),
    Game("2 3 4 6", read=False),
    Game("2 3 4 6 1", read=False),
    Game("2 3 6", read=False),
    Game("2 3 4*130", read=False),
]
GAMES = {
    MERCURY: [
        *SHARED,
        Game("2 3:1 4:1 5:1"),
        Game("2 3 4 7 5"),
        Game("2 3:2 3 4 5"),
        Game("2 3 4:2 3 4 5"),
        Game("2 3 4:2 4 5"),
        Game("2 3:8 3 4 5"),
        Game("2 3 4:8 3 4 5"),
        Game("2 3 4:8 4 5"),
        Game("2 3 4:A 3 4 5"),
        Game("2 3:4 4:4", read=False),
        Game("2 3 4:4 6:4", read=False),
    ],
    SLINGSHOT: [
        *SHARED,
        Game("2:8*60 2 3 4 5"),
        Game("2 3:8 2:8 3 4 5"),
        Game("2 3 4:1*3 5"),
        Game("2 3 4:1*7 6", counts=False),
        Game("2 3:2 1", counts=False),
        Game("2 3 4:2 1", counts=False),
        Game("2 3 4:4*30 6:4", read=False),
        Game("2 3 4 7 6", read=False),
    ],
}
WHEELS = [(MERCURY, False), (MERCURY, True), (SLINGSHOT, False)]
PLAIN = Game("2 3 4 5")


def lines(games, steps_with_number, first_count):
    """Each status: its game's ball, its line and its seconds. A game that gives no number may keep its count."""
    count, shown = first_count, "30"
    for ball, game in enumerate(games, 11):
        for word in game.statuses.split():
            status, _, seconds = word.partition("*")
            state, _, flags = status.partition(":")
            if state == "5":
                shown = str(ball)
                count = count % 255 + 1 if steps_with_number else count
            yield ball, status_line(int(state), count, shown, int(flags or "0", 16)), float(seconds or 1)
        if game.read and game.counts and not steps_with_number:
            count = count % 255 + 1


class Table(CoreBench):
    def __init__(self, model):
        super().__init__(SMALL_TABLE, "roulette")
        self.codec, self.model, self.now, self.keyed = CammeghCodec(model), model, 0.0, []

    def hear(self, line, seconds):
        for now in (self.now, self.now + seconds - 0.5):
            for report in self.codec.feed(line, now):
                if report.what == "fault":
                    self.send(events.DeviceFault("wheel", report.text))
                post_wheel_report(self.send, report)
        self.now += seconds
        for timer in self.core.station.timers:
            if timer.wait == "ball" and seconds >= timer.seconds:
                self.send(events.Elapsed("ball"))

    def come_back(self, how):
        if how == "power-cut":
            self.codec = CammeghCodec(self.model, self.core.last_frame)
        self.codec.reconnected()
        self.do(how)

    def follow_prompt(self, ball):
        """`ball` is the last that has landed and has yet to be paid, if one has."""
        if self.view.needs_number and self.view.task == "deal" and ball:
            assert "misread" in self.alarms
            self.keyed.append(ball)
            self.send(events.Key(f"ball {ball}", to_check=True))
        if self.view.task == "check-cards":
            self.do("confirm")
        if self.view.task == "pay":
            self.do("next")

    @property
    def numbers(self):
        return [each.result["number"] for _, each in self.stored if isinstance(each, Settlement) and each.result]

    @property
    def has_alarms(self):
        return any(isinstance(each, Alarm) for _, each in self.stored)


def play(model, games, steps_with_number, unheard=range(0), first_count=10, how="power-cut"):
    table, statuses = Table(model), list(lines([PLAIN, *games], steps_with_number, first_count))
    counting = [ball for ball, game in enumerate([PLAIN, *games], 11) if game.counts]
    for at, (ball, line, seconds) in enumerate(statuses, -len(PLAIN.statuses.split())):
        if at in unheard:
            continue
        if unheard and at == unheard.stop:
            table.come_back(how)
        table.hear(line, seconds)
        for _ in range(2):
            table.follow_prompt(next((each for each in counting if each <= ball and each not in table.numbers), None))
    return table, counting


@pytest.mark.parametrize(("model", "steps_with_number"), WHEELS)
@pytest.mark.slow
def test_each_game_after_each_other(model, steps_with_number):
    for games in sample(product(GAMES[model], repeat=2), 2, kind=lambda games: games[0]):
        table, counting = play(model, [*games, PLAIN], steps_with_number)
        keyed = [ball for ball, game in enumerate(games, 12) if not game.read]
        assert (table.numbers, table.keyed) == (counting, keyed), games


@pytest.mark.parametrize(("model", "steps_with_number"), WHEELS)
def test_plain_games_raise_no_alarm_as_the_count_wraps(model, steps_with_number):
    table, counting = play(model, GAMES[model][:3] * 2, steps_with_number, first_count=252)
    assert (table.numbers, table.has_alarms) == (counting, False)


@pytest.mark.parametrize("how", ["power-cut", "unplug wheel; plug wheel"])
@pytest.mark.parametrize(("model", "steps_with_number"), WHEELS)
@pytest.mark.sample
@pytest.mark.slow
def test_whatever_part_of_a_game_is_missed_its_number_settles_one_round(model, steps_with_number, how):
    for game in (game for game in GAMES[model] if game.read and game.counts):
        gaps = combinations(range(len(game.statuses.split()) + 3), 2)
        for start, stop in sample(gaps, 3, seed=f"{game} {steps_with_number} {how}"):
            table, counting = play(model, [game, PLAIN, PLAIN], steps_with_number, range(start, stop), how=how)
            assert table.numbers == counting, (game, start, stop)


class Session(Table):
    """Seeded games, with a dealer who is sometimes slow or early, spells of blindness, and flipped bits."""

    def __init__(self, model, steps_with_number, chance):
        super().__init__(model)
        self.chance, self.landed, self.confirmed, self.warned, self.unseen = chance, None, set(), set(), set()
        self.games = [PLAIN, *chance.choices(GAMES[model], k=6), PLAIN, PLAIN]
        statuses, blind_for = list(lines(self.games, steps_with_number, chance.choice([10, 251]))), 0
        for at, (ball, line, seconds) in enumerate(statuses):
            is_last = at + 1 == len(statuses) or statuses[at + 1][0] != ball
            is_rough, before = 11 < ball < 18, len(self.stored)
            if line.startswith(b"*X;5") or (is_last and self.games[ball - 11].counts):
                self.landed = ball
            if is_rough and not blind_for and chance.random() < 0.08:
                blind_for = chance.randint(2, 7)
                self.do("unplug wheel")
            if blind_for == 1:
                self.come_back(chance.choice(["plug wheel", "power-cut"]))
            blind_for = max(blind_for - 1, 0)
            if blind_for:
                self.unseen.add(ball)
            else:
                self.hear(line, seconds)
            if is_rough and not blind_for and line.startswith(b"*X;5") and chance.random() < 0.2:
                self.hear(line.replace(b"5", chance.choice([b"1", b"4", b"7"]), 1), 1)
                self.hear(line, 1)
            if not is_rough or chance.random() < 0.5:
                self.obey()
            alarms = {each.code for _, each in self.stored[before:] if isinstance(each, Alarm)}
            if alarms & {"misread", "result-mismatch"} or (self.view.needs_number and not blind_for):
                self.warned |= {ball, ball - 1, *self.unseen}

    def obey(self):
        """Asked for a number, the dealer keys the ball that lies in the wheel, or has the round voided."""
        for _ in range(4):
            is_asked = self.view.needs_number and self.view.task == "deal"
            if is_asked and self.landed and self.landed not in self.numbers:
                self.send(events.Key(f"ball {self.landed}", to_check=True))
            elif is_asked:
                self.do("void")
            if self.view.task == "check-cards":
                self.confirmed.add(self.view.round)
                self.do("confirm")
            if self.view.task == "supervisor":
                self.do("void")
            if self.view.task == "pay":
                self.do("next")


@pytest.mark.parametrize(("model", "steps_with_number"), WHEELS)
@pytest.mark.slow
def test_no_spin_settles_a_second_round_by_itself_and_none_is_dropped_in_silence(model, steps_with_number):
    for seed in (*range(how_many(short=5, long=30)), 69, 89, 119, 137, 165):
        table, paid = Session(model, steps_with_number, random.Random(seed)), set()
        for each in (each for _, each in table.stored if isinstance(each, Settlement) and each.result):
            assert each.result["number"] not in paid or each.round in table.confirmed, seed
            paid.add(each.result["number"])
        for ball, game in enumerate(table.games, 11):
            left_no_trace = not game.read and ball in table.unseen
            assert ball in paid | table.warned or left_no_trace or not game.counts, (seed, ball)
        assert 19 in paid, seed
