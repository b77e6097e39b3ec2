"""House edges, from a game's exact chances."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from firmware_app.games.bets import Payout, Prize
from firmware_app.games.chances import Chances, Estimate, GameChances, InsuranceCell, MachineOdds, Progress
from firmware_app.games.game import Game
from firmware_app.games.money import Cents


class BetOdds(NamedTuple):
    house_edge: Fraction  # negative where the player has it
    chances: Chances  # the best payout first


class MeterOdds(NamedTuple):
    seed: Cents
    chance: Fraction
    break_even: Cents | None  # with the other meters at their seeds; None if it cannot be won


class OddsSheet(NamedTuple):
    bets: dict[str, BetOdds]
    insurance: list[tuple[InsuranceCell, BetOdds]]
    meters: dict[str, MeterOdds]
    estimates: dict[str, Estimate]
    machines: Mapping[str, MachineOdds]
    allowed_return: tuple[Fraction, Fraction]
    rows_never_reached: Mapping[str, list[int]]

    @property
    def edges(self) -> dict[str, float]:
        estimated = {bet: estimate.house_edge for bet, estimate in self.estimates.items()}
        return estimated | {bet: float(odds.house_edge) for bet, odds in self.bets.items()}

    def payouts(self, line: str) -> Collection[Payout]:
        """Each that the bets of this line can have."""
        if line in self.estimates:
            return self.estimates[line].payouts
        return self.bets[line].chances if line in self.bets else ()


def odds_sheet(game: Game, bets: Sequence[str], decks: int, progress: Progress = lambda done, total: None) -> OddsSheet:
    """For a fresh shoe."""
    return sheet_of(game, bets, game.chances(decks, progress))


def sheet_of(game: Game, bets: Sequence[str], found: GameChances) -> OddsSheet:
    """A jackpot bet is valued with its meters at their seeds, and insurance as if every offer were taken."""
    cells = [cell for cell in found.insurance if cell.offer.bet in bets]
    seeds = {name: meter.seed for name, meter in game.meters.items()}
    estimates = {bet: estimate for bet, estimate in found.estimates.items() if bet in bets}
    insurance = [(cell, _bet_odds(cell.chances, 1, seeds)) for cell in cells]
    sheet = OddsSheet({}, insurance, {}, estimates, found.machines, found.allowed_return, found.rows_never_reached)
    for bet in bets:
        if game.bets[bet].kind == "credit":
            sheet.bets[bet] = BetOdds(1 - next(iter(found.machines.values())).total_return, {})
        elif chances := found.bets.get(bet) or _over_all_offers([cell for cell in cells if cell.offer.bet == bet]):
            sheet.bets[game.bets[bet].family or bet] = _bet_odds(chances, max(game.bets[bet].stakes, default=1), seeds)
    for name, meter in game.meters.items():
        if odds := sheet.bets.get(meter.bet):
            wins = [(prize, chance) for prize, chance in odds.chances.items() if isinstance(prize, Prize)]
            wins = [(prize, chance) for prize, chance in wins if prize.meter == name]
            worth_of_a_cent = sum(prize.share * chance for prize, chance in wins)
            shortfall = odds.house_edge * max(game.bets[meter.bet].stakes)
            break_even = max(0, meter.seed + ceil(shortfall / worth_of_a_cent)) if wins else None
            sheet.meters[name] = MeterOdds(meter.seed, Fraction(sum(chance for _, chance in wins)), break_even)
    return sheet


def house_edge(chances: Chances) -> Fraction:
    """Of a bet that pays odds."""
    return _bet_odds(chances, 1, {}).house_edge


def _bet_odds(chances: Chances, stake: Cents, seeds: Mapping[str, Cents]) -> BetOdds:
    def gain(payout: Payout) -> Fraction:
        if not isinstance(payout, Prize):
            return payout
        return Fraction(seeds[payout.meter] * payout.share if payout.meter else payout.flat) / stake - 1

    edge = -sum((gain(payout) * chance for payout, chance in chances.items()), Fraction(0))
    return BetOdds(edge, {payout: chances[payout] for payout in sorted(chances, key=gain, reverse=True)})


def _over_all_offers(cells: Sequence[InsuranceCell]) -> Chances:
    offered = sum(cell.frequency for cell in cells)
    chances: defaultdict[Payout, Fraction] = defaultdict(Fraction)
    for cell in cells:
        for payout, chance in cell.chances.items():
            chances[payout] += chance * cell.frequency / offered
    return chances
