"""A short run of the proof of the core, and faults that each of its checks must find."""

from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from firmware_app.cabinet import cabinet
from firmware_app.cabinet.books import Books
from firmware_app.games.money import Rounding
from firmware_app.records.snapshot import SavedState
from firmware_app.station.station import Station
from firmware_app.station.totals import Totals
from firmware_app.table.cards.dealt import Dealt
from firmware_app.table.meters import Meters
from firmware_app.table.sources.shoe import Shoe
from firmware_app.table.stakes import Stakes
from tests.proof.core.__main__ import plan
from tests.proof.core.run import CheckFailedError
from tests.proof.core.session import TABLES, play_session


def test_a_few_rounds_at_every_table_pass_every_check():
    counts = Counter()
    for name, (preset, _) in TABLES.items():
        counts.update(play_session(name, 1, 3 if preset in ("niu-niu", "blackjack") else 8))
    assert counts["rounds replayed"] == counts["rounds"] > 100
    for kind in ("rounds disturbed", "stray events", "void", "restarts from the snapshot", "rounds with a rerun"):
        assert counts[kind], kind


@pytest.mark.slow
def test_the_account_and_the_table_agree_on_five_of_a_rank_that_a_supervisor_accepted():
    assert play_session("niu-niu, by seat, linked", 150000001, has_reruns=False, is_replayed=False)["rounds"] == 100


def test_a_sessions_command_repeats_it_with_every_check():
    *_, piece = plan(["baccarat", "squeeze"], 400, 7, every_check=False)
    (alone,) = plan(["squeeze"], 100, 1_000_007, every_check=False)
    assert piece.command == alone.command == "python -m tests.proof.core --table 'squeeze' --seed 1000007 --rounds 100"
    assert piece.arguments[0].args == alone.arguments[0].args
    assert alone.arguments[0].keywords == {"has_reruns": True, "is_replayed": True}


def a_cent_too_much(right):
    return lambda rounding, stake, multiple: right(rounding, stake, multiple) + (multiple == Fraction(19, 20))


def no_maximum(right):
    return lambda stakes, spot, stake: stakes.played.update({spot: stake})


def a_meter_fed_twice(right):
    return lambda meters, bet, stake: right(meters, bet, 2 * stake)


def no_handle(right):
    return lambda totals, settlement: right(totals, replace(settlement, bets=()))


def credit_kept_at_a_cash_out(right):
    return lambda books: books.credit


def a_count_of_face_down_cards(right):
    return lambda shoe: shoe._round.cards.on_felt


def a_face_down_card_in_a_step(right):
    return lambda cards, drawn: right(cards, drawn)._replace(card=drawn.card)


def a_whole_ticket_in_the_view(right):
    return lambda ticket: ticket


def a_snapshot_without_the_shoe(right):
    def take_snapshot(saved):
        parts = saved._parts
        saved._parts = {kind: part for kind, part in parts.items() if kind.__name__ != "ShoeState"}
        right(saved)
        saved._parts = parts

    return take_snapshot


def state_that_no_event_gives(right):
    calls = iter(range(10**9))
    return lambda station, *arguments: right(station, *arguments) or station._totals.alarms.update(x=next(calls))


@pytest.mark.parametrize(
    ("kind", "table", "owner", "name", "fault"),
    [
        ("money", "starter", Rounding, "net", a_cent_too_much),
        ("money", "dragon-tiger", Stakes, "_play", no_maximum),
        ("money", "baccarat, linked", Meters, "contribute", a_meter_fed_twice),
        ("money", "roulette", Totals, "count_round", no_handle),
        ("money", "slot", Books, "withdraw_credit", credit_kept_at_a_cash_out),
        ("secrecy", "squeeze", Shoe, "_public_cards", a_count_of_face_down_cards),
        ("secrecy", "squeeze, Angel Eye", Dealt, "_step_of", a_face_down_card_in_a_step),
        ("secrecy", "slot", cabinet, "_masked", a_whole_ticket_in_the_view),
        ("replay", "roulette", SavedState, "take_snapshot", a_snapshot_without_the_shoe),
        ("replay", "slot", Station, "_hand_over", state_that_no_event_gives),
    ],
)
def test_a_planted_fault_is_found(kind, table, owner, name, fault, monkeypatch):
    monkeypatch.setattr(owner, name, fault(getattr(owner, name)))
    with pytest.raises(CheckFailedError, match=f"^{kind}: "):
        play_session(table, 1, 30 if kind == "replay" or table == "slot" else 100)
