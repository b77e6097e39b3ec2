"""Checking a table file's keys and values, with messages that say what to write instead."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from msgspec import inspect

from firmware_app.config.shapes import Shape, dotted_keys, shape_of
from firmware_app.config.toml_text import toml_value
from firmware_app.errors import KeyProblemError, nearest

MOST_ITEMS = 1000
LONGEST_NAME = 64


class KeyChecker:
    """It checks a document against the declared keys, and raises KeyProblemError at the first that is wrong."""

    def __init__(self, fields: Mapping[str, Shape], *, has_money: bool = False) -> None:
        self._fields = fields
        self._has_money = has_money

    def clean(self, document: dict[str, Any]) -> dict[str, Any]:
        """The document, with each value in its declared type."""
        return self._section(document, self._fields, "")

    def _section(self, given: dict[str, Any], fields: Mapping[str, Shape], prefix: str) -> dict[str, Any]:
        for name in given:
            if name not in fields:
                raise KeyProblemError(prefix + name, f"there is no such key. {self._nearest(name, fields, prefix)}")
        for name, shape in fields.items():
            if shape.required and name not in given:
                raise KeyProblemError(prefix + name, f"it is missing. Give it {shape.wanted}.")
        return {name: self._value(value, fields[name], prefix + name) for name, value in given.items()}

    def _nearest(self, name: str, fields: Mapping[str, Shape], prefix: str) -> str:
        elsewhere = [key for key in dotted_keys(self._fields) if key.rpartition(".")[2] == name]
        if near := nearest(name[:LONGEST_NAME].lower(), fields, likeness=0.75 if elsewhere else 0.5):
            return f"Did you mean '{prefix}{near}'?"
        if elsewhere:
            return f"Did you mean '{elsewhere[0]}'?"
        return f"Choose from: {', '.join(prefix + field for field in fields)}."

    def _value(self, value: Any, shape: Shape, key: str) -> Any:
        remedy = ""
        match shape.type, value:
            case _, list() | dict() if len(value) > MOST_ITEMS:
                raise KeyProblemError(key, f"it has {len(value)} items. Give it at most {MOST_ITEMS}.")
            case _, [_, *_] if shape.or_a_list:
                return [self._value(v, shape._replace(or_a_list=False), key) for v in value]
            case inspect.StructType(), dict():
                return self._section(value, shape.fields, f"{key}.")
            case inspect.DictType(value_type=item), dict():
                for name in value:
                    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
                        raise KeyProblemError(f"{key}.{name}", f"a name is 1 to {LONGEST_NAME} printable characters.")
                return {name: self._value(v, shape_of(item), f"{key}.{name}") for name, v in value.items()}
            case inspect.VarTupleType(item, max_length=length), list() if length in (None, len(value)):
                return [self._value(v, shape_of(item), key) for v in value]
            case inspect.BoolType(), bool():
                return value
            case _, bool():
                pass  # Python would take it for a number
            case inspect.LiteralType(choices), str():
                if value.lower() in choices:
                    return value.lower()
                if near := nearest(value[:100].lower(), map(str, choices)):
                    remedy = f" Did you mean '{near}'?"
            case inspect.StrType(max_length=most), str() | int():
                if 0 < len(str(value)) <= (most or 1000) and str(value).isprintable():
                    return str(value)
                if hidden := next((c for c in str(value) if not c.isprintable()), ""):
                    remedy = f" Remove or retype its character U+{ord(hidden):04X}."
            case inspect.IntType() | inspect.FloatType() | inspect.DecimalType() | inspect.BoolType(), str():
                remedy = " Write it without quotes."
            case inspect.DecimalType(), Decimal() if self._may_mean_thousands(value, shape):
                remedy = f" A dot does not mark thousands here. For thousands, write {int(value * 1000)}."
            case _, int() | Decimal():
                if (number := _number(value, shape)) is not None:
                    return number
        given = "that value" if key.partition(".")[0] == "floor" else toml_value(value)[:60]  # it may hold a password
        raise KeyProblemError(key, f"{given} is not allowed. It must be {shape.wanted}.{remedy}")

    def _may_mean_thousands(self, value: Decimal, shape: Shape) -> bool:
        """Where amounts are shown as 500.000, people type them so. Files with no `money` may always have had 5.000."""
        is_like_a_group = value.as_tuple().exponent == -3 and 1 <= value < 1000
        return self._has_money and "is_amount" in shape.extra and is_like_a_group


def _number(value: int | Decimal, shape: Shape) -> int | float | Decimal | None:
    exact = Decimal(value)
    if not exact.is_finite():
        return None
    match shape.type:
        case inspect.IntType(ge=int(least), le=int(most)) if isinstance(value, int) and least <= value <= most:
            return value
        case inspect.FloatType(ge=low, le=high) if (low or 0) <= float(exact) <= (high or 0):
            return float(exact)
        case inspect.DecimalType() if shape.extra["least"] <= exact <= shape.extra["most"]:
            return exact if exact == round(exact, shape.extra["places"]) else None
    return None
