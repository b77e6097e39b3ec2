"""The shoe that a table file names, and its reports as the table's events."""

from collections.abc import Callable
from typing import cast

from drivers.device import DeviceContext
from drivers.hal import SerialPort
from drivers.shoes import angel_eye, barcode, bee_tek, reports
from drivers.shoes.shoe import Shoe
from firmware_app.config.table_file import TableFile
from firmware_app.games.cards import Card
from firmware_app.records import events


def shoe_baud(table_file: TableFile) -> int:
    shoe = table_file.setup.shoe
    return shoe.baud or {"angel-eye": angel_eye.BAUD, "bee-tek": bee_tek.BAUD}.get(shoe.driver, barcode.BAUD)


def make_shoe(
    context: DeviceContext, table_file: TableFile, last_frame: str, post: Callable[[events.Event], None]
) -> Shoe:
    shoe = table_file.setup.shoe
    codes = table_file.barcodes or barcode.STANDARD_CODES
    port: SerialPort | str = SerialPort(shoe.port, shoe_baud(table_file))
    codec: reports.Codec
    if shoe.driver == "angel-eye":
        codec = angel_eye.AngelEyeCodec(last_frame)
    elif shoe.driver == "bee-tek":
        codec = bee_tek.BeeTekCodec()
    elif shoe.driver == "barcode":
        codec = barcode.BarcodeCodec(codes, shoe.repeat_seconds)
    else:
        codec, port = barcode.KeyboardBarcodeCodec(codes, shoe.repeat_seconds), shoe.port
    return Shoe(context, port, codec, lambda report, frame: post(as_event(report, frame)))


def as_event(report: reports.Report, frame: str) -> events.Event:
    match report:
        case reports.Drawn(card, place):
            return events.CardDrawn(cast(Card | None, card), place, frame=frame)
        case reports.Revealed(card, place):
            return events.CardRevealed(Card(card), place, frame=frame)
        case reports.Unread(reason):
            return events.Misread(reason, frame=frame)
        case reports.FrameLost():
            return events.FrameLost(frame=frame)
        case reports.Called(call):
            return events.ShoeResult(call, frame=frame)
        case reports.Restarted():
            return events.ShoeRestarted(frame=frame)
        case reports.Overdrawn(fate, card):
            return events.Overdraw(fate, cast(Card | None, card), frame=frame)
        case reports.Burnt(card, starts_shoe):
            return events.CardBurnt(cast(Card | None, card), starts_shoe, frame=frame)
        case reports.CutCard():
            return events.CutCard(frame=frame)
    return events.Blind("part of a card's report came from the shoe")
