import pytest

from firmware_app.records.events import Key
from tests.core import no_wires
from tests.support import bench, bets, entries, one_round, play


def core_hand(steps, settings=""):
    return no_wires.one_round(f"{settings}; bet 1 main 10; {steps}", table="blackjack")


def hand(steps, settings=""):
    return one_round(f"{settings}; bet 1 main 10; {steps}", table="blackjack")


# The deal is the seat, the dealer and the seat again. A round that took one card too few or too many has no line.
@pytest.mark.parametrize(
    ("settings", "steps", "net", "dealer"),
    [
        ("", "cards TS 7D 9C; stand; cards KH", "10.00", 2),
        ("", "cards TS 7D 7C; stand; cards KH", "0.00", 2),
        ("", "cards 2S 7D 2C; stand; cards 9H 6C", "10.00", 3),
        ("", "cards TS 7D 6C 6H", "-10.00", 1),  # nothing depends on the dealer's draw
        ("set blackjack.dealer_always_draws true", "cards TS 7D 6C 6H TD", "-10.00", 2),
        ("", "cards AS 6D 5C 5H AH", "10.00", 2),  # no card on a soft 21, and none on the dealer's soft 17
        ("set blackjack.dealer_hits_soft_17 true", "cards TS 6D 8C; stand; cards AH 4C", "-10.00", 3),
        ("", "cards AS 9D KC", "15.00", 1),
        ("", "cards AS TD KC 5H", "15.00", 2),  # one card shows that it is no blackjack
        ("", "cards AS AD KC QH", "0.00", 2),
        ("", "cards 7S TD 7C 7H AH", "-10.00", 2),
        ("set pays.blackjack 1.2", "cards AS 9D KC", "12.00", 1),
        ("", "cards 6S 6D 5C; double; cards 2H TH TC", "20.00", 3),
        ("", "cards TS 6D TC; double; cards 2H", "-20.00", 1),
        ("", "cards 6S TD 5C; double; cards TH AH", "-20.00", 2),
        ("set blackjack.dealer_blackjack_takes original", "cards 6S TD 5C; double; cards TH AH", "-10.00", 2),
        ("", "cards TS 6D KC; split; cards AH 9H; stand; cards TH 4C", "0.00", 3),  # a plain 21, and a 19
        ("", "cards AS TD AC; split; cards AH KH AD", "-20.00", 2),
        ("", "cards 8S 6D 8C; split; cards 3H; double; cards TH TC; stand; cards TS AD", "30.00", 3),
        ("", "cards 8S 7D 8C; split; cards 8H; split; cards TH; stand; cards 9C; stand; cards 5C KS TS", "0.00", 2),
        ("", "cards TS TD 6C; surrender", "-5.00", 1),
        ("set blackjack.surrender_beats_blackjack false", "cards TS TD 6C; surrender; cards AH", "-10.00", 2),
    ],
)
def test_a_hand(settings, steps, net, dealer):
    round_ = core_hand(steps, settings)
    assert (bets(round_), round_["alarms"]) == ({(1, "main"): ("10.00", net)}, [])
    assert len(round_["result"]["dealer"]) == dealer


@pytest.mark.parametrize(
    ("settings", "before", "move", "after"),
    [
        ("", "cards TS 7D", "stand", "cards 9C; stand; cards KH"),
        ("", "cards TS 7D 9C", "split", "stand; cards KH"),
        ("", "cards TS AD 9C", "surrender", "stand; cards 6H"),
        ("", "cards 4S 7D 5C TC", "double", "stand; cards KH"),
        ("", "cards 4S 7D 5C TC", "surrender", "stand; cards KH"),
        ("", "cards 6S 7D 5C; double", "stand", "cards 9C KH"),
        ("", "cards TS 7D TC; split; cards 9H", "surrender", "stand; cards 9C; stand; cards KH"),
        ("", "cards AS 7D AC; split; cards AH", "split", "cards 9C KH"),
        ("set blackjack.most_hands 2", "cards TS 7D TC; split; cards TH", "split", "stand; cards 9C; stand; cards KH"),
        ("set blackjack.double_after_split false", "cards TS 7D TC; split; cards 9H", "double", "stand; cards AC KH"),
        ("set blackjack.surrender false", "cards TS 7D 9C", "surrender", "stand; cards KH"),
        ("", "cards TS 7D 9C; stand", "double", "cards KH"),
        ("", "cards TS 7D 5C 4H", "take-back", "stand; cards KH"),
    ],
)
def test_a_move_that_is_not_allowed_changes_nothing(settings, before, move, after):
    assert core_hand(f"{before}; {move}; {after}", settings) == core_hand(f"{before}; {after}", settings) | {
        "alarms": ["bad-move"]
    }


def test_a_fourth_hand_is_refused():
    steps = "cards TS 7D TC; split; cards TH; split; cards TD; split; stand; cards AC AH KH"
    assert (core_hand(steps)["bets"][0]["net"], core_hand(steps)["alarms"]) == ("30.00", ["bad-move"])


def test_seven_seats_are_dealt_in_order_and_each_pair_goes_by_rank():
    stakes = "; ".join(f"bet {seat} main 10; bet {seat} pairs 1" for seat in range(1, 8))
    round_ = no_wires.one_round(
        f"{stakes}; cards TS TH JS 9S 8S 7S QD 8D TD JH JC 9H 9C 7D KD; {'stand;' * 7} cards KS", "blackjack"
    )
    assert [bets(round_)[seat, "pairs"][1] for seat in range(1, 8)].count("11.00") == 4
    assert [bets(round_)[seat, "main"][1] for seat in (3, 4, 5)] == ["10.00", "0.00", "-10.00"]


def test_pairs_need_a_main_bet():
    round_ = core_hand("bet 2 pairs 5; close; lift 2 pairs; cards AS 9D KC")
    assert (list(bets(round_)), round_["alarms"]) == ([(1, "main")], ["bet-refused"])


@pytest.mark.parametrize(
    ("steps", "net"),
    [("stand; cards KH", "10.00"), ("stand; cards 6H", "-5.00"), ("cards 9H KH", "10.00"), ("cards 9H 2H", "-5.00")],
)
def test_insurance_pays_2_and_alone_gets_the_dealer_one_card(steps, net):
    round_ = hand(f"cards TS AD 9C; expect result INS 2:1; bet 1 insurance 5; power-cut; {steps}")
    assert (bets(round_)[1, "insurance"], round_["alarms"]) == (("5.00", net), [])


@pytest.mark.parametrize(
    "steps",
    [
        "cards TS AD 9C; bet 1 insurance 5.01; stand; cards KH",
        "cards TS KD 9C; bet 1 insurance 5; stand; cards KH",
        "cards TS AD; bet 1 insurance 5; cards 9C; stand; cards KH",
        "cards TS AD 9C; stand; bet 1 insurance 5; cards KH",
        "cards TS AD 2C 3H; bet 1 insurance 5; stand; cards KH",
    ],
)
def test_insurance_is_up_to_half_and_only_before_the_first_decision(steps):
    round_ = core_hand(steps)
    assert (list(bets(round_)), round_["alarms"]) == ([(1, "main")], ["bet-refused"])


def test_a_blackjack_is_paid_at_once_and_a_bust_hand_collected_with_no_alarm():
    round_ = hand(
        "bet 2 main 10; bet 3 main 10; cards AS TH TC 9D KC 6H 9C; expect light 1 main win;"
        "expect prompt PAY 1 MAIN 15;"
        "bet 1 main 15; lift 1 main; expect light 2 main due; cards KD; expect light 2 main lose; lift 2 main;"
        "stand; cards 9H; expect prompt PAID 1 MAIN 15; expect prompt PAY 3 MAIN 10"
    )
    assert ([bet["net"] for bet in round_["bets"]], round_["alarms"]) == (["10.00", "-10.00", "15.00"], [])


def test_the_hand_in_turn_shows_both_its_totals():
    hand(
        "cards 6S 9D 6C; split; cards AH; expect totals S1A 7/17 D 9; expect prompt SEAT 1A: 7/17?; cards KH;"
        "expect totals S1A 17 D 9; stand; expect prompt CARD TO SEAT 1B; cards 9C TD; cards TC"
    )


@pytest.mark.parametrize(
    ("steps", "net", "alarms"),
    [
        ("bet 1 main 10; double; cards TH KH", "20.00", []),
        ("bet 1 main 10; press 2; cards TH KH", "20.00", []),
        ("bet 1 main 10; cards TH KH", "10.00", ["late-bet"]),
        ("bet 1 main 11; press 2; cards TH KH", "20.00", ["late-bet"]),
        ("double; lift 1 main; cards TH KH", "20.00", ["bet-lifted"]),
    ],
)
def test_chips_may_go_down_before_the_key_but_only_for_a_double(steps, net, alarms):
    round_ = hand(f"cards 6S 7D 5C; {steps}")
    assert (round_["bets"][0]["net"], round_["alarms"]) == (net, alarms)


@pytest.mark.parametrize("slip", ["stand", "double", "split", "surrender"])
def test_a_supervisor_can_take_back_a_decision_on_the_record(slip, state):
    (round_,) = play(f"bet 1 main 10; cards 5S 7D 5C; {slip}; take-back; power-cut; cards AH KH", state, "blackjack")
    assert (round_["bets"][0]["net"], round_["alarms"]) == ("10.00", [])
    assert entries(state, Key)[:2] == [Key(slip), Key("take-back", supervisor=True)]


@pytest.mark.parametrize(
    "blind",
    [
        "unplug shoe; cards KD; plug shoe; key-card KD; confirm; stand; cards KH",
        "unplug shoe; key-card KD; stand; key-card KH",
        "unplug shoe; cards KD; key-card KD; stand; cards KH; key-card KH; confirm",
        "unplug shoe; cards KD; stand; cards KH; plug shoe; key-card KD; key-card KH; confirm",
    ],
)
def test_keyed_cards_and_decisions_count_in_the_order_in_which_they_are_keyed(blind):
    round_ = hand(f"cards 5S 7D 5C; {blind}")
    assert (round_["bets"][0]["net"], round_["result"]["dealer"]) == ("10.00", ["7D", "KH"])


def test_a_hand_from_the_keypad_is_right_though_nothing_is_confirmed_until_its_end():
    with bench("set shoe.driver none", table="blackjack") as table:
        table.do("bet 1 main 10; cards TS 9D TH; stand; cards KD; confirm; expect net 1 main 10")


def test_nobody_decides_on_an_unread_card_and_one_card_is_burnt():
    with bench(table="blackjack") as table:
        table.do(
            "shuffle; cards 2H; bet 1 main 10; cards 5S 7D; misread; stand; key-card 5C; cards KD; stand; cards KH"
        )
        assert (table.alarms, table.view.settlement.bets[0].net) == (["misread", "bad-move"], 1000)
