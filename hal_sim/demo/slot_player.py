"""A player at a slot cabinet, and the attendant who comes when it locks up."""

import random

from firmware_app.cabinet.state import Choice
from firmware_app.cabinet.view import CabinetView
from firmware_app.games.slot import Slot
from hal_sim import cabinet_acts as acts
from hal_sim.dealer import Dealer
from hal_sim.person import Act, Until

GAMES_A_VISIT = (6, 12)
GAMES_IN_HAND = 8  # that a player's bill should pay for


class SlotPlayer:
    """Each visit has a game and a stake of its own, and ends with a ticket that starts the next."""

    def __init__(self, person: Dealer, chance: random.Random, pace: float) -> None:
        """`pace` scales the human pauses, and is 0 for none."""
        slot = person.rig.table_file.game
        assert isinstance(slot, Slot)
        self._person = person
        self._slot = slot
        self._bills = sorted(worth * 100 for worth in person.rig.table_file.setup.validator.bills if worth)
        self._chance = chance
        self._pace = self._usual_pace = pace
        self._hurried = False
        self._games_left = 0  # of this visit
        self._visits = 0

    @property
    def _cabinet(self) -> CabinetView:
        return self._person.cabinet_view

    @property
    def _stopped(self) -> bool:
        return bool(self._cabinet.lock_ups or self._person.view.halt)

    def sit_down(self) -> Act:
        yield from self._person.all_sensors_read()
        yield Until(lambda: self._person.rig.validator.accepting, acts.DEVICE_SECONDS)

    def hurry(self) -> None:
        self._pace, self._hurried = 0.0, True

    def resume(self) -> Act:
        """Take the cabinet back from a person, who may have left it in any state."""
        person = self._person
        self._pace, self._hurried, self._games_left = self._usual_pace, False, 0
        yield from person.plug_everything_in()
        yield from person.turn_key(False)
        person.rig.validator.mend()
        person.rig.printer.mend()
        yield from person.move_door(False)
        person.rig.printer.tickets.clear()  # they are the person's, and may have been paid

    def play_round(self) -> Act:
        person, number = self._person, self._person.view.round
        while person.view.round == number and not self._hurried:
            yield from self._attend()
            if self._stopped:
                yield 0.5  # for somebody at the console
                continue
            if not self._cabinet.in_play and not self._cabinet.auto_play:
                yield from self._start_game()
            yield Until(lambda: person.view.round != number or not self._cabinet.auto_play or self._stopped)
            yield Until(lambda: person.view.round != number or not self._cabinet.in_play or self._stopped, 3600)
        self._games_left -= 1
        if self._games_left <= 0:
            yield from self._stop_auto_play()
        if not self._cabinet.auto_play:
            reels = self._cabinet.reels
            yield Until(lambda: self._hurried, self._pace * (3.5 if reels and reels.won else 1.2))

    def leave(self) -> Act:
        yield from self._cash_out()
        self._person.rig.printer.tickets.clear()

    def clear_away(self) -> Act:
        """A script starts with no credit, and the first choice of everything."""
        yield from self.leave()
        yield from self._choose(Choice(next(iter(self._slot.machines)), 1, self._slot.line_bets[0]))

    def _start_game(self) -> Act:
        if self._games_left <= 0:
            yield from self._new_visit()
        while self._cabinet.credit < self._cabinet.bet and not self._stopped and not self._hurried:
            yield from self._insert_bill()
        if self._cabinet.credit >= self._cabinet.bet and not self._stopped and not self._hurried:
            by_itself = self._games_left > 2 and self._chance.random() < 0.2
            button = "auto-play" if by_itself else self._chance.choice(("spin", "spin", "spin", "handle"))
            yield from acts.press(self._person, button)

    def _new_visit(self) -> Act:
        person, chance, slot = self._person, self._chance, self._slot
        yield from self._cash_out()
        person.rig.validator.stacked.clear()  # or a demo left running would fill the memory
        if self._hurried:
            return
        if person.rig.printer.tickets:
            yield self._pace * 2.0
            yield from acts.insert(person, person.rig.printer.tickets.pop().number)
        machine = list(slot.machines)[self._visits % len(slot.machines)]
        most = len(slot.machines[machine].lines)
        wanted = Choice(machine, chance.choice((most, most, chance.randint(1, most))), chance.choice(slot.line_bets))
        yield from self._choose(wanted if wanted.stake <= self._bills[-1] else Choice(machine, 1, slot.line_bets[0]))
        self._visits += 1
        self._games_left = chance.randint(*GAMES_A_VISIT)

    def _choose(self, choice: Choice) -> Act:
        for button, wanted in (("game", choice.machine), ("lines", choice.lines), ("line-bet", choice.line_bet)):
            yield self._pace * 0.3
            if not self._stopped:
                yield from acts.choose(self._person, button, wanted)

    def _insert_bill(self) -> Act:
        rules = self._person.view.rules.cabinet
        assert rules
        bills = [bill for bill in self._bills if self._cabinet.credit + bill <= rules.most_credit] or self._bills
        enough = (bill for bill in bills if bill >= self._cabinet.bet * GAMES_IN_HAND)
        yield from acts.insert(self._person, next(enough, bills[-1]))
        yield self._pace

    def _stop_auto_play(self) -> Act:
        if self._cabinet.auto_play:
            yield from acts.press(self._person, "auto-play")

    def _cash_out(self) -> Act:
        yield from self._stop_auto_play()
        yield from acts.finish_game(self._person)
        yield from self._attend()
        if "cash-out" in self._cabinet.buttons:
            yield from acts.cash_out(self._person)
        yield from self._attend()

    def _attend(self) -> Act:
        if not self._person.rig.key_switch:
            return
        for _ in self._cabinet.hand_pays:
            yield Until(lambda: self._hurried, self._pace * 6.0)
            yield from acts.sign_off(self._person)
