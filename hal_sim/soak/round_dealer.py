"""The soak's dealer, who follows docs/dealing.md whenever something goes wrong."""

from collections.abc import Sequence
from typing import Any

from firmware_app.games.money import briefly
from firmware_app.station.view import Task
from hal_sim.soak.account.expected_round import ExpectedRound
from hal_sim.soak.account.table_actions import DECK
from hal_sim.soak.card_entry import CardEntry
from hal_sim.soak.faults import SCAN_GIVEN_UP, Faults
from hal_sim.soak.players import Players
from hal_sim.soak.shoe import ShoeCare
from hal_sim.soak.transcript import RATE, Transcript

MOST_REMEDIES = 80  # a table that needs more is stuck
WRONG_KEYS = ("press B", "press A", "press C 1 clear", "press 0 1 enter", "press D 1 clear")
WRONG_TAPS = ("tap next", "tap close", "tap check")


class VoidedError(Exception):
    """A supervisor has called the hand off."""


class RoundDealer:
    """Deals one round, with mishaps. It is the `TableActions` that a game's account is given."""

    def __init__(
        self, script: Transcript, faults: Faults, shoe: ShoeCare, players: Players, expected: ExpectedRound
    ) -> None:
        self.chance = script.chance
        self._script = script
        self._faults = faults
        self._shoe = shoe
        self._pack = shoe.pack
        self._players = players
        self._expected = expected
        self._round = script.view.round
        self._has_keypad = script.has("keypad")
        self._shoe_deals = script.table_file.rules.shoe_deals
        self._entry = CardEntry(script, faults, shoe.pack) if script.uses_screen and not script.has("shoe") else None
        self._placed: dict[str, str] = {}
        self._missed: list[str] = []  # drawn from a shoe that was unplugged
        self._was_unchecked = False  # as the latest card was drawn

    def draw(self, place: str, *, face_down: bool = False, wish: str = "") -> str:
        script, faults = self._script, self._faults
        if self._shoe.kept:
            card, self._shoe.kept = self._shoe.kept, ""
            (self._pack.secrets if face_down else self._pack.revealed).add(card)
            self._placed[place] = card
            return card
        self._between_acts()
        # The prompt may hide a check of the cards: while the disk is behind, or while it asks about the stakes.
        self._was_unchecked = not script.is_stored or script.view.task in (Task.CHECK_CARDS, Task.CHECK_STAKES)
        faults.pull("shoe", RATE, when=script.has("keypad", "shoe"))
        card = self._placed[place] = self._pack.take(secret=face_down, wish=wish)
        if self._entry:
            if self._entry.enter(card, is_first=len(self._placed) == 1, face_down=face_down):
                self.follow_prompt()
        elif "shoe" in faults.unplugged:
            self._draw_unplugged(card)
        elif script.happens("misread", 2 * RATE, "shoe", "keypad", when=not self._lacks_a_hidden_fifth_card):
            self.follow_prompt(card)
            script.do("misread")
            if script.view.task is Task.KEY_CARD and script.table_view.to_key not in self._placed:
                script.do(f"key-card {card}")  # with the values hidden, the prompt can only guess whose it is
            self.follow_prompt()
        else:
            if self._missed and self.chance.random() < 0.5:
                self.follow_prompt(card)
            # With two kinds of gap at once, nobody could tell their order.
            is_sure = self._has_keypad and not self._missed
            faults.disturb_disk(RATE, when=script.has("shoe"))
            may_be_lost = faults.disturb_line(may_lose=is_sure)
            was_cut = faults.with_power_cut(f"cards {card}", 0.7, 2 * RATE, when=is_sure and script.has("shoe"))
            if was_cut or may_be_lost:
                self.follow_prompt()
        if script.view.task is Task.CHECK_STAKES:
            self.follow_prompt()
        return card

    def turn(self, hand: str, cards: Sequence[str]) -> None:
        self._between_acts()
        self.follow_prompt()
        self._shoe.check_hidden()
        self._move(f"open {hand}")
        self._pack.revealed.update(cards)
        for _ in cards if self._entry else ():
            if place := self._script.table_view.to_key:
                self._script.do(f"key-card {self._placed[place]}")

    def decide(self, move: str) -> None:
        script, entry = self._script, self._entry
        if entry and entry.left_out:  # no card has followed it, so it can still be tapped
            script.do(entry.left_out)
            entry.left_out = ""
        self._between_acts()
        self.follow_prompt()
        if entry and entry.decide_wrongly(move):
            return
        if script.happens("decision taken back", 4 * RATE, "key_switch"):
            script.do("stand", "take-back")
        self._move(move)

    def offer(self, odds: dict[str, Any]) -> bool:
        script = self._script
        if script.table_file.setup.shoe.hides_values and self._shoe_deals:
            return False
        if not self._faults.shows_misread_at_once:  # its alarm would end the offer while a stake is being keyed
            script.do(SCAN_GIVEN_UP)
        self.follow_prompt()
        if "shoe" in self._faults.unplugged:
            return False
        script.expect(f"offers {', '.join(f'{bet} {pays}' for bet, pays in odds.items()) or 'none'}")
        return self._has_keypad

    def insure(self, seat: int, bet: str, cents: int) -> None:
        self._script.do(f"bet {seat} {bet} {briefly(cents)}")
        self._expected.insurance.append((seat, bet, cents))

    def roll(self) -> tuple[int, int]:
        script, faults = self._script, self._faults
        first, second = self.chance.randint(1, 6), self.chance.randint(1, 6)
        for device in ("dice", "shaker"):
            faults.pull(device, 2 * RATE, when=script.has(device))
        if script.happens("cocked die", 6 * RATE, "shoe"):
            script.do("close", "misread")
        faults.with_power_cut(f"dice {first} {second}", 3, 8 * RATE)
        for _ in range(2):
            if not script.table_view.dice:
                script.do(f"dice {first} {second}")
        return first, second

    def spin(self) -> int:
        script, faults, ball = self._script, self._faults, self.chance.randrange(37)
        faults.pull("wheel", 4 * RATE, when=script.has("keypad", "wheel"))
        if self._has_keypad and self.chance.random() < 0.3:
            script.do("close")
            self._between_acts(8)
            faults.mend()
        faults.disturb_line(may_lose=self._has_keypad, rate=4 * RATE, messages=self.chance.randint(1, 6))
        works = script.has("wheel") and "wheel" not in faults.unplugged
        if script.happens("misread", 4 * RATE, "keypad", when=works):
            script.do("misread")
        elif script.happens("spin with no number", 4 * RATE, "keypad", when=works and faults.wheel_gives_status):
            faults.mend()
            script.do(f"wheel {self.chance.choice(['sensor-fault', 'stops'])}")
        else:
            is_mercury = script.table_file.setup.wheel.model == "mercury-360" and faults.wheel_gives_status
            if script.happens("ball spun again", 4 * RATE, when=works and is_mercury):
                faults.mend()
                script.do("wheel wrong-way")
            faults.disturb_disk(4 * RATE, when=works)
            faults.with_power_cut(f"ball {ball}", 0.6, 8 * RATE)
        faults.mend()
        if self._is_in_play and script.view.task in (Task.BETS, Task.DEAL, Task.CHECK_STAKES):
            script.do("wait 1")
        if script.view.task is Task.CHECK_STAKES:
            script.do("confirm")
        if self._is_in_play and self._has_keypad and script.view.task in (Task.BETS, Task.DEAL):
            script.do("close", script.button(f"1 {ball} enter", f"ball {ball}"))
        return ball

    def finish(self) -> None:
        """Every card is out and face up."""
        self.follow_prompt(is_over=True)
        for _ in range(MOST_REMEDIES):  # a failing reader can make the closing sweep outlast a short deal
            if self._script.table_view.instruction != "READING THE BETS":
                break
            self._script.do("wait 1")
            self.follow_prompt(is_over=True)
        if self._script.view.task is Task.SHOE_RESULT:
            self._script.do("wait 3")

    def follow_prompt(self, in_hand: str = "", *, is_over: bool = False) -> None:
        """Do what the prompt says until the table knows the cards dealt. The card `in_hand` is not yet out."""
        script = self._script
        self._faults.mend()
        placed = dict([*self._placed.items()][: -1 if in_hand else None])
        for _ in range(MOST_REMEDIES if self._has_keypad else 0):
            view = script.table_view
            asked = view.to_key if view.task is Task.KEY_CARD else view.due or (is_over and view.to_key)
            if not self._is_in_play:
                return
            is_short = self._players.has_lifted and view.holds == ("stake-short",)
            if view.task is Task.BETS and placed:
                script.do("close")
            elif view.task is Task.CHECK_STAKES:
                script.do("confirm")
            elif self._missed:
                script.do(f"key-card {self._missed.pop(0)}")
            elif asked in placed:
                self._key(asked)
            elif view.task is Task.CHECK_CARDS and (is_over or self._checks_in_mid_hand()):
                if self._entry:
                    self._entry.put_right()
                script.do("confirm")
            elif view.task is Task.SUPERVISOR and (self._shoe.may_be_held or is_short):
                script.do("accept")
            else:
                return

    @property
    def _is_in_play(self) -> bool:
        return self._script.view.round == self._round and not self._script.table_view.settlement

    @property
    def _lacks_a_hidden_fifth_card(self) -> bool:
        """The table would take a misread sixth for it. The dealer must then tell only the shoe, which no step does."""
        hides_values = self._shoe_deals and self._script.table_file.setup.shoe.hides_values
        return hides_values and len(self._placed) == 6 and self._script.sim.dealer.probe.round.cards.count < 5

    def _checks_in_mid_hand(self) -> bool:
        """Cards that are entered by hand are mostly checked only at the end."""
        return self.chance.random() < 0.2 if self._entry else "shoe" not in self._faults.unplugged

    def _key(self, place: str) -> None:
        script, card = self._script, self._placed[place]
        was_missed = not self._shoe_deals and not script.table_view.to_key
        if was_missed and (script.view.game.face_down or self._was_unchecked):
            # Key its number too, or it could be taken for a misread card or for one missed earlier.
            card += f" {[*self._placed].index(place) + 1}"
        elif script.happens("wrong card keyed", 0.2, when=was_missed and script.view.task is Task.CHECK_CARDS):
            self._pack.revealed.add(wrong := self.chance.choice(DECK))
            script.do(f"key-card {wrong}", "no-card")
        script.do(f"key-card {card}")

    def _draw_unplugged(self, card: str) -> None:
        self._script.do(f"cards {card}")
        if not self._shoe_deals:  # that kind names each card's place, so the prompt asks for what it lacks
            self._missed.append(card)
        if self.chance.random() < 0.5:
            self._faults.plug("shoe")

    def _move(self, line: str) -> None:
        script = self._script
        before = script.table_view.moves, script.table_view.hands, script.table_view.due
        was_cut = self._faults.with_power_cut(line, 0.1, 2 * RATE)
        if was_cut and before == (script.table_view.moves, script.table_view.hands, script.table_view.due):
            script.do(line)

    def _between_acts(self, often: int = 1) -> None:
        script, rate = self._script, often * RATE
        if self._missed or (self._entry and self._entry.left_out) or (script.view.task is Task.BETS and self._placed):
            return
        if not script.is_stored:  # a power cut now loses cards, which the dealer must key at once
            if script.happens("power cut while the disk is behind", 0.1, "keypad"):
                script.do("power-cut")
                self.follow_prompt()
            return
        self._faults.inject(can_confirm=self._has_keypad, rate=rate)
        if script.view.task is Task.BETS:
            return
        if script.table_file.rules.payment_check != "off" and self.chance.random() < 0.3:
            script.do("settle")  # a bust hand, a pair or a jackpot bet's stake
        self._players.touch_chips()
        if script.happens("wrong key", rate, "keypad"):
            self.follow_prompt()
            script.do(self.chance.choice(WRONG_TAPS if script.uses_screen else WRONG_KEYS))
        elif script.happens("misread that was no card", rate, "keypad", "shoe", when=self._can_take_back_misread()):
            self.follow_prompt()
            # With no misread on the prompt, that key would take back the last card that the dealer keyed.
            script.do("misread", "no-card" if self._faults.shows_misread_at_once else SCAN_GIVEN_UP)
        elif script.happens("void in mid-hand", RATE / 4, "keypad", "key_switch"):
            self.follow_prompt()
            raise VoidedError

    def _can_take_back_misread(self) -> bool:
        """With a face-down card unread, the table could not tell which misread is taken back."""
        return not (self._shoe_deals or self._script.view.game.face_down or self._faults.unplugged)
