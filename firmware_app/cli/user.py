"""The `user` commands. They work whether or not the table is running."""

import sys
from pathlib import Path
from typing import get_args

import click

from firmware_app.cli.exits import STATE
from firmware_app.console import users

FROM_STDIN = click.option("--password-stdin", is_flag=True, help="Read it from standard input's first line.")


@click.group()
def user() -> None:
    """Manage the users of the console and the touch screen."""


@user.command()
@click.argument("name")
@click.option("--role", type=click.Choice(get_args(users.Role), case_sensitive=False), required=True)
@click.option("--pin", "with_pin", is_flag=True, help="Take a PIN for the touch screen, in place of a password.")
@STATE
@FROM_STDIN
def add(name: str, role: users.Role, with_pin: bool, state: Path, password_stdin: bool) -> None:
    """Add a user."""
    name = users.user_name(name)
    secret = _secret("PIN" if with_pin else "Password", password_stdin)
    with users.editing_users(state) as known:
        users.add(name, role, None if with_pin else secret, known)
        if with_pin:
            users.set_pin(name, secret, known)


@user.command()
@click.argument("name")
@STATE
@FROM_STDIN
def password(name: str, state: Path, password_stdin: bool) -> None:
    """Change a user's password."""
    secret = _secret("Password", password_stdin)
    with users.editing_users(state) as known:
        users.set_password(name, secret, known)


@user.command()
@click.argument("name")
@STATE
@FROM_STDIN
def pin(name: str, state: Path, password_stdin: bool) -> None:
    """Give a user a PIN for the touch screen, or change it."""
    secret = _secret("PIN", password_stdin)
    with users.editing_users(state) as known:
        users.set_pin(name, secret, known)


@user.command()
@click.argument("name")
@click.option("--withdraw", is_flag=True, help="Their card is lost or handed in.")
@STATE
@FROM_STDIN
def card(name: str, withdraw: bool, state: Path, password_stdin: bool) -> None:
    """Give a user a card for the touch screen. Swipe it twice at a reader that types like a keyboard."""
    secret = None if withdraw else _secret("Card", password_stdin)
    with users.editing_users(state) as known:
        users.set_card(name, secret, known)


@user.command()
@click.argument("name")
@STATE
def remove(name: str, state: Path) -> None:
    """Remove a user, and end any login of theirs."""
    with users.editing_users(state) as known:
        users.existing(name, known)
        del known[name.lower()]


@user.command("list")
@STATE
def list_users(state: Path) -> None:
    """List the users and their roles."""
    for name, found in users.load_users(state).items():
        click.echo(f"{name} {found.role}")


def _secret(what: str, from_stdin: bool) -> str:
    if from_stdin:
        return sys.stdin.buffer.readline(1000).decode("latin-1").rstrip("\r\n")
    return str(click.prompt(what, hide_input=True, confirmation_prompt=True))
