"""The soak's shoe of cards."""

from random import Random

from hal_sim.soak.account.table_actions import DECK, number
from hal_sim.soak.faults import Faults
from hal_sim.soak.transcript import RATE, Transcript

LONGEST_ROUND = 60  # cards, with room to spare


class Pack:
    """The cards in the shoe, and which of those that have left it are secret."""

    def __init__(self, decks: int, chance: Random) -> None:
        self._decks = decks
        self._chance = chance
        self._cards: list[str] = []
        self._cut_at = 0
        self.secrets: set[str] = set()
        self.revealed: set[str] = set()  # in this round. A secret card of the same name cannot be checked
        self.shuffle()

    def shuffle(self) -> None:
        self._cards = DECK * self._decks
        self._chance.shuffle(self._cards)
        size = len(self._cards)
        self._cut_at = self._chance.randint(size // 2, size * 7 // 8)
        self.secrets.clear()

    @property
    def is_past_the_cut(self) -> bool:
        return len(self._cards) < self._cut_at

    @property
    def is_low(self) -> bool:
        return len(self._cards) < LONGEST_ROUND

    @property
    def unseen(self) -> list[str]:
        return sorted(self.secrets - self.revealed)

    def take(self, *, secret: bool, wish: str = "") -> str:
        card = wish if wish in self._cards else self._cards[-1]
        self._cards.pop(self._cards.index(card) if card == wish else -1)
        (self.secrets if secret else self.revealed).add(card)
        return card


class ShoeCare:
    """What the dealer does between hands: the cut card, the shuffle, the burn and an overdrawn card."""

    def __init__(self, script: Transcript, faults: Faults) -> None:
        self._script = script
        self._faults = faults
        self._shoe = script.table_file.setup.shoe
        self._has_cards = "shoe" in script.table_file.game.equipment
        self._can_report = script.has("keypad") or self._shoe.driver == "angel-eye"
        self._hands_left: int | None = None  # until the cut card comes
        self._must_shuffle = True  # so that even a short run has a burn
        self.kept = ""  # an overdrawn card that opens the next hand
        self.may_be_held = False  # the shuffle was forgotten, so the table may ask for a supervisor
        self.pack = Pack(self._shoe.decks, script.chance)

    def prepare(self) -> None:
        script, pack = self._script, self.pack
        pack.revealed.clear()
        self.may_be_held = False
        if not self._has_cards:
            return
        if self._shoe.shuffled_every_round:
            pack.shuffle()
        elif self._must_shuffle:
            self._shuffle()
        elif self._hands_left == 0 or pack.is_low:
            is_spent = script.table_view.shoe.hands_left == 0 and not pack.is_low
            self.may_be_held = script.happens("shuffle forgotten", 0.1, "keypad", "key_switch", when=is_spent)
            if not self.may_be_held:
                self._shuffle()
        elif self._hands_left is None and pack.is_past_the_cut:
            self._hands_left = 1 + self._shoe.hands_after_cut
            if self._can_report:
                script.do("cut-card")

    def start_afresh(self) -> None:
        """The next round begins with a shuffle, whatever the table says."""
        self.kept, self._must_shuffle = "", True

    def check_hidden(self) -> None:
        if unseen := self.pack.unseen:
            self._script.expect(f"hidden {' '.join(unseen)}")

    def overdraw(self) -> None:
        script = self._script
        if script.happens("overdraw", 4 * RATE, "shoe", when=self._can_report):
            card = self.pack.take(secret=script.view.game.face_down)
            script.do(f"overdraw {card}")
            script.expect("alarm overdraw")
            shuffle_is_near = self._hands_left is not None or self._shoe.shuffled_every_round or self.pack.is_low
            self.kept = card if not shuffle_is_near and script.chance.random() < 0.5 else ""
            script.do("keep" if self.kept else "discard")

    def end_round(self) -> None:
        if self._hands_left:
            self._hands_left -= 1
        if unseen := self.pack.unseen:
            self._script.expect(f"unreported {' '.join(unseen)}")

    def _shuffle(self) -> None:
        script, pack = self._script, self.pack
        pack.shuffle()
        self._hands_left, self._must_shuffle = None, False
        if not self._can_report:
            return
        script.do("shuffle")
        to_burn = self._shoe.burn_cards if self._shoe.burn == "fixed" else 0
        if self._shoe.burn == "by-first-card":
            first = pack.take(secret=False)
            script.do(f"cards {first}")
            to_burn = min(10, number(first))
        is_counted = script.has("shoe") or not script.uses_screen
        for _ in range(to_burn):
            self._faults.inject(can_confirm=script.has("keypad"))
            card = pack.take(secret=True)
            if is_counted:
                script.do(f"cards {card}")
        if to_burn and not is_counted:
            script.do("tap burnt")
        self.check_hidden()
