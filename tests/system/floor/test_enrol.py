"""Whoever may enrol a table gets an address that works. From PostgreSQL 16 a role manages only the roles it made."""

import pytest

from firmware_app.errors import UnusableInputError
from firmware_app.floor.admin import enrol
from firmware_app.floor.database import Database, migrate
from tests.floor.caller import FEED
from tests.system.floor.casino import Casino
from tests.system.postgres import query


def enrolled(url, table):
    with Database(url) as database:
        return enrol(database, table)


def superuser_of(casino):
    if not casino.query("SELECT 1 FROM pg_roles WHERE rolname = 'chief'"):
        casino.server.add_role("chief", "SUPERUSER")
    return casino.server.url(casino.name, "chief")


def assert_only_the_last_works(casino, table, addresses):
    *old, last = addresses
    casino.play(table, FEED, url=last)
    for address in old:
        with pytest.raises(UnusableInputError, match=r"authentication failed|may not act as table"):
            casino.play(table, FEED, url=address)


def test_the_owner_and_a_superuser_may_each_enrol_a_table_that_the_other_enrolled(casino):
    addresses = []
    for url in (superuser_of(casino), casino.url, casino.url, superuser_of(casino), casino.url):
        addresses.append(enrolled(url, "in-turn"))
        assert_only_the_last_works(casino, "in-turn", addresses)
    ((roles,),) = casino.query("SELECT count(*) FROM pg_roles WHERE starts_with(rolname, 'croupier_in_turn_')")
    assert roles <= 2


@pytest.mark.parametrize("first", ["owner", "superuser"])
def test_the_owner_may_enrol_a_table_that_enrolled_itself(casino, first):
    casino.play(first, FEED, url=casino.url if first == "owner" else superuser_of(casino))
    assert_only_the_last_works(casino, first, [enrolled(casino.url, first), enrolled(casino.url, first)])


def test_a_floor_that_is_made_again_by_another_owner_finds_the_old_roles_in_its_way(server):
    server.add_role("successor", "CREATEROLE")
    casino, addresses = Casino(server, "made_again"), []
    for owner in ("keeper", "successor"):
        query(server.as_superuser(), "DROP DATABASE IF EXISTS made_again")
        query(server.as_superuser(), f"CREATE DATABASE made_again OWNER {owner}")
        query(server.as_superuser(), "REVOKE ALL ON DATABASE made_again FROM PUBLIC")
        with Database(server.url(casino.name, owner)) as database:
            migrate(database)
            addresses.append(enrol(database, "a"))
    casino.play("a", FEED, url=addresses[1])
    with pytest.raises(UnusableInputError, match=r"authentication failed|permission denied for database"):
        casino.play("a", FEED, url=addresses[0])
