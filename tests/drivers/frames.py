"""Frames that were recorded from devices or published by their makers, and ways of feeding them."""

import random

ANGEL_EYE_HAND = [
    bytes.fromhex(frame)
    for frame in (
        "05 30 53 03 36 30",
        "05 31 44 81 80 03 37 37",
        "05 32 44 91 80 03 36 34",
        "05 33 44 82 80 03 37 36",
        "05 34 44 92 80 03 36 31",
        "05 35 49 81 AC 03 35 32",
        "05 36 49 91 B4 03 35 39",
        "05 37 49 82 A1 03 35 45",
        "05 38 49 92 C4 03 32 34",
        "05 39 47 C2 03 42 46",
    )
]
ANGEL_EYE_BURN = [
    bytes.fromhex(frame) for frame in ("05 31 44 C0 A2 03 31 34", "05 32 44 D1 9B 03 33 46", "05 33 44 D0 A2 03 30 36")
]

FEIG_REQUEST = bytes.fromhex("02 00 09 FF B0 01 00 18 43")
FEIG_ADVANCED_REPLY = bytes.fromhex("02 00 13 00 B0 00 01 03 D1 E0 04 02 00 00 01 AA 76 B1 94")
FEIG_STANDARD_REPLY = bytes.fromhex("11 00 B0 00 01 03 00 E0 04 01 50 A0 5F 02 B7 D7 BE")


def whole(frames, noise):
    return [b"".join(frames)]


def byte_by_byte(frames, noise):
    return [bytes([byte]) for frame in frames for byte in frame]


def among_noise(frames, noise):
    chance = random.Random(7)
    stream = b"".join(bytes(chance.choices(noise, k=chance.randrange(700))) + frame for frame in frames)
    cuts = sorted(chance.sample(range(len(stream)), len(stream) // 9))
    return [stream[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]


FEEDINGS = [whole, byte_by_byte, among_noise]
ANY_BYTE = bytes(range(256))
