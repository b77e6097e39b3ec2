"""What `expect` can read of a table's books, its journal and its secrets, each as a line of text."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, cast

from firmware_app.board.sign import sign
from firmware_app.console import look
from firmware_app.console.command import Desk
from firmware_app.displays import text
from firmware_app.errors import UnusableInputError
from firmware_app.games.cards import parse_card
from firmware_app.games.money import with_cents
from firmware_app.journal.audit import verify
from firmware_app.journal.chain import DamageError
from firmware_app.journal.history import recall
from firmware_app.table.outcomes import Settlement
from hal_sim.script.stage import Stage
from hal_sim.script.words import Words

Look = Callable[[Stage], str]

NOWHERE = "nowhere"
_CARD = re.compile(r"(?<!SEAT )\b[2-9TJQKA][SHCD]\b")  # SEAT 3C is a seat's third hand


def result_in_words(result: Any) -> str:
    if isinstance(result, dict):
        return ", ".join(f"{key} {result_in_words(value)}" for key, value in sorted(result.items()))
    return " ".join(map(result_in_words, result)) if isinstance(result, list | tuple) else str(result)


def round_in_words(result: Any, bets: Iterable[tuple[int, str, int | None, int | None, str]]) -> str:
    """Each bet is its seat, name, stake, net and multiple. One that was not valued is told by its multiple."""
    rows = [
        f"{seat} {bet} "
        + (f"x{multiple}" if stake is None or net is None else f"{with_cents(stake)} {with_cents(net)}")
        for seat, bet, stake, net, multiple in bets
    ]
    return " | ".join(["void" if result is None else result_in_words(result), *sorted(rows)])


def _settled(settlement: Settlement | None) -> str:
    if settlement is None:
        return "no result"
    return round_in_words(settlement.result, ((b.seat, b.bet, b.stake, b.net, b.multiple) for b in settlement.bets))


def _recorded(stage: Stage) -> str:
    try:
        told = recall(stage.dealer.controller.state, stage.view.round - 1)
    except (DamageError, UnusableInputError) as error:
        return str(error)
    return _settled(next((each.entry for each in reversed(told) if isinstance(each.entry, Settlement)), None))


def _audit(stage: Stage) -> str:
    try:
        return f"{verify(stage.dealer.controller.state).rounds} rounds"
    except DamageError as error:
        return str(error)


def _books(stage: Stage) -> str:
    view = stage.view
    counters = view.counters
    money = {"handle": counters.handle, "win": counters.win, **view.meters}
    counts = {"settled": counters.rounds, "void": counters.voids, "unsigned": len(view.unsigned)}
    return result_in_words(counts | {name: with_cents(cents) for name, cents in money.items()})


def _task(stage: Stage) -> str:
    view = stage.view
    return ", ".join([(view.halt or view.pause or view.task).lower(), *(f"{name} lost" for name in view.lost)])


def _offers(stage: Stage) -> str:
    return ", ".join(f"{offer.bet} {offer.pays}" for offer in stage.view.offers) or "none"


class _Onlooker:
    """As much of a console's `Desk` as the commands that only look need. It takes none of the table's time."""

    def __init__(self, stage: Stage) -> None:
        self.controller = stage.dealer.controller
        self._lines: list[str] = []

    def say(self, lines: Iterable[str]) -> None:
        self._lines += lines

    def work(self, job: Callable[[], Iterable[str]]) -> None:
        self.say(job())

    def ask(self, name: str, *words: str) -> str:
        self._lines = []
        next(command for command in look.COMMANDS if command.name == name).run(cast(Desk, self), *words)
        return "\n".join(self._lines)


def _outputs(stage: Stage) -> Iterator[tuple[str, str]]:
    """All that tells of the round in play."""
    view, rig, console = stage.view, stage.rig, _Onlooker(stage)
    pages = [*text.prompt(view), *text.totals(view), *text.result(view)]
    yield "the display", "\n".join([*pages, *(rig.panel(name) for name in ("prompt", "totals", "result"))]).upper()
    yield "the board", json.dumps(sign(rig.table_file, view, console.controller.recent_alarms))
    yield "the console", console.ask("status") + "\n" + console.ask("faults")
    yield "the console's log", console.ask("log", "20").partition(f" #{view.round} ")[2]


def _report(stage: Stage) -> Iterator[tuple[str, str]]:
    yield "the round's recall", _Onlooker(stage).ask("recall", str(stage.view.round - 1))


def _secrets(outputs: Callable[[Stage], Iterable[tuple[str, str]]], words: Words) -> tuple[str, Look]:
    cards = {parse_card(word.upper()) for word in words.rest()}

    def find(stage: Stage) -> str:
        found = ((where, cards.intersection(_CARD.findall(said))) for where, said in outputs(stage))
        return "; ".join(f"{' '.join(sorted(told))} on {where}" for where, told in found if told) or NOWHERE

    return NOWHERE, find


def _line(read: Look, words: Words) -> tuple[str, Look]:
    return words.text(), read


# Each reads the rest of its step, and gives what is wanted and how to look for it.
READINGS: dict[str, Callable[[Words], tuple[str, Look]]] = {
    "task": partial(_line, _task),
    "offers": partial(_line, _offers),
    "shown": partial(_line, lambda stage: _settled(stage.view.settlement)),
    "recorded": partial(_line, _recorded),
    "books": partial(_line, _books),
    "audit": partial(_line, _audit),
    "hidden": partial(_secrets, _outputs),
    "unreported": partial(_secrets, _report),
}
