"""The simulator's page and its controls. Only the demo adds these routes to a board."""

import asyncio
import json
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from aiohttp import web

from firmware_app.board.board_state import money_state
from firmware_app.board.server import page
from firmware_app.board.stream import Stream
from firmware_app.cabinet.view import CabinetView
from firmware_app.errors import UnusableInputError
from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents, briefly
from firmware_app.table.view import TableView
from firmware_app.web_site import Handler, require_own_name, require_own_page
from hal_sim.demo.buttons import buttons, keypad
from hal_sim.demo.controls import Controls
from hal_sim.demo.terminal import Terminal
from hal_sim.devices import printer, validator
from hal_sim.rig import Rig

STATIC = Path(__file__).with_name("static")
FRAME_SECONDS = 0.1
MOST_TYPED = 300  # bytes for the console in one request
TICKETS_ON_SHOW = 6
LOCAL_HOSTS = ("127.0.0.1", "localhost")
NOT_OUR_PAGE = "Use the simulator's own page."


class SimulatorPage:
    """Streams the rig's state to the page at /sim, and acts out the steps that it posts."""

    def __init__(self, rig: Rig, controls: Controls) -> None:
        self._rig = rig
        self._controls = controls
        self._stream = Stream()
        self._token = secrets.token_hex(16)
        self._buttons = buttons(rig.table_file)
        self._terminal = Terminal()
        if rig.console:
            rig.console.on_bytes = self._terminal.feed

    def add_to(self, app: web.Application) -> None:
        app.middlewares.append(_only_by_a_local_name)
        app.router.add_get("/sim", page(STATIC / "simulator.html"))
        app.router.add_get("/sim/events", self._stream.serve)
        app.router.add_get("/sim/script", self._script)
        app.router.add_post("/sim/act", self._act)
        app.router.add_static("/sim/static", STATIC)

    async def keep_drawing(self) -> None:
        while True:
            self._stream.publish(json.dumps(self.picture()).encode() if self._stream.browsers else b"null")
            await asyncio.sleep(FRAME_SECONDS)

    async def obey(self, form: Mapping[str, object]) -> None:
        """Do what one request of the page's asks."""
        if "take-over" in form:
            await self._controls.take_over(form["take-over"] == "yes")
        elif "console" in form and self._rig.console:
            self._rig.console.send(str(form["console"])[:MOST_TYPED].encode("ascii", "ignore"), chunk=64)
        elif "random-card" in form:
            await self._controls.draw_at_random()
        else:
            await self._controls.do(str(form.get("step", "")))

    async def _script(self, request: web.Request) -> web.Response:
        turn = request.query.get("turn", "0")
        if not (turn.isascii() and turn.isdecimal() and len(turn) < 10):
            raise web.HTTPBadRequest(text="A turn is a number.")
        try:
            script = await self._controls.script(int(turn))
        except UnusableInputError as error:
            raise web.HTTPNotFound(text=str(error)) from error
        return web.Response(text=script, headers={"Content-Disposition": "attachment; filename=demo.play"})

    async def _act(self, request: web.Request) -> web.Response:
        require_own_page(request, NOT_OUR_PAGE)
        # The token comes in the stream, so another site cannot know it, nor a page left open from an earlier demo.
        token = request.headers.get("X-Token", "").encode("utf-8", "replace")
        if not secrets.compare_digest(token, self._token.encode()):
            raise web.HTTPForbidden(text=NOT_OUR_PAGE)
        form = await request.post()
        try:
            await asyncio.shield(self.obey(form))  # a step that has begun is finished, even if the browser leaves
        except UnusableInputError as error:
            raise web.HTTPBadRequest(text=str(error)) from error
        return web.Response(text="")

    def picture(self) -> dict[str, Any]:
        rig, table_file = self._rig, self._rig.table_file
        panels, first = {}, 0
        for name, modules in table_file.setup.display.panels.items():
            if rig.display:
                panels[name] = {"dots": rig.display.dots(first, modules).hex(), "text": rig.panel(name)}
            first += modules
        game = table_file.game
        return {
            "token": self._token,
            "table": table_file.setup.table.id,
            "has_touch_screen": table_file.setup.screen.controls,
            "dealing": self._controls.dealing,
            "seats": list(game.colours.values() or table_file.seats),
            "seat_numbers": list(game.colours or table_file.seats),
            "shared": bool(game.colours),
            "money": money_state(table_file.region),
            "bets": table_file.bets,
            "equipment": list(game.equipment),
            "buttons": self._buttons,
            "keypad": keypad(table_file),
            "key_turned": rig.key_switch.closed[0] if rig.key_switch else None,
            "lights": {str(spot): self._light(spot) for spot in table_file.lights if spot},
            "stacks": [[*spot, briefly(cents)] for spot, cents in self._stacks().items()],
            "panels": panels,
            "road": rig.road(),
            "buzzing": bool(rig.buzzer and rig.buzzer.sounding),
            "plugged": {name: device.plugged for name, device in rig.devices.items()},
            "cabinet": self._cabinet() if table_file.is_cabinet else None,
            "console": self._terminal.around_the_cursor() if rig.console else None,
            "steps": self._controls.listing(),
            "turns": list(self._controls.turns),
        }

    def _stacks(self) -> dict[Spot, Cents]:
        """A stake that is only keyed at the touch screen has no simulated chips, and is drawn all the same."""
        rig, view = self._rig, self._controls.view
        stacks = {spot: rig.chips.worth(uids) for spot, uids in rig.stacks.items()}
        if not isinstance(view, TableView) or not rig.table_file.setup.screen.controls:
            return stacks
        stakes = (view.keyed | view.stakes).items()
        return {spot: cents for spot, cents in stakes if cents and rig.site(spot) in view.rules.unsensed} | stacks

    def _cabinet(self) -> dict[str, Any]:
        """Its tickets are the latest first, and each is the paper itself, so it bears its whole number."""
        rig, view = self._rig, self._controls.view
        tickets = reversed(rig.printer.tickets[-TICKETS_ON_SHOW:])
        return {
            "bills": [worth for worth in rig.table_file.setup.validator.bills if worth],
            "faults": [*validator.FAULTS, *printer.FAULTS],
            "door_open": bool(rig.door and not rig.door.closed[0]),
            "in_play": isinstance(view, CabinetView) and view.in_play,
            "tickets": [{"lines": list(filter(None, ticket.lines)), "number": ticket.number} for ticket in tickets],
        }

    def _light(self, spot: Spot) -> list[object]:
        led = self._rig.led(spot)
        return [self._rig.light(spot), *(self._rig.strip.colour(led) if self._rig.strip and led is not None else ())]


@web.middleware
async def _only_by_a_local_name(request: web.Request, handler: Handler) -> web.StreamResponse:
    require_own_name(request, lambda name: name in LOCAL_HOSTS, "Open the demo by its own address.")
    return await handler(request)
