"""A linked table's dealings with the floor's meters.

The table only says what each round did, and the floor says what a hit is worth. Between the floor's answers, the
table's own levels are an estimate for its displays, and nothing is paid from them.
"""

from collections.abc import Callable

from firmware_app.games.game import Game
from firmware_app.games.money import Cents
from firmware_app.table.events import HitsPriced
from firmware_app.table.jackpots import Meters
from firmware_app.table.outcomes import Award, Hit, LateAward, MeterMoves, Outcome
from firmware_app.table.rules import Rules
from firmware_app.table.standing import Standing

Tell = Callable[[Outcome], None]


class FloorShare:
    """What one round has told the floor."""

    def __init__(self, standing: Standing, tell: Tell) -> None:
        self._standing = standing
        self._tell = tell
        self._levels_before: dict[str, Cents] = {}
        self.moves: MeterMoves | None = None
        self.prices: tuple[Cents, ...] = ()

    def send(self, meters: Meters) -> None:
        """Meters that nothing has moved take the round's moves back."""
        standing, told, hits = self._standing, self.moves, tuple(meters.hits)
        if (meters.contributions, hits) == ((told.contributions, told.hits) if told else ({}, ())):
            return
        if told in standing.floor.pending:
            standing.floor.pending.remove(told)
        self._levels_before = self._levels_before if told else dict(standing.meters)
        standing.meters = dict(meters.levels if meters.contributions or hits else self._levels_before)
        self.prices = ()
        self.moves = _send(standing, self._tell, meters.contributions, hits, told.serial if told else 0)


def take_prices(event: HitsPriced, share: FloorShare, standing: Standing, tell: Tell) -> bool:
    """Returns whether they are for the round in play. Prices that come twice count once."""
    moves = next((moves for moves in standing.floor.pending if moves.serial == event.serial), None)
    if moves is None or len(moves.hits) != len(event.cents):
        return False
    standing.floor.pending.remove(moves)
    if moves == share.moves:
        share.prices = event.cents
        return True
    for hit, amount in zip(moves.hits, event.cents, strict=True):
        standing.unsigned.append(Award(moves.round, hit.seat, hit.meter, amount))
        standing.counters.win -= amount
        tell(LateAward(standing.unsigned[-1], hit.bet))
    return False


def join_or_leave(standing: Standing, rules: Rules, game: Game, tell: Tell) -> None:
    """What players have added to a table's own meters goes to the floor's, and so do its tickets. Neither returns."""
    if rules.linked == standing.floor.joined:
        return
    standing.floor.joined = rules.linked
    seeds = {name: meter.seed for name, meter in game.meters.items() if meter.bet in rules.bets}
    added = {name: level - seeds[name] for name, level in standing.meters.items() if level > seeds.get(name, level)}
    if not rules.linked:
        standing.meters.clear()
        return
    standing.cabinet.tickets.clear()
    if added:
        _send(standing, tell, added, (), 0)


def _send(
    standing: Standing, tell: Tell, contributions: dict[str, Cents], hits: tuple[Hit, ...], replaces: int
) -> MeterMoves:
    standing.floor.serial += 1
    moves = MeterMoves(standing.floor.serial, standing.round, contributions, hits, replaces)
    standing.floor.pending += [moves] * bool(hits)
    tell(moves)
    return moves
