"""The demo's simulator page, in the system's Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.board.test_serving import address_of, fetch
from tests.cli.test_real_time import started
from tests.support import croupier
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
