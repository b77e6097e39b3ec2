import pytest

from firmware_app.console import health
from firmware_app.controller.controller import Controller
from firmware_app.displays.faults import FAULTS
from firmware_app.games.bets import Spot
from firmware_app.journal.history import history
from firmware_app.records import events
from firmware_app.records.outcomes import AlarmCode
from firmware_app.reports.rounds import with_final_settlements
from firmware_app.reports.shifts import shifts
from tests.console.terminal import console
from tests.support import BANKER_NATURAL, BANKER_NATURAL_RESULT, bets, entries

ROUND = f"bet 1 banker 100; {BANKER_NATURAL}"
SMALL = 'set table.seats 2; set table.bets ["player", "banker"]'


class TestLooking:
    def test_status_and_recall(self):
        with console() as (terminal, table):
            table.do(f"shuffle; cards AS 9D; {ROUND} 7H; keep; next; cards 5C")
            assert "round 2, deal\nprompt: CARD TO PLAYER\ncards: player 7H; banker 5C" in terminal.ask("status")
            recalled = terminal.ask("recall 1")
        for words in ("card AS", "1:banker holds 100.00", "card 4H", "seat 1 banker 100.00 wins 95.00", "key keep"):
            assert words in recalled
        assert (recalled.count("card ??"), "9D" in recalled, "7H" in recalled) == (2, False, False)

    def test_the_console_is_alive_during_every_fault_and_explains_each(self):
        with console(None) as (terminal, table):
            table.do("unplug shoe; disk full; bet 1 tie 5")
            terminal.log_in("pit")
            faults = terminal.ask("faults")
            assert "DISK FULL: database or disk is full\n  cause:" in faults
            assert f"device-lost: shoe: unplugged\n  cause: {FAULTS['device-lost'][0]}" in faults
            assert "shoe           LOST: unplugged" in terminal.ask("devices")
            assert "Refused: DISK FULL" in terminal.ask("dealer Ann")
            table.do("disk ok; plug shoe")
            assert "No fault stands" in terminal.ask("faults")
        assert set(AlarmCode) < FAULTS.keys()

    def test_a_change_is_answered_only_once_it_is_durable(self):
        with console() as (terminal, table):
            table.do("disk slow 3")
            assert terminal.ask("dealer Ann", 2) == ""
            assert "Ann is dealing" in terminal.type("", 2)

    def test_live_sensors_and_a_trace(self):
        with console("tech") as (terminal, table):
            terminal.ask("sensors")
            table.do("bet 2 tie 6; wait 0.5; lift 2 tie; wait 0.5")
            assert terminal.type("x").endswith("2:tie: clear\ntech>")
            assert "2:tie: covered, 2 tags" in terminal.text
            assert "b0 01 00" in terminal.ask("trace chips")
            terminal.type("x")
            assert "would tell its cards" in terminal.ask("trace shoe")

    def test_meters_jackpots_and_rules(self):
        with console() as (terminal, table):
            table.do(f"{ROUND}; next; void; door open; bet 1 power9 5; cards 4D 9C 4S QH; next")
            assert "rounds 2, void 1, door openings 1\nhandle 105.00, house's win -590.25" in terminal.ask("meters")
            assert "to sign off: seat 1 hit the banker meter for 500.25 in round 3" in terminal.ask("jackpots")
            assert "pays.banker = 0.95" in terminal.ask("rules")

    def test_the_pis_health(self, monkeypatch, tmp_path):
        files = {"thermal/thermal_zone0/temp": "83500", "hwmon/a/name": "rpi_volt", "hwmon/a/in0_lcrit_alarm": "1"}
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text + "\n")
        monkeypatch.setattr(health, "SYS", tmp_path)
        with console("tech") as (terminal, _):
            assert "temperature 83.5 C\nunder-voltage YES" in terminal.ask("system")
            assert "FAIL the Pi is cool: 84 C\nFAIL the supply holds" in terminal.ask("test self")


class TestService:
    @pytest.mark.parametrize("command", ["test lamps", "test display", "test shoe", "test self", "walk"])
    def test_no_test_starts_during_a_round(self, command):
        with console("tech") as (terminal, table):
            table.do("bet 1 banker 100; cards QC")
            assert "Refused: a round is in play" in terminal.ask(command)
            table.do("expect light 1 banker closed; cards 4S AC 4H; expect alarm none; expect net 1 banker 95")

    def test_lamps_and_display(self):
        with console("tech") as (terminal, table):
            table.do("bet 1 banker 5")
            assert "should be red" in terminal.ask("test lamps")
            assert {table.rig.strip.colour(led) for led in range(table.rig.table_file.led_count)} == {(90, 0, 0)}
            table.do("wait 10; expect light 1 banker bet; expect light 2 banker off")
            terminal.ask("test display")
            assert table.rig.display.columns(5) == b"\xff" * 8
            table.do("expect totals TOTALS; expect prompt PLACE BETS")

    def test_a_shoe_test_shows_cards_starts_no_round_and_needs_a_shuffle(self):
        with console("tech") as (terminal, table):
            terminal.ask("test shoe")
            table.do("cards 9S; wait 0.5")
            assert ("card 9S" in terminal.text, "< 5b 4d" in terminal.text) == (True, True)
            terminal.type("x")
            table.do(f"expect prompt SHUFFLE; shuffle; cards AS 9D; {ROUND}; next")
            assert (table.rounds[0]["result"], table.rounds[0]["alarms"]) == (BANKER_NATURAL_RESULT, [])

    def test_a_restart_ends_a_test(self):
        with console("tech") as (terminal, table):
            terminal.ask("walk")
            table.do("power-cut; expect prompt PLACE BETS")

    def test_the_self_test(self):
        with console("tech") as (terminal, table):
            assert "FAIL" not in terminal.ask("test self")
            table.do("unplug shoe; bet 3 tie 5")
            report = terminal.ask("test self")
            assert ("FAIL every device answers: shoe" in report, "empty felt: 3:tie" in report) == (True, True)
            table.do("expect prompt PLACE BETS")

    def test_the_walk_finds_swapped_and_dead_sensors(self):
        with console("tech", SMALL) as (terminal, table):
            rig = table.rig
            terminal.ask("walk")
            chip = rig.chips.take(100)
            # Where the chip really is, each time: the presence input and the reader that see it.
            for spot, sensor, reader in [(0, 0, 1), (1, 2, 2), (2, 1, None), (3, None, None)]:
                assert [rig.light(each) == "bet" for each in rig.table_file.spots].index(True) == spot
                for index in range(4):
                    rig.presence.set(index, index == sensor)
                    rig.readers["chips"].tags[index + 1] = chip if index + 1 == reader else []
                table.do("wait 2")
            report = terminal.type("\r").replace("\n    ", " ").partition("4 spots walked, 0 left, 5 faults.\n")[2]
        assert report.splitlines() == [
            "1:banker: SWAPPED, the presence sensor wired as 2:player saw the chip",
            "2:player: SWAPPED, the presence sensor wired as 1:banker saw the chip",
            "2:player: DEAD, its reader saw nothing (chips, reader 3)",
            "2:banker: DEAD, its presence sensor saw nothing",
            "2:banker: DEAD, its reader saw nothing (chips, reader 4)",
            "tech>",
        ]

    def test_enrolled_chips_gain_their_value(self, state, monkeypatch):
        monkeypatch.setattr("hal_sim.script.simulation.Controller", lambda *arguments, **_: Controller(*arguments[:-1]))
        with console("tech", state=state) as (terminal, table):
            assert "sees no chip" in terminal.ask("enrol 1:banker 25")
            for uids, value in ((["E004000000000001"], "25"), (["E004000000000001", "E004000000000002"], "2.50")):
                table.rig.lay(Spot(1, "banker"), uids)
                table.do("wait 2")
                assert f"1 chips of {float(value):.2f} are enrolled" in terminal.ask(f"enrol 1:banker {value}")
                table.do("wait 6")
            table.do(f"{BANKER_NATURAL}; expect net 1 banker 26.12")
        assert [event.user for event in entries(state, events.ChipsEnrolled)] == ["tech"] * 2


class TestSupervising:
    def test_a_table_with_no_keypad_is_mended_from_the_console(self, state):
        with console(settings="set keypad.driver none", state=state) as (terminal, table):
            table.do("bet 1 banker 100; cards QC; misread; cards AC; unplug shoe; plug shoe; cards 4H; wait 100")
            assert "Refused: a card must be keyed in first" in terminal.ask("confirm")
            terminal.type("card 4s\rconfirm\rnext\rvoid a drink was spilt\rnext\r")
            assert [round_["status"] for round_ in table.rounds] == ["settled", "void"]
            assert table.rounds[0]["alarms"] == ["misread", "device-lost"]
            assert "round 2 is void: a drink was spilt" in terminal.ask("recall 2")
        assert {event.user for event in entries(state, events.Key | events.CardKeyed)} == {"pit"}

    def test_accept_and_sign_off(self):
        with console(settings="set shoe.decks 1") as (terminal, table):
            table.do("bet 1 power9 5; cards 4D 9C 4D QH")
            terminal.type("accept\rsign-off\r")
            table.do("expect prompt PAY 1 JACKPOT 500.25")

    def test_a_correction_reverses_and_erases_nothing(self):
        with console() as (terminal, table):
            table.do(ROUND)
            assert "not over" in terminal.ask("correct 1 1 banker 0 too soon")
            table.do("next")
            terminal.ask("correct 1 1 banker 190 hid")
            assert "95.00 is reversed, and 190.00 entered. Pay 95.00." in terminal.ask("yes")
            assert "190.00 is reversed, and -100.00 entered. Take 290.00." in terminal.ask("correct 1 1 banker -100 x")
            recalled = terminal.ask("recall 1")
            assert ("wins 95.00" in recalled, "net from 190.00 to -100.00: x (by pit)" in recalled) == (True, True)
            assert "win 100.00" in terminal.ask("meters")

    def test_a_meter_is_adjusted_with_a_reason_between_rounds(self):
        with console() as (terminal, table):
            assert "Write: adjust" in terminal.ask("adjust banker 900")
            assert "below its seed" in terminal.ask("adjust banker 9 typo")
            terminal.ask("adjust banker 900 carried over from the old controller")
            table.do("power-cut; bet 1 power9 5; close")
            terminal.log_in("pit")
            assert "a round is in play" in terminal.ask("adjust banker 2000 no")
            table.do("confirm; cards 4D 9C 4S QH; expect net 1 power9 895.25")

    def test_limits_never_change_under_a_bet_and_outlast_a_restart(self):
        with console() as (terminal, table):
            terminal.ask("limits main 10 80")
            table.do("bet 1 banker 100")
            terminal.ask("limits banker 10 60")
            table.do(f"{BANKER_NATURAL}; next; power-cut; {ROUND}; confirm; next")
        assert [bets(round_)[1, "banker"][0] for round_ in table.rounds] == ["80.00", "60.00"]

    def test_a_closed_table_plays_nothing_even_after_a_restart(self):
        with console() as (terminal, table):
            table.do("close")
            assert "Refused" in terminal.ask("table close")
            table.do("void")
            terminal.ask("table close")
            table.do(f"power-cut; {ROUND}; expect prompt TABLE CLOSED; expect winner none; expect light 1 banker off")
            terminal.log_in("pit")
            terminal.ask("table open")
            table.do("expect prompt SHUFFLE; expect light 1 banker bet")

    def test_a_spin_whose_bets_closed_while_the_table_was_closed_settles_nothing(self):
        with console(table="roulette") as (terminal, table):
            terminal.ask("table close")
            table.rig.wheel.enter(4)
            table.do("wait 1")
            terminal.ask("table open", 1)
            table.do("bet 1 red 5")
            table.rig.wheel.enter(5, "1")
            table.do("wait 1; expect winner none; ball 2; expect net 1 red -5")

    def test_limits_leave_a_keyed_stake_alone(self):
        with console(settings="set presence.driver none; set readers.chips.driver none") as (terminal, table):
            table.do("key-amount 1 banker 100")
            terminal.ask("limits main 5 50")
            table.do(f"{BANKER_NATURAL}; expect net 1 banker 95")

    def test_a_correction_to_a_bet_that_was_not_settled_must_say_that_it_was_missed(self):
        with console() as (terminal, table):
            table.do(f"{ROUND}; next")
            assert "settled no bet on 4:banker" in terminal.ask("correct 1 4 banker 95 wrong seat")
            assert "Pay 95.00" in terminal.ask("correct 1 4 banker 95 missed by a dead reader")

    def test_two_consoles_cannot_reverse_one_net_twice(self):
        with console() as (terminal, table):
            table.do(f"{ROUND}; next; disk slow 3")
            rival = events.Corrected(1, Spot(1, "banker"), 9500, 9000, "elsewhere", user="other")
            table.dealer.controller.submit(rival)
            assert "another correction" in terminal.ask("correct 1 1 banker -100 x")

    def test_a_refused_command_counts_in_no_report(self, state):
        with console(table="dragon-tiger", state=state) as (terminal, table):
            terminal.ask("shift open")
            table.do("bet 1 dragon 100; cards KS 2D")
            table.dealer.controller.submit(events.Shift(False, user="pit"))  # as if the round began as it was typed
            table.do("next; unplug shoe")
            assert "shift open=False (REFUSED, asked by pit)" in terminal.ask("log")
        _, shift = shifts(with_final_settlements(history(state)))
        assert (shift.is_open, shift.rounds, shift.alarms) == (True, 1, {"device-lost": 1})


@pytest.mark.parametrize(
    ("disk", "trouble"), [("full", "wait 1"), ("slow 11", "wait 12"), ("slow 2", "unplug console")]
)
def test_a_test_that_never_begins_does_not_leave_the_table_in_service(disk, trouble):
    with console("tech") as (terminal, table):
        table.do(f"disk {disk}")
        terminal.ask("test lamps")
        table.do(f"{trouble}; disk ok; wait 1; expect prompt PLACE BETS")
