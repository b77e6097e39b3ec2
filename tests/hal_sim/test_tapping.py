"""Scripts at a table whose only controls are its touch screen."""

import re

import pytest

from firmware_app.errors import UnusableInputError
from firmware_app.records import events
from tests.scripts.test_scripts import FOLDER, comparable, expected
from tests.support import BANKER_NATURAL, BANKER_NATURAL_RESULT, PLAYER_NATURAL, bets, entries, one_round, play, script

ON_THE_SCREEN = "set keypad.driver none; set key_switch.driver none; set screen.controls true"
NO_SENSORS = "set presence.driver none; set readers {}"
NATURAL_AND_NEXT = f"bet 1 banker 100; {BANKER_NATURAL}; next"


def money(rounds):
    return [(each["round"], each["status"], each["result"], bets(each)) for each in rounds]


@pytest.mark.parametrize(
    "steps",
    [
        f"bet 1 banker 60; bet 1 banker 40.50; bet 2 tie 5; lift 2 tie; close; {BANKER_NATURAL}",
        f"bet 1 banker 100; close; bet 1 banker 50; bet 2 tie 5; lift 1 banker; {BANKER_NATURAL}",
        f"{NATURAL_AND_NEXT}; {PLAYER_NATURAL}; bet 1 tie 5; next; {BANKER_NATURAL}",
        f"quick bet 1 banker 100; quick bet 2 tie 5; quick lift 2 tie; close; {BANKER_NATURAL}",
        "bet 1 banker 100; power-cut; bet 1 banker 5; cards QC 4S; power-cut; next; cards AC 4H; power-cut; next",
        f"bet 1 banker 100; cards QC 4S; void; {NATURAL_AND_NEXT}; bet 1 tie 5; {PLAYER_NATURAL}; void",
        "key-amount 1 banker 100; key-amount 1 banker 70; key-card QC; key-card 4S; key-card AC; key-card 4H",
        f"cut-card; {NATURAL_AND_NEXT}; shuffle; cards 2S 9D 9C; {NATURAL_AND_NEXT}",
        f"cut-card; {NATURAL_AND_NEXT}; {NATURAL_AND_NEXT}; bet 1 tie 5; {PLAYER_NATURAL}; accept",
        f"{BANKER_NATURAL} 9S; keep; next; bet 1 player 10; cards 2D KH 3C",
        f"{BANKER_NATURAL}; cards 9S; discard; next; {NATURAL_AND_NEXT}",
        "bet 1 banker 100; cards 2C 3S 2D 3H; bet 1 banker-insurance 5; bet 1 banker-insurance 5; cards 5S",
        f"bet 1 banker 100; wait 90000; {BANKER_NATURAL}; wait 90000; next; {NATURAL_AND_NEXT}",
        f"bet 1 banker 99999999; bet 2 player 0.01; {BANKER_NATURAL}; settle",
        f"bet 1 banker 100; key-card 9D; no-card; {BANKER_NATURAL}",
        f"disk slow 2; {NATURAL_AND_NEXT}; disk ok",
        *(f"power-cut-after {count} events; bet 1 banker 100; power-back; {BANKER_NATURAL}" for count in range(1, 5)),
    ],
)
def test_starter_gives_the_results_and_the_money_of_baccarat(steps):
    on_baccarat = money(play(steps))
    assert any(stakes for *_, stakes in on_baccarat)
    assert money(play(steps, table="starter")) == on_baccarat


@pytest.mark.parametrize("keeps_its_source", [True, False])
@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.expected.jsonl")), ids=lambda path: path.name)
@pytest.mark.sample
def test_every_game_pays_the_same_from_the_screen(path, keeps_its_source):
    path = path.with_name(path.name.replace(".expected.jsonl", ".play"))
    naming, *steps = filter(None, (line.partition("#")[0] for line in path.read_text().splitlines()))
    table = naming.split()[1]
    no_source = "" if keeps_its_source else f"set {'wheel' if table == 'roulette' else 'shoe'}.driver none"
    steps = [step for step in steps if not re.match("expect (prompt|light|alarm)", step)]
    rounds = play(";".join([ON_THE_SCREEN, NO_SENSORS, no_source, *steps]), table=table)
    assert money(map(comparable, rounds)) == money(expected(path))


def test_commands_are_a_signed_in_dealers_and_a_void_is_a_supervisors(state):
    play("bet 1 banker 100; close; void", state, "starter")
    assert [(login.ok, login.user) for login in entries(state, events.Login)] == [
        (True, "script-dealer"),
        (True, "script-supervisor"),
    ]
    assert [(key.command, key.user, key.supervisor, bool(key.reason)) for key in entries(state, events.Key)] == [
        ("close", "script-dealer", False, False),
        ("void", "script-supervisor", True, True),
        ("next", "script-dealer", False, False),
    ]
    assert not (state / "users.json").exists()


def test_a_command_that_the_screen_does_not_offer_never_reaches_the_table(state):
    play("close; next; discard; sign-off", state, "starter")
    assert [key.command for key in entries(state, events.Key)] == ["close"]


def test_the_dealer_whom_a_script_names_keeps_the_table(state):
    play(f"console dealer anna; {NATURAL_AND_NEXT}; power-cut; {NATURAL_AND_NEXT}", state, "starter")
    assert {card.user for card in entries(state, events.CardKeyed)} == {"anna"}
    assert entries(state, events.HandOver) == []


def test_a_script_goes_on_with_the_stakes_and_cards_of_the_last(state):
    play("bet 1 banker 60", state, "starter")
    play("bet 1 banker 40; cards QC 4S", state, "starter")
    (round_,) = play("cards AC 4H", state, "starter")
    assert bets(round_) == {(1, "banker"): ("100.00", "95.00")}


@pytest.mark.parametrize(
    "steps",
    [
        "cards QC 5S AC; correct-card replace 2 4S; cards 4H",
        "cards QC 4S AC 5H; correct-card replace 4 4H",
        "cards QC AC; correct-card insert 2 4S; cards 4H",
        "cards QC QC 4S; correct-card remove 2; cards AC 4H",
        "auto-confirm off; cards QC AC 4H; key-card 4S 2; confirm",
        "set shoe.driver bee-tek; cards QC; unplug shoe; cards 4S; plug shoe; cards AC 4H; key-card 4S; confirm",
        f"shuffle; cards KD; tap burnt; tap close; {BANKER_NATURAL}",
    ],
)
def test_the_screens_own_ways_with_cards(steps):
    assert one_round(steps, "starter")["result"] == BANKER_NATURAL_RESULT


@pytest.mark.parametrize(
    "settings",
    [NO_SENSORS, f"{NO_SENSORS}; set screen.controls true", f"{NO_SENSORS}; set keypad.driver none"],
)
def test_at_other_tables_nobody_keys_an_unseen_bet(settings):
    assert one_round(f"{settings}; bet 1 banker 100; {BANKER_NATURAL}")["bets"] == []


@pytest.mark.parametrize(
    ("table", "step", "cause"),
    [
        ("starter", "press A", "needs a keypad"),
        ("starter", "key-switch on", "needs a key_switch"),
        ("starter", "tap void", "'void' is not a button"),
        ("starter", "correct-card replace 2", "missing"),
        ("baccarat", "tap next", "needs a touch screen"),
        ("baccarat", "correct-card remove 1", "needs a touch screen"),
    ],
)
def test_a_step_that_cannot_be_acted_out_is_refused(table, step, cause):
    with pytest.raises(UnusableInputError, match=cause):
        script(step, table)
