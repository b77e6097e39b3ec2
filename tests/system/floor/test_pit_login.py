"""Who gets into the pit's pages, and what its server does with bad requests."""

import os
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

from firmware_app.floor.pit_site.server import PAGES
from tests.system.floor.pit import Visitor, add_role, serving_pit
from tests.system.postgres import OWNER, PASSWORD, query, wait_for

READ_ALL, LOOK_UP = "SELECT ON ALL TABLES IN SCHEMA floor", "EXECUTE ON FUNCTION floor.look_up_ticket"
A_SPIN = "console player 1 P7; bet 1 red 37; ball 2; next"


def test_beyond_loopback_every_page_needs_a_login_which_ends_at_log_out(casino):
    casino.play("wheel-9", A_SPIN, table="roulette")
    add_role(casino, "manager", READ_ALL)
    with serving_pit(casino.url, "--host", "0.0.0.0") as address:
        visitor = Visitor(address)
        for answer in [*map(visitor.ask, [*PAGES, "/ticket"]), visitor.ask("/ticket", {"number": "1" * 18})]:
            assert (answer.status, "wheel-9" in answer.text, "Log in" in answer.text) == (401, False, True)
        asked = visitor.ask("/round?table=wheel-9&round=1").page.soup.find("input", attrs={"name": "then"})["value"]
        admitted = visitor.log_in("manager", then=asked, Host="pit.example", Origin="http://pit.example")
        assert (admitted.status, admitted.headers["Location"]) == (303, "/round?table=wheel-9&round=1")
        assert {"HttpOnly", "SameSite=Strict"} <= set(admitted.headers["Set-Cookie"].split("; "))
        page = visitor.ask(asked)
        assert ("Number: 2" in page.text, page.headers["Cache-Control"]) == (True, "no-store")
        assert Visitor(address).ask(asked).status == 401
        cookie = visitor.cookie
        assert visitor.ask("/logout", {}).status == 303
        visitor.cookie = cookie
        assert visitor.ask(asked).status == 401


def test_a_role_sees_only_what_it_is_granted_and_a_tables_role_nothing(casino):
    table = urlsplit(casino.command("enrol", "a")[1].strip())
    casino.play("a", A_SPIN, table="roulette", url=table.geturl())
    number = casino.print_ticket()
    add_role(casino, "manager", READ_ALL)
    add_role(casino, "floorman", "SELECT ON floor.pit, floor.journals, floor.rounds, floor.payments")
    add_role(casino, "cage", LOOK_UP)
    add_role(casino, "doorman")
    with serving_pit(casino.server.url(casino.name, "doorman"), "--login") as address:
        manager, floorman, cage, other = (Visitor(address) for _ in range(4))
        for refused in (other.log_in(table.username, table.password), other.log_in("doorman")):
            assert (refused.status, "may not read the floor" in refused.text, other.cookie) == (403, True, "")
        manager.log_in("manager")
        floorman.log_in("floorman")
        for path in ("/table?table=a", "/round?table=a&round=1"):
            fully, partly = manager.ask(path), floorman.ask(path)
            assert ("P7" in fully.text, "P7" in partly.text, "37.00" in partly.text) == (True, False, True)
            assert "may not read this" in partly.page.words("Wrong pays")
        assert "may not look tickets up" in manager.ask("/ticket", {"number": number}).text
        assert cage.log_in("cage").headers["Location"] == "/ticket"
        assert ("It is good" in cage.ask("/ticket", {"number": number}).text, cage.ask("/").status) == (True, 403)


def test_a_session_loses_what_its_role_loses(casino):
    add_role(casino, "leaver", READ_ALL)
    with serving_pit(casino.url, "--login") as address:
        visitor = Visitor(address)
        visitor.log_in("leaver")
        assert visitor.ask("/").status == 200
        query(casino.url, "REVOKE ALL ON floor.pit FROM leaver")
        wait_for(lambda: visitor.ask("/").status == 403)
        casino.query("ALTER ROLE leaver PASSWORD 'another'")
        wait_for(lambda: visitor.ask("/").status == 401)
        casino.query(f"ALTER ROLE leaver PASSWORD '{PASSWORD}'")
        assert visitor.ask("/day").status == 401


def test_the_pits_own_password_never_stands_in_for_a_visitors(casino):
    own = os.environ | {"PGPASSWORD": PASSWORD, "PGUSER": OWNER}
    tries = [(OWNER, ""), ("", PASSWORD), (OWNER, "\0"), (f"{OWNER}\0", PASSWORD), ("x" * 64, "x"), ("nobody", "x")]
    tries += [(f"x' user='{OWNER}", PASSWORD), ("x", f"x' user='{OWNER}' password='{PASSWORD}")]
    with serving_pit(casino.url, "--login", env=own) as address:
        for name, password in tries:
            answer = Visitor(address).log_in(name, password)
            assert (answer.status, "Wrong name or password." in answer.text) == (403, True), (name, password)


def test_a_database_that_asks_for_no_password_admits_nobody(casino):
    with serving_pit(casino.server.as_superuser(casino.name), "--login") as address:  # its socket is trusted
        visitor = Visitor(address)
        for password in ("anything", PASSWORD):
            answer = visitor.log_in(OWNER, password)
            assert (answer.status, "pg_hba.conf" in answer.text, visitor.cookie) == (403, True, "")


def test_wrong_passwords_are_slowed_even_if_sent_at_once(casino):
    add_role(casino, "manager", READ_ALL)
    with serving_pit(casino.url, "--login", secrets=["a guess"]) as address, ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda _: Visitor(address).log_in(OWNER, "a guess"), range(20)))
        statuses = [answer.status for answer in answers]
        assert set(statuses) == {403, 429}
        assert 3 <= statuses.count(403) <= 7  # more than three only if the machine takes seconds over them
        assert "Try again in" in answers[statuses.index(429)].text
        assert Visitor(address).log_in("manager").status == 303


def test_another_site_cannot_send_a_form_or_be_led_to(casino):
    with serving_pit(casino.url, "--login") as address:
        visitor = Visitor(address)
        others = [{"Origin": "http://elsewhere.example"}, {"Origin": "null"}, {"Sec_Fetch_Site": "same-site"}]
        assert [visitor.log_in(OWNER, **headers).status for headers in others] == [403] * 3
        for then in ("//elsewhere.example", "/\\elsewhere.example", "http://elsewhere.example", "/?a\r\nX: y"):
            assert visitor.log_in(OWNER, then=then).headers["Location"] == "/"
        for path in ("/logout", "/ticket"):
            assert [visitor.ask(path, {}, **headers).status for headers in others] == [403] * 3
        assert visitor.ask("/").status == 200
        proxied = visitor.log_in(OWNER, Origin="https://pit.example", Sec_Fetch_Site="same-origin")
        assert "Secure" in proxied.headers["Set-Cookie"]


def test_with_no_login_it_answers_only_as_loopback_and_refuses_bad_requests_plainly(casino):
    casino.play("a", A_SPIN, table="roulette")
    with serving_pit(casino.url) as address:
        visitor = Visitor(address)
        names = ["localhost:80", "[::1]:80", "[::1]", "127.0.0.1", "elsewhere.example", "127.0.0.1.example:80", ""]
        assert [visitor.ask("/", Host=name).status for name in names] == [200] * 4 + [403] * 3
        bad = ["/table", "/table?table=%00", f"/table?table={'x' * 65}", "/round?table=a", "/round?table=a&round=-1"]
        bad += ["/day?day=2027-02-30", "/day?day=9999-12-31", "/rounds?table=a&until=noon", "/table?table=a&shift=x"]
        assert {path: visitor.ask(path).status for path in bad} == dict.fromkeys(bad, 400)
        missing = ["/table?table=<script>'", "/table?table=%ff", "/table?table=a&shift=9", "/round?table=a&round=9"]
        assert {path: visitor.ask(path).status for path in missing} == dict.fromkeys(missing, 404)
        assert "<script>" not in visitor.ask(missing[0]).text
        assert visitor.ask("/ticket", b"number=\xff%ff").status == 200
        assert visitor.ask("/ticket", {"number": "1" * 5000}).status == 413


def test_browsers_that_never_read_or_never_finish_lock_no_new_one_out(casino):
    casino.play("a", A_SPIN, table="roulette")
    with serving_pit(casino.url, "--login") as address, ExitStack() as stuck:
        first = Visitor(address)
        first.log_in(OWNER)
        page = f"GET /table?table=a HTTP/1.1\r\nHost: localhost\r\nCookie: {first.cookie}\r\n\r\n"
        half_a_form = "POST /login HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nname="
        for request in [page * 25] * 64 + [half_a_form] * 64:
            browser = stuck.enter_context(socket.socket())
            browser.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            browser.connect(("127.0.0.1", first.port))
            browser.sendall(request.encode())
        new = Visitor(address)
        assert (new.log_in(OWNER).status, "37.00" in new.ask("/").text) == (303, True)
