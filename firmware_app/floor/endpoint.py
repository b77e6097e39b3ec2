"""The table's end of its link: it gives out what the floor lacks, and makes events of the floor's answers."""

from collections.abc import Callable
from functools import partial

from drivers.hal import Callback
from firmware_app.cabinet.view import CabinetView
from firmware_app.controller.controller import Controller
from firmware_app.displays.calls import calls
from firmware_app.errors import UnusableInputError, printable
from firmware_app.floor.messages import Answer, Batch, Call, Cursor, Greeting, Refusal, Status
from firmware_app.floor.outbox import Outbox, seeds_of
from firmware_app.journal.chain import DamageError
from firmware_app.journal.store import FILE_NAME
from firmware_app.records import events
from firmware_app.records.outcomes import Alarm, AlarmCode, LateAward, MeterMoves, Outcome, RoundEnded, TicketMoved
from firmware_app.station.view import View

_FOR_THE_FLOOR = Alarm | RoundEnded | MeterMoves | LateAward | TicketMoved

MOST_CALLS = 20
LONGEST_DETAIL = 500

_SHUT = "Have the door shut, or find out who opened it."


class Endpoint:
    """Answers the link's requests. Whatever touches the disk is returned as a job, for a worker to run."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._outbox: Outbox | None = None
        self._status: Status | None = None
        self.on_change: Callback | None = None
        controller.subscribe(self._watch)

    def greet(self) -> Greeting | Refusal | None:
        """Run this on a worker. None means that the journal is still empty, so the link should try again."""
        setup = self._controller.table_file.setup
        assert setup.floor.url
        try:
            self._outbox = self._outbox or Outbox(self._controller.state)
            hello = self._outbox.hello(setup.table.id, self._controller.table_file.region)
        except (OSError, UnusableInputError, DamageError) as error:
            return Refusal(f"the table's state folder cannot be used: {error}")
        return Greeting(hello, setup.floor.url) if hello else None

    def ask(self, cursor: Cursor) -> Callable[[], Batch | Refusal]:
        """The status is taken first, so that it names no hit or claim that the journal does not yet hold."""
        view = self._controller.view
        self._status = self._status_of(view)
        return partial(self._read, cursor, self._status, int(self._controller.loop.wall_time() * 1000), view)

    def deliver(self, answer: Answer) -> None:
        """An answer may come twice, or after the table has stopped waiting for it."""
        api, view, verdict = self._controller, self._controller.view, answer.ticket
        # While an earlier answer is being saved the view is behind. What is skipped now is asked for again.
        if not api.is_saving(events.HitsPriced | events.TicketChecked):
            for moves in view.pending_hits:
                if moves.serial in answer.prices:
                    api.submit(events.HitsPriced(moves.serial, answer.prices[moves.serial]))
            if verdict and verdict.claim == _claim(view):
                api.submit(events.TicketChecked(verdict.claim, verdict.cents, verdict.why))
        self._controller.floor.heard(answer.levels, answer.serial)

    def lost(self, refusal: str = "") -> None:
        self._controller.floor.lost(refusal)

    def _read(self, cursor: Cursor, status: Status, now: int, view: View) -> Batch | Refusal:
        assert self._outbox
        if not view.rules.linked:  # a round is being finished under older rules, with the table's own tickets
            return Batch(cursor, cursor, False, (), status)
        try:
            page = self._outbox.after(cursor, now)
        except (UnusableInputError, DamageError) as error:
            return Refusal(
                f"{self._controller.state / FILE_NAME} cannot be linked: {error}. If it is damaged, salvage it. "
                "Otherwise keep the folder as evidence, and start on a new one after `croupier floor renew`."
            )
        return Batch(cursor, page.cursor, page.more, page.items, status)

    def _watch(self, view: View, outcomes: list[Outcome]) -> None:
        if self.on_change and (
            any(isinstance(each, _FOR_THE_FLOOR) for each in outcomes) or self._status_of(view) != self._status
        ):
            self.on_change()

    def _status_of(self, view: View) -> Status:
        alarms = [alarm.code.value for alarm in view.alarms if alarm.code != AlarmCode.DEVICE_LOST]
        alarms += [f"{device} lost" for device in view.lost]
        if view.door_open:
            alarms.append("door open")
        if view.pending_hits:
            alarms.append("hit pending")
        if view.unsigned:
            alarms.append("jackpot to sign off")
        stopped = (view.halt or view.pause).lower()
        if isinstance(view, CabinetView) and view.lock_ups:
            stopped = stopped or "locked up"
            if view.hand_pays:
                alarms.append("hand pay")
        return Status(
            game=view.rules.game,
            state=stopped or "open",
            round=view.round,
            alarms=tuple(dict.fromkeys(alarms)),
            seeds=seeds_of(view.rules, view.game) if view.rules.linked else (),
            pending=tuple(moves.serial for moves in view.pending_hits),
            claim=_claim(view),
            calls=_calls_for_the_pit(view),
        )


def _calls_for_the_pit(view: View) -> tuple[Call, ...]:
    """The dealer's calls, and an open door. A floor that hears this is not lost, so that call is left out."""
    found = [
        Call(str(call.code), printable(call.detail)[:LONGEST_DETAIL], call.remedy, call.device)
        for call in calls(view)
        if call.code != "floor lost"
    ]
    if view.door_open and not isinstance(view, CabinetView):  # a cabinet's is among its lock-ups
        found.append(Call("door open", "", _SHUT))
    return tuple(found[:MOST_CALLS])


def _claim(view: View) -> int:
    return view.claim if isinstance(view, CabinetView) else 0
