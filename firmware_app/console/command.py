"""What a console command is, and what it may use."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Final, Literal, NamedTuple, Protocol

from drivers.hal import Callback, Loop
from firmware_app.config.table_file import TableFile
from firmware_app.console.amount_words import with_whole_amounts
from firmware_app.console.host import Host, Upkeep
from firmware_app.console.users import Role
from firmware_app.controller.api import Api
from firmware_app.controller.diagnostics import Diagnostics
from firmware_app.errors import UnusableInputError, suggest
from firmware_app.games.bets import Spot
from firmware_app.journal.progress import Tell
from firmware_app.records.events import Event, Serviced
from firmware_app.records.outcomes import Outcome
from firmware_app.records.region import Region
from firmware_app.region.notation import Notation

TECHNICIAN_OR_SUPERVISOR: Final = "technician, supervisor"


class Activity(ABC):
    """A command that goes on until it is done or a key stops it."""

    @abstractmethod
    def tick(self) -> bool:
        """It is called several times a second. Returns whether to go on."""

    def press(self, key: str) -> bool:
        """Returns whether to go on."""
        return False

    def stop(self) -> None:  # noqa: B027
        """Put things back. It is called however the activity ends."""


class Shell(Protocol):
    """What a command may use.

    A command is over when it returns, unless it has called `work`, `submit`, `confirm`, `ask_secret` or `begin`.
    """

    host: Host
    loop: Loop
    state: Path
    user: str
    role: Role | None
    money: Notation

    # A rescue has no `api`, `diagnostics` or `table_file`.

    @property
    def api(self) -> Api: ...

    @property
    def diagnostics(self) -> Diagnostics: ...

    @property
    def table_file(self) -> TableFile: ...

    @property
    def upkeep(self) -> Upkeep: ...

    def say(self, lines: Iterable[str]) -> None: ...

    def reset_idle_timer(self) -> None:
        """Put off the idle logout, for a user who is working but presses no key."""

    def work(self, job: Callable[[], Callable[[], None] | Iterable[str]]) -> None:
        """Run a slow job on a worker. If it returns lines they are said, and if a function it is called on the loop."""

    def submit(self, event: Event, then: str | Callable[[list[Outcome]], None]) -> None:
        """Journal an act. Once it is durable, say why it was refused. Or else say `then`, or give it the outcomes."""

    def confirm(self, question: str, then: Callable[[], None]) -> None:
        """Go on only if the user answers yes."""

    def ask_secret(self, prompt: str, then: Callable[[str], None]) -> None:
        """Go on with a line that is typed unseen, unless it is empty."""

    def begin(self, activity: Activity) -> None: ...

    def stop_taking_keys(self) -> None:
        """For when the table is about to stop."""


class Command(NamedTuple):
    """One console command. `run` raises ValueError for words that it cannot use."""

    usage: str  # its name, and then its words; [] marks an optional one, and ... the rest of the line
    role: Role | Literal["technician, supervisor"] | None
    help: str
    run: Callable[..., None]
    in_rescue: bool = False  # it needs no running table

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    def is_for(self, role: Role | None) -> bool:
        """A supervisor may give a dealer's commands too."""
        if self.role == TECHNICIAN_OR_SUPERVISOR:
            return role in ("technician", "supervisor")
        return self.role in (None, role) or (self.role, role) == ("dealer", "supervisor")

    def arguments(self, words: list[str], region: Region) -> list[str]:
        wanted = self.usage.split()[1:]
        words = with_whole_amounts(wanted, words, region)
        if wanted and "..." in wanted[-1] and len(words) >= len(wanted):
            words = [*words[: len(wanted) - 1], " ".join(words[len(wanted) - 1 :])]
        required = [word for word in wanted if not word.startswith("[")]
        if not len(required) <= len(words) <= len(wanted):
            raise ValueError(f"Write: {self.usage}")
        for word, given in zip(wanted, words, strict=False):
            if "|" in word and word.islower():
                choose(given, word.split("|"))
        return words


def journal_and_do(shell: Shell, act: str, job: Callable[[], Callback | Iterable[str]]) -> None:
    """The job runs only once its act is journaled. If it then fails, that is journaled too."""
    host, user = shell.host, shell.user

    def do() -> Callback | Iterable[str]:
        try:
            return job()
        except (UnusableInputError, OSError):
            host.loop.from_thread(lambda: host.submit(Serviced(f"failed: {act}", user=user), None))
            raise

    shell.submit(Serviced(act, user=user), lambda _: shell.work(do))


def say_report(shell: Shell, report: Callable[[Tell], Iterable[str]]) -> None:
    """Makes a report from the journal on a worker. Says its lines, and then each gap that it warned of."""

    def job() -> list[str]:
        gaps: list[str] = []
        lines = list(report(gaps.append))
        return [*lines, *(f"Warning: {gap}." for gap in gaps)]

    shell.work(job)


def choose(word: str, choices: Iterable[str]) -> str:
    known = list(choices)
    if word.lower() not in known:
        raise ValueError(f"'{word}' is not known here. {suggest(word, known)}")
    return word.lower()


def whole_number(word: str, most: int = 10**12) -> int:
    if not word.isdecimal() or not 1 <= int(word) <= most:
        raise ValueError(f"'{word}' is not a number from 1 to {most}.")
    return int(word)


def spot_named(shell: Shell, word: str) -> Spot:
    spots = {str(spot): spot for spot in shell.table_file.spots}
    return spots[choose(word, spots)]
