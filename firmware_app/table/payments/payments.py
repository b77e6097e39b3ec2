"""Which lines have been ordered, and which are done."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from firmware_app.games.bets import Spot
from firmware_app.games.money import Cents
from firmware_app.records.rules import Rules
from firmware_app.station.station import Emit
from firmware_app.table.payments.checker import Checker
from firmware_app.table.payments.lines import (
    LATE,
    OVER_THE_LIMIT,
    REFUSED,
    UNDO,
    UNDO_IF_DONE,
    Line,
    PaymentList,
)
from firmware_app.table.payments.owed import Owed
from firmware_app.table.stakes import Felt, Stakes

_UNPLAYED = (OVER_THE_LIMIT, LATE, REFUSED)


class Payments:
    """One round's list. A line that was ordered and is no longer owed leaves a line that undoes it."""

    def __init__(self, rules: Rules, round_number: int, emit: Emit, busts_taken: Mapping[Spot, Cents]) -> None:
        """`busts_taken` follows the deal. It tells the late chips on a split box from those that are in play."""
        self._busts_taken = busts_taken
        self._paying_order = rules.paying_order
        self._round = round_number
        self._owed: dict[Spot, Owed] = {}
        self._unplayed: dict[Spot, list[Line]] = {}  # by each spot whose bet is wholly decided
        self._undoing: list[Line] = []
        self._done: set[object] = set()  # the keys of lines that were ordered in the deal, once the result has come
        self._has_result = False
        self.checker = Checker(rules, round_number, emit)

    def order(self, owed: Iterable[Owed], stakes: Stakes, felt: Felt | None, *, is_result: bool) -> None:
        """Put this in place of what was owed before. `felt` is None if its chips are already those of a later round."""
        now = {each.spot: each for each in owed}
        if is_result:
            unbet = {*stakes.refused, *(stakes.late_spots(felt) if felt else ())} - now.keys()
            now |= {spot: Owed(spot, (), 0) for spot in unbet}
        is_void = any(each.is_void for each in now.values())
        uncollected = {spot: worth for spot, worth in (felt or {}).items() if spot not in stakes.collected}
        if is_result and not is_void and not self._has_result:
            self._take_early_lines_as_done(now, uncollected)
        for spot in self._in_paying_order(self._owed):
            self._withdraw(self._owed[spot], now.get(spot), uncollected)
        self._owed, self._has_result = now, is_result
        for spot, each in now.items():
            if each.is_whole and spot not in self._unplayed:
                self._begin(each, stakes, felt)

    def as_list(self, awards: Iterable[Line], *, is_on_show: bool, is_over: bool) -> PaymentList:
        """While the round waits for a person, nothing is due.

        Where payments are not checked, the list stays as it was ordered until the round is over.
        """
        spots = self._in_paying_order(self._owed) if is_on_show else []
        lines = [*self._undoing] if is_on_show else []
        for spot in spots:
            lines += [*self._unplayed.get(spot, ()), *self._owed[spot].lines]
        follows_readers = is_over or self.checker.is_on
        done = self._done | {line.key for line in lines if follows_readers and self._was_seen_done(line)}
        marked = [replace(line, state="done") if line.key in done else line for line in lines]
        decided = [spot for spot in spots if self._owed[spot].is_whole and self._owed[spot].lines]
        checks = tuple(map(self.checker.finding, decided)) if self.checker.is_on else ()
        return PaymentList(self._round, (*marked, *awards), checks)

    def _in_paying_order(self, spots: Iterable[Spot]) -> list[Spot]:
        return sorted(spots, key=self._paying_order)

    def _was_seen_done(self, line: Line) -> bool:
        watch = self.checker.watches.get(line.spot)
        if not watch:
            return False
        return not watch.unplayed if line.why in _UNPLAYED else watch.has_seen(line)

    def _take_early_lines_as_done(self, now: dict[Spot, Owed], felt: Felt) -> None:
        """Or the dealer would do them twice. A line that the sensors show to be left undone stays due."""
        for line in self._undoing:
            lying, stakes = felt.get(line.spot), now[line.spot].stakes if line.spot in now else None
            if not (line.act == "pay" and lying and stakes and lying < stakes):
                self._done.add(line.key)
        ordered = {
            line.key for spot, owed in self._owed.items() if spot not in self.checker.judged for line in owed.lines
        }
        for owed in now.values():
            for line in owed.lines:
                is_untaken = self._is_untaken(line, owed, felt)
                if (line.key in ordered or line.collects_a_jackpot_stake) and line.act != "return" and not is_untaken:
                    self._done.add(line.key)

    def _withdraw(self, before: Owed, now: Owed | None, felt: Felt) -> None:
        spot, still_owed = before.spot, {line.key for line in now.lines} if now else set()
        withdrawn = [line for line in before.lines if line.key not in still_owed]
        watch = self.checker.watches.get(spot)
        paid = watch.paid if watch and withdrawn and not watch.is_right else 0
        if paid:  # whatever the lines said, this is what the reader saw added
            self._undoing.append(Line("take", spot, UNDO, before.stakes, paid, serial=len(self._undoing)))
        for line in withdrawn:
            if not (paid and line.act == "pay"):
                self._undoing += self._undo(line, before, felt)
            self._done.discard(line.key)
        if withdrawn or now is None or before.stakes != now.stakes:
            # After a void, what the dealer had paid onto the spot must not be taken for a late bet.
            if now and now.is_void and spot in self._unplayed:
                self._unplayed[spot] = [line for line in self._unplayed[spot] if not self._was_seen_done(line)]
            else:
                self._unplayed.pop(spot, None)
            self.checker.forget(spot)

    def _undo(self, line: Line, owed: Owed, felt: Felt) -> Iterator[Line]:
        """Where nobody saw whether the line was done, the dealer must say."""
        watch = self.checker.watches.get(line.spot)
        was_done = line.key in self._done or (watch and watch.is_right)
        is_untaken = self._is_untaken(line, owed, felt)
        is_untouched = len(owed.lines) == 1 and line.spot in self.checker.judged and felt.get(line.spot) == owed.stakes
        if line.act != "return" and (was_done or not (is_untaken or is_untouched)):
            why = UNDO if was_done or line.collects_a_jackpot_stake else UNDO_IF_DONE
            act = "take" if line.act == "pay" else "pay"
            yield replace(line, act=act, why=why, commission=0, serial=len(self._undoing))

    def _is_untaken(self, line: Line, owed: Owed, felt: Felt) -> bool:
        return line.act == "take" and _lies_whole(line, owed, felt) and not self._busts_taken.get(line.spot)

    def _begin(self, owed: Owed, stakes: Stakes, felt: Felt | None) -> None:
        """From now on, chips that move on the spot are the dealer's taking or paying."""
        spot, due = owed.spot, owed.stakes or 0
        is_read = felt is not None and owed.stakes is not None and (stakes.is_valued(spot) or not owed.lines)
        lying = felt.get(spot, 0) if felt is not None and is_read else None
        in_play = 0 if spot in stakes.collected else due - self._busts_taken.get(spot, 0)
        unplayed = None if lying is None else max(0, lying - in_play)
        self._unplayed[spot] = list(_unplayed_lines(owed, stakes, unplayed))
        # It may lack only what the dealer was told to take before the result.
        taken = sum(line.amount or 0 for line in owed.lines if line.act == "take" and line.key in self._done)
        undoing = (line for line in self._undoing if line.spot == spot and line.key not in self._done)
        to_put_back = sum(line.amount or 0 for line in undoing if line.act == "pay")
        if lying is not None and lying >= due - taken - to_put_back and not owed.is_void:
            self.checker.begin(owed, lying, unplayed or 0, min(to_put_back, max(0, due - lying)))


def _lies_whole(take: Line, owed: Owed, felt: Felt) -> bool:
    """Whether the spot's sensors show that nothing has been taken from it."""
    lying = felt.get(take.spot, 0)
    if lying is None:
        return take.amount == owed.stakes and len(owed.lines) == 1
    return lying > 0 and lying >= (owed.stakes or 0)


def _unplayed_lines(owed: Owed, stakes: Stakes, unplayed: int | None) -> Iterator[Line]:
    """Chips on a spot that are no part of its bet. Those that were handed back already need no line."""
    spot = owed.spot
    if not owed.lines:
        amount = stakes.refused.get(spot) if unplayed is None else unplayed
        if amount != 0:
            yield Line("return", spot, REFUSED if spot in stakes.refused else LATE, amount, amount)
        return
    over = stakes.over_the_limit.get(spot, 0)
    extra = over if unplayed is None else unplayed
    for why, part in ((OVER_THE_LIMIT, min(over, extra)), (LATE, extra - over)):
        if part > 0:
            yield Line("return", spot, why, part, part)
