import os
import re

import pytest

from firmware_app.board.server import STATIC
from firmware_app.board.vocabulary import shipped_rows
from firmware_app.board.words import board_words, file_to_fill_in, read_languages
from firmware_app.config.load import load_table, preset_names, table_of
from firmware_app.config.source import TableSource
from firmware_app.errors import UnusableInputError
from tests.board.support import side_bets, write_words
from tests.support import croupier, script

TABLE = "game = 'baccarat'\nshoe = {{ driver = 'bee-tek' }}\nboard = {{ languages = {} }}"


def table_with(folder, content=None, languages="['vi.csv', 'en']"):
    if content is not None:
        (folder / "vi.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    (folder / "t.toml").write_text(TABLE.format(languages))
    return load_table(str(folder / "t.toml"))


def test_chinese_has_every_word_and_would_pass_as_a_casinos_file(tmp_path):
    assert [row.key for row in shipped_rows("zh")] == [row.key for row in shipped_rows("en")]
    table = table_with(tmp_path, (STATIC.with_name("languages") / "zh.csv").read_bytes(), "['vi.csv', 'ZH']")
    assert read_languages(table)[0][1:] == ([], [])
    copied, shipped = board_words(table)["languages"]
    assert (copied, shipped["bets"]) == (shipped, "请下注")


def test_every_word_that_a_page_names_ships():
    scripts = "".join(path.read_text() for path in STATIC.rglob("*.js"))
    named = set(re.findall(r'\b(?:label|mainPhrase|mainText|phrases|named|meter|heading)\("([^"]+)"', scripts))
    assert len(named) > 40
    assert named - {row.key for row in shipped_rows("en")} == set()


@pytest.mark.parametrize("preset", preset_names())
def test_a_presets_game_and_meters_have_words(preset):
    table = load_table(preset)
    keys = {f"meter.{name}" for name in table.game.meters} | {
        "credit" if table.is_cabinet else f"game.{table.setup.game}"
    }
    assert keys <= board_words(table)["languages"][0].keys()


def test_a_declared_bet_has_its_label_and_is_translated_by_its_name(tmp_path):
    (tmp_path / "vi.csv").write_text("key,words\nbet.bonus,Thưởng", encoding="utf-8")
    # Niu Niu has a bet named double, and the board a word named wait.
    labels = {"bonus": "BONUS", "double": "TWICE", "wait": "W"}
    table = script(f'{side_bets(labels)}; set board.languages ["{tmp_path}/vi.csv", "zh"]', "baccarat").table_file
    vietnamese, chinese = ([words[f"bet.{bet}"] for bet in labels] for words in board_words(table)["languages"])
    assert vietnamese == ["Thưởng", "TWICE", "W"]
    assert chinese == ["BONUS", "TWICE", "W"]
    assert "bet.bonus,baccarat,BONUS,\r\n" in file_to_fill_in([table])


@pytest.mark.parametrize("preset", preset_names())
def test_every_line_of_a_pay_table_has_words(preset):
    settings = "set pays.banker_seven_pushes true" if preset == "baccarat" else ""
    table = script(settings, preset).table_file
    lines = {f"bet.{line}" for line in table.game.pay_lines(list(table.game.bets) if settings else table.bets)}
    assert lines <= board_words(table)["languages"][0].keys()


def test_the_printed_file_is_complete(tmp_path):
    status, printed, _ = croupier("words", "baccarat")
    assert (status, printed) == (0, file_to_fill_in([load_table("baccarat")]))
    for game in preset_names():
        text = f"board = {{ languages = ['vi.csv'] }}\n{(STATIC.parents[1] / 'presets' / f'{game}.toml').read_text()}"
        table = table_of(str(tmp_path / "t.toml"), text)
        write_words(tmp_path / "vi.csv", lambda key, english: english, [table])
        assert read_languages(table)[0][1:] == ([], [])


@pytest.mark.parametrize(
    "content",
    [
        'key,words\nbets,"Mời, đặt cược"',
        '\ufeffkey,english,words\r\nbets,Place your bets,"Mời, đặt cược"\r\nwait,Please wait,\r\n,,\r\n',
        "Our board;;\n\n Words ;KEY;Note\nMời, đặt cược;BETS;from Lan\n# later\n",
        'key\twords\nbets\t"Mời,\nđặt\xa0cược "\n'.encode("utf-16"),
        '"key","words"\r"bets", "Mời, đặt cược"\rbets,"Mời, đặt cược"',
    ],
)
def test_a_file_reads_alike_however_it_was_saved(content, tmp_path):
    language = read_languages(table_with(tmp_path, content))[0]
    assert (language.words, language.failures) == ({"bets": "Mời, đặt cược"}, [])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("shufling,Xáo bài", "'shufling' is not a key. Did you mean 'shuffling'?"),
        ("wait,Xin, chờ", "too many cells. Put words that hold ',' between double quotes"),
        ('wait,"Xin chờ\nvoid,Hủy', "a quote is not closed"),
        ("round,Ván", "must hold {number}, as in 'Round {number}'"),
        ("wait,Xin {seat}", "must hold nothing between braces"),
        (",Khác", "words and no key"),
        ("bets,Khác", "listed twice"),
        ("language,Tiếng Việt", "not a language's code"),
        ("wait,Xin ch? ??i", "lost letters when it was saved"),
        ("wait,Xin\x1b[2J", "U+001B"),
        (f"wait,{'x' * 121}", "Use at most 120"),
    ],
)
def test_a_bad_row_is_named_by_its_line_and_costs_only_its_own_word(row, message, tmp_path):
    table = table_with(tmp_path, f"key,words,,\nbets,Mời đặt cược,,\n{row}")
    (failure,) = read_languages(table)[0].failures
    assert failure.startswith(f"{tmp_path / 'vi.csv'}, line 3: ")
    assert message in failure
    words = board_words(table)["languages"][0]
    assert (words["bets"], words["wait"], words["round"]) == ("Mời đặt cược", "Please wait", "Round {number}")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "no such file"),
        (os.mkdir, "no such file"),
        (os.mkfifo, "no such file"),
        (lambda path: path.write_bytes(b""), "no row with the headings key and words"),
        (lambda path: path.write_bytes(b"PK\x03\x04\0\0"), "not plain text"),
        (lambda path: path.write_text("key,words,words"), "head only one column"),
        (lambda path: path.write_text("key,words\n" * 2001), "over 2,000 lines"),
        (lambda path: path.write_text("x" * (1 << 20) + "x"), "over 1 MB"),
        (lambda path: path.write_text('key,words\nbets,"' + "x" * 200_000), "line 2"),
    ],
)
def test_a_file_that_cannot_be_used_leaves_the_board_in_english(make, message, tmp_path, caplog):
    make(tmp_path / "vi.csv")
    ours, english = board_words(table_with(tmp_path))["languages"]
    assert ours == english
    assert message in caplog.text


def test_the_file_is_still_found_after_a_change_at_the_console(tmp_path, state):
    table_with(tmp_path, "key,words\nbets,Mời đặt cược", "['en']")
    state.mkdir(exist_ok=True)
    source = TableSource.of(str(tmp_path / "t.toml"), state)
    source.keep(source.read()._replace(text=TABLE.format("['vi.csv']")))
    assert board_words(source.read().table_file())["languages"][0]["bets"] == "Mời đặt cược"


@pytest.mark.slow
def test_check_fails_an_unknown_word_and_warns_of_missing_ones_and_of_another_tables_bet(tmp_path):
    table_with(tmp_path, "key,words\nbet.bankr,Nhà cái")
    status, _, errors = croupier("check", tmp_path / "t.toml")
    assert status == 0
    assert "line 2: this table has no 'bet.bankr', so the row is not used. Did you mean 'bet.banker'?" in errors
    assert re.search(r"warning: board.languages: \S+ lacks \d+ of this table's words, .*: language, offline", errors)
    table_with(tmp_path, "key,words\n" + "clossed,Ngừng cược\n" * 25)
    status, _, errors = croupier("check", tmp_path / "t.toml")
    assert (status, errors.count("is not a key. Did you mean 'closed'?"), "15 more faults" in errors) == (1, 10, True)


@pytest.mark.parametrize(
    ("languages", "message"),
    [
        ("[]", "list one language or two"),
        ("['en', 'zh', 'vi.csv']", "list one language or two"),
        ("['en', 'EN']", "each once"),
        ("['vi']", "as in vi.csv"),
    ],
)
def test_the_table_file_names_one_or_two_languages(languages, message, tmp_path):
    with pytest.raises(UnusableInputError, match=f"board.languages: .*{message}"):
        table_with(tmp_path, languages=languages)


def test_a_file_from_before_a_word_was_added_still_works_and_has_that_word_in_english(tmp_path):
    write_words(tmp_path / "vi.csv", lambda key, english: "vi" if key == "language" else f"vi {english}")
    lines = (tmp_path / "vi.csv").read_text().splitlines()
    table = table_with(tmp_path, "\n".join(line for line in lines if not line.startswith(("road.", "note.", "prize."))))
    words = board_words(table)["languages"][0]
    assert read_languages(table)[0].failures == []
    assert (words["bets"], words["road.big"]) == ("vi Place your bets", "Big road")
