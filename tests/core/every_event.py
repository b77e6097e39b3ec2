"""A few values of every type of event, for the sweep."""

from typing import get_args

from firmware_app.games.bets import Spot
from firmware_app.games.slot import BUTTONS
from firmware_app.records import events
from tests.core.no_wires import DEALERS_KEYS, DECISIONS, RELEASE, SUPERVISORS_KEYS, table_file

TICKET, OTHER_TICKET = "1" * 18, "2" * 18
MOVES = (*DECISIONS, "open player", "open banker", "open dealer", "open 1", "dice 3 4", "ball 17")
KEYS = ("close", "next", "void", "hold", *DEALERS_KEYS, *SUPERVISORS_KEYS, *MOVES, "stake", "no such key")


def choices(event_type, field):
    return get_args(event_type.__annotations__[field])


def commands(file):
    main = Spot(1, file.bets[0])
    insurance = [Spot(1, bet) for bet in file.bets if file.game.bets[bet].kind == "insurance"]
    meter = next(iter(file.game.meters), "star")
    for key in KEYS:
        yield from (events.Key(key), events.Key(key, supervisor=True))
    yield from (events.Key(key, supervisor=True, user="pit") for key in ("void", "accept", "next"))
    yield from (events.CardKeyed("9H"), events.CardKeyed("9H", 1), events.CardKeyed("9H", 99), events.CardKeyed(None))
    yield from (events.CardCorrected(how, step, "9H") for how in ("insert", "replace") for step in (0, 2, 99))
    yield from (events.CardCorrected("remove", 1), events.CardCorrected("replace", 1))
    yield events.CardCorrected("insert", 4, move="stand")
    for spot in (main, Spot(2, main.bet), *insurance):
        yield from (events.AmountKeyed(spot, 500), events.AmountKeyed(spot, 0))
    yield events.AmountKeyed(Spot(9, "no such bet"), 500)
    yield from (events.Service(test, user="tech") for test in ("lamps", ""))
    yield from (events.JournalDamaged("record 3 is damaged"), events.Archived(1, 9, "before-round-2.db"))
    yield from (events.JournalDamaged("it has lost its end", 9, 1), events.Salvaged(("Lost.",), ((3, 4),), 9, 1))
    yield events.Serviced("restart", user="tech")
    yield from (events.Capture(True, user="pit"), events.Key("ball 5", to_check=True))
    yield events.ChipsEnrolled(("E004",), 500, "", user="tech")
    for is_open in (True, False):
        yield from (events.TableOpened(is_open, user="pit"), events.Shift(is_open, user="pit"))
    yield events.DealerChanged("Ann", user="pit")
    yield from (events.HandOver(closes_shift=True, user="pit"), events.HandOver(dealer="Ann", user="pit"))
    yield from (events.Booked(kind, 500, "A1" * (kind == "fill"), user="pit") for kind in get_args(events.BookKind))
    yield from (events.Reversed(number, "a test", user="pit") for number in (1, 99))
    yield from (events.Seated(1, "A1", user="pit"), events.Seated(1, ""), events.Seated(99, "A1"))
    yield from (events.MeterAdjusted(meter, cents, "a test", user="pit") for cents in (1, 20_000_000))
    yield from (events.LimitsChanged((main.bet,), least, 900, user="pit") for least in (100, 1000))
    yield from (events.Corrected(number, main, 0, 500, "a test", user="pit") for number in (1, 99))
    yield from (events.DoubtResolved(finding, user="pit") for finding in get_args(events.Finding))
    yield from (events.TicketCashed(number, user="pit") for number in (TICKET, OTHER_TICKET))


def of_any_station(file):
    other_game = table_file("slot", "set slot.line_bets [3]") if file.is_cabinet else table_file("dragon-tiger")
    yield from (events.Started(RELEASE), events.Started("later", other_game.rules))
    yield from map(events.Elapsed, get_args(events.Wait))
    yield from (events.Login(True, user="pit"), events.Login(False, user="pit"), events.Logout(user="pit"))
    yield events.UsersListed({"pit": "supervisor"})
    for device in (events.VALIDATOR, events.PRINTER) if file.is_cabinet else (events.SHOE, "chips"):
        yield from (events.DeviceLost(device, "it is silent"), events.DeviceBack(device))
    yield from (events.DeviceFault(events.SHOE, "its lid is open"), events.Blind("input was dropped"))
    yield from (events.DeviceFault("backup", "it is late", lasts=True), events.FaultCured("backup", "it is late"))
    yield from (events.Door(True), events.Door(False))
    yield from (events.HitsPriced(1, (70_000,)), events.HitsPriced(9, ()))
    yield events.SharedMeters(dict.fromkeys(file.game.meters, 20_000_000))


def of_the_felt(file):
    main = Spot(1, file.bets[0])
    yield from (events.Chips(main, cents) for cents in (0, None, 2000))
    yield from (events.Chips(main, cents, cents == 0, when) for cents in (0, 3000) for when in ("in time", "late"))
    yield from (events.Swept(), events.Chips(main, 700, replaced=True), events.Elapsed("settle", main))
    yield events.Chips(Spot(9, "no such bet"), 500)
    yield from (events.ChipSuspect(main, "E004"), events.ChipSuspect(main, "E004", Spot(2, main.bet)))


def of_a_shoe(file):
    yield from (events.CardDrawn("9H"), events.CardDrawn("9H", "player-1"), events.CardDrawn(None, "banker-3"))
    yield from (events.CardRevealed("9H", "player-1"), events.Misread("smudged"), events.FrameLost())
    yield from (events.ShoeResult(call) for call in ((), ("banker", "banker-pair"), ("tie",)))
    yield from (events.Overdraw(fate, "9H") for fate in choices(events.Overdraw, "fate"))
    yield from (events.CardBurnt("2H", starts_shoe=True), events.CardBurnt(None))
    yield from (events.ShoeRestarted(), events.CutCard())


def of_a_wheel(file):
    for spin in ("001", "002"):
        for what in choices(events.WheelReport, "what"):
            yield events.WheelReport(what, spin, 5 if what == "number" else None, "the wheel says so")
    yield events.WheelReport("number", "001", 17, stale=True)


def of_dice(file):
    yield from (events.Shaken(), events.DiceUnread("a die is cocked"))
    yield from (events.DiceRead.of(faces) for faces in ((3,), (3, 4), (3, 4, 5)))


def of_a_cabinet(file):
    yield from map(events.Button, BUTTONS)
    yield from (events.ReelsStopped((stop,) * 5) for stop in (0, 7))
    yield from (events.CashOut(number, 0) for number in (TICKET, OTHER_TICKET))
    yield from (events.Escrowed(cents, "", 0) for cents in (0, 2000, 10**9))
    yield from (events.Escrowed(0, TICKET, 0), events.Escrowed(0, TICKET, 10**10), events.Escrowed(0, OTHER_TICKET, 0))
    yield from map(events.NoteMoved, choices(events.NoteMoved, "what"))
    for device in (events.VALIDATOR, events.PRINTER):
        yield from (events.Condition(device, "jam"), events.Condition(device, ""))
    yield from map(events.Printed, choices(events.Printed, "how"))
    yield from (events.TicketChecked(1, 500), events.TicketChecked(1, 0, "unknown"), events.TicketChecked(9, 500))


def every_event(file):
    """Of a device that this game does not use, one event of each type is enough."""
    found = [*commands(file), *of_any_station(file), *of_the_felt(file)]
    for equipment, make in {"shoe": of_a_shoe, "wheel": of_a_wheel, "dice": of_dice, "cabinet": of_a_cabinet}.items():
        if equipment in file.game.equipment:
            found += make(file)
        else:
            found += {type(event): event for event in make(file)}.values()
    return found
