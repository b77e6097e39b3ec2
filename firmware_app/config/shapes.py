"""What a key may hold, read from its declaration. `KeyChecker` and `croupier init` share this."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from msgspec import inspect

from firmware_app.games.settings import Section


class Shape(NamedTuple):
    type: inspect.Type
    description: str = ""
    extra: Mapping[str, Any] = {}
    required: bool = False
    or_a_list: bool = False  # of such values

    @property
    def fields(self) -> dict[str, "Shape"]:
        return fields_of(self.type.cls) if isinstance(self.type, inspect.StructType) else {}

    @property
    def wanted(self) -> str:
        """The values that it takes, in words."""
        if self.or_a_list:
            return f"{self._replace(or_a_list=False).wanted}, or a list of such values"
        match self.type:
            case inspect.BoolType():
                return "true or false"
            case inspect.IntType(ge=least, le=most):
                return f"a whole number from {least} to {most}"
            case inspect.FloatType(ge=least, le=most):
                return f"a number from {least} to {most}"
            case inspect.DecimalType():
                return "a number from {least} to {most}, with at most {places} decimals".format(**self.extra)
            case inspect.LiteralType(values):
                return "one of " + ", ".join(map(str, values))
            case inspect.StrType(max_length=most):
                return f"text of 1 to {most} printable characters" if most else "text"
            case inspect.VarTupleType(item, max_length=length):
                return f"a list{f' of {length}' if length else ''}, each {shape_of(item).wanted}"
        return "a table of keys"


def shape_of(declared: inspect.Type) -> Shape:
    """TOML has no null, so an optional key has the shape of its value."""
    if isinstance(declared, inspect.Metadata):
        inner = shape_of(declared.type)
        description = (declared.extra_json_schema or {}).get("description", inner.description)
        return Shape(inner.type, description, {**inner.extra, **(declared.extra or {})}, or_a_list=inner.or_a_list)
    if isinstance(declared, inspect.UnionType):
        shapes = [shape_of(type_) for type_ in declared.types if not isinstance(type_, inspect.NoneType)]
        if len(shapes) == 1:
            return shapes[0]
        one = next(shape for shape in shapes if not isinstance(shape.type, inspect.VarTupleType))
        return one._replace(or_a_list=True)
    return Shape(declared)


@cache
def fields_of(section: type[Section]) -> dict[str, Shape]:
    info = inspect.type_info(section)
    assert isinstance(info, inspect.StructType)
    return {field.name: shape_of(field.type)._replace(required=field.required) for field in info.fields}


def dotted_keys(fields: Mapping[str, Shape]) -> Iterator[str]:
    for name, shape in fields.items():
        yield name
        yield from (f"{name}.{inner}" for inner in dotted_keys(shape.fields))
