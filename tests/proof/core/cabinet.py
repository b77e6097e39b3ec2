"""A cabinet's player and attendant, and its money, kept apart from the core's own books."""

from collections import Counter
from random import Random

from firmware_app.records import events
from firmware_app.records.outcomes import HandPay, Metered, RoundEnded, Settlement, TicketMoved
from hal_sim.soak.account import slot
from hal_sim.soak.account.expected_round import in_cents
from tests.proof.core.run import check, was_refused
from tests.proof.core.secrecy import public

STRAY = 0.15  # of the events
MOST_ACTS = 500


class _Stops(Random):
    """In place of the account's `chance`, so that its reels stop where the cabinet's did."""

    def __init__(self, stops):
        super().__init__(0)
        self.left = [stop for spin in stops for stop in spin]

    def random(self):
        return 1

    def randrange(self, _):
        check("money", self.left, "the game lacks a free spin")
        return self.left.pop(0)


class CabinetMoney:
    def __init__(self, run, keys):
        self._run = run
        self._keys = keys
        self._meters = Counter()
        self._bills = Counter()  # that went into escrow, and have not been credited
        self._stake = 0  # of the game in play
        self._stops = []
        self._due = []  # what the next line of coin out must be
        self._hand_pays = Counter()
        self.tickets = {}  # issued and unpaid
        self._floor_gave = {}  # by claim

    def see(self, event, outcomes):
        match event:
            case events.ReelsStopped(stops) if self._stake:
                self._stops.append(stops)
            case events.Escrowed(cents, ""):
                self._bills[cents] += 1
            case events.TicketChecked(claim, cents):
                self._floor_gave.setdefault(claim, set()).add(cents)
        for outcome in outcomes:
            match outcome:
                case Settlement():
                    self._settled(outcome)
                case Metered():
                    self._metered(outcome, outcomes)
                case TicketMoved():
                    self._ticket_moved(outcome)
                case HandPay(cents):
                    self._hand_pays[cents] += 1
                case RoundEnded():
                    self._run.counts["rounds"] += 1
        self._balance()
        if number := getattr(event, "ticket", ""):
            check("secrecy", number not in repr(public(event, outcomes)), "a record has a ticket's number", event)

    def _balance(self):
        cabinet, meters = self._run.station._cabinet, self._meters
        check("money", not self._due, "a win was not metered", self._due)
        check("money", Counter(cabinet.meters) == meters, "the meters differ", cabinet.meters, meters)
        came_in = meters["bills-in"] + meters["tickets-in"] + meters["coin-out"]
        went_out = meters["coin-in"] + meters["tickets-out"] + meters["hand-pays"]
        held = cabinet.credit + cabinet.on_its_way_out
        check("money", came_in - went_out == held and cabinet.credit >= 0, "the books do not balance", cabinet)

    def _settled(self, settlement):
        result, stake, stops = settlement.result, self._stake, _Stops(self._stops)
        self._stake, self._stops, won = 0, [], stake
        if result:
            _, pay = slot.play(self._keys["machines"][result["machine"]], result["lines"], stops)
            line_bet = stake // result["lines"]
            won = pay * line_bet
            check("money", line_bet in map(in_cents, self._keys["slot"]["line_bets"]), "no such bet", settlement)
            check("money", not stops.left, "the game has a spin too many", settlement)
        wanted = [(stake, won - stake)] if stake else []
        check("money", [(bet.stake, bet.net) for bet in settlement.bets] == wanted, "it differs", settlement, wanted)
        self._due += [won] if stake else []
        self._run.counts.update({"settlements recounted": 1, "bets": len(wanted), "void": result is None})

    def _metered(self, line, outcomes):
        self._meters[line.meter] += line.cents
        moved = [(each.fate, each.cents) for each in outcomes if isinstance(each, TicketMoved)]
        if line.meter == "coin-in":
            is_right, self._stake = not self._stake, line.cents
        elif line.meter == "coin-out":
            is_right, self._due = self._due == [line.cents], []
        elif line.meter == "bills-in":
            self._bills[line.cents] -= 1
            is_right = self._bills[line.cents] >= 0
        elif line.meter == "hand-pays":
            self._hand_pays[line.cents] -= 1
            is_right = self._hand_pays[line.cents] >= 0
        else:
            is_right = ("redeemed" if line.meter == "tickets-in" else "issued", line.cents) in moved
        check("money", is_right, "nothing accounts for this", line)

    def _ticket_moved(self, moved):
        if moved.fate == "issued":
            self.tickets[moved.number] = moved.cents
            self._run.counts["tickets issued"] += 1
        elif moved.fate == "redeemed":
            issued = self.tickets.pop(moved.number, None)
            worth = self._floor_gave.pop(moved.claim, ()) if moved.claim else [issued]
            check("money", moved.cents in worth, "a ticket is paid twice, or not at its worth", moved)


class Player:
    """It plays, and does as an attendant would about whatever the stray events have left."""

    def __init__(self, run, money, strays, chance):
        self._run, self._money, self._strays, self._chance = run, money, strays, chance

    def play_round(self):
        run, chance = self._run, self._chance
        number = run.core.state.round
        for _ in range(MOST_ACTS):
            if run.core.state.round != number:
                return
            if chance.random() < STRAY:
                self._stray(self._strays.any(chance))
            elif chance.random() < 0.003:
                run.restart()
            else:
                event = self._remedy() or self._next_act()
                check("play", not was_refused(run.send(event)), "a sensible act is refused", run.turns[-1])
        check("play", False, "nobody can play", run.station.view())

    def finish(self):
        pass

    def _stray(self, event):
        play = self._run.station._spins.play
        if play and isinstance(event, events.ReelsStopped):  # the controller draws them for the machine in play
            event = events.ReelsStopped(event.stops[: len(play.machine.strips)])
        self._run.counts["stray events"] += 1
        self._run.send(event)

    def _remedy(self):
        station, chance = self._run.station, self._chance
        cabinet, staff, equipment = station._cabinet, station._staff, station._equipment
        if not station._lock_ups.all:
            return None
        if equipment.journal_is_short:
            return events.Salvaged((), (), 0, 1)
        if equipment.door_open:
            return events.Door(False)
        if equipment.lost:
            return events.DeviceBack(next(iter(equipment.lost)))
        if cabinet.faults:
            return events.Condition(next(iter(cabinet.faults)), "")
        if cabinet.note_in_doubt:
            return events.DoubtResolved(chance.choice(["stacked", "returned"]), user="pit")
        if cabinet.owed:
            is_found = station._books.ticket_in_doubt and chance.random() < 0.5
            return events.DoubtResolved("printed") if is_found else events.Key("sign-off", supervisor=True)
        if staff.service:
            return events.Service("", user="tech")
        return None if station.in_play else events.TableOpened(True, user="pit")

    def _next_act(self):
        station, chance, tickets = self._run.station, self._chance, self._money.tickets
        cabinet, note = station._cabinet, station._cabinet.note
        if play := station._spins.play:
            return events.ReelsStopped(tuple(chance.randrange(len(strip)) for strip in play.machine.strips))
        if cabinet.printing:
            return events.Printed(chance.choices(["printed", "not printed", "in doubt"], [8, 1, 1])[0])
        if note and note.stage == "asking":
            return events.TicketChecked(note.claim, tickets.get(note.ticket, 0))
        if note:
            return events.NoteMoved("vend-valid" if note.stage == "stack" else "clear")
        if cabinet.credit < station._spins.choice.stake:
            if tickets and chance.random() < 0.6:
                return events.Escrowed(0, chance.choice(list(tickets)), 0)
            return events.Escrowed(chance.choice([100, 500, 2000]), "", 0)
        if chance.random() < 0.08:
            return events.CashOut(f"{chance.randrange(10**18):018}", 0)
        return events.Button(chance.choices(["spin", "auto-play", "lines", "line-bet", "game"], [20, 1, 2, 1, 1])[0])
