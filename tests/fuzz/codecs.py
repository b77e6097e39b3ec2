"""Device codecs. None may raise, hoard bytes, depend on how reads were split, or miss the next good frame."""

from functools import partial, reduce
from operator import xor
from unittest.mock import Mock

from drivers import card_reader, keyboard
from drivers.bets import feig
from drivers.cabinet import bills, id003
from drivers.shoes import angel_eye, barcode, bee_tek, reports
from drivers.wheel import cammegh
from firmware_app.games.cards import DECK
from hal_sim.devices.keypads import CardReader as CardReaderTwin
from hal_sim.devices.keypads import as_alt_code
from tests.drivers import frames, test_id003, test_printer
from tests.fuzz.target import Target, pieces


def held(codec):
    return max(len(value) for value in vars(codec).values() if isinstance(value, bytes | str))


def heard(codec, reads, most_held, *now):
    found = []
    for read in reads:
        found += codec.feed(read, *now)
        assert held(codec) <= most_held
    return found


def angel_eye_frame(body):
    return b"\x05%s\x03%02X" % (body, reduce(xor, body + b"\x03"))


def key_presses(*codes):
    return b"".join(keyboard.INPUT_EVENT.pack(0, 0, 1, code, value) for code in codes for value in (1, 0))


LET_GO = key_presses(29, 56, 42)  # the noise may have left Ctrl, Alt or Shift down


def with_checksums(frame, data):
    """The bytes, and then each line of them in a sound frame, since no mutation finds a checksum."""
    return data + b"".join(frame(line[:50]) for line in data.split(b"\n") if line)


def shoe(make, most_held, nine_of_spades, data):
    def cards(reads):
        """Whether rubbish is `Garbled` once or twice does depend on the reads, and means the same."""
        found = [report for report, _ in heard(make(), reads, most_held, 0.0)]
        return [report for report in found if report != reports.Garbled()]

    found = cards(pieces(data + nine_of_spades))
    assert found == cards([data + nine_of_spades])
    assert {getattr(report, "card", None) for report in found} <= {None, *DECK}
    assert found[-1].card == "9S"
    return len(found) > 1


def angel_eye_shoe(data):
    next_card = angel_eye_frame(b"0P") + angel_eye_frame(b"1D\x81\xb9")
    return shoe(angel_eye.AngelEyeCodec, 20, next_card, with_checksums(angel_eye_frame, data))


def keyboard_shoe(data):
    whole_events = data + bytes(-len(data) % keyboard.INPUT_EVENT.size)  # the kernel never gives part of one
    make = partial(barcode.KeyboardBarcodeCodec, barcode.STANDARD_CODES, 0)
    return shoe(make, barcode.LONGEST_SCAN + 1, LET_GO + key_presses(28, 2, 11, 10, 11, 28), whole_events)


def players_cards(data):
    """The stripe after the noise is read twice, since the first may follow half a card."""
    cards, stripe = [], Mock()
    CardReaderTwin(stripe).swipe("%NAME?;77?")
    reader = card_reader.CardReader(Mock(), "", cards.append)
    reader.connect()
    for piece in pieces(
        data + bytes(-len(data) % keyboard.INPUT_EVENT.size) + LET_GO + 2 * stripe.send.call_args.args[0]
    ):
        reader.received(piece)
        assert held(reader) <= card_reader.LONGEST_SWIPE + 1
    assert cards[-1] == "77"
    assert "NAME" not in str(cards[-2])
    return any(cards[:-2])


def wheel(data):
    data += b"\r\n*X;2;500;17;0;0;0\r\n*X;5;501; 9;0;0;0\r\n"
    for model in ("mercury-360", "slingshot-2"):
        found = heard(cammegh.CammeghCodec(model), pieces(data), cammegh.LONGEST_LINE, 0.0)
        assert found == cammegh.CammeghCodec(model).feed(data, 0.0)
        assert all(report.number in range(37) for report in found if report.what == "number")
        assert found[-1].number == 9
    return len(found) > 2


def feig_frame(body):
    frame = bytes([len(body) + 3]) + body
    return frame + feig.crc(frame)


def reader(data):
    """One frame can lie inside another, so here the reads may matter. What is heard must have been sent."""
    data = with_checksums(feig_frame, data) + bytes(feig.LONGEST_FRAME)
    codec = feig.FeigCodec()
    found = heard(codec, pieces(data), feig.LONGEST_FRAME)
    assert all(len(uid) == 16 and bytes.fromhex(uid) in data for reply in found for uid in reply.uids)
    assert codec.feed(frames.FEIG_STANDARD_REPLY) == [feig.Reply(0, feig.INVENTORY, 0, ("E0040150A05F02B7",))]
    return found


def validator_codec(data):
    data = with_checksums(test_id003.framed, data) + bytes(id003.LONGEST_FRAME)
    codec = id003.Id003Codec()
    found = heard(codec, pieces(data), id003.LONGEST_FRAME)
    for frame in found:
        assert test_id003.framed(bytes([frame.code]) + frame.data) in data
        assert id003.slot_in(frame.data) in range(9)
        assert set(id003.ticket_in(frame.data)) <= set("0123456789")
        assert id003.fault_in(frame).isprintable()
    assert codec.feed(test_id003.framed(b"\x11")) == [(0x11, b"")]
    return found


def bill_table(data):
    """A slot is taken only if every entry for it gives the table file's worth, and all are of one country."""
    table = data[:248]
    entries = id003.bills_in(table)
    assert (entries is None) == bool(len(table) % 4)
    slots, problem = bills.Bills(test_id003.EUROS).compare(entries or [])
    taken = [table[at : at + 4] for at in range(0, len(table), 4) if table[at] - 0x60 in slots and table[at + 2]]
    assert all(value * 10**power == test_id003.EUROS[code - 0x61] for code, _, value, power in taken)
    assert {entry[0] - 0x60 for entry in taken} == slots
    assert len({entry[1] for entry in taken}) == (0 if problem else 1)
    assert len(problem) < 80
    return slots


def validator(data):
    """Each line is the reply to one command. With no order given, no note may be stacked or paid for."""
    host = test_id003.Host(test_id003.STARTS)
    replies = [test_id003.framed(line[:50]) for line in data.split(b"\n")[:40] if line]
    host.orders, host.cable.to_device = {}, lambda _: b"?"
    host.cable.on_bytes = lambda _: replies and host.cable.send(replies.pop(0))
    host.run(0.25 * len(replies))
    assert not {id003.STACK, id003.ACKNOWLEDGE, id003.RESET}.intersection(host.commands)
    return host.reports


def printer(data):
    """Each line replaces one reply. A ticket ends once, and is sent once unless it is `not printed`."""
    host, replies = test_printer.Host(), data.split(b"\n")[:40]
    host.cable.to_host = lambda reply: replies.pop(0)[:50] if replies else reply
    host.print(seconds=30)
    assert len(host.outcomes) == 1
    assert b"".join(host.cable.written).count(b"CASH OUT") == (host.outcomes != ["not printed"])
    return host.outcomes == ["printed"]


ANGEL_EYE = [
    b"".join(frames.ANGEL_EYE_HAND),
    b"".join(frames.ANGEL_EYE_BURN),
    b"1d\x81\xa2\n2E\x82\n3e\n4i\x81\xa2\n5R\x81\xa2\n6C\n7L\n8G\xf0\n9E\x81\n0S\n",
]
BEE_TEK = [
    b"[Game]<Card:QC>\r\n[Game]<Card:4S>\r\n[Manual Burn Cards]<Card:10H>\r\n[Game]<Card:4H>\r\n",
    b"[Game]<Alarm:E3 read>\r\n[Game]<Game>\r\n[Game]<Alarm:E5>\r\n<W0x1F>",
]
BARCODES = [b"3120\r\n1040\r\n3010\r\n2040\r\n", b"4130\r9999\n", b"]C01010\t\x023120\x03"]
ALT_CODES = b"".join(map(as_alt_code, "]C01010\r"))
WHEEL = [
    b"".join(b"*X;%d;007;17;%c;210;0\r\n" % each for each in zip((1, 2, 3, 4, 5, 7), flags, strict=True))
    for flags in (b"000000", b"041280")
] + [b"*S\r\n*N\r\n*W 17\r\n*S\r\n*W00\r\n"]
READER = [frames.FEIG_ADVANCED_REPLY + frames.FEIG_REQUEST, frames.FEIG_STANDARD_REPLY[1:-2] + b"\n\x01\xb0\x01\n"]
VALIDATOR = [b"\x12\n\x13\x61\n\x14\n\x15\n\x16\n\x11\n", b"\x13\x6f012345678901234567\n\x19\n\x49\xa2\n\x40\n\x4b\n"]
VALIDATOR += [b"\x1b\n\x13\x62\n\x8aa\x01\x01\0b\x01\x02\0\n\x13\x62\n"]
PRINTER = [b"\x12\n\x12\n \n\x02\n\x12\n\x12\n" + b" \n" * 13 + b"\x02\n\x12", b"\x1a\n\x7e\n\x1e\n\x03\n\x00\n"]

TARGETS = {
    "angel-eye": Target(angel_eye_shoe, ANGEL_EYE, 200),
    "bee-tek": Target(
        partial(shoe, bee_tek.BeeTekCodec, 2 * bee_tek.LONGEST_MESSAGE, b"[Game]<Card:9S>"), BEE_TEK, 200
    ),
    "barcode": Target(
        partial(shoe, partial(barcode.BarcodeCodec, barcode.STANDARD_CODES, 0), barcode.LONGEST_SCAN + 1, b"\r1090\r"),
        BARCODES,
        200,
    ),
    "keyboard": Target(keyboard_shoe, [key_presses(4, 2, 3, 11, 28, 79, 82, 96, 30), ALT_CODES], 200),
    "card-reader": Target(players_cards, [key_presses(4, 2, 3, 11, 28, 39, 2, 42, 53, 28)], 200),
    "wheel": Target(wheel, WHEEL, 200),
    "feig": Target(reader, READER, 100),
    "id003": Target(validator_codec, VALIDATOR, 200),
    "bill-table": Target(bill_table, [test_id003.EURO_TABLE[3:-2], b"b\xe0\x05\0b\x01\x05\0"], 200),
    "validator": Target(validator, VALIDATOR, 50),
    "printer": Target(printer, PRINTER, 50),
}
