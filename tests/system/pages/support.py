"""What the tests of the pages share."""

from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.board.test_serving import address_of
from tests.cli.test_real_time import started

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
ILLEGIBLE = Path(__file__).with_name("legibility.js").read_text()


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


def do(simulator, steps):
    for step in steps.split("; "):
        simulator.get_by_label("Step").fill(step)
        simulator.get_by_label("Step").press("Enter")


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")


def assert_nothing_spills(board, words):
    for width, height in SIZES:
        resize(board, width, height)
        expect(board.locator("main")).to_contain_text(words)
        assert board.evaluate(SPILLS) == [], (width, height)
        assert board.evaluate(CUT_AMOUNTS) == [], (width, height)


def round_on(dealer):
    return int(dealer.locator("header span").text_content().removeprefix("Round "))


def await_round(dealer, number):
    dealer.wait_for_function("(n) => document.querySelector('header span')?.textContent.slice(6) >= n", arg=number)
