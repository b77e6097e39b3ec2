"""Rounds on a shoe that deals the hand itself, told in its own frames."""

import pytest

from hal_sim.devices.angel_eye import card_byte, frame
from tests.drivers.frames import ANGEL_EYE_HAND
from tests.support import (
    ANGEL_EYE,
    BANKER_NATURAL,
    BANKER_NATURAL_RESULT,
    HIDING_ANGEL_EYE,
    PLAYER_NATURAL,
    bets,
    one_round,
    play,
)

TABLE = f"{ANGEL_EYE}; bet 1 banker 100"
PAID = {(1, "banker"): ("100.00", "95.00")}
CARDS = [
    ("D", position, card_byte(card)) for position, card in [(0x81, "QC"), (0x91, "4S"), (0x82, "AC"), (0x92, "4H")]
]
BANKER_WITH_A_PAIR, BANKER, PLAYER_WITH_A_BANKER_PAIR = ("G", 0xC2), ("G", 0xC0), ("G", 0x92)


def wire(*reports, first=1):
    """None is a frame that is lost."""
    numbered = [((first + index - 1) % 9 + 1, report) for index, report in enumerate(reports) if report]
    return "; ".join(f"wire shoe {(frame(seq, kind, bytes(rest)) * 3).hex()}" for seq, (kind, *rest) in numbered)


def test_the_recorded_hand():
    round_ = one_round(f"{TABLE}; wire shoe {b''.join(ANGEL_EYE_HAND).hex(' ')}")
    assert (round_["result"], bets(round_), round_["alarms"]) == (BANKER_NATURAL_RESULT, PAID, [])


def test_two_hands_in_one_burst_are_each_lit():
    rounds = play(f"{TABLE}; wire shoe {(b''.join(ANGEL_EYE_HAND) * 2).hex(' ')}")
    assert [round_["bets"][0]["light"] for round_ in rounds] == ["win", "win"]


@pytest.mark.parametrize("cut_after", range(len(ANGEL_EYE_HAND)))
def test_repeats_that_straddle_a_restart_count_once(cut_after):
    before, after = b"".join(ANGEL_EYE_HAND[: cut_after + 1]), b"".join(ANGEL_EYE_HAND[cut_after:])
    round_ = one_round(f"{TABLE}; wire shoe {before.hex()}; power-cut; wire shoe {after.hex()}")
    assert (round_["result"], bets(round_), round_["alarms"]) == (BANKER_NATURAL_RESULT, PAID, [])


@pytest.mark.parametrize("shoe", [ANGEL_EYE, HIDING_ANGEL_EYE])
def test_players_first_card_ends_one_round_and_starts_the_next(shoe):
    first, second = play(f"{shoe}; bet 1 banker 100; {BANKER_NATURAL}; bet 2 player 10; {PLAYER_NATURAL}")
    assert bets(first) == PAID
    assert bets(second) == {(1, "banker"): ("100.00", "-100.00"), (2, "player"): ("10.00", "10.00")}
    assert first["alarms"] == second["alarms"] == []


def test_bets_reopen_after_the_pay_interval_and_a_later_next_is_no_mistake():
    first, second = play(
        f"{ANGEL_EYE}; set table.pay_interval 5; bet 1 banker 100; {BANKER_NATURAL}; wait 4; expect round 1;"
        f"wait 2; expect round 2; expect light 1 banker bet; next; {PLAYER_NATURAL}"
    )
    assert (first["alarms"], second["alarms"], second["bets"]) == ([], [], [])


def test_no_light_shows_a_result_before_the_shoe_has_agreed():
    steps = f"{TABLE}; {wire(*CARDS)}; expect light 1 banker closed; {wire(BANKER_WITH_A_PAIR, first=5)}"
    assert bets(one_round(f"{steps}; expect light 1 banker win")) == PAID


def test_a_shoe_that_gives_no_result_does_not_hold_the_table_up():
    assert bets(one_round(f"{TABLE}; {wire(*CARDS)}; wait 3.5; expect light 1 banker win")) == PAID


@pytest.mark.parametrize("call", [BANKER, PLAYER_WITH_A_BANKER_PAIR])
@pytest.mark.parametrize("pause", ["", "wait 5"])
class TestAResultThatDisagreesWithOurs:
    @pytest.fixture
    def held(self, call, pause):
        return f"{TABLE}; {wire(*CARDS)}; {pause}; {wire(call, first=5)}; expect prompt CALL SUPERVISOR"

    @pytest.mark.sample
    def test_waits_for_a_supervisor(self, held):
        assert play(f"{held}; wait 60; power-cut; next; expect light 1 banker closed") == []

    @pytest.mark.sample
    def test_pays_by_the_cards_once_it_is_accepted(self, held):
        round_ = one_round(f"{held}; accept")
        assert (bets(round_), round_["alarms"]) == (PAID, ["result-mismatch"])

    @pytest.mark.sample
    def test_can_be_voided(self, held):
        round_ = one_round(f"{held}; void")
        assert (round_["status"], round_["alarms"]) == ("void", ["result-mismatch"])


def test_a_hand_dealt_during_a_hold_is_played_afterwards_for_the_chips_that_lay_at_its_first_card():
    first, second = play(
        f"{TABLE}; {wire(*CARDS, BANKER)}; cards 9S; bet 2 player 500; cards 2D KH 3C; power-cut; accept;"
        "expect light 1 banker win; press B; power-cut"
    )
    assert bets(first) == PAID
    assert bets(second) == {(1, "banker"): ("100.00", "-100.00")}


def test_a_card_that_the_tableau_does_not_call_for_is_a_mismatch():
    steps = wire(*CARDS, ("D", 0x83, card_byte("2C")), BANKER_WITH_A_PAIR)
    assert play(f"{TABLE}; {steps}; expect alarm result-mismatch") == []


@pytest.mark.parametrize("ending", [("S",), ("G", 0xF0)])
@pytest.mark.parametrize("clearing", ["next; bet 1 banker 100", ""])
@pytest.mark.sample
def test_a_hand_that_the_shoe_gives_up_is_void(ending, clearing):
    void, after = play(f"{TABLE}; {wire(*CARDS[:2], ending)}; {clearing}; {BANKER_NATURAL}")
    assert (void["status"], bets(void)) == ("void", {(1, "banker"): ("100.00", "0.00")})
    assert (after["round"], bets(after), after["alarms"]) == (2, PAID, [])


def test_a_restart_of_the_shoe_between_hands_voids_nothing():
    rounds = play(f"{TABLE}; {wire(('S',), *CARDS, BANKER_WITH_A_PAIR, ('S',))}")
    assert [bets(round_) for round_ in rounds] == [PAID]


def test_the_rest_of_a_hand_that_a_supervisor_voided_starts_no_round():
    rest = wire(*CARDS[2:], BANKER_WITH_A_PAIR, first=3)
    void, after = play(f"{ANGEL_EYE}; {wire(*CARDS[:2])}; unplug shoe; void; plug shoe; {rest}; {PLAYER_NATURAL}")
    assert (void["status"], after["round"], after["result"]["winner"]) == ("void", 2, "player")


@pytest.mark.parametrize(("lost", "card"), list(enumerate(["QC", "4S", "AC", "4H"])))
def test_a_lost_frame_is_a_misread_whose_card_the_dealer_keys(lost, card):
    reports = [None if index == lost else report for index, report in enumerate(CARDS)]
    steps = f"{TABLE}; {wire(('P',), *reports, BANKER_WITH_A_PAIR)}; wait 10; expect winner none; key-card {card}"
    round_ = one_round(steps)
    assert (round_["result"], round_["alarms"]) == (BANKER_NATURAL_RESULT, ["misread"])


def test_a_lost_frame_of_players_third_card_does_not_give_player_bankers():
    first_four = [("D", position, card_byte("AC")) for position in (0x81, 0x91, 0x82, 0x92)]
    steps = wire(*first_four, None, ("D", 0x93, card_byte("7D")), ("G", 0xC3))
    round_ = one_round(f"{TABLE}; {steps}; expect prompt KEY CARD PLAYER 3; key-card 2H")
    assert round_["result"] == {"winner": "banker", "player": ["AC", "AC", "2H"], "banker": ["AC", "AC", "7D"]}


def test_a_card_that_the_shoe_reads_at_the_second_try_needs_no_key():
    steps = wire(CARDS[0], ("E", 0x81), ("e", 0x81), *CARDS[1:], BANKER_WITH_A_PAIR)
    round_ = one_round(f"{TABLE}; {steps}")
    assert (bets(round_), round_["alarms"]) == (PAID, ["misread"])


def test_hidden_cards_whose_values_were_missed_are_keyed_and_the_next_hand_is_not_lost():
    first, second = play(
        f"{HIDING_ANGEL_EYE}; bet 1 banker 100; cards QC 4S AC; unplug shoe; cards 4H; plug shoe;"
        f"{PLAYER_NATURAL}; expect prompt KEY CARD BANKER 2; key-card 4H; expect prompt KEY CARD PLAYER 1;"
        "key-card QC; key-card 4S; key-card AC; confirm; press B"
    )
    assert (first["result"], second["result"]["winner"]) == (BANKER_NATURAL_RESULT, "player")


def test_an_early_next_is_a_wrong_key_here_too():
    round_ = one_round(f"{TABLE}; next; {BANKER_NATURAL}")
    assert (bets(round_), round_["alarms"]) == (PAID, ["bad-move"])


def test_the_dealer_is_told_how_to_go_on_if_hidden_values_never_come():
    round_ = one_round(
        f"{HIDING_ANGEL_EYE}; cards QC 4S; unplug shoe; cards AC 4H; plug shoe; key-card AC; key-card 4H;"
        "confirm; expect prompt OR KEY CARD PLAYER 1; key-card QC; key-card 4S"
    )
    assert round_["result"] == BANKER_NATURAL_RESULT


@pytest.mark.parametrize("ending", ["next", "void"])
def test_the_simulated_shoe_takes_no_numbers_from_a_script_that_spells_its_frames_out(ending):
    hand = (*CARDS, BANKER_WITH_A_PAIR)
    rounds = play(f"{ANGEL_EYE}; {wire(*hand)}; {ending}; {wire(*hand, first=6)}")
    assert [round_["alarms"] for round_ in rounds] == [[], []]


def test_a_kept_card_outlasts_a_void():
    _, second = play(f"{ANGEL_EYE}; {BANKER_NATURAL} 9D; keep; void; cards 2D KH 3C")
    assert second["result"]["player"] == ["9D", "KH"]


def test_the_simulated_shoe_does_not_draw_again_a_hidden_card_that_is_keyed_while_it_is_unplugged():
    keyed = "key-card 4H; key-card QC; key-card 4S; key-card AC; confirm"  # as the prompt asks
    steps = f"cards QC 4S AC; unplug shoe; cards 4H; {keyed}; plug shoe; next; {BANKER_NATURAL}"
    rounds = play(f"{ANGEL_EYE}; set shoe.hides_values true; {steps}")
    assert [round_["result"] for round_ in rounds] == [BANKER_NATURAL_RESULT] * 2


@pytest.mark.parametrize(
    ("first_four", "player", "banker"),
    [("AD JD 5S TS", ["AD", "5S"], ["JD", "TS", "7H"]), ("JD AD TS 6S", ["JD", "TS", "7H"], ["AD", "6S"])],
)
def test_a_third_card_keyed_while_the_values_are_hidden_goes_to_the_hand_that_drew_it(first_four, player, banker):
    round_ = one_round(f"{ANGEL_EYE}; set shoe.hides_values true; cards {first_four}; misread; key-card 7H")
    assert (round_["result"]["player"], round_["result"]["banker"], round_["alarms"]) == (player, banker, ["misread"])
