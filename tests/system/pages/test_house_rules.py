"""A casino's own money, words, side bets and seats on the pages, in the system's Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from firmware_app.config.load import read_table
from firmware_app.config.toml_text import toml_value
from tests.board.support import DONG, EUROS, board_showing, fed, side_bets, write_words
from tests.games.test_slot_machines import SMALL
from tests.support import BANKER_NATURAL
from tests.system.pages.support import CUT_AMOUNTS, SIZES, SPILLS, assert_nothing_spills, do, taken_over

pytestmark = pytest.mark.timeout(400)

PAY_LINES = """() => [...document.querySelectorAll('.pays .line')]
    .filter((row) => getComputedStyle(row).visibility === 'visible')
    .map((row) => [row.querySelector('.first').textContent,
        parseFloat(getComputedStyle(row).fontSize) * row.currentCSSZoom
        / parseFloat(getComputedStyle(document.documentElement).fontSize)])"""
LEFT_TO_RIGHT = """(node) => {
    const text = node.firstChild, range = new Range();
    const left = (at) => (range.setStart(text, at), range.setEnd(text, at + 1), range.getBoundingClientRect().left);
    return [...text.data].map((letter, at) => [left(at), letter])
        .sort((a, b) => a[0] - b[0]).map((each) => each[1]).join('');
}"""
ROUNDS = {
    "baccarat": f"bet 3 banker 7; bet 1 player 6000; {BANKER_NATURAL}",
    "squeeze": "cards 7C 3D KS QH; open player",
    "dragon-tiger": "bet 1 tiger 25; cards AS 2D",
    "niu-niu": "bet 1 super 10; dice 4 4; cards AS AH 2C 4D QH KS 4H 6C 3D 5D",
    "blackjack": "bet 1 main 10; bet 2 main 10; cards AS TH 9D KC TC",
    "roulette": "bet 2 straight:17 1; ball 17",
    "slot": "bill 20; lines 9; stops 7 10 18 19 29; spin",
}
SIDE_BETS = {"dragon7": "DRAGON 7", "wait": "W"} | {f"bonus{number}": f"BONUS {number}" for number in range(16)}
PAST_A_FLOAT = "9007199254740993.01"


def with_huge_amounts(state):
    state["meters"] = dict.fromkeys(state["meters"], "9,007,199,254,740,993.01")
    for line in state["pays"]:
        line.update(least="100000.00", most="1000000000000.00")
    for row in state["payments"]:
        row.update(stake="1000000000000", amount=PAST_A_FLOAT)
    if cabinet := state["cabinet"]:
        cabinet.update(credit=PAST_A_FLOAT, **dict.fromkeys(("win", "bet", "line_bet"), "1000000000000"))
        for win in cabinet["wins"]:
            win["amount"] = "1000000000000"
    return state


def languages(*names):
    return f"set board.languages {json.dumps(list(map(str, names)))}"


def long_words(key, english):
    return "de" if key == "language" else english if key.startswith("mark.") else f"{english} Spielbankeinsatz"


@pytest.mark.parametrize(
    ("settings", "meter", "limits", "paid", "most"),
    [
        ("", "100,000.00", "5 5000", "6.65", "5000"),
        (DONG, "100.000 ₫", "5 ₫ 5.000 ₫", "6,65 ₫", "5.000 ₫"),
        (EUROS, "100.000,00 €", "5 € 5.000 €", "6,65 €", "5.000 €"),
        ("set money.currency USD", "$100,000.00", "$5 $5,000", "$6.65", "$5,000"),
        ("set money.locale en_IN", "1,00,000.00", "5 5,000", "6.65", "5,000"),
        (
            "set money.currency MOP; set money.locale zh_Hant_MO",
            "MOP$100,000.00",
            "MOP$5 MOP$5,000",
            "MOP$6.65",
            "MOP$5,000",
        ),
    ],
)
def test_amounts_are_in_the_tables_currency_and_locale(settings, meter, limits, paid, most, visit, tmp_path):
    with board_showing(fed("baccarat", settings, ROUNDS["baccarat"]), tmp_path) as address:
        board, dealer = visit(address), visit(address, "dealer")
        expect(board.locator(".meter b").first).to_have_text(meter)
        assert " ".join(board.locator(".line").first.locator(".amount").all_text_contents()).split() == limits.split()
        expect(dealer.locator("tr.pay .amount").nth(1)).to_have_text(paid)
        expect(dealer.locator(".alarm span")).to_contain_text(f"plays for the maximum of {most}")


@pytest.mark.parametrize("preset", ROUNDS)
def test_huge_amounts_and_long_words_are_whole_and_within_their_boxes(preset, visit, tmp_path):
    words = languages(write_words(tmp_path / "de.csv", long_words), "en")
    state = with_huge_amounts(fed(preset, f"{DONG}; {words}", ROUNDS[preset]))
    exact = "9.007.199.254.740.993,01 ₫"
    with board_showing(state, tmp_path) as address:
        board = visit(address)
        assert_nothing_spills(board, exact if state["meters"] or state["cabinet"] else "1.000.000.000.000 ₫")
        expect(board.locator(".status")).to_contain_text("Spielbankeinsatz")
        assert_nothing_spills(visit(address, "dealer"), "OPEN BANKER" if preset == "squeeze" else exact)


@pytest.mark.parametrize(("preset", "settings"), [("baccarat", ""), ("baccarat", DONG), ("blackjack", DONG)])
def test_many_side_bets_are_all_shown_and_legible(preset, settings, visit, tmp_path):
    main = "main" if preset == "blackjack" else "banker"
    steps = ROUNDS[preset] if preset == "blackjack" else f"bet 3 banker 7; {BANKER_NATURAL}"
    sensors = "set readers {}; set presence { driver = '74hc165' }"  # expanders cannot serve so many spots
    state = fed(preset, f"{settings}; {side_bets(SIDE_BETS, main)}; {sensors}", steps)
    with board_showing(with_huge_amounts(state) if settings else state, tmp_path) as address:
        board = visit(address)
        for width, height in SIZES[:2]:
            board.set_viewport_size({"width": width, "height": height})
            sizes = {}
            for turn in range(5):
                board.clock.set_fixed_time(8 * turn + 1)
                board.reload()
                expect(board.locator(".pays")).to_be_visible()
                sizes |= dict(board.evaluate(PAY_LINES))
                assert board.evaluate(SPILLS) == board.evaluate(CUT_AMOUNTS) == []
            assert len(sizes) == len(state["pays"])
            assert {"DRAGON 7", "BONUS 9", "W"} <= set(sizes)
            assert min(sizes.values()) > 1.69


@pytest.mark.parametrize("preset", ["baccarat", "niu-niu", "roulette", "slot"])
def test_a_casinos_words_stay_text(preset, visit, tmp_path):
    markup = "<img src=x onerror=alert(1)><b>&amp;</b>$&"
    words = write_words(tmp_path / "w.csv", lambda key, english: "vi" if key == "language" else markup + english)
    labels = {"own": "<img src=y>{side}"} if preset == "baccarat" else {}
    settings = f"{languages(words)}; {side_bets(labels) if labels else ''}"
    state = fed(preset, settings, BANKER_NATURAL if labels else ROUNDS[preset])
    with board_showing(state, tmp_path) as address:
        board = visit(address)
        expect(board.locator(".status")).to_contain_text(markup)
        assert board.locator("img, bdi b").count() == 0
        assert board.locator(".pays").get_by_text("<img src=y>{side}").count() == len(labels)
    expect(board.locator(".offline h1")).to_have_text(f"{markup}Table offline")


def test_the_board_states_the_house_rules(visit, tmp_path):
    rules = f"{EUROS}; set pays.banker 1; set pays.banker_seven_pushes true; set limits.differential 20000"
    state = fed("baccarat", f"{rules}; {side_bets({'rong': 'Rồng'})}", "bet 1 rong 10; cards QC 4S QC 4H")
    with board_showing(state, tmp_path) as address:
        expect(visit(address, "dealer").locator("tr.pay").first).to_contain_text("Rồng")
        board = visit(address)
        expect(board.locator(".scheme")).to_contain_text("No commission")
        expect(board.locator(".line", has_text="Banker three-card 7")).to_contain_text("Push")
        expect(board.locator(".line", has_text="Differential")).to_contain_text("20.000 €")
        assert_nothing_spills(board, "Differential")


def test_the_board_names_what_the_wild_does_not_stand_for(visit, tmp_path):
    machine = toml_value(SMALL | {"wild_except": ["seven"]})
    state = fed("slot", f"set machines.small {machine}; set slot.games ['small']", "")
    with board_showing(state, tmp_path) as address:
        expect(visit(address).locator(".rules")).to_contain_text("Wild stands for any symbol except scatter, seven.")


def test_a_missing_word_is_in_english_and_is_shown_once(visit, tmp_path):
    (tmp_path / "vi.csv").write_text("key,words\nlanguage,vi\nbet.tie,Hòa\nbet.dragon7,Rồng 7", encoding="utf-8")
    settings = f"{languages(tmp_path / 'vi.csv', 'en')}; {side_bets({'dragon7': 'DRAGON 7'}, 'tie')}"
    state = fed("baccarat", settings, "")
    with board_showing(state, tmp_path) as address:
        board = visit(address)
        expect(board.locator(".status")).to_have_text("Place your bets")
        names = ["HòaTie", "Rồng 7DRAGON 7"]
        expect(board.locator(".pays th")).to_have_text(names)
        expect(board.get_by_text("Hòa").last).to_have_attribute("lang", "vi")


@pytest.mark.parametrize("preset", ["baccarat", "slot"])
def test_right_to_left_words_do_not_reorder_an_amount(preset, visit, tmp_path):
    def arabic(key, english):
        return "ar" if key == "language" else " ".join(["\u202eضع", *re.findall(r"\{\w+\}", english), "ضع"])

    steps = "bill 100; game evening-star; stops 0 12 4 2; max-bet" if preset == "slot" else ""
    state = fed(preset, f"{EUROS}; {languages(write_words(tmp_path / 'ar.csv', arabic))}", steps)
    with board_showing(state, tmp_path) as address:
        board = visit(address)
        expect(board.locator(".played .amount" if preset == "slot" else ".limits .amount").first).to_be_visible()
        for amount in board.locator(".amount").all():
            assert amount.evaluate(LEFT_TO_RIGHT) == amount.text_content()
        for limits in board.locator("td.limits").all():
            least, most = (amount.bounding_box()["x"] for amount in limits.locator(".amount").all())
            assert least < most


def test_the_demo_has_the_currency_and_the_words_beside_its_table_file(visit, tmp_path):
    table = tmp_path / "hanoi.toml"
    preset = read_table("baccarat")[1]
    region = '[money]\ncurrency = "VND"\nlocale = "vi_VN"\n[board]\nlanguages = ["vi.csv"]'
    table.write_text(f"{preset.replace('baccarat-1', 'hanoi')}\n{region}")
    (tmp_path / "vi.csv").write_text("key,words\nbets,Mời đặt cược", encoding="utf-8")
    with taken_over(table, visit) as (simulator, address):
        expect(visit(address).locator(".status")).to_have_text("Mời đặt cược")
        simulator.get_by_label("Chip", exact=True).select_option(label="500\xa0₫")
        simulator.get_by_label("2:banker", exact=True).click()
        do(simulator, "bet 3 banker 900000000")
        expect(simulator.locator(".stack")).to_have_text(["500 ₫", "900.000.000 ₫"])
        assert simulator.evaluate(CUT_AMOUNTS) == []
