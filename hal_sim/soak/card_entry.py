"""Cards and decisions that are entered on the touch screen of a table with no shoe, and the mistakes in that."""

from firmware_app.station.view import Task
from hal_sim.soak.account.table_actions import DECK
from hal_sim.soak.faults import Faults
from hal_sim.soak.shoe import Pack
from hal_sim.soak.transcript import RATE, Transcript


class CardEntry:
    """One round's. The account knows only the right cards, so a correction that fails shows as a wrong result."""

    def __init__(self, script: Transcript, faults: Faults, pack: Pack) -> None:
        self._script = script
        self._faults = faults
        self._pack = pack
        self._corrections: list[str] = []  # the script lines that are still to put a card right
        self.left_out = ""  # the round's first card or a decision, until the next card has been entered
        self._waits_for_opening = script.chance.random() < 0.5  # before a face-down card is entered

    def enter(self, card: str, *, is_first: bool, face_down: bool) -> bool:
        """Returns whether a fault may have lost it, so that the dealer must look at the screen."""
        script, faults = self._script, self._faults
        if self.left_out:
            script.do(f"cards {card}")
            script.do(f"correct-card insert {self._steps} {self.left_out}")
            self.left_out = ""
        elif face_down and self._waits_for_opening:
            script.note("screen: card dealt face down, and entered once opened")
            if script.view.task is Task.BETS:
                script.do("close")
            return faults.with_power_cut("tap face-down", 0.1, 2 * RATE)
        elif script.happens("card left out, and inserted", 8 * RATE, when=is_first):
            self.left_out = card
        elif script.happens("wrong card, and replaced", 4 * RATE):
            self._enter_one_of(DECK)
            script.do(f"correct-card replace {self._steps} {card}")
        elif script.happens("wrong card, and undone", 2 * RATE):
            self._enter_one_of(DECK)
            script.do("no-card", f"cards {card}")
        elif script.happens("wrong suit, and replaced at the check", 4 * RATE, when=not script.view.game.face_down):
            self._enter_one_of([each for each in DECK if each[0] == card[0] and each != card])
            self._corrections.append(f"correct-card replace {self._steps} {card}")
        elif faults.disturb_disk():
            script.do(f"cards {card}")
            if script.happens("power cut while the disk is behind", 0.3, when=not script.is_stored):
                script.do("power-cut")
            return True
        elif faults.with_power_cut(f"cards {card}", 0.1, 2 * RATE):
            return True
        elif script.happens("card entered twice, and removed", 6 * RATE, when="card" in script.view.allowed):
            script.do(f"cards {card}")
            script.do(f"correct-card remove {self._steps}")
        return False

    def decide_wrongly(self, move: str) -> bool:
        """Perhaps make a mistake over a blackjack decision. Returns whether the right one needs no further tap."""
        script = self._script
        if script.happens("decision left out, and inserted", 8 * RATE, when=move == "stand"):
            self.left_out = move
            return True
        if script.happens("wrong decision, and removed", 4 * RATE):
            script.do("stand", "tap check")
            script.do(f"correct-card remove {self._steps}")
        # A sensor would miss the chips of a double or a split, which only those steps put down.
        elif script.happens(
            "wrong decision, and replaced", 8 * RATE, when=move != "stand" and not script.sim.rig.stacks
        ):
            script.do("stand", "tap check")
            script.do(f"correct-card replace {self._steps} {move}")
            return True
        return False

    def put_right(self) -> None:
        """Before the dealer says that the cards are right."""
        self._script.do(*self._corrections)
        self._corrections.clear()

    def _enter_one_of(self, cards: list[str]) -> None:
        wrong = self._script.chance.choice(cards)
        self._pack.revealed.add(wrong)
        self._script.do(f"cards {wrong}")

    @property
    def _steps(self) -> int:
        """The number of the card or decision that was entered last."""
        return len(self._script.table_view.steps)
