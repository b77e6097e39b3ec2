"""A check of the cards that finds them wrong, and dealing with no shoe to read them."""

import pytest

from firmware_app.displays import text
from firmware_app.displays.calls import calls
from firmware_app.displays.reminders import reminders
from firmware_app.records import events
from tests.core.no_wires import CoreBench
from tests.support import ANGEL_EYE, BANKER_NATURAL, BANKER_NATURAL_RESULT, bets

BY_HAND = "unplug shoe; key-card 2S; key-card 3S; key-card 2H; key-card 4H"  # Banker's 7 leads Player's 4
CORRECTIONS = {
    "a missed card": ("QC AC 4H", "correct insert 2 4S"),
    "a missed first card": ("4S AC 4H", "correct insert 1 QC"),
    "a missed last card": ("QC 4S AC", "correct insert 4 4H"),
    "a wrong card": ("QC 9S AC 4H", "correct replace 2 4S"),
    "a card twice": ("QC QC 4S AC 4H", "correct remove 2"),
    "two mistakes": ("QD 4S 4H", "correct replace 1 QC; correct insert 3 AC"),
}


@pytest.mark.parametrize("settings", ["", ANGEL_EYE])
@pytest.mark.parametrize("mistake", CORRECTIONS)
@pytest.mark.sample
def test_a_card_is_corrected_in_its_place(mistake, settings):
    keyed, corrections = CORRECTIONS[mistake]
    core = CoreBench(settings).do("bet 1 banker 100; unplug shoe", *(f"key-card {card}" for card in keyed.split()))
    core.do(corrections, "expect task check-cards")
    assert [step.card for step in core.view.steps] == ["QC", "4S", "AC", "4H"]
    (paid,) = core.do("confirm").finish()
    assert (paid["result"], bets(paid)) == (BANKER_NATURAL_RESULT, {(1, "banker"): ("100.00", "95.00")})


@pytest.mark.parametrize("settings", ["", ANGEL_EYE])
def test_a_card_can_be_corrected_only_in_a_check_and_only_where_there_is_one(settings):
    core = CoreBench(settings).do("cards QC 4S")
    for steps in ("correct remove 1", "check; correct remove 3", "correct insert 4 2C", "correct replace 0 2C"):
        before = core.view.alarm_count
        assert core.do(steps).view.alarm_count == before + 1
    assert [step.card for step in core.view.steps] == ["QC", "4S"]


def test_a_correction_that_the_dealing_shoe_disputes_holds_the_round():
    core = CoreBench(ANGEL_EYE).do("cards QC 4S AC; check; correct replace 1 8C; cards 4H; call banker banker-pair")
    assert core.do("confirm").view.holds == ("result-mismatch",)


def test_a_card_goes_in_on_either_side_of_a_decision():
    story = "bet 1 main 10; bet 2 main 10; cards 5S 6S 9D 5H 6H; stand; check"
    for step, hands in ((6, [3, 2]), (7, [2, 3])):
        view = CoreBench(table="blackjack").do(story, f"correct insert {step} 2C").view
        assert [len(hand.cards) for hand in view.hands[1:]] == hands


def test_a_correction_never_gives_one_seats_decision_to_another():
    core = CoreBench(table="blackjack").do("bet 1 main 100; bet 2 main 100; cards KS KD 9D AH 6H; check")
    core.do("surrender; correct replace 4 9H")
    assert ([hand.decision for hand in core.view.hands], core.view.instruction) == (["", "", ""], "SEAT 1: 19?")
    (paid,) = core.do("stand; surrender; confirm; cards TC").finish()
    assert {bet["seat"]: bet["net"] for bet in paid["bets"]} == {1: "0.00", 2: "-50.00"}


def test_decisions_that_a_correction_dropped_are_put_in_again_at_their_places():
    core = CoreBench(table="blackjack").do("bet 1 main 100; bet 2 main 100; cards KS 6S 7D AH 5H; double; cards 9C")
    core.do("check; correct replace 4 9H; correct insert 6 split")
    assert ([step.move for step in core.view.steps], core.alarms[-1]) == ([""] * 6, "bad-move")
    (paid,) = core.do("correct insert 6 stand; correct insert 7 double; confirm; cards TC").finish()
    assert {bet["seat"]: bet["net"] for bet in paid["bets"]} == {1: "100.00", 2: "200.00"}


def test_a_wrong_roll_is_removed_and_entered_again_with_cards_out():
    core = CoreBench("set dice.driver none", "niu-niu").do("bet 1 equal 5; dice 4 4; cards KS 4H; check")
    assert core.view.steps[1].place == "dealer-card-1"
    core.do("correct remove 1; dice 1 1; confirm")
    assert (core.view.dice, [len(hand.cards) for hand in core.view.hands]) == ((1, 1), [0, 2])


def test_undo_takes_back_the_last_entry_and_no_other_card():
    core = CoreBench("set shoe.driver none", "squeeze").do(*["face-down"] * 4)
    core.do("open banker; key-card 4S; key-card 4H; open player; key-card 9C; undo")
    assert [hand.cards for hand in core.view.hands] == [(None, None), ("4S", "4H")]
    assert (core.view.to_key, {"undo", "no-card"} & core.view.allowed.keys()) == ("player-1", set())


def test_a_card_that_was_keyed_unasked_can_be_taken_back_until_another_follows():
    core = CoreBench().do("cards QC; key-card 9D; no-card; cards 4S AC 4H")
    assert core.view.settlement.result == BANKER_NATURAL_RESULT
    assert "undo" not in CoreBench().do("cards QC; key-card 9D; cards 4S").view.allowed


@pytest.mark.parametrize("settings", ["", "set shoe.driver none"])
def test_insurance_is_taken_while_cards_are_entered_by_hand(settings):
    core = CoreBench(settings).do("bet 1 banker 100", BY_HAND)
    assert {"PLAYER DRAWS", "KEY EACH CARD"} < set(text.prompt(core.view))
    (offer,) = core.view.offers
    (paid,) = core.do("bet 1 banker-insurance 10; key-card 5D; confirm").finish()
    assert bets(paid)[1, "banker-insurance"] == ("10.00", f"{float(10 * offer.pays):.2f}")


def test_insurance_waits_for_the_check_if_the_shoe_may_have_missed_a_card():
    core = CoreBench().do("bet 1 banker 100; cards 2S 3S 2H 4H; power-cut")
    assert (core.view.offers, len(core.do("confirm").view.offers)) == ((), 1)


@pytest.mark.parametrize(("card", "stands"), [("4D", True), ("3D", False)])
def test_insurance_stands_only_if_the_corrected_cards_gave_the_same_offer(card, stands):
    core = CoreBench().do("bet 1 banker 100", BY_HAND, "bet 1 banker-insurance 10; key-card 5D")
    core.do(f"correct replace 4 {card}; confirm")
    assert ((1, "banker-insurance") in bets(core.finish()[0])) == stands
    wanted = [] if stands else ["the insurance of 10 at seat 1 was taken on cards that were wrong"]
    assert [call.detail for call in calls(core.view) if call.code == "bet-refused"] == wanted


def test_with_no_shoe_to_count_a_burn_the_dealer_says_that_it_is_done():
    core = CoreBench().do(
        "shuffle; cards 5C; burnt; expect prompt BURN 5; unplug shoe; burnt; expect prompt PLACE BETS"
    )
    assert "burnt" not in core.view.allowed


@pytest.mark.parametrize(
    ("table", "steps", "note"),
    [
        ("baccarat", f"{BANKER_NATURAL} 5D; keep; next", "A card is kept. It is the first card of the next hand."),
        ("baccarat", "cards QC; cut-card", "The cut card is out. One more hand after this one."),
        ("baccarat", f"cut-card; {BANKER_NATURAL}; next", "The cut card is out. This is the last hand."),
        ("blackjack", "bet 3 main 10; cards 5S 9D 6S; double", "Seat 3 has doubled."),
        ("blackjack", "bet 3 main 10; bet 4 main 10; cards KS 2C 9D 6S 3C; surrender", "Seat 3 has surrendered."),
    ],
)
def test_what_the_cards_do_not_show_is_named(table, steps, note):
    assert list(reminders(CoreBench(table=table).do(steps).view)) == [note]


def test_a_correction_is_in_the_record_with_its_user():
    core = CoreBench().do("cards QC 9S; check", events.CardCorrected("replace", 2, "4S", user="day-1"))
    (record,) = [each for each in core.public_records() if each.kind == "card-corrected"]
    assert (record.user, record.fields) == ("day-1", {"how": "replace", "step": 2, "card": "4S"})


@pytest.mark.parametrize("settings", ["", ANGEL_EYE])
def test_a_face_down_game_is_dealt_by_hand_with_no_card_entered_before_it_is_turned(settings):
    core = CoreBench(settings, "squeeze").do("unplug shoe; close", *["face-down"] * 4)
    assert "face-down" not in core.view.allowed
    core.do("open banker; key-card 4S; key-card 4H; open player; key-card QC; key-card AC; confirm")
    assert (core.view.settlement.result, core.alarms) == (BANKER_NATURAL_RESULT, ["device-lost"])
