"""The pages, in the system's Chromium, on the real daemon."""

import json
import re
import signal
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from firmware_app.config.toml_text import toml_value
from tests.board.support import DONG, EUROS, board_showing, fed, side_bets, write_words
from tests.board.test_serving import address_of, fetch
from tests.cli.test_real_time import read_until, shoe_at, started
from tests.drivers.frames import ANGEL_EYE_HAND
from tests.games.test_slot_machines import SMALL
from tests.support import BANKER_NATURAL, croupier

pytestmark = pytest.mark.timeout(400)
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)

SIZES = [(1920, 1080), (1080, 1920), (1024, 768), (820, 1180)]
SPILLS = """() => [...document.querySelectorAll('main :is(.panel, .side, .status, .title, .felt), main')]
    .filter((box) => !box.matches('.last'))
    .filter((box) => Math.max(box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight) > 2)
    .map((box) => `${box.className} ${box.scrollWidth - box.clientWidth} ${box.scrollHeight - box.clientHeight}`)"""
# Each amount that leaves the screen, the box that it is in, or its own cell, or that lies on another.
CUT_AMOUNTS = """() => {
    const amounts = [...document.querySelectorAll('.amount')]
        .filter((each) => getComputedStyle(each).visibility === 'visible');
    const edges = (node) => node.getBoundingClientRect();
    const leaves = (a, b) => a.left < b.left - 1 || a.right > b.right + 1
        || a.top < b.top - 2 || a.bottom > b.bottom + 2;
    const meets = (a, b) => a.left < b.right - 1 && b.left < a.right - 1
        && a.top < b.bottom - 2 && b.top < a.bottom - 2;
    const boxes = (node) => ['body', '.panel, .status, .line-win, .alarm, .spot', 'td']
        .map((kind) => node.closest(kind));
    return amounts
        .filter((each) => boxes(each).some((box) => box && leaves(edges(each), edges(box)))
            || amounts.some((other) => other !== each && meets(edges(each), edges(other))))
        .map((each) => each.textContent);
}"""
# The pay table's lines that are on show, each with the size of its letters in hundredths of the screen.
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


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path="/usr/bin/chromium")


@pytest.fixture
def visit(browser):
    """Every page must stay on its own address, and raise no error."""
    troubles = []
    with ExitStack() as pages:

        def visit(address, path=""):
            # Each has a window of its own, since a tab in the background draws only once a second.
            page = pages.enter_context(browser.new_page(viewport={"width": 1280, "height": 720}))
            page.set_default_timeout(PATIENCE_MS)
            page.on("pageerror", troubles.append)
            page.on("request", lambda request: request.url.startswith(address) or troubles.append(request.url))
            page.goto(address + path)
            return page

        yield visit
    assert troubles == []


@contextmanager
def taken_over(preset, visit):
    with started("demo", preset, "--seed", 1) as demo:
        address = address_of(demo)
        simulator = visit(address, "sim")
        expect(simulator.locator("#title")).to_contain_text(Path(preset).stem)
        simulator.get_by_role("button", name="Take over").click()
        expect(simulator.get_by_role("button", name="Hand back")).to_be_visible()
        yield simulator, address
        demo.terminate()
        assert demo.wait() == 0


def round_on(dealer):
    return int(dealer.locator("header span").text_content().removeprefix("Round "))


def await_round(dealer, number):
    dealer.wait_for_function("(n) => document.querySelector('header span')?.textContent.slice(6) >= n", arg=number)


def do(simulator, steps):
    for step in steps.split("; "):
        simulator.get_by_label("Step").fill(step)
        simulator.get_by_label("Step").press("Enter")


def assert_nothing_spills(board, words):
    for width, height in SIZES:
        board.set_viewport_size({"width": width, "height": height})
        board.evaluate("() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        expect(board.locator("main")).to_contain_text(words)
        assert board.evaluate(SPILLS) == [], (width, height)
        assert board.evaluate(CUT_AMOUNTS) == [], (width, height)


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
    preset = (Path(__file__).parents[2] / "firmware_app/presets/baccarat.toml").read_text()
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


def test_the_simulator_sends_a_seats_number_and_not_its_place(visit):
    with started("demo", "roulette") as demo:
        address = address_of(demo)
        picture = json.loads(fetch(f"{address}sim/events")[1])
        picture |= {
            "seats": ["red", "blue"],
            "seat_numbers": [5, 99],
            "stacks": [[99, "odd", "5"]],
            "dealing": "person",
        }
        simulator = visit(address, "healthz")
        # One message, from a source that stays open.
        simulator.add_init_script(
            f"if (window === top) EventSource = class {{ close() {{}} set onmessage(hear) {{ "
            f"queueMicrotask(() => hear({{ data: {json.dumps(json.dumps(picture))} }})) }} }}"
        )
        simulator.goto(f"{address}sim")
        expect(simulator.locator(".stack")).to_have_attribute("title", "blue")
        simulator.get_by_label("Colour").select_option(label="blue")
        with simulator.expect_request("**/sim/act") as sent:
            simulator.get_by_label("even", exact=True).click()
        assert sent.value.post_data_json == {"step": "bet 99 even 5"}
