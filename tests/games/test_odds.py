import json
from fractions import Fraction
from functools import cache

import pytest

from firmware_app.config.inspection import inspect_table
from firmware_app.config.load import build, override, read_document
from firmware_app.games.bets import Prize
from firmware_app.games.odds import odds_sheet
from tests.core import no_wires
from tests.support import bets, croupier, one_round


def table(preset, *settings):
    source, document = read_document(preset)
    for setting in settings:
        override(document, *setting.split(maxsplit=1))
    return build(source, document)


@cache
def sheet(preset, *settings):
    table_file = table(preset, *settings)
    return odds_sheet(table_file.game, table_file.bets, table_file.setup.shoe.decks)


def percent(share, places=4):
    return f"{float(share * 100):.{places}f}"


@pytest.mark.parametrize(
    ("preset", "edges"),
    [
        ("baccarat", {"banker": "1.0579", "player": "1.2351", "tie": "14.3596", "player-pair": "10.3614"}),
        ("super6", {"banker": "1.4581", "lucky6": "16.6836", "banker-pair": "10.3614"}),
        ("dragon-tiger", {"dragon": "0.8434", "tiger": "0.8434", "pair": "10.3614", "tie": "30.8434"}),
    ],
)
@pytest.mark.slow
def test_the_known_house_edges(preset, edges):
    assert {bet: percent(sheet(preset).bets[bet].house_edge) for bet in edges} == edges


def test_the_chances_are_exact():
    assert sheet("super6").bets["lucky6"].chances[Fraction(20)] == Fraction(83_058_367_551_488, 4_998_398_275_503_360)


def test_insurance_cells_that_favour_the_player():
    cells = {cell.position: percent(odds.house_edge, 2) for cell, odds in sheet("baccarat").insurance}
    assert [cells[f"banker 2-card 6 against player {total}"] for total in (5, 4, 0)] == ["-8.44", "-3.35", "-2.44"]
    assert not any("unopened" in position or "banker 3-card" in position for position in cells)


@pytest.mark.parametrize(("settings", "returned"), [((), "50.16"), (("power9.other_seat either",), "784")])
def test_what_power9s_flat_prizes_return(settings, returned):
    chances = sheet("baccarat", *settings).bets["power9"].chances
    assert sum(chances.values()) == 1
    flat = sum(prize.flat * chance for prize, chance in chances.items()) / 500
    assert percent(flat, len(returned.partition(".")[2])) == returned


def test_a_meter_at_its_break_even_leaves_the_house_nothing():
    odds, meter = sheet("baccarat").bets["power9"], sheet("baccarat").meters["banker"]
    assert meter.chance == odds.chances[Prize(meter="banker")]
    edge = [
        odds.house_edge - meter.chance * (level - meter.seed) / 500
        for level in (meter.break_even - 1, meter.break_even)
    ]
    assert edge[0] > 0 >= edge[1]


def test_one_deck_has_its_own_odds_and_no_star():
    one_deck = sheet("baccarat", "shoe.decks 1")
    assert one_deck.bets["player-pair"].house_edge == 1 - Fraction(3, 51) * 12
    assert percent(one_deck.bets["banker"].house_edge, 2) == "1.01"
    assert one_deck.meters["star"].break_even is None


def test_check_fails_a_bet_that_favours_the_player_until_it_is_acknowledged():
    (failure,) = inspect_table(table("dragon-tiger", "pays.tie_needs rank"), None).failures
    assert failure.startswith("tie favours the player by 206.27%")
    acknowledged = table("dragon-tiger", "pays.tie_needs rank", 'table.favours_player ["tie"]')
    assert inspect_table(acknowledged, None).failures == []


def test_check_only_warns_of_insurance_cells_and_of_rounding_up():
    inspection = inspect_table(table("baccarat", "payouts.rounding chip-up"), None, each_cell=True)
    assert inspection.failures == []
    assert "insurance on banker 2-card 6 against player 5 favours the player by 8.44%." in inspection.warnings
    assert "payouts.rounding: rounded up, 5 on banker favours the player." in inspection.warnings


@pytest.mark.slow
def test_the_command_prints_a_sheet_and_json():
    _, out, _ = croupier("odds", "squeeze", "--json")
    assert json.loads(out)["bets"]["banker"]["house_edge"] == pytest.approx(0.010579, abs=1e-6)
    assert "loses 0.5" in croupier("odds", "dragon-tiger")[1]


def test_dragon_tigers_rulings_are_settings():
    round_ = no_wires.one_round(
        "set pays.main_loses_on_tie 0; set pays.pair_includes_identical false;"
        "bet 1 dragon 25; bet 1 pair 5; cards KH KH",
        table="dragon-tiger",
    )
    assert bets(round_) == {(1, "dragon"): ("25.00", "0.00"), (1, "pair"): ("5.00", "-5.00")}


def test_a_part_loss_is_spelt_out_for_the_dealer():
    one_round("bet 1 dragon 25; cards KH KH; expect prompt TAKE 1 DRAGON 12.50", table="dragon-tiger")
