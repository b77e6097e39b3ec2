"""The players' board at its fullest: what it says, and that no text is under 12 px, cut off or on other text."""

import re

import pytest
from playwright.sync_api import expect

from firmware_app.config.load import preset_names
from tests.board.support import board_showing
from tests.sweeps import sample
from tests.system.pages.full_tables import FULL_TABLES, full_table
from tests.system.pages.support import ILLEGIBLE, SIZES, resize

pytestmark = pytest.mark.timeout(400)

SMALLEST_PX = 12
TURN_SECONDS = 8
TURNS = """() => Math.max(1, ...[...document.querySelectorAll('.sheet')]
    .map(({ dataset }) => (dataset.language ? 2 : Number(dataset.page?.split('/')[1] ?? 1))))"""
ROADS = ["Bead plate", "Big road", "Big eye boy", "Small road", "Cockroach pig", "珠盘路"]
POWER9 = ["Power 9", "Stake 注额 5", "Two suited Royal 9s 双同花皇家9 1500", "1 Q♥ 9♣ 2 Q♦ 9♠", "6 Q♠ 9♦"]
MULTIPLES = ["Five Small 五小牛 ×1 ×6 ×13", "Niu 7 牛七 ×0.95 ×2 ×7", "Super can lose up to 13 stakes"]  # noqa: RUF001
NIU_NIU_PRIZES = ["Stake 注额 2 5", "Royal flush 同花大顺 40% 100%", "Full house 葫芦 200 500"]
SAYS = {
    "baccarat": [*ROADS, *POWER9, "Player insurance", "10 : 1", "on a tie", "Last hand"],
    "baccarat hits": ["Seat 1 号 Banker jackpot 庄累积奖 501.50", "Seat 6 号 5000"],
    "baccarat star": ["Jackpot!", "Seat 1 号 Star jackpot 至尊累积奖 100000.25"],
    "baccarat unsigned": [*POWER9, "Seat 2 号 Round 1 501.50"],
    "baccarat pending": ["Seat 2 jackpot: amount pending", "Link down"],
    "starter": ["Banker wins"],
    "super6": ["Lucky 6", "Banker wins"],
    "smart-baccarat": ["P-EIGHT", "Differential"],
    "squeeze": ["Player insurance", "9 : 1"],
    "dragon-tiger": [*ROADS, "Dragon and Tiger lose half", "Tie wins only if suited"],
    "niu-niu open": [*MULTIPLES, *NIU_NIU_PRIZES],
    "niu-niu dealing": [*MULTIPLES, *NIU_NIU_PRIZES, "Seat 6"],
    "niu-niu hits": [*MULTIPLES, "Seat 1 号 25000", "Seat 2 号 2500.60", "Seat 6 号 150"],
    "niu-niu of nine seats": ["Seat 9", "Super can lose"],
    "blackjack open": ["Dealer stands on every 17"],
    "blackjack insurance": ["Insurance 保险 2 : 1 Dealer", "Seat 7"],
    "blackjack resplits": ["7♣ 2♣ 3♣ A♠ A♥ A♦ A♣ A♠ 17"],
    "blackjack four hands": ["10♠ 10♦ 20 ◄ 10♦ 10 10♦ 10 10♥ 10"],
    "roulette": ["36 Red", "Hot"],
    "slot": ["Win 赢分 5125"],
    "slot of four reels": ["Win 赢分 795"],
    "slot free spins": ["Free spins 免费旋转 8", "Auto play"],
    "slot refusal": ["Ticket refused", "Take it back"],
    "slot hand pay": ["Hand pay 人工派彩 20", "door open"],
}


def squeezed(text):
    return "".join(text.split()).lower()


def read_every_turn(board):
    """Checks each page or language that the sheets take in turn. Returns all the text that was on show."""
    seen = ""
    for turn in range(board.evaluate(TURNS)):
        board.clock.set_fixed_time(TURN_SECONDS * turn + 1)
        board.evaluate("() => dispatchEvent(new Event('resize'))")
        resize(board, **board.viewport_size)
        assert board.evaluate(ILLEGIBLE, SMALLEST_PX) == [], board.viewport_size
        seen += board.locator("main").inner_text()
    return squeezed(seen)


def test_every_preset_has_a_full_table():
    assert {preset for preset, _, _ in FULL_TABLES.values()} >= set(preset_names())


@pytest.mark.parametrize("name", FULL_TABLES)
def test_a_full_board_tells_it_all_legibly(name, visit, tmp_path):
    for in_dong, state in enumerate(full_table(name)):
        with board_showing(state, tmp_path) as address:
            board = visit(address)
            expect(board.locator(".status")).to_be_visible()
            for size in sample(SIZES[:3], 1, seed=f"{name} {in_dong}"):
                resize(board, *size)
                seen = read_every_turn(board)
                expected = ["₫"] if in_dong else SAYS[name]
                assert [words for words in expected if squeezed(words) not in seen] == [], size
            board.close()


def test_the_board_shows_no_digit_of_a_refused_ticket(visit, tmp_path):
    state = full_table("slot refusal")[0]
    with board_showing(state, tmp_path) as address:
        board = visit(address)
        expect(board.locator(".status")).to_contain_text("Ticket refused")
        assert not re.search(r"\d", board.locator(".status").inner_text())


@pytest.mark.parametrize(
    ("selector", "style", "fault"),
    [
        (".pays table", "zoom: 0.5", '"Limits" is'),
        (".bead_plate svg", "width: 50%", '"庄" is'),
        (".count b", "margin-left: -4em", "lies on"),
        (".offer", "translate: 0 -2em", "leaves its status"),
        (".side .card", "margin-right: -0.5em", "card red lies on card"),
    ],
)
def test_the_measure_notices_a_fault(selector, style, fault, visit, tmp_path):
    with board_showing(full_table("baccarat")[0], tmp_path) as address:
        board = visit(address)
        expect(board.locator(".status")).to_be_visible()
        resize(board, 1024, 768)
        board.locator(selector).evaluate_all(
            "(all, style) => all.forEach((one) => (one.style.cssText += style))", style
        )
        assert fault in "\n".join(board.evaluate(ILLEGIBLE, SMALLEST_PX))
