"""The demo's touch screen, and its simulated people while a person uses it."""

import json
import random
import re
from collections import deque
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from rich.console import Console

from firmware_app.config.load import load_table, preset_names
from firmware_app.console import users
from firmware_app.records.events import Key, Login, Logout
from firmware_app.touch.endpoint import MOVED_ON
from hal_sim.demo import staff
from hal_sim.demo.crowd import Crowd
from hal_sim.demo.picture import picture
from tests.cli.test_real_time import read_until, started
from tests.hal_sim.test_tapping import NO_SENSORS, ON_THE_SCREEN
from tests.support import BANKER_NATURAL, bench, croupier, entries, script

DIRECT = build_opener(ProxyHandler({}))


def ask(address, **request):
    body = json.dumps(request).encode()
    with DIRECT.open(Request(f"{address}touch/ask", body, {"Content-Type": "application/json"})) as reply:
        return json.load(reply)


@pytest.mark.parametrize("preset", ["starter", pytest.param("dragon-tiger", marks=pytest.mark.long)])
@pytest.mark.slow
def test_a_person_stays_signed_in_while_the_simulated_dealer_plays(preset, state):
    with started("demo", preset, "--fast", "--seed", 1, "--state", state) as demo:
        said = read_until(demo, "/touch: users deal and pit, PIN 1234")
        address = re.search(r"http://\S+", said)[0]
        assert ask(address, do="staff")["staff"] == [
            {"name": "deal", "role": "dealer"},
            {"name": "pit", "role": "supervisor"},
        ]
        assert "token" in ask(address, do="sign-in", proof={"name": "pit", "pin": "1234"})
        token = ask(address, do="sign-in", proof={"name": "deal", "pin": "1234"})["token"]
        read_until(demo, "deal is dealing")
        for _ in range(2):
            read_until(demo, ": winner")
        assert ask(address, do="command", token=token, moment="old", command="close") == {"refused": MOVED_ON}
    assert [logout.user for logout in entries(state, Logout)] == ["pit"]
    assert "deal" not in {key.user for key in entries(state, Key)}


def test_a_cabinets_demo_has_no_touch_screen():
    with started("demo", "slot") as demo:
        said = read_until(demo, "/sim")
        with pytest.raises(HTTPError, match="404") as refusal:
            ask(re.search(r"http://\S+", said)[0], do="staff")
        refusal.value.close()
    assert "/touch" not in said


@pytest.mark.parametrize("preset", preset_names())
def test_the_touch_screen_changes_no_presets_rules(preset):
    table_file = load_table(preset)
    assert staff.gets_touch_screen(table_file) == (preset != "slot")
    if preset != "slot":
        assert script("set screen.controls true", table=preset).table_file.rules == table_file.rules


def test_a_table_that_takes_no_commands_gets_no_touch_screen():
    assert not staff.gets_touch_screen(script("set keypad.driver none").table_file)


def test_somebody_elses_users_are_left_alone(state):
    with users.editing_users(state) as known:
        users.add("pit", "supervisor", None, known)
    assert (staff.add_users(state), users.load_users(state)) == (False, known)


def test_the_terminals_picture_shows_keyed_stakes_and_their_fate():
    with bench(table="starter") as sim:
        sim.do(f"bet 1 banker 100; bet 2 player 25; {BANKER_NATURAL}; confirm")
        console = Console(record=True, width=80)
        console.print(picture(sim.rig, sim.view, deque()))
    assert re.findall(r"[▲▼] \d+", console.export_text()) == ["▼ 25", "▲ 100"]


@pytest.mark.slow
def test_a_capture_of_the_demo_on_starter_replays(state, tmp_path):
    capture = tmp_path / "capture"
    status, played, _ = croupier("demo", "starter", "--fast", "--rounds", 2, "--state", state, "--capture", capture)
    replay_status, replayed, warnings = croupier("replay", capture)
    assert (status, replay_status, warnings) == (0, 0, "")
    results = re.findall(r"round \d: winner.*", played)
    assert (len(results), re.findall(r"round \d: winner.*", replayed)) == (2, results)
    assert [login.user for login in entries(state, Login)] == ["script-dealer"]


@pytest.mark.parametrize("has_a_source", [True, False])
@pytest.mark.parametrize("table", ["blackjack", "dragon-tiger", "niu-niu", "roulette", "squeeze"])
@pytest.mark.sample
def test_the_simulated_people_play_every_game_from_the_screen(table, has_a_source):
    no_source = "" if has_a_source else f"set {'wheel' if table == 'roulette' else 'shoe'}.driver none"
    with bench(f"{ON_THE_SCREEN}; {NO_SENSORS}; {no_source}", table=table) as sim:
        crowd = Crowd(sim.dealer, random.Random(1), pace=0.0)
        for _ in range(3):
            sim.perform(crowd.play_round())
    assert [(each["status"], bool(each["bets"]), each["alarms"]) for each in sim.rounds] == [("settled", True, [])] * 3


@pytest.mark.parametrize("table", ["starter", "blackjack"])
def test_the_simulated_people_go_on_after_a_person_has_ended_their_round(table):
    with bench(table=table) as sim:
        crowd = Crowd(sim.dealer, random.Random(1), pace=0.0)
        for wait in crowd.play_round():
            sim.perform([wait])
            if sim.view.round == 1 and sim.dealer.probe.round.cards.count:
                for command in ("void", "next"):
                    sim.dealer.controller.submit(Key(command, supervisor=True, user="pit"))
            assert sim.clock.now < 600
        sim.perform(crowd.play_round())
    assert [each["status"] for each in sim.rounds[:2]] == ["void", "settled"]
