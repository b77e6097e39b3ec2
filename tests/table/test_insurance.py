import pytest

from firmware_app.config.load import load_table
from firmware_app.games.baccarat.paytable import InsuranceTable
from firmware_app.games.baccarat.tableau import Coup
from tests.core import no_wires
from tests.support import ANGEL_EYE, HIDING_ANGEL_EYE, one_round

PLAYER_6_AGAINST_3 = "bet 1 player 300; cards 6C 3D KS QH"  # Player stands, and Banker draws


def insurance(round_):
    return [(bet["stake"], bet["net"]) for bet in round_["bets"] if bet["bet"].endswith("insurance")]


def hand(total, cards, third=0):
    ranks = [(total - third) % 10, 0, third] if cards == 3 else [total, 0]
    return tuple("KA23456789"[value] + "S" for value in ranks[:cards])


def house_table(side, cards, total, against, third):
    """The house's table, written apart from the product's rows."""
    if cards == (2, 0):
        return {7: 2, 8: 7, 9: "9 on a tie"}.get(total)
    if cards == (2, 2):
        if against >= total or (side == "player" and total < 6 and (total, against) != (5, 4)):
            return None
        return {4: 1.5, 5: 2, 6: 3, 7: 4}.get(total) if against <= 5 else None
    if (side, cards, total, against, third) == ("player", (3, 2), 6, 6, 6):
        return 2
    if cards == (3, 2) and against < total and against <= (6 if side == "player" else 5):
        return {4: 1.5, 5: 2, 6: 3, 7: 4, 8: 8, 9: "10 on a tie"}.get(total)
    return None


@pytest.mark.parametrize("side", ["player", "banker"])
@pytest.mark.parametrize("cards", [(2, 0), (2, 2), (3, 2), (2, 3)])
def test_every_row_and_nothing_else_is_offered(side, cards):
    table = InsuranceTable(load_table("squeeze").settings.insurance)
    for total in range(10):
        for against in range(10 if cards[1] else 1):
            for third in range(10):
                hands = hand(total, cards[0], third), hand(against, cards[1])
                offers = table.offers(Coup(*(hands if side == "player" else hands[::-1])))
                found = [f"{o.pays} on a tie" if o.on_tie else o.pays for o in offers if o.insures == side]
                wanted = house_table(side, cards, total, against, third)
                assert found == ([wanted] if wanted else []), (total, against, third)


@pytest.mark.parametrize(
    ("settings", "third", "net"),
    [("", "4S", "150.00"), ("", "2S", "-50.00"), ("", "3S", "0.00"), ("set insurance.on_tie lose", "3S", "-50.00")],
)
@pytest.mark.parametrize("shoe", ["", ANGEL_EYE])
def test_insurance_wins_when_its_side_loses(shoe, settings, third, net):
    round_ = one_round(
        f"{shoe}; {settings}; {PLAYER_6_AGAINST_3}; expect result P-INS 3:1; expect prompt INSURE PLAYER 3:1;"
        f"bet 1 player-insurance 50; expect prompt 1 P-INS 50; cards {third}"
    )
    assert (insurance(round_), round_["alarms"]) == ([("50.00", net)], [])


@pytest.mark.parametrize(("third", "net"), [("9D", "100.00"), ("2D", "-10.00")])
def test_a_nine_is_insured_against_the_tie(third, net):
    round_ = no_wires.one_round(f"bet 1 player 100; cards 4C KD KS QH 5S; bet 1 player-insurance 10; cards {third}")
    assert insurance(round_) == [("10.00", net)]


@pytest.mark.parametrize(
    ("steps", "taken", "alarms"),
    [
        ("bet 1 player-insurance 100", "100.00", []),
        ("bet 1 player-insurance 100.01", None, ["bet-refused"]),
        ("bet 1 player-insurance 60; bet 1 player-insurance 40", "100.00", []),
        ("bet 1 player-insurance 60; bet 1 player-insurance 41", "60.00", ["bet-refused"]),
        ("bet 1 player-insurance 60; lift 1 player-insurance", None, []),
        ("bet 1 banker-insurance 10", None, ["bet-refused"]),
        ("bet 2 player-insurance 10", None, ["bet-refused"]),
    ],
)
def test_a_stake_that_breaks_the_cap_or_meets_no_offer_is_refused_whole(steps, taken, alarms):
    round_ = no_wires.one_round(f"{PLAYER_6_AGAINST_3}; {steps}; cards 4S")
    assert ([stake for stake, _ in insurance(round_)], round_["alarms"]) == ([taken] if taken else [], alarms)


def test_the_cap_is_a_setting():
    round_ = no_wires.one_round(f"set insurance.cap 2; {PLAYER_6_AGAINST_3}; bet 1 player-insurance 200; cards 4S")
    assert insurance(round_) == [("200.00", "600.00")]


def test_the_cap_covers_all_of_a_hands_offers_and_an_earlier_one_cannot_be_lifted():
    round_ = no_wires.one_round(
        "bet 1 player 100; cards 7C 3D KS QH; open player; bet 1 player-insurance 40; open banker;"
        "lift 1 player-insurance; bet 1 player-insurance 5.01; bet 1 player-insurance 5; cards 5S;"
        "open banker",
        table="squeeze",
    )
    assert insurance(round_) == [("40.00", "80.00"), ("5.00", "20.00")]
    assert round_["alarms"] == ["bet-lifted", "bet-refused"]


@pytest.mark.parametrize(
    ("table", "before", "after"),
    [
        ("baccarat", "", "cards 6C 3D KS QH 4S"),
        ("baccarat", "cards 7C 3D KS", "cards QH 4S"),
        ("baccarat", "cards 7C; misread; cards KS; misread", "key-card 3D; key-card QH; cards 4S"),
        ("baccarat", "cards 6C 3D KS QH 4S", ""),
        ("baccarat", "cards 6C 3D KS QH; misread", "key-card 4S"),
        ("squeeze", "cards 7C 3D KS QH", "open player; open banker; cards 4S; open banker"),
        ("squeeze", "cards 7C 3D KS QH; open player; open banker; cards 4S", "open banker"),
        ("squeeze", "cards 7C 3D KS QH; open player; cards 4S", "open banker; open banker"),
    ],
)
def test_no_offer_stands_before_its_cards_are_open_or_after_the_next_is_drawn(table, before, after):
    round_ = no_wires.one_round(f"bet 1 player 300; {before}; bet 1 player-insurance 10; {after}", table=table)
    assert (insurance(round_), "bet-refused" in round_["alarms"]) == ([], True)


def test_a_shoe_that_hides_its_values_offers_no_insurance():
    round_ = one_round(f"{HIDING_ANGEL_EYE}; {PLAYER_6_AGAINST_3}; bet 1 player-insurance 10; cards 4S")
    assert (insurance(round_), round_["alarms"]) == ([], ["bet-refused"])


def test_a_stake_that_was_never_valued_must_be_keyed_before_it_is_insured():
    round_ = one_round(
        f"set readers.chips.driver none; {PLAYER_6_AGAINST_3}; bet 1 player-insurance 10;"
        "key-amount 1 player 300; bet 1 player-insurance 20; cards 4S"
    )
    assert (insurance(round_), round_["alarms"]) == ([("20.00", "60.00")], ["bet-refused"])


def test_a_void_returns_insurance():
    assert insurance(no_wires.one_round(f"{PLAYER_6_AGAINST_3}; bet 1 player-insurance 10; void")) == [
        ("10.00", "0.00")
    ]
