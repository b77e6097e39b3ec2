"""What a table carries from one round to the next. A snapshot is this, encoded."""

from msgspec import Struct, field
from msgspec.structs import replace

from firmware_app.games.bets import Spot
from firmware_app.games.cards import Card
from firmware_app.games.money import Cents
from firmware_app.table.cabinet.state import Cabinet
from firmware_app.table.counters import Counters
from firmware_app.table.events import ShoeEvent, WheelReport
from firmware_app.table.outcomes import Award, MeterMoves
from firmware_app.table.rules import Limit, Rules
from firmware_app.table.shoe_life import ShoeLife


class Queued(Struct, frozen=True):
    """A shoe's report on a hand that it began before ours was over, and the chips as they lay then."""

    event: ShoeEvent | WheelReport
    felt: dict[Spot, Cents | None]


class FloorAccount(Struct, omit_defaults=True):
    joined: bool = False
    serial: int = 0  # of the latest moves
    pending: list[MeterMoves] = field(default_factory=list)  # those with hits that the floor has not priced


class Standing(Struct):
    """Every new field needs a default, so that an older release's snapshot still opens."""

    rules: Rules  # for the next round to open
    release: str
    round: int = 1
    felt: dict[Spot, Cents | None] = field(default_factory=dict)
    lost: dict[str, str] = field(default_factory=dict)  # each missing device, and why
    door_open: bool = False
    kept: list[Card | None] = field(default_factory=list)  # an overdrawn card that opens the next hand
    queued: list[Queued] = field(default_factory=list)
    last_frame: str = ""
    last_spin: str = ""  # the wheel's count at the last close
    shoe_hand_is_void: bool = False  # the shoe is still dealing a hand that we have voided
    reopened_itself: bool = False  # so the dealer's `next` may be late, and is no mistake
    shoe: ShoeLife = field(default_factory=ShoeLife)
    meters: dict[str, Cents] = field(default_factory=dict)
    unsigned: list[Award] = field(default_factory=list)  # from rounds that have ended
    counters: Counters = field(default_factory=Counters)
    limits: dict[str, Limit] = field(default_factory=dict)  # a supervisor's, over those of the table file
    is_open: bool = True
    in_shift: bool = False
    dealer: str = ""
    service: str = ""  # the technician's test that is running
    users: dict[str, str] = field(default_factory=dict)
    failed_logins: dict[str, int] = field(default_factory=dict)
    cabinet: Cabinet = field(default_factory=Cabinet)
    floor: FloorAccount = field(default_factory=FloorAccount)

    @property
    def pause(self) -> str:
        """Why the table takes no bets or cards, if it does not."""
        return "IN SERVICE" if self.service else "" if self.is_open else "TABLE CLOSED"

    @property
    def rules_in_force(self) -> Rules:
        return replace(self.rules, limits=self.rules.limits | self.limits) if self.limits else self.rules
