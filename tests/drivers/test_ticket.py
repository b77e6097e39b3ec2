"""The bytes that a printer is sent are drawn as it would print them, and zxing-cpp reads the picture."""

import random
import re
from itertools import groupby

import pytest
import zxingcpp
from PIL import Image, ImageDraw

from drivers.cabinet.printer import MOST_BYTES, ticket_bytes
from drivers.cabinet.ticket import Layout
from firmware_app.errors import UnusableInputError
from tests.cabinet.books import cabinet
from tests.support import script

LINES = ["slot-1", "CASH OUT TICKET", "12.50", "Valid until 2027-01-31 23:59 UTC"]
NUMBER = "012345678901234567"
LINE_DOTS, CHARACTER_DOTS = 30, 12
NO_INK = re.compile(rb"\x00|\x10\x04.|\x1b@|\x1ba\x01|\x1dI.")


def drawn(data, width_mm=65, dpi=203):
    """The paper up to the cut. A line of text is a black box, which is the worst that it can be to a barcode."""
    width, top = round(width_mm * dpi / 25.4), 0
    paper = Image.new("L", (width, 4000), 255)
    while not data.startswith(b"\x1dV\x01"):
        if found := NO_INK.match(data):
            data = data[found.end() :]
        elif data.startswith(b"\x1dv0\x03"):
            across, rows = int.from_bytes(data[4:6], "little"), int.from_bytes(data[6:8], "little")
            picture = Image.frombytes("1", (8 * across, rows), data[8 : 8 + across * rows], "raw", "1;I")
            paper.paste(picture.resize((16 * across, 2 * rows)), (width // 2 - 8 * across, top))
            data, top = data[8 + across * rows :], top + 2 * rows
        else:
            line, data = data.split(b"\n", 1)
            assert re.fullmatch(rb"[ -~]*", line)
            half = len(line) * CHARACTER_DOTS // 2
            assert half < width // 2
            if line:
                ImageDraw.Draw(paper).rectangle((width // 2 - half, top, width // 2 + half, top + 23), 0)
            top += LINE_DOTS
    return paper.crop((0, 0, width, top))


def read(paper):
    return [(code.format, code.text) for code in zxingcpp.read_barcodes(paper)]


def test_the_ticket_of_a_cash_out_is_read_by_another_decoder_and_pays():
    with cabinet() as slot:
        slot.do("bill 20")
        cable, sent = slot.rig.printer.cable, []
        hear = cable.on_bytes
        cable.on_bytes = lambda data: (sent.append(data), hear(data))
        slot.do("cash-out")
        paper = drawn(b"".join(sent))
        ((kind, number),) = read(paper)
        assert (kind, round(paper.height / 8)) == (zxingcpp.BarcodeFormat.ITF, 156)
        slot.do(f"ticket {number}; expect credit 20")


def test_every_pair_of_digits_is_read_either_way_round():
    pairs = [f"{pair:02}" for pair in range(100)] + ["00"] * 8
    random.Random(1).shuffle(pairs)
    for number in ["0" * 18, "9" * 18, *re.findall(".{18}", "".join(pairs))]:
        paper = drawn(ticket_bytes(Layout().parts(LINES, number)))
        assert read(paper) == read(paper.rotate(180)) == [(zxingcpp.BarcodeFormat.ITF, number)]


@pytest.mark.parametrize(
    ("settings", "narrow_dots"),
    [
        ({}, 4),
        ({"dpi": 180}, 4),
        ({"dpi": 300, "bar_length_mm": 9}, 6),
        ({"narrow_bar_mm": 0.75, "bar_length_mm": 12, "ticket_length_mm": 200}, 6),
        ({"narrow_bar_mm": 0.25, "bar_length_mm": 40, "ticket_length_mm": 120, "ticket_width_mm": 58}, 2),
    ],
)
def test_the_sizes_are_those_of_the_table_file(settings, narrow_dots):
    sets = "; ".join(f"set printer.{key} {value}" for key, value in settings.items())
    section = script(sets, "slot").table_file.setup.printer
    paper = drawn(ticket_bytes(section.layout.parts(LINES, NUMBER)), section.ticket_width_mm, section.dpi)
    mm = 25.4 / section.dpi
    assert read(paper) == [(zxingcpp.BarcodeFormat.ITF, NUMBER)]
    assert paper.height * mm == pytest.approx(section.ticket_length_mm, abs=0.25)
    middle = paper.crop((paper.width // 2, 0, paper.width // 2 + 1, paper.height)).tobytes()
    runs = [len(list(run)) for _, run in groupby(middle)]
    before, *code, after, caption, end = runs[-101:]
    assert set(code) == {narrow_dots, 3 * narrow_dots}
    assert min(before, after) >= 10 * narrow_dots
    first_bar = paper.height - end - caption - after - sum(code)
    across = paper.crop((0, first_bar, paper.width, first_bar + 1)).tobytes().count(0)
    assert across * mm == pytest.approx(section.bar_length_mm, abs=1.2)


def test_a_long_name_is_wrapped_and_the_ticket_keeps_its_length():
    data = ticket_bytes(Layout().parts(["The Grand " * 6, *LINES[1:]], NUMBER))
    assert (round(drawn(data).height / 8), data.count(b"Grand")) == (156, 6)
    assert len(data) <= MOST_BYTES


@pytest.mark.parametrize(
    ("setting", "problem"),
    [("ticket_length_mm 120", "do not fit"), ("narrow_bar_mm 1", "do not fit"), ("bar_length_mm 30", "most is 4000")],
)
def test_a_ticket_that_cannot_be_printed_is_refused_with_the_table_file(setting, problem):
    with pytest.raises(UnusableInputError, match=problem):
        script(f"set printer.{setting}", "slot")


@pytest.mark.parametrize("number", ["1", "1" * 19, "1" * 18 + "\n", "²" * 18])
def test_a_number_has_18_digits(number):
    with pytest.raises(ValueError, match="18 digits"):
        Layout().parts([], number)
