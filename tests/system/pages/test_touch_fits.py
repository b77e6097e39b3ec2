"""A full table of each game fits the touch screen at 1280x800, at each stage of a round."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from firmware_app.board.board_state import board_state
from firmware_app.board.words import board_words
from firmware_app.games.roulette.layout import POSITIONS
from firmware_app.records.events import Key
from firmware_app.touch.screen_state import screen_state
from tests.board.support import board_showing
from tests.core.no_wires import CoreBench, table_file
from tests.system.pages.touch import SIZE, Dealer

SIGNED_IN = {"name": "day", "serial": "1"}
SMALLEST_TARGET_PX = 36


def everybody_bets(table, settings=""):
    file = table_file(table, settings)
    stakes = {"main": 1250, "side": 475, "jackpot": 5}
    on_felt = [(bet, file.game.bets[bet].kind) for bet in file.bets if file.game.bets[bet].kind in stakes]
    return "; ".join(f"bet {seat} {bet} {stakes[kind]}" for seat in file.seats for bet, kind in on_felt)


def full(table, *steps, settings=""):
    return table, settings, [everybody_bets(table, settings), *steps]


def around_17(steps):
    bets = [name for name, position in POSITIONS.items() if 17 in position.covers or name.endswith("3")]
    return "roulette", "", [*(f"bet {seat} {bet} 25" for seat in range(1, 9) for bet in bets), steps]


NINE_SEATS = 'set table.seats 9; set table.bets ["player", "banker", "tie", "player-pair", "banker-pair"]'
MANY_DECKS = "set shoe.decks 16; set blackjack.most_hands 4"
NATURAL = "cards QC 4S AC 4H"
BY_HAND = "unplug shoe; key-card 2S; key-card 3S; key-card 2H; key-card 4H"
EIGHTS = "cards " + "8S " * 7 + "AD " + "8H " * 7 + "; " + "; ".join(f"bet {n} insurance 600" for n in range(1, 8))
RESPLIT = """split; cards 8C; split; cards 8D; split;
    cards 3C; double; cards 9S; cards 2C 9D; stand; cards KH; stand; cards 4S QS;"""
NIU_NIU = "cards " + " ".join([rank + suit for suit in "SHC" for rank in "KA94Q73J26T85"][:35])
STAGES = {
    "baccarat-bets": full("smart-baccarat", "lift 1 tie"),
    "baccarat-insurance": full("smart-baccarat", BY_HAND),
    "baccarat-paying": full("smart-baccarat", NATURAL),
    "baccarat-void": full("smart-baccarat", NATURAL, Key("void", supervisor=True)),
    "nine-seats-bets": full("baccarat", "lift 1 tie", settings=NINE_SEATS),
    "nine-seats-paying": full("baccarat", NATURAL, settings=NINE_SEATS),
    "dragon-tiger-paying": full("dragon-tiger", "cards 9S 9H"),
    "blackjack-insurance": full("blackjack", EIGHTS, settings=MANY_DECKS),
    "blackjack-resplits": full("blackjack", EIGHTS, RESPLIT * 6, settings=MANY_DECKS),
    "blackjack-resplits-by-hand": full("blackjack", EIGHTS, RESPLIT * 6, "unplug shoe", settings=MANY_DECKS),
    "blackjack-paying": full("blackjack", EIGHTS, RESPLIT * 7, "cards 7C", settings=MANY_DECKS),
    "niu-niu-dice": full("niu-niu", "close"),
    "niu-niu-paying": full("niu-niu", "dice 3 4", NIU_NIU),
    "roulette-bets": around_17(""),
    "roulette-number": around_17("unplug wheel; close"),
    "roulette-paying": around_17("ball 17"),
}
SMALL_TARGETS = """(least) => [...document.querySelectorAll('button:enabled')]
    .filter((each) => Math.min(each.getBoundingClientRect().width, each.getBoundingClientRect().height) < least)
    .map((each) => each.ariaLabel ?? each.textContent)"""
OFFERED = "() => [...new Set([...document.querySelectorAll('[data-command]')].map((each) => each.dataset.command))]"


@contextmanager
def showing(visit, folder, table, settings, steps):
    core = CoreBench(settings, table).do(*steps)
    assert "bad-move" not in core.alarms
    touch = screen_state(core.view) | {"moment": "1", "dealer": SIGNED_IN}
    state = board_state(core.table_file, core.view) | {"words": board_words(core.table_file), "touch": touch}
    with board_showing(state, folder) as address:
        page = visit(address, "healthz", viewport=SIZE, has_touch=True)
        page.evaluate("(signedIn) => sessionStorage.setItem('sign-in', signedIn)", json.dumps(SIGNED_IN))
        page.goto(f"{address}static/touch.html")
        expect(page.locator(".cloth")).to_be_visible()
        yield Dealer(page), touch


@pytest.mark.parametrize("stage", STAGES)
def test_a_full_table_fits_and_offers_just_what_is_allowed(stage, visit, tmp_path):
    with showing(visit, tmp_path, *STAGES[stage]) as (dealer, touch):
        dealer.page.screenshot(path=tmp_path / f"{stage}.png")
        dealer.assert_it_fits()
        assert dealer.page.evaluate(SMALL_TARGETS, SMALLEST_TARGET_PX) == []
        offered = dealer.page.evaluate(OFFERED)
        dealer.tap("Supervisor")
        assert {*offered, *dealer.page.evaluate(OFFERED)} == touch["commands"].keys()


def test_the_longest_deal_can_be_corrected_without_scrolling(visit, tmp_path):
    with showing(visit, tmp_path, *full("niu-niu", "dice 3 4; power-cut", NIU_NIU)) as (dealer, _):
        dealer.tap("Wrong", "Missed card before step 9")
        dealer.page.screenshot(path=tmp_path / "correcting.png")
        dealer.assert_it_fits()
        assert dealer.page.evaluate(SMALL_TARGETS, SMALLEST_TARGET_PX) == []
