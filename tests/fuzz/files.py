"""Files that people write. Each is either used or refused with its place named, and never raises anything else."""

import re
import tempfile
import zlib
from contextlib import contextmanager, suppress
from pathlib import Path

from firmware_app.board import words
from firmware_app.board.vocabulary import shipped_rows
from firmware_app.config import wiring
from firmware_app.config.chip_register import Chip, RegisterError, add_chips, load_register
from firmware_app.config.load import load_table, preset_names
from firmware_app.config.template import commented
from firmware_app.config.text_file import decode_text
from firmware_app.errors import UnusableInputError
from firmware_app.journal.audit import verify
from hal_sim.replay.run import replay_capture
from hal_sim.script import player
from hal_sim.script.expect import ExpectationError
from hal_sim.script.parse import LARGEST_SCRIPT, parse_script
from hal_sim.script.simulation import Simulation
from tests.fuzz.target import Target
from tests.games.recipes import file_of_recipes
from tests.support import BANKER_NATURAL, bench

NEW_CHIP = "E0FFEEDDCCBBAA99"


@contextmanager
def saved(data):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "saved")).write_bytes(data)
        yield path


def attempt(read, refusal, source):
    """What was read, or None after a refusal that names its source."""
    try:
        return read()
    except refusal as error:
        message = str(error)
    assert message.startswith(str(source)), message
    return None


def table_file(data):
    """One that is accepted has rules, and reads the same once it has been written out again."""
    with saved(data) as path:
        if table := attempt(lambda: load_table(str(path)), UnusableInputError, path):
            wiring.conflicts(table)
            list(wiring.warnings(table))
            path.write_text(commented(table))
            assert load_table(str(path)).rules == table.rules
    return table


def side_bets(data):
    """Rows that are accepted can be shown on the board, and pay no more than a row may."""
    if table := table_file(data):
        table.game.pay_lines(table.bets)
        for bet in getattr(table.settings, "side_bets", {}).values():
            assert all(0 <= row.pays <= 100_000 for row in bet.pays)
    return table


def words_file(data):
    """Each fault names the file. Words that are used are one short line, with the blanks that the English has."""
    english = {row.key: row.words for row in shipped_rows("en")}
    with saved(data) as path:
        language = words._from_file(path, list(english))
    assert all(finding.startswith(str(path)) for finding in (*language.failures, *language.warnings))
    for key, text in language.words.items():
        assert re.fullmatch(r"[^\x00-\x1f\x7f-\x9f]{1,120}", text)
        assert set(re.findall(r"\{\w*\}", text)) == set(re.findall(r"\{\w*\}", english[key]))
    return language.words


def chip_register(data):
    """No chip is made up, and enrolling one more changes no other."""
    with saved(data) as path:
        if register := attempt(lambda: load_register(path).chips, RegisterError, path):
            assert all(re.fullmatch("[0-9A-F]{16}", uid) and chip.cents > 0 for uid, chip in register.items())
            if NEW_CHIP not in register:
                path.write_bytes(add_chips(path, [NEW_CHIP], "2.50", ""))
                assert load_register(path).chips == register | {NEW_CHIP: Chip(250)}
    return register


def script(data):
    def read():
        text = decode_text(data, "script", LARGEST_SCRIPT)
        if not re.search(r"(?im)^\s*table\s.*/", text):  # a mutation must not choose a file for us to open
            return parse_script(text, "script", folder)
        return None

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        return attempt(read, UnusableInputError, "script")


def played_script(data):
    """Whatever can be read can be acted out, and its journal passes the audit."""
    parsed = script(data)
    if not parsed or len(parsed.steps) > 100 or re.search(rb"(?i)(wait|slow)\s+\d{3}", data):  # those only take long
        return False
    if parsed.table_file.setup.floor.url:  # a mutation must not choose a host either
        return False
    with tempfile.TemporaryDirectory() as folder:
        with suppress(ExpectationError):
            player.play(parsed, Simulation(parsed.table_file, Path(folder), lambda report: report.as_json()))
        verify(Path(folder))
    return True


def capture(data):
    """Each line gets a sound checksum, since no mutation finds one. The snapshot is left whole, as a journal's is."""
    if re.search(rb'\n\["[a-z]+",(\d{3}|[\d.]*[eE])', data):  # a later time only takes long
        return False
    lines, checksum = [], 0
    for body in data.replace(b'"snapshot":0', SNAPSHOT).split(b"\n"):
        checksum = zlib.crc32(body := body.rstrip(b"\r"), checksum)
        lines.append(b"%08x %s\n" % (checksum, body))
    with saved(b"".join(lines)) as path:
        rounds = []
        attempt(lambda: replay_capture(path, path.with_name("state"), rounds.append), UnusableInputError, path)
        return [each.as_json() for each in rounds]


def a_capture():
    """Of a table's second round, so that it has a snapshot. It leaves the checksums off."""
    settings = 'set table.seats 1; set table.bets ["banker"]; set lights.driver none; set display.driver none'
    steps = f"bet 1 banker 100; close; {BANKER_NATURAL}; next"
    with tempfile.TemporaryDirectory() as folder:
        with bench(settings, Path(folder)) as table:
            table.do(f"{steps}; console capture start; {steps}")
        return re.sub(rb"(?m)^\w{8} ", b"", next(Path(folder).glob("captures/*")).read_bytes())


def without_comments(text):
    return re.sub(r"(?m)(^| +)#.*|^expect.*", "", text).encode()


CAPTURE = a_capture()
SNAPSHOT = re.search(rb'"snapshot":"[^"]+"', CAPTURE)[0]
TABLES = [re.sub(rb"\n+", b"\n", without_comments(commented(load_table(name)))) for name in preset_names()]
SCRIPTS = [without_comments(path.read_text()) for path in sorted(Path(__file__).parents[1].glob("scripts/*.play"))]
SCRIPTS.append(
    b"table baccarat\nset shoe.driver angel-eye\nset limits.bets { tie = { min = 5, max = 200 } }\nbet 1 tie $7.50\n"
    b"wire shoe 05 30 53 03 36 30\nunplug shoe\nmisread\nplug shoe\nkey-card 9S\npress C 1 A enter\ndisk slow 2\n"
    b"power-cut\ndisk ok\ndoor open\nwait 1\nvoid\nexpect alarm misread\nexpect net 1 tie -5\nexpect prompt BETS\n"
)
REGISTERS = [
    b"E00402000001AA76,2.50\nE0040150A05F02B7,1000,red\n",
    b'Chips\r\nNote;Value;UID;Colour\r\n"a;b";2,5;E0:04:02:00:00:01:AA:76;Red\r\n# spare\r\n',
    b'UID,value,batch\n"E0040150A05F02B7","$1,000.00",7\n',
    "uid\tvalue\nE0040150A05F02B7\t25\n".encode("utf-16"),
]
SIDE_BETS = [without_comments(file_of_recipes(game)) for game in ("baccarat", "blackjack")]
SOME_WORDS = [row for row in shipped_rows("en") if "{" in row.words][:3]
WORDS = [
    "\n".join(["key,words", "language,vi", *(f'{row.key},"{row.words}"' for row in SOME_WORDS)]).encode(),
    "Titles\r\nenglish;Words;KEY\r\n# spare\r\nx;Nh\u00e0 c\u00e1i;bet.banker\r\n;zh-Hant;language\r\n".encode(),
    "key\twords\nlanguage\tko\n".encode("utf-16"),
]

TARGETS = {
    "table-file": Target(table_file, TABLES, 60),
    "side-bets": Target(side_bets, SIDE_BETS, 60),
    "words-file": Target(words_file, WORDS, 60),
    "chip-register": Target(chip_register, REGISTERS, 300),
    "capture": Target(capture, [CAPTURE.replace(SNAPSHOT, b'"snapshot":0')], 60),
    "script": Target(script, SCRIPTS, 100),
    "played-script": Target(played_script, SCRIPTS, 12),
}
