"""The panels of the LED display, and the turning of their pages."""

from collections.abc import Callable, Mapping

from drivers import font
from drivers.hal import Callback, Loop, Timeout
from firmware_app.cabinet.view import CabinetView
from firmware_app.displays import cabinet_text, text
from firmware_app.displays.fitting import GOES_ON, AmountPage, fitted
from firmware_app.displays.wording import led_money
from firmware_app.station.view import View
from firmware_app.table.view import TableView

PAGE_SECONDS = 2.0
SLIDE_SECONDS = 0.5  # for each step of an amount that is wider than its panel


class Panel:
    def __init__(self, modules: int, loop: Loop, changed: Callback) -> None:
        self._modules = modules
        self.width = font.characters_in(modules)
        self._changed = changed
        self._turn = Timeout(loop)
        self._asked: list[str] = []
        self._pages = [""]
        self._turned = 0
        self._interruption: list[str] = []
        self._entry = ""
        self._seen: set[str] = set()
        self.on_turn: Callback = lambda: None

    @property
    def has_shown_all(self) -> bool:
        return self._seen.issuperset(self._pages)

    @property
    def columns(self) -> bytes:
        is_amount = isinstance(self._entry, AmountPage)
        entry = fitted(self._entry, self.width)[-1] if is_amount else self._entry[-self.width :]
        return font.render(entry or (self._interruption or self._pages)[0], self._modules)

    def show(self, pages: list[str]) -> None:
        if pages != self._asked:
            self._asked, self._pages, self._turned = pages, self._fitted(pages), 0
            self._seen.intersection_update(self._pages)
            if not self._interruption:
                self._time_page()

    def update(self, pages: list[str]) -> None:
        """As `show`, but it keeps its place: a floor's meters change faster than the pages turn."""
        lines = self._fitted(pages)
        if not self._asked or len(lines) != len(self._pages):
            self.show(pages)
        elif pages != self._asked:
            at = self._turned % len(lines)
            self._asked, self._pages = pages, lines[at:] + lines[:at]

    def interrupt(self, message: str) -> None:
        """Show a message once, and then go back to the pages."""
        self._interruption = self._fitted([message])
        self._time_page()

    def echo(self, entry: str) -> None:
        """What is being keyed covers all else."""
        self._entry = entry
        if not entry and not self._interruption:
            self._seen.add(self._pages[0])
        self._changed()
        self.on_turn()

    def turn_page(self) -> None:
        if self._interruption:
            del self._interruption[0]
        else:
            self._pages.append(self._pages.pop(0))
            self._turned += 1
        self._time_page()
        self._changed()
        self.on_turn()

    def _time_page(self) -> None:
        self._turn.cancel()
        if not self._interruption and not self._entry:
            self._seen.add(self._pages[0])
        if self._interruption or len(self._pages) > 1:
            is_sliding = (self._interruption or self._pages)[0].endswith(GOES_ON)
            self._turn.start(SLIDE_SECONDS if is_sliding else PAGE_SECONDS, self.turn_page)

    def _fitted(self, pages: list[str]) -> list[str]:
        return [line for page in pages for line in fitted(page, self.width)]


class Panels:
    def __init__(self, sizes: Mapping[str, int], loop: Loop, send: Callable[[bytes], None]) -> None:
        self._panels = {name: Panel(modules, loop, self._draw) for name, modules in sizes.items()}
        self._send = send
        self._sizes = sizes
        self._test_picture: bytes | None = None
        self.prompt = self._panels.get("prompt")

    def show(self, view: View) -> None:
        sources = {"prompt": text.prompt, "totals": text.totals, "result": text.result}
        amounts = cabinet_text.amounts(view, led_money(view)) if isinstance(view, CabinetView) else {}
        for name, panel in self._panels.items():
            if name in sources:
                panel.show(sources[name](view))
            elif name == "meters":
                panel.update(text.meters(view))
            elif name == "history" and isinstance(view, TableView):
                panel.show([text.history(view, panel.width)])
            else:
                panel.show([amounts.get(name, "")])
        self._draw()

    def test(self, dots: int | None) -> None:
        """Every column shows these dots, or with None each panel shows its name."""
        names = (font.render(name[: font.characters_in(size)], size) for name, size in self._sizes.items())
        self._test_picture = b"".join(names) if dots is None else bytes([dots]) * 8 * sum(self._sizes.values())
        self._draw()

    def end_test(self) -> None:
        self._test_picture = None

    def _draw(self) -> None:
        self._send(self._test_picture or b"".join(panel.columns for panel in self._panels.values()))
