"""Who is at work, and whether they have opened the table."""

from collections.abc import Iterator

from msgspec import Struct, field

from firmware_app.records.events import DealerChanged, HandOver, Login, Service, Shift, TableOpened, UsersListed
from firmware_app.records.outcomes import HandedOver
from firmware_app.station.commands import IN_PLAY, Command


class Staff(Struct):
    is_open: bool = True
    in_shift: bool = False
    dealer: str = ""
    service: str = ""  # the technician's test that is running
    users: dict[str, str] = field(default_factory=dict)
    failed_logins: dict[str, int] = field(default_factory=dict)
    # These two wait for the round's end.
    shift_is_closing: bool = False
    next_dealer: str = ""

    @property
    def pause(self) -> str:
        """Why no bets or cards are taken, if they are not."""
        if self.service:
            return "IN SERVICE"
        return "" if self.is_open else "TABLE CLOSED"

    def commands(self, in_play: bool) -> Iterator[Command]:
        wait = {IN_PLAY: in_play}
        testing = {f"the {self.service} test is running on another console": self.service}
        table_open, table_closed = (
            {"the table is open already": self.is_open},
            {"the table is closed already": not self.is_open},
        )
        shift_open, no_shift = {"a shift is open already": self.in_shift}, {"no shift is open": not self.in_shift}
        yield Command("test", "technician", wait | testing, self._test, Service)
        yield Command("end test", "technician", {}, self._test, Service, useful=self.service)
        yield Command("table open", "supervisor", table_open | wait, self._open_or_close, TableOpened)
        yield Command("table close", "supervisor", table_closed | wait, self._open_or_close, TableOpened)
        yield Command("shift open", "supervisor", shift_open | wait, self._shift, Shift)
        yield Command("shift close", "supervisor", no_shift | wait, self._shift, Shift)
        yield Command("dealer", "supervisor", {}, self._change_dealer, DealerChanged)
        yield Command("shift close after the round", "supervisor", no_shift, self._note_hand_over, HandOver)
        yield Command("dealer after the round", "supervisor", {}, self._note_hand_over, HandOver)

    def hand_over(self) -> HandedOver | None:
        """Do what was waiting for the round's end, if anything was."""
        if not (self.shift_is_closing or self.next_dealer):
            return None
        done = HandedOver(self.shift_is_closing, self.next_dealer)
        self.in_shift = self.in_shift and not self.shift_is_closing
        self.dealer = self.next_dealer or self.dealer
        self.shift_is_closing, self.next_dealer = False, ""
        return done

    def count_login(self, event: Login) -> None:
        if event.ok:
            self.failed_logins.pop(event.user, None)
        else:
            self.failed_logins[event.user] = self.failed_logins.get(event.user, 0) + 1

    def list_users(self, event: UsersListed) -> None:
        self.users = event.roles

    def restart(self) -> None:
        self.service = ""

    def _test(self, event: Service) -> None:
        self.service = event.test

    def _open_or_close(self, event: TableOpened) -> None:
        self.is_open = event.open

    def _shift(self, event: Shift) -> None:
        self.in_shift = event.open

    def _change_dealer(self, event: DealerChanged) -> None:
        self.dealer, self.next_dealer = event.name, ""

    def _note_hand_over(self, event: HandOver) -> None:
        self.shift_is_closing = self.shift_is_closing or event.closes_shift
        self.next_dealer = event.dealer or self.next_dealer
