"""One turn of a person's at the simulated table, from taking over to handing back."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, cast

from firmware_app.cabinet.view import CabinetView
from firmware_app.config.load import preset_names
from firmware_app.errors import UnusableInputError
from firmware_app.games.cards import Card, parse_card
from firmware_app.journal.chain import Record
from firmware_app.journal.store import read_journal
from firmware_app.records import events
from firmware_app.station.view import Task
from firmware_app.table.view import TableView
from hal_sim.dealer import CARD_SECONDS
from hal_sim.demo.cards_left import CardsLeft
from hal_sim.demo.real_time import RealTimeSimulation
from hal_sim.demo.recording import Action, Recording
from hal_sim.demo.staff_steps import StaffSteps, ticket_name
from hal_sim.person import Act, Until
from hal_sim.script.cabinet_steps import ticket_named
from hal_sim.script.parse import Line, parse_step
from hal_sim.script.simulation import Simulation

STEPS_ON_SHOW = 200
LONGEST_BURN = 100
PTY_SECONDS = 10.0
WAIT_FOR_THE_REELS = ("spin", "handle", "max-bet", "cash-out")
UNSEEN_CARD = "cards ??"


class SavedTurn(NamedTuple):
    """A script, and the part of the journal that it should repeat."""

    notes: list[str]  # on what it does not hold
    lines: list[str]
    first_round: int
    after_seq: int
    last_seq: int


class Turn:
    """It acts out each step, and keeps it so that `croupier play` does the same."""

    def __init__(self, sim: RealTimeSimulation, chance: random.Random, settings: dict[str, float]) -> None:
        """`settings` are those in which the table differs from its file."""
        self._sim = sim
        self._chance = chance
        self._settings = settings
        self._state = sim.dealer.controller.state
        self._first_round = sim.view.round
        self._staff = StaffSteps(sim.rig, self._first_round)
        with read_journal(self._state) as journal:
            self._after_seq = journal.head.seq
        self._recording = Recording(self._staff, self._after_seq, self._now)
        self._notes = list(self._not_carried_over())
        self._cards = CardsLeft(sim.view.rules.decks, chance)
        self._shoe = self._shoe_number
        self._first_unseen: int | None = None  # among the actions, of a random card that is still face down
        self._ended_as: SavedTurn | None = None

    async def begin(self) -> None:
        sim = self._sim
        sim.dealer.confirms_unasked = False
        self._recording.add_unlisted(["auto-confirm off", *self._staff.to_begin_as(sim.view)], self._now)
        if isinstance(sim.view, CabinetView):
            sim.rig.next_stops.clear()
            await self._act(f"seed {self._chance.randrange(10**12)}", listed=[])  # it would foretell the reels
        elif "shoe" in sim.table_view.game.equipment:
            await self._new_shoe()
        sim.dealer.card_seconds = CARD_SECONDS  # as in a script

    async def end(self) -> None:
        """A script would finish a slot's game, so the turn does too."""
        view = self._sim.view
        if isinstance(view, CabinetView) and (view.auto_play or view.in_play):
            if view.auto_play:
                await self._act("button auto-play", listed=[])
            await self._act("next", listed=[])
        self._ended_as = self.saved()
        self._sim.dealer.confirms_unasked = True

    async def do(self, line: Line) -> None:
        self._require_room()
        text = " ".join([line.verb, *line.rest.split()])
        if line.verb == "ticket":
            number = ticket_named(line.rest, self._sim.rig.printer.tickets)
            if not number:
                raise UnusableInputError("No such ticket has been printed.")
            text = f"ticket {ticket_name(number, self._sim.rig)}"
        if line.verb in WAIT_FOR_THE_REELS and self._sim.dealer.probe.cabinet.auto_play:
            text = f"button {line.verb}"  # a bare press, since a replay may not find the reels turning just then
        if line.verb in ("cards", "draw"):
            await self._draw([parse_card(word.upper()) for word in line.rest.split()], listed=[text])
        else:
            await self._act(text, listed=[text])

    async def draw_at_random(self) -> None:
        self._require_room()
        sim = self._sim
        if not isinstance(sim.view, TableView) or "shoe" not in sim.view.game.equipment:
            raise UnusableInputError("This game has no shoe.")
        is_blind = bool(sim.rig.shoe and not sim.rig.shoe.cable.plugged)
        if is_blind and sim.view.game.face_down:
            raise UnusableInputError("The shoe is unplugged, so you must key the card in. Choose it, and press Draw.")
        card, is_burnt = self._pick(), sim.dealer.probe.is_burning
        face_up, seq = self._face_up(), sim.dealer.probe.last_seq
        action = await self._draw([card], listed=[UNSEEN_CARD])
        if sim.rig.shoe:
            await self._wait_for(lambda: is_blind or sim.dealer.probe.last_seq > seq)
        if self._face_up().count(card) > face_up.count(card) or (is_blind and not is_burnt):
            action.listed = [f"cards {card}"]
        elif not is_burnt and self._first_unseen is None:
            self._first_unseen = next(at for at, each in enumerate(self._recording.actions) if each is action)

    def listing(self) -> list[str]:
        self._catch_up()
        return [line for action in self._recording.actions[-STEPS_ON_SHOW:] for line in action.listed]

    def saved(self) -> SavedTurn:
        """It is as of now, or of the turn's end. No step may be under way."""
        if self._ended_as:
            return self._ended_as
        self._catch_up()
        recording, view, notes = self._recording, self._sim.view, list(self._notes)
        actions, last_seq = [*recording.actions, recording.ending(self._now)], recording.seq
        if self._first_unseen is not None:
            actions, last_seq = actions[: self._first_unseen], actions[self._first_unseen].seq
            notes.append("Left out: all that was done since a random card was drawn, as it was still face down.")
        if recording.is_full:
            notes.append("Left out: all that followed the last step, as a script takes no more.")
        lines = [*self._heading(), *recording.lines(actions)]
        if isinstance(view, CabinetView) and view.auto_play:
            notes.append("Left out: the rest of auto play, which was still on. The game in play is finished.")
            lines.append("button auto-play")
        return SavedTurn(notes, lines, self._first_round, self._after_seq, last_seq)

    async def _new_shoe(self) -> None:
        """A script cannot be told what has left a shoe, so a turn starts with a new one."""
        sim, rules = self._sim, self._sim.view.rules
        if sim.view.pause or not rules.hears_of_shuffles:
            return
        if not rules.shuffled_every_round:
            await self._act("shuffle", listed=["shuffle"])
            if sim.dealer.angel_eye and rules.burn == "by-first-card":  # that card is how it reports a shuffle
                await self._burn_a_card()
        for _ in range(LONGEST_BURN):
            if not sim.rig.shoe and "burnt" in sim.view.allowed and not sim.table_view.shoe.awaits_first_card:
                await self._act("command burnt", listed=[])
            elif sim.dealer.probe.is_burning:
                await self._burn_a_card()

    async def _burn_a_card(self) -> None:
        sim, before = self._sim, self._sim.table_view.shoe
        action = await self._draw([self._pick()], listed=[])
        await self._wait_for(lambda: sim.table_view.shoe != before)  # or one card too many would start the deal
        action.lines[0] += "  # burnt"

    async def _draw(self, cards: list[Card], listed: list[str]) -> Action:
        sim = self._sim
        # After `cards`, a script's dealer would look at the next step to tell an overdraw from the next hand.
        is_in_doubt = len(cards) == 1 and sim.dealer.angel_eye and sim.view.task is not Task.BETS
        action = await self._act(f"{'draw' if is_in_doubt else 'cards'} {' '.join(cards)}", listed)
        self._cards.note_drawn(cards)
        return action

    async def _act(self, text: str, listed: list[str]) -> Action:
        sim = self._sim
        line, step = parse_step(text, sim.rig.table_file)
        act = None if line.verb == "power-cut" else step(cast(Simulation, sim))
        await sim.perform(self._table_at_rest())
        self._catch_up()
        action = self._recording.begin_step(text, listed, self._now)
        try:
            await (sim.perform(self._noting_its_taps(act)) if act else sim.power_cut())
            await sim.perform(sim.dealer.shown())
        finally:
            self._catch_up()
            self._recording.end_step(self._now)
        return action

    async def _wait_for(self, condition: Callable[[], bool]) -> None:
        """A pty may still hold a card when its cable is idle."""
        await self._sim.perform(iter([Until(condition, PTY_SECONDS)]))
        await self._sim.perform(self._table_at_rest())

    def _table_at_rest(self) -> Act:
        """A script's step never begins during the sweep that a command at the console has started."""
        yield from self._sim.dealer.swept()
        yield from self._sim.dealer.shown()

    def _noting_its_taps(self, act: Act) -> Act:
        """The simulated dealer may use the touch screen, under the name of a person who is signed in there."""
        dealer = self._sim.dealer
        while True:
            before = dealer.probe.last_seq
            wait = next(act, None)
            self._recording.note_made_by_the_step(range(before + 1, dealer.probe.last_seq + 1))
            if wait is None:
                return
            yield wait

    def _require_room(self) -> None:
        if self._recording.is_full:
            raise UnusableInputError("This script is full. Hand back, and take over again.")

    def _catch_up(self) -> None:
        if self._ended_as:
            return
        stored = self._new_records()
        self._recording.take(stored, face_down=self._sim.view.game.face_down)
        if self._shoe != self._shoe_number:
            self._shoe = self._shoe_number
            self._cards.shuffle()
        self._cards.note_reported(card for _, entry in stored if (card := getattr(entry, "card", None)))
        if self._first_unseen is not None and not self._has_face_down_cards():
            self._first_unseen = None

    def _new_records(self) -> list[tuple[Record, events.Entry]]:
        if self._sim.dealer.probe.last_seq == self._recording.seq:
            return []  # as for most of the page's frames
        with read_journal(self._state) as journal:
            return [(record, record.entry()) for record in journal.records(after=self._recording.seq)]

    def _pick(self) -> Card:
        self._catch_up()
        card = self._cards.pick()
        if card is None and not self._sim.view.rules.hears_of_shuffles:
            self._cards.shuffle()
            card = self._cards.pick()
        if card is None:
            raise UnusableInputError("The shoe is empty. Shuffle it.")
        return card

    def _face_up(self) -> list[Card | None]:
        return [card for hand in self._sim.table_view.hands for card in hand.cards]

    def _has_face_down_cards(self) -> bool:
        view, probe = self._sim.table_view, self._sim.dealer.probe
        has_unseen = probe.round.cards.count > len(list(filter(None, probe.round.cards.face_up)))
        return bool(view.overdrawn or probe.kept or (has_unseen and not view.settlement))

    def _heading(self) -> list[str]:
        source = self._sim.rig.table_file.source
        table = source if source in preset_names() else f'"{Path(source).resolve()}"'
        return [f"table {table}", *(f"set {key} {str(value).lower()}" for key, value in self._settings.items())]

    def _not_carried_over(self) -> Iterator[str]:
        view = self._sim.view
        left_out = {
            "the floor's meters and tickets. Playing this script moves them again": view.rules.linked,
            "jackpots from before, that were not signed off": view.unsigned,
            "the chips that were on the felt": self._sim.rig.stacks,
            "the shift's books from before": view.staff.in_shift,
            "the technician's test that was running": view.staff.service,
            "the credit and hand pays from before": isinstance(view, CabinetView) and (view.credit or view.hand_pays),
        }
        return (f"Left out: {what}." for what, is_there in left_out.items() if is_there)

    @property
    def _shoe_number(self) -> int:
        view = self._sim.view
        return view.shoe.number if isinstance(view, TableView) else 0

    @property
    def _now(self) -> float:
        return self._sim.rig.loop.wall_time()
