"""The public view of a table."""

from collections.abc import Sequence
from math import ceil
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from firmware_app.games.bets import ANY_SEAT, DEALER, DEALERS_LIGHT, Offer, Spot
from firmware_app.games.game import Hand, Place, TableGame
from firmware_app.games.money import Cents
from firmware_app.games.roads import Roads, RoadSettings, draw_roads
from firmware_app.records.outcomes import Settlement, Verdict, verdict
from firmware_app.station.view import LightsView, SpotState, Task, View
from firmware_app.table.cards.dealt import Step
from firmware_app.table.insurance import Policy
from firmware_app.table.payments.lines import PaymentList
from firmware_app.table.round import Round
from firmware_app.table.sources.shake import Shake
from firmware_app.table.sources.shoe_life import ShoeLife
from firmware_app.table.stakes import Doubt, Felt, FeltState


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


class TableView(View, frozen=True, kw_only=True):
    game: TableGame
    felt: dict[Spot, Cents | None]  # the chips as they lie
    covered: tuple[Spot, ...]  # their presence sensors are, though their readers see no chip
    doubts: dict[Spot, Doubt]  # for the dealer to confirm
    keyed: dict[Spot, Cents]  # stakes that the dealer has entered
    open_to_keying: frozenset[Spot]  # after the close
    takes_missed_stakes: bool  # on spots that no sensor watches, though bets are closed
    stakes: dict[Spot, Cents | None]  # those that play, once bets are closed
    dice: tuple[int, ...]
    instruction: str  # the game's own words for the dealer's next act
    due: Place | None
    to_key: Place | None  # a card that lies face up, and that the table does not know
    moves: tuple[str, ...]
    hands: tuple[Hand, ...]
    totals: tuple[str, ...]
    payments: PaymentList
    last_payments: PaymentList | None  # of a round that ended by itself or with a mistake, while bets are open
    unsettled: frozenset[Spot]  # that a reader checks, and has yet to find right
    losers_lying: frozenset[Spot]  # where a reader still sees a losing stake
    payment_stops_play: bool
    decided: dict[Spot, Verdict]  # the bets that have won, lost or pushed so far
    players: dict[int, str]  # each rated player's ID, by seat. It is for staff alone
    raised: dict[Spot, Cents]  # what doubles and splits have added
    reserves: dict[Spot, Cents]  # what a bet could lose, where that is more than its stake
    pays_unseen: bool  # a spot that no sensor watches has won
    offers: tuple[Offer, ...]
    insured: dict[Policy, Cents]
    shoe: ShoeView
    headline: str
    settlement: Settlement | None
    holds: tuple[str, ...]
    needs_check: bool  # the dealer has yet to say that the cards or the number are right
    # These come from the round's sources.
    overdrawn: int = 0
    has_kept_card: bool = False  # it opens the next hand
    is_by_hand: bool = False  # no shoe is heard, so the dealer enters each card
    steps: tuple[Step, ...] = ()  # of the deal, while its cards are to be checked
    shake: Shake = Shake.NOT_DUE
    shakes: int = 0
    needs_number: bool = False  # no wheel will give it

    @property
    def lights(self) -> LightsView:
        return LightsView(self.spots, self.pause, self.shoe.marks, self.shoe.road_settings)

    def with_bets_closed(self) -> Self:
        return replace(super().with_bets_closed(), instruction="NO MORE BETS")


def lights_view(round_: Round, felt: Felt, life: ShoeLife, pause: str) -> LightsView:
    payments = round_.payment_list
    spots = _spots(round_, felt, _decided(round_, payments), payments)
    return LightsView(spots, pause, _marks(round_, life), round_.game.roads)


def table_view(round_: Round, chips: FeltState, life: ShoeLife, common: dict[str, Any]) -> TableView:
    deal, game, settlement = round_.cards.deal, round_.game, round_.settlement
    in_play = not (round_.is_betting or round_.is_closing or round_.is_void)
    stakes = {spot: stake for spot, stake in round_.stakes.played.items() if stake and in_play}
    payments, checker = round_.payment_list, round_.payments.checker
    decided = _decided(round_, payments)
    burn = life.awaits_first_card, life.first_card_unread, max(0, life.to_burn)
    return TableView(
        **common,
        **{name: value for source in round_.sources for name, value in source.view_fields().items()},
        task=round_.task,
        spots=_spots(round_, chips.felt, decided, payments),
        meters=round_.meters,
        unsigned=tuple(round_.unsigned),
        felt=dict(chips.felt),
        covered=tuple(chips.covered),
        doubts=dict(round_.stakes.doubts) if round_.task is Task.CHECK_STAKES else {},
        keyed=round_.stakes.keyed,
        open_to_keying=round_.stakes.open_to_keying,
        takes_missed_stakes=round_.takes_missed_stakes,
        stakes=dict(round_.stakes.played),
        dice=deal.dice if in_play else (),
        instruction=_instruction(round_),
        due=None if round_.is_closing else deal.due,
        to_key=round_.cards.to_key or next(iter(deal.unread), None),
        moves=tuple(deal.moves) if in_play else (),
        hands=deal.hands if in_play else (),
        totals=tuple(deal.totals) if in_play else ("",),
        payments=payments,
        unsettled=checker.unsettled,
        losers_lying=checker.losers_lying,
        payment_stops_play=checker.stops_play,
        decided=decided,
        raised={spot: stake * extra for spot, stake in stakes.items() if (extra := deal.stakes_down(spot).start - 1)},
        reserves={
            spot: ceil(stake * most) for spot, stake in stakes.items() if (most := game.bets[spot.bet].most_lost) > 1
        },
        pays_unseen="win" in _unbet_spots(round_, round_.rules.unsensed).values(),
        offers=round_.offers,
        insured=dict(round_.policies.taken),
        shoe=ShoeView(life.number, *burn, life.hands_left, _marks(round_, life), game.roads),
        headline=game.headline(settlement.result) if settlement and settlement.result else "",
        settlement=settlement,
        needs_check=round_.needs_check and not settlement,
        holds=tuple(dict.fromkeys(alarm.code for alarm in round_.holds)),
    )


def _marks(round_: Round, life: ShoeLife) -> tuple[str, ...]:
    return (*life.marks, mark) if (mark := round_.mark) else tuple(life.marks)


def _instruction(round_: Round) -> str:
    if round_.is_closing:
        return "NO MORE BETS"
    return "READING THE BETS" if round_.sweep and round_.cards.deal.finished else round_.cards.deal.instruction


def _decided(round_: Round, payments: PaymentList) -> dict[Spot, Verdict]:
    if round_.settlement:
        return {bet.spot: bet.verdict for bet in round_.settlement.bets}
    deal = round_.cards.deal
    listed = (line.spot for line in payments.lines if line.spot in round_.stakes.played)
    return {spot: verdict(deal.payout(spot)) for spot in listed if deal.decided(spot)}


def _spots(round_: Round, felt: Felt, decided: dict[Spot, Verdict], payments: PaymentList) -> dict[Spot, SpotState]:
    spots: dict[Spot, SpotState]
    if round_.settlement:
        shared = [Spot(ANY_SEAT, bet) for bet in round_.rules.bets] if round_.game.colours else None
        spots = _unbet_spots(round_, shared or round_.rules.unsensed)
        spots.update(decided)
    elif round_.is_betting:
        spots = dict.fromkeys([*felt, *round_.stakes.keyed], "bet")
    else:
        seat = None if round_.is_closing else round_.cards.deal.seat_in_turn
        spots = {spot: "due" if _is_due(spot, seat, round_) else "closed" for spot in round_.stakes.played}
        if seat == DEALER:
            spots[DEALERS_LIGHT] = "due"
        spots.update(decided)
        spots.update(dict.fromkeys(round_.stakes.disturbed, "disturbed"))
    checker = round_.payments.checker
    for spot in [spot for spot, watch in checker.watches.items() if checker.is_on and watch.has_moved]:
        spots.pop(spot, None)
        spots.pop(Spot(ANY_SEAT, spot.bet), None)
    spots.update((mistake.spot, "disturbed") for mistake in payments.mistakes)
    if round_.game.colours:  # a position has one light, whoever's chips are on it
        for spot, state in sorted(spots.items(), key=lambda item: item[1] == "disturbed"):
            spots[Spot(ANY_SEAT, spot.bet)] = state
    return spots


def _is_due(spot: Spot, seat_in_turn: int | None, round_: Round) -> bool:
    return spot.seat == seat_in_turn and round_.game.bets[spot.bet].kind == "main"


def _unbet_spots(round_: Round, spots: Sequence[Spot]) -> dict[Spot, SpotState]:
    """Those of these spots that would not be collected, whether or not the table saw a bet there."""
    deal = round_.cards.deal
    if not round_.settlement or round_.is_void or not deal.finished or round_.game.deals_to_seats:
        return {}
    verdicts = {spot: verdict(deal.payout(spot)) for spot in spots}
    return {spot: fate for spot, fate in verdicts.items() if fate != "lose"}
