"""What the public views of a table and of a cabinet have in common."""

from enum import StrEnum
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from firmware_app.games.bets import Spot
from firmware_app.games.game import Game
from firmware_app.games.money import Cents
from firmware_app.games.roads import RoadSettings
from firmware_app.records.outcomes import Alarm, Award, MeterMoves, Verdict
from firmware_app.records.rules import Rules
from firmware_app.station.commands import Role
from firmware_app.station.staff import Staff
from firmware_app.station.totals import Totals

SpotState = Literal["bet", "closed", "due", "disturbed"] | Verdict


class Task(StrEnum):
    """What play is waiting for. A cabinet has only the first two."""

    BETS = "bets"
    DEAL = "deal"
    SHOE_RESULT = "shoe-result"
    KEY_CARD = "key-card"
    CHECK_STAKES = "check-stakes"
    CHECK_CARDS = "check-cards"
    SUPERVISOR = "supervisor"
    PAY = "pay"


class LightsView(Struct, frozen=True):
    """The part of the view that the LEDs are drawn from. A table can make it sooner than the whole."""

    spots: dict[Spot, SpotState]
    pause: str = ""
    marks: tuple[str, ...] = ()
    road_settings: RoadSettings | None = None


class View(Struct, frozen=True, kw_only=True):
    """A copy of the state that people may see. Every output is drawn from it.

    It holds no face-down card and no ticket's number.
    """

    rules: Rules
    game: Game  # its bets and pay table; it holds nothing of any round
    round: int
    task: Task
    allowed: dict[str, Role]  # the commands that would do something now, and who may give each
    spots: dict[Spot, SpotState]  # what each light shows
    counters: Totals
    staff: Staff
    pause: str  # why no bets are taken, if the table is closed or in service
    is_mid_round: bool  # so service and a hand-over must wait
    lost: tuple[str, ...]
    door_open: bool
    alarms: tuple[Alarm, ...]  # those that still stand
    latest_alarm: Alarm | None
    alarm_count: int
    meters: dict[str, Cents]  # of the jackpots
    unsigned: tuple[Award, ...]
    pending_hits: tuple[MeterMoves, ...]  # that the floor has yet to price
    floor_serial: int  # of the latest moves that were sent to the floor
    # These come from the controller, not from the core.
    halt: str = ""  # why play must stop
    halt_cause: str = ""
    floor_lost: bool = False

    @property
    def lights(self) -> LightsView:
        return LightsView(self.spots, self.pause)

    def with_bets_closed(self) -> Self:
        """What to show when bets have closed, and a slow disk has not yet stored that."""
        return replace(self, task=Task.DEAL, spots=dict.fromkeys(self.spots, "closed"))
