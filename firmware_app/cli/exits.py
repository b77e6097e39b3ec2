"""What the commands share: options, printing, and exit status 1 for a failed check or 2 for unusable input."""

import sys
from pathlib import Path
from typing import NoReturn

import click

from firmware_app.errors import abridged, printable, without_passwords

FAILED, UNUSABLE = 1, 2

FOLDER = click.Path(file_okay=False, path_type=Path)
SOCKET_FOLDER = click.Path(file_okay=False, readable=False, path_type=Path)  # other users may enter it, and not list it
STATE = click.option("--state", type=FOLDER, required=True, help="The table's state folder.")


def say(text: str) -> None:
    click.echo(printable(text))


def fail(status: int, message: str) -> NoReturn:
    click.echo(printable(abridged(without_passwords(message))), err=True)
    sys.exit(status)
