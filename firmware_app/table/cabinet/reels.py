"""The player's buttons, and a game from its bet to its win. A game and its free spins are one round."""

from msgspec.structs import replace

from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents, briefly
from firmware_app.games.slot import Slot
from firmware_app.games.slot.deal import Play
from firmware_app.table.cabinet.books import Books
from firmware_app.table.cabinet.state import Choice, LineWin, Reels
from firmware_app.table.commands import require
from firmware_app.table.round import Round

SPIN = Spot(1, "spin")
BUTTONS = ("spin", "max-bet", "auto-play", "lines", "line-bet", "cash-out", "game")


def slot_of(round_: Round) -> Slot:
    assert isinstance(round_.game, Slot)
    return round_.game


def play_of(round_: Round) -> Play:
    assert isinstance(round_.cards.deal, Play)
    return round_.cards.deal


def on_offer(choice: Choice, slot: Slot) -> Choice:
    """A new table file may not offer what was last chosen."""
    machine = choice.machine if choice.machine in slot.machines else next(iter(slot.machines))
    line_bet = choice.line_bet if choice.line_bet in slot.line_bets else slot.line_bets[0]
    return Choice(machine, min(choice.lines, len(slot.machines[machine].lines)), line_bet)


def max_bet(choice: Choice, slot: Slot) -> Choice:
    return Choice(choice.machine, len(slot.machines[choice.machine].lines), slot.line_bets[-1])


def press(button: str, round_: Round, books: Books) -> None:
    cabinet, slot = books.cabinet, slot_of(round_)
    choice = on_offer(cabinet.choice, slot)
    if button == "auto-play" and (cabinet.auto_play or round_.closed):
        cabinet.auto_play = not cabinet.auto_play
    elif round_.closed:
        return  # players press while the reels turn, and that is no mistake
    elif button in ("spin", "auto-play", "max-bet"):
        begin(max_bet(choice, slot) if button == "max-bet" else choice, round_, books)
        cabinet.auto_play = button == "auto-play"
    else:
        cabinet.auto_play = False  # or it would go on at a stake that is only being passed on the way to another
        cabinet.choice = on_offer(_stepped(button, choice, slot), slot)


def begin(choice: Choice, round_: Round, books: Books) -> None:
    require(not books.lock_up, books.lock_up)
    require(books.cabinet.credit >= choice.stake, "credit too low")
    round_.close({SPIN: choice.stake})
    play_of(round_).begin(choice.machine, choice.lines)
    books.cabinet.reels = Reels(choice.machine, choice.lines, choice.stake)
    books.enter("coin-in", choice.stake, to_credit=-choice.stake)


def stop(stops: tuple[int, ...], round_: Round, books: Books) -> None:
    reels = books.cabinet.reels
    if not round_.closed or reels is None:
        return
    play, line_bet = play_of(round_), reels.stake // reels.lines
    play.stop(stops)
    spin = play.spins[-1]
    books.cabinet.reels = replace(
        reels,
        stops=len(play.spins),
        window=tuple(map(tuple, spin.window)),
        wins=tuple(LineWin(win.line, win.symbol, win.count, win.pay * line_bet) for win in spin.wins),
        won=play.pay * line_bet,
        free_spins_left=play.free_spins_left,
    )


def pay(won: Cents, books: Books) -> None:
    by_hand = won > books.rules.hand_pay_over
    books.enter("coin-out", won, to_credit=0 if by_hand else won)
    if by_hand:
        books.owe(won, f"a win of over {briefly(books.rules.hand_pay_over)}")


def _stepped(button: str, choice: Choice, slot: Slot) -> Choice:
    if button == "lines":
        return replace(choice, lines=choice.lines % len(slot.machines[choice.machine].lines) + 1)
    if button == "line-bet":
        return replace(choice, line_bet=(slot.line_bets * 2)[slot.line_bets.index(choice.line_bet) + 1])
    names = list(slot.machines)
    return replace(choice, machine=(names * 2)[names.index(choice.machine) + 1])
