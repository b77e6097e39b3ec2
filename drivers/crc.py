"""The CRC-16 of FEIG readers and of ID-003 validators. They differ only in the value that it starts from."""

_POLYNOMIAL = 0x8408  # CCITT's, with its bits reversed


def _table_entry(value: int) -> int:
    for _ in range(8):
        value = value >> 1 ^ (_POLYNOMIAL if value & 1 else 0)
    return value


_TABLE = [_table_entry(value) for value in range(256)]


def crc16(data: bytes, initial: int) -> bytes:
    """The two bytes that end a frame, low byte first."""
    value = initial
    for byte in data:
        value = value >> 8 ^ _TABLE[(value ^ byte) & 0xFF]
    return value.to_bytes(2, "little")
