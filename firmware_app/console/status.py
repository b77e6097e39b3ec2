"""Commands that change nothing. They go by the public view, and by redacted records."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from firmware_app.cabinet.view import CabinetView
from firmware_app.config.toml_text import toml_value
from firmware_app.console import cabinet, health
from firmware_app.console.command import Activity, Command, Shell, choose, say_report, whole_number
from firmware_app.displays import payments
from firmware_app.displays.calls import Call, calls
from firmware_app.displays.faults import FAULTS
from firmware_app.displays.text import prompt
from firmware_app.games.bets import Spot, seats_in_words
from firmware_app.journal import history
from firmware_app.journal.progress import Tell
from firmware_app.records.events import PRINTER, SHOE, VALIDATOR
from firmware_app.records.outcomes import AlarmCode
from firmware_app.region.notation import Notation
from firmware_app.release import release_name
from firmware_app.reports.describe import describe, describe_award, timeline
from firmware_app.reports.hits import describe_hit, jackpot_hits
from firmware_app.station.staff import Staff
from firmware_app.table.view import TableView

MOST_LINES = 200


def _status(shell: Shell) -> None:
    view = shell.api.view
    shell.say(
        [
            f"{shell.table_file.rules.table_id}: round {view.round}, {view.halt or view.pause or view.task}",
            f"prompt: {' / '.join(prompt(view)[:3]).upper()}",
            *(cabinet.status_lines(view, shell.money) if isinstance(view, CabinetView) else []),
            *([f"cards: {_hands(view) or 'none'}"] if isinstance(view, TableView) else []),
            f"dealer: {view.staff.dealer or 'not named'}; shift {'open' if view.staff.in_shift else 'closed'}",
            f"lost: {' '.join(view.lost) or 'nothing'}; door {'open' if view.door_open else 'shut'}",
        ]
    )
    if recorder := shell.diagnostics.capturing.latest:
        shell.say([f"capture: ended, as {recorder.ended}" if recorder.ended else "capture: running"])
    if view.rules.linked:
        shell.say([f"floor: {'out of reach' if view.floor_lost else 'in contact'}", *_floor_refusal(shell)])
    if view.staff.shift_is_closing or view.staff.next_dealer:
        shell.say([f"after this round: {_hand_over(view.staff)}"])
    if isinstance(view, TableView):
        shell.say(f"rated: seat {seat} {player}" for seat, player in sorted(view.players.items()))
        shell.say(describe(view.settlement, shell.money) if view.settlement else ())
        shell.say(_payments(view, shell.money))


def _floor_refusal(shell: Shell) -> list[str]:
    refusal = shell.diagnostics.floor.refusal
    return [f"The floor link has stopped: {refusal}"] if refusal else []


def _hand_over(staff: Staff) -> str:
    return ", ".join(filter(None, [staff.next_dealer, "the shift closes" if staff.shift_is_closing else ""]))


def _payments(view: TableView, money: Notation) -> Iterator[str]:
    for listed in (view.last_payments, view.payments):
        if listed and listed.lines:
            yield f"payments of round {listed.round}:"
            yield from (f"  {line}" for line in payments.in_words(listed, view, money))


def _hands(view: TableView) -> str:
    return "; ".join(
        f"{hand.name} {' '.join(card or '??' for card in hand.cards) or hand.total}" for hand in view.hands
    )


def _devices(shell: Shell) -> None:
    lost = shell.diagnostics.lost
    for name in shell.diagnostics.device_names():
        condition = f"LOST: {lost[name]}" if name in lost else "ok"
        shell.say([f"{name:14} {condition}"])
    shell.say(["LEDs and plain pins cannot answer, so `ok` means only that they could be opened."])


def _faults(shell: Shell) -> None:
    view = shell.api.view
    found = [call for call in calls(view) if call.code != "floor lost"]
    if view.halt:  # a device's loss cannot reach the view while the disk has stopped
        unseen = {name: why for name, why in shell.diagnostics.lost.items() if name not in view.lost}
        found += [
            Call(AlarmCode.DEVICE_LOST, f"{name}: {why}", FAULTS[AlarmCode.DEVICE_LOST][1])
            for name, why in unseen.items()
        ]
    for call in found:
        shell.say([f"{call.code}: {view.halt_cause if call.code == view.halt else call.detail}"])
        if call.code in FAULTS:
            shell.say([f"  cause: {FAULTS[call.code][0]}"])
        shell.say([f"  remedy: {call.remedy}"])
    if refusal := _floor_refusal(shell):
        shell.say(refusal)
    elif not found:
        shell.say(["No fault stands."])


class _Sensors(Activity):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._said: dict[Spot, str] = {}

    def tick(self) -> bool:
        sensors = self._shell.diagnostics.sensors
        for spot in self._shell.table_file.spots:
            covered, tags = sensors.sensed(spot)
            seen = filter(None, ["covered" if covered else "", f"{len(tags)} tags" if tags else ""])
            if (reading := ", ".join(seen) or "clear") != self._said.get(spot, "clear"):
                self._said[spot] = reading
                self._shell.say([f"{spot}: {reading}"])
        return True


def _sensors(shell: Shell) -> None:
    shell.say(["Every spot that is not clear, and then each change. Any key stops."])
    shell.begin(_Sensors(shell))


def _log(shell: Shell, count: str = "20") -> None:
    state, lines = shell.state, whole_number(count, MOST_LINES)
    say_report(shell, lambda warn: timeline(history.latest(state, lines, warn), shell.money, dated=True))


def _recall(shell: Shell, number: str = "") -> None:
    state, view = shell.state, shell.api.view
    wanted = whole_number(number) if number else view.round
    if wanted != view.round or not isinstance(view, TableView):
        say_report(shell, lambda warn: timeline(history.recall(state, wanted, warn), shell.money))
        return
    now = [f"round {wanted} is not over. Its cards: {_hands(view) or 'none'}", *_payments(view, shell.money)]
    shell.work(lambda: [*timeline(history.recall_so_far(state, wanted), shell.money), *now])


def _meters(shell: Shell) -> None:
    counters = shell.api.view.counters
    shell.say(
        [
            f"rounds {counters.rounds}, void {counters.voids}, door openings {counters.door_openings}",
            f"handle {shell.money.full(counters.handle)}, house's win {shell.money.full(counters.win)}",
        ]
    )
    if isinstance(view := shell.api.view, CabinetView):
        shell.say(cabinet.meter_lines(view, shell.money))


def _jackpots(shell: Shell) -> None:
    view, state, money = shell.api.view, shell.state, shell.money
    shell.say([f"{name} meter: {money.full(level)}" for name, level in view.meters.items()] or ["No meters here."])
    shell.say(f"to sign off: {describe_award(award, money)} in round {award.round}" for award in view.unsigned)
    for moves in view.pending_hits:
        shell.say(f"pending: seat {hit.seat} hit the {hit.meter} meter in round {moves.round}" for hit in moves.hits)

    def last_hits(warn: Tell) -> Iterator[str]:
        return (describe_hit(hit, money) for hit in jackpot_hits(history.of_awards(state, warn, 10))[-10:])

    say_report(shell, last_hits)


def _rules(shell: Shell) -> None:
    rules = shell.api.view.rules
    if slot := rules.cabinet:
        shell.say(
            [f"hand pay over {shell.money.brief(slot.hand_pay_over)}; tickets are valid for {slot.ticket_days} days"]
        )
    else:
        counts_from_one = rules.all_seats == tuple(range(1, rules.seats + 1))
        numbered = "" if counts_from_one else f" ({seats_in_words(rules.all_seats)})"
        shell.say([f"{rules.game}: {rules.seats} seats{numbered}, {rules.decks} decks, burn {rules.burn}"])
    for limit in dict.fromkeys(rules.limits.values()):
        bets = [bet for bet, its in rules.limits.items() if its == limit]
        named = " ".join(bets) if len(bets) < 10 else f"{len(bets)} positions"
        shell.say([f"{shell.money.brief(limit.least)} to {shell.money.brief(limit.most)}: {named}"])
    if rules.differential:
        shell.say([f"differential {shell.money.brief(rules.differential)}"])
    shell.say(_settings(rules.settings))


def _settings(sections: dict[str, Any]) -> Iterator[str]:
    for section, keys in sections.items():
        if section == "side_bets":
            yield from _settings({f"{section}.{name}": bet for name, bet in keys.items()})
            continue
        for key, value in keys.items():
            rows = [value]
            if isinstance(value, list) and value and isinstance(value[0], dict):
                rows = [{name: cell for name, cell in row.items() if cell is not None} for row in value]
            yield from (f"{section}.{key} = {toml_value(row)}".replace('"', "") for row in rows if row is not None)


def _in_hex(data: bytes) -> str:
    """A ticket's raster would fill the screen several times."""
    return data.hex(" ") if len(data) <= 255 else f"{data[:48].hex(' ')} ... ({len(data)} bytes)"


class Trace(Activity):
    """Prints a serial device's bytes as they pass."""

    def __init__(self, shell: Shell, device: str) -> None:
        self._shell = shell
        self._trace = shell.diagnostics.wires.listen(device)

    def tick(self) -> bool:
        lines = [f"{at:10.3f} {way} {_in_hex(data)}" for at, way, data in self._trace.take()]
        self._shell.say(lines if len(lines) <= 8 else [*lines[:8], f"({len(lines) - 8} more)"])
        return True

    def stop(self) -> None:
        self._trace.close()


def _trace(shell: Shell, device: str) -> None:
    if choose(device, shell.diagnostics.wires.ports) == SHOE:
        raise ValueError("The shoe's bytes would tell its cards. `test shoe` shows them, between rounds.")
    if device.lower() in (VALIDATOR, PRINTER):
        raise ValueError(f"Its bytes would tell tickets' numbers. `test {device.lower()}` shows them, out of play.")
    shell.say(["< is from the device, and > is to it. Any key stops."])
    shell.begin(Trace(shell, device.lower()))


def system_lines(state: Path) -> Iterator[str]:
    found = health.read_health(state)
    yield f"release {release_name()}"
    yield f"hash {health.software_hash()}"
    yield "temperature unknown" if found.celsius is None else f"temperature {found.celsius:.1f} C"
    under_voltage = {None: "unknown", True: "YES", False: "no"}[found.under_voltage]
    yield f"under-voltage {under_voltage}"
    yield f"free disk {found.free_bytes >> 20} MB"


def _system(shell: Shell) -> None:
    shell.work(lambda: system_lines(shell.state))


COMMANDS = (
    Command("status", None, "The round, the prompt, the open cards, the payments and what is lost.", _status),
    Command("devices", None, "Each device, and why it is lost if it is.", _devices),
    Command("sensors", None, "The bet sensors, live.", _sensors),
    Command("faults", None, "Each fault and alarm that still stands, with cause and remedy.", _faults),
    Command("log [COUNT]", None, "The journal's latest entries.", _log, in_rescue=True),
    Command(
        "recall [ROUND]", None, "A round as a timeline, without its secrets. By default, the one in play.", _recall
    ),
    Command("meters", None, "Rounds, handle, win and door openings since the journal began.", _meters),
    Command("jackpots", None, "The meters, awards to sign off, and the last ten hits.", _jackpots),
    Command("rules", None, "The limits and settings of the round in play.", _rules),
    Command("trace DEVICE", None, "A serial device's raw bytes, live.", _trace),
    Command(
        "system", None, "The release and its hash, temperature, under-voltage and free disk.", _system, in_rescue=True
    ),
)
