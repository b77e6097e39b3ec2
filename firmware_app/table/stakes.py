"""A round's stakes: frozen at the close, and watched until they are decided."""

from collections.abc import Callable, Mapping

from firmware_app.games.bets import ANY_SEAT, Spot
from firmware_app.games.game import Game
from firmware_app.games.money import Cents, briefly
from firmware_app.records.outcomes import Alarm, AlarmCode
from firmware_app.records.rules import Rules

Felt = Mapping[Spot, Cents | None]  # the spots that hold chips; None is chips of unknown worth


class Stakes:
    def __init__(self, rules: Rules, game: Game, raise_alarm: Callable[[Alarm], None]) -> None:
        self._rules = rules
        self._bets = game.bets
        self._first_seat = ANY_SEAT if game.colours else 1
        self._raise_alarm = raise_alarm
        self._keyed: dict[Spot, Cents] = {}
        self._at_close: Felt | None = None
        self.played: dict[Spot, Cents | None] = {}
        self.disturbed: set[Spot] = set()

    def close(self, felt: Felt) -> None:
        self._at_close = {spot: worth for spot, worth in felt.items() if self._on_offer(spot)}
        spots = sorted({*self._at_close, *self._keyed} - {Spot(ANY_SEAT, spot.bet) for spot in self._keyed})
        seats_playing = {spot.seat for spot in spots if self._bets[spot.bet].kind == "main"}
        for spot in spots:
            if self._bets[spot.bet].beside_main and spot.seat not in seats_playing:
                self._disturb(AlarmCode.BET_REFUSED, spot, "it needs a main bet beside it")
            else:
                self._play(spot, self._at_close.get(spot) or self._keyed.get(spot))

    def key_amount(self, spot: Spot, amount: Cents, felt: Felt) -> bool:
        """Take the dealer's word for a stake that no reader has valued. After the close it adds no bet."""
        if self._at_close is None:
            if felt.get(spot) or not self._on_offer(spot):
                return False
            self._keyed[spot] = amount
            if not amount:
                del self._keyed[spot]
        elif amount and spot in self.played and not self._at_close.get(spot):
            self._play(spot, amount)
        elif amount and spot not in self.played and self._at_close.get(Spot(ANY_SEAT, spot.bet), 0) is None:
            self.played.pop(Spot(ANY_SEAT, spot.bet), None)  # chips of unknown colour are now some seat's
            self._play(spot, amount)
        else:
            return False
        return True

    def keyed_spots(self) -> list[Spot]:
        return list(self._keyed)

    def watch(self, spot: Spot, worth: Cents | None, stakes_down: int = 1) -> None:
        """What lies on a spot whose bet is not yet decided, and how many of its stake may lie there."""
        if self._at_close is None:
            if worth == 0:
                self._keyed.pop(spot, None)
            return
        before = self._at_close.get(spot, 0)
        if worth == before or (worth is None and before) or not self._on_offer(spot):
            return  # a reader that falls silent says nothing about the chips
        if worth and before and before < worth <= before + (self.played.get(spot) or 0) * (stakes_down - 1):
            return
        if worth == 0 or (worth and before and worth < before):
            # The dealer collects a jackpot stake at once, and hands a refused one back.
            if self._bets[spot.bet].kind != "jackpot" and spot in self.played:
                self._disturb(AlarmCode.BET_LIFTED, spot, "chips were taken off after the close")
        elif before is None:
            self._disturb(AlarmCode.LATE_BET, spot, "chips were valued only after the close")
        else:
            self._disturb(AlarmCode.LATE_BET, spot, "chips were added after the close")

    def _on_offer(self, spot: Spot) -> bool:
        return spot.bet in self._rules.bets and self._first_seat <= spot.seat <= self._rules.seats

    def _play(self, spot: Spot, stake: Cents | None) -> None:
        if allowed := self._bets[spot.bet].stakes:
            self._play_fixed(spot, stake, allowed)
            return
        limit = self._rules.limits[spot.bet]
        if stake is not None and stake > limit.most:
            detail = f"{briefly(stake)} plays for the maximum of {briefly(limit.most)}"
            self._disturb(AlarmCode.BET_LIMIT, spot, detail)
            stake = limit.most
        elif stake is not None and stake < limit.least:
            detail = f"{briefly(stake)} is under the minimum of {briefly(limit.least)}"
            self._disturb(AlarmCode.BET_LIMIT, spot, detail)
        self.played[spot] = stake

    def _play_fixed(self, spot: Spot, stake: Cents | None, allowed: tuple[Cents, ...]) -> None:
        """Chips that no reader has valued play for the lowest stake, so presence alone is enough."""
        if stake is None or stake in allowed:
            self.played[spot] = stake or min(allowed)
        else:
            self.played.pop(spot, None)
            detail = f"{briefly(stake)} is not its stake of {' or '.join(map(briefly, allowed))}"
            self._disturb(AlarmCode.BET_REFUSED, spot, detail)

    def _disturb(self, code: AlarmCode, spot: Spot, detail: str) -> None:
        self.disturbed.add(spot)
        self._raise_alarm(Alarm(code, detail, spot))
