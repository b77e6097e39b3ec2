import pytest
from prometheus_client.parser import text_string_to_metric_families

from firmware_app.board.metrics import metrics
from firmware_app.board.sign import sign
from tests.support import BANKER_NATURAL, bench


def signed(steps, table="baccarat", settings=""):
    with bench(settings, table=table) as stage:
        stage.do(steps)
        return sign(stage.rig.table_file, stage.view, stage.dealer.controller.recent_alarms)


@pytest.mark.parametrize(
    ("table", "steps", "rows"),
    [
        (
            "baccarat",
            f"bet 1 banker 7; bet 4 player 10; bet 2 power9 5; {BANKER_NATURAL}",
            ["4 player 10 take 10 ", "2 power9 5 take 5 ", "1 banker 7 pay 6.65 0.35"],
        ),
        ("baccarat", "bet 1 power9 5; cards 4D 9C 4S QH", ["1 power9 5 sign off 500.25 "]),
        ("baccarat", "bet 1 banker 7; cards 7C 7D KH KS", ["1 banker 7 return  "]),
        ("super6", "bet 1 banker 100; cards 2C 6D 2D KH AS", ["1 banker 100 pay 50 "]),
        ("niu-niu", "bet 1 super 10; dice 4 4; cards AS AH 2C 4D QH KS 4H 6C 3D 5D", ["1 super 10 pay 76 4"]),
        ("blackjack", "bet 1 main 10; bet 2 main 10; cards AS TH 9D KC TC", ["1 main 10 pay 15 "]),
        (
            "blackjack",
            "bet 1 main 10; bet 2 main 10; cards AS TH 9D KC TC; stand; cards 9H",
            ["2 main 10 pay 10 ", "1 main 10 done 15 "],
        ),
        ("roulette", "bet 2 red 5; ball 1", ["blue red 5 pay 5 "]),
    ],
)
def test_the_dealers_list_is_in_paying_order_with_the_commission_worked_out(table, steps, rows):
    assert [" ".join(row.values()) for row in signed(steps, table)["payments"]] == rows


def test_the_pay_table_is_the_one_in_force():
    commission, super6 = signed("", settings="set pays.tie 9"), signed("", "super6")
    assert (commission["scheme"], super6["scheme"]) == ("commission", "super-6")
    assert [line["pays"] for line in commission["pays"]][1:3] == ["0.95 : 1", "9 : 1"]
    assert [line["pays"] for line in super6["pays"]][1:3] == ["1 : 1", "0.5 : 1"]


def test_hot_and_cold_numbers():
    numbers = signed("ball 5; ball 36; ball 5; ball 9", "roulette")["numbers"]
    assert (numbers["last"], numbers["hot"]) == ([9, 5, 36, 5], [[5, 2], [9, 1], [36, 1]])
    assert {times for _, times in numbers["cold"]} == {0}


def test_the_metrics():
    text = metrics(signed(f"bet 1 power9 5; {BANKER_NATURAL}; next; unplug shoe; void; power-cut")).decode()
    found = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
    assert found[("croupier_devices_lost",)] == found["croupier_rounds_total", "void"] == 1
    assert (found["croupier_meter_cents", "star"], found["croupier_alarms_total", "device-lost"]) == (10_000_025, 2)
