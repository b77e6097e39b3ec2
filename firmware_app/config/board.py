"""The section for the players' board."""

from typing import Annotated

from firmware_app.games.settings import Section, doc


class BoardSection(Section, frozen=True):
    """The players' board."""

    languages: Annotated[tuple[str, ...], doc("Its one or two languages, the main one first.")] = ("en", "zh")
