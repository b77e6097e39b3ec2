import json

import pytest
from msgspec.structs import replace
from prometheus_client.parser import text_string_to_metric_families

from firmware_app.board.board_state import board_state, money_state
from firmware_app.board.metrics import metrics
from firmware_app.board.worded_amounts import worded_amounts
from firmware_app.displays.fitting import AmountPage
from firmware_app.records.region import Region
from tests.board.support import DONG
from tests.support import BANKER_NATURAL, bench


def signed(steps, table="baccarat", settings=""):
    with bench(settings, table=table) as sim:
        sim.do(steps)
        return board_state(sim.rig.table_file, sim.view)


@pytest.mark.parametrize(
    ("table", "steps", "rows"),
    [
        (
            "baccarat",
            f"bet 1 banker 7; bet 4 player 10; bet 2 power9 5; {BANKER_NATURAL}",
            ["4 player 10 take 10 lost", "2 power9 5 take 5 jackpot", "1 banker 7 pay 6.65 won 0.35"],
        ),
        (
            "baccarat",
            "bet 1 power9 5; cards 4D 9C 4S QH",
            ["1 power9 5 take 5 jackpot", "1 power9 sign off 500.25 jackpot award"],
        ),
        ("baccarat", "bet 1 banker 7; cards 7C 7D KH KS", ["1 banker 7 return push"]),
        ("super6", "bet 1 banker 100; cards 2C 6D 2D KH AS", ["1 banker 100 pay 50 won"]),
        ("niu-niu", "bet 1 super 10; dice 4 4; cards AS AH 2C 4D QH KS 4H 6C 3D 5D", ["1 super 10 pay 76 won 4"]),
        ("blackjack", "bet 1 main 10; bet 2 main 10; cards AS TH 9D KC TC", ["1 main 10 pay 15 blackjack"]),
        (
            "blackjack",
            "bet 1 main 10; bet 2 main 10; cards AS TH 9D KC TC; stand; cards 9H",
            ["2 main 10 pay 10 won", "1 main 10 done 15 blackjack"],
        ),
        ("roulette", "bet 2 red 5; ball 1", ["blue pay 5 total", "blue red 5 pay 5 won"]),
    ],
)
def test_the_dealers_list_is_in_paying_order_with_the_commission_worked_out(table, steps, rows):
    columns = ("seat", "bet", "stake", "act", "amount", "why", "commission")
    assert [" ".join(filter(None, map(row.get, columns))) for row in signed(steps, table)["payments"]] == rows


def test_the_pay_table_is_the_one_in_force():
    commission, super6 = signed("", settings="set pays.tie 9"), signed("", "super6")
    assert (commission["scheme"], super6["scheme"]) == ("commission", "super-6")
    assert [line["pays"] for line in commission["pays"]][1:3] == ["0.95 : 1", "9 : 1"]
    assert [line["pays"] for line in super6["pays"]][1:3] == ["1 : 1", "0.5 : 1"]


def test_a_currency_changes_no_amount_in_the_json():
    steps = f"bet 1 banker 7; bet 2 player 6000; {BANKER_NATURAL}"
    plain, dong = signed(steps), signed(steps, settings=DONG)
    assert (plain["money"], dong["money"]) == (
        {"currency": None, "locale": None},
        {"currency": "VND", "locale": "vi-VN"},
    )
    assert dong | {"money": plain["money"]} == plain
    assert (dong["pays"][0]["least"], dong["pays"][0]["most"]) == ("5.00", "5000.00")


@pytest.mark.parametrize(
    ("table", "steps", "texts"),
    [
        ("baccarat", "bet 3 banker 6000.50; close; cards QC", ["3:banker: [6000.50] plays for the maximum of [5000]"]),
        ("baccarat", "bet 3 power9 7; close; cards QC", ["3:power9: [7] is not its stake of [5]"]),
        ("roulette", "bet 2 straight:17 900; ball 5", ["2:straight:17: [900] plays for the maximum of [500]"]),
        ("baccarat", "bet 1 power9 5; cards 4D 9C 4S QH", ["SEAT 1 BANKER [500.25]"]),
        ("blackjack", "bet 2 main 10; cards 9S AD 6C; bet 2 insurance 5", ["2 INS [5]"]),
        (
            "smart-baccarat",
            f"bet 3 banker 100; {BANKER_NATURAL}; pay 3 banker 100; wait 5",
            ["3:banker: [5] too much", "[5] too much"],
        ),
        ("slot", "bill 20; lines 9", ["9 LINES AT [1]"]),
        ("slot", "bill 20; fail no-paper; cash-out", ["HAND PAY [20]", "[20]: the printer failed: no paper"]),
        ("baccarat", "unplug shoe; wait 5", []),
    ],
)
def test_the_amounts_in_alarms_and_prompts_are_found_and_no_other_number_is(table, steps, texts):
    found = signed(steps, table, DONG)["worded_amounts"]
    assert [
        "".join(f"[{part}]" if n % 2 else part for n, part in enumerate(parts)) for parts in found.values()
    ] == texts
    assert ["".join(parts) for parts in found.values()] == list(found)


def test_the_number_in_a_label_is_not_taken_for_an_amount():
    page = AmountPage("1 WAS 7", "400", before="SEAT 1 WAS 7")
    assert worded_amounts([page], [], []) == {"SEAT 1 WAS 7 400": ["SEAT 1 WAS 7 ", "400", ""]}


def test_a_kind_shows_the_limit_that_most_of_its_positions_have():
    limits = "{ straight = { min = 1, max = 100 }, 'straight:36' = { min = 1, max = 20 } }"
    pays = signed("", "roulette", f"set limits.bets {limits}")["pays"]
    assert [line["most"] for line in pays if line["bet"] == "straight"] == ["100.00"]


@pytest.mark.parametrize(("locale", "tag"), [("zh_Hant_MO", "zh-Hant-MO"), ("de_DE@euro", "de-DE"), ("root", "und")])
def test_a_locale_is_named_as_a_browser_takes_it(locale, tag):
    assert money_state(Region(locale=locale))["locale"] == tag


def test_a_win_of_nothing_is_shown_as_a_win():
    with bench(table="blackjack") as sim:
        sim.do("bet 1 main 10; cards TS 9D KC; stand; cards 9H")
        view = sim.view
        lines = tuple(replace(line, amount=0) for line in view.payments.lines)
        settlement = replace(view.settlement, bets=tuple(replace(bet, net=0) for bet in view.settlement.bets))
        view = replace(view, payments=replace(view.payments, lines=lines), settlement=settlement)
        shown = board_state(sim.rig.table_file, view)
    assert (shown["seats_won"], [(row["why"], row["amount"]) for row in shown["payments"]]) == ([1], [("won", "0")])


def test_hot_and_cold_numbers():
    numbers = signed("ball 5; ball 36; ball 5; ball 9", "roulette")["numbers"]
    assert (numbers["last"], numbers["hot"]) == ([9, 5, 36, 5], [[5, 2], [9, 1], [36, 1]])
    assert {times for _, times in numbers["cold"]} == {0}


def test_a_hit_that_the_floor_has_not_priced_shows_no_amount():
    shown = signed("bet 1 power9 5; cards 4D 9C 4S QH", settings="set floor.url postgresql:///floor?host=/nonexistent")
    assert [(row["act"], row["amount"]) for row in shown["payments"]] == [("take", "5"), ("pending", "")]
    assert [call["code"] for call in shown["alarms"]] == ["floor lost", "jackpot pending"]
    assert measured(shown)[("croupier_floor_lost",)] == measured(shown)[("croupier_hits_pending",)] == 1


def test_each_win_of_a_slot_names_the_symbols_that_made_it():
    line = signed("bill 100; game evening-star; stops 0 12 4 2; max-bet", "slot")["cabinet"]
    assert {win["line"]: win["cells"] for win in line["wins"]}[5] == [(0, 2), (1, 1), (2, 1)]
    assert (line["played"], line["bet"], line["win"]) == ("5 lines at 5", "1", "795")
    free = signed("bill 5; stops 4 24 15 0 0; button spin; wait 1.5", "slot")["cabinet"]
    assert ([win["cells"] for win in free["wins"]], free["free_spins"]) == ([[(0, 1), (1, 1), (2, 1)]], 8)


def test_a_game_is_not_drawn_on_another_machines_reels():
    cabinet = signed("bill 20; lines 9; stops 7 10 18 19 29; spin; game evening-star", "slot")["cabinet"]
    assert (len(cabinet["window"]), cabinet["wins"], cabinet["stops"]) == (4, [], 0)


def test_the_attendant_is_told_each_lock_up_once():
    shown = signed("bill 20; fail no-paper; cash-out; door open; unplug validator", "slot")
    assert [(call["code"], call["detail"]) for call in shown["alarms"]] == [
        ("hand pay", "20: the printer failed: no paper"),
        ("lock-up", "door open"),
        ("lock-up", "printer: no paper"),
        ("device-lost", "validator: unplugged"),
    ]
    assert measured(shown)[("croupier_lock_ups",)] == 4


def test_no_tickets_number_reaches_the_board():
    signs = []
    with bench(table="slot") as sim:
        watch = sim.reporter.watch

        def record(view, outcomes):
            signs.append(json.dumps(board_state(sim.rig.table_file, view)))
            watch(view, outcomes)

        sim.reporter.watch = record
        sim.do("bill 20; cash-out; ticket last; ticket last; stops 27 27 1 2 2; spin; cash-out")
        numbers = [ticket.number for ticket in sim.rig.printer.tickets]
    assert (len(numbers), "ticket-refused" in "".join(signs)) == (2, True)
    assert [number for number in numbers if number[-8:] in "".join(signs) or number[:8] in "".join(signs)] == []


def measured(shown):
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(metrics(shown).decode())
        for sample in family.samples
    }


def test_the_metrics():
    found = measured(signed(f"bet 1 power9 5; {BANKER_NATURAL}; next; unplug shoe; void; power-cut"))
    assert found[("croupier_devices_lost",)] == found["croupier_rounds_total", "void"] == 1
    assert (found["croupier_meter_cents", "star"], found["croupier_alarms_total", "device-lost"]) == (10_000_025, 2)
