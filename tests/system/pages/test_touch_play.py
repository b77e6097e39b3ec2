"""Every table game, played in Chromium by touch alone, on a table that `croupier serve` runs with no devices."""

import os
import random

import pytest
from playwright.sync_api import expect

from firmware_app.games.cards import DECK, point_total
from firmware_app.journal.audit import verify
from firmware_app.records import events
from firmware_app.records.outcomes import BookEntry, Rated, Settlement, SignedOff
from tests.support import entries
from tests.sweeps import how_many
from tests.system.pages.touch import at_the_screen, served

DECKS = int(os.environ.get("TOUCH_DECKS", how_many(short=1, long=2)))  # the usual 8 takes several minutes
CARDS_BEHIND_THE_CUT = 17  # so that two hands of six are left, even if it is first seen five cards late

pytestmark = pytest.mark.timeout(300 * DECKS)


def nets(state):
    """Of the last round."""
    verify(state)
    return {(bet.seat, bet.bet): bet.net for bet in entries(state, Settlement)[-1].bets}


def deal_a_coup(dealer, shoe):
    """The screen says where each card goes. Returns Player's and Banker's totals."""
    hands = {"player": [], "banker": []}
    while (heading := dealer.heading().lower()) != "check the cards":
        card = shoe.pop()
        hands["player" if "player" in heading else "banker"].append(card)
        dealer.enter(card)
    dealer.give("Right")
    return point_total(hands["player"]), point_total(hands["banker"])


def test_a_shoe_of_baccarat(visit, state, tmp_path):
    table = tmp_path / "table.toml"
    table.write_text(f"game = 'baccarat'\nshoe.decks = {DECKS}")
    shoe = list(DECK) * DECKS
    random.Random(18).shuffle(shoe)
    wanted, is_cut = [], False
    with served(visit, state, table) as dealer:
        dealer.give("Shuffled", "Yes")
        dealer.sees("Enter the shoe's first card")
        dealer.enter(shoe.pop())
        del shoe[-int(dealer.heading().removeprefix("Burn ")) :]
        dealer.give("They are burnt")
        while dealer.heading() == "Place your bets":
            dealer.stake("Seat 2 Banker", 20)
            dealer.give("No more bets")
            if len(shoe) <= CARDS_BEHIND_THE_CUT and not is_cut:
                dealer.give("Cut card", "Yes")
                dealer.reads("The cut card is out. One more hand after this one.")
                is_cut = True
            player, banker = deal_a_coup(dealer, shoe)
            wanted.append(1900 if banker > player else -2000 if player > banker else 0)
            assert dealer.list_of("Seat 2") == [
                f"Banker { {1900: 'PAY 19', -2000: 'TAKE 20', 0: 'RETURN'}[wanted[-1]] }"
            ]
            dealer.give("Next round")
        dealer.sees("Shuffle")
    assert [each.bets[0].net for each in entries(state, Settlement)] == wanted
    assert verify(state).rounds == len(wanted)
    assert len(shoe) <= CARDS_BEHIND_THE_CUT - 8, "two hands follow the cut card"


def test_the_starter_with_its_books_a_mistake_undone_and_a_void(visit, state):
    with served(visit, state, "starter") as dealer:
        dealer.tap("Supervisor", "Open the shift")
        dealer.approve()
        dealer.give("Buy-in", "Seat 3", *"500", "Enter")
        dealer.give("Rated player", "Seat 3", *"A17", "Sits down")
        dealer.tap("Seat 3 Player", *"759", "Delete", "Delete", *".5")
        dealer.reads("7.5", within=".echo")
        dealer.give("Enter")
        dealer.stake("Seat 4 Tie", 5)
        dealer.give("Seat 4 Tie", "No bet")
        dealer.give("No more bets")
        dealer.pick("2C")
        dealer.tap("Clear")
        dealer.enter("9S 8D")
        dealer.give("Undo last card")
        dealer.enter("2D KH 3C")
        dealer.give("Right")
        dealer.sees("Player 9")
        assert (dealer.list_of("Seat 3"), dealer.list_of("Seat 4")) == (["Player PAY 7.50"], [])
        dealer.give("Next round")
        dealer.stake("Seat 3 Player", 10)
        dealer.tap("No more bets", "Supervisor", "Void", *"torn", "Go on", "pit", *"0000", "Approve")
        dealer.reads("Wrong PIN", within=".passing")
        dealer.sees("Card to player")
        while dealer.heading() != "The round is void":  # a wrong PIN makes the next try wait
            dealer.approve()
    assert [(each.kind, each.cents, each.seat, each.by) for each in entries(state, BookEntry)] == [
        ("buy-in", 50000, 3, "day")
    ]
    assert [each.players for each in entries(state, Rated)] == [{3: "A17"}]
    assert entries(state, events.Key)[-1] == events.Key("void", supervisor=True, reason="torn", user="pit")


def test_a_list_that_was_ended_too_soon_can_be_seen_until_the_next_close(visit, state):
    with served(visit, state, "starter") as dealer:
        dealer.stake("Seat 3 Player", 10)
        dealer.give("No more bets")
        dealer.enter("9S 2D KH 3C")
        dealer.give("Right")
        dealer.give("Next round")
        assert dealer.list_of("Seat 3") == []
        dealer.tap("Last list")
        dealer.sees("Round 1, which is over")
        assert dealer.list_of("Seat 3") == ["Player PAY 10"]
        dealer.assert_it_fits()
        dealer.tap("Done")
        dealer.give("No more bets")
        expect(dealer.button("Last list")).to_have_count(0)


def test_a_double_tap_and_a_second_page_do_nothing_twice(visit, state):
    with served(visit, state, "blackjack", "--no-devices") as dealer:
        dealer.stake("Seat 1 Main", 10)
        dealer.stake("Seat 2 Main", 10)
        dealer.give("No more bets")
        dealer.enter("KS KH 9D 9S 9H")
        # The page's clock stands still, so the second tap comes at once, though the same button is now seat 2's.
        dealer.page.clock.install()
        dealer.page.reload()
        dealer.sees("Seat 1: 19?")
        dealer.page.clock.pause_at(dealer.page.evaluate("Date.now()") / 1000 + 60)
        dealer.sees("Seat 1: 19?")
        stand = dealer.button("Stand").bounding_box()
        for _ in range(2):
            dealer.page.touchscreen.tap(stand["x"] + 20, stand["y"] + 20)
            dealer.page.clock.run_for(150)
            dealer.sees("Seat 2: 19?")
        dealer.page.clock.resume()
        other = at_the_screen(visit, dealer.page.url.removesuffix("touch"), "night")
        dealer.sees("Sign in")
        other.sees("Seat 2: 19?")
    assert [key.command for key in entries(state, events.Key)] == ["close", "stand"]


def test_blackjack(visit, state):
    with served(visit, state, "blackjack", "--no-devices") as dealer:
        for seat in (1, 2, 3):
            dealer.stake(f"Seat {seat} Main", 10)
        dealer.give("No more bets")
        dealer.enter("8S 5C KD AH 8H 6C 9D")
        dealer.stake("Seat 3 Insure 2:1", 5)
        dealer.give("Split")
        dealer.enter("KS")
        dealer.give("Stand")
        dealer.enter("7H QH")
        dealer.give("Double")
        dealer.reads("Seat 2 has doubled.")
        dealer.enter("9C 7D")  # seat 3 stood, and the dealer forgot to say so
        dealer.tap("Correct a card", "Missed card before step 15")
        dealer.give("Insert stand")
        dealer.tap("Done")
        dealer.give("Right")
        dealer.sees("Dealer: 18")
        assert dealer.list_of("Seat 2") == ["Main PAY 20"]
        dealer.give("Next round")
        assert nets(state) == {(1, "main"): -1000, (2, "main"): 2000, (3, "main"): 1000, (3, "insurance"): -500}
        dealer.stake("Seat 1 Main", 10)
        dealer.give("No more bets")
        dealer.enter("KS 9D 6S")
        dealer.give("Surrender")
        dealer.reads("Seat 1 has surrendered.")


def test_dragon_tiger(visit, state):
    with served(visit, state, "dragon-tiger", "--no-devices") as dealer:
        dealer.stake("Seat 1 Tiger", 52)
        dealer.give("No more bets")
        dealer.enter("4S KH")
        dealer.tap("Seat 1 Tiger", *"25", "Enter")
        dealer.reads("Change seat 1's stake on tiger to 25")
        dealer.approve()
        dealer.give("Right")
        assert dealer.list_of("Seat 1") == ["Tiger PAY 25"]
    assert nets(state) == {(1, "tiger"): 2500}


def test_squeeze(visit, state):
    with served(visit, state, "squeeze", "--no-devices") as dealer:
        dealer.stake("Seat 1 Banker", 100)
        dealer.give("No more bets")
        for _ in range(4):
            dealer.give("Dealt face down")
        expect(dealer.page.locator(".cloth .card.back")).to_have_count(4)
        dealer.give("Open Player")
        dealer.enter("QC AC")
        dealer.give("Open Banker")
        dealer.enter("4S 4H")
        dealer.give("Right")
    assert nets(state) == {(1, "banker"): 9500}


def test_niu_niu(visit, state):
    with served(visit, state, "niu-niu", "--no-devices") as dealer:
        dealer.stake("Seat 1 Equal", 100)
        dealer.give("No more bets")
        dealer.give("Die 1: 4", "Die 2: 4", "Enter")
        dealer.sees("Card to dealer")
        dealer.enter("KS 4H")
        dealer.reads("K♠4♥", within=".house")
        dealer.enter("6C 3D 5D KD QD TD 3S 7H")
        dealer.give("Right")
        assert dealer.list_of("Seat 1") == ["Equal PAY 100"]
    assert nets(state) == {(1, "equal"): 10000}


def test_a_jackpot_is_paid_once_a_supervisor_has_signed_it_off(visit, state):
    with served(visit, state, "niu-niu", "--no-devices") as dealer:
        dealer.stake("Seat 1 Equal", 10)
        dealer.stake("Seat 1 Jackpot", 5)
        dealer.give("No more bets")
        dealer.give("Die 1: 1", "Die 2: 1", "Enter")
        dealer.enter("AS KS TS QS JS 2D 3D 9C 4D 7H")
        dealer.give("Right")
        dealer.reads("Pay it only once a supervisor has signed it off.", within=".alarm")
        dealer.tap("Sign off")
        dealer.reads("Sign off seat 1's jackpot of 25001")
        dealer.approve("Cards and player checked")
        expect(dealer.page.locator(".alarm")).to_have_count(0)
        assert "Jackpot PAY 25001 jackpot award" in dealer.list_of("Seat 1")
    assert (entries(state, events.Key)[-1].user, len(entries(state, SignedOff))) == ("pit", 1)


def test_roulette(visit, state):
    with served(visit, state, "roulette", "--no-devices") as dealer:
        dealer.stake("straight 17", 5, "blue")
        dealer.stake("split 17-20", 10, "blue")
        dealer.stake("red", 50, "yellow")
        dealer.give("No more bets")
        dealer.give("Number 7", "Enter")
        dealer.sees("Check the number: 7")
        dealer.give("Wrong", "Number 17", "Enter")
        dealer.give("Right")
        assert dealer.list_of("blue") == ["Total 345", "NO.17 PAY 175", "17/20 PAY 170"]
    assert nets(state) == {(2, "straight:17"): 17500, (2, "split:17-20"): 17000, (1, "red"): -5000}
