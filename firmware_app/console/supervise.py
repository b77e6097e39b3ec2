"""A supervisor's commands. Each is journaled with its user before it is answered."""

from collections.abc import Callable
from functools import partial

from firmware_app.config.table_file import TableFile
from firmware_app.console.command import Command, Shell, choose, whole_number
from firmware_app.errors import UnusableInputError
from firmware_app.games.bets import Spot
from firmware_app.games.cards import parse_card
from firmware_app.journal import history
from firmware_app.journal.chain import DamageError
from firmware_app.records import events
from firmware_app.records.outcomes import Outcome, Settlement
from firmware_app.region.reading import read_amount, read_net
from firmware_app.reports import corrections
from firmware_app.reports.rounds import net_now
from firmware_app.station.commands import IN_PLAY
from firmware_app.station.view import Task


def _key(command: str, done: str) -> Callable[..., None]:
    def run(shell: Shell, reason: str = "") -> None:
        shell.submit(events.Key(command, supervisor=True, reason=reason, user=shell.user), done)

    return run


def _next(shell: Shell) -> None:
    def answer(outcomes: list[Outcome]) -> None:
        unpaid = "The round ends unless a payment is found wrong. `status` shows any that is."
        shell.say([unpaid if shell.api.view.task is Task.PAY else "Bets are open."])

    shell.submit(events.Key("next", supervisor=True, user=shell.user), answer)


def _card(shell: Shell, card: str, number: str = "") -> None:
    keyed = events.CardKeyed(parse_card(card), whole_number(number, 99) if number else None, user=shell.user)
    shell.submit(keyed, "The card is keyed in.")


def _spot_in(settlement: Settlement, seat: str, bet: str, table_file: TableFile) -> Spot:
    """The round's own spots come first, since the table's seats and bets may have changed since."""
    for settled in settlement.bets:
        if (str(settled.spot.seat), settled.spot.bet) == (seat.lstrip("0"), bet.lower()):
            return settled.spot
    return Spot(table_file.seat_named(seat), choose(bet, table_file.bets))


def _correct(shell: Shell, round_number: str, seat: str, bet: str, net: str, reason: str) -> None:
    table_file, state = shell.table_file, shell.state
    number, now = whole_number(round_number), read_net(net, shell.money)

    view, written = shell.api.view, shell.money.full
    corrections_before = view.counters.corrections  # one made meanwhile could be missing from the recalled round
    pending = [(moves.round, hit.seat, hit.bet) for moves in view.pending_hits for hit in moves.hits]

    def enter(spot: Spot, was: int, by_cage: int) -> None:
        if shell.api.view.counters.corrections != corrections_before or shell.api.is_saving(events.Corrected):
            shell.say(["Refused: another correction was being made. Recall the round, and try again."])
            return
        unsigned = [award for award in shell.api.view.unsigned if (award.round, award.seat) == (number, spot.seat)]
        unpaid = sum(award.cents for award in unsigned) if by_cage else 0
        owed = now - was + unpaid
        settle = f"{'Pay' if owed >= 0 else 'Take'} {written(abs(owed))}."
        if unpaid:
            settle += " Its award was not signed off, and is withdrawn."
        done = f"Round {number}, {spot}: {written(was)} is reversed, and {written(now)} entered. {settle}"
        shell.submit(events.Corrected(number, spot, was, now, reason, by_cage, user=shell.user), done)

    def look_up() -> Callable[[], None] | list[str]:
        recalled = history.recall(state, number)
        settlement = corrections.last_settlement(recalled)
        try:
            spot = _spot_in(settlement, seat, bet, table_file)
        except ValueError as error:
            return [str(error)]
        if (number, *spot) in pending:  # its award would come on top of the correction
            return ["Refused: the floor has yet to price that hit. Correct it afterwards."]
        was = net_now(recalled, spot)
        if was is None and not reason.lower().startswith("missed"):
            return [f"Round {number} settled no bet on {spot}. If one was missed, start the reason with `missed`."]
        go_on = partial(enter, spot, was or 0, corrections.change_of_award(settlement, spot, was or 0, now))
        stake = corrections.stake_on(settlement, spot)
        if spot.bet not in table_file.bets:
            question = f"{spot.bet} is no longer on offer, so that net cannot be checked. Enter it all the same?"
            return partial(shell.confirm, question, go_on)
        if corrections.could_produce(table_file.rules, spot.bet, stake, now):
            return go_on
        staked = f"A stake of {written(stake)}" if stake else "A stake within the limits"
        question = f"{staked} on {spot.bet} could never have a net of {written(now)}. Enter it all the same?"
        return partial(shell.confirm, question, go_on)

    shell.work(look_up)


def _adjust(shell: Shell, meter: str, amount: str, reason: str) -> None:
    name, level = choose(meter, shell.api.view.meters), read_amount(amount, shell.money)
    done = f"{name} stands at {shell.money.full(level)}."
    shell.submit(events.MeterAdjusted(name, level, reason, user=shell.user), done)


def _limits(shell: Shell, which: str, least: str, most: str) -> None:
    table_file = shell.table_file
    limited = {name: table_file.game.bets[name] for name in table_file.limits}
    groups = [group for bet in limited.values() for group in (bet.kind, bet.limit_group) if group]
    which = choose(which, [*dict.fromkeys(groups), *limited])
    bets = tuple(name for name, bet in limited.items() if which in (name, bet.kind, bet.limit_group))
    changed = events.LimitsChanged(
        bets, read_amount(least, shell.money), read_amount(most, shell.money), user=shell.user
    )
    shell.submit(changed, "They apply now if the felt is empty, and else from the next round.")


def _capture(shell: Shell, act: str) -> None:
    capturing, starting = shell.diagnostics.capturing, act.lower() == "start"
    if starting == bool(capturing.running()):
        raise ValueError("A capture is running already." if starting else "No capture is running.")
    if starting and shell.api.view.is_mid_round:
        raise ValueError(f"Refused: {IN_PLAY}.")

    def journaled(outcomes: list[Outcome]) -> None:
        recorder = capturing.running()
        if starting:
            try:
                shell.say([f"Capturing to {(recorder or capturing.begin_in_play()).path}."])
                shell.diagnostics.sensors.read_all()  # an empty spot is otherwise read too seldom for a replay
            except (UnusableInputError, DamageError) as error:
                shell.say([f"Failed: {error}"])
        elif recorder:
            recorder.end("a supervisor stopped it")
            shell.say([f"The capture is in {recorder.path}. It holds cards and tickets, so keep it safe."])

    shell.submit(events.Capture(starting, user=shell.user), journaled)


def _table(shell: Shell, act: str) -> None:
    opening = act.lower() == "open"
    shell.submit(events.TableOpened(opening, user=shell.user), f"The table is {'open' if opening else 'closed'}.")


COMMANDS = tuple(
    Command(usage, "supervisor", help_, run)
    for usage, help_, run in (
        ("void REASON...", "Void the round. Every stake is returned.", _key("void", "The round is void.")),
        ("hold NOTE...", "Hold the round for a dispute.", _key("hold", "The round is held until `accept` or `void`.")),
        ("accept", "Release a held round, or let a wrong payment stand.", _key("accept", "Accepted.")),
        ("card CARD [NUMBER]", "Key a card in, perhaps as the round's NUMBERth.", _card),
        ("confirm", "Say that the cards in `status` are those on the felt.", _key("confirm", "Confirmed.")),
        ("next", "Open the next round, as the dealer's key does.", _next),
        (
            "sign-off",
            "Sign off the oldest award in `jackpots`, or a hand pay.",
            _key("sign-off", "Signed off. It may be paid."),
        ),
        ("correct ROUND SEAT BET NET REASON...", "Reverse a finished bet's net, and enter the right one.", _correct),
        ("adjust METER AMOUNT REASON...", "Set a jackpot meter, between rounds.", _adjust),
        (
            "limits BETS MIN MAX",
            "Set the limits of a bet, or of all of a kind (main, side, straight), until the file changes.",
            _limits,
        ),
        ("capture start|stop", "Record every wire to a file, for `croupier replay`. Start between rounds.", _capture),
        ("table open|close", "A closed table takes no bets or cards.", _table),
    )
)
