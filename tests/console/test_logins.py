import logging

import pytest

from firmware_app.console import users
from firmware_app.records import events
from tests.console.terminal import PASSWORD, Terminal, console
from tests.support import bench, croupier, entries


def test_there_is_no_default_user():
    with bench() as table:
        assert "no users yet" in Terminal(table).log_in("admin", "admin")


def test_a_password_is_never_echoed_logged_or_stored(state, caplog):
    caplog.set_level(logging.DEBUG)
    with console(None, state=state) as (terminal, table):
        terminal.log_in("pit", "wrong horse")
        table.do("wait 3")
        terminal.log_in("PIT")
        assert b"horse" not in terminal.raw
        terminal.type("\x1b[A\rlogout\r")
        terminal.log_in(PASSWORD, "typed one prompt too soon")
    assert "horse" not in caplog.text
    assert not [file for file in state.iterdir() if b"horse" in file.read_bytes()]
    assert entries(state, events.Login | events.Logout) == [
        events.Login(False, user="pit"), events.Login(True, user="pit"), events.Logout(user="pit"),
        events.Login(False, user="?"),
    ]  # fmt: skip


def test_failures_are_slowed_and_then_locked_out_across_a_restart():
    with console(None) as (terminal, table):
        for pause in (2, 4, 8, 16, 600):
            assert "Wrong name or password" in terminal.log_in("pit", "guess")
            assert f"Try again in {pause} s" in terminal.log_in("pit")
            table.do(f"wait {min(pause, 16)}")
        table.do("power-cut; wait 590")
        assert "Try again" in terminal.log_in("pit")
        assert terminal.log_in("tech").endswith("tech>")
        table.do("wait 310")
        assert terminal.log_in("pit").endswith("pit>")


def test_an_idle_login_ends_and_takes_its_history_and_its_test_with_it():
    with console("tech") as (terminal, table):
        terminal.ask("walk")
        table.do("wait 295; expect prompt IN SERVICE; wait 10; expect prompt PLACE BETS")
        assert terminal.text.endswith("Logged out: idle.\nlogin:")
        terminal.log_in("pit")
        assert terminal.type("\x1b[A").endswith("pit>")


def test_a_technician_cannot_supervise():
    with console("tech") as (terminal, table):
        assert "Only a supervisor" in terminal.ask("void because")
        assert table.view.settlement is None


@pytest.mark.slow
def test_the_user_commands(state):
    def user(*arguments, password=PASSWORD):
        return croupier("user", *arguments, "--state", state, stdin=f"{password}\r\n".encode())

    add = ["add", "Pit", "--role", "supervisor", "--password-stdin"]
    assert [user(*add, password="short")[0], user(*add)[0], user(*add)[0]] == [2, 0, 2]
    assert user("list")[1] == "pit supervisor\n"
    first = users.load_users(state)["pit"]
    assert (first.cost, first.matches(PASSWORD), first.matches("x")) == (1 << 15, True, False)
    assert (state / "users.json").stat().st_mode & 0o077 == 0
    assert user("password", "pit", "--password-stdin", password="another one")[0] == 0
    assert users.load_users(state)["pit"].matches("another one")
    assert [user("remove", "pit")[0], user("remove", "pit")[0], user("list")[1]] == [0, 2, ""]


@pytest.mark.parametrize("name", ["=cmd()", "two words", "?"])
def test_a_name_is_plain(name, state):
    assert croupier("user", "add", name, "--role", "technician", "--state", state)[0] == 2


@pytest.mark.parametrize("lapse", ["type half a line; unplug console; plug console", "give a name; wait 400"])
def test_no_lapse_shifts_a_password_onto_an_echoing_prompt(lapse):
    with console("tech" if "half" in lapse else None) as (terminal, table):
        terminal.type("sens" if "half" in lapse else "pit\r")
        table.do(lapse.partition(";")[2])
        assert terminal.type(("\rpit\r" if "half" in lapse else "") + f"{PASSWORD}\r").endswith("pit>")
        assert b"horse" not in terminal.raw


@pytest.mark.parametrize(("sound", "damaged"), [("}}", ""), ('"cost":16', '"cost":17')])
def test_a_damaged_list_of_users_lets_nobody_in(sound, damaged, state):
    with console(None, state=state) as (terminal, _):
        (state / "users.json").write_text((state / "users.json").read_text().replace(sound, damaged))
        assert "cannot be read" in terminal.log_in("pit")
