from fractions import Fraction

import pytest

from firmware_app.games.money import Rounding, briefly, parse_amount, with_cents


@pytest.mark.parametrize(
    ("text", "cents"),
    [("25", 2500), ("7.5", 750), ("7.05", 705), ("$1,000", 100_000), ("1,234,567.89", 123_456_789), (".50", 50)],
)
def test_amounts_read_as_people_write_them(text, cents):
    assert parse_amount(text) == cents


@pytest.mark.parametrize(
    "text", ["", "$", "0", "0.00", "-5", "1.005", "1,00", "1e3", "nan", "5.", "\u0665", "1000000000001", "9" * 5000]
)
def test_what_is_not_an_amount_is_refused(text):
    with pytest.raises(ValueError, match="not an amount"):
        parse_amount(text)


def test_amounts_are_written_exactly():
    assert [with_cents(cents) for cents in (0, 5, -5, -1250)] == ["0.00", "0.05", "-0.05", "-12.50"]
    assert [briefly(cents) for cents in (10000, 665, 650)] == ["100", "6.65", "6.50"]


@pytest.mark.parametrize(
    ("rounding", "stake", "multiple", "net"),
    [
        (Rounding(), 533, "19/20", 506),
        (Rounding(), 2501, "-1/2", -1251),  # it is the refund that is rounded down
        (Rounding(), 533, "-1", -533),
        (Rounding(100), 700, "19/20", 600),
        (Rounding(100, up=True), 700, "19/20", 700),
        (Rounding(100), 2500, "-1/2", -1300),
        (Rounding(100, up=True), 2500, "-1/2", -1200),
        (Rounding(100, up=True), 50, "-1/2", 0),  # a refund is never more than the stake
        (Rounding(100, up=True), 733, "0", 0),
        (Rounding(100, up=True), 733, "-1", -733),
    ],
)
def test_rounding(rounding, stake, multiple, net):
    assert rounding.net(stake, Fraction(multiple)) == net
