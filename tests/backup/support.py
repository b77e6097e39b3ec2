import sqlite3
from contextlib import closing

IN_FORCE = "table.last-good.toml"


def damage(state):
    """Changes a card of the first round."""
    with closing(sqlite3.connect(state / "journal.db")) as database, database:
        first = """SELECT min(seq) FROM records WHERE body LIKE '{"is":"card"%'"""
        assert database.execute(f"UPDATE records SET body = replace(body, 'QC', 'KC') WHERE seq = ({first})").rowcount
