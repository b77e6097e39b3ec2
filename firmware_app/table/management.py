"""What people at the console do to a table's standing. Each act is an event that names its user."""

from firmware_app.table import events
from firmware_app.table.commands import require
from firmware_app.table.round import Round
from firmware_app.table.rules import Limit
from firmware_app.table.standing import Standing

IN_PLAY = "a round is in play. Wait until it is paid, and the next is opened"


def manage(event: events.ConsoleEvent, round_: Round, standing: Standing) -> None:
    """Raises RefusedError, having changed nothing."""
    moving_money = standing.cabinet.printing or standing.cabinet.note
    between_rounds = not (round_.closed or standing.queued or (moving_money and not standing.cabinet.faults))
    match event:
        case events.Login(ok=True):
            standing.failed_logins.pop(event.user, None)
        case events.Login():
            standing.failed_logins[event.user] = standing.failed_logins.get(event.user, 0) + 1
        case events.UsersListed(roles):
            standing.users = roles
        case events.Service(test):
            require(between_rounds or not test, IN_PLAY)
            require(not (test and standing.service), f"the {standing.service} test is running on another console")
            standing.service = test
        case events.ChipsEnrolled():
            require(between_rounds, IN_PLAY)
        case events.TableOpened(is_open):
            require(is_open != standing.is_open, f"the table is {'open' if is_open else 'closed'} already")
            require(between_rounds, IN_PLAY)
            standing.is_open = is_open
        case events.Shift(is_open):
            require(is_open != standing.in_shift, "a shift is open already" if is_open else "no shift is open")
            require(between_rounds, IN_PLAY)
            standing.in_shift = is_open
        case events.DealerChanged(name):
            standing.dealer = name
        case events.MeterAdjusted(meter, level):
            require(meter in round_.meters, f"this table has no {meter} meter")
            require(not round_.rules.linked, "its meters are the floor's. Use `croupier floor adjust`")
            require(between_rounds, IN_PLAY)
            require(level >= round_.game.meters[meter].seed, "a meter cannot stand below its seed")
            standing.meters[meter] = level
        case events.LimitsChanged(bets, least, most):
            require(least <= most, "the minimum is over the maximum")
            standing.limits |= dict.fromkeys(bets, Limit(least, most))
        case events.Corrected(number, _, was, now):
            require(number < round_.number, IN_PLAY)
            standing.counters.win -= now - was
            standing.counters.corrections += 1
