"""The jackpot meters between rounds, the awards that await a supervisor, and the account with the floor.

On a linked table the floor says what a hit is worth. The table's own levels are then an estimate for its displays,
and nothing is paid from them.
"""

from collections.abc import Iterable, Mapping

from msgspec import Struct, field

from firmware_app.games.bets import Meter
from firmware_app.games.money import Cents
from firmware_app.records.events import HitsPriced
from firmware_app.records.outcomes import Award, Hit, MeterMoves


def beyond_any_used(number: int, now: int) -> int:
    """For a number that the floor must never see twice, when records that used some are lost.

    The million is for a Pi whose clock is wrong. The time in milliseconds is added, so that two skips from one
    number differ, as when a backup is restored that is older than a salvage.
    """
    return number + 1_000_000 + now


class FloorAccount(Struct, omit_defaults=True):
    joined: bool = False
    serial: int = 0  # of the latest moves
    pending: list[MeterMoves] = field(default_factory=list)  # those with hits that the floor has not priced


class Jackpots(Struct):
    meters: dict[str, Cents] = field(default_factory=dict)
    unsigned: list[Award] = field(default_factory=list)  # from rounds that have ended
    floor: FloorAccount = field(default_factory=FloorAccount)

    def set_levels(self, levels: Mapping[str, Cents]) -> None:
        self.meters = dict(levels)

    def add_unsigned(self, awards: Iterable[Award]) -> None:
        self.unsigned += awards

    def withdraw(self, round_number: int, seat: int) -> None:
        self.unsigned = [award for award in self.unsigned if (award.round, award.seat) != (round_number, seat)]

    def sign_off_oldest(self) -> None:
        del self.unsigned[:1]

    def send(
        self, round_number: int, contributions: dict[str, Cents], hits: tuple[Hit, ...], replaces: MeterMoves | None
    ) -> MeterMoves:
        """The moves to record for the floor. It reverses those that they replace, so their hits need no price."""
        floor = self.floor
        if replaces in floor.pending:
            floor.pending.remove(replaces)
        floor.serial += 1
        moves = MeterMoves(floor.serial, round_number, contributions, hits, replaces.serial if replaces else 0)
        if hits:
            floor.pending.append(moves)
        return moves

    def skip_serials(self, round_number: int, now: int) -> MeterMoves:
        """These moves are empty, and tell the floor the new serial."""
        self.floor.serial = beyond_any_used(self.floor.serial, now)
        return self.send(round_number, {}, (), None)

    def take_prices(self, event: HitsPriced) -> MeterMoves | None:
        """The moves that these prices are for. None if they fit no pending hits, so a repeat counts once."""
        for moves in self.floor.pending:
            if moves.serial == event.serial and len(moves.hits) == len(event.cents):
                self.floor.pending.remove(moves)
                return moves
        return None

    def join_or_leave(self, linked: bool, meters: Mapping[str, Meter], round_number: int) -> MeterMoves | None:
        """On joining a floor, what players have added to the table's own meters goes to the floor's, for good."""
        if linked == self.floor.joined:
            return None
        self.floor.joined = linked
        if not linked:
            self.meters.clear()
            return None
        above_seed = {name: level - meters[name].seed for name, level in self.meters.items() if name in meters}
        added = {name: amount for name, amount in above_seed.items() if amount > 0}
        return self.send(round_number, added, (), None) if added else None
