import pytest

from drivers.wheel.cammegh import CammeghCodec
from hal_sim.devices.wheel import status_line
from tests.drivers.frames import ANY_BYTE, FEEDINGS

RECORDED = [
    b"*X;2;001;  ;0;174;0\r\n",
    b"*X;2;002;31;0;146;1\r\n",
    b"*X;3;002;31;0;170;0\r\n",
    b"*X;4;002;31;0;170;0\r\n",
    b"*X;5;002;28;0;172;0\r\n",
    b"*X;2;003;28;0;171;0\r\n",
    b"*X;2;007;24;2;162;1\r\n",
]


def heard(pieces, model="slingshot-2"):
    codec = CammeghCodec(model)
    return [(report.what, report.number) for piece in pieces for report in codec.feed(piece, 0.0)]


@pytest.mark.parametrize("feeding", FEEDINGS)
@pytest.mark.parametrize("copies", [1, 3])
def test_the_recorded_spin(feeding, copies):
    lines = [line for line in [*RECORDED[:4], b"28\r\n", *RECORDED[4:]] for _ in range(copies)]
    assert heard(feeding(lines, ANY_BYTE)) == [
        *[("begun", None)] * 3, ("closed", None), ("number", 28), *[("begun", None)] * 2,
    ]  # fmt: skip


@pytest.mark.parametrize("feeding", FEEDINGS)
def test_a_mercurys_extended_and_basic_modes(feeding):
    lines = [
        b"*X;5;255; 0;0;172;0;1;2;3;4;5\r\n",
        b"*S\r\n",
        b"*N\r\n",
        b"*W  7\r\n",
        b"*W  7\r\n",
        b"*N\r\n",
        b"*W 00\r\n",
    ]
    assert heard(feeding(lines, ANY_BYTE.replace(b"*", b"")), "mercury-360") == [
        ("number", 0), ("begun", None), ("closed", None), ("number", 7), ("closed", None), ("impossible", None),
    ]  # fmt: skip


def test_the_simulated_wheel_makes_the_recorded_lines():
    assert [status_line(2, 1, "", 0, 174), status_line(2, 7, "24", 2, 162, 1)] == [RECORDED[0], RECORDED[-1]]
