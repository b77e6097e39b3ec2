"""Commands that only look. They go by the public view, and by the journal as it may be told."""

from collections.abc import Iterator
from typing import Any

from firmware_app.config.toml_text import toml_value
from firmware_app.console import cabinet, health
from firmware_app.console.command import Activity, Command, Desk, choose, whole_number
from firmware_app.console.faults import FAULTS
from firmware_app.displays.text import prompt
from firmware_app.games.bets import Spot
from firmware_app.games.money import briefly, with_cents
from firmware_app.journal import history
from firmware_app.journal.hits import describe_hit, jackpot_hits
from firmware_app.journal.narration import describe, describe_award
from firmware_app.journal.telling import timeline
from firmware_app.release import release_name
from firmware_app.table.events import PRINTER, SHOE, VALIDATOR
from firmware_app.table.outcomes import AlarmCode

MOST_LINES = 200


def _status(desk: Desk) -> None:
    view, standing = desk.controller.view, desk.controller.scribe.table.standing
    hands = "; ".join(
        f"{hand.name} {' '.join(card or '??' for card in hand.cards) or hand.total}" for hand in view.hands
    )
    desk.say(
        [
            f"{standing.rules.table_id}: round {view.round}, {view.halt or view.pause or view.task}",
            f"prompt: {' / '.join(prompt(view)[:3]).upper()}",
            *(cabinet.status_lines(view.cabinet) if view.cabinet else [f"cards: {hands or 'none'}"]),
            f"dealer: {standing.dealer or 'not named'}; shift {'open' if standing.in_shift else 'closed'}",
            f"lost: {' '.join(view.lost) or 'nothing'}; door {'open' if view.door_open else 'shut'}",
        ]
    )
    if view.rules.linked:
        desk.say([f"floor: {'out of reach' if view.floor_lost else 'in contact'}"])
    if view.settlement:
        desk.say(describe(view.settlement))


def _devices(desk: Desk) -> None:
    lost = desk.controller.lost
    desk.say(f"{name:14} {f'LOST: {lost[name]}' if name in lost else 'ok'}" for name in desk.controller.device_names)
    desk.say(["LEDs and plain pins cannot answer, so `ok` means only that they could be opened."])


def _faults(desk: Desk) -> None:
    controller = desk.controller
    found = [(controller.view.halt, controller.scribe.fault)] if controller.view.halt else []
    found += [(AlarmCode.DEVICE_LOST, f"{name}: {why}") for name, why in controller.lost.items()]
    standing = controller.scribe.table.standing.cabinet.faults
    found += [(AlarmCode.DEVICE_FAULT, f"{name}: {why}") for name, why in standing.items() if why != "lost"]
    alarms = [alarm for alarm in controller.recent_alarms if alarm.code != AlarmCode.DEVICE_LOST]
    found += [(alarm.code, f"{alarm.spot or alarm.device or 'round'}: {alarm.detail}") for alarm in alarms]
    for code, detail in dict.fromkeys(found):
        cause, remedy = FAULTS[code]
        desk.say([f"{code}: {detail}", f"  cause: {cause}", f"  remedy: {remedy}"])
    desk.say([] if found else ["No fault stands, and this round has had no alarm."])


class _Sensors(Activity):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._said: dict[Spot, str] = {}

    def tick(self) -> bool:
        felt = self._desk.controller.felt
        for spot in self._desk.controller.table_file.spots:
            covered, tags = felt.sensed(spot)
            seen = ["covered"] * bool(covered) + [f"{len(tags or ())} tags"] * bool(tags)
            if (reading := ", ".join(seen) or "clear") != self._said.get(spot, "clear"):
                self._said[spot] = reading
                self._desk.say([f"{spot}: {reading}"])
        return True


def _sensors(desk: Desk) -> None:
    desk.say(["Every spot that is not clear, and then each change. Any key stops."])
    desk.begin(_Sensors(desk))


def _log(desk: Desk, count: str = "20") -> None:
    state, lines = desk.controller.state, whole_number(count, MOST_LINES)
    desk.work(lambda: timeline(history.latest(state, lines), dated=True))


def _recall(desk: Desk, number: str) -> None:
    state, wanted = desk.controller.state, whole_number(number)
    desk.work(lambda: timeline(history.recall(state, wanted)))


def _meters(desk: Desk) -> None:
    counters = desk.controller.scribe.table.standing.counters
    desk.say(
        [
            f"rounds {counters.rounds}, void {counters.voids}, door openings {counters.door_openings}",
            f"handle {with_cents(counters.handle)}, house's win {with_cents(counters.win)}",
        ]
    )
    if slot := desk.controller.view.cabinet:
        desk.say(cabinet.meter_lines(slot))


def _jackpots(desk: Desk) -> None:
    view, state = desk.controller.view, desk.controller.state
    desk.say([f"{name} meter: {with_cents(level)}" for name, level in view.meters.items()] or ["No meters here."])
    desk.say(f"to sign off: {describe_award(award)} in round {award.round}" for award in view.unsigned)
    for moves in view.pending_hits:
        desk.say(f"pending: seat {hit.seat} hit the {hit.meter} meter in round {moves.round}" for hit in moves.hits)
    desk.work(lambda: map(describe_hit, jackpot_hits(state)[-10:]))


def _rules(desk: Desk) -> None:
    rules = desk.controller.scribe.table.round.rules
    if slot := rules.cabinet:
        desk.say([f"hand pay over {briefly(slot.hand_pay_over)}; tickets are valid for {slot.ticket_days} days"])
    else:
        desk.say([f"{rules.game}: {rules.seats} seats, {rules.decks} decks, burn {rules.burn}"])
    for limit in dict.fromkeys(rules.limits.values()):
        bets = [bet for bet, its in rules.limits.items() if its == limit]
        named = " ".join(bets) if len(bets) < 10 else f"{len(bets)} positions"
        desk.say([f"{briefly(limit.least)} to {briefly(limit.most)}: {named}"])
    desk.say(_settings(rules.settings))


def _settings(sections: dict[str, Any]) -> Iterator[str]:
    for section, keys in sections.items():
        for key, value in keys.items():
            is_rows = isinstance(value, list) and value and isinstance(value[0], dict)
            for row in value if is_rows else [value] * (value is not None):
                shown = {name: cell for name, cell in row.items() if cell is not None} if is_rows else row
                yield f"{section}.{key} = {toml_value(shown)}".replace('"', "")


class Trace(Activity):
    def __init__(self, desk: Desk, device: str) -> None:
        self._desk = desk
        self._tap = desk.controller.taps.listen(device)

    def tick(self) -> bool:
        lines = [f"{at:10.3f} {way} {data.hex(' ')}" for at, way, data in self._tap.take()]
        self._desk.say(lines[:8] + [f"({len(lines) - 8} more)"] * (len(lines) > 8))
        return True

    def stop(self) -> None:
        self._tap.close()


def _trace(desk: Desk, device: str) -> None:
    if choose(device, desk.controller.taps.ports) == SHOE:
        raise ValueError("The shoe's bytes would tell its cards. `test shoe` shows them, between rounds.")
    if device.lower() in (VALIDATOR, PRINTER):
        raise ValueError(f"Its bytes would tell tickets' numbers. `test {device.lower()}` shows them, out of play.")
    desk.say(["< is from the device, and > is to it. Any key stops."])
    desk.begin(Trace(desk, device.lower()))


def _system(desk: Desk) -> None:
    def look() -> Iterator[str]:
        found = health.read_health(desk.controller.state)
        yield f"release {release_name()}"
        yield f"hash {health.software_hash()}"
        yield f"temperature {'unknown' if found.celsius is None else f'{found.celsius:.1f} C'}"
        yield f"under-voltage {({None: 'unknown', True: 'YES', False: 'no'})[found.under_voltage]}"
        yield f"free disk {found.free_bytes >> 20} MB"

    desk.work(look)


COMMANDS = (
    Command("status", None, "The round, the prompt, the open cards and what is lost.", _status),
    Command("devices", None, "Each device, and why it is lost if it is.", _devices),
    Command("sensors", None, "The bet sensors, live.", _sensors),
    Command("faults", None, "Each standing fault and this round's alarms, with cause and remedy.", _faults),
    Command("log [COUNT]", None, "The journal's latest entries.", _log),
    Command("recall ROUND", None, "A finished round, as a timeline.", _recall),
    Command("meters", None, "Rounds, handle, win and door openings since the journal began.", _meters),
    Command("jackpots", None, "The meters, awards to sign off, and the last ten hits.", _jackpots),
    Command("rules", None, "The limits and settings of the round in play.", _rules),
    Command("trace DEVICE", None, "A serial device's raw bytes, live.", _trace),
    Command("system", None, "The release and its hash, temperature, under-voltage and free disk.", _system),
)
