"""Misreads, overdraws, and cards that leave the shoe while the table is blind."""

import pytest

from tests.core import no_wires
from tests.support import (
    BANKER_NATURAL,
    BANKER_NATURAL_RESULT,
    EVERY_SHOE,
    PLAYER_NATURAL,
    SHOES,
    bench,
    bets,
    one_round,
    play,
)

BARE = "; ".join(
    f"set {device}.driver none"
    for device in ("presence", "readers.chips", "keypad", "key_switch", "door", "buzzer", "display", "console")
)


@pytest.mark.parametrize("shoe", EVERY_SHOE)
@pytest.mark.parametrize(
    "dealing",
    [
        "misread; key-card QC; cards 4S AC 4H",
        "cards QC; misread; key-card 4S; cards AC 4H",
        "cards QC; misread; cards AC 4H; expect winner none; key-card 4S",
        "cards QC 4S AC; misread; key-card 4H",
        "cards QC; misread; misread; cards 4H; key-card 4S; key-card AC",
    ],
)
@pytest.mark.sample
def test_a_misread_card_keeps_its_place_until_it_is_keyed(shoe, dealing):
    round_ = one_round(f"{shoe}; bet 1 banker 100; {dealing}")
    assert (round_["result"], round_["alarms"]) == (BANKER_NATURAL_RESULT, ["misread"])


def test_nothing_settles_on_an_unread_card():
    assert no_wires.play("bet 1 banker 100; cards QC 4S AC; misread; confirm; next; expect alarm bad-move") == []


def test_a_misread_that_was_no_card_can_be_taken_back():
    assert no_wires.one_round("cards QC; misread; cards 4S AC 4H; no-card")["result"] == BANKER_NATURAL_RESULT


def test_a_card_that_the_scanner_missed_silently_can_be_keyed():
    round_ = one_round("set shoe.driver barcode; cards QC 4S; key-card AC; cards 4H")
    assert (round_["result"], round_["alarms"]) == (BANKER_NATURAL_RESULT, [])


def test_a_keyed_card_cannot_change_a_result():
    round_ = no_wires.one_round(f"{BANKER_NATURAL}; key-card 8C; no-card")
    assert (round_["result"], round_["alarms"]) == (BANKER_NATURAL_RESULT, ["bad-move"])


@pytest.mark.parametrize("blindness", ["power-cut", "unplug shoe; plug shoe"])
@pytest.mark.parametrize("shoe", EVERY_SHOE)
@pytest.mark.sample
def test_after_blindness_nothing_settles_until_the_dealer_confirms(shoe, blindness):
    with bench(shoe) as table:
        table.do(f"bet 1 banker 100; cards QC 4S; {blindness}; cards AC 4H; wait 5")
        table.do("expect winner none; expect light 1 banker closed")
        table.do("expect prompt CHECK CARDS; expect prompt PLAYER QC AC; expect prompt BANKER 4S 4H")
        table.do("confirm; expect net 1 banker 95; expect light 1 banker win")


def test_a_first_card_may_be_drawn_unseen_while_bets_are_open():
    with bench() as table:
        table.do("unplug shoe; cards QC; plug shoe; cards 4S AC 4H 9D; expect winner none")
        table.do("key-card QC; confirm; next")
        assert table.rounds[0]["result"] == BANKER_NATURAL_RESULT


@pytest.mark.parametrize("shoe", EVERY_SHOE)
@pytest.mark.parametrize(
    "mending",
    [
        "plug shoe; key-card AC; confirm; cards 4H",
        "plug shoe; key-card AC; cards 4H; expect winner none; confirm",
        "plug shoe; cards 4H; key-card AC; expect winner none; confirm",
        "key-card AC; confirm; plug shoe; cards 4H",
    ],
)
@pytest.mark.sample
def test_a_card_drawn_blind_is_keyed_into_its_true_place(shoe, mending):
    round_ = one_round(f"{shoe}; bet 1 banker 100; cards QC 4S; unplug shoe; cards AC; {mending}")
    assert (round_["result"], round_["alarms"]) == (BANKER_NATURAL_RESULT, ["device-lost"])


@pytest.mark.parametrize("shoe", EVERY_SHOE[:4])
@pytest.mark.parametrize(
    "dealing",
    [
        "unplug shoe; cards 4S; plug shoe; cards AC; unplug shoe; cards 4H; plug shoe;key-card 4S; key-card 4H",
        "unplug shoe; cards 4S; plug shoe; cards AC; power-cut; key-card 4S; cards 4H",
        "unplug shoe; cards 4S; plug shoe; misread; key-card 4S; key-card AC; cards 4H",
        "unplug shoe; key-card 4S; plug shoe; cards AC 4H",
    ],
)
@pytest.mark.sample
def test_cards_that_were_missed_at_several_points_each_find_their_place(shoe, dealing):
    assert one_round(f"{shoe}; cards QC; {dealing}; confirm")["result"] == BANKER_NATURAL_RESULT


def test_a_cards_number_cannot_slip_it_into_a_hand_that_is_not_being_checked():
    round_ = one_round("cards QC 4S AC; press C 8 A 1 enter; cards 4H")
    assert (round_["result"], round_["alarms"]) == (BANKER_NATURAL_RESULT, ["bad-move"])


def test_a_hand_with_a_card_missing_does_not_settle_on_the_wrong_cards():
    assert play("bet 1 banker 100; cards QC 4S; unplug shoe; cards AC; plug shoe; cards 4H 5D; wait 90") == []


@pytest.mark.parametrize("shoe", EVERY_SHOE)
def test_a_table_whose_shoe_has_failed_is_played_from_the_keypad(shoe):
    hand = "bet 1 banker 100; key-card QC; key-card 4S; key-card AC; key-card 4H; confirm; next"
    rounds = play(f"{shoe}; unplug shoe; {hand}; {hand}")
    assert [bets(round_) for round_ in rounds] == [{(1, "banker"): ("100.00", "95.00")}] * 2
    assert [round_["alarms"] for round_ in rounds] == [["device-lost"], []]


@pytest.mark.parametrize("shoe", [SHOES[0], EVERY_SHOE[-1]])
def test_a_mistyped_card_can_be_taken_back_before_it_is_confirmed(shoe):
    with bench(shoe) as table:
        table.do("unplug shoe; key-card QC; key-card 4S; key-card AC; key-card 5H; expect winner none")
        table.do("no-card; key-card 4H; confirm; next")
        assert table.rounds[0]["result"] == BANKER_NATURAL_RESULT


def test_half_a_card_report_has_the_cards_checked():
    with bench() as table:
        table.do(f"cards QC; wire shoe {b'[Game]<Card:4'.hex()}; cards AC 4H 9D; expect winner none")
        table.do("expect alarm misread; key-card 4S; confirm; next")
        assert table.rounds[0]["result"] == BANKER_NATURAL_RESULT


def test_a_shoes_own_error_is_shown_with_its_meaning():
    alarm = b"[GameAlarm]<Alarm:E7 Lid Open>".hex()
    round_ = one_round(f"wire shoe {alarm}; expect prompt DEVICE FAULT SHOE E7; {BANKER_NATURAL}")
    assert round_["alarms"] == ["device-fault"]


@pytest.mark.parametrize("shoe", EVERY_SHOE)
@pytest.mark.parametrize("overdraw", [f"{BANKER_NATURAL} 9D", f"{BANKER_NATURAL}; cards 9D; wait 1"])
class TestOverdraw:
    @pytest.mark.parametrize("ending", ["discard; next", "next"])
    @pytest.mark.sample
    def test_it_changes_no_result_and_is_discarded(self, shoe, overdraw, ending):
        first, second = play(f"{shoe}; {overdraw}; {ending}; {PLAYER_NATURAL}")
        assert (first["result"], first["alarms"]) == (BANKER_NATURAL_RESULT, ["overdraw"])
        assert (second["result"]["player"], second["alarms"]) == (["9S", "KH"], [])

    @pytest.mark.parametrize("between", ["next", "power-cut; next; power-cut"])
    @pytest.mark.sample
    def test_a_kept_card_opens_the_next_hand_and_leaves_its_bets_open(self, shoe, overdraw, between):
        first, second = play(f"{shoe}; {overdraw}; keep; {between}; bet 1 player 10; cards 2D KH 3C")
        assert (first["result"], first["alarms"]) == (BANKER_NATURAL_RESULT, ["overdraw"])
        assert second["result"] == {"winner": "player", "player": ["9D", "KH"], "banker": ["2D", "3C"]}
        assert (bets(second), second["alarms"]) == ({(1, "player"): ("10.00", "10.00")}, [])


def test_only_one_overdrawn_card_can_be_kept():
    first, second = no_wires.play(f"{BANKER_NATURAL} 9D 5C; keep; keep; next; cards 2D KH 3C")
    assert first["alarms"] == ["overdraw", "bad-move"]
    assert second["result"]["player"] == ["9D", "KH"]


def test_a_lost_card_keyed_with_its_number_passes_over_a_face_down_misread():
    round_ = one_round(
        "misread; line shoe drop 1; cards 4S; key-card 4S 2; cards AC 4H; open banker; open player; key-card QC",
        table="squeeze",
    )
    assert (round_["result"], round_["alarms"]) == (BANKER_NATURAL_RESULT, ["misread"])


class TestAScanner:
    HALF = "set shoe.driver barcode; cards QC; wire shoe 31 30"  # of 4S

    def test_half_a_code_does_not_spoil_the_next_scan_and_the_cards_are_checked(self):
        steps = "auto-confirm off; cards AC 4H; expect task check-cards; key-card 4S; confirm"
        round_ = one_round(f"{self.HALF}; {steps}")
        assert (round_["result"], round_["alarms"]) == (BANKER_NATURAL_RESULT, ["misread"])

    def test_half_a_code_and_then_silence_is_an_alarm(self):
        play(f"{self.HALF}; auto-confirm off; wait 2; expect alarm none; wait 1; expect task check-cards")

    @pytest.mark.parametrize("rest", ["wire shoe 34 30 0d", "wire shoe 34 30; wait 1; wire shoe 0d"])
    def test_an_end_that_is_only_late_completes_it(self, rest):
        round_ = one_round(f"{self.HALF}; wait 1; {rest}; cards AC 4H")
        assert (round_["result"], round_["alarms"]) == (BANKER_NATURAL_RESULT, [])

    def test_a_double_scan_is_one_card_once_the_dealer_has_checked(self):
        round_ = one_round("set shoe.driver barcode; cards QC 4S; line shoe repeat 1; cards AC 4H")
        assert (round_["result"], round_["alarms"]) == (BANKER_NATURAL_RESULT, ["misread"])

    def test_two_equal_cards_that_are_dealt_fast_are_put_right_by_the_check(self):
        twos = "auto-confirm off; wire shoe 31 30 32 30 0d; wait 0.2; wire shoe 31 30 32 30 0d"
        round_ = one_round(f"set shoe.driver barcode; {twos}; cards 7H 5D; expect winner none; key-card 2S; confirm")
        assert round_["result"] == {"winner": "player", "player": ["2S", "7H"], "banker": ["2S", "5D"]}

    @pytest.mark.parametrize("ending", ["enter", "cr-lf", "tab", "etx", "silence"])
    @pytest.mark.parametrize(
        ("driver", "habits"),
        [("barcode", "prefix"), ("barcode-keyboard", "prefix"), ("barcode-keyboard", "prefix alt-codes")],
    )
    @pytest.mark.sample
    def test_in_every_set_up(self, driver, habits, ending):
        round_ = one_round(f"set shoe.driver {driver}; scanner {ending} {habits}; {BANKER_NATURAL}")
        assert (round_["result"], round_["alarms"]) == (BANKER_NATURAL_RESULT, [])


def test_a_key_that_is_typed_as_an_alt_code_is_one_key():
    """Its comma, Alt 4 4, is not the surrender key twice."""
    steps = "set keypad.driver usb; keypad alt-codes; bet 1 main 10; cards TS 7D 9H; press clear; stand; cards KS"
    round_ = one_round(steps, table="blackjack")
    assert (round_["bets"][0]["net"], round_["alarms"]) == ("10.00", [])


class TestATableWithOnlyAShoeAndLights:
    def test_it_lights_the_winning_spots_and_reopens_by_itself(self):
        rounds = play(
            f"{BARE}; {BANKER_NATURAL}; expect light 4 banker win; expect light 2 banker-pair win;"
            f"expect light 4 player off; wait 21; expect light 4 banker off; {PLAYER_NATURAL}"
        )
        assert [round_["result"]["winner"] for round_ in rounds] == ["banker", "player"]

    def test_a_hand_that_needs_a_key_is_void_once_the_shoe_is_quiet(self):
        rounds = play(f"{BARE}; cards QC; misread; cards AC 4H; wait 36; {PLAYER_NATURAL}")
        assert [round_["status"] for round_ in rounds] == ["void", "settled"]

    def test_a_card_just_after_the_result_is_an_overdraw_and_a_later_one_begins_a_hand(self):
        rounds = play(f"{BARE}; {BANKER_NATURAL} 5D" + f"; wait 6; {PLAYER_NATURAL}" * 2)
        assert [round_["alarms"] for round_ in rounds] == [["overdraw"], [], []]
        assert [round_["result"]["player"] for round_ in rounds[1:]] == [["9S", "KH"]] * 2

    @pytest.mark.parametrize(("pause", "status"), [(1, "void"), (16, "settled")])
    def test_a_hand_that_may_have_begun_unseen_is_not_paid(self, pause, status):
        steps = f"{BARE}; unplug shoe; wait 60; plug shoe; wait {pause}; {PLAYER_NATURAL}; wait 16"
        assert one_round(steps)["status"] == status

    def test_a_shoe_that_calls_the_result_stands_in_for_the_dealers_check(self):
        round_ = one_round(f"{BARE}; set shoe.driver angel-eye; cards QC 4S; power-cut; cards AC 4H")
        assert round_["result"] == BANKER_NATURAL_RESULT


def test_a_table_with_no_keys_asks_for_a_supervisor_to_check_the_cards():
    with bench("set keypad {}") as table:
        table.do("bet 1 banker 100; cards QC 4S; power-cut; expect task check-cards; expect prompt CALL SUPERVISOR")
