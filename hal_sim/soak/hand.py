"""One hand, as a dealer deals it who does what docs/dealing.md says whenever something goes wrong."""

from collections.abc import Sequence
from typing import Any

from firmware_app.games.money import briefly
from firmware_app.station.view import Task
from hal_sim.soak.account.felt import DECK
from hal_sim.soak.account.slip import Slip
from hal_sim.soak.gremlin import RATE, Gremlin
from hal_sim.soak.pack import Pack
from hal_sim.soak.players import Players
from hal_sim.soak.transcript import Transcript

MOST_REMEDIES = 80  # a table that asks for more is not getting back to play


class VoidedError(Exception):
    """A supervisor has called the hand off."""


class Hand:
    """It is the `Felt` that a game's account deals on."""

    def __init__(self, script: Transcript, gremlin: Gremlin, pack: Pack, players: Players, slip: Slip) -> None:
        self.chance = script.chance
        self.kept = ""  # an overdrawn card that opens this hand
        self.may_be_held = False
        self._script = script
        self._gremlin = gremlin
        self._pack = pack
        self._players = players
        self._slip = slip
        self._round = script.view.round
        self._keys = script.has("keypad")
        self._shoe_deals = script.table_file.rules.shoe_deals
        self._placed: dict[str, str] = {}
        self._missed: list[str] = []  # drawn from a shoe that was unplugged
        self._was_unchecked = False  # as the latest card was drawn

    def draw(self, place: str, *, face_down: bool = False, wish: str = "") -> str:
        script, gremlin = self._script, self._gremlin
        if self.kept:
            card, self.kept = self.kept, ""
            (self._pack.secrets if face_down else self._pack.told).add(card)
            self._placed[place] = card
            return card
        self._between_acts()
        self._was_unchecked = script.view.task is Task.CHECK_CARDS
        gremlin.pull("shoe", RATE * script.has("keypad", "shoe"))
        card = self._placed[place] = self._pack.take(secret=face_down, wish=wish)
        if "shoe" in gremlin.unplugged:
            self._draw_blind(card)
        elif script.befalls("misread", 2 * RATE * self._keys, "shoe"):
            self.attend(card)
            script.do("misread")
            if script.view.task is Task.KEY_CARD and script.table_view.to_key not in self._placed:
                script.do(f"key-card {card}")  # with the values hidden, the prompt can only guess whose it is
            self.attend()
        else:
            if self._missed and self.chance.random() < 0.5:
                self.attend(card)
            is_sure = self._keys and not self._missed  # with two kinds of gap at once, nobody could tell their order
            gremlin.upset_disk(RATE * script.has("shoe"))
            may_be_lost = gremlin.upset_line(may_lose=is_sure)
            if gremlin.with_power_cut(f"cards {card}", 0.7, 2 * RATE * is_sure * script.has("shoe")) or may_be_lost:
                self.attend()
        return card

    def turn(self, hand: str, cards: Sequence[str]) -> None:
        self._between_acts()
        self.attend()
        self.keep_secrets()
        self._move(f"open {hand}")
        self._pack.told.update(cards)

    def decide(self, move: str) -> None:
        script = self._script
        self._between_acts()
        self.attend()
        if script.befalls("decision taken back", 4 * RATE, "key_switch"):
            script.do("stand", "take-back")
        self._move(move)

    def offer(self, odds: dict[str, Any]) -> bool:
        script = self._script
        if script.table_file.setup.shoe.hides_values and self._shoe_deals:
            return False
        self.attend()
        if "shoe" in self._gremlin.unplugged:
            return False
        script.expect(f"offers {', '.join(f'{bet} {pays}' for bet, pays in odds.items()) or 'none'}")
        return self._keys

    def insure(self, seat: int, bet: str, cents: int) -> None:
        self._script.do(f"bet {seat} {bet} {briefly(cents)}")
        self._slip.insurance.append((seat, bet, cents))

    def roll(self) -> tuple[int, int]:
        script, gremlin = self._script, self._gremlin
        first, second = self.chance.randint(1, 6), self.chance.randint(1, 6)
        for device in ("dice", "shaker"):
            gremlin.pull(device, 2 * RATE * script.has(device))
        if script.befalls("cocked die", 6 * RATE, "shoe"):
            script.do("close", "misread")
        gremlin.with_power_cut(f"dice {first} {second}", 3, 8 * RATE)
        for _ in range(2):
            if not script.table_view.dice:
                script.do(f"dice {first} {second}")
        return first, second

    def spin(self) -> int:
        script, gremlin, ball = self._script, self._gremlin, self.chance.randrange(37)
        gremlin.pull("wheel", 4 * RATE * script.has("keypad", "wheel"))
        if self._keys and self.chance.random() < 0.3:
            script.do("close")
            self._between_acts(8)
            gremlin.mend()
        gremlin.upset_line(may_lose=self._keys, rate=4 * RATE, messages=self.chance.randint(1, 6))
        works = script.has("wheel") and "wheel" not in gremlin.unplugged
        if script.befalls("misread", 4 * RATE * works, "keypad"):
            script.do("misread")
        else:
            gremlin.upset_disk(4 * RATE * works)
            gremlin.with_power_cut(f"ball {ball}", 0.6, 8 * RATE)
        gremlin.mend()
        if self._is_on and script.view.task in (Task.BETS, Task.DEAL):
            script.do("wait 1")
        if self._is_on and self._keys and script.view.task in (Task.BETS, Task.DEAL):
            script.do("close", f"press 1 {ball} enter")
        return ball

    def finish(self) -> None:
        """Every card is out and face up."""
        self.attend(is_over=True)
        if self._script.view.task is Task.SHOE_RESULT:
            self._script.do("wait 3")

    def keep_secrets(self) -> None:
        if unseen := self._pack.unseen:
            self._script.expect(f"hidden {' '.join(unseen)}")

    def attend(self, in_hand: str = "", *, is_over: bool = False) -> None:
        """Look at the prompt, and do as it says until it agrees with the felt. The card `in_hand` is not yet out."""
        script = self._script
        self._gremlin.mend()
        placed = dict([*self._placed.items()][: -1 if in_hand else None])
        for _ in range(MOST_REMEDIES * self._keys):
            view = script.table_view
            asked = view.to_key if view.task is Task.KEY_CARD else view.due or (is_over and view.to_key)
            if not self._is_on:
                return
            if view.task is Task.BETS and placed:
                script.do("close")
            elif self._missed:
                script.do(f"key-card {self._missed.pop(0)}")
            elif asked in placed:
                self._key(asked)
            elif view.task is Task.CHECK_CARDS and (is_over or "shoe" not in self._gremlin.unplugged):
                script.do("confirm")
            elif view.task is Task.SUPERVISOR and self.may_be_held:
                script.do("accept")
            else:
                return

    @property
    def _is_on(self) -> bool:
        return self._script.view.round == self._round and not self._script.table_view.settlement

    def _key(self, place: str) -> None:
        script, card = self._script, self._placed[place]
        was_missed = not self._shoe_deals and not script.table_view.to_key
        if was_missed and (
            script.view.game.face_down or self._was_unchecked
        ):  # a misread or an older gap could take it
            card += f" {[*self._placed].index(place) + 1}"
        elif script.befalls("wrong card keyed", 0.2 * was_missed * (script.view.task is Task.CHECK_CARDS)):
            self._pack.told.add(wrong := self.chance.choice(DECK))
            script.do(f"key-card {wrong}", "no-card")
        script.do(f"key-card {card}")

    def _draw_blind(self, card: str) -> None:
        self._script.do(f"cards {card}")
        if not self._shoe_deals:  # that kind names each card's place, so the prompt asks for what it lacks
            self._missed.append(card)
        if self.chance.random() < 0.5:
            self._gremlin.plug("shoe")

    def _move(self, line: str) -> None:
        script = self._script
        before = script.table_view.moves, script.table_view.hands, script.table_view.due
        was_cut = self._gremlin.with_power_cut(line, 0.1, 2 * RATE)
        if was_cut and before == (script.table_view.moves, script.table_view.hands, script.table_view.due):
            script.do(line)

    def _between_acts(self, often: int = 1) -> None:
        script, rate = self._script, often * RATE
        if self._missed or (script.view.task is Task.BETS and self._placed):
            return
        if not script.is_stored:  # what a power cut now took, the dealer would have to key at once
            if script.befalls("power cut while the disk is behind", 0.1, "keypad"):
                script.do("power-cut")
                self.attend()
            return
        self._gremlin.strike(may_blind=self._keys, rate=rate)
        if script.view.task is Task.BETS:
            return
        self._players.meddle()
        if script.befalls("wrong key", rate, "keypad"):
            self.attend()
            script.do(f"press {self.chance.choice(['B', 'A', 'C 1 clear', '0 1 enter', 'D 1 clear'])}")
        elif script.befalls("misread that was no card", rate * self._can_be_fooled(), "keypad", "shoe"):
            self.attend()
            script.do("misread", "no-card")
        elif script.befalls("void in mid-hand", RATE / 4, "keypad", "key_switch"):
            self.attend()
            raise VoidedError

    def _can_be_fooled(self) -> bool:
        """With a face-down card unread, the table could not tell which misread is taken back."""
        return not (self._shoe_deals or self._script.view.game.face_down or self._gremlin.unplugged)
