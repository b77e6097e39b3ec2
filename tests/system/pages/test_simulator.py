"""The demo's simulator page, in the system's Chromium."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from firmware_app.records.outcomes import Settlement
from hal_sim.demo.script_check import ALIKE
from tests.board.test_serving import address_of, fetch
from tests.cli.test_real_time import started
from tests.support import croupier, entries
from tests.system.pages.support import await_round, do, round_on, taken_over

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


def save(simulator, folder):
    with simulator.expect_download() as saving:
        simulator.get_by_text("Save as a script").click()
    saving.value.save_as(folder / "saved.play")
    return (folder / "saved.play").read_text()


def click_and_wait(simulator, control):
    """Until the demo has acted it out."""
    if isinstance(control, str):
        control = simulator.get_by_role("button", name=control, exact=True)
    with simulator.expect_response("**/sim/act"):
        control.click()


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
        expect(dealer.locator(".alarm")).to_contain_text("check its cable")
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
        simulator.get_by_role("button", name="Hand back").click()
        await_round(dealer, first + 1)
        expect(simulator.locator(".spot[data-light=bet]").first).to_be_visible()
        assert ALIKE in save(simulator, tmp_path)
    (bet,) = json.loads(croupier("play", tmp_path / "saved.play", "--json")[1])["bets"]
    assert (bet["seat"], bet["net"], bet["light"]) == (3, "95.00", "win")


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
        assert ALIKE in save(simulator, tmp_path)
        click("Hand back")
        await_round(attendant, first + 3)
    result = json.loads(croupier("play", tmp_path / "saved.play", "--json")[1].splitlines()[-1])["result"]
    assert (result["window"], result["credit"]) == (window, f"{credit}.00")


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


def test_random_clicks_give_a_script_that_replays_alike(visit, tmp_path, state):
    chance = random.Random(7)
    with started("demo", "baccarat", "--seed", 1, "--state", state) as demo:
        simulator = visit(address_of(demo), "sim")
        expect(simulator.locator("#title")).to_contain_text("baccarat")
        click_and_wait(simulator, "Take over")
        expect(simulator.get_by_role("button", name="Hand back")).to_be_visible()
        before = len(entries(state, Settlement))
        spots, controls = simulator.locator("#felt button").all(), simulator.locator("#controls button").all()
        for _ in range(3):
            clicks = [*chance.sample(spots[:36], 3), *["Random card"] * 6, "Confirm", "Next"]
            for control in chance.sample(controls, 4):
                clicks.insert(chance.randrange(3, len(clicks)), control)
            for control in clicks:
                click_and_wait(simulator, control)
        for control in ("*", "Void", "Next"):  # so that no card is left face down
            click_and_wait(simulator, control)
        text = save(simulator, tmp_path)
        on_the_page = entries(state, Settlement)[before:]
    assert croupier("play", tmp_path / "saved.play", "--state", tmp_path / "replay")[0] == 0
    replayed = entries(tmp_path / "replay", Settlement)
    assert [(each.result, each.bets, each.meters) for each in replayed] == [
        (each.result, each.bets, each.meters) for each in on_the_page
    ]
    assert ALIKE in text
    assert "\nset screen.controls true\n" in text
    assert any(each.result and each.bets for each in replayed)


def test_a_random_card_is_nowhere_until_it_is_turned_and_a_void_stays_on_show(visit, tmp_path):
    with taken_over("squeeze", visit) as (simulator, address):
        for _ in range(4):
            click_and_wait(simulator, "Random card")
        expect(simulator.locator("#steps")).to_have_text("shuffle" + " cards ??" * 4)
        board = simulator.frame_locator("iframe")
        expect(board.locator(".card.back")).to_have_count(4)
        assert re.findall(r"\b[2-9TJQKA][SHCD]\b", simulator.content() + fetch(f"{address}sim/events")[1]) == []
        assert "still face down" in save(simulator, tmp_path)

        expect(simulator.get_by_role("button", name="0", exact=True)).to_contain_text("supervisor")
        key = simulator.get_by_role("switch", name="Supervisor's key")
        key.click()
        expect(key).to_be_checked()
        click_and_wait(simulator, "Void")
        expect(simulator.locator("canvas.result")).to_have_attribute("aria-label", "VOID")
        expect(key).not_to_be_checked()


def test_cash_out_stops_auto_play_and_a_ticket_shows_its_whole_number(visit):
    with taken_over("slot", visit) as (simulator, _):
        lamp = simulator.get_by_label("auto-play", exact=True)
        do(simulator, "bill 100; auto-play")
        expect(lamp).to_have_attribute("data-light", "due")
        click_and_wait(simulator, "cash-out")
        expect(lamp).not_to_have_attribute("data-light", "due")
        do(simulator, "cash-out")
        number = simulator.locator(".tickets b")
        expect(number).to_have_text(re.compile(r"^\d{18}$"))
        expect(number).to_be_in_viewport(ratio=1)


def test_the_console_has_80_columns_takes_its_editing_keys_and_lets_the_focus_go(visit):
    with taken_over("dragon-tiger", visit) as (simulator, _):
        console, keyboard = simulator.locator("#console"), simulator.keyboard
        console.click()
        keyboard.type("pit\ncroupier\n")
        expect(console).to_contain_text("pit>")
        for keys, line in [
            ("x t a t u x x Backspace Home Delete s End ArrowLeft Delete s", "pit> status"),
            ("Control+u j a c Tab", "pit> jackpots"),
            ("Control+a Control+d b Control+e z", "pit> backpots z"),
            ("Control+c h e l p Enter", "the arrows edit and recall. pit>"),
            ("ArrowUp", "recall. pit> help"),
        ]:
            for key in keys.split():
                keyboard.press(key)
            expect(console).to_contain_text(line)
        keyboard.type(" " + "x" * 69 + "y")
        expect(console).to_contain_text("xy")
        for width, height in ((1280, 800), (1920, 1080)):
            simulator.set_viewport_size({"width": width, "height": height})
            assert console.evaluate("(box) => box.scrollWidth - box.clientWidth") == 0
            assert simulator.evaluate("document.documentElement.scrollHeight") == height
        for key in ("Escape", "Shift+Tab"):
            console.focus()
            keyboard.press(key)
            expect(console).not_to_be_focused()
        console.focus()
        keyboard.press("Escape")
        keyboard.press("Tab")
        expect(simulator.locator("#faults button").first).to_be_focused()
