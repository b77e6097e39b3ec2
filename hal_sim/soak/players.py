"""The players' chips: what lies on the felt, and what the table can know of it."""

from firmware_app.games.bets import Spot
from firmware_app.games.money import briefly
from firmware_app.station.view import Task
from hal_sim.soak.account.expected_round import ExpectedRound, Place
from hal_sim.soak.faults import Faults
from hal_sim.soak.transcript import RATE, Transcript

RUSH_SHARE = 0.25  # of rounds
TOP_UP = 2500


class Players:
    """Places one round's bets at random, and works out which stakes the table should count."""

    def __init__(self, script: Transcript, faults: Faults, expected: ExpectedRound) -> None:
        self._script = script
        self._faults = faults
        self._expected = expected
        self._chance = script.chance
        self._table = table = script.table_file
        self._any_seat = table.seats[0]  # to name a position of a shared layout
        self._site = script.sim.rig.site
        self._bets = [bet for bet in table.bets if table.game.bets[bet].kind != "insurance"]
        self._lying: dict[Spot, int] = {}
        self._stuck: Spot | None = None
        self._dead: Spot | None = None
        self._read_throughout: set[Spot] = set()
        self.has_lifted = False  # after the close, so that a box may lack the chips for a double or a split

    def bet(self) -> None:
        script, chance = self._script, self._chance
        seats = self._table.seats
        for seat in chance.sample(seats, min(len(seats), chance.choice([1, 1, 1, 1, 2, 2, 2, 3, 9]))):
            for bet in self._choose():
                if self._may_bet(spot := Spot(seat, bet)):
                    self._put(spot, self._amount(bet))
        if self._lying and script.happens("bet moved before the close", 8 * RATE):
            spot = chance.choice([*self._lying])
            script.do(f"lift {spot.seat} {spot.bet}")
            del self._lying[spot]
            if chance.random() < 0.7:
                self._put(spot, self._amount(spot.bet))
        self._faults.inject(can_confirm=script.has("keypad"), rate=2 * RATE)
        self._stick_a_sensor()
        self._faults.mend()
        for device in [*self._table.readers, *filter(script.has, ["presence"])]:
            self._faults.pull(device, RATE, when=self._stuck is None)
        self._kill_a_reader()
        known = self._as_the_table_knows_them()
        if script.has("keypad") and not (self._faults.unplugged or self._stuck or self._dead):
            self._rush(known)
        self._read_throughout = {self._site(spot) for spot in self._lying if self._is_read(spot)}
        self._expected.close(known)
        if self._expected.was_cut:
            script.mishaps["over the differential"] += 1  # it raises an alarm

    def touch_chips(self) -> None:
        """Perhaps add or lift chips after the close. No stake may change."""
        script, chance = self._script, self._chance
        all_are_keyed = all(map(script.sim.dealer.keys_stake_at, self._lying))
        if script.happens("late bet", RATE):
            spot = chance.choice(self._table.spots)
            is_too_late = spot not in map(self._site, self._lying) and not script.table_view.takes_missed_stakes
            step = "key-amount" if is_too_late and script.sim.dealer.keys_stake_at(spot) else "bet"
            if self._may_touch(spot):
                script.do(f"{step} {spot.seat or self._any_seat} {spot.bet} {chance.choice([1, 25])}")
        elif self._lying and script.happens("bet lifted after the close", RATE, when=not all_are_keyed):
            spot = chance.choice([*self._lying])
            if self._may_touch(spot):
                script.do(f"lift {spot.seat} {spot.bet}")
                self.has_lifted = True
        elif script.happens("arm over a spot after the close", 2 * RATE, "presence", when=self._stuck is None):
            site = chance.choice([*filter(None, self._table.presence)])
            if self._is_read(site):
                sensor = f"sensor {site.seat or self._any_seat} {site.bet}"
                script.do(f"{sensor} covered", f"{sensor} ok")

    def lies_as_read(self, spot: Spot, stake: int | None) -> bool:
        """Whether a reader valued this stake at the close, and it lies there still with nothing beside it."""
        rig = self._script.sim.rig
        is_there = rig.chips.worth(rig.stacks.get(spot, [])) == self._lying.get(spot) == stake
        return is_there and self._site(spot) in self._read_throughout

    def free_the_sensors(self) -> None:
        for spot in filter(None, (self._stuck, self._dead)):
            self._script.do(f"sensor {spot.seat} {spot.bet} ok")
        self._stuck = self._dead = None

    def _may_touch(self, spot: Spot) -> bool:
        """Where payments are checked, chips that move on a bet that is decided count as the dealer's.

        Blackjack decides bets in the deal, and does not show which while the round waits for a person.
        """
        view = self._script.table_view
        may_be_decided = spot in view.decided or (view.rules.game == "blackjack" and view.task is not Task.DEAL)
        return self._table.rules.payment_check == "off" or not may_be_decided

    def _rush(self, known: dict[Place, int | None]) -> None:
        """Players add, top up and take back in the moment before the close, which no sensor has yet seen.

        That is no mishap if the dealer closes the bets by key, so the round must then pass without an alarm.
        """
        script, chance = self._script, self._chance
        by_key = chance.random() < RUSH_SHARE
        if not by_key and not script.happens("rush: with no key for the close", 16 * RATE):
            return
        script.comment("a rush at the close")
        seats, before = self._table.seats, dict(known)
        for seat in chance.sample(seats, min(len(seats), chance.randint(1, 3))):
            spots = [spot for spot in self._lying if spot.seat == seat]
            if all(map(self._is_valued, spots or [Spot(seat, bet) for bet in self._bets])):
                self._move_quickly(seat, spots, known)
        if known != before:
            script.note(f"rush: chips moved just before {'the key' if by_key else 'the first card or the ball'}")
        if by_key:
            script.do("close")

    def _move_quickly(self, seat: int, spots: list[Spot], known: dict[Place, int | None]) -> None:
        script, chance = self._script, self._chance
        if spots and chance.random() < 0.3:
            for spot in spots:
                script.do(f"quick lift {seat} {spot.bet}")
                del self._lying[spot], known[spot]
            return
        for spot in spots[:1] or [Spot(seat, bet) for bet in self._choose()]:
            lying = self._lying.get(spot, 0)
            if not lying:
                cents = self._amount(spot.bet)
            elif self._expected.fixed_stakes(spot.bet) or lying + TOP_UP > self._expected.limits(spot.bet)[1]:
                continue
            else:
                cents = TOP_UP
            script.do(f"quick bet {seat} {spot.bet} {briefly(cents)}")
            known[spot] = self._lying[spot] = lying + cents

    def _kill_a_reader(self) -> None:
        """The presence sensor then decides, so only a spot that has one is chosen."""
        spots = [spot for spot in self._lying if self._is_read(spot) and self._site(spot) in self._table.presence]
        is_calm = bool(spots) and not (self._stuck or self._faults.unplugged)
        if self._script.happens("dead reader at one spot", 4 * RATE, when=is_calm):
            self._dead = spot = self._chance.choice(spots)
            self._script.do(f"sensor {spot.seat} {spot.bet} dead")

    def _choose(self) -> list[str]:
        chance, bets = self._chance, self._table.game.bets
        main = [bet for bet in self._bets if bets[bet].kind == "main"]
        others = [bet for bet in self._bets if bets[bet].kind == "side"]
        jackpots = [bet for bet in self._bets if bets[bet].kind == "jackpot" and chance.random() < 0.4]
        if not main:  # on a layout of many positions, favour the few that often win
            return [chance.choice(chance.choice([others, others[-12:]]) or self._bets)]
        needs_main = any(bets[bet].beside_main for bet in jackpots + others)
        if needs_main and self._script.happens("side bet with no main bet", 2 * RATE):
            return jackpots + others
        chosen = [chance.choice(main), *jackpots]
        if others and chance.random() < 0.5:
            chosen += chance.sample(others, 1)
        return chosen

    def _may_bet(self, spot: Spot) -> bool:
        """Only a reader can tell two colours on one position apart, and only a keypad can tell of an unseen bet."""
        site = self._site(spot)
        if not self._is_valued(spot) and any(self._site(other) == site for other in self._lying):
            return False
        return self._is_read(spot) or site in self._table.presence or self._script.has("keypad")

    def _amount(self, bet: str) -> int:
        script, chance = self._script, self._chance
        if fixed := self._expected.fixed_stakes(bet):
            return max(fixed) + 100 if script.happens("wrong stake", 4 * RATE) else chance.choice(fixed)
        least, most = self._expected.limits(bet)
        if script.happens("wrong stake", 2 * RATE):
            return chance.choice([max(1, least // 2), most + 2500])
        return min(most, least + chance.choice([0, 0, 1, 25, 100, 500, 2000, 2501, 9500, most]))

    def _put(self, spot: Spot, cents: int) -> None:
        self._faults.with_power_cut(f"bet {spot.seat} {spot.bet} {briefly(cents)}", 0.2, RATE / 2)
        self._lying[spot] = cents

    def _is_read(self, spot: Spot) -> bool:
        buses = [name for name, wired in self._table.readers.items() if self._site(spot) in wired]
        is_dead = self._dead and self._site(self._dead) == self._site(spot)
        return bool(buses) and not is_dead and not set(buses) & set(self._faults.unplugged)

    def _is_valued(self, spot: Spot) -> bool:
        """As soon as it is bet: by a reader, or by the dealer at a touch screen."""
        return self._is_read(spot) or self._script.sim.dealer.keys_stake_at(spot)

    def _stick_a_sensor(self) -> None:
        """A working reader overrules it. With none, a sensor that is stuck covered makes a bet of unknown worth."""
        if self._script.happens("stuck sensor", 4 * RATE, "presence"):
            covered = [self._site(spot) for spot in self._lying if self._site(spot) in self._table.presence]
            site = self._chance.choice(self._chance.choice([covered, []]) or [*filter(None, self._table.presence)])
            self._stuck = spot = Spot(site.seat or self._any_seat, site.bet)
            is_clear = site in covered and self._is_read(spot)
            self._script.do(f"sensor {spot.seat} {spot.bet} {'clear' if is_clear else 'covered'}")

    def _as_the_table_knows_them(self) -> dict[Place, int | None]:
        known: dict[Place, int | None] = {}
        script, unplugged = self._script, self._faults.unplugged
        for spot, cents in self._lying.items():
            site = self._site(spot)
            was_read = any(site in wired for wired in self._table.readers.values())
            is_seen = site in self._table.presence or was_read
            if self._is_valued(spot):
                known[spot] = cents
            elif script.has("keypad") and (not is_seen or unplugged or self._dead or self._chance.random() < 0.5):
                script.do(f"key-amount {spot.seat} {spot.bet} {briefly(cents)}")
                known[spot] = cents
            else:
                known[spot if was_read else site] = None
        if (
            self._stuck
            and not self._is_read(self._stuck)
            and (site := self._site(self._stuck)) not in map(self._site, self._lying)
        ):
            known[site] = None
        return known
