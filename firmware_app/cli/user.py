"""The `user` commands. They work whether or not the table is running."""

import sys
from pathlib import Path
from typing import get_args

import click

from firmware_app.cli.exits import STATE
from firmware_app.console import users

FROM_STDIN = click.option("--password-stdin", is_flag=True, help="Read the password from standard input's first line.")


@click.group()
def user() -> None:
    """Manage the console's users."""


@user.command()
@click.argument("name")
@click.option("--role", type=click.Choice(get_args(users.Role), case_sensitive=False), required=True)
@STATE
@FROM_STDIN
def add(name: str, role: users.Role, state: Path, password_stdin: bool) -> None:
    """Add a user."""
    name = users.user_name(name)
    secret = _password(password_stdin)
    with users.editing_users(state) as known:
        users.add(name, role, secret, known)


@user.command()
@click.argument("name")
@STATE
@FROM_STDIN
def password(name: str, state: Path, password_stdin: bool) -> None:
    """Change a user's password."""
    secret = _password(password_stdin)
    with users.editing_users(state) as known:
        users.set_password(name, secret, known)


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


def _password(from_stdin: bool) -> str:
    if from_stdin:
        return sys.stdin.buffer.readline(1000).decode("latin-1").rstrip("\r\n")
    return str(click.prompt("Password", hide_input=True, confirmation_prompt=True))
