"""The commands that act on a round. Its sources add their own."""

from collections.abc import Iterator
from functools import partial

from firmware_app.records.events import AmountKeyed, Key
from firmware_app.records.outcomes import AlarmCode
from firmware_app.station.commands import Command, require
from firmware_app.station.view import Task
from firmware_app.table.insurance import Policy
from firmware_app.table.round import SIGNED_OFF, Round
from firmware_app.table.stakes import Felt


def round_commands(round_: Round, felt: Felt) -> Iterator[Command]:
    over = {"the round is over": round_.settlement}
    card_to_key = {"a card must be keyed in first": round_.task is Task.KEY_CARD}
    not_held = {"the round is not held": not round_.holds and not round_.payments.checker.stops_play}
    no_decision = {"no decision has been made since the last card": round_.is_void or not round_.cards.can_undo_move}
    no_award = {"no jackpot is waiting": not round_.unsigned}
    cannot_void = {"the round is void already": round_.is_void, SIGNED_OFF: round_.jackpots.has_paid_an_award}
    cannot_hold = {"bets are open, so there is no round to hold": round_.is_betting}
    yield Command("close", "dealer", over, lambda _: round_.close(), useful=round_.is_betting)
    if round_.task is Task.CHECK_STAKES:
        yield Command("confirm", "dealer", {}, lambda _: round_.stakes.accept_new_amounts())
    else:
        yield Command("confirm", "dealer", card_to_key, lambda _: round_.confirm(), useful=round_.needs_check)
    takes_a_stake = round_.is_betting or round_.takes_missed_stakes or round_.stakes.open_to_keying
    yield Command("stake", "dealer", over, partial(_key_stake, round_, felt), AmountKeyed, useful=takes_a_stake)
    yield Command("insure", "dealer", {}, partial(_insure, round_), AmountKeyed, useful=round_.offers)
    yield Command("accept", "supervisor", not_held, lambda _: round_.accept())
    yield Command("void", "supervisor", cannot_void, partial(_void, round_))
    yield Command("hold", "supervisor", cannot_hold, lambda _: round_.hold_for_dispute())
    yield Command("take-back", "supervisor", no_decision, partial(_take_back, round_))
    yield Command("sign-off", "supervisor", no_award, lambda _: round_.jackpots.sign_off(round_.settlement))
    moves = round_.cards.deal.moves if round_.is_closing or round_.is_dealing else ()
    rows = {move: Command(move, "dealer", {}, partial(_make_move, round_)) for move in moves}
    rows |= {row.name: row for source in round_.sources for row in source.commands()}  # a source may take a move over
    yield from rows.values()


def _make_move(round_: Round, key: Key) -> None:
    round_.begin_deal()
    round_.cards.make(key.command)


def _void(round_: Round, key: Key) -> None:
    round_.void(key.reason or "voided by a supervisor")


def _take_back(round_: Round, key: Key) -> None:
    round_.cards.undo_move()
    round_.reopen()


def _key_stake(round_: Round, felt: Felt, keyed: AmountKeyed) -> None:
    """A missed stake is taken only from a dealer who is signed in, since the keypad does not say who keyed it."""
    is_missed = bool(keyed.user) and round_.takes_missed_stakes
    is_taken = round_.stakes.key_amount(keyed.spot, keyed.cents, felt, is_missed=is_missed)
    require(is_taken, f"{keyed.spot} takes no keyed amount now")


def _insure(round_: Round, keyed: AmountKeyed) -> None:
    """An amount adds to the seat's insurance, and 0 takes it back while its offer stands."""
    spot, policies = keyed.spot, round_.policies
    cards_face_up = round_.cards.count_face_up
    policy = next((Policy(spot, offer, cards_face_up) for offer in round_.offers if offer.bet == spot.bet), None)
    if keyed.cents:
        refusal = policies.add(policy, keyed.cents) if policy else "no such insurance is on offer now"
        if refusal:
            round_.alarm(AlarmCode.BET_REFUSED, refusal, spot)
    elif policy in policies.taken:
        policies.cancel(policy)
    elif policies.covers(spot) and not round_.settlement:
        round_.alarm(AlarmCode.BET_LIFTED, "insurance stands once its offer has ended", spot)
    round_.cards.deal.insured = bool(policies.taken)
