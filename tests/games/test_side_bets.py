"""Side bets that the table file declares: their edges, their settling, and what is refused."""

import json
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_app.config.inspection import inspect_table
from firmware_app.config.load import build, read_document, table_of
from firmware_app.errors import UnusableInputError
from firmware_app.games.bets import Spot
from firmware_app.games.cards import DECK
from firmware_app.games.odds import house_edge, odds_sheet
from hal_sim.soak.account import baccarat as second_baccarat
from hal_sim.soak.account import blackjack as second_blackjack
from hal_sim.soak.account.table_actions import pips
from hal_sim.soak.run import Soak
from tests.core import no_wires
from tests.games.recipes import file_of_recipes, stated_edges, table_of_recipes
from tests.games.test_odds import percent, sheet, table
from tests.support import bench, bets, croupier, one_round
from tests.sweeps import how_many

KNOWN_EDGES = {
    "baccarat": "7.6113 10.1876 2.6517 9.3731 4.3457 5.2829 15.2533 14.3325 30.7354 16.1217 13.0294",
    "blackjack": "4.0964 3.7039",
}
PAIRS = ["none", "unsuited", "suited"]
CONDITIONS = {
    "winner": ["player", "banker", "tie"],
    **dict.fromkeys(("player_total", "banker_total", "margin"), range(10)),
    **dict.fromkeys(("player_cards", "banker_cards"), (2, 3)),
    "cards": (4, 5, 6),
    **dict.fromkeys(("natural", "twin_pairs"), (False, True)),
    **dict.fromkeys(("player_pair", "banker_pair"), PAIRS),
}
BLACKJACK_CONDITIONS = {
    "pair": ["none", "mixed", "coloured", "suited"],
    "poker": ["suited-trips", "straight-flush", "trips", "straight", "flush", "none"],
}
THREE_CARD_SEVEN = "cards 2S 3D 2H KC KS 4H"  # Banker's 7 beats Player's 4


@pytest.mark.parametrize("game", KNOWN_EDGES)
@pytest.mark.slow
def test_each_recipe_has_its_known_edge_which_the_manual_states(game):
    file = table_of_recipes(game)
    found = odds_sheet(file.game, file.bets, 8)
    computed = {bet: percent(found.bets[bet].house_edge) for bet in file.settings.side_bets}
    assert computed == stated_edges(game)
    assert list(computed.values()) == KNOWN_EDGES[game].split()
    inspection = inspect_table(file, None, found)
    assert not inspection.failures
    assert not [warning for warning in inspection.warnings if "side_bets" in warning]


@pytest.mark.slow
def test_commission_free_baccarat():
    rules = ("pays.banker 1", "pays.banker_seven_pushes true")
    assert percent(sheet("baccarat", *rules).bets["banker"].house_edge) == "1.0183"
    settings_ = "; ".join(f"set {rule}" for rule in rules)
    three, two = no_wires.play(
        f"{settings_}; bet 1 banker 100; bet 2 player 50; {THREE_CARD_SEVEN}; next; bet 1 banker 100; cards 3S 3D 3H 4C"
    )
    assert bets(three) == {(1, "banker"): ("100.00", "0.00"), (2, "player"): ("50.00", "-50.00")}
    assert bets(two) == {(1, "banker"): ("100.00", "100.00")}


def rows_of(conditions):
    values = {
        name: st.sampled_from(list(each)) | st.lists(st.sampled_from(list(each)), min_size=1, max_size=6)
        for name, each in conditions.items()
    }
    row = st.lists(st.sampled_from(list(values)), max_size=3, unique=True).flatmap(
        lambda names: st.fixed_dictionaries({"pays": st.integers(0, 200)} | {name: values[name] for name in names})
    )
    return st.lists(row, min_size=1, max_size=5)


def by_the_rows(rows, facts):
    def holds(name, wanted):
        return name == "pays" or facts[name] in (wanted if isinstance(wanted, list) else [wanted])

    return next((row["pays"] for row in rows if all(holds(*each) for each in row.items())), -1)


def dealt_by_the_soaks_rules(cards):
    player, banker, rest = [*cards[0:4:2]], [*cards[1:4:2]], list(cards[4:])
    if max(pips(player), pips(banker)) < 8:
        if pips(player) < 6:
            player.append(rest.pop(0))
        draws = str(pips(player[2:])) in second_baccarat.BANKER_DRAWS[pips(banker)] if player[2:] else pips(banker) < 6
        banker += rest[:1] if draws else []
    lead = pips(player) - pips(banker)
    winner = "player" if lead > 0 else "banker" if lead < 0 else "tie"
    return second_baccarat._facts(player, banker) | {"winner": winner}


# Few ranks and suits, so that a small shoe has pairs of every kind.
SMALL_SHOES = st.lists(st.sampled_from("A23456789TJQKKQ"), min_size=2, max_size=4).flatmap(
    lambda ranks: st.lists(st.sampled_from([rank + suit for rank in ranks for suit in "SHD"]), min_size=6, max_size=7)
)


@settings(max_examples=how_many(short=3, long=12))
@given(st.lists(rows_of(CONDITIONS), min_size=6, max_size=6), st.lists(SMALL_SHOES, min_size=4, max_size=4))
@pytest.mark.slow
def test_a_random_bets_edge_equals_brute_force_on_a_small_shoe(bets_rows, shoes):
    declared = {f"bet{number}": rows for number, rows in enumerate(bets_rows)}
    side_bets = {name: {"pays": rows} for name, rows in declared.items()}
    game = build("random", {"game": "baccarat", "side_bets": side_bets}).game
    for shoe in shoes:
        orders = Counter(permutations(shoe, 6))
        deals = [(dealt_by_the_soaks_rules(cards), ways) for cards, ways in orders.items()]
        counted = game.bet_chances(declared, Counter(shoe))
        for name, rows in declared.items():
            gain = sum(by_the_rows(rows, facts) * ways for facts, ways in deals)
            assert house_edge(counted[name]) == Fraction(-gain, orders.total())
        for cards in list(orders)[::97]:
            deal, left = game.new_deal(), list(cards)
            while place := deal.due:
                deal.place_card()
                deal.show(place, left.pop(0))
            facts = dealt_by_the_soaks_rules(cards)
            assert all(deal.payout(Spot(1, name)) == by_the_rows(rows, facts) for name, rows in declared.items())


@pytest.mark.parametrize("shoe", ["KS KS KH QS QS TD 9C 9C", "KS KS KS KS KH KH 4D 4D", "3S 3S 3H 3D JS QS 5C 7H"])
@pytest.mark.slow
def test_every_kind_of_coup_is_counted_as_brute_force_counts_it(shoe):
    """Each of these rows asks about the pairs and the result together."""
    names = ("player_pair", "banker_pair", "twin_pairs", "winner", "cards")
    kinds = [dict(zip(names, kind, strict=True)) for kind in product(*(CONDITIONS[name] for name in names))]
    rows = [kind | {"pays": number} for number, kind in enumerate(kinds)]
    game = build("kinds", {"game": "baccarat", "side_bets": {"kind": {"pays": rows}}}).game
    orders, found = Counter(permutations(shoe.split(), 6)), Counter()
    for cards, ways in orders.items():
        facts = dealt_by_the_soaks_rules(cards)
        found[kinds.index({name: facts[name] for name in names})] += Fraction(ways, orders.total())
    assert game.bet_chances(["kind"], Counter(shoe.split()))["kind"] == found


@pytest.mark.parametrize("decks", [pytest.param(1, marks=pytest.mark.long), 3])
@pytest.mark.slow
def test_blackjacks_deals_are_counted_as_brute_force_counts_them(decks, monkeypatch):
    monkeypatch.setattr("firmware_app.games.blackjack.best_play_edge", lambda *_: None)  # the main bet is slow
    kinds = list(product(*BLACKJACK_CONDITIONS.values()))
    rows = [{"pair": pair, "poker": poker, "pays": number} for number, (pair, poker) in enumerate(kinds)]
    game = build("kinds", read_document("blackjack")[1] | {"side_bets": {"kind": {"pays": rows}}}).game
    found = Counter()
    for first, second, dealers in product(DECK, repeat=3):
        ways = decks * (decks - (first == second)) * (decks - (first, second).count(dealers))
        found[second_blackjack._pair(first, second), second_blackjack._poker([first, second, dealers])] += ways
    wanted = {kinds.index(kind): Fraction(ways, found.total()) for kind, ways in found.items() if ways}
    assert game.chances(decks, print).bets["kind"] == wanted


def test_the_demos_table_settles_lights_lists_and_limits_its_declared_bets():
    round_ = one_round(
        f"bet 1 banker-seven 10; bet 2 player-eight 10; bet 3 banker-seven 600; {THREE_CARD_SEVEN};"
        "expect light 1 banker-seven win; expect light 2 player-eight lose; expect prompt PAY 1 B-SEVEN 400;"
        "expect alarm bet-limit; next",
        table="smart-baccarat",
    )
    assert bets(round_) == {
        (1, "banker-seven"): ("10.00", "400.00"),
        (2, "player-eight"): ("10.00", "-10.00"),
        (3, "banker-seven"): ("500.00", "20000.00"),
    }
    assert {bet["checked"] for bet in round_["bets"]} == {"right"}


def test_the_console_lists_a_declared_bets_rows():
    with bench(table="smart-baccarat") as sim:
        sim.do("console rules; expect console side_bets.banker-seven.pays = { winner = banker, banker_total = 7")


def test_a_blackjack_side_bet_is_paid_after_the_deal_and_needs_a_main_bet():
    poker = 'set side_bets.poker.pays [{ poker = "straight", pays = 10 }, { poker = "flush", pays = 0 }]'
    round_ = no_wires.one_round(
        f'{poker}; set table.bets ["main", "poker"]; bet 1 main 10; bet 1 poker 5; bet 2 main 10; bet 2 poker 5;'
        "bet 3 main 10; bet 3 poker 5; bet 4 poker 5; cards QS KH 9D AD KC 2S 8D; expect alarm bet-refused;"
        "expect prompt PAY 1 POKER 50; stand; stand; stand; cards 9S",
        table="blackjack",
    )
    nets = {seat: net for (seat, bet), (_, net) in bets(round_).items() if bet == "poker"}
    assert nets == {1: "50.00", 2: "-5.00", 3: "0.00"}  # an ace is high or low, but not both


@pytest.mark.parametrize("game", KNOWN_EDGES)
@pytest.mark.slow
def test_the_soak_plays_every_recipe(game, tmp_path):
    path = tmp_path / "table.toml"
    path.write_text(file_of_recipes(game))
    assert list(Soak(str(path), [], seed=2, harshness=1).play(12))[-1] == 12


def test_the_board_has_one_line_for_each():
    lines = table_of_recipes("baccarat").game.pay_lines(["big", "any-pairs", "player-bonus", "lucky6"])
    assert list(lines.values()) == ["0.54 : 1", "100 / 20 / 4 : 1", "up to 30 : 1", "12 / 20 : 1"]


def test_check_fails_a_bet_that_favours_the_player_and_warns_of_rows_that_cannot_decide(tmp_path):
    path = tmp_path / "table.toml"
    path.write_text(
        'game = "baccarat"\nshoe.decks = 1\ntable.bets = ["player", "banker", "odd"]\n'
        "[side_bets.spare]\npays = [{ cards = 4, pays = 1 }]\n"
        "[side_bets.odd]\nlabel = 'Banker'\n"
        "pays = [{ cards = 6, pays = 3 }, { cards = 6, margin = 1, pays = 9 },"
        '{ winner = "tie", margin = 1, pays = 9 }, { player_pair = "suited", pays = 9 }, { cards = 5, pays = 0 }]'
    )
    status, _, err = croupier("check", path)
    assert status == 1
    assert "odd favours the player" in err
    assert [row for row in range(1, 6) if f"side_bets.odd.pays: row {row} can never be reached" in err] == [2, 3, 4]
    assert "side_bets.odd.label: banker is called BANKER too" in err
    assert "side_bets.spare: it is not in table.bets" in err


@pytest.mark.parametrize(
    ("game", "text", "complaint"),
    [
        ("baccarat", 'x.pays = [{ winer = "tie", pays = 1 }]', "Did you mean 'side_bets.x.pays.winner'?"),
        ("baccarat", 'x.pays = [{ winner = "bankr", pays = 1 }]', "or a list of such values. Did you mean 'banker'?"),
        (
            "baccarat",
            "x.pays = [{ margin = [4, 10], pays = 1 }]",
            "10 is not allowed. It must be a whole number from 0",
        ),
        ("baccarat", "x.pays = [{ margin = [], pays = 1 }]", r"\[\] is not allowed"),
        ("baccarat", "x.pays = [{ margin = [[1]], pays = 1 }]", "is not allowed"),
        ("baccarat", "x.pays = [{ natural = 1, pays = 1 }]", "It must be true or false"),
        ("baccarat", "x.pays = [{ cards = true, pays = 1 }]", "It must be a whole number from 4 to 6"),
        ("baccarat", "x.pays = [{ cards = 4 }]", "side_bets.x.pays.pays: it is missing"),
        ("baccarat", "x.pays = [{ cards = 4, pays = -1 }]", "-1 is not allowed"),
        ("baccarat", "x.pays = []", "it has no row"),
        ("baccarat", 'x.label = "X"', "side_bets.x.pays: it is missing"),
        ("baccarat", "lucky6.pays = [{ pays = 1 }]", "already uses the name 'lucky6'"),
        ("baccarat", "either-pair.pays = [{ pays = 1 }]", "already uses the name"),
        ("baccarat", '"Big 6".pays = [{ pays = 1 }]', "cannot be a bet's name"),
        ("baccarat", "\n".join(f"x{n}.pays = [{{ pays = 1 }}]" for n in range(25)), "a table takes 24"),
        ("baccarat", f"x.pays = [{'{ pays = 1 },' * 501}]", "500 rows in all"),
        ("blackjack", 'x.pays = [{ pair = "colored", pays = 1 }]', "Did you mean 'coloured'?"),
        ("blackjack", "x.pays = [{ margin = 1, pays = 1 }]", "there is no such key"),
        ("roulette", "x.pays = [{ pays = 1 }]", "side_bets: there is no such key"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_declaration_is_refused(game, text, complaint):
    with pytest.raises(UnusableInputError, match=complaint):
        table_of("table.toml", f'game = "{game}"\n[side_bets]\n{text}')


LUCKY6 = ("super6", "pays.lucky6_three_cards 23")


def test_how_one_card_moves_an_edge():
    game = table(*LUCKY6).game

    def edge(*gone):
        return house_edge(game.bet_chances(["lucky6"], Counter(DECK * 8) - Counter(gone))["lucky6"])

    assert [percent(each) for each in (edge(), edge("6S") - edge(), edge("7H") - edge())] == [
        "11.6985",
        "0.5386",
        "-0.3907",
    ]


def test_cards_that_are_gone_may_be_named_in_several_options():
    out = croupier("odds", "dragon-tiger", "--json", "--without", "6S", "--without", "7S 7H")[1]
    assert json.loads(out)["without"] == ["6S", "7S", "7H"]


@pytest.mark.slow
def test_the_whole_sheet_follows_the_cards_that_are_left():
    fresh = json.loads(croupier("odds", "baccarat", "--json")[1])
    left = json.loads(croupier("odds", "baccarat", "--json", "--without", " ".join(["qh, 10s"] * 8))[1])
    assert left["without"] == ["QH", "TS"] * 8
    assert all(left["bets"][bet]["house_edge"] != fresh["bets"][bet]["house_edge"] for bet in fresh["bets"])
    assert left["jackpots"]["banker"]["probability"] == 0  # the first seat's cards are QH 9C
    pairs = Fraction(11 * 32 * 31 + 2 * 24 * 23, 400 * 399)
    assert left["bets"]["player-pair"]["exact_house_edge"] == str(1 - 12 * pairs)


@pytest.mark.parametrize(("preset", "cards"), [("squeeze", 6), ("dragon-tiger", 2)])
def test_the_last_cards_of_a_shoe_can_be_priced(preset, cards):
    status, out, _ = croupier("odds", preset, "--without", " ".join((DECK * 8)[cards:]))
    assert (status, out.splitlines()[0].partition(", ")[2]) == (0, f"from the {cards} cards that are left of 416")


@pytest.mark.parametrize(
    ("preset", "cards", "complaint"),
    [
        ("baccarat", "6S 1X", "'1X' is not a card"),
        ("baccarat", "6S " * 9, "it has 9 of 6S, and the shoe holds 8"),
        ("baccarat", " ".join((DECK * 8)[5:]), "it leaves 5 cards"),
        ("blackjack", "6S", "not blackjack"),
    ],
    ids=lambda value: value[:20],
)
def test_a_shoe_that_cannot_be_priced_is_refused(preset, cards, complaint):
    status, _, err = croupier("odds", preset, "--without", cards)
    assert status == 2
    assert complaint in err
