"""The player's buttons, and one game from its bet to its result. A game and its free spins are one round."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from firmware_app.cabinet.books import Books
from firmware_app.cabinet.lock_ups import LockUps
from firmware_app.cabinet.state import CabinetState, Choice, LineWin, Reels
from firmware_app.games.slot import Slot
from firmware_app.games.slot.deal import Play
from firmware_app.station.commands import require

Option = TypeVar("Option")


class Spins:
    def __init__(self, state: CabinetState, slot: Slot, books: Books, lock_ups: LockUps) -> None:
        self._state = state
        self._slot = slot
        self._books = books
        self._lock_ups = lock_ups
        self.play: Play | None = None  # from the bet on

    @property
    def choice(self) -> Choice:
        """What the player last chose, as far as this table file offers it."""
        return self._on_offer(self._state.choice)

    @property
    def buttons(self) -> tuple[str, ...]:
        """Those that would do something now."""
        slot, credit, free = self._slot, self._books.credit, not self._lock_ups.all
        usable = {
            "spin": free and credit >= self.choice.stake,
            "auto-play": free and credit >= self.choice.stake,
            "max-bet": free and credit >= self._max_bet().stake,
            "lines": free,
            "line-bet": free and len(slot.line_bets) > 1,
            "game": free and len(slot.machines) > 1,
            "cash-out": credit > 0 and not self._lock_ups.keeps_money_in,
        }
        return () if self.play else tuple(name for name, is_usable in usable.items() if is_usable)

    def press(self, button: str) -> None:
        state = self._state
        if button == "auto-play" and (state.auto_play or self.play):
            state.auto_play = not state.auto_play
        elif self.play:
            return  # players press while the reels turn, and that is no mistake
        elif button in ("spin", "auto-play", "max-bet"):
            self.begin(self._max_bet() if button == "max-bet" else self.choice)
            state.auto_play = button == "auto-play"
        else:
            self.stop_auto_play()  # or it would go on at a stake that is only being passed on the way to another
            state.choice = self._on_offer(self._stepped(button))

    def begin(self, choice: Choice) -> None:
        require(not self._lock_ups.all, self._lock_ups.refusal)
        require(self._books.credit >= choice.stake, "credit too low")
        self.play = self._slot.new_play(choice.machine, choice.lines)
        self._state.reels = Reels(choice.machine, choice.lines, choice.stake)
        self._books.enter("coin-in", choice.stake, to_credit=-choice.stake)

    def stop(self, stops: tuple[int, ...]) -> None:
        play, reels = self.play, self._state.reels
        if play is None or reels is None:
            return
        play.stop(stops)
        spin, line_bet = play.spins[-1], reels.stake // reels.lines
        self._state.reels = replace(
            reels,
            stops=len(play.spins),
            window=tuple(map(tuple, spin.window)),
            wins=tuple(LineWin(win.line, win.symbol, win.count, win.pay * line_bet) for win in spin.wins),
            won=play.pay * line_bet,
            free_spins_left=play.free_spins_left,
        )

    def stop_auto_play(self) -> None:
        self._state.auto_play = False

    def stop_auto_play_if_stuck(self) -> None:
        between_games = self.play is None or self.play.finished
        if self._lock_ups.all or (between_games and self._books.credit < self.choice.stake):
            self.stop_auto_play()

    def _on_offer(self, choice: Choice) -> Choice:
        slot = self._slot
        machine = choice.machine if choice.machine in slot.machines else next(iter(slot.machines))
        line_bet = choice.line_bet if choice.line_bet in slot.line_bets else slot.line_bets[0]
        return Choice(machine, min(choice.lines, len(slot.machines[machine].lines)), line_bet)

    def _max_bet(self) -> Choice:
        machine = self.choice.machine
        return Choice(machine, len(self._slot.machines[machine].lines), self._slot.line_bets[-1])

    def _stepped(self, button: str) -> Choice:
        choice, slot = self.choice, self._slot
        if button == "lines":
            return replace(choice, lines=choice.lines % len(slot.machines[choice.machine].lines) + 1)
        if button == "line-bet":
            return replace(choice, line_bet=_after(choice.line_bet, slot.line_bets))
        return replace(choice, machine=_after(choice.machine, list(slot.machines)))


def _after(option: Option, options: Sequence[Option]) -> Option:
    return options[(options.index(option) + 1) % len(options)]
