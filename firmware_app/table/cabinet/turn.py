"""What each event does to a cabinet, and what the cabinet then waits for."""

from firmware_app.table import events
from firmware_app.table.cabinet import money_in, money_out, reels
from firmware_app.table.cabinet.books import Books, lock_ups
from firmware_app.table.commands import RefusedError, require
from firmware_app.table.outcomes import AlarmCode
from firmware_app.table.round import Round
from firmware_app.table.standing import Standing

AUTO_PLAY_SECONDS = 0.8
FREE_SPIN_PAUSE_SECONDS = 1.5  # the last stop stays on show
FLOOR_ANSWER_SECONDS = 8.0


def hear(event: events.Event, round_: Round, books: Books) -> None:
    """Raises RefusedError for what is not allowed now."""
    match event:
        case events.Button(name):
            reels.press(name, round_, books)
        case events.ReelsStopped(stops):
            reels.stop(stops, round_, books)
        case events.CashOut():
            books.cabinet.auto_play = False
            if not round_.closed:
                money_out.cash_out(event, books)
        case events.Printed():
            money_out.printed(event, books)
        case events.Escrowed():
            money_in.escrowed(event, books)
        case events.TicketChecked():
            money_in.checked(event, books)
        case events.NoteMoved():
            money_in.moved(event, books)
        case events.Condition(device, fault):
            _condition(device, fault, books)
        case events.DeviceLost(events.VALIDATOR | events.PRINTER as device):
            books.cabinet.faults.setdefault(device, "lost")
        case events.Started():
            books.cabinet.auto_play = False
            money_out.printed(events.Printed("in doubt"), books)
        case events.Elapsed(wait):
            _time_out(wait, round_, books)
        case _ if isinstance(event, events.DealerEvent | events.DoubtResolved | events.TicketCashed):
            _obey(event, books)


def conclude(round_: Round, books: Books) -> None:
    """Pay a game that is over, and stop an auto play that cannot go on."""
    cabinet = books.cabinet
    if round_.settlement:
        reels.pay(sum((bet.stake or 0) + (bet.net or 0) for bet in round_.settlement.bets), books)
    between_games = round_.settlement or not round_.closed
    stake = reels.on_offer(cabinet.choice, reels.slot_of(round_)).stake
    if books.lock_up or (between_games and cabinet.credit < stake):
        cabinet.auto_play = False


def cabinet_wait(round_: Round, standing: Standing) -> tuple[events.Wait, float] | None:
    cabinet, rules = standing.cabinet, round_.rules.cabinet
    if cabinet.note and cabinet.note.stage == "asking":
        return "floor-answer", FLOOR_ANSWER_SECONDS
    if rules and cabinet.reels and round_.closed and not lock_ups(standing):
        return "reels", rules.spin_seconds + FREE_SPIN_PAUSE_SECONDS * bool(cabinet.reels.stops)
    return ("auto-play", AUTO_PLAY_SECONDS) if cabinet.auto_play else None


def _time_out(wait: events.Wait, round_: Round, books: Books) -> None:
    cabinet = books.cabinet
    if wait == "auto-play" and cabinet.auto_play and not round_.closed:
        reels.begin(reels.on_offer(cabinet.choice, reels.slot_of(round_)), round_, books)
    elif wait == "floor-answer" and cabinet.note:
        money_in.checked(events.TicketChecked(cabinet.note.claim, 0, "the floor did not answer"), books)


def _condition(device: str, fault: str, books: Books) -> None:
    if not fault:
        books.cabinet.faults.pop(device, None)
        return
    books.cabinet.faults[device] = fault
    books.alarm(AlarmCode.DEVICE_FAULT, fault, device)
    if device == events.VALIDATOR:
        money_in.jammed(books)


def _obey(event: events.Event, books: Books) -> None:
    match event:
        case events.Key("sign-off", supervisor):
            require(supervisor, "sign-off needs the supervisor's key")
            money_out.sign_off(books)
        case events.DoubtResolved("printed"):
            money_out.found_printed(books)
        case events.DoubtResolved(finding):
            money_in.resolve(stacked=finding == "stacked", books=books)
        case events.TicketCashed(number):
            money_out.cash_ticket(number, books)
        case _:
            raise RefusedError("a cabinet finishes each game by itself")
