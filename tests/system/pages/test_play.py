"""The pages, in the system's Chromium, on the real daemon."""

import re
import signal

import pytest
from playwright.sync_api import expect

from tests.board.test_serving import address_of
from tests.cli.test_real_time import read_until, shoe_at, started
from tests.drivers.frames import ANGEL_EYE_HAND
from tests.support import croupier
from tests.system.pages.support import assert_nothing_spills, await_round, do, round_on, taken_over

pytestmark = pytest.mark.timeout(400)


@pytest.mark.parametrize(
    ("preset", "steps", "on_board", "for_dealer"),
    [
        (
            "baccarat",
            "bet 3 banker 100; cards QC 4S AC 4H",
            ["Banker wins", "庄赢", "Commission", "100,000."],
            "pay95won5",
        ),
        ("super6", "bet 3 banker 100; cards 2C 6D 2D KH AS", ["Banker wins", "Super 6", "Lucky 6"], "pay50"),
        ("squeeze", "cards 7C 3D KS QH; open player", ["Player insurance", "2 : 1", "7♣K♠"], "OPEN BANKER"),
        ("dragon-tiger", "bet 1 tiger 25; cards AS 2D", ["Tiger wins", "虎赢"], "pay25"),
        (
            "niu-niu",
            "bet 1 super 10; dice 4 4; cards AS AH 2C 4D QH KS 4H 6C 3D 5D",
            ["No Niu", "Niu 8", "牛八", "K♠4♥6♣3♦5♦"],
            "pay76won4",
        ),
        ("blackjack", "bet 2 main 10; cards AS 9D 6C", ["Seat 2", "7/17"], "SEAT 2: 7/17?"),
        ("roulette", "bet 2 straight:17 1; ball 17", ["17 Black", "Hot", "Cold"], "bluestraight 171▲ pay35"),
        ("slot", "bill 20; lines 9; stops 7 10 18 19 29; spin", ["Win赢分1025", "Credit余额1036"], "wild1000"),
    ],
)
def test_each_game(preset, steps, on_board, for_dealer, visit):
    with taken_over(preset, visit) as (simulator, address):
        board, dealer = visit(address), visit(address, "dealer")
        do(simulator, steps)
        for words in on_board:
            expect(board.locator("main")).to_contain_text(words)
        expect(dealer.locator("main")).to_contain_text(for_dealer)
        assert board.locator(".card.back").count() == (2 if preset == "squeeze" else 0)
        assert_nothing_spills(board, on_board[0])


def test_a_person_overpays_and_the_dealers_screen_says_how_to_put_it_right(visit):
    with taken_over("smart-baccarat", visit) as (simulator, address):
        dealer = visit(address, "dealer")
        first = round_on(dealer)
        do(simulator, "bet 3 banker 100; bet 2 player 25; cards QC 4S AC 4H")
        expect(dealer.locator("tr.pay")).to_contain_text("95")
        simulator.get_by_label("Chip", exact=True).select_option("100")
        simulator.get_by_label("From", exact=True).select_option("the tray")
        simulator.get_by_label("3:banker", exact=True).click()
        expect(dealer.locator("tr.wrong")).to_contain_text("5 too much")
        expect(dealer.locator(".alarm")).to_contain_text("Make the spot hold its stake and its winnings")
        do(simulator, "take 3 banker 5")
        expect(dealer.locator(".alarm")).to_have_count(0)
        simulator.get_by_role("button", name="Settle").click()
        expect(dealer.locator(".next strong")).to_have_text("ALL PAID")
        simulator.get_by_role("button", name="Next").click()
        await_round(dealer, first + 1)


def test_a_linked_table_without_its_floor_promises_no_amount(visit, tmp_path):
    table = tmp_path / "linked.toml"
    text = croupier("init", "baccarat")[1].replace("baccarat-1", "linked")
    table.write_text(re.sub(r"(?m)^(# )?url = .*", 'url = "postgresql:///floor?host=/nonexistent"', text))
    with taken_over(table, visit) as (simulator, address):
        board, dealer = visit(address), visit(address, "dealer")
        do(simulator, "bet 1 power9 5; cards 4D 9C 4S QH")
        expect(board.locator(".hit")).to_contain_text("Seat 1 jackpot: amount pending")
        expect(board.locator(".meters")).to_contain_text("Link down")
        expect(dealer.locator("tr.pending")).to_have_text("1power9… pendingjackpot award")
        assert_nothing_spills(board, "amount pending")


def test_markup_stays_text_and_no_stale_result_outlasts_the_daemon_or_the_board(visit, tmp_path, state):
    name = "<img src=x onerror=alert(1)><b>VIP</b> & 贵宾"
    table = tmp_path / "t.toml"
    table.write_text(
        f"game = 'baccarat'\ntable = {{ name = '{name}', pay_interval = 600 }}\n"
        f"shoe = {{ driver = 'angel-eye', port = '{tmp_path / 'shoe'}' }}",
        encoding="utf-8",
    )
    with shoe_at(tmp_path / "shoe") as send, started("board", "--state", state, "--port", 0) as board:
        address = address_of(board)
        pages = [visit(address), visit(address, "dealer")]

        def shows(result):
            expect(pages[0].locator(".offline" if result is None else ".status")).to_contain_text(result or "offline")
            expect(pages[1].locator(".card")).to_have_count(0 if result is None else 4)

        with started("run", table, "--state", state) as daemon:
            read_until(daemon, "is ready")
            send(ANGEL_EYE_HAND)
            shows("Banker wins")
            for page in pages:
                assert (page.locator("h1").text_content(), page.locator("h1 *, img").count()) == (name, 0)
            for process in (daemon, board):
                process.send_signal(signal.SIGSTOP)
                shows(None)
                process.send_signal(signal.SIGCONT)
                shows("Banker wins")
        shows(None)
        with started("run", table, "--state", state):
            shows("Banker wins")
