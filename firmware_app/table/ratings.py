"""Which rated player sits where."""

from msgspec import Struct, field

from firmware_app.games.bets import Seats
from firmware_app.records.events import Seated
from firmware_app.records.outcomes import Rated, Settlement
from firmware_app.station.commands import require

LONGEST_ID = 64


def player_id(text: str) -> str:
    """An ID means nothing to the table, so it is kept as it was given."""
    if not (0 < len(text) <= LONGEST_ID and text.isascii() and text.isprintable()):
        raise ValueError(f"A player's ID is 1 to {LONGEST_ID} ASCII characters.")
    return text


class Ratings(Struct):
    """A round counts for whoever sat there when its bets closed. No refusal names an ID, since refusals are logged."""

    seated: dict[int, str] = field(default_factory=dict)
    playing: dict[int, str] = field(default_factory=dict)  # in the round in play

    def seat(self, event: Seated, seats: Seats, *, bets_are_open: bool) -> None:
        require(event.seat in seats, f"this table has no seat {event.seat}")
        require(event.player or event.seat in self.seated, f"no rated player is at seat {event.seat}")
        self.seated.pop(event.seat, None)
        if event.player:
            self.seated[event.seat] = event.player
        if bets_are_open:
            self.playing = dict(self.seated)

    def clear(self) -> None:
        self.seated.clear()
        self.playing.clear()

    def end_round(self, settlement: Settlement) -> Rated | None:
        seats = {bet.seat for bet in settlement.bets} if settlement.result else set()
        players = {seat: self.playing[seat] for seat in sorted(seats & self.playing.keys())}
        self.playing = dict(self.seated)
        return Rated(settlement.round, players) if players else None
