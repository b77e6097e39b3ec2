from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drivers.keyboard import INPUT_EVENT
from drivers.shoes import reports as said
from drivers.shoes.angel_eye import AngelEyeCodec
from drivers.shoes.barcode import STANDARD_CODES, BarcodeCodec, KeyboardBarcodeCodec
from drivers.shoes.bee_tek import BeeTekCodec
from hal_sim.devices.angel_eye import frame
from hal_sim.devices.keypads import key_records
from tests.drivers.frames import ANGEL_EYE_BURN, ANGEL_EYE_HAND, ANY_BYTE, FEEDINGS, byte_by_byte

UNREAD = said.Unread("the shoe could not read a card")


def heard(codec, pieces, now=0.0):
    return [report for piece in pieces for report, _ in codec.feed(piece, now)]


@pytest.mark.parametrize("feeding", FEEDINGS)
class TestPublishedFrames:
    @pytest.mark.parametrize("copies", [1, 3])
    def test_angel_eyes_recorded_hand(self, feeding, copies):
        frames = [each for each in ANGEL_EYE_HAND for _ in range(copies)]
        places = ["player-1", "banker-1", "player-2", "banker-2"]
        assert heard(AngelEyeCodec(), feeding(frames, ANY_BYTE)) == [
            said.Restarted(),
            *(said.Drawn(None, place) for place in places),
            *map(said.Revealed, ["QC", "4S", "AC", "4H"], places),
            said.Called(("banker", "banker-pair")),
        ]

    def test_angel_eyes_recorded_burn(self, feeding):
        assert heard(AngelEyeCodec(), feeding(ANGEL_EYE_BURN, ANY_BYTE)) == [
            said.Burnt("2C", starts_shoe=True),
            said.Burnt("JD", starts_shoe=False),
            said.Burnt("2C", starts_shoe=False),
        ]

    def test_bee_tek(self, feeding):
        messages = {
            b"[Manual Burn Cards]<Card:4S>": said.Drawn("4S"),
            b"[Game]<Alarm:E3 Card Not Read>": UNREAD,
            b"[Game]<Card:TH>": said.Drawn("TH"),
            b"[GameAlarm]<Alarm:E3 Card Not Read>": UNREAD,
            b"[Game]<Card:10H>": said.Drawn("TH"),
            b"[Game]<Game>": UNREAD,
            b"<W0x01>": said.Notice("warning W0x01"),
            b"[GameAlarm]<Alarm:E31 Jam>": said.Fault("E31 Jam"),
        }
        assert heard(BeeTekCodec(), feeding(list(messages), ANY_BYTE)) == list(messages.values())

    def test_barcodes(self, feeding):
        noise = bytes(range(32))  # any other byte from a scanner is an alarm
        codes = [b"1010\r", b"4130\n", b"2100\r\n", b"3090\r"]
        cards = heard(BarcodeCodec(STANDARD_CODES, 0.5), feeding(codes, noise))
        assert cards == list(map(said.Drawn, ["AS", "KD", "TH", "9C"]))


def test_the_simulated_angel_eye_makes_the_recorded_frames():
    for recorded in ANGEL_EYE_HAND + ANGEL_EYE_BURN:
        assert frame(recorded[1] - 0x30, chr(recorded[2]), recorded[3:-3]) == recorded


def test_angel_eye_takes_no_frame_with_any_bit_flipped_and_goes_by_its_repeat():
    sound = ANGEL_EYE_HAND[5]
    for bit in range(8 * len(sound)):
        damaged = (int.from_bytes(sound) ^ 1 << bit).to_bytes(len(sound))
        codec = AngelEyeCodec()
        assert heard(codec, [damaged]) == []
        assert heard(codec, [sound]) == [said.Revealed("QC", "player-1")]


@pytest.mark.parametrize(
    ("numbers", "gaps"), [([8, 9, 1, 2], 0), ([9, 0, 1], 0), ([5], 0), ([1, 3], 1), ([8, 1], 1), ([9, 2], 1)]
)
def test_angel_eye_notices_a_gap_in_its_numbering(numbers, gaps):
    assert heard(AngelEyeCodec(), [frame(seq, "P") for seq in numbers]) == [said.FrameLost()] * gaps


@pytest.mark.parametrize(
    ("frames", "reports"),
    [
        ([("E", 0x82), ("d", 0x85, 0x80), ("i", 0x81, 0xB9), ("e", 0x82)], [("drawn", None), ("discarded", "9S")]),
        ([("E", 0x82), ("d", 0x85, 0xB9), ("e", 0x82)], [("drawn", "9S"), ("kept", "9S")]),
        ([("R", 0x81, 0xB9)], [("kept", "9S")]),
    ],
)
def test_angel_eyes_overdraws(frames, reports):
    sent = [frame(seq, kind, bytes(payload)) for seq, (kind, *payload) in enumerate(frames, 1)]
    assert heard(AngelEyeCodec(), sent) == [said.Overdrawn(*report) for report in reports]


@pytest.mark.parametrize(
    ("kind", "payload", "report"),
    [
        ("G", b"\x91", said.Called(("player", "player-pair"))),
        ("G", b"\xa3", said.Called(("tie", "player-pair", "banker-pair"))),
        ("G", b"\xd0", said.Called(("banker",))),
        ("G", b"\xf0", said.Called(())),
        ("E", b"\x81", UNREAD),
        ("E", b"\xc4", said.Fault("a card was pushed back")),
        ("C", b"", said.CutCard()),
        ("M", b"123456", said.Notice("a preset changed")),
        ("D", b"\x81\xbe", said.Unread("the shoe gave no valid card for player-1")),
        ("D", b"\x81", said.Fault("a frame of type D that we do not understand")),
    ],
)
def test_angel_eyes_other_frames(kind, payload, report):
    assert heard(AngelEyeCodec(), [frame(1, kind, payload)]) == [report]


def test_bee_teks_alarm_and_failed_read_for_one_card_are_one_misread():
    codec = BeeTekCodec()
    assert heard(codec, [b"[Game]<Alarm:E3 Card Not Read>[Game]<Game>"]) == [UNREAD]
    assert heard(codec, [b"[Game]<Game>"], now=0.6) == [UNREAD]


@pytest.mark.parametrize("damaged", [b"[Game]<Card:4", b"me]<Card:4S>", b"[Game]<Card:4\xd3>", b"[Game]<Cbrd:4S>"])
def test_bee_tek_does_not_pass_over_a_damaged_card_in_silence(damaged):
    pieces = byte_by_byte([damaged, b"[Game]<Card:5H>"], b"")
    assert heard(BeeTekCodec(), pieces) == [said.Garbled(), said.Drawn("5H")]


def test_a_repeat_is_in_doubt_once_and_only_time_tells_it_from_an_equal_card():
    codec = BarcodeCodec(STANDARD_CODES, 0.5)
    found = [heard(codec, [b"1010\r"], now) for now in (10.0, 10.2, 10.4, 11.0, 11.6)]
    assert found == [[said.Drawn("AS")], [said.Garbled()], [], [said.Drawn("AS")], [said.Drawn("AS")]]


@pytest.mark.parametrize("ending", [*(bytes([byte]) for byte in range(32)), b""])
@pytest.mark.parametrize("prefix", [b"", b"\x02", b"]C0", b"]E4", b"]d1"])
def test_a_code_may_have_a_prefix_and_any_ending_or_none(prefix, ending):
    codec = BarcodeCodec(STANDARD_CODES, 0.5)
    assert heard(codec, [prefix + b"1010" + ending]) + heard(codec, [b""], 0.21) == [said.Drawn("AS")]
    assert heard(codec, [b""], 10.0) == []


@given(st.binary(max_size=200).filter(lambda data: max(data, default=0) >= 32))
def test_no_bytes_from_a_scanner_end_as_nothing(data):
    codec = BarcodeCodec(STANDARD_CODES, 0.5)
    assert heard(codec, [data]) + heard(codec, [b""], 3.01)


def test_no_damage_to_one_byte_of_a_bee_teks_card_ends_as_nothing():
    sound = b"[Game]<Card:4S>"
    for at, byte in product(range(len(sound)), [b"", *(bytes([each]) for each in range(256))]):
        codec, damaged = BeeTekCodec(), sound[:at] + byte + sound[at + 1 :]
        found = heard(codec, [damaged]) + heard(codec, [b""], 3.01)
        assert any(not isinstance(report, said.Notice) for report in found), damaged


@pytest.mark.parametrize("code", [b"1011", b"5010", b"1140", b"101", b"10101010", b"1" * 9000])
def test_a_barcode_that_is_no_card_is_a_misread(code):
    (report,) = heard(BarcodeCodec(STANDARD_CODES, 0.5), [code + b"\r"])
    assert isinstance(report, said.Unread)


def test_a_keyboard_scanner_is_read_by_its_key_presses_alone():
    held = INPUT_EVENT.pack(0, 0, 1, 2, 2)
    keys = [key_records(code, True) + held + key_records(code, False) for code in (5, 2, 4, 11, 28)]
    assert heard(KeyboardBarcodeCodec(STANDARD_CODES, 0.5), byte_by_byte(keys, b"")) == [said.Drawn("KD")]


def test_keys_that_the_kernel_dropped_spoil_the_code():
    keys = [key_records(code, True) for code in (5, 2, 4, 11, 28)]
    keys.insert(2, INPUT_EVENT.pack(0, 0, 0, 3, 0))
    (report,) = heard(KeyboardBarcodeCodec(STANDARD_CODES, 0.5), keys)
    assert isinstance(report, said.Unread)


@given(st.lists(st.binary(max_size=600)))
def test_no_noise_keeps_a_codec_from_the_next_card(noise):
    bee_tek, angel_eye = BeeTekCodec(), AngelEyeCodec()
    heard(bee_tek, noise)
    heard(angel_eye, noise)
    assert heard(bee_tek, [b"[Game]<Card:4S>"])[-1] == said.Drawn("4S")
    assert heard(angel_eye, [ANGEL_EYE_HAND[5]])[-1] == said.Revealed("QC", "player-1")


def test_a_bad_code_that_ends_with_tab_is_a_misread():
    assert heard(BarcodeCodec(STANDARD_CODES, 0.5), [b"9999\t"]) == [said.Unread("the barcode is not a card's")]


@pytest.mark.parametrize("length", range(1, len(b"[Game]<Card:4S>")))
def test_bee_tek_names_a_report_that_stops_at_any_byte(length):
    half, codec = b"[Game]<Card:4S>"[:length], BeeTekCodec()
    assert heard(codec, [half]) + heard(codec, [b""], 3.0) == [said.Garbled()]
    assert heard(BeeTekCodec(), [half, b"[Game]<Card:5H>"]) == [said.Garbled(), said.Drawn("5H")]
