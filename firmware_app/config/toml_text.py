"""Values as TOML text, and back."""

import json
import re
import tomllib
from decimal import Decimal
from typing import Any

import msgspec


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError. Fractions stay decimal, so that 0.95 is exactly that."""
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (RecursionError, ArithmeticError) as error:
        raise ValueError("a value is nested too deeply, or is too large") from error


def toml_key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else json.dumps(key)


def toml_value(value: object) -> str:
    match value:
        case bool() | str():
            return json.dumps(value)
        case list() | tuple():
            return f"[{', '.join(map(toml_value, value))}]"
        case msgspec.Struct():
            return toml_value({key: v for key, v in msgspec.structs.asdict(value).items() if v is not None})
        case dict():
            return f"{{ {', '.join(f'{toml_key(key)} = {toml_value(v)}' for key, v in value.items())} }}"
    return str(value)
