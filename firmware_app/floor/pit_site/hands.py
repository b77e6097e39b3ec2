"""A finished round's result and cards, from its row of `floor.rounds`."""

from collections.abc import Iterator
from typing import NamedTuple

from firmware_app.floor.database import Row
from firmware_app.floor.pit_site.markup import Html, capitalised, join, note, tag
from firmware_app.games import game_class, game_names
from firmware_app.games.cards import DECK, Card
from firmware_app.games.game import Game
from firmware_app.records.redaction import MASK

_SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


class StoredHand(NamedTuple):
    name: str
    cards: list[Card]  # MASK is one that was face down


def read_hand(words: str) -> StoredHand:
    """From a name and its cards, as in `seat 1 9S ??`."""
    name, cards = words.split(), list[Card]()
    while name and name[-1] in (*DECK, MASK):
        cards.insert(0, Card(name.pop()))
    return StoredHand(" ".join(name), cards)


def summary(round_: Row) -> str:
    """The result in a line, without its cards."""
    result = round_["result"]
    if result is None:
        return f"Void: {round_['void_reason']}" if round_["void_reason"] else "Void"
    if details := _details(round_):
        return capitalised(details[0])
    facts = [f"{key}: {value}" for key, value in result.items() if isinstance(value, str | int) and value not in DECK]
    totals = [f"{hand.name} ({total})" for hand in _hands(round_) if (total := _total(round_, hand))]
    return ". ".join(capitalised(", ".join(part)) for part in (facts, totals) if part)


def what_was_dealt(round_: Row) -> Html | None:
    """None for a result that its summary tells in full."""
    if details := _details(round_):
        return tag("div", *map(_detail, details[1:]))
    if not (hands := list(_hands(round_))):
        return None
    drawn = (
        tag(
            "div",
            tag("h3", capitalised(hand.name), tag("span", _total(round_, hand))),
            tag("p", *map(_card, hand.cards)),
        )
        for hand in hands
    )
    has_hidden = any(MASK in hand.cards for hand in hands)
    return join(
        tag("div", *drawn, class_="hands"),
        note("A card that was never turned up is not sent to the floor.") if has_hidden else None,
    )


def is_slot_game(round_: Row) -> bool:
    return "cabinet" in _game(round_).equipment


def _game(round_: Row) -> type[Game]:
    """A table of a later release may play a game that this one lacks."""
    return game_class(round_["game"]) if round_["game"] in game_names() else Game


def _details(round_: Row) -> list[str]:
    """The game's own lines, if it has more than one to say."""
    lines = list(_game(round_).describe(round_["result"])) if round_["result"] else []
    return lines if len(lines) > 1 else []


def _detail(line: str) -> Html:
    """An indented line of bare words is a row of symbols. As text it would be wider than a phone."""
    if line.startswith(" ") and ":" not in line:
        return tag("p", *(tag("span", symbol) for symbol in line.split()), class_="symbols")
    return tag("p", capitalised(line.strip()))


def _hands(round_: Row) -> Iterator[StoredHand]:
    """A table of an earlier release sends no hands, so then they are the cards that the result names."""
    if round_["hands"]:
        yield from (hand for hand in map(read_hand, round_["hands"]) if hand.cards)
        return
    for name, value in (round_["result"] or {}).items():
        cards = value if isinstance(value, list) else [value]
        if cards and all(card in DECK for card in cards):
            yield StoredHand(name, cards)


def _total(round_: Row, hand: StoredHand) -> str:
    if MASK in hand.cards:
        return ""
    named = (round_["result"] or {}).get("hands", {})  # by a game whose house rules name a hand
    return str(named.get(hand.name.removeprefix("seat "), "")) or _game(round_).total_of(hand.cards)


def _card(card: Card) -> Html:
    if card == MASK:
        return tag("span", class_="card back", role="img", aria_label="face down")
    rank, suit = card[0].replace("T", "10"), card[1]
    return tag("span", tag("strong", rank), _SUITS[suit], class_="card red" if suit in "HD" else "card")
