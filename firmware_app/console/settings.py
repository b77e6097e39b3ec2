"""`config`: reading and changing the table file."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from drivers.hal import Callback
from firmware_app.config.changes import check_change, is_declared, role_for
from firmware_app.config.editing import Key, differences, edited, leaves
from firmware_app.config.load import Document, document_of, typed_value
from firmware_app.config.source import TableText
from firmware_app.config.toml_text import parse_toml, toml_value
from firmware_app.console.command import TECHNICIAN_OR_SUPERVISOR, Command, Shell, journal_and_do, whole_number
from firmware_app.errors import KeyProblemError, UnusableInputError, suggest, without_passwords

LINES_SHOWN = 20
MOST_KEYS_SHOWN = 100
LONGEST_VALUE_SHOWN = 400


def key_named(word: str) -> Key:
    return tuple(word.lower().split("."))


def setting(key: Key, value: object) -> str:
    """As it may be shown and journaled."""
    if value is None:
        return f"{'.'.join(key)} is unset"
    text = toml_value(value)
    if key[0] == "floor" and not re.fullmatch(r'"postgres(ql)?://[^\s?\\]*"', text):
        text = "(not shown)"  # only in this form can a password be found for certain
    text = without_passwords(text)
    if len(text) > LONGEST_VALUE_SHOWN:
        text = text[:LONGEST_VALUE_SHOWN] + "..."
    return f"{'.'.join(key)} = {text}"


def _config(shell: Shell, action: str, word: str = "", text: str = "") -> None:
    match action.lower(), bool(word), bool(text):
        case "get", True, False:
            shell.work(partial(_get, shell, key_named(word)))
        case "set", True, True:
            change(shell, key_named(word), typed_value(text))
        case "set", True, False if key_named(word) == ("floor", "url"):
            shell.ask_secret("floor.url: ", partial(change, shell, key_named(word)))
        case "unset", True, False:
            change(shell, key_named(word), None)
        case "changes", False, False:
            shell.work(partial(_changes, shell))
        case "show", _, False:
            shell.work(partial(_show, shell, whole_number(word or "1")))
        case "line", True, _:
            shell.work(partial(_replace_line, shell, whole_number(word), text))
        case "revert", False, False:
            shell.work(partial(_revert, shell))
        case _:
            raise ValueError(
                "Write: config get KEY, set KEY VALUE, unset KEY, changes, show [N], line N TEXT or revert"
            )


def _document(table_text: TableText) -> Document:
    try:
        return parse_toml(table_text.text)
    except ValueError as error:
        raise UnusableInputError(
            f"{table_text.name} is not valid TOML: {error}. Use `config show N` and `config line N TEXT`, "
            "or `config revert`."
        ) from error


def _values(table_text: TableText) -> dict[Key, Any]:
    """With every default, if the file is sound enough to have them."""
    document = _document(table_text)
    try:
        table_file = table_text.table_file()
    except UnusableInputError:
        return leaves(document)
    return leaves(_keys_of(table_file.setup) | _keys_of(table_file.settings))


def _keys_of(value: Any) -> Any:
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    return {name: _keys_of(each) for name, each in value.items()} if isinstance(value, dict) else value


def _get(shell: Shell, key: Key) -> list[str]:
    table_text = shell.upkeep.source.read_or_empty()
    values = _values(table_text)
    if found := [setting(each, value) for each, value in values.items() if each[: len(key)] == key]:
        return _cut_short(found)
    if is_declared(_document(table_text), key):
        return [setting(key, None)]
    return [f"{'.'.join(key)}: there is no such key. {suggest('.'.join(key), _near(key, values))}"]


def _near(key: Key, values: dict[Key, Any]) -> list[str]:
    within = [".".join(each[:2]) for each in values if each[0] == key[0]]
    return list(dict.fromkeys(within or [each[0] for each in values]))


def _cut_short(lines: list[str]) -> list[str]:
    more = len(lines) - MOST_KEYS_SHOWN
    return lines if more <= 0 else [*lines[:MOST_KEYS_SHOWN], f"({more} more)"]


def _changes(shell: Shell) -> list[str]:
    table_text = shell.upkeep.source.read()
    try:
        changed = differences(parse_toml(table_text.given), parse_toml(table_text.text))
    except ValueError:
        return table_text.notes() or ["Nothing has been changed at the console."]
    return _cut_short([setting(*each) for each in changed.items()]) or ["Nothing has been changed at the console."]


def change(shell: Shell, key: Key, value: object) -> None:
    """With None, the key is unset."""
    source, role = shell.upkeep.source, shell.role

    def check() -> Callback | list[str]:
        table_text = source.read_or_empty()
        old = _document(table_text)
        try:
            text = edited(table_text.text, key, value)
            new = document_of(table_text.name, text)
            for each in differences(old, new) or [key]:
                if is_declared(old, each) and role_for(each) != role:
                    return [f"Only a {role_for(each)} may change {'.'.join(each)}."]
            if value is None and new == old:
                return [f"Nothing was changed: the table file does not set {'.'.join(key)}."]
            remarks = check_change(old, new, key, value, shell.state)
        except KeyProblemError as problem:
            return [without_passwords(f"Refused: {problem}")]
        if key[0] == "console":
            remarks.append("warning: this changes the serial console itself.")
        shown = setting(key, value) if is_declared(old, key) else setting(key, None)
        return partial(_save, shell, table_text, text, shown, remarks)

    shell.work(check)


def _save(shell: Shell, table_text: TableText, text: str, what: str, remarks: list[str]) -> None:
    source = shell.upkeep.source

    def write() -> list[str]:
        if source.read_or_empty() != table_text:
            raise UnusableInputError("the table file was changed meanwhile. Look at it, and try again.")
        source.keep(table_text._replace(text=text))
        return [f"Kept: {what}. It takes effect at `restart`.", *remarks]

    journal_and_do(shell, f"table file: {what}", write)


def _show(shell: Shell, first: int) -> list[str]:
    lines = shell.upkeep.source.read_or_empty().text.splitlines()
    numbered = list(enumerate(lines, 1))[first - 1 : first - 1 + LINES_SHOWN]
    return [f"{number:4} {_without_address(line)}" for number, line in numbered] or [f"It has {len(lines)} lines."]


def _without_address(line: str) -> str:
    """In a broken file a password may lie anywhere in the floor's address."""
    return re.sub(r"(?i)(\burl\b|postgres|password).*|\S*:\S*@.*", r"\1 (not shown)", line[:LONGEST_VALUE_SHOWN])


def _replace_line(shell: Shell, number: int, new: str) -> Callback | list[str]:
    table_text = shell.upkeep.source.read_or_empty()
    lines = table_text.text.split("\n")
    if not _fault(parse_toml, table_text.text):
        return ["The file is valid TOML, so use `config set` or `config unset`, which check the change."]
    if number > len(lines):
        return [f"It has {len(lines)} lines."]
    before, old = lines[: number - 1], lines[number - 1]
    own = _key_of_line(before, new)
    for key in (_key_of_line(before, old), own, *((*own, *inner) for inner in _new_inner_keys(old, new))):
        if key and is_declared({}, key) and role_for(key) != shell.role:
            return [f"Only a {role_for(key)} may change {'.'.join(key)}."]
    lines[number - 1] = new
    text = "\n".join(lines)
    fault = _fault(lambda text: table_text._replace(text=text).playable(), text)
    what = f"line {number} is now: {_without_address(new) or '(empty)'}"
    return partial(_save, shell, table_text, text, what, [f"Still wrong: {fault}"] if fault else [])


def _new_inner_keys(old: str, new: str) -> list[Key]:
    """Those of an inline table whose values the old line did not have."""
    try:
        value = parse_toml(f"value = {new.partition('=')[2]}")["value"]
    except ValueError:
        return []
    inner = leaves(value) if isinstance(value, dict) else {}
    had = re.sub(r"\s", "", old)
    return [key for key, each in inner.items() if not re.search(rf"{_as_pattern(key, each)}(?![\w.])", had)]


def _as_pattern(key: Key, value: object) -> str:
    return re.escape(f"{key[-1]}={toml_value(value)}".replace(" ", ""))


def _key_of_line(before: list[str], line: str) -> Key:
    """As nearly as can be told in a file that does not parse."""
    heading = re.compile(r"\s*\[+\s*([A-Za-z][\w.-]*)")
    if own := heading.match(line):
        return key_named(own[1])
    if not line.strip() or line.lstrip().startswith("#"):
        return ()
    section = next((key_named(found[1]) for each in reversed(before) if (found := heading.match(each))), ())
    name = re.match(r"""\s*["']?([\w.-]+)["']?\s*=""", line)
    return section + (key_named(name[1]) if name else ())


def _fault(read: Callable[[str], object], text: str) -> str:
    try:
        read(text)
    except (ValueError, UnusableInputError) as error:
        return without_passwords(str(error))
    return ""


def _revert(shell: Shell) -> Callback | list[str]:
    source = shell.upkeep.source
    table_text, good = source.read_or_empty(), source.last_good()
    if good is None:
        return ["No table file has worked with this state folder yet. Use `config set` or `config line`."]
    if good == table_text.text and not _fault(lambda _: source.read(), good):  # the kept text may be the damaged one
        return ["Nothing was changed: this is the last table file that worked."]
    try:
        back = _cut_short(
            [setting(*each) for each in differences(parse_toml(table_text.text), parse_toml(good)).items()]
        )
    except ValueError:
        back = []
    keep = partial(_save, shell, table_text, good, "the last table file that worked", [])

    def ask() -> None:
        shell.say(back)
        shell.confirm("Go back to the last table file that worked?", keep)

    return ask


COMMANDS = (
    Command(
        "config get|set|unset|changes|show|line|revert [KEY] [VALUE...]",
        TECHNICIAN_OR_SUPERVISOR,
        "Read or change the table file: devices as a technician, and rules as a supervisor.",
        _config,
        in_rescue=True,
    ),
)
