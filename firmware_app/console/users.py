"""The console's users, in `users.json` in the state folder. There is no default user or password."""

import fcntl
import hashlib
import hmac
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import msgspec

from firmware_app.errors import UnusableInputError, suggest
from firmware_app.files import replace_file

FILE_NAME = "users.json"
SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 200
COST = 1 << 15  # scrypt's N: 32 MB

Role = Literal["dealer", "technician", "supervisor"]


class User(msgspec.Struct, frozen=True):
    role: Role
    salt: bytes
    cost: int
    digest: bytes

    def __post_init__(self) -> None:
        if self.cost not in (1 << power for power in range(1, 19)):
            raise ValueError("a password's cost is damaged")

    def has_password(self, password: str) -> bool:
        return hmac.compare_digest(self.digest, _hashed(password, self.salt, self.cost))


def nobody() -> User:
    """Stands in for an unknown name. It takes as long to check, so timing does not reveal which names exist."""
    return User("technician", bytes(16), COST, b"")


def new_user(role: Role, password: str) -> User:
    if not re.fullmatch(rf"[ -~]{{{SHORTEST_PASSWORD},{LONGEST_PASSWORD}}}", password):
        raise UnusableInputError(
            f"a password is {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} ASCII characters, which any terminal can send."
        )
    salt = os.urandom(16)
    return User(role, salt, COST, _hashed(password, salt, COST))


def user_name(text: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9._-]{0,23}", text.lower()):
        raise UnusableInputError(f"'{text}' is not a name. Use up to 24 letters, digits, '.', '_' and '-'.")
    return text.lower()


def existing(name: str, known: dict[str, User]) -> User:
    if name.lower() not in known:
        raise UnusableInputError(f"{name} is not a user. {suggest(name, known)}")
    return known[name.lower()]


def add(name: str, role: Role, password: str, known: dict[str, User]) -> None:
    if name in known:
        raise UnusableInputError(f"{name} is a user already. `user password` changes a password.")
    known[name] = new_user(role, password)


def set_password(name: str, password: str, known: dict[str, User]) -> None:
    known[name.lower()] = new_user(existing(name, known).role, password)


def load_users(state: Path) -> dict[str, User]:
    path = state / FILE_NAME
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, User])
    except FileNotFoundError:
        return {}
    except (OSError, msgspec.DecodeError) as error:
        raise UnusableInputError(f"{path} cannot be read: {error}. Restore it, or remove it and add users.") from error


@contextmanager
def editing_users(state: Path) -> Iterator[dict[str, User]]:
    state.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder = os.open(state, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        users = load_users(state)
        yield users
        replace_file(state / FILE_NAME, msgspec.json.encode(users))
    finally:
        os.close(folder)


def _hashed(password: str, salt: bytes, cost: int) -> bytes:
    return hashlib.scrypt(password.encode(), salt=salt, n=cost, r=8, p=1, maxmem=2048 * cost + (1 << 20))
