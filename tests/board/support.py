"""Tables, files of words and feeds for the board's tests."""

import asyncio
import csv
import io
import json
import threading
from contextlib import contextmanager

from firmware_app.board import server
from firmware_app.board.board_state import board_state
from firmware_app.board.feed import Feed
from firmware_app.board.words import board_words, file_to_fill_in
from tests.support import bench

DONG = "set money.currency VND; set money.locale vi_VN"
EUROS = "set money.currency EUR; set money.locale de_DE"


def side_bets(labels, main="banker"):
    """The settings of a table that has its main bet and these, each of which pays 2 to 1 on a suited pair."""
    row = f"{{ {'pair' if main == 'main' else 'player_pair'} = 'suited', pays = 2 }}"
    declared = [f"set side_bets.{name} {{ label = '{label}', pays = [{row}] }}" for name, label in labels.items()]
    return "; ".join([*declared, f"set table.bets {json.dumps([main, *labels])}"])


def write_words(path, translate, table_files=()):
    """Fills in the file that `croupier words` prints. `translate` is given each key and its English."""
    headings, *rows = csv.reader(io.StringIO(file_to_fill_in(table_files)))
    with path.open("w", encoding="utf-8", newline="") as file:
        filled = ([key, at, english, translate(key, english)] for key, at, english, _ in rows)
        csv.writer(file).writerows([headings, *filled])
    return path


def fed(table, settings, steps):
    """What the daemon would feed the board."""
    with bench(settings, table=table) as sim:
        sim.do(steps)
        table_file = sim.rig.table_file
        state = board_state(table_file, sim.view)
    return state | {"words": board_words(table_file)}


@contextmanager
def board_showing(state, folder):
    """The real feed and server, with one state that does not change. Yields the board's address."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    path = folder / "view.sock"

    async def serve():
        async with Feed().serving(path, lambda: state), server.serving(path, "127.0.0.1", 0) as address:
            yield address

    async def step():
        return await anext(serving, None)

    serving = serve()
    thread.start()
    try:
        yield asyncio.run_coroutine_threadsafe(step(), loop).result()
    finally:
        asyncio.run_coroutine_threadsafe(step(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
