"""What the dealer does with the shoe between hands: the cut card, the shuffle, the burn and an overdrawn card."""

from hal_sim.soak.account.felt import number
from hal_sim.soak.gremlin import RATE, Gremlin
from hal_sim.soak.hand import Hand
from hal_sim.soak.pack import Pack
from hal_sim.soak.transcript import Transcript


class ShoeCare:
    def __init__(self, script: Transcript, gremlin: Gremlin) -> None:
        self._script = script
        self._gremlin = gremlin
        self._shoe = script.table_file.setup.shoe
        self._has_cards = "shoe" in script.table_file.game.equipment
        self._can_tell = script.has("keypad") or self._shoe.driver == "angel-eye"
        self._hands_left: int | None = 0  # so that even a short run has a burn
        self._kept = ""
        self.pack = Pack(self._shoe.decks, script.chance)

    def prepare(self, hand: Hand) -> None:
        script, pack = self._script, self.pack
        pack.told.clear()
        if not self._has_cards:
            return
        if self._shoe.shuffled_every_round:
            pack.shuffle()
        elif self._hands_left == 0 or pack.is_low:
            is_spent = script.table_view.shoe.hands_left == 0 and not pack.is_low
            hand.may_be_held = script.befalls("shuffle forgotten", 0.1 * is_spent, "keypad", "key_switch")
            if not hand.may_be_held:
                self._shuffle(hand)
        elif self._hands_left is None and pack.is_past_the_cut:
            self._hands_left = 1 + self._shoe.hands_after_cut
            script.do(*["cut-card"] * self._can_tell)
        hand.kept, self._kept = self._kept, ""

    def overdraw(self) -> None:
        script = self._script
        if script.befalls("overdraw", 4 * RATE * self._can_tell, "shoe"):
            card = self.pack.take(secret=script.view.game.face_down)
            script.do(f"overdraw {card}")
            script.expect("alarm overdraw")
            shuffle_is_near = self._hands_left is not None or self._shoe.shuffled_every_round or self.pack.is_low
            self._kept = card if not shuffle_is_near and script.chance.random() < 0.5 else ""
            script.do("keep" if self._kept else "discard")

    def end_round(self) -> None:
        if self._hands_left:
            self._hands_left -= 1
        if unseen := self.pack.unseen:
            self._script.expect(f"unreported {' '.join(unseen)}")

    def _shuffle(self, hand: Hand) -> None:
        script, pack = self._script, self.pack
        pack.shuffle()
        self._hands_left = None
        if not self._can_tell:
            return
        script.do("shuffle")
        to_burn = self._shoe.burn_cards if self._shoe.burn == "fixed" else 0
        if self._shoe.burn == "by-first-card":
            first = pack.take(secret=False)
            script.do(f"cards {first}")
            to_burn = min(10, number(first))
        for _ in range(to_burn):
            self._gremlin.strike(may_blind=script.has("keypad"))
            script.do(f"cards {pack.take(secret=True)}")
        hand.keep_secrets()
