"""A pit manager at a phone and at a desk."""

import pytest
from playwright.sync_api import expect

from firmware_app.floor.database import Database, migrate
from tests.region.places import HIGH_LIMITS, VIETNAM
from tests.support import BANKER_NATURAL
from tests.system.floor.casino import Casino
from tests.system.floor.pit import keep_in_contact, serving_pit
from tests.system.postgres import OWNER, PASSWORD, running_server

LONG_NAME = "w" * 64
# Whatever scrolls sideways, leaves the screen, is too small to read, or is a control too small to touch.
FAULTS = """() => [...document.querySelectorAll('html, body *')].filter((each) => {
    const box = each.getBoundingClientRect();
    const scrolls = each.matches('html, .listing') && each.scrollWidth > each.clientWidth;
    const isTiny = parseFloat(getComputedStyle(each).fontSize) < 12;
    const isHardToTouch = each.matches('button, input, nav a, .steps a') && box.height < 44;
    return box.width > 1 && (scrolls || box.left < -1 || box.right > innerWidth + 1 || isTiny || isHardToTouch);
}).map((each) => each.outerHTML.slice(0, 100))"""


@pytest.fixture(scope="module")
def casino():
    with running_server() as server:
        casino = Casino(server, server.new_database())
        with Database(casino.url) as database:
            migrate(database)
        shift = "console shift open; console float 1000; console player 1 P7"
        wrong_pay = f"bet 1 banker 100; {BANKER_NATURAL}; pay 1 banker 195; wait 4; accept; next"
        casino.play("baccarat-7", f"{VIETNAM}; {shift}; {wrong_pay}; unplug shoe", table="smart-baccarat")
        largest = "bet 1 dragon 1000000000000; cards KS 2D; next"
        casino.play(LONG_NAME, f"{VIETNAM}; {HIGH_LIMITS}; {shift}; {largest}", table="dragon-tiger")
        casino.ticket = casino.print_ticket()
        keep_in_contact(casino)
        yield casino


def logged_in(visit, address, width, path=""):
    page = visit(address, path)
    page.set_viewport_size({"width": width, "height": 700})
    assert page.evaluate(FAULTS) == []
    page.get_by_label("Name").fill(OWNER)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("button", name="Log out")).to_be_visible()
    return page


def assert_shows(page, section, words):
    expect(page.get_by_role("region", name=section, exact=True)).to_contain_text(words)
    page.wait_for_load_state()
    assert page.evaluate(FAULTS) == []


@pytest.mark.parametrize("width", [390, 1280])
def test_a_manager_settles_a_dispute_reads_the_day_and_looks_a_ticket_up(casino, visit, width):
    with serving_pit(casino.url, "--login", secrets=[casino.ticket]) as address:
        page = logged_in(visit, address, width)
        addresses = []
        page.on("request", lambda request: addresses.append(request.url))
        assert_shows(page, "In trouble", "Device lost")
        page.get_by_role("region", name="In trouble").get_by_role("link", name="baccarat-7").click()
        assert_shows(page, "Wrong pays", "Paid too much")
        page.get_by_label("Round", exact=True).fill("1")
        page.get_by_role("button", name="Open").click()
        assert_shows(page, "Payments", "Pay 95 ₫")
        expect(page.locator(".card")).to_have_text(["Q♣", "A♣", "4♠", "4♥"])

        page.get_by_role("link", name="Day", exact=True).click()
        ((day,),) = casino.query("SELECT day FROM floor.days WHERE table_id = %s", LONG_NAME)  # it may have ended since
        page.get_by_label("Gaming day").fill(str(day))
        page.get_by_role("button", name="Show").click()
        expect(page.get_by_role("heading", level=1)).to_have_text(f"The floor, {day}")
        assert_shows(page, "By table", "-1.000.000.000.000 ₫")
        expect(page.get_by_role("img", name="theoretical win")).to_be_visible()
        for path, section in [
            (f"table?table={LONG_NAME}", "Players"),
            (f"round?table={LONG_NAME}&round=1", "Payments"),
        ]:
            page.goto(address + path)
            assert_shows(page, section, "1.000.000.000.000 ₫")

        page.get_by_role("link", name="Tickets").click()
        page.get_by_label("Ticket's number").fill(casino.ticket)
        page.get_by_label("Ticket's number").press("Enter")
        expect(page.get_by_role("status")).to_contain_text("It is good, and unspent.")
        assert page.evaluate(FAULTS) == []
        assert casino.ticket not in page.content() + str(addresses)
        page.get_by_role("button", name="Log out").click()
        expect(page.get_by_label("Password")).to_be_visible()


def test_a_refresh_keeps_the_place_and_what_is_typed_even_through_an_outage(casino, visit):
    with serving_pit(casino.url, "--login") as address:
        page = logged_in(visit, address, 390, "table?table=baccarat-7")
        box, books = page.get_by_label("Round", exact=True), page.get_by_role("region", name="Books")
        box.fill("12")
        box.evaluate("(box) => box.blur()")
        books.evaluate("(books) => books.scrollIntoView()")
        place = pytest.approx(books.bounding_box()["y"], abs=2)
        assert page.evaluate("scrollY") > 700

        casino.query("UPDATE floor_books.tables SET calls = '[]'")  # so the page above grows shorter
        expect(page.get_by_role("region", name="Alarms")).to_contain_text("No alarm stands.")
        assert books.bounding_box()["y"] == place

        casino.server.stop()
        expect(page.locator("#stale")).to_contain_text("cannot be reached")
        casino.server.start()
        expect(page.locator("#stale")).to_be_hidden()
        assert (books.bounding_box()["y"], box.input_value()) == (place, "12")

        page.context.clear_cookies()
        expect(page.get_by_label("Password")).to_be_visible()
