"""A supervisor's commands. Each is journaled with its user before it is answered."""

from collections.abc import Callable

from firmware_app.console.command import Command, Shell, choose, whole_number
from firmware_app.games.bets import Spot
from firmware_app.games.cards import parse_card
from firmware_app.games.money import parse_amount, parse_net, with_cents
from firmware_app.journal import history
from firmware_app.records import events
from firmware_app.reports.rounds import net_now


def _key(command: str, done: str) -> Callable[..., None]:
    def run(shell: Shell, reason: str = "") -> None:
        shell.submit(events.Key(command, supervisor=True, reason=reason, user=shell.user), done)

    return run


def _card(shell: Shell, card: str, number: str = "") -> None:
    keyed = events.CardKeyed(parse_card(card), whole_number(number, 99) if number else None, user=shell.user)
    shell.submit(keyed, "The card is keyed in.")


def _correct(shell: Shell, round_number: str, seat: str, bet: str, net: str, reason: str) -> None:
    table_file, state = shell.table_file, shell.state
    number, now = whole_number(round_number), parse_net(net)
    spot = Spot(whole_number(seat, table_file.setup.table.seats), choose(bet, table_file.bets))

    corrections = shell.api.view.counters.corrections  # those that the journal will show
    pending = [(moves.round, hit.seat, hit.bet) for moves in shell.api.view.pending_hits for hit in moves.hits]

    def enter(was: int) -> None:
        if shell.api.view.counters.corrections != corrections or shell.api.is_saving(events.Corrected):
            shell.say(["Refused: another correction was being made. Recall the round, and try again."])
            return
        settle = f"{'Pay' if now >= was else 'Take'} {with_cents(abs(now - was))}."
        done = f"Round {number}, {spot}: {with_cents(was)} is reversed, and {with_cents(now)} entered. {settle}"
        shell.submit(events.Corrected(number, spot, was, now, reason, user=shell.user), done)

    def look_up() -> Callable[[], None] | list[str]:
        if (number, *spot) in pending:  # its award would come on top of the correction
            return ["Refused: the floor has yet to price that hit. Correct it afterwards."]
        was = net_now(history.recall(state, number), spot)
        if was is None and not reason.lower().startswith("missed"):
            return [f"Round {number} settled no bet on {spot}. If one was missed, start the reason with `missed`."]
        return lambda: enter(was or 0)

    shell.work(look_up)


def _adjust(shell: Shell, meter: str, amount: str, reason: str) -> None:
    name, level = choose(meter, shell.api.view.meters), parse_amount(amount)
    shell.submit(events.MeterAdjusted(name, level, reason, user=shell.user), f"{name} stands at {with_cents(level)}.")


def _limits(shell: Shell, which: str, least: str, most: str) -> None:
    table_file = shell.table_file
    kinds = {bet: table_file.game.bets[bet].kind for bet in table_file.limits}
    which = choose(which, [*dict.fromkeys(kinds.values()), *kinds])
    bets = tuple(bet for bet, kind in kinds.items() if which in (bet, kind))
    changed = events.LimitsChanged(bets, parse_amount(least), parse_amount(most), user=shell.user)
    shell.submit(changed, "They apply now if the felt is empty, and else from the next round.")


def _dealer(shell: Shell, name: str) -> None:
    shell.submit(events.DealerChanged(name, user=shell.user), f"{name} is dealing.")


def _table(shell: Shell, act: str) -> None:
    opening = act.lower() == "open"
    shell.submit(events.TableOpened(opening, user=shell.user), f"The table is {'open' if opening else 'closed'}.")


def _shift(shell: Shell, act: str) -> None:
    opening = act.lower() == "open"
    shell.submit(events.Shift(opening, user=shell.user), f"The shift is {'open' if opening else 'closed'}.")


COMMANDS = tuple(
    Command(usage, "supervisor", help_, run)
    for usage, help_, run in (
        ("void REASON...", "Void the round. Every stake is returned.", _key("void", "The round is void.")),
        ("accept", "Release a held round, to be paid by the cards shown.", _key("accept", "Accepted.")),
        ("card CARD [NUMBER]", "Key a card in, perhaps as the round's NUMBERth.", _card),
        ("confirm", "Say that the cards in `status` are those on the felt.", _key("confirm", "Confirmed.")),
        ("next", "Open the next round, as the dealer's key does.", _key("next", "Bets are open.")),
        (
            "sign-off",
            "Sign off the oldest award in `jackpots`, or a hand pay.",
            _key("sign-off", "Signed off. It may be paid."),
        ),
        ("correct ROUND SEAT BET NET REASON...", "Reverse a finished bet's net, and enter the right one.", _correct),
        ("adjust METER AMOUNT REASON...", "Set a jackpot meter, between rounds.", _adjust),
        (
            "limits BETS MIN MAX",
            "Set the limits of a bet, or of all main or side bets, until the file changes.",
            _limits,
        ),
        ("dealer NAME...", "Record who is dealing.", _dealer),
        ("table open|close", "A closed table takes no bets or cards.", _table),
        ("shift open|close", "Begin or end a shift, for its report.", _shift),
    )
)
