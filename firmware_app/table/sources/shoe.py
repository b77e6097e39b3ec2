"""What both kinds of shoe do: the burn, the cut card, keyed and overdrawn cards, and the checks on cards' values."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

from firmware_app.games.cards import DECK, Card
from firmware_app.records import events
from firmware_app.records.outcomes import Alarm, AlarmCode
from firmware_app.station.commands import Command, require
from firmware_app.station.equipment import Equipment
from firmware_app.table.round import Round
from firmware_app.table.sources.shoe_life import ShoeLife
from firmware_app.table.sources.source import Source
from firmware_app.table.stakes import Felt

OVERDRAW = Alarm(AlarmCode.OVERDRAW, "a card was drawn that no hand is due")
OVERDRAW_SECONDS = 5.0  # with no keypad, a card this soon after the result is taken for an overdraw


class ShoeState(Struct):
    shoe: ShoeLife = field(default_factory=ShoeLife)
    kept: list[Card | None] = field(default_factory=list)  # an overdrawn card that opens the next hand
    shoe_hand_is_void: bool = False  # a dealing shoe is still dealing a hand that we have voided

    def change_game(self) -> None:
        self.shoe = ShoeLife(self.shoe.number + 1)


class Shoe(Source):
    reports = events.ShoeEvent

    def __init__(self, round_: Round, state: ShoeState, equipment: Equipment) -> None:
        self._round = round_
        self._state = state
        self._equipment = equipment
        self._life = state.shoe  # of this round's cards: a shuffle while they are being paid does not change it
        self._discarded: list[Card | None] = []
        self._overdraws_raised = 0

    @property
    def shuffled(self) -> bool:
        return self._life is not self._state.shoe

    @property
    def is_by_hand(self) -> bool:
        return not self._is_heard

    @property
    def has_misread(self) -> bool:
        return self._state.shoe.first_card_unread

    @property
    def wait(self) -> tuple[events.Wait, float] | None:
        round_, rules = self._round, self._round.rules
        if round_.is_betting and round_.needs_check and not rules.has_keypad and self._is_heard:
            return "quiet-shoe", rules.abandon_after  # a hand that was begun unseen would have gone on by then
        return None

    def time_out(self, wait: events.Wait) -> None:
        if wait == "quiet-shoe":
            self._round.confirm()

    def commands(self) -> Iterator[Command]:
        yield from self._card_commands()
        round_, cards, state = self._round, self._round.cards, self._state
        life = state.shoe
        no_burn = {"no cards are to be burnt": life.awaits_first_card or life.to_burn <= 0}
        counted = {"the shoe counts the burn itself": self._is_heard}
        awaits_cut = life.hands_left is None and not round_.rules.shuffled_every_round
        in_play = {"a hand is in play": round_.is_dealing and cards.count}
        overdrawn = {"no card is overdrawn": not cards.overdrawn or round_.needs_check}
        keepable = {
            "only one card can be kept": state.kept,
            "the deck is to be shuffled": round_.rules.shuffled_every_round,
        }
        yield Command("burnt", "dealer", no_burn | counted, lambda _: life.burn_the_rest())
        yield Command("cut-card", "dealer", {}, lambda _: life.cut(round_.rules), useful=awaits_cut)
        yield Command("shuffle", "dealer", in_play, lambda _: self._shuffle())
        yield Command("discard", "dealer", overdrawn, lambda _: self._remove_overdrawn(keep=False))
        yield Command(
            "keep", "dealer", overdrawn | keepable, lambda _: state.kept.append(self._remove_overdrawn(keep=True))
        )

    def _card_commands(self) -> Iterator[Command]:
        """Those by which the dealer enters and corrects cards."""
        round_, cards, is_burning = self._round, self._round.cards, self._state.shoe.burning
        # Once the result stands, only an overdrawn card can still be named.
        over = round_.settlement and all(drawn.card for drawn in cards.overdrawn)
        no_hand = {"the round is over": over}
        no_hand_or_burn = {"the round is over": over and not is_burning}
        no_entry = {"no card has just been entered": round_.settlement or not cards.can_undo_entry}
        no_cards = {"no cards are being dealt": not round_.is_dealing or not cards.count}
        not_checking = {"the cards are not being checked": not round_.is_dealing or not round_.needs_check}
        has_misread = cards.has_unread and not (self.is_by_hand and round_.game.face_down)
        yield Command("card", "dealer", no_hand_or_burn, self._key, events.CardKeyed, useful=self._has_room_for_a_card)
        yield Command("no-card", "dealer", no_hand, self._key_no_card, events.CardKeyed, useful=has_misread)
        yield Command("undo", "dealer", no_entry, self._undo)
        yield Command("check", "dealer", no_cards, lambda _: round_.went_blind(), useful=not round_.needs_check)
        yield Command("correct-card", "dealer", not_checking, self._correct, events.CardCorrected)
        if round_.game.face_down and self.is_by_hand:
            is_due = cards.deal.due and not round_.settlement and not is_burning
            yield Command("face-down", "dealer", {"no card is due": not is_due}, self._deal_face_down)

    def view_fields(self) -> dict[str, Any]:
        round_ = self._round
        return {
            "overdrawn": 0 if round_.is_void else len(round_.cards.overdrawn),
            "has_kept_card": bool(self._state.kept),
            "is_by_hand": self.is_by_hand,
            "steps": round_.cards.steps if round_.is_dealing and round_.needs_check else (),
        }

    def take(self, report: events.ShoeEvent, felt: Felt) -> None:
        if isinstance(report, events.FrameLost):
            self._round.alarm(AlarmCode.MISREAD, "a frame from the shoe was lost")
        elif isinstance(report, events.CutCard):
            self._state.shoe.cut(self._round.rules)
        elif not self._take_burn(report) and not self._round.is_void:
            self._take_hand_report(report, felt)

    def take_while_paused(self, report: events.ShoeEvent) -> None:
        if isinstance(report, events.CardDrawn | events.CardBurnt | events.Misread | events.Overdraw):
            self._state.shoe.spend()

    def deal_begun(self) -> None:
        cards, kept = self._round.cards, self._state.kept
        for card in kept:
            cards.draw(card)
        if kept and self._round.needs_check:
            cards.went_blind()  # the kept card left the shoe before any that was missed
        kept.clear()

    def check(self) -> None:
        round_ = self._round
        if round_.is_dealing and round_.cards.count and not round_.needs_check:
            self._check_values(round_.cards.face_up)
            if self._life.hands_left == 0:
                round_.hold(AlarmCode.SHOE_SPENT, "a hand was begun after the last hand of the shoe")

    def check_leftovers(self) -> None:
        overdrawn = len(self._round.cards.overdrawn)
        if overdrawn > self._overdraws_raised:
            self._round.alarm(OVERDRAW.code, OVERDRAW.detail)
            if overdrawn <= len(DECK):  # or a shoe that babbles would make each card cost more
                self._check_order(self._public_cards())
        self._overdraws_raised = overdrawn

    def round_ended(self) -> None:
        cards, rules = self._round.cards, self._round.rules
        if cards.count:
            self._life.note(self._public_cards())
            self._life.end_hand()
            if cards.overdrawn or cards.count > len(list(filter(None, cards.face_up))):
                self._life.note_secret()
        if rules.shuffled_every_round:
            self._state.shoe = self._state.shoe.shuffled(rules)

    @property
    def _is_heard(self) -> bool:
        return self._round.rules.has_shoe and events.SHOE not in self._equipment.lost

    @property
    def _has_room_for_a_card(self) -> bool:
        cards = self._round.cards
        may_have_missed_one = self._round.is_dealing and self._round.needs_check and self._is_heard
        if self.is_by_hand and cards.has_unread and not cards.deal.unread:
            return False  # it would be taken for one that lies face down
        is_due = cards.deal.due or cards.to_key or cards.deal.unread or cards.has_unread
        return bool(self._state.shoe.burning or is_due or may_have_missed_one)

    def _take_hand_report(self, report: events.ShoeEvent, felt: Felt) -> None:
        round_ = self._round
        match report:
            case events.CardDrawn(card, place):
                round_.begin_deal(felt)
                round_.cards.draw(card, place)
            case events.Misread(reason):
                round_.begin_deal(felt)
                round_.alarm(AlarmCode.MISREAD, reason)
                round_.cards.misread()

    def _key(self, event: events.CardKeyed) -> None:
        assert event.card, "that is the command no-card"
        if self._state.shoe.burning:
            self._burn(event.card, keyed=True)
            return
        is_first = self._round.is_betting or self._round.is_closing
        require(not is_first or (event.number or 1) <= len(self._state.kept) + 1, "no card is due")
        self._round.begin_deal()
        if not self._is_heard:
            self._round.went_blind()  # only the dealer vouches for this card
        require(self._round.cards.key(event.card, event.number), "no card is due")

    def _key_no_card(self, event: events.CardKeyed) -> None:
        require(self._round.cards.take_back(), "there is no card to take back")
        self._round.policies.doubt()

    def _correct(self, event: events.CardCorrected) -> None:
        given = list(filter(None, [event.card, event.move]))
        is_whole = event.step >= 1 and len(given) == (0 if event.how == "remove" else 1)
        is_done = is_whole and self._round.cards.correct(event.how, event.step - 1, event.card, event.move)
        require(is_done, "that does not fit the deal at that place")
        self._round.policies.doubt()

    def _undo(self, key: events.Key) -> None:
        self._round.cards.undo_entry()
        self._round.policies.doubt()

    def _deal_face_down(self, key: events.Key) -> None:
        """The dealer cannot see the card, and is asked for it once its hand is opened."""
        round_ = self._round
        round_.begin_deal()
        round_.cards.draw(None, round_.cards.deal.due)
        round_.went_blind()

    def _remove_overdrawn(self, *, keep: bool) -> Card | None:
        self._overdraws_raised -= 1
        self._life.note_secret()
        card = self._round.cards.remove_overdrawn().card
        if not keep:
            self._discarded.append(card)
        return card

    def _shuffle(self, *, shows_a_card: bool | None = None) -> None:
        self._state.shoe = self._state.shoe.shuffled(self._round.rules, shows_a_card=shows_a_card)
        self._state.kept.clear()
        if not self._round.cards.count:
            self._life = self._state.shoe

    def _take_burn(self, report: events.ShoeEvent) -> bool:
        """Returns whether the report was of a burnt card."""
        life = self._state.shoe
        match report:
            case events.CardBurnt(card, starts_shoe):
                if starts_shoe or life.hands_left == 0:
                    self._shuffle(shows_a_card=starts_shoe)
                self._burn(card)
            case events.CardDrawn(_, str()):
                life.end_burn()  # a shoe that names a hand's place has finished its burn
                return False
            case events.CardDrawn(card) if life.burning:
                self._burn(card)
            case events.Misread(reason) if life.burning:
                self._round.alarm(AlarmCode.MISREAD, reason)
                if not self._round.rules.shoe_deals:
                    self._burn(None)
            case _:
                return False
        return True

    def _burn(self, card: Card | None, *, keyed: bool = False) -> None:
        shown = self._state.shoe.burn(card, keyed=keyed)
        # In a face-down game, even an alarm would reveal something of a burnt card.
        cards = [card if shown or not self._round.game.face_down else None]
        if not self.shuffled:
            self._check_values(cards, burnt=True)
        self._state.shoe.note(cards)

    def _public_cards(self) -> list[Card | None]:
        """In a face-down game, never reveal an overdrawn card's value."""
        cards = self._round.cards
        extra = [*self._discarded, *(drawn.card for drawn in cards.overdrawn)]
        return cards.face_up + ([None] * len(extra) if self._round.game.face_down else extra)

    def _check_values(self, cards: list[Card | None], *, burnt: bool = False) -> None:
        """Raise the alarms that go by cards' values. Pass None for a card that must stay secret."""
        if not self._round.rules.hears_of_shuffles:
            return
        for card in self._life.one_too_many(cards, self._round.rules.decks):
            which = "a burnt card" if burnt else card
            self._round.hold(AlarmCode.IMPOSSIBLE_CARD, f"{which} has come more often than the decks hold it")
        self._check_order(cards)

    def _check_order(self, cards: list[Card | None]) -> None:
        if self._life.looks_unshuffled(cards):
            self._round.alarm_once(Alarm(AlarmCode.UNSHUFFLED, "eight cards of one suit came in order"))


class ReadingShoe(Shoe):
    """A shoe that only reads each card, or none at all. It cannot say where one hand ends and the next begins."""

    _overdraw_window_is_over = False

    @property
    def wait(self) -> tuple[events.Wait, float] | None:
        rules = self._round.rules
        if rules.has_keypad or not self._round.settlement:
            return super().wait
        window = min(OVERDRAW_SECONDS, rules.pay_interval)
        if self._overdraw_window_is_over:
            return "pay-interval", rules.pay_interval - window
        return "overdraw-window", window

    def time_out(self, wait: events.Wait) -> None:
        super().time_out(wait)
        if wait == "overdraw-window":
            self._overdraw_window_is_over = True

    def is_for_next_round(self, report: events.ShoeEvent) -> bool:
        """Once the dealer has asked for the next round, a card is no overdraw, even if a wrong pay keeps this one."""
        return self._overdraw_window_is_over or self._round.is_ending
