"""What the command line changes in a table file, before anything else reads it."""

from typing import NamedTuple

from firmware_app.config.editing import edited
from firmware_app.config.load import document_of
from firmware_app.config.schema import Setup
from firmware_app.errors import KeyProblemError, UnusableInputError
from firmware_app.games import game_class, game_names

_DEVICES = list(Setup("").device_sections)  # but for the readers, which have a section for each bus


class Flags(NamedTuple):
    controls: bool = False  # the touch screen gives commands
    no_devices: bool = False

    def applied_to(self, source: str, text: str) -> str:
        """The sections of the devices stay, since some hold rules, such as the shoe's number of decks."""
        if self == Flags():
            return text
        document = document_of(source, text)
        game = str(document.get("game")).lower()
        if game in game_names() and "cabinet" in game_class(game).equipment:
            if self.no_devices:
                raise UnusableInputError(f"{source}: a cabinet holds money, and cannot run without its devices.")
            return text
        try:
            if self.controls:
                text = edited(text, ("screen", "controls"), True)
            if self.no_devices:
                for key in filter(document.__contains__, _DEVICES):
                    text = edited(text, (key, "driver"), "none")
                for key in filter(document.__contains__, ("readers", "payments")):
                    text = edited(text, (key,), None)
        except KeyProblemError as problem:
            raise UnusableInputError(f"{source}: {problem}") from problem
        return text
