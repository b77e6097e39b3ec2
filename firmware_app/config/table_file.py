"""A table file whose keys are each valid, checked as a whole and turned into rules."""

from collections.abc import Sequence
from functools import cached_property

import msgspec

from firmware_app.config.devices import Readers
from firmware_app.config.schema import Setup
from firmware_app.config.suitability import require_devices_that_suit
from firmware_app.errors import KeyProblemError, suggest
from firmware_app.games import game_class
from firmware_app.games.bets import ANY_SEAT, DEALERS_LIGHT, Spot
from firmware_app.games.cards import DECK, parse_card
from firmware_app.games.money import Rounding, cents
from firmware_app.games.settings import Section
from firmware_app.games.slot import BUTTONS
from firmware_app.records.rules import Limit, Rules

Wired = Sequence[Spot | None]  # the spot at each input, address or LED; None is unused

UNUSED = "-"


class TableFile:
    def __init__(self, source: str, setup: Setup, settings: Section) -> None:
        self.source = source
        self.setup = setup
        self.settings = settings
        self.game = game_class(setup.game)(settings, setup.table.seats)
        self.bets = self._bets()
        on_felt = [bet for bet in self.bets if self.game.bets[bet].kind != "insurance"]
        seats = [ANY_SEAT] if self.game.colours else range(1, setup.table.seats + 1)
        self.spots = [Spot(seat, bet) for seat in seats for bet in on_felt]  # a shared layout has each bet once
        self.presence = self._wired("presence", setup.presence.driver, setup.presence.spots, self.spots)
        self.is_cabinet = "cabinet" in self.game.equipment
        lamps = [Spot(ANY_SEAT, button) for button in BUTTONS if self.is_cabinet]
        lit = [*self.spots, *[DEALERS_LIGHT] * self.game.deals_to_seats, *lamps]
        self.lights = self._wired("lights", setup.lights.driver, setup.lights.spots, lit)
        self.readers = {name: self._reader_spots(name, bus) for name, bus in setup.reader_buses.items()}
        self.barcodes = self._barcodes()
        self.limits = self._limits()
        require_devices_that_suit(self.game, setup)

    @property
    def led_count(self) -> int:
        return len(self.lights) * self.setup.lights.leds_per_spot + self.setup.lights.road_leds

    @cached_property
    def rules(self) -> Rules:
        setup = self.setup
        sensed = {*self.presence, *(spot for bus in self.readers.values() for spot in bus)}
        to_a_chip = Rounding(cents(setup.payouts.smallest_chip), up=setup.payouts.rounding == "chip-up")
        return Rules(
            table_id=setup.table.id,
            game=setup.game,
            settings=msgspec.json.decode(msgspec.json.encode(self.settings)),  # as the journal will give it back
            seats=setup.table.seats,
            bets=tuple(self.bets),
            limits=self.limits,
            rounding=Rounding() if setup.payouts.rounding == "cent-down" else to_a_chip,
            decks=setup.shoe.decks,
            burn=setup.shoe.burn,
            burn_cards=setup.shoe.burn_cards,
            hands_after_cut=setup.shoe.hands_after_cut,
            has_shoe=setup.shoe.driver != "none",
            shoe_deals=setup.shoe.driver == "angel-eye",
            has_keypad=setup.keypad.driver != "none",
            unsensed=tuple(spot for spot in self.spots if spot not in sensed),
            pay_interval=setup.table.pay_interval,
            abandon_after=setup.table.abandon_after,
            shuffled_every_round=setup.shoe.shuffled_every_round,
            has_wheel=setup.wheel.driver != "none",
            has_console=setup.console.driver != "none",
            has_shaker=setup.shaker.driver != "none",
            cabinet=setup.cabinet.rules if self.is_cabinet else None,
            linked=setup.floor.url is not None,
        )

    def _bets(self) -> list[str]:
        chosen = self.setup.table.bets
        usual = [name for name, bet in self.game.bets.items() if bet.usual]
        bets = usual if chosen is None else [bet.lower() for bet in chosen]
        for bet in bets:
            if bet not in self.game.bets:
                remedy = self.game.withheld.get(bet) or suggest(bet, self.game.bets)
                raise KeyProblemError("table.bets", f"the game's settings offer no '{bet}'. {remedy}")
        if not bets or len(set(bets)) < len(bets):
            raise KeyProblemError("table.bets", "list one bet or more, each once.")
        for bet in set(self.setup.table.favours_player) - {self.game.bets[bet].family or bet for bet in bets}:
            raise KeyProblemError("table.favours_player", f"'{bet}' is not a bet here. {suggest(bet, bets)}")
        return bets

    def _wired(self, section: str, driver: str, names: Sequence[str] | None, spots: list[Spot]) -> Wired:
        if driver == "none":
            return []
        if names is None:
            return spots
        known: dict[str, Spot | None] = {str(spot): spot for spot in spots}
        wired: list[Spot | None] = []
        for name in names:
            spot = known.get(name.lower().replace(" ", ""))
            if spot is None and name != UNUSED:
                raise KeyProblemError(f"{section}.spots", f"'{name}' is not a spot. {suggest(name, known)}")
            if spot and spot in wired:
                raise KeyProblemError(f"{section}.spots", f"'{name}' is listed twice. Remove one.")
            wired.append(spot)
        if not any(wired):
            raise KeyProblemError(f"{section}.spots", 'it names no spot. Name one, or set driver = "none".')
        return wired

    def _reader_spots(self, name: str, bus: Readers) -> Wired:
        wired = self._wired(f"readers.{name}", bus.driver, bus.spots, self.spots)
        first, last = bus.spot_range or (1, len(wired))
        if not any(wired[first - 1 : last]):
            raise KeyProblemError(f"readers.{name}.spot_range", f"it holds no spot. Keep it within 1 to {len(wired)}.")
        return wired[first - 1 : last]

    def _barcodes(self) -> dict[str, str] | None:
        if self.setup.shoe.codes is None:
            return None
        codes: dict[str, str] = {}
        for code, card in self.setup.shoe.codes.items():
            try:
                codes[code.upper()] = parse_card(card)
            except ValueError as error:
                raise KeyProblemError(f"shoe.codes.{code}", str(error)) from error
            if not (code.isascii() and code.isalnum() and len(code) <= 32):
                raise KeyProblemError(f"shoe.codes.{code}", "a code is 1 to 32 letters and digits.")
        if missing := [card for card in DECK if card not in codes.values()]:
            raise KeyProblemError("shoe.codes", f"{missing[0]} has no code. Give all 52 cards one.")
        return codes

    def _limits(self) -> dict[str, Limit]:
        given = self.setup.limits
        own = given.bets or {}
        limited = [bet for bet in self.bets if self.game.bets[bet].kind in ("main", "side")]
        for bet in own.keys() - set(limited):
            raise KeyProblemError(f"limits.bets.{bet}", f"no such bet here takes limits. {suggest(bet, limited)}")
        limits = {}
        for bet in limited:
            kind = self.game.bets[bet].kind
            limit = own.get(bet) or getattr(given, kind)
            if limit.min > limit.max:
                key = f"limits.bets.{bet}" if bet in own else f"limits.{kind}"
                raise KeyProblemError(f"{key}.min", f"{limit.min} is over the max. It must be at most {limit.max}.")
            limits[bet] = Limit(cents(limit.min), cents(limit.max))
        return limits
