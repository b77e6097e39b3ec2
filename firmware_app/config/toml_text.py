"""Values as TOML text, and back."""

import json
import re
import tomllib
from decimal import Decimal
from typing import Any

import msgspec

DEEPEST = 20
LARGEST_INTEGER = 10**100

# tomllib's time and memory grow as the square of a dotted key's length, so that is judged before it parses.
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST}}}""", re.ASCII)
_TOO_MUCH = "a value is nested too deeply, or is too large"
_COMMON_MISTAKES = {
    "[\u2018\u2019\u201c\u201d]": "curly quotes. Write straight ones",
    "[\u00a0\u202f\u3000]": "a special space, as word processors write. Type it again",
    r'"[^"]*\\': "a backslash between double quotes. Use single quotes",
    r"= *\$? *\d+[, ]\d|= *\$": "an amount with a sign or a separator. Write it as 1000 or 2.50",
    r"= *\[? *\.\.\.": "dots where its value belongs. Give it one, or put the # back",
    r"= *[\d.]+ *(%|:|to )": "a percent sign or odds. Write the number alone, as 8 for 8 to 1",
    r"= *(?!true|false)[A-Za-z/]": "text without quotes. Put it in quotes, and write true and false in lower case",
}


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError. Fractions stay decimal, so that 0.95 is exactly that."""
    if _LONG_KEY.search(text):
        raise ValueError(_TOO_MUCH)
    try:
        document = tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{error}{_likely_cause(text, str(error))}") from error
    except (RecursionError, ArithmeticError, ValueError) as error:
        raise ValueError(_TOO_MUCH) from error
    if not _is_within_limits(document, DEEPEST):
        raise ValueError(_TOO_MUCH)
    return document


def _is_within_limits(value: object, depth: int) -> bool:
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return depth > 0 and all(_is_within_limits(item, depth - 1) for item in items)
    return not isinstance(value, int) or abs(value) < LARGEST_INTEGER


def _likely_cause(text: str, complaint: str) -> str:
    """The likely cause, since tomllib says only where. The line is not quoted, as it may hold a password."""
    if complaint.startswith(("Cannot declare", "Cannot overwrite")):
        return ". That key or section is already in the file. Change it there, and remove this one"
    place = re.search(r"at line (\d+), column \d+\)$", complaint)
    line = text.split("\n")[int(place[1]) - 1 if place else -1][:200].partition("#")[0]
    for pattern, mistake in _COMMON_MISTAKES.items():
        if re.search(pattern, line):
            return f". The line has {mistake}"
    return ""


def toml_key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else toml_value(key)


def toml_value(value: object) -> str:
    match value:
        case bool():
            return json.dumps(value)
        case str():
            return json.dumps(value, ensure_ascii=max(value, default="") <= "\uffff")  # TOML has no surrogates
        case Decimal() if not value.is_finite():
            return str(float(value))  # nan and inf, as TOML spells them
        case list() | tuple():
            return f"[{', '.join(map(toml_value, value))}]"
        case msgspec.Struct():
            return toml_value({key: v for key, v in msgspec.structs.asdict(value).items() if v is not None})
        case dict():
            return f"{{ {', '.join(f'{toml_key(key)} = {toml_value(v)}' for key, v in value.items())} }}"
    return str(value)
