"""Each mishap is put right in Chromium by doing what the touch screen says, at a table with a shoe on a cable."""

import os
import signal
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from firmware_app.records.outcomes import Settlement
from tests.support import BANKER_NATURAL_RESULT, entries
from tests.system.pages.touch import served
from tests.touch.support import CARDS
from tests.touch.test_serve import daemon_of

pytestmark = pytest.mark.timeout(300)


class Shoe:
    """A Bee-Tek shoe, on a pty."""

    def __init__(self, link):
        self._link = link
        self.plug()

    def plug(self):
        self._ends = os.openpty()
        self._link.symlink_to(os.ttyname(self._ends[1]))

    def unplug(self):
        self._link.unlink()
        for end in self._ends:
            os.close(end)

    def send(self, message):
        os.write(self._ends[0], f"{message}\r\n".encode())

    def draw(self, cards):
        for card in cards.split():
            self.send(f"[Game]<Card:{card}>")


@pytest.fixture
def table(visit, state, tmp_path):
    @contextmanager
    def table():
        file, shoe = tmp_path / "table.toml", Shoe(tmp_path / "shoe")
        bets = ["player", "banker", "tie", "player-insurance", "banker-insurance"]
        file.write_text(
            f"game = 'baccarat'\nshoe = {{ driver = 'bee-tek', port = '{tmp_path}/shoe' }}\ntable.bets = {bets}"
        )
        with served(visit, state, file) as dealer:
            dealer.stake("Seat 1 Banker", 100)
            dealer.give("No more bets")
            yield dealer, shoe
        shoe.unplug()

    return table


def alarms(dealer):
    return expect(dealer.page.locator(".alarm"))


def assert_banker_is_paid(dealer, state):
    dealer.sees("Banker 8")
    assert dealer.list_of("Seat 1") == ["Banker PAY 95"]
    assert entries(state, Settlement)[-1].result == BANKER_NATURAL_RESULT
    alarms(dealer).to_have_count(0)


def test_a_misread_card_is_entered_and_its_alarm_leaves_both_screens(table, visit, state):
    with table() as (dealer, shoe):
        read_only = visit(dealer.page.url.removesuffix("touch"), "dealer")
        shoe.draw("QC")
        shoe.send("[Game]<Alarm:E3 Card Not Read>")
        dealer.sees("Enter card 1 of Banker")
        alarms(dealer).to_contain_text("Enter the card that is asked for")
        expect(read_only.locator(".alarm")).to_have_count(1)
        dealer.enter("4S")
        alarms(dealer).to_have_count(0)
        expect(read_only.locator(".alarm, button")).to_have_count(0)
        shoe.send("[Game]<Alarm:E3 Card Not Read>")
        dealer.give("No card left the shoe")
        shoe.draw("AC 4H")
        assert_banker_is_paid(dealer, state)


def test_while_the_shoe_is_lost_each_card_is_entered_and_insurance_is_taken(table, state):
    with table() as (dealer, shoe):
        shoe.draw("2S")
        dealer.sees("Card to banker")
        shoe.unplug()
        dealer.reads("The shoe is lost. Enter each card as you deal it.", within=".guide")
        dealer.enter("3S 2H 4H")
        dealer.reads("Insurance on Banker pays 4:1: tap its spot.", within=".guide")
        dealer.stake("Seat 1 Insure 4:1", 900)
        dealer.reads("over the cap", within=".passing")
        dealer.give(*["Delete"] * 3, *"10", "Enter")
        dealer.enter("5D")
        shoe.plug()
        alarms(dealer).to_have_count(0)
        dealer.sees("Check the cards")
        dealer.give("Right")
        dealer.sees("Player 9")
    assert {bet.bet: bet.net for bet in entries(state, Settlement)[-1].bets} == {
        "banker": -10000,
        "banker-insurance": 4000,
    }


@pytest.mark.parametrize(
    ("heard", "where", "card", "how"),
    [
        ("QC AC", "Missed card before step 2", "4S", "Insert 4♠"),
        ("QC 9D AC", "Step 2, banker", "4S", "Replace with 4♠"),
        ("QC 4S 4S AC", "Step 3, player", None, "Remove this card"),
    ],
)
def test_a_check_that_finds_the_cards_wrong_puts_them_right_in_place(table, state, heard, where, card, how):
    with table() as (dealer, shoe):
        first, rest = heard.split(" ", 1)
        shoe.draw(first)
        shoe.send("[Game]<Card:4\x00>")
        shoe.draw(rest)
        dealer.sees("Check the cards")
        expect(dealer.page.locator(".cloth .card")).to_have_count(len(heard.split()))
        dealer.tap("Wrong")
        dealer.reads("Tap the card that is wrong, or the + where a card is missing.")
        dealer.tap(where)
        if card:
            dealer.pick(card)
        dealer.give(how)
        dealer.give("Done", "Right")
        shoe.draw("4H")
        assert_banker_is_paid(dealer, state)


def test_a_card_that_the_shoe_never_reported_is_put_in_after_the_dealer_asks_for_a_check(table, state):
    with table() as (dealer, shoe):
        shoe.draw("QC AC 4H")
        expect(dealer.page.locator(".cloth .card")).to_have_count(3)
        dealer.give("Check the cards")
        dealer.tap("Wrong", "Missed card before step 2")
        dealer.pick("4S")
        dealer.give("Insert 4♠")
        dealer.give("Done", "Right")
        assert_banker_is_paid(dealer, state)


def test_after_a_crash_the_dealer_signs_in_again_and_checks_the_cards(table, state):
    with table() as (dealer, shoe):
        shoe.draw("QC 4S")
        expect(dealer.page.locator(".cloth .card")).to_have_count(2)
        os.kill(daemon_of(dealer.serving), signal.SIGKILL)
        dealer.sign_in()
        dealer.sees("Check the cards")
        dealer.tap("Wrong", "Missed card at the end")
        dealer.pick("AC")
        dealer.give("Insert A♣")
        dealer.give("Done", "Right")
        shoe.draw("4H")
        assert_banker_is_paid(dealer, state)


def test_a_card_too_many_is_kept_and_named_until_it_is_dealt(table, visit, state):
    with table() as (dealer, shoe):
        shoe.draw("QC 4S AC 4H 9S")
        dealer.sees("A card too many")
        dealer.give("Keep")
        assert_banker_is_paid(dealer, state)
        dealer.give("Next round")
        kept = "A card is kept. It is the first card of the next hand."
        dealer.reads(kept)
        read_only = visit(dealer.page.url.removesuffix("touch"), "dealer")
        expect(read_only.locator(".next")).to_contain_text(kept)
        dealer.give("No more bets")
        dealer.sees("Card to banker")
        expect(dealer.page.locator(".reminders p")).to_have_count(0)


def test_a_held_round_is_accepted_by_a_supervisor_who_swipes_a_card(table, state):
    with table() as (dealer, shoe):
        dealer.tap("Supervisor", "Hold")
        dealer.approve("A player disputes it")
        shoe.draw("QC 4S AC 4H")
        dealer.sees("Call a supervisor")
        expect(dealer.page.locator(".cloth .card")).to_have_count(4)
        dealer.give("Accept", "Dispute settled")
        dealer.page.keyboard.type(CARDS["pit"] + "\n")
        assert_banker_is_paid(dealer, state)
