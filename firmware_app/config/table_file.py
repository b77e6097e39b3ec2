"""A table file whose keys are each valid, checked as a whole and turned into rules."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

import msgspec

from drivers.bets.reading import Antenna
from firmware_app.config.devices.base import DeviceSection, Wired
from firmware_app.config.devices.chips import ReadersSection
from firmware_app.config.region import region_of
from firmware_app.config.schema import MOST_SEATS, Setup, unused_sections
from firmware_app.errors import KeyProblemError, suggest
from firmware_app.games import game_class
from firmware_app.games.bets import ANY_SEAT, DEALERS_LIGHT, Spot, seats_in_words
from firmware_app.games.game import TwoSidedGame
from firmware_app.games.money import Rounding, cents
from firmware_app.games.settings import Section
from firmware_app.records.rules import Limit, Rules

UNUSED = "-"


class TableFile:
    """A table file that can be played: its game, its bets, and the spot at each sensor and light."""

    def __init__(self, source: str, setup: Setup, settings: Section) -> None:
        self.source = source
        self.setup = setup
        self.settings = settings
        self.region = region_of(setup.money, setup.time)
        self.seats = self._seats()
        self.game = game_class(setup.game)(settings, self.seats)
        self.bets = self._bets()
        on_felt = [bet for bet in self.bets if self.game.bets[bet].kind != "insurance"]
        seats = [ANY_SEAT] if self.game.colours else self.seats
        self.spots = [Spot(seat, bet) for seat in seats for bet in on_felt]  # a shared layout has each bet once
        self.presence = self._wired("presence", setup.presence, setup.presence.spots, self.spots)
        self.is_cabinet = "cabinet" in self.game.equipment
        lit = list(self.spots)
        if self.game.deals_to_seats:
            lit.append(DEALERS_LIGHT)
        if self.is_cabinet:
            from firmware_app.games.slot import BUTTONS

            lit += [Spot(ANY_SEAT, button) for button in BUTTONS]
        self.lights = self._wired("lights", setup.lights, setup.lights.spots, lit)
        self.readers = {name: self._reader_spots(name, bus) for name, bus in setup.reader_buses.items()}
        self.limits = self._limits()
        setup.board.require_valid()
        self._refuse_unused_sections()
        self._require_devices_that_suit()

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
            has_shoe=setup.shoe.fitted,
            shoe_deals=setup.shoe.deals_the_hand,
            has_keypad=setup.takes_commands,
            unsensed=tuple(spot for spot in self.spots if spot not in sensed),
            pay_interval=setup.table.pay_interval,
            abandon_after=setup.table.abandon_after,
            shuffled_every_round=setup.shoe.shuffled_every_round,
            has_wheel=setup.wheel.fitted,
            has_console=setup.console.fitted,
            has_shaker=setup.shaker.fitted,
            cabinet=setup.cabinet.rules if self.is_cabinet else None,
            linked=setup.floor.url is not None,
            payment_check=setup.payments.check,
            settle_seconds=setup.payments.settle_seconds,
            region=self.region,
            seat_numbers=self.seats,
            differential=cents(setup.limits.differential) if setup.limits.differential else None,
        )

    @cached_property
    def antennas(self) -> dict[str, dict[Spot, Antenna]]:
        """Each bus's spots, and where each is wired."""
        return {name: self.setup.readers[name].antennas(wired) for name, wired in self.readers.items()}

    def wired_to(self, key: str) -> Wired:
        """The spots of the device whose section has this key."""
        buses = {f"readers.{name}": wired for name, wired in self.readers.items()}
        return {"presence": self.presence, "lights": self.lights, **buses}.get(key, [])

    def _refuse_unused_sections(self) -> None:
        for key, lacks in unused_sections(self.game.equipment).items():
            section = getattr(self.setup, key)
            if isinstance(section, DeviceSection):
                if section.fitted:
                    raise KeyProblemError(f"{key}.driver", f'{self.setup.game} has no {lacks}. Set it to "none".')
            elif section != type(section)():
                raise KeyProblemError(key, f"{self.setup.game} has no {lacks}. Remove the section.")

    def _require_devices_that_suit(self) -> None:
        for key, section in self.setup.device_sections.items():
            if self.is_cabinet and section.cabinet_needs_it and not section.fitted:
                raise KeyProblemError(f"{key}.driver", f"a cabinet holds money, and needs its {key}. Set it.")
            section.require_to_suit(self.game, self.setup.game)
        setup = self.setup
        if not setup.takes_commands and (self.game.needs_keypad or "dice" in self.game.equipment):
            remedy = "Fit a keypad, or set screen.controls."
            raise KeyProblemError("keypad.driver", f"this table's {setup.game} needs the dealer's keys. {remedy}")
        if setup.card_reader.fitted and not setup.keypad.fitted:
            raise KeyProblemError("keypad.driver", "the dealer keys the seat of each card that is read. Fit a keypad.")

    def _seats(self) -> tuple[int, ...]:
        count, numbers = self.setup.table.seats, self.setup.table.seat_numbers
        if numbers is None:
            return tuple(range(1, count + 1))
        if len(numbers) != count:
            remedy = f"List one for each seat, or change table.seats, which may be 1 to {MOST_SEATS}."
            raise KeyProblemError("table.seat_numbers", f"it has {len(numbers)} numbers for {count} seats. {remedy}")
        if len(set(numbers)) < count:
            raise KeyProblemError("table.seat_numbers", "two seats have the same number. Give each its own.")
        return numbers

    def seat_named(self, word: str) -> int:
        """The seat that somebody has typed. Raises ValueError if there is none."""
        number = word.lstrip("0")
        if number not in map(str, self.seats):
            raise ValueError(f"'{word}' is not a seat. This table has seats {seats_in_words(self.seats)}.")
        return int(number)

    def _bets(self) -> list[str]:
        chosen = self.setup.table.bets
        usual = [name for name, bet in self.game.bets.items() if bet.usual]
        bets = usual if chosen is None else [bet.lower() for bet in chosen]
        for bet in bets:
            if lack := self.game.withheld.get(bet):
                raise KeyProblemError(lack.key, f"{lack.problem}, or take {bet} out of table.bets.")
            if bet not in self.game.bets:
                remedy = suggest(bet, self.game.bets)
                raise KeyProblemError("table.bets", f"the game's settings offer no '{bet}'. {remedy}")
        if not bets or len(set(bets)) < len(bets):
            raise KeyProblemError("table.bets", "list one bet or more, each once.")
        for bet in set(self.setup.table.favours_player) - {self.game.bets[bet].family or bet for bet in bets}:
            raise KeyProblemError("table.favours_player", f"'{bet}' is not a bet here. {suggest(bet, bets)}")
        return bets

    def _wired(self, section: str, device: DeviceSection, names: Sequence[str] | None, spots: list[Spot]) -> Wired:
        if not device.fitted:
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

    def _reader_spots(self, name: str, bus: ReadersSection) -> Wired:
        wired = self._wired(f"readers.{name}", bus, bus.spots, self.spots)
        first, last = bus.spot_range or (1, len(wired))
        if not any(wired[first - 1 : last]):
            raise KeyProblemError(f"readers.{name}.spot_range", f"it holds no spot. Keep it within 1 to {len(wired)}.")
        return wired[first - 1 : last]

    def _limits(self) -> dict[str, Limit]:
        given = self.setup.limits
        if given.differential and not isinstance(self.game, TwoSidedGame):
            raise KeyProblemError("limits.differential", f"{self.setup.game} has no two sides to balance. Remove it.")
        limited = {bet: self.game.bets[bet] for bet in self.bets if self.game.bets[bet].kind in ("main", "side")}
        names = [*dict.fromkeys(bet.limit_group for bet in limited.values() if bet.limit_group), *limited]
        own = {}
        for written, limit in (given.bets or {}).items():
            key = f"limits.bets.{written}"
            name = written if written in names else written.replace("_", "-")  # [pays] writes six_line
            if name not in names:
                raise KeyProblemError(key, f"no such bet here takes limits. {suggest(written, names)}")
            if name in own:
                raise KeyProblemError(key, f"{name} has two limits. Remove one.")
            own[name] = _in_cents(key, limit.min, limit.max)
        limits = {}
        for name, bet in limited.items():
            usual = getattr(given, bet.kind)
            limits[name] = (
                own.get(name) or own.get(bet.limit_group) or _in_cents(f"limits.{bet.kind}", usual.min, usual.max)
            )
        return limits


def _in_cents(key: str, least: Decimal, most: Decimal) -> Limit:
    if least > most:
        raise KeyProblemError(f"{key}.min", f"{least} is over the max. It must be at most {most}.")
    return Limit(cents(least), cents(most))
