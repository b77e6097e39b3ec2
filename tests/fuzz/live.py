"""Input to a running table: its consoles, its keypad, and its shoe's or wheel's wire. Each ends with an audit."""

import asyncio
import re
import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

from firmware_app.console import editor, users
from firmware_app.console.ports import SOCKET_NAME, Consoles
from tests.console.terminal import PASSWORD, add_users, console
from tests.fuzz import codecs
from tests.fuzz.target import Target, pieces
from tests.support import BANKER_NATURAL, PLAYER_NATURAL, bench

PLAIN = re.compile(rb"[ -~\r\n]*")
WORDS = ["status", "shift", "shoe", "s" * 70, "caf\u00e9", "\x1b[2J"]  # a table file can name what is completed
ODD_NAMES = "set readers { 'caf\u00e9' = { driver = 'feig', port = '/dev/chips' } }"


def line_editor(data):
    keys = editor.KeyDecoder().feed(data)
    decoder, written, lines = editor.KeyDecoder(), [], []
    assert [key for piece in pieces(data) for key in decoder.feed(piece)] == keys
    line = editor.LineEditor(written.append, lambda words: WORDS)
    line.ask("> ")
    for key in keys:
        if (entered := line.press(key)) is not None:
            lines.append(entered)
            line.history.append(entered)
            line.ask("> ")
    assert PLAIN.fullmatch("".join(written).encode())
    assert all(len(entered) <= editor.LONGEST_LINE for entered in lines)

    written.clear()
    line.ask("", secret=True)
    for key in keys:
        line.press(key)
    assert not "".join(written).strip("\r\n")
    return lines


def commands(user, table, steps, data):
    """Whatever is typed, the console writes plain text, hides what is face down, and comes back to a prompt."""
    with console(user, ODD_NAMES * (table == "squeeze"), table) as (terminal, sim):
        sim.do(steps)
        sim.rig.console.on_bytes = terminal.raw.extend
        terminal.type(data[:1000].decode("latin-1"))
        terminal.type("\x03" * 3, 1)
        assert PLAIN.fullmatch(terminal.raw)
        assert terminal.raw.endswith((f"{user}> ".encode(), b"login: "))
        if not re.search(rb"(?i)vo|ca|\t", data):  # a void or a keyed card may rightly open the hand
            assert b"QC AC" not in terminal.raw
    return terminal.raw.count(b"> ") > 5


def console_socket(data):
    """A client that sends anything and hangs up keeps no place from the next, who can log in."""

    async def visit(path, typed):
        reader, writer = await asyncio.open_unix_connection(path)
        writer.write(typed)
        writer.write_eof()
        answer = await reader.read()
        writer.close()
        await writer.wait_closed()
        return answer

    async def serve(sim, path):
        async with Consoles(sim.host).listening():
            answers = []
            for typed in (data[:1000], f"tech\r{PASSWORD}\rstatus\r".encode()):
                visitor = asyncio.create_task(visit(path, typed))
                while not visitor.done():
                    sim.clock.run(0.02)
                    await asyncio.sleep(0.001)
                answers.append(visitor.result())
            return answers

    with tempfile.TemporaryDirectory() as folder, patch.object(users, "COST", 16):
        add_users(state := Path(folder))
        with bench("", state) as sim:
            first, second = asyncio.run(serve(sim, state / SOCKET_NAME))
    assert PLAIN.fullmatch(first)
    assert b": round " in second or b"Too many failed" in second
    return b"password: " in first


def keypad(table, data):
    keys = re.sub(rb"[^0-9A-D*#]", b"", data)[:60].decode().replace("#", " enter ").replace("*", " clear ")
    with bench(table=table) as sim:
        sim.do(f"press {keys} clear; void")
        assert sim.view.round > 1
    return keys


def wire(settings, table, device, frame, data):
    """After any bytes a supervisor can void the round."""
    with bench(settings, table=table) as sim:
        sent = codecs.with_checksums(frame, data[:600]) if frame else data[:600]
        sim.do(f"wire {device} 00{sent.hex()}; wait 1")
        before = sim.view.round
        sim.do("void")
        assert sim.view.round > before
    return sent


LOOK = b"help log\rstatus\rlog 5\rrecall 1\rmeters\rjackpots\rrules\rfaults\rsensors\r trace \t\t\r \x03"
SUPERVISE = (
    b"correct 1 1 banker -5.50 miscount\radjust star 1,000 seed\rlimits main 10 200\rcard 9S 2\rconfirm\raccept\r"
    b"dealer A B\rshift open\rvoid torn card\rtable close\rnext\rsign-off\r"
)
SERVICE = (
    b"test lamps\r test shoe\r walk\r enrol 1:banker 25 red\rtest display\r test printer\r test buttons\r logout\r"
)
CABINET = b"tickets\rredeem 0123-4567\rfound stacked\rsign-off\rvoid jam\rmeters\rlimits main 1 2\rtable close\r"
EDITS = [b"sta\t\x1b[D\x1b[3~\x01x\x05\x7f\r\n\x1bOA\x1b[B\x15ca\t\r\0", b"ss\t" * 4 + b"\r", b"x " * 95 + b"ss\t\r"]
SQUEEZED = f"bet 1 banker 10; {PLAYER_NATURAL}; open player; open banker; next; bet 2 player 10; {BANKER_NATURAL}"
KEYS = [b"D11100#AC9A#C2D#C13B#C3C##B", b"C0#C1A2#01#6#9#D1225D50#*7852"]

TARGETS = {
    "line-editor": Target(line_editor, EDITS, 200),
    "supervisor": Target(partial(commands, "pit", "squeeze", SQUEEZED), [LOOK, SUPERVISE], 6),
    "technician": Target(partial(commands, "tech", "roulette", "wait 0"), [LOOK, SERVICE], 3),
    "attendant": Target(partial(commands, "pit", "slot", "bill 20; spin; cash-out"), [LOOK, CABINET], 4),
    "socket": Target(console_socket, [f"pit\r{PASSWORD}\r".encode() + each for each in (LOOK, SUPERVISE)], 4),
    "keypad": Target(partial(keypad, "baccarat"), KEYS, 6),
    "keypad-blackjack": Target(partial(keypad, "blackjack"), KEYS, 4),
    "angel-eye-table": Target(
        partial(wire, "set shoe.driver angel-eye", "baccarat", "shoe", codecs.angel_eye_frame), codecs.ANGEL_EYE, 8
    ),
    "bee-tek-table": Target(partial(wire, "", "baccarat", "shoe", None), codecs.BEE_TEK, 6),
    "wheel-table": Target(partial(wire, "", "roulette", "wheel", None), codecs.WHEEL, 3),
}
