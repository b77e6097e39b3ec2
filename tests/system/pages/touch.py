"""A dealer at the touch screen, who can only read it and tap it."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.board.test_serving import address_of
from tests.cli.test_real_time import started
from tests.touch.support import PINS, add_staff

SIZE = {"width": 1280, "height": 800}
SUITS = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}
LEAST_TEXT_PX = 12
# Whatever leaves the screen or its box, and any text that is drawn too small.
FAULTS = """(least) => {
    const faults = [];
    const leaves = (a, b) => a.left < b.left - 2 || a.right > b.right + 2
        || a.top < b.top - 2 || a.bottom > b.bottom + 2;
    for (const node of document.querySelectorAll('main *:not(svg *)')) {
        const edges = node.getBoundingClientRect();
        const box = node.parentElement.closest('.seat, .cloth, .alarms, .dock, .tools, .guide, main');
        if (edges.width && leaves(edges, box.getBoundingClientRect())) faults.push(`spills: ${node.textContent}`);
        const hasText = [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
        const pixels = parseFloat(getComputedStyle(node).fontSize) * node.currentCSSZoom;
        if (hasText && pixels < least) faults.push(`${pixels.toFixed(1)} px: ${node.textContent}`);
    }
    return faults.slice(0, 8);
}"""


class Dealer:
    serving = None  # the process of `croupier serve`, if there is one

    def __init__(self, page):
        self.page = page

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).tap()

    def sees(self, heading):
        expect(self.page.locator(".guide h2")).to_have_text(heading)

    def reads(self, *words, within="main"):
        for each in words:
            expect(self.page.locator(within)).to_contain_text(each)

    def heading(self):
        """Once the last command has been answered."""
        expect(self.page.get_by_role("button", name="Sign out")).to_be_enabled()
        return self.page.locator(".guide h2").inner_text()

    def sign_in(self, name="day"):
        self.tap(name, *PINS[name], "Sign in")
        expect(self.page.get_by_role("button", name=f"Sign out {name}")).to_be_enabled()

    def give(self, *names):
        """The last tap sends a command."""
        self.tap(*names)
        self.heading()

    def pick(self, card):
        self.tap(f"{card[0].replace('T', '10')} of {SUITS[card[1]]}")

    def enter(self, cards):
        for card in cards.split():
            self.pick(card)
            self.give("Enter")

    def stake(self, spot, amount, colour=None):
        self.give(spot, *([colour] if colour else []), *str(amount), "Enter")

    def approve(self, reason=None):
        self.give(*([reason] if reason else []), "pit", *PINS["pit"], "Approve")

    def list_of(self, seat):
        lines = self.page.locator(".seat", has=self.page.locator("h3", has_text=re.compile(f"^{seat}", re.I)))
        return [" ".join(line.split()) for line in lines.locator(".line").all_inner_texts()]

    def assert_it_fits(self):
        faults = self.page.evaluate(FAULTS, LEAST_TEXT_PX)
        assert not faults, faults


def at_the_screen(visit, address, name="day"):
    dealer = Dealer(visit(address, "touch", viewport=SIZE, has_touch=True))
    dealer.sign_in(name)
    return dealer


@contextmanager
def served(visit, state, table, *flags):
    add_staff(state)
    with started("serve", table, "--state", state, "--port", 0, *flags) as serving:
        dealer = at_the_screen(visit, address_of(serving))
        dealer.serving = serving
        yield dealer
        serving.terminate()
        assert serving.wait() == 0
