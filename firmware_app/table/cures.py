"""When an alarm of a round no longer calls for anybody. One that is not named here stands until the round ends."""

from firmware_app.games.bets import Spot
from firmware_app.records.outcomes import Alarm, AlarmCode
from firmware_app.table.payments.checker import alarm_of
from firmware_app.table.phases import Blocker
from firmware_app.table.round import Round
from firmware_app.table.stakes import Felt

SUSPECT_CHIP = (AlarmCode.UNKNOWN_CHIP, AlarmCode.DUPLICATE_CHIP)

_FOR_THE_DEALER = {Blocker.CARD_TO_KEY, Blocker.NUMBER_TO_KEY, Blocker.CARDS_TO_CHECK}


def is_cured(alarm: Alarm, round_: Round, felt: Felt) -> bool:
    if round_.has_held_for(alarm):
        return alarm not in round_.holds
    if alarm.spot:
        return _is_cured_at(alarm.spot, alarm, round_, felt)
    if alarm.code == AlarmCode.OVERDRAW:
        return round_.is_void or not round_.cards.overdrawn
    if alarm.code == AlarmCode.MISREAD:
        return not _is_something_unread(round_)
    return False


def outlasts_round(alarm: Alarm, felt: Felt) -> bool:
    if alarm.code in SUSPECT_CHIP and alarm.spot:
        return felt.get(alarm.spot, 0) is None
    return alarm.code == AlarmCode.UNSHUFFLED


def _is_something_unread(round_: Round) -> bool:
    """The burn comes between rounds, so its first card may be unread while a result is on show."""
    if any(source.has_misread for source in round_.sources):
        return True
    return not round_.settlement and (round_.cards.has_unread or not round_.blockers.isdisjoint(_FOR_THE_DEALER))


def _is_cured_at(spot: Spot, alarm: Alarm, round_: Round, felt: Felt) -> bool:
    stakes, bet = round_.stakes, round_.game.bets.get(spot.bet)
    if bet and bet.kind == "insurance":  # it has no chips, so all that can go wrong is a refused key
        return True
    match alarm.code:
        case AlarmCode.WRONG_PAY | AlarmCode.NOT_COLLECTED:
            watch = round_.payments.checker.watches.get(spot)
            return not (watch and watch.awaits_remedy and alarm_of(watch.finding).code == alarm.code)
        case AlarmCode.STAKE_DOUBT:
            return round_.is_void or spot not in stakes.disturbed
        case AlarmCode.STAKE_SHORT:
            return bool(round_.settlement) or spot not in round_.missing_chips
        case AlarmCode.LATE_BET:
            raises = round_.cards.deal.stakes_down(spot).start - 1 if round_.is_dealing and spot in stakes.played else 0
            return not stakes.has_late_chips(spot, felt, raises)
        case AlarmCode.BET_LIFTED:
            return stakes.is_whole(spot, felt)
        case AlarmCode.BET_REFUSED:
            return spot not in stakes.refused or (spot not in felt and spot not in stakes.keyed)
        case AlarmCode.BET_LIMIT:
            return stakes.is_within_limits(spot, felt)
    return False
