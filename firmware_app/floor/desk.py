"""A table's desk for its link: it gives out the table's news, and makes events of the floor's answers."""

from collections.abc import Callable
from functools import partial

from drivers.hal import Callback
from firmware_app.controller.controller import Controller
from firmware_app.errors import UnusableInputError
from firmware_app.floor.messages import Answer, Batch, Cursor, Greeting, Refusal, Status
from firmware_app.floor.news import News, seeds_of
from firmware_app.journal.chain import DamageError
from firmware_app.journal.store import FILE_NAME
from firmware_app.table import events
from firmware_app.table.outcomes import Alarm, AlarmCode, LateAward, MeterMoves, Outcome, RoundEnded, TicketMoved
from firmware_app.table.view import View

_NEWS = Alarm | RoundEnded | MeterMoves | LateAward | TicketMoved


class Desk:
    """What touches the disk is returned as a job, for a worker to run."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._news: News | None = None
        self._status: Status | None = None
        self.on_news: Callback | None = None
        controller.watchers.append(self._watch)

    def greet(self) -> Greeting | Refusal | None:
        """A job. None says to try again."""
        setup = self._controller.table_file.setup
        assert setup.floor.url
        try:
            self._news = self._news or News(self._controller.state)
            hello = self._news.hello(setup.table.id)
        except (OSError, UnusableInputError, DamageError) as error:
            return Refusal(f"the table's state folder cannot be used: {error}")
        return Greeting(hello, setup.floor.url) if hello else None

    def ask(self, cursor: Cursor) -> Callable[[], Batch | Refusal]:
        """The status is taken first, so that it names no hit or claim that the journal is yet to tell of."""
        view = self._controller.view
        self._status = self._status_of(view)
        return partial(self._read, cursor, self._status, int(self._controller.loop.wall_time() * 1000), view)

    def tell(self, answer: Answer) -> None:
        """An answer may come twice, or after the table has stopped waiting for it."""
        scribe = self._controller.scribe
        standing = scribe.table.standing
        for moves in list(standing.floor.pending):
            if moves.serial in answer.prices:
                scribe.post(events.HitsPriced(moves.serial, answer.prices[moves.serial]))
        note, verdict = standing.cabinet.note, answer.ticket
        if note and verdict and note.stage == "asking" and note.claim == verdict.claim:
            scribe.post(events.TicketChecked(verdict.claim, verdict.cents, verdict.why))
        self._controller.floor.heard(answer.levels, answer.serial)

    def lost(self) -> None:
        self._controller.floor.lost()

    def _read(self, cursor: Cursor, status: Status, now: int, view: View) -> Batch | Refusal:
        assert self._news
        if not view.rules.linked:  # a round is being finished under older rules, with the table's own tickets
            return Batch(cursor, cursor, False, (), status)
        try:
            page = self._news.after(cursor, now)
        except (UnusableInputError, DamageError) as error:
            return Refusal(
                f"{self._controller.state / FILE_NAME} cannot be linked: {error}. Keep the folder as evidence. "
                "Start the table on a new one, after `croupier floor renew`."
            )
        return Batch(cursor, page.cursor, page.more, page.items, status)

    def _watch(self, view: View, outcomes: list[Outcome]) -> None:
        if self.on_news and (
            any(isinstance(each, _NEWS) for each in outcomes) or self._status_of(view) != self._status
        ):
            self.on_news()

    def _status_of(self, view: View) -> Status:
        cabinet = view.cabinet
        alarms = [alarm.code.value for alarm in self._controller.recent_alarms if alarm.code != AlarmCode.DEVICE_LOST]
        alarms += [f"{device} lost" for device in view.lost] + ["door open"] * view.door_open
        alarms += ["hit pending"] * bool(view.pending_hits) + ["jackpot to sign off"] * bool(view.unsigned)
        alarms += ["hand pay"] * bool(cabinet and cabinet.hand_pays)
        stopped = (view.halt or view.pause).lower() or "locked up" * bool(cabinet and cabinet.lock_ups)
        return Status(
            game=view.rules.game,
            state=stopped or "open",
            round=view.round,
            alarms=tuple(dict.fromkeys(alarms)),
            seeds=seeds_of(view.rules, view.game) if view.rules.linked else (),
            pending=tuple(moves.serial for moves in view.pending_hits),
            claim=cabinet.claim if cabinet else 0,
        )
