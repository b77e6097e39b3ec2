"""A capture replays to the rounds that the table played."""

import json
import random
import stat

import pytest

from firmware_app.capture import format as capture
from firmware_app.config.load import preset_names
from firmware_app.errors import UnusableInputError
from firmware_app.records.events import Capture
from hal_sim.demo.crowd import Crowd
from hal_sim.demo.slot_player import SlotPlayer
from hal_sim.replay.run import replay_capture
from hal_sim.script import player
from tests.console.terminal import PASSWORD, console
from tests.support import ANGEL_EYE, BANKER_NATURAL, PLAYER_NATURAL, Bench, bench, croupier, entries

ROUND = f"bet 1 banker 100; bet 2 tie 5; close; {BANKER_NATURAL}; next"


def replayed(path, folder):
    rounds = []
    ending = replay_capture(path, folder / "replay", lambda report: rounds.append(report.as_json()))
    return rounds, ending.warnings


def captured(folder, steps, settings="", table="baccarat"):
    """From the start, as `run --capture` makes it."""
    sim = Bench(settings, folder / "state", table)
    sim.capture = path = folder / "capture"
    with player.opened(sim):
        sim.do(steps)
    return path, sim.rounds


def only_capture(state):
    (path,) = (state / "captures").iterdir()
    return path


def comparable(rounds):
    """A capture that begins in play lacks the alarms and tickets from before it, which its first round reports."""
    first = {key: value for key, value in rounds[0].items() if key != "alarms"}
    return [first, *rounds[1:]]


@pytest.mark.parametrize("preset", preset_names())
@pytest.mark.slow
def test_the_demos_people_from_the_middle_of_a_session(preset, tmp_path):
    """So that the replay's polls fall at other moments than the table's did."""
    with bench(state=tmp_path / "state", table=preset) as table:
        table.rig.chance = random.Random(5)
        people = (SlotPlayer if preset == "slot" else Crowd)(table.dealer, random.Random(5), pace=0.0)
        table.perform(people.play_round())
        table.do("wait 3.137; console capture start; wait 3")
        before = len(table.rounds)
        for _ in range(3):
            table.perform(people.play_round())
        table.perform(people.leave())
        table.do("wait 1; console capture stop; wait 1")
    rounds, warnings = replayed(only_capture(tmp_path / "state"), tmp_path)
    assert (comparable(rounds), warnings) == (comparable(table.rounds[before:]), [])
    assert len(rounds) >= 3


@pytest.mark.parametrize(
    ("table", "settings", "steps"),
    [
        ("baccarat", ANGEL_EYE, f"bet 1 banker 100; line shoe damage 1; {BANKER_NATURAL}; lift 1 banker; wait 25"),
        ("baccarat", "set shoe.driver barcode-keyboard; set keypad.driver usb", f"scanner silence; {ROUND}"),
        ("baccarat", "set presence.driver 74hc165; set readers {}", ROUND),
        ("baccarat", "", "bet 1 tie 5; cards QC; unplug shoe; wait 3; cards 4S; plug shoe; key-card 4S; void"),
        (
            "baccarat",
            "",
            f"bet 1 banker 100; sensor 1 banker dead; unplug presence; plug presence; {BANKER_NATURAL}; next",
        ),
        ("baccarat", "", f"console limits main 5 50; bet 1 banker 100; cards QC; console void a test; next; {ROUND}"),
        ("smart-baccarat", "", f"bet 1 banker 100; {BANKER_NATURAL}; pay 1 banker 195; wait 4; accept; next"),
        ("blackjack", "set card_reader.driver usb", "bet 1 main 10; cards 8S 7D 8C; swipe 12; press 3 enter; void"),
        ("roulette", "", "bet 1 red 5; wheel sensor-fault; ball 1; next; bet 1 red 5; ball 2; next"),
        ("slot", "", "bill 20; spin; cash-out; ticket last; spin; fail jam; mend validator; spin; wait 1"),
    ],
)
def test_mishaps_replay_as_they_happened(table, settings, steps, tmp_path):
    path, rounds = captured(tmp_path, steps, settings, table)
    assert rounds
    assert replayed(path, tmp_path) == (rounds, [])


def test_it_goes_on_from_a_round_that_a_restart_left_in_play(tmp_path):
    with bench(state=tmp_path / "state") as table:
        table.do(f"{ROUND}; bet 3 player 20; cards 9S 2D")
    path, rounds = captured(tmp_path, "cards KH 3C; next")
    (again,), warnings = replayed(path, tmp_path)
    assert ([again], again["round"], again["bets"][0]["net"], warnings) == (rounds, 2, "20.00", [])


def test_it_is_the_drivers_that_give_the_rounds_and_not_the_events_in_the_file(tmp_path, monkeypatch):
    path, _ = captured(tmp_path, ROUND)
    monkeypatch.setattr("drivers.shoes.bee_tek.BeeTekCodec.feed", lambda *_: [])
    rounds, (warning,) = replayed(path, tmp_path)
    assert (rounds, "4 events that the drivers did not give again" in warning) == ([], True)


class TestAFileThatIsNotWhole:
    @pytest.fixture
    def whole(self, tmp_path):
        path, rounds = captured(tmp_path, f"{ROUND}; bet 1 player 10; {PLAYER_NATURAL}; next")
        data = path.read_bytes()
        return path, data, data.index(b'"card":"9S"'), rounds

    @pytest.mark.parametrize(
        ("spoil", "said"),
        [
            (lambda data, at: data[:at], "cut off"),
            (lambda data, at: data[:at] + b"!" + data[at + 1 :], "damaged at line"),
            (lambda data, at: data[: data.rindex(b"\n", 0, at)] + data[data.index(b"\n", at) :], "damaged at line"),
        ],
    )
    def test_it_replays_as_far_as_it_is_whole_and_says_so(self, whole, spoil, said):
        path, data, at, rounds = whole
        path.write_bytes(spoil(data, at))
        status, out, err = croupier("replay", path, "--json")
        assert (status, list(map(json.loads, out.splitlines())), said in err) == (0, rounds[:1], True)

    def test_line_ends_that_a_mail_program_has_changed_do_no_harm(self, whole, tmp_path):
        path, data, _, rounds = whole
        path.write_bytes(data.replace(b"\n", b"\r\n"))
        assert replayed(path, tmp_path) == (rounds, [])

    @pytest.mark.parametrize("data", [b"", b"table baccarat\n", b"\xff" * 5000, None])
    def test_anything_else_is_refused(self, data, tmp_path):
        if data is not None:
            (tmp_path / "file").write_bytes(data)
        with pytest.raises(UnusableInputError, match="Name a file that `--capture` wrote"):
            replayed(tmp_path / "file", tmp_path)


def test_at_its_size_limit_it_ends_and_the_table_plays_on(tmp_path, monkeypatch):
    monkeypatch.setattr(capture, "LARGEST_CAPTURE", 60_000)
    path, rounds = captured(tmp_path, f"{ROUND}; wait 300; {ROUND}; console status; expect console its size limit")
    assert (len(rounds), 59_000 < path.stat().st_size <= 60_000) == (2, True)
    assert replayed(path, tmp_path) == (rounds[:1], ["ends early, because it reached its size limit."])


def test_a_file_that_exists_is_never_written_over(tmp_path):
    (tmp_path / "capture").write_text("evidence")
    status, _, err = croupier("run", "baccarat", "--state", tmp_path / "state", "--capture", tmp_path / "capture")
    assert (status, "Name a new file" in err, (tmp_path / "capture").read_text()) == (2, True, "evidence")


def test_it_needs_a_supervisor_is_journaled_and_holds_no_password_or_name(state):
    linked = "set floor.url postgresql://table:hush@/floor?host=/nonexistent"
    with console("tech", linked, "smart-baccarat", state) as (terminal, table):
        assert "Only a supervisor" in terminal.ask("capture start")
        terminal.ask("logout")
        terminal.log_in("pit")
        table.do("close")
        assert "a round is in play" in terminal.ask("capture start")
        table.do("void")
        assert "Capturing to" in terminal.ask("capture start")
        assert "running already" in terminal.ask("capture start")
        terminal.ask("logout")
        terminal.log_in("pit")
        table.perform(table.dealer.swipe("%B1^SURNAME?;77?"))
        assert "keep it safe" in terminal.ask("capture stop")
    path, setup = only_capture(state), table.rig.table_file.setup
    wires = {note.wire for note in capture.CaptureReader(path).notes() if isinstance(note, capture.Passed)}
    assert wires == {bus.port for bus in setup.readers.values()}
    assert not any(secret in path.read_text() for secret in ("hush", PASSWORD, "SURNAME"))
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert [(each.on, each.user) for each in entries(state, Capture)] == [(True, "pit"), (False, "pit")]


@pytest.mark.parametrize(("preset", "steps"), [("baccarat", ROUND), ("roulette", "bet 1 red 5; ball 5; next")])
def test_a_capture_that_starts_at_a_closed_table(preset, steps, tmp_path):
    with bench(state=tmp_path / "state", table=preset) as table:
        table.do(f"console table close; console capture start; console table open; {steps}; wait 2")
    assert len(table.rounds) == 1
    assert replayed(only_capture(tmp_path / "state"), tmp_path) == (table.rounds, [])


def test_a_doubt_from_before_the_capture_stands_in_its_replay(tmp_path):
    with bench("set shoe.driver barcode", state=tmp_path / "state") as table:
        table.do("auto-confirm off; wire shoe 31 30; wait 5; console capture start; bet 1 banker 100")
        table.do(f"{BANKER_NATURAL}; wait 3; expect task check-cards")
    assert replayed(only_capture(tmp_path / "state"), tmp_path) == ([], [])


def test_a_captures_name_does_not_tell_how_long_the_journal_is(tmp_path):
    with bench(state=tmp_path) as table:
        table.do(f"bet 1 banker 100; {BANKER_NATURAL}; next; console capture start; wait 1")
    assert [path.stem.rpartition("-")[2] for path in (tmp_path / "captures").iterdir()] == ["1"]
