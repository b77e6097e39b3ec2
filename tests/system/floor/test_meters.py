import random
from contextlib import ExitStack
from decimal import Decimal

import pytest

from firmware_app.records.outcomes import LateAward
from hal_sim.script import floor as floor_on_sim
from tests.floor.caller import FEED, HIT
from tests.support import BANKER_NATURAL, bets, entries, play
from tests.system.floor.casino import rounds_of

STRAIGHT_FLUSHES = (
    "bet 1 equal 5; bet 1 jackpot 5; bet 2 equal 5; bet 2 jackpot 2; dice 4 4;"
    "cards 2C 3D 9H JS KC 3H 4H 5H 6H 7H 4S 5S 6S 7S 8S"
)


def test_each_table_feeds_and_shows_the_same_meters(casino):
    casino.play("a", f"{FEED}; {FEED}")
    fed, hit = casino.play("b", f"expect meters BANKER 500.50; {FEED}; {HIT}; expect net 1 power9 496")
    assert fed["jackpots"] == {"star": "100000.75", "banker": "500.75", "player": "500.75"}
    assert (bets(hit), hit["bets"][0]["light"]) == ({(1, "power9"): ("5.00", "496.00")}, "win")
    (after,) = casino.play("a", BANKER_NATURAL, table="super6")
    assert after["jackpots"] == hit["jackpots"] == {"star": "100001.00", "banker": "500.00", "player": "501.00"}


@pytest.mark.parametrize(
    ("table", "steps"),
    [
        ("baccarat", f"{FEED}; {HIT}; void; {FEED}; bet 3 power9 5; {HIT}; power-cut; sign-off; next; {FEED}"),
        ("baccarat", f"bet 1 power9 5; cards 9S; void; bet 1 power9 5; cards QH 9C 9C QH; next; {HIT}"),
        ("niu-niu", f"{STRAIGHT_FLUSHES}; next; {STRAIGHT_FLUSHES}; void; {STRAIGHT_FLUSHES}"),
    ],
)
def test_a_floor_of_one_table_pays_as_a_table_alone_does(casino, table, steps):
    assert casino.play("a", steps, table=table) == play(steps, table=table)


def test_hits_at_the_same_moment_are_ordered_and_the_later_ones_get_the_reseeded_meter(casino):
    casino.play("feeder", "; ".join([FEED] * 4))
    with casino.locking("meters"):
        tables = [casino.start_playing(name, f"{HIT}; next") for name in "abc"]
        casino.wait_for_queue(3)
    won = {name: rounds_of(table)[0]["bets"][0]["net"] for name, table in zip("abc", tables, strict=True)}
    awards = casino.query("SELECT table_id, -amount - 5 FROM floor.meter_ledger WHERE kind = 'award' ORDER BY entry")
    assert [net for _, net in awards] == ["496.25", "495.25", "495.25"]
    assert dict(awards) == won
    assert (casino.level(), casino.level("baccarat/star")) == ("500.00", "100001.75")


def test_tables_that_play_at_once_reconcile_to_the_cent(casino):
    steps = "set shoe.decks 16;" + f"{FEED}; {FEED}; {HIT}; next;" * 5
    tables = [casino.start_playing(name, steps) for name in "abcd"]
    rounds = [round_ for table in tables for round_ in rounds_of(table)]
    paid = sum(Decimal(bet["net"]) + 5 for round_ in rounds for bet in round_["bets"])
    assert paid == 20 * 500 + 60 * Decimal("0.25")
    assert casino.query(
        "SELECT contributed, awarded, level FROM floor.meter_reconciliation WHERE meter = 'baccarat/banker'"
    ) == [("15.00", str(paid), "500.00")]
    assert casino.query("SELECT sum(rounds), sum(handle), sum(win) FROM floor.days") == [
        ("60", "300.00", str(300 - paid))
    ]


def test_a_void_gives_the_meter_back_with_what_others_have_added_since(casino):
    casino.play("b", f"{FEED}; {FEED}")
    with casino.bench("a") as table:
        table.do(HIT)
        casino.play("b", FEED)
        table.do("void")
        assert table.view.unsigned == ()
    assert table.rounds[0]["jackpots"]["banker"] == casino.level() == "500.75"


def test_a_void_never_leaves_a_meter_under_its_seed(casino):
    with casino.bench("a") as table:
        table.do(f"bet 2 power9 5; {BANKER_NATURAL}")
        casino.play("b", HIT)
        table.do("void")
    assert casino.ledger()[-2:] == [("reversal", "-0.25"), ("top-up", "0.25")]
    assert casino.level() == "500.00"


def test_with_the_link_down_contributions_queue_and_a_hit_is_priced_on_its_return(casino, state):
    _, hit = casino.play("a", f"unplug floor; {FEED}; {HIT}; expect prompt SEAT 1 BANKER PENDING; next", state)
    assert (hit["bets"][0]["net"], hit["bets"][0]["pending"]) == (None, True)
    casino.play("b", FEED)
    for _ in range(2):
        casino.play("a", "expect prompt SEAT 1 BANKER 500.75", state)
    assert [late.award.cents for late in entries(state, LateAward)] == [50075]
    assert casino.level("baccarat/star") == "100000.75"
    assert casino.query("SELECT round, net FROM floor.bets WHERE table_id = 'a' ORDER BY 1") == [
        (1, "-5.00"),
        (2, "495.75"),
    ]


def test_what_a_table_gathered_alone_joins_the_floor_once(casino, state):
    play(f"set table.id a; {FEED}; {FEED}", state)
    casino.play("b", FEED)
    for _ in range(2):
        casino.play("a", "expect meters BANKER 500.75", state)
    assert casino.query("SELECT count(*) FROM floor.rounds WHERE table_id = 'a'") == [(2,)]


def test_an_adjustment_is_in_the_ledger_and_reaches_the_tables(casino):
    casino.play("a", FEED)
    done = casino.command("adjust", "baccarat/banker", "--level", "$1,200", "--reason", "from pit 2's meter")
    assert done == (0, "baccarat/banker stands at 1200.00.\n", "")
    assert casino.ledger()[-1] == ("adjustment", "699.75")
    assert casino.play("a", HIT)[0]["bets"][0]["net"] == "1195.25"
    for meter, level, complaint in [("banker", "600", "It has: baccarat/banker,"), ("baccarat/star", "1", "its seed")]:
        status, _, error = casino.command("adjust", meter, "--level", level, "--reason", "why")
        assert (status, complaint in error) == (2, True)


def test_a_server_that_hangs_is_a_link_that_is_down_and_its_late_commit_counts_once(casino, monkeypatch):
    monkeypatch.setattr(floor_on_sim, "PATIENCE_SECONDS", 0.5)
    monkeypatch.setattr(floor_on_sim, "REST_SECONDS", 0)
    with casino.bench("a") as table:
        with casino.locking("meters"):
            table.do(f"{HIT}; unplug floor; expect prompt SEAT 1 BANKER PENDING")
        monkeypatch.undo()
        table.do("plug floor; expect net 1 power9 495.25")
    assert casino.level("baccarat/star") == "100000.25"


@pytest.mark.parametrize("seed", [1, 2])
def test_after_random_outages_voids_and_power_cuts_the_floor_and_its_tables_agree(casino, seed):
    chance = random.Random(seed)
    troubles = ["unplug floor", "plug floor", "plug floor", "power-cut; confirm", "wait 0.1"]
    with ExitStack() as held:
        tables = {name: held.enter_context(casino.bench(f"{name}; set shoe.decks 16")) for name in "abc"}
        for _ in range(36):
            table = tables[chance.choice("abc")]
            play_ = ["void", "next", "next"] if table.view.settlement else [HIT, FEED.removesuffix("; next")]
            table.do(f"{chance.choice(troubles)}; {chance.choice(play_)}")
            table.catch_floor_up()
        for table in [*tables.values()] * 2:
            table.do("plug floor; next" if table.view.settlement else "plug floor")
        views = {name: table.view for name, table in tables.items()}
    stakes = sum(view.counters.rounds for view in views.values())
    awards = [award.cents for view in views.values() for award in view.unsigned]
    level, star = (int(Decimal(casino.level(f"baccarat/{name}")) * 100) for name in ("banker", "star"))
    assert star == 10_000_000 + 25 * stakes
    assert [(view.pending_hits, view.meters["banker"]) for view in views.values()] == [((), level)] * 3
    assert casino.query("SELECT sum(rounds), sum(voids), (sum(win) * 100)::int FROM floor.days") == [
        (str(stakes), str(sum(view.counters.voids for view in views.values())), 500 * stakes - sum(awards))
    ]
    unreversed_awards = """
        SELECT (-amount * 100)::int FROM floor.meter_ledger JOIN floor.rounds USING (journal, round)
        WHERE kind = 'award' AND status = 'settled' ORDER BY 1
    """
    assert [cents for (cents,) in casino.query(unreversed_awards)] == sorted(awards) != []
