"""The commands of a shift: its books, its dealers and its rated players."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from firmware_app.console.command import Command, Shell, say_report, whole_number
from firmware_app.errors import UnusableInputError
from firmware_app.games.money import Cents
from firmware_app.journal import history
from firmware_app.journal.progress import Tell
from firmware_app.records import events
from firmware_app.records.outcomes import BookEntry, HandedOver, Outcome
from firmware_app.region.notation import Notation
from firmware_app.region.reading import read_amount
from firmware_app.reports.describe import describe_entry
from firmware_app.reports.shift_report import shift_report
from firmware_app.reports.shifts import one_shift
from firmware_app.table.ratings import player_id

LONGEST_SLIP = 24


def _enter(shell: Shell, event: events.Booked | events.Reversed) -> None:
    def entered(outcomes: list[Outcome]) -> None:
        entries = (entry for entry in outcomes if isinstance(entry, BookEntry))
        shell.say(f"Entered as {describe_entry(entry, shell.money)}." for entry in entries)

    shell.submit(event, entered)


def _book(shell: Shell, kind: events.BookKind, cents: Cents, slip: str = "", seat: int = 0) -> None:
    _enter(shell, events.Booked(kind, cents, slip, seat, user=shell.user))


def _tray_count(kind: events.BookKind, shell: Shell, amount: str) -> None:
    _book(shell, kind, read_amount(amount, shell.money, may_be_nothing=True))


def _with_the_cage(kind: events.BookKind, shell: Shell, amount: str, slip: str) -> None:
    cents = read_amount(amount, shell.money)
    if not re.fullmatch(rf"[A-Za-z0-9#][A-Za-z0-9/._-]{{0,{LONGEST_SLIP - 1}}}", slip):
        raise ValueError(f"A slip's number is up to {LONGEST_SLIP} letters, digits, '/', '.', '_' and '-'.")
    _book(shell, kind, cents, slip.upper())


def _buy_in(shell: Shell, seat: str, amount: str) -> None:
    _book(shell, "buy-in", read_amount(amount, shell.money), seat=shell.table_file.seat_named(seat))


def _reverse(shell: Shell, number: str, reason: str) -> None:
    _enter(shell, events.Reversed(whole_number(number), reason, user=shell.user))


def _player(shell: Shell, seat: str, player: str) -> None:
    number, rated_id = shell.table_file.seat_named(seat), "" if player == "-" else player_id(player)
    rated = f"rated as {player}" if rated_id else "not rated"
    when = "from the next round" if shell.api.view.is_mid_round else "now"
    shell.submit(events.Seated(number, rated_id, user=shell.user), f"Seat {number} is {rated} {when}.")


def _now_or_later(shell: Shell, now: str, later: str) -> Callable[[list[Outcome]], None]:
    return lambda outcomes: shell.say([now if any(isinstance(each, HandedOver) for each in outcomes) else later])


def _dealer(shell: Shell, name: str) -> None:
    done = f"{name} is dealing."
    if shell.api.view.is_mid_round:
        later = _now_or_later(shell, done, f"{name} is dealing from the end of this round.")
        shell.submit(events.HandOver(dealer=name, user=shell.user), later)
    else:
        shell.submit(events.DealerChanged(name, user=shell.user), done)


def _last_shift_report(state: Path, money: Notation, warn: Tell) -> Iterator[str]:
    number = history.count_shifts(state)
    if not number:
        raise UnusableInputError("no shift has been opened. `croupier audit shift` reports on the whole journal.")
    return shift_report(one_shift(history.of_shift(state, number, warn), number), money)


def _shift(shell: Shell, act: str) -> None:
    state, act = shell.state, act.lower()
    done = f"The shift is {'open' if act == 'open' else 'closed'}."
    if act == "report":
        say_report(shell, partial(_last_shift_report, state, shell.money))
    elif act == "close" and shell.api.view.is_mid_round:
        later = _now_or_later(shell, done, "The shift will close at the end of this round.")
        shell.submit(events.HandOver(closes_shift=True, user=shell.user), later)
    else:
        shell.submit(events.Shift(act == "open", user=shell.user), done)


COMMANDS = (
    Command("dealer NAME...", "supervisor", "Record who is dealing. In mid-round it waits for the end.", _dealer),
    Command("shift open|close|report", "supervisor", "Begin or end a shift, or report on the latest.", _shift),
    Command("float AMOUNT", "supervisor", "The tray's worth at the shift's start.", partial(_tray_count, "float")),
    Command(
        "count AMOUNT",
        "supervisor",
        "The tray's worth at its end. Enter it before `shift close`.",
        partial(_tray_count, "count"),
    ),
    Command("fill AMOUNT SLIP", "supervisor", "Chips come from the cage.", partial(_with_the_cage, "fill")),
    Command("credit AMOUNT SLIP", "supervisor", "Chips go back to the cage.", partial(_with_the_cage, "credit")),
    Command("reverse ENTRY REASON...", "supervisor", "Undo an entry of the open shift, by its number.", _reverse),
    Command("buy-in SEAT AMOUNT", "dealer", "Cash goes into the drop box, for chips from the tray.", _buy_in),
    Command("player SEAT ID", "dealer", "A rated player sits down. With - for the ID, the player leaves.", _player),
)
