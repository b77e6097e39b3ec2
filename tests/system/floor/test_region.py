"""The floor's one currency, its largest amounts, and each table's gaming day."""

import json

import pytest

from firmware_app.errors import UnusableInputError
from firmware_app.floor.database import open_floor
from firmware_app.floor.link import Link
from firmware_app.floor.messages import Hello
from firmware_app.records.region import Region
from firmware_app.region.local_time import gaming_day
from tests.board.test_serving import address_of, fetch
from tests.cli.test_real_time import started
from tests.floor.caller import FEED
from tests.region.places import GERMANY, HIGH_LIMITS, VIETNAM
from tests.support import BANKER_NATURAL, play


def test_a_table_with_another_currency_is_refused_and_loses_nothing(casino, state):
    casino.play("plain", FEED)
    assert "no currency" in casino.command("currency")[1]
    casino.play("a", f"{VIETNAM}; {FEED}")
    play(f"set table.id b; {GERMANY}; {FEED}", state)
    with pytest.raises(UnusableInputError, match="table b has the currency EUR, and the floor has VND"):
        casino.play("b", f"{GERMANY}; wait 1", state)
    assert casino.query("SELECT table_id FROM floor.pit ORDER BY 1") == [("a",), ("plain",)]
    casino.play("plain", FEED)
    assert casino.command("currency", "eur") == (0, "The floor's currency is EUR.\n", "")
    casino.play("b", f"{GERMANY}; wait 1", state)
    assert casino.query("SELECT count(*) FROM floor.rounds WHERE table_id = 'b'") == [(1,)]
    status, _, error = casino.command("currency", "dong")
    assert (status, "Did you mean 'VND'?" in error) == (2, True)


def test_the_floors_commands_and_page_use_its_money(casino):
    casino.play(
        "a", f"{VIETNAM}; {HIGH_LIMITS}; console player 1 P7; bet 1 banker 1000000000000; {BANKER_NATURAL}; next"
    )
    assert "1.000.000.000.000 ₫  -950.000.000.000 ₫" in casino.command("pit")[1]
    assert json.loads(casino.command("pit", "--json")[1])["tables"][0]["win"] == "-950000000000.00"
    ((theoretical,),) = casino.query("SELECT theoretical FROM floor.ratings")
    assert theoretical.startswith("105790")
    adjust = ("adjust", "baccarat/star", "--reason", "a promotion", "--level")
    assert casino.command(*adjust, "1.000.000.000.000 ₫")[1] == "baccarat/star stands at 1.000.000.000.000 ₫.\n"
    status, _, error = casino.command(*adjust, "200,000")
    assert (status, "thousands or decimals" in error) == (2, True)
    casino.play(
        "b", f"{VIETNAM}; bet 1 power9 5; {BANKER_NATURAL}; console jackpots; expect console 1.000.000.000.000,25 VND"
    )
    assert casino.command("redeem", casino.print_ticket())[1].startswith("Pay 20 ₫ for")
    with started("floor", "pit", "--url", casino.url, "--port", 0) as page:
        assert "-950.000.000.000 ₫" in str(fetch(address_of(page)))


def test_a_table_counts_its_rounds_in_its_gaming_day(casino):
    regions = {"east": ("Pacific/Kiritimati", 0), "west": ("Pacific/Pago_Pago", 23)}
    for table, (zone, hour) in regions.items():
        casino.play(table, f"set time.zone {zone}; set time.gaming_day_starts {hour}; {FEED}")
    rows = casino.query("SELECT table_id, day, ended_at FROM floor.days JOIN floor.rounds USING (table_id)")
    assert len({day for _, day, _ in rows}) == 2
    for table, day, ended_at in rows:
        assert day == gaming_day(int(ended_at.timestamp() * 1000), Region(None, None, *regions[table]))
    casino.play("plain", FEED)
    east, plain, west = json.loads(casino.command("pit", "--json")[1])["tables"]
    assert (east["last_contact"][-6:], east["gaming_day"] > west["gaming_day"]) == ("+14:00", True)
    assert "gaming_day" not in plain
    counted = {(table, str(day)) for table, day, _ in rows}
    for row in (east, west):  # a day may have ended since
        assert row["handle"] == ("5.00" if (row["table_id"], row["gaming_day"]) in counted else "0.00")


@pytest.mark.parametrize("hour", [0, 2, 3, 6])
def test_the_floor_and_the_table_agree_on_days_when_the_clocks_change(casino, hour):
    for date in ("2027-03-27", "2027-10-30"):
        found = casino.query(
            "SELECT at, floor_books.gaming_day(at, 'Europe/Berlin', %s)"
            " FROM generate_series(%s::timestamptz, %s::timestamptz + interval '2 days', '30 minutes') AS at",
            *(hour, date, date),
        )
        region = Region(time_zone="Europe/Berlin", gaming_day_starts=hour)
        assert [day for _, day in found] == [gaming_day(int(at.timestamp() * 1000), region) for at, _ in found]


def test_a_zone_that_the_server_lacks_is_named(casino):
    with open_floor(casino.url) as database, pytest.raises(UnusableInputError, match="time zone Mars/Olympus"):
        Link(database, Hello("a", "simulated", "one", "", Region(time_zone="Mars/Olympus")), None)
