"""The wheel that a table file names, and its reports as the table's events."""

from collections.abc import Callable

from drivers import cammegh
from drivers.device import DeviceContext
from drivers.hal import SerialPort
from firmware_app.config.table_file import TableFile
from firmware_app.records import events


def make_wheel(
    context: DeviceContext, table_file: TableFile, last_frame: str, post: Callable[[events.Event], None]
) -> cammegh.Wheel:
    wheel = table_file.setup.wheel

    def heard(report: cammegh.Report) -> None:
        if report.what != "fault" and report.what != "reset":
            details = report.spin, report.number, report.text, report.stale
            post(events.WheelReport(report.what, *details, frame=report.frame))

    codec = cammegh.CammeghCodec(wheel.model, last_frame)
    return cammegh.Wheel(context, SerialPort(wheel.port, cammegh.BAUD), codec, wheel.mode == "status", heard)
