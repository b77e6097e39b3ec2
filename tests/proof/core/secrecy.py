"""Reruns, which differ only in secrets, must give the same views, timers and redacted records."""

from msgspec.structs import replace

from firmware_app.core import Core
from firmware_app.games.cards import DECK
from firmware_app.records import events
from firmware_app.records.redaction import redact
from firmware_app.table.table import Table
from tests.proof.core.run import check

CALLS = [("player",), ("banker",), ("tie", "banker-pair")]
_BEGINS_A_HAND = events.CardDrawn | events.Misread
_NEXT_DIGIT = str.maketrans("0123456789", "1234567890")


def public(event, outcomes):
    return list(redact((0, 0, 0, entry) for entry in (event, *outcomes)))


def compare_reruns(snapshot, real, rerun):
    """Both are lists of the events that follow the snapshot."""
    cores, has_differed = (Core(snapshot), Core(snapshot)), False
    for pair in zip(real, rerun, strict=True):
        has_differed = has_differed or pair[0] != pair[1]
        outcomes = [core.apply(event) for core, event in zip(cores, pair, strict=True)]
        if has_differed:
            first, second = map(_outputs, cores, pair, outcomes)
            for name in first:
                check("secrecy", first[name] == second[name], f"{name} tells", *pair, first[name], second[name])


def _outputs(core, event, outcomes):
    station = core.station
    view = station.view()
    outputs = {"a record": public(event, outcomes), "a timer": station.timers, "a sweep": station.sweep}
    if isinstance(station, Table):  # it decides the alarms of later rounds
        outputs["the count of the shoe"] = station._shoe.shoe
    return outputs | {f"the view's {name}": getattr(view, name) for name in view.__struct_fields__ if name != "game"}


class FaceDownCards:
    """Which of a round's events name a card that nobody may know. The dealer says, and the core is not asked.

    A round's rerun runs up to a moment that is chosen at random: just before a hand is opened, or the round's end.
    """

    def __init__(self, run, chance, *, has_reruns):
        self._run = run
        self._chance = chance
        self._has_reruns = has_reruns
        self._is_face_down = run.table_file.game.face_down

    def begin_round(self):
        self._snapshot, self._start = self._run.core.snapshot, self._run.snapshot_at
        self._secret = {}  # the place of each, by the number of its turn
        self._moments = []
        self._is_followed = self._is_face_down
        self._has_opened = False

    def mark(self, place):
        """The latest card is a secret, until the hand at that place is opened."""
        turns = self._run.turns
        at = max(at for at in range(self._start, len(turns)) if not isinstance(turns[at].event, events.Swept))
        if self._is_followed:
            self._secret[at] = place
            records = public(turns[at].event, turns[at].outcomes)
            shown = [record for record in records if getattr(record.entry, "card", None) in DECK]
            check("secrecy", not shown, "a record names a face-down card", shown)
            self._run.counts["face-down cards"] += 1

    def mark_if_nothing_is_open(self):
        """Once stray events have come, the dealer no longer knows which hand a card goes to."""
        event = self._run.turns[-1].event
        if not self._has_opened and (getattr(event, "card", None) or getattr(event, "call", None)):
            self.mark("any hand")

    def opening(self, hand):
        self._note_moment()
        self._has_opened = True
        self._secret = {at: place for at, place in self._secret.items() if not place.startswith(hand)}

    def before(self, event, *, is_stray=False):
        """For an event that the account did not call for. Secrets are followed no further if it may open one."""
        command = event.command if isinstance(event, events.Key) else ""
        may_show_a_burn = command == "shuffle" or isinstance(event, events.CardBurnt)
        # A shoe that deals the hand may seem to begin another, which opens this one.
        may_move_on = is_stray and self._run.table_file.rules.shoe_deals and isinstance(event, _BEGINS_A_HAND)
        if self._has_opened or command.startswith("open") or may_show_a_burn or may_move_on:
            self.stop()

    def stop(self):
        self._note_moment()
        self._is_followed = False

    def end_round(self):
        self._note_moment()
        if not (self._has_reruns and self._moments):
            return
        chance = self._chance
        end, secret = chance.choice(self._moments)
        real = [turn.event for turn in self._run.turns[self._start : end]]
        # Few cards to choose from make pairs, naturals and impossible cards likely.
        named = [event.card for event in real if getattr(event, "card", None)]
        cards = chance.choice([DECK, chance.sample(DECK, 2), ["9H", "QH"], named or DECK])
        rerun = [self._other(event, cards) if at in secret else event for at, event in enumerate(real, self._start)]
        compare_reruns(self._snapshot, real, rerun)
        self._run.counts["rounds with a rerun"] += 1

    def _note_moment(self):
        if self._is_followed and self._secret:
            self._moments.append((len(self._run.turns), set(self._secret)))

    def _other(self, event, cards):
        if isinstance(event, events.ShoeResult):
            return replace(event, call=self._chance.choice(CALLS))
        card = self._chance.choice(cards)
        return replace(event, card=card, frame=card) if getattr(event, "frame", "") else replace(event, card=card)


def compare_with_other_tickets(run):
    """A cabinet's secrets are its tickets' numbers, but for their last four digits."""

    def other(event):
        number = getattr(event, "ticket", "")
        return replace(event, ticket=number[:-4].translate(_NEXT_DIGIT) + number[-4:]) if number else event

    real = [turn.event for turn in run.turns]
    compare_reruns(Core.first(run.started).snapshot, real, list(map(other, real)))
    run.counts["rounds with a rerun"] += run.counts["rounds"]
