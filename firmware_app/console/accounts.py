"""Managing users at the console. A password is typed unseen, and is in no history or record."""

from collections.abc import Callable
from functools import partial
from typing import cast, get_args

from drivers.hal import Callback
from firmware_app.console import users
from firmware_app.console.command import Command, Shell, choose, journal_and_do
from firmware_app.errors import UnusableInputError

Edit = Callable[[dict[str, users.User]], None]


def _user(shell: Shell, action: str, name: str = "", role: str = "") -> None:
    match action.lower(), bool(name), bool(role):
        case "list", False, False:
            shell.work(lambda: [f"{each} {user.role}" for each, user in users.load_users(shell.state).items()])
        case "add", True, True:
            name, chosen = users.user_name(name), cast(users.Role, choose(role, get_args(users.Role)))
            _with_new_password(shell, partial(_add, shell, name, chosen))
        case "password", True, False:
            _with_new_password(shell, partial(_set_password, shell, users.user_name(name)))
        case "pin", True, False:
            _with_new_password(shell, partial(_set_pin, shell, users.user_name(name)), "PIN")
        case "remove", True, False:
            name = users.user_name(name)
            remove = partial(_edit, shell, f"user {name} is removed", partial(_remove, name))
            shell.confirm(f"Remove {name}, and end any login of theirs?", remove)
        case _:
            raise ValueError(
                "Write: user list, user add NAME ROLE, user password NAME, user pin NAME or user remove NAME"
            )


def _own_password(shell: Shell) -> None:
    name = shell.user

    def check(present: str) -> Callback | list[str]:
        if not users.existing(name, users.load_users(shell.state)).matches(present):
            return ["That is not your password. Nothing was changed."]
        return partial(_with_new_password, shell, partial(_set_password, shell, name))

    shell.ask_secret("present password: ", lambda present: shell.work(partial(check, present)))


def _with_new_password(shell: Shell, then: Callable[[str], None], what: str = "password") -> None:
    def compare(first: str, second: str) -> None:
        if first != second:
            raise ValueError("The two differ. Nothing was changed.")
        then(first)

    shell.ask_secret(f"new {what}: ", lambda first: shell.ask_secret("again: ", partial(compare, first)))


def _add(shell: Shell, name: str, role: users.Role, password: str) -> None:
    _edit(shell, f"user {name} is added as a {role}", lambda known: users.add(name, role, password, known))


def _set_password(shell: Shell, name: str, password: str) -> None:
    _edit(shell, f"user {name} has a new password", partial(users.set_password, name, password))


def _set_pin(shell: Shell, name: str, pin: str) -> None:
    _edit(shell, f"user {name} has a new PIN", partial(users.set_pin, name, pin))


def _remove(name: str, known: dict[str, users.User]) -> None:
    was_supervisor = users.existing(name, known).role == "supervisor"
    del known[name]
    if was_supervisor and not any(user.role == "supervisor" for user in known.values()):
        raise UnusableInputError(f"{name} is the last supervisor. Add another first.")


def _edit(shell: Shell, act: str, edit: Edit) -> None:
    """It is tried on a copy first, so that what would be refused is not journaled."""

    def write() -> list[str]:
        with users.editing_users(shell.state) as known:
            edit(known)
        return [f"Done: {act}."]

    def try_on_a_copy() -> Callback:
        edit(users.load_users(shell.state))
        return partial(journal_and_do, shell, act, write)

    shell.work(try_on_a_copy)


COMMANDS = (
    Command(
        "user list|add|password|pin|remove [NAME] [ROLE]", "supervisor", "Manage the users.", _user, in_rescue=True
    ),
    Command("password", None, "Change your own password, and then log in again.", _own_password, in_rescue=True),
)
