import pytest

from tests.core import no_wires
from tests.support import BANKER_NATURAL, PLAYER_NATURAL, bench, bets, croupier, one_round, play

SEEDS = {"star": "100000.00", "banker": "500.00", "player": "500.00"}
BANKER_HIT = "bet 1 power9 5; cards 4D 9C 4S QH"


@pytest.mark.parametrize(
    ("cards", "net"),
    [
        ("QH 9C 9C QH", "99995.25"),
        ("9H QH KH 9C", "495.25"),  # Banker's match outranks Player's suited Royal 9
        ("9C QD QH 9S", "495.25"),
        ("QD 9D 9S QS", "4995.00"),
        ("KH 9S 9H JS", "1495.00"),
        ("KH 9S 9H JD", "195.00"),
        ("QD 9H 9S KS", "195.00"),  # only one hand matches another seat
        ("KH 2S 9H 3D", "45.00"),
        ("2S KH 3D 9C", "20.00"),
        ("TH 2S 9H 3D", "-5.00"),  # a ten is no face
        ("KH 7S 2H KD 9H", "-5.00"),  # nor does a third card count
    ],
)
def test_power9_gets_the_first_prize_that_applies(cards, net):
    assert bets(no_wires.one_round(f"bet 1 power9 5; cards {cards}")) == {(1, "power9"): ("5.00", net)}


def test_the_published_rule_pays_when_either_hand_matches_another_seat():
    round_ = no_wires.one_round("set power9.other_seat either; bet 1 power9 5; cards QD 2H 9S 3S")
    assert round_["bets"][0]["net"] == "4995.00"


@pytest.mark.parametrize("stake", ["4", "10"])
def test_any_other_stake_is_refused_and_feeds_no_meter(stake):
    round_ = no_wires.one_round(f"bet 1 power9 {stake}; close; lift 1 power9; cards QH 9C 9C QH")
    assert (round_["bets"], round_["alarms"], round_["jackpots"]) == ([], ["bet-refused"], SEEDS)


def test_presence_alone_plays_it_in_full():
    round_ = one_round(f"set readers.chips.driver none; {BANKER_HIT}")
    assert bets(round_) == {(1, "power9"): ("5.00", "495.25")}


def test_collecting_its_stake_is_no_alarm_and_a_late_one_does_not_play():
    round_ = no_wires.one_round(
        "bet 1 power9 5; close; lift 1 power9; expect alarm none; bet 2 power9 5; cards 4D 9C 4S QH"
    )
    assert (bets(round_), round_["alarms"]) == ({(1, "power9"): ("5.00", "495.25")}, ["late-bet"])


def test_a_pair_bet_may_be_settled_once_its_two_cards_are_out():
    steps = "bet 1 player-pair 5; bet 1 tie 5; cards 2C 3D 2H KS; bet 1 player-pair 55; expect alarm none"
    round_ = no_wires.one_round(f"{steps}; lift 1 tie; cards AS 4D")
    assert (bets(round_)[1, "player-pair"], round_["alarms"]) == (("5.00", "55.00"), ["bet-lifted"])


def test_a_void_moves_no_meter_even_after_a_hit():
    fed, void, after = no_wires.play(
        f"bet 2 power9 5; {BANKER_NATURAL}; next; {BANKER_HIT}; void; {PLAYER_NATURAL}; sign-off"
    )
    assert fed["jackpots"] == {"star": "100000.25", "banker": "500.25", "player": "500.25"}
    assert void["jackpots"] == after["jackpots"] == fed["jackpots"]
    assert (bets(void), after["alarms"]) == ({(1, "power9"): ("5.00", "0.00")}, ["bad-move"])


def test_meters_outlast_a_restart_and_show_on_their_panel(state):
    play(f"bet 2 power9 5; {BANKER_NATURAL}", state)
    (round_,) = play(f"power-cut; expect meters STAR 100000.25; expect meters BANKER 500.25; {BANKER_HIT}", state)
    assert (round_["bets"][0]["net"], round_["jackpots"]["banker"]) == ("495.50", "500.00")


def test_an_award_waits_for_a_supervisor_while_play_goes_on(state):
    with bench("", state) as table:
        table.do(f"bet 2 power9 5; {BANKER_HIT}; expect prompt PAY 2 POWER9 25; expect prompt SIGN OFF JACKPOT")
        table.do(f"next; {BANKER_HIT}; next; power-cut; expect prompt SEAT 1 BANKER 500.50; press 0 3 enter")
        assert [award.cents for award in table.view.unsigned] == [50050, 50025]
        table.do("sign-off; expect prompt PAY 1 JACKPOT 500.50; power-cut")
        assert [award.cents for award in table.view.unsigned] == [50025]
        table.do(f"{BANKER_HIT}; confirm; void")
    _, out, _ = croupier("audit", "jackpots", "--state", state)
    hits = [line.split(" ", 2)[2] for line in out.splitlines()]
    assert hits[0].startswith("round 1: seat 1 hit the banker meter for 500.50; signed off 2027-")
    assert hits[1:] == [
        "round 2: seat 1 hit the banker meter for 500.25; NOT SIGNED OFF",
        "round 3: seat 1 hit the banker meter for 500.25; voided",
    ]


def test_an_award_is_not_on_the_list_to_pay_until_it_is_signed_off():
    with bench() as table:
        table.do(BANKER_HIT)
        pages = set()
        for _ in range(4):
            pages.add(table.rig.panel("prompt"))
            table.do("press 5")
        assert pages == {"SIGN OFF JACKPOT", "SEAT 1 BANKER 500.25"}
        table.do("sign-off; next")
        assert table.view.unsigned == ()


def test_a_table_without_the_bet_has_no_meters():
    assert "jackpots" not in no_wires.one_round(f'set table.bets ["player", "banker"]; {BANKER_NATURAL}')
