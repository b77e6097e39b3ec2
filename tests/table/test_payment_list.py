"""The one list of payments, on tables that do not check them."""

import pytest

from firmware_app.board.board_state import board_state
from firmware_app.displays import payments, text
from firmware_app.records import events
from tests.core.no_wires import CoreBench
from tests.support import ANGEL_EYE, BANKER_NATURAL, bench, play

BANKER_HIT = "bet 1 power9 5; cards 4D 9C 4S QH"
VOID = events.Key("void", supervisor=True)
SPLIT_EIGHTS = "bet 1 main 10; cards 8S 7D 8C; split"


def after(*steps, table="baccarat", settings=""):
    return CoreBench(settings, table).do(*steps).view


def listed(view):
    return list(payments.in_words(view.payments, view))


def prompt(view):
    return [page.upper() for page in text.prompt(view)]


class TestBlackjack:
    def test_a_split_has_a_line_for_each_hand_and_a_bust_is_taken_when_it_busts(self):
        table = CoreBench(table="blackjack").do(f"{SPLIT_EIGHTS}; cards 6H KD")
        assert prompt(table.view) == ["CARD TO SEAT 1B", "TAKE 1 HAND A 10"]
        table.do(events.Chips(table.view.payments.lines[0].spot, 1000), "cards AH; stand; cards KS")
        assert listed(table.view) == ["TAKE 1 HAND A 10 (bust): done", "PAY 1 HAND B 10 (won): due"]
        assert (prompt(table.view), table.alarms) == (["TOOK 1 HAND A 10", "PAY 1 HAND B 10"], [])

    def test_a_bust_hand_that_the_reader_still_sees_is_still_to_be_taken(self):
        view = after(f"{SPLIT_EIGHTS}; cards 6H KD AH; stand; cards KS", table="blackjack")
        assert prompt(view) == ["TAKE 1 HAND A 10", "PAY 1 HAND B 10"]

    def test_a_bust_hand_that_was_taken_does_not_leave_the_next_hands_double_short(self):
        (round_,) = play(f"{SPLIT_EIGHTS}; cards 6H KD; settle; cards 3H; double; cards 9S KS", table="blackjack")
        assert (round_["bets"][0]["net"], round_["alarms"]) == ("10.00", [])

    def test_but_it_does_not_stand_in_for_that_doubles_chips(self):
        with bench(table="blackjack") as table:
            table.do(f"{SPLIT_EIGHTS}; cards 6H KD; settle; cards 3H; press 2; cards 9S; expect alarm stake-short")

    def test_a_double_shows_all_that_lies_there(self):
        view = after("bet 1 main 10; cards 6S 7D 5C; double; cards 9H KS", table="blackjack")
        assert [(line.act, line.stake, line.amount) for line in view.payments.lines] == [("pay", 2000, 2000)]

    def test_a_dealers_blackjack_that_takes_only_the_original_bet(self):
        steps = "bet 1 main 10; cards 8S TD 8C; split; cards 3H; double; cards 9S 9D; stand; cards AS"
        view = after(steps, table="blackjack", settings="set blackjack.dealer_blackjack_takes original")
        assert listed(view) == ["TAKE 1 HAND A 10 (lost, stake 20): due", "RETURN 1 HAND B 10 (push): due"]

    @pytest.mark.parametrize("interruption", ["", "power-cut"])
    def test_a_win_after_a_surrender_that_was_taken_back_is_still_to_be_paid(self, interruption):
        steps = "bet 1 main 10; bet 2 main 10; cards TS 9C 7D TC 9D; surrender"
        view = after(steps, interruption, "take-back; stand; stand; cards KS; confirm", table="blackjack")
        assert prompt(view) == ["PAY 2 MAIN 10", "PAY 1 MAIN 10"]

    def test_the_half_that_was_taken_for_it_is_put_back(self):
        table = CoreBench(table="blackjack").do("bet 1 main 10; bet 2 main 10; cards TS 9C 7D TC 9D; surrender")
        table.do(events.Chips(table.view.payments.lines[0].spot, 500), "take-back")
        assert prompt(table.view)[1:] == ["PUT BACK 1 MAIN 5"]


class TestReturns:
    def test_the_part_over_the_limit(self):
        view = after(f"bet 1 banker 6000; {BANKER_NATURAL}")
        assert prompt(view) == ["RETURN 1 BANKER 1000", "PAY 1 BANKER 4750"]

    def test_late_chips_on_a_bet_and_on_an_empty_spot(self):
        view = after(f"bet 1 player 10; close; bet 1 player 25; bet 3 banker 50; {BANKER_NATURAL}")
        assert listed(view) == [
            "RETURN 3 BANKER 50 (late): due",
            "RETURN 1 PLAYER 25 (late): due",
            "TAKE 1 PLAYER 10 (lost): due",
        ]

    def test_a_refused_bet(self):
        assert listed(after(f"bet 1 power9 7; {BANKER_NATURAL}")) == ["RETURN 1 POWER9 7 (refused): due"]

    def test_chips_that_were_handed_back_already_need_no_line(self):
        assert not listed(after(f"bet 1 power9 7; close; lift 1 power9; bet 2 tie 5; lift 2 tie; {BANKER_NATURAL}"))


class TestInsurance:
    def test_each_offer_keeps_its_own_odds(self):
        table = CoreBench().do("bet 1 player 100; cards 2C AD 3H 3S; bet 1 player-insurance 25; cards 2S")
        first, second = next(iter(table.view.insured)).offer.pays, table.view.offers[0].pays
        table.do("bet 1 player-insurance 5")
        assert (first, second) == (2, 4)
        assert prompt(table.view)[1:] == ["INSURE PLAYER 4:1", "1 P-INS 25 AT 2:1", "1 P-INS 5"]
        table.do("cards 4D")
        assert prompt(table.view) == ["PAY 1 P-INS 2:1 50", "PAY 1 P-INS 4:1 20"]


class TestJackpots:
    def test_an_award_signed_off_while_bets_are_open_is_ordered_once(self):
        table = CoreBench().do(f"{BANKER_HIT}; next; bet 1 banker 100; sign-off")
        assert prompt(table.view) == ["PLACE BETS", "PAY 1 JACKPOT 500.25"]
        assert prompt(table.do(BANKER_NATURAL).view) == ["PAY 1 BANKER 95"]

    @pytest.mark.parametrize("ending", ["cards AC 4H", VOID])
    def test_and_so_is_one_signed_off_in_mid_hand(self, ending):
        table = CoreBench().do(f"{BANKER_HIT}; next; cards QC 4S; sign-off")
        assert prompt(table.view) == ["CARD TO PLAYER", "PAY 1 JACKPOT 500.25"]
        assert "JACKPOT" not in str(prompt(table.do(ending).view))
        assert listed(table.view) == ["PAY 1 JACKPOT 500.25 (jackpot award): done"]

    def test_one_that_the_prompt_could_not_order_in_the_deal_waits_for_the_result(self):
        view = after(f"{BANKER_HIT}; next; cards QC 4S AC; misread; sign-off; key-card 4H")
        assert prompt(view) == ["PAY 1 JACKPOT 500.25"]

    def test_it_takes_the_prompt_at_once(self):
        with bench() as table:
            table.do(f"{BANKER_HIT}; next; cards QC; sign-off")
            assert table.rig.panel("prompt") == "PAY 1 JACKPOT 500.25"

    def test_a_round_whose_award_is_signed_off_cannot_be_voided(self):
        table = CoreBench().do(f"{BANKER_HIT}; sign-off", VOID)
        assert (table.alarms, table.view.settlement.status) == (["bad-move"], "settled")

    def test_nor_by_a_shoe_that_aborts_the_hand(self):
        table = CoreBench(ANGEL_EYE).do(f"{BANKER_HIT}; call banker player-pair; sign-off", events.ShoeResult(()))
        assert table.view.settlement.status == "settled"

    def test_an_earlier_rounds_award_does_not_stand_in_the_way(self):
        assert after(f"{BANKER_HIT}; next; cards QC; sign-off", VOID).settlement.status == "void"


class TestVoid:
    def test_it_lists_what_undoes_the_lines_that_were_done(self):
        steps = f"bet 1 player 20; bet 2 banker 100; bet 3 player 30; {BANKER_NATURAL}; lift 1 player; bet 2 banker 95"
        view = after(steps, VOID)
        assert prompt(view) == ["TAKE BACK 2 BANKER 95", "PUT BACK 1 PLAYER 20", "VOID: RETURN BETS"]
        assert [line.amount for line in view.payments.lines if line.act == "return"] == [3000, 10000, 2000]

    def test_a_payment_that_nobody_saw_is_for_the_dealer_to_say(self):
        view = after(f"bet 2 banker 100; {BANKER_NATURAL}", VOID)
        assert prompt(view) == ["IF IT WAS PAID:", "TAKE BACK 2 BANKER 95", "VOID: RETURN BETS"]

    def test_but_not_where_a_reader_was_checking(self):
        view = after(f"bet 2 banker 100; {BANKER_NATURAL}", VOID, table="smart-baccarat")
        assert prompt(view) == ["VOID: RETURN BETS"]

    def test_a_jackpot_stake_that_was_collected_goes_back(self):
        assert prompt(after("bet 1 power9 5; cards QC; lift 1 power9", VOID))[0] == "PUT BACK 1 POWER9 5"

    def test_a_bust_and_a_pair_in_mid_hand(self):
        steps = (
            "bet 1 main 10; bet 1 pairs 5; bet 2 main 10; cards 8S 9C 7D 8C 9D; bet 1 pairs 55; cards KD; lift 1 main"
        )
        view = after(steps, VOID, table="blackjack")
        assert prompt(view) == ["PUT BACK 1 MAIN 10", "TAKE BACK 1 PAIRS 55", "VOID: RETURN BETS"]


def test_roulette_gives_each_colours_total_first_and_no_line_to_each_loser():
    steps = "bet 1 straight:17 5; bet 1 black 10; bet 1 red 7; bet 2 odd 20; bet 2 straight:3 1; ball 17"
    assert listed(after(steps, table="roulette")) == [
        "TAKE THE LOSERS 8 (total): due",
        "BLUE TOTAL 20 (total): due",
        "PAY BLUE ODD 20 (won): due",
        "YELLOW TOTAL 185 (total): due",
        "PAY YELLOW NO.17 175 (won, stake 5): due",
        "PAY YELLOW BLACK 10 (won): due",
    ]


def test_a_shuffle_does_not_hide_the_payments():
    assert prompt(after(f"bet 1 banker 100; {BANKER_NATURAL}; shuffle")) == ["SHOW FIRST CARD", "PAY 1 BANKER 95"]


class TestThePayInterval:
    def test_it_waits_for_the_last_loser_and_then_runs_in_full(self):
        steps = "bet 1 red 10; ball 17; wait 60; expect prompt TAKE THE RED SPOTS; lift 1 red; wait 19; expect round 1"
        play(f"{steps}; wait 2; expect round 2", table="roulette")

    def test_the_list_that_stays_does_not_ask_again_for_what_the_readers_saw_done(self):
        with bench(table="roulette") as table:
            table.do("bet 1 red 10; bet 2 black 5; ball 17; lift 1 red; wait 30; expect round 2")
            assert [(line.act, line.state) for line in table.view.last_payments.lines] == [
                ("pay", "due"),
                ("take", "done"),
            ]

    def test_a_new_bet_in_a_losers_place_does_not_hold_it(self):
        play("bet 1 red 10; ball 17; quick lift 1 red; quick bet 1 red 25; wait 22; expect round 2", table="roulette")

    def test_it_starts_when_the_last_page_is_shown(self):
        six = "; ".join(f"bet {seat} banker 100" for seat in range(1, 7))
        play(f"{ANGEL_EYE}; {six}; {BANKER_NATURAL}; wait 29; expect round 1; wait 2; expect round 2")

    @pytest.mark.parametrize("ending", ["press B", "cards 9S"])
    def test_the_list_stays_on_the_dealers_screen_until_the_key_or_the_close(self, ending):
        with bench(ANGEL_EYE) as table:
            table.do(f"bet 1 banker 100; {BANKER_NATURAL}; wait 21; power-cut; expect round 2")
            (row,) = board_state(table.rig.table_file, table.view)["last_payments"]
            assert (row["act"], row["amount"], prompt(table.view)) == ("pay", "95", ["PLACE BETS"])
            table.do(f"{ending}; expect alarm none")
            assert table.view.last_payments is None
