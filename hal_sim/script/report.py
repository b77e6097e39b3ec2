"""The report that `croupier play` prints for each round."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, get_args

from firmware_app.cabinet.view import CabinetView
from firmware_app.displays.text import prompt
from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents, with_cents
from firmware_app.games.roads import Roads, as_rows
from firmware_app.games.slot import SPIN
from firmware_app.records.outcomes import (
    Alarm,
    Checked,
    Metered,
    Outcome,
    PaymentsChecked,
    RoundEnded,
    Settlement,
    TicketMoved,
    Verdict,
)
from firmware_app.records.region import NO_REGION, Region
from firmware_app.region.notation import terminal_notation
from firmware_app.reports.describe import describe
from firmware_app.station.view import Task, View
from firmware_app.table.view import TableView
from hal_sim.rig import Rig


class RoundReport(NamedTuple):
    settlement: Settlement
    lights: dict[Spot, str | None]  # as the strip showed them at the result
    alarms: list[Alarm]
    roads: Roads | None
    meters: dict[str, Cents]
    credit: Cents | None  # a cabinet's, after the game
    tickets: list[str]
    checked: dict[Spot, Checked]
    region: Region = NO_REGION

    def as_json(self) -> dict[str, Any]:
        settlement = self.settlement
        bets = [
            {
                "seat": bet.seat,
                "bet": bet.bet,
                "stake": None if bet.stake is None else with_cents(bet.stake),
                "net": None if bet.net is None or bet.pending else with_cents(bet.net),
                "light": None if settlement.result is None else self.lights.get(bet.spot),
                "checked": self.checked.get(bet.spot),
                **({"pending": True} if bet.pending else {}),
            }
            for bet in settlement.bets
        ]
        line: dict[str, Any] = {
            "round": settlement.round,
            "game": settlement.game,
            "status": settlement.status,
            "result": settlement.result,
            "bets": bets,
            "alarms": codes(self.alarms),
        }
        if self.credit is not None and settlement.result:
            line["result"] = settlement.result | {"credit": with_cents(self.credit), "tickets": self.tickets}
        if self.meters:
            line["jackpots"] = {name: with_cents(level) for name, level in self.meters.items()}
        if roads := self.roads:
            grids = {name: as_rows(getattr(roads, name)) for name in ("big", "big_eye", "small", "cockroach")}
            line["roads"] = grids | {"ask_banker": roads.ask_red, "ask_player": roads.ask_blue}
        return line

    def as_text(self) -> Iterator[str]:
        money = terminal_notation(self.region)
        yield from _ticket_lines(self.tickets)
        yield from describe(self.settlement, money)
        if self.credit is not None:
            yield f"  credit {money.full(self.credit)}"
        yield from _alarm_lines(self.alarms)


def print_round(echo: Callable[[str], None], as_json: bool, round_: RoundReport) -> None:
    echo(json.dumps(round_.as_json()) if as_json else "\n".join(round_.as_text()))


def _alarm_lines(alarms: list[Alarm]) -> Iterator[str]:
    return (f"  {line}" for alarm in alarms for line in describe(alarm))


def _ticket_lines(tickets: list[str]) -> Iterator[str]:
    return (f"ticket {number} is printed" for number in tickets)


def on_show(view: View) -> Settlement | None:
    """A cabinet shows no settlement: it pays, and opens the next round."""
    return view.settlement if isinstance(view, TableView) else None


def codes(alarms: list[Alarm]) -> list[str]:
    return list(dict.fromkeys(alarm.code.value for alarm in alarms))


class Reporter:
    """Builds each round's report from durable outcomes, so that a power cut can take none back."""

    def __init__(self, rig: Rig, on_round: Callable[[RoundReport], None]) -> None:
        self.rig = rig
        self._on_round = on_round
        self._settlement: Settlement | None = None
        self._on_show = False
        self._roads: Roads | None = None
        self._lights: dict[Spot, str | None] = {}
        self._meters: dict[str, Cents] = {}
        self._credit: Cents | None = None
        self._unlit: RoundReport | None = None  # a cabinet's round ends before its light has been drawn
        self.alarms: list[Alarm] = []
        self.last_alarms: list[str] = []  # of the round that ended last
        self.tickets: list[str] = []
        self.checked: dict[Spot, Checked] = {}  # of the latest round that had a result
        if rig.strip:
            rig.strip.on_frame = self._read_lights

    def watch(self, view: View, outcomes: list[Outcome]) -> None:
        self._read_lights()
        for outcome in outcomes:
            if isinstance(outcome, Alarm):
                self.alarms.append(outcome)
            elif isinstance(outcome, Settlement):
                self._settlement, self._lights, self._meters = outcome, {}, outcome.meters
                self._roads = view.shoe.roads if isinstance(view, TableView) else None
                self.checked = {}
            elif isinstance(outcome, PaymentsChecked):
                self.checked = {each.spot: each.checked for each in outcome.spots}
            elif isinstance(outcome, Metered):
                self._credit = outcome.credit
            elif isinstance(outcome, TicketMoved) and outcome.fate == "issued":
                self.tickets.append(outcome.number)
            elif isinstance(outcome, RoundEnded):
                self._report()
                self.last_alarms, self.alarms, self.tickets = codes(self.alarms), [], []
        self._on_show = self._settlement is not None and on_show(view) == self._settlement and not view.halt
        if isinstance(view, TableView) and view.payments.checks:
            self.checked = {each.spot: each.checked for each in view.payments.checks}
        if self._on_show:
            self._meters = view.meters  # the floor sends shared meters' levels after the result

    def finish(self, view: View) -> None:
        """The script has ended. A result that has been taken back for a supervisor is not reported."""
        self._read_lights()
        self._send_unlit()
        if on_show(view):
            self._report()

    def unfinished(self, view: View) -> Iterator[str]:
        """In words, where a script that has ended leaves a round that has no result."""
        if isinstance(view, CabinetView):
            yield from _ticket_lines(self.tickets)
            credit = terminal_notation(view.rules.region).full(view.credit)
            yield f"credit {credit}. The prompt says: {prompt(view)[0].upper()}"
            yield from _alarm_lines(self.alarms)
        elif not on_show(view) and (view.task is not Task.BETS or self.alarms):
            yield f"round {view.round} is not over. The prompt says: {prompt(view)[0].upper()}"
            yield from _alarm_lines(self.alarms)

    def _read_lights(self) -> None:
        if self._unlit and (light := self.rig.light(SPIN)) in get_args(Verdict):
            self._unlit.lights[SPIN] = light
            self._send_unlit()
        if self._settlement and self._on_show:
            seen = {bet.spot: self.rig.light(bet.spot) for bet in self._settlement.bets}
            self._lights |= {spot: light for spot, light in seen.items() if light in get_args(Verdict)}

    def _report(self) -> None:
        self._send_unlit()
        if self._settlement:
            credit = self._credit if self.rig.table_file.is_cabinet else None
            facts = self._lights, self.alarms, self._roads, self._meters, credit, self.tickets, self.checked
            self._unlit = RoundReport(self._settlement, *facts, self.rig.table_file.region)
            if credit is None or self.rig.led(SPIN) is None:
                self._send_unlit()
        self._settlement = None

    def _send_unlit(self) -> None:
        report, self._unlit = self._unlit, None
        if report:
            self._on_round(report)
