"""The public view of the table. Every output is drawn from it, and it cannot hold a face-down card."""

from collections.abc import Sequence
from math import ceil
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from firmware_app.games.bets import ANY_SEAT, DEALER, DEALERS_LIGHT, Offer, Spot
from firmware_app.games.game import Game, Hand, Place
from firmware_app.games.money import Cents
from firmware_app.games.roads import Roads, RoadSettings, draw_roads
from firmware_app.table.cabinet.reels import SPIN
from firmware_app.table.cabinet.view import CabinetView, cabinet_view
from firmware_app.table.counters import Counters
from firmware_app.table.events import WHEEL
from firmware_app.table.outcomes import Alarm, Award, MeterMoves, SettledBet, Settlement, Verdict
from firmware_app.table.pricing import verdict
from firmware_app.table.round import Round, Task
from firmware_app.table.rules import Rules
from firmware_app.table.shaking import ShakeState
from firmware_app.table.table import Table

SpotState = Literal["bet", "closed", "due", "disturbed"] | Verdict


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
    rules: Rules
    game: Game  # its bets and pay table; it holds nothing of any round
    counters: Counters
    dice: tuple[int, ...]
    round: int
    task: Task
    instruction: str  # the game's own words for the dealer's next act
    due: Place | None
    to_key: Place | None  # a card that lies face up, and that the table does not know
    moves: tuple[str, ...]
    hands: tuple[Hand, ...]
    totals: tuple[str, ...]
    shake: ShakeState
    shakes: int
    needs_number: bool  # no wheel will give it
    early_bets: tuple[SettledBet, ...]  # decided before the round's result
    shown_early: frozenset[Spot]  # such bets, once the result has come
    raised: dict[Spot, Cents]  # what doubles and splits have added
    reserves: dict[Spot, Cents]  # what a bet could lose, where that is more than its stake
    colours: tuple[str, ...]  # each seat's, if they share one layout
    pays_unseen: bool  # a spot that no sensor watches has won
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
    pause: str  # why the table takes no bets, if it is closed or in service
    cabinet: CabinetView | None
    pending_hits: tuple[MeterMoves, ...]  # that the floor has yet to price
    # These come from the controller, not from the table.
    halt: str = ""  # why play must stop
    floor_lost: bool = False


def public_view(table: Table) -> View:
    round_ = table.round
    deal, settlement = round_.cards.deal, round_.settlement
    in_play, game = round_.closed and not round_.is_void, round_.game
    stakes = {spot: stake for spot, stake in round_.stakes.played.items() if stake and in_play}
    wheel_is_out = not round_.rules.has_wheel or WHEEL in table.standing.lost
    early_bets, counters = round_.early_bets, table.standing.counters
    cabinet = cabinet_view(round_, table.standing) if round_.rules.cabinet else None
    return View(
        rules=round_.rules,
        game=game,
        counters=replace(counters, alarms=dict(counters.alarms)),
        dice=deal.dice if in_play else (),
        round=round_.number,
        task=round_.task,
        instruction=deal.instruction,
        due=deal.due,
        to_key=round_.cards.to_key or next(iter(deal.unread), None),
        moves=tuple(deal.moves) if in_play else (),
        hands=deal.hands if in_play else (),
        totals=tuple(deal.totals) if in_play else ("",),
        shake=round_.shake.state if in_play and deal.wants_roll else "",
        shakes=round_.shake.count,
        needs_number="wheel" in game.equipment and not deal.finished and (round_.needs_number or wheel_is_out),
        early_bets=early_bets,
        shown_early=frozenset(round_.shown_early),
        raised={spot: stake * extra for spot, stake in stakes.items() if (extra := deal.stakes_down(spot).start - 1)},
        reserves={
            spot: ceil(stake * most) for spot, stake in stakes.items() if (most := game.bets[spot.bet].most_lost) > 1
        },
        colours=tuple(game.colours),
        pays_unseen="win" in _unbet_spots(round_, round_.rules.unsensed).values(),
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
        spots=_lamps(cabinet) if cabinet else _spots(table, early_bets),
        labels={name: bet.label for name, bet in round_.game.bets.items()},
        holds=tuple(dict.fromkeys(alarm.code for alarm in round_.holds)),
        latest_alarm=table.latest_alarm,
        alarm_count=table.alarm_count,
        lost=tuple(table.standing.lost),
        door_open=table.standing.door_open,
        pause=table.standing.pause,
        cabinet=cabinet,
        pending_hits=tuple(table.standing.floor.pending),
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


def _spots(table: Table, early_bets: tuple[SettledBet, ...]) -> dict[Spot, SpotState]:
    round_ = table.round
    spots: dict[Spot, SpotState]
    if round_.settlement:
        shared = [Spot(ANY_SEAT, bet) for bet in round_.rules.bets] if round_.game.colours else None
        spots = _unbet_spots(round_, shared or round_.rules.unsensed)
        spots.update((bet.spot, bet.verdict) for bet in round_.settlement.bets)
    elif not round_.closed:
        spots = dict.fromkeys([*table.standing.felt, *round_.stakes.keyed_spots()], "bet")
    else:
        seat = round_.cards.deal.seat_in_turn
        spots = {spot: "due" if _is_due(spot, seat, round_) else "closed" for spot in round_.stakes.played}
        spots.update({DEALERS_LIGHT: "due"} if seat == DEALER else {})
        spots.update((bet.spot, bet.verdict) for bet in early_bets)
        spots.update(dict.fromkeys(round_.stakes.disturbed, "disturbed"))
    if round_.game.colours:  # a position has one light, whoever's chips are on it
        for spot, state in sorted(spots.items(), key=lambda item: item[1] == "disturbed"):
            spots[Spot(ANY_SEAT, spot.bet)] = state
    return spots


def _lamps(cabinet: CabinetView) -> dict[Spot, SpotState]:
    """Each button's lamp, and the light on top, which tells of the last game or calls an attendant."""
    lamps: dict[Spot, SpotState] = {Spot(ANY_SEAT, button): "bet" for button in cabinet.buttons}
    if cabinet.auto_play:
        lamps[Spot(ANY_SEAT, "auto-play")] = "due"
    if cabinet.lock_ups and cabinet.lock_ups != ("hand pay",):
        lamps[SPIN] = "disturbed"
    elif cabinet.reels:
        lamps[SPIN] = "closed" if cabinet.in_play else verdict(cabinet.reels.won - cabinet.reels.stake)
    return lamps


def _is_due(spot: Spot, seat_in_turn: int | None, round_: Round) -> bool:
    return spot.seat == seat_in_turn and round_.game.bets[spot.bet].kind == "main"


def _unbet_spots(round_: Round, spots: Sequence[Spot]) -> dict[Spot, SpotState]:
    """Those of these spots that would not be collected, whether or not the table saw a bet there."""
    deal = round_.cards.deal
    if not round_.settlement or round_.is_void or not deal.finished or round_.game.deals_to_seats:
        return {}
    verdicts = {spot: verdict(deal.payout(spot)) for spot in spots}
    return {spot: fate for spot, fate in verdicts.items() if fate != "lose"}
