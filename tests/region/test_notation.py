"""Writing and reading amounts, and the keys that say how."""

import re
import subprocess
import sys

import pytest
from babel import localedata, numbers
from hypothesis import given
from hypothesis import strategies as st

from drivers.font import GLYPHS
from firmware_app.config.load import table_of
from firmware_app.errors import UnusableInputError
from firmware_app.games.money import LARGEST_AMOUNT, briefly, with_cents
from firmware_app.records.region import Region
from firmware_app.region.notation import PLAIN, notation_of
from firmware_app.region.reading import read_amount, read_net
from tests.sweeps import sample

AMOUNTS = (1, 50, 100, 99_999, 100_000, 123_456_789, LARGEST_AMOUNT * 100 - 1, LARGEST_AMOUNT * 100)


def region(text):
    return table_of("table.toml", f"game = 'baccarat'\n{text}").region


@pytest.mark.parametrize(
    ("currency", "locale", "screen", "ascii_", "leds"),
    [
        ("EUR", "de_DE", "1.234.567,00 €", "1.234.567,00 EUR", "1.234.567,00"),
        ("EUR", "fr_FR", "1 234 567,00 €", "1.234.567,00 EUR", "1.234.567,00"),
        ("VND", "vi_VN", "1.234.567 ₫", "1.234.567 VND", "1.234.567"),
        ("VND", None, "₫1,234,567", "VND 1,234,567", "1,234,567"),
        ("USD", "en_US", "$1,234,567.00", "$1,234,567.00", "1,234,567.00"),
        ("INR", "en_IN", "₹12,34,567.00", "INR 12,34,567.00", "12,34,567.00"),
        ("CHF", "de_CH", "CHF 1'234'567.00", "CHF 1'234'567.00", "1'234'567.00"),
        ("EGP", "ar_EG", "1,234,567.00 EGP", "1,234,567.00 EGP", "1,234,567.00"),
        (None, "de_DE", "1.234.567,00", "1.234.567,00", "1.234.567,00"),
    ],
)
def test_an_amount_on_each_medium(currency, locale, screen, ascii_, leds):
    written = [notation_of(Region(currency, locale), each).full(123_456_700) for each in ("screen", "ascii", "leds")]
    assert written == [screen, ascii_, leds]


def test_a_fraction_is_never_hidden():
    dong = notation_of(Region("VND", "vi_VN"))
    assert [dong.full(50), dong.brief(-100_050), dong.full(0)] == ["0,50 ₫", "-1.000,50 ₫", "0 ₫"]


def test_with_no_key_amounts_are_plain():
    for amount in (0, -5, *AMOUNTS):
        assert (PLAIN.full(amount), PLAIN.brief(amount)) == (with_cents(amount), briefly(amount))


def way_of_writing(locale):
    return numbers.format_currency(-1234567.5, "EUR", locale=locale)


@pytest.mark.slow
def test_every_locale_shows_what_each_medium_can_and_reads_it_back():
    for locale in sample(sorted(localedata.locale_identifiers()), 1, kind=way_of_writing):
        own = numbers.get_territory_currencies(locale.rpartition("_")[2])
        for currency in {None, "VND", "EUR", *own}:
            screen, console, leds = (notation_of(Region(currency, locale), m) for m in ("screen", "ascii", "leds"))
            for amount in AMOUNTS:
                assert set(leds.full(amount)) <= GLYPHS.keys() - {" "}, locale
                assert re.fullmatch("[ -~]+", console.full(amount)), locale
                assert screen.full(amount).isprintable(), locale
                for writer, reader in ((screen, screen), (console, console), (leds, console), (PLAIN, console)):
                    assert read_net(writer.full(-amount), reader) == -amount, locale
                    assert read_amount(writer.brief(amount), reader) == amount, locale


def test_what_babel_writes_in_any_locale_and_its_own_digits_is_read():
    for locale in localedata.locale_identifiers():
        for currency in numbers.get_territory_currencies(locale.rpartition("_")[2]):
            cell = numbers.format_currency(1234567.5, currency, locale=locale, currency_digits=False)
            if currency != "CVE":  # the escudo's sign is its point
                assert read_amount(cell, notation_of(Region(currency, locale))) == 123_456_750, locale
    arabic = "\u200f\u0661\u066c\u0660\u0660\u0660\u066b\u0665\u0660\u00a0\u062c.\u0645.\u200f"
    assert read_amount(arabic, notation_of(Region("EGP", "ar_EG"))) == 100_050


@pytest.mark.parametrize(
    ("locale", "text", "complaint"),
    [
        ("de_DE", "1,000", "thousands or decimals"),
        ("en_IE", "1.000", "thousands or decimals"),
        ("fr_FR", "1.000", "thousands or decimals"),
        ("de_DE", "$25", "not known as that of EUR"),
        ("de_DE", "25 CHF", "not known as that of EUR"),
        ("en_IE", "EUR.50", "not known as that of EUR"),
        ("de_DE", "25k", "not known as that of EUR"),
        *(("de_DE", text, "not an amount") for text in ("1.00.000", "1.0000", "1.000.00", "0", "-5", "€5€", "5,", "")),
        *(("de_DE", text, "not an amount") for text in ("1.000.000.000.001", "9" * 5000, "5²", "1 000.000", "(5)")),
    ],
)
def test_a_doubtful_amount_is_refused(locale, text, complaint):
    with pytest.raises(ValueError, match=complaint):
        read_amount(text, notation_of(Region("EUR", locale)))


@given(
    st.text("0159.,' -$€EUR\u00a0\u0665\u066b\u200f", max_size=12), st.sampled_from(["de_DE", "fr_CH", "en_IN", "ar"])
)
def test_any_text_is_refused_or_read_as_its_own_digits(text, locale):
    try:
        amount = read_amount(text, notation_of(Region("EUR", locale)))
    except ValueError as error:
        refusal = str(error)
    else:
        digits, refusal = int("".join(filter(str.isdecimal, text))), None
        assert amount in (digits, digits * 10, digits * 100)
    assert refusal is None or "Write" in refusal


def test_a_signs_own_dot_is_no_decimal_point():
    assert read_amount("B/.50", notation_of(Region("PAB", "es_PA"))) == 5000
    assert read_amount("$.50", notation_of(Region("USD", "en_US"))) == 50


def test_names_are_kept_in_their_standard_form():
    given = "money = { currency = 'vnd', locale = 'vi-vn' }\ntime.zone = 'asia/ho chi minh'"
    assert region(given) == Region("VND", "vi_VN", "Asia/Ho_Chi_Minh")


@pytest.mark.parametrize(
    ("key", "value", "remedy"),
    [
        *(("money.currency", value, "'VND'") for value in ("VDN", "dong", "₫")),
        ("money.currency", "euro", "'EUR'"),
        ("money.locale", "vn_VN", "'vi_VN'"),
        ("money.locale", "de_DEE", "'de_DE'"),
        ("money.locale", "../../x", "Did you mean"),
        ("time.zone", "Macau", "'Asia/Macau'"),
        ("time.zone", "Europe/Berln", "'Europe/Berlin'"),
        ("time.zone", "CET", "Area/City"),
        ("time.zone", "GMT+7", "not an offset"),
    ],
)
def test_a_wrong_name_gets_the_nearest_right_one(key, value, remedy):
    with pytest.raises(UnusableInputError, match=f"table.toml: {key}: .*{remedy}"):
        region(f"{key} = '{value}'")


def test_a_table_with_no_region_loads_neither_babel_nor_zones():
    program = (
        "import sys, firmware_app.daemon; from tests.support import play;"
        "play('bet 1 tie 5; cards QC 4S AC 4H; console status; console log');"
        "print(sorted({'babel', 'zoneinfo'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout == b"[]\n"
