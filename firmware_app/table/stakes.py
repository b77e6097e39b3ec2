"""The chips on the felt, and the stakes that one round takes from them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct, field

from firmware_app.games.bets import ANY_SEAT, Spot
from firmware_app.games.game import Game, TwoSidedGame
from firmware_app.games.money import Cents, briefly
from firmware_app.records.events import Chips
from firmware_app.records.outcomes import Alarm, AlarmCode
from firmware_app.records.rules import Rules

Felt = Mapping[Spot, Cents | None]  # the spots that hold chips; None is chips of unknown worth


class FeltState(Struct):
    """What the sensors last reported."""

    felt: dict[Spot, Cents | None] = field(default_factory=dict)
    covered: list[Spot] = field(default_factory=list)  # their presence sensors are covered, and readers see no chip
    sweeps: bool = False  # as the latest `Started` said

    def record(self, chips: Chips) -> None:
        _set(self.felt, chips.spot, chips.cents)
        self.covered = [spot for spot in self.covered if spot != chips.spot]
        if chips.covered:
            self.covered.append(chips.spot)

    def clear(self) -> None:
        self.felt.clear()
        self.covered.clear()


class Doubt(NamedTuple):
    """A spot whose closing read came too late to be taken on trust. 0 is no bet, and None a bet that is not valued."""

    was: Cents | None
    now: Cents | None

    def __str__(self) -> str:
        was, now = ("?" if amount is None else briefly(amount) for amount in self)
        return f"was {was} now {now}"

    @property
    def smaller(self) -> Cents | None:
        if self.was is None or self.now is None:
            return 0 if 0 in self else None
        return min(self.was, self.now)


class Stakes:
    """At the close it takes the felt as last reported, and the closing sweep then corrects that, spot by spot.

    `played` always holds the best account so far. Limits raise their alarms only once that account is final.
    """

    def __init__(self, rules: Rules, game: Game, raise_alarm: Callable[[Alarm], None]) -> None:
        self._rules = rules
        self._bets = game.bets
        self._sides = game.sides if isinstance(game, TwoSidedGame) else ()
        self._seats = {*rules.all_seats, ANY_SEAT} if game.colours else set(rules.all_seats)
        self._raise_alarm = raise_alarm
        self._is_closed = False
        self._is_sweeping = False
        self._keyed: dict[Spot, Cents] = {}
        self._lying: dict[Spot, Cents | None] = {}  # at each spot's closing read. A later change is late
        self._amounts: dict[Spot, Cents | None] = {}  # the same, but for doubts and how they were resolved
        self._covered: set[Spot] = set()  # where the dealer may key a stake that no reader sees
        self._ruled: set[Spot] = set()  # those whose doubts have been resolved
        self._last_seen: dict[Spot, Cents] = {}  # on jackpot bets, since the close
        self.doubts: dict[Spot, Doubt] = {}
        self.played: dict[Spot, Cents | None] = {}
        self.refused: dict[Spot, Cents | None] = {}
        self.over_the_limit: dict[Spot, Cents] = {}  # the part of a stake that does not play
        self.collected: set[Spot] = set()  # jackpot stakes that a reader saw taken. Any chips there now are late
        self.disturbed: set[Spot] = set()

    @property
    def are_final(self) -> bool:
        return not self._is_sweeping and not self.doubts

    @property
    def seats_playing(self) -> set[int]:
        return {spot.seat for spot in self.played if self._bets[spot.bet].kind == "main"}

    @property
    def keyed(self) -> dict[Spot, Cents]:
        return dict(self._keyed)

    @property
    def open_to_keying(self) -> frozenset[Spot]:
        """After the close, the spots whose stakes the dealer may still give. One of no seat stands for every seat."""
        unvalued = [spot for spot in (*self.played, *self._amounts) if not self._amounts.get(spot)]
        return frozenset([*self.doubts, *self._covered, *unvalued])

    def is_valued(self, spot: Spot) -> bool:
        return bool(self._lying.get(spot))

    def late_spots(self, felt: Felt) -> list[Spot]:
        """Those that hold chips, and held no bet at the close."""
        bet_on = {*self._amounts, *self.played, *(Spot(ANY_SEAT, spot.bet) for spot in self.played)}
        return [spot for spot in felt if spot not in bet_on and self._on_offer(spot)]

    def has_late_chips(self, spot: Spot, felt: Felt, raises: int) -> bool:
        """`raises` counts the stakes that doubles and splits have rightly added."""
        before, worth = 0 if spot in self.collected else self._lying.get(spot, 0), felt.get(spot, 0)
        if before is None:
            return worth != 0 and spot not in self._keyed
        if worth is None:
            return before == 0
        return worth > before + (self.played.get(spot) or 0) * raises

    def is_whole(self, spot: Spot, felt: Felt) -> bool:
        """Whether the spot holds at least the stake that plays, as far as the table can see."""
        worth = felt.get(spot, 0)
        return worth is None or worth >= (self.played.get(spot) or 1)

    def is_within_limits(self, spot: Spot, felt: Felt) -> bool:
        """A stake that was too large is so once the rest has been handed back."""
        stake = self.played.get(spot)
        if spot in self.over_the_limit:
            return self.is_valued(spot) and (felt.get(spot) or 0) <= (stake or 0)
        return stake is None or stake >= self._rules.limits[spot.bet].least

    def close(self, felt: Felt, *, sweeping: bool) -> None:
        self._is_closed, self._is_sweeping = True, sweeping
        self._lying = {spot: worth for spot, worth in felt.items() if self._on_offer(spot)}
        self._amounts = dict(self._lying)
        self._work_out()

    def take_closing_read(self, chips: Chips, *, in_time: bool) -> None:
        """`in_time` says that nobody could yet know anything of the result."""
        spot, worth = chips.spot, chips.cents
        if not self._on_offer(spot) or worth == self._lying.get(spot, 0):
            return
        was = self._amounts.get(spot) or self._keyed.get(spot) or self._amounts.get(spot, 0)
        _set(self._lying, spot, worth)
        self.doubts.pop(spot, None)
        # A reader that has died says nothing about the chips, and nor does one that cannot see what presence saw.
        says_nothing = (worth is None and was != 0) or (chips.covered and spot in self._keyed)
        if in_time or worth == was or says_nothing:
            _set(self._amounts, spot, worth)
            if worth == 0 and not chips.covered:
                self._keyed.pop(spot, None)
        else:
            self.doubts[spot] = Doubt(was, worth)
        self._work_out()

    def end_sweep(self, covered: list[Spot]) -> None:
        self._is_sweeping = False
        for spot, doubt in self.doubts.items():
            ruling = "" if self._rules.has_keypad else ". The smaller stands"
            self._disturb(AlarmCode.STAKE_DOUBT, spot, f"the stake {doubt}{ruling}")
        for spot in filter(self._on_offer, covered):
            if keyed := [each for each in self._keyed if spot in (each, Spot(ANY_SEAT, each.bet))]:
                self._lying |= dict.fromkeys(keyed)
            elif spot not in self.doubts:
                self._covered.add(spot)
                self._disturb(AlarmCode.STAKE_DOUBT, spot, "its sensor is covered, and its reader sees no chip")
        if not self._rules.has_keypad:
            self._resolve({spot: doubt.smaller for spot, doubt in self.doubts.items()})
        self._work_out()

    def accept_new_amounts(self) -> None:
        self.disturbed -= self.doubts.keys()
        self._resolve({spot: doubt.now for spot, doubt in self.doubts.items()})
        self._work_out()

    def key_amount(self, spot: Spot, amount: Cents, felt: Felt, *, is_missed: bool = False) -> bool:
        """Take the dealer's word for a stake that no reader has valued, or that is in doubt. Returns whether it may."""
        shared = Spot(ANY_SEAT, spot.bet)  # chips of unknown colour, which this makes some seat's
        if spot in self.doubts:
            self.doubts[spot] = self.doubts[spot]._replace(now=amount)
            return True
        if not self._is_closed or (is_missed and not {spot, shared}.isdisjoint(self._rules.unsensed)):
            allowed = not felt.get(spot) and self._on_offer(spot)
        elif self._covered & {spot, shared}:
            allowed = self._on_offer(spot)
            self.disturbed -= {spot, shared}
            _set(self._lying, spot, None if amount else 0)
        elif spot in self.played:
            allowed = amount > 0 and not self._amounts.get(spot)
        else:
            allowed = amount > 0 and self._amounts.get(shared, 0) is None
        if allowed:
            self._keyed[spot] = amount
            if not amount:
                del self._keyed[spot]
            self._work_out()
        return allowed

    def watch(self, spot: Spot, worth: Cents | None, stakes_down: int = 1, *, covered: bool = False) -> None:
        """What lies on a spot whose bet is not yet decided, and how many of its stake may lie there."""
        if not self._is_closed:
            if worth == 0 and not covered:
                self._keyed.pop(spot, None)
            return
        if spot in self._covered and worth is None:
            return  # its reader has died, and its sensor is still covered
        if spot in self._ruled and worth == self._amounts.get(spot, 0):
            _set(self._lying, spot, worth)  # the chips have been put right, to the stake that plays
        if spot in self._covered and not covered:
            self._covered.remove(spot)
            self.disturbed.discard(spot)
        if worth is not None and not covered:
            self._note_collection(spot, worth)
        if worth and spot in self.collected:
            self._disturb(AlarmCode.LATE_BET, spot, "chips were added after the close")
            return
        before = self._lying.get(spot, 0)
        if worth == before or (worth is None and before) or (covered and before is None) or not self._on_offer(spot):
            return  # a reader that falls silent, or that sees no tag, says nothing about the chips
        if worth and before and before < worth <= before + (self.played.get(spot) or 0) * (stakes_down - 1):
            return
        if worth == 0 or (worth and before and worth < before):
            is_collected = worth == 0 and self._bets[spot.bet].kind == "jackpot"  # the dealer takes those at once
            if spot in self.played and not is_collected:  # a refused bet is handed back
                self._disturb(AlarmCode.BET_LIFTED, spot, "chips were taken off after the close")
        elif before is None:
            self._disturb(AlarmCode.LATE_BET, spot, "chips were valued only after the close")
        else:
            self._disturb(AlarmCode.LATE_BET, spot, "chips were added after the close")

    def name_short(self, spot: Spot, missing: Cents) -> None:
        self._disturb(AlarmCode.STAKE_SHORT, spot, f"it lacks {briefly(missing)} for its double or split")

    def _note_collection(self, spot: Spot, worth: Cents) -> None:
        """The dealer may take a jackpot bet's stake from under late chips, and leave those."""
        stake = self._lying.get(spot)
        if stake and spot in self.played and self._bets[spot.bet].kind == "jackpot":
            taken = self._last_seen.get(spot, stake) - worth
            if worth == 0 or (taken == stake and worth != stake):
                self.collected.add(spot)
            self._last_seen[spot] = worth

    def _on_offer(self, spot: Spot) -> bool:
        return spot.bet in self._rules.bets and spot.seat in self._seats

    def _resolve(self, amounts: Felt) -> None:
        for spot, amount in amounts.items():
            _set(self._amounts, spot, amount)
            self._keyed.pop(spot, None)
        self._ruled |= amounts.keys()
        self.doubts.clear()

    def _work_out(self) -> None:
        if not self._is_closed:
            return
        spots = sorted({*self._amounts, *self._keyed} - {Spot(ANY_SEAT, spot.bet) for spot in self._keyed})
        seats_with_main = {spot.seat for spot in spots if self._bets[spot.bet].kind == "main"}
        self.played.clear()
        self.refused.clear()
        self.over_the_limit.clear()
        for spot in spots:
            bet, amount = self._bets[spot.bet], self._amounts.get(spot) or self._keyed.get(spot)
            if bet.beside_main and spot.seat not in seats_with_main:
                self._refuse(spot, amount, "it needs a main bet beside it")
            elif bet.stakes:
                self._play_fixed(spot, amount, bet.stakes)
            else:
                self._play(spot, amount)
        if self._rules.differential:
            self._apply_differential(self._rules.differential)

    def _apply_differential(self, differential: Cents) -> None:
        """A stake that is not valued counts for nothing until it is keyed, when all is worked out again."""
        valued = {spot: stake for spot, stake in self.played.items() if stake}
        totals = {side: sum(stake for spot, stake in valued.items() if spot.bet == side) for side in self._sides}
        most = min(totals.values()) + differential
        for spot, stake in valued.items():
            if (total := totals.get(spot.bet, 0)) > most:
                self.played[spot] = share = stake * most // total
                self.over_the_limit[spot] = self.over_the_limit.get(spot, 0) + stake - share
                detail = f"{briefly(stake)} plays for {briefly(share)}, as the differential is {briefly(differential)}"
                self._object(AlarmCode.BET_LIMIT, spot, detail)

    def _play(self, spot: Spot, stake: Cents | None) -> None:
        least, most = self._rules.limits[spot.bet].least, self._rules.limits[spot.bet].most
        if stake is not None and stake > most:
            self._object(AlarmCode.BET_LIMIT, spot, f"{briefly(stake)} plays for the maximum of {briefly(most)}")
            self.over_the_limit[spot], stake = stake - most, most
        elif stake is not None and stake < least:
            self._object(AlarmCode.BET_LIMIT, spot, f"{briefly(stake)} is under the minimum of {briefly(least)}")
        self.played[spot] = stake

    def _play_fixed(self, spot: Spot, stake: Cents | None, allowed: tuple[Cents, ...]) -> None:
        """Chips that no reader has valued play for the lowest stake, so presence alone is enough."""
        if stake is None or stake in allowed:
            self.played[spot] = stake or min(allowed)
        else:
            self._refuse(spot, stake, f"{briefly(stake)} is not its stake of {' or '.join(map(briefly, allowed))}")

    def _refuse(self, spot: Spot, stake: Cents | None, why: str) -> None:
        self.refused[spot] = stake
        self._object(AlarmCode.BET_REFUSED, spot, why)

    def _object(self, code: AlarmCode, spot: Spot, detail: str) -> None:
        if self.are_final:
            self._disturb(code, spot, detail)

    def _disturb(self, code: AlarmCode, spot: Spot, detail: str) -> None:
        self.disturbed.add(spot)
        self._raise_alarm(Alarm(code, detail, spot))


def _set(worths: dict[Spot, Cents | None], spot: Spot, worth: Cents | None) -> None:
    if worth == 0:
        worths.pop(spot, None)
    else:
        worths[spot] = worth
