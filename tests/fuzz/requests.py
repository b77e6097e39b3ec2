"""Lines of JSON to a running table, from its touch screen or its floor link. Each ends with an audit."""

import json
import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

import msgspec

from firmware_app.board.board_state import board_state
from firmware_app.console import users
from firmware_app.floor.messages import Answer, Cursor, FromLink, line
from firmware_app.touch.requests import CommandRequest, Request
from tests.floor.caller import HIT, linked
from tests.fuzz.target import Target
from tests.touch.support import screen


def decoded(text, kind):
    """None for what the sockets refuse."""
    try:
        return msgspec.json.decode(text, type=kind)
    except (ValueError, RecursionError):
        return None


def touch_screen(table, settings, data):
    """Each request is answered. A command needs the token, and one for a supervisor needs that one's PIN too."""
    done = 0
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(users, "COST", 16),
        screen(Path(folder), table, settings) as page,
    ):
        page.sign_in()
        for text in data.split(b"\n")[:12]:
            fields = f'"do":"command","token":"{page.token}","moment":"{page.endpoint.moment}"'
            if not (request := decoded(text.replace(b"COMMAND", fields.encode(), 1)[:4096], Request)):
                continue
            allowed, answer = page.table.view.allowed, page.ask(request)
            msgspec.json.encode([answer, page.endpoint.state()])
            if isinstance(request, CommandRequest) and "refused" not in answer:
                assert request.token == page.token
                assert allowed[request.command] == "dealer" or request.approval.pin == "3333"
                done += 1
    return done


def floor_link(table, data):
    """Each request gets a batch or a refusal, and the board can draw whatever the floor has said."""
    understood = 0
    with linked(table=table) as (sim, caller):
        caller.answer()
        if table == "slot":
            sim.do("wait 2")
            sim.rig.validator.insert_ticket("1" * 18)
        sim.do("wait 2" if table == "slot" else HIT)
        assert sim.view.pending_hits or sim.view.claim
        for message in filter(None, (decoded(text, FromLink) for text in data.split(b"\n")[:10])):
            if isinstance(message, Cursor):
                line(caller.endpoint.ask(message)())
            elif isinstance(message, Answer):
                caller.endpoint.deliver(message)
            else:
                caller.endpoint.lost(message.refusal)
            sim.do("wait 0.1")
            json.dumps(board_state(sim.rig.table_file, sim.view))
            understood += 1
        line(caller.batch())
    return understood


def taps(*commands):
    return "".join(f'{{COMMAND,"command":"{each}}}\n' for each in commands).encode()


PIT = '"approval":{"name":"pit","pin":"3333"},"reason":"torn card"'
SIGN_IN = b'{"do":"staff"}\n{"do":"sign-in","proof":{"name":"night","pin":"0"}}\n{"do":"sign-out","token":"0"}\n'
BOOKS = taps(f'shift open",{PIT}', 'buy-in","seat":1,"amount":"500"', 'player","seat":2,"player":"A1"') + SIGN_IN
COUP = taps(
    'stake","seat":1,"bet":"banker","amount":"7.50"',
    'close"',
    *(f'card","card":"{card}"' for card in ("2C", "7D", "3S", "KH")),
    'insure","seat":1,"bet":"banker-insurance","amount":"1"',
    'correct-card","how":"replace","step":1,"card":"6S"',
    'confirm"',
    f'void",{PIT}',
)
SPIN = taps('stake","seat":1,"bet":"straight:17","amount":"5"', 'close"', 'ball 17"', 'confirm"', 'next"')
FROM_THE_LINK = [
    b'{"is":"cursor","round":0,"head":""}\n'
    b'{"is":"answer","serial":1,"levels":{"star":100,"banker":7},"prices":{"1":[70000]},"ticket":null}\n'
    b'{"is":"lost","refusal":"no such role"}\n',
    b'{"is":"answer","serial":0,"levels":{},"prices":{"1":[1,2]},"ticket":{"claim":1,"cents":500,"why":""}}\n'
    b'{"is":"cursor","round":1,"head":"00ff"}\n',
]
NO_DEVICES = "set wheel.driver none; set presence.driver none; set readers {}; set lights.driver none"

TARGETS = {
    "touch-screen": Target(partial(touch_screen, "starter", ""), [COUP, BOOKS], 4),
    "touch-roulette": Target(partial(touch_screen, "roulette", NO_DEVICES), [SPIN, BOOKS], 2),
    "floor-link": Target(partial(floor_link, "baccarat"), FROM_THE_LINK, 2),
    "cabinet-link": Target(partial(floor_link, "slot"), FROM_THE_LINK, 2),
}
