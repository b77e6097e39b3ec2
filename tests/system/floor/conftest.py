import pytest

from firmware_app.floor.database import Database, migrate
from tests.system.floor.casino import Casino
from tests.system.postgres import running_server


@pytest.fixture(scope="session")
def server():
    with running_server("fsync=off") as server:  # tests kill its processes, and never the machine
        yield server


@pytest.fixture(scope="session")
def database_name(server):
    return server.new_database()


@pytest.fixture
def casino(server, database_name):
    """A new floor. Whatever a test does, its meters must reconcile."""
    if not server.is_running:
        server.start()
    casino = Casino(server, database_name)
    casino.query("DROP SCHEMA IF EXISTS floor, floor_books CASCADE")
    with Database(casino.url) as database:
        migrate(database)
    yield casino
    assert casino.query("SELECT meter FROM floor.meter_reconciliation WHERE discrepancy <> 0") == []
