"""Which devices are lost, whether the door is open, and whether the journal is damaged."""

from msgspec import Struct, field


class Equipment(Struct):
    lost: dict[str, str] = field(default_factory=dict)  # each missing device, and why
    door_open: bool = False
    journal_damage: str = ""  # until it is salvaged
    journal_is_short: bool = False

    def lose(self, device: str, reason: str) -> None:
        self.lost[device] = reason

    def regain(self, device: str) -> None:
        self.lost.pop(device, None)

    def move_door(self, is_open: bool) -> None:
        self.door_open = is_open

    def note_damage(self, detail: str, *, is_short: bool) -> None:
        self.journal_damage = detail
        self.journal_is_short = self.journal_is_short or is_short

    def clear_damage(self) -> None:
        self.journal_damage, self.journal_is_short = "", False

    def restart(self) -> None:
        self.lost.clear()  # each device reports afresh
