"""The section for the players' board."""

from typing import Annotated

from firmware_app.config.devices.base import FilePath
from firmware_app.errors import KeyProblemError, suggest
from firmware_app.games.settings import Section, doc

SHIPPED_LANGUAGES = ("en", "zh")


class BoardSection(Section, frozen=True):
    """The players' board."""

    languages: Annotated[
        tuple[FilePath, ...],
        doc(
            "Its one or two languages, the main one first. Each is en, zh, or a file of words such as vi.csv, "
            "which `croupier words` prints. A relative path is beside this file."
        ),
    ] = SHIPPED_LANGUAGES

    def require_valid(self) -> None:
        """It opens no file, so that a lost one cannot stop the table."""
        if len(self.languages) not in (1, 2) or len({name.lower() for name in self.languages}) < len(self.languages):
            raise KeyProblemError("board.languages", 'list one language or two, each once, as in ["vi.csv", "en"].')
        for name in self.languages:
            if name.lower() not in SHIPPED_LANGUAGES and "." not in name:
                raise KeyProblemError(
                    "board.languages",
                    f"'{name}' is not a language that ships. {suggest(name, SHIPPED_LANGUAGES)} "
                    f"For another, fill in what `croupier words` prints, and name that file, as in {name}.csv.",
                )
