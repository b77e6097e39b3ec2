import pytest

from tests.core import no_wires
from tests.support import (
    ANGEL_EYE,
    BANKER_NATURAL,
    BANKER_NATURAL_RESULT,
    HIDING_ANGEL_EYE,
    PLAYER_NATURAL,
    bench,
    bets,
    one_round,
    play,
)

# The Angel Eye tables have no keypad, to show that the shoe's own reports are enough.
KEYLESS = "set keypad.driver none; set key_switch.driver none"
SHOES = ["", f"{ANGEL_EYE}; {KEYLESS}", f"{HIDING_ANGEL_EYE}; {KEYLESS}"]
HAND = f"{BANKER_NATURAL}; next"
TEN_CARDS = "2D 5H 7S 9D JH 3S 6D 8H TS KD"


@pytest.mark.parametrize("shoe", SHOES)
@pytest.mark.parametrize("burn", ["AS 9D", "3C 9D 8H 7S", f"KS {TEN_CARDS}", f"TC {TEN_CARDS}"])
@pytest.mark.sample
def test_the_first_card_says_how_many_are_burnt_and_bets_stay_open(shoe, burn):
    first, second = play(f"{shoe}; {PLAYER_NATURAL}; next; shuffle; cards {burn}; bet 1 banker 100; {BANKER_NATURAL}")
    assert (second["result"], second["alarms"]) == (BANKER_NATURAL_RESULT, [])
    assert bets(second) == {(1, "banker"): ("100.00", "95.00")}
    assert (first["roads"]["big"][0], second["roads"]["big"][0]) == ("b", "r")


@pytest.mark.parametrize("shoe", ["", ANGEL_EYE])
@pytest.mark.parametrize(
    ("settings", "burn"), [("set shoe.burn none", ""), ("set shoe.burn fixed; set shoe.burn_cards 2", "cards 9D 9H")]
)
@pytest.mark.sample
def test_the_burn_is_a_setting(shoe, settings, burn):
    assert one_round(f"{shoe}; {settings}; shuffle; {burn}; {BANKER_NATURAL}")["result"] == BANKER_NATURAL_RESULT


def test_the_prompt_counts_the_burn_down_across_a_restart():
    steps = "shuffle; expect prompt SHOW FIRST CARD; cards 3C 9D; power-cut; expect prompt BURN 2; cards 8H 7S"
    assert one_round(f"{steps}; expect prompt PLACE BETS; {BANKER_NATURAL}")["result"] == BANKER_NATURAL_RESULT


@pytest.mark.parametrize(
    "burn",
    [
        "cards 2C; misread; cards 9D",
        "misread; cards 9D; expect prompt KEY FIRST CARD; key-card 2C; cards 8H",
        f"{ANGEL_EYE}; cards 2C; misread; cards 9D",
    ],
)
def test_a_misread_in_the_burn_closes_no_bets(burn):
    shoe, _, burn = burn.rpartition("angel-eye;")
    round_ = one_round(f"{shoe and ANGEL_EYE}; shuffle; {burn}; bet 1 banker 100; {BANKER_NATURAL}")
    assert (bets(round_), round_["alarms"]) == ({(1, "banker"): ("100.00", "95.00")}, ["misread"])


@pytest.mark.parametrize("shoe", ["", ANGEL_EYE])
@pytest.mark.parametrize("paying", ["shuffle; cards AS 9D; next", "next; shuffle; cards AS 9D"])
@pytest.mark.sample
def test_a_shuffle_may_come_while_the_last_hand_is_being_paid(shoe, paying):
    first, second = play(f"{shoe}; {PLAYER_NATURAL}; {paying}; {BANKER_NATURAL}")
    assert (first["roads"]["big"][0], second["roads"]["big"][0]) == ("b", "r")
    assert first["alarms"] == second["alarms"] == []


@pytest.mark.parametrize("shoe", ["", ANGEL_EYE])
def test_a_shuffle_in_mid_hand_is_a_wrong_key(shoe):
    round_ = one_round(f"{shoe}; cards QC 4S; shuffle; cards AC 4H")
    assert (round_["result"], round_["alarms"]) == (BANKER_NATURAL_RESULT, ["bad-move"])


@pytest.mark.parametrize("shoe", ["", ANGEL_EYE])
def test_a_shuffle_takes_a_kept_card_with_it(shoe):
    _, second = play(f"{shoe}; {PLAYER_NATURAL} 5D; keep; next; shuffle; cards AS 9D; {BANKER_NATURAL}")
    assert second["result"] == BANKER_NATURAL_RESULT


@pytest.mark.parametrize("shoe", SHOES)
def test_after_the_cut_card_one_more_hand_is_played_and_a_shuffle_is_asked_for(shoe):
    rounds = play(
        f"{shoe}; cards QC 4S; cut-card; cards AC 4H; next; expect prompt LAST HAND; {HAND};"
        f"expect prompt SHUFFLE; shuffle; cards AS 9D; {HAND}; {HAND}"
    )
    assert [round_["alarms"] for round_ in rounds] == [[]] * 4


@pytest.mark.parametrize("shoe", ["", ANGEL_EYE])
@pytest.mark.parametrize("hands", [0, 1, 2])
@pytest.mark.parametrize(("ruling", "status"), [("accept", "settled"), ("void", "void")])
@pytest.mark.sample
def test_a_hand_after_the_last_waits_for_a_supervisor(shoe, hands, ruling, status):
    *played, late = play(
        f"{shoe}; set shoe.hands_after_cut {hands}; {BANKER_NATURAL}; cut-card; next; {f'{HAND};' * hands}"
        f"{BANKER_NATURAL}; expect winner none; expect prompt CALL SUPERVISOR; power-cut; {ruling}"
    )
    assert [round_["alarms"] for round_ in played] == [[]] * (hands + 1)
    assert (late["status"], late["alarms"]) == (status, ["shoe-spent"])


@pytest.mark.parametrize("shoe", ["", ANGEL_EYE, HIDING_ANGEL_EYE])
def test_more_copies_of_a_card_than_the_decks_hold_waits_for_a_supervisor(shoe):
    rounds = play(
        f"{shoe}; set shoe.decks 2; {HAND}; cards QC 2D 9S 3D; void; power-cut; cards 9H 5D QC 6D;"
        f"expect winner none; accept; next; shuffle; cards AS 9D; {HAND}"
    )
    assert [round_["alarms"] for round_ in rounds] == [[], [], ["impossible-card"], []]
    assert rounds[2]["status"] == "settled"


def test_accepting_one_impossible_card_does_not_pass_the_next():
    assert no_wires.play("set shoe.decks 1; cards 4S 4S; accept; cards 5H 5H; expect prompt IMPOSSIBLE CARD") == []


@pytest.mark.parametrize(
    ("first", "second", "alarms"),
    [
        ("AS 2S 3S 4S 5S", "6S 7S 8S KD 2D", ["unshuffled"]),
        ("AS 2S 3S 4S 5S", "6S 7S 9S KD 2D", []),
        ("AS 2S 3S 4S 5S", "6S 7S 8H KD 2D", []),
        ("AS 2S 3S 4S 5S", "4S 3S 2S AS 9D", []),
        ("KH QH JH TH 9H 8H", "7H 6H AD KS", ["unshuffled"]),
    ],
)
def test_eight_cards_in_order_warn_and_play_goes_on(first, second, alarms):
    rounds = no_wires.play(f"cards {first}; next; cards {second}")
    assert [(round_["status"], round_["alarms"]) for round_ in rounds] == [("settled", []), ("settled", alarms)]


@pytest.mark.parametrize(("table", "alarms"), [("baccarat", ["unshuffled"]), ("squeeze", [])])
def test_burnt_cards_count_toward_an_alarm_only_where_cards_are_dealt_face_up(table, alarms):
    with bench(table=table) as sim:
        sim.do("shuffle; cards KH QH JH TH 9H 8H 7H 6H 5H 4H 3H")
        assert sim.alarms == alarms


def test_a_table_that_cannot_hear_of_a_shuffle_counts_no_cards():
    rounds = play(f"{KEYLESS}; set shoe.decks 1; {HAND}; {HAND}")
    assert [round_["alarms"] for round_ in rounds] == [[], []]


@pytest.mark.parametrize("cards", ["cards AS 2S 3S 4S 5S 6S 7S 8S", "cards AS 2S 3S 4S 5S 6S; next; cards 7S 8S 9S TS"])
def test_overdrawn_cards_are_part_of_a_run(cards):
    with bench() as table:
        table.do(f"{cards}; expect alarm unshuffled")


@pytest.mark.parametrize("shoe", ["", ANGEL_EYE])
def test_a_burn_goes_on_from_a_state_folder(shoe, state):
    play(f"{shoe}; shuffle; cards 2C 5D", state)
    assert play(f"{shoe}; cards 6D; {BANKER_NATURAL}", state)[0]["result"] == BANKER_NATURAL_RESULT
