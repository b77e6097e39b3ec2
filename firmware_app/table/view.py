"""The public view of the table. Every output is drawn from it, and it cannot hold a face-down card."""

from typing import Literal

from msgspec import Struct

from firmware_app.games.bets import Offer, Spot
from firmware_app.games.game import Hand, Place
from firmware_app.games.money import Cents
from firmware_app.games.roads import Roads, RoadSettings, draw_roads
from firmware_app.table.outcomes import Alarm, Award, Settlement, Verdict
from firmware_app.table.pricing import verdict
from firmware_app.table.round import Round, Task
from firmware_app.table.table import Table

SpotState = Literal["bet", "closed", "disturbed"] | Verdict


class ShoeView(Struct, frozen=True):
    number: int
    awaits_first_card: bool
    first_card_unread: bool
    to_burn: int
    hands_left: int | None  # once the cut card has come, the hand in play included
    marks: tuple[str, ...]  # a result on show included
    road_settings: RoadSettings | None

    @property
    def roads(self) -> Roads | None:
        return draw_roads(self.marks, self.road_settings) if self.road_settings else None


class View(Struct, frozen=True):
    round: int
    task: Task
    instruction: str  # the game's own words for the dealer's next act
    due: Place | None
    to_key: Place | None  # a card that lies face up, and that the table does not know
    moves: tuple[str, ...]
    hands: tuple[Hand, ...]
    face_down: bool
    offers: tuple[Offer, ...]
    insured: dict[Spot, Cents]
    shoe: ShoeView
    meters: dict[str, Cents]
    unsigned: tuple[Award, ...]
    signed_off: tuple[Award, ...]  # in this round, and so to be paid now
    overdrawn: int
    headline: str
    settlement: Settlement | None
    spots: dict[Spot, SpotState]
    labels: dict[str, str]  # each bet's short name
    holds: tuple[str, ...]
    latest_alarm: Alarm | None
    alarm_count: int
    lost: tuple[str, ...]
    door_open: bool
    halt: str = ""  # why play must stop; it comes from the controller, not from the table


def public_view(table: Table) -> View:
    round_ = table.round
    deal, settlement = round_.cards.deal, round_.settlement
    return View(
        round=round_.number,
        task=round_.task,
        instruction=deal.instruction,
        due=deal.due,
        to_key=round_.cards.to_key or next(iter(deal.unread), None),
        moves=tuple(deal.moves),
        hands=deal.hands if round_.closed and not round_.is_void else (),
        face_down=round_.game.face_down,
        offers=round_.offers,
        insured=_insured(round_),
        shoe=_shoe(table),
        meters=round_.meters,
        unsigned=tuple(round_.unsigned),
        signed_off=tuple(round_.signed_off),
        overdrawn=0 if round_.is_void else len(round_.cards.overdrawn),
        headline=round_.game.headline(settlement.result) if settlement and settlement.result else "",
        settlement=settlement,
        spots=_spots(table),
        labels={name: bet.label for name, bet in round_.game.bets.items()},
        holds=tuple(dict.fromkeys(alarm.code for alarm in round_.holds)),
        latest_alarm=table.latest_alarm,
        alarm_count=table.alarm_count,
        lost=tuple(table.standing.lost),
        door_open=table.standing.door_open,
    )


def _insured(round_: Round) -> dict[Spot, Cents]:
    insured: dict[Spot, Cents] = {}
    for policy, stake in round_.policies.taken.items():
        insured[policy.spot] = insured.get(policy.spot, 0) + stake
    return insured


def _shoe(table: Table) -> ShoeView:
    shoe, round_ = table.standing.shoe, table.round
    on_show = [round_.mark] if round_.mark and round_.shoe is shoe else []
    burn = shoe.awaits_first_card, shoe.first_card_unread, max(0, shoe.to_burn)
    return ShoeView(shoe.number, *burn, shoe.hands_left, (*shoe.marks, *on_show), round_.game.roads)


def _spots(table: Table) -> dict[Spot, SpotState]:
    round_ = table.round
    if round_.settlement:
        return _unsensed_winners(round_) | {bet.spot: bet.verdict for bet in round_.settlement.bets}
    if not round_.closed:
        return dict.fromkeys([*table.standing.felt, *round_.stakes.keyed_spots()], "bet")
    spots: dict[Spot, SpotState] = dict.fromkeys(round_.stakes.played, "closed")
    spots.update(dict.fromkeys(round_.stakes.disturbed, "disturbed"))
    return spots


def _unsensed_winners(round_: Round) -> dict[Spot, SpotState]:
    """Where the table cannot see bets, it lights every spot that is not to be collected."""
    deal = round_.cards.deal
    if round_.is_void or not deal.finished:
        return {}
    verdicts = {spot: verdict(deal.payout(spot)) for spot in round_.rules.unsensed}
    return {spot: fate for spot, fate in verdicts.items() if fate != "lose"}
