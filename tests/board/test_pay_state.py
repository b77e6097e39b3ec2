"""What the board says can be won, against what the table pays."""

from decimal import Decimal

import pytest

from firmware_app.board.board_state import board_state
from firmware_app.board.words import board_words
from tests.board.support import fed
from tests.floor.caller import LINKED
from tests.support import bench

POWER9 = (
    "set power9 { stake = 7, other_seat_prize = 901, both_suited = 802, both_royal = 703, one_suited = 604, "
    "one_royal = 505, star_seed = 9000, banker_seed = 8000, player_seed = 7000 }"
)
JACKPOT = (
    "set jackpot { stakes = [3, 1], seed = 9000, percent = 0, royal_flush = 75, straight_flush = 12, "
    "four_of_a_kind = 1000, full_house = 400, flush = 200, straight = 100, three_of_a_kind = 50 }"
)
DEALER_FIRST = "dice 4 4; cards 2C 4D 7C JD KC"


def promise(state, event, stake):
    (jackpot,) = state["jackpots"]
    (prize,) = (prize for prize in jackpot["prizes"] if prize["for"] == event)
    return prize["wins"][jackpot["stakes"].index(f"{stake}.00")]


def paid_by_the_dealer(state):
    return [Decimal(row["amount"]) for row in state["payments"] if row["verb"] == "pay" and row["bet"] != "equal"]


@pytest.mark.parametrize(
    ("event", "cards", "meter", "amount"),
    [
        ("both-match", "QH 9C 9C QH", "star", "9000.35"),
        ("banker-matches", "4D 9C 4S QH", "banker", "8000.35"),
        ("player-matches", "9C 4D QH 4S", "player", "7000.35"),
        ("both-other", "QD QS 9S 9D", None, "901.00"),
        ("both-suited", "KD KS 9D 9S", None, "802.00"),
        ("both-royal", "KD KS 9D 9H", None, "703.00"),
        ("one-suited", "KD 4S 9D 4H", None, "604.00"),
        ("one-royal", "KD 4S 9S 4H", None, "505.00"),
        ("either-other", "QD 4S 9S 4H", None, "901.00"),
    ],
)
def test_power9_pays_what_the_board_promises_and_the_board_names_the_winner(event, cards, meter, amount):
    either = "set power9.other_seat either" if event == "either-other" else ""
    state = fed("baccarat", f"{POWER9}; {either}", f"bet 1 power9 7; cards {cards}")
    whole_meter = {"amount": None, "meter": meter, "percent": "100"}
    assert promise(state, event, 7) == (whole_meter if meter else {"amount": amount, "meter": None, "percent": None})
    assert state["hits"] == [{"round": 1, "seat": 1, "meter": meter, "amount": amount}]
    assert paid_by_the_dealer(state) == [Decimal(amount)]
    assert f"prize.{event}" in state["words"]["languages"][0]


@pytest.mark.parametrize(
    ("event", "cards", "at_one", "at_three"),
    [
        ("royal-flush", "TS JS QS KS AS", "25%", "75%"),
        ("straight-flush", "5H 6H 7H 8H 9H", "4%", "12%"),
        ("four-of-a-kind", "5H 5S 5C 5D 9H", "333.33", "1000.00"),
        ("full-house", "5H 5S 5C 9D 9H", "133.33", "400.00"),
        ("flush", "2H 6H 7H 8H 9H", "66.66", "200.00"),
        ("straight", "5S 6H 7H 8H 9H", "33.33", "100.00"),
        ("three-of-a-kind", "5H 5S 5C 8D 9H", "16.66", "50.00"),
    ],
)
@pytest.mark.slow
def test_niu_nius_jackpot_pays_each_stake_what_the_board_promises(event, cards, at_one, at_three):
    for stake, expected in ((1, at_one), (3, at_three)):
        state = fed("niu-niu", JACKPOT, f"bet 2 equal 5; bet 2 jackpot {stake}; {DEALER_FIRST} {cards}")
        win = promise(state, event, stake)
        assert (win["amount"] or f"{win['percent']}%") == expected
        amount = Decimal(win["amount"] or 90 * Decimal(win["percent"]))
        assert [(hit["seat"], Decimal(hit["amount"])) for hit in state["hits"]] == [(2, amount)]
        assert paid_by_the_dealer(state) == [amount]
        assert f"prize.{event}" in state["words"]["languages"][0]


def test_a_prize_of_nothing_is_not_listed_and_nor_is_a_jackpot_that_the_table_lacks():
    (jackpot,) = fed("niu-niu", "set jackpot.straight_flush 0", "")["jackpots"]
    assert [prize["for"] for prize in jackpot["prizes"]][:2] == ["royal-flush", "four-of-a-kind"]
    assert fed("baccarat", "set table.bets ['player', 'banker']", "")["jackpots"] == []


def test_the_printed_cards_go_by_the_seats_own_numbers():
    settings = "set table.seats 2; set table.seat_numbers [3, 5]; set power9.printed ['KH 9D', 'JS 9S', 'QH 9C']"
    printed = fed("baccarat", settings, "")["jackpots"][0]["printed"]
    assert printed == [{"seat": 3, "cards": ("KH", "9D")}, {"seat": 5, "cards": ("JS", "9S")}]


def hits_after(table, steps):
    table.do(steps)
    return [tuple(hit.values()) for hit in board_state(table.rig.table_file, table.view)["hits"]]


def test_an_award_outlasts_its_round_only_until_it_is_signed_off():
    award, flat = (1, 1, "banker", "500.50"), (1, 2, None, "25.00")
    with bench() as table:
        assert hits_after(table, "bet 1 power9 5; bet 2 power9 5; cards 4D 9C 4S QH") == [award, flat]
        assert hits_after(table, "next") == [award]
        assert hits_after(table, "sign-off") == []
        assert hits_after(table, "bet 1 power9 5; cards 4D 9C 4S QH; sign-off") == [(2, 1, "banker", "500.25")]
        assert hits_after(table, "next") == []
        assert hits_after(table, "bet 1 power9 5; cards 4D 9C 4S QH; void") == []


def test_a_hit_that_the_floor_has_yet_to_price_has_no_amount():
    state = fed("baccarat", LINKED, "bet 1 power9 5; cards 4D 9C 4S QH")
    assert (state["hits"], state["pending"]) == ([], [{"seat": 1, "meter": "banker", "round": 1}])


def test_a_face_down_hit_looks_like_any_other_hand():
    hit, miss = (fed("squeeze", "", f"bet 1 power9 5; cards 4D {nine} 4S QH; open player") for nine in ("9C", "2C"))
    assert hit == miss


def test_niu_nius_multiples_are_the_tables_own():
    settings = "set table.bets ['double']; set pays.double [8, 7, 6, 5, 4, 3, 2.5, 1, 1, 1, 1, 1, 1, 1]"
    multiples = {row["hand"]: row["pays"] for row in fed("niu-niu", settings, "")["multiples"]}
    assert (len(multiples), multiples["five-small"], multiples["niu-7"]) == (14, {"double": "8"}, {"double": "2.5"})


def notes_in_english(preset, settings):
    with bench(settings, table=preset) as table:
        state, words = board_state(table.rig.table_file, table.view), board_words(table.rig.table_file)["languages"][0]
    blanks = [(note["name"], {**note["values"], "bet": words.get(f"bet.{note['bet']}")}) for note in state["notes"]]
    return " ".join(words[f"note.{name}"].format(**values) for name, values in blanks)


@pytest.mark.parametrize(
    ("preset", "settings", "said", "unsaid"),
    [
        ("dragon-tiger", "", "same rank and suit. On a suited tie Dragon and Tiger lose half.", "Pair"),
        ("dragon-tiger", "set pays.main_loses_on_tie 100", "lose 100%", "half"),
        ("dragon-tiger", "set pays.main_loses_on_tie 0", "are returned", "lose"),
        ("dragon-tiger", "set pays.tie_needs rank; set pays.tie 8", "wins on equal ranks", "only if suited"),
        ("dragon-tiger", "set pays.pair_includes_identical false", "Pair loses", "returned"),
        ("niu-niu", "", "Double can lose up to 6 stakes. Super can lose up to 13 stakes.", "Equal"),
        ("niu-niu", "set pays.commission 2.5; set table.bets ['super']", "2.5% commission", "Double can"),
        ("niu-niu", "set pays.commission 0", "the dealer's hand", "commission"),
        ("niu-niu", "set niu_niu.losses stake", "5% commission", "lose"),
        ("blackjack", "", "stands on every 17", "soft"),
        ("blackjack", "set blackjack.dealer_hits_soft_17 true", "hits soft 17", "stands"),
    ],
)
def test_the_notes_follow_the_settings(preset, settings, said, unsaid):
    notes = notes_in_english(preset, settings)
    assert said in notes
    assert unsaid not in notes
