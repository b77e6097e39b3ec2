"""The snapshot: all that is carried from one round to the next, so that a start replays only the round in play."""

from typing import Any, TypeVar

import msgspec

Part = TypeVar("Part", bound=msgspec.Struct)


class SavedState:
    """It is stored as one flat map. Each owner of state, such as `Staff`, is a struct of some of its fields.

    Give a new field a default, so that older snapshots still open, and never rename or remove one.
    A field that nobody asks for is kept as it is, so a table does not lose the meters of an earlier cabinet.
    """

    def __init__(self, snapshot: bytes) -> None:
        self.snapshot = snapshot  # of the moment that the last round ended
        self._parts: dict[type, Any] = {}

    def part(self, kind: type[Part]) -> Part:
        """The same object each time. Its changes go into the next snapshot."""
        if kind not in self._parts:
            self._parts[kind] = msgspec.msgpack.decode(self.snapshot, type=kind, strict=False)
        part: Part = self._parts[kind]
        return part

    def take_snapshot(self) -> None:
        fields: dict[str, Any] = msgspec.msgpack.decode(self.snapshot, type=dict[str, msgspec.Raw])
        for part in self._parts.values():
            fields |= msgspec.structs.asdict(part)
        # Sorted, because the audit compares the bytes with those of a replay.
        self.snapshot = msgspec.msgpack.encode({name: _encoded(value) for name, value in sorted(fields.items())})


def _encoded(field: object) -> msgspec.Raw:
    """MessagePack's integers have 64 bits, which a total can outgrow. Such a one is stored as text."""
    try:
        return msgspec.Raw(msgspec.msgpack.encode(field))
    except OverflowError:
        return msgspec.Raw(msgspec.msgpack.encode(_within_64_bits(msgspec.to_builtins(field, builtin_types=[bytes]))))


def _within_64_bits(value: object) -> object:
    if isinstance(value, dict):
        return {key: _within_64_bits(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_within_64_bits(each) for each in value]
    return str(value) if isinstance(value, int) and abs(value) >= 2**63 else value
