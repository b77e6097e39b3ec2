"""The simulated dealer and supervisor. They give the table its commands, and work the shoe."""

import re

from firmware_app.games.bets import Spot
from firmware_app.games.cards import Card
from firmware_app.games.money import Cents
from firmware_app.station.view import Task
from firmware_app.table.view import TableView
from hal_sim.devices.angel_eye import AngelEyeShoe
from hal_sim.devices.chips import UNREGISTERED, UNTAGGED
from hal_sim.keying import Keying
from hal_sim.paying import Paying
from hal_sim.person import KEY_UP_SECONDS, Act, Person, Until
from hal_sim.rig import Rig
from hal_sim.tapping import Tapping

CARD_SECONDS = 0.6
LIGHTS_OUT_SECONDS = 2.0
SILENCE_SECONDS = 0.25

_WHEEL_STATUS = re.compile(r"(?P<state>[1-7])(?P<count>\d{3})(?P<spin>/\d{3})?(?::(?P<number>\d*))?")


class Dealer(Person):
    """Works the shoe and the keypad or the touch screen, and remembers the cards that the table has missed."""

    def __init__(self, rig: Rig, card_seconds: float = CARD_SECONDS) -> None:
        super().__init__(rig)
        self.card_seconds = card_seconds
        self._last_card_at = -card_seconds
        self._round_of_last_card = 0
        self.confirms_unasked = True
        self._drew_blind = False
        self._missed: list[tuple[Card, int]] = []  # drawn unseen and not yet keyed, with its number in the round
        self._put_off: list[tuple[tuple[Card, int], Act]] = []  # a decision, and the missed card that it follows
        self._overdrawn: list[Card] = []  # with no shoe, the table is never told of these
        self._kept: list[Card] = []  # one of those, which is entered as the next hand's first
        self.screen = Tapping(self)
        self.paying = Paying(rig)
        self.angel_eye = rig.shoe if isinstance(rig.shoe, AngelEyeShoe) else None

    @property
    def gives_commands(self) -> bool:
        return self.rig.table_file.setup.takes_commands

    @property
    def uses_screen(self) -> bool:
        return self.gives_commands and not self.rig.keypad

    @property
    def has_supervisor(self) -> bool:
        return self.uses_screen or self.rig.key_switch is not None

    @property
    def _controls(self) -> Keying | Tapping:
        return self.screen if self.uses_screen else Keying(self)

    def keys_stake_at(self, spot: Spot) -> bool:
        return self.uses_screen and self.rig.site(spot) in self.rig.table_file.rules.unsensed

    def take_over(self) -> None:
        """Set out the chips, the cards and the door as an earlier run left them."""
        if self.rig.door:
            self.rig.door.set(0, not self.view.door_open)
        probe = self.probe
        view = probe.view  # the start may have brought new rules, which are not yet on show
        if not isinstance(view, TableView):
            return
        for spot, worth in view.felt.items():
            # Before the close, a working reader would take chips with no tag for no bet at all.
            unvalued = UNREGISTERED.format(len(self.rig.stacks)) if view.task is Task.BETS else UNTAGGED
            self.rig.lay(spot, self.rig.chips_for(spot, worth) if worth else [unvalued])
        self.paying.take_over(view)
        self._resume_wheel(view)
        if view.shake:
            self.rig.dice.throw()
        if self.angel_eye:
            last_frame = bytes.fromhex(probe.last_frame) or b"0"
            settled = view.settlement is not None and not probe.kept
            self.angel_eye.resume(probe.kept or probe.round.cards.on_felt, last_frame[0] & 15, announced=settled)
            self.angel_eye.resume_burn(view.rules.burn, view.shoe.awaits_first_card, view.shoe.to_burn)

    def _resume_wheel(self, view: TableView) -> None:
        wheel, status = self.rig.wheel, _WHEEL_STATUS.match(self.probe.last_frame)
        if wheel and status and self.rig.table_file.setup.wheel.mode == "status":
            wheel.state, wheel.count = int(status["state"]), int(status["count"])
            wheel.steps_with_number = bool(status["spin"])
            last_number = view.shoe.marks[-1] if view.shoe.marks else ""
            wheel.number = last_number if status["number"] is None else status["number"]

    def bet(self, spot: Spot, amount: Cents) -> Act:
        if self.keys_stake_at(spot):
            yield from self.screen.follow_chips(spot, amount)
        elif self.rig.site(spot) in self.rig.table_file.spots:
            self.paying.touch(spot, self.table_view)
            self.put_chips(spot, amount)
            yield from self.chips_read()
        else:
            yield from self.key_amount(spot, amount)

    def lift(self, spot: Spot) -> Act:
        if self.keys_stake_at(spot):
            yield from self.screen.follow_chips(spot, None)
        elif self.rig.site(spot) in self.rig.table_file.spots:
            self.paying.touch(spot, self.table_view)
            self.take_chips(spot)
            yield from self.chips_read()
        else:
            yield from self.key_amount(spot, 0)

    def settle(self) -> Act:
        """A reader may miss a chip at first, so the dealer waits a moment for the lights to go out."""
        yield from self.shown()
        lines = self.paying.left_to_do(self.table_view)
        for line in lines:
            self.paying.do(line)
        yield from self.chips_read()
        yield Until(lambda: self.table_view.unsettled.isdisjoint(line.spot for line in lines), LIGHTS_OUT_SECONDS)

    def swipe(self, card: str) -> Act:
        reader = self.rig.card_reader
        assert reader, "a script that needs a card reader is refused before it starts"
        reader.swipe(card)
        yield Until(lambda: reader.cable.idle)
        yield KEY_UP_SECONDS

    def make(self, move: str) -> Act:
        yield from self._controls.give(move)

    def type_keys(self, keys: str) -> Act:
        """After keying a number, the dealer confirms it before any key that is not about it."""
        if "wheel" not in self.rig.table_file.game.equipment:
            yield from self.press(keys)
            return
        for entry in re.findall(r"[^#]*#|[^#]+", keys):  # each up to an ENTER
            if entry[0] not in "#1":
                yield from self.check_cards_if_asked()
            yield from self.press(entry)

    def cut_card(self) -> Act:
        if self.angel_eye:
            self.angel_eye.cut_card()
            yield from self.taken_in()
        else:
            yield from self.make("cut-card")

    def shuffle(self) -> Act:
        """A shoe that deals the hand reports a shuffle by its first card, if the burn has one."""
        shoe = self.rig.table_file.setup.shoe
        if self.angel_eye:
            self.angel_eye.finish_hand()
            if self.angel_eye.shuffle(shoe.burn, shoe.burn_cards) and shoe.burn == "by-first-card":
                yield from self.taken_in()
                return
        if self.gives_commands:
            self._kept.clear()
            yield from self.make("shuffle")

    def sign_off(self) -> Act:
        yield from self._supervise("sign-off")

    def take_back(self) -> Act:
        yield from self._supervise("take-back")

    def in_its_turn(self, act: Act) -> Act:
        """A decision is not keyed until the table has been told of the cards that came before it."""
        if self._missed:
            self._put_off.append((self._missed[-1], act))
        else:
            yield from act

    def close(self) -> Act:
        yield from self.make("close")

    def draw(self, card: Card, *, by_mistake: bool = False) -> Act:
        """`by_mistake` tells a shoe that has announced its result that this card opens no new hand."""
        if self.rig.shoe is None:
            yield from self._deal_by_hand(card)
            return
        yield from self._reach_for_card()
        if not self.rig.shoe.cable.plugged:
            self._note_missed(card)
        if by_mistake and self.angel_eye and self.view.task is Task.PAY:
            self.angel_eye.overdraw(card)
        else:
            self.rig.shoe.draw(card)
        yield from self._card_left()

    def announce(self) -> Act:
        if self.angel_eye:
            self.angel_eye.announce()
            yield from self.taken_in()

    def misread(self) -> Act:
        assert self.rig.shoe, "a script that needs a shoe is refused before it starts"
        yield from self._reach_for_card()
        self.rig.shoe.misread()
        yield from self._card_left()

    def wire(self, data: bytes) -> Act:
        if self.rig.wheel:
            for line in data.splitlines(keepends=True):  # a real wheel leaves time between them
                self.rig.wheel.send_raw(line)
                yield from self.taken_in()
            return
        assert self.rig.shoe, "a script that needs a shoe is refused before it starts"
        self.rig.shoe.send_raw(data)
        yield from self._card_left()

    def key_card(self, card: Card, which: int | None = None) -> Act:
        """`which` counts the round's cards. It is filled in for a card drawn from an unplugged shoe."""
        missed = next((index for index, (each, _) in enumerate(self._missed) if each == card), None)
        number = None if missed is None else self._missed.pop(missed)[1] - missed
        asked = number and not self.table_view.settlement and self.probe.round.needs_check
        known = self.probe.round.cards.count
        yield from self._controls.card(card, which or (number if asked else None))
        while self._put_off and self._put_off[0][0] not in self._missed:
            yield from self._put_off.pop(0)[1]
        if self.angel_eye:
            was_unread = self.angel_eye.key_in(card)
            # A card that a power cut or a lost frame kept from the table is one that the shoe has counted already.
            dealt = self.angel_eye.cards_dealt(even_if_announced=self._round_of_last_card == self.view.round)
            is_new = self.probe.round.cards.count > max(known, dealt - len(self._missed))
            if not was_unread and missed is None and is_new and not self.angel_eye.cable.plugged:
                self.angel_eye.draw(card)  # it did leave the shoe, though no step said so
            yield from self.announce()

    def key_amount(self, spot: Spot, amount: Cents) -> Act:
        yield from self._controls.amount(spot, amount)

    def no_card(self) -> Act:
        yield from self.make("no-card")

    def confirm(self) -> Act:
        self._forget_missed()
        yield from self.make("confirm")

    def check_cards_if_asked(self) -> Act:
        """Confirm the cards without a `confirm` step, unless one was drawn while the shoe was unplugged."""
        willing = self.confirms_unasked and not self._drew_blind
        if self.view.task is Task.CHECK_CARDS and self.gives_commands and willing and not self.view.halt:
            yield from self.confirm()

    def resolve_overdraw(self, *, keep: bool) -> Act:
        if self.angel_eye and self.angel_eye.resolve_overdraw(keep=keep):
            yield from self.taken_in()
        elif self._overdrawn:
            card = self._overdrawn.pop(0)
            if keep and not self._kept and not self.view.rules.shuffled_every_round:
                self._kept.append(card)
        elif self.gives_commands:
            yield from self.make("keep" if keep else "discard")

    def accept(self) -> Act:
        yield from self._supervise("accept")

    def void_only(self) -> Act:
        yield from self._supervise("void")
        if self.angel_eye and self.table_view.settlement:
            self.angel_eye.abort()

    def drop_hand(self) -> None:
        """The table has given the round up."""
        self._forget_missed()
        self._overdrawn.clear()
        if self.angel_eye:
            self.angel_eye.abort()

    def void(self) -> Act:
        yield from self.void_only()
        if self.table_view.settlement:
            yield from self.next_round()

    def finish_hand(self) -> Act:
        if self.angel_eye:
            self.angel_eye.finish_hand()
        yield from self.taken_in()
        yield from self.shown()
        yield from self.check_cards_if_asked()
        yield Until(lambda: self.view.task is not Task.SHOE_RESULT, at_most=5.0)

    def next_round(self) -> Act:
        """Clear the chips and press NEXT. Before the result, the key is pressed and the chips stay."""
        yield from self.finish_hand()
        reopened = self.view.task is Task.BETS and self.probe.reopened_itself
        if self.view.task is Task.PAY or reopened:
            self._forget_missed()
            self._overdrawn.clear()
            if self.view.rules.payment_check != "off":
                yield from self.settle()
            for spot in list(self.rig.stacks):
                self.take_chips(spot)
            if self.angel_eye:
                self.angel_eye.stand_by()
            if self.rig.wheel and self.rig.wheel.state > 2:
                self.rig.wheel.begin_another_game()
            yield from self.chips_read()
        if self.gives_commands:
            yield from self.make("next")
        else:
            yield Until(lambda: self.view.task is not Task.PAY, self.rig.table_file.setup.table.pay_interval + 1)

    def _supervise(self, command: str) -> Act:
        yield from self._controls.supervise(command)
        yield from self.shown()

    def _deal_by_hand(self, card: Card) -> Act:
        if self.uses_screen and self.view.task is not Task.BETS and "card" not in self.view.allowed:
            self._overdrawn.append(card)
            return
        while self._kept:
            yield from self.key_card(self._kept.pop())
        yield from self.key_card(card)

    def _note_missed(self, card: Card) -> None:
        probe = self.probe
        if not probe.is_burning:
            self._missed.append((card, probe.round.cards.count + len(probe.kept) + len(self._missed) + 1))

    def _forget_missed(self) -> None:
        self._drew_blind = False
        self._missed.clear()
        self._put_off.clear()

    def _reach_for_card(self) -> Act:
        yield max(0.0, self._last_card_at + self.card_seconds - self.rig.loop.now())

    def _card_left(self) -> Act:
        self._drew_blind = self._drew_blind or not self.rig.devices["shoe"].plugged
        if self.rig.shoe and self.rig.shoe.ends_in_silence:
            yield from self.taken_in()
            yield SILENCE_SECONDS
        yield from self.taken_in()
        self._last_card_at, self._round_of_last_card = self.rig.loop.now(), self.view.round
