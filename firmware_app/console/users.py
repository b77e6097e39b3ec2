"""The users of the console and the touch screen, in `users.json` in the state folder. There is no default one."""

import fcntl
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from firmware_app.errors import UnusableInputError, suggest
from firmware_app.files import replace_file

FILE_NAME = "users.json"
SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 200
SHORTEST_PIN, LONGEST_PIN = 4, 12
SHORTEST_CARD, LONGEST_CARD = 6, 200
COST = 1 << 15  # scrypt's N: 32 MB

Role = Literal["dealer", "technician", "supervisor"]


class Secret(msgspec.Struct, frozen=True, omit_defaults=True):
    """The hash of a password, a PIN or a card. With an empty digest, nothing matches it."""

    salt: bytes
    cost: int
    digest: bytes

    def __post_init__(self) -> None:
        if self.cost not in (1 << power for power in range(1, 19)):
            raise ValueError("a password's cost is damaged")

    def matches(self, text: str) -> bool:
        return self.has_digest(_hashed(text, self.salt, self.cost))

    def has_digest(self, digest: bytes) -> bool:
        import hmac

        return hmac.compare_digest(self.digest, digest)


class User(Secret, frozen=True):
    """The secret that it extends is its password, for the console. The other two are for the touch screen."""

    role: Role
    pin: Secret | None = None
    card: Secret | None = None


def nobody() -> User:
    """Stands in for an unknown name. It takes as long to check, so timing does not reveal which names exist."""
    return User(bytes(16), COST, b"", "technician")


def new_user(role: Role, password: str) -> User:
    if not re.fullmatch(rf"[ -~]{{{SHORTEST_PASSWORD},{LONGEST_PASSWORD}}}", password):
        raise UnusableInputError(
            f"a password is {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} ASCII characters, which any terminal can send."
        )
    secret = _secret(password)
    return User(secret.salt, secret.cost, secret.digest, role)


def user_name(text: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9._-]{0,23}", text.lower()):
        raise UnusableInputError(f"'{text}' is not a name. Use up to 24 letters, digits, '.', '_' and '-'.")
    return text.lower()


def existing(name: str, known: dict[str, User]) -> User:
    if name.lower() not in known:
        raise UnusableInputError(f"{name} is not a user. {suggest(name, known)}")
    return known[name.lower()]


def add(name: str, role: Role, password: str | None, known: dict[str, User]) -> None:
    """With no password, the user cannot log in at the console."""
    if name in known:
        raise UnusableInputError(f"{name} is a user already. `user password` changes a password.")
    known[name] = replace(nobody(), role=role) if password is None else new_user(role, password)


def set_password(name: str, password: str, known: dict[str, User]) -> None:
    user = existing(name, known)
    known[name.lower()] = replace(new_user(user.role, password), pin=user.pin, card=user.card)


def set_pin(name: str, pin: str, known: dict[str, User]) -> None:
    if not re.fullmatch(rf"[0-9]{{{SHORTEST_PIN},{LONGEST_PIN}}}", pin):
        raise UnusableInputError(f"a PIN is {SHORTEST_PIN} to {LONGEST_PIN} digits.")
    known[name.lower()] = replace(_at_the_screen(name, known), pin=_secret(pin))


def set_card(name: str, card: str | None, known: dict[str, User]) -> None:
    """All cards share a salt, so that finding a card's owner takes one hash, and not one for each user."""
    user = _at_the_screen(name, known)
    if card is not None and not re.fullmatch(rf"[ -~]{{{SHORTEST_CARD},{LONGEST_CARD}}}", card):
        raise UnusableInputError(f"a card gives {SHORTEST_CARD} to {LONGEST_CARD} ASCII characters. Swipe it again.")
    if card and (owner := owner_of(card, known)) and owner != name.lower():
        raise UnusableInputError(f"that card is {owner}'s. Use another.")
    salt = next((each.card.salt for each in known.values() if each.card), None)
    known[name.lower()] = replace(user, card=_secret(card, salt) if card else None)


def owner_of(card: str, known: dict[str, User]) -> str | None:
    cards = {name: user.card for name, user in known.items() if user.card}
    digests = {key: _hashed(card, *key) for key in {(each.salt, each.cost) for each in cards.values()}}
    owners = (name for name, each in cards.items() if each.has_digest(digests[each.salt, each.cost]))
    return next(owners, None)


def screen_users(known: dict[str, User]) -> dict[str, User]:
    """Those who can sign in at the touch screen."""
    return {name: user for name, user in known.items() if user.pin or user.card}


def load_users(state: Path) -> dict[str, User]:
    path = state / FILE_NAME
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, User])
    except FileNotFoundError:
        return {}
    except (OSError, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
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


def _at_the_screen(name: str, known: dict[str, User]) -> User:
    user = existing(name, known)
    if user.role == "technician":
        raise UnusableInputError(f"{name} is a technician. Only dealers and supervisors use the touch screen.")
    return user


def _secret(text: str, salt: bytes | None = None) -> Secret:
    salt = salt or os.urandom(16)
    return Secret(salt, COST, _hashed(text, salt, COST))


def _hashed(password: str, salt: bytes, cost: int) -> bytes:
    import hashlib  # it loads OpenSSL, which the daemon has no other use for

    return hashlib.scrypt(password.encode(), salt=salt, n=cost, r=8, p=1, maxmem=2048 * cost + (1 << 20))
