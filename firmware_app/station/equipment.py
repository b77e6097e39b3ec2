"""Which devices are lost, and whether the door is open."""

from msgspec import Struct, field


class Equipment(Struct):
    lost: dict[str, str] = field(default_factory=dict)  # each missing device, and why
    door_open: bool = False

    def lose(self, device: str, reason: str) -> None:
        self.lost[device] = reason

    def regain(self, device: str) -> None:
        self.lost.pop(device, None)

    def move_door(self, is_open: bool) -> None:
        self.door_open = is_open

    def restart(self) -> None:
        self.lost.clear()  # each device reports afresh
