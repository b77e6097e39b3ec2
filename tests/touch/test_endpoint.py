"""The daemon's own checks of what the touch screen asks."""

import json

import pytest

from firmware_app.console import users
from firmware_app.games.bets import Spot
from firmware_app.records import events
from firmware_app.touch.endpoint import MOVED_ON, NOT_SIGNED_IN
from firmware_app.touch.requests import ListStaff, Proof, SignIn, SignOut
from tests.support import BANKER_NATURAL, entries
from tests.touch.support import CARDS, PINS, PIT, screen


def keys(state):
    return [(key.command, key.user) for key in entries(state, events.Key)]


def test_nothing_is_done_for_somebody_who_is_not_signed_in(state):
    with screen(state) as touch:
        assert touch.give("close") == NOT_SIGNED_IN
        touch.sign_in()
        assert touch.give("close", token="é" * 32) == NOT_SIGNED_IN
        assert touch.give("close", token=touch.endpoint.state()["dealer"]["serial"]) == NOT_SIGNED_IN
        assert touch.give("close") == ""
    assert keys(state) == [("close", "day")]


def test_a_dealer_signs_in_by_pin_or_card_and_the_rounds_count_for_them(state):
    with screen(state) as touch:
        assert (touch.sign_in(card=CARDS["day"]), touch.table.view.staff.dealer) == ("", "day")
        first = touch.token
        touch.give("close")
        assert (touch.sign_in("night"), touch.table.view.staff.dealer) == ("", "day")
        assert touch.give("cut-card", token=first) == NOT_SIGNED_IN
        touch.table.do(f"{BANKER_NATURAL}; next")
        assert touch.table.view.staff.dealer == "night"
        touch.ask(SignOut(first))
        assert touch.give("close") == ""
        touch.ask(SignOut(touch.token))
        assert (touch.give("cut-card"), touch.endpoint.state()["dealer"]) == (NOT_SIGNED_IN, None)


@pytest.mark.parametrize(("wrong", "right"), [({"pin": "0000"}, {}), ({"card": "0000000"}, {"card": CARDS["day"]})])
def test_wrong_pins_and_cards_are_slowed_and_then_locked_out(state, wrong, right):
    with screen(state) as touch:
        for pause in (2, 4, 8, 16, 600):
            assert touch.sign_in(**wrong) in ("Wrong PIN.", "That card is nobody's.")
            assert f"Try again in {pause} s" in touch.sign_in(**right)
            assert touch.sign_in("night") == ""
            touch.table.do(f"wait {pause}")
        assert touch.sign_in(**right) == ""
    stored = b"".join(file.read_bytes() for file in state.iterdir() if file.is_file())
    assert CARDS["day"].encode() not in stored


def test_guesses_are_not_checked_side_by_side(state):
    with screen(state) as touch:
        answers = [touch.send(SignIn(Proof("day", pin))) for pin in ("0000", PINS["day"])]
        touch.table.do("wait 1")
        assert [answer[0]["refused"] for answer in answers] == [
            "Wrong PIN.",
            "Another PIN is being checked. Try again.",
        ]


def test_a_password_is_no_pin_and_a_pin_is_no_password(state):
    with screen(state) as touch:
        with users.editing_users(state) as known:
            users.add("tech", "technician", "12345678", known)
        assert touch.sign_in("tech", pin="12345678") == "Wrong PIN."
        assert [each["name"] for each in touch.ask(ListStaff())["staff"]] == ["day", "night", "pit"]
        assert not any(users.load_users(state)["pit"].matches(text) for text in ("", PINS["pit"]))


def test_a_sign_in_ends_when_it_is_idle_or_its_user_is_removed(state):
    with screen(state, settings="set screen.idle_minutes 1") as touch:
        touch.sign_in()
        for command in ("close", "cut-card"):
            touch.table.do("wait 50")
            assert touch.give(command) == ""
        touch.table.do("wait 61")
        assert touch.give("shuffle") == NOT_SIGNED_IN
        touch.sign_in()
        with users.editing_users(state) as known:
            del known["day"]
        touch.table.do("wait 2")
        assert touch.give("shuffle") == NOT_SIGNED_IN


def test_a_void_takes_a_supervisors_pin_and_a_reason_and_is_journaled_with_both(state):
    with screen(state) as touch:
        touch.sign_in("pit")
        assert touch.give("void", reason="misdeal") == "A supervisor must approve that."
        for reason in ("", " ", "a\x1b[2J"):
            assert touch.give("void", approval=PIT, reason=reason) == "Give a reason."
        assert touch.give("void", approval=Proof("day", PINS["day"]), reason="x") == "day is not a supervisor."
        assert touch.give("void", approval=Proof(card=CARDS["pit"]), reason="misdeal") == ""
    assert entries(state, events.Key) == [events.Key("void", supervisor=True, reason="misdeal", user="pit")]


@pytest.mark.parametrize("command", ["limits", "table close", "test", "correct", "next", "stand", "no such command"])
def test_only_what_the_view_allows_and_the_screen_offers_gets_through(state, command):
    with screen(state) as touch:
        touch.sign_in("pit")
        assert touch.give(command, approval=PIT, reason="a test") == "That is not allowed now."
    assert keys(state) == []


def test_a_request_that_is_sent_twice_is_done_once(state):
    with screen(state) as touch:
        touch.sign_in()
        touch.give("shift open", approval=PIT)
        buy_in = touch.request("buy-in", seat=1, amount="500")
        at_once = [touch.send(buy_in), touch.send(buy_in)]
        touch.table.do("wait 1")
        assert [*at_once, [touch.ask(buy_in)]] == [[{}], [{"refused": MOVED_ON}], [{"refused": MOVED_ON}]]
    assert [(each.cents, each.user) for each in entries(state, events.Booked)] == [(50000, "day")]


@pytest.mark.parametrize("meanwhile", ["cards 5D", "press 1", "disk slow 5; press 1"])
def test_a_decision_for_a_hand_that_has_since_moved_on_is_refused(state, meanwhile):
    with screen(state, "blackjack") as touch:
        touch.sign_in()
        touch.table.do("bet 1 main 10; bet 2 main 10; cards 5S 5H 9D 6S 6H")
        stand = touch.request("stand")
        touch.table.do(meanwhile)
        assert touch.ask(stand) == {"refused": MOVED_ON}


def test_chips_that_move_do_not_make_a_page_stale_and_a_restart_does(state):
    with screen(state) as touch:
        touch.sign_in()
        close = touch.request("close")
        touch.table.do("bet 1 banker 25")
        assert touch.ask(close) == {}
    with screen(state) as again:
        again.sign_in()
        assert again.give("cut-card", moment=touch.endpoint.moment) == MOVED_ON


def test_an_approval_does_not_reach_the_round_after_the_one_it_was_for(state):
    with screen(state) as touch:
        touch.sign_in()
        touch.table.do(BANKER_NATURAL)
        answers = touch.send(touch.request("void", approval=PIT, reason="misdeal"))
        touch.table.host.controller.submit(events.Key("next"))
        touch.table.do("wait 1")
        assert (answers, touch.table.view.counters.voids) == ([{"refused": MOVED_ON}], 0)


@pytest.mark.parametrize(
    ("command", "fields", "words"),
    [
        ("card", {"card": "1X"}, "not a card"),
        ("stake", {"seat": 9, "bet": "banker", "amount": "5"}, "no seat 9"),
        ("stake", {"seat": 1, "bet": "<b>", "amount": "5"}, "no such bet"),
        ("stake", {"seat": 1, "bet": "banker", "amount": "-5"}, "not an amount"),
        ("stake", {"seat": 1, "bet": "banker", "amount": "9" * 14}, "not an amount"),
        ("stake", {"seat": 2, "bet": "banker", "amount": "5"}, "takes no keyed amount"),
        ("stake", {"seat": 2, "bet": "banker-insurance", "amount": "5"}, "no such insurance"),
        ("player", {"seat": 1, "player": "é"}, "ASCII"),
    ],
)
def test_a_field_that_cannot_be_used_is_refused_in_words(state, command, fields, words):
    with screen(state) as touch:
        touch.sign_in()
        touch.table.do("bet 2 banker 25")
        assert words in touch.give(command, **fields)
        assert (touch.table.view.keyed, touch.table.view.felt) == ({}, {Spot(2, "banker"): 2500})


def test_no_command_is_offered_or_taken_while_the_disk_has_failed(state):
    with screen(state) as touch:
        touch.sign_in()
        touch.table.do("disk full")
        assert "disk has failed" in touch.give("close")
        assert (touch.endpoint.state()["commands"], touch.give("cut-card")) == ({}, "Play is stopped.")
        touch.table.do("disk ok; wait 2")
    assert keys(state) == [("close", "day")]


def test_the_feed_names_no_rated_player_and_holds_no_token(state):
    with screen(state) as touch:
        touch.sign_in()
        touch.give("player", seat=2, player="GOLD-77")
        fed = json.dumps(touch.endpoint.state())
        assert (touch.table.view.players, "GOLD" in fed, touch.token in fed) == ({2: "GOLD-77"}, False, False)


def test_a_missed_stake_is_entered_until_the_first_card_and_a_later_change_takes_a_supervisor(state):
    with screen(state, "starter") as touch:
        touch.sign_in()
        touch.give("stake", seat=1, bet="player", amount="10")
        touch.give("close")
        assert touch.give("stake", seat=1, bet="player", amount="0") == ""
        assert touch.give("stake", seat=1, bet="banker", amount="10") == ""
        touch.give("card", card="QC")
        assert "takes no keyed amount" in touch.give("stake", seat=2, bet="banker", amount="10")
        assert touch.give("stake", seat=1, bet="banker", amount="5000") == "A supervisor must approve that."
        assert touch.give("stake", seat=1, bet="banker", amount="100", approval=PIT) == ""
        assert touch.table.view.stakes == {Spot(1, "banker"): 10000}
    assert entries(state, events.AmountKeyed)[-1].user == "pit"
