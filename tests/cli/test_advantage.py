"""`audit advantage`: each bet at the edge of the cards that were left."""

import json
import random
from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from firmware_app.config.load import load_table
from firmware_app.games.bets import Spot
from firmware_app.games.cards import DECK, points
from firmware_app.games.money import with_cents
from firmware_app.journal.salvage import salvage
from firmware_app.records.events import CardDrawn, Chips, Key, Seated
from tests.floor.journals import write_live_journal
from tests.journal.damage import spoil
from tests.support import ANGEL_EYE, BANKER_NATURAL, PLAYER_NATURAL, bench, croupier, play

# A count for the bet on Banker's three-card 7. It gains as 8s and 9s go, and loses as 4s to 7s do.
TAGS = {4: -1, 5: -1, 6: -1, 7: -1, 8: 2, 9: 2}
TRUE_COUNT_TO_BET = 4
PAIR = "bet 1 player-pair 500"


def report(state):
    status, out, err = croupier("audit", "advantage", "--state", state, "--json")
    assert status == 0
    return json.loads(out), err


def pair_theoretical(*each_rounds_gone):
    """What the house expects of 500 on a pair at 11 to 1 in each round, from the ranks that are left."""
    total = 0
    for gone in each_rounds_gone:
        left = Counter(card[0] for card in DECK * 8) - Counter(card[0] for card in gone.replace("cards", "").split())
        chance = Fraction(sum(n * (n - 1) for n in left.values()), left.total() * (left.total() - 1))
        total += 50_000 * (1 - 12 * chance)
    return with_cents(round(total))


def night_of_play(game, shoes):
    """Seat 1 counts, and bets only on a rich shoe. Seat 2 makes the same bet in every round."""
    chance = random.Random(7)
    yield from (Seated(1, "counter"), Seated(2, "flat"))
    for _ in range(shoes):
        shoe, count = chance.sample(DECK * 8, 416), 0
        yield Key("shuffle")
        yield from (CardDrawn(shoe.pop()) for _ in range(1 + (points(shoe[-1]) or 10)))
        while len(shoe) > 16:
            seats = (1, 2) if count * 52 >= TRUE_COUNT_TO_BET * len(shoe) else (2,)
            yield from (Chips(Spot(seat, "banker-seven"), 2500) for seat in seats)
            deal = game.new_deal()
            while place := deal.due:
                card = shoe.pop()
                deal.place_card()
                deal.show(place, card)
                count += TAGS.get(points(card), 0)
                yield CardDrawn(card)
            yield from (Chips(Spot(seat, "banker-seven"), 0) for seat in seats)
            yield Key("next")


@pytest.mark.slow
def test_a_counter_is_flagged_and_a_flat_bettor_is_not(state):
    table = load_table("smart-baccarat")
    rules = replace(table.rules, payment_check="off")
    write_live_journal(state, night_of_play(table.game, shoes=6), rules)
    found, err = report(state)
    counter, flat = (found["seats"][seat]["banker-seven"] for seat in "12")
    assert (counter["flagged"], flat["flagged"]) == (True, False)
    assert float(counter["live_theoretical"]) < 0 < float(counter["theoretical"])
    assert float(flat["theoretical"]) == pytest.approx(float(flat["handle"]) * 0.076113, abs=0.02)
    assert found["players"] == {"counter": {"banker-seven": counter}, "flat": {"banker-seven": flat}}
    assert err.startswith("250 of ")
    assert "warning" not in err


@pytest.mark.parametrize(("rounds", "flagged"), [(9, False), (10, True)])
@pytest.mark.slow
def test_a_flag_takes_ten_bets(state, rounds, flagged):
    """With only kings left the pair always wins."""
    others = [card for card in DECK * 8 if card[0] != "K"]
    random.Random(1).shuffle(others)
    events = []
    shoe = [*others, *["KS", "KH", "KD", "KC"] * 5][: len(others) + 2 * rounds]
    for number, cards in enumerate(zip(shoe[::2], shoe[1::2], strict=True)):
        events += [Chips(Spot(1, "pair"), 100 * (number >= 192)), *map(CardDrawn, cards), Key("next")]
    write_live_journal(state, events, load_table("dragon-tiger").rules)
    wanted = {"handle": f"{rounds}.00", "live_theoretical": f"-{11 * rounds}.00", "flagged": flagged}
    assert wanted.items() <= report(state)[0]["seats"]["1"]["pair"].items()
    assert ("FLAGGED" in croupier("audit", "advantage", "--state", state)[1]) is flagged


@pytest.mark.parametrize("shoe", ["", ANGEL_EYE])
def test_only_the_hands_of_that_shoes_earlier_rounds_count(state, shoe):
    play(
        f"{shoe}; {PAIR}; {BANKER_NATURAL}; next; {PAIR}; bet 2 power9 5; cards 4D 4C; void; {PAIR}; {PLAYER_NATURAL};"
        f"next; shuffle; cards 2S 7S 7H; {PAIR}; {BANKER_NATURAL}; next; {PAIR}; {PLAYER_NATURAL}; next;"
        f"{PAIR}; {BANKER_NATURAL}",  # which is not finished
        state,
    )
    assert report(state) == (
        {
            "seats": {
                "1": {
                    "player-pair": {
                        "handle": "2000.00",
                        "theoretical": pair_theoretical("", "", "", ""),
                        "live_theoretical": pair_theoretical("", f"{BANKER_NATURAL} 4D 4C", "", BANKER_NATURAL),
                        "flagged": False,
                    }
                }
            },
            "players": {},
        },
        "",
    )


def test_a_shuffle_while_a_round_is_paid_leaves_that_round_in_the_old_shoe(state):
    play(
        f"set shoe.burn none; {BANKER_NATURAL}; next; {PAIR}; {PLAYER_NATURAL}; shuffle; next;"
        f"{PAIR}; {BANKER_NATURAL}; next",
        state,
    )
    assert report(state)[0]["seats"]["1"]["player-pair"]["live_theoretical"] == pair_theoretical(BANKER_NATURAL, "")


def test_cards_that_were_never_turned_up_make_no_difference(state):
    play(f"cards 4S 4H 4D 4C; void; {PAIR}; {PLAYER_NATURAL}; open player; open banker; next", state, "squeeze")
    assert report(state)[0]["seats"]["1"]["player-pair"]["live_theoretical"] == pair_theoretical("")


def test_a_shuffle_that_was_not_keyed_is_not_taken_for_a_rich_shoe(state):
    rules = replace(load_table("dragon-tiger").rules, decks=1, has_keypad=False)
    one = [Chips(Spot(1, "pair"), 100), CardDrawn("KS"), CardDrawn("2H"), Key("next")]
    write_live_journal(state, one * 4, rules)
    found, err = report(state)
    assert found["seats"]["1"]["pair"]["handle"] == "4.00"
    assert "rounds priced as from a fresh shoe: 2." in err


def test_it_says_what_a_gap_has_cost_and_goes_on_after_the_salvage(state):
    round_ = f"{PAIR}; {BANKER_NATURAL}; next"
    play("; ".join([round_] * 3), state)
    spoil(state, "card", 2)
    salvage(state)
    with bench("set shoe.burn none", state) as sim:
        sim.do(f"shuffle; {round_}; {round_}")
    found, err = report(state)
    assert found["seats"]["1"]["player-pair"]["live_theoretical"] == pair_theoretical("", "", BANKER_NATURAL)
    assert "rounds left out: 1." in err


def test_other_games_have_nothing_to_report(state):
    play("bet 1 red 10; ball 3; next", state, "roulette")
    assert report(state) == ({"seats": {}, "players": {}}, "")
