"""No face-down card, and no ticket's whole number, is in any of the pit's pages.

tests/table/test_secrecy.py compares what a table sends for them, over many more rounds.
"""

import re

import pytest

from firmware_app.floor.database import Database, migrate
from firmware_app.table.cards.dealt import Dealt
from tests.system.floor.pit import Visitor, keep_in_contact, page_of, serving_pit

PATHS = ["/", "/day", "/table?table=a", "/rounds?table=a", "/round?table=a&round=1", "/round?table=a&round=2"]
# A void round with one hand opened, and then one that is in play and has an alarm.
STORIES = {
    "squeeze": "bet 1 player 50; cards 9S {} KH {}; open player; void; next; bet 1 tie 5; cards {} {}; misread",
    "niu-niu": "set niu_niu.reveal by-seat; bet 1 equal 5; dice 4 4; cards KS 4H 6C 3D 5D {} {} {} {} 7H;"
    "open dealer; void; next; unplug shoe",
}


def pages(casino, table, secrets):
    casino.query("DROP SCHEMA floor, floor_books CASCADE")
    with Database(casino.url) as database:
        migrate(database)
    casino.play("a", STORIES[table].format(*secrets.split()), table=table)
    keep_in_contact(casino)
    return [re.sub(r"(\d{4}-\d\d-\d\d ?)|\d\d:\d\d:\d\d", "", page_of(casino, path).html) for path in PATHS]


@pytest.mark.parametrize("table", STORIES)
def test_face_down_cards_make_no_difference_to_any_page(casino, table):
    first = pages(casino, table, "2D 3C QH 8S")
    assert 'aria-label="face down"' in first[4]
    assert first == pages(casino, table, "9D 9C AH AS")


def test_the_comparison_notices_a_leak(casino, monkeypatch):
    monkeypatch.setattr(Dealt, "in_words", property(lambda cards: (" ".join(["all", *map(str, cards.on_felt)]),)))
    assert pages(casino, "squeeze", "2D 3C QH 8S") != pages(casino, "squeeze", "9D 9C AH AS")


def test_a_look_up_spends_nothing_and_the_number_is_in_no_page_or_log(casino):
    number, expired = casino.print_ticket(20), casino.print_ticket(5)
    casino.query("UPDATE floor_books.tickets SET expires_at = now() WHERE cents = 500")
    unknown = number[:3] + str(9 - int(number[3])) + number[4:]
    seen = []
    with serving_pit(casino.url, secrets=[number]) as address:
        visitor = Visitor(address)

        def look_up(typed):
            seen.append(visitor.ask("/ticket", {"number": typed}))
            return seen[-1].page

        before = casino.query("SELECT xmin::text, xmax::text, * FROM floor_books.tickets")
        good = look_up(f"{number[:2]}-{number[2:6]} {number[6:]}")
        assert f"Ticket ending {number[-4:]} It is good, and unspent." in good.words()
        assert (good.figures()["Amount"], good.figures()["Printed by"]) == ("20.00", "printer")
        assert "Do not pay: it is unknown." in look_up(unknown).words()
        assert "Do not pay: it has expired." in look_up(expired).words()
        assert "not a ticket's number" in look_up(f"{number}0").words()
        assert casino.query("SELECT xmin::text, xmax::text, * FROM floor_books.tickets") == before

        casino.play("a", f"ticket {number}; expect credit 20; ticket {number}", table="slot")
        spent = look_up(number)
        assert ("Do not pay: it was redeemed." in spent.words(), spent.figures()["Redeemed by"]) == (True, "a")
        keep_in_contact(casino)
        in_an_address = [f"/ticket?number={number}", f"/round?table=a&round={number}"]
        seen += map(visitor.ask, [*PATHS, "/ticket", *in_an_address])
        assert "Ticket ending" not in seen[-2].text
        assert visitor.ask("/ticket", f"number={number}\r\n", Transfer_Encoding="chunked").status == 400
    everything = "".join(f"{answer.headers}{answer.text}" for answer in seen) + casino.server.log.read_text()
    assert number[:-4] not in everything + str(casino.query("SELECT calls FROM floor.pit"))
