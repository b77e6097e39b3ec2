"""The insurance that seats have taken in one round."""

from collections.abc import Container
from typing import NamedTuple

from firmware_app.games.bets import Offer, Spot
from firmware_app.games.money import Cents, briefly
from firmware_app.table.stakes import Stakes


class Policy(NamedTuple):
    spot: Spot
    offer: Offer
    moment: int  # which of the round's offers it was, since the same odds may be offered twice


class Policies:
    def __init__(self, stakes: Stakes) -> None:
        self._stakes = stakes
        self.taken: dict[Policy, Cents] = {}
        self._doubted: set[Policy] = set()

    def add(self, policy: Policy, amount: Cents) -> str | None:
        """Returns why the whole amount is refused, if it is."""
        offer, insured = policy.offer, Spot(policy.spot.seat, policy.offer.insures)
        if insured not in self._stakes.played:
            return f"the seat has no bet on {offer.insures}"
        stake = self._stakes.played[insured]
        if stake is None:
            return f"the stake on {offer.insures} must be keyed first"
        covered = sum(paid * held.offer.pays for held, paid in self.taken.items() if held.spot == policy.spot)
        room = stake * offer.cap - covered
        if amount * offer.pays > room:
            return f"{briefly(amount)} is over the cap: {briefly(max(0, room // offer.pays))} more is allowed"
        self.taken[policy] = self.taken.get(policy, 0) + amount
        return None

    def cancel(self, policy: Policy) -> None:
        del self.taken[policy]

    def doubt(self) -> None:
        """A card has been corrected, so the offers that were taken so far may never have been due."""
        self._doubted.update(self.taken)

    def withdraw_unfounded(self, offers_made: Container[tuple[int, Offer]]) -> dict[Policy, Cents]:
        """Cancel each doubted policy that the corrected deal did not offer, and return those with their stakes."""
        unfounded = [
            each for each in self.taken if each in self._doubted and (each.moment, each.offer) not in offers_made
        ]
        self._doubted.clear()
        return {policy: self.taken.pop(policy) for policy in unfounded}

    def covers(self, spot: Spot) -> bool:
        return any(policy.spot == spot for policy in self.taken)
