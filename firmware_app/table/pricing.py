"""Turning a round's stakes into what is paid and taken."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import floor

from firmware_app.games.bets import PUSH, Bet, Offer, Prize, Spot
from firmware_app.games.game import Deal
from firmware_app.games.money import Cents
from firmware_app.records.outcomes import SettledBet, verdict
from firmware_app.records.rules import Rules
from firmware_app.table.insurance import Policies
from firmware_app.table.meters import Meters
from firmware_app.table.stakes import Stakes


def price(
    rules: Rules, bets: Mapping[str, Bet], stakes: Stakes, policies: Policies, deal: Deal, meters: Meters
) -> Iterator[SettledBet]:
    """All of a round's contributions go to the meters before any of its awards."""
    for spot, stake in stakes.played.items():
        meters.contribute(spot.bet, stake or 0)
    for spot, stake, offer in _in_paying_order(rules, stakes, policies):
        payout = deal.insurance_payout(offer) if offer else deal.payout(spot)
        if isinstance(payout, Prize):
            share = Fraction(stake or 0, max(bets[spot.bet].stakes))
            of_meter = Prize(0, payout.meter, payout.share * share)
            prize = meters.pay(spot, of_meter) if payout.meter else floor(payout.flat * share)
            net = (prize or 0) - (stake or 0)
            yield SettledBet(*spot, stake, net, "win" if prize is None else verdict(net), "", prize or 0, prize is None)
        else:
            yield SettledBet.at_odds(rules.rounding, spot, stake, payout)


def refund(rules: Rules, stakes: Stakes, policies: Policies) -> Iterator[SettledBet]:
    for spot, stake, _ in _in_paying_order(rules, stakes, policies):
        yield SettledBet.at_odds(rules.rounding, spot, stake, PUSH)


def _in_paying_order(rules: Rules, stakes: Stakes, policies: Policies) -> list[tuple[Spot, Cents | None, Offer | None]]:
    rows: list[tuple[Spot, Cents | None, Offer | None]] = [(*bet, None) for bet in stakes.played.items()]
    rows += [(policy.spot, stake, policy.offer) for policy, stake in policies.taken.items()]
    return sorted(rows, key=lambda row: rules.paying_order(row[0]))
