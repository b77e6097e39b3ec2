"""A floor of tables, linked through PostgreSQL. The daemon imports only the endpoint's side, which needs no psycopg."""

from importlib import import_module

from firmware_app.errors import UnusableInputError


def require_psycopg() -> None:
    try:
        import_module("psycopg")
    except ImportError as error:
        raise UnusableInputError(
            "the floor needs psycopg. Install croupier with its floor extra: pip install 'croupier[floor]'"
        ) from error
