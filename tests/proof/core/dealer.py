"""A table's rounds. The account deals most of them, and says beforehand what each must pay.

In the others any event may come at any moment, and the dealer only does what the table asks for.
"""

from collections import Counter

from firmware_app.games.bets import Spot
from firmware_app.games.cards import DECK
from firmware_app.games.game import roll_move
from firmware_app.records import events
from firmware_app.station.view import Task
from hal_sim.soak.account import GAMES
from tests.core.no_wires import RELEASE
from tests.proof.core.run import check

DISTURBED = 0.1  # of the rounds
STRAY = 0.4  # of a disturbed round's events
MISHAP = 0.01  # of each kind, before each act
CARDS_A_SHOE = 200
MOST_ACTS = 80  # in a disturbed round, before a supervisor voids it


class _VoidedError(Exception):
    """A supervisor has called the round off."""


class _DisturbedError(Exception):
    """From here on any event may come, so the account can deal no more of the round."""


class Dealer:
    """It is the account's `TableActions`. It reads the live round, as a view would cost more than an event."""

    def __init__(self, run, money, secrets, strays, chance):
        self.chance = chance
        self._run, self._money, self._secrets, self._strays = run, money, secrets, strays
        self._file, self._rules = run.table_file, run.table_file.rules
        bets = self._file.game.bets
        self._bets = [bet for bet in self._file.bets if bets[bet].kind != "insurance"]
        self._main_bets = [bet for bet in self._bets if bets[bet].kind == "main"]
        self._needs_tidying = False
        self._cards_out = 0
        self._spins = 0
        self._usual_acts = 3

    def play_round(self):
        run = self._run
        self._number, self._placed = self._round.number, {}
        self._expected = self._money.new_round()
        self._secrets.begin_round()
        if self._needs_tidying:
            self._tidy()
        if not self._is_ready:
            self._secrets.stop()
            self._follow_prompts(strays=0)
        else:
            is_disturbed = self.chance.random() < DISTURBED
            self._acts, self._disturb_at = 0, self.chance.randrange(self._usual_acts) if is_disturbed else None
            try:
                self._deal_by_account()
                self._usual_acts = self._acts
                run.counts["rounds dealt by the account"] += 1
            except _VoidedError:
                self._follow_prompts(strays=0)
            except _DisturbedError:
                self._follow_prompts(strays=STRAY)
        self._answer_as_the_floor(0.7)
        self._secrets.end_round()

    def finish(self):
        self._answer_as_the_floor(1)
        self._money.check_totals()

    @property
    def _round(self):
        return self._run.station.round

    # The account's actions.

    def draw(self, place, *, face_down=False, wish=""):
        self._between_acts()
        card = wish or self.chance.choice(DECK)
        while self._rules.decks == 1 and card in self._placed.values():
            card = self.chance.choice(DECK)
        reads_in_order = self._rules.has_shoe and not self._rules.shoe_deals
        self._placed[place] = card
        self._cards_out += 1
        if face_down and not self._rules.has_shoe:
            self._key("face-down")
        elif reads_in_order and self._happens("misreads"):
            self._send(events.Misread("smudged"))
        elif not face_down and len(self._placed) > 1 and self._happens("cards corrected"):
            self._key("check")
            self._deal_card(self.chance.choice(DECK), place)
            self._send(events.CardCorrected("replace", len(self._round.cards.steps), card))
        else:
            self._deal_card(card, place)
            if face_down:
                self._secrets.mark(place)
        return card

    def turn(self, hand, cards):
        self._between_acts()
        self._void_at_times(3 * MISHAP)  # a hand that is never opened must stay secret for good
        self._secrets.opening(f"seat-{hand}-" if hand.isdigit() else hand)
        self._key(f"open {hand}")

    def decide(self, move):
        self._between_acts()
        if self._happens("decisions taken back"):
            self._key("stand")
            self._key("take-back", supervisor=True)
        spot = Spot(self._round.cards.deal.seat_in_turn, "main")
        self._key(move)
        if move in ("double", "split") and self._money.felt.get(spot):
            self._send(events.Chips(spot, self._money.felt[spot] + self._expected.stakes[spot]))

    def offer(self, odds):
        self._attend()
        offers = {offer.bet: offer.pays for offer in self._round.offers}
        check("money", offers == odds, "the offers of insurance differ", offers, odds, self._placed)
        return True

    def insure(self, seat, bet, cents):
        self._send(events.AmountKeyed(Spot(seat, bet), cents))
        self._expected.insurance.append((seat, bet, cents))
        self._run.counts["insurance bets"] += 1

    def roll(self):
        faces = self.chance.randint(1, 6), self.chance.randint(1, 6)
        self._between_acts()
        if self._rules.has_shaker:
            self._send(events.Shaken())
            self._send(events.DiceRead.of(faces))
        else:
            self._key(roll_move(faces))
        return faces

    def spin(self):
        ball = self.chance.randrange(37)
        self._between_acts()
        if self._rules.has_wheel:
            self._send(events.WheelReport("number", self._spin, ball))
        else:
            self._send(events.Key(f"ball {ball}", to_check=True, user="day"))
        return ball

    # A round that the account deals.

    def _deal_by_account(self):
        expected = self._expected
        self._prepare_shoe()
        self._take_bets()
        result = GAMES[self._rules.game](self, expected)
        if self._rules.shoe_deals:
            pairs = [f"{side}-pair" for side in ("player", "banker") if result[side][0][0] == result[side][1][0]]
            self._send(events.ShoeResult((result["winner"], *pairs)))
        self._attend()
        settlement = self._round.settlement
        check("money", settlement and settlement.result == result, "the result differs", settlement, result)
        rows = self._money.rows(settlement)
        check("money", rows == Counter(expected.rows), "the bets differ", settlement, expected.rows)
        self._between_acts()
        if any(map(settlement.hit_a_meter, settlement.bets)) and self.chance.random() < 0.5:
            raise _DisturbedError  # these rounds are rare, and have the most to go wrong
        self._pay(settlement)

    def _prepare_shoe(self):
        life = self._run.station._shoe.shoe
        if (self._cards_out > CARDS_A_SHOE and self._rules.decks > 1) or life.hands_left is not None or life.burning:
            self._cards_out = 0
            self._key("shuffle")
            self._burn()

    def _burn(self):
        life = self._run.station._shoe.shoe
        while life.burning:
            card, is_shown = self.chance.choice(DECK), life.awaits_first_card
            if not self._rules.has_shoe:
                self._send(events.CardKeyed(card, user="day") if is_shown else events.Key("burnt"))
                continue
            self._send(events.CardBurnt(card) if self._rules.shoe_deals else events.CardDrawn(card, frame=card))
            if not is_shown:
                self._secrets.mark("burnt")

    def _take_bets(self):
        """Most chips stay where they lay in the last round, which saves events."""
        chance, felt, keyed = self.chance, self._money.felt, {}
        while len(felt) > chance.randint(2, 5):
            self._send(events.Chips(chance.choice(list(felt)), 0))
        for _ in range(chance.randint(1, 2) + 2 * bool(self._rules.unsensed)):
            spot, cents = self._a_bet()
            if spot in self._rules.unsensed and spot not in felt:
                keyed[spot] = cents
                self._send(events.AmountKeyed(spot, cents, user="day"))
            elif spot not in keyed:
                self._send(events.Chips(spot, None if chance.random() < 0.02 else cents))
        if "power9" in self._bets and not keyed and chance.random() < 2 * MISHAP:  # so that a meter is likely to be hit
            for seat in self._expected.seats:
                self._send(events.Chips(Spot(seat, "power9"), self._expected.fixed_stakes("power9")[0]))
        self._count_an_act()
        self._spins += 1
        self._spin = f"{self._spins % 900 + 10:03}"
        if self._rules.has_wheel:
            self._send(events.WheelReport("begun", self._spin))
        self._run.send(events.WheelReport("closed", self._spin) if self._rules.has_wheel else events.Key("close"))
        if self._happens("bets found by the closing sweep", when=not keyed):
            self._run.send(events.Chips(*self._a_bet(), closing="in time"))
        self._expected.close(felt | keyed)
        self._answer_sweep()

    def _a_bet(self):
        chance, expected, taken = self.chance, self._expected, [spot.seat for spot in self._money.felt if spot.seat]
        seat = chance.choice(taken if taken and chance.random() < 0.6 else expected.seats)
        bet = chance.choice(chance.choice([self._bets, self._main_bets or self._bets]))
        if fixed := expected.fixed_stakes(bet):
            return Spot(seat, bet), chance.choice([*fixed * 9, 123])
        least, most = expected.limits(bet)
        return Spot(seat, bet), chance.choice(
            [least, chance.randint(1, most + most // 10), chance.randint(1, 20) * 500]
        )

    def _between_acts(self):
        chance = self.chance
        self._count_an_act()
        if chance.random() < 4 * MISHAP:
            self._stray(self._strays.harmless(chance))
        if chance.random() < MISHAP / 2:
            self._run.restart()
        if not self._round.settlement and self._happens("late bets", when=not self._rules.unsensed):
            spot, cents = self._a_bet()
            if spot not in self._money.felt:
                self._send(events.Chips(spot, cents))
        self._attend()
        self._void_at_times(MISHAP / 3)

    def _void_at_times(self, likelihood):
        if self.chance.random() < likelihood:
            self._key("void", supervisor=True)
            raise _VoidedError

    def _count_an_act(self):
        if self._acts == self._disturb_at:
            raise _DisturbedError
        self._acts += 1

    def _attend(self):
        """Does what the table asks for, until only the next card or move is due."""
        for _ in range(MOST_ACTS):
            round_ = self._round
            task = round_.task
            if task is Task.KEY_CARD:
                self._send(events.CardKeyed(self._placed[round_.cards.to_key]))
            elif task is Task.CHECK_CARDS and (self._rules.has_shoe or round_.cards.deal.finished):
                self._key("confirm")
            elif task is Task.SUPERVISOR:
                self._key("accept", supervisor=True)
            else:
                return
        check("play", False, "the table keeps asking for", task)

    def _pay(self, settlement):
        chance, round_ = self.chance, self._round
        if self._rules.has_shoe and not self._rules.shoe_deals and self._happens("overdrawn cards"):
            self._deal_card(chance.choice(DECK), None)
            self._secrets.mark("overdrawn")
            self._attend()
            self._key("discard")
        for spot in sorted(round_.payments.checker.unsettled):
            bet = next(bet for bet in settlement.bets if bet.spot == spot)
            right = max(0, self._money.felt.get(spot, 0) + bet.net)
            self._send(events.Chips(spot, right + 500 * self._happens("wrong payments")))
        self._follow_prompts(strays=0)

    # Any other round.

    def _follow_prompts(self, strays):
        if strays:
            self._run.counts["rounds disturbed"] += 1
            self._needs_tidying = True
        for acts in range(2 * MOST_ACTS):
            if self._round.number != self._number:
                return
            if acts < MOST_ACTS and self.chance.random() < strays:
                self._stray(self._strays.any(self.chance, list(self._money.felt)), is_harmless=False)
            elif acts < MOST_ACTS and self.chance.random() < strays / 20:
                self._run.restart()
            elif acts == MOST_ACTS:
                self._key("void", supervisor=True)
            else:
                self._do_as_prompted()
        check("play", False, "nobody can end the round", self._run.station.view())

    def _do_as_prompted(self):
        chance, station, round_ = self.chance, self._run.station, self._round
        task, deal = round_.task, round_.cards.deal
        if station._staff.pause:
            self._send(events.Service("", user="tech") if station._staff.service else events.TableOpened(True))
        elif station.sweep:
            self._answer_sweep()
        elif task is Task.SUPERVISOR or round_.payments.checker.stops_play:
            self._key("accept", supervisor=True)
        elif task is Task.PAY and round_.unsigned and chance.random() < 0.6:
            self._key("sign-off", supervisor=True)
        elif task is Task.PAY and self._money.floor.unanswered and chance.random() < 0.5:
            self._answer_as_the_floor(1)
        elif task is Task.PAY:
            self._key("next")
        elif task is Task.BETS:
            self._key("close")
        elif task in (Task.CHECK_CARDS, Task.CHECK_STAKES):
            self._key("confirm")
        elif task is Task.SHOE_RESULT:
            self._send(events.Elapsed("shoe-result"))
        elif task is Task.KEY_CARD or deal.unread:
            self._send(events.CardKeyed(chance.choice(DECK)))
        elif deal.moves and not (deal.due and chance.random() < 0.4):
            move = chance.choice(deal.moves)
            self._secrets.before(events.Key(move))
            self._key(move)
        else:
            self._secrets.before(events.CardDrawn(None))
            self._deal_card(chance.choice(DECK), deal.due)
            self._secrets.mark_if_nothing_is_open()

    def _stray(self, event, *, is_harmless=True):
        if isinstance(event, events.HitsPriced) and event.serial in self._money.floor.unanswered:
            return  # the floor is believed, so it must not lie
        self._run.counts["stray events"] += 1
        if not is_harmless:
            self._secrets.before(event, is_stray=True)
        self._run.send(event)
        if not is_harmless:
            self._secrets.mark_if_nothing_is_open()

    def _tidy(self):
        """Undoes what stray events have left standing, so that the account can deal again."""
        station = self._run.station
        self._needs_tidying = False
        if station._staff.service:
            self._send(events.Service("", user="tech"))
        if not station._staff.is_open:
            self._send(events.TableOpened(True, user="pit"))
        for device in list(station._equipment.lost):
            self._send(events.DeviceBack(device))
        for spot in list(self._money.felt):
            if not self._money.felt[spot] or spot.bet not in self._bets:
                self._send(events.Chips(spot, 0))
        for bet, limit in self._rules.limits.items():
            if station._table.limits.get(bet, limit) != limit:
                self._send(events.LimitsChanged((bet,), limit.least, limit.most, user="pit"))
        if not station._chips.sweeps:
            self._send(events.Started(RELEASE, sweeps=True))
        self._expected = self._money.new_round()

    @property
    def _is_ready(self):
        station, round_ = self._run.station, self._round
        left_over = station._shoe.kept or station._shoe.shoe_hand_is_void or round_.stakes.keyed
        return round_.is_betting and not (station.in_play or left_over) and round_.rules.limits == self._rules.limits

    # Sending.

    def _deal_card(self, card, place):
        if self._rules.has_shoe:
            self._send(events.CardDrawn(card, place if self._rules.shoe_deals else None, frame=card))
        else:
            self._send(events.CardKeyed(card, user="day"))

    def _answer_as_the_floor(self, likelihood):
        for serial, (_, prices) in list(self._money.floor.unanswered.items()):
            if self.chance.random() < likelihood:
                self._send(events.HitsPriced(serial, prices))

    def _happens(self, mishap, when=True):
        happens = self.chance.random() < MISHAP and when
        self._run.counts[mishap] += happens
        return happens

    def _key(self, command, supervisor=False):
        self._send(events.Key(command, supervisor=supervisor))

    def _send(self, event):
        self._run.send(event)
        self._answer_sweep()

    def _answer_sweep(self):
        while self._run.station.sweep:
            self._run.send(events.Swept())
