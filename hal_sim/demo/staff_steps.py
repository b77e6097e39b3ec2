"""The steps that repeat what staff did away from the simulated devices: at the console, or at a screen."""

import re

from firmware_app.config.table_file import TableFile
from firmware_app.games.money import Cents, briefly
from firmware_app.records import events
from firmware_app.region.notation import notation_of
from firmware_app.station.view import View
from firmware_app.table.view import TableView
from hal_sim.rig import Rig

LONGEST_TEXT = 100  # a console's line holds 200
CONSOLE_KEYS = ("accept", "confirm", "next", "sign-off")
KEYS_WITH_A_REASON = ("void", "hold")


def ticket_name(number: str, rig: Rig) -> str:
    """A replay prints other numbers, so a ticket that was printed here is named by its place."""
    printed = [ticket.number for ticket in reversed(rig.printer.tickets)]
    if number not in printed:
        return number
    back = printed.index(number) + 1
    return "last" if back == 1 else f"last {back}"


def _plain(text: str) -> str:
    """Typed text as one line of a script can hold it."""
    return " ".join(re.sub(r'[^ -~]|["#]', " ", text).split())[:LONGEST_TEXT] or "-"


class StaffSteps:
    def __init__(self, rig: Rig, first_round: int) -> None:
        """`first_round` is the round that a script calls 1."""
        self._rig = rig
        self._table_file: TableFile = rig.table_file
        self._first_round = first_round

    def to_begin_as(self, view: View) -> list[str]:
        """The steps that bring a new table to where this one stands, between two rounds."""
        steps = []
        for name, level in view.meters.items():
            if level != view.game.meters[name].seed and not view.rules.linked:
                steps += self.to_repeat(events.MeterAdjusted(name, level, "as the page had it"))
        for bet, limit in view.rules.limits.items():
            if limit != self._table_file.rules.limits.get(bet):
                steps += self.to_repeat(events.LimitsChanged((bet,), limit.least, limit.most))
        if view.staff.in_shift:
            steps += self.to_repeat(events.Shift(open=True))
        if isinstance(view, TableView):
            for seat, player in view.players.items():
                steps += self.to_repeat(events.Seated(seat, player))
        if not view.staff.is_open:
            steps += self.to_repeat(events.TableOpened(open=False))
        return steps

    def to_repeat(self, event: events.Entry) -> list[str]:
        """No steps, if none would do the same."""
        match event:
            case events.Key():
                return [self._key(event)]
            case events.CardKeyed(None):
                return ["command no-card"]
            case events.CardCorrected(how, step, card):
                return [f"correct-card {how} {step} {card or ''}".strip()]
            case events.AmountKeyed(spot, cents):
                return [f"command stake {spot.seat} {spot.bet} {briefly(cents)}"]
            case events.TicketCashed(number):
                return [f"redeem {ticket_name(number, self._rig)}"]
            case events.LimitsChanged(bets, least, most):
                amounts = f"{self._amount(least)} {self._amount(most)}"
                return [f"console limits {name} {amounts}" for name in self._names_for(bets)]
        return [f"console {line}" for line in self._console_lines(event)]

    def _key(self, key: events.Key) -> str:
        if key.command in KEYS_WITH_A_REASON:
            return f"console {key.command} {_plain(key.reason)}"
        if key.command in CONSOLE_KEYS:
            return f"console {key.command}"
        return f"command {_plain(key.command)}{' to-check' if key.to_check else ''}"

    def _console_lines(self, event: events.Entry) -> list[str]:
        match event:
            case events.CardKeyed(card, number):
                return [f"card {card} {number or ''}".strip()]
            case events.MeterAdjusted(meter, cents, reason):
                return [f"adjust {meter} {self._amount(cents)} {_plain(reason)}"]
            case events.Corrected(number, spot, _, now, reason) if number >= self._first_round:
                in_script = number - self._first_round + 1
                return [f"correct {in_script} {spot.seat} {spot.bet} {self._amount(now)} {_plain(reason)}"]
            case events.TableOpened(is_open):
                return [f"table {'open' if is_open else 'close'}"]
            case events.Shift(is_open):
                return [f"shift {'open' if is_open else 'close'}"]
            case events.HandOver(closes_shift=True):
                return ["shift close"]
            case events.HandOver(dealer=name) | events.DealerChanged(name):
                return [f"dealer {_plain(name)}"]
            case events.Booked("buy-in", cents, _, seat):
                return [f"buy-in {seat} {self._amount(cents)}"]
            case events.Booked(kind, cents, slip):
                return [f"{kind} {self._amount(cents)} {slip.replace('#', 'N')}".strip()]
            case events.Reversed(number, reason):
                return [f"reverse {number} {_plain(reason)}"]
            case events.Seated(seat, player):
                return [f"player {seat} {_plain(player)}"]
            case events.DoubtResolved(finding):
                return [f"found {finding}"]
        return []

    def _names_for(self, bets: tuple[str, ...]) -> tuple[str, ...]:
        """One name for them all where there is one, since roulette has 157 bets."""
        limited = {name: self._table_file.game.bets[name] for name in self._table_file.limits}
        for group in (limited[bets[0]].kind, limited[bets[0]].limit_group):
            if bets == tuple(name for name, bet in limited.items() if group in (bet.kind, bet.limit_group)):
                return (group,)
        return bets

    def _amount(self, cents: Cents) -> str:
        """The console reads amounts by the table's locale."""
        return notation_of(self._table_file.region, "ascii").unsigned.full(cents).replace(" ", "")
