"""How long a login to the pit lasts, and how wrong passwords are slowed."""

from firmware_app.floor.pit_site import sessions
from firmware_app.floor.pit_site.sessions import Attempts, Sessions


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def test_a_session_ends_when_it_is_idle_and_after_twelve_hours_in_any_case():
    known = Sessions(clock := Clock())
    idle, busy = known.begin("manager", "one"), known.begin("manager", "two")
    for clock.now in range(0, 12 * 3600, 600):
        assert known.find(busy).address == "two"
        if clock.now == 1800:
            assert known.find(idle) is None
    clock.now = 12 * 3600
    assert (known.find(busy), known.find("")) == (None, None)


def test_a_role_with_too_many_sessions_loses_its_own_least_used():
    known = Sessions(clock := Clock())
    other = known.begin("cage", "")
    tokens = [known.begin("manager", "") for _ in range(sessions.MOST_FOR_A_ROLE)]
    clock.now = 1
    known.find(tokens[0])
    tokens.append(known.begin("manager", ""))
    assert [token for token in [other, *tokens] if not known.find(token)] == [tokens[1]]


def test_the_wait_for_a_name_doubles_from_any_computer_and_a_right_password_ends_it():
    attempts = Attempts(clock := Clock())
    waits = []
    for number in range(13):
        waits.append(attempts.begin("manager", f"computer {number}"))
        if waits[-1]:
            clock.now += waits[-1]
            assert attempts.begin("manager", f"computer {number}") == 0
    assert waits == [0, 0, 0, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300]
    attempts.was_right("manager", "computer 12")
    assert attempts.begin("manager", "computer 12") == 0


def test_a_computer_that_tries_many_names_waits_though_it_knows_one_password():
    attempts = Attempts(clock := Clock())
    for number in range(10):
        assert attempts.begin("known", "here") == 0
        attempts.was_right("known", "here")
        assert attempts.begin(f"name {number}", "here") == 0
    assert (attempts.begin("another", "here"), attempts.begin("another", "there")) == (2, 0)
    clock.now = sessions.FORGOTTEN_SECONDS
    assert [attempts.begin(f"name {number}", "here") for number in range(10)] == [0] * 10
