"""The baseline, the least that could do the job: read a pty, commit one row durably, and write a frame. No threads."""

import asyncio
import os
import sqlite3
import sys

import wires

FRAME = bytes(int(sys.argv[1]))  # as long as the preset's


async def main():
    database = sqlite3.connect(f"{wires.FOLDER}/baseline.db", isolation_level=None)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE cards (message)")
    shoe, message = wires.open_shoe(), bytearray()

    def read():
        message.extend(os.read(shoe, 4096))
        if message.endswith(b">"):
            database.execute("INSERT INTO cards VALUES (?)", (message,))
            wires.send_frame(FRAME)
            message.clear()

    asyncio.get_running_loop().add_reader(shoe, read)
    wires.say_ready()
    await asyncio.Event().wait()


asyncio.run(main())
