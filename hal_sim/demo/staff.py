"""The demo's users, and the touch screen at which they sign in."""

from pathlib import Path

from msgspec.structs import replace

from firmware_app.config.table_file import TableFile
from firmware_app.console import users

PASSWORD = "croupier"
PIN = "1234"


def gets_touch_screen(table_file: TableFile) -> bool:
    """A table that takes no commands has other rules, which a screen would change."""
    return table_file.setup.takes_commands and not table_file.is_cabinet


def add_users(state: Path) -> bool:
    """Returns whether the folder has them. It is stamped simulated by now, so they can never be a real table's."""
    with users.editing_users(state) as known:
        if not known:
            known["demo"] = users.new_user("technician", PASSWORD)
            known["pit"] = replace(known["demo"], role="supervisor")
        if known.keys() == {"demo", "pit"} and known["pit"].role == "supervisor" and not known["pit"].pin:
            users.set_pin("pit", PIN, known)
            known["deal"] = replace(users.nobody(), role="dealer", pin=known["pit"].pin)
        return known.keys() >= {"demo", "pit", "deal"}


def touch_screen_notice(*, has_users: bool) -> str:
    """Short, so that the demo's first line takes only two rows above the picture."""
    who = f": users deal and pit, PIN {PIN}" if has_users else ""
    return f" The touch screen is at /touch{who}."
