"""The pages, in the system's Chromium, on the real daemon."""

import json
import re
import signal

import pytest
from playwright.sync_api import expect

from tests.board.test_serving import address_of
from tests.cli.test_real_time import read_until, shoe_at, started
from tests.drivers.frames import ANGEL_EYE_HAND
from tests.support import croupier
from tests.system.pages.support import assert_nothing_spills, do, taken_over

pytestmark = pytest.mark.timeout(400)

WINDOW = """() => [...document.querySelectorAll('.reel')]
    .map((reel) => [...reel.querySelectorAll('.symbol')].map((symbol) => symbol.ariaLabel))"""
# Notes each new motion of the reels, with the win on show and how many different times the reels take over it.
WATCH_REELS = """() => {
    window.motions = [];
    new MutationObserver(() => {
        const reels = document.querySelector('.reels'), motion = reels?.dataset.motion;
        if (!motion || motion === (motions.at(-1)?.[0] ?? 'at')) return;
        const times = new Set(reels.getAnimations({ subtree: true }).map((each) => each.effect.getTiming().duration));
        motions.push([motion, document.querySelector('.reading.win b').textContent, times.size]);
    }).observe(document.querySelector('main'), { childList: true });
}"""


def round_on(dealer):
    return int(dealer.locator("header span").text_content().removeprefix("Round "))


def await_round(dealer, number):
    dealer.wait_for_function("(n) => document.querySelector('header span')?.textContent.slice(6) >= n", arg=number)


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


def test_a_person_plays_the_table_and_saves_a_script_that_plays_the_same(visit, tmp_path):
    with taken_over("baccarat", visit) as (simulator, address):
        dealer = visit(address, "dealer")
        first = round_on(dealer)
        spot, prompt = simulator.get_by_label("3:banker", exact=True), simulator.locator("canvas.prompt")
        simulator.get_by_label("Chip", exact=True).select_option("100")
        spot.click()
        expect(spot).to_have_attribute("data-light", "bet")
        simulator.get_by_role("button", name="A", exact=True).click()
        expect(spot).to_have_attribute("data-light", "closed")
        simulator.get_by_role("button", name="shoe", exact=True).click()
        expect(dealer.locator(".alarm")).to_contain_text("Check its cable")
        simulator.get_by_role("button", name="shoe", exact=True).click()
        simulator.get_by_label("Rank").select_option("Q")
        simulator.get_by_role("button", name="Draw").click()
        expect(dealer.locator(".hands")).to_contain_text("Q♠")
        simulator.get_by_role("button", name="Cut the power").click()
        expect(dealer.locator(".offline")).to_be_visible()
        do(simulator, "cards 4S AC 4H; confirm")
        expect(prompt).to_have_attribute("aria-label", "PAY 3 BANKER 95")

        simulator.locator("#console").click()
        simulator.keyboard.type("demo\ncroupier\nstatus\n")
        expect(simulator.locator("#console")).to_contain_text("player QS AC; banker 4S 4H")
        with simulator.expect_download() as saving:
            simulator.get_by_text("Save as a script").click()
        saving.value.save_as(tmp_path / "saved.play")
        simulator.get_by_role("button", name="Hand back").click()
        await_round(dealer, first + 1)
        expect(simulator.locator(".spot[data-light=bet]").first).to_be_visible()
    (bet,) = json.loads(croupier("play", tmp_path / "saved.play", "--json")[1])["bets"]
    assert (bet["seat"], bet["net"], bet["light"]) == (3, "95.00", "win")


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


def test_a_person_plays_the_slot_and_saves_a_script_that_stops_the_same(visit, tmp_path):
    with taken_over("slot", visit) as (simulator, address):
        board, attendant = visit(address), visit(address, "dealer")
        first = round_on(attendant)
        board.evaluate(WATCH_REELS)

        def click(name):
            simulator.get_by_role("button", name=name, exact=True).click()

        click("Bill 20")
        expect(simulator.get_by_label("spin", exact=True)).to_have_attribute("data-light", "bet")
        do(simulator, "stops 7 10 18 19 29")
        click("spin")
        expect(board.locator(".reading.credit b")).to_have_text("1019")
        expect(board.locator(".winning .lit")).to_have_count(5)
        assert board.evaluate("motions") == [["turning", "0", 1], ["stopping", "0", 5], ["at", "1000", 0]]

        simulator.get_by_label("Fault").select_option("no-paper")
        click("Fail")
        click("cash-out")
        expect(board.locator(".status")).to_contain_text("Hand pay人工派彩1019")
        expect(board.locator(".notice")).to_contain_text("no paper")
        expect(attendant.locator(".alarms")).to_contain_text("turn the key")
        for name in ("Mend printer", "Sign-off", "Bill 50", "cash-out"):
            click(name)
        simulator.get_by_role("button", name="CASH OUT TICKET").click()
        click("game")
        click("spin")  # whose stops nobody has chosen
        await_round(attendant, first + 2)
        board.wait_for_function("() => motions.length > 4 && motions.at(-1)[0] === 'at'")
        window, credit = board.evaluate(WINDOW), board.locator(".reading.credit b").text_content()
        with simulator.expect_download() as saving:
            simulator.get_by_text("Save as a script").click()
        saving.value.save_as(tmp_path / "saved.play")
        click("Hand back")
        await_round(attendant, first + 3)
    result = json.loads(croupier("play", tmp_path / "saved.play", "--json")[1].splitlines()[-1])["result"]
    assert (result["window"], result["credit"]) == (window, f"{credit}.00")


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
